//===- TrialBatcher.cpp - Builds independent trials together --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TrialBatcher.h"

namespace regfix {

Attempt TrialBatcher::build(ArrayRef<Request *> Waiting,
                            const BuildRequest &Settled) {
  BuildRequest Now = Settled, Next = Settled;
  for (const Request *S : Waiting) {
    Now.add(S->Now);
    Next.add(S->Next);
  }
  std::shared_ptr<const Kernels> Result;
  std::string Problem;
  if (auto Measured = Build(Now, Next))
    Result = std::make_shared<const Kernels>(std::move(*Measured));
  else
    Problem = toString(Measured.takeError());
  if (!Result && Waiting.size() > 1)
    return Attempt::Failed;
  for (Request *S : Waiting)
    *S = {Request::Searching, {}, {}, Result, Problem};
  return Attempt::Passed;
}

void TrialBatcher::buildIfAllWait() {
  std::vector<Request *> Waiting;
  BuildRequest Settled;
  for (Request &S : Requests) {
    if (S.State == Request::Searching)
      return;
    if (S.State == Request::Waiting)
      Waiting.push_back(&S);
    else
      Settled.add(S.Now);
  }
  // One trial that does not compile must not fail the others.
  if (!Waiting.empty() && build(Waiting, Settled) == Attempt::Failed)
    bisect(ArrayRef(Waiting), [&](auto Some) { return build(Some, {}); });
  Built.notify_all();
}

Expected<Kernels> TrialBatcher::trial(size_t Searcher, BuildRequest Now,
                                      BuildRequest Next) {
  std::unique_lock Guard(Lock);
  Request &Mine = Requests[Searcher];
  Mine = {Request::Waiting, std::move(Now), std::move(Next)};
  buildIfAllWait();
  Built.wait(Guard, [&] { return Mine.State == Request::Searching; });
  if (!Mine.Result)
    return fail("{0}", Mine.Problem);
  return *Mine.Result;
}

void TrialBatcher::finish(size_t Searcher, Edits Final) {
  std::scoped_lock Guard(Lock);
  Requests[Searcher] = {Request::Finished, {std::move(Final)}};
  buildIfAllWait();
}

} // namespace regfix
