//===- IndexOutsideArray.cpp - An index that leaves its array -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// int a[12]; for (int i = first; i <= 12; ++i) sum += a[i];

#include "regfix/Hazards/Hazards.h"
#include "regfix/Hazards/Overruns.h"

namespace regfix {

static Hazard describe(const Site &Access, const Overrun &Found,
                       const Program &P) {
  Hazard H{.Where = Access.E->getBeginLoc(),
           .In = Access.In,
           .Variable = Found.Place.Root,
           .Message =
               format("index {0} is {1} of '{2}', which has {3}", Found.Index,
                      Found.Index < 0 ? "before the start" : "past the end",
                      nameOf(Found.Array), counted(Found.Elements, "element")),
           .DependsOnLayout = true,
           .ShownBy = ProbeKind::Bounds};
  if (!Found.Loops.empty())
    H.Notes.push_back(noteAt(Found.Loops.front().Test->getOperatorLoc(),
                             "this loop takes the index there", P));
  noteCalls(Found.Place.Calls, H, P);
  H.Notes.push_back(noteAt(Found.Array->getLocation(),
                           Found.Index < 0
                               ? "keep the index within it"
                               : "keep the index within it, or make it larger",
                           P));
  return H;
}

void findOverruns(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    for (const Stmt *S : P.body(F).Nodes) {
      const auto *Op = dyn_cast<UnaryOperator>(S);
      if (!asSubscript(S, F) && !(Op && Op->getOpcode() == UO_Deref))
        continue;
      Site Access{cast<Expr>(S), F};
      if (auto Found = overrunOf(Access, P))
        To.push_back(describe(Access, *Found, P));
    }
  }
}

} // namespace regfix
