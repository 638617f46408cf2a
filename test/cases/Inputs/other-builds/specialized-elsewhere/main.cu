#include "util.h"
#include "tally.cuh"
void tally_unsigned(const unsigned *in, int *out);

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  tally<<<16, 128>>>(in, out, 40);
  tally_unsigned(device_input<unsigned>(8192), out + 2048);
  return report(out, 4096);
}
