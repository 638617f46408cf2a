//===- Goals.h - The findings that are worth a rebuild --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A goal is one cost to remove, with the fixes that might each remove it.

#ifndef REGFIX_SELECT_GOALS_H
#define REGFIX_SELECT_GOALS_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

/// A fix, with the finding that offers it.
struct Candidate {
  const Finding *From = nullptr;
  Fix Change;

  /// The kernels that have the cost, or run the edited code.
  KernelIds reach() const;
  bool conflictsWith(const Candidate &Other) const {
    return conflict(Change, From->Check, Other.Change, Other.From->Check);
  }
};
using Candidates = std::vector<const Candidate *>;

Edits editsOf(const Candidates &Set);
unsigned needsOf(const Candidates &Set);
std::set<std::string> identitiesOf(const Candidates &Set);
/// \p Picks without the nulls.
Candidates present(Candidates Picks);
Candidates inOrderOfRank(Candidates Set);
KernelIds idsOf(const Kernels &All);
bool intersect(const KernelIds &A, const KernelIds &B);
/// The parts of \p Set that are linked by the kernels which they reach.
std::vector<Candidates> linkedParts(const Candidates &Set);

/// One cost, with the fixes that might each remove it.
struct Goal {
  /// In the order in which to try them.
  std::vector<Candidate> Alternatives;
  KernelIds Kernels;
  /// The bytes that its slots take, summed over kernels and architectures.
  uint64_t Bytes = 0;
  /// It has no measured cost, so at best it is a clean-up.
  bool Neutral = false;

  /// Its kernels, and those that any alternative reaches.
  KernelIds reach() const;
  /// Whether its first alternative declares any of \p Traits.
  bool has(unsigned Traits) const { return Alternatives[0].Change.has(Traits); }
  bool isOnlyForRegisters() const {
    return has(CutsRegisters) && has(LeavesFrame);
  }
};

/// Goals that are searched together. Its "picks" hold, for each goal, one
/// alternative or null.
struct Cluster {
  std::vector<const Goal *> Goals;
  /// The kernels that the goals reach, and their figures without any fix.
  KernelIds Reached;
  Kernels Measured;

  Candidates alternatives() const;
  std::map<std::string, const Candidate *> byIdentity() const;
  Candidates picksOf(const Candidates &Set) const;
  /// Those of \p Picks that can change the kernel \p K.
  Candidates reaching(const KernelId &K, const Candidates &Picks) const;
};
Cluster clusterOf(std::vector<const Goal *> Goals, const Kernels &Measured);

/// Those of \p Set whose objects are still in \p New, the rebuild of \p Old.
/// A rebuild's slots have no names, so they are told apart by their sizes.
Candidates ineffective(const Candidates &Set, const Kernel &Old,
                       const Kernel &New);

/// Why moving the object of \p Found to shared memory must lose, whatever other
/// \p Fixable objects go with it; empty if it may win.
std::string futilityOfSharing(const Finding &Found,
                              ArrayRef<const Finding *> Fixable,
                              const Kernels &All);

} // namespace regfix

#endif // REGFIX_SELECT_GOALS_H
