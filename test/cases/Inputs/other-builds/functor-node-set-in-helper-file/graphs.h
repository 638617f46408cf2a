#pragma once
#include <cuda_runtime.h>
// Gives the only kernel of the graph another value for one argument.
void set_argument(cudaGraph_t graph, int index, const void *value, int count);
