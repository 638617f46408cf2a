#include "util.h"

#ifndef SLOTS
#define SLOTS 12
#endif
__device__ long long mix(const int *in, int n) {
  long long s0 = in[0];
  long long s1 = in[1];
  long long s2 = in[2];
  long long s3 = in[3];
  long long s4 = in[4];
  long long s5 = in[5];
  long long s6 = in[6];
  long long s7 = in[7];
  long long s8 = in[8];
  long long s9 = in[9];
  long long s10 = in[10];
  long long s11 = in[11];
  long long s12 = in[12];
  long long s13 = in[13];
  long long s14 = in[14];
  long long s15 = in[15];
  long long s16 = in[16];
  long long s17 = in[17];
  long long s18 = in[18];
  long long s19 = in[19];
  long long s20 = in[20];
  long long s21 = in[21];
  long long s22 = in[22];
  long long s23 = in[23];
  long long s24 = in[24];
  long long s25 = in[25];
  long long s26 = in[26];
  long long s27 = in[27];
  long long s28 = in[28];
  long long s29 = in[29];
  long long s30 = in[30];
  long long s31 = in[31];
  long long s32 = in[32];
  long long s33 = in[33];
  long long s34 = in[34];
  long long s35 = in[35];
  long long s36 = in[36];
  long long s37 = in[37];
  long long s38 = in[38];
  long long s39 = in[39];
  for (int r = 0; r < n; ++r) {
    s0 = (s0 ^ s7) + r;
    s1 = (s1 ^ s8) + r;
    s2 = (s2 ^ s9) + r;
    s3 = (s3 ^ s10) + r;
    s4 = (s4 ^ s11) + r;
    s5 = (s5 ^ s12) + r;
    s6 = (s6 ^ s13) + r;
    s7 = (s7 ^ s14) + r;
    s8 = (s8 ^ s15) + r;
    s9 = (s9 ^ s16) + r;
    s10 = (s10 ^ s17) + r;
    s11 = (s11 ^ s18) + r;
    s12 = (s12 ^ s19) + r;
    s13 = (s13 ^ s20) + r;
    s14 = (s14 ^ s21) + r;
    s15 = (s15 ^ s22) + r;
    s16 = (s16 ^ s23) + r;
    s17 = (s17 ^ s24) + r;
    s18 = (s18 ^ s25) + r;
    s19 = (s19 ^ s26) + r;
    s20 = (s20 ^ s27) + r;
    s21 = (s21 ^ s28) + r;
    s22 = (s22 ^ s29) + r;
    s23 = (s23 ^ s30) + r;
    s24 = (s24 ^ s31) + r;
    s25 = (s25 ^ s32) + r;
    s26 = (s26 ^ s33) + r;
    s27 = (s27 ^ s34) + r;
    s28 = (s28 ^ s35) + r;
    s29 = (s29 ^ s36) + r;
    s30 = (s30 ^ s37) + r;
    s31 = (s31 ^ s38) + r;
    s32 = (s32 ^ s39) + r;
    s33 = (s33 ^ s0) + r;
    s34 = (s34 ^ s1) + r;
    s35 = (s35 ^ s2) + r;
    s36 = (s36 ^ s3) + r;
    s37 = (s37 ^ s4) + r;
    s38 = (s38 ^ s5) + r;
    s39 = (s39 ^ s6) + r;
  }
  return s0 ^ s1 ^ s2 ^ s3 ^ s4 ^ s5 ^ s6 ^ s7 ^ s8 ^ s9 ^ s10 ^ s11 ^ s12 ^ s13 ^ s14 ^ s15 ^ s16 ^ s17 ^ s18 ^ s19 ^ s20 ^ s21 ^ s22 ^ s23 ^ s24 ^ s25 ^ s26 ^ s27 ^ s28 ^ s29 ^ s30 ^ s31 ^ s32 ^ s33 ^ s34 ^ s35 ^ s36 ^ s37 ^ s38 ^ s39;
}

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  long long slots[SLOTS] = {};
  for (int k = 0; k < n; ++k) slots[in[t + k] % SLOTS] += k;
  out[t] = slots[t % SLOTS] + slots[in[t] % SLOTS] + int(mix(in + t, n) & 1023);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 512 * argc>>>(in, out, 7 + argc);
  return report(out, 4096);
}
