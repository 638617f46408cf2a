#pragma once
#include <cuda_runtime.h>
// Runs a graph of one kernel with new arguments.
void replay(cudaGraph_t graph, cudaGraphExec_t exec, void **arguments, cudaStream_t stream);
