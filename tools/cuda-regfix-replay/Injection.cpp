//===- Injection.cpp - Hooks into the program through CUPTI ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The driver loads this library into any process that has its path in
// CUDA_INJECTION64_PATH. cuda-regfix builds it with the user's own toolkit, so
// that it runs wherever their program does. It links no LLVM.

#include "Context.h"

#include <atomic>
#include <cstring>
#include <fstream>
#include <shared_mutex>
#include <thread>
#include <unistd.h>
#include <utility>

namespace regfix {

namespace {

class Process {
public:
  Process(std::string PlanFolder, PlanFile Read, const std::string &RunFolder)
      : Folder(std::move(PlanFolder)), Wanted(std::move(Read)), Out(RunFolder),
        Clock(Out), Time(Wanted) {}

  void enter(CUpti_CallbackId Call, const CUpti_CallbackData &Data);
  void exit(CUpti_CallbackId Call, const CUpti_CallbackData &Data);
  void onResource(CUpti_CallbackId What, const CUpti_ResourceData &Data);

  const std::string Folder;
  const PlanFile Wanted;
  const Answer Out;
  KernelClock Clock;
  const pid_t Id = getpid();

private:
  void onLaunch(const Launch &Launched, const CUpti_CallbackData &Data);

  Allowance Time;
  Allocations Memory;
  VaryingSymbols Symbols;
  std::atomic<int> Captures = 0, LiveContexts = 0;
  /// Guards Contexts. A replay holds it, which keeps new calls waiting.
  std::mutex Lock;
  std::map<CUcontext, Context> Contexts;
  /// Shared by the program's calls that are under way.
  std::shared_timed_mutex Calls;
};

} // namespace

// Never destroyed: the driver calls back until the process is gone.
static Process *Self;
static thread_local bool IsOwnCall, IsInCall;
static thread_local std::function<void()> AfterCall;

void Process::onLaunch(const Launch &Launched, const CUpti_CallbackData &Data) {
  CUcontext Current = nullptr;
  if (cuCtxGetCurrent(&Current) != CUDA_SUCCESS || !Current)
    return;
  auto Known = Contexts.find(Current);
  if (Known == Contexts.end()) {
    CUdevice Device = 0;
    char Name[128] = "";
    cuCtxGetDevice(&Device);
    cuDeviceGetName(Name, sizeof Name, Device);
    Out.write(Record().add("type", "device").add("name", std::string(Name)));
    Known = Contexts
                .try_emplace(Current, ReplayState{Wanted, Out, Clock, Time,
                                                  Modules(Folder, Symbols)})
                .first;
  }
  Context &C = Known->second;
  ReplayedKernel *Kernel = C.due(Launched, Data.symbolName);
  if (!Kernel)
    return;
  // Waiting for the context would invalidate the capture.
  if (Captures > 0)
    return C.skip(*Kernel, "graph");
  if (Wanted.What == PlanMode::Substitute) {
    AfterCall = C.substitute(*Kernel, Launched);
    return;
  }
  std::unique_lock Alone(Calls, std::chrono::seconds(1));
  if (!Alone)
    return C.skip(*Kernel, "threads");
  C.sample(*Kernel, Launched,
           [&] { return Memory.regions(LiveContexts <= 1); });
}

void Process::enter(CUpti_CallbackId Call, const CUpti_CallbackData &Data) {
  // These start no work, and may block for long.
  if (std::strstr(Data.functionName, "Synchronize") || IsInCall)
    return;
  std::scoped_lock Guard(Lock);
  if (auto Launched = Launch::of(Call, Data.functionParams))
    onLaunch(*Launched, Data);
  else if (Call == CUPTI_DRIVER_TRACE_CBID_cuModuleUnload ||
           Call == CUPTI_DRIVER_TRACE_CBID_cuLibraryUnload)
    for (auto &[Handle, C] : Contexts)
      C.forgetKernels();
  // The context's last records would go with it.
  if (std::strstr(Data.functionName, "PrimaryCtxReset") ||
      std::strstr(Data.functionName, "cuCtxDestroy")) {
    cuCtxSynchronize();
    cuptiActivityFlushAll(0);
  }
  Calls.lock_shared();
  IsInCall = true;
}

void Process::exit(CUpti_CallbackId Call, const CUpti_CallbackData &Data) {
  if (!std::exchange(IsInCall, false))
    return;
  if (AfterCall) {
    std::scoped_lock Guard(Lock);
    std::exchange(AfterCall, {})();
  }
  bool Succeeded =
      *static_cast<const CUresult *>(Data.functionReturnValue) == CUDA_SUCCESS;
  if (Succeeded)
    Memory.observe(Call, Data.functionParams);
  if (Succeeded && std::strstr(Data.functionName, "StreamBeginCapture"))
    ++Captures;
  if (Captures > 0 && std::strstr(Data.functionName, "StreamEndCapture"))
    --Captures;
  Calls.unlock_shared();
}

void Process::onResource(CUpti_CallbackId What,
                         const CUpti_ResourceData &Data) {
  if (What == CUPTI_CBID_RESOURCE_MODULE_LOADED) {
    const auto &Module =
        *static_cast<const CUpti_ModuleResourceData *>(Data.resourceDescriptor);
    Symbols.addCubin(Module.pCubin, Module.cubinSize);
  } else if (What == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
    ++LiveContexts;
  } else if (What == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
    if (--LiveContexts == 0)
      Memory.clear();
    std::scoped_lock Guard(Lock);
    Contexts.erase(Data.context);
  }
}

static void onCallback(void *, CUpti_CallbackDomain Domain, CUpti_CallbackId Id,
                       const void *Data) {
  if (Domain == CUPTI_CB_DOMAIN_RESOURCE)
    return Self->onResource(Id, *static_cast<const CUpti_ResourceData *>(Data));
  if (std::exchange(IsOwnCall, true))
    return;
  const auto &Call = *static_cast<const CUpti_CallbackData *>(Data);
  if (Call.callbackSite == CUPTI_API_ENTER)
    Self->enter(Id, Call);
  else
    Self->exit(Id, Call);
  IsOwnCall = false;
}

static void lendBuffer(uint8_t **Buffer, size_t *Bytes, size_t *MostRecords) {
  *Bytes = 4 << 20;
  *Buffer = new uint8_t[*Bytes];
  *MostRecords = 0;
}

static void takeBuffer(CUcontext, uint32_t, uint8_t *Buffer, size_t,
                       size_t Bytes) {
  Self->Clock.read(Buffer, Bytes);
  delete[] Buffer;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int InitializeInjection() {
  const char *PlanFolder = std::getenv("REGFIX_REPLAY_PLAN"),
             *RunFolder = std::getenv("REGFIX_REPLAY_RUN");
  if (!PlanFolder || !RunFolder || Self)
    return 1;
  PlanFile Wanted;
  std::ifstream In(std::string(PlanFolder) + "/plan");
  std::string Problem = Wanted.read(In);
  Self = new Process(PlanFolder, std::move(Wanted), RunFolder);
  Self->Out.write(Record().add("type", "process"));
  if (int Version = 0; cuDriverGetVersion(&Version), Version < 12040)
    Problem = "the driver is older than CUDA 12.4";
  if (!Problem.empty()) {
    Self->Out.write(Record().add("type", "error").add("message", Problem));
    return 1;
  }
  CUpti_SubscriberHandle Handle = nullptr;
  for (CUptiResult Result :
       {cuptiSubscribe(&Handle, onCallback, nullptr),
        cuptiEnableDomain(1, Handle, CUPTI_CB_DOMAIN_DRIVER_API),
        cuptiEnableDomain(1, Handle, CUPTI_CB_DOMAIN_RESOURCE),
        cuptiActivityRegisterCallbacks(lendBuffer, takeBuffer),
        cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)}) {
    if (const char *Name = ""; Result != CUPTI_SUCCESS) {
      cuptiGetResultString(Result, &Name);
      Self->Out.write(Record().add("type", "error").add("message", Name));
      return 1;
    }
  }
  // To --isolate, a program that hangs is one more way to go wrong.
  if (Self->Wanted.Deadline != 0)
    std::thread([] {
      constexpr int TimedOut = 124;
      std::this_thread::sleep_for(std::chrono::seconds(Self->Wanted.Deadline));
      _exit(TimedOut);
    }).detach();
  std::atexit([] {
    if (getpid() == Self->Id)
      cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  });
  return 1;
}

} // namespace regfix
