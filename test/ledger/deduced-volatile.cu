// Four scalars whose type is deduced as volatile are in the frame. The large parameter, which is
// read on the line that they are inlined into, is not.
// REQUIRES: nvdisasm
// RUN: cuda-regfix --explain-only %s -- %{sm90} | FileCheck %s --implicit-check-not=" B: "
// CHECK: 'smooth' has a 16-byte stack frame
// CHECK-DAG: 4 B: 'north' is kept in local memory
// CHECK-DAG: 4 B: 'south' is kept in local memory
// CHECK-DAG: 4 B: 'east' is kept in local memory
// CHECK-DAG: 4 B: 'west' is kept in local memory

struct Settings { float weights[166]; };
template <typename T> __device__ float blend(T *cell, int side, float weight) {
  T north = cell[0];
  T south = cell[1];
  T east = cell[2];
  T west = cell[3];
  for (int step = 0; step < side; ++step) {
    *(step & 1 ? &north : &south) += weight;
    *(step & 2 ? &east : &west) += weight;
  }
  return north * south + east * west;
}
__global__ void smooth(Settings settings, volatile float *cells, int side) {
  cells[0] = blend(cells, side + threadIdx.x, settings.weights[3]);
}
