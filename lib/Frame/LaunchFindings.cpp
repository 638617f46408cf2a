//===- LaunchFindings.cpp - Launches that fail ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/LaunchFindings.h"

namespace regfix {

bool lacksRegisters(const KnownLaunch &Launch, const Kernel &K) {
  Figures Own = K.underOwnName();
  return !Launch.MayBeGuarded && K.Unverified.empty() && Own.BlockSize == 0 &&
         Launch.Threads <= MaxBlockSize &&
         Launch.Threads > largestBlock(Own.Registers);
}

/// The cause, then the remedy; nothing if \p Launch can start.
static Strings whyLaunchFails(const KnownLaunch &Launch, const Kernel &K) {
  Figures Own = K.underOwnName();
  unsigned Shared = Own.Shared + Launch.SharedBytes;
  if (lacksRegisters(Launch, K))
    return {
        format("it takes {0} registers, and a block of {1} threads leaves "
               "each only {2} (\"too many resources requested for launch\")",
               Own.Registers, Launch.Threads, registerLimit(Launch.Threads, 1)),
        format("a block of at most {0} threads would fit as it is",
               largestBlock(Own.Registers))};
  if (Launch.MayBeGuarded)
    return {};
  if (Launch.Threads > MaxBlockSize)
    return {format("a block has {0} threads, and no GPU takes more than {1}",
                   Launch.Threads, MaxBlockSize)};
  if (Own.BlockSize != 0 && Launch.Threads > Own.BlockSize)
    return {
        format("a block has {0} threads, and its __launch_bounds__ allow {1}",
               Launch.Threads, Own.BlockSize)};
  if (Shared > sharedLimit(K.Id.Arch))
    return {format("a block needs {0} B of shared memory, and can have {1} B",
                   Shared, sharedLimit(K.Id.Arch))};
  if (Shared > DefaultSharedLimit && !Launch.MayOptIn)
    return {
        format("a block needs {0} B of shared memory, and gets {1} B unless "
               "the kernel opts in to more",
               Shared, DefaultSharedLimit),
        format("call cudaFuncSetAttribute() with "
               "cudaFuncAttributeMaxDynamicSharedMemorySize and {0} first",
               Launch.SharedBytes)};
  return {};
}

std::vector<Note> launchFailures(const Kernel &K) {
  std::vector<Note> Notes;
  for (const KnownLaunch &Launch : K.Launches) {
    Strings Why = whyLaunchFails(Launch, K);
    if (Why.empty())
      continue;
    Notes.push_back(
        {Launch.Where, format("this launch of '{0}' fails on {1}: {2}",
                              K.title(), K.Id.Arch, Why.front())});
    if (Why.size() > 1)
      Notes.push_back({Launch.Where, Why.back()});
  }
  return Notes;
}

} // namespace regfix
