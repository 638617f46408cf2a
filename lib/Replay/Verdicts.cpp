//===- Verdicts.cpp - Reads an answer for result and for time -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Replay/Verdicts.h"
#include "regfix/Core/Demangle.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace regfix {

/// Beyond this, a difference is not one of the last digits.
constexpr double LargestRounding = 1e-2;
constexpr const char *ProgramBuild = "program";

/// Memory has no types, so the kernel's instructions have to tell. Floats read
/// as doubles hide every other value, so with both the float reading goes
/// first.
static double errorOf(const RegionDifference &D, const KernelCode &Code) {
  constexpr double SurelyDouble = 1e-9, NotReal = 2;
  if (!Code.HasFloats)
    return Code.HasDoubles ? D.DoubleError : NotReal;
  return Code.HasDoubles && D.FloatError > LargestRounding &&
                 D.DoubleError <= SurelyDouble
             ? D.DoubleError
             : D.FloatError;
}

namespace {

/// How far a region differs between runs of the unchanged kernel.
struct OwnSpread {
  uint64_t Words = 0;
  double Error = 0;
  bool IsOnlyPermuted = true;
};

} // namespace

static ArrayRef<ReplayRun> runsOf(const SampledLaunch &Sample,
                                  const std::string &Digest) {
  auto Found = Sample.Builds.find(Digest);
  if (Found == Sample.Builds.end())
    return {};
  return Found->second.Runs;
}

static std::map<uint64_t, OwnSpread> spreadOf(const SampledLaunch &Sample,
                                              const KernelCode &Control) {
  std::map<uint64_t, OwnSpread> ByRegion;
  for (const std::string &Id : {Sample.Control, std::string(ProgramBuild)}) {
    for (const ReplayRun &Run : runsOf(Sample, Id)) {
      for (const RegionDifference &D : Run.Differences) {
        OwnSpread &S = ByRegion[D.Region];
        S = {std::max(S.Words, D.Words), std::max(S.Error, errorOf(D, Control)),
             S.IsOnlyPermuted && D.Permuted};
      }
    }
  }
  return ByRegion;
}

/// Whether the control and the program's kernel each repeat their own result,
/// but not the other's.
static bool controlDisagrees(const SampledLaunch &Sample,
                             const KernelCode &Control) {
  ArrayRef<ReplayRun> Own = runsOf(Sample, Sample.Control),
                      OfProgram = runsOf(Sample, ProgramBuild);
  return Sample.Builds.contains(ProgramBuild) &&
         !Own.front().Differences.empty() &&
         (!Control.DependsOnOrder || Own.size() > 2) &&
         all_of(Own,
                [&](auto &R) { return R.Differences == Own[0].Differences; }) &&
         all_of(OfProgram, [](auto &R) { return R.Differences.empty(); });
}

static Agreement compareWithSpread(const RegionDifference &D, double Error,
                                   const OwnSpread &Own) {
  if (Own.Error <= LargestRounding)
    // A few runs show little of the tail, so only a far larger error accuses.
    return Error <= 32 * Own.Error           ? Agreement::WithinSpread
           : Error <= 1e4 * Own.Error + 1e-4 ? Agreement::Unchecked
                                             : Agreement::Differs;
  if (Own.IsOnlyPermuted)
    return D.Permuted ? Agreement::WithinSpread : Agreement::Differs;
  return D.Words <= 4 * Own.Words + 16 ? Agreement::WithinSpread
                                       : Agreement::Unchecked;
}

static std::string describe(const RegionDifference &D, double Error,
                            uint64_t Launch) {
  return format(
      "launch {0} leaves {1} of {2} different{3}; at byte {4}, {5:x8} is "
      "now {6:x8}",
      Launch, counted(D.Words, "word"),
      D.Name.empty() ? sized(D.Bytes) + " allocation"
                     : "'" + demangleSymbol(D.Name).Name + "'",
      Error < 1 ? format(" (largest relative error {0:e1})", Error) : "",
      D.Offset, D.Expected, D.Found);
}

static std::string describeFailure(StringRef How, uint64_t Launch) {
  auto [Kind, Error] = How.split(' ');
  return Kind == "hang" ? format("launch {0} does not end", Launch)
         : Kind == "fault"
             ? format("launch {0} faults ({1})", Launch, Error)
             : format("launch {0} is refused ({1})", Launch, Error);
}

std::optional<SampleVerdict> judgeSample(const SampledLaunch &Sample,
                                         const KernelCode &Control,
                                         const std::string &Digest,
                                         double Tolerance) {
  auto Build = Sample.Builds.find(Digest);
  if (Build != Sample.Builds.end() && !Build->second.Failure.empty())
    return {{Agreement::Fails,
             describeFailure(Build->second.Failure, Sample.Launch)}};
  if (runsOf(Sample, Digest).empty() || runsOf(Sample, Sample.Control).empty())
    return std::nullopt;
  if (controlDisagrees(Sample, Control))
    return {{Agreement::Unchecked,
             "built again unchanged, it gives another result than the "
             "program's kernel; is the program built from this source, with "
             "these flags?"}};

  const ReplayRun &Run = Build->second.Runs.front();
  std::map<uint64_t, OwnSpread> Spread = spreadOf(Sample, Control);
  // The control may by chance have kept one order of its atomics.
  bool MayBeOrder =
      !Spread.empty() ||
      (Control.DependsOnOrder &&
       (runsOf(Sample, Sample.Control).size() < 2 ||
        any_of(Run.Differences, [](auto &D) { return D.Permuted; })));
  SampleVerdict Verdict{Spread.empty() ? Agreement::Same
                                       : Agreement::WithinSpread};
  for (const RegionDifference &D : Run.Differences) {
    double Error = errorOf(D, Control);
    auto Own = Spread.find(D.Region);
    Agreement Result = Own != Spread.end()
                           ? compareWithSpread(D, Error, Own->second)
                       : MayBeOrder && D.Permuted     ? Agreement::Unchecked
                       : Spread.empty() && MayBeOrder ? Agreement::Unchecked
                                                      : Agreement::Differs;
    if (Result != Agreement::WithinSpread && Error <= Tolerance) {
      Result = Agreement::Rounding;
      Verdict.Error = std::max(Verdict.Error, Error);
    }
    if (Result <= Verdict.Result)
      continue;
    Verdict.Result = Result;
    Verdict.Detail = describe(D, Error, Sample.Launch);
    if (Result == Agreement::Unchecked)
      Verdict.Detail.insert(0,
                            "the order of its threads may or may not explain "
                            "that ");
  }
  return Verdict;
}

std::vector<const SampledLaunch *> samplesOf(const Answer &Got,
                                             const KernelCode &Control) {
  std::vector<const SampledLaunch *> Found;
  for (const SampledLaunch &Sample : Got.Samples)
    if (Sample.Control == Control.Digest)
      Found.push_back(&Sample);
  return Found;
}

std::string whyNotReplayed(const Answer &Got, const KernelCode &Control) {
  if (!Control.Obstacle.empty())
    return Control.Obstacle;
  std::string Name = replayName(Control.Symbol);
  auto Skipped = Got.Skipped.find(Name);
  auto Total = Got.Totals.find(Name);
  std::string Why = Skipped != Got.Skipped.end()       ? Skipped->second
                    : !samplesOf(Got, Control).empty() ? "time"
                    : Total != Got.Totals.end() && Total->second.InGraphs != 0
                        ? "graph"
                        : "";
  return StringSwitch<std::string>(Why)
      .Case("", "the answer is for other code, or other options")
      .Case("graph", "it is launched from a graph, or while one is captured")
      .Case("host", "it can reach the host's memory")
      .Case("peer", "it can reach the memory of another GPU or process")
      .Case("memory", "the GPU has too little free memory to save its state")
      .Case("time", "the time for replays ran out; --replay-budget adds more")
      .Case("threads", "another thread of the program did not pause")
      .Case("architecture", "no build of it runs on that GPU")
      .Case("arguments", "its arguments do not fit the rebuilt kernel")
      .Case("launch", "the program's own launch is refused")
      .Case("reference", "unchanged, it faults or does not end by itself")
      .Default("the driver reported " + Why);
}

namespace {

/// The quartiles of several samples, each weighted by the launches it stands
/// for.
struct WeightedTimes {
  void add(std::vector<uint64_t> Samples, double Weight) {
    sort(Samples);
    size_t Last = Samples.size() - 1;
    Low += Weight * Samples[Last / 4];
    Median += Weight * (Samples[Last / 2] + Samples[(Last + 1) / 2]) / 2;
    High += Weight * Samples[Last - Last / 4];
  }

  double Low = 0, Median = 0, High = 0;
};

} // namespace

static std::optional<Speedup> speedupOf(ArrayRef<const SampledLaunch *> Samples,
                                        const std::string &Digest,
                                        uint64_t Launches) {
  WeightedTimes Control, Build;
  for (const SampledLaunch *Sample : Samples) {
    auto Own = Sample->Builds.find(Digest),
         Old = Sample->Builds.find(Sample->Control);
    if (Own == Sample->Builds.end() || Old == Sample->Builds.end() ||
        Own->second.Nanoseconds.empty() || Old->second.Nanoseconds.empty())
      continue;
    uint64_t Next = std::max(Launches, Sample->Launch) + 1;
    for (const SampledLaunch *Other : Samples)
      if (Other->Launch > Sample->Launch)
        Next = std::min(Next, Other->Launch);
    // Late samples would otherwise stand for nearly the whole run.
    double Weight = std::min(Next - Sample->Launch, 3 * Sample->Launch);
    Control.add(Old->second.Nanoseconds, Weight);
    Build.add(Own->second.Nanoseconds, Weight);
  }
  if (Control.Low == 0 || Build.Low == 0)
    return std::nullopt;
  return Speedup{Control.Median / Build.Median, Control.Low / Build.High,
                 Control.High / Build.Low};
}

KernelRun judgeRun(const Answer &Got, const KernelCode &Control,
                   const std::string &Digest, double Tolerance) {
  std::string Name = replayName(Control.Symbol);
  std::vector<const SampledLaunch *> Samples = samplesOf(Got, Control);
  KernelRun R{.Kernel = demangleSymbol(originalSymbol(Control.Symbol)).Name,
              .Result = Agreement::Same,
              .Share = Got.shareOf(Name)};
  for (const SampledLaunch *Sample : Samples) {
    auto Verdict = judgeSample(*Sample, Control, Digest, Tolerance);
    if (!Verdict)
      continue;
    ++R.Launches;
    R.Error = std::max(R.Error, Verdict->Error);
    const SampledBuild &Build = Sample->Builds.at(Digest);
    R.IsFarSlower |= Build.IsFarSlower;
    R.PrintsAlike &= Build.Runs.empty() || Build.Runs[0].PrintsAlike ||
                     Verdict->Result == Agreement::WithinSpread;
    if (Verdict->Result > R.Result)
      std::tie(R.Result, R.Detail) = std::tie(Verdict->Result, Verdict->Detail);
  }
  if (R.Launches == 0)
    std::tie(R.Result, R.Detail) =
        std::pair(Agreement::Unchecked, whyNotReplayed(Got, Control));
  auto Total = Got.Totals.find(Name);
  uint64_t Launches = Total == Got.Totals.end() ? 0 : Total->second.Launches;
  if (R.Result < Agreement::Unchecked && !R.IsFarSlower)
    R.Speed = speedupOf(Samples, Digest, Launches);
  if (auto Own = speedupOf(Samples, ProgramBuild, Launches); Own && R.Speed)
    R.Speed->Noise = std::abs(Own->Median - 1);
  return R;
}

} // namespace regfix
