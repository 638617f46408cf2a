// Replays each robot's joint commands and reports the final position of its four joints.
#include <cuda_runtime.h>
#include <cstdint>

__global__ void replay_joints(const int* command, int* pose, int robots, int steps) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r >= robots) return;
  uint8_t joint[4] = {128, 128, 128, 128};
  for (int s = 0; s < steps; ++s) {
    int cmd = command[s * robots + r];
    int j = cmd & 3;
    joint[j] += (cmd & 4) ? 3 : -3;
  }
  for (int j = 0; j < 4; ++j) pose[j * robots + r] = joint[j];
}

void run_replay_joints(const int* command, int* pose, int robots, int steps) {
  int threads = 128;
  replay_joints<<<(robots + threads - 1) / threads, threads>>>(command, pose, robots, steps);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 8 -> 0,
// CHECK: {{^[0-9]+}} local-object joint
