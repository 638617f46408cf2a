// The refusals that all checks share.
// RUN: %{why} regfix-local-table
// RUN: tr '\n' '\r' < %{table} > %t.cu && %{propose} %t.cu -- | grep -a 'no fix: its file ends each line with a bare CR'
#define LOOKUP(i) { const int table[2] = {1, 2}; return table[i]; }
#define SYNCED(statement) statement __syncthreads();
#define END ;

__device__ int in_a_macro(int i) {
  LOOKUP(i)
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the code on line [[@LINE-1]] is spelled in a macro
}

__device__ int in_an_argument(int i) {
  SYNCED(const char digits[] = "0123";)
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the statement is an argument of a macro
  return digits[i];
}

__device__ int ended_by_a_macro(int i) {
  const int table[2] = {1, 2} END
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a macro ends the statement
  return table[i];
}

__device__ int named_in_skipped_code(int i) {
  int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'table' also stands at rewrite.cu:[[@LINE+2]], in code that was skipped or could not be analysed
#ifdef TUNED
  table[0] = 5;
#endif
  return table[i];
}

template <bool Indexed> __device__ int sometimes_a_table(int i) {
  const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: no one edit is right for every instantiation of the template
  if constexpr (Indexed) { return table[i]; } else { return table[0]; }
}
__global__ void both(int *v) {
  *v = sometimes_a_table<true>(*v) + sometimes_a_table<false>(*v);
}

__global__ void works_by_luck(const int *in, int *out, int n) {
  const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'sum' is read before it is set (rewrite.cu:[[@LINE+1]]), so an edit may change the kernel's results
  int sum;
  for (int i = 0; i < n; ++i) sum += table[in[i]];
  *out = sum;
}

__device__ int last_step(const int *list, int length) { return list[length] - list[length - 1]; }
__global__ void list_may_be_empty(const int *in, int *out) {
  const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: index -1 can occur, and is before the start of 'list', which has 5 elements (rewrite.cu:[[@LINE-3]])
  int list[5] = {in[0], in[1], in[2], in[3], in[4]}, length;
  for (length = 0; length < 4; ++length)
    if (list[length] < 0) break;
  *out = last_step(list, length) + table[in[5]];
}
