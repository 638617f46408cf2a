#pragma once
template <class Source> __host__ __device__ int pick(Source &source, int n, int at) {
  int sample[128];
  for (int k = 0; k < n; ++k) sample[k] = source.get(k);
  return sample[at];
}
