// An index that every pass steps is a constant once the loops are unrolled, so it needs no select chain.
// RUN: cuda-regfix %s --diff --no-measure --checks=-*,regfix-dynamic-index -- %{sm90} | grep '^+ ' \
// RUN:   | FileCheck %s --implicit-check-not='_at(pairs, next'

__global__ void stepped(const int *in, int *out) {
  int pairs[6];
  int next = 0;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < i; ++j) pairs[next++] = in[i] * in[j];
  *out = pairs[in[4]];
}
// CHECK: *out = select_at(pairs, in[4]);

__global__ void filtered(const int *in, int *out) {
  int kept[6] = {};
  int next = 0;
  for (int i = 0; i < 6; ++i)
    if (in[i] > 0) kept[next++] = in[i];
  *out = kept[0] + kept[5];
}
// CHECK: store_at(kept, next++, in[i]);

__global__ void skipping(const int *in, int *out) {
  int kept[6] = {};
  int next = 0;
  for (int i = 0; i < 6; ++i) {
    if (in[i] < 0) continue;
    kept[next] = in[i];
    next += 1;
  }
  *out = kept[0] + kept[5];
}
// CHECK: store_at(kept, next, in[i]);
