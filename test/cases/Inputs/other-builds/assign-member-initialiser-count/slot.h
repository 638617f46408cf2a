#pragma once
__device__ unsigned made;
template <class T> struct Slot {
  T value;
  long rows, cols;
  unsigned serial = atomicAdd(&made, 1);
  __host__ __device__ Slot &operator=(const Slot &o) {
    if (&o == this) return *this;
    serial = o.serial;
    value = o.value;
    rows = o.rows;
    cols = o.cols;
    return *this;
  }
};
