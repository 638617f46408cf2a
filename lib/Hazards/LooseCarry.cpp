//===- LooseCarry.cpp - A carry that the compiler cannot see --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// asm("add.cc.u32 ..."); asm("addc.u32 ...");

#include "regfix/Hazards/CarryChains.h"
#include "regfix/Hazards/Hazards.h"

namespace regfix {

void findLooseCarries(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions())
    for (const CarryChain &Chain : carryChainsOf(F, P))
      if (const GCCAsmStmt *Link = Chain.looseLink())
        To.push_back(
            {.Where = Link->getAsmLoc(),
             .In = F,
             .Message = "the carry flag passes between asm statements that the "
                        "compiler may drop or reorder",
             .Notes = {noteAt(Chain.Links.front()->getAsmLoc(),
                              "join them in one statement, or make each "
                              "'asm volatile'",
                              P)},
             .ShownBy = ProbeKind::CarryChain});
}

} // namespace regfix
