// Finds the busiest hour of the day for each turnstile from its event log.
#include <cuda_runtime.h>

constexpr int kHours = 24;
constexpr int kThreads = 128;

__global__ void busiest_hour(const int* event_hour, int* busiest, int gates, int events) {
  int g = blockIdx.x * blockDim.x + threadIdx.x;
  if (g >= gates) return;
  int visits[kHours];
  for (int h = 0; h < kHours; ++h) visits[h] = 0;
  for (int e = 0; e < events; ++e) visits[event_hour[e * gates + g]]++;
  int best = 0;
  for (int h = 1; h < kHours; ++h)
    if (visits[h] > visits[best]) best = h;
  busiest[g] = best;
}

void run_busiest_hour(const int* event_hour, int* busiest, int gates, int events) {
  busiest_hour<<<(gates + kThreads - 1) / kThreads, kThreads>>>(event_hour, busiest, gates, events);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 96 -> 0,
// CHECK: {{^[0-9]+}} local-object visits
