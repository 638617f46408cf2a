//===- Kernels.cpp - Step 1: the kernel and launch that go wrong ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fault.h"
#include "regfix/Core/Bisect.h"
#include "regfix/Core/Parallel.h"

using namespace llvm;

namespace regfix {

Expected<std::vector<bool>> Fault::areGood(ArrayRef<SharedImage> Builds,
                                           Experiments &Runs) const {
  std::vector<bool> Good;
  if (!GoodStatus) {
    Contrast All{Seen.Kernel, Seen.Reference, Builds};
    auto Got = Runs.compare(All, *Seen.Kernel.U);
    if (!Got)
      return Got.takeError();
    for (const SharedImage &Build : Builds)
      Good.push_back(Runs.agrees(**Got, All, Build));
    return Good;
  }
  for (const SharedImage &Build : Builds) {
    std::vector<Contrast> All = Companions;
    All.push_back({Seen.Kernel, Build});
    auto Status = Runs.statusWith(All);
    if (!Status)
      return Status.takeError();
    Good.push_back(*Status == *GoodStatus);
  }
  return Good;
}

Expected<bool> Fault::isGood(Expected<SharedImage> Build,
                             Experiments &Runs) const {
  auto Good = Build ? areGood(*Build, Runs) : Build.takeError();
  if (!Good)
    return Good.takeError();
  return bool(Good->front());
}

/// Of many files, only those whose kernels the command launches.
static Expected<std::vector<Unit *>>
unitsInUse(ArrayRef<Unit *> Units, const Answer &Alone, Experiments &Runs) {
  constexpr size_t FewFiles = 8;
  // After a crash the last launches are missing from the totals.
  if (Units.size() <= FewFiles || Alone.Status != 0)
    return Units.vec();
  auto Builds =
      mapAll<SharedImage>(Units, Runs.Files.Options.Jobs,
                          [&](Unit *U) { return Runs.build(*U, optimised()); });
  if (!Builds)
    return Builds.takeError();
  std::vector<Unit *> Used;
  for (auto [U, Build] : zip(Units, *Builds))
    if (any_of(Build->Kernels, [&](const KernelCode &K) {
          return Alone.Totals.contains(replayName(K.Symbol));
        }))
      Used.push_back(U);
  return Used;
}

/// Each kernel of \p Units unoptimised, to be compared with itself optimised.
static Expected<std::vector<Contrast>> contrastsOf(ArrayRef<Unit *> Units,
                                                   Experiments &Runs) {
  auto Builds = mapAll<std::vector<SharedImage>>(
      Units, Runs.Files.Options.Jobs,
      [&](Unit *U) { return Runs.build(*U, {unoptimised(), optimised()}); });
  if (!Builds)
    return Builds.takeError();
  std::vector<Contrast> All;
  for (auto [U, Pair] : zip(Units, *Builds))
    for (const KernelCode &K : Pair[1]->Kernels)
      if (KernelBuild::of(Pair[0], K.Symbol).Code)
        All.push_back({{U, K.Symbol}, Pair[0], {Pair[1]}});
  return All;
}

static bool isReplayable(const Contrast &C) {
  return codeOf(C.Kernel, C.Others[0]).Obstacle.empty();
}

/// With the exit status as the judge. \p Likeliest is tried first.
static Expected<std::optional<Fault>>
faultByStatus(ArrayRef<Contrast> Launched, ArrayRef<Contrast> Likeliest,
              int BadStatus, Experiments &Runs, StepPrinter Say) {
  auto Good = Runs.statusWith(Launched);
  if (!Good)
    return Good.takeError();
  if (*Good == BadStatus) {
    Say(format("The command ends with status {0} unoptimised too.", BadStatus));
    return std::nullopt;
  }
  auto GoodAgain = Runs.statusWith(Launched, "again");
  auto BadAgain =
      GoodAgain ? Runs.runAlone(*Launched[0].Kernel.U) : GoodAgain.takeError();
  if (!BadAgain)
    return BadAgain.takeError();
  Runs.IsFlaky |= *GoodAgain != *Good;
  if (Runs.IsFlaky)
    return std::nullopt;
  Say(format("The judge is the exit status: {0} optimised, {1} unoptimised.",
             BadStatus, *Good));

  auto Passes = [&](const std::vector<Contrast> &Some) -> Expected<bool> {
    auto Status = Runs.statusWith(Some);
    if (!Status)
      return Status.takeError();
    return *Status == *Good;
  };
  Expected<bool> Suffice = !Likeliest.empty() ? Passes(Likeliest) : false;
  auto Needed =
      Suffice
          ? smallestPassing<Contrast>(*Suffice ? Likeliest : Launched, Passes)
          : Suffice.takeError();
  if (!Needed)
    return Needed.takeError();
  return Fault{Needed->front(), *Good, {Needed->begin() + 1, Needed->end()}};
}

Expected<KernelFindings> findKernel(ArrayRef<Unit *> Units, Experiments &Runs,
                                    StepPrinter Say) {
  auto Alone = Runs.runAlone(*Units.front());
  if (!Alone)
    return Alone.takeError();
  if (Error E = checkAnswer(**Alone, Runs.Gpu.output()))
    return E;
  int Status = (*Alone)->Status;
  auto Used = unitsInUse(Units, **Alone, Runs);
  auto All = Used ? contrastsOf(*Used, Runs) : Used.takeError();
  if (!All)
    return All.takeError();
  std::vector<Contrast> Replayable, Launched, Deviating;
  copy_if(*All, std::back_inserter(Replayable), isReplayable);
  auto Asked = Runs.compare(Replayable, *Units.front());
  if (!Asked)
    return Asked.takeError();
  const Answer &Got = **Asked;

  KernelFindings Result{.Status = Status, .AnyUnit = Units.front()};
  for (const Contrast &C : *All) {
    const KernelCode &Control = codeOf(C.Kernel, C.Reference);
    bool WasSampled = !samplesOf(Got, Control).empty();
    if (!WasSampled && !Got.Totals.contains(replayName(C.Kernel.Symbol)))
      continue;
    Launched.push_back(C);
    (WasSampled ? Result.Launched : Result.NotReplayed).push_back(C.Kernel);
    if (!WasSampled)
      Say(format("Kernel '{0}' is not replayed: {1}.", C.Kernel.name(),
                 whyNotReplayed(Got, codeOf(C.Kernel, C.Others[0]))));
  }
  if (Launched.empty())
    return fail("the command launched no kernel of the files given");

  // In the order of the launches: later kernels may only inherit the damage.
  bool FailsUnoptimised = false;
  for (const SampledLaunch &Sample : Got.Samples) {
    for (const Contrast &C : Launched) {
      auto Always = Runs.deviation(Got, C, C.Reference);
      auto Own = Always ? Always : Runs.deviation(Got, C, C.Others[0]);
      if (!Own || Sample.Control != codeOf(C.Kernel, C.Reference).Digest ||
          any_of(Deviating,
                 [&](auto &D) { return D.Kernel.Symbol == C.Kernel.Symbol; }))
        continue;
      Deviating.push_back(C);
      Result.Suspects.push_back(C.Kernel);
      FailsUnoptimised |= Always.has_value();
      Say(format("1. Kernel '{0}', {1}: {2}.", C.Kernel.name(),
                 Always ? "even unoptimised" : "optimised", Own->Detail));
    }
  }

  if (Status != 0) {
    if (Error E = faultByStatus(Launched, Deviating, Status, Runs, Say)
                      .moveInto(Result.Found))
      return E;
    if (Result.Found) {
      Result.Suspects = {Result.Found->Seen.Kernel};
      Say(format(
          "1. The command works once kernel '{0}' is unoptimised{1}.",
          Result.Suspects[0].name(),
          Result.Found->Companions.empty()
              ? ""
              : format(", with {0}",
                       counted(Result.Found->Companions.size(), "other"))));
    }
  } else if (!Deviating.empty() && !FailsUnoptimised) {
    Say("The judge is device memory, as the unoptimised kernel leaves it.");
    Result.Found = Fault{Deviating.front()};
  }
  if (Result.Suspects.empty() && !Result.Launched.empty())
    Say(format("1. Optimising changes the result of no kernel ({0} replayed).",
               Result.Launched.size()));
  return Result;
}

} // namespace regfix
