//===- Tunings.h - Edits that only a timing can choose --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file declares the parts of regfix-timed-tuning. Each offers one kind of
// edit whose effect only a timing can show.

#ifndef REGFIX_LIB_CHECKS_TIMEDTUNING_TUNINGS_H
#define REGFIX_LIB_CHECKS_TIMEDTUNING_TUNINGS_H

#include "../CheckContext.h"

namespace regfix {

/// The order in which the tunings of one kernel are built and replayed.
enum TuningRank : uint8_t {
  RankRestrict,
  RankBlockShape,
  RankFreeRegisters,
  RankBounds,
  RankCap,
  /// These two go on for deeper and shallower loops.
  RankLoop = 10,
  RankIntrinsic = 10,
  RankInlining = 18,
};

/// How many loops of \p In stand around \p S, or are \p S; at most 4.
int loopDepth(const Stmt *S, const FunctionDecl *In, const Program &P);

/// These two add to one finding, since launch bounds rest on the blocks.
void offerRegisterLimits(const FunctionDecl *Kernel, Finding &Found,
                         CheckContext &C);
void offerBlockShapes(const FunctionDecl *Kernel, Finding &Found,
                      CheckContext &C);
void offerRestrict(const FunctionDecl *Kernel, CheckContext &C);
void offerUnrolling(const FunctionDecl *F, CheckContext &C);
void offerInlining(const FunctionDecl *F, CheckContext &C);
void offerIntrinsics(const FunctionDecl *F, CheckContext &C);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_TIMEDTUNING_TUNINGS_H
