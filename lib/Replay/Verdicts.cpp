//===- Verdicts.cpp - Reads an answer for result and for time -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Replay/Verdicts.h"
#include "regfix/Core/Demangle.h"

#include "llvm/ADT/StringSwitch.h"
#include <cmath>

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
  if (D.Format)
    return D.FloatError;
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
  double Units = 0;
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
             S.IsOnlyPermuted && D.Permuted, std::max(S.Units, D.Units)};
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
  // Few digits leave little room between another order and another result.
  if (D.Format && !Own.IsOnlyPermuted)
    return D.Units <= 4 * Own.Units ? Agreement::WithinSpread
                                    : Agreement::Unchecked;
  if (!D.Format && Own.Error <= LargestRounding)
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
      Error >= 1 ? ""
      : D.Format ? format(" (by up to {0} in the last place of {1})",
                          counted(std::ceil(D.Units), "unit"), D.Format->Name)
                 : format(" (largest relative error {0:e1})", Error),
      D.Offset, D.Expected, D.Found);
}

static std::string describeFailure(StringRef How, uint64_t Launch) {
  auto [Kind, Error] = How.split(' ');
  if (Kind == "crowded")
    return format("launch {0} is refused room for all its blocks at once, and "
                  "they wait for each other",
                  Launch);
  return Kind == "hang" ? format("launch {0} does not end", Launch)
         : Kind == "fault"
             ? format("launch {0} faults ({1})", Launch, Error)
             : format("launch {0} is refused ({1})", Launch, Error);
}

static std::optional<SampleVerdict> judgeResult(const SampledLaunch &Sample,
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
    if (Result != Agreement::WithinSpread &&
        (Error <= Tolerance || (D.Format && D.Units <= D.Format->Tolerance))) {
      Verdict.Units = std::max(Verdict.Units, D.Units);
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

std::optional<SampleVerdict> judgeSample(const SampledLaunch &Sample,
                                         const KernelCode &Control,
                                         const std::string &Digest,
                                         double Tolerance) {
  auto Build = Sample.Builds.find(Digest);
  if (Build == Sample.Builds.end())
    return std::nullopt;
  if (Build->second.Failure == "launch CUDA_ERROR_OUT_OF_MEMORY")
    return {{Agreement::Unchecked,
             "the GPU has too little free memory to launch the new build"}};
  if (Build->second.Failure == "rule")
    return {{Agreement::Unchecked,
             "the edit changes how it is launched, and the new launch does not "
             "follow from the old one's shape and arguments"}};
  auto Verdict = judgeResult(Sample, Control, Digest, Tolerance);
  // The rebuilt program may pass other arguments, and expect another result.
  if (Build->second.HasOtherGrid &&
      (!Verdict || Verdict->Result >= Agreement::Fails))
    return {{Agreement::Unchecked,
             "the program sizes its grid by occupancy, which the edit changes, "
             "and its arguments or its result may depend on the grid"}};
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
      .Case("graph", "it is launched from a graph that is not run in parts")
      .Case("capture", "it is launched while a graph is being captured")
      .Case("unknown", "it can write to memory that cannot be saved, such as "
                       "the device's heap or what a graph has allocated")
      .Case("variable", "it can write to a variable through a pointer, or to "
                        "one that was not found in the program")
      .Case("managed", "the host may use its managed memory while it runs")
      .Case("elsewhere", "memory that it is not known to write changed while "
                         "it ran")
      .Case("busy", "earlier work did not end in time, and may be waiting for "
                    "the host; --replay-budget waits longer")
      .Case("waits", "it did not end in time, and may be waiting for the host "
                     "or another kernel; --replay-budget waits longer")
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

  void add(const WeightedTimes &More, double Weight) {
    Low += Weight * More.Low;
    Median += Weight * More.Median;
    High += Weight * More.High;
  }

  double Low = 0, Median = 0, High = 0;
};

} // namespace

/// Each shape counts by the time that the program has spent in it.
static std::optional<Speedup> speedupOf(ArrayRef<const SampledLaunch *> Samples,
                                        const std::string &Digest,
                                        Answer::Total Sum) {
  auto IsTimed = [](const SampledLaunch &Sample, const std::string &Id) {
    return Sample.Builds.contains(Id) &&
           !Sample.Builds.at(Id).Nanoseconds.empty();
  };
  std::map<std::string, std::vector<const SampledLaunch *>> ByShape;
  for (const SampledLaunch *Sample : Samples)
    if (IsTimed(*Sample, Digest) && IsTimed(*Sample, Sample->Control))
      ByShape[Sample->Shape].push_back(Sample);

  WeightedTimes Control, Build;
  for (const auto &[Shape, Some] : ByShape) {
    auto [Launches, Nanoseconds] = Sum.Shapes[Shape];
    Sum.Shapes.erase(Shape);
    WeightedTimes Old, New;
    for (const SampledLaunch *Sample : Some) {
      uint64_t Next = std::max(Launches, Sample->OfShape) + 1;
      for (const SampledLaunch *Other : Some)
        if (Other->OfShape > Sample->OfShape)
          Next = std::min(Next, Other->OfShape);
      // Late samples would otherwise stand for nearly the whole run.
      double Weight = std::min(Next - Sample->OfShape, 3 * Sample->OfShape);
      Old.add(Sample->Builds.at(Sample->Control).Nanoseconds, Weight);
      New.add(Sample->Builds.at(Digest).Nanoseconds, Weight);
    }
    double Scale =
        Nanoseconds == 0 || Old.Median == 0 ? 1 : Nanoseconds / Old.Median;
    Control.add(Old, Scale);
    Build.add(New, Scale);
  }
  if (Control.Low == 0 || Build.Low == 0)
    return std::nullopt;
  // A shape that was not timed shares in a loss, but not in a gain.
  double Loss = std::max(1.0, Build.Median / Control.Median);
  for (const auto &[Shape, Rest] : Sum.Shapes) {
    Control.add(WeightedTimes{1, 1, 1}, Rest.Nanoseconds);
    Build.add(WeightedTimes{Loss, Loss, Loss}, Rest.Nanoseconds);
  }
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
    R.Units = std::max(R.Units, Verdict->Units);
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
  Answer::Total Sum =
      Total == Got.Totals.end() ? Answer::Total() : Total->second;
  if (R.Result < Agreement::Unchecked && !R.IsFarSlower)
    R.Speed = speedupOf(Samples, Digest, Sum);
  if (auto Own = speedupOf(Samples, ProgramBuild, Sum); Own && R.Speed)
    R.Speed->Noise = std::abs(Own->Median - 1);
  return R;
}

} // namespace regfix
