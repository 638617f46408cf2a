//===- Clusters.cpp - Independent goals, searched side by side ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Batcher.h"
#include "Search.h"
#include <thread>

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
    if (Group.Kernels.contains(K.BaseName))
      All += serialize(K.Symbol, K.Cost);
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
                    const Budget &Limits, const std::set<std::string> &Barren,
                    const Rebuild &Build) {
  std::vector<Cluster> Clusters = clustersOf(Goals);
  erase_if(Clusters, [&](const Cluster &C) {
    return Barren.contains(stampOf(C, Before));
  });
  std::vector<SearchResult> Results(Clusters.size());
  Batcher Together(Clusters.size(), Build);
  std::vector<std::jthread> Threads;
  for (size_t I = 0; I < Clusters.size(); ++I)
    Threads.emplace_back([&, I] {
      Results[I] =
          searchCluster(Clusters[I], Before, Limits,
                        [&](const Edits &E) { return Together.trial(I, E); });
      Together.finish(I, editsOf(Results[I].Chosen));
    });
  Threads.clear();

  SearchResult All;
  for (auto [R, Group] : zip(Results, Clusters)) {
    if (R.Chosen.empty())
      All.Barren.insert(stampOf(Group, Before));
    append_range(All.Chosen, R.Chosen);
    All.Losses.merge(R.Losses);
    All.HitLimit |= R.HitLimit;
  }
  return All;
}

} // namespace regfix
