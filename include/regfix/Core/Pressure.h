//===- Pressure.h - Where a kernel needs its registers --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These say where a kernel needs the most registers, and for which values.

#ifndef REGFIX_CORE_PRESSURE_H
#define REGFIX_CORE_PRESSURE_H

#include "regfix/Core/Location.h"

namespace regfix {

/// What a register of the PTX holds, or what a variable is made of.
enum class ValueKind : uint8_t { Narrow, WideInteger, Double, Mixed };

/// Registers that are live at the peak and have one origin.
struct LiveValue {
  /// The line that computes them, then the calls that it is inlined into.
  std::vector<Location> Origin;
  unsigned Registers = 0;
  ValueKind Kind = ValueKind::Narrow;
  /// The variable, once the AST has been asked; empty for an intermediate
  /// value.
  std::string Name;
  Location Where;
  /// As RegisterVariable::WideType.
  std::string WideType;
  bool IsArray = false;
  /// For intermediate values, the variable that their line assigns, if any.
  std::string Target;
};

/// The most registers that are live on a line, or in what it calls.
struct LinePressure {
  /// How many of the peak's calls, from the kernel down, lead to the line.
  unsigned Depth = 0;
  unsigned Line = 0, Live = 0;
};

/// An arm of an `if` beside which its function has other work to do.
struct Branch {
  /// That of the `if`.
  Location Where;
  unsigned FirstLine = 0, LastLine = 0;
  /// Empty if it is too long for a message.
  std::string Condition;
  /// It depends on nothing but the arguments of a kernel.
  bool IsKnownToHost = false;
  bool IsElse = false;
  /// The bytes of the condition; there is no file if they cannot be edited.
  Span Test;
};

/// From the liveness of the registers in the machine code, or else in the PTX.
struct Pressure {
  /// The line, then the calls that it is inlined into; empty if it is unknown.
  std::vector<Location> Peak;
  unsigned Live = 0;
  /// The largest first.
  std::vector<LiveValue> Values;
  std::vector<LinePressure> Lines;
  /// What a kernel that spills takes with no cap, if it then spills nothing.
  unsigned Uncapped = 0;

  /// The figures are from the PTX, which ptxas schedules anew.
  bool IsEstimate = true;
  /// An arm outside which far fewer are live, once the AST has been asked.
  Location BranchAt;
  Branch Arm;
  unsigned LiveOutside = 0;
};

} // namespace regfix

#endif // REGFIX_CORE_PRESSURE_H
