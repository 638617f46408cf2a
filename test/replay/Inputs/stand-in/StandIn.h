// A driver and a CUPTI that need no GPU. Device memory is the host's, kernels are
// host functions that run at once, and the library's own run with one thread.
#include <atomic>
#include <cmath>
#include <cstring>
#include <cupti.h>
#include <functional>
#include <map>
#include <string>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>
#include <vector>

#undef __shared__
#undef __global__
#undef __device__
#undef __launch_bounds__
#undef __noinline__
#define __shared__ static
#define __global__
#define __device__
#define __noinline__
#define __launch_bounds__(threads)
static struct { unsigned x; } threadIdx = {0}, blockDim = {1}, blockIdx;
using std::isfinite, std::isnan, std::min;
static void __syncthreads() {}
static int __float_as_int(float value) { int bits; memcpy(&bits, &value, 4); return bits; }
template <typename T> T atomicAdd(T *to, T more) { return (*to += more) - more; }
template <typename T> void atomicMin(T *to, T value) { *to = std::min(*to, value); }
template <typename T> void atomicMax(T *to, T value) { *to = std::max(*to, value); }
#include "Kernels.cu"
#undef __noinline__

template <typename T> T argument(void **all, int index) { return *static_cast<T *>(all[index]); }
using Body = std::function<void(void **arguments, unsigned blocks)>;

struct CUmod_st {
  std::map<std::string, CUfunc_st *> functions;
  std::map<std::string, std::pair<void *, size_t>> variables;
};
struct CUfunc_st {
  std::string name;
  Body body;
  CUmod_st *module = nullptr;
  int blocksPerMultiprocessor = 8;
  std::map<int, int> attributes = {{CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 48 << 10}};
};
struct CUctx_st { std::function<void()> queued; };
struct CUgraphNode_st { CUfunction function; void *argument; CUgraphNode original; void *arguments[1]; };
/// A chain of launches.
struct CUgraph_st { std::vector<CUgraphNode> nodes; };
struct CUgraphExec_st { std::vector<CUgraphNode_st> nodes; };

namespace gpu {

struct Allocation { size_t bytes; unsigned type; bool isManaged; };
std::map<CUdeviceptr, Allocation> allocations;
std::map<std::string, CUmod_st> modules;
size_t freeBytes = 1UL << 30, mostPinned = SIZE_MAX;
/// While it is set, the GPU waits for the host.
std::atomic<bool> isBlocked;
bool usesPageable;
CUresult fault;
CUctx_st first, second;
thread_local CUcontext current = &first;
CUpti_CallbackFunc subscriber;
CUpti_BuffersCallbackRequestFunc lend;
CUpti_BuffersCallbackCompleteFunc take;
std::vector<CUpti_ActivityKernel9> records;

/// Allocations follow each other, as small ones do on a GPU. The driver knows
/// nothing of one of type 0.
void *allocate(size_t bytes, unsigned type, bool isManaged = false) {
  static char *next = static_cast<char *>(mmap(nullptr, 1UL << 30, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  if (type != 0)
    allocations[CUdeviceptr(next)] = {bytes, type, isManaged};
  return std::exchange(next, next + (bytes + 511) / 512 * 512);
}

CUresult run(CUfunction f, unsigned blocks, void **arguments, CUstream stream) {
  static uint64_t clock;
  f->body(arguments, blocks);
  CUpti_ActivityKernel9 &record = records.emplace_back();
  record.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
  record.name = f->name.c_str();
  record.streamId = uintptr_t(stream);
  record.gridX = blocks;
  record.gridY = record.gridZ = record.blockX = record.blockY = record.blockZ = 1;
  record.start = ++clock;
  record.end = clock += 100 * blocks;
  return CUDA_SUCCESS;
}

/// A call that the program makes, with the callbacks around it.
template <typename Parameters, typename Function>
void call(CUpti_CallbackId id, const char *name, Parameters p, Function work, const char *symbol = nullptr) {
  CUresult result = CUDA_SUCCESS;
  CUpti_CallbackData data = {CUPTI_API_ENTER, name, &p, &result, symbol};
  subscriber(nullptr, CUPTI_CB_DOMAIN_DRIVER_API, id, &data);
  work(p);
  data.callbackSite = CUPTI_API_EXIT;
  subscriber(nullptr, CUPTI_CB_DOMAIN_DRIVER_API, id, &data);
}

void create(CUcontext context) {
  CUpti_ResourceData data = {context};
  subscriber(nullptr, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_CONTEXT_CREATED, &data);
}

void addHelper(const char *name, std::function<void(Chunk *, void **)> block) {
  modules["kernels.fatbin"].functions[name] = new CUfunc_st{name, [=](void **all, unsigned blocks) {
    for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x)
      block(argument<Chunk *>(all, 0), all);
  }};
}

void addHelpers() {
  addHelper("regfix_save", [](Chunk *c, void **a) { regfix_save(c, argument<int>(a, 1)); });
  addHelper("regfix_restore", [](Chunk *c, void **a) { regfix_restore(c, argument<int>(a, 1)); });
  addHelper("regfix_hash", [](Chunk *c, void **a) { regfix_hash(c, argument<unsigned long long *>(a, 1)); });
  addHelper("regfix_compare", [](Chunk *c, void **a) { regfix_compare(c, argument<ChunkDifference *>(a, 1), argument<int>(a, 2)); });
  addHelper("regfix_follow", [](Chunk *c, void **a) { regfix_follow(c, argument<PointerSearch>(a, 1)); });
}

} // namespace gpu

#define DONE(...) { __VA_ARGS__; return {}; }
#define COPY DONE(memcpy((void *)to, (void *)from, bytes))

CUresult cuDriverGetVersion(int *version) DONE(*version = CUDA_VERSION)
CUresult cuGetErrorName(CUresult result, const char **name) DONE(*name = result == CUDA_ERROR_ILLEGAL_ADDRESS ? "CUDA_ERROR_ILLEGAL_ADDRESS" : "other")
CUresult cuCtxGetCurrent(CUcontext *context) DONE(*context = gpu::current)
CUresult cuCtxSetCurrent(CUcontext context) DONE(gpu::current = context)
CUresult cuCtxGetDevice(CUdevice *device) DONE(*device = 0)
CUresult cuDeviceGetName(char *name, int, CUdevice) DONE(strcpy(name, "stand-in"))
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice)
  DONE(*value = which == CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS ? gpu::usesPageable : 2)
CUresult cuCtxSynchronize() {
  while (gpu::isBlocked)
    usleep(1000);
  if (gpu::current->queued)
    std::exchange(gpu::current->queued, {})();
  return gpu::fault;
}
CUresult cuStreamCreate(CUstream *stream, unsigned) DONE(*stream = CUstream(7))
CUresult cuStreamSynchronize(CUstream) { return cuCtxSynchronize(); }
CUresult cuStreamQuery(CUstream) { return gpu::isBlocked ? (usleep(1000), CUDA_ERROR_NOT_READY) : gpu::fault; }
CUresult cuStreamIsCapturing(CUstream, CUstreamCaptureStatus *status) DONE(*status = CU_STREAM_CAPTURE_STATUS_NONE)

CUresult cuMemGetInfo(size_t *free, size_t *total) DONE(*free = *total = gpu::freeBytes)
CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
  return bytes > gpu::freeBytes ? CUDA_ERROR_OUT_OF_MEMORY : (*address = CUdeviceptr(malloc(bytes)), CUDA_SUCCESS);
}
CUresult cuMemAllocHost(void **address, size_t bytes) {
  return bytes > gpu::mostPinned ? CUDA_ERROR_OUT_OF_MEMORY : (*address = malloc(bytes), CUDA_SUCCESS);
}
// As the driver's does, it waits for the GPU.
CUresult cuMemFree(CUdeviceptr address) DONE(cuCtxSynchronize(), free((void *)address))
CUresult cuMemFreeHost(void *address) DONE(free(address))
CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t bytes) DONE(memset((void *)to, value, bytes))
CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) COPY
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream) COPY
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) COPY
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream) COPY
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute which, CUdeviceptr address) {
  auto found = gpu::allocations.upper_bound(address);
  if (found == gpu::allocations.begin() || address - (--found)->first >= found->second.bytes)
    return CUDA_ERROR_INVALID_VALUE;
  if (which == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
    *static_cast<unsigned *>(value) = found->second.type;
  if (which == CU_POINTER_ATTRIBUTE_IS_MANAGED)
    *static_cast<unsigned *>(value) = found->second.isManaged;
  if (which == CU_POINTER_ATTRIBUTE_ACCESS_FLAGS)
    *static_cast<unsigned *>(value) = CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
  return CUDA_SUCCESS;
}
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *which, void **values, CUdeviceptr address)
  DONE(while (count--) cuPointerGetAttribute(values[count], which[count], address))

CUresult cuModuleLoad(CUmodule *module, const char *path) DONE(*module = &gpu::modules.at(strrchr(path, '/') + 1))
CUresult cuModuleGetFunction(CUfunction *f, CUmodule module, const char *name) DONE(*f = module->functions.at(name))
CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
  if (!module->variables.count(name))
    return CUDA_ERROR_NOT_FOUND;
  *address = CUdeviceptr(module->variables[name].first);
  *bytes = module->variables[name].second;
  return CUDA_SUCCESS;
}
CUresult cuKernelGetFunction(CUfunction *, CUkernel) { return CUDA_ERROR_INVALID_HANDLE; }
CUresult cuFuncGetModule(CUmodule *module, CUfunction f) DONE(*module = f->module)
CUresult cuFuncGetName(const char **name, CUfunction f) DONE(*name = f->name.c_str())
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute which, CUfunction f) DONE(*value = f->attributes[which])
CUresult cuFuncSetAttribute(CUfunction f, CUfunction_attribute which, int value) DONE(f->attributes[which] = value)
CUresult cuFuncSetCacheConfig(CUfunction f, CUfunc_cache config) DONE(f->attributes[-1] = config)
// Every kernel takes one pointer.
CUresult cuFuncGetParamInfo(CUfunction, size_t index, size_t *offset, size_t *bytes) {
  return *offset = 0, *bytes = 8, index == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction f, int, size_t) DONE(*blocks = f->blocksPerMultiprocessor)
CUresult cuLaunchKernel(CUfunction f, unsigned blocks, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                        CUstream stream, void **arguments, void **) { return gpu::run(f, blocks, arguments, stream); }
CUresult cuLaunchKernelEx(const CUlaunchConfig *c, CUfunction f, void **arguments, void **) {
  return gpu::run(f, c->gridDimX, arguments, c->hStream);
}

CUresult cuGraphClone(CUgraph *made, CUgraph source)
  DONE(*made = new CUgraph_st; for (auto n : source->nodes) (*made)->nodes.push_back(new CUgraphNode_st{n->function, n->argument, n}))
CUresult cuGraphDestroy(CUgraph graph) DONE(delete graph)
CUresult cuGraphNodeFindInClone(CUgraphNode *found, CUgraphNode original, CUgraph clone)
  DONE(for (auto n : clone->nodes) if (n->original == original) *found = n)
CUresult cuGraphDestroyNode(CUgraphNode node) DONE(node->function = nullptr)
// Backwards, so that only the edges tell the order.
CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count)
  DONE(*count = graph->nodes.size(); if (nodes) std::copy(graph->nodes.rbegin(), graph->nodes.rend(), nodes))
CUresult cuGraphGetEdges_v2(CUgraph graph, CUgraphNode *from, CUgraphNode *to, CUgraphEdgeData *, size_t *count)
  DONE(*count = graph->nodes.size() - 1; for (size_t i = 0; from && i < *count; ++i) from[i] = graph->nodes[i], to[i] = graph->nodes[i + 1])
CUresult cuGraphNodeGetType(CUgraphNode, CUgraphNodeType *type) DONE(*type = CU_GRAPH_NODE_TYPE_KERNEL)
CUresult cuGraphKernelNodeGetAttribute(CUgraphNode, CUkernelNodeAttrID, CUkernelNodeAttrValue *) DONE()
CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *p)
  DONE(node->arguments[0] = &node->argument; *p = {node->function, 1, 1, 1, 1, 1, 1, 0, node->arguments})
CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *p) DONE(node->argument = argument<void *>(p->kernelParams, 0))
CUresult cuGraphNodeSetParams(CUgraphNode, CUgraphNodeParams *) { return CUDA_ERROR_NOT_SUPPORTED; }
CUresult cuGraphInstantiate(CUgraphExec *made, CUgraph graph, unsigned long long)
  DONE(*made = new CUgraphExec_st; for (auto n : graph->nodes) if (n->function) (*made)->nodes.push_back(*n))
CUresult cuGraphExecGetFlags(CUgraphExec, cuuint64_t *flags) DONE(*flags = 0)
CUresult cuGraphExecDestroy(CUgraphExec graph) DONE(delete graph)
CUresult cuGraphLaunch(CUgraphExec graph, CUstream stream)
  DONE(for (auto &n : graph->nodes) n.arguments[0] = &n.argument, gpu::run(n.function, 1, n.arguments, stream))

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *, CUpti_CallbackFunc callback, void *) DONE(gpu::subscriber = callback)
CUptiResult cuptiEnableDomain(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain) DONE()
CUptiResult cuptiActivityEnable(CUpti_ActivityKind) DONE()
CUptiResult cuptiGetResultString(CUptiResult, const char **) DONE()
CUptiResult cuptiGetContextId(CUcontext, uint32_t *id) DONE(*id = 0)
CUptiResult cuptiGetStreamIdEx(CUcontext, CUstream stream, uint8_t, uint32_t *id) DONE(*id = uintptr_t(stream))
CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc lend, CUpti_BuffersCallbackCompleteFunc take)
  DONE(gpu::lend = lend, gpu::take = take)
CUptiResult cuptiActivityFlushAll(uint32_t) {
  uint8_t *buffer;
  size_t room, most, bytes = gpu::records.size() * sizeof gpu::records[0];
  gpu::lend(&buffer, &room, &most);
  memcpy(buffer, gpu::records.data(), bytes);
  gpu::records.clear();
  gpu::take(nullptr, 0, buffer, room, bytes);
  return CUPTI_SUCCESS;
}
CUptiResult cuptiActivityGetNextRecord(uint8_t *buffer, size_t bytes, CUpti_Activity **next) {
  uint8_t *at = *next ? (uint8_t *)*next + sizeof gpu::records[0] : buffer;
  *next = (CUpti_Activity *)at;
  return at < buffer + bytes ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}
