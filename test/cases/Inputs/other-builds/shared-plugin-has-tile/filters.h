#pragma once
using Filter = int (*)(const int *, int);
extern __device__ Filter filters[2];
