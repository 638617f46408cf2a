//===- ParseProcess.cpp - The program as its own parser -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/ParseProcess.h"
#include "Parser.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Measure/Process.h"
#include <sys/resource.h>

namespace regfix {

namespace {
struct Answer {
  Parsed Result;
  /// Why there is no result.
  std::string Problem;
  bool IsRejection = false;
};
} // namespace

/// Room for MaxNesting levels. The main thread's stack takes memory only as it
/// grows, and Linux leaves at least 128 MiB free below it.
static void growStack() {
  constexpr rlim_t Wanted = 96 << 20;
  rlimit Stack;
  if (getrlimit(RLIMIT_STACK, &Stack) == 0 && Stack.rlim_cur < Wanted) {
    Stack.rlim_cur = std::min(Wanted, Stack.rlim_max);
    setrlimit(RLIMIT_STACK, &Stack);
  }
}

int answerParseRequest(StringRef Folder) {
  growStack();
  auto Bytes = llvm::expectedToOptional(readFile(Folder + "/request"));
  auto Request = deserialize<ParseRequest>(Bytes.value_or(""));
  if (!Request)
    return 2;
  Answer Reply;
  Error E = parseFile(*Request).moveInto(Reply.Result);
  Reply.IsRejection = E.isA<CodeRejected>();
  Reply.Problem = toString(std::move(E));
  std::string Unwritten =
      toString(writeFile(Folder + "/answer", serialize(Reply)));
  llvm::errs() << Unwritten;
  return Unwritten.empty() ? 0 : 2;
}

Expected<Parsed> parseInChild(const ParseRequest &Request,
                              unsigned TimeoutSeconds) {
  auto Scratch = ScratchDirectory::create();
  if (!Scratch)
    return Scratch.takeError();
  if (Error E = writeFile(Scratch->path() + "/request", serialize(Request)))
    return E;
  // This path stays the running program even if an upgrade replaces the file.
  auto Run = runProcess(
      {.Arguments = {"/proc/self/exe", ParseFlag.str(), Scratch->path()},
       .TimeoutSeconds = TimeoutSeconds});
  if (!Run && Run.errorIsA<OutOfTime>() && !isPastDeadline()) {
    consumeError(Run.takeError());
    return fail("the analysis took more than {0} s; --timeout sets the limit",
                TimeoutSeconds);
  }
  if (!Run)
    return Run.takeError();
  if (!Run->Succeeded)
    return fail("the analysis did not finish ({0}){1}{2}", Run->Ending,
                Run->Output.empty() ? "" : ": ",
                StringRef(Run->Output).trim().take_front(2000));
  auto Bytes = readFile(Scratch->path() + "/answer");
  if (!Bytes)
    return Bytes.takeError();
  auto Reply = deserialize<Answer>(*Bytes);
  if (!Reply)
    return fail("the analysis left a damaged answer");
  if (!Reply->Problem.empty())
    return Reply->IsRejection ? reject("{0}", Reply->Problem)
                              : fail("{0}", Reply->Problem);
  return std::move(Reply->Result);
}

} // namespace regfix
