//===- Access.h - Where a kernel's addresses come from --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This describes the memory that a kernel uses, in terms of its arguments.

#ifndef REGFIX_PROTOCOL_ACCESS_H
#define REGFIX_PROTOCOL_ACCESS_H

#include <string>
#include <tuple>
#include <vector>

namespace regfix {

/// Memory that a kernel may use, as the way to it: start at the root, and load
/// a pointer at each of the offsets in turn.
struct MemoryAccess {
  /// In place of an offset: any one, and any number of loads at any.
  static constexpr long AnyOffset = -1, AnyDepth = -2;
  /// The root that stands for every parameter and variable.
  static constexpr const char *AnyRoot = "*";

  /// The number of a parameter, or the symbol of a variable.
  std::string Root;
  std::vector<long> Loads;
  bool Writes = false;
  /// The last value loaded is surely a pointer, and no offset that is added to
  /// one.
  bool IsPointer = false;

  bool operator<(const MemoryAccess &Other) const {
    return std::tie(Root, Loads, Writes, IsPointer) <
           std::tie(Other.Root, Other.Loads, Other.Writes, Other.IsPointer);
  }
};

} // namespace regfix

#endif // REGFIX_PROTOCOL_ACCESS_H
