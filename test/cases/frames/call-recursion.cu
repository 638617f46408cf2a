// Raises each value to its own power modulo a prime.
#include <cuda_runtime.h>
#include <cstdint>

constexpr uint32_t kPrime = 65521;

__device__ uint32_t power_mod(uint32_t base, uint32_t exponent) {
  if (exponent == 0) return 1;
  uint32_t half = power_mod(base, exponent / 2);
  uint32_t square = half * half % kPrime;
  return (exponent & 1) ? square * base % kPrime : square;
}

__global__ void powers(const uint32_t* base, const uint32_t* exponent, uint32_t* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = power_mod(base[i] % kPrime, exponent[i]);
}

void run_powers(const uint32_t* base, const uint32_t* exponent, uint32_t* out, int n) {
  powers<<<(n + 127) / 128, 128>>>(base, exponent, out, n);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 24 -> 24,
// CHECK: {{^[0-9]+}} recursion power_mod
