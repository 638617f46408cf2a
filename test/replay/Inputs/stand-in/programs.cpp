// Programs that run under the replay library on the stand-in driver. The argument
// names one. Each fails if its memory is not as it would be without the library.
#include "StandIn.h"
#include "PlanFile.h"

#include <fstream>
#include <thread>

extern "C" int InitializeInjection();

#define EXPECT(condition) \
  if (!(condition)) fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)

constexpr long Any = MemoryAccess::AnyOffset;
const MemoryAccess Direct = {"0", {0}, true, true};
PlanFile plan = {PlanMode::Time, /*Percent=*/100000000, /*Seconds=*/4};

/// A kernel of the program, with a control and a build "edit".
struct Kernel {
  Kernel(const std::string &name, Body body, Body edited = {}, std::vector<MemoryAccess> accesses = {Direct})
      : planned(plan.Kernels.emplace(name, PlannedKernel())->second) {
    auto add = [&](const std::string &module, Body code) {
      CUmod_st &in = gpu::modules[module + ".cubin"];
      return in.functions[name] = new CUfunc_st{name, code, &in};
    };
    own = add("program", body);
    control = add("control", body);
    edit = add("edit", edited ? edited : body);
    for (const char *id : {"control", "edit"})
      planned.Builds.push_back({id, id, name, {}, {}, accesses});
  }

  void operator()(void *pointer, unsigned blocks = 1) const {
    void *arguments[] = {&pointer};
    gpu::call(CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel, "cuLaunchKernel",
              cuLaunchKernel_params{own, blocks, 1, 1, 1, 1, 1, 0, nullptr, arguments},
              [](auto &p) { gpu::run(p.f, p.gridDimX, p.kernelParams, nullptr); }, own->name.c_str());
  }

  PlannedKernel &planned;
  CUfunction own, control, edit;
};

template <typename T = int, typename Function> Body on(Function work) {
  return [=](void **all, unsigned) { work(argument<T *>(all, 0)); };
}
const Body increment = on([](int *p) { ++p[0]; });
const auto nothing = [](auto &) {};

void start() {
  std::ofstream(std::string(getenv("REGFIX_REPLAY_PLAN")) + "/plan") << plan.text();
  gpu::addHelpers();
  InitializeInjection();
  gpu::create(&gpu::first);
}

template <typename T = int> T *device(size_t bytes = 512, bool isManaged = false) {
  CUdeviceptr address = CUdeviceptr(gpu::allocate(bytes, CU_MEMORYTYPE_DEVICE, isManaged));
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuMemAlloc_v2, "cuMemAlloc_v2", cuMemAlloc_v2_params{&address, bytes}, nothing);
  return (T *)address;
}

/// Memory that the library has not been told of, away from all other.
int *untracked(unsigned type) {
  gpu::allocate(1 << 16, 0);
  void *address = gpu::allocate(512, type);
  gpu::allocate(1 << 16, 0);
  return (int *)address;
}

int *pinned() {
  void *address = untracked(CU_MEMORYTYPE_HOST);
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuMemHostAlloc, "cuMemHostAlloc", cuMemHostAlloc_params{&address, 512}, nothing);
  return (int *)address;
}

void results() {
  Kernel same("same", increment), wrong("wrong", increment, on([](int *p) { p[0] += 2, p[3] = 7; })),
      past("past", increment, on([](int *p) { ++p[0], p[128] = 9; })),
      faults("faults", increment, on([](int *) { gpu::fault = CUDA_ERROR_ILLEGAL_ADDRESS; })),
      table("table", on<int *>([](int **p) { ++*p[1]; }), on<int *>([](int **p) { *p[1] = 0; }), {{"0", {0, Any}, true, true}});
  start();
  int *a = device(), *next = device(), **pointers = device<int *>();
  pointers[1] = next;
  for (Kernel *k : {&same, &wrong, &past, &faults})
    (*k)(a);
  table(pointers);
  EXPECT(a[0] == 4 && a[3] == 0 && next[0] == 1);
}

void refusals() {
  Body indirect = on<int *>([](int **p) { ++**p; });
  Kernel heap("heap", indirect, {}, {{"0", {0, 0}, true, true}}), graph("graph", increment),
      listed("listed", indirect, {}, {{"0", {0, Any}, true, true}}), host("host", increment),
      oneBased("one_based", on([](int *p) { ++p[1]; })), pageable("pageable", increment),
      card("card", increment), unforeseen("unforeseen", on([](int *p) { ++p[0], ++p[128]; })),
      aliased("aliased", increment), signals("signals", increment);
  int *variable = untracked(CU_MEMORYTYPE_DEVICE);
  gpu::modules["program.cubin"].variables["total"] = {variable, 4};
  aliased.planned.Builds[0].Variables = {"total"};
  signals.planned.MaySignal = true;
  start();
  auto once = [](Kernel &k, void *pointer, int *changed) { int old = *changed; k(pointer); EXPECT(*changed == old + 1); };
  int **slot = device<int *>(), *p;
  once(heap, slot, *slot = untracked(0));
  p = untracked(CU_MEMORYTYPE_DEVICE), once(graph, p, p);
  once(listed, slot, *slot = p);
  p = pinned(), once(host, p, p);
  once(oneBased, p - 1, p);
  p = device();
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuPointerSetAttribute, "cuPointerSetAttribute",
            cuPointerSetAttribute_params{nullptr, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, CUdeviceptr(p + 5)}, nothing);
  once(card, p, p);
  p = device(), once(unforeseen, p, device());
  once(aliased, variable, variable);
  p = device(512, true), once(signals, p, p);
  gpu::usesPageable = true;
  p = new int(), once(pageable, p, p);
}

void variables() {
  int *copies[3];
  Kernel k("named", {}, {}, {{"total", {}, true, true}});
  int index = 0;
  for (CUfunction f : {k.own, k.control, k.edit}) {
    int *own = copies[index++] = untracked(CU_MEMORYTYPE_DEVICE);
    f->module->variables["total"] = {own, 4};
    f->body = on([=](int *) { *own *= f == k.edit ? 3 : 2; });
  }
  for (PlannedBuild &build : k.planned.Builds)
    build.Variables = {"total"};
  start();
  *copies[0] = 5;
  k(nullptr);
  EXPECT(*copies[0] == 10);
}

void writers() {
  int *halo, *managed;
  bool hasArrived = false;
  // The host writes once while a build runs.
  Kernel interior("interior", increment), disturbed("disturbed", increment, on([&](int *p) {
    ++p[0];
    if (!std::exchange(hasArrived, true))
      managed[9] = 1;
  })), quiet("quiet", increment, on([](int *p) { ++p[0], p[5] = 1; }));
  start();
  gpu::create(&gpu::second);
  halo = device();
  gpu::second.queued = [&] { halo[64] = 1; };
  interior(halo);
  EXPECT(halo[0] == 1 && halo[64] == 1);
  managed = device(512, true);
  quiet(managed);
  disturbed(managed);
  EXPECT(managed[0] == 2 && managed[5] == 0 && managed[9] == hasArrived);
}

void waits() {
  Kernel gated("gated", increment), later("later", increment),
      polls("polls", on([](int *p) { ++p[0], gpu::isBlocked = true; }));
  polls.planned.MayWait = true;
  start();
  int *a = device();
  polls(a);
  gated(a);
  gpu::isBlocked = false;
  // The wait that was given up has to end first.
  for (int i = 0; i < 1000; ++i)
    later(a), usleep(1000);
  EXPECT(a[0] == 1002);
}

void full() {
  constexpr size_t Far = 3 << 18;
  Kernel spills("spills", increment), none("none", increment),
      beyond("beyond", increment, on([](int *p) { ++p[0], ++p[Far]; }));
  start();
  int *a = device(4 << 20);
  gpu::freeBytes = 1 << 20;
  spills(a);
  gpu::mostPinned = 0;
  none(a);
  // Room to copy a little more than the first allocation.
  gpu::freeBytes = 65 << 20;
  int *small = device(), *large = device(4 << 20);
  beyond(small);
  EXPECT(a[0] == 2 && small[0] == 1 && large[Far - 128] == 0);
}

void formats() {
  // 1.0 as bfloat16 and as E4M3, behind an array of another type.
  auto fill = [](uint16_t value, int moved) { return on<uint16_t>([=](uint16_t *p) { std::fill(p, p + 64, value), p[2] += moved; }); };
  Kernel near("near", fill(0x3f80, 0), fill(0x3f80, 2)), far("far", fill(0x3f80, 0), fill(0x3f80, 9)),
      eight("eight", fill(0x3838, 0), fill(0x3838, 1));
  near.planned.Formats[0] = far.planned.Formats[0] = narrowFormat("bfloat16");
  eight.planned.Formats[0] = narrowFormat("e4m3");
  start();
  for (Kernel *k : {&near, &far, &eight})
    (*k)(device<uint16_t>() + 128);
}

void shapes() {
  Kernel levels("levels", increment), persistent("persistent", increment);
  persistent.edit->blocksPerMultiprocessor = 6;
  persistent.own->attributes[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH] = 2;
  start();
  int *a = device();
  for (unsigned blocks : {1, 64, 65, 4096})
    levels(a, blocks);
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuFuncSetCacheConfig, "cuFuncSetCacheConfig",
            cuFuncSetCacheConfig_params{persistent.own, CU_FUNC_CACHE_PREFER_L1}, nothing);
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuOccupancyMaxActiveBlocksPerMultiprocessor, "cuOccupancy",
            cuOccupancyMaxActiveBlocksPerMultiprocessor_params{nullptr, persistent.own}, nothing);
  persistent(a, 16);
  EXPECT(a[0] == 5);
  EXPECT(persistent.edit->attributes[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH] == 2);
  EXPECT(persistent.edit->attributes[-1] == CU_FUNC_CACHE_PREFER_L1);
}

void graphs() {
  Kernel twice("twice", on([](int *p) { p[0] *= 2; }), on([](int *p) { p[0] *= 3; }));
  CUfunc_st foreign{"foreign", increment};
  start();
  int *a = device(), *b = device();
  CUgraphNode_st nodes[] = {{&foreign, a}, {twice.own, a}, {&foreign, a}};
  CUgraph_st graph{{nodes, nodes + 1, nodes + 2}};
  CUgraphExec made;
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuGraphInstantiateWithFlags, "cuGraphInstantiateWithFlags",
            cuGraphInstantiateWithFlags_params{&made, &graph}, [&](auto &) { cuGraphInstantiate(&made, &graph, 0); });
  auto launch = [&](int times) {
    while (times--)
      gpu::call(CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch, "cuGraphLaunch", cuGraphLaunch_params{made},
                [](auto &p) { cuGraphLaunch(p.hGraph, p.hStream); });
  };
  launch(1);
  EXPECT(a[0] == 3);

  void *arguments[] = {&b};
  CUDA_KERNEL_NODE_PARAMS moved = {twice.own, 1, 1, 1, 1, 1, 1, 0, arguments};
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuGraphExecKernelNodeSetParams_v2, "cuGraphExecKernelNodeSetParams_v2",
            cuGraphExecKernelNodeSetParams_v2_params{made, nodes + 1, &moved}, [&](auto &) { made->nodes[1].argument = b; });
  b[0] = 1;
  launch(3);
  EXPECT(a[0] == 9 && b[0] == 8);

  // A change that is not followed ends the sampling.
  gpu::call(CUPTI_DRIVER_TRACE_CBID_cuGraphNodeSetEnabled, "cuGraphNodeSetEnabled",
            cuGraphNodeSetEnabled_params{made, nodes + 2}, [&](auto &) { made->nodes.pop_back(); });
  launch(12);
  EXPECT(a[0] == 21 && b[0] == 8 << 12);
}

/// As --isolate runs it: the control is the reference, and the launch comes last.
void compares() {
  plan.What = PlanMode::Compare;
  Kernel k("compared", increment, on([](int *p) { p[0] += 2; }));
  k.own->body = on([](int *p) { p[0] += 10; });
  start();
  int *a = device();
  k(a);
  EXPECT(a[0] == 10);
}

void rules() {
  Body perBlock = [](void **all, unsigned blocks) { argument<int *>(all, 0)[0] += blocks; };
  Kernel halved("halved", perBlock), elsewhere("elsewhere", increment);
  halved.planned.Builds[1].Rules = {"s0,8,== s0,2,/ s1 s2 2 s4 s5 s6 =0", "s0,9,== unknown s1 s2 s3 s4 s5 s6"};
  elsewhere.planned.Builds[1].Rules = {"s0,9,== s0 s1 s2 s3 s4 s5 s6"};
  start();
  int *a = device();
  halved(a, 8), elsewhere(a, 8);
  EXPECT(a[0] == 9);
}

int main(int, char **words) {
  std::map<std::string, void (*)()> all = {
      {"results", results}, {"refusals", refusals}, {"variables", variables}, {"writers", writers},
      {"waits", waits}, {"full", full}, {"formats", formats}, {"shapes", shapes}, {"graphs", graphs},
      {"compares", compares}, {"rules", rules}};
  all.at(words[1])();
}
