//===- Launch.h - What the source says of a launch ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This holds the size of a kernel's launch, as far as the source fixes it.

#ifndef REGFIX_CORE_LAUNCH_H
#define REGFIX_CORE_LAUNCH_H

#include "regfix/Core/Location.h"

namespace regfix {

constexpr unsigned MaxBlockSize = 1024;
/// The shared memory that a launch gets without asking for more.
constexpr unsigned DefaultSharedLimit = 48 * 1024;

/// A figure is 0 unless the launch has it every time.
struct KnownLaunch {
  Location Where;
  unsigned Threads = 0, SharedBytes = 0;
  /// The program may allow the kernel more than 48 KiB of shared memory.
  bool MayOptIn = false;
  /// The program asks what the GPU or the kernel can take, and so may make the
  /// launch only where it fits.
  bool MayBeGuarded = false;
  auto operator<=>(const KnownLaunch &) const = default;
};

} // namespace regfix

#endif // REGFIX_CORE_LAUNCH_H
