// What the evidence leaves open is shown as a guess, or as unexplained.
// REQUIRES: nvdisasm
// RUN: cuda-regfix --explain-only %s -- %{sm90} > %t.txt
// RUN: FileCheck %s < %t.txt
// RUN: not grep "B: 'result'" %t.txt
// RUN: cuda-regfix --explain-only --format=json %s -- %{sm90} | FileCheck %s --check-prefix=JSON
// JSON: "cause": "unexplained",
// JSON-NEXT: "name": "",
// JSON-NEXT: "confidence": "unknown",

struct Row {
  float v[20];
};
__device__ __noinline__ float sink(const Row &row, int i) { return row.v[i]; }

__global__ void same_lines(const Row *in, float *out, int i) {
  // CHECK-DAG: confidence.cu:[[@LINE+1]]:{{.*}} 80 B: probably 'kept' is kept in local memory
  Row kept = in[0], promoted = in[1];
  *out = sink(kept, i) + promoted.v[3];
}

__global__ void temporary(const Row *in, float *out, int i) {
  // CHECK-DAG: confidence.cu:[[@LINE+2]]:{{.*}} 80 B: unexplained: an object that matches no variable
  // CHECK-DAG: confidence.cu:[[@LINE+1]]:{{.*}} because it probably holds the temporary
  *out = sink(Row(in[0]), i);
}

__global__ void bound_temporary(const Row *in, float *out, int i) {
  // CHECK-DAG: confidence.cu:[[@LINE+1]]:{{.*}} 80 B: 'bound' is kept in local memory
  const Row &bound = Row(in[0]);
  *out = sink(bound, i);
}

// The slot is that of 'copy', which only a function pointer leads to.
__device__ __forceinline__ float lookup(const Row *in, int i) {
  Row copy = *in;
  return sink(copy, i);
}
template <typename F> __device__ float apply(F f, const Row *in, int i) { return f(in, i); }

__global__ void through_pointer(const Row *in, float *out, int i) {
  Row result = {{1, apply(&lookup, in, i)}};
  *out = result.v[0] + result.v[1];
}
