//===- Overruns.h - Accesses that provably leave their array --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This heuristic finds subscripts that surely leave a local or shared array.

#ifndef REGFIX_HAZARDS_OVERRUNS_H
#define REGFIX_HAZARDS_OVERRUNS_H

#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

struct Overrun {
  Address Place;
  /// The variable, or its member.
  const ValueDecl *Array = nullptr;
  /// In elements of the accessed type, with the rows of an array laid end to
  /// end.
  int64_t Index = 0, Elements = 0;
  /// The loops whose first or last round has that index.
  std::vector<CountedLoop> Loops;
  /// It takes data that the program may never have.
  bool DependsOnData = false;
};

/// An index outside a local or shared array that \p Access does reach, if it
/// runs at all. rangeOf() gives the opposite: bounds that may not be reached.
std::optional<Overrun> overrunOf(const Site &Access, const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_OVERRUNS_H
