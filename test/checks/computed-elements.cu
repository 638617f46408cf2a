// An array that one loop fills becomes a lambda, unless an element could then come out differently.
// RUN: %{check} regfix-dynamic-index

__global__ void differences(const int *in, int *out, int n) {
  // WHY: :[[@LINE+1]]:{{.*}} fix (unmeasured): compute each element where it is used
  int steps[200];
  // FIXED: const auto steps = [&, in](int k) -> int { return in[k + 1] - in[k]; };
  for (int k = 0; k < n; ++k)
    steps[k] = in[k + 1] - in[k];
  int sum = 0;
  for (int k = 0; k < n; ++k)
    // FIXED: sum += steps(n - 1 - k) * k;
    sum += steps[n - 1 - k] * k;
  *out = sum;
}

// FIXED: template <class Elements>
// FIXED-NEXT: static __device__ int total(const Elements &rows, int n) {
static __device__ int total(int rows[100][2], int n) {
  int sum = 0;
  for (int k = 0; k < n; ++k)
    // FIXED: sum += rows(k, 0) * rows(k, 1);
    sum += rows[k][0] * rows[k][1];
  return sum;
}

__global__ void passed(const int *in, int *out, int n) {
  // WHY: :[[@LINE+1]]:{{.*}} fix (unmeasured): compute each element where it is used
  int rows[100][2];
  for (int k = 0; k < n; ++k)
    for (int d = 0; d < 2; ++d)
      rows[k][d] = in[d * n + k];
  *out = total(rows, n);
}

__global__ void reverses_in_place(int *v, int n) {
  // FIXED: int saved[200];
  int saved[200];
  for (int k = 0; k < n; ++k)
    saved[k] = v[k];
  for (int k = 0; k < n; ++k)
    v[k] = saved[n - 1 - k];
}

__global__ void operand_changes(int *v, int n, int scale) {
  // FIXED: int scaled[200];
  int scaled[200];
  for (int k = 0; k < n; ++k)
    scaled[k] = k * scale;
  scale = v[0];
  *v = scaled[scale];
}

__global__ void has_effect(int *v, int n) {
  // FIXED: int tickets[200];
  int tickets[200];
  for (int k = 0; k < n; ++k)
    tickets[k] = atomicAdd(v, 1);
  v[1] = tickets[n / 2];
}

__global__ void barrier_between(const int *in, int *out, int n) {
  // FIXED: int before[200];
  int before[200];
  for (int k = 0; k < n; ++k)
    before[k] = in[k];
  __syncthreads();
  *out = before[n / 2];
}

__global__ void unnamed_target(int *v, int n, int low, int high) {
  // FIXED: int edges[200];
  int edges[200];
  for (int k = 0; k < n; ++k)
    edges[k] = low + k * high;
  (v[0] ? low : high) = v[1];
  *v = edges[v[2]] + low;
}

__global__ void deduced_counter(int *v, int n) {
  // FIXED: int tops[100][2];
  int tops[100][2];
  for (int k = 0; k < n; ++k)
    for (auto j = 0u; j < 2; ++j)
      tops[k][j] = (j - k) >> 24;
  *v = tops[v[0]][v[1]];
}
