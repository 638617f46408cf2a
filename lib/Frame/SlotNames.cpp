//===- SlotNames.cpp - Joins the ledger to the source ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// PTX has no names for locals. A slot is matched to the variable that has its
// size and is touched on the same lines.

#include "regfix/Frame/SlotNames.h"
#include <map>

using namespace llvm;

namespace regfix {

/// From 0 to 1.
static double lineAgreement(const Slot &S, const Variable &V) {
  auto IsVariableLine = [&](const Location &L) {
    return L.onLineOf(V.Where) || L.onLineOfAny(V.Sites);
  };
  auto IsSlotLine = [&](const Location &L) { return L.onLineOfAny(S.Sites); };
  auto Share = [](const auto &Lines, auto Predicate) {
    return Lines.empty() ? 0.0
                         : static_cast<double>(count_if(Lines, Predicate)) /
                               static_cast<double>(Lines.size());
  };
  return 0.5 * Share(S.Sites, IsVariableLine) +
         0.3 * Share(V.Sites, IsSlotLine) +
         0.2 * any_of(S.InlinedAt, IsVariableLine);
}

static bool fills(const Variable &V, const Slot &S) {
  return V.Bytes <= S.Bytes && S.Bytes - V.Bytes < MaxAlignment;
}

/// 0 where \p V cannot be what \p S holds.
static double likelihood(const Slot &S, const Variable &V) {
  double Lines = lineAgreement(S, V);
  if (Lines == 0 && (!fills(V, S) || (!S.Sites.empty() && V.Reasons.empty())))
    return 0;
  // A smaller variable only shares the slot. A larger one may be a struct of
  // which the compiler keeps just a part in memory.
  if (V.Bytes + MaxAlignment <= S.Bytes)
    return 0;
  double Size =
      fills(V, S) ? 1.0 - 0.01 * (S.Bytes - V.Bytes) : 0.4 * S.Bytes / V.Bytes;
  return 1.5 * Lines + Size + 0.2 * !V.Reasons.empty();
}

static void assign(Slot &S, const Variable &V) {
  S.Name = V.Name;
  S.Where = V.Where;
  S.Why = V.IsParameter ? Cause::ParameterCopy : Cause::LocalObject;
  S.Advice = V.Advice;
  if (V.Reasons.empty())
    return;
  auto Forcing = find_if(V.Reasons, [&](const Note &Reason) {
    return V.PassedOutOfLine || Reason.Where.onLineOfAny(S.DynamicSites);
  });
  if (Forcing == V.Reasons.end())
    Forcing = find_if(V.Reasons, [&](const Note &Reason) {
      return !Reason.Where.onLineOfAny(S.Sites);
    });
  const Note &Reason =
      Forcing == V.Reasons.end() ? V.Reasons.front() : *Forcing;
  S.ForcedAt = Reason.Where;
  S.Reason = Reason.Message;
}

/// \p OwnSites are the lines of the variable that names \p S.
static void findSharers(Slot &S, ArrayRef<Location> OwnSites,
                        ArrayRef<const Variable *> Candidates) {
  for (const Variable *Other : Candidates)
    if (Other->Bytes <= S.Bytes &&
        any_of(Other->Reasons, [&](const Note &Reason) {
          return Reason.Where.onLineOfAny(S.DynamicSites) &&
                 !Reason.Where.onLineOfAny(OwnSites);
        }))
      S.Sharers.push_back(Other->Where);
}

static void nameObjects(Kernel &K, ArrayRef<const Variable *> Candidates) {
  std::vector<Slot *> Open;
  for (Slot &S : K.Slots)
    if (S.isObject())
      Open.push_back(&S);
  std::map<const Slot *, std::vector<double>> Scores;
  for (const Slot *S : Open)
    for (const Variable *V : Candidates)
      Scores[S].push_back(likelihood(*S, *V));

  // Surest pair first. A variable that is inlined twice has two slots.
  std::vector<double> Weights(Candidates.size(), 1.0);
  unsigned Padding = 0;
  while (!Open.empty()) {
    Slot *Best = nullptr;
    size_t Match = 0;
    double Highest = 0;
    for (Slot *S : Open)
      for (auto [I, Score] : enumerate(Scores[S]))
        if (Score * Weights[I] > Highest)
          std::tie(Best, Match, Highest) = std::tuple(S, I, Score * Weights[I]);
    if (!Best)
      break;
    const Variable &V = *Candidates[Match];
    assign(*Best, V);
    findSharers(*Best, V.Sites, Candidates);
    if (fills(V, *Best))
      Padding += std::exchange(Best->Bytes, V.Bytes) - V.Bytes;
    Weights[Match] *= 0.6;
    erase(Open, Best);
  }

  for (Slot *Unnamed : Open)
    findSharers(*Unnamed, {}, Candidates);
  for (Slot &S : K.Slots)
    if (S.Why == Cause::Padding)
      Padding += std::exchange(S.Bytes, 0);
  erase_if(K.Slots, [](const Slot &S) { return S.Bytes == 0; });
  if (Padding != 0)
    K.Slots.push_back({Padding, Cause::Padding});
}

/// The function that \p Place, from the PTX, names or lies in.
static const FunctionInfo *functionNamed(StringRef Name, const Location &Place,
                                         const Views &Known) {
  const FunctionInfo *Nearest = nullptr;
  auto Distance = [&](const FunctionInfo &F) {
    return std::pair(F.Where.File != Place.File,
                     std::abs(static_cast<int>(F.Where.Line - Place.Line)));
  };
  for (const View &V : Known)
    for (const FunctionInfo &F : V.Functions)
      if (F.Name == Name && (!Nearest || Distance(F) < Distance(*Nearest)))
        Nearest = &F;
  return Nearest;
}

void nameSlots(Kernels &All, const Views &Known, const KernelMatcher &Matcher) {
  std::map<KernelId, std::vector<const Variable *>> Reached;
  for (const View &V : Known)
    for (const Variable &Local : V.Variables)
      for (const KernelId &Id : Matcher.match(Local.KernelSymbols))
        Reached[Id].push_back(&Local);
  for (Kernel &K : All) {
    if (const FunctionInfo *F = functionNamed(K.BaseName, K.Where, Known);
        F && (!K.Where || F->Where.File == K.Where.File)) {
      K.Where = F->Where;
      K.Cost.BlockSize = K.Cost.BlockSize ? K.Cost.BlockSize : F->BlockSize;
    }
    std::vector<const Variable *> Candidates;
    std::set<std::pair<Location, unsigned>> Listed;
    for (const Variable *Local : Reached[K.Id])
      if (K.Cost.Frame != 0 &&
          Listed.insert({Local->Where, Local->Bytes}).second)
        Candidates.push_back(Local);
    nameObjects(K, Candidates);
    // The innermost line of a trig call is often in the library's header.
    auto Call = find_if(K.TrigSites, [&](const Location &Site) {
      return any_of(Known,
                    [&](const View &V) { return V.Files.contains(Site.File); });
    });
    for (Slot &S : K.Slots)
      if (S.Why == Cause::Trig && Call != K.TrigSites.end())
        S.Where = *Call;
    stable_sort(K.Slots, [](const Slot &A, const Slot &B) {
      return std::tuple(A.Hot, A.Why != Cause::Padding, A.Why != Cause::Trig,
                        A.Bytes) > std::tuple(B.Hot, B.Why != Cause::Padding,
                                              B.Why != Cause::Trig, B.Bytes);
    });
  }
}

} // namespace regfix
