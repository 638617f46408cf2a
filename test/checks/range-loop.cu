// nvcc unrolls most range-based loops by itself, so only a frame brings one up.
// DEFINE: %{run} = cuda-regfix %s --diff --checks=-*,regfix-dynamic-index
// RUN: %{run} --no-measure -- %{sm90} | not grep pragma
// RUN: %{run} --config='{CheckOptions: {regfix-stack-frame.MaxCodeGrowthPercent: 5000}}' -- %{sm90} | FileCheck %s

__global__ void long_body(const float *in, float *out) {
  float held[48];
  const float *from = in + threadIdx.x;
  for (float &x : held) {
    x = *from;
    for (int k = 0; k < in[1]; ++k) x = expf(x) / tanhf(x) + powf(x, in[k]);
    from += 32;
  }
  for (float x : held) *out++ = x * held[47];
}
// CHECK:      {{^}}+#pragma unroll
// CHECK-NEXT: for (float &x : held) {
