//===- PressureFindings.h - What is said of registers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This words the warnings and notes about a kernel's registers and spills.

#ifndef REGFIX_FRAME_PRESSUREFINDINGS_H
#define REGFIX_FRAME_PRESSUREFINDINGS_H

#include "regfix/Core/Finding.h"
#include "regfix/Core/Kernel.h"

namespace regfix {

/// Whether \p K spills, or has so many registers that they limit its occupancy.
bool isShortOfRegisters(const Kernel &K);

/// The regfix-register-pressure finding for such a kernel, whose values have
/// their names.
Finding pressureFinding(const Kernel &K);

/// What to do about the branch at the peak of \p K, which has the figures
/// \p Without if it is never taken.
Note branchAdvice(const Kernel &K, const Figures &Without);
/// "'offset' and 'sum'": the largest variables at the peak of \p K, if any.
std::string largestLiveVariables(const Kernel &K);

/// Notes for a regfix-register-spill finding: the cap that binds \p K, one that
/// would do, and the lines that spill most. \p MaxRegisters is that of
/// -maxrregcount, or 0.
std::vector<Note> spillNotes(const Kernel &K, unsigned MaxRegisters);

} // namespace regfix

#endif // REGFIX_FRAME_PRESSUREFINDINGS_H
