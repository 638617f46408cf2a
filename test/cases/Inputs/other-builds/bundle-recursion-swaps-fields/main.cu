// Recurses with two fields exchanged at each level. The host sizes the stack for 40 levels.
#include "util.h"
__device__ __noinline__ int relax(const int *rho, const int *mx, const int *my, const int *mz, const int *energy, const int *pres, const int *temp, const int *visc, const int *cond, const int *bx, const int *by, const int *bz, const int *ex, const int *ey, const int *ez, const int *jx, const int *jy, const int *jz, const int *phi, const int *psi, const int *chi, const int *eta, const int *nu, const int *kappa, int i, int depth) {
  const int here = (1 * rho[i] + 2 * mx[i] + 3 * my[i] + 4 * mz[i] + 5 * energy[i] + 6 * pres[i] + 7 * temp[i] + 8 * visc[i] + 9 * cond[i] + 10 * bx[i] + 11 * by[i] + 12 * bz[i] + 13 * ex[i] + 14 * ey[i] + 15 * ez[i] + 16 * jx[i] + 17 * jy[i] + 18 * jz[i] + 19 * phi[i] + 20 * psi[i] + 21 * chi[i] + 22 * eta[i] + 23 * nu[i] + 24 * kappa[i]) % 1000;
  if (depth == 0) return here;
  return (here * relax(mx, rho, my, mz, energy, pres, temp, visc, cond, bx, by, bz, ex, ey, ez, jx, jy, jz, phi, psi, chi, eta, nu, kappa, here, depth - 1)) % 9973 + 1;
}
__global__ void step(const int *rho, const int *mx, const int *my, const int *mz, const int *energy, const int *pres, const int *temp, const int *visc, const int *cond, const int *bx, const int *by, const int *bz, const int *ex, const int *ey, const int *ez, const int *jx, const int *jy, const int *jz, const int *phi, const int *psi, const int *chi, const int *eta, const int *nu, const int *kappa, int *out, int levels) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = relax(rho, mx, my, mz, energy, pres, temp, visc, cond, bx, by, bz, ex, ey, ez, jx, jy, jz, phi, psi, chi, eta, nu, kappa, t, levels - 1);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  cudaDeviceSetLimit(cudaLimitStackSize, 7168);
  step<<<2, 128>>>(in + 0, in + 8, in + 16, in + 24, in + 32, in + 40, in + 48, in + 56, in + 64, in + 72, in + 80, in + 88, in + 96, in + 104, in + 112, in + 120, in + 128, in + 136, in + 144, in + 152, in + 160, in + 168, in + 176, in + 184, out, 39 + argc);
  return report(out, 65536);
}
