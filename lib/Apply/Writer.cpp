//===- Writer.cpp - Puts a patch on disk ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Apply/Writer.h"
#include "SwapProcess.h"
#include "regfix/Measure/Process.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace regfix {

static SwapPlan planFor(const Patch &Changes, bool Temporary) {
  // Leaves room for our additions within the longest file name.
  constexpr size_t LongestStem = 200;
  SwapPlan Plan{.Temporary = Temporary};
  std::set<std::string> Directories;
  for (const auto &[Path, File] : Changes.files()) {
    StringRef Directory = sys::path::parent_path(Path);
    Directories.insert(Directory.str());
    std::string Stem = format("{0}/.{1}.regfix-{2:x-8}", Directory,
                              sys::path::filename(Path).take_front(LongestStem),
                              sys::Process::GetRandomNumber());
    Plan.Swaps.push_back(
        {Path, File.Original, File.Text, Stem + ".new", Stem + ".orig",
         format("cuda-regfix: note: the original of '{0}' is in '{1}.orig'\n",
                Path, Stem)});
  }
  Plan.Directories.assign(Directories.begin(), Directories.end());
  return Plan;
}

static Error receiveResult(int Swapper, const SwapPlan &Plan) {
  SwapResult Result;
  if (recv(Swapper, &Result, sizeof Result, 0) != sizeof Result)
    return fail("the process that writes the files was killed; their originals "
                "lie beside them as .*.regfix-*.orig");
  auto Path = [&] { return Plan.Swaps[Result.Index].Path; };
  switch (Result.What) {
  case SwapResult::Done:
    return Error::success();
  case SwapResult::ReadOnly:
    return fail("'{0}' is read-only; nothing was written", Path());
  case SwapResult::Changed:
    return fail("'{0}' changed since it was read; nothing was written", Path());
  case SwapResult::Unwritable:
    return fail("cannot write '{0}': {1}; nothing was written", Path(),
                std::generic_category().message(Result.Errno));
  case SwapResult::NotRestored:
    return fail("did not restore '{0}': it was edited or moved while it had "
                "the fixes, and stays as it is",
                Path());
  case SwapResult::Abandoned:
    return fail("interrupted; nothing was written");
  }
  llvm_unreachable("the swap process sends nothing else");
}

/// Calls \p Work, if the plan is temporary, while the new files are in place.
static Error carryOut(const SwapPlan &Plan,
                      function_ref<void(const GroupWatcher &)> Work) {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, Ends) != 0)
    return errorCodeToError(errnoAsErrorCode());
  int Swapper = Ends[0];
  pid_t Child = fork();
  if (Child == 0) {
    close(Swapper);
    runSwapProcess(Plan, Ends[1]);
  }
  std::error_code Failure = errnoAsErrorCode();
  close(Ends[1]);
  scope_exit Close([&] { close(Swapper); });
  if (Child < 0)
    return fail("cannot start a process to write the files: {0}",
                Failure.message());

  auto HangUp = [=] {
    shutdown(Swapper, SHUT_WR);
    waitpid(Child, nullptr, 0);
  };
  onInterrupt(HangUp);
  scope_exit Forget([] { onInterrupt({}); });
  Error Swapped = receiveResult(Swapper, Plan);
  if (Swapped || !Plan.Temporary) {
    HangUp();
    return Swapped;
  }
  Work([&](int Group) { send(Swapper, &Group, sizeof Group, MSG_NOSIGNAL); });
  HangUp();
  return receiveResult(Swapper, Plan);
}

Error writePatch(const Patch &Changes, const std::set<std::string> &Premises) {
  for (const std::string &Path : Premises)
    if (Changes.base().hasChanged(Path))
      return fail("'{0}' changed since it was read; nothing was written", Path);
  return carryOut(planFor(Changes, /*Temporary=*/false), nullptr);
}

Error withPatchOnDisk(const Patch &Changes,
                      function_ref<void(const GroupWatcher &)> Work) {
  return carryOut(planFor(Changes, /*Temporary=*/true), Work);
}

} // namespace regfix
