// std::apply calls a generic __device__ lambda.
// Needs --extended-lambda --expt-relaxed-constexpr.
// 'totals' has a frame that a parse error would leave in place.
#include <tuple>

__global__ void sum_products(const float *in, const int *choice, float *out, int count) {
  float totals[12] = {};
  for (int at = threadIdx.x; at < count; at += blockDim.x) {
    std::tuple<float, float> pair(in[2 * at], in[2 * at + 1]);
    float product = std::apply([] __device__(auto a, auto b) { return a * b; }, pair);
    totals[choice[at]] += product;
  }
  for (int i = 0; i < 12; ++i)
    out[i * blockDim.x + threadIdx.x] = totals[i];
}
