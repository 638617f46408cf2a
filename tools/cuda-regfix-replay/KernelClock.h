//===- KernelClock.h - Kernel times from activity records -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads the time of each launch from CUPTI's activity records.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_KERNELCLOCK_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_KERNELCLOCK_H

#include "Answer.h"

#include <cupti.h>
#include <map>
#include <mutex>

namespace regfix {

/// Events are too coarse for kernels under 50 microseconds. Thread-safe.
class KernelClock {
public:
  explicit KernelClock(const Answer &Out) : Out(Out) {}

  /// Reports the program's kernels in \p Buffer, and keeps the replayed ones.
  void read(uint8_t *Buffer, size_t Bytes);

  /// Launches on this stream are replays.
  void addReplayStream(CUcontext Context, CUstream Stream);
  /// The nanoseconds of the replays since the last call, in order.
  std::vector<uint64_t> takeReplays();

private:
  const Answer &Out;
  std::mutex Lock;
  /// Pairs of context and stream.
  std::set<std::pair<uint32_t, uint32_t>> ReplayStreams;
  std::map<uint64_t, uint64_t> ByStart;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_KERNELCLOCK_H
