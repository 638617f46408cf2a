//===- Job.cpp - The order of the stages ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Driver/Job.h"
#include "BuiltFiles.h"
#include "Rounds.h"
#include "SourceStates.h"
#include "Verify.h"
#include "regfix/Apply/Writer.h"
#include "regfix/Isolate/Isolate.h"
#include "regfix/Project/Scope.h"
#include "regfix/Report/Formats.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;
using std::chrono::steady_clock;

namespace regfix {
namespace {

/// A job on the sources of the working tree.
class SourceRun {
public:
  SourceRun(const Job &Wanted, Project &Files, Configuration &Config,
            Results &To)
      : Wanted(Wanted), Files(Files), Config(Config), To(To), Result(To.Main),
        Working(Files) {}

  /// Returns the figures of the code as it is then on disk.
  Expected<KernelTable> run();

private:
  bool isGated() const {
    return isMeasured(Wanted.mode()) &&
           (!Wanted.BaselineFile.empty() || !Wanted.CompareWith.empty() ||
            !Wanted.Since.empty());
  }
  Error chooseUnits();
  Error keepChanged();
  void measureFirst();
  Error analyse();
  KernelTable measureWritten();

  const Job &Wanted;
  Project &Files;
  Configuration &Config;
  Results &To;
  Report &Result;
  SourceState Working;
  /// For --since.
  std::optional<SourceState> Base;
  std::vector<Unit *> Units;
  /// What is measured ahead of the other stages, of both states.
  std::vector<FileToMeasure> Measured;
  steady_clock::time_point End = Wanted.TimeBudget
                                     ? steady_clock::now() + *Wanted.TimeBudget
                                     : steady_clock::time_point::max();
};

} // namespace

static Error noKernelMatches() { return fail("no kernel matches --kernel"); }

/// Adds \p E, which is about the file \p Output, to the failures.
static bool succeeds(Error E, Report &To, StringRef Output = "") {
  std::string Problem = toString(std::move(E));
  if (!Problem.empty())
    To.Failures.push_back({{Output.empty() ? "" : realPath(Output)}, Problem});
  return Problem.empty();
}

static scope_exit<void (*)()>
deadlineUntilReturn(steady_clock::time_point When) {
  setDeadline(When);
  return scope_exit(+[] { setDeadline(steady_clock::time_point::max()); });
}

Error SourceRun::keepChanged() {
  auto Git = Repository::of(Files.Commands);
  StringRef Name = Wanted.Since;
  Name.consume_back("...HEAD") || Name.consume_back("...");
  auto Commit = Git ? Git->mergeBase(Name, "HEAD") : Git.takeError();
  if (!Commit)
    return fail("--since: {0}", toString(Commit.takeError()));
  {
    auto Limit = deadlineUntilReturn(End);
    Files.completeClosures(Units);
  }
  auto Made =
      Checkout::ofCommit(*Git, *Commit, "base", Files, Wanted.Configuring);
  if (!Made)
    return fail("--since: {0}", toString(Made.takeError()));
  Base.emplace(std::move(*Made), Wanted.Building);

  // The database may still list a file that is gone, or while bisecting one of
  // another commit. Any other that is missing has yet to be generated.
  std::set<std::string> Gone, Read;
  for (const FileChange &Change : Base->Copy->Changes)
    Gone.insert(Change.There);
  erase_if(Units, [&](const Unit *U) {
    return !Files.sources().get(U->file()) &&
           (Gone.contains(U->file()) || isBisecting());
  });
  auto Limit = deadlineUntilReturn(End);
  keepDiffering(Units, *Base, Working);
  for (const Unit &U : Files.Units)
    Read.insert(U.Closure.begin(), U.Closure.end());
  for (const FileChange &Change : Base->Copy->Changes)
    if (Change.Here.ends_with(".cu") && !Read.contains(realPath(Change.Here)) &&
        Wanted.Files.empty())
      Result.Remarks.push_back(
          {{Change.Here},
           "it has changed, but no command of the database compiles it"});
  return Error::success();
}

Error SourceRun::chooseUnits() {
  bool IsHook = Wanted.SkipsUnlisted && !Wanted.Files.empty();
  if (IsHook && isGated())
    Units = unitsReachedBy(Wanted.Files, Files);
  else if (Strings Paths =
               IsHook ? listedFiles(Wanted.Files, Files) : Wanted.Files;
           !IsHook || !Paths.empty())
    if (Error E = Files.unitsFor(Paths).moveInto(Units))
      return E;
  if (Units.empty())
    return Error::success();
  if (!Wanted.Building.Wanted.empty()) {
    keepWanted(Units, Files, Files.sources());
    if (Units.empty())
      return noKernelMatches();
  }
  if (!Wanted.Since.empty())
    if (Error E = keepChanged())
      return E;
  if (Wanted.Part)
    keepShard(Units, Wanted.Part->Index, Wanted.Part->Count, Files.sources());
  if (Units.empty())
    Result.Remarks.push_back(
        {{},
         Wanted.Part ? "this shard has no files"
                     : format("no CUDA file reads what has changed since {0}",
                              Wanted.Since)});
  return Error::success();
}

/// Under a time budget, what a gate needs comes before any trial, and a file
/// that is not measured in time fails it.
void SourceRun::measureFirst() {
  bool NeedsAll =
      Wanted.TimeBudget && (isGated() || Wanted.mode() == RunMode::Explain);
  if (NeedsAll)
    for (Unit *U : Units)
      Measured.push_back({&Files, U});
  if (Base && isGated() && Wanted.BaselineFile.empty())
    for (Unit *U : earlierUnits(Units, *Base, Working))
      Measured.push_back({Base->Files, U});
  auto Limit = deadlineUntilReturn(End);
  measureAll(Measured, Wanted.Progress);
  if (!NeedsAll)
    return;
  std::vector<FileToMeasure> Failed;
  size_t Open = 0;
  for (const FileToMeasure &File : Measured)
    if (File.Files == &Files && !File.Analysed) {
      erase(Units, File.U);
      if (File.isDone() || isGated())
        Failed.push_back(File);
      else
        ++Open;
    }
  reportUnmeasured(Working, Failed, Result);
  if (Open != 0)
    Result.Remarks.push_back(
        {{},
         format("the time budget ran out: {0} got no measurement; the same "
                "command goes on from here",
                counted(Open, "file"))});
}

/// The stages that leave the user's files as they are.
Error SourceRun::analyse() {
  if (Wanted.Part)
    Files.cache().recordUse();
  // With more files, the count of those that are done says enough.
  if (Units.size() <= Wanted.Building.Jobs)
    Files.Activity = Wanted.Progress;
  measureFirst();
  Job Rest = Wanted;
  if (Wanted.mode() == RunMode::Explain)
    Rest.TimeBudget.reset();
  else if (Wanted.TimeBudget)
    Rest.TimeBudget = End - steady_clock::now();

  std::optional<Replayer> Gpu;
  if (needsGpu(Wanted.mode()) && !Units.empty()) {
    auto Made =
        Replayer::create(Wanted.Replay, Files.executor(), Files.cache());
    if (!Made)
      return Made.takeError();
    Gpu.emplace(std::move(*Made));
  }
  Error Ending =
      Wanted.mode() == RunMode::Isolate && Gpu
          ? isolate(Files, Units, *Gpu, Wanted.OnStep, Result)
          : runRounds(Rest, Files, Units, Gpu ? &*Gpu : nullptr, Result);
  if (Error E = handleErrors(std::move(Ending), [&](const AnswerPending &) {
        Result.Exported = Wanted.Replay.ExportFolder;
      }))
    return E;
  if (!Wanted.Building.Wanted.empty() && isMeasured(Wanted.mode()) &&
      !Units.empty() && Result.Kernels.empty() && Result.Failures.empty() &&
      Result.Exported.empty() && !Base && !Wanted.Part && !Wanted.TimeBudget)
    return noKernelMatches();
  if (Wanted.mode() == RunMode::Lint)
    erase_if(Result.Outcomes, [](auto &O) { return O.Found.Speculative; });
  Result.Compilations = Files.compilations();
  if (Wanted.Part)
    Result.Part = {Wanted.Part->Index, Wanted.Part->Count,
                   Files.cache().exportUsed()};
  return Error::success();
}

KernelTable SourceRun::measureWritten() {
  Snapshot Sources;
  ProjectOptions Options = Wanted.Building;
  Options.Mode = RunMode::Explain;
  Project Fixed(Files.Commands, Config, Options, Sources);
  std::vector<FileToMeasure> Again;
  for (const Unit *U : Units)
    Again.push_back({&Fixed, &Fixed.Units[U->Index]});
  measureAll(Again, Wanted.Progress);
  SourceState State(Fixed);
  if (Result.Failures.empty())
    reportUnmeasured(State, Again, Result);
  return State.tableOf(Again, Wanted);
}

Expected<KernelTable> SourceRun::run() {
  for (const Shard &Part : Wanted.Merged)
    if (Error E = Files.cache().import(Part.Results))
      return fail("cannot merge shard {0}: {1}", Part.Index,
                  toString(std::move(E)));
  Result.Mode = Wanted.mode();
  if (Error E = chooseUnits())
    return E;
  if (Error E = analyse())
    return E;
  if (!Result.Exported.empty())
    return KernelTable();
  if (Wanted.WritesFixes && !Result.Changes.empty())
    Result.Written =
        succeeds(writePatch(Result.Changes, Result.Premises), Result);
  if (!isGated())
    return KernelTable();
  KernelTable Now = Result.Written      ? measureWritten()
                    : Wanted.TimeBudget ? Working.tableOf(Measured, Wanted)
                                        : kernelTableOf(Result);
  for (const KernelOutcome &K : Result.Kernels)
    if (const Kernel &Own = K.Measured; !Own.Unverified.empty() && !K.IsLibrary)
      To.Unchecked.push_back(
          {Own.Where, format("the frame of '{0}' on {1} is not verified: {2}",
                             Own.title(), Own.Id.Arch, Own.Unverified)});
  Now.IsFiltered = !Wanted.Building.Wanted.empty();
  if (Base && Wanted.BaselineFile.empty())
    To.Compared =
        compareStates(*Base, Measured, Now, Wanted.Since, Wanted, Result);
  return Now;
}

static Expected<Baseline> baselineFor(const Job &Wanted) {
  if (Wanted.BaselineFile.empty())
    return Baseline();
  if (Wanted.UpdatesBaseline)
    return baselineToUpdate(Wanted.BaselineFile);
  auto Record = readBaseline(Wanted.BaselineFile);
  for (Figure F : AllFigures)
    if (Record && Wanted.Limits.Held[F] && !Record->Accepted.Recorded[F])
      return fail(
          "'{0}' does not record '{1}'; --update-baseline --gate={1} adds it",
          Wanted.BaselineFile, figureName(F));
  return Record;
}

static Error recordBaseline(Baseline &Record, const KernelTable &Now,
                            const Job &Wanted, Report &To) {
  if (!To.Failures.empty())
    return fail("'{0}' was not updated, because some files were not measured",
                Record.Path);
  if (Error E = updateBaseline(Record, Now, Wanted.Limits.Held))
    return E;
  if (Error E = writeBaseline(Record))
    return E;
  const KernelTable &Accepted = Record.Accepted;
  To.Remarks.push_back(
      {{realPath(Record.Path)},
       format("records {0}",
              counted(Accepted.Rows.size(),
                      Accepted.ListsOnlyFrames ? "frame" : "kernel build"))});
  return Error::success();
}

static void compareWithReport(KernelTable Earlier, const KernelTable &Now,
                              const Job &Wanted, Results &To) {
  // Beside another gate, this stays a table.
  bool IsGate =
      Wanted.HasOwnGate && Wanted.BaselineFile.empty() && Wanted.Since.empty();
  alignUnits(Earlier, Now);
  To.Compared = compareKernels(Earlier, Now, IsGate ? Wanted.Limits : Gate());
  To.Compared->Against = Wanted.CompareWith;
  append_range(
      To.Main.Outcomes,
      gateFindings(*To.Compared, "has grown since " + Wanted.CompareWith));
}

Expected<Results> runJob(const Job &Wanted, const Database &Commands,
                         Configuration &Config, Snapshot &Sources) {
  // A bad file should stop us before the long part.
  auto Record = baselineFor(Wanted);
  auto Earlier = Wanted.CompareWith.empty()
                     ? KernelTable()
                     : readKernelTable(Wanted.CompareWith);
  if (Error E = joinErrors(
          joinErrors(Record.takeError(), Earlier.takeError()),
          joinErrors(checkOutput(Wanted.Chart, ChartKind),
                     checkOutput(Wanted.ExportFixes, ExportedFixesKind))))
    return E;

  Results All{Report(Sources)};
  Report &Result = All.Main;
  KernelTable Now;
  if (Wanted.ReadsBuiltFiles) {
    if (Error E = reportBuiltFiles(Wanted, Config, All).moveInto(Now))
      return E;
  } else {
    Project Files(Commands, Config, Wanted.Building, Sources);
    if (Error E =
            Wanted.Verify.empty()
                ? SourceRun(Wanted, Files, Config, All).run().moveInto(Now)
                : verifyPatch(Wanted, Files, All))
      return E;
  }
  if (!Result.Exported.empty())
    return All;
  if (Wanted.UpdatesBaseline)
    succeeds(recordBaseline(*Record, Now, Wanted, Result), Result,
             Wanted.BaselineFile);
  else if (!Wanted.BaselineFile.empty())
    All.Compared = checkBaseline(*Record, Now, Wanted.Limits,
                                 Wanted.ReadsBuiltFiles, Result);
  if (!Wanted.CompareWith.empty())
    compareWithReport(std::move(*Earlier), Now, Wanted, All);
  if (!Wanted.ExportFixes.empty())
    succeeds(exportFixes(Result, Wanted.ExportFixes), Result,
             Wanted.ExportFixes);
  if (!Wanted.Chart.empty() && Result.Replay)
    succeeds(writeChart(*Result.Replay, Wanted.Chart), Result, Wanted.Chart);
  return All;
}

} // namespace regfix
