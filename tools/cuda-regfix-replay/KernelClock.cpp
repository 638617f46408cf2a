//===- KernelClock.cpp - Kernel times from activity records ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelClock.h"
#include "Launch.h"
#include "StableName.h"

#include <cstring>
#include <utility>

namespace regfix {

void KernelClock::read(uint8_t *Buffer, size_t Bytes) {
  struct Total {
    uint64_t Launches = 0, InGraphs = 0, Nanoseconds = 0;
  };
  // CUPTI has one copy of each name.
  std::map<std::pair<const char *, Shape>, Total> Totals;
  std::scoped_lock Guard(Lock);
  for (CUpti_Activity *Next = nullptr;
       cuptiActivityGetNextRecord(Buffer, Bytes, &Next) == CUPTI_SUCCESS;) {
    // Later versions of the record only add members.
    const auto &K = *reinterpret_cast<const CUpti_ActivityKernel9 *>(Next);
    if (Next->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL || !K.name)
      continue;
    uint64_t Took = K.end > K.start && K.start != 0 ? K.end - K.start : 0;
    if (!ReplayStreams.count({K.contextId, K.streamId})) {
      Total &Sum = Totals[{
          K.name, shapeOf(uint64_t(K.gridX) * K.gridY * K.gridZ, K.blockX,
                          K.blockY, K.blockZ, K.dynamicSharedMemory)}];
      ++Sum.Launches;
      Sum.InGraphs += K.graphId != 0;
      Sum.Nanoseconds += Took;
    } else if (std::strncmp(K.name, "regfix_", 7) != 0) {
      ByStart[K.start] = Took;
    }
  }
  for (const auto &[Key, Sum] : Totals)
    Out.write(Record()
                  .add("type", "launches")
                  .add("kernel", stableName(Key.first))
                  .add("shape", shapeName(Key.second))
                  .add("count", Sum.Launches)
                  .add("inGraphs", Sum.InGraphs)
                  .add("nanoseconds", Sum.Nanoseconds));
}

void KernelClock::addReplayStream(CUcontext Context, CUstream Stream) {
  uint32_t ContextId = 0, StreamId = 0;
  cuptiGetContextId(Context, &ContextId);
  cuptiGetStreamIdEx(Context, Stream, 0, &StreamId);
  std::scoped_lock Guard(Lock);
  ReplayStreams.insert({ContextId, StreamId});
}

std::vector<uint64_t> KernelClock::takeReplays() {
  cuptiActivityFlushAll(0);
  std::scoped_lock Guard(Lock);
  std::vector<uint64_t> Times;
  for (auto [Start, Took] : std::exchange(ByStart, {}))
    Times.push_back(Took);
  return Times;
}

} // namespace regfix
