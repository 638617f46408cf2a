//===- Context.cpp - Decides at which launches to sample ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "StableName.h"

#include <utility>

namespace regfix {

static std::array<unsigned, 4> shapeOf(const Launch &Launched) {
  const CUlaunchConfig &C = Launched.Config;
  return {C.blockDimX, C.blockDimY, C.blockDimZ, C.sharedMemBytes};
}

static std::string sampleName(const ReplayedKernel &Kernel) {
  return Kernel.Name + " #" + std::to_string(Kernel.Launches);
}

ReplayedKernel *Context::due(const Launch &Launched, const char *Symbol) {
  // Launches 1, 4, 16 and so on, and a few of other shapes. A search for the
  // first wrong launch looks at each of the first few.
  constexpr unsigned MostSamples = 6, MostShapes = 5, MostSkips = 8;
  auto [Known, IsNew] = Kernels.try_emplace(*Launched.Handle);
  Schedule &K = Known->second;
  if (IsNew) {
    K.Name = stableName(Symbol ? Symbol : "");
    K.IsUnwanted = !State.Wanted.Kernels.count(K.Name);
  }
  ++K.Launches;
  if (K.IsUnwanted || K.Skips > MostSkips)
    return nullptr;
  if (State.Wanted.What == PlanMode::Substitute)
    return &K;

  bool IsTimed = State.Wanted.What == PlanMode::Time;
  bool IsWanted =
      (K.Launches >= K.NextSample &&
       K.Samples < (IsTimed ? 1 : 3) * MostSamples) ||
      (K.Shapes.size() < MostShapes && !K.Shapes.count(shapeOf(Launched)));
  if (!IsWanted && !K.HasUntried)
    return nullptr;
  // Keep some time for the kernels that have not had a first turn.
  double Reserve = K.HasUntried ? 0 : std::max(State.Time.extra() - 2, 1.0);
  size_t Runs = K.HasUntried ? 5 : K.Builds.size() + 2;
  if (State.Time.left(K.Seconds) > Reserve + Runs * K.Seconds)
    return &K;
  if (K.HasUntried && Said.insert(K.Name).second)
    skip(K, "time");
  return nullptr;
}

void Context::skip(const ReplayedKernel &Kernel, const std::string &Why) {
  if (Said.insert(Kernel.Name + ' ' + Why).second)
    State.Out.write(Record()
                        .add("type", "skipped")
                        .add("kernel", Kernel.Name)
                        .add("why", Why));
}

void Context::load(Schedule &Kernel, const Launch &Launched) {
  if (Kernel.IsLoaded)
    return;
  // If this fails once it always will.
  Kernel.IsUnwanted = true;
  CUfunction Function = nullptr;
  if (cuKernelGetFunction(&Function, reinterpret_cast<CUkernel>(
                                         *Launched.Handle)) != CUDA_SUCCESS)
    Function = *Launched.Handle;
  Kernel.Planned = &State.Code.match(State.Wanted, Kernel.Name, Function);
  Kernel.Program = State.Code.describe(Function, *Kernel.Planned);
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
  if (Kernel.Builds[0].IsDropped ||
      State.Out.isSettled(Kernel.Name + ' ' + Kernel.Program.Id))
    throw Unchecked{"reference"};
  if (parameterSizes(Function) !=
      parameterSizes(Kernel.Builds[0].Build.Function))
    throw Unchecked{"arguments"};
  if (!State.Stream) {
    CUcontext Current = nullptr;
    check(cuCtxGetCurrent(&Current));
    check(cuStreamCreate(&State.Stream, CU_STREAM_NON_BLOCKING));
    State.Clock.addReplayStream(Current, State.Stream);
  }
  Kernel.IsUnwanted = false;
  Kernel.IsLoaded = true;
}

void Context::sample(ReplayedKernel &Kernel, const Launch &Launched,
                     const std::function<std::vector<Region>()> &Regions) {
  constexpr unsigned FirstFew = 12;
  auto &K = static_cast<Schedule &>(Kernel);
  // A fault of the program's own is for the program to find.
  if (cuCtxSynchronize() != CUDA_SUCCESS)
    return;
  State.Time.beginSample();
  try {
    load(K, Launched);
    K.HasUntried = !State.Out.isSettled(sampleName(K)) &&
                   !replay(K, Launched, Regions(), State);
    if (!K.HasUntried)
      State.Out.settle(sampleName(K));
    ++K.Samples;
    K.Shapes.insert(shapeOf(Launched));
    K.NextSample =
        State.Wanted.What == PlanMode::Compare && K.Launches < FirstFew
            ? K.Launches + 1
            : K.Launches * 4;
  } catch (const Unchecked &Skipped) {
    ++K.Skips;
    skip(K, Skipped.Why);
  }
  State.Time.endSample();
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

std::function<void()> Context::substitute(ReplayedKernel &Kernel,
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
  return [this, &Kernel, Pairs, Stream] {
    for (const auto &[Own, OfProgram] : Pairs)
      cuMemcpyDtoDAsync(OfProgram.Begin, Own.Begin, Own.Bytes, Stream);
    readProbes(Kernel, Stream);
  };
}

} // namespace regfix
