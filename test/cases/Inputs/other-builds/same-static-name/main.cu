#include "util.h"

void run_coarse(const int *in, int *out, int count, int threads);
void run_fine(const int *in, int *out, int count, int threads);

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  run_coarse(in, out, 2048, 256);
  run_fine(in, out + 2048, 2048, 256);
  return report(out, 4096);
}
