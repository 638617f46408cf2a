//===- CompilerJudge.h - Evaluates patches by nvcc's figures --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This judge rebuilds a file with nvcc, and answers with its kernels' figures.

#ifndef REGFIX_LIB_SELECT_COMPILERJUDGE_H
#define REGFIX_LIB_SELECT_COMPILERJUDGE_H

#include "regfix/Evaluate/Judge.h"
#include "regfix/Select/RebuildableFile.h"
#include <future>
#include <map>

namespace regfix {

/// Builds the trials of a batch together, so they must share no kernel, and
/// builds as little of the file as they need; those of a large file in several
/// parts. What a spare core does ahead only fills the cache, so the answers are
/// the same on every machine.
class CompilerJudge : public Judge {
public:
  /// \p Before are all kernels of \p File. Where the first batch \p
  /// IsLikelyToWin, a spare core prepares for that rather than for its loss.
  CompilerJudge(RebuildableFile &File, const Kernels &Before,
                bool IsLikelyToWin = false)
      : File(File), Before(Before), IsLikelyToWin(IsLikelyToWin) {}

  Expected<std::vector<Evaluation>> evaluate(const Batch &Asked) override;
  /// In builds of the whole file, by an estimate that needs no clock.
  double cost(const Trial &Asked) const override;

private:
  Edits sliced(const Trial &Asked) const;
  std::future<void> workAhead(const Trial &Now, const Trial &Next);
  Expected<Kernels> build(const Trial &Asked);

  RebuildableFile &File;
  const Kernels &Before;
  bool IsLikelyToWin;
  /// The builds of the whole file, by their edits.
  std::map<std::string, Kernels> Whole;
  std::string BuiltAhead;
};

} // namespace regfix

#endif // REGFIX_LIB_SELECT_COMPILERJUDGE_H
