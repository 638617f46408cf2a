//===- Sample.h - Replays one launch --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This replays one launch with each planned build, and compares and times them.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAMPLE_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAMPLE_H

#include "KernelClock.h"
#include "SavedMemory.h"

namespace regfix {

/// Replays may take a share of the program's own time, and some seconds more.
class Allowance {
public:
  explicit Allowance(const PlanFile &Wanted)
      : Share(Wanted.Percent / 100.0), Extra(Wanted.Seconds) {}

  /// What is left, if the program is about to work for \p Ahead seconds.
  double left(double Ahead) const;
  double extra() const { return Extra; }

  void beginSample() { SampleStart = now(); }
  void endSample();

private:
  double Share, Extra, Start = now(), Spent = 0, SampleStart = 0;
};

/// One of the program's kernels, in one context.
struct ReplayedKernel {
  struct Candidate {
    LoadedBuild Build;
    unsigned Samples = 0;
    /// It cannot be launched, or is too slow to be worth more time.
    bool IsDropped = false;
  };

  std::string Name;
  const PlannedKernel *Planned = nullptr;
  LoadedBuild Program;
  /// The first is the control.
  std::vector<Candidate> Builds;
  unsigned long Launches = 0;
  /// Of the last reference run.
  double Seconds = 0;
  /// For SavedMemory.
  std::set<CUdeviceptr> LikelyWritten;
};

/// What the samples of one context share.
struct ReplayState {
  const PlanFile &Wanted;
  const Answer &Out;
  KernelClock &Clock;
  Allowance &Time;
  /// By stable name.
  std::map<std::string, KernelSettings> &Settings;
  Modules Code;
  CUstream Stream = nullptr;
};

/// One launch of a kernel, among all and among those of its shape.
struct Turn {
  ReplayedKernel *Kernel = nullptr;
  Shape OfLaunch = {};
  unsigned long Number = 0, OfShape = 0;
};

/// Throws where the launch cannot be replayed; memory is then as it would be
/// without the library.
class Sample {
public:
  /// Saves memory before the launch. All contexts must be idle.
  Sample(const Turn &When, const Launch &Launched,
         std::vector<Region> Allocated, ReplayState &State);

  /// Runs the builds, and leaves memory as it finds it. To time them, call it
  /// once the program's launch has ended, which is then the reference: what
  /// only that launch shows to be unsafe has done no harm. To compare them with
  /// the control, call it before, for the program's kernel may be what faults.
  void replay();

private:
  enum class Outcome : uint8_t { Same, Differs, NotLaunched };
  struct Prepared {
    Arguments Values;
    Launch Shaped;
    /// The program sizes the grid by occupancy, and this build's is another.
    bool HasOtherGrid = false;
    /// It is known which launch the rebuilt program would make.
    bool IsKnown = true;
    CUresult Configured = CUDA_SUCCESS;
  };
  class HeldOutput;

  void prepare(const LoadedBuild &Build, const Arguments &Original);
  void followRules(const LoadedBuild &Build, const Arguments &Original);
  bool launch(const LoadedBuild &Build);
  void wait(const LoadedBuild &Build, double Limit);
  void runReference(const LoadedBuild &Reference);
  Outcome compare(const LoadedBuild &Build);
  void repeatControl();
  void time(std::vector<const LoadedBuild *> Builds);
  void runBuilds();
  bool canAfford(unsigned Runs) const {
    return State.Time.left(0) > Runs * Kernel.Seconds;
  }
  double hangLimit() const { return 5 + 30 * Kernel.Seconds; }
  bool isTimed() const { return State.Wanted.What == PlanMode::Time; }

  Turn When;
  ReplayedKernel &Kernel;
  Launch Launched;
  ReplayState &State;
  ChunkRunner Runner;
  std::optional<SavedMemory> Memory;
  HeldOutput *Output = nullptr;
  std::map<const LoadedBuild *, Prepared> Ready;
  /// The launches that the clock has not been asked about.
  std::vector<const LoadedBuild *> Order;
  double LastSeconds = 0;
  std::optional<off_t> Printed;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAMPLE_H
