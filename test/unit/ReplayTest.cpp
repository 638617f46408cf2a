//===- ReplayTest.cpp - Tests of PTX digests, verdicts and reductions -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"
#include "regfix/Core/Bisect.h"
#include "regfix/Replay/Verdicts.h"

#include <numeric>
#include <random>

namespace regfix {

namespace {

TEST(ReplayName, LeavesOutWhatVariesByBuild) {
  EXPECT_EQ(replayName("_ZN39_GLOBAL__N__1a2b3c4d_7_main_cu_0f1e2d3c1kEPi"),
            replayName("_ZN12_GLOBAL__N_11kEPi"));
  EXPECT_EQ(replayName("_ZN15_INTERNAL_ab_cd5tableE"),
            "_ZN10_INTERNAL_5tableE");
  EXPECT_EQ(replayName("__nv_static_7__a_b_cu__Z1kv"), "_Z1kv");
  EXPECT_EQ(replayName("_ZN2v212_GLOBAL__N_11kEv"), "_ZN2v211_GLOBAL__N_1kEv");
  EXPECT_EQ(replayName("_Z1kPi"), "_Z1kPi");
  EXPECT_EQ(replayName("_ZN2v2126_GLOBAL__N__1a2b3c4d_93_" +
                       std::string(93, 'f') + "_0f1e2d3c1kEv"),
            "_ZN2v211_GLOBAL__N_1kEv");
}

TEST(ParameterFormats, ComeFromTheTypesInTheSymbol) {
  // k<c10::BFloat16>(T *, Pair<int, float>, const T *, Pair<__half, T>,
  // __nv_fp8_e4m3 *)
  EXPECT_EQ(
      parameterFormats("_Z1kIN3c108BFloat16EEvPT_4PairIifEPKS2_S4_I6__halfS2_"
                       "EP13__nv_fp8_e4m3"),
      (std::map<size_t, const NarrowFormat *>{{0, narrowFormat("bfloat16")},
                                              {2, narrowFormat("bfloat16")},
                                              {4, narrowFormat("e4m3")}}));
  EXPECT_TRUE(parameterFormats("plain").empty());
}

/// A module whose kernel `k` calls `f`, which reads `table`. \p N numbers what
/// the compiler numbers through a file.
std::string ptxModule(int N, StringRef InCallee = "", StringRef Table = "1") {
  return format(R"(.version 9.0
.target sm_90
.extern .func __assertfail
(
.param .b32 __assertfail_param_2
)
;
.global .align 4 .b8 table[1] = {{{2}};
.global .align 1 .b8 $str${0}[1] = {{0};
.func  (.param .b32 func_retval0) f(
.param .b64 f_param_0
)
{{
	.loc	1 {0} 0
	mov.u64 	%rd1, table;
	{1}
}
.visible .entry k()
{{
$L__BB{0}_1:
	mov.u64 	%rd1, $str${0};
	mov.u32 	%r1, {0};
	st.param.b32 	[param2+0], %r1;
	call.uni // callseq {0}
	__assertfail,
	call.uni
	f,
	bra 	$L__BB{0}_1;
}
)",
                N, InCallee, Table);
}

KernelCode codeOf(const std::string &Ptx) {
  return describeKernels({Ptx}).at(0);
}

TEST(PtxText, DigestFollowsOnlyTheCode) {
  std::string Digest = codeOf(ptxModule(1)).Digest;
  EXPECT_EQ(codeOf(ptxModule(25)).Digest, Digest);
  EXPECT_NE(codeOf(ptxModule(1, "trap;")).Digest, Digest);
  EXPECT_NE(codeOf(ptxModule(1, "", "2")).Digest, Digest);
}

TEST(PtxText, DescribesWhatCalleesDo) {
  KernelCode Plain = codeOf(ptxModule(1));
  ASSERT_EQ(Plain.Variables.size(), 1U);
  EXPECT_EQ(Plain.Variables[0].Symbol, "table");
  EXPECT_EQ(Plain.Obstacle, "");
  EXPECT_FALSE(Plain.DependsOnOrder);
  EXPECT_TRUE(
      codeOf(ptxModule(1, "red.global.add.f32 [%rd1], %f1;")).DependsOnOrder);
  EXPECT_CONTAINS(codeOf(ptxModule(1, "call.uni\nmalloc,")).Obstacle, "heap");
  EXPECT_CONTAINS(codeOf(ptxModule(1, "sust.b.2d.b32.trap [%rd1];")).Obstacle,
                  "surface");
}

/// As "writes 0 8" for a write through the pointer at byte 8 of parameter 0. A
/// "?" marks what may be no pointer.
std::string accessesOf(StringRef Body) {
  Strings All;
  for (const MemoryAccess &A :
       codeOf(format(".global .b8 table[16];\n.shared .b8 tile[16];\n"
                     ".entry k(\n.param .b8 k_param_0[16],\n.param .u64 "
                     "k_param_1\n)\n{{\n"
                     "ld.param.v2.u64 {{%rd0, %rd8}, [k_param_0];\n"
                     "ld.param.u64 %rd1, [k_param_1];\n{0}\n}\n",
                     Body))
           .Accesses) {
    All.push_back((A.Writes ? "writes " : "reads ") + A.Root);
    for (long Offset : A.Loads)
      All.back() += format(" {0}", Offset);
    All.back() += A.IsPointer ? "" : "?";
  }
  return llvm::join(All, ", ");
}

TEST(PtxAccesses, FollowAddressesToTheirRoots) {
  EXPECT_EQ(
      accessesOf("ld.global.u32 %r1, [%rd1]; mul.wide.s32 %rd2, %r1, 4;"
                 "add.s64 %rd3, %rd8, %rd2; L1: @%p1 st.global.u32 [%rd3], 0;"),
      "writes 0 8, reads 1 0");
  EXPECT_EQ(accessesOf("add.s64 %rd2, %rd1, 8; ld.u64 %rd3, [%rd2+16]; "
                       "red.add.u32 [%rd3], 1;"),
            "reads 1 0, writes 1 0 24");
  EXPECT_EQ(accessesOf("add.s64 %rd2, %rd0, %rd1; st.u8 [%rd2], 0;"),
            "writes 0 0?, writes 1 0?");
  EXPECT_EQ(
      accessesOf(
          "mov.u64 %rd2, table; add.s64 %rd3, %rd2, %rd9; ld.global.u64 %rd4, "
          "[%rd3];"
          "{ .reg .b64 own; mov.b64 own, %rd4; atom.inc.u32 %r1, [own], 1; }"),
      "reads table, writes table -1");
  EXPECT_EQ(accessesOf("st.shared.u32 [tile], 0; cp.async.ca.shared.global "
                       "[%r1], [%rd1], 4;"),
            "reads 1 0");
}

TEST(PtxAccesses, KeepPointersThatPassThroughMemory) {
  EXPECT_EQ(accessesOf("st.local.u64 [%rd5], %rd1; ld.local.u64 %rd2, [%rd6]; "
                       "st.u8 [%rd2], 0;"),
            "writes 1 0");
  EXPECT_EQ(
      accessesOf("ld.param.u8 %rs1, [k_param_0+9]; st.shared.u8 [tile], %rs1;"
                 "ld.shared.u64 %rd2, [tile]; st.u8 [%rd2], 0;"),
      "writes 0 8");
  EXPECT_CONTAINS(
      accessesOf("L1: ld.u64 %rd1, [%rd1]; st.u8 [%rd1+8], 0; bra L1;"),
      "writes 1 0 0 0 -2");
}

TEST(PtxAccesses, TakeWhatIsNotUnderstoodForAnything) {
  EXPECT_EQ(accessesOf("shl.b64 %rd2, %rd1, 1; st.u8 [%rd2], 0;"),
            "writes * -2");
  EXPECT_EQ(accessesOf("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group "
                       "[%rd1, {%r1}], [%r2];"),
            "writes * -2");
  EXPECT_EQ(accessesOf("newer.op [%rd1], 0;"), "writes 1 0");
}

TEST(PtxText, SplicesOneBody) {
  std::string Mixed =
      spliceFunctions(ptxModule(1, "old;"), ptxModule(2, "new;"),
                      [](StringRef Name) { return Name == "f"; });
  EXPECT_CONTAINS(Mixed, "new;");
  EXPECT_CONTAINS(Mixed, "$L__BB1_1:");
  EXPECT_FALSE(StringRef(Mixed).contains("old;"));
  EXPECT_EQ(StringRef(Mixed).count("table[1]"), 1U);
}

RegionDifference differing(double Error, uint64_t Words = 10,
                           bool Permuted = false, uint64_t Region = 0) {
  return {.Region = Region,
          .Bytes = 4096,
          .Words = Words,
          .Permuted = Permuted,
          .FloatError = Error,
          .DoubleError = 2};
}

using Differences = std::vector<RegionDifference>;

Agreement verdictOn(Differences OfBuild,
                    std::vector<Differences> OfControl = {{}, {}},
                    KernelCode Code = {.HasFloats = true},
                    std::vector<Differences> OfProgram = {}) {
  SampledLaunch Sample{.Control = "control", .Launch = 1};
  Sample.Builds["build"].Runs = {{OfBuild}};
  for (Differences &Run : OfControl)
    Sample.Builds["control"].Runs.push_back({Run});
  for (Differences &Run : OfProgram)
    Sample.Builds["program"].Runs.push_back({Run});
  return judgeSample(Sample, Code, "build", 1e-4)->Result;
}

TEST(Verdicts, HoldsARepeatableKernelToEveryBit) {
  EXPECT_EQ(verdictOn({}), Agreement::Same);
  EXPECT_EQ(verdictOn({differing(1e-7)}), Agreement::Rounding);
  EXPECT_EQ(verdictOn({differing(1e-3)}), Agreement::Differs);
  EXPECT_EQ(verdictOn({differing(2, 2, /*Permuted=*/true)}),
            Agreement::Differs);
  // Integers that happen to read as nearly equal floats.
  EXPECT_EQ(verdictOn({differing(1e-7)}, {{}, {}}, {}), Agreement::Differs);
}

TEST(Verdicts, AllowsAKernelItsOwnSpread) {
  std::vector<Differences> Sums = {{differing(1e-6)}, {differing(2e-6)}};
  EXPECT_EQ(verdictOn({differing(5e-6)}, Sums), Agreement::WithinSpread);
  EXPECT_EQ(verdictOn({differing(1e-3)}, Sums), Agreement::Unchecked);
  EXPECT_EQ(verdictOn({differing(0.5)}, Sums), Agreement::Differs);
  EXPECT_EQ(verdictOn({differing(0.5, 1, false, /*Region=*/1)}, Sums),
            Agreement::Differs);

  std::vector<Differences> Queues = {{differing(2, 50, true)},
                                     {differing(2, 60, true)}};
  EXPECT_EQ(verdictOn({differing(2, 900, true)}, Queues),
            Agreement::WithinSpread);
  EXPECT_EQ(verdictOn({differing(2, 50, false)}, Queues), Agreement::Differs);
}

TEST(Verdicts, DoesNotAccuseAnotherOrderOfAtomics) {
  KernelCode Atomic{.DependsOnOrder = true};
  EXPECT_EQ(verdictOn({differing(2, 8, true)}, {{}, {}}, Atomic),
            Agreement::Unchecked);
  EXPECT_EQ(verdictOn({differing(2, 8, false)}, {{}, {}}, Atomic),
            Agreement::Differs);
}

TEST(Verdicts, DistrustsAControlThatIsNotThePrograms) {
  Differences Stale = {differing(0.5)};
  EXPECT_EQ(verdictOn(Stale, {Stale, Stale}, {.HasFloats = true}, {{}}),
            Agreement::Unchecked);
}

TEST(Verdicts, WeighsEachSampleByTheLaunchesThatItStandsFor) {
  Answer Got;
  Got.Totals["k"].Shapes[""] = {.Launches = 4, .Nanoseconds = 400};
  for (auto [Launch, Time] : {std::pair<uint64_t, uint64_t>(1, 50), {4, 250}}) {
    SampledLaunch &Sample =
        Got.Samples.emplace_back(SampledLaunch{"k", "control", Launch});
    Sample.OfShape = Launch;
    Sample.Builds["control"] = {{{}}, {100}};
    Sample.Builds["build"] = {{{}}, {Time}};
  }
  KernelRun R = judgeRun(Got, {.Symbol = "k", .Digest = "control"}, "build", 0);
  EXPECT_EQ(R.Launches, 2U);
  EXPECT_DOUBLE_EQ(R.Speed->Median, (3 * 100.0 + 100) / (3 * 50 + 250));
}

TEST(Verdicts, WeighsEachShapeByItsTime) {
  Answer Got;
  Got.Totals["k"].Shapes = {{"coarse", {90, 100}}, {"fine", {10, 900}}};
  for (auto [Shape, Time] :
       {std::pair<std::string, uint64_t>("coarse", 50), {"fine", 125}}) {
    SampledLaunch &Sample = Got.Samples.emplace_back(SampledLaunch{
        .Kernel = "k", .Control = "control", .Shape = Shape, .OfShape = 1});
    Sample.Builds["control"] = {{{}}, {100}};
    Sample.Builds["build"] = {{{}}, {Time}};
  }
  auto Speed = [&] {
    return judgeRun(Got, {.Symbol = "k", .Digest = "control"}, "build", 0)
        .Speed->Median;
  };
  EXPECT_DOUBLE_EQ(Speed(), 1000.0 / (50 + 1125));
  // A gain on the coarse grid says nothing of the fine one.
  Got.Samples.pop_back();
  EXPECT_DOUBLE_EQ(Speed(), 1000.0 / (50 + 900));
}

TEST(Verdicts, AllowsNarrowFormatsAFewUnits) {
  auto Moved = [](const char *Format, double Units) {
    RegionDifference D = differing(Units / 128);
    D.Format = narrowFormat(Format);
    D.Units = Units;
    return Differences{D};
  };
  EXPECT_EQ(verdictOn(Moved("bfloat16", 2)), Agreement::Rounding);
  EXPECT_EQ(verdictOn(Moved("bfloat16", 3)), Agreement::Differs);
  EXPECT_EQ(verdictOn(Moved("e4m3", 2)), Agreement::Differs);
  EXPECT_EQ(verdictOn(Moved("half", 4), {Moved("half", 1)}),
            Agreement::WithinSpread);
  EXPECT_EQ(verdictOn(Moved("half", 30), {Moved("half", 1)}),
            Agreement::Unchecked);
}

TEST(Verdicts, DoesNotAccuseABuildWithAnotherGrid) {
  SampledLaunch Sample{.Control = "control"};
  Sample.Builds["control"].Runs = {{}};
  Sample.Builds["build"] = {.Runs = {{{differing(2)}}}, .HasOtherGrid = true};
  EXPECT_EQ(judgeSample(Sample, {}, "build", 0)->Result, Agreement::Unchecked);
  Sample.Builds["build"].Runs = {{}};
  EXPECT_EQ(judgeSample(Sample, {}, "build", 0)->Result, Agreement::Same);
}

TEST(Verdicts, ForgetsTheSamplesOfAWithdrawnKernel) {
  Answer Got = cantFail(parseAnswers(R"({"version":1,"type":"plan","id":"0"}
{"type":"stop","kernel":"k","launch":1,"control":"c"}
{"type":"run","build":"c","printsAlike":true,"differences":[]}
{"type":"withdrawn","kernel":"k","why":"elsewhere"}
{"type":"end","status":0,"seconds":1})",
                                     "answer"))[0];
  KernelRun R = judgeRun(Got, {.Symbol = "k", .Digest = "c"}, "c", 0);
  EXPECT_EQ(R.Result, Agreement::Unchecked);
  EXPECT_CONTAINS(R.Detail, "not known to write");
}

TEST(KernelRun, PassesOnlyWhatIsEqualAndNoSlower) {
  auto Run = [](Agreement Result, std::optional<Speedup> Speed) {
    return KernelRun{.Result = Result, .Speed = Speed};
  };
  EXPECT_EQ(Run(Agreement::Same, Speedup{1}).flaw(AllowNothing), "");
  EXPECT_CONTAINS(Run(Agreement::Same, Speedup{0.97}).flaw(AllowNothing),
                  "0.97x");
  EXPECT_CONTAINS(Run(Agreement::Same, {}).flaw(AllowNothing), "not timed");
  EXPECT_CONTAINS(Run(Agreement::Rounding, Speedup{2}).flaw(AllowNothing),
                  "numerics");
  EXPECT_EQ(Run(Agreement::Rounding, Speedup{2}).flaw(AllowNumerics), "");
  EXPECT_NE(Run(Agreement::Differs, Speedup{2}).flaw(AllowNumerics), "");
}

std::string problemOfPlan(const std::string &Text) {
  std::istringstream In(Text);
  return PlanFile().read(In);
}

TEST(PlanFile, ReadsWhatWasWritten) {
  PlanFile Written{PlanMode::Compare, 125, 4, 600}, Read;
  Written.Kernels.emplace(
      "k", PlannedKernel{true,
                         {{"a1", "module0", "k", {"table"}},
                          {"b2", "module1", "k", {}, {{1, 8, 4, 0, "-"}}}}});
  PlannedKernel &Kernel = Written.Kernels.begin()->second;
  Kernel.MayWait = true;
  Kernel.Formats[1] = narrowFormat("half");
  Kernel.Builds[0].Accesses = {{"table"}, {"0", {8, -1}, true, true}};
  std::istringstream In(Written.text());
  EXPECT_EQ(Read.read(In), "");
  EXPECT_EQ(Read.What, PlanMode::Compare);
  EXPECT_EQ(Read.Kernels.find("k")->second.Builds.at(1).Pieces.at(0).Offset,
            8U);
  EXPECT_EQ(Read.text(), Written.text());
}

TEST(PlanFile, RejectsWhatItDoesNotKnow) {
  std::string Start = "cuda-regfix-plan 1\nmode time 1 2 3\n";
  EXPECT_EQ(problemOfPlan(Start + "end\n"), "");
  EXPECT_CONTAINS(problemOfPlan(""), "missing");
  EXPECT_CONTAINS(problemOfPlan("cuda-regfix-plan 2\n"), "another release");
  EXPECT_CONTAINS(problemOfPlan("cuda-regfix-plan 1\nmode guess 1 2 3\nend\n"),
                  "line 2");
  EXPECT_CONTAINS(problemOfPlan(Start), "cut short");
  for (const char *Bad :
       {"grid 4", "build a m k", "variable v", "kernel k", "kernel k yes",
        "kernel k 0 1", "mode time 1 2 3", "end", ""})
    EXPECT_CONTAINS(problemOfPlan(Start + Bad + "\nend\n"), "line 3");
  EXPECT_CONTAINS(problemOfPlan(Start + "kernel k 0\nend\n"), "line 4");
}

TEST(Bisect, FindsTheNeededItemsInLogarithmicallyManyTests) {
  std::mt19937 Random(7);
  for (unsigned Count : {1, 2, 7, 64, 1000}) {
    std::vector<unsigned> All(Count);
    std::iota(All.begin(), All.end(), 0);
    std::set<unsigned> Needed = {unsigned(Random() % Count),
                                 unsigned(Random() % Count)};
    unsigned Tests = 0;
    auto Found = cantFail(smallestPassing<unsigned>(
        All, [&](const std::vector<unsigned> &Some) -> Expected<bool> {
          ++Tests;
          return llvm::all_of(
              Needed, [&](auto I) { return llvm::is_contained(Some, I); });
        }));
    EXPECT_EQ(Found, std::vector(Needed.begin(), Needed.end()));
    EXPECT_LE(Tests, 4 * llvm::Log2_32_Ceil(Count));

    unsigned Runs = 0, First = *Needed.begin();
    EXPECT_EQ(
        cantFail(shortestPrefix<unsigned>(
            All, 4,
            [&](ArrayRef<ArrayRef<unsigned>> Prefixes) -> Expected<size_t> {
              ++Runs;
              return llvm::count_if(Prefixes, [&](ArrayRef<unsigned> Prefix) {
                return !llvm::is_contained(Prefix, First);
              });
            })),
        First + 1);
    EXPECT_LE(Runs, (llvm::Log2_32_Ceil(Count) + 1) / 2);
  }
}

} // namespace

} // namespace regfix
