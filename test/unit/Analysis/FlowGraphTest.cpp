//===- FlowGraphTest.cpp - What can run after what? -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/FlowGraph.h"
#include "Snippet.h"

namespace regfix {
namespace {

TEST(FlowGraphs, AreBuiltOnceInEachForm) {
  Snippet S("");
  EXPECT_EQ(&FlowGraph::of(S.F, S.P), &FlowGraph::of(S.F, S.P));
  EXPECT_NE(&FlowGraph::of(S.F, S.P),
            &FlowGraph::of(S.F, S.P, FlowGraph::Unpruned));
}

TEST(FlowGraphs, RuleOutCodeOnlyWhenPruned) {
  auto Runs = [](StringRef Body, FlowGraph::Form Form = FlowGraph::Pruned) {
    Snippet S(Body);
    return FlowGraph::of(S.F, S.P, Form).canRun(S.probe().E);
  };
  EXPECT_TRUE(Runs("if (n) probe(1);"));
  EXPECT_FALSE(Runs("if (sizeof n == 1) probe(1);"));
  EXPECT_FALSE(Runs("while (sizeof n == 1) probe(1);"));
  EXPECT_TRUE(Runs("while (sizeof n == 1) probe(1);", FlowGraph::Unpruned));
  EXPECT_FALSE(Runs("return; probe(1);", FlowGraph::Unpruned));
}

/// The assignments at which the paths from the probe end.
Strings nearestAssignments(StringRef Body, bool Backwards) {
  Snippet S(Body);
  Strings Found;
  auto GoesOn = [&](const Stmt *Node) {
    if (asAssignment(Node))
      Found.push_back(S.textOf(Node));
    return !asAssignment(Node);
  };
  const FlowGraph &Graph = FlowGraph::of(S.F, S.P);
  if (!Backwards)
    Graph.walk(S.probe().E, GoesOn);
  else if (Graph.walkBack(S.probe().E, GoesOn))
    Found.push_back("entry");
  llvm::sort(Found);
  return Found;
}

TEST(FlowGraphs, AreWalkedUntilTheVisitorStops) {
  EXPECT_EQ(nearestAssignments("probe(1); if (n) u = 1; u = 2; u = 3;", false),
            (Strings{"u = 1", "u = 2"}));
  EXPECT_EQ(nearestAssignments("while (n) { u = 1; probe(1); }", false),
            Strings{"u = 1"});
  EXPECT_EQ(nearestAssignments("u = 1; u = 2; if (n) u = 3; probe(1);", true),
            (Strings{"u = 2", "u = 3"}));
  EXPECT_EQ(nearestAssignments("while (n) { probe(1); u = 1; }", true),
            (Strings{"entry", "u = 1"}));
}

} // namespace
} // namespace regfix
