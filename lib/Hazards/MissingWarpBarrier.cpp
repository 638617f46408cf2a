//===- MissingWarpBarrier.cpp - Lanes that trust their lockstep -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// for (int step = 16; step > 0; step /= 2) part[lane] += part[lane + step];

#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Hazards/Hazards.h"
#include "regfix/Hazards/LaneExchanges.h"

namespace regfix {

void findMissingWarpBarriers(const Program &P, Hazards &To) {
  // The steps of an unrolled reduction are one fault.
  llvm::MapVector<std::pair<const FunctionDecl *, const VarDecl *>,
                  LaneExchange>
      Earliest;
  for (const LaneExchange &Found : laneExchanges(P)) {
    if (!Found.IsEvident)
      continue;
    auto [Known, IsNew] = Earliest.insert({{Found.In, Found.Shared}, Found});
    if (!IsNew && precedes(Found.Second.E, Known->second.Second.E, P))
      Known->second = Found;
  }

  for (const LaneExchange &Found : llvm::make_second_range(Earliest)) {
    SourceLocation Where =
        statementOf(Found.Second.E, P.body(Found.In))->getBeginLoc();
    To.push_back(
        {.Where = Where,
         .In = Found.In,
         .Variable = Found.Shared,
         .Message = format("a lane reads from '{0}' what another has written, "
                           "with no barrier in between",
                           nameOf(Found.Shared)),
         .Notes = {noteAt(Found.First.E->getBeginLoc(), "it is written here",
                          P),
                   noteAt(Where,
                          "keep the reads and the writes apart with "
                          "__syncwarp(), or __syncthreads() if several warps "
                          "take part",
                          P)},
         .ShownBy = ProbeKind::WarpBarrier});
  }
}

} // namespace regfix
