// The skipped code names only the launcher, whose argument is the block size.
// RUN: %{propose} %s --checks=-*,regfix-shared-local -- %{sm90} | FileCheck %s

static __global__ void tally(int *out) { int bins[8] = {}; ++bins[*out]; *out = bins[3]; }
// CHECK: :[[@LINE-1]]:{{.*}} at most 64 threads in a block takes a fast kernel; any other runs the original 'tally'
template <int Threads> void run(int *out) { tally<<<1, Threads>>>(out); }

void start(int *out) {
#ifdef BIG
  run<512>(out);
#else
  run<64>(out);
#endif
}
