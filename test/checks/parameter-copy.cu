// RUN: %{check} regfix-parameter-copy
struct Table { float rate[16]; };
__device__ __noinline__ float look(const Table &t, int i) { return t.rate[i]; }

__global__ void declared_twice(Table, float *);
// FIXED: declared_twice(const __grid_constant__ Table, float *);
__global__ void declared_twice(Table t, float *out) { *out = look(t, *out); }
// FIXED: declared_twice(const __grid_constant__ Table t, float *out)

__device__ void helper(Table const t, int i, float *out) { *out = t.rate[i]; }
// FIXED: helper(Table const& t, int i
template <class T> __device__ float generic(T t, int i) { return t.rate[i]; }
// FIXED: generic(const T& t, int i)
__global__ void caller(const float *in, float *out) {
  Table local;
  local.rate[threadIdx.x] = *in;
  helper(local, *in, out);
  out[1] = generic(local, *in);
}

// No call could go over to an overload of another length.
__device__ float rate(Table t, int i, float by = 1) { return t.rate[i] * by; }
// FIXED: rate(const Table& t, int i, float by = 1)
__device__ float rate(Table &own) { return own.rate[0]; }
__device__ float rates(Table &own, int i) { return rate(own, i) + rate(own); }

// The const twin has the same body, so it does not matter which is chosen.
struct Twins {
  __device__ float &operator[](int i) { return of[i]; }
  __device__ const float &operator[](int i) const { return of[i]; }
  float of[16];
};
__device__ float twins(Twins t, int i) { return t[i]; }
// FIXED: twins(const Twins& t, int i)

// What must not fire.
// FIXED-NOT: __grid_constant__
// FIXED-NOT: Table& t

__global__ void written(Table t, float *out) {
  // WHY: no fix: 't' is written on line
  t.rate[threadIdx.x] = 1;
  *out = look(t, *out);
}

__device__ void overwrite(Table t, int i, Table *same) {
  // WHY: no fix: the argument on line {{[0-9]+}} may change during the call
  same->rate[0] = 0;
  same->rate[1] = t.rate[i];
}
__global__ void aliases(Table *tables) { overwrite(tables[0], threadIdx.x, tables); }

__device__ void through_local(Table t, int i, float *into) {
  // WHY: no fix: the argument on line {{[0-9]+}} may change during the call
  *into = 0;
  *into += t.rate[i];
}
__global__ void aliases_local(float *out) {
  Table local = {};
  through_local(local, threadIdx.x, &local.rate[2]);
  *out = local.rate[2];
}

__device__ float by_pointer(Table t, int i) { return t.rate[i]; }
// WHY: no fix: 'by_pointer' is virtual or has its address taken
__device__ float (*chosen)(Table, int) = by_pointer;
