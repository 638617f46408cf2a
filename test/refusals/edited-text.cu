// What the check of the edited text stops, though each check's own proof holds.
// RUN: %{propose} %s --checks=-*,regfix-local-table,regfix-parameter-copy,regfix-shared-local -- %{sm90} | FileCheck %s --check-prefix=WHY

__device__ int deduced(int i) {
  int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} cannot make it 'static const': 'first' would change from 'int *' to 'const int *' (edited-text.cu:[[@LINE+1]])
  auto first = table;
  return first[i];
}

struct Big { int of[8]; };
static __device__ int copied(Big b, int i) {
  // WHY: :[[@LINE-1]]:{{.*}} cannot pass 'b' by const reference: 'same' would change from 'Big' to 'const Big &'
  decltype(auto) same = b;
  return same.of[0] + b.of[i];
}

static __global__ void hides_index(int *out, dim3 threadIdx) {
  int bins[24] = {};
  // WHY: :[[@LINE-1]]:{{.*}} cannot move it to shared memory: the 'threadIdx' that it writes would mean the one at edited-text.cu:[[@LINE-2]]
  ++bins[*out];
  *out = bins[3];
}
void run(int *out) { hides_index<<<1, 32>>>(out, {}); }
