//===- Probe.h - Edits that bring a latent fault to light -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A probe is a temporary edit with which --isolate makes a hidden fault show.

#ifndef REGFIX_VIEW_PROBE_H
#define REGFIX_VIEW_PROBE_H

#include "regfix/Core/Finding.h"

namespace regfix {

enum class ProbeKind : uint8_t {
  /// Fills a local that has no initialiser.
  Fill,
  /// Reports a subscript that leaves its local or shared array.
  Bounds,
  /// Reports a cast of a local or shared object to a misaligned pointer.
  Alignment,
  /// Adds __syncwarp() where lanes may share memory without it.
  WarpBarrier,
  /// Keeps asm statements that pass a carry flag together and in order.
  CarryChain,
  /// Keeps a device function out of line. It marks no fault, but lets
  /// --isolate build that one function unoptimised.
  Routine,
};

/// Edits that --isolate builds in the mirror, with share/replay/Probes.cuh in
/// front. Those of a file can be combined freely, and keep every line's number.
struct Probe {
  ProbeKind Kind = ProbeKind::Fill;
  /// The line to blame.
  Location Where;
  /// The variable, and the function that holds the line.
  std::string Name, Routine;
  /// As Clang mangles them: the kernels that reach it, and for a Routine its
  /// own instantiations.
  std::set<std::string> KernelSymbols, Symbols;
  Edits Changes;
  /// For a Fill, whose Changes write zeros: the same with small and large
  /// values.
  Edits SmallFill, LargeFill;
  /// For Bounds and Alignment, the number under which it reports; never 0.
  unsigned Number = 0;
  /// The type of what a Bounds probe reads: 'f', 'i', 'u', or 0 for others.
  char ValueType = 0;
  unsigned ValueBytes = 0;
  /// regfix-optimization-hazard reports the same place.
  bool IsHazard = false;
  std::vector<Note> Notes;
  /// What a user would write, where that is plain; at most one. One with
  /// ProofGaps is a guess, which only the command's status can confirm.
  std::vector<Fix> Repairs;
};

} // namespace regfix

#endif // REGFIX_VIEW_PROBE_H
