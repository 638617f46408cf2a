//===- FindingCosts.cpp - What a finding costs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/FindingCosts.h"
#include "regfix/Frame/LaunchFindings.h"
#include "regfix/Frame/PressureFindings.h"

using namespace llvm;

namespace regfix {

ArrayRef<Location> objectsOf(const Finding &Found) {
  return Found.Shows == Symptom::Object ? ArrayRef(Found.Subjects)
                                        : ArrayRef<Location>();
}

bool holds(const Slot &S, const Finding &Found) {
  return S.isObject() && any_of(Found.Subjects, [&](const Location &Subject) {
           return S.Where == Subject || is_contained(S.Sharers, Subject);
         });
}

static bool isAtAny(const Finding &Found, ArrayRef<Location> Sites) {
  return any_of(Found.Subjects,
                [&](const Location &L) { return L.onLineOfAny(Sites); });
}

/// Whether the variable of \p Found holds a good part of the registers that
/// keep \p K from the next step of occupancy.
static bool crowds(const Finding &Found, const Kernel &K) {
  unsigned Step = nextRegisterStep(K.Cost, K.Id.Arch);
  // The fixes for a frame come first, and change the registers.
  if (any_of(K.Slots, std::mem_fn(&Slot::isObject)))
    return false;
  return any_of(K.Live.Values, [&](const LiveValue &Value) {
    return !Value.Name.empty() && is_contained(Found.Subjects, Value.Where) &&
           (K.Cost.spills() != 0 ||
            (Step != 0 && 2 * Value.Registers >= K.Cost.Registers - Step));
  });
}

/// Whether \p K needs most registers between the two subjects of \p Found.
static bool peaksWithin(const Finding &Found, const Kernel &K) {
  const Location &First = Found.Subjects.front(), &Last = Found.Subjects.back();
  return any_of(K.Live.Peak, [&](const Location &L) {
    return L.File == First.File && First.Line <= L.Line && L.Line <= Last.Line;
  });
}

static bool shows(const Finding &Found, const Kernel &K) {
  auto Has = [&](Cause Why) {
    return any_of(K.Slots, [&](const Slot &S) { return S.Why == Why; });
  };
  switch (Found.Shows) {
  case Symptom::Object:
    return any_of(K.Slots, [&](const Slot &S) { return holds(S, Found); });
  case Symptom::Printf:
    return K.Cost.Frame != 0 && isAtAny(Found, K.PrintfSites);
  case Symptom::Trig:
    // nvcc merges equal calls, so the lines in the PTX are not all of them.
    return (Has(Cause::Trig) || Has(Cause::LocalObject)) &&
           !K.TrigSites.empty();
  case Symptom::Spill:
    return Has(Cause::Spill) || crowds(Found, K);
  case Symptom::Registers:
    return crowds(Found, K);
  case Symptom::Occupancy:
    return isShortOfRegisters(K);
  case Symptom::Peak:
    return isStarvedOfRegisters(K.Cost, K.Id.Arch) && peaksWithin(Found, K);
  case Symptom::Launch:
    return !launchFailures(K).empty();
  case Symptom::Call:
    return K.Cost.Frame != 0 && any_of(Found.Callees, [&](const auto &Name) {
             return K.Callees.contains(Name);
           });
  case Symptom::Loads:
  case Symptom::Hazard:
    return true;
  case Symptom::Time:
  case Symptom::None:
    return false;
  }
  llvm_unreachable("unknown symptom");
}

std::optional<uint64_t> measuredCost(const Finding &Found, const Kernels &All) {
  if (Found.Shows == Symptom::Hazard)
    return 0;
  std::optional<uint64_t> Bytes;
  for (const Kernel &K : All) {
    if (!Found.Kernels.contains(K.Id) || !shows(Found, K))
      continue;
    Bytes = Bytes.value_or(0);
    for (const Slot &S : K.Slots)
      if (holds(S, Found))
        *Bytes += S.Bytes;
  }
  return Bytes;
}

bool needsMeasuredCost(const Finding &Found) {
  return Found.Traits.DescribesSpills ||
         is_contained({Symptom::Registers, Symptom::Occupancy, Symptom::Peak,
                       Symptom::Launch},
                      Found.Shows);
}

bool isTuning(const Finding &Found) { return Found.Shows == Symptom::Time; }

bool isRefutedByLostFix(const Finding &Found) {
  return Found.Speculative &&
         is_contained({Symptom::Call, Symptom::Spill, Symptom::Registers,
                       Symptom::Occupancy, Symptom::Peak},
                      Found.Shows);
}

bool outlastsFrame(const Finding &Found) {
  return is_contained({Symptom::Loads, Symptom::Hazard, Symptom::Registers,
                       Symptom::Occupancy, Symptom::Peak, Symptom::Launch},
                      Found.Shows);
}

/// Whether \p Change allows \p K, which spills, more registers than it has.
static bool raisesCap(const Fix &Change, const Finding &Found,
                      const Kernel &K) {
  // A cap below what it takes with none is the last resort, unless it is free.
  return K.Cost.spills() != 0 && K.Cost.Registers < Change.RegisterCap &&
         (K.Live.Uncapped <= Change.RegisterCap || Change.has(IsCleanup) ||
          none_of(
              Found.Fixes,
              [&](const Fix &Other) {
                return Other.RegisterCap > Change.RegisterCap;
              }));
}

/// Whether the cap of \p Change would raise the occupancy of \p K, and is near
/// enough for ptxas to meet it without spills; or is just above where it
/// spills.
static bool capsWithinReach(const Fix &Change, const Kernel &K) {
  // With no minimum, ptxas may spill for an occupancy of its own choice.
  if (K.Cost.spills() != 0)
    return K.MaxThreads != 0 && K.Cost.Registers < Change.RegisterCap &&
           3 * Change.RegisterCap <= 4 * K.Cost.Registers;
  Figures Capped = K.Cost;
  Capped.Registers = Change.RegisterCap;
  return isStarvedOfRegisters(K.Cost, K.Id.Arch) &&
         none_of(K.Slots, std::mem_fn(&Slot::isObject)) &&
         occupancy(Capped, K.Id.Arch) > occupancy(K.Cost, K.Id.Arch) &&
         3 * Capped.Registers >= 2 * K.Cost.Registers;
}

bool isWorthTrying(const Fix &Change, const Finding &Found,
                   const Kernels &All) {
  return Change.RegisterCap == 0 || any_of(All, [&](const Kernel &K) {
           return Found.Kernels.contains(K.Id) &&
                  (Change.has(LowersRegisterCap) ? capsWithinReach(Change, K)
                                                 : raisesCap(Change, Found, K));
         });
}

static void addLaunchNotes(Finding &Found, const Kernels &All) {
  bool LacksRegisters = false;
  for (const Kernel &K : All) {
    if (!Found.Kernels.contains(K.Id))
      continue;
    for (const Note &N : launchFailures(K))
      if (!is_contained(Found.Notes, N))
        Found.Notes.push_back(N);
    LacksRegisters |= any_of(K.Launches, [&](const KnownLaunch &Launch) {
      return lacksRegisters(Launch, K);
    });
  }
  // Its fixes are launch bounds.
  if (!LacksRegisters) {
    Found.Fixes.clear();
    Found.Refusal.clear();
  }
}

void addMeasuredNotes(Finding &Found, const Kernels &All,
                      unsigned MaxRegisters) {
  if (Found.Shows == Symptom::Launch)
    return addLaunchNotes(Found, All);
  // A proposal that no figure invites is no finding.
  if (Found.Shows == Symptom::Occupancy &&
      none_of(Found.Fixes, [&](const Fix &Change) {
        return isWorthTrying(Change, Found, All);
      }))
    Found.Kernels.clear();
  for (const Kernel &K : All)
    if (Found.Traits.DescribesSpills && K.Cost.spills() != 0 &&
        Found.Kernels.contains(K.Id)) {
      std::vector<Note> Notes = spillNotes(K, MaxRegisters);
      if (Found.Summary.empty())
        copy_if(Notes, std::back_inserter(Found.Summary),
                [&](const Note &N) { return N.Where == K.Where; });
      append_range(Found.Notes, Notes);
    }
}

Fix trimmed(Fix Change, const Finding &Found, const Kernels &All) {
  std::vector<Location> Touched, Dynamic;
  for (const Kernel &K : All) {
    for (const Slot &S : K.Slots) {
      if (holds(S, Found)) {
        append_range(Touched, S.Sites);
        append_range(Dynamic, S.DynamicSites);
      }
    }
  }
  auto ServesAny = [](const Step &S, ArrayRef<Location> Lines) {
    return any_of(S.Serves,
                  [&](const Location &L) { return L.onLineOfAny(Lines); });
  };
  // An access that nvcc moved carries another line. It could be any of those
  // that the PTX does not show.
  bool HasMoved = Dynamic.empty() || any_of(Dynamic, [&](const Location &Line) {
                    return none_of(Change.Steps, [&](const Step &S) {
                      return ServesAny(S, Line);
                    });
                  });
  erase_if(Change.Steps, [&](const Step &S) {
    return !S.Serves.empty() && !ServesAny(S, Dynamic) &&
           (!(HasMoved || S.MayBeMerged) || ServesAny(S, Touched));
  });
  return Change;
}

} // namespace regfix
