//===- Session.cpp - The order of the stages ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Driver/Session.h"
#include "UnitInRound.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Frame/FrameFindings.h"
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
  /// What earlier rounds searched in vain.
  std::set<std::string> Exhausted;
  /// It has a finding whose fix can win where there is no frame.
  bool GainsWithoutFrame = false;

  /// That of the current round; null if the unit failed.
  std::unique_ptr<FileSelection> Selection;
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
  RoundFiles filesFor(CrossFileProof &Proof, const Patch &Sources);
  void selectInEach(Targets &Open, RoundFiles &Round, const Patch &Sources);
  Error selectByReplay(const Targets &Open);
  Expected<Edits> selectInAll(const Targets &Open, RoundFiles &Round,
                              const Patch &Sources);
  void addPremises(CrossFileProof &Proof, const Edits &Made);
  void reportFailedTrials();
  void reportKernels(Target &T);
  void report(Target &T, const Edits &Made, const Patch &Before);
  bool mayGainMore(Target &T, const Edits &Made);

  Project &Files;
  SessionOptions Options;
  Report &Result;
  ReportBuilder Builder;
  const Patch Unedited;
  std::unique_ptr<ReplayStage> Replay;
};

} // namespace

Error Session::run(ArrayRef<Unit *> Units) {
  // One fix can open the way for the next, so rounds go on until none is left.
  constexpr unsigned MaxRounds = 8;
  std::vector<Target> All(Units.size());
  for (auto [T, U] : zip(All, Units))
    T.U = U;
  Targets Open(make_pointer_range(All));
  if (Replay)
    if (Error E = Replay->focus(Units, Options.Selecting))
      return E;
  // A replay has only one round.
  Edits LastMade;
  for (unsigned Count = 0; !Open.empty() && Count < MaxRounds; ++Count) {
    Patch Before = Result.Changes;
    CrossFileProof Proof(Files, Before);
    RoundFiles Round = filesFor(Proof, Before);
    selectInEach(Open, Round, Before);
    if (Replay && !Open.empty())
      if (Error E = selectByReplay(Open))
        return E;
    auto Made = selectInAll(Open, Round, Before);
    if (!Made)
      return Made.takeError();
    if (Error E = Before.with(*Made).moveInto(Result.Changes))
      return E;
    addPremises(Proof, *Made);
    LastMade = *Made;
    for (Target *T : Open)
      report(*T, *Made, Before);
    Open.clear();
    for (Target &T : All)
      if (mayGainMore(T, *Made))
        Open.push_back(&T);
  }
  if (!Open.empty())
    Builder.addRemark(
        {{},
         format(
             "stopped after {0} rounds, the limit; another run may find more",
             MaxRounds)});
  reportFailedTrials();
  Builder.finish();
  return Replay ? Replay->report(LastMade, Result) : Error::success();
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
                           const Patch &Sources) {
  Strings Problems(Open.size());
  std::atomic<size_t> Done = 0;
  forEachIndex(Open.size(), Options.Building.Jobs, [&](size_t I) {
    Target &T = *Open[I];
    if (auto Analysed = analyseFile(*T.U, Files, Sources)) {
      T.GainsWithoutFrame |= any_of(Analysed->Findings, [](const Finding &F) {
        return F.Shows == Symptom::Loads;
      });
      T.Selection = std::make_unique<FileSelection>(
          Round.at(T.U), std::move(*Analysed), Options.Selecting, T.Exhausted);
      T.Selection->choose({});
    } else {
      Problems[I] = toString(Analysed.takeError());
    }
    if (Options.Progress)
      Options.Progress(++Done, Open.size(), T.U->file());
  });
  for (auto [T, Problem] : zip(Open, Problems))
    if (!T->Selection)
      Result.Failures.push_back({{T->U->file()}, Problem});
  erase_if(Open, [](Target *T) { return !T->Selection; });
}

Error Session::selectByReplay(const Targets &Open) {
  std::vector<ReplayStage::FileTrials> All;
  for (Target *T : Open) {
    FileSelection &S = *T->Selection;
    if (!Options.Selecting.ExplainOnly)
      S.Trials = S.proposeTrials();
    else if (Error E =
                 Replay->trialsOfEdit(*T->U, S.Measured).moveInto(S.Trials))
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
                           Options.Workload});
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

void Session::reportKernels(Target &T) {
  const Unit &U = *T.U;
  std::vector<KernelOutcome> All;
  for (Kernel K : T.Selection->Measured) {
    bool IsLibrary = !Options.ShowLibraryKernels && isLibraryKernel(K, U);
    if (!K.Where)
      K.Where = {U.file(), 1, 1};
    All.push_back({K, std::nullopt, IsLibrary});
    if (IsLibrary)
      continue;
    if (K.Cost.Frame == 0 && !K.Unverified.empty())
      Result.Remarks.push_back(
          {K.Where,
           format("kernel '{0}' is not verified: {1}", K.Name, K.Unverified)});
    if (K.Cost.Frame == 0)
      continue;
    Finding Frame = frameFinding(K);
    if (U.Settings.Checks.Enabled.contains(Frame.Check) &&
        // The header filter is for the project's own headers.
        !(isLibraryKernel(K, U)
              ? isSuppressed(Frame.Check, K.Where, Unedited.text(K.Where.File))
              : isSilenced(Frame.Check, K.Where, U, Unedited)))
      Builder.addOutcome({.Found = Frame,
                          .Result = Verdict::NotFixed,
                          .IsError = U.Settings.AsErrors.contains(Frame.Check)},
                         Unedited);
  }
  Result.Files.insert(U.file());
  T.Reported = Builder.addKernels(std::move(All), U.Tools.versionText());
}

void Session::report(Target &T, const Edits &Made, const Patch &Before) {
  if (!T.Reported)
    reportKernels(T);
  std::unique_ptr<FileSelection> Selection = std::move(T.Selection);
  if (Before.empty())
    for (const Note &Remark : Selection->Remarks)
      Builder.addRemark(Remark);
  Kernels Rebuilt;
  if (Options.Building.Measure && T.U->reads(Made))
    consumeError(Files.measure(*T.U, {Result.Changes}).moveInto(Rebuilt));
  Builder.setRebuilt(*T.Reported, Rebuilt);
  for (Outcome &O : Selection->outcomes(Made, Rebuilt)) {
    O.IsError = T.U->Settings.AsErrors.contains(O.Found.Check);
    Builder.addOutcome(std::move(O), Before);
  }
  T.Exhausted.merge(Selection->NewlyExhausted);
}

bool Session::mayGainMore(Target &T, const Edits &Made) {
  if (Options.SingleRound || !T.Reported || T.U->HasFailed || !T.U->reads(Made))
    return false;
  if (!Options.Building.Measure || Options.Selecting.AcceptNoWorse)
    return true;
  auto Now = expectedToOptional(Files.measure(*T.U, {Result.Changes}));
  return Now && (T.GainsWithoutFrame || any_of(*Now, [](const Kernel &K) {
                   return K.Cost.Frame != 0;
                 }));
}

Expected<Report> runSession(const Database &Commands,
                            ArrayRef<std::string> Paths, Configuration &Config,
                            const SessionOptions &Options, Snapshot &Sources) {
  Project Files(Commands, Config, Options.Building, Sources);
  auto Units = Files.unitsFor(Paths);
  if (!Units)
    return Units.takeError();
  Report Result(Sources);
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
  return Result;
}

} // namespace regfix
