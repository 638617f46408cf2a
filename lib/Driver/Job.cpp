//===- Job.cpp - The order of the stages ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Driver/Job.h"
#include "Rounds.h"
#include "regfix/Apply/Writer.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Isolate/Isolate.h"
#include "regfix/Project/AnalyseFile.h"
#include "regfix/Project/Scope.h"
#include "regfix/Report/Formats.h"

using namespace llvm;

namespace regfix {

/// The stages that leave the user's files as they are.
static Expected<Report> analyse(const Job &Wanted, const Database &Commands,
                                Configuration &Config, Snapshot &Sources) {
  Report Result(Sources);
  Project Files(Commands, Config, Wanted.Building, Sources);
  auto Units = Files.unitsFor(Wanted.Files);
  if (!Units)
    return Units.takeError();
  bool IsFiltered = !Wanted.Building.Wanted.empty();
  auto NoKernel = [] { return fail("no kernel matches --kernel"); };
  if (IsFiltered)
    keepWanted(*Units, Files, Sources);
  if (IsFiltered && Units->empty())
    return NoKernel();
  if (Wanted.Since)
    keepChanged(*Units, *Wanted.Since, Sources);
  if (Wanted.Part) {
    keepShard(*Units, Wanted.Part->Index, Wanted.Part->Count, Sources);
    Files.cache().recordUse();
  }
  for (const Shard &Part : Wanted.Merged)
    if (Error E = Files.cache().import(Part.Results))
      return fail("cannot merge shard {0}: {1}", Part.Index,
                  toString(std::move(E)));
  if (Units->empty())
    Result.Remarks.push_back(
        {{},
         Wanted.Part ? "this shard has no files"
                     : format("no CUDA file reads what has changed since {0}",
                              Wanted.Since->Name)});

  // With more files, the count of those that are done says enough.
  if (Units->size() <= Wanted.Building.Jobs)
    Files.Activity = Wanted.Progress;
  Result.Mode = Wanted.mode();
  std::optional<Replayer> Gpu;
  if (needsGpu(Wanted.mode())) {
    auto Made =
        Replayer::create(Wanted.Replay, Files.executor(), Files.cache());
    if (!Made)
      return Made.takeError();
    Gpu.emplace(std::move(*Made));
  }
  Error Ending =
      Wanted.mode() == RunMode::Isolate
          ? isolate(Files, *Units, *Gpu, Wanted.OnStep, Result)
          : runRounds(Wanted, Files, *Units, Gpu ? &*Gpu : nullptr, Result);
  if (Error E = handleErrors(std::move(Ending), [&](const AnswerPending &) {
        Result.Exported = Wanted.Replay.ExportFolder;
      }))
    return E;
  if (IsFiltered && isMeasured(Wanted.mode()) && Result.Kernels.empty() &&
      Result.Failures.empty() && Result.Exported.empty() && !Wanted.Since &&
      !Wanted.Part && !Wanted.TimeBudget)
    return NoKernel();
  if (Wanted.mode() == RunMode::Lint)
    erase_if(Result.Outcomes, [](auto &O) { return O.Found.Speculative; });
  Result.Compilations = Files.compilations();
  if (Wanted.Part)
    Result.Part = {Wanted.Part->Index, Wanted.Part->Count,
                   Files.cache().exportUsed()};
  return Result;
}

/// The frames and spills that the files of \p Now which have some had at
/// Job::Since, built with today's commands.
static Expected<Baseline> baselineAtRevision(const Database &Commands,
                                             const Report &Now,
                                             Configuration &Config,
                                             const Job &Wanted) {
  Snapshot Sources;
  std::set<std::string> Framed, Read;
  for (const KernelOutcome &K : Now.Kernels)
    if (!K.IsLibrary &&
        (K.Measured.Cost.Frame != 0 || K.Measured.Cost.spills() != 0))
      Framed.insert(K.Measured.Id.File);
  Project Files(Commands, Config, Wanted.Building, Sources);
  std::vector<Unit *> Units;
  for (Unit &U : Files.Units)
    if (U.hasKernels() && Framed.contains(U.file()) &&
        !Wanted.Since->lacks(U.file())) {
      Units.push_back(&U);
      Read.insert(U.Closure.begin(), U.Closure.end());
    }
  auto Then =
      Units.empty() ? Patch(Sources) : Wanted.Since->restore(Sources, Read);
  if (!Then)
    return Then.takeError();
  auto Analysed = mapAll<FileAnalysis>(
      ArrayRef(Units), Wanted.Building.Jobs,
      [&](Unit *U) -> Expected<FileAnalysis> {
        auto One = analyseFile(*U, Files, *Then);
        if (!One)
          return fail("cannot build '{0}' as it is in {1}: {2}", U->file(),
                      Wanted.Since->Name, toString(One.takeError()));
        return One;
      });
  if (!Analysed)
    return Analysed.takeError();

  Report Earlier(Sources);
  Earlier.Toolkit = Now.Toolkit;
  for (FileAnalysis &One : *Analysed)
    for (Kernel &K : One.Measured)
      Earlier.Kernels.push_back({std::move(K)});
  Baseline Accepted{.Path = "unwritten", .Revision = Wanted.Since->Name};
  if (Error E = updateBaseline(Accepted, Earlier))
    return E;
  return Accepted;
}

/// Holds the code, as it is on disk now, against \p Accepted or records it.
static Error gate(Expected<Baseline> Accepted, Report &Result,
                  const Job &Wanted, const Database &Commands,
                  Configuration &Config) {
  if (!Accepted)
    return Accepted.takeError();
  Snapshot Sources;
  std::optional<Report> Fixed;
  if (Result.Written) {
    Job Again = Wanted;
    Again.Building.Mode = RunMode::Explain;
    if (std::exchange(Again.TimeBudget, std::nullopt))
      Again.Files.assign(Result.Files.begin(), Result.Files.end());
    if (Error E = analyse(Again, Commands, Config, Sources).moveInto(Fixed))
      return E;
    if (Result.Failures.empty())
      Result.Failures = Fixed->Failures;
  }
  const Report &OnDisk = Fixed ? *Fixed : Result;
  if (!Wanted.UpdatesBaseline) {
    BaselineVerdict Found = checkBaseline(*Accepted, OnDisk, Wanted.Slack);
    append_range(Result.Outcomes, Found.Growth);
    append_range(Result.Remarks, Found.Remarks);
    return Error::success();
  }
  if (!Result.Failures.empty())
    return fail("'{0}' was not updated, because some files failed",
                Accepted->Path);
  if (Error E = updateBaseline(*Accepted, OnDisk))
    return E;
  if (Error E = writeBaseline(*Accepted))
    return E;
  Result.Remarks.push_back(
      {{realPath(Accepted->Path)},
       format("records {0}", counted(Accepted->Entries.size(), "frame"))});
  return Error::success();
}

Expected<Report> runJob(Job Wanted, const Database &Commands,
                        Configuration &Config, Snapshot &Sources) {
  // A bad file should stop us before the long part.
  auto Accepted = Wanted.BaselineFile.empty() ? Baseline()
                  : Wanted.UpdatesBaseline
                      ? baselineToUpdate(Wanted.BaselineFile)
                      : readBaseline(Wanted.BaselineFile);
  if (Error E = joinErrors(
          Accepted.takeError(),
          joinErrors(checkOutput(Wanted.Chart, ChartKind),
                     checkOutput(Wanted.ExportFixes, ExportedFixesKind))))
    return E;

  if (Wanted.SkipsUnlisted && !Wanted.Files.empty()) {
    Wanted.Files = listedFiles(Wanted.Files, Commands, Sources);
    if (Wanted.Files.empty())
      return Report(Sources);
  }
  auto Result = analyse(Wanted, Commands, Config, Sources);
  if (!Result || !Result->Exported.empty())
    return Result;

  auto Succeeds = [&](Error E, StringRef Output = "") {
    std::string Problem = toString(std::move(E));
    if (!Problem.empty())
      Result->Failures.push_back(
          {{Output.empty() ? "" : realPath(Output)}, Problem});
    return Problem.empty();
  };
  if (Wanted.WritesFixes && !Result->Changes.empty())
    Result->Written = Succeeds(writePatch(Result->Changes, Result->Premises));
  if (!Wanted.BaselineFile.empty())
    Succeeds(gate(*Accepted, *Result, Wanted, Commands, Config),
             Wanted.BaselineFile);
  else if (Wanted.Since && isMeasured(Wanted.mode()))
    Succeeds(gate(baselineAtRevision(Commands, *Result, Config, Wanted),
                  *Result, Wanted, Commands, Config));
  if (!Wanted.ExportFixes.empty())
    Succeeds(exportFixes(*Result, Wanted.ExportFixes), Wanted.ExportFixes);
  if (!Wanted.Chart.empty() && Result->Replay)
    Succeeds(writeChart(*Result->Replay, Wanted.Chart), Wanted.Chart);
  return Result;
}

} // namespace regfix
