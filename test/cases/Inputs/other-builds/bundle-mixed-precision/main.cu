#include <cstdio>
#include <cuda_runtime.h>
#ifdef USE_DOUBLE
typedef double real;
#else
typedef float real;
#endif
// Single precision is enough for the faces.
__device__ __noinline__ int face_flux(const int *rho, const int *mom_x, const int *mom_y, const int *mom_z, const int *energy, const int *pressure, const int *sound, const int *temp, const int *visc, const int *cond, const int *area, const int *volume, float dt, int c) {
  int speed = (mom_x[c] + mom_y[c] + mom_z[c]) / (rho[c] + 1) + sound[c];
  int heat = cond[c] * temp[c] - visc[c] * speed;
  int flux = (speed * (energy[c] + pressure[c]) + heat) / (area[c] + volume[c] + 1);
  return int(flux * dt);
}

__device__ __noinline__ int net_flux(const int *rho, const int *mom_x, const int *mom_y, const int *mom_z, const int *energy, const int *pressure, const int *sound, const int *temp, const int *visc, const int *cond, const int *area, const int *volume, real dt, int c) {
  int total = face_flux(rho, mom_x, mom_y, mom_z, energy, pressure, sound, temp, visc, cond, area, volume, dt, c) - face_flux(rho, mom_x, mom_y, mom_z, energy, pressure, sound, temp, visc, cond, area, volume, dt, c + 1);
  return total + int(dt * real(1e9));
}
__global__ void pipe_flux(const int *rho, const int *mom_x, const int *mom_y, const int *mom_z, const int *energy, const int *pressure, const int *sound, const int *temp, const int *visc, const int *cond, const int *area, const int *volume, real dt, int *out) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  out[id] = net_flux(rho, mom_x, mom_y, mom_z, energy, pressure, sound, temp, visc, cond, area, volume, dt, id);
}

int main() {
  const int n = 4096;
  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  static int host[n];
  for (int i = 0; i < n; ++i) host[i] = (i * 2654435761u >> 12) & 1023;
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  pipe_flux<<<16, 128>>>(in + 0, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, in + 10, in + 11, 1.0 / 3, out);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
