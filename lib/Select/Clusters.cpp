//===- Clusters.cpp - Independent goals, searched side by side ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TrialBatcher.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Select/Search.h"

using namespace llvm;

namespace regfix {

static std::vector<Cluster> clustersOf(ArrayRef<Goal> Goals) {
  std::vector<Cluster> Clusters;
  for (const Goal &G : Goals) {
    Cluster Merged{{&G}, G.Kernels};
    erase_if(Clusters, [&](Cluster &C) {
      if (!(C.Kernels.empty() && G.Kernels.empty()) &&
          none_of(G.Kernels, [&](auto &K) { return C.Kernels.contains(K); }))
        return false;
      append_range(Merged.Goals, C.Goals);
      Merged.Kernels.merge(C.Kernels);
      return true;
    });
    sort(Merged.Goals);
    Clusters.push_back(std::move(Merged));
  }
  return Clusters;
}

/// Stays the same while edits elsewhere only move the cluster's code.
static std::string stampOf(const Cluster &Group, const Kernels &Before) {
  std::string All;
  for (const Kernel &K : Before)
    if (Group.Kernels.contains(K.Id))
      All += serialize(K.Id.Symbol, K.Cost);
  for (const Goal *G : Group.Goals)
    for (const Candidate &C : G->Alternatives) {
      All += C.From->Message;
      for (const Step &S : C.Change.Steps)
        for (const Edit &E : S.Changes)
          All += E.Text;
    }
  return digest(All);
}

SearchResult search(ArrayRef<Goal> Goals, const Kernels &Before,
                    const Budget &Limits,
                    const std::set<std::string> &Exhausted,
                    const Rebuild &Build) {
  std::vector<Cluster> Clusters = clustersOf(Goals);
  erase_if(Clusters, [&](const Cluster &C) {
    return Exhausted.contains(stampOf(C, Before));
  });
  std::vector<SearchResult> Results(Clusters.size());
  TrialBatcher Together(Clusters.size(), Build);
  // Each waits for the others, so each needs a thread.
  forEachIndex(Clusters.size(), Clusters.size(), [&](size_t I) {
    Results[I] =
        searchCluster(Clusters[I], Before, Limits,
                      [&](const Edits &E) { return Together.trial(I, E); });
    Together.finish(I, editsOf(Results[I].Chosen));
  });

  SearchResult All;
  for (auto [R, Group] : zip(Results, Clusters)) {
    if (R.Chosen.empty())
      All.Exhausted.insert(stampOf(Group, Before));
    append_range(All.Chosen, R.Chosen);
    All.Losses.merge(R.Losses);
    All.HitLimit |= R.HitLimit;
  }
  return All;
}

} // namespace regfix
