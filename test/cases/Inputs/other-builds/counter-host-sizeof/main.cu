// Hashes the bytes of a record, on both sides.
#include "util.h"
struct Record { unsigned char byte[200]; };
__host__ __device__ inline unsigned hash(const Record &r) {
  unsigned h = 0;
  for (size_t i = 0; i < sizeof(Record); ++i) h = h * 31 + r.byte[i];
  return h;
}
__global__ void k(const Record *in, unsigned *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = hash(in[t]);
}
int main(int argc, char **) {
  (void)argc;
  unsigned *in = device_input<unsigned>(1 << 18), *out = device_zeros<unsigned>(1 << 18);
  k<<<8, 128>>>((Record *)in, out);
  return report(out, 4096);
}
