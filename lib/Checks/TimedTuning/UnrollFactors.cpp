//===- UnrollFactors.cpp - Tunings on a loop ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tunings.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

/// 0 unless \p Loop runs a constant number of times, and few.
static int64_t fewTrips(const Stmt *Loop, const FunctionDecl *In,
                        CheckContext &C) {
  constexpr int64_t MostTrips = 64;
  auto Counted = asCountedLoop(Loop, In, C.P);
  auto Ends = Counted ? Counted->firstAndLast(C.AST) : std::nullopt;
  return Ends && Ends->second - Ends->first < MostTrips
             ? Ends->second - Ends->first + 1
             : 0;
}

void offerUnrolling(const FunctionDecl *F, CheckContext &C) {
  // nvcc unrolls shorter loops in full by itself.
  constexpr int64_t FewestTrips = 5;
  for (const Stmt *Loop : C.P.body(F).Nodes) {
    if (!isa<ForStmt>(Loop) ||
        isa_and_nonnull<AttributedStmt>(C.P.body(F).parent(Loop)) ||
        anyNode(loopBody(Loop), [&](const Stmt *Inner) {
          return loopBody(Inner) && fewTrips(Inner, F, C) == 0;
        }))
      continue;
    auto For = C.Text.span(Loop->getBeginLoc());
    int64_t Trips = fewTrips(Loop, F, C);
    if (!For || Loop->getBeginLoc().isMacroID() ||
        !C.Text.startsLine(For->File, For->Begin) ||
        (Trips != 0 && Trips < FewestTrips))
      continue;
    // Another build may have a pragma there already.
    auto Last = C.Text.wordBefore(For->File, For->Begin);
    if (!Last)
      continue;
    StringRef Above =
        C.Text.text({For->File, C.Text.lineStart(For->File, Last->Offset),
                     C.Text.lineEnd(For->File, Last->Offset)});
    if (Above.ltrim().starts_with("#") || Above.contains_insensitive("unroll"))
      continue;

    Finding &Found = C.report(Loop->getBeginLoc(), F, Symptom::Time,
                              "this loop is faster with another unroll factor");
    int Rank = RankLoop - loopDepth(Loop, F, C.P);
    for (StringRef Factor :
         Trips != 0 ? Strings{"", " 1"} : Strings{" 16", " 4", " 1"}) {
      Rewrite R(C,
                Factor.empty()   ? "unroll it in full"
                : Factor == " 1" ? "keep it from being unrolled"
                                 : format("unroll it{0} times", Factor),
                Rank + (Factor == " 1" ? 5 : 0));
      R.step(Loop->getBeginLoc(), F);
      R.requireIntact(F);
      if (Factor != " 1")
        R.declare(Unrolls);
      R.unroll(*For, F, Factor);
      C.offer(Found, std::move(R));
    }
  }
}

} // namespace regfix
