//===- LiveNames.cpp - Names for the registers at a peak ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A register goes to the variable that the line which computes it assigns, if
// that is in scope at the peak, is of its kind, and has room left.

#include "LiveNames.h"
#include <map>

using namespace llvm;

namespace regfix {

static const RegisterVariable *
holderOf(const LiveValue &Value, ArrayRef<const RegisterVariable *> InScope) {
  for (const Location &Line : Value.Origin) {
    const RegisterVariable *Best = nullptr;
    int Nearest = INT_MAX;
    for (const RegisterVariable *V : InScope) {
      if (V->Where.File != Line.File ||
          (V->Kind != Value.Kind && V->Kind != ValueKind::Mixed))
        continue;
      for (auto Write = V->Writes.lower_bound({Line.Line, 0});
           Write != V->Writes.end() && Write->Line == Line.Line; ++Write)
        if (int Distance =
                std::abs(static_cast<int>(Write->Column - Line.Column));
            Distance < Nearest) {
          Nearest = Distance;
          Best = V;
        }
    }
    if (Best)
      return Best;
  }
  return nullptr;
}

static void nameValues(Kernel &K, const View &Parsed) {
  std::vector<const RegisterVariable *> InScope;
  for (const RegisterVariable &V : Parsed.RegisterVariables)
    if (any_of(K.Live.Peak,
               [&](const Location &L) {
                 return V.Where.Line <= L.Line && L.Line <= V.LastLine &&
                        L.File == V.Where.File;
               }) &&
        none_of(K.Slots, [&](const Slot &S) {
          return S.isObject() && S.Where == V.Where;
        }))
      InScope.push_back(&V);

  std::map<std::pair<Location, std::string>, LiveValue> ByHolder;
  for (const LiveValue &Value : K.Live.Values) {
    unsigned Left = Value.Registers;
    if (const RegisterVariable *V = holderOf(Value, InScope)) {
      LiveValue &Named = ByHolder
                             .try_emplace({V->Where, V->Name},
                                          LiveValue{.Kind = V->Kind,
                                                    .Name = V->Name,
                                                    .Where = V->Where,
                                                    .WideType = V->WideType})
                             .first->second;
      unsigned Taken = std::min(Left, V->Registers - Named.Registers);
      Named.Registers += Taken;
      Left -= Taken;
    }
    if (Left == 0)
      continue;
    auto Own = find_if(Value.Origin, [&](const Location &L) {
      return Parsed.Files.contains(L.File);
    });
    Location Where =
        Own == Value.Origin.end() || Own->Column == 0 ? Location() : *Own;
    ByHolder
        .try_emplace({{Where.File, Where.Line}, ""}, LiveValue{.Where = Where})
        .first->second.Registers += Left;
  }
  K.Live.Values.clear();
  append_range(K.Live.Values, make_second_range(ByHolder));
  stable_sort(K.Live.Values, [](const LiveValue &A, const LiveValue &B) {
    return A.Registers > B.Registers;
  });
}

/// The outermost branch around the peak without which a third of the registers
/// would go.
static void findBranch(Pressure &Live, const View &Parsed) {
  unsigned Deepest = 0;
  for (const LinePressure &L : Live.Lines)
    Deepest = std::max(Deepest, L.Depth);
  for (auto [Depth, At] : enumerate(reverse(Live.Peak))) {
    for (const Branch &Arm : Parsed.Branches) {
      auto Holds = [&](unsigned Line) {
        return Arm.FirstLine <= Line && Line <= Arm.LastLine;
      };
      if (Depth > Deepest || !Holds(At.Line) || Arm.Where.File != At.File)
        continue;
      unsigned Outside = 0;
      for (const LinePressure &L : Live.Lines)
        if (L.Depth < Depth || (L.Depth == Depth && !Holds(L.Line)))
          Outside = std::max(Outside, L.Live);
      if (3 * Outside > 2 * Live.Live)
        continue;
      Live.BranchAt = Arm.Where;
      Live.Condition = Arm.Condition;
      Live.IsKnownToHost = Arm.IsKnownToHost;
      Live.LiveOutside = Outside;
      return;
    }
  }
}

void nameLiveValues(Kernel &K, const View &Parsed) {
  if (K.Live.Peak.empty())
    return;
  nameValues(K, Parsed);
  findBranch(K.Live, Parsed);
  K.Live.Lines = {};
  erase_if(K.Live.Peak,
           [&](const Location &L) { return !Parsed.Files.contains(L.File); });
}

} // namespace regfix
