#pragma once
template <class T> struct Slot {
  T value;
  long stride[2];
  __host__ __device__ Slot() {}
  __host__ __device__ Slot &operator=(const Slot &o) {
    if (&o == this) return *this;
    value = o.value;
    stride[0] = o.stride[0];
    stride[1] = o.stride[1];
    return *this;
  }
};
