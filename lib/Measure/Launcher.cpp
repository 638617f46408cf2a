//===- Launcher.cpp - Jobs that run on other machines ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A launcher's exit status and output mix its own troubles with the job's, so
// the job leaves both in files.

#include "Launcher.h"
#include "CompilerOutput.h"
#include "llvm/Support/FileSystem.h"

namespace regfix {

static std::string shellWord(StringRef Text) {
  return "'" + llvm::join(llvm::split(Text, '\''), R"('\'')") + "'";
}

/// The job gets the environment that it would have here, and no other: its
/// result is cached as that of a build on this machine.
static std::string scriptFor(const Invocation &What) {
  std::string Script =
      "[ $# = 1 ] || exec /usr/bin/env -i /bin/sh \"$0\" again\n";
  for (StringRef Setting : environmentFor(What))
    // A shell takes no other names.
    if (StringRef Name = Setting.split('=').first;
        !Name.empty() && !llvm::isDigit(Name[0]) &&
        llvm::all_of(Name, isIdentifierChar))
      Script += format("command export {0}\n", shellWord(Setting));
  Script += format("cd {0} || exit\n", shellWord(What.Directory));
  for (StringRef Argument : What.Arguments)
    Script += shellWord(Argument) + " ";
  return Script + ">job.log 2>&1\necho $? >job.status\n";
}

Expected<ProcessResult> runThrough(const Strings &Launcher,
                                   const Invocation &What) {
  Invocation Outer{
      Launcher,       What.Directory,     {}, What.TimeoutSeconds, {},
      What.Cancelled, /*EndsGently=*/true};
  std::string Script = What.Directory + "/job.sh";
  llvm::append_values(Outer.Arguments, "/bin/sh", Script);
  // The environment may hold secrets, and the folder be on a shared disk.
  if (auto Failure = llvm::sys::fs::setPermissions(What.Directory,
                                                   llvm::sys::fs::owner_all))
    return llvm::createFileError(What.Directory, Failure);
  if (Error E = writeFile(Script, scriptFor(What)))
    return E;
  auto Run = runProcess(Outer);
  if (!Run)
    return Run;
  std::string Status =
      llvm::expectedToOptional(readFile(What.Directory + "/job.status"))
          .value_or("");
  if (!Run->Succeeded || Status.empty())
    return fail(
        "the job was lost: {0}",
        Run->Succeeded
            ? "the launcher has to wait for it, on a machine that sees " +
                  What.Directory
            : complaints(*Run, ""));
  if (Error E = readFile(What.Directory + "/job.log").moveInto(Run->Output))
    return E;
  Run->Succeeded = Status == "0\n";
  Run->Ending = "exit status " + StringRef(Status).trim().str();
  return Run;
}

} // namespace regfix
