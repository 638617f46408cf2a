//===- Batcher.h - Merges independent trials into one rebuild -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_BATCHER_H
#define REGFIX_LIB_DRIVER_BATCHER_H

#include "Search.h"
#include <condition_variable>

namespace regfix {

/// A meeting point for one thread per searcher. When each has either asked for
/// a trial or finished, their edits are built together.
class Batcher {
public:
  Batcher(size_t Searchers, const Rebuild &Build)
      : Seats(Searchers), Build(Build) {}

  Expected<Kernels> trial(size_t Searcher, Edits Changes);
  /// \p Final goes into later builds, so that the last is often of the result.
  void finish(size_t Searcher, Edits Final);

private:
  struct Seat {
    enum : uint8_t { Thinking, Waiting, Finished } State = Thinking;
    Edits Changes;
    std::shared_ptr<const Kernels> Result;
    std::string Problem;
  };

  void buildIfAllWait();
  void build(ArrayRef<Seat *> Waiting, Edits Changes);

  std::vector<Seat> Seats;
  const Rebuild &Build;
  std::mutex Lock;
  std::condition_variable Built;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_BATCHER_H
