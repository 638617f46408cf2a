//===- Rounds.cpp - Chooses the fixes for all files -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rounds.h"
#include "ForeignEdit.h"
#include "KernelReports.h"
#include "MeasureFiles.h"
#include "UnitInRound.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Measure/Process.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace regfix {
namespace {

/// A unit that the user asked for.
struct Target {
  Unit *U = nullptr;
  /// Set once its kernels are in the report.
  std::optional<size_t> Reported;
  /// Under a time budget, what was measured before its turn came.
  std::optional<FileAnalysis> Analysed;
  /// It has been through a round.
  bool WasTried = false;
  /// What earlier rounds searched in vain.
  std::set<std::string> Exhausted;
  /// It has a finding whose fix can win where there is no frame.
  bool GainsWithoutFrame = false;

  /// That of the current round; null if the unit failed.
  std::unique_ptr<FileSelection> Selection;
  WithheldFixes Withheld;
  std::map<KernelId, Note> TriedAdvice;
};
using Targets = SmallVector<Target *>;

class Session {
public:
  Session(Project &Files, const Job &Wanted, Report &Result, Replayer *Gpu)
      : Files(Files), Wanted(Wanted),
        Selecting{Wanted.Allowed, Wanted.AcceptsNoWorse, Wanted.mode()},
        Result(Result), Builder(Result), Unedited(Result.Changes.base()) {
    if (Gpu)
      Replay.emplace(Files, *Gpu, Unedited);
    if (Wanted.Run)
      Command.emplace(*Wanted.Run, Result.Changes);
  }
  Error run(ArrayRef<Unit *> Units);

private:
  using RoundFiles = std::map<const Unit *, UnitInRound>;
  Error fixInRounds(Targets Open);
  Error runCostliestFirst();
  Targets measureAhead(Targets &Unmeasured);
  void reportUntried(const Targets &Unmeasured);
  RoundFiles filesFor(CrossFileProof &Proof, const Patch &Sources);
  void selectInEach(Targets &Open, RoundFiles &Round, const Patch &Sources,
                    unsigned Count);
  void findReaders();
  Error selectByTime(const Targets &Open);
  Error judgeOwnEdit(const Targets &Open);
  Expected<Edits> selectInAll(const Targets &Open, RoundFiles &Round);
  void addPremises(CrossFileProof &Proof, const Edits &Made);
  void reportFailedTrials();
  Kernels reportRebuild(Target &T);
  void report(Target &T, const Kernels &Rebuilt, const Edits &Made,
              const Patch &Before);
  bool mayGainMore(const Target &T, const Kernels &Rebuilt) const;

  Project &Files;
  const Job &Wanted;
  SelectionOptions Selecting;
  Report &Result;
  ReportBuilder Builder;
  const Patch Unedited;
  std::optional<ReplayJudge> Replay;
  std::optional<Workload> Command;
  std::vector<Target> All;
  /// A replay has only one round, in which it combines its fixes.
  Edits LastMade;
};

} // namespace

Error Session::run(ArrayRef<Unit *> Units) {
  for (Unit *U : Units)
    All.emplace_back().U = U;
  if (Replay)
    if (Error E = Replay->focus(Units, Selecting))
      return E;
  if (Error E = Wanted.TimeBudget
                    ? runCostliestFirst()
                    : fixInRounds(Targets(make_pointer_range(All))))
    return E;
  reportFailedTrials();
  Builder.finish();
  if (Command)
    Result.Timings = Command->timings(Result.Changes);
  return Replay ? Replay->report(Units, LastMade, Result) : Error::success();
}

Error Session::fixInRounds(Targets Open) {
  // One fix can open the way for the next, so rounds go on until none is left.
  constexpr unsigned MaxRounds = 8;
  for (unsigned Count = 0; !Open.empty() && Count < MaxRounds; ++Count) {
    Patch Before = Result.Changes;
    CrossFileProof Proof(Files, Before);
    RoundFiles Round = filesFor(Proof, Before);
    selectInEach(Open, Round, Before, Count);
    // A replay asks the other files about every fix that it tries.
    if (Replay)
      findReaders();
    if (Replay && !Open.empty())
      if (Error E = Wanted.mode() == RunMode::ReplayEdit ? judgeOwnEdit(Open)
                                                         : selectByTime(Open))
        return E;
    auto Made = selectInAll(Open, Round);
    // Nothing counts of a round whose builds were cut off.
    if (isPastDeadline()) {
      consumeError(Made.takeError());
      return Error::success();
    }
    if (!Made)
      return Made.takeError();
    if (Error E = Before.with(*Made).moveInto(Result.Changes))
      return E;
    LastMade = *Made;

    Open.clear();
    for (Target &T : All) {
      bool IsReached =
          (T.Reported || T.Selection) && Proof.reaches(*Made, *T.U);
      if (T.Selection && !T.Reported)
        T.Reported =
            reportKernels(*T.U, T.Selection->Measured,
                          Wanted.ShowsLibraryKernels, Unedited, Builder);
      Kernels Rebuilt = IsReached ? reportRebuild(T) : Kernels();
      if (T.Selection)
        report(T, Rebuilt, *Made, Before);
      if (IsReached && mayGainMore(T, Rebuilt))
        Open.push_back(&T);
    }
    addPremises(Proof, *Made);
  }
  if (!Open.empty())
    Builder.addRemark(
        {{},
         format(
             "stopped after {0} rounds, the limit; another run may find more",
             MaxRounds)});
  return Error::success();
}

/// The hot bytes of its costliest frame, then all of them.
static std::pair<unsigned, unsigned> costOf(const Target *T) {
  std::pair<unsigned, unsigned> Most;
  for (const Kernel &K : T->Analysed->Measured)
    if (!isLibraryKernel(K, *T->U))
      Most = std::max(Most, {K.hotBytes(), K.Cost.Frame});
  return Most;
}

/// Measures some files, and takes them out of \p Unmeasured. Returns them, the
/// costliest first.
Targets Session::measureAhead(Targets &Unmeasured) {
  std::vector<FileToMeasure> Wave;
  for (const Target *T : Unmeasured)
    Wave.push_back({&Files, T->U});
  measureSome(Wave, /*LeavesTime=*/true, Wanted.Progress);
  Targets Measured, Left;
  for (auto [T, File] : zip(Unmeasured, Wave)) {
    T->Analysed = std::move(File.Analysed);
    if (!File.Problem.empty())
      Result.Failures.push_back({{T->U->file()}, File.Problem});
    else
      (T->Analysed ? Measured : Left).push_back(T);
    if (T->Analysed)
      T->Reported =
          reportKernels(*T->U, T->Analysed->Measured,
                        Wanted.ShowsLibraryKernels, Unedited, Builder);
  }
  Unmeasured = Left;
  stable_sort(Measured, [](auto *A, auto *B) { return costOf(A) > costOf(B); });
  return Measured;
}

/// A few files at a time are searched and confirmed, so that little is lost
/// when the time is up.
Error Session::runCostliestFirst() {
  setDeadline(std::chrono::steady_clock::now() + *Wanted.TimeBudget);
  scope_exit Lift(
      [] { setDeadline(std::chrono::steady_clock::time_point::max()); });
  Targets Unmeasured(make_pointer_range(All));
  while (!Unmeasured.empty() && !isPastDeadline()) {
    Targets Measured = measureAhead(Unmeasured);
    for (ArrayRef<Target *> Rest = Measured;
         !Rest.empty() && !isPastDeadline();) {
      ArrayRef<Target *> Next = Rest.take_front(Wanted.Building.Jobs);
      Rest = Rest.drop_front(Next.size());
      // The other half is for confirming, and for the files that follow.
      Selecting.HasTime = [Half = timeToDeadline() / 2] {
        return timeToDeadline() > Half;
      };
      if (Error E = fixInRounds(Targets(Next)))
        return E;
    }
  }
  reportUntried(Unmeasured);
  return Error::success();
}

void Session::reportUntried(const Targets &Unmeasured) {
  CrossFileProof Proof(Files, Unedited);
  RoundFiles Round = filesFor(Proof, Unedited);
  size_t Untried = 0, Unfinished = 0;
  for (Target &T : All) {
    if (!T.Analysed || T.WasTried)
      continue;
    (T.U->HadTrial ? Unfinished : Untried) += costOf(&T).second != 0;
    T.Selection = std::make_unique<FileSelection>(
        Round.at(T.U), std::move(*T.Analysed), Selecting);
    report(T, {}, {}, Unedited);
  }
  std::string Stopped = Unfinished == 0 ? ""
                                        : format(" {0} no end to the search,",
                                                 counted(Unfinished, "file"));
  if (isPastDeadline())
    Builder.addRemark(
        {{},
         format(
             "the time budget ran out: {0} with a frame got no trial,{1} and "
             "{2} no measurement; the same command goes on from here",
             counted(Untried, "file"), Stopped,
             counted(Unmeasured.size(), "file"))});
}

Session::RoundFiles Session::filesFor(CrossFileProof &Proof,
                                      const Patch &Sources) {
  RoundFiles Round;
  for (Unit &U : Files.Units)
    Round.try_emplace(&U, U, Files, Proof, Sources, Wanted.Allowed);
  return Round;
}

/// Files that fail are reported, and taken out of \p Open.
void Session::selectInEach(Targets &Open, RoundFiles &Round,
                           const Patch &Sources, unsigned Count) {
  Strings Problems(Open.size());
  ProgressMeter Meter(Wanted.Progress, format("round {0}", Count + 1),
                      Open.size());
  forEachIndex(Open.size(), Wanted.Building.Jobs, [&](size_t I) {
    Target &T = *Open[I];
    bool HasSpareCore = Round.at(T.U).HasSpareCore =
        2 * Open.size() <= Wanted.Building.Jobs && triesFixes(Wanted.mode());
    if (auto Analysed = analyseFile(*T.U, Files, Sources, HasSpareCore)) {
      T.GainsWithoutFrame |= any_of(Analysed->Findings, [](const Finding &F) {
        return any_of(F.Fixes, [](const Fix &Change) {
          return Change.has(LeavesFrame) && Change.has(CutsMemoryAccesses);
        });
      });
      if (triesFixes(Wanted.mode()))
        T.Withheld = withheldFixes(*Analysed, *T.U, Files, Sources);
      if (Wanted.mode() == RunMode::Rebuild && Sources.empty())
        T.TriedAdvice =
            tryWithoutBranches(Analysed->Measured, *T.U, Files, Sources);
      T.Selection = std::make_unique<FileSelection>(
          Round.at(T.U), std::move(*Analysed), Selecting, T.Exhausted);
      T.Selection->choose({});
    } else {
      Problems[I] = toString(Analysed.takeError());
    }
    Meter.finished(T.U->file());
  });
  for (auto [T, Problem] : zip(Open, Problems))
    if (!T->Selection && !isPastDeadline())
      Result.Failures.push_back({{T->U->file()}, Problem});
  erase_if(Open, [](Target *T) { return !T->Selection; });
}

/// Asks the compilers what each file reads, which is slow in a large project.
void Session::findReaders() {
  if (Files.Units.size() > 1)
    Files.completeClosures();
}

Error Session::selectByTime(const Targets &Open) {
  std::vector<Search *> Searches(Open.size());
  forEachIndex(Open.size(), Wanted.Building.Jobs, [&](size_t I) {
    Searches[I] = &Open[I]->Selection->startTimedSearch();
  });
  if (Error E = runSearches(Searches, *Replay))
    return E;
  for (Target *T : Open)
    T->Selection->choose({});
  return Replay->endSearch(*Open.front()->U);
}

Error Session::judgeOwnEdit(const Targets &Open) {
  auto Change = Unedited.replacementBy(Wanted.Replay.EditedFile,
                                       Wanted.Replay.EditedCopy);
  if (!Change)
    return Change.takeError();
  auto Edited = Unedited.withUnformatted({*Change});
  if (!Edited)
    return Edited.takeError();
  std::vector<Unit *> Readers;
  for (const Target *T : Open)
    if (T->U->reads({*Change}))
      Readers.push_back(T->U);
  auto Gaps = replayForeignEdit(
      {"use " + Wanted.Replay.EditedCopy}, Readers,
      [&](Unit &U) { return FileVersion{&Files, &U, *Edited}; }, Files,
      *Replay);
  if (!Gaps)
    return Gaps.takeError();
  for (const Note &Gap : concat<Note>(Gaps->NewLaunches, Gaps->Others))
    Builder.addRemark(Gap);
  return Replay->endSearch(*Open.front()->U);
}

Expected<Edits> Session::selectInAll(const Targets &Open, RoundFiles &Round) {
  std::vector<FileSelection *> Choices;
  for (Target *T : Open)
    Choices.push_back(T->Selection.get());
  std::vector<RebuildableFile *> Rebuildable;
  for (Unit &U : Files.Units)
    Rebuildable.push_back(&Round.at(&U));
  return selectForProject({Choices, Rebuildable, Selecting,
                           Wanted.Building.Jobs, Replay ? &*Replay : nullptr,
                           Command ? &*Command : nullptr, Wanted.Progress,
                           [this] { findReaders(); }});
}

void Session::addPremises(CrossFileProof &Proof, const Edits &Made) {
  for (const Unit &U : Files.Units)
    if (!Made.empty() && Proof.hasConsulted(U))
      Result.Premises.insert(U.Closure.begin(), U.Closure.end());
}

void Session::reportFailedTrials() {
  for (const Unit &U : Files.Units)
    if (U.HasFailed && none_of(Result.Failures, [&](const Note &N) {
          return N.Where.File == U.file();
        }))
      Result.Failures.push_back(
          {{U.file()}, "its fixes could not be tried: " + Files.failureOf(U)});
}

Kernels Session::reportRebuild(Target &T) {
  Kernels Rebuilt;
  if (isMeasured(Wanted.mode()))
    consumeError(Files.measure(*T.U, {Result.Changes}).moveInto(Rebuilt));
  Builder.setRebuilt(*T.Reported, Rebuilt);
  return Rebuilt;
}

void Session::report(Target &T, const Kernels &Rebuilt, const Edits &Made,
                     const Patch &Before) {
  std::unique_ptr<FileSelection> Selection = std::move(T.Selection);
  bool IsFirst = !std::exchange(T.WasTried, true);
  T.Analysed.reset();
  if (IsFirst)
    for (const Note &Remark : Selection->Remarks)
      Builder.addRemark(Remark);
  for (const auto &[Kernel, Notes] : T.Withheld)
    for (const Note &N : Notes)
      Builder.addFrameNote(Kernel, {Before.original(N.Where), N.Message});
  for (const auto &[Kernel, Advice] : T.TriedAdvice)
    Builder.addTriedAdvice(Kernel, Advice);
  // Later rounds matter only for what they fix.
  for (Outcome &O : Selection->outcomes(Made, Rebuilt)) {
    O.IsError = T.U->Settings.AsErrors.contains(O.Found.Check);
    if (IsFirst || O.Result == Verdict::Fixed)
      Builder.addOutcome(std::move(O), Before);
  }
  T.Exhausted.merge(Selection->NewlyExhausted);
}

bool Session::mayGainMore(const Target &T, const Kernels &Rebuilt) const {
  if (Replay || !T.WasTried || T.U->HasFailed)
    return false;
  // Without figures, later rounds add only to a patch that someone will use.
  if (!isMeasured(Wanted.mode()))
    return Wanted.WritesFixes || Wanted.PrintsPatch ||
           !Wanted.ExportFixes.empty() || Command;
  return Wanted.AcceptsNoWorse || (T.GainsWithoutFrame && !Rebuilt.empty()) ||
         any_of(Rebuilt, [&](const Kernel &K) {
           return K.Cost.Frame != 0 && !isLibraryKernel(K, *T.U);
         });
}

Error runRounds(const Job &Wanted, Project &Files, ArrayRef<Unit *> Units,
                Replayer *Gpu, Report &Result) {
  return Session(Files, Wanted, Result, Gpu).run(Units);
}

} // namespace regfix
