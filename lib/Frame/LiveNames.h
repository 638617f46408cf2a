//===- LiveNames.h - Names for the registers at a peak --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This names the variables that hold registers where a kernel needs the most.

#ifndef REGFIX_LIB_FRAME_LIVENAMES_H
#define REGFIX_LIB_FRAME_LIVENAMES_H

#include "regfix/Core/Kernel.h"
#include "regfix/View/View.h"

namespace regfix {

/// Gives the values at the peak of \p K their variables, and finds the branch
/// that alone needs them. The peak is cut down to the project's own lines.
void nameLiveValues(Kernel &K, const View &Parsed);

} // namespace regfix

#endif // REGFIX_LIB_FRAME_LIVENAMES_H
