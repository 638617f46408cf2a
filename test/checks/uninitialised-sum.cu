// A sum with no first value often starts at 0 by luck, which an edit can end.
// RUN: %{check} regfix-local-table

__global__ void starts_in_the_loop(const int *in, int *out, int n) {
  const int first[4] = {1, 2, 4, 8};
  // FIXED: static const int first
  int sum;
  for (int i = 0; i < n; ++i) sum = i == 0 ? 0 : sum + first[in[i]];
  *out = sum;
}

__device__ void clear(int &x) { x = 0; }
__global__ void starts_elsewhere(const int *in, int *out, int n) {
  const int second[4] = {1, 2, 4, 8};
  // FIXED: static const int second
  int sum, unused;
  clear(sum);
  for (int i = 0; i < n; ++i) { sum += second[in[i]]; ++unused; }
  *out = sum;
}

// FIXED-LABEL: int total(
// FIXED-NOT: static
__device__ int total(const int *in, int n) {
  int sum;
  for (int i = 0; i < n; ++i) sum = sum + in[i];
  return sum;
}
__global__ void never_starts(const int *in, int *out, int n) {
  const int third[4] = {1, 2, 4, 8};
  // WHY: no fix: 'sum' is read before it is set (input.cu:[[@LINE-6]])
  *out = third[*in] + total(in, n);
}
