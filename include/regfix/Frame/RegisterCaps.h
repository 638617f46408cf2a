//===- RegisterCaps.h - What a kernel takes with no cap -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These help to measure how many registers a kernel takes without its limit.

#ifndef REGFIX_FRAME_REGISTERCAPS_H
#define REGFIX_FRAME_REGISTERCAPS_H

#include "regfix/Frame/Ledger.h"

namespace regfix {

/// The kernels of \p Built that spill under a cap of their own, or under
/// \p MaxRegisters if that is not 0.
Strings cappedSpillers(const Module &Built, unsigned MaxRegisters);

/// Those that spill or have more than a few registers.
std::set<std::string> kernelsUnderPressure(const Module &Built);
/// \p Ptx without launch bounds and register limits.
std::string withoutCaps(StringRef Ptx);

/// By symbol, the registers of each kernel that spills nothing.
llvm::StringMap<unsigned> registersWithoutSpills(ArrayRef<FunctionUsage> Usage);

} // namespace regfix

#endif // REGFIX_FRAME_REGISTERCAPS_H
