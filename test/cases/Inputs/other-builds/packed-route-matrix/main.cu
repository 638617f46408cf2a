// Adds up the tolls of packed route records by zone and class, through a getter that the total shares.
#include "util.h"
#pragma pack(push, 2)
struct Route {
  unsigned short id;
  float toll[2][3];
};
#pragma pack(pop)
__device__ inline float toll_of(const Route &route, int zone, int kind) { return route.toll[zone][kind]; }
__global__ void charge(const Route *routes, const int *trips, float *out) {
  const int t = threadIdx.x;
  Route discounted = {};
#pragma unroll
  for (int zone = 0; zone < 2; ++zone)
#pragma unroll
    for (int kind = 0; kind < 3; ++kind) discounted.toll[zone][kind] = trips[t + 3 * zone + kind] % 10;
  out[t] = toll_of(routes[t], trips[t] % 2, trips[t] % 3) - toll_of(discounted, trips[t] % 2, trips[t] % 3);
}
int main() {
  static Route host[256];
  for (int i = 0; i < 256; ++i)
    for (int k = 0; k < 6; ++k) host[i].toll[k / 3][k % 3] = i + 10 * k;
  Route *routes = device_zeros<Route>(256);
  cudaMemcpy(routes, host, sizeof host, cudaMemcpyHostToDevice);
  float *out = device_zeros<float>(256);
  charge<<<1, 256>>>(routes, device_input<int>(512), out);
  return report(out, 256);
}
