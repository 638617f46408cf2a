//===- CompareTest.cpp - The pairing of kernels, and stale entries --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"
#include "regfix/Measure/Cache.h"
#include "regfix/Report/Results.h"

namespace regfix {
namespace {

KernelTable::Row framed(StringRef Unit, StringRef Name, unsigned Frame,
                        StringRef Variable = "bins", unsigned Registers = 32) {
  KernelTable::Row Row{.Unit = Unit.str(),
                       .Name = Name.str(),
                       .Launcher = Name.str(),
                       .Arch = "sm_90",
                       .Values = {Frame, 0U, Registers, 100U, 0U}};
  if (Frame != 0)
    Row.Slots[Variable.str()] = Frame;
  return Row;
}

/// "old>new" for each change, with "!" where it fails the gate.
std::string changesBetween(const KernelTable &Before, const KernelTable &After,
                           const Gate &Limits = {StackFigures}) {
  KernelComparison Compared = compareKernels(Before, After, Limits);
  Strings All;
  for (const KernelPair &P : Compared.changes())
    All.push_back(format("{0}>{1}{2}", P.Before ? P.Before->Name : "",
                         P.After ? P.After->Name : "",
                         P.Exceeded.any() ? "!" : ""));
  return llvm::join(All, " ");
}

TEST(Pairing, FollowsMovesAndRenames) {
  KernelTable Before{.Rows = {framed("a.cu", "k", 64)}};
  EXPECT_EQ(changesBetween(Before, {.Rows = {framed("b.cu", "k", 64)}}), "");
  EXPECT_EQ(changesBetween(Before, {.Rows = {framed("b.cu", "k", 80)}}),
            "k>k!");
  EXPECT_EQ(changesBetween(Before, {.Rows = {framed("a.cu", "j", 64)}}), "");
  EXPECT_EQ(
      changesBetween(Before, {.Rows = {framed("a.cu", "j", 64, "other")}}),
      ">j! k>");
}

TEST(Pairing, FollowsAnArchitectureThatReplacesAnother) {
  KernelTable Before{.Rows = {framed("a.cu", "k", 64)}}, After = Before;
  After.Rows[0].Arch = "sm_100";
  EXPECT_EQ(changesBetween(Before, After), "");
  After.Rows.push_back(Before.Rows[0]);
  EXPECT_EQ(changesBetween(Before, After), ">k!");
}

TEST(Pairing, ACopyIsNew) {
  KernelTable Before{.Rows = {framed("a.cu", "k", 64)}};
  EXPECT_EQ(changesBetween(Before, {.Rows = {framed("b.cu", "k", 64),
                                             framed("a.cu", "k", 64)}}),
            ">k!");
  Before.Rows[0].IsCovered = false;
  EXPECT_EQ(changesBetween(Before, {.Rows = {framed("b.cu", "k", 64)}}), ">k!");
}

TEST(Pairing, AFrameThatPassesToAnotherKernelIsGrowth) {
  EXPECT_EQ(changesBetween(
                {.Rows = {framed("a.cu", "k", 64)}, .ListsOnlyFrames = true},
                {.Rows = {framed("a.cu", "k", 0), framed("a.cu", "j", 64)}}),
            "j>j! k>k");
}

TEST(Pairing, HoldsRegistersOnRequestAndPutsTheWorstFirst) {
  KernelTable Before{.Rows = {framed("a.cu", "a", 0), framed("a.cu", "b", 0),
                              framed("a.cu", "c", 0)}},
      After{.Rows = {framed("a.cu", "a", 0, "", 24),
                     framed("a.cu", "b", 0, "", 36),
                     framed("a.cu", "c", 0, "", 37),
                     framed("a.cu", "d", 0, "", 99)}};
  EXPECT_EQ(changesBetween(Before, After), "c>c b>b >d a>a");
  Gate Limits;
  cantFail(Limits.hold("registers:4"));
  EXPECT_EQ(changesBetween(Before, After, Limits), "c>c! b>b >d a>a");
}

TEST(Pairing, NamesLoseWhatShifts) {
  EXPECT_EQ(stableName("run<_INTERNAL_1a2b_4_k_cu_9f::f(int)::'lambda2'(int)>"),
            "run<f(int)::'lambda'(int)>");
}

TEST(Comment, KeepsUsersTextAsText) {
  Snapshot Sources;
  Results All{
      Report(Sources),
      compareKernels({}, {.Rows = {framed("@a|\n.cu", "k<*>", 8)}}, {})};
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  printComment(All, Out);
  EXPECT_TRUE(StringRef(Text).contains(R"(| k\<\*> | @&#8203;a\| .cu |)"))
      << Text;
}

class SearchedHeaders : public InFolder {
protected:
  /// Whether a result from \p Input outlasts the shell command \p Change.
  bool outlasts(StringRef Input, StringRef Change) {
    Snapshot Then, Now;
    Cache(path("cache"))
        .store("key", 1, {path(Input.str())}, Patch(Then),
               {path("first"), path("second")});
    shell(Change.str());
    return Cache(path("cache")).load<int>("key", Patch(Now)).has_value();
  }
};

TEST_F(SearchedHeaders, OneThatWouldBeFoundFirstIsAMiss) {
  put("second/sub/n.h", "");
  EXPECT_TRUE(
      outlasts("second/sub/n.h", "mkdir -p first/sub && touch first/sub/m.h"));
  EXPECT_FALSE(outlasts("second/sub/n.h", "touch first/sub/n.h"));
}

TEST_F(SearchedHeaders, SoIsALinkThatLeadsElsewhere) {
  shell("mkdir first && touch one two && ln -s ../one first/n.h");
  EXPECT_FALSE(outlasts("first/n.h", "ln -sf ../two first/n.h"));
}

TEST_F(SearchedHeaders, SoIsOneThatWasAskedForInVain) {
  put("first/a.h", "#if __has_include(<b.h>)\n#endif\n");
  EXPECT_TRUE(outlasts("first/a.h", "touch first/c.h"));
  EXPECT_FALSE(outlasts("first/a.h", "touch first/b.h"));
  put("first/a.h", "#if __has_include(NAME)\n#endif\n");
  EXPECT_FALSE(outlasts("first/a.h", "touch first/d.h"));
}

} // namespace
} // namespace regfix
