//===- Main.cpp - The cuda-regfix program ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "regfix/Driver/Writer.h"
#include "regfix/Measure/Process.h"
#include "regfix/Report/Formats.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace regfix;

namespace {
enum ExitStatus : uint8_t { Done, Exceeded, Failed };
} // namespace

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

static void showProgress(size_t Finished, size_t Total, StringRef File) {
  static std::mutex Lock;
  std::scoped_lock Guard(Lock);
  errs() << "\r\033[K";
  if (Finished != Total)
    errs() << formatv("[{0}/{1}] {2}", Finished, Total,
                      sys::path::filename(File));
}

/// Where `git apply` would be run: here, or higher up if a file lies outside.
static std::string diffRoot(const Patch &Changes) {
  std::string Here = realPath(".");
  StringRef Root = Here;
  for (const auto &[Path, File] : Changes.files())
    while (Root.size() > 1 && !isUnder(Path, Root))
      Root = sys::path::parent_path(Root);
  return Root.str();
}

static void print(const Report &Result, const CommandLine &Flags) {
  raw_fd_ostream &TextOut = Flags.Diff ? errs() : outs();
  TextOut.enable_colors(TextOut.has_colors());
  if (Flags.Format == OutputFormat::Json)
    printJson(Result, outs());
  else
    printText(Result, TextOut);
  if (Flags.Diff)
    printDiff(Result.Changes, diffRoot(Result.Changes), outs());
  outs().flush();
  for (const Note &Failure : Result.Failures)
    errs() << displayLocation(Failure.Where) << ": error: " << Failure.Message
           << '\n';
}

static Expected<ExitStatus> run(int Count, const char **Arguments) {
  auto Flags = parseCommandLine(Count, Arguments);
  if (!Flags)
    return Flags.takeError();
  Configuration Config(Flags->Config);
  if (Flags->ListChecks)
    return listChecks(*Flags, Config);
  auto Project = projectFor(*Flags);
  if (!Project)
    return Project.takeError();
  if (errs().is_displayed())
    Flags->Session.Progress = showProgress;

  Snapshot Sources;
  auto Result =
      runSession(*Project, Flags->Files, Config, Flags->Session, Sources);
  if (!Result)
    return Result.takeError();
  if (Flags->Fix && !Result->Changes.empty()) {
    std::string Refusal = toString(writePatch(Result->Changes));
    Result->Written = Refusal.empty();
    if (!Result->Written)
      Result->Failures.push_back({{}, Refusal});
  }
  print(*Result, *Flags);

  if (!Result->Failures.empty())
    return Failed;
  return any_of(Result->Outcomes,
                [](const Outcome &O) {
                  return O.IsError && O.Result != Verdict::NoEffect;
                })
             ? Exceeded
             : Done;
}

int main(int Count, const char **Arguments) {
  handleInterrupts();
  auto Status = run(Count, Arguments);
  if (Status)
    return *Status;
  errs() << "cuda-regfix: error: " << toString(Status.takeError()) << '\n';
  return Failed;
}
