//===- Main.cpp - The cuda-regfix program ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "Output.h"
#include "ScaleFlags.h"
#include "regfix/Apply/Writer.h"
#include "regfix/Command/Includes.h"
#include "regfix/Measure/Process.h"
#include "regfix/Project/ParseProcess.h"
#include "regfix/Report/Formats.h"
#include "regfix/Tidy/Translation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace regfix;

namespace {
enum ExitStatus : uint8_t {
  Done,
  Exceeded,
  Failed,
  /// What `git bisect run` takes for a commit to skip.
  Untestable = 125
};
} // namespace

constexpr StringRef ClearLine = "\r\033[K";

static Expected<Database> projectFor(const CommandLine &Flags) {
  if (Flags.NvccFlags)
    return databaseFromFlags(Flags.Files, *Flags.NvccFlags);
  if (!Flags.BuildPath.empty())
    return loadDatabase(Flags.BuildPath);
  std::optional<std::string> Found;
  if (!Flags.Files.empty())
    Found = findDatabase(sys::path::parent_path(realPath(Flags.Files.front())));
  if (!Found)
    Found = findDatabase(realPath("."));
  if (!Found)
    return fail("found no compile_commands.json in a parent folder or its "
                "build/\n{0}",
                DatabaseAdvice);
  return loadDatabase(*Found);
}

static Expected<ExitStatus> listChecks(const CommandLine &Flags,
                                       Configuration &Config) {
  auto Settings = Config.settingsFor(
      realPath(Flags.Files.empty() ? "any.cu" : Flags.Files.front()));
  if (!Settings)
    return Settings.takeError();
  outs() << "Enabled checks:\n";
  for (const std::string &Name : Settings->Checks.Enabled)
    outs() << "    " << Name << '\n';
  return Done;
}

/// A terminal gets one line that changes, and a log one each minute.
static ProgressSink progressFor(const CommandLine &Flags) {
  using Clock = std::chrono::steady_clock;
  if (errs().is_displayed())
    return [](StringRef Line) { errs() << ClearLine << Line; };
  return [Interval = std::chrono::minutes(Flags.ShowsProgress ? 0 : 1),
          Last = Clock::now()](StringRef Line) mutable {
    if (Line.empty() || Clock::now() - Last < Interval)
      return;
    Last = Clock::now();
    errs() << Line << '\n';
  };
}

/// Those of \p Files that some nvcc command compiles or includes.
static Strings listedFiles(Strings Files, const Database &Commands,
                           Snapshot &Sources) {
  IncludeScanner Includes(Sources);
  std::set<std::string> Listed;
  for (const Entry &E : Commands.Entries)
    if (E.IsCuda) {
      Listed.insert(E.File);
      Listed.merge(Includes.closure(E.Command));
    }
  erase_if(Files, [&](auto &File) { return !Listed.contains(realPath(File)); });
  return Files;
}

static Expected<Report> runWithWorkload(const Database &Commands,
                                        const CommandLine &Flags,
                                        Configuration &Config,
                                        Snapshot &Sources) {
  SessionOptions Options = Flags.Session;
  std::optional<Workload> Trial;
  if (Flags.Run) {
    WorkloadOptions Run = *Flags.Run;
    if (errs().is_displayed())
      Run.Progress = [](bool Patched) {
        errs() << ClearLine << "--run: " << (Patched ? "with" : "without")
               << " the fixes";
      };
    Trial.emplace(Run);
    Options.Workload = [&](const Patch &P) { return Trial->objection(P); };
  }
  auto Result = runSession(Commands, Flags.Files, Config, Options, Sources);
  if (Trial && errs().is_displayed())
    errs() << ClearLine;
  if (Result && Trial)
    Result->Timings = Trial->timings(Result->Changes);
  return Result;
}

/// Reading a FIFO would wait for ever.
static bool hasContent(StringRef Path) {
  uint64_t Size = 0;
  return sys::fs::is_regular_file(Path) && !sys::fs::file_size(Path, Size) &&
         Size != 0;
}

static Expected<Baseline> baselineFor(const CommandLine &Flags) {
  if (Flags.BaselineFile.empty() ||
      (Flags.UpdateBaseline && !hasContent(Flags.BaselineFile)))
    return Baseline{Flags.BaselineFile};
  return readBaseline(Flags.BaselineFile);
}

/// Holds the code, as it is on disk now, against \p Accepted or records it.
static Error applyBaseline(Baseline &Accepted, Report &Result,
                           const CommandLine &Flags, const Database &Commands,
                           Configuration &Config) {
  Snapshot Sources;
  std::optional<Report> Fixed;
  if (Result.Written) {
    SessionOptions Again = Flags.Session;
    Again.Selecting.ExplainOnly = true;
    Again.Replay.reset();
    Again.TimeBudget.reset();
    if (Error E =
            runSession(Commands,
                       Flags.Session.TimeBudget
                           ? Strings(Result.Files.begin(), Result.Files.end())
                           : Flags.Files,
                       Config, Again, Sources)
                .moveInto(Fixed))
      return E;
    if (Result.Failures.empty())
      Result.Failures = Fixed->Failures;
  }
  const Report &OnDisk = Fixed ? *Fixed : Result;
  if (!Flags.UpdateBaseline) {
    BaselineVerdict Found = checkBaseline(Accepted, OnDisk, Flags.Slack);
    append_range(Result.Outcomes, Found.Growth);
    append_range(Result.Remarks, Found.Remarks);
    return Error::success();
  }
  if (!Result.Failures.empty())
    return fail("'{0}' was not updated, because some files failed",
                Accepted.Path);
  if (Error E = updateBaseline(Accepted, OnDisk))
    return E;
  if (Error E = writeBaseline(Accepted))
    return E;
  Result.Remarks.push_back(
      {{realPath(Accepted.Path)},
       regfix::format("records {0}",
                      counted(Accepted.Entries.size(), "frame"))});
  return Error::success();
}

/// Without a baseline, the commit of --since serves as one.
static Error applyRevision(Report &Result, const CommandLine &Flags,
                           const Database &Commands, Configuration &Config) {
  Snapshot Sources;
  auto Earlier =
      measureRevision(Commands, Result, Config, Flags.Session, Sources);
  if (!Earlier)
    return Earlier.takeError();
  Baseline Then{.Path = "unwritten", .Revision = Flags.Session.Since->Name};
  if (Error E = updateBaseline(Then, *Earlier))
    return E;
  return applyBaseline(Then, Result, Flags, Commands, Config);
}

static ExitStatus statusOf(const Report &Result) {
  if (!Result.Failures.empty())
    return Failed;
  return any_of(Result.Outcomes,
                [](const Outcome &O) {
                  return O.IsError && O.Result != Verdict::NoEffect;
                })
             ? Exceeded
             : Done;
}

static Expected<ExitStatus> analyseProject(const Database &Commands,
                                           CommandLine &Flags,
                                           Configuration &Config) {
  // A bad file should stop us before the long part.
  auto Accepted = baselineFor(Flags);
  if (!Accepted)
    return Accepted.takeError();
  if (Error E = checkOutput(Flags.Chart, ChartKind))
    return E;
  if (Error E =
          joinErrors(checkOutput(Flags.ExportFixes, ExportedFixesKind),
                     checkOutput(Flags.UpdateBaseline ? Flags.BaselineFile : "",
                                 BaselineKind)))
    return E;
  std::optional<KernelTable> Earlier;
  if (!Flags.CompareWith.empty())
    if (Error E = readKernelTable(Flags.CompareWith).moveInto(Earlier))
      return E;

  Snapshot Sources;
  if (Flags.SkipUnlisted && !Flags.Files.empty()) {
    Flags.Files = listedFiles(Flags.Files, Commands, Sources);
    if (Flags.Files.empty()) {
      printReport(Report(Sources), Flags, std::nullopt);
      return Done;
    }
  }
  auto Result = runWithWorkload(Commands, Flags, Config, Sources);
  if (!Result)
    return Result.takeError();
  if (!Result->Exported.empty()) {
    printReport(*Result, Flags, std::nullopt);
    return statusOf(*Result);
  }
  if (Flags.Lint)
    erase_if(Result->Outcomes, [](auto &O) { return O.Found.Speculative; });
  auto Succeeds = [&](Error E, StringRef Output = "") {
    std::string Problem = toString(std::move(E));
    if (!Problem.empty())
      Result->Failures.push_back(
          {{Output.empty() ? "" : realPath(Output)}, Problem});
    return Problem.empty();
  };
  if (Flags.Fix && !Result->Changes.empty())
    Result->Written = Succeeds(writePatch(Result->Changes, Result->Premises));
  if (!Flags.BaselineFile.empty())
    Succeeds(applyBaseline(*Accepted, *Result, Flags, Commands, Config),
             Flags.BaselineFile);
  else if (Flags.Session.Since && Result->Measured)
    Succeeds(applyRevision(*Result, Flags, Commands, Config));
  if (!Flags.ExportFixes.empty())
    Succeeds(exportFixes(*Result, Flags.ExportFixes), Flags.ExportFixes);
  if (!Flags.Chart.empty() && Result->Replay)
    Succeeds(writeChart(*Result->Replay, Flags.Chart), Flags.Chart);
  printReport(*Result, Flags, Earlier);
  return statusOf(*Result);
}

static Expected<ExitStatus> run(int Count, const char **Arguments) {
  auto Flags = parseCommandLine(Count, Arguments);
  if (!Flags)
    return Flags.takeError();
  Configuration Config(Flags->Config);
  if (Flags->ListChecks)
    return listChecks(*Flags, Config);
  auto Commands = projectFor(*Flags);
  if (!Commands)
    return Commands.takeError();
  Flags->Session.Progress = progressFor(*Flags);
  Flags->Session.OnStep = [](StringRef Step) { errs() << Step << '\n'; };
  if (Flags->ExportDatabase.empty())
    return analyseProject(*Commands, *Flags, Config);
  if (Error E = exportDatabase(*Commands, Flags->Session.Building.Nvcc,
                               Flags->ExportDatabase))
    return E;
  return Done;
}

int main(int Count, const char **Arguments) {
  handleFatalErrors(Failed);
  if (Count == 3 && Arguments[1] == ParseFlag)
    return answerParseRequest(Arguments[2]);
  handleInterrupts();
  auto Status = run(Count, Arguments);
  outs().flush();
  if (std::error_code Failure = outs().error(); Failure && Status)
    Status = fail("cannot write standard output: {0}", Failure.message());
  outs().clear_error();
  if (Status && *Status != Failed)
    return *Status;
  if (!Status)
    errs() << "cuda-regfix: error: " << toString(Status.takeError()) << '\n';
  return looksAtChanges() && isBisecting() ? Untestable : Failed;
}
