//===- Sample.cpp - Replays one launch ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sample.h"
#include "LaunchRule.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>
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

/// Keeps what replayed kernels print out of the program's output.
class Sample::HeldOutput {
public:
  HeldOutput() {
    cuCtxSynchronize();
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

static bool holdsNumber(const Arguments &Values, uint32_t Number) {
  for (const std::vector<char> &Value : Values)
    for (size_t At = 0; At + sizeof Number <= Value.size(); At += sizeof Number)
      if (std::memcmp(&Value[At], &Number, sizeof Number) == 0)
        return true;
  return false;
}

void Sample::followRules(const LoadedBuild &Build, const Arguments &Original) {
  Prepared &Own = Ready.at(&Build);
  auto New = applyRules(Build.Rules, {Launched.dimensions(), Original});
  if (New) {
    Own.Shaped.setDimensions(New->Shape);
    Own.Values = New->Arguments.empty() ? Original : New->Arguments;
  }
  std::vector<size_t> Sizes;
  for (const std::vector<char> &Value : Own.Values)
    Sizes.push_back(Value.size());
  if (New && !Build.Pieces.empty())
    Own.Values = Build.arguments(Original, Kernel.Program);
  // The edited host code may well raise the limit on shared memory.
  Own.IsKnown =
      New &&
      (!Build.Pieces.empty() || Sizes == parameterSizes(Build.Function)) &&
      Own.Shaped.Config.sharedMemBytes <=
          std::max<unsigned>(
              Launched.Config.sharedMemBytes,
              attribute(Build.Function,
                        CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES));
}

void Sample::prepare(const LoadedBuild &Build, const Arguments &Original) {
  const LoadedBuild &Program = Kernel.Program;
  Prepared &Own = Ready[&Build] = {{}, Launched};
  if (&Build != &Program)
    Own.Configured = Build.configureAs(Program);
  if (!Build.Rules.empty())
    return followRules(Build, Original);
  Own.Values = Build.arguments(Original, Program);
  // The rebuilt program would get another answer, and launch that many blocks.
  unsigned Width = Launched.Config.gridDimX;
  if (&Build == &Program || !Program.Settings.AskedOccupancy ||
      Launched.blocks() != Width ||
      Launched.residentBlocks(Program.Function) != Width)
    return;
  Own.Shaped.Config.gridDimX = Launched.residentBlocks(Build.Function);
  Own.HasOtherGrid = Own.Shaped.blocks() != Width;
  Own.IsKnown = !Own.HasOtherGrid ||
                (Own.Shaped.blocks() != 0 && !holdsNumber(Original, Width) &&
                 !holdsNumber(Original, Width * Launched.threads()));
}

Sample::Sample(const Turn &When, const Launch &Launched,
               std::vector<Region> Allocated, ReplayState &State)
    : When(When), Kernel(*When.Kernel), Launched(Launched), State(State),
      Runner(State.Code, State.Stream) {
  Arguments Original = Launched.arguments(Kernel.Program.Function);
  prepare(Kernel.Program, Original);
  Reach Found(std::move(Allocated), Kernel.Program, *Kernel.Planned,
              State.Code.hasHeap(), Runner);
  size_t Frame = 0;
  for (const auto &[Build, Samples, IsDropped] : Kernel.Builds) {
    if (IsDropped)
      continue;
    prepare(Build, Original);
    if (Ready[&Build].IsKnown)
      Found.add(Build, Ready[&Build].Values);
    Frame = std::max<size_t>(
        Frame, attribute(Build.Function, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES));
  }
  // A launch may have to load code, and needs a frame for each resident thread.
  constexpr size_t ForCode = 64 << 20;
  size_t Frames =
      Frame * deviceAttribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) *
      deviceAttribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  Memory.emplace(Found, Kernel.LikelyWritten, ForCode + Frames, Runner);
}

bool Sample::launch(const LoadedBuild &Build) {
  Prepared &Own = Ready.at(&Build);
  CUresult Result = Own.Configured;
  if (Result == CUDA_SUCCESS)
    Result = Own.Shaped.repeat(Build.Function, Own.Values, State.Stream);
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
  CUresult Result = waitFor(State.Stream, Limit);
  LastSeconds = now() - Start;
  if (Result == CUDA_SUCCESS)
    return;
  if (Result != CUDA_ERROR_NOT_READY)
    State.Out.abandon(Kernel.Name, Build.Id, "fault " + errorName(Result));
  bool IsCrowded =
      Kernel.Planned->MayWait &&
      Launched.blocks() > Launched.residentBlocks(Build.Function) &&
      Launched.blocks() <= Launched.residentBlocks(Kernel.Program.Function);
  State.Out.abandon(Kernel.Name, Build.Id, IsCrowded ? "crowded" : "hang");
}

void Sample::runReference(const LoadedBuild &Reference) {
  // It may be waiting for the host, or for a kernel that comes later.
  constexpr double Patience = 60;
  Memory->rewind(Reference);
  check(cuStreamSynchronize(State.Stream));
  if (!launch(Reference))
    throw Unchecked{"launch"};
  wait(Reference, Patience + State.Time.extra());
  Kernel.Seconds = LastSeconds;
  try {
    Memory->expect(Reference);
  } catch (const Unchecked &Doubt) {
    State.Out.withdraw(Kernel.Name, Doubt.Why);
  }
  Printed = Output ? Output->take() : 0;
}

Sample::Outcome Sample::compare(const LoadedBuild &Build) {
  const Prepared &Own = Ready.at(&Build);
  if (Own.HasOtherGrid)
    State.Out.write(Record().add("type", "grid").add("build", Build.Id));
  else if (!Own.IsKnown)
    State.Out.write(Record()
                        .add("type", "failure")
                        .add("build", Build.Id)
                        .add("how", std::string("rule")));
  if (!Own.IsKnown)
    return Outcome::NotLaunched;
  SavedMemory::Comparison Seen;
  off_t Bytes = 0;
  auto Run = [&] {
    Memory->rewind(Build);
    check(cuStreamSynchronize(State.Stream));
    if (!launch(Build))
      return false;
    wait(Build, hangLimit());
    Seen = Memory->compare(Build);
    Bytes = Output ? Output->take() : 0;
    return true;
  };
  double Start = now();
  if (!Run())
    return Outcome::NotLaunched;
  // A change is the build's if it comes with each run, and not without one.
  if (std::set<uint32_t> Doubts = Seen.InDoubt;
      !Doubts.empty() &&
      !(Run() &&
        std::includes(Seen.Strayed.begin(), Seen.Strayed.end(), Doubts.begin(),
                      Doubts.end()) &&
        Memory->isQuiet(2 * (now() - Start))))
    State.Out.withdraw(Kernel.Name, "elsewhere");
  // What the program's own launch printed has gone out, so the control's
  // counts.
  Printed = Printed.value_or(Bytes);
  State.Out.write(Record()
                      .add("type", "run")
                      .add("build", Build.Id)
                      .add("printsAlike", Bytes == Printed)
                      .add("differences", Seen.Differences));
  return Seen.Differences.empty() ? Outcome::Same : Outcome::Differs;
}

/// Shows how far the kernel differs from itself.
void Sample::repeatControl() {
  // A long kernel has many chances to differ in a single run.
  unsigned Repeats = std::clamp(2 / Kernel.Seconds, 1.0, 6.0);
  if (isTimed())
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
  if (State.Time.left(0) < 2 * Rounds * Round) {
    Rounds = 0;
  } else {
    // The runs so far followed a pass over all memory, which empties caches.
    State.Clock.takeReplays();
    Order.clear();
  }
  for (unsigned I = 0; I < Rounds; ++I) {
    for (const LoadedBuild *Build : Builds) {
      Memory->rewind(*Build);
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

void Sample::runBuilds() {
  using Candidate = ReplayedKernel::Candidate;
  // What another process on the same GPU may add to a launch.
  constexpr double TimeSlices = 0.03;
  Candidate &Control = Kernel.Builds[0];
  if (!isTimed())
    runReference(Control.Build);
  Outcome OfControl = compare(Control.Build);
  if (OfControl == Outcome::NotLaunched)
    throw Unchecked{"launch"};
  ++Control.Samples;
  // The program's launch may have had to load its code.
  Kernel.Seconds = std::min(Kernel.Seconds, LastSeconds);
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
    C->IsDropped =
        Result == Outcome::NotLaunched ||
        (isTimed() && LastSeconds > 1.3 * Kernel.Seconds + TimeSlices);
    if (!C->IsDropped)
      Timed.push_back(&C->Build);
    else if (Result != Outcome::NotLaunched)
      State.Out.write(Record().add("type", "slow").add("build", C->Build.Id));
    // At once, because a later build may end the process.
    if (Result == Outcome::Differs && !std::exchange(HasRepeated, true))
      repeatControl();
  }
  if (isTimed())
    time(Timed);
}

void Sample::replay() {
  if (isTimed()) {
    if (!canAfford(2))
      throw Unchecked{"time"};
    Memory->expect(Kernel.Program);
  }
  State.Clock.takeReplays();
  State.Out.write(Record()
                      .add("type", "stop")
                      .add("kernel", Kernel.Name)
                      .add("launch", When.Number)
                      .add("control", Kernel.Builds[0].Build.Id)
                      .add("shape", shapeName(When.OfLaunch))
                      .add("ofShape", When.OfShape));
  std::optional<HeldOutput> Held;
  if (Kernel.Planned->Prints)
    Output = &Held.emplace();
  std::optional<Unchecked> Failure;
  try {
    runBuilds();
  } catch (const Unchecked &Thrown) {
    Failure = Thrown;
  }
  try {
    if (!Memory->finish(isTimed() ? Expected : Before))
      throw Unchecked{"elsewhere"};
  } catch (const Unchecked &Doubt) {
    State.Out.withdraw(Kernel.Name, Doubt.Why);
  }
  if (Failure)
    throw *Failure;
}

} // namespace regfix
