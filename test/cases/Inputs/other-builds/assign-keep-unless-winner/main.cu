// Finds each thread's nearest hit, and lets the winning lane alone replace its warp's record.
#include "util.h"
struct Hit {
  int distance, id, normal[2];
  Hit() = default;
  Hit(const Hit &) = default;
  __host__ __device__ Hit &operator=(const Hit &other) {
    if (this == &other) return *this;
    distance = other.distance;
    id = other.id;
    normal[0] = other.normal[0];
    normal[1] = other.normal[1];
    return *this;
  }
};
__global__ void nearest(const Hit *const *lists, Hit *found, int n) {
  Hit best{};
  best.distance = 1 << 30;
  for (int i = 0; i < n; ++i) {
    const Hit &hit = lists[0][threadIdx.x + i];
    if (hit.distance < best.distance) best = hit;
  }
  found[threadIdx.x] = best;
}
__global__ void publish(const Hit *found, Hit *records) {
  const int warp = threadIdx.x / 32;
  const bool wins = threadIdx.x % 32 == (5 * warp + 3) % 32;
  records[warp] = wins ? found[threadIdx.x] : records[warp];
}
int main() {
  const Hit *hits = reinterpret_cast<Hit *>(device_input<int>(4096));
  const Hit **lists = device_zeros<const Hit *>(1);
  cudaMemcpy(lists, &hits, sizeof hits, cudaMemcpyHostToDevice);
  Hit *found = device_zeros<Hit>(256), *records = device_zeros<Hit>(8);
  nearest<<<1, 256>>>(lists, found, 20);
  publish<<<1, 256>>>(found, records);
  return report(reinterpret_cast<int *>(records), 32);
}
