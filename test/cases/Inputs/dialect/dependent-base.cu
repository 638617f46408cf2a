// In device code, nvcc finds a function in a dependent base without `this->`.
template <class T> struct Base {
  __device__ int decode(T value) const { return value + 1; }
};
template <class T> struct Derived : Base<T> {
  __device__ int get(T value) const { return decode(value); }
};
__global__ void read(int *out) { *out = Derived<int>().get(*out); }
