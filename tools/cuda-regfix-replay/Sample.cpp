//===- Sample.cpp - Replays one launch ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sample.h"

#include <algorithm>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>
#include <utility>

namespace regfix {

double Allowance::left(double Ahead) const {

  double Used = Spent + (SampleStart == 0 ? 0 : now() - SampleStart);
  return Extra + Share * (now() - Start - Used + Ahead) - Used;
}

void Allowance::endSample() {
  Spent += now() - SampleStart;
  SampleStart = 0;
}

namespace {

/// Keeps what replayed kernels print out of the program's output.
class HeldOutput {
public:
  HeldOutput() {
    std::fflush(stdout);
    dup2(Held, STDOUT_FILENO);
  }
  ~HeldOutput() {
    cuCtxSynchronize();
    std::fflush(stdout);
    dup2(Original, STDOUT_FILENO);
    close(Original);
    close(Held);
  }

  /// The bytes since the last call.
  off_t take() const {
    cuCtxSynchronize();
    std::fflush(stdout);
    off_t Bytes = lseek(Held, 0, SEEK_CUR);
    lseek(Held, 0, SEEK_SET);
    return Bytes;
  }

private:
  int Original = dup(STDOUT_FILENO), Held = memfd_create("printed", 0);
};

class Sample {
public:
  Sample(ReplayedKernel &Kernel, const Launch &Launched,
         const std::vector<Region> &Allocated, ReplayState &State)
      : Kernel(Kernel), Launched(Launched), State(State),
        Original(Launched.arguments(Kernel.Program.Function)),
        Memory(Allocated, Kernel.Program, Original, State.Code, State.Stream) {
    if (Kernel.Planned->Prints)
      Output.emplace();
  }

  void run();
  void restore();

private:
  enum class Outcome : uint8_t { Same, Differs, NotLaunched };

  bool launch(const LoadedBuild &Build);
  void wait(const LoadedBuild &Build, double Limit);
  void runReference(const LoadedBuild &Reference);
  Outcome compare(const LoadedBuild &Build);
  void repeatControl();
  void time(std::vector<const LoadedBuild *> Builds);
  bool canAfford(unsigned Runs) const {
    return State.Time.left(Kernel.Seconds) > Runs * Kernel.Seconds;
  }
  double hangLimit() const { return 5 + 30 * Kernel.Seconds; }

  ReplayedKernel &Kernel;
  const Launch &Launched;
  ReplayState &State;
  Arguments Original;
  SavedMemory Memory;
  std::optional<HeldOutput> Output;
  std::map<const LoadedBuild *, Arguments> Mapped;
  /// The launches that the clock has not been asked about.
  std::vector<const LoadedBuild *> Order;
  double LastSeconds = 0;
  off_t Printed = 0;
};

} // namespace

bool Sample::launch(const LoadedBuild &Build) {
  CUresult Result = CUDA_SUCCESS;
  if (!Mapped.count(&Build)) {
    Mapped[&Build] = Build.arguments(Original, Kernel.Program);
    if (&Build != &Kernel.Program)
      Result = Build.configureAs(Kernel.Program);
  }
  if (Result == CUDA_SUCCESS)
    Result = Launched.repeat(Build.Function, Mapped[&Build], State.Stream);
  if (Result == CUDA_SUCCESS)
    Order.push_back(&Build);
  else
    State.Out.write(Record()
                        .add("type", "failure")
                        .add("build", Build.Id)
                        .add("how", "launch " + errorName(Result)));
  return Result == CUDA_SUCCESS;
}

/// Neither a fault nor a kernel that does not end can be undone in a process.
void Sample::wait(const LoadedBuild &Build, double Limit) {
  double Start = now();
  CUresult Result = CUDA_ERROR_NOT_READY;
  while ((Result = cuStreamQuery(State.Stream)) == CUDA_ERROR_NOT_READY) {
    if (now() - Start > Limit)
      State.Out.abandon(Kernel.Name, Build.Id, "hang");
    std::this_thread::yield();
  }
  if (Result != CUDA_SUCCESS)
    State.Out.abandon(Kernel.Name, Build.Id, "fault " + errorName(Result));
  LastSeconds = now() - Start;
}

void Sample::runReference(const LoadedBuild &Reference) {
  // It may be waiting for the host, or for a kernel that comes later.
  constexpr double Patience = 60;
  Memory.restore(Reference);
  check(cuStreamSynchronize(State.Stream));
  if (!launch(Reference))
    throw Unchecked{"launch"};
  wait(Reference, Patience + State.Time.extra());
  Kernel.Seconds = LastSeconds;
  Memory.expect(Reference);
  Printed = Output ? Output->take() : 0;
}

Sample::Outcome Sample::compare(const LoadedBuild &Build) {
  Memory.restore(Build);

  check(cuStreamSynchronize(State.Stream));
  if (!launch(Build))
    return Outcome::NotLaunched;
  wait(Build, hangLimit());
  std::vector<Record> Differences = Memory.compare(Build);
  State.Out.write(Record()
                      .add("type", "run")
                      .add("build", Build.Id)
                      .add("printsAlike", !Output || Output->take() == Printed)
                      .add("differences", Differences));
  return Differences.empty() ? Outcome::Same : Outcome::Differs;
}

/// Shows how far the kernel differs from itself.
void Sample::repeatControl() {
  // A long kernel has many chances to differ in a single run.
  unsigned Repeats = std::clamp(2 / Kernel.Seconds, 1.0, 6.0);
  if (State.Wanted.What == PlanMode::Time)
    compare(Kernel.Program);
  for (unsigned I = 0; I < Repeats && canAfford(I * I); ++I)
    compare(Kernel.Builds[0].Build);
}

void Sample::time(std::vector<const LoadedBuild *> Builds) {
  constexpr double Target = 0.25, Short = 5e-3;
  constexpr unsigned FewestRounds = 3, MostRounds = 15;
  // Against the control, the program's own kernel shows the noise.
  if (Kernel.Seconds < Short)
    Builds.push_back(&Kernel.Program);
  double Round = Kernel.Seconds * Builds.size();
  unsigned Rounds =
      std::clamp<double>(Target / Round, FewestRounds, MostRounds);
  if (State.Time.left(Kernel.Seconds) < 2 * Rounds * Round) {
    Rounds = 0;
  } else {
    // The runs so far followed a pass over all memory, which empties caches.
    State.Clock.takeReplays();
    Order.clear();
  }
  for (unsigned I = 0; I < Rounds; ++I) {
    for (const LoadedBuild *Build : Builds) {
      Memory.restoreWritten(*Build);
      if (launch(*Build))
        wait(*Build, hangLimit());
    }
    // So that no build always follows the same other.
    std::rotate(Builds.begin(), Builds.begin() + 1, Builds.end());
  }
  std::vector<uint64_t> Times = State.Clock.takeReplays();
  if (Times.size() != Order.size())
    return;
  std::map<std::string, std::vector<uint64_t>> ByBuild;
  for (size_t I = 0; I < Times.size(); ++I)
    ByBuild[Order[I]->Id].push_back(Times[I]);
  for (const auto &[Id, Samples] : ByBuild)
    State.Out.write(Record()
                        .add("type", "times")
                        .add("build", Id)
                        .add("nanoseconds", Samples));
}

void Sample::run() {
  using Candidate = ReplayedKernel::Candidate;
  // What another process on the same GPU may add to a launch.
  constexpr double TimeSlices = 0.03;
  bool IsTimed = State.Wanted.What == PlanMode::Time;
  Candidate &Control = Kernel.Builds[0];
  State.Clock.takeReplays();
  runReference(IsTimed ? Kernel.Program : Control.Build);
  if (!canAfford(2))
    throw Unchecked{"time"};
  Outcome OfControl = compare(Control.Build);
  if (OfControl == Outcome::NotLaunched)
    throw Unchecked{"launch"};
  ++Control.Samples;
  bool HasRepeated = OfControl == Outcome::Differs;
  if (HasRepeated)
    repeatControl();

  std::vector<Candidate *> Queue;
  for (Candidate &C : Kernel.Builds)
    if (&C != &Control && !C.IsDropped)
      Queue.push_back(&C);
  std::stable_sort(Queue.begin(), Queue.end(),
                   [](auto *A, auto *B) { return A->Samples < B->Samples; });
  std::vector<const LoadedBuild *> Timed = {&Control.Build};
  for (Candidate *C : Queue) {
    if (!canAfford(1))
      break;
    Outcome Result = compare(C->Build);
    ++C->Samples;
    C->IsDropped = Result == Outcome::NotLaunched ||
                   (IsTimed && LastSeconds > 1.3 * Kernel.Seconds + TimeSlices);
    if (!C->IsDropped)
      Timed.push_back(&C->Build);
    else if (Result != Outcome::NotLaunched)
      State.Out.write(Record().add("type", "slow").add("build", C->Build.Id));
    // At once, because a later build may end the process.
    if (Result == Outcome::Differs && !std::exchange(HasRepeated, true))
      repeatControl();
  }
  if (IsTimed)
    time(Timed);
}

void Sample::restore() {
  Memory.restore(Kernel.Program);
  check(cuStreamSynchronize(State.Stream));
}

bool replay(ReplayedKernel &Kernel, const Launch &Launched,
            const std::vector<Region> &Allocated, ReplayState &State) {
  Sample One(Kernel, Launched, Allocated, State);
  State.Out.write(Record()
                      .add("type", "stop")
                      .add("kernel", Kernel.Name)
                      .add("launch", Kernel.Launches)
                      .add("control", Kernel.Builds[0].Build.Id));
  try {
    One.run();
  } catch (const Unchecked &) {
    One.restore();
    throw;
  }
  One.restore();
  return std::all_of(Kernel.Builds.begin(), Kernel.Builds.end(),
                     [](auto &C) { return C.Samples != 0 || C.IsDropped; });
}

} // namespace regfix
