//===- HostCode.h - How the host launches kernels -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Comparing this before and after someone's edit tells a replay how the
// launches change, and what else of the host's code does.

#ifndef REGFIX_VIEW_HOSTCODE_H
#define REGFIX_VIEW_HOSTCODE_H

#include "regfix/Core/Location.h"

namespace regfix {

/// How the host computes a value. Equal trees stand for equal values.
struct HostValue {
  /// A number or an operator of Protocol/LaunchRule.h; or `.OFFSET:TYPE` for a
  /// member of the operand; or `#` and a digest of code that is not understood.
  std::string Word;
  std::vector<HostValue> Operands;

  bool operator==(const HostValue &) const = default;
};

struct HostLaunch {
  /// Stays the same while an edit adds no launch to its function.
  std::string Place;
  /// As Clang mangles it.
  std::string KernelSymbol;
  /// In the order of LaunchValues::Shape.
  std::vector<HostValue> Shape;
  std::vector<HostValue> Arguments;
  /// For each argument, its type as a rule names it; empty if it is no number.
  Strings Types;
};

struct HostFunction {
  std::string Name;
  Location Where;
  /// Of all that it does but for its launches.
  std::string Digest;
};

struct HostCode {
  std::vector<HostLaunch> Launches;
  std::vector<HostFunction> Functions;
};

} // namespace regfix

#endif // REGFIX_VIEW_HOSTCODE_H
