//===- IdleWait.h - Waits, with a limit, for all work to end --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This waits until the GPUs of the process are idle.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_IDLEWAIT_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_IDLEWAIT_H

#include <atomic>
#include <cuda.h>
#include <future>
#include <mutex>
#include <set>

namespace regfix {

/// Work that is queued may wait for the host, which a replay holds up. The
/// driver's waits have no limit, so another thread does the waiting.
class IdleWait {
public:
  /// These two are thread-safe. remove() returns whether any context is left.
  void add(CUcontext Context);
  bool remove(CUcontext Context);

  /// Waits up to \p Seconds for the work of all contexts, any of which may
  /// write to the memory of another. While an earlier wait lasts, it gives up
  /// at once. It waits longer after work that went on for long once the host
  /// was free again: that was a deep queue, and did not wait for the host.
  CUresult wait(double Seconds);
  /// Gives a wait that was given up the time to end, before contexts go.
  void drain();

private:
  std::mutex Lock;
  std::set<CUcontext> Contexts;
  std::shared_future<CUresult> Pending;
  /// When the last wait was given up, and when it ended.
  double GivenUp = 0;
  std::atomic<double> Ended = 0;
  double Overrun = 0;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_IDLEWAIT_H
