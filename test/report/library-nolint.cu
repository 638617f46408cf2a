// NOLINT silences a library's kernel too.
// RUN: cuda-regfix %s --library-kernels --explain-only --checks=-*,regfix-stack-frame -- %{sm90} \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: kernel 'cub::shown'

namespace cub {
__global__ void shown(int *p) { volatile int a[8]; a[*p] = 1; *p = a[p[1]]; }
__global__ void silenced(int *p) { volatile int a[8]; a[*p] = 1; *p = a[p[1]]; } // NOLINT
} // namespace cub
