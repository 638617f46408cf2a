// Only the device's side of this file has a floating type that another build
// can change. Both sides must still agree on the edit.
// RUN: cuda-regfix %s --allow=numerics --no-measure --diff --checks='-*,regfix-trig-slow-path' -- %{sm90} | FileCheck %s

#ifdef __CUDA_ARCH__
#ifdef WIDE
typedef double real;
#else
typedef float real;
#endif
__device__ real scale;
#endif

struct Place { float latitude; };
// CHECK: {{^}}+ {{.*}}return cos(reduced_real(
__host__ __device__ float width(Place p) { return cos(p.latitude); }
__global__ void widths(Place *p) { p->latitude = width(*p); }
