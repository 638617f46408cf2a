//===- Compare.h - Two runs, kernel by kernel -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --baseline, --since, --compare and --verify all pair and judge kernels here.

#ifndef REGFIX_REPORT_COMPARE_H
#define REGFIX_REPORT_COMPARE_H

#include "regfix/Report/KernelTable.h"
#include "llvm/Support/raw_ostream.h"

namespace regfix {

/// The name under which growth is reported.
constexpr StringRef BaselineCheck = "regfix-baseline";

/// How far a figure may get worse.
struct Tolerance {
  unsigned Amount = 0;
  bool IsPercent = false;

  /// Reads "16", in the figure's unit, or "10%".
  static Expected<Tolerance> parse(StringRef Text);
};

/// The figures that must not get worse.
struct Gate {
  FigureSet Held;
  /// By Figure.
  std::array<Tolerance, AllFigures.size()> Slack;

  /// Adds "registers", or with a tolerance of its own "registers:4".
  Error hold(StringRef Item);
};

/// One of the two is missing for a kernel that came or went.
struct KernelPair {
  std::optional<KernelTable::Row> Before, After;
  /// The figures that fail the gate.
  FigureSet Exceeded;

  const KernelTable::Row &latest() const { return After ? *After : *Before; }
  /// By how much \p F got worse; negative if it got better. A kernel that is
  /// new had no frame and no spills, and nothing is known of its other figures.
  int64_t loss(Figure F) const;
  bool differs() const;
};

struct KernelComparison {
  /// What the earlier figures are of: a file or a commit.
  std::string Against;
  std::string ToolkitBefore, ToolkitAfter;
  /// The worst first, and those that are the same last. Kernels of libraries
  /// are left out.
  std::vector<KernelPair> Pairs;
  /// How many differ, and how many of those fail the gate.
  size_t Changed = 0, Failed = 0;
  FigureSet Held;

  ArrayRef<KernelPair> changes() const {
    return ArrayRef(Pairs).take_front(Changed);
  }
};

/// Pairs the kernels by file, name and architecture, follows those of which one
/// of the three has changed, and holds each against \p Limits.
KernelComparison compareKernels(const KernelTable &Before,
                                const KernelTable &After, const Gate &Limits);

/// Renames the files of \p Earlier to those of \p Now with which their paths
/// end alike, as the two may come from different checkouts.
void alignUnits(KernelTable &Earlier, const KernelTable &Now);

/// One error for each kernel that fails the gate. \p Verb is as in "exceeds its
/// baseline".
std::vector<Outcome> gateFindings(const KernelComparison &C, StringRef Verb);

/// The variables and causes that take more of the frame than before.
struct SlotGrowth {
  std::string Label;
  unsigned Before = 0, After = 0;
  /// Null where the run has no ledger.
  const Slot *Source = nullptr;

  bool isGuess() const {
    return Source && Source->isObject() && Source->Known == Confidence::Likely;
  }
};
std::vector<SlotGrowth> grownSlots(const KernelPair &P);

/// The figures side by side, in columns.
void printComparison(const KernelComparison &C, llvm::raw_ostream &Out);

} // namespace regfix

#endif // REGFIX_REPORT_COMPARE_H
