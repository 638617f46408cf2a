// The scene's points later get a weight, through a derived struct.
#include "util.h"
struct Point { int x, y; };
struct Scene {
  const Point *points;
  int *sums;
};
__constant__ Scene c_scene;
__global__ void gather() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) c_scene.sums[t] += c_scene.points[t].x + (c_scene.points[t].y >> k);
}
int main() {
  static Point host[512];
  for (int i = 0; i < 512; ++i) host[i].x = i, host[i].y = i * 37 % 1000;
  Point *points;
  int *sums;
  cudaMalloc(&points, sizeof host);
  cudaMalloc(&sums, 512 * sizeof(int));
  cudaMemcpy(points, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(sums, 0, 512 * sizeof(int));
  Scene scene = {points, sums};
  cudaMemcpyToSymbol(c_scene, &scene, sizeof scene);
  gather<<<4, 128>>>();
  return report(sums, 512);
}
