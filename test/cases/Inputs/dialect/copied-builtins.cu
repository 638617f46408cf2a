// The built-in variables are ordinary structs to nvcc.
template <class Index> __device__ int flat(Index i) { return i.x + 32 * i.y; }

__global__ void place(int *out) {
  auto block = blockDim;
  out[flat(threadIdx)] = block.x;
}
