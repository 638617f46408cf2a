// Turns delays into phasors; long baselines need 32-bit delays.
#include "util.h"
#ifdef LONG_BASELINE
using Delay = int2;
#else
using Delay = short2;
#endif
__global__ void phasors(const Delay *delay, float *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = cosf(delay[t].x * 0.75f) + sinf(delay[t].y * 0.75f);
}
int main() {
  static Delay host[1024];
  const int most = sizeof host[0].x == 2 ? 30000 : 3000000;
  for (int i = 0; i < 1024; ++i) host[i].x = i * (most / 1024), host[i].y = i;
  Delay *delay = device_zeros<Delay>(1024);
  cudaMemcpy(delay, host, sizeof host, cudaMemcpyHostToDevice);
  float *out = device_zeros<float>(1024);
  phasors<<<8, 128>>>(delay, out);
  return report(out, 1024);
}
