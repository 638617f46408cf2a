//===- FileSelection.h - The fixes that one file wants --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This turns the findings of one file into goals, and chooses their fixes.

#ifndef REGFIX_SELECT_FILESELECTION_H
#define REGFIX_SELECT_FILESELECTION_H

#include "regfix/Core/RunMode.h"
#include "regfix/Frame/FileAnalysis.h"
#include "regfix/Select/RebuildableFile.h"
#include "regfix/Select/Search.h"
#include <deque>

namespace regfix {

struct SelectionOptions {
  unsigned Allowed = AllowNothing;
  bool AcceptNoWorse = false;
  RunMode Mode = RunMode::Rebuild;
  /// For --replay: whether the program may launch a kernel, and whether that
  /// takes enough of its time to be worth tuning.
  std::function<bool(const KernelId &)> IsLaunched, IsHot;
  /// For --time-budget.
  TimeLeft HasTime;
};

/// Fixes that were turned down for good, by identity, with the reason.
using Bans = std::map<std::string, std::string>;

/// Whether \p Change edits more than \p File, or needs to know what others use.
bool concernsOtherFiles(const Fix &Change, StringRef File);

/// Stands for the steps of \p Change outside \p File; empty if it has none. The
/// fixes of several kernels often share those, so a ban may name them instead.
std::string identityOutside(StringRef File, const Fix &Change);

/// Why \p Banned has \p Change, a fix of \p File; empty if it does not.
std::string reasonForBan(const Fix &Change, StringRef File, const Bans &Banned);

/// One file in one round: which of its findings cost something, and which of
/// their fixes win when the file is rebuilt alone.
class FileSelection {
public:
  /// \p Exhausted names the clusters that earlier rounds searched in vain.
  FileSelection(RebuildableFile &File, FileAnalysis Analysed,
                const SelectionOptions &Options,
                std::set<std::string> Exhausted = {});

  /// May be called again, with more bans.
  void choose(Bans Banned);

  /// After a choice by the compiler's figures, the search that a clock has to
  /// judge. From then on, choose() goes by the answers of that search.
  Search &startTimedSearch();

  /// The verdict on each finding, given the edits that the round made and the
  /// kernels with them; none if the file does not read those edits.
  std::vector<Outcome> outcomes(const Edits &Made,
                                const Kernels &Rebuilt) const;

  RebuildableFile &File;
  Kernels Measured;
  std::vector<Note> Remarks;
  Candidates Chosen;
  /// The clusters in which the last choice won nothing.
  std::set<std::string> NewlyExhausted;

private:
  struct Entry {
    Finding Found;
    /// Nothing if the measurement does not bear the finding out.
    std::optional<uint64_t> Bytes;
    Strings Rejections;
    bool NeedsPermission = false;
  };

  std::vector<Candidate> alternativesFor(Entry &E, const Bans &Banned);
  void addTuning(Entry &E, const Bans &Banned, std::vector<Goal> &To);
  void formGoals(const Bans &Banned);
  std::vector<Outcome> verdicts(const Edits &Made) const;

  SelectionOptions Options;
  std::set<std::string> Exhausted;
  /// Known ahead only for a replay; else the fixes that win are asked about.
  Bans RefusedByOthers;
  std::deque<Entry> Entries;
  /// The findings that cost something and have a fix that is allowed.
  std::vector<const Finding *> Fixable;
  std::vector<Goal> Goals;
  std::map<const Candidate *, std::string> Losses;
  std::optional<TimeObjective> LessTime;
  std::optional<Search> Timed;
};

} // namespace regfix

#endif // REGFIX_SELECT_FILESELECTION_H
