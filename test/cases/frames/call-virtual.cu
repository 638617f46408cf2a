// Applies either a percentage discount or a fixed voucher to each order.
#include <cuda_runtime.h>

struct Offer {
  __device__ virtual float apply(float price) const = 0;
};
struct Percent : Offer {
  float keep;
  __device__ explicit Percent(float k) : keep(k) {}
  __device__ float apply(float price) const override { return price * keep; }
};
struct Voucher : Offer {
  float value;
  __device__ explicit Voucher(float v) : value(v) {}
  __device__ float apply(float price) const override { return fmaxf(price - value, 0.f); }
};

__global__ void checkout(const float* price, const int* member, float* due, int n, float keep, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Percent percent(keep);
  Voucher voucher(value);
  const Offer* offer = member[i] ? static_cast<const Offer*>(&percent) : &voucher;
  due[i] = offer->apply(price[i]);
}

void run_checkout(const float* price, const int* member, float* due, int n, float keep, float value) {
  checkout<<<(n + 127) / 128, 128>>>(price, member, due, n, keep, value);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 32 -> 32,
// CHECK: {{^[0-9]+}} local-object voucher
