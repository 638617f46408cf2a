//===- Batcher.cpp - Merges independent trials into one rebuild -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Batcher.h"

namespace regfix {

void Batcher::build(ArrayRef<Seat *> Waiting, Edits Changes) {
  for (const Seat *S : Waiting)
    llvm::append_range(Changes, S->Changes);
  std::shared_ptr<const Kernels> Result;
  std::string Problem;
  if (auto Measured = Build(Changes))
    Result = std::make_shared<const Kernels>(std::move(*Measured));
  else
    Problem = toString(Measured.takeError());
  // One trial that does not compile must not sink the others.
  if (!Result && Waiting.size() > 1) {
    build(Waiting.take_front(Waiting.size() / 2), {});
    return build(Waiting.drop_front(Waiting.size() / 2), {});
  }
  for (Seat *S : Waiting)
    *S = {Seat::Thinking, {}, Result, Problem};
}

void Batcher::buildIfAllWait() {
  std::vector<Seat *> Waiting;
  Edits Settled;
  for (Seat &S : Seats) {
    if (S.State == Seat::Thinking)
      return;
    if (S.State == Seat::Waiting)
      Waiting.push_back(&S);
    else
      llvm::append_range(Settled, S.Changes);
  }
  if (!Waiting.empty())
    build(Waiting, std::move(Settled));
  Built.notify_all();
}

Expected<Kernels> Batcher::trial(size_t Searcher, Edits Changes) {
  std::unique_lock Guard(Lock);
  Seat &Mine = Seats[Searcher];
  Mine = {Seat::Waiting, std::move(Changes), {}, {}};
  buildIfAllWait();
  Built.wait(Guard, [&] { return Mine.State == Seat::Thinking; });
  if (!Mine.Result)
    return fail("{0}", Mine.Problem);
  return *Mine.Result;
}

void Batcher::finish(size_t Searcher, Edits Final) {
  std::scoped_lock Guard(Lock);
  Seats[Searcher] = {Seat::Finished, std::move(Final), {}, {}};
  buildIfAllWait();
}

} // namespace regfix
