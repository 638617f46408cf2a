//===- ReplayJudge.cpp - Evaluates patches on real launches ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ReplayJudge.h"
#include "regfix/Core/Bisect.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Replay/Verdicts.h"
#include "regfix/Report/ReplayFindings.h"

using namespace llvm;

namespace regfix {

Error ReplayJudge::answer(const Plan &Asked, const Unit &Any) {
  // An answer names each build by its code, so it serves whatever the plan was.
  Got = Gpu.Options.ExportFolder.empty() ? Gpu.lastGiven() : nullptr;
  if (!Got)
    if (Error E = Gpu.ask(Asked, Any.Command, Any.Tools).moveInto(Got))
      return E;
  if (Error E = checkAnswer(*Got, Gpu.output()))
    return E;
  std::set<std::string> Planned = Asked.kernels();
  IsForeign = Got->PlanId != Asked.id() && !Planned.empty() &&
              none_of(Planned, [&](const std::string &Name) {
                return Got->Totals.contains(Name);
              });
  if (Got->Status == 0)
    return Error::success();
  return fail("the command ended with status {0} under the replay{1}{2}{3}",
              Got->Status,
              !Got->StatusAlone ? ""
              : *Got->StatusAlone == 0
                  ? ", but succeeds by itself. Unless it fails now and then or "
                    "depends on timing, that is a fault of cuda-regfix: please "
                    "report it"
                  : format(", and with {0} by itself; try --isolate",
                           *Got->StatusAlone),
              Gpu.output().empty() ? "" : ":\n  ", Gpu.output());
}

static Focus focusOn(const Answer &Profile) {
  constexpr double LeastShare = 0.02;
  Focus Kept{std::set<std::string>(), std::set<std::string>()};
  for (const auto &[Name, Total] : Profile.Totals) {
    Kept.Launched->insert(Name);
    if (Profile.shareOf(Name) >= LeastShare)
      Kept.Hot->insert(Name);
  }
  return Kept;
}

/// The kernels that tuning would build variants of. A file that cannot be built
/// is reported later.
size_t ReplayJudge::tunableKernels(ArrayRef<Unit *> Units) {
  std::atomic<size_t> Count = 0;
  enum Task : uint8_t { Measure, BuildControl, Parse, Tasks };
  forEachIndex(Tasks * Units.size(), Files.Options.Jobs, [&](size_t I) {
    Unit &U = *Units[I / Tasks];
    if (errorToBool(Files.prepare(U)) || !U.Unmeasurable.empty() ||
        !U.Settings.Checks.Enabled.contains("regfix-timed-tuning"))
      return;
    // These two would otherwise be done later, while all variants wait.
    if (I % Tasks == BuildControl)
      consumeError(build(U, {}, {}).takeError());
    else if (I % Tasks == Parse)
      consumeError(Files.allViews(U, Sources).takeError());
    else if (auto All = expectedToOptional(Files.measure(U, {Sources})))
      Count += All->size() / U.Command.Architectures.size();
  });
  return Count;
}

Error ReplayJudge::focus(ArrayRef<Unit *> Units, SelectionOptions &Options) {
  // Up to here, building for every kernel costs less than waiting for a run.
  constexpr size_t FewFiles = 8, FewKernels = 3;
  const Answer *Given = Gpu.lastGiven();
  if (Given && Gpu.Options.ExportFolder.empty()) {
    Kept = Given->Kept;
  } else if (Given) {
    Kept = focusOn(*Given);
  } else if (Units.size() > FewFiles && !Gpu.Options.runsHere()) {
    Kept.Hot.emplace();
  } else if (Gpu.Options.runsHere() && Options.Mode == RunMode::Replay &&
             (Units.size() > FewFiles || tunableKernels(Units) > FewKernels)) {
    if (Error E = Files.prepare(*Units[0]))
      return E;
    if (Error E = answer(Plan(PlanMode::Time, "profile"), *Units[0]))
      return E;
    // A process that skips its exit handlers may have told of no launch.
    if (!Got->Totals.empty())
      Kept = focusOn(*Got);
    if (Units.size() <= FewFiles)
      Kept.Launched.reset();
  }
  auto IsIn = [](std::optional<std::set<std::string>> Names) {
    return [Names](const KernelId &K) {
      return !Names || Names->contains(replayName(K.Symbol));
    };
  };
  Options.IsLaunched = IsIn(Kept.Launched);
  Options.IsHot = IsIn(Kept.Hot);
  if (Options.Mode == RunMode::ReplayEdit && none_of(Units, [&](const Unit *U) {
        return U->Closure.contains(Gpu.Options.EditedFile);
      }))
    return fail("no CUDA file of this run reads '{0}'", Gpu.Options.EditedFile);
  return Error::success();
}

/// The compilers spell the names of lambdas differently, so a kernel that is
/// not in \p Launches goes by the others of its template.
static Relaunch relaunchOf(const KernelCode &Old,
                           const std::map<std::string, Relaunch> &Launches) {
  auto [Name, BaseName] = demangleSymbol(Old.Symbol);
  Relaunch Found{Old.Symbol};
  for (const auto &[Own, Now] : Launches) {
    if (Own == Name)
      return demangleSymbol(Now.KernelSymbol).Name == Name
                 ? Relaunch{Old.Symbol, Now.Rules}
                 : Now;
    if (StringRef(Own).contains("lambda") &&
        demangleSymbol(Now.KernelSymbol).BaseName == BaseName)
      append_range(Found.Rules, Now.Rules);
  }
  return Found;
}

/// The kernels of \p U whose code or launches are others in \p Other.
Expected<ReplayJudge::Pairs> ReplayJudge::pairUp(
    Unit &U, const FileVersion &Other, ArrayRef<ArgumentMap> Maps,
    const std::map<std::string, Relaunch> &Launches, bool MayRemove) {
  Pairs Changed;
  for (const Architecture *Arch : Gpu.architecturesOf(U.Command)) {
    SharedImage Control, Edited = std::make_shared<Image>();
    if (Error E = Files.builder()
                      .image({U.Command, U.Tools, *Arch, {Sources}})
                      .moveInto(Control))
      return E;
    // Unrolling inlined loops can keep the compiler busy for hours.
    unsigned Patience = MayRemove ? 0 : 20 + 5 * Control->Seconds;
    if (Other.U)
      if (Error E = Other.Files->builder()
                        .image({Other.U->Command,
                                Other.U->Tools,
                                *Arch,
                                {Other.Sources},
                                nullptr,
                                Patience})
                        .moveInto(Edited))
        return E;
    for (const KernelCode &Old : Control->Kernels) {
      Relaunch Now = relaunchOf(Old, Launches);
      KernelBuild New = KernelBuild::of(Edited, Now.KernelSymbol, Maps);
      New.Rules = Now.Rules;
      if (!New.Code && !MayRemove)
        return reject("kernel '{0}' is missing from the rebuild",
                      demangleSymbol(Old.Symbol).Name);
      // A fast kernel that the edits add takes the original's launches.
      auto IsFast = [&](const KernelCode &K) {
        return K.Symbol != originalSymbol(K.Symbol) &&
               replayName(K.Symbol) == replayName(Old.Symbol);
      };
      if (auto Fast = find_if(Edited->Kernels, IsFast);
          Fast != Edited->Kernels.end() && none_of(Control->Kernels, IsFast))
        New.Code = &*Fast;
      if (!New.Code || New.id() != Old.Digest)
        Changed.push_back(
            {{U.file(), Old.Symbol, Arch->Real}, {Control, &Old}, New});
    }
  }
  return Changed;
}

/// An edit to a launch needs no build, only its rule.
Expected<ReplayJudge::Pairs> ReplayJudge::build(Unit &U, Edits Changes,
                                                ArrayRef<ArgumentMap> Maps) {
  std::map<std::string, Relaunch> Launches;
  const std::set<Edit> All(Changes.begin(), Changes.end());
  for (const Fix &Known : make_second_range(LaunchFixes)) {
    Edits Own = Known.edits();
    if (!all_of(Own, [&](const Edit &E) { return All.contains(E); }))
      continue;
    erase_if(Changes, [&](const Edit &E) { return is_contained(Own, E); });
    for (const auto &[Symbol, Rule] : Known.Launches)
      Launches[demangleSymbol(Symbol).Name] = {Symbol, {Rule}};
  }
  auto Text = Sources.with(Changes);
  return Text ? pairUp(U, {&Files, &U, *Text}, Maps, Launches)
              : Text.takeError();
}

static bool reaches(const KernelIds &Kernels, const KernelId &K) {
  return any_of(Kernels, [&](const KernelId &Own) {
    return replayName(Own.Symbol) == replayName(K.Symbol);
  });
}

Error ReplayJudge::buildTogether(ArrayRef<Pending *> Pack) {
  const Trial &First = *Pack[0]->Asked;
  std::optional<Error> Failure;
  tryOrBisect(Pack, [&](ArrayRef<Pending *> Some) {
    Edits Changes;
    std::vector<ArgumentMap> Maps;
    for (const Pending *P : Some) {
      append_range(Changes, P->Asked->Changes);
      append_range(Maps, P->Asked->Arguments);
    }
    auto Built = build(Files.Units[First.Unit], Changes, Maps);
    // A fix that does not compile has merely lost; the chosen ones must.
    if (!Built && (!Built.errorIsA<CodeRejected>() || First.Fixes.empty())) {
      Failure = Built.takeError();
      return Attempt::Stop;
    }
    Pairs Changed;
    std::string Problem = toString(std::move(Built).moveInto(Changed));
    for (Pending *P : Some) {
      P->Problem = Problem;
      for (const Pair &Kernel : Changed)
        if (reaches(P->Asked->Kernels, Kernel.Id))
          P->Changed.push_back(Kernel);
    }
    return Problem.empty() ? Attempt::Passed : Attempt::Failed;
  });
  return Failure ? std::move(*Failure) : Error::success();
}

std::vector<KernelRun> ReplayJudge::resultsOf(const Pairs &Changed) const {
  std::vector<KernelRun> Results;
  for (const Pair &P : Changed) {
    std::string Name = replayName(P.Id.Symbol),
                Build = P.Edited.Code ? P.Edited.id() : "";
    const KernelCode &Control = *P.Control.Code;
    auto HasBuild = [&](const Answer *A) {
      return any_of(samplesOf(*A, Control), [&](const SampledLaunch *Sample) {
        return Sample->Builds.contains(Build);
      });
    };
    auto Own = find_if(Replayed, HasBuild);
    const Answer &From = Own != Replayed.end() ? **Own : *Replayed.front();
    // Of a kernel's builds for several architectures, the GPU runs one.
    bool RanOther = samplesOf(From, Control).empty() &&
                    any_of(Changed, [&](const Pair &Other) {
                      return replayName(Other.Id.Symbol) == Name &&
                             !samplesOf(From, *Other.Control.Code).empty();
                    });
    if (!From.Totals.contains(Name) || RanOther)
      continue;
    Results.push_back(judgeRun(From, Control, Build, Gpu.Options.Tolerance));
    KernelRun &R = Results.back();
    R.Id = P.Id;
    if (!P.Edited.Code) {
      R.Detail = "the other version has no such kernel";
      continue;
    }
    // The program would send such a launch to the original.
    if (StringRef Edited = P.Edited.Code->Symbol;
        Edited != originalSymbol(Edited) && R.Result == Agreement::Fails &&
        StringRef(R.Detail).contains("is refused"))
      std::tie(R.Result, R.Detail) = std::pair(
          Agreement::Unchecked, "a launch is too large for its fast kernel");
  }
  return Results;
}

Error ReplayJudge::run(ArrayRef<Pending> All, const Unit &Any) {
  Plan Asked(PlanMode::Time);
  Asked.Kept = Kept;
  // Finding the kernels that are launched has taken one run's time.
  if (Kept.Launched)
    Asked.Percent = 40;
  for (const Pending &T : All)
    for (const Pair &P : T.Changed)
      if (P.Control.Code->Obstacle.empty() && P.Edited.Code)
        Asked.add(P.Control, P.Edited);
  if (!Replayed.empty() && Asked.builds() == 0)
    return Error::success();
  if (Error E = answer(Asked, Any))
    return E;
  Replayed.push_back(Got);
  return Error::success();
}

Error ReplayJudge::endSearch(const Unit &Any) {
  HasEnded = true;
  return Replayed.empty() ? run({}, Any) : Error::success();
}

Expected<std::set<std::string>> ReplayJudge::judge(const ForeignEdit &Change) {
  auto ByFile = mapAll<Pairs>(
      ArrayRef(Change.Files), Files.Options.Jobs, [&](const auto &File) {
        return pairUp(*File.first, File.second, {}, Change.Launches,
                      Change.MayRemoveKernels);
      });
  if (!ByFile)
    return ByFile.takeError();
  Pending All;
  for (const Pairs &Some : *ByFile)
    append_range(All.Changed, Some);
  if (Error E = run(All, *Change.Files.front().first))
    return E;

  Evaluation Answer{.Runs = resultsOf(All.Changed)};
  std::set<std::string> Unlaunched;
  for (const Pair &P : All.Changed)
    Unlaunched.insert(demangleSymbol(originalSymbol(P.Id.Symbol)).Name);
  for (KernelRun &R : Answer.Runs) {
    Unlaunched.erase(R.Kernel);
    R.IsFarSlower &= !Change.IsReversed;
    if (R.Speed && Change.IsReversed)
      R.Speed = {1 / R.Speed->Median, 1 / R.Speed->High, 1 / R.Speed->Low,
                 R.Speed->Noise};
  }
  if (!Answer.Runs.empty())
    Judged.push_back({{.Description = Change.Description}, Answer});
  return Unlaunched;
}

void ReplayJudge::locate(const Kernels &Measured) {
  for (const Kernel &K : Measured)
    Places.try_emplace(replayName(K.Id.Symbol), K.Where);
}

Expected<std::vector<Evaluation>> ReplayJudge::evaluate(const Batch &Asked) {
  constexpr size_t MostBuilds = 24;
  std::vector<Pending> All(Asked.Trials.size());
  // For each unit, the trials of each build. They share no kernel.
  std::map<size_t, std::vector<std::vector<Pending *>>> Packs;
  std::vector<Pending *> WithoutBuild;
  for (auto [T, New] : zip(Asked.Trials, All)) {
    New.Asked = &T;
    if (!Replayed.empty() && none_of(T.Kernels, [&](const KernelId &K) {
          return Got->Totals.contains(replayName(K.Symbol));
        }))
      continue;
    for (const Fix &Known : T.LaunchFixes)
      LaunchFixes.try_emplace(Known.identity(), Known);
    auto &Own = Packs[T.Unit];
    if (!T.Fixes.empty() && T.LaunchFixes.size() == T.Fixes.size()) {
      WithoutBuild.push_back(&New);
      continue;
    }
    auto Room = find_if(Own, [&](const std::vector<Pending *> &Pack) {
      return none_of(Pack, [&](auto *Other) {
        return intersect(T.Kernels, Other->Asked->Kernels);
      });
    });
    if (Room != Own.end())
      Room->push_back(&New);
    else if (Own.size() < MostBuilds)
      Own.push_back({&New});
    else
      New.Problem = format("it was not among the first {0} builds of the file",
                           MostBuilds);
  }
  std::vector<ArrayRef<Pending *>> Builds(WithoutBuild.begin(),
                                          WithoutBuild.end());
  for (const auto &Own : make_second_range(Packs))
    Builds.insert(Builds.end(), Own.begin(), Own.end());
  // The controls come first, or each build would make its own.
  if (Error E = forAll<size_t>(
          to_vector_of<size_t>(make_first_range(Packs)), Files.Options.Jobs,
          [&](size_t I) { return build(Files.Units[I], {}, {}).takeError(); }))
    return E;
  if (Error E =
          forAll(ArrayRef(Builds), Files.Options.Jobs,
                 [&](ArrayRef<Pending *> Pack) { return buildTogether(Pack); }))
    return E;
  if (!HasEnded)
    if (Error E = run(All, Files.Units[Asked.Trials.front().Unit]))
      return E;

  std::vector<Evaluation> Answers;
  for (const auto &[T, Changed, Problem] : All) {
    Answers.push_back({.Problem = Problem, .Runs = resultsOf(Changed)});
    // The symbol of an anonymous kernel differs between builds.
    for (KernelRun &R : Answers.back().Runs)
      for (const KernelId &K : T->Kernels)
        if (K.Arch == R.Id.Arch && reaches({K}, R.Id))
          R.Id = K;
    if (!HasEnded && !Answers.back().Runs.empty())
      Judged.push_back({*T, Answers.back()});
  }
  return Answers;
}

Error ReplayJudge::report(ArrayRef<Unit *> Units, const Edits &Made,
                          Report &To) {
  // Every file has failed.
  if (Replayed.empty())
    return Error::success();
  Got = Replayed.front();
  std::vector<KernelRun> Final;
  for (Unit *U : Units) {
    if (!To.Files.contains(U->file()) || !U->reads(Made) ||
        !U->Unmeasurable.empty())
      continue;
    auto Changed = build(*U, Made, {});
    if (!Changed)
      return Changed.takeError();
    append_range(Final, resultsOf(*Changed));
  }

  for (const KernelOutcome &K : To.Kernels)
    Places.try_emplace(replayName(K.Measured.Id.Symbol), K.Measured.Where);
  ReplayReport Summary{
      Got->Device, std::max(Gpu.runs(), Got->Runs), {}, Judged};
  for (const auto &[Name, Total] : Got->Totals) {
    KernelTime &K = Summary.Kernels.emplace_back(
        KernelTime{demangleSymbol(Name).Name, Places[Name], Total.Launches,
                   Total.Nanoseconds * 1e-9, Got->shareOf(Name)});
    auto IsOwn = [&](const KernelRun &R) {
      return replayName(R.Id.Symbol) == Name;
    };
    if (auto Own = find_if(Final, IsOwn); Own != Final.end())
      K.Fixed = *Own;
    std::vector<KernelRun> Tried;
    for (const EvaluatedTrial &T : Judged)
      copy_if(T.Answer.Runs, std::back_inserter(Tried), IsOwn);
    if (!Tried.empty() && all_of(Tried, [](const KernelRun &R) {
          return R.Result == Agreement::Unchecked;
        }))
      K.Unchecked = Tried.front().Detail;
  }
  stable_sort(Summary.Kernels,
              [](auto &A, auto &B) { return A.Seconds > B.Seconds; });

  for (Outcome &O : To.Outcomes)
    if (O.Result == Verdict::Fixed)
      copy_if(Final, std::back_inserter(O.Launched), [&](const KernelRun &R) {
        return reaches(O.Found.Kernels, R.Id);
      });
  if (IsForeign)
    To.Remarks.push_back(
        {{},
         format("the answer in '{0}' is for another export, whose command "
                "launched none of these kernels",
                Gpu.Options.ResultsFile)});
  if (!Gpu.Options.runsHere() && Kept.Hot && Kept.Hot->empty() &&
      !Kept.Launched)
    To.Remarks.push_back(
        {{},
         "tuned no kernel, because there are many files; give "
         "--replay-export and --replay-results together to tune the hottest"});
  addReplay(std::move(Summary), To);
  return Error::success();
}

} // namespace regfix
