// The kernel lives in its own file; main launches it with full blocks.
#include "util.h"
#include "mode.h"
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  mode<<<4, 1024>>>(in, out, 40);
  return report(out, 4096);
}
