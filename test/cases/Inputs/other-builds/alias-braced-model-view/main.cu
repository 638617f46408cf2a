// Adds to each balance the balances of its group. The kernel's argument is a column of the same table.
#include "util.h"
struct View { int rows; const int *balance; };
struct Ledger {
  int *cells = nullptr;
  View view() const { return View{256, cells}; }
};
__constant__ View c_view;
__global__ void settle(int *balance) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= c_view.rows) return;
#pragma unroll
  for (int k = 0; k < 8; ++k) balance[t * 8 + t % 8] += c_view.balance[t * 8 + k];
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
int main() {
  int *cells;
  cudaMalloc(&cells, 2048 * sizeof(int));
  fill(cells, 2048);
  const Ledger ledger{cells};
  View view{ledger.view()};
  cudaMemcpyToSymbol(c_view, &view, sizeof view);
  settle<<<2, 128>>>(cells);
  return report(cells, 2048);
}
