//===- SlotEvidence.cpp - What speaks for a variable in a slot ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SlotEvidence.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;

namespace regfix {

/// Whether \p Line, one of the variable's own, builds it. Constructors and the
/// functions that return into it then touch it on lines that it does not list.
static bool builds(const Variable &V, const Location &Line) {
  return V.Name.empty() || Line.onLineOf(V.Where) || !Line.onLineOfAny(V.Sites);
}

/// Whether the uses of \p V are known to leave out \p Line. Clang reads other
/// headers for the library than nvcc does, so other files prove nothing.
static bool avoids(const Variable &V, const Location &Line) {
  return !Line.onLineOfAny(V.Sites) && any_of(V.Sites, [&](const Location &L) {
    return L.File == Line.File;
  });
}

static bool couldMake(const Variable &V, const Touch &T) {
  bool Avoided = false;
  for (const Location &Line : T.Stack) {
    if (V.FirstLine <= Line.Line && Line.Line <= V.LastLine &&
        Line.File == V.Where.File)
      return true;
    if (Line.onLineOfAny(V.OwnSites) && (!Avoided || builds(V, Line)))
      return true;
    Avoided |= avoids(V, Line);
  }
  return false;
}

static bool hasReasonOn(const Variable &V, const Touch &T) {
  return any_of(V.Reasons, [&](const MemoryReason &Reason) {
    return Reason.Where.onLineOfAny(T.Stack);
  });
}

std::vector<Evidence> gatherEvidence(const Slot &S,
                                     ArrayRef<const Variable *> Candidates) {
  std::vector<Evidence> All;
  SmallBitVector Attributable(S.Touches.size());
  for (const Variable *V : Candidates) {
    Evidence E{.Of = V, .TooSmall = V->Bytes + MaxAlignment <= S.Bytes};
    E.Fills = !E.TooSmall && V->Bytes <= S.Bytes;
    for (auto [I, T] : enumerate(S.Touches)) {
      bool OnItsLines = V->Where.onLineOfAny(T.Stack) ||
                        T.Stack.front().onLineOfAny(V->Sites);
      E.OnItsLines += OnItsLines;
      if (!couldMake(*V, T))
        continue;
      ++E.Possible;
      E.Traced += OnItsLines;
      // The reasons of a temporary are not known, so its size has to do.
      if (OnItsLines && T.forces())
        E.Forcing += V->Name.empty() ? E.Fills : hasReasonOn(*V, T);
      if (!E.TooSmall)
        Attributable.set(I);
    }
    All.push_back(E);
  }
  for (Evidence &E : All)
    E.Consistent = !E.TooSmall && E.Possible == Attributable.count();
  return All;
}

} // namespace regfix
