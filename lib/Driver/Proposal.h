//===- Proposal.h - What one file would like to change --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_PROPOSAL_H
#define REGFIX_LIB_DRIVER_PROPOSAL_H

#include "Search.h"
#include "Workshop.h"

namespace regfix {

/// Findings of one file that are tried in one round; the costliest go first.
constexpr size_t MaxGoals = 256;

/// Fixes that were turned down for good, by identity, with the reason.
using Bans = std::map<std::string, std::string>;

/// One file in one round: its findings and kernels, and the fixes that won
/// when it was rebuilt alone.
class Proposal {
public:
  Proposal(Unit &U, Workshop &Shop, const Patch &Sources)
      : U(U), Shop(Shop), Sources(Sources) {}

  /// Parses and measures, side by side.
  Error load();
  /// May be called again, with more bans.
  void choose(const Bans &Banned);
  /// The verdict on each finding, given the edits that the round made.
  std::vector<Outcome> outcomes(const Edits &Made) const;

  Unit &U;
  Kernels Measured;
  std::vector<Note> Remarks;
  Candidates Chosen;
  std::set<std::string> Barren;

private:
  struct Entry {
    Finding Found;
    /// Nothing if the measurement does not bear the finding out.
    std::optional<uint64_t> Bytes;
    Strings Rejections;
    bool NeedsPermission = false;
  };

  void collectFindings();
  std::vector<Candidate> alternativesFor(Entry &E, const Bans &Banned);
  void formGoals(const Bans &Banned);

  Workshop &Shop;
  const Patch &Sources;
  Views Parsed;
  std::optional<Views> AllConfigurations;
  std::deque<Entry> Entries;
  /// The findings that cost something and have a fix that is allowed.
  std::vector<const Finding *> Fixable;
  std::vector<Goal> Goals;
  std::map<const Candidate *, std::string> Losses;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_PROPOSAL_H
