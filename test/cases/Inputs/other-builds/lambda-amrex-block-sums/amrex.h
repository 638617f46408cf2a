#pragma once
#ifndef AMREX_GPU_MAX_THREADS
#define AMREX_GPU_MAX_THREADS 256
#endif
namespace amrex {
template <int MT, class F> __global__ void __launch_bounds__(MT) launch_global(int n, F f) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) f(t);
}
template <int MT, class F> void ParallelFor(int n, F const &f) { launch_global<MT><<<(n + MT - 1) / MT, MT>>>(n, f); }
template <class F> void ParallelFor(int n, F const &f) { ParallelFor<AMREX_GPU_MAX_THREADS>(n, f); }
}
