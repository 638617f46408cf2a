// timer BEFORE.so AFTER.so REPEATS: compares two builds of a benchmark, times them in turn,
// and prints JSON.
#include <dlfcn.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <vector>

#include "buffers.cuh"

using Entry = void (*)(Buffers);

static void require(bool holds, const char* otherwise) {
  if (holds) return;
  fprintf(stderr, "timer: %s\n", otherwise);
  exit(1);
}

static void check(cudaError_t error) { require(error == cudaSuccess, cudaGetErrorString(error)); }

template <class T>
static T* upload(const std::vector<T>& host) {
  T* device;
  check(cudaMalloc(&device, host.size() * sizeof(T)));
  check(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

static Buffers make_buffers() {
  std::mt19937 random;
  std::vector<unsigned> keys(kInputs);
  std::vector<float> values(kInputs);
  for (int k = 0; k < kInputs; ++k) {
    keys[k] = random();
    values[k] = (scramble(keys[k]) >> 8) * 0x1p-24f;
  }
  return {upload(values), upload(keys), upload(std::vector<double>(kThreads))};
}

static Entry load(const char* path, Buffers buffers) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  require(library, dlerror());
  if (auto set_up = reinterpret_cast<Entry>(dlsym(library, "set_up"))) set_up(buffers);
  void* launch = dlsym(library, "launch");
  require(launch, "the benchmark defines no launch()");
  return reinterpret_cast<Entry>(launch);
}

static std::vector<double> results_of(Entry launch, Buffers buffers) {
  std::vector<double> results(kThreads);
  // These bytes are a NaN, so a launch that failed cannot pass for equal.
  check(cudaMemset(buffers.out, 0xff, kThreads * sizeof(double)));
  launch(buffers);
  check(cudaMemcpy(results.data(), buffers.out, kThreads * sizeof(double), cudaMemcpyDeviceToHost));
  for (double result : results) require(std::isfinite(result), "a result is missing or not finite");
  return results;
}

// Several launches share a pair of events, so that short kernels are not timed by launch latency.
static float milliseconds(Entry launch, Buffers buffers) {
  constexpr int kLaunches = 5;
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  launch(buffers);
  check(cudaEventRecord(start));
  for (int k = 0; k < kLaunches; ++k) launch(buffers);
  check(cudaEventRecord(stop));
  check(cudaEventSynchronize(stop));
  float elapsed;
  check(cudaEventElapsedTime(&elapsed, start, stop));
  check(cudaEventDestroy(start));
  check(cudaEventDestroy(stop));
  return elapsed / kLaunches;
}

int main(int argc, char** argv) {
  require(argc == 4, "usage: timer BEFORE.so AFTER.so REPEATS");
  const Buffers buffers = make_buffers();
  const Entry before = load(argv[1], buffers), after = load(argv[2], buffers);
  const std::vector<double> expected = results_of(before, buffers);
  const std::vector<double> actual = results_of(after, buffers);
  int different = 0;
  double error = 0;
  for (int t = 0; t < kThreads; ++t) {
    different += memcmp(&expected[t], &actual[t], sizeof(double)) != 0;
    error = fmax(error, fabs(expected[t] - actual[t]));
  }
  printf("{\"different\": %d, \"error\": %g, \"milliseconds\": [", different, error);
  for (int repeat = 0; repeat < atoi(argv[3]); ++repeat) {
    const float first = milliseconds(before, buffers), second = milliseconds(after, buffers);
    printf("%s[%g, %g]", repeat ? ", " : "", first, second);
  }
  printf("]}\n");
}
