//===- Plan.h - What cuda-regfix wants replayed ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_PLAN_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_PLAN_H

#include <map>
#include <string>
#include <vector>

namespace regfix {

/// As ArgumentPiece in cuda-regfix.
struct PlannedPiece {
  size_t Parameter = 0, Offset = 0, Bytes = 0, From = 0;
  /// "-" for a parameter.
  std::string Variable;
};

/// One build of a kernel.
struct PlannedBuild {
  /// The hash of its code.
  std::string Id;
  /// A file name without its ending, which is .cubin or .ptx.
  std::string Module;
  std::string Symbol;
  /// The variables that take the program's values.
  std::vector<std::string> Variables;
  /// Empty if it has the program's parameters.
  std::vector<PlannedPiece> Pieces;
};

struct PlannedKernel {
  bool Prints = false;
  /// The first is the control.
  std::vector<PlannedBuild> Builds;
};

enum class Mode : unsigned char {
  /// Compare each build with the program's own kernel, and time it.
  Time,
  /// Compare each build with the control.
  Compare,
  /// Launch the control in place of the program's kernel.
  Substitute,
};

struct Plan {
  /// Reads the file that lib/Replay/Plan.cpp writes.
  explicit Plan(const std::string &Path);

  Mode What = Mode::Time;
  /// Replays may take this part of the program's own time, and these seconds.
  unsigned Percent = 0, Seconds = 0;
  /// The seconds after which the process counts as hung; 0 for never.
  unsigned Deadline = 0;
  /// By stable name; one for each file and architecture that has the kernel.
  std::multimap<std::string, PlannedKernel> Kernels;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_PLAN_H
