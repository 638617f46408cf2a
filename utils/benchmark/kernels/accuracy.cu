// Evaluates the library's sine and cosine. The rewritten copy reduces huge angles by itself.

__global__ void sines(const double* angles, double* results, int count, bool single) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= count) return;
  const double angle = angles[t];
  results[2 * t] = single ? sinf(float(angle)) : sin(angle);
  results[2 * t + 1] = single ? cosf(float(angle)) : cos(angle);
}

// Takes host arrays, and returns a cudaError_t.
extern "C" int evaluate(const double* angles, double* results, int count, int single) {
  const size_t bytes = count * sizeof(double);
  double* device;
  if (cudaError_t error = cudaMalloc(&device, 3 * bytes)) return error;
  cudaMemcpy(device, angles, bytes, cudaMemcpyHostToDevice);
  sines<<<(count + 127) / 128, 128>>>(device, device + count, count, single);
  cudaMemcpy(results, device + count, 2 * bytes, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return cudaGetLastError();
}
