// Computes the net flux through the two faces of each cell of a pipe.
#include <cuda_runtime.h>

__device__ __noinline__ float face_flux(
    const float* rho, const float* mom_x, const float* mom_y, const float* mom_z,
    const float* energy, const float* pressure, const float* sound, const float* temp,
    const float* visc, const float* cond, const float* area, const float* volume, int c) {
  float speed = (mom_x[c] + mom_y[c] + mom_z[c]) / rho[c] + sound[c];
  float heat = cond[c] * temp[c] - visc[c] * speed;
  return (speed * (energy[c] + pressure[c]) + heat) * area[c] / volume[c];
}

__device__ __noinline__ float net_flux(
    const float* rho, const float* mom_x, const float* mom_y, const float* mom_z,
    const float* energy, const float* pressure, const float* sound, const float* temp,
    const float* visc, const float* cond, const float* area, const float* volume, int c) {
  float left = face_flux(rho, mom_x, mom_y, mom_z, energy, pressure, sound, temp, visc, cond,
                         area, volume, c);
  float right = face_flux(rho, mom_x, mom_y, mom_z, energy, pressure, sound, temp, visc, cond,
                          area, volume, c + 1);
  return left - right;
}

__global__ void pipe_flux(
    const float* rho, const float* mom_x, const float* mom_y, const float* mom_z,
    const float* energy, const float* pressure, const float* sound, const float* temp,
    const float* visc, const float* cond, const float* area, const float* volume, float* out,
    int cells) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c < cells)
    out[c] = net_flux(rho, mom_x, mom_y, mom_z, energy, pressure, sound, temp, visc, cond, area,
                      volume, c);
}

void run_pipe_flux(float* const* d, float* out, int cells) {
  pipe_flux<<<(cells + 127) / 128, 128>>>(d[0], d[1], d[2], d[3], d[4], d[5], d[6], d[7], d[8],
                                          d[9], d[10], d[11], out, cells);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json '--checks=-*,regfix-long-parameter-list' -- %{sm90} -rdc=true > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 120 -> 8,
// CHECK: {{^[0-9]+}} call-arguments
