// Runs a kernel under a profiler that knows launches by name.
#include "util.h"
#include "crowd.cuh"
#include <cstring>
#include <map>
#include <string>
std::map<std::string, int> calls;
#define TRACED(...) do { std::string s = #__VA_ARGS__; ++calls[s.substr(0, s.find('<'))]; __VA_ARGS__; } while (0)
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (rare) {
    crowd<64>(v + i * 128);
  }
  y[i] += x[i];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  TRACED(k<<<4, 256>>>(x, y, v, rare));
  printf("result launches %d ", calls["k"]);
  return report(y, 1024);
}
