// Arguments and overloads that the call does not spell out.
// RUN: %{why} regfix-parameter-copy

struct Row { float v[16]; };
__device__ Row state;
__device__ float advance(int i, Row before = state) { state.v[i] += 1; return before.v[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the argument on line {{[0-9]+}} may change during the call
__device__ float braced(int i, Row before) { state.v[i] += 1; return before.v[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the argument on line {{[0-9]+}} may change during the call

constexpr Row kDefault = {{1, 2, 3, 4}};
__device__ float defaulted(int i, Row row = kDefault) { return row.v[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: {{.*}} is a constant that has no address on the device
struct Config { static constexpr Row weights = {{1, 2}}; };
__device__ float member(Row row, int i) { return row.v[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: {{.*}} is a constant that has no address on the device

Row on_host;
__host__ __device__ float both(int i, Row row) { return row.v[i]; }
// WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): pass 'row' by const reference
float host_call() { return both(0, on_host); }

typedef float &reference;
__device__ float aliased(Row row, int i) {
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'row' also stands at
#ifdef SCALE_FIRST
  reference first = row.v[0];
  first *= 2;
#endif
  return row.v[i];
}

struct Vec {
  float v[16];
  __device__ float &operator[](int i) { return v[i]; }
  constexpr const float &operator[](int i) const { return v[i]; }
};
__global__ void host_only_twin(float *out, Vec a, int i) { *out = a[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is used as non-const

__global__ void all(float *out, const Row *rows, const Config *config, int i) {
  Config own = *config;
  Row row = *rows;
  *out = advance(i) + braced(i, {state}) + defaulted(i) + member(own.weights, i) + both(i, row) +
         aliased(row, i);
}
