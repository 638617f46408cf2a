//===- Context.h - Decides at which launches to sample --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This decides which launches of one CUDA context are sampled for a replay.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CONTEXT_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CONTEXT_H

#include "IdleWait.h"
#include "Sample.h"

#include <functional>
#include <memory>

namespace regfix {

/// To be called once the program's launch is made, with whether it succeeded.
using AfterLaunch = std::function<void(bool)>;

/// The kernels of one CUDA context. Not thread-safe.
class Context {
public:
  Context(ReplayState State, Allocations &Memory, IdleWait &Idle)
      : State(std::move(State)), Memory(Memory), Idle(Idle) {}
  ~Context();

  /// Counts \p Launched, and returns its turn if it is to be replayed now.
  std::optional<Turn> due(const Launch &Launched, const char *Symbol);

  /// Replays the launch for which due() has returned \p When. No other thread
  /// may call the driver until the result, if there is one, has been called.
  AfterLaunch sample(const Turn &When, const Launch &Launched);

  /// Has the driver launch the control of \p Kernel in the program's stead.
  AfterLaunch substitute(ReplayedKernel &Kernel, const Launch &Launched);

  /// As skip(), where finding out has held the program up. After a few such
  /// launches the kernel is left alone.
  void skipAfterWaiting(ReplayedKernel &Kernel, const std::string &Why);
  /// Says, once for each reason, why a launch of \p Kernel was left alone.
  void skip(const ReplayedKernel &Kernel, const std::string &Why);
  /// As Answer::withdraw().
  [[noreturn]] void withdraw(const ReplayedKernel &Kernel,
                             const std::string &Why) const {
    State.Out.withdraw(Kernel.Name, Why);
  }

  /// Frees what a launch that did not end in time has left, if it has by now.
  void releaseMemory() {
    if (Current && Idle.wait(1) == CUDA_SUCCESS)
      Current.reset();
  }

  /// The handles of an unloaded module may come to mean other kernels.
  void forgetKernels() {
    ByHandle.clear();
    Kernels.clear();
  }

private:
  struct ShapeSchedule {
    unsigned long Launches = 0, NextSample = 1;
    unsigned Samples = 0;
    double Seconds = 0;
  };
  struct Schedule : ReplayedKernel {
    bool IsLoaded = false, IsUnwanted = false, HasUntried = true;
    unsigned Samples = 0, Skips = 0, SampledShapes = 0;
    /// An estimate for all launches so far.
    double TotalSeconds = 0;
    std::map<Shape, ShapeSchedule> Shapes;
  };

  Schedule *scheduleOf(CUfunction Handle, const char *Symbol);
  bool isWanted(const Schedule &Kernel, const ShapeSchedule &Own) const;
  void load(Schedule &Kernel, const Launch &Launched);
  void replayAfterLaunch(const Turn &When, CUstream Stream, double Start);
  void finishSample(const Turn &When);
  /// Runs \p Work, and skips the launch of \p Kernel if it throws.
  bool attempt(Schedule &Kernel, const std::function<void()> &Work);

  void readProbes(const ReplayedKernel &Kernel, CUstream Stream);

  ReplayState State;
  Allocations &Memory;
  IdleWait &Idle;
  std::map<CUfunction, Schedule> Kernels;
  /// Null for a kernel that is not in the plan.
  std::map<CUfunction, Schedule *> ByHandle;
  /// It stays while the GPU is busy, because to free memory would wait for it.
  std::unique_ptr<Sample> Current;
  /// When the launches of known length that are queued should have ended.
  double BusyUntil = 0;
  std::set<std::string> Said;
  /// What the probes of each module had reported when last read.
  std::map<CUdeviceptr, std::vector<uint64_t>> Reported;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CONTEXT_H
