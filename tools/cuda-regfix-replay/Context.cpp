//===- Context.cpp - Decides at which launches to sample ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "StableName.h"

#include <utility>

namespace regfix {

constexpr unsigned MostSkips = 8;

// The context takes its memory with it.
Context::~Context() { (void)Current.release(); }

static std::string sampleName(const Turn &When) {
  return When.Kernel->Name + " #" + std::to_string(When.Number);
}

Context::Schedule *Context::scheduleOf(CUfunction Handle, const char *Symbol) {
  auto [Known, IsNew] = ByHandle.try_emplace(Handle);
  if (!IsNew)
    return Known->second;
  std::string Name = stableName(Symbol ? Symbol : "");
  if (!State.Wanted.Kernels.count(Name))
    return nullptr;
  // A graph has another handle for the kernel than a launch has.
  Known->second = &Kernels[functionOf(Handle)];
  Known->second->Name = Name;
  if (State.Out.isSettled(Name + " program")) {
    Known->second->IsUnwanted = true;
    skip(*Known->second, "reference");
  }
  return Known->second;
}

/// The first launch of each shape, and launches 4, 16 and so on of the shapes
/// that take the time. A search for the first wrong launch looks at more.
bool Context::isWanted(const Schedule &K, const ShapeSchedule &Own) const {
  constexpr unsigned MostOfShape = 6, MostShapes = 16, MostSamples = 32,
                     FirstFew = 12;
  constexpr double LeastShare = 0.1;
  if (K.HasUntried ||
      (State.Wanted.What == PlanMode::Compare && K.Launches <= FirstFew))
    return true;
  if (Own.Samples == 0)
    return K.SampledShapes < MostShapes;
  return Own.Launches >= Own.NextSample && K.Samples < MostSamples &&
         (State.Wanted.What == PlanMode::Compare ||
          (Own.Samples < MostOfShape &&
           Own.Launches * Own.Seconds >= LeastShare * K.TotalSeconds));
}

std::optional<Turn> Context::due(const Launch &Launched, const char *Symbol) {
  Schedule *K = scheduleOf(*Launched.Handle, Symbol);
  if (!K)
    return std::nullopt;
  const CUlaunchConfig &C = Launched.Config;
  Shape OfLaunch = shapeOf(Launched.blocks(), C.blockDimX, C.blockDimY,
                           C.blockDimZ, C.sharedMemBytes);
  ShapeSchedule &Own = K->Shapes[OfLaunch];
  Turn When{K, OfLaunch, ++K->Launches, ++Own.Launches};
  K->TotalSeconds += Own.Seconds;
  BusyUntil = std::max(BusyUntil, now()) + Own.Seconds;
  if (K->IsUnwanted || K->Skips > MostSkips)
    return std::nullopt;
  if (State.Wanted.What == PlanMode::Substitute)
    return When;
  if (!isWanted(*K, Own))
    return std::nullopt;

  // Keep some time for the kernels, and then the shapes, that have had no turn.
  double Reserve = K->HasUntried ? 0
                                 : std::max(State.Time.extra() - 2, 1.0) /
                                       (Own.Samples == 0 ? 2 : 1),
         Seconds = Own.Samples == 0 ? K->Seconds : Own.Seconds;
  size_t Runs = K->HasUntried ? 5 : K->Builds.size() + 2;
  if (State.Time.left(Seconds) > Reserve + Runs * Seconds)
    return When;
  if (K->HasUntried && Said.insert(K->Name).second)
    skip(*K, "time");
  return std::nullopt;
}

void Context::skip(const ReplayedKernel &Kernel, const std::string &Why) {
  if (Said.insert(Kernel.Name + ' ' + Why).second)
    State.Out.write(Record()
                        .add("type", "skipped")
                        .add("kernel", Kernel.Name)
                        .add("why", Why));
}

void Context::skipAfterWaiting(ReplayedKernel &Kernel, const std::string &Why) {
  static_cast<Schedule &>(Kernel).Skips += MostSkips / 2;
  skip(Kernel, Why);
}

void Context::load(Schedule &Kernel, const Launch &Launched) {
  if (Kernel.IsLoaded) {
    Kernel.Program.Settings = State.Settings[Kernel.Name];
    return;
  }
  // If this fails once it always will.
  Kernel.IsUnwanted = true;
  CUfunction Function = functionOf(*Launched.Handle);
  Kernel.Planned = &State.Code.match(State.Wanted, Kernel.Name, Function);
  Kernel.Program = State.Code.describe(Function, *Kernel.Planned);
  Kernel.Program.Settings = State.Settings[Kernel.Name];
  for (const PlannedBuild &Build : Kernel.Planned->Builds)
    Kernel.Builds.push_back(
        {State.Code.load(Build), 0,
         State.Out.isSettled(Kernel.Name + ' ' + Build.Id)});
  for (const auto &[Build, Samples, IsDropped] : Kernel.Builds)
    if (State.Wanted.What != PlanMode::Time)
      State.Out.write(
          Record()
              .add("type", "figures")
              .add("build", Build.Id)
              .add("frame", attribute(Build.Function,
                                      CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES))
              .add("registers",
                   attribute(Build.Function, CU_FUNC_ATTRIBUTE_NUM_REGS)));
  if (Kernel.Builds[0].IsDropped)
    throw Unchecked{"reference"};
  if (parameterSizes(Function) !=
      parameterSizes(Kernel.Builds[0].Build.Function))
    throw Unchecked{"arguments"};
  if (!State.Stream) {
    CUcontext Own = nullptr;
    check(cuCtxGetCurrent(&Own));
    check(cuStreamCreate(&State.Stream, CU_STREAM_NON_BLOCKING));
    State.Clock.addReplayStream(Own, State.Stream);
  }
  Kernel.IsUnwanted = false;
  Kernel.IsLoaded = true;
}

bool Context::attempt(Schedule &Kernel, const std::function<void()> &Work) {
  State.Time.beginSample();
  bool Succeeded = true;
  try {
    Work();
  } catch (const Unchecked &Skipped) {
    Succeeded = false;
    Current.reset();
    ++Kernel.Skips;
    skip(Kernel, Skipped.Why);
  }
  State.Time.endSample();
  return Succeeded;
}

void Context::finishSample(const Turn &When) {
  auto &K = static_cast<Schedule &>(*When.Kernel);
  if (Current) {
    Current->replay();
    Current.reset();
    K.HasUntried = std::any_of(K.Builds.begin(), K.Builds.end(), [](auto &C) {
      return C.Samples == 0 && !C.IsDropped;
    });
  } else {
    K.HasUntried = false;
  }
  if (!K.HasUntried)
    State.Out.settle(sampleName(When));
  ShapeSchedule &Own = K.Shapes[When.OfLaunch];
  ++K.Samples;
  K.SampledShapes += Own.Samples++ == 0;
  Own.NextSample = 4 * When.OfShape;
  Own.Seconds = K.Seconds;
}

void Context::replayAfterLaunch(const Turn &When, CUstream Stream,
                                double Start) {
  auto &K = static_cast<Schedule &>(*When.Kernel);
  // No launch that is much longer than the time left could be replayed.
  double Patience = K.Planned->MayWait ? State.Time.extra() / 2 + 2 * K.Seconds
                                       : 2 * State.Time.left(0);
  CUresult Result = waitFor(Stream, std::max(Patience, 1.0));
  if (Result == CUDA_ERROR_NOT_READY) {
    K.Skips += MostSkips;
    skip(K, K.Planned->MayWait ? "waits" : "time");
    return;
  }
  K.Seconds = now() - Start;
  attempt(K, [&] {
    if (Result != CUDA_SUCCESS)
      throw Unchecked{"reference"};
    finishSample(When);
  });
}

AfterLaunch Context::sample(const Turn &When, const Launch &Launched) {
  auto &K = static_cast<Schedule &>(*When.Kernel);
  double Queued = std::max(BusyUntil - now(), 0.0), Start = now();
  CUresult Result =
      Idle.wait(std::max(State.Time.extra() / 4, 1.0) + 2 * Queued);
  if (Result == CUDA_ERROR_NOT_READY)
    now() - Start < 1 ? skip(K, "busy") : skipAfterWaiting(K, "busy");
  // A fault of the program's own is for the program to find.
  if (Result != CUDA_SUCCESS)
    return {};
  BusyUntil = 0;
  Current.reset();
  if (!attempt(K,
               [&] {
                 load(K, Launched);
                 if (!State.Out.isSettled(sampleName(When)))
                   Current = std::make_unique<Sample>(When, Launched,
                                                      Memory.regions(), State);
                 if (!Current || State.Wanted.What != PlanMode::Time)
                   finishSample(When);
               }) ||
      !Current)
    return {};
  return [this, When, Stream = Launched.Config.hStream,
          Start = now()](bool IsLaunched) {
    if (IsLaunched)
      return replayAfterLaunch(When, Stream, Start);
    attempt(static_cast<Schedule &>(*When.Kernel),
            [] { throw Unchecked{"launch"}; });
  };
}

/// After every launch, because one in thousands may have the bad index.
void Context::readProbes(const ReplayedKernel &Kernel, CUstream Stream) {
  const LoadedBuild &Build = Kernel.Builds[0].Build;
  if (Build.Report.Bytes == 0 || cuStreamSynchronize(Stream) != CUDA_SUCCESS)
    return;
  std::vector<uint64_t> Words = Build.reported();
  if (std::exchange(Reported[Build.Report.Begin], Words) != Words)
    State.Out.write(Record()
                        .add("type", "probes")
                        .add("kernel", Kernel.Name)
                        .add("launch", Kernel.Launches)
                        .add("words", Words));
}

AfterLaunch Context::substitute(ReplayedKernel &Kernel,
                                const Launch &Launched) {
  try {
    load(static_cast<Schedule &>(Kernel), Launched);
    check(Kernel.Builds[0].Build.configureAs(Kernel.Program));
  } catch (const Unchecked &Skipped) {
    skip(Kernel, Skipped.Why);
    return {};
  }
  const LoadedBuild &Build = Kernel.Builds[0].Build;

  std::vector<std::pair<Region, Region>> Pairs;
  for (const auto &[Name, Own] : Build.Variables)
    if (auto Same = Kernel.Program.Variables.find(Name);
        Same != Kernel.Program.Variables.end() &&
        Same->second.Bytes == Own.Bytes)
      Pairs.emplace_back(Own, Same->second);
  CUstream Stream = Launched.Config.hStream;
  for (const auto &[Own, OfProgram] : Pairs)
    cuMemcpyDtoDAsync(Own.Begin, OfProgram.Begin, Own.Bytes, Stream);
  *Launched.Handle = Build.Function;
  return [this, &Kernel, Pairs, Stream](bool) {
    for (const auto &[Own, OfProgram] : Pairs)
      cuMemcpyDtoDAsync(OfProgram.Begin, Own.Begin, Own.Bytes, Stream);
    readProbes(Kernel, Stream);
  };
}

} // namespace regfix
