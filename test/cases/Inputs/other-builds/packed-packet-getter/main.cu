// Reads channels from packed sensor packets, and from a running total of the same type.
#include "util.h"
#pragma pack(push, 1)
struct Packet {
  unsigned char sensor;
  int channel[4];
  __host__ __device__ int get(int k) const { return channel[k]; }
  __host__ __device__ void set(int k, int value) { channel[k] = value; }
};
#pragma pack(pop)
__global__ void total(const Packet *packets, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Packet sum = {};
  for (int i = 0; i < n; ++i) {
    const int k = packets[t + i].sensor & 3;
    sum.set(k, sum.get(k) + packets[t + i].get(k));
  }
  out[t] = sum.get(t & 3);
}
int main() {
  static Packet host[512];
  for (int i = 0; i < 512; ++i) {
    host[i].sensor = i * 37 >> 2;
    for (int k = 0; k < 4; ++k) host[i].set(k, i * 3 + k);
  }
  Packet *packets;
  cudaMalloc(&packets, sizeof host);
  cudaMemcpy(packets, host, sizeof host, cudaMemcpyHostToDevice);
  int *out = device_zeros<int>(256);
  total<<<1, 256>>>(packets, out, 20);
  return report(out, 256);
}
