//===- Objective.h - What a search is for ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An objective tells the search which sets of fixes are acceptable and better.

#ifndef REGFIX_SELECT_OBJECTIVE_H
#define REGFIX_SELECT_OBJECTIVE_H

#include "regfix/Evaluate/Judge.h"
#include "regfix/Select/Budget.h"
#include <array>

namespace regfix {

/// What an objective makes of the evaluation of a set of fixes.
struct Assessment {
  /// As Cluster has them.
  Candidates Picks;
  /// Why the set must not be kept; empty if it may.
  std::string Flaw;
  /// There is no flaw, or one that further fixes may remove.
  bool IsViable = false;
  /// It was not evaluated, so its flaw says nothing about the fixes.
  bool IsUntried = false;
  /// How the figures that are to be lowered change, the most important first.
  std::array<double, 4> Change{};
  /// In instructions. It breaks ties.
  uint64_t CodeSize = 0;
  /// For a message, as in "1.20x".
  std::string Gain;
  /// No other set can do much better.
  bool IsGoodEnough = false;
  /// The picks that need no alternative, those that missed their goal, and
  /// those that may have caused the flaw.
  std::set<const Candidate *> Sufficient, Ineffective, Suspects;

  bool wins() const { return Flaw.empty() && Change < decltype(Change)(); }
};

class Objective {
public:
  virtual ~Objective() = default;
  /// \p Answer has no problem, and covers the kernels that \p Picks reach.
  virtual Assessment assess(const Cluster &Group, const Candidates &Picks,
                            const Evaluation &Answer) const = 0;
  /// The reason against \p Pick, of a set that has no flaw and does not win.
  virtual std::string whyNoGain(const Cluster &Group,
                                const Candidate &Pick) const {
    return "it gains nothing";
  }
};

/// Smaller frames first, then fewer spills, memory accesses and registers.
class FiguresObjective : public Objective {
public:
  explicit FiguresObjective(Budget Limits) : Limits(std::move(Limits)) {}
  Assessment assess(const Cluster &Group, const Candidates &Picks,
                    const Evaluation &Answer) const override;
  std::string whyNoGain(const Cluster &Group,
                        const Candidate &Pick) const override;

  const Budget Limits;
};

/// Less time on the GPU, with the same results.
class TimeObjective : public Objective {
public:
  /// The figures favour \p Winners, so these only have to be no slower.
  TimeObjective(unsigned Allowed, const Candidates &Winners);
  Assessment assess(const Cluster &Group, const Candidates &Picks,
                    const Evaluation &Answer) const override;

private:
  unsigned Allowed;
  /// The linked parts of the winners, by the identities of their fixes.
  std::set<std::set<std::string>> Favoured;
};

} // namespace regfix

#endif // REGFIX_SELECT_OBJECTIVE_H
