// A frame in a kernel of Thrust or CUB is the user's if the user's functor causes it. The others
// are folded away unless asked for.
//
// RUN: cuda-regfix --explain-only %s -- %{sm90} \
// RUN:   | FileCheck %s --implicit-check-not=regfix-stack-frame --implicit-check-not=remark
// CHECK: thrust.cu:[[@LINE+13]]:19: warning: kernel 'Lookup' has a 24-byte stack frame on sm_90 [regfix-stack-frame]
// CHECK: thrust.cu:{{.*}} 24 B: {{(probably )?}}'start'
// CHECK: 1 frame in CUB, Thrust or other libraries not shown; see --library-kernels.
//
// RUN: cuda-regfix --explain-only --library-kernels %s -- %{sm90} | FileCheck %s --check-prefix=SHOWN
// SHOWN: kernel 'cub::{{.*}} has a {{[0-9]+}}-byte stack frame

#include <thrust/device_ptr.h>
#include <thrust/for_each.h>

namespace cub { __global__ void own(int *v) { int a[99] = {}; ++a[v[0]]; ++a[v[1]]; *v = a[v[2]]; } }

struct Lookup {
  __device__ void operator()(int &month) const {
    const short start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    month = start[month];
  }
};

void run(thrust::device_ptr<int> months) { thrust::for_each(months, months + 99, Lookup()); }
