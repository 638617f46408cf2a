//===- Logs.h - What ptxas and nvlink print with -v -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads the frames and registers that ptxas and nvlink print with -v.

#ifndef REGFIX_FRAME_LOGS_H
#define REGFIX_FRAME_LOGS_H

#include "regfix/Core/Support.h"
#include "llvm/ADT/StringMap.h"

namespace regfix {

struct FunctionUsage {
  std::string Symbol;
  /// The kernel that ptxas was compiling; callees are compiled once for each.
  std::string Entry;
  unsigned Frame = 0, SpillStores = 0, SpillLoads = 0, Shared = 0;
  /// Only kernels have it.
  std::optional<unsigned> Registers;
};

/// Fails when a function is announced but its figures cannot be read.
Expected<std::vector<FunctionUsage>> parsePtxasLog(StringRef Log);

struct LinkedUsage {
  unsigned Stack = 0, Registers = 0, Shared = 0;
  /// The link found every symbol, be it in the toolkit's device runtime.
  bool IsComplete = false;
};

/// The kernels, by symbol, whose figures \p Log has in full.
llvm::StringMap<LinkedUsage> parseNvlinkLog(StringRef Log);

} // namespace regfix

#endif // REGFIX_FRAME_LOGS_H
