// RUN: %{check} regfix-variable-scope
__device__ void counters(float *v, int n) {
  int i, kept = n, *p;
  // FIXED: int kept = n;
  float held; // the value to put back
  for (i = 0; i < n; ++i) {
    held = v[i];
    v[i] = v[n - i];
    v[n - i] = held;
  }
  // FIXED: for (int i = 0; i < n; ++i) {
  // FIXED-NEXT: // the value to put back
  // FIXED-NEXT: float held = v[i];
#pragma unroll
  for (i = 0; i < 4; ++i) v[i] += kept;
  // FIXED: #pragma unroll
  // FIXED-NEXT: for (int i = 0; i < 4; ++i)
  if (n > kept) {
    p = (int *)v;
    // FIXED: int *p = (int *)v;
    *p = 0;
  }
}

__device__ void same_guard(float *v, int n, int used) {
  float part[8];
  for (int pass = 0; pass < n; ++pass) {
    // FIXED: float part[8] = {};
    for (int j = 0; j < 8; ++j)
      if (j < used) part[j] = v[pass + j];
    for (int k = 0; k < 8; ++k)
      if (k < used) v[k] += part[k];
  }
}

__device__ void inside_already(float *v, int n) {
  for (int pass = 0; pass < n; ++pass) {
    float part[4];
    // FIXED: float part[4] = {};
    if (v[pass] > 0) part[0] = v[1];
    v[2] = v[pass] > 0 ? part[0] : 1;
  }
}

template <class T> __device__ void generic(T *v) {
  T t;
  for (int i = 0; i < 2; ++i) { t = v[i]; v[i] = t * t; }
  // FIXED: { T t = v[i];
}
__global__ void instantiate(int *a, float *b) { generic(a), generic(b); }

// What must not fire.

__device__ void guard_changes(float *v, int n, int used) {
  float part[8];
  // WHY: no fix: 'part' is live on entry
  // FIXED: {{^}} float part[8];
  for (int pass = 0; pass < n; ++pass) {
    for (int j = 0; j < 8; ++j)
      if (j < used) part[j] = v[pass + j];
    used = v[0];
    for (int j = 0; j < 8; ++j)
      if (j < used) v[j] += part[j];
  }
}

__device__ void other_element(float *v, int n) {
  float last[2];
  // WHY: no fix: 'last' is live on entry
  for (int pass = 0; pass < n; ++pass) {
    last[pass & 1] = v[pass];
    if (pass) v[pass] = last[(pass - 1) & 1];
  }
}

__device__ void endless(float *v) {
  float before;
  // WHY: no fix: 'before' is live on entry
  for (;;) {
    if (*v > 1) *v = before;
    before = *v;
    if (before < 0) break;
  }
}

__device__ void jumps_back(float *v) {
  float sum = 0;
  // WHY: no fix: 'sum' is live on entry
again:
  if (*v > 0) { sum += 1; *v -= sum; }
  if (*v > 0) goto again;
}

#define LOG(x)
__device__ void logged(float *v) {
  int i;
  // WHY: no fix: 'i' also stands at
  for (i = 0; i < 4; ++i) v[i] = 0;
  LOG(i);
}

__device__ void together(float *v) {
  float dx, dy, rx, length;
  // WHY: no fix: it belongs with 'dy', which cannot go there too
  // FIXED: {{^}} float dx, dy, rx;
  dy = v[0];
  if (dy > 0) {
    dx = v[1], rx = v[2];
    length = dx * rx;
    // FIXED: float length = dx * rx;
    v[3] = length;
  }
}

__host__ __device__ void guarded_pragma(float *v, int n) {
  float part[4];
  for (int pass = 0; pass < n; ++pass) {
    // FIXED-LABEL: void guarded_pragma(
    v[pass] += 1;
    // FIXED: float part[4];
    // FIXED-NEXT: #ifdef __CUDA_ARCH__
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (int j = 0; j < 4; ++j) part[j] = v[pass + j];
    v[pass] = part[0] + part[3];
  }
}
