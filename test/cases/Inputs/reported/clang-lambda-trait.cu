// nvcc has built-in traits that recognise extended lambdas. Needs --extended-lambda.
// 'totals' has a frame that a parse error would leave in place.
template <typename F>
__global__ void sum_groups(const float *in, const int *choice, float *out, int count, F f) {
  float totals[12] = {};
  for (int at = threadIdx.x; at < count; at += blockDim.x)
    totals[choice[at]] += f(in[at]);
  for (int i = 0; i < 12; ++i)
    out[i * blockDim.x + threadIdx.x] = totals[i];
}

template <typename F>
void launch_sum(const float *in, const int *choice, float *out, int count, F f) {
  static_assert(__nv_is_extended_device_lambda_closure_type(F) ||
                    __nv_is_extended_host_device_lambda_closure_type(F),
                "the function must be callable on the device");
  sum_groups<<<1, 32>>>(in, choice, out, count, f);
}

void sum_squares(const float *in, const int *choice, float *out, int count) {
  launch_sum(in, choice, out, count, [] __device__(float x) { return x * x; });
}
