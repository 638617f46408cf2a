#pragma once
#ifdef __CUDACC__
#define HD __host__ __device__
#else
#define HD
#endif
HD inline int score(const int *in, int t, int n) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    return best;
}
