//===- Main.cpp - The cuda-regfix program ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "Output.h"
#include "regfix/Measure/Process.h"
#include "regfix/Project/ParseProcess.h"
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

static Expected<Database> projectFor(CommandLine &Flags) {
  auto Load = [&](const std::string &Path) {
    Flags.Wanted.Configuring.DatabaseFile = realPath(
        sys::fs::is_regular_file(Path) ? Path
                                       : Path + "/compile_commands.json");
    return loadDatabase(Path);
  };
  if (Flags.Wanted.ReadsBuiltFiles)
    return Database();
  if (Flags.NvccFlags)
    return databaseFromFlags(Flags.Wanted.Files, *Flags.NvccFlags);
  if (!Flags.BuildPath.empty())
    return Load(Flags.BuildPath);
  std::optional<std::string> Found;
  if (!Flags.Wanted.Files.empty())
    Found = findDatabase(
        sys::path::parent_path(realPath(Flags.Wanted.Files.front())));
  if (!Found)
    Found = findDatabase(realPath("."));
  if (!Found)
    return fail("found no compile_commands.json in a parent folder or its "
                "build/\n{0}",
                DatabaseAdvice);
  return Load(*Found);
}

static Expected<ExitStatus> listChecks(const CommandLine &Flags,
                                       Configuration &Config) {
  auto Settings = Config.settingsFor(realPath(
      Flags.Wanted.Files.empty() ? "any.cu" : Flags.Wanted.Files.front()));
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
  return [Interval = std::chrono::minutes(Flags.ShowsProgress ? 0 : 1),
          Start = Clock::now()](StringRef Line) {
    static std::mutex Lock;
    static Clock::time_point Last = Start;
    std::scoped_lock Guard(Lock);
    if (errs().is_displayed()) {
      errs() << ClearLine << Line;
    } else if (!Line.empty() && Clock::now() - Last >= Interval) {
      Last = Clock::now();
      errs() << Line << '\n';
    }
  };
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

static Expected<ExitStatus> runAndPrint(const Database &Commands,
                                        CommandLine &Flags,
                                        Configuration &Config) {
  Job &Wanted = Flags.Wanted;
  Wanted.Progress = progressFor(Flags);
  Wanted.OnStep = [](StringRef Step) { errs() << Step << '\n'; };
  bool ShowsRuns = Wanted.Run && errs().is_displayed();
  if (ShowsRuns)
    Wanted.Run->Progress = [](bool Patched) {
      errs() << ClearLine << "--run: " << (Patched ? "with" : "without")
             << " the fixes";
    };

  Snapshot Sources;
  auto Result = runJob(Wanted, Commands, Config, Sources);
  if (errs().is_displayed())
    errs() << ClearLine;
  if (!Result)
    return Result.takeError();
  printReport(*Result, Flags);
  return statusOf(Result->Main);
}

static Expected<ExitStatus> run(int Count, const char **Arguments) {
  auto Flags = parseCommandLine(Count, Arguments);
  if (!Flags)
    return Flags.takeError();
  Configuration Config(Flags->Config);
  if (Flags->ListsChecks)
    return listChecks(*Flags, Config);
  auto Commands = projectFor(*Flags);
  if (!Commands)
    return Commands.takeError();
  if (Flags->ExportDatabase.empty())
    return runAndPrint(*Commands, *Flags, Config);
  if (Error E = exportDatabase(*Commands, Flags->Wanted.Building.Nvcc,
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
