// A host thread counts in the managed allocation that a kernel writes to.
#include "digits.h"
#include <atomic>
#include <thread>
__global__ void beside(int *out) { out[place()] += digit(place()); }
int main() {
  constexpr int kFar = 1 << 18;
  int *data, counted = 0;
  OK(cudaMallocManaged(&data, 2 * kFar * sizeof(int)));
  std::atomic<bool> done(false);
  std::thread counter([&] {
    for (; !done; ++counted, std::this_thread::sleep_for(std::chrono::milliseconds(1)))
      ++data[kFar + counted % 1000];
  });
  for (int i = 0; i < 5; ++i) beside<<<kBlocks, kThreads>>>(data);
  OK(cudaDeviceSynchronize());
  done = true;
  counter.join();
  for (int i = 0; i < 1000; ++i) counted -= data[kFar + i];
  return wrong("beside", data, 5) | (counted != 0);
}
