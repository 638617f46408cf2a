// One kernel for each way to use memory or to launch. Each has a frame that one
// fix removes, and the program checks every result itself.
#include <cooperative_groups.h>
#include <cstdio>
#include <thread>

constexpr int kThreads = 256, kBlocks = 64, kCount = kThreads * kBlocks;

__device__ int digit(int i) {
  const int digits[16] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3};
  return digits[i & 15];
}

__device__ int place() { return blockIdx.x * blockDim.x + threadIdx.x; }

__constant__ int scale;
__managed__ int managed_total;
namespace {
__device__ int calls[kCount];
__global__ void on_variables(int *out) {
  calls[place()] += scale * digit(place());
  out[place()] = calls[place()];
  if (place() == 0)
    managed_total += 1;
}
} // namespace

__global__ void on_stream(int *out) { out[place()] += digit(place()); }
__global__ void on_managed(int *out) { out[place()] += digit(place()); }
__global__ void on_pool(int *out) { out[place()] += digit(place()); }
__global__ void on_thread(int *out) { out[place()] += digit(place()); }
__global__ void in_graph(int *out) { out[place()] += digit(place()); }
__global__ void on_pinned(int *out) { out[place()] += digit(place()); }
__global__ void behind_pointer(int **out) { (*out)[place()] += digit(place()); }
__global__ void never_launched(int *out) { out[place()] += digit(place()); }

__global__ void with_shared(int *out) {
  extern __shared__ int far[];
  far[20000 + threadIdx.x] = digit(place());
  __syncthreads();
  out[place()] += far[20000 + threadIdx.x];
}

__global__ void cooperative(int *out) {
  int own = digit(place());
  cooperative_groups::this_grid().sync();
  out[place()] += own;
}

__global__ void printing(int *out) {
  out[place()] += digit(place());
  if (place() == 0)
    printf("printed once\n");
}

__global__ void on_heap(int *out) {
  if (place() == 0)
    *reinterpret_cast<void **>(out + kCount) = malloc(8);
  out[place()] += digit(place());
}

__global__ void with_atomics(int *out, float *sum) {
  out[place()] += digit(place());
  atomicAdd(sum, 1.0f / (1 + place()));
}

static int failures;

static void expect(const char *name, int *data, int times) {
  static const int digits[16] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3};
  static int copy[kCount];
  bool right = cudaDeviceSynchronize() == cudaSuccess &&
               cudaMemcpy(copy, data, sizeof copy, cudaMemcpyDefault) == cudaSuccess;
  for (int i = 0; i < kCount; ++i)
    right &= copy[i] == times * digits[i & 15];
  if (!right)
    printf("%s is wrong\n", name);
  failures += !right;
  cudaMemset(data, 0, sizeof copy);
  cudaDeviceSynchronize();
}

int main() {
  constexpr size_t kBytes = kCount * sizeof(int) + 8;
  int *plain, *managed, *pooled, *pinned, **pointer;
  float *sum;
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&plain, kBytes);
  cudaMalloc(&sum, sizeof *sum);
  cudaMalloc(&pointer, sizeof *pointer);
  cudaMallocManaged(&managed, kBytes);
  cudaMallocAsync(&pooled, kBytes, stream);
  cudaMallocHost(&pinned, kBytes);
  cudaStreamSynchronize(stream);
  for (int *data : {plain, managed, pooled, pinned})
    cudaMemset(data, 0, kBytes);
  cudaMemset(sum, 0, sizeof *sum);
  cudaMemcpy(pointer, &pinned, sizeof pinned, cudaMemcpyHostToDevice);
  int three = 3;
  cudaMemcpyToSymbol(scale, &three, sizeof three);
  cudaDeviceSynchronize();

  for (int i = 0; i < 5; ++i)
    on_stream<<<kBlocks, kThreads, 0, stream>>>(plain);
  expect("on_stream", plain, 5);
  on_variables<<<kBlocks, kThreads>>>(plain);
  on_variables<<<kBlocks, kThreads>>>(plain);
  expect("on_variables", plain, 6);
  failures += managed_total != 2;
  on_managed<<<kBlocks, kThreads>>>(managed);
  expect("on_managed", managed, 1);
  on_pool<<<kBlocks, kThreads, 0, stream>>>(pooled);
  expect("on_pool", pooled, 1);
  std::thread([&] { on_thread<<<kBlocks, kThreads>>>(plain); }).join();
  expect("on_thread", plain, 1);
  on_pinned<<<kBlocks, kThreads>>>(pinned);
  expect("on_pinned", pinned, 1);
  behind_pointer<<<kBlocks, kThreads>>>(pointer);
  expect("behind_pointer", pinned, 1);
  cudaFuncSetAttribute(with_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 90000);
  with_shared<<<kBlocks, kThreads, 90000>>>(plain);
  expect("with_shared", plain, 1);
  void *arguments[] = {&plain};
  cudaLaunchCooperativeKernel((void *)cooperative, kBlocks, kThreads, arguments);
  expect("cooperative", plain, 1);
  printing<<<kBlocks, kThreads>>>(plain);
  expect("printing", plain, 1);
  on_heap<<<kBlocks, kThreads>>>(plain);
  expect("on_heap", plain, 1);
  with_atomics<<<kBlocks, kThreads>>>(plain, sum);
  expect("with_atomics", plain, 1);

  cudaGraph_t graph;
  cudaGraphExec_t instance;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  in_graph<<<kBlocks, kThreads, 0, stream>>>(plain);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&instance, graph);
  cudaGraphLaunch(instance, stream);
  expect("in_graph", plain, 1);
  return failures;
}
