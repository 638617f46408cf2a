// A fix adds lines. A message may then name another line, but no computed value may change.
// RUN: rm -rf %t && mkdir %t && grep -v '^//' %s > %t/seeded.cu
// RUN: sed 's/SEED;/1;/' %t/seeded.cu > %t/plain.cu
// DEFINE: %{try} = cuda-regfix --diff --no-measure --checks=-*,regfix-dynamic-index
// RUN: %{try} %t/seeded.cu -- %{sm90} 2>&1 | FileCheck %s --implicit-check-not=+++
// RUN: %{try} %t/plain.cu -- %{sm90} | grep 'select_at(a, \*v)'
#include <cassert>
#include <cstdio>
#define SEED (7919 * __LINE__)

__global__ void draw(int *v) {
  int a[4] = {v[1], v[2], v[3], v[4]};
  assert(*v < 4);
  *v = a[*v] ^ SEED;
}
// CHECK: '__LINE__' would change from

#define CHECKED(call) check(call, __LINE__)
static void check(cudaError_t status, int line) {
  if (status != cudaSuccess) printf("failure on line %d\n", line);
}
void finish() {
  CHECKED(cudaDeviceSynchronize());
  printf("%s ends on line %d\n", __func__, __LINE__);
}
