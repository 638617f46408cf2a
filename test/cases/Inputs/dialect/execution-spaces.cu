// To nvcc, a function has the execution spaces of all its declarations.
struct Cell {
  __device__ Cell() = default;
  __host__ __device__ float omitted();
  __device__ float also_omitted();
  float added();
  __host__ __device__ float narrowed();
  friend __device__ float widened(Cell);
};
float Cell::omitted() { return 1; }
float Cell::also_omitted() { return 2; }
__device__ float Cell::added() { return 3; }
__device__ float Cell::narrowed() { return 4; }
__host__ __device__ float widened(Cell) { return 5; }
Cell on_host;

template <class T> __host__ __device__ float convert(T);
template <> __device__ float convert(int i) { return i; }
template <> float convert(short s) { return s; }
template <class T> __device__ float scale(T);
template <> __host__ __device__ float scale(int i) { return 2 * i; }
template <class T> struct Box { __host__ __device__ int size(); };
template <> __device__ int Box<int>::size() { return 4; }
template <class T> int rank(T) { return 0; }
template <> __device__ int rank(char) { return 1; }
int ranked = rank(1.0);

__global__ void sum(float *out) {
  Cell c;
  *out = c.omitted() + c.also_omitted() + c.added() + c.narrowed() + widened(c) +
         convert(1) + scale(1) + Box<int>().size();
}
