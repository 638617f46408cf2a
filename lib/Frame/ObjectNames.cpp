//===- ObjectNames.cpp - Finds the variable in each slot ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// PTX has no names for locals. A slot goes to the variable that agrees best
// with its size and lines. That ranking only picks the guess: a name is exact
// when no other object is consistent with them.

#include "ObjectNames.h"
#include "SlotEvidence.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace regfix {
namespace {

/// An object in the frame, and what it may be.
struct Match {
  Slot *Object = nullptr;
  std::vector<Evidence> Options;
  const Evidence *Chosen = nullptr;
};

/// How many slots each variable was chosen for.
using SlotCounts = DenseMap<const Variable *, unsigned>;

} // namespace

/// Whether there is ground to put the name on \p S, if only as a guess.
static bool isPlausible(const Evidence &E, const Slot &S) {
  if (E.TooSmall)
    return false;
  // Where a large struct is only read, its line proves nothing.
  if (!E.Fills)
    return E.Forcing != 0 ||
           (E.Consistent && E.Traced != 0 && !E.Of->Reasons.empty());
  return E.Possible != 0 || E.OnItsLines != 0 ||
         (S.Touches.empty() && !E.Of->Reasons.empty());
}

/// Greater is likelier. A variable that is inlined twice has two slots, so
/// having one already only breaks ties.
static auto rank(const Evidence &E, const SlotCounts &Counts) {
  const Variable &V = *E.Of;
  return std::tuple(E.Forcing != 0 || (E.Fills && E.Consistent), E.Fills,
                    E.Forcing, E.Possible, E.Traced, E.OnItsLines,
                    E.Forcing != 0 || !V.Reasons.empty(),
                    -int64_t{Counts.lookup(&V)},
                    E.Fills ? int64_t{V.Bytes} : -int64_t{V.Bytes});
}

static SlotCounts choose(MutableArrayRef<Match> Matches) {
  // The slots with the fewest readings go first, and settle the others' ties.
  stable_sort(Matches, [](const Match &A, const Match &B) {
    return count_if(A.Options, std::mem_fn(&Evidence::Consistent)) <
           count_if(B.Options, std::mem_fn(&Evidence::Consistent));
  });
  SlotCounts Counts;
  for (Match &M : Matches) {
    for (const Evidence &E : M.Options)
      if (isPlausible(E, *M.Object) &&
          (!M.Chosen || rank(E, Counts) > rank(*M.Chosen, Counts)))
        M.Chosen = &E;
    if (M.Chosen)
      ++Counts[M.Chosen->Of];
  }
  return Counts;
}

static bool isExact(const Match &M, const SlotCounts &Counts) {
  const Evidence &Chosen = *M.Chosen;
  if (!Chosen.Fills || !Chosen.Consistent || Chosen.Traced == 0)
    return false;
  return none_of(M.Options, [&](const Evidence &Other) {
    // A stray line could be all that tells a variable with no slot from one
    // with several.
    bool Displaced = Other.Fills && Other.Forcing != 0 &&
                     !Counts.contains(Other.Of) && Counts.lookup(Chosen.Of) > 1;
    return &Other != &Chosen && (Other.Consistent || Displaced);
  });
}

/// Whether a fix for the variable of \p E, which does not name the slot, could
/// still free it.
static bool mayShare(const Evidence &E, const Match &M,
                     const SlotCounts &Counts) {
  const Slot &S = *M.Object;
  const Variable &V = *E.Of;
  bool ForcedOnItsOwnLine = any_of(V.Reasons, [&](const MemoryReason &Reason) {
    return Reason.Where.onLineOfAny(S.DynamicSites) &&
           !(M.Chosen && Reason.Where.onLineOfAny(M.Chosen->Of->Sites));
  });
  if (V.Bytes <= S.Bytes && ForcedOnItsOwnLine)
    return true;
  // A launcher's functor lies on the way to every line of its body.
  if (V.Bytes > S.Bytes && M.Chosen && M.Chosen->Fills &&
      M.Chosen->Forcing != 0)
    return false;
  if (V.Reasons.empty() || Counts.contains(&V) || S.Known == Confidence::Exact)
    return false;
  return E.Forcing != 0 || (E.Consistent && E.Possible != 0) ||
         (E.Fills && (S.Name.empty() || E.Traced != 0));
}

static void assign(Slot &S, const Variable &V) {
  S.Name = V.Name;
  S.Where = V.Where;
  S.Why = V.IsParameter ? Cause::ParameterCopy : Cause::LocalObject;
  S.Advice = V.Advice;
  S.Instantiation = V.Instantiation;
  for (const Note &Call : V.LibraryCalls)
    if (!S.CalledAt || any_of(S.Touches, [&](const Touch &T) {
          return Call.Where.onLineOfAny(T.Stack);
        })) {
      S.CalledAt = Call.Where;
      S.Callee = Call.Message;
    }
}

static const MemoryReason *
firstReason(const Variable &V, MemoryReason::Kind Is,
            function_ref<bool(const Location &)> IsBorneOut = {}) {
  auto Found = find_if(V.Reasons, [&](const MemoryReason &Reason) {
    return Reason.Is == Is && (!IsBorneOut || IsBorneOut(Reason.Where));
  });
  return Found == V.Reasons.end() ? nullptr : &*Found;
}

/// The reason of \p V that the instructions which address \p S bear out.
static const MemoryReason *reasonForAddressing(const Slot &S,
                                               const Variable &V) {
  auto Leads = [&](bool Touch::*How) {
    return [&S, How](const Location &L) {
      return any_of(S.Touches, [&](const Touch &T) {
        return T.*How && L.onLineOfAny(T.Stack);
      });
    };
  };
  auto IsDynamic = [&](const Location &L) {
    return L.onLineOfAny(S.DynamicSites);
  };
  auto LeadsToDynamic = Leads(&Touch::IsDynamic),
       LeadsToEscape = Leads(&Touch::Escapes);
  // An access that nvcc has moved carries another line.
  auto MayHaveMoved = [&](const Location &L) {
    return !L.onLineOfAny(S.Sites);
  };
  bool Escapes = any_of(S.Touches, std::mem_fn(&Touch::Escapes));
  auto MayEscape = [&](const Location &) { return Escapes; };
  using Test =
      std::pair<MemoryReason::Kind, function_ref<bool(const Location &)>>;
  for (auto [Is, IsBorneOut] :
       {Test(MemoryReason::Escape, LeadsToEscape),
        Test(MemoryReason::RunTimeAddress, IsDynamic),
        Test(MemoryReason::RunTimeAddress, LeadsToDynamic),
        Test(MemoryReason::Escape, MayEscape),
        Test(MemoryReason::LoopCounter, IsDynamic),
        Test(MemoryReason::LoopCounter, LeadsToDynamic),
        Test(MemoryReason::RunTimeAddress, MayHaveMoved),
        Test(MemoryReason::LoopCounter, MayHaveMoved)})
    if (const MemoryReason *Reason = firstReason(V, Is, IsBorneOut))
      return Reason;
  return nullptr;
}

/// What keeps \p V in \p S. The source only suggests reasons; one counts if the
/// compiled code bears it out. \p IsAnyAddressed says so of any slot of the
/// kernel.
static Note causeOf(const Slot &S, const Variable &V, bool IsAnyAddressed) {
  if (const auto *Call = firstReason(V, MemoryReason::OutOfLineCall))
    return Call->note();
  if (const auto *Volatile = firstReason(V, MemoryReason::VolatileType);
      Volatile && !S.IsAddressed)
    return Volatile->note();
  if (!S.IsAddressed && !S.Comparisons.empty())
    return {S.Comparisons.front() ? S.Comparisons.front() : V.Where,
            format("the address of '{0}' is compared here", V.Name)};
  if (!S.IsAddressed)
    return {V.Where, IsAnyAddressed
                         ? "ptxas keeps all objects of a function in memory or "
                           "none, and another one has to stay"
                         : "of something that is not known: the compiled code "
                           "reaches it by constant offsets alone"};
  if (const MemoryReason *Reason = reasonForAddressing(S, V))
    return Reason->note();
  auto Forcing = find_if(S.Touches, std::mem_fn(&Touch::forces));
  if (Forcing == S.Touches.end())
    return {V.Where,
            format("the compiled code computes an address in '{0}', or hands "
                   "it on; the cause in the source is not known",
                   V.Name)};
  return {
      Forcing->Stack.front(),
      format(Forcing->IsDynamic
                 ? "the compiled code reaches '{0}' at a run-time offset here"
                 : "the compiled code stores the address of '{0}' here, or "
                   "passes it to a call",
             V.Name)};
}

void nameObjects(Kernel &K, ArrayRef<const Variable *> Candidates,
                 bool Complete) {
  std::vector<Match> Matches;
  for (Slot &S : K.Slots)
    if (S.isObject())
      Matches.push_back({&S, gatherEvidence(S, Candidates)});
  SlotCounts Counts = choose(Matches);

  unsigned Padding = 0;
  for (const Match &M : Matches) {
    Slot &S = *M.Object;
    const Variable *V = M.Chosen ? M.Chosen->Of : nullptr;
    if (V && !V->Name.empty()) {
      assign(S, *V);
      Note Why = causeOf(S, *V, any_of(Matches, [](const Match &Other) {
                           return Other.Object->IsAddressed ||
                                  !Other.Object->Comparisons.empty();
                         }));
      S.ForcedAt = Why.Where;
      S.Reason = Why.Message;
      if (!S.IsAddressed && !S.Comparisons.empty())
        S.Advice =
            "do without the comparison; if it is the test for self-assignment, "
            "construct the object instead of assigning to it";
      if (!Complete || !isExact(M, Counts))
        S.Known = Confidence::Likely;
    } else {
      S.Known = Confidence::Unknown;
      if (V) {
        S.ForcedAt = V->Where;
        S.Reason = "it probably holds the temporary or unnamed object here";
      }
    }
    for (const Evidence &E : M.Options)
      if ((S.Name.empty() && E.Of->Name.empty() && E.Fills) ||
          (&E != M.Chosen && mayShare(E, M, Counts)))
        S.Sharers.push_back(E.Of->Where);
    if (!S.Name.empty() && M.Chosen->Fills)
      Padding += std::exchange(S.Bytes, V->Bytes) - V->Bytes;
  }

  for (Slot &S : K.Slots)
    if (S.Why == Cause::Padding)
      Padding += std::exchange(S.Bytes, 0);
  erase_if(K.Slots, [](const Slot &S) { return S.Bytes == 0; });
  if (Padding != 0)
    K.Slots.push_back(
        {.Bytes = Padding, .Why = Cause::Padding, .Known = Confidence::Likely});
}

} // namespace regfix
