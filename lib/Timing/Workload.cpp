//===- Workload.cpp - Tries fixes on the user's own command ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Timing/Workload.h"
#include "regfix/Apply/Writer.h"

using namespace llvm;

namespace regfix {
/// The kernels, or the whole command, the longest first.
static std::vector<KernelRun> runsOf(const Series &Original,
                                     const Series &Patched) {
  std::vector<KernelRun> Runs;
  for (const auto &[Name, Samples] : Original)
    if (auto Other = Patched.find(Name); Other != Patched.end()) {
      Spread Before(Samples), After(Other->second);
      Runs.push_back(
          {.Kernel = Name,
           .Detail = format("{0} -> {1}", Before.text(), After.text()),
           .Speed = After.speedupOver(Before)});
    }
  stable_sort(Runs, [&](const KernelRun &A, const KernelRun &B) {
    return Spread(Original.at(A.Kernel)).Median >
           Spread(Original.at(B.Kernel)).Median;
  });
  return Runs;
}

static bool isAnySlower(const Series &Original, const Series &Patched) {
  return any_of(runsOf(Original, Patched),
                [](const KernelRun &R) { return R.Speed->isSlower(); });
}

static std::string contentOf(const Patch &Changes) {
  std::string All;
  for (const auto &[Path, File] : Changes.files())
    All += serialize(Path, digest(File.Text));
  return All;
}

static Invocation invocationOf(const WorkloadOptions &Options) {
  return {.Arguments = {"/bin/sh", "-c", Options.Command},
          .TimeoutSeconds = Options.TimeoutSeconds};
}

/// The first run after the files changed rebuilds, and so is not timed.
static Error runBlock(const Invocation &What, bool Rebuild, unsigned TimedRuns,
                      Timer Clock, Series &Samples) {
  if (Rebuild)
    if (Error E = timeProcess(What, Timer::Wall).takeError())
      return E;
  for (; TimedRuns != 0; --TimedRuns) {
    auto Run = timeProcess(What, Clock);
    if (!Run)
      return Run.takeError();
    for (const auto &[Name, Seconds] : *Run)
      Samples[Name].push_back(Seconds);
  }
  return Error::success();
}

Error Workload::runOriginal(unsigned TimedRuns, Measurement &Result) {
  if (Options.Progress)
    Options.Progress(false);
  if (Error E =
          runBlock(invocationOf(Options), !std::exchange(OriginalIsBuilt, true),
                   TimedRuns, Options.Clock, Result.Original))
    return fail("the --run command fails without any fix: {0}",
                toString(std::move(E)));
  return Error::success();
}

Error Workload::runPatched(const Patch &Changes, unsigned TimedRuns,
                           Measurement &Result) {
  OriginalIsBuilt = false;
  if (Options.Progress)
    Options.Progress(true);
  return withPatchOnDisk(Changes, [&](const GroupWatcher &Watcher) {
    Invocation What = invocationOf(Options);
    What.OnGroup = Watcher;
    if (Error E = runBlock(What, /*Rebuild=*/true, TimedRuns, Options.Clock,
                           Result.Patched))
      Result.Failure =
          "the --run command fails with it: " + toString(std::move(E));
  });
}

/// The order A BB AA BB ... cancels a drift, with half the rebuilds of ABAB.
Error Workload::interleave(const Patch &Changes, Measurement &Result) {
  unsigned Left[] = {Options.Repeats, Options.Repeats};
  for (unsigned Block = 0; Left[0] + Left[1] != 0 && Result.Failure.empty();
       ++Block) {
    unsigned Runs = std::min(Left[Block % 2], Block == 0 ? 1U : 2U);
    Left[Block % 2] -= Runs;
    if (Error E = Block % 2 == 0 ? runOriginal(Runs, Result)
                                 : runPatched(Changes, Runs, Result))
      return E;
  }
  return Error::success();
}

Error Workload::chooseTimer() {
  Timer Wanted = std::exchange(Options.Clock, Timer::Wall);
  for (Timer Profiler : {Timer::Nsys, Timer::Ncu}) {
    if (Wanted != Profiler && (Wanted != Timer::Auto || !isInstalled(Profiler)))
      continue;
    std::string Problem =
        isInstalled(Profiler)
            ? toString(timeProcess(invocationOf(Options), Profiler).takeError())
            : "it is not on PATH or in CUDA_HOME";
    if (Problem.empty()) {
      Options.Clock = Profiler;
      break;
    }
    Fallbacks.push_back(
        format("cannot time with {0}: {1}", timerName(Profiler), Problem));
    if (Wanted == Profiler)
      return fail("{0}", Fallbacks.back());
  }
  return Error::success();
}

Error Workload::start() {
  if (Options.Repeats != 0 && Options.Repeats < 3)
    return fail("--run-repeats must be 0, or at least 3 to show the noise");
  Measurement Untimed;
  if (Error E = runOriginal(0, Untimed))
    return E;
  return Options.Repeats == 0 ? Error::success() : chooseTimer();
}

Expected<const Workload::Measurement *>
Workload::measure(const Patch &Changes) {
  if (!std::exchange(Started, true))
    if (Error E = start())
      return E;
  auto [Known, IsNew] = Measurements.try_emplace(contentOf(Changes));
  Measurement &Result = Known->second;
  if (!IsNew)
    return &Result;
  if (Error E = Options.Repeats == 0 ? runPatched(Changes, 0, Result)
                                     : interleave(Changes, Result))
    return E;
  // Among many kernels one is slower by chance, so a loss is measured again.
  if (Result.Failure.empty() && isAnySlower(Result.Original, Result.Patched))
    if (Error E = interleave(Changes, Result))
      return E;
  return &Result;
}

Expected<std::vector<Evaluation>> Workload::evaluate(const Batch &Asked) {
  std::vector<Evaluation> All;
  for (const Trial &T : Asked.Trials) {
    auto Edited = Sources.with(T.Changes);
    auto Got = Edited ? measure(*Edited) : Edited.takeError();
    if (!Got)
      return Got.takeError();
    const auto &[Failure, Original, Patched] = **Got;
    All.push_back({.Problem = Failure, .Runs = runsOf(Original, Patched)});
  }
  return All;
}

Expected<std::string> Workload::failureWith(const Patch &Changes) {
  Measurement Result;
  if (Error E = runPatched(Changes, 0, Result))
    return E;
  return Result.Failure;
}

Strings Workload::timings(const Patch &Accepted) const {
  constexpr size_t MostKernels = 20;
  if (!Started)
    return {"The --run command was not run: there was no fix to try."};
  Strings Lines;
  for (const std::string &Fallback : Fallbacks)
    Lines.push_back("Under --run, " + Fallback);
  auto Known = Measurements.find(contentOf(Accepted));
  if (Known == Measurements.end())
    return Lines;
  const auto &[Failure, Original, Patched] = Known->second;
  if (!Failure.empty() || isAnySlower(Original, Patched))
    return Lines;

  std::vector<KernelRun> Runs = runsOf(Original, Patched);
  if (Runs.empty()) {
    Lines.emplace_back("The --run command passes with the fixes; not timed.");
    return Lines;
  }
  Lines.push_back(format("The --run command passes with the fixes. By {0}, "
                         "median (range) of {1} runs:",
                         timerName(Options.Clock),
                         Original.begin()->second.size()));
  for (const KernelRun &R : ArrayRef(Runs).take_front(MostKernels))
    Lines.push_back(format("  {0}: {1}, {2}", R.subject(), R.Detail,
                           Spread(Original.at(R.Kernel))
                                   .speedupOver(Spread(Patched.at(R.Kernel)))
                                   .isSlower()
                               ? format("{0:f2}x as fast", R.Speed->Median)
                               : "within the noise"));
  if (Runs.size() > MostKernels)
    Lines.push_back(format("  and {0} shorter ones, none slower",
                           Runs.size() - MostKernels));
  return Lines;
}

} // namespace regfix
