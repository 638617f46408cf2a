//===- Injection.cpp - Hooks into the program through CUPTI ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The driver loads this library into any process that has its path in
// CUDA_INJECTION64_PATH. cuda-regfix builds it with the user's own toolkit, so
// that it runs wherever their program does. It links no LLVM.

#include "Graphs.h"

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
        Clock(Out), Time(Wanted), Executables(Wanted) {}

  void enter(CUpti_CallbackId Call, const CUpti_CallbackData &Data);
  void exit(CUpti_CallbackId Call, const CUpti_CallbackData &Data);
  void onResource(CUpti_CallbackId What, const CUpti_ResourceData &Data);

  const std::string Folder;
  const PlanFile Wanted;
  const Answer Out;
  KernelClock Clock;
  IdleWait Idle;
  const pid_t Id = getpid();

private:
  Context *current();
  bool isCaptured(CUstream Stream) const;
  bool stopOthers(Context &C, ReplayedKernel &Kernel);
  void onLaunch(const Launch &Launched, const char *Symbol);
  void onGraphLaunch(cuGraphLaunch_params &Call, bool IsPerThread);
  void noteSettings(CUpti_CallbackId Call, const void *Parameters);

  Allowance Time;
  Allocations Memory;
  VaryingSymbols Symbols;
  std::atomic<int> Captures = 0;
  /// Guards the next three. A replay holds it, which keeps new calls waiting.
  std::mutex Lock;
  std::map<CUcontext, Context> Contexts;
  std::map<std::string, KernelSettings> Settings;
  Graphs Executables;
  /// Shared by the program's calls that are under way.
  std::shared_timed_mutex Calls;
};

} // namespace

// Never destroyed: the driver calls back until the process is gone.
static Process *Self;
/// IsAlone is for a call that holds both of the locks until it returns.
static thread_local bool IsInCall, IsAlone;
static thread_local AfterLaunch AfterCall;

Context *Process::current() {
  CUcontext Current = nullptr;
  if (cuCtxGetCurrent(&Current) != CUDA_SUCCESS || !Current)
    return nullptr;
  auto Known = Contexts.find(Current);
  if (Known != Contexts.end())
    return &Known->second;
  CUdevice Device = 0;
  char Name[128] = "";
  cuCtxGetDevice(&Device);
  cuDeviceGetName(Name, sizeof Name, Device);
  Out.write(Record().add("type", "device").add("name", std::string(Name)));
  return &Contexts
              .try_emplace(Current,
                           ReplayState{Wanted, Out, Clock, Time, Settings,
                                       Modules(Folder, Symbols)},
                           Memory, Idle)
              .first->second;
}

/// A call on such a stream launches nothing yet.
bool Process::isCaptured(CUstream Stream) const {
  CUstreamCaptureStatus Status = CU_STREAM_CAPTURE_STATUS_NONE;
  return Captures > 0 &&
         (cuStreamIsCapturing(Stream, &Status) != CUDA_SUCCESS ||
          Status != CU_STREAM_CAPTURE_STATUS_NONE);
}

bool Process::stopOthers(Context &C, ReplayedKernel &Kernel) {
  if (!Calls.try_lock_for(std::chrono::seconds(1))) {
    C.skipAfterWaiting(Kernel, "threads");
    return false;
  }
  // Waiting for the context would invalidate the capture.
  if (Captures > 0) {
    Calls.unlock();
    C.skip(Kernel, "capture");
    return false;
  }
  return IsAlone = true;
}

void Process::onLaunch(const Launch &Launched, const char *Symbol) {
  Context *C = current();
  std::optional<Turn> When;
  if (!C || isCaptured(Launched.Config.hStream) ||
      !(When = C->due(Launched, Symbol)))
    return;
  if (Wanted.What == PlanMode::Substitute && Captures == 0)
    AfterCall = C->substitute(*When->Kernel, Launched);
  else if (Wanted.What == PlanMode::Substitute)
    C->skip(*When->Kernel, "capture");
  else if (stopOthers(*C, *When->Kernel))
    AfterCall = C->sample(*When, Launched);
}

void Process::onGraphLaunch(cuGraphLaunch_params &Call, bool IsPerThread) {
  CUstream Stream =
      IsPerThread && !Call.hStream ? CU_STREAM_PER_THREAD : Call.hStream;
  Context *C = current();
  Graph *Known = Executables.find(Call.hGraph);
  if (!C || !Known || isCaptured(Stream))
    return;
  std::map<size_t, Turn> Turns = Known->due(*C);
  if (Turns.empty() || !stopOthers(*C, *Turns.begin()->second.Kernel))
    return;
  try {
    Call.hGraph = Known->runUpTo(Turns, *C, Stream);
    AfterCall = [Rest = Call.hGraph](bool) { cuGraphExecDestroy(Rest); };
  } catch (const Unchecked &) {
    Executables.forget(Call.hGraph);
  }
}

void Process::enter(CUpti_CallbackId Call, const CUpti_CallbackData &Data) {
  // These start no work, and may block for long.
  if (std::strstr(Data.functionName, "Synchronize") || IsInCall)
    return;
  std::unique_lock Guard(Lock);
  if (auto Launched = Launch::of(Call, Data.functionParams))
    onLaunch(*Launched, Data.symbolName);
  else if (Call == CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch ||
           Call == CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz)
    onGraphLaunch(*static_cast<cuGraphLaunch_params *>(
                      const_cast<void *>(Data.functionParams)),
                  Call == CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz);
  else if (Call == CUPTI_DRIVER_TRACE_CBID_cuModuleUnload ||
           Call == CUPTI_DRIVER_TRACE_CBID_cuLibraryUnload)
    for (auto &[Handle, C] : Contexts)
      C.forgetKernels();
  if (std::strstr(Data.functionName, "cuMemAlloc") ||
      Call == CUPTI_DRIVER_TRACE_CBID_cuMemCreate)
    if (CUcontext Own = nullptr; Captures == 0 &&
                                 cuCtxGetCurrent(&Own) == CUDA_SUCCESS &&
                                 Contexts.count(Own))
      Contexts.at(Own).releaseMemory();
  // The context's last records would go with it.
  if (std::strstr(Data.functionName, "PrimaryCtxReset") ||
      std::strstr(Data.functionName, "cuCtxDestroy")) {
    cuCtxSynchronize();
    cuptiActivityFlushAll(0);
  }
  if (IsAlone)
    Guard.release();
  else
    Calls.lock_shared();
  IsInCall = true;
}

void Process::noteSettings(CUpti_CallbackId Call, const void *Parameters) {
#define REGFIX_ON(Name, Function, Action)                                      \
  case CUPTI_DRIVER_TRACE_CBID_##Name: {                                       \
    const auto &P = *static_cast<const Name##_params *>(Parameters);           \
    std::scoped_lock Guard(Lock);                                              \
    Settings[nameOf(reinterpret_cast<CUfunction>(P.Function))].Action;         \
    break;                                                                     \
  }
  switch (Call) {
    REGFIX_ON(cuOccupancyMaxActiveBlocksPerMultiprocessor, func,
              AskedOccupancy = true)
    REGFIX_ON(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, func,
              AskedOccupancy = true)
    REGFIX_ON(cuOccupancyMaxPotentialBlockSize, func, AskedOccupancy = true)
    REGFIX_ON(cuOccupancyMaxPotentialBlockSizeWithFlags, func,
              AskedOccupancy = true)
    REGFIX_ON(cuFuncSetCacheConfig, hfunc, Cache = P.config)
    REGFIX_ON(cuKernelSetCacheConfig, kernel, Cache = P.config)
  default:
    break;
  }
#undef REGFIX_ON
}

void Process::exit(CUpti_CallbackId Call, const CUpti_CallbackData &Data) {
  if (!std::exchange(IsInCall, false))
    return;
  bool Succeeded =
      *static_cast<const CUresult *>(Data.functionReturnValue) == CUDA_SUCCESS;
  if (std::exchange(IsAlone, false)) {
    if (AfterCall)
      std::exchange(AfterCall, {})(Succeeded);
    Calls.unlock();
    Lock.unlock();
    return;
  }
  if (Succeeded)
    Memory.observe(Call, Data.functionParams);
  if (Succeeded && std::strstr(Data.functionName, "StreamBeginCapture"))
    ++Captures;
  if (Captures > 0 && std::strstr(Data.functionName, "StreamEndCapture"))
    --Captures;
  // A replay that holds Lock may be waiting for this call.
  Calls.unlock_shared();
  if (AfterCall) {
    std::scoped_lock Guard(Lock);
    std::exchange(AfterCall, {})(Succeeded);
  }
  if (!Succeeded || Wanted.Kernels.empty())
    return;
  noteSettings(Call, Data.functionParams);
  if (Wanted.What == PlanMode::Time &&
      std::strstr(Data.functionName, "cuGraph")) {
    std::scoped_lock Guard(Lock);
    Executables.observe(Call, Data);
  }
}

void Process::onResource(CUpti_CallbackId What,
                         const CUpti_ResourceData &Data) {
  if (What == CUPTI_CBID_RESOURCE_MODULE_LOADED) {
    const auto &Module =
        *static_cast<const CUpti_ModuleResourceData *>(Data.resourceDescriptor);
    Symbols.addCubin(Module.pCubin, Module.cubinSize);
  } else if (What == CUPTI_CBID_RESOURCE_CONTEXT_CREATED) {
    Idle.add(Data.context);
  } else if (What == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) {
    if (!Idle.remove(Data.context))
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
    if (getpid() != Self->Id)
      return;
    Self->Idle.drain();
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  });
  return 1;
}

} // namespace regfix
