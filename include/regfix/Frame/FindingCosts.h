//===- FindingCosts.h - What a finding costs ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These tell whether a compiled kernel really pays for what a check has found.

#ifndef REGFIX_FRAME_FINDINGCOSTS_H
#define REGFIX_FRAME_FINDINGCOSTS_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

/// The declarations of the objects that \p Found would keep in a frame; none if
/// it is about something else.
ArrayRef<Location> objectsOf(const Finding &Found);
/// Whether \p S is the slot of one of the subjects of \p Found.
bool holds(const Slot &S, const Finding &Found);

/// The bytes of \p All that \p Found accounts for; nothing if the measurement
/// does not bear it out.
std::optional<uint64_t> measuredCost(const Finding &Found, const Kernels &All);
/// Whether it is so common that it is not even counted without such a cost.
bool needsMeasuredCost(const Finding &Found);
/// Whether it is a proposal for a clock to judge, and reports no problem.
bool isTuning(const Finding &Found);
/// Whether it is a guess, which a fix that did not help has refuted.
bool isRefutedByLostFix(const Finding &Found);
/// Whether it still costs something once its kernels have no frame.
bool outlastsFrame(const Finding &Found);

/// Whether the figures of \p All leave \p Change, a fix of \p Found, a chance.
bool isWorthTrying(const Fix &Change, const Finding &Found, const Kernels &All);
/// Adds to \p Found, whose kernels are known, what only their figures can say.
/// \p MaxRegisters is that of -maxrregcount, or 0.
void addMeasuredNotes(Finding &Found, const Kernels &All,
                      unsigned MaxRegisters);
/// \p Change without the steps whose accesses the compiler already resolves.
Fix trimmed(Fix Change, const Finding &Found, const Kernels &All);

} // namespace regfix

#endif // REGFIX_FRAME_FINDINGCOSTS_H
