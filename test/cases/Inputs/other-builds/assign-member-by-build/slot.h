#pragma once
struct Buffer {
  float *p;
#ifdef COUNT_COPIES
  int copies = 0;
  __host__ __device__ Buffer &operator=(const Buffer &o) { p = o.p; copies = o.copies + 1; return *this; }
#endif
  __device__ float &operator[](long i) const { return p[i]; }
};
struct Slot {
  Buffer value;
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
