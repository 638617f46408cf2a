// Uses in branches that this build skips.
// RUN: %{check} regfix-local-table,regfix-parameter-copy
#define CLEAR(x) x = 0
struct Plan { int steps[8]; int *out; };

__device__ int dead(int i) {
  short zero[4] = {1, 2, 3, 5};
  // FIXED: static const short zero[4]
#if 0
  zero[0] = 0;
#endif
#if true
#else
  zero[1] = 0;
#endif
  return zero[i];
}

// Tokens alone would not show that the host's side only reads.
__host__ __device__ int twice(int x) { return 2 * x; }
__device__ int device_only(int i) {
  short device[4] = {1, 2, 3, 5};
  // FIXED: static const short device[4]
#ifndef __CUDA_ARCH__
  i += twice(device[0]);
#endif
  return device[i];
}

__device__ int reads(int i) {
  short read[4] = {1, 2, 3, 5};
  // FIXED: static const short read[4]
#ifdef TRACE
  int copy = read[i];
  i += read[read[0]] * 2;
  if (read[1]) printf("%d", read[2]);
#endif
  return read[i];
}

// What a member points to is no part of the parameter.
__device__ int members(const Plan plan, int i) {
  // FIXED: members(const Plan& plan, int i)
#ifdef TRACE
  plan.out[i] = plan.steps[0];
#endif
  return plan.steps[i];
}

// What must not fire.
// FIXED-NOT: static const
// FIXED-NOT: Plan&

__host__ __device__ int both_sides(int i) {
  short host[4] = {1, 2, 3, 5};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'host' also stands at input.cu:[[@LINE+2]]
#ifndef __CUDA_ARCH__
  host[0] = 0;
#endif
  return host[i];
}

__device__ int revived(int i) {
  short older[4] = {1, 2, 3, 5};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'older' also stands at input.cu:[[@LINE+5]]
  short second[4] = {1, 2, 3, 5};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'second' also stands at input.cu:[[@LINE+7]]
  i += older[i];
#if __CUDA_ARCH__ < 700
  older[0] = 0;
#endif
#if 0
#elif defined TRACE
  second[0] = 0;
#endif
  return second[i];
}

__device__ int may_write(int i) {
  short assigned[4] = {1, 2, 3, 5};
  // WHY: no fix: 'assigned' also stands at
  short added[4] = {1, 2, 3, 5};
  // WHY: no fix: 'added' also stands at
  short stepped[4] = {1, 2, 3, 5};
  // WHY: no fix: 'stepped' also stands at
  short streamed[4] = {1, 2, 3, 5};
  // WHY: no fix: 'streamed' also stands at
  short bound[4] = {1, 2, 3, 5};
  // WHY: no fix: 'bound' also stands at
  short pointed[4] = {1, 2, 3, 5};
  // WHY: no fix: 'pointed' also stands at
  short passed[4] = {1, 2, 3, 5};
  // WHY: no fix: 'passed' also stands at
  short whole[4] = {1, 2, 3, 5};
  // WHY: no fix: 'whole' also stands at
  short expanded[4] = {1, 2, 3, 5};
  // WHY: no fix: 'expanded' also stands at
#ifdef TRACE
  assigned[0] = 0;
  added[0] += 1;
  i = ++stepped[0] + 1;
  input >> streamed[0];
  short &alias = bound[0];
  short *next = &pointed[0] + 1;
  update(passed[0]);
  next = whole + 1;
  CLEAR(expanded[0]);
#endif
  return assigned[i] + added[i] + stepped[i] + streamed[i] + bound[i] + pointed[i] + passed[i] +
         whole[i] + expanded[i];
}

typedef short &Ref;
__device__ int hidden_reference(int i) {
  short aliased[4] = {1, 2, 3, 5};
  // WHY: no fix: 'aliased' also stands at
#ifdef TRACE
  Ref first = aliased[0];
#endif
  return aliased[i];
}

__device__ int writes_member(Plan plan, int i) {
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'plan' also stands at input.cu:[[@LINE+2]]
#ifdef TRACE
  plan.out = nullptr;
#endif
  return plan.steps[i];
}
