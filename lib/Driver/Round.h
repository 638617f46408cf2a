//===- Round.h - One set of fixes for the whole project -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_ROUND_H
#define REGFIX_LIB_DRIVER_ROUND_H

#include "Proposal.h"

namespace regfix {

/// Lets each file choose, then keeps what holds for all files together: every
/// file that reads an edited one agrees to the edit and is rebuilt with it.
class Round {
public:
  Round(Workshop &Shop, const Patch &Sources) : Shop(Shop), Sources(Sources) {}

  /// Files that fail are added to \p Failures and left out.
  Error run(ArrayRef<Unit *> Units, std::vector<Note> &Failures);

  std::vector<std::unique_ptr<Proposal>> Proposals;
  /// Exactly the edits that were last rebuilt.
  Edits Made;

private:
  /// A candidate with the file that chose it.
  using Pick = std::pair<const Candidate *, Proposal *>;

  std::vector<Pick> compatiblePicks() const;
  Expected<Bans> findGuilty(std::vector<Pick> Picks,
                            const Reviewer &Review) const;
  Objection worseningOf(Unit &U, const Patch &Edited,
                        ArrayRef<Pick> Picks) const;
  Bans unsound(ArrayRef<Pick> Picks);
  Expected<Bans> worsenAnyFile(ArrayRef<Pick> Picks) const;

  Workshop &Shop;
  const Patch &Sources;
  Bans Banned;
  std::set<std::string> Vetted;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_ROUND_H
