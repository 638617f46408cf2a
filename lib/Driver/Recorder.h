//===- Recorder.h - Turns rounds into a report ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_RECORDER_H
#define REGFIX_LIB_DRIVER_RECORDER_H

#include "Round.h"

namespace regfix {

class Recorder {
public:
  Recorder(Workshop &Shop, Report &Result) : Shop(Shop), Result(Result) {}

  /// \p Before is what the round started from, \p After what it made of that.
  void add(const Round &Done, const Patch &Before, const Patch &After);
  /// Ranks the outcomes and hands them to the report.
  void finish();

private:
  void addKernels(const Proposal &P);
  void addOutcome(Outcome O, const Patch &Before);

  Workshop &Shop;
  Report &Result;
  /// By check, place and, for frames, message.
  std::map<std::tuple<std::string, Location, std::string>, Outcome> Outcomes;
  /// Where each file's kernels start in the report, and those kernels.
  std::map<const Unit *, std::pair<size_t, Kernels>> Original;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_RECORDER_H
