// A cache preference hides no launch. A limit on dynamic shared memory may leave no room for more.
// RUN: %{why} regfix-shared-local
static __global__ void prefers(int *v) { int bins[24] = {}; ++bins[*v]; *v = bins[3]; }
// WHY: :[[@LINE-1]]:{{.*}} 'prefers' refuses a launch with more than 64 threads
static __global__ void limited(int *v) { int bins[24] = {}; ++bins[*v]; *v = bins[3]; }
// WHY: :[[@LINE-1]]:{{.*}} takes a fast kernel; any other runs the original 'limited'
void run(int *v, int most) {
  cudaFuncSetCacheConfig(prefers, cudaFuncCachePreferL1);
  cudaFuncSetAttribute(limited, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
  prefers<<<1, 64>>>(v);
  limited<<<1, 64>>>(v);
}
