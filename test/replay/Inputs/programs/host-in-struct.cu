// Host memory behind a struct, a pointer for indices from one, and a second address.
#include "digits.h"
struct View { int *data; long size; };
__global__ void in_struct(View v) { v.data[place()] += digit(place()); }
__global__ void one_based(int *a, int first) { a[first + place()] += digit(place()); }
__global__ void combined(int *out) { out[place()] += digit(place()); }
int main() {
  int pageable = 0, failures = 0, *pinned;
  OK(cudaDeviceGetAttribute(&pageable, cudaDevAttrPageableMemoryAccess, 0));
  if (pageable) {
    int *plain = static_cast<int *>(calloc(kCount, sizeof(int)));
    in_struct<<<kBlocks, kThreads>>>({plain, kCount});
    failures |= wrong("struct", plain, 1);
  } else {
    puts("struct: skipped, no access to pageable memory");
  }
  OK(cudaMallocHost(&pinned, kCount * sizeof(int)));
  for (int i = 0; i < kCount; ++i) pinned[i] = 0;
  one_based<<<kBlocks, kThreads>>>(pinned - 1, 1);
  failures |= wrong("one-based", pinned, 1);
  int *onDevice;
  OK(cudaHostAlloc(&pinned, kCount * sizeof(int), cudaHostAllocMapped | cudaHostAllocWriteCombined));
  OK(cudaHostGetDevicePointer(&onDevice, pinned, 0));
  printf("write-combined addresses differ: %d\n", onDevice != pinned);
  for (int i = 0; i < kCount; ++i) pinned[i] = 0;
  __sync_synchronize();
  combined<<<kBlocks, kThreads>>>(onDevice);
  return failures | wrong("write-combined", pinned, 1);
}
