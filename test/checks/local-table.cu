// RUN: %{check} regfix-local-table
struct Step { short dx, dy; };
__device__ int sum(const int *values, int n) { return values[n] + values[0]; }
__device__ void keep(const int *);
__device__ int pick(int *values, int i) { return values[i]; }

__device__ int fires(int i) {
  const char digits[] = "0123456789abcdef";
  // FIXED: static const char digits[] =
  constexpr Step steps[2] = {{1, 0}, {0, 1}};
  // FIXED: static constexpr Step steps[2] =
  int never_written[3] = {4, 7, 8};
  // FIXED: static const int never_written[3] =
  const int a[2] = {1, 2}, b[2] = {3, 4};
  // FIXED: static const int a[2] = {1, 2}, b[2]
  return digits[i] + steps[i].dx + never_written[i] + sum(a, i) + b[i];
}

template <int Scale> __device__ int scaled(int i) {
  const int table[2] = {Scale, 2 * Scale};
  // FIXED: static const int table[2] = {Scale
  return table[i];
}
__global__ void instantiate(int *out) { *out = scaled<2>(*out) + scaled<3>(*out); }

// What must not fire.
__global__ void tests_for_an_empty_list(const int *in, int *out) {
  const int steps[2] = {1, 2};
  // FIXED: static const int steps[2] = {1, 2};
  int list[4] = {in[0], in[1], in[2], in[3]}, length;
  for (length = 0; length < 4; ++length)
    if (list[length] < 0) break;
  if (length > 0) *out = list[length - 1] + steps[in[5]];
}

// FIXED-NOT: static

__device__ int compared(int i, const int *other) {
  const int table[2] = {1, 2};
  // WHY: no fix: the address of 'table' is compared
  return table[i] + (table == other);
}

__device__ int cast_away(int i) {
  const int table[2] = {1, 2};
  // WHY: no fix: 'table' is written
  const_cast<int *>(table)[i] = 3;
  return table[1 - i];
}

__device__ int overloads_on_const(int i) {
  int table[2] = {1, 2};
  // WHY: no fix: 'table' is used through a pointer to non-const
  return pick(table, i);
}

__device__ int written_in_skipped_code(int i) {
  int table[2] = {1, 2};
  // WHY: no fix: 'table' also stands at input.cu:{{[0-9]+}}, in code that was skipped
#ifdef TUNED
  table[0] = 5;
#endif
  return table[i];
}

__device__ int shares_a_declaration(int i) {
  const int table[2] = {1, 2}, twice = 2 * i;
  // WHY: no fix: the initialiser of 'twice' is not a constant
  return table[i] + twice;
}

__device__ constexpr int in_constexpr(int i) {
  const int table[2] = {1, 2};
  // WHY: no fix: a constexpr function
  return table[i];
}

__device__ int silenced(int i) {
  const int table[2] = {1, 2}; // NOLINT(regfix-local-table)
  // WHY-NOT: warning
  return table[i];
}
