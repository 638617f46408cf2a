//===- Repeats.cpp - Findings that say the same ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Repeats.h"

using namespace llvm;

namespace regfix {

/// Outcomes with one key repeat each other.
static std::string repeatKey(const Outcome &O) {
  const Finding &Found = O.Found;
  // Findings that one fix serves together.
  if (O.Result == Verdict::Fixed)
    return serialize(Found.Check, Found.Where.File, O.Changes);
  // The instantiations and architectures of one kernel.
  if (Found.Traits.AboutKernelBuild) {
    std::set<Location> Causes;
    for (const Note &N : Found.Notes)
      if (Found.Check != RegisterPressureCheck)
        Causes.insert(N.Where);
    return serialize(Found.Check, Found.Where, O.IsError, Causes);
  }
  // Calls that get the same answer, and variables that get the same refusal.
  // Each kernel that spills has advice of its own.
  bool IsCall = is_contained({Symptom::Printf, Symptom::Trig}, Found.Shows);
  Strings Reasons = O.Rejections;
  if (Found.Shows == Symptom::Loads)
    for (const Note &N : Found.Notes)
      Reasons.push_back(N.Message);
  bool IsAlike = (IsCall || !Reasons.empty()) && !Found.Traits.DescribesSpills;
  return serialize(Found.Check, Found.Where.File, O.IsError, Reasons,
                   IsAlike ? Location() : Found.Where);
}

std::vector<FoldedOutcome> foldRepeats(ArrayRef<Outcome> Outcomes,
                                       RunMode Mode) {
  // So few are quicker to read than to look up.
  constexpr size_t MostInFull = 3;
  auto MayFold = [&](const Outcome &O) {
    return isMeasured(Mode) && O.Result != Verdict::NoEffect &&
           (O.Result != Verdict::Fixed || !O.Changes.empty()) &&
           !is_contained({Symptom::Hazard, Symptom::Launch}, O.Found.Shows) &&
           !O.IsError;
  };
  StringMap<size_t> Counts, Firsts;
  for (const Outcome &O : Outcomes)
    if (MayFold(O))
      ++Counts[repeatKey(O)];

  std::vector<FoldedOutcome> All;
  for (const Outcome &O : Outcomes) {
    std::string Key = MayFold(O) ? repeatKey(O) : "";
    bool Folds = Counts.lookup(Key) >
                 (O.Found.Check == RegisterPressureCheck ? 1 : MostInFull);
    if (size_t First = Firsts.try_emplace(Key, All.size()).first->second;
        Folds && First != All.size())
      All[First].Repeats.push_back(&O);
    else if (O.Result != Verdict::NoEffect)
      All.push_back({&O});
  }
  return All;
}

std::string FoldedOutcome::describeRepeats() const {
  constexpr size_t MostLines = 12;
  if (Repeats.empty())
    return "";
  if (First->Found.Traits.AboutKernelBuild)
    return format("likewise in {0} of this kernel; --format=json lists each",
                  counted(Repeats.size(), "other build"));
  std::set<unsigned> Lines;
  for (const Outcome *O : Repeats)
    Lines.insert(O->Found.Where.Line);
  Strings Shown;
  for (unsigned Line : Lines)
    if (Shown.size() <= MostLines)
      Shown.push_back(Shown.size() == MostLines ? "..." : std::to_string(Line));
  return format("likewise in {0} of this file: line{1} {2}",
                counted(Repeats.size(), "other place"),
                Shown.size() == 1 ? "" : "s", join(Shown, ", "));
}

} // namespace regfix
