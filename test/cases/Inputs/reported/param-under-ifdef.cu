// A const by-value struct whose name also stands in a __CUDA_ARCH__ block, or under
// #if 0. Both kernels lose their frame with const&.
struct Zone { int first, count, step; };
struct Plan { Zone zones[40]; const Zone *more; int width; int *out; };

__device__ inline const Zone &zone_of(const Plan &plan, int i) {
  return i < 40 ? plan.zones[i] : plan.more[i - 40];
}

__device__ inline void fill_arch(const Plan plan) {
  const Zone &zone = zone_of(plan, blockIdx.y);
  int at = zone.first + threadIdx.x * zone.step;
#if __CUDA_ARCH__ >= 700
  at += __popc(__match_any_sync(~0u, at / plan.width));
#endif
  plan.out[at] = zone.count;
}

__device__ inline void fill_dead(const Plan plan) {
  const Zone &zone = zone_of(plan, blockIdx.y);
  int at = zone.first + threadIdx.x * zone.step;
#if 0
  at %= plan.width;
#endif
  plan.out[at] = zone.count;
}

__global__ void with_arch_block(const Plan plan) { fill_arch(plan); }
__global__ void with_dead_block(const Plan plan) { fill_dead(plan); }
