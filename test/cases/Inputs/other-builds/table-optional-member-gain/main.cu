// Looks up a band's weight, of which one comes from the equaliser if a macro says so.
#include "util.h"
#ifndef USER_BASS
#define USER_BASS 0
#endif
struct Equaliser {
  int bass;
  __device__ int weight(int band) const {
    const int weights[12] = {USER_BASS ? bass : 4, 7, 9, 12, 15, 14, 11, 9, 8, 5, 3, 1};
    return weights[band];
  }
};
__global__ void weigh(const int *in, int *out) {
  const Equaliser mine = {in[threadIdx.x + 1]};
  out[threadIdx.x] = mine.weight(in[threadIdx.x] % 12);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  weigh<<<1, 256>>>(in, out);
  return report(out, 256);
}
