#pragma once
// The kernels that the library offers.
__global__ void rate(const int *in, int *out, int n);
