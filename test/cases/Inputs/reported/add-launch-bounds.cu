// Spills under -maxrregcount=80. The only launch has 256 threads, and
// __launch_bounds__(256, 2) removes every spill.
__global__ void stir(unsigned long long *data) {
  unsigned long long *mine = data + (blockIdx.x * blockDim.x + threadIdx.x) * 48;
  unsigned long long s[48];
#pragma unroll
  for (int i = 0; i < 48; ++i) s[i] = mine[i];
#pragma unroll
  for (int round = 0; round < 4; ++round)
#pragma unroll
    for (int i = 0; i < 48; ++i)
      s[i] += (s[(i + 47) % 48] >> 7) ^ (s[(i + 17) % 48] << 3);
#pragma unroll
  for (int i = 0; i < 48; ++i) mine[i] = s[i];
}

void launch(unsigned long long *data, int blocks) { stir<<<blocks, 256>>>(data); }
