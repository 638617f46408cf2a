//===- ShortReport.cpp - One warning for one problem ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ShortReport.h"

using namespace llvm;

namespace regfix {

Strings describeFix(const Outcome &O, const Report &R) {
  Strings Lines;
  if (O.Result == Verdict::Fixed)
    Lines.push_back(format(
        "fix{0}{1}: {2} ({3})", isMeasured(R.Mode) ? "" : " (unmeasured)",
        O.ProofGaps.empty() ? "" : " (UNPROVED)", O.Remedy, O.Kind));
  for (const std::string &Guard : O.Guards)
    Lines.push_back("with the fix, " + Guard);
  for (const std::string &Gap : O.ProofGaps)
    Lines.push_back("its proof stops because " + Gap);
  for (const std::string &Assumption : O.Assumptions)
    Lines.push_back("the fix assumes that " + Assumption);
  return Lines;
}

/// "ns::f<...>" for a name with long template arguments.
static std::string shortKernelName(StringRef Name) {
  constexpr size_t Longest = 48;
  std::string Plain = join(split(Name, "(anonymous namespace)::"), "");
  size_t Open = Plain.find('<');
  return Plain.size() <= Longest || Open == std::string::npos ||
                 !Plain.ends_with('>')
             ? Plain
             : Plain.substr(0, Open) + "<...>";
}

namespace {

/// The builds of one kernel that have the same problem.
struct KernelProblem {
  /// The costliest build, and the finding on its frame or else its registers.
  const KernelOutcome *Worst = nullptr;
  const Outcome *Head = nullptr;
  size_t Builds = 0;
  /// What other checks found in these builds.
  std::vector<const Outcome *> Parts;

  bool hasFrame() const { return Head->Found.Check == StackFrameCheck; }
  Figures after() const { return Worst->After.value_or(Worst->Measured.Cost); }
};

class Shortener {
public:
  Shortener(const Report &R, StringRef Named) : R(R), Named(Named) {}
  ShortReport run();

private:
  bool staysWhole(const Outcome &O) const;
  void findProblems(StringRef Check);
  KernelProblem *problemOf(const Outcome &O) const;
  void addFixes(const KernelProblem &P, std::vector<Note> &Notes) const;
  std::optional<Outcome> merge(const KernelProblem &P) const;
  void shortenNames(Outcome &O) const;

  const Report &R;
  StringRef Named;
  std::map<KernelId, const KernelOutcome *> ById;
  std::map<std::string, KernelProblem> Problems;
  std::map<KernelId, KernelProblem *> ByKernel;
};

} // namespace

bool Shortener::staysWhole(const Outcome &O) const {
  return O.IsError || Named.contains(O.Found.Check) || !O.Launched.empty() ||
         is_contained({Symptom::Hazard, Symptom::Launch}, O.Found.Shows);
}

void Shortener::findProblems(StringRef Check) {
  for (const Outcome &O : R.Outcomes) {
    const Finding &Found = O.Found;
    if (Found.Check != Check || !Found.Traits.AboutKernelBuild ||
        staysWhole(O) || Found.Kernels.empty())
      continue;
    const KernelId &Id = *Found.Kernels.begin();
    auto Known = ById.find(Id);
    if (Known == ById.end() || ByKernel.contains(Id))
      continue;
    // Frames that other variables fill are other problems.
    std::set<Location> Objects;
    for (const Slot &S : Known->second->Measured.Slots)
      if (S.isObject())
        Objects.insert(S.Where);
    KernelProblem &P = Problems[serialize(Found.Check, Found.Where, Objects)];
    auto Cost = [](const Outcome &Of, const KernelOutcome &K) {
      const Figures &Was = K.Measured.Cost;
      return std::tuple(Was.Frame, K.After && *K.After != Was,
                        Of.Found.HasTriedAdvice, Was.Registers);
    };
    if (++P.Builds == 1 || Cost(O, *Known->second) > Cost(*P.Head, *P.Worst)) {
      P.Head = &O;
      P.Worst = Known->second;
    }
    ByKernel[Id] = &P;
  }
}

/// Of the problems that \p O has a part in, the one that is shown first.
KernelProblem *Shortener::problemOf(const Outcome &O) const {
  KernelProblem *First = nullptr;
  auto Order = [&](const KernelProblem *P) {
    bool Gains = P->after() != P->Worst->Measured.Cost;
    return std::pair(Gains != (O.Result == Verdict::Fixed), P->Head);
  };
  for (const KernelId &Id : O.Found.Kernels)
    if (auto Known = ByKernel.find(Id);
        Known != ByKernel.end() &&
        (!First || Order(Known->second) < Order(First)))
      First = Known->second;
  return First;
}

void Shortener::addFixes(const KernelProblem &P,
                         std::vector<Note> &Notes) const {
  std::map<std::string, std::pair<size_t, unsigned>> Repeats;
  std::set<std::string> Said;
  for (const Outcome *O : P.Parts) {
    if (O->Result != Verdict::Fixed)
      continue;
    Strings Lines = describeFix(*O, R);
    Lines[0] += format(" [{0}]", O->Found.Check);
    // The assumptions come last, and share a line.
    if (size_t Count = O->Assumptions.size(); Count > 1) {
      Lines.resize(Lines.size() - Count);
      Lines.push_back("the fix assumes that " +
                      join(O->Assumptions, ", and that "));
    }
    auto [First, IsNew] = Repeats.try_emplace(Lines[0], Notes.size(), 0);
    if (!IsNew)
      Notes[First->second.first].Message +=
          (First->second.second++ == 0 ? "; also at " : ", ") +
          O->Found.Where.brief();
    for (const std::string &Line : Lines)
      if (Said.insert(Line).second)
        Notes.push_back({O->Found.Where, Line});
  }
  const Kernel &K = P.Worst->Measured;
  if (P.after() != K.Cost)
    Notes.push_back(
        {P.Head->Found.Where,
         format("rebuilt with the fixes for {0}: {1}", K.Id.Arch,
                describeChange({K.title(), K.Id.Arch, K.Cost, P.after()}))});
}

/// Adds what stands in the way of a fix, once for each variable or call.
static void addObstacles(const KernelProblem &P, std::vector<Note> &Notes) {
  constexpr size_t Most = 2;
  std::vector<const Outcome *> Open;
  copy_if(P.Parts, std::back_inserter(Open), [](const Outcome *O) {
    return O->Result != Verdict::Fixed && !O->Rejections.empty();
  });
  stable_sort(Open, [](auto *A, auto *B) { return A->Result > B->Result; });
  std::set<Location> Subjects;
  std::set<std::string> Checks;
  for (const Outcome *O : Open) {
    const Finding &Found = O->Found;
    auto Offer = find_if(O->Rejections, [](StringRef Line) {
      return Line.starts_with("with --allow");
    });
    if (Checks.size() < Most &&
        Subjects
            .insert(Found.Subjects.empty() ? Found.Where : Found.Subjects[0])
            .second &&
        Checks.insert(Found.Check).second)
      Notes.push_back(
          {Found.Where,
           format("{0} [{1}]",
                  Offer == O->Rejections.end() ? O->Rejections[0] : *Offer,
                  Found.Check)});
  }
}

/// Nothing if there is nothing to do about \p P.
std::optional<Outcome> Shortener::merge(const KernelProblem &P) const {
  const Finding &Head = P.Head->Found;
  bool IsFixed = any_of(
      P.Parts, [](const Outcome *O) { return O->Result == Verdict::Fixed; });
  const Kernel &K = P.Worst->Measured;
  if (K.Cost.Frame == 0 && K.Cost.spills() == 0 && !IsFixed &&
      !Head.HasTriedAdvice)
    return std::nullopt;

  Outcome Merged = *P.Head;
  std::vector<Note> &Notes = Merged.Found.Notes;
  bool IsSolved = P.hasFrame() ? P.after().Frame == 0 : IsFixed;
  // Spills that have moved to shared memory are still spills.
  bool IsAtLimit = P.after().Registers == 255;
  if (!Head.Summary.empty())
    Notes = Head.Summary;
  erase_if(Notes, [&](const Note &N) {
    return IsSolved && (!P.hasFrame() || N.Message.starts_with("to try by"));
  });
  for (const Outcome *O : P.Parts)
    if ((!IsSolved || (IsAtLimit && O->Found.Traits.AboutKernelBuild)) &&
        O->Found.Kernels.contains(K.Id) &&
        (O->Found.HasTriedAdvice || K.Cost.spills() != 0))
      append_range(Notes, O->Found.Summary);
  addFixes(P, Notes);
  if (!IsSolved)
    addObstacles(P, Notes);
  if (P.Builds > 1)
    Merged.Found.Message +=
        format("; likewise in {0}", counted(P.Builds - 1, "other build"));
  return Merged;
}

void Shortener::shortenNames(Outcome &O) const {
  for (const KernelId &Id : O.Found.Kernels) {
    auto Known = ById.find(Id);
    if (Known == ById.end())
      continue;
    const std::string &Name = Known->second->Measured.title();
    auto Shorten = [&, Short = shortKernelName(Name)](std::string &Text) {
      if (Short != Name)
        Text = join(split(Text, Name), Short);
    };
    Shorten(O.Found.Message);
    for (Note &N : O.Found.Notes)
      Shorten(N.Message);
    for_each(O.Rejections, Shorten);
    for (Comparison &C : O.Rebuilt)
      Shorten(C.Kernel);
  }
}

ShortReport Shortener::run() {
  for (const KernelOutcome &K : R.Kernels)
    ById[K.Measured.Id] = &K;
  findProblems(StackFrameCheck);
  findProblems(RegisterPressureCheck);

  KernelIds Failing;
  std::map<const Outcome *, const KernelProblem *> Heads;
  std::set<const Outcome *> Parts;
  for (const Outcome &O : R.Outcomes) {
    if (O.Found.Shows == Symptom::Launch)
      Failing.insert(O.Found.Kernels.begin(), O.Found.Kernels.end());
    KernelProblem *P = staysWhole(O) ? nullptr : problemOf(O);
    if (O.Result == Verdict::NoEffect || !P)
      continue;
    if (P->Head == &O) {
      Heads[&O] = P;
    } else if (P->hasFrame() || O.Result == Verdict::Fixed ||
               O.Found.Shows != Symptom::Loads) {
      Parts.insert(&O);
      if (O.Found.Check != P->Head->Found.Check ||
          !O.Found.Traits.AboutKernelBuild)
        P->Parts.push_back(&O);
    }
  }

  ShortReport Short;
  size_t Crowded = 0;
  unsigned Needs = AllowNothing;
  for (const Outcome &O : R.Outcomes) {
    if (O.Result == Verdict::NoEffect || Parts.contains(&O))
      continue;
    auto Head = Heads.find(&O);
    std::optional<Outcome> Shown =
        Head == Heads.end() ? O : merge(*Head->second);
    if (Shown) {
      shortenNames(Short.Outcomes.emplace_back(std::move(*Shown)));
    } else if (!Failing.contains(Head->second->Worst->Measured.Id)) {
      ++Crowded;
      for (const Outcome *Part : Head->second->Parts)
        if (Part->Result == Verdict::NotAllowed)
          Needs |= Part->Found.Fixes.back().Needs;
    }
  }
  if (Crowded != 0)
    Short.Rest =
        format("Registers limit the occupancy of {0} not shown; "
               "{1}--full-report shows "
               "all.",
               counted(Crowded, "kernel"),
               Needs == AllowNothing ? ""
                                     : format("--allow={0} tries fixes, and ",
                                              permissionNames(Needs)));
  return Short;
}

ShortReport shorten(const Report &R, StringRef Named) {
  return Shortener(R, Named).run();
}

} // namespace regfix
