//===- Budget.h - What a rebuilt kernel may cost --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These decide whether a rebuilt kernel got worse, or pays too much for a gain.

#ifndef REGFIX_SELECT_BUDGET_H
#define REGFIX_SELECT_BUDGET_H

#include "regfix/Select/Goals.h"

#include "regfix/Evaluate/Outcome.h"

namespace regfix {

/// What a fix may cost; see the options of regfix-stack-frame.
struct Budget {
  unsigned CodeGrowthPercent = 0, OccupancyLossPercent = 0;
  unsigned Registers = 0, Shared = 0;
  /// Whether to keep a smaller frame at a price that is seldom worth paying.
  bool AcceptsLikelySlowdowns = false;
  /// The kernels before any fix of the run, from which the limits count; if
  /// there are none, they count from the last round.
  Kernels Original;
  /// By their base names, the kernels whose blocks may wait for each other.
  std::set<std::string> NeedResidentGrids;
};

/// Pairs the kernels of \p Before with their rebuilds. Fails if one is gone, or
/// has changed without a verified figure.
Expected<std::vector<Comparison>> compare(const Kernels &Before,
                                          const Kernels &After,
                                          const Kernels &Original = {});

/// What a set of fixes is excused.
struct BudgetExemptions {
  explicit BudgetExemptions(const Candidates &Set);

  /// The user has asked to trade occupancy away.
  bool Occupancy = false;
  /// Unrolling repeats loads and stores in the text, but runs no more of them.
  bool MemoryInstructions = false;
  /// A kernel that could not be launched has nothing to lose.
  bool FailedLaunches = false;
  /// No excuse, but a stricter limit: a cap must not be met by recomputing.
  bool LowersCap = false;
};

/// Whether the largest block that is launched did not fit, and now does.
bool restoresLaunch(const Comparison &Change);

/// How a kernel got worse or went over budget; empty if it did neither.
std::string worsening(const Comparison &Change, const Budget &Limits,
                      const BudgetExemptions &Exempt);

/// Why a launch that worked before may no longer start or end; empty if all do.
std::string launchRisk(const Comparison &Change, const Budget &Limits);

/// The same for the launches that the fixes \p Reaching send to a fast kernel.
std::string fastLaunchRisk(const Comparison &Change,
                           const Candidates &Reaching);

/// Why the rebuild \p After, which \p Change compares, is likely slower with
/// \p Made, though it is within the budget; empty if it is not.
std::string likelySlowdown(const Fix &Made, const Comparison &Change,
                           const Kernel &After);

/// The reason against shared memory that leaves \p Left bytes of objects.
std::string cacheLossReason(StringRef Kernel, uint64_t Left);

} // namespace regfix

#endif // REGFIX_SELECT_BUDGET_H
