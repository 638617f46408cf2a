// Each way in which the address of an object gets out of sight.
// RUN: %{why} regfix-dynamic-index
#include <cstdio>
struct View { int *items; };
struct Cursor { int *at; __device__ Cursor(int *start) : at(start) {} };
struct Record { int items[4], first, second; };
struct Shape { int sides[4]; __device__ virtual void grow() {} };
__device__ int *latest;
__device__ void elsewhere(int *);

__device__ void kept(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' has its address kept in 'latest'
  a[i] = 1;
  latest = a;
}

__device__ size_t converted(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' has its address converted
  return a[i] + reinterpret_cast<size_t>(a) % 16;
}

__device__ int pointer_to_pointer(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is reached through a pointer to a pointer
  int *p = a, **q = &p;
  return a[i] + **q;
}

__device__ void stored(int i, int **out) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' has its address stored in memory
  a[i] = 1;
  *out = a;
}

__device__ int member_pointer(int i, int Record::*field) {
  Record r = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'r' has its address used in an expression
  return r.items[i] + r.*field;
}

__device__ int virtual_call(int i) {
  Shape s;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 's' is the object of a virtual call to 'grow'
  s.sides[i] = 1;
  s.grow();
  return s.sides[0];
}

__device__ int external(int i) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is passed to the external function 'elsewhere'
  elsewhere(a);
  return a[i];
}

__device__ int indirect(int i, void (*fill)(int *)) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is passed to a call that cannot be followed
  fill(a);
  return a[i];
}

__device__ void variadic(int i) {
  char a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is passed to 'printf'
  a[i] = 'x';
  printf("%s", a);
}

__device__ int *returned(int i, int *other) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' has its address returned
  return a[i] ? a : other;
}

__device__ int member(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is bound to a member
  Cursor c(a);
  return a[i] + *c.at;
}

__device__ int captured(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is captured by a lambda
  a[i] = 1;
  return [&] { return a[0]; }();
}

__device__ int assembly(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is passed to inline assembly
  asm volatile("st.u32 [%0], 1;" : : "l"(&a[0]) : "memory");
  return a[i];
}

__device__ int aggregate(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' has its address stored in an object
  View v{a};
  return a[i] + *v.items;
}
