//===- SlotEvidence.h - What speaks for a variable in a slot --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This weighs how well a variable's size and uses fit a slot of a frame.

#ifndef REGFIX_FRAME_SLOTEVIDENCE_H
#define REGFIX_FRAME_SLOTEVIDENCE_H

#include "regfix/Core/Kernel.h"
#include "regfix/View/View.h"

namespace regfix {

/// How one variable agrees with one slot. Counts are of the slot's touches.
struct Evidence {
  const Variable *Of = nullptr;
  /// It has the slot's size, but for padding. A larger one may be a struct of
  /// which the compiler keeps just a part in memory.
  bool Fills = false;
  /// It is too small to be all that the slot holds.
  bool TooSmall = false;
  /// On a line that touches it, whatever that is inlined into; or part of its
  /// declaration.
  unsigned OnItsLines = 0;
  /// On, or inlined into, a line of its own function that could touch it.
  unsigned Possible = 0;
  /// Both of these.
  unsigned Traced = 0;
  /// Those of the traced that keep it in memory, by both compilers' accounts.
  unsigned Forcing = 0;
  /// It is large enough, and could make each touch that any such variable
  /// could. The others carry a stray line, as moved instructions do.
  bool Consistent = false;
};

/// The evidence for each of \p Candidates, in their order.
std::vector<Evidence> gatherEvidence(const Slot &S,
                                     ArrayRef<const Variable *> Candidates);

} // namespace regfix

#endif // REGFIX_FRAME_SLOTEVIDENCE_H
