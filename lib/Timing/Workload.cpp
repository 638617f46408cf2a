//===- Workload.cpp - Tries fixes on the user's own command ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Timing/Workload.h"
#include "regfix/Apply/Writer.h"

using namespace llvm;

namespace regfix {
namespace {
/// One kernel, or the whole command, without and with the fixes.
struct Pair {
  std::string Kernel;
  Spread Original, Patched;

  std::string subject() const {
    return Kernel.empty() ? "the command" : "kernel '" + Kernel + "'";
  }
  std::string text() const {
    return format("{0} -> {1}", Original.text(), Patched.text());
  }
};
} // namespace

/// The longest first.
static std::vector<Pair> pairUp(const Series &Original, const Series &Patched) {
  std::vector<Pair> Pairs;
  for (const auto &[Name, Samples] : Original)
    if (auto Other = Patched.find(Name); Other != Patched.end())
      Pairs.push_back({Name, Spread(Samples), Spread(Other->second)});
  stable_sort(Pairs, [](const Pair &A, const Pair &B) {
    return A.Original.Median > B.Original.Median;
  });
  return Pairs;
}

static Objection slowdown(const Series &Original, const Series &Patched) {
  for (const Pair &P : pairUp(Original, Patched))
    if (P.Patched.isSlowerThan(P.Original))
      return {format("under --run, {0} is slower with it: {1}", P.subject(),
                     P.text()),
              P.Kernel};
  return {};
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

Error Workload::runOriginal(unsigned TimedRuns, Trial &Result) {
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
                           Trial &Result) {
  OriginalIsBuilt = false;
  if (Options.Progress)
    Options.Progress(true);
  return withPatchOnDisk(Changes, [&](const GroupWatcher &Watcher) {
    Invocation What = invocationOf(Options);
    What.OnGroup = Watcher;
    if (Error E = runBlock(What, /*Rebuild=*/true, TimedRuns, Options.Clock,
                           Result.Patched))
      Result.Verdict.Reason =
          "the --run command fails with it: " + toString(std::move(E));
  });
}

/// The order A BB AA BB ... cancels a drift, with half the rebuilds of ABAB.
Error Workload::interleave(const Patch &Changes, Trial &Result) {
  unsigned Left[] = {Options.Repeats, Options.Repeats};
  for (unsigned Block = 0;
       Left[0] + Left[1] != 0 && Result.Verdict.Reason.empty(); ++Block) {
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
  Trial Untimed;
  if (Error E = runOriginal(0, Untimed))
    return E;
  return Options.Repeats == 0 ? Error::success() : chooseTimer();
}

Expected<Objection> Workload::objection(const Patch &Changes) {
  if (!std::exchange(Started, true))
    if (Error E = start())
      return E;
  auto [Known, IsNew] = Trials.try_emplace(contentOf(Changes));
  Trial &Result = Known->second;
  if (!IsNew)
    return Result.Verdict;
  if (Error E = Options.Repeats == 0 ? runPatched(Changes, 0, Result)
                                     : interleave(Changes, Result))
    return E;
  // Among many kernels one is slower by chance, so a loss is measured again.
  if (Result.Verdict.Reason.empty() &&
      !slowdown(Result.Original, Result.Patched).Reason.empty())
    if (Error E = interleave(Changes, Result))
      return E;
  if (Result.Verdict.Reason.empty())
    Result.Verdict = slowdown(Result.Original, Result.Patched);
  return Result.Verdict;
}

Strings Workload::timings(const Patch &Accepted) const {
  constexpr size_t MostKernels = 20;
  if (!Started)
    return {"The --run command was not run: there was no fix to try."};
  Strings Lines;
  for (const std::string &Fallback : Fallbacks)
    Lines.push_back("Under --run, " + Fallback);
  auto Known = Trials.find(contentOf(Accepted));
  if (Known == Trials.end() || !Known->second.Verdict.Reason.empty())
    return Lines;
  const Trial &Result = Known->second;
  std::vector<Pair> Pairs = pairUp(Result.Original, Result.Patched);
  if (Pairs.empty()) {
    Lines.emplace_back("The --run command passes with the fixes; not timed.");
    return Lines;
  }
  Lines.push_back(format("The --run command passes with the fixes. By {0}, "
                         "median (range) of {1} runs:",
                         timerName(Options.Clock),
                         Result.Original.begin()->second.size()));
  for (const Pair &P : ArrayRef(Pairs).take_front(MostKernels))
    Lines.push_back(format(
        "  {0}: {1}, {2}", P.subject(), P.text(),
        P.Original.isSlowerThan(P.Patched)
            ? format("{0:f2}x as fast", P.Original.Median / P.Patched.Median)
            : "within the noise"));
  if (Pairs.size() > MostKernels)
    Lines.push_back(format("  and {0} shorter ones, none slower",
                           Pairs.size() - MostKernels));
  return Lines;
}

} // namespace regfix
