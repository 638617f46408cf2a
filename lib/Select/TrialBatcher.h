//===- TrialBatcher.h - Builds independent trials together ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_SELECT_TRIALBATCHER_H
#define REGFIX_LIB_SELECT_TRIALBATCHER_H

#include "TrialJudge.h"
#include "regfix/Core/Bisect.h"
#include <condition_variable>

namespace regfix {

/// A meeting point for one thread per searcher. When each has either asked for
/// a trial or finished, their edits are built together.
class TrialBatcher {
public:
  /// \p Next is what is likely to follow; it wants no kernel if nothing is.
  using BuildBatch = std::function<Expected<Kernels>(const BuildRequest &Now,
                                                     const BuildRequest &Next)>;

  TrialBatcher(size_t Searchers, BuildBatch Build)
      : Requests(Searchers), Build(std::move(Build)) {}

  Expected<Kernels> trial(size_t Searcher, BuildRequest Now, BuildRequest Next);
  /// \p Final goes into later builds, so that the last is often of the result.
  void finish(size_t Searcher, Edits Final);

private:
  struct Request {
    enum : uint8_t { Searching, Waiting, Finished } State = Searching;
    BuildRequest Now, Next;
    std::shared_ptr<const Kernels> Result;
    std::string Problem;
  };

  void buildIfAllWait();
  Attempt build(ArrayRef<Request *> Waiting, const BuildRequest &Settled);

  std::vector<Request> Requests;
  BuildBatch Build;
  std::mutex Lock;
  std::condition_variable Built;
};

} // namespace regfix

#endif // REGFIX_LIB_SELECT_TRIALBATCHER_H
