// Has nothing to fix: the input with which `overhead` times the commonest run of the tool.

__global__ void scale_and_add(const float* x, float* y, float factor, int count) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < count) y[t] += factor * x[t];
}
