//===- Clusters.cpp - Independent goals, searched side by side ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Clusters.h"
#include "CompilerJudge.h"
#include <deque>

using namespace llvm;

namespace regfix {

unsigned trialLimit(const Kernels &All) {
  constexpr uint64_t MostInstructions = 10'000;
  uint64_t Instructions = 0;
  for (const Kernel &K : All)
    Instructions += K.Id.Arch == All.front().Id.Arch ? K.Cost.Instructions : 0;
  return Instructions > MostInstructions ? 6 : 12;
}

static std::vector<Cluster> clustersOf(ArrayRef<Goal> Goals,
                                       const Kernels &Before) {
  std::vector<Cluster> Clusters;
  for (const Goal &G : Goals) {
    std::vector<const Goal *> Merged = {&G};
    KernelIds Reach = G.reach();
    erase_if(Clusters, [&](const Cluster &C) {
      bool IsLinked =
          (C.Reached.empty() && Reach.empty()) || intersect(Reach, C.Reached);
      if (IsLinked)
        append_range(Merged, C.Goals);
      return IsLinked;
    });
    sort(Merged);
    Clusters.push_back(clusterOf(std::move(Merged), Before));
  }
  return Clusters;
}

/// Stays the same while edits elsewhere only move the cluster's code.
static std::string stampOf(const Cluster &Group) {
  std::string All;
  for (const Kernel &K : Group.Measured)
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
  };
  std::vector<Alternative> Alternatives;
  bool HitLimit = false;
};

/// The searches of all clusters of one file.
class FileSearch {
public:
  FileSearch(const Kernels &Before, RebuildableFile &File,
             const TimeLeft &HasTime)
      : Before(Before), File(File), HasTime(HasTime), Aim(File.budget()),
        // Most first trials of a run win, and most others do not.
        Compiler(File, Before, Aim.Limits.Original.empty()) {}
  std::vector<SearchResult> run(ArrayRef<Cluster> Clusters);

private:
  using Results = std::vector<std::optional<SearchResult>>;
  std::string recordKey(const Cluster &Group) const;
  std::optional<SearchResult> recall(const Cluster &Group);
  void remember(const Cluster &Group, const SearchResult &Result);
  Edits searchMissing(ArrayRef<Cluster> Clusters, Results &Known,
                      const std::optional<KernelIds> &AllKernels);

  const Kernels &Before;
  RebuildableFile &File;
  const TimeLeft &HasTime;
  FiguresObjective Aim;
  CompilerJudge Compiler;
};

} // namespace

/// The same machine code and the same fixes make the same search, so an edit
/// elsewhere in the file does not repeat it.
std::string FileSearch::recordKey(const Cluster &Group) const {
  const Budget &Limits = Aim.Limits;
  std::string All =
      serialize(stampOf(Group), Limits.CodeGrowthPercent,
                Limits.OccupancyLossPercent, Limits.Registers, Limits.Shared,
                Limits.AcceptsLikelySlowdowns, bool(HasTime));
  for (auto [K, First] : zip(Before, counterparts(Before, Limits.Original)))
    if (Group.Reached.contains(K.Id))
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
       zip_equal(Group.alternatives(), Record->Alternatives)) {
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
  for (const Candidate *C : Group.alternatives())
    Record.Alternatives.push_back(
        {is_contained(Result.Chosen, C),
         Result.Losses.contains(C) ? Result.Losses.at(C) : ""});
  File.remember(recordKey(Group), serialize(Record));
}

/// Fills in the results that are missing, and returns the edits of all.
Edits FileSearch::searchMissing(ArrayRef<Cluster> Clusters, Results &Known,
                                const std::optional<KernelIds> &AllKernels) {
  Edits Chosen;
  std::deque<Search> Searches;
  for (auto [Group, Result] : zip(Clusters, Known))
    if (Result)
      append_range(Chosen, editsOf(Result->Chosen));
    else
      Searches.push_back({.Group = Group,
                          .Aim = Aim,
                          .Limit = double(trialLimit(Before)),
                          .HasTime = HasTime,
                          .AllKernels = AllKernels});
  cantFail(
      runSearches(to_vector(make_pointer_range(Searches)), Compiler, Chosen));
  for (auto &Result : Known)
    if (!Result) {
      Result = std::move(Searches.front().Result);
      Searches.pop_front();
      append_range(Chosen, editsOf(Result->Chosen));
    }
  return Chosen;
}

std::vector<SearchResult> FileSearch::run(ArrayRef<Cluster> Clusters) {
  Results Known;
  for (const Cluster &Group : Clusters)
    Known.push_back(recall(Group));
  // nvcc may inline otherwise once the other kernels are there.
  Trial WholeFile{searchMissing(Clusters, Known, std::nullopt), idsOf(Before)};
  Evaluation Answer;
  if (!WholeFile.Changes.empty())
    Answer = cantFail(Compiler.evaluateOne(WholeFile));
  for (auto [Group, Result] : zip(Clusters, Known)) {
    if (Result->Chosen.empty())
      continue;
    Assessment Found = Aim.assess(Group, Group.picksOf(Result->Chosen), Answer);
    bool HasCost = any_of(zip(Group.Goals, Found.Picks), [](const auto &Pair) {
      return std::get<1>(Pair) && !std::get<0>(Pair)->Neutral;
    });
    if (!Answer.Problem.empty() ||
        !(HasCost ? Found.wins() : Found.Flaw.empty()))
      Result.reset();
  }
  searchMissing(Clusters, Known, WholeFile.Kernels);

  std::vector<SearchResult> Final;
  for (auto [Group, Result] : zip(Clusters, Known))
    remember(Group, Final.emplace_back(std::move(*Result)));
  return Final;
}

SearchResult searchByFigures(ArrayRef<Goal> Goals, const Kernels &Before,
                             RebuildableFile &File, const TimeLeft &HasTime,
                             const std::set<std::string> &Exhausted,
                             std::set<std::string> &NewlyExhausted) {
  std::vector<Cluster> Clusters = clustersOf(Goals, Before);
  erase_if(Clusters,
           [&](const Cluster &C) { return Exhausted.contains(stampOf(C)); });
  SearchResult All;
  if (Clusters.empty())
    return All;
  std::vector<SearchResult> Results =
      FileSearch(Before, File, HasTime).run(Clusters);
  for (auto [R, Group] : zip(Results, Clusters)) {
    if (R.Chosen.empty())
      NewlyExhausted.insert(stampOf(Group));
    append_range(All.Chosen, R.Chosen);
    All.Losses.merge(R.Losses);
    All.HitLimit |= R.HitLimit;
  }
  return All;
}

} // namespace regfix
