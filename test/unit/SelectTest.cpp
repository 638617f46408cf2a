//===- SelectTest.cpp - The search, against made-up builds ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"
#include "regfix/Core/Bisect.h"
#include "regfix/Select/ProjectSelection.h"

namespace regfix {
namespace {

/// The figures of kernel "k", by the fixes that are applied: "a1 b2" for the
/// first fix of the object `a` and the second of `b`.
using BuildTable = std::map<std::string, Figures>;

Figures framed(unsigned Frame, unsigned Registers = 32,
               unsigned Instructions = 1000) {
  return {.Frame = Frame,
          .Registers = Registers,
          .Instructions = Instructions,
          .BlockSize = 256};
}

Location placeOf(char Object) {
  return {"/none/shared.h", 1U + (Object - 'a'), 1};
}

/// A file whose builds are looked up. A set that is not listed does not
/// compile.
class TabledFile : public RebuildableFile {
public:
  TabledFile(std::string Path, BuildTable Table)
      : Path(std::move(Path)), Table(std::move(Table)) {}

  const std::string &path() const override { return Path; }
  bool reads(const Edits &Changes) const override { return !Changes.empty(); }
  Budget budget() const override {
    return {300, 50, 128, 49152, false, Original};
  }
  std::string refusalOf(const Fix &Change) override {
    return Change.Description == Unsound ? "it is unsound" : "";
  }
  std::string refusalByOthers(const Fix &Change) override {
    return Change.Description == UnsoundElsewhere ? "another file objects" : "";
  }

  Note refusalOfResult(ArrayRef<const Fix *> Changes,
                       const Edits &Elsewhere) override {
    bool IsMisread = llvm::any_of(
        Changes, [&](const Fix *F) { return F->Description == Misread; });
    return {.Message = IsMisread ? "a name changes" : ""};
  }

  bool hasSpareCore() const override { return HasSpareCore; }
  void buildAhead(const Edits &Changes) override {
    BuiltAhead.push_back(namesOf(Changes));
  }

  Expected<Kernels> rebuild(const Edits &Changes) override {
    std::string Applied = namesOf(Changes);
    Builds.push_back(Applied);
    auto Row = Table.find(Applied);
    if (Row == Table.end())
      return fail("nvcc failed");
    Kernel K{.Id = id(), .Name = "k", .BaseName = "k", .Cost = Row->second};
    K.MaxThreads = HasBounds ? K.Cost.BlockSize : 0;
    // Each object takes 64 bytes, and the last ones are the first to go.
    for (unsigned I = 0; I < K.Cost.Frame / 64; ++I)
      K.Slots.push_back({64, Cause::LocalObject, "", placeOf('a' + I)});
    return Kernels{K};
  }

  static std::string namesOf(const Edits &Changes) {
    std::set<std::string> Names;
    for (const Edit &E : Changes)
      Names.insert(E.Text);
    return llvm::join(Names, " ");
  }
  KernelId id() const { return {Path, "_Z1kv", "sm_90"}; }

  /// A finding about \p Object with \p Count fixes, which exclude each other.
  Finding finding(char Object, unsigned Count = 1) const {
    Finding Found{.Check = "test",
                  .Where = placeOf(Object),
                  .Shows = Symptom::Object,
                  .Subjects = {placeOf(Object)},
                  .KernelSymbols = {id().Symbol},
                  .Kernels = {id()}};
    for (unsigned I = 1; I <= Count; ++I) {
      std::string Name = format("{0}{1}", Object, I);
      Found.Fixes.push_back(
          {.Description = Name,
           .Rank = static_cast<int>(I) - 1,
           .Traits = I == 1 ? IsCleanup : 0U,
           .Steps = {{.Changes = {{Found.Where.File, 2 * Found.Where.Line, 1, 0,
                                   Name}}}}});
    }
    return Found;
  }

  FileSelection select(std::vector<Finding> Findings,
                       SelectionOptions Options = {}) {
    return {*this, {cantFail(rebuild({})), std::move(Findings)}, Options};
  }

  std::string Unsound, UnsoundElsewhere, Misread;
  Strings Builds, BuiltAhead;
  bool HasBounds = true, HasSpareCore = false;
  Kernels Original;

private:
  std::string Path;
  BuildTable Table;
};

std::string choiceOf(FileSelection &Selection) {
  Selection.choose({});
  return TabledFile::namesOf(editsOf(Selection.Chosen));
}

std::string rejectionsOf(const FileSelection &Selection) {
  Strings All;
  for (const Outcome &O : Selection.outcomes(editsOf(Selection.Chosen), {}))
    llvm::append_range(All, O.Rejections);
  return llvm::join(All, "\n");
}

TEST(Search, OneBuildWhereTheFirstChoicesWin) {
  TabledFile File("a.cu", {{"", framed(128)}, {"a1 b1", framed(0)}});
  auto Selection = File.select({File.finding('a', 2), File.finding('b', 2)});
  EXPECT_EQ(choiceOf(Selection), "a1 b1");
  EXPECT_EQ(File.Builds, (Strings{"", "a1 b1"}));
}

TEST(Search, FallsBackToTheNextAlternative) {
  TabledFile File("a.cu",
                  {{"", framed(64)}, {"a1", framed(64)}, {"a2", framed(0)}});
  auto Selection = File.select({File.finding('a', 2)});
  EXPECT_EQ(choiceOf(Selection), "a2");
  EXPECT_EQ(rejectionsOf(Selection),
            "tried to a1, but the frame does not shrink");
}

TEST(Search, RebuildsNoMoreWithASpareCore) {
  TabledFile File("a.cu",
                  {{"", framed(64)}, {"a1", framed(64)}, {"a2", framed(0)}});
  File.HasSpareCore = true;
  auto Selection = File.select({File.finding('a', 3)});
  EXPECT_EQ(choiceOf(Selection), "a2");
  // A rebuild that times out would fail the file.
  EXPECT_EQ(File.Builds, (Strings{"", "a1", "a2"}));
  EXPECT_EQ(File.BuiltAhead, Strings{"a3"});
}

TEST(Search, KeepsTheFixThatCompiles) {
  TabledFile File("a.cu", {{"", framed(128)}, {"b1", framed(64)}});
  auto Selection = File.select({File.finding('a'), File.finding('b')});
  EXPECT_EQ(choiceOf(Selection), "b1");
  EXPECT_EQ(rejectionsOf(Selection), "tried to a1, but nvcc failed");
}

TEST(Search, FindsFixesThatWinOnlyTogetherBesideABadOne) {
  BuildTable Table;
  for (const char *Idle : {"", "a1", "b1", "c1", "a1 b1", "a1 c1", "b1 c1"})
    Table[Idle] = framed(256);
  Table["a1 b1 c1"] = framed(64);
  // The sets with d1 do not compile.
  TabledFile File("a.cu", Table);
  auto Selection = File.select({File.finding('d'), File.finding('a'),
                                File.finding('b'), File.finding('c')});
  EXPECT_EQ(choiceOf(Selection), "a1 b1 c1");
  EXPECT_EQ(rejectionsOf(Selection), "tried to d1, but nvcc failed");
}

TEST(Search, EachRejectionHasItsOwnReason) {
  TabledFile File("a.cu", {{"", framed(128)},
                           {"a1", framed(192)},
                           {"b1", framed(64, 161)},
                           {"a1 b1", framed(256, 161)}});
  auto Selection = File.select({File.finding('a'), File.finding('b')});
  EXPECT_EQ(choiceOf(Selection), "");
  EXPECT_EQ(rejectionsOf(Selection),
            "tried to a1, but in 'k' on sm_90, the frame grows from 128 to 192 "
            "B\ntried to b1, but in 'k' on sm_90, registers grow from 32 to "
            "161 (MaxRegisterGrowth)");
}

TEST(Search, AKernelWithoutBoundsKeepsItsLargestBlock) {
  TabledFile File(
      "a.cu", {{"", framed(64)}, {"a1", framed(0, 65)}, {"a2", framed(0, 64)}});
  File.HasBounds = false;
  auto Selection = File.select({File.finding('a', 2)});
  EXPECT_EQ(choiceOf(Selection), "a2");
  EXPECT_CONTAINS(rejectionsOf(Selection),
                  "a block of 1024 threads no longer fits");
}

TEST(Search, SharedMemoryIsInProportion) {
  Figures Wasteful = framed(280), Whole = framed(0);
  Wasteful.Shared = Whole.Shared = 24576;
  TabledFile File("a.cu", {{"", framed(320)}, {"a1", Wasteful}, {"a2", Whole}});
  auto Selection = File.select({File.finding('a', 2)});
  EXPECT_EQ(choiceOf(Selection), "a2");
  EXPECT_CONTAINS(rejectionsOf(Selection),
                  "it spends 24576 B of shared memory to save 40 of 320 B");
}

TEST(Search, AColdArrayGetsOnlyTheSharedMemoryThatIsLeft) {
  for (auto [WithHot, Chosen] : {std::pair(64, "b1"), std::pair(128, "a1")}) {
    TabledFile File(
        "a.cu",
        {{"", framed(128)}, {"b1", framed(WithHot)}, {"a1", framed(0)}});
    Finding Cold = File.finding('a'), Hot = File.finding('b');
    Cold.Fixes[0].Traits = Hot.Fixes[0].Traits = UsesSharedMemory;
    Cold.Fixes[0].Traits |= NeedsSpareSharedMemory;
    auto Selection = File.select({Cold, Hot});
    EXPECT_EQ(choiceOf(Selection), Chosen);
  }
}

TEST(Search, MovesAllArraysTogetherWhateverTheirOtherFixes) {
  // No other set compiles.
  TabledFile File("a.cu", {{"", framed(128)}, {"a2 b3", framed(0)}});
  Finding First = File.finding('a', 3), Second = File.finding('b', 3);
  First.Fixes[1].Traits = Second.Fixes[2].Traits = UsesSharedMemory;
  auto Selection = File.select({First, Second});
  EXPECT_EQ(choiceOf(Selection), "a2 b3");
}

TEST(Search, BudgetsCountFromTheOriginal) {
  TabledFile File("a.cu",
                  {{"", framed(64, 32, 3000)}, {"a1", framed(0, 32, 4001)}});
  auto FromThisRound = File.select({File.finding('a')});
  EXPECT_EQ(choiceOf(FromThisRound), "a1");
  File.Original = {{.Id = File.id(), .BaseName = "k", .Cost = framed(128)}};
  auto FromTheFirst = File.select({File.finding('a')});
  EXPECT_EQ(choiceOf(FromTheFirst), "");
  EXPECT_CONTAINS(rejectionsOf(FromTheFirst), "from 1000 to 4001");
}

TEST(Search, EachBudgetRejects) {
  Figures Spilling = framed(0), Sharing = framed(0);
  Spilling.SpillStores = 4;
  Sharing.Shared = 49156;
  for (auto [After, Reason] : std::vector<std::pair<Figures, std::string>>{
           {framed(128), "the frame grows from 64 to 128 B"},
           {Spilling, "spills grow from 0 to 4 B"},
           {framed(0, 32, 4001), "MaxCodeGrowthPercent"},
           {Sharing, "MaxSharedGrowth"},
           {framed(0, 161), "MaxRegisterGrowth"},
           {framed(0, 72), "occupancy falls from 100% to 37%"}}) {
    TabledFile File("a.cu", {{"", framed(64)}, {"a1", After}});
    auto Selection = File.select({File.finding('a')});
    EXPECT_EQ(choiceOf(Selection), "");
    EXPECT_CONTAINS(rejectionsOf(Selection), Reason);
  }
  TabledFile File("a.cu", {{"", framed(64)}, {"a1", framed(0, 64, 4000)}});
  auto AtTheLimits = File.select({File.finding('a')});
  EXPECT_EQ(choiceOf(AtTheLimits), "a1");
}

TEST(Search, BuildsNothingThatCannotBeChosen) {
  TabledFile File("a.cu", {{"", framed(128)}});
  File.Unsound = "a1";
  Finding Gated = File.finding('b');
  Gated.Fixes[0].Needs = AllowTuning;
  auto Selection = File.select({File.finding('a'), Gated, File.finding('c')});
  EXPECT_EQ(choiceOf(Selection), "");
  EXPECT_EQ(File.Builds, Strings{""});
  EXPECT_EQ(
      rejectionsOf(Selection),
      "cannot a1: it is unsound\nwith --allow=tuning, it would try to b1");
}

TEST(Search, KeepsTheCleanUpsThatDoNoHarm) {
  TabledFile File("a.cu", {{"", framed(0)},
                           {"a1", framed(0)},
                           {"a1 c1", framed(0)},
                           {"a1 b1 c1", framed(64)}});
  auto Selection =
      File.select({File.finding('a'), File.finding('b'), File.finding('c')},
                  {.AcceptNoWorse = true});
  EXPECT_EQ(choiceOf(Selection), "a1 c1");
}

TEST(Search, AnExhaustedClusterIsNotSearchedAgain) {
  TabledFile File("a.cu", {{"", framed(64)}, {"a1", framed(64)}});
  auto First = File.select({File.finding('a')});
  EXPECT_EQ(choiceOf(First), "");
  File.Builds.clear();
  FileSelection Second(File, {First.Measured, {File.finding('a')}}, {},
                       First.NewlyExhausted);
  EXPECT_EQ(choiceOf(Second), "");
  EXPECT_EQ(File.Builds, Strings{});
}

TEST(Search, AnOverloadOfTheKernelIsAnotherKernel) {
  TabledFile File("a.cu", {{"", framed(64)}, {"a1", framed(0)}});
  Finding Found = File.finding('a');
  Found.Kernels = {{"a.cu", "_Z1ki", "sm_90"}};
  auto Selection = File.select({Found});
  EXPECT_EQ(choiceOf(Selection), "");
}

std::string projectChoice(FileSelection &Selection, TabledFile &Other) {
  Selection.choose({});
  return TabledFile::namesOf(
      cantFail(selectForProject({{&Selection}, {&Selection.File, &Other}})));
}

TEST(ProjectSelection, AFixThatHarmsAnotherFileGivesWayToTheNext) {
  TabledFile File("a.cu",
                  {{"", framed(64)}, {"a1", framed(0)}, {"a2", framed(0)}});
  TabledFile Other("b.cu",
                   {{"", framed(0)}, {"a1", framed(64)}, {"a2", framed(0)}});
  auto Selection = File.select({File.finding('a', 2)});
  EXPECT_EQ(projectChoice(Selection, Other), "a2");
  EXPECT_EQ(rejectionsOf(Selection), "cannot a1: rebuilding 'b.cu': in 'k' on "
                                     "sm_90, the frame grows from 0 to 64 B");
}

TEST(ProjectSelection, OnlyTheHarmfulFixIsDropped) {
  TabledFile File(
      "a.cu",
      {{"", framed(192)}, {"a1 b1 c1", framed(0)}, {"a1 c1", framed(64)}});
  TabledFile Other("b.cu",
                   {{"", framed(0)}, {"a1", framed(0)}, {"a1 c1", framed(0)}});
  auto Selection =
      File.select({File.finding('a'), File.finding('b'), File.finding('c')});
  EXPECT_EQ(projectChoice(Selection, Other), "a1 c1");
}

TEST(ProjectSelection, AnotherFileCanRefuse) {
  TabledFile File("a.cu", {{"", framed(64)}, {"a1", framed(0)}}),
      Other("b.cu", {});
  File.UnsoundElsewhere = "a1";
  auto Selection = File.select({File.finding('a')});
  EXPECT_EQ(projectChoice(Selection, Other), "");
  EXPECT_EQ(rejectionsOf(Selection), "cannot a1: another file objects");
}

TEST(ProjectSelection, AFixThatChangesAnIncludersMeaningIsDropped) {
  TabledFile File(
      "a.cu", {{"", framed(128)}, {"a1 b1", framed(0)}, {"b1", framed(64)}});
  TabledFile Other("b.cpp", {{"", framed(0)}, {"b1", framed(0)}});
  Other.Misread = "a1";
  auto Selection = File.select({File.finding('a'), File.finding('b')});
  EXPECT_EQ(projectChoice(Selection, Other), "b1");
  EXPECT_EQ(rejectionsOf(Selection), "cannot a1: a name changes");
}

TEST(Bisect, VisitsOnlyTheHalvesThatFail) {
  Strings Tried;
  StringRef Items = "abcdeXgh";
  EXPECT_TRUE(
      bisect(ArrayRef(Items.begin(), Items.end()), [&](ArrayRef<char> Some) {
        Tried.emplace_back(Some.begin(), Some.end());
        return llvm::is_contained(Some, 'X') ? Attempt::Failed
                                             : Attempt::Passed;
      }));
  EXPECT_EQ(Tried, (Strings{"abcd", "eXgh", "eX", "e", "X", "gh"}));
}

} // namespace
} // namespace regfix
