#pragma once
__global__ void vote(const int *in, int *out, int n);
