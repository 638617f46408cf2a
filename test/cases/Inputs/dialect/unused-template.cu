// For the device, nvcc reads the body of a template only when it is instantiated.
#ifdef __CUDA_ARCH__
template <class T> __device__ void never_called(T) { undeclared = 3; }
template <class T> struct Base { int member; };
template <class T> struct Derived : Base<T> {
  __device__ int never_called() { return member; }
};
// Nor does it mind what a host function calls on that side.
struct Half { __device__ Half operator-() const { return *this; } };
inline Half negated(Half h) { return -h; }
inline Half twice_negated(Half h) { return negated(negated(h)); }
#endif
__global__ void clear(int *out) { *out = 0; }
