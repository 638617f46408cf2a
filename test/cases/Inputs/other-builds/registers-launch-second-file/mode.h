#pragma once
__global__ void mode(const int *in, int *out, int n);
