// Blends the home and away form of each team, weighting the side it plays on next.
#include <cuda_runtime.h>

struct Form {
  double stat[12];
  Form() = default;
  Form& operator=(const Form&) = default;
  __device__ Form(const Form& other) {
    for (int s = 0; s < 12; ++s) stat[s] = other.stat[s];
  }
};

__device__ Form load_form(const double* table, int team, int teams) {
  Form f;
  for (int s = 0; s < 12; ++s) f.stat[s] = table[s * teams + team];
  return f;
}

__global__ void blend_form(const double* home_table, const double* away_table, const int* at_home,
                           double* out, int teams) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= teams) return;
  Form home = load_form(home_table, t, teams);
  Form away = load_form(away_table, t, teams);
  Form next = at_home[t] ? home : away;
  for (int s = 0; s < 12; ++s) out[s * teams + t] = next.stat[s] + home.stat[s] * away.stat[s];
}

void run_blend_form(const double* home_table, const double* away_table, const int* at_home,
                    double* out, int teams) {
  blend_form<<<(teams + 127) / 128, 128>>>(home_table, away_table, at_home, out, teams);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 192 -> 0,
// CHECK: {{^[0-9]+}} local-object away
