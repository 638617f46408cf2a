//===- LiveNames.cpp - Names for the registers at a peak ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A register goes to a variable that the line which computes it assigns, if
// that is of its kind and has room left.

#include "LiveNames.h"
#include <map>

using namespace llvm;

namespace regfix {

namespace {

/// The variables that each line assigns, with the column of the statement.
using WritesByLine =
    std::map<std::pair<StringRef, unsigned>,
             std::vector<std::pair<const RegisterVariable *, unsigned>>>;

} // namespace

/// The variables that may hold \p Value, the likeliest first.
static std::vector<const RegisterVariable *>
holdersOf(const LiveValue &Value, const Pressure &Live,
          const WritesByLine &Writes) {
  std::vector<
      std::pair<std::tuple<bool, size_t, unsigned>, const RegisterVariable *>>
      Ranked;
  for (auto [Depth, Line] : enumerate(Value.Origin)) {
    auto OnLine = Writes.find({Line.File, Line.Line});
    if (OnLine == Writes.end())
      continue;
    for (auto [V, Column] : OnLine->second) {
      bool IsInScope = any_of(Live.Peak, [&](const Location &L) {
        return V->Where.Line <= L.Line && L.Line <= V->LastLine &&
               L.File == V->Where.File;
      });
      // ptxas starts loads long before their variable's scope does.
      if ((IsInScope || !Live.IsEstimate) &&
          (V->Kind == Value.Kind || V->Kind == ValueKind::Mixed))
        Ranked.push_back(
            {{!IsInScope, Depth, AbsoluteDifference(Column, Line.Column)}, V});
    }
  }
  stable_sort(Ranked, less_first());
  std::vector<const RegisterVariable *> All;
  append_range(All, make_second_range(Ranked));
  return All;
}

static unsigned registersIn(const Kernel &K, const RegisterVariable &V) {
  auto Own = find_if(V.Sizes, [&](const RegisterVariable::Size &S) {
    return S.KernelSymbol == K.Id.Symbol;
  });
  return Own == V.Sizes.end() ? V.Registers : Own->Registers;
}

/// The PTX may have more values live than ptxas keeps, as it computes some
/// later or again. Those are seldom a variable's.
static void dropSurplus(Kernel &K) {
  unsigned Held = K.Cost.Registers;
  for (const Slot &S : K.Slots)
    Held += S.Why == Cause::Spill ? S.Bytes / 4 : 0;
  unsigned Surplus = std::max(K.Live.Live, Held) - Held;
  for (bool OfVariables : {false, true})
    for (LiveValue &Value : reverse(K.Live.Values))
      if (Value.Name.empty() != OfVariables) {
        unsigned Dropped = std::min(Surplus, Value.Registers);
        Value.Registers -= Dropped;
        Surplus -= Dropped;
      }
  erase_if(K.Live.Values, [](auto &Value) { return Value.Registers == 0; });
  K.Live.Live = std::min(K.Live.Live, K.Cost.Registers);
}

static void nameValues(Kernel &K, const View &Parsed) {
  WritesByLine Writes;
  for (const RegisterVariable &V : Parsed.RegisterVariables)
    if (none_of(K.Slots, [&](const Slot &S) {
          return S.isObject() && S.Where == V.Where;
        }))
      for (auto [Line, Column] : V.Writes)
        Writes[{V.Where.File, Line}].emplace_back(&V, Column);

  std::map<std::pair<Location, std::string>, LiveValue> ByHolder;
  for (const LiveValue &Value : K.Live.Values) {
    unsigned Left = Value.Registers;
    for (const RegisterVariable *V : holdersOf(Value, K.Live, Writes)) {
      if (Left == 0)
        break;
      LiveValue &Named = ByHolder
                             .try_emplace({V->Where, V->Name},
                                          LiveValue{.Kind = V->Kind,
                                                    .Name = V->Name,
                                                    .Where = V->Where,
                                                    .WideType = V->WideType,
                                                    .IsArray = V->IsArray})
                             .first->second;
      unsigned Taken = std::min(Left, registersIn(K, *V) - Named.Registers);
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
    LiveValue &Rest = ByHolder
                          .try_emplace({{Where.File, Where.Line}, ""},
                                       LiveValue{.Where = Where})
                          .first->second;
    Rest.Registers += Left;
    if (auto OnLine = Writes.find({Where.File, Where.Line});
        OnLine != Writes.end() && all_equal(make_first_range(OnLine->second)))
      Rest.Target = OnLine->second.front().first->Name;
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
      Live.Arm = Arm;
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
  dropSurplus(K);
  stable_sort(K.Live.Values, [](const LiveValue &A, const LiveValue &B) {
    return A.Registers > B.Registers;
  });
  K.Live.Lines = {};
  erase_if(K.Live.Peak,
           [&](const Location &L) { return !Parsed.Files.contains(L.File); });
}

} // namespace regfix
