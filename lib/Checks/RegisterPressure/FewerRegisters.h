//===- FewerRegisters.h - Trades for fewer registers ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These fixes give up some of a thread's parallelism for more resident threads.

#ifndef REGFIX_LIB_CHECKS_REGISTERPRESSURE_FEWERREGISTERS_H
#define REGFIX_LIB_CHECKS_REGISTERPRESSURE_FEWERREGISTERS_H

#include "../CheckContext.h"

namespace regfix {

/// Offers `#pragma unroll 1` for each nest of unrolled loops in \p F.
void offerLessUnrolling(const FunctionDecl *F, CheckContext &C);

/// Offers launch bounds with a minimum of blocks, which caps the registers.
void offerMoreBlocks(const FunctionDecl *Kernel, CheckContext &C);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_REGISTERPRESSURE_FEWERREGISTERS_H
