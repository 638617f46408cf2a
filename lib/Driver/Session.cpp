//===- Session.cpp - The order of the stages ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Driver/Session.h"
#include "KernelReports.h"
#include "Scope.h"
#include "UnitInRound.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Measure/Process.h"
#include "llvm/ADT/ScopeExit.h"

#include "regfix/Isolate/Isolate.h"
#include "regfix/Project/AnalyseFile.h"
#include "regfix/Report/ReportBuilder.h"

using namespace llvm;

namespace regfix {
namespace {

/// A unit that the user asked for.
struct Target {
  Unit *U = nullptr;
  /// Set once its kernels are in the report.
  std::optional<size_t> Reported;
  /// Under a time budget, what was measured before its turn came.
  std::optional<FileAnalysis> Surveyed;
  /// It has been through a round.
  bool WasTried = false;
  /// What earlier rounds searched in vain.
  std::set<std::string> Exhausted;
  /// It has a finding whose fix can win where there is no frame.
  bool GainsWithoutFrame = false;

  /// That of the current round; null if the unit failed.
  std::unique_ptr<FileSelection> Selection;
  WithheldFixes Withheld;
};
using Targets = SmallVector<Target *>;

class Session {
public:
  Session(Project &Files, const SessionOptions &Options, Report &Result,
          Replayer *Gpu)
      : Files(Files), Options(Options), Result(Result), Builder(Result),
        Unedited(Result.Changes.base()) {
    if (Gpu)
      Replay = std::make_unique<ReplayStage>(Files, *Gpu, Unedited,
                                             Options.Selecting.Allowed);
  }
  Error run(ArrayRef<Unit *> Units);

private:
  using RoundFiles = std::map<const Unit *, UnitInRound>;
  Error runRounds(Targets Open);
  Error runCostliestFirst();
  Targets survey(Targets &Unmeasured);
  void reportUntried(const Targets &Unmeasured);
  RoundFiles filesFor(CrossFileProof &Proof, const Patch &Sources);
  void selectInEach(Targets &Open, RoundFiles &Round, const Patch &Sources,
                    unsigned Count);
  Error selectByReplay(const Targets &Open);
  Expected<Edits> selectInAll(const Targets &Open, RoundFiles &Round,
                              const Patch &Sources);
  void addPremises(CrossFileProof &Proof, const Edits &Made);
  void reportFailedTrials();
  Kernels reportRebuild(Target &T);
  void report(Target &T, const Kernels &Rebuilt, const Edits &Made,
              const Patch &Before);
  bool mayGainMore(const Target &T, const Kernels &Rebuilt) const;

  Project &Files;
  SessionOptions Options;
  Report &Result;
  ReportBuilder Builder;
  const Patch Unedited;
  std::unique_ptr<ReplayStage> Replay;
  std::vector<Target> All;
  /// A replay has only one round.
  Edits LastMade;
};

} // namespace

Error Session::run(ArrayRef<Unit *> Units) {
  for (Unit *U : Units)
    All.emplace_back().U = U;
  if (Replay)
    if (Error E = Replay->focus(Units, Options.Selecting))
      return E;
  if (Error E = Options.TimeBudget
                    ? runCostliestFirst()
                    : runRounds(Targets(make_pointer_range(All))))
    return E;
  reportFailedTrials();
  Builder.finish();
  return Replay ? Replay->report(LastMade, Result) : Error::success();
}

Error Session::runRounds(Targets Open) {
  // One fix can open the way for the next, so rounds go on until none is left.
  constexpr unsigned MaxRounds = 8;
  for (unsigned Count = 0; !Open.empty() && Count < MaxRounds; ++Count) {
    Patch Before = Result.Changes;
    CrossFileProof Proof(Files, Before);
    RoundFiles Round = filesFor(Proof, Before);
    selectInEach(Open, Round, Before, Count);
    if (Replay && !Open.empty())
      if (Error E = selectByReplay(Open))
        return E;
    auto Made = selectInAll(Open, Round, Before);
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
                          Options.ShowLibraryKernels, Unedited, Builder);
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
  for (const Kernel &K : T->Surveyed->Measured)
    if (!isLibraryKernel(K, *T->U))
      Most = std::max(Most, {K.hotBytes(), K.Cost.Frame});
  return Most;
}

/// Measures files for half of the time that is left, and takes them out of \p
/// Unmeasured. Returns them, the costliest first.
Targets Session::survey(Targets &Unmeasured) {
  auto Half = timeToDeadline() / 2;
  Strings Problems(Unmeasured.size());
  ProgressMeter Meter(Options.Progress, "measuring", Unmeasured.size());
  forEachIndex(Unmeasured.size(), Options.Building.Jobs, [&](size_t I) {
    Target &T = *Unmeasured[I];
    if (I == 0 || timeToDeadline() > Half)
      Problems[I] =
          toString(analyseFile(*T.U, Files, Unedited).moveInto(T.Surveyed));
    // Its parse or its build may have been cut off.
    if (isPastDeadline()) {
      T.Surveyed.reset();
      Problems[I].clear();
    }
    Meter.finished(T.U->file());
  });
  Targets Measured, Left;
  for (auto [T, Problem] : zip(Unmeasured, Problems)) {
    if (!Problem.empty())
      Result.Failures.push_back({{T->U->file()}, Problem});
    else
      (T->Surveyed ? Measured : Left).push_back(T);
    if (T->Surveyed)
      T->Reported =
          reportKernels(*T->U, T->Surveyed->Measured,
                        Options.ShowLibraryKernels, Unedited, Builder);
  }
  Unmeasured = Left;
  stable_sort(Measured, [](auto *A, auto *B) { return costOf(A) > costOf(B); });
  return Measured;
}

/// A few files at a time are searched and confirmed, so that little is lost
/// when the time is up.
Error Session::runCostliestFirst() {
  setDeadline(std::chrono::steady_clock::now() + *Options.TimeBudget);
  scope_exit Lift(
      [] { setDeadline(std::chrono::steady_clock::time_point::max()); });
  Targets Unmeasured(make_pointer_range(All));
  while (!Unmeasured.empty() && !isPastDeadline()) {
    Targets Measured = survey(Unmeasured);
    for (ArrayRef<Target *> Rest = Measured;
         !Rest.empty() && !isPastDeadline();) {
      ArrayRef<Target *> Next = Rest.take_front(Options.Building.Jobs);
      Rest = Rest.drop_front(Next.size());
      // The other half is for confirming, and for the files that follow.
      Options.Selecting.HasTime = [Half = timeToDeadline() / 2] {
        return timeToDeadline() > Half;
      };
      if (Error E = runRounds(Targets(Next)))
        return E;
    }
  }
  reportUntried(Unmeasured);
  return Error::success();
}

void Session::reportUntried(const Targets &Unmeasured) {
  CrossFileProof Proof(Files, Unedited);
  RoundFiles Round = filesFor(Proof, Unedited);
  size_t Untried = 0;
  for (Target &T : All) {
    if (!T.Surveyed || T.WasTried)
      continue;
    Untried += costOf(&T).second != 0;
    T.Selection = std::make_unique<FileSelection>(
        Round.at(T.U), std::move(*T.Surveyed), Options.Selecting);
    report(T, {}, {}, Unedited);
  }
  if (isPastDeadline())
    Builder.addRemark(
        {{},
         format("the time budget ran out: {0} with a frame got no trial, and "
                "{1} no measurement; the same command goes on from here",
                counted(Untried, "file"), counted(Unmeasured.size(), "file"))});
}

Session::RoundFiles Session::filesFor(CrossFileProof &Proof,
                                      const Patch &Sources) {
  RoundFiles Round;
  for (Unit &U : Files.Units)
    Round.try_emplace(&U, U, Files, Proof, Sources, Options.Selecting.Allowed,
                      Replay.get());
  return Round;
}

/// Files that fail are reported, and taken out of \p Open.
void Session::selectInEach(Targets &Open, RoundFiles &Round,
                           const Patch &Sources, unsigned Count) {
  Strings Problems(Open.size());
  ProgressMeter Meter(Options.Progress, format("round {0}", Count + 1),
                      Open.size());
  forEachIndex(Open.size(), Options.Building.Jobs, [&](size_t I) {
    Target &T = *Open[I];
    bool HasSpareCore = Round.at(T.U).HasSpareCore =
        2 * Open.size() <= Options.Building.Jobs &&
        !Options.Selecting.ExplainOnly;
    if (auto Analysed = analyseFile(*T.U, Files, Sources, HasSpareCore)) {
      T.GainsWithoutFrame |= any_of(Analysed->Findings, [](const Finding &F) {
        return F.Shows == Symptom::Loads;
      });
      if (Result.TriedFixes)
        T.Withheld = withheldFixes(*Analysed, *T.U, Files, Sources);
      T.Selection = std::make_unique<FileSelection>(
          Round.at(T.U), std::move(*Analysed), Options.Selecting, T.Exhausted);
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

Error Session::selectByReplay(const Targets &Open) {
  if (!Options.Selecting.ExplainOnly)
    forEachIndex(Open.size(), Options.Building.Jobs, [&](size_t I) {
      Open[I]->Selection->Trials = Open[I]->Selection->proposeTrials();
    });
  std::vector<ReplayStage::FileTrials> All;
  for (Target *T : Open) {
    FileSelection &S = *T->Selection;
    if (Options.Selecting.ExplainOnly)
      if (Error E = Replay->trialsOfEdit(*T->U, S.Measured).moveInto(S.Trials))
        return E;
    All.push_back({T->U, &S.Measured, &*S.Trials});
  }
  if (Error E = Replay->run(All))
    return E;
  if (!Options.Selecting.ExplainOnly)
    for (Target *T : Open)
      T->Selection->choose({});
  return Error::success();
}

Expected<Edits> Session::selectInAll(const Targets &Open, RoundFiles &Round,
                                     const Patch &Sources) {
  std::vector<FileSelection *> Choices;
  for (Target *T : Open)
    Choices.push_back(T->Selection.get());
  std::vector<RebuildableFile *> Rebuildable;
  for (Unit &U : Files.Units)
    Rebuildable.push_back(&Round.at(&U));
  return selectForProject({Choices, Rebuildable, Sources,
                           Options.Building.Measure, Options.Building.Jobs,
                           Options.Workload, Options.Progress});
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
  if (Options.Building.Measure)
    consumeError(Files.measure(*T.U, {Result.Changes}).moveInto(Rebuilt));
  Builder.setRebuilt(*T.Reported, Rebuilt);
  return Rebuilt;
}

void Session::report(Target &T, const Kernels &Rebuilt, const Edits &Made,
                     const Patch &Before) {
  std::unique_ptr<FileSelection> Selection = std::move(T.Selection);
  bool IsFirst = !std::exchange(T.WasTried, true);
  T.Surveyed.reset();
  if (IsFirst)
    for (const Note &Remark : Selection->Remarks)
      Builder.addRemark(Remark);
  for (const auto &[Kernel, Notes] : T.Withheld)
    for (const Note &N : Notes)
      Builder.addFrameNote(Kernel, {Before.original(N.Where), N.Message});
  // Later rounds matter only for what they fix.
  for (Outcome &O : Selection->outcomes(Made, Rebuilt)) {
    O.IsError = T.U->Settings.AsErrors.contains(O.Found.Check);
    if (IsFirst || O.Result == Verdict::Fixed)
      Builder.addOutcome(std::move(O), Before);
  }
  T.Exhausted.merge(Selection->NewlyExhausted);
}

bool Session::mayGainMore(const Target &T, const Kernels &Rebuilt) const {
  if (Options.SingleRound || !T.WasTried || T.U->HasFailed)
    return false;
  return !Options.Building.Measure || Options.Selecting.AcceptNoWorse ||
         (T.GainsWithoutFrame && !Rebuilt.empty()) ||
         any_of(Rebuilt, [&](const Kernel &K) {
           return K.Cost.Frame != 0 && !isLibraryKernel(K, *T.U);
         });
}

Expected<Report> runSession(const Database &Commands,
                            ArrayRef<std::string> Paths, Configuration &Config,
                            const SessionOptions &Options, Snapshot &Sources) {
  Project Files(Commands, Config, Options.Building, Sources);
  auto Units = Files.unitsFor(Paths);
  if (!Units)
    return Units.takeError();
  *Units = unitsInScope(*Units, Options, Sources);
  for (const Shard &Part : Options.Merged)
    if (Error E = Files.cache().import(Part.Results))
      return fail("cannot merge shard {0}: {1}", Part.Index,
                  toString(std::move(E)));
  if (Options.Part)
    Files.cache().recordUse();

  Report Result(Sources);
  if (Units->empty())
    Result.Remarks.push_back(
        {{},
         Options.Part ? "this shard has no files"
                      : format("no CUDA file reads what has changed since {0}",
                               Options.Since->Name)});
  Result.Measured = Options.Building.Measure;
  Result.TriedFixes = !Options.Selecting.ExplainOnly &&
                      (!Options.Replay || Options.Replay->EditedFile.empty());
  std::optional<Replayer> Gpu;
  if (Options.Replay) {
    auto Made =
        Replayer::create(*Options.Replay, Files.executor(), Files.cache());
    if (!Made)
      return Made.takeError();
    Gpu.emplace(std::move(*Made));
  }
  Error Ending =
      Options.Building.Probed
          ? isolate(Files, *Units, *Gpu, Options.OnStep, Result)
          : Session(Files, Options, Result, Gpu ? &*Gpu : nullptr).run(*Units);
  if (Error E = handleErrors(std::move(Ending), [&](const AnswerPending &) {
        Result.Exported = Options.Replay->ExportFolder;
      }))
    return E;
  Result.Compilations = Files.compilations();
  if (Options.Part)
    Result.Part = {Options.Part->Index, Options.Part->Count,
                   Files.cache().exportUsed()};
  return Result;
}

} // namespace regfix
