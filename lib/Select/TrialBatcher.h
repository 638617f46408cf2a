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
  TrialBatcher(size_t Searchers, const Rebuild &Build)
      : Requests(Searchers), Build(Build) {}

  Expected<Kernels> trial(size_t Searcher, Edits Changes, KernelIds Wanted);
  /// \p Final goes into later builds, so that the last is often of the result.
  void finish(size_t Searcher, Edits Final);

private:
  struct Request {
    enum : uint8_t { Searching, Waiting, Finished } State = Searching;
    Edits Changes;
    std::shared_ptr<const Kernels> Result;
    std::string Problem;
    KernelIds Wanted;
  };

  void buildIfAllWait();
  Attempt build(ArrayRef<Request *> Waiting, Edits Changes);

  std::vector<Request> Requests;
  const Rebuild &Build;
  std::mutex Lock;
  std::condition_variable Built;
};

} // namespace regfix

#endif // REGFIX_LIB_SELECT_TRIALBATCHER_H
