//===- Clusters.cpp - Independent goals, searched side by side ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TrialBatcher.h"
#include "TrialBuilder.h"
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

namespace {

/// The result for one cluster, with alternatives by their position.
struct SearchRecord {
  struct Alternative {
    bool IsChosen = false;
    std::string Loss;
    REGFIX_FIELDS(IsChosen, Loss)
  };
  std::vector<Alternative> Alternatives;
  bool HitLimit = false;
  REGFIX_FIELDS(Alternatives, HitLimit)
};

/// The searches of all clusters of one file.
class FileSearch {
public:
  FileSearch(const Kernels &Before, RebuildableFile &File,
             const TimeLeft &HasTime)
      : Before(Before), File(File), Limits(File.budget()), HasTime(HasTime),
        Builder(Before, File, Limits.Original.empty()) {}

  std::vector<SearchResult> run(ArrayRef<Cluster> Clusters);

private:
  BuildRequest nextIfLost(const TrialJudge &Judge) const;
  std::string recordKey(const Cluster &Group) const;
  std::optional<SearchResult> recall(const Cluster &Group);
  void remember(const Cluster &Group, const SearchResult &Result);
  void searchSideBySide(ArrayRef<Cluster> Clusters,
                        std::vector<std::optional<SearchResult>> &Results,
                        bool TrustsParts);
  bool winsInWholeFile(const Cluster &Group, const Candidates &Chosen,
                       const Edits &All);

  const Kernels &Before;
  RebuildableFile &File;
  Budget Limits;
  const TimeLeft &HasTime;
  TrialBuilder Builder;
};

} // namespace

static Candidates alternativesOf(const Cluster &Group) {
  Candidates All;
  for (const Goal *G : Group.Goals)
    append_range(All, make_pointer_range(G->Alternatives));
  return All;
}

/// Repeats the search of \p Judge on what that knows, with every open trial
/// lost. The first of those is the one that it waits for.
BuildRequest FileSearch::nextIfLost(const TrialJudge &Judge) const {
  if (!File.hasSpareCore())
    return {};
  std::vector<BuildRequest> Open;
  TrialJudge Copy =
      Judge.with([&](const Edits &Changes, const KernelIds &Wanted) {
        Open.push_back({Changes, Wanted});
        return Expected<Kernels>(fail("not built"));
      });
  SearchResult Result = searchCluster(Copy, trialLimit(Before), [&] {
    return Open.size() < 2 &&
           (HasTime ? HasTime() : Judge.Spent < trialLimit(Before));
  });
  return Open.size() < 2 ? BuildRequest{editsOf(Result.Chosen)} : Open[1];
}

/// The same machine code and the same fixes make the same search, so an edit
/// elsewhere in the file does not repeat it.
std::string FileSearch::recordKey(const Cluster &Group) const {
  std::string All =
      serialize(stampOf(Group, Before), Limits.CodeGrowthPercent,
                Limits.OccupancyLossPercent, Limits.Registers, Limits.Shared,
                Limits.AcceptsLikelySlowdowns, bool(HasTime));
  for (auto [K, First] : zip(Before, counterparts(Before, Limits.Original)))
    if (Group.Kernels.contains(K.Id))
      All += serialize(K.Id, K.CodeDigest, (First ? *First : K).Cost);
  for (const Goal *G : Group.Goals)
    All += serialize(G->Neutral, G->Bytes, G->Alternatives.size());
  return digest(All);
}

std::optional<SearchResult> FileSearch::recall(const Cluster &Group) {
  auto Record =
      deserialize<SearchRecord>(File.recall(recordKey(Group)).value_or(""));
  if (!Record)
    return std::nullopt;
  SearchResult Result{.HitLimit = Record->HitLimit};
  for (auto [C, Known] :
       zip_equal(alternativesOf(Group), Record->Alternatives)) {
    if (Known.IsChosen)
      Result.Chosen.push_back(C);
    if (!Known.Loss.empty())
      Result.Losses[C] = Known.Loss;
  }
  return Result;
}

void FileSearch::remember(const Cluster &Group, const SearchResult &Result) {
  // With more time, the search would go further.
  if (HasTime && Result.HitLimit)
    return;
  SearchRecord Record{.HitLimit = Result.HitLimit};
  for (const Candidate *C : alternativesOf(Group))
    Record.Alternatives.push_back(
        {is_contained(Result.Chosen, C),
         Result.Losses.contains(C) ? Result.Losses.at(C) : ""});
  File.remember(recordKey(Group), serialize(Record));
}

/// Fills in the results that are missing.
void FileSearch::searchSideBySide(
    ArrayRef<Cluster> Clusters,
    std::vector<std::optional<SearchResult>> &Results, bool TrustsParts) {
  TrialBatcher Together(Clusters.size(),
                        [&](const BuildRequest &Now, const BuildRequest &Next) {
                          return Builder.build(Now, Next);
                        });
  // Each waits for the others, so each needs a thread.
  forEachIndex(Clusters.size(), Clusters.size(), [&](size_t I) {
    if (!Results[I]) {
      TrialJudge Judge(
          Clusters[I], Before, Limits,
          [&](const Edits &Changes, const KernelIds &Wanted) {
            return Together.trial(I, {Changes, Wanted}, nextIfLost(Judge));
          },
          TrustsParts);
      Results[I] = searchCluster(Judge, trialLimit(Before), HasTime);
    }
    Together.finish(I, editsOf(Results[I]->Chosen));
  });
}

bool FileSearch::winsInWholeFile(const Cluster &Group, const Candidates &Chosen,
                                 const Edits &All) {
  Candidates Picks;
  bool HasCost = false;
  for (const Goal *G : Group.Goals) {
    auto Pick = find_if(G->Alternatives, [&](const Candidate &C) {
      return is_contained(Chosen, &C);
    });
    Picks.push_back(Pick == G->Alternatives.end() ? nullptr : &*Pick);
    HasCost |= Picks.back() && !G->Neutral;
  }
  TrialJudge Judge(
      Group, Before, Limits,
      [&](const Edits &, const KernelIds &Wanted) {
        return Builder.build({All, Wanted});
      },
      /*TrustsParts=*/false);
  Trial T = Judge.evaluate(Picks, [] { return true; });
  return HasCost ? Judge.wins(T) : T.Flaw.empty();
}

std::vector<SearchResult> FileSearch::run(ArrayRef<Cluster> Clusters) {
  std::vector<std::optional<SearchResult>> Results;
  for (const Cluster &Group : Clusters)
    Results.push_back(recall(Group));
  searchSideBySide(Clusters, Results, /*TrustsParts=*/true);

  // nvcc may inline otherwise once the other kernels are there.
  Edits All;
  for (const auto &Result : Results)
    append_range(All, editsOf(Result->Chosen));
  for (auto [Group, Result] : zip(Clusters, Results))
    if (!Result->Chosen.empty() && !winsInWholeFile(Group, Result->Chosen, All))
      Result.reset();
  if (is_contained(map_range(Results, [](auto &R) { return R.has_value(); }),
                   false))
    searchSideBySide(Clusters, Results, /*TrustsParts=*/false);

  std::vector<SearchResult> Final;
  for (auto [Group, Result] : zip(Clusters, Results))
    remember(Group, Final.emplace_back(std::move(*Result)));
  return Final;
}

SearchResult search(ArrayRef<Goal> Goals, const Kernels &Before,
                    RebuildableFile &File,
                    const std::set<std::string> &Exhausted,
                    const TimeLeft &HasTime) {
  std::vector<Cluster> Clusters = clustersOf(Goals);
  erase_if(Clusters, [&](const Cluster &C) {
    return Exhausted.contains(stampOf(C, Before));
  });
  SearchResult All;
  if (Clusters.empty())
    return All;
  std::vector<SearchResult> Results =
      FileSearch(Before, File, HasTime).run(Clusters);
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
