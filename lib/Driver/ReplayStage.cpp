//===- ReplayStage.cpp - Puts the fixes of a round to a replay ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ReplayStage.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Replay/Judge.h"
#include "regfix/Report/ReplayFindings.h"
#include "regfix/Select/Trials.h"

#include <variant>

using namespace llvm;

namespace regfix {

Error ReplayStage::answer(const Plan &Asked, const Unit &Any) {
  // An answer names each build by its code, so it serves whatever the plan was.
  Got = Gpu.Options.ExportFolder.empty() ? Gpu.lastGiven() : nullptr;
  if (!Got)
    if (Error E = Gpu.ask(Asked, Any.Command, Any.Tools).moveInto(Got))
      return E;
  if (Error E = checkAnswer(*Got, Gpu.output()))
    return E;
  if (Got->Status != 0)
    return fail("the command ended with status {0} under the replay; if it "
                "fails by itself too, try --isolate{1}{2}",
                Got->Status, Gpu.output().empty() ? "" : ":\n  ", Gpu.output());
  return Error::success();
}

static Focus focusOn(const Answer &Survey) {
  constexpr double LeastShare = 0.02;
  Focus Kept{std::set<std::string>(), std::set<std::string>()};
  for (const auto &[Name, Total] : Survey.Totals) {
    Kept.Fixed->insert(Name);
    if (Survey.shareOf(Name) >= LeastShare)
      Kept.Tuned->insert(Name);
  }
  return Kept;
}

Error ReplayStage::focus(ArrayRef<Unit *> Units, SelectionOptions &Options) {
  // Up to here, building for every kernel costs less than waiting for a run.
  constexpr size_t FewFiles = 8;
  const Answer *Given = Gpu.lastGiven();
  if (Given && Gpu.Options.ExportFolder.empty()) {
    Kept = Given->Kept;
  } else if (Given) {
    Kept = focusOn(*Given);
  } else if (Units.size() > FewFiles && !Gpu.Options.runsHere()) {
    Kept.Tuned.emplace();
  } else if (Units.size() > FewFiles && Gpu.Options.EditedFile.empty()) {
    if (Error E = Files.prepare(*Units[0]))
      return E;
    if (Error E = answer(Plan(Plan::Mode::Time, "survey"), *Units[0]))
      return E;
    Kept = focusOn(*Got);
  }
  auto IsIn = [](std::optional<std::set<std::string>> Names) {
    return [Names](const KernelId &K) {
      return !Names || Names->contains(replayName(K.Symbol));
    };
  };
  Options.IsFixed = IsIn(Kept.Fixed);
  Options.IsTuned = IsIn(Kept.Tuned);
  Options.ExplainOnly = !Gpu.Options.EditedFile.empty();
  if (Options.ExplainOnly && none_of(Units, [&](const Unit *U) {
        return U->Closure.contains(Gpu.Options.EditedFile);
      }))
    return fail("no CUDA file of this run reads '{0}'", Gpu.Options.EditedFile);
  return Error::success();
}

Expected<std::vector<ReplayTrial>>
ReplayStage::trialsOfEdit(const Unit &U, const Kernels &Measured) const {
  const std::string &File = Gpu.Options.EditedFile;
  if (!U.Closure.contains(File))
    return std::vector<ReplayTrial>();
  auto Text = readFile(Gpu.Options.EditedCopy);
  if (!Text)
    return Text.takeError();
  ReplayTrial T{
      .Description = "use " + Gpu.Options.EditedCopy,
      .Changes = {{File, 0, unsigned(Sources.text(File).size()), 0, *Text}}};
  for (const Kernel &K : Measured)
    T.Kernels.insert(K.Id);
  return std::vector{T};
}

Expected<std::shared_ptr<const Image>>
ReplayStage::imageOf(Unit &U, const Architecture &Arch, const Edits &Changes,
                     unsigned PatienceSeconds) {
  std::string Key = digest(serialize(U.Command, Arch, coalesce(Changes)));
  if (std::scoped_lock Guard(Lock); Images.contains(Key))
    return Images[Key];
  auto Edited = Sources.with(Changes);
  auto Built =
      Edited
          ? Files.builder().image(
                {U.Command, U.Tools, Arch, {*Edited}, nullptr, PatienceSeconds})
          : Edited.takeError();
  if (!Built)
    return Built.takeError();
  std::scoped_lock Guard(Lock);
  return Images.try_emplace(Key, std::make_shared<Image>(std::move(*Built)))
      .first->second;
}

/// The kernels of \p U whose code is another with \p Changes.
Expected<ReplayStage::Pairs> ReplayStage::build(Unit &U, const Edits &Changes,
                                                ArrayRef<ArgumentMap> Maps) {
  Pairs Changed;
  for (const Architecture *Arch : Gpu.architecturesOf(U.Command)) {
    auto Control = imageOf(U, *Arch, {}, 0);
    // Unrolling inlined loops can keep the compiler busy for hours.
    auto Edited = Control
                      ? imageOf(U, *Arch, Changes, 20 + 5 * (*Control)->Seconds)
                      : Control.takeError();
    if (!Edited)
      return Edited.takeError();
    for (const KernelCode &Old : (*Control)->Kernels) {
      KernelBuild New = KernelBuild::of(*Edited, Old.Symbol, Maps);
      if (!New.Code)
        return reject("kernel '{0}' is missing from the rebuild",
                      demangleSymbol(Old.Symbol).Name);
      if (New.Code->Digest != Old.Digest)
        Changed.push_back(
            {{U.file(), Old.Symbol, Arch->Real}, {*Control, &Old}, New});
    }
  }
  return Changed;
}

static bool reaches(const KernelIds &Kernels, const KernelId &K) {
  return any_of(Kernels, [&](const KernelId &Own) {
    return replayName(Own.Symbol) == replayName(K.Symbol);
  });
}

Error ReplayStage::buildBatch(Unit &U, ArrayRef<ReplayTrial *> Trials,
                              std::map<ReplayTrial *, Pairs> &Changed) {
  Edits Changes;
  std::vector<ArgumentMap> Maps;
  for (const ReplayTrial *T : Trials) {
    append_range(Changes, T->Changes);
    append_range(Maps, T->Arguments);
  }
  auto Built = build(U, Changes, Maps);
  if (!Built && (!Built.errorIsA<CodeRejected>() || Trials[0]->Fixes.empty()))
    return Built.takeError();
  if (!Built && Trials.size() == 1) {
    Trials[0]->Problem = toString(Built.takeError());
    return Error::success();
  }
  if (!Built) {
    consumeError(Built.takeError());
    return joinErrors(
        buildBatch(U, Trials.take_front(Trials.size() / 2), Changed),
        buildBatch(U, Trials.drop_front(Trials.size() / 2), Changed));
  }
  std::scoped_lock Guard(Lock);
  for (ReplayTrial *T : Trials)
    copy_if(*Built, std::back_inserter(Changed[T]),
            [&](const Pair &P) { return reaches(T->Kernels, P.Id); });
  return Error::success();
}

std::vector<Replayed> ReplayStage::resultsOf(const Pairs &Changed) const {
  std::vector<Replayed> Results;
  for (const Pair &P : Changed) {
    std::string Name = replayName(P.Id.Symbol);
    const KernelCode &Control = *P.Control.Code;
    // Of a kernel's builds for several architectures, the GPU runs one.
    bool RanOther = samplesOf(*Got, Control).empty() &&
                    any_of(Changed, [&](const Pair &Other) {
                      return Other.Id.Symbol == P.Id.Symbol &&
                             !samplesOf(*Got, *Other.Control.Code).empty();
                    });
    if (!Got->Totals.contains(Name) || RanOther)
      continue;
    Results.push_back(
        judge(*Got, Control, P.Edited.Code->Digest, Gpu.Options.Tolerance));
    Results.back().Id = P.Id;
  }
  return Results;
}

/// As mapAll(), for work that has no result.
template <typename Item, typename Function>
static Error forAll(ArrayRef<Item> Items, size_t Threads, Function Work) {
  return mapAll<std::monostate>(Items, Threads,
                                [&](const Item &I) -> Expected<std::monostate> {
                                  if (Error E = Work(I))
                                    return E;
                                  return std::monostate();
                                })
      .takeError();
}

Error ReplayStage::run(ArrayRef<FileTrials> All) {
  std::vector<std::pair<Unit *, std::vector<ReplayTrial *>>> Batches;
  for (auto [U, Measured, Trials] : All) {
    Targets.push_back(U);
    for (const Kernel &K : *Measured)
      Places.try_emplace(replayName(K.Id.Symbol), K.Where);
    for (std::vector<ReplayTrial *> &Some : packTrials(*Trials))
      Batches.emplace_back(U, std::move(Some));
  }
  // The controls come first, or each batch would build its own.
  if (Error E = forAll(All, Files.Options.Jobs, [&](const FileTrials &F) {
        return F.Trials->empty() ? Error::success()
                                 : build(*F.U, {}, {}).takeError();
      }))
    return E;
  std::map<ReplayTrial *, Pairs> Changed;
  if (Error E =
          forAll(ArrayRef(Batches), Files.Options.Jobs, [&](const auto &Batch) {
            return buildBatch(*Batch.first, Batch.second, Changed);
          }))
    return E;

  Plan Asked(Plan::Mode::Time);
  Asked.Kept = Kept;
  // The survey has taken one run's time.
  if (Kept.Fixed)
    Asked.Percent = 40;
  for (const FileTrials &F : All)
    for (ReplayTrial &T : *F.Trials)
      for (const Pair &P : Changed[&T])
        if (P.Control.Code->Obstacle.empty())
          Asked.add(P.Control, P.Edited);
  if (Error E = answer(Asked, *All.front().U))
    return E;

  for (const FileTrials &F : All) {
    for (ReplayTrial &T : *F.Trials) {
      T.Results = resultsOf(Changed[&T]);
      if (!T.Results.empty())
        Judged.push_back(T);
    }
  }
  return Error::success();
}

Expected<std::map<KernelId, std::string>>
ReplayStage::flaws(Unit &U, const Edits &Changes) {
  std::map<KernelId, std::string> Flaws;
  auto Measured = Files.measure(U, {Sources});
  if (!Measured)
    return Measured.takeError();
  if (none_of(*Measured, [&](const Kernel &K) {
        return Got->Totals.contains(replayName(K.Id.Symbol));
      }))
    return Flaws;
  auto Changed = build(U, Changes, {});
  if (!Changed)
    return Changed.takeError();
  for (const Replayed &R : resultsOf(*Changed))
    for (const Kernel &K : *Measured)
      if (K.Id.Arch == R.Id.Arch && reaches({K.Id}, R.Id))
        Flaws[K.Id] = flawOf(R, Allowed);
  return Flaws;
}

Error ReplayStage::report(const Edits &Made, Report &To) {
  // Every file has failed.
  if (!Got)
    return Error::success();
  std::vector<Replayed> Final;
  for (Unit *U : Targets) {
    if (!U->reads(Made) || !U->Unmeasurable.empty())
      continue;
    auto Changed = build(*U, Made, {});
    if (!Changed)
      return Changed.takeError();
    append_range(Final, resultsOf(*Changed));
  }

  ReplayReport Summary{
      Got->Device, std::max(Gpu.runs(), Got->Runs), {}, Judged};
  for (const auto &[Name, Total] : Got->Totals) {
    KernelTime &K = Summary.Kernels.emplace_back(
        KernelTime{demangleSymbol(Name).Name, Places[Name], Total.Launches,
                   Total.Nanoseconds * 1e-9, Got->shareOf(Name)});
    auto IsOwn = [&](const Replayed &R) {
      return replayName(R.Id.Symbol) == Name;
    };
    if (auto Own = find_if(Final, IsOwn); Own != Final.end())
      K.Fixed = *Own;
    std::vector<Replayed> Tried;
    for (const ReplayTrial &T : Judged)
      copy_if(T.Results, std::back_inserter(Tried), IsOwn);
    if (!Tried.empty() && all_of(Tried, [](const Replayed &R) {
          return R.Result == Agreement::Unchecked;
        }))
      K.Unchecked = Tried.front().Detail;
  }
  stable_sort(Summary.Kernels,
              [](auto &A, auto &B) { return A.Seconds > B.Seconds; });

  for (Outcome &O : To.Outcomes)
    if (O.Result == Verdict::Fixed)
      copy_if(Final, std::back_inserter(O.Launched), [&](const Replayed &R) {
        return reaches(O.Found.Kernels, R.Id);
      });
  if (Kept.Tuned && Kept.Tuned->empty() && !Kept.Fixed)
    To.Remarks.push_back(
        {{},
         "tuned no kernel, because there are many files; give "
         "--replay-export and --replay-results together to tune the hottest"});
  addReplay(std::move(Summary), To);
  return Error::success();
}

} // namespace regfix
