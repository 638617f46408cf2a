// Each depth of a template that calls itself has its own copy of 'stops'. The parameter is nearly
// as large, and is passed on the same line.
// REQUIRES: nvdisasm
// RUN: cuda-regfix --explain-only %s -- %{sm90} | FileCheck %s --implicit-check-not=" B: "
// CHECK: 'find_routes' has a 240-byte stack frame
// CHECK: 48 B: 'stops' is kept in local memory (hot), in the template 'walk', 5 times

constexpr int kMaxStops = 12;

struct Map {
  const int *first;  // first[n] .. first[n + 1] are the roads that leave n
  const int *target;
  const int *parent;
  int *routes;
  int *used;
};

__device__ __noinline__ void record(const Map &map, const int *stops, int count) {
  int at = atomicAdd(map.used, count);
  for (int i = 0; i < count; ++i)
    map.routes[at + i] = stops[count - 1 - i];
}

template <int Depth>
__device__ __forceinline__ void walk(const Map &map, int node) {
  if constexpr (Depth > 0) {
    int begin = map.first[node], end = map.first[node + 1];
    bool last = true;
#pragma unroll 1
    for (int road = begin; road < end; ++road) {
      last &= map.target[road] < 0;
      if (map.target[road] >= 0)
        walk<Depth - 1>(map, map.target[road]);
    }
    if (last) {
      int stops[kMaxStops];
      int count = 0;
      for (int n = node; n >= 0 && count < kMaxStops; n = map.parent[n])
        stops[count++] = n;
      record(map, stops, count);
    }
  }
}

__global__ void find_routes(const __grid_constant__ Map map, int starts) {
  int node = blockIdx.x * blockDim.x + threadIdx.x;
  if (node < starts)
    walk<6>(map, node);
}
