//===- JudgeTest.cpp - The search, driven by a made-up judge --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"
#include "regfix/Select/Search.h"
#include <deque>

namespace regfix {
namespace {

/// A judge that the search has never heard of. It looks up how much faster each
/// edit makes its kernel, and multiplies. An edit that it lacks is broken.
class Simulator : public Judge {
public:
  Simulator(std::map<std::string, double> Factors,
            std::optional<unsigned> Most = {})
      : Factors(std::move(Factors)), Most(Most) {}

  std::optional<unsigned> maxBatches() const override { return Most; }
  Expected<std::vector<Evaluation>> evaluate(const Batch &Asked) override {
    if (IsDown)
      return fail("the simulator is down");
    std::vector<Evaluation> All;
    Batches.emplace_back();
    for (const Trial &T : Asked.Trials) {
      Batches.back().push_back(T.Description);
      Evaluation &Answer = All.emplace_back();
      for (const KernelId &K : T.Kernels) {
        double Factor = 1;
        for (const Edit &E : T.Changes)
          if (!Factors.contains(E.Text))
            Answer.Problem = E.Text + " is broken";
          else if (E.File == K.Symbol)
            Factor *= Factors.at(E.Text);
        Answer.Runs.push_back({.Id = K,
                               .Kernel = K.Symbol,
                               .Result = Agreement::Same,
                               .Speed = Speedup{Factor, Factor, Factor},
                               .Share = 0.5});
      }
    }
    return All;
  }

  std::vector<Strings> Batches;
  bool IsDown = false;

private:
  std::map<std::string, double> Factors;
  std::optional<unsigned> Most;
};

class FourthJudge : public testing::Test {
protected:
  /// Adds a goal for \p Kernel, with a fix for each of \p Names.
  void addGoal(const std::string &Kernel, const Strings &Names,
               unsigned Traits = NeedsTiming) {
    KernelId Id{"a.cu", Kernel, "sm_90"};
    if (!idsOf(Measured).contains(Id))
      Measured.push_back({.Id = Id});
    Finding &From =
        Findings.emplace_back(Finding{.Check = "test", .Kernels = {Id}});
    Goal &New = Goals.emplace_back(Goal{.Kernels = {Id}});
    for (const std::string &Name : Names)
      New.Alternatives.push_back(
          {&From,
           {.Description = Name,
            .Traits = Traits,
            .Steps = {{.Changes = {{Kernel, unsigned(2 * Goals.size()), 1, 0,
                                    Name}}}}}});
  }

  Expected<std::string>
  choice(Judge &By, const Objective &Aim = TimeObjective(AllowNothing, {})) {
    Search One{clusterOf({llvm::pointer_iterator(Goals.begin()),
                          llvm::pointer_iterator(Goals.end())},
                         Measured),
               Aim};
    if (Error E = runSearches({&One}, By))
      return E;
    for (const auto &[C, Reason] : One.Result.Losses)
      Losses[C->Change.Description] = Reason;
    std::set<std::string> Names;
    for (const Candidate *C : One.Result.Chosen)
      Names.insert(C->Change.Description);
    return llvm::join(Names, " ");
  }

  Kernels Measured;
  std::deque<Finding> Findings;
  std::deque<Goal> Goals;
  std::map<std::string, std::string> Losses;
};

TEST_F(FourthJudge, StacksFixesTrialByTrial) {
  addGoal("k", {"a1", "a2"});
  addGoal("k", {"b1"});
  addGoal("k", {"c1"});
  Simulator By({{"a1", 1.2}, {"a2", 1.5}, {"b1", 0.5}, {"c1", 1.3}});
  EXPECT_EQ(cantFail(choice(By)), "a2 c1");
  EXPECT_EQ(By.Batches[2], Strings{"a2 and b1"});
  EXPECT_CONTAINS(Losses["b1"], "0.75x");
}

TEST_F(FourthJudge, GetsAllInOneBatchAndTheBestForEachKernelWins) {
  addGoal("k", {"a1", "a2"});
  addGoal("k", {"b1"});
  addGoal("other", {"c1", "c2", "c3"});
  Simulator By(
      {{"a1", 1.2}, {"a2", 1.5}, {"b1", 1.3}, {"c1", 1.01}, {"c3", 1.1}}, 1);
  EXPECT_EQ(cantFail(choice(By)), "a2 c3");
  EXPECT_EQ(By.Batches,
            (std::vector<Strings>{{"a1", "a2", "b1", "c1", "c2", "c3"}}));
  EXPECT_EQ(Losses["b1"], "another fix does better than its 1.30x");
  EXPECT_CONTAINS(Losses["c1"], "it gains too little");
  EXPECT_EQ(Losses["c2"], "c2 is broken");
}

TEST_F(FourthJudge, ASecondBatchBuildsOnTheFirst) {
  addGoal("k", {"a1", "a2"});
  addGoal("k", {"b1"});
  Simulator By({{"a1", 1.2}, {"a2", 1.5}, {"b1", 1.3}}, 2);
  EXPECT_EQ(cantFail(choice(By)), "a2 b1");
  EXPECT_EQ(By.Batches.at(1), Strings{"a2 and b1"});
}

TEST_F(FourthJudge, LaterBatchesCombineOnlyWhatHasGained) {
  addGoal("k", {"a1"});
  addGoal("k", {"b1"});
  addGoal("k", {"c1"});
  addGoal("k", {"d1"});
  addGoal("other", {"e1"});
  Simulator By(
      {{"a1", 1.03}, {"b1", 1.04}, {"c1", 1.0}, {"d1", 1.025}, {"e1", 1.2}}, 3);
  EXPECT_EQ(cantFail(choice(By)), "a1 b1 d1 e1");
  EXPECT_EQ(By.Batches.size(), 2U);
  EXPECT_EQ(By.Batches.at(1),
            (Strings{"a1 and b1", "b1 and d1", "a1 and b1 and d1"}));
}

TEST_F(FourthJudge, FixesThatShareASlotAreNeverTriedAlone) {
  addGoal("k", {"a1"}, SharesSlot);
  addGoal("k", {"b1"}, SharesSlot);
  addGoal("k", {"c1"}, 0);
  Simulator By({{"a1", 1.1}, {"b1", 1.1}, {"c1", 0.5}}, 1);
  EXPECT_EQ(cantFail(choice(By)), "a1 b1");
  EXPECT_EQ(By.Batches.at(0), (Strings{"a1 and b1 and c1", "a1 and b1", "c1"}));
}

TEST_F(FourthJudge, TheObjectiveIsAParameter) {
  struct AsSlowAsPossible : Objective {
    Assessment assess(const Cluster &, const Candidates &Picks,
                      const Evaluation &Answer) const override {
      return {.Picks = Picks,
              .IsViable = true,
              .Change = {
                  Answer.Runs.empty() ? 0 : Answer.Runs[0].Speed->Median - 1}};
    }
  };
  addGoal("k", {"a1", "a2"}, 0);
  addGoal("k", {"b1"}, 0);
  Simulator By({{"a1", 1.2}, {"a2", 0.5}, {"b1", 1.3}});
  EXPECT_EQ(cantFail(choice(By, AsSlowAsPossible())), "a2");
}

TEST_F(FourthJudge, ItsErrorEndsTheSearch) {
  addGoal("k", {"a1"});
  Simulator By({{"a1", 2}});
  By.IsDown = true;
  EXPECT_EQ(problemOf(choice(By)), "the simulator is down");
}

} // namespace
} // namespace regfix
