//===- Goals.cpp - The findings that are worth a rebuild ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Select/Goals.h"
#include "regfix/Frame/FindingCosts.h"
#include "regfix/Select/Budget.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace regfix {

KernelIds Candidate::reach() const {
  KernelIds All = From->Kernels;
  for (const Step &S : Change.Steps)
    set_union(All, S.Kernels);
  return All;
}

KernelIds Goal::reach() const {
  KernelIds All = Kernels;
  for (const Candidate &C : Alternatives)
    All.merge(C.reach());
  return All;
}

Edits editsOf(const Candidates &Set) {
  Edits All;
  for (const Candidate *C : Set)
    append_range(All, C->Change.edits());
  return All;
}

unsigned needsOf(const Candidates &Set) {
  unsigned Needs = AllowNothing;
  for (const Candidate *C : Set)
    Needs |= C->Change.Needs;
  return Needs;
}

std::set<std::string> identitiesOf(const Candidates &Set) {
  std::set<std::string> All;
  for (const Candidate *C : Set)
    All.insert(C->Change.identity());
  return All;
}

Candidates present(Candidates Picks) {
  erase(Picks, nullptr);
  return Picks;
}

Candidates inOrderOfRank(Candidates Set) {
  stable_sort(Set,
              [](auto *A, auto *B) { return A->Change.Rank < B->Change.Rank; });
  return Set;
}

KernelIds idsOf(const Kernels &All) {
  KernelIds Ids;
  for (const Kernel &K : All)
    Ids.insert(K.Id);
  return Ids;
}

bool intersect(const KernelIds &A, const KernelIds &B) {
  return any_of(A, [&](const KernelId &K) { return B.contains(K); });
}

std::vector<Candidates> linkedParts(const Candidates &Set) {
  std::vector<Candidates> Parts;
  for (const Candidate *C : Set) {
    Candidates Merged;
    erase_if(Parts, [&](const Candidates &Part) {
      bool IsLinked = any_of(Part, [&](const Candidate *Other) {
        return intersect(C->From->Kernels, Other->From->Kernels);
      });
      if (IsLinked)
        append_range(Merged, Part);
      return IsLinked;
    });
    Merged.push_back(C);
    Parts.push_back(std::move(Merged));
  }
  return Parts;
}

Candidates Cluster::alternatives() const {
  Candidates All;
  for (const Goal *G : Goals)
    append_range(All, make_pointer_range(G->Alternatives));
  return All;
}

std::map<std::string, const Candidate *> Cluster::byIdentity() const {
  std::map<std::string, const Candidate *> All;
  for (const Candidate *C : alternatives())
    All.try_emplace(C->Change.identity(), C);
  return All;
}

Candidates Cluster::picksOf(const Candidates &Set) const {
  Candidates Picks;
  for (const Goal *G : Goals) {
    auto Pick = find_if(G->Alternatives, [&](const Candidate &C) {
      return is_contained(Set, &C);
    });
    Picks.push_back(Pick == G->Alternatives.end() ? nullptr : &*Pick);
  }
  return Picks;
}

Candidates Cluster::reaching(const KernelId &K, const Candidates &Picks) const {
  Candidates Some;
  for (auto [G, Pick] : zip(Goals, Picks))
    if (Pick && (G->Kernels.contains(K) || Pick->reach().contains(K)))
      Some.push_back(Pick);
  return Some;
}

Cluster clusterOf(std::vector<const Goal *> Goals, const Kernels &Measured) {
  Cluster Group{std::move(Goals)};
  for (const Goal *G : Group.Goals)
    Group.Reached.merge(G->reach());
  copy_if(Measured, std::back_inserter(Group.Measured),
          [&](const Kernel &K) { return Group.Reached.contains(K.Id); });
  return Group;
}

Candidates ineffective(const Candidates &Set, const Kernel &Old,
                       const Kernel &New) {
  std::multiset<unsigned> Left;
  for (const Slot &S : New.Slots)
    if (S.isObject())
      Left.insert(S.Bytes);
  auto Match = [&](const Slot &S) {
    auto Found = Left.lower_bound(S.Bytes);
    return Found != Left.end() && *Found < S.Bytes + MaxAlignment ? Found
                                                                  : Left.end();
  };
  for (const Slot &S : Old.Slots)
    if (auto Same = Match(S);
        S.isObject() && Same != Left.end() &&
        none_of(Set, [&](auto *C) { return holds(S, *C->From); }))
      Left.erase(Same);
  Candidates Found;
  copy_if(Set, std::back_inserter(Found), [&](const Candidate *C) {
    return any_of(Old.Slots, [&](const Slot &S) {
      return holds(S, *C->From) && Match(S) != Left.end();
    });
  });
  return Found;
}

std::string futilityOfSharing(const Finding &Found,
                              ArrayRef<const Finding *> Fixable,
                              const Kernels &All) {
  for (const Kernel &K : All) {
    if (!Found.Kernels.contains(K.Id) ||
        none_of(K.Slots, [&](const Slot &S) { return holds(S, Found); }))
      continue;
    uint64_t Stuck = 0;
    for (const Slot &S : K.Slots)
      if (S.isObject() &&
          none_of(Fixable, [&](auto *F) { return holds(S, *F); }))
        Stuck += S.Bytes;
    if (2 * Stuck > K.Cost.Frame)
      return cacheLossReason(K.title(), Stuck);
  }
  return "";
}

} // namespace regfix
