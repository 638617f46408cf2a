#pragma once
#pragma GCC system_header
// Puts the best score first.
template <class T> __device__ void sort(T *first, T *last) {
  for (T *next = first + 1; next < last; ++next) {
    const T value = *next;
    T *hole = next;
    for (; hole > first && hole[-1] < value; --hole) *hole = hole[-1];
    *hole = value;
  }
}
