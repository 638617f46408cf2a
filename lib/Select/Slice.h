//===- Slice.h - Builds of only some of a file's kernels ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_SELECT_SLICE_H
#define REGFIX_LIB_SELECT_SLICE_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

struct Slice {
  /// They make the other kernels return at once. None if that saves too little.
  Edits EarlyReturns;
  /// In builds of the whole file, by an estimate that needs no clock.
  double Cost = 1;
};

/// The cheapest build of \p All that gives the figures of \p Wanted.
Slice sliceFor(const KernelIds &Wanted, const Kernels &All);

} // namespace regfix

#endif // REGFIX_LIB_SELECT_SLICE_H
