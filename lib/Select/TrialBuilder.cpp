//===- TrialBuilder.cpp - Builds one file's trials ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TrialBuilder.h"
#include "Slice.h"
#include <future>

namespace regfix {

static std::string digestOfEdits(const Edits &Changes) {
  return digest(serialize(coalesce(Changes)));
}

Edits TrialBuilder::sliced(const BuildRequest &Request) const {
  Edits All = Request.Changes;
  llvm::append_range(All, sliceFor(Request.Wanted, Before).EarlyReturns);
  return All;
}

Expected<Kernels> TrialBuilder::build(const BuildRequest &Now) {
  std::string Key = digestOfEdits(Now.Changes);
  if (auto Known = Whole.find(Key); Known != Whole.end())
    return Known->second;
  Edits All = sliced(Now);
  auto After = File.rebuild(All);
  if (After && All.size() == Now.Changes.size())
    Whole[Key] = *After;
  return After;
}

Expected<Kernels> TrialBuilder::build(const BuildRequest &Now,
                                      const BuildRequest &Next) {
  if (!File.hasSpareCore() || digestOfEdits(sliced(Now)) == BuiltAhead)
    return build(Now);
  // Its destructor waits.
  std::future<void> Ahead;
  if (std::exchange(IsLikelyToWin, false) || Next.Wanted.empty()) {
    Ahead =
        std::async(std::launch::async, [&] { File.parseAhead(Now.Changes); });
  } else {
    BuiltAhead = digestOfEdits(sliced(Next));
    Ahead =
        std::async(std::launch::async, [&] { File.buildAhead(sliced(Next)); });
  }
  return build(Now);
}

} // namespace regfix
