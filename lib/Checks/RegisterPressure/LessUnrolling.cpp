//===- LessUnrolling.cpp - Loops that stay loops --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// #pragma unroll  ->  #pragma unroll 1

#include "FewerRegisters.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

/// Whether nvcc is likely to unroll \p Loop, and no local array needs it to.
static bool canStayRolled(const ForStmt *Loop, const FunctionDecl *F,
                          const Program &P) {
  auto Counted = asCountedLoop(Loop, F, P);
  if (!Counted || Loop->getBeginLoc().isMacroID())
    return false;
  bool IndexesLocal = anyNode(Loop->getBody(), [&](const Stmt *S) {
    auto Element = asSubscript(S, F);
    const VarDecl *Array = Element ? enclosingVariable(Element->E) : nullptr;
    return Array && isAutomatic(Array) &&
           refersTo(Element->Index, Counted->Counter);
  });
  // Of the loops with no constant count, nvcc unrolls only those with a short
  // body.
  auto IsLongLoop = [&](const Stmt *S) {
    constexpr int64_t MostTrips = 8;
    auto Inner = asCountedLoop(S, F, P);
    auto Ends = Inner ? Inner->firstAndLast(P.context()) : std::nullopt;
    return loopBody(S) && (!Ends || Ends->second - Ends->first >= MostTrips);
  };
  return !IndexesLocal &&
         (Counted->firstAndLast(P.context()) ||
          isa_and_nonnull<AttributedStmt>(P.body(F).parent(Loop)) ||
          !anyNode(Loop->getBody(), IsLongLoop));
}

/// Whether only unrolled loops call \p F. It costs less speed to roll those.
static bool isCalledInUnrolledLoops(const FunctionDecl *F, const Program &P) {
  return !isKernel(F) && llvm::all_of(P.callsTo(F), [&](const Call &Site) {
    const Body &B = P.body(Site.Caller);
    for (const Stmt *S = Site.E; S; S = B.parent(S))
      if (auto Loop = asCountedLoop(S, Site.Caller, P);
          Loop && Loop->firstAndLast(P.context()) &&
          canStayRolled(Loop->Loop, Site.Caller, P))
        return true;
    return false;
  });
}

/// Adds a step for \p Loop, unless its pragma cannot be edited or says 1.
static bool keepRolled(const ForStmt *Loop, const FunctionDecl *F, Rewrite &R) {
  Source &Text = R.C.Text;
  auto For = Text.span(Loop->getBeginLoc());
  if (!For || !Text.startsLine(For->File, For->Begin))
    return false;
  auto Last = Text.wordBefore(For->File, For->Begin);
  if (!Last)
    return false;
  Span Line{For->File, Text.lineStart(For->File, Last->Offset), For->Begin};
  ArrayRef<Source::Word> Above = Text.words(Line);
  if (Above.front().Kind != tok::hash) {
    // A macro may stand for a pragma, be it only in another build.
    llvm::StringSet<> Words = Text.wordsThroughMacros(Line);
    if (isa<AttributedStmt>(R.C.P.body(F).parent(Loop)) ||
        Text.isMacro(Above.front().Text) || Text.isMacro(Above.back().Text) ||
        llvm::any_of(Words.keys(), [](StringRef Word) {
          return Word == "_Pragma" || Word.contains_insensitive("unroll");
        }))
      return false;
    R.stepForAll(Loop->getBeginLoc(), F);
    R.unroll(*For, F, " 1");
    return true;
  }
  unsigned Factor = 0;
  if (Above.size() < 3 || Above.size() > 4 || Above[1].Text != "pragma" ||
      Above[2].Text != "unroll" ||
      (Above.size() == 4 &&
       (!llvm::to_integer(Above[3].Text, Factor) || Factor <= 1)))
    return false;
  R.stepForAll(Loop->getBeginLoc(), F);
  R.replace({For->File, Above[2].end(), Above.back().end()}, " 1");
  return true;
}

void offerLessUnrolling(const FunctionDecl *F, CheckContext &C) {
  constexpr unsigned MostLevels = 3;
  if (isCalledInUnrolledLoops(F, C.P))
    return;
  const Body &B = C.P.body(F);
  // Each nest starts with its outermost loop. Loops come with their depth.
  std::vector<std::vector<std::pair<const ForStmt *, unsigned>>> Nests;
  for (const Stmt *S : B.Nodes) {
    const auto *Loop = dyn_cast<ForStmt>(S);
    if (Rewrite Probe(C, "");
        !Loop || !canStayRolled(Loop, F, C.P) || !keepRolled(Loop, F, Probe))
      continue;
    if (Nests.empty() || !B.within(Loop, Nests.back().front().first))
      Nests.emplace_back();
    unsigned Depth = llvm::count_if(Nests.back(), [&](const auto &Outer) {
      return B.within(Loop, Outer.first);
    });
    Nests.back().emplace_back(Loop, Depth);
  }
  for (const auto &Nest : Nests) {
    const ForStmt *Outermost = Nest.front().first;
    Finding &Found =
        C.report(Outermost->getBeginLoc(), F, Symptom::Peak,
                 "the registers peak in this loop, which nvcc unrolls");
    Found.Speculative = true;
    Found.Subjects = {Found.Where, C.Text.locate(Outermost->getEndLoc())};
    unsigned Deepest = *llvm::max_element(llvm::make_second_range(Nest));
    for (unsigned Level = 0; Level <= Deepest && Level < MostLevels; ++Level) {
      Rewrite R(C,
                Level == 0
                    ? "keep the loop from being unrolled"
                    : format("keep {0} levels of loops from being unrolled",
                             Level + 1),
                RankUnroll, AllowTuning);
      for (auto [Loop, Depth] : Nest)
        if (Depth <= Level)
          keepRolled(Loop, F, R);
      R.requireIntact(F);
      R.claim(F);
      C.offer(Found, std::move(R));
    }
  }
}

} // namespace regfix
