// RUN: %{check} regfix-volatile-local
//
// The word is there on purpose more often than not, so it takes a permission.
// RUN: cuda-regfix %s --no-measure --checks=-*,regfix-volatile-local -- %{sm90} | FileCheck %s --check-prefix=DEFAULT

__global__ void spelled(float *v) {
  volatile int count = *v, pair[2] = {1, 2};
  // FIXED: {{^}}  int count = *v, pair[2] = {1, 2};
  // DEFAULT: with --allow=tuning, it would try to declare it without volatile
  volatile float sum = v[1];
  // FIXED: {{^}}  float sum = v[1];
  // DEFAULT: with --allow={{.*}}numerics{{.*}}, it would try to declare it without volatile
  *v = sum + count + pair[1];
}

template <class T> __device__ float total(T *from) {
  T first = from[0];
  // FIXED: std::remove_volatile_t<T> first = from[0];
  // DEFAULT: :[[@LINE-2]]:{{.*}} fix (unmeasured): declare it without volatile
  return first + from[1];
}
__global__ void deduced(volatile float *a, float *b) { *b = total(a) + total(b); }

// What must not fire.

typedef volatile int Flag;
__global__ void others(int *v) {
  volatile __shared__ int common;
  // FIXED: volatile __shared__ int common;
  volatile int *through = v;
  // FIXED: volatile int *through = v;
  int *volatile pointer = v;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration is not one of plain numbers
  volatile int number = 0, *mixed = v;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration is not one of plain numbers
  volatile int watched = 0;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'watched' is used through its address too
  Flag flag = 0;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its type is not a plain parameter of the template
  volatile int unseen = 0;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'unseen' also stands at
#ifdef POLL
  poll(&unseen);
#endif
  volatile int *alias = &watched;
  *v = common + *through + *pointer + number + *mixed + *alias + flag + unseen;
}
