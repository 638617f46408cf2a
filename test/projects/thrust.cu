// The frames of Thrust's and CUB's kernels are folded away unless asked for.
//
// RUN: cuda-regfix --explain-only %s -- %{sm90} \
// RUN:   | FileCheck %s --implicit-check-not=regfix-stack-frame --implicit-check-not=remark
// CHECK: 1 frame in CUB, Thrust or other libraries not shown; see --library-kernels.
//
// RUN: cuda-regfix --explain-only --library-kernels %s -- %{sm90} | FileCheck %s --check-prefix=SHOWN
// SHOWN: kernel 'cub::{{.*}} has a 24-byte stack frame
// SHOWN: thrust.cu:{{.*}} 24 B: {{(probably )?}}'start'

#include <thrust/device_ptr.h>
#include <thrust/for_each.h>

struct Lookup {
  __device__ void operator()(int &month) const {
    const short start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    month = start[month];
  }
};

void run(thrust::device_ptr<int> months) { thrust::for_each(months, months + 99, Lookup()); }
