#pragma once
__device__ bool grid_barrier(unsigned *arrived);
