//===- WorkloadTest.cpp - --run, on scripted commands ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Timing/Workload.h"
#include "TestSupport.h"
#include <cstdlib>

namespace regfix {
namespace {

TEST(KernelTimes, AddsUpTheLaunchesOfNcu) {
  Times Read = parseKernelTimes(sample("times/ncu.csv"));
  EXPECT_EQ(Read.size(), 1U);
  EXPECT_DOUBLE_EQ(Read["walk"], 2e-3);
}

TEST(KernelTimes, ReadsTheSummaryOfNsys) {
  Times Read = parseKernelTimes(sample("times/nsys.csv"));
  EXPECT_DOUBLE_EQ(Read["ns::fill<int>"], 3e-6);
  EXPECT_DOUBLE_EQ(Read["plain"], 1e-6);
}

TEST(Noise, OnlyALossBeyondItCounts) {
  Spread Steady({100, 100, 101, 99, 100});
  EXPECT_TRUE(Spread({105, 106, 105, 104, 105}).speedupOver(Steady).isSlower());
  EXPECT_FALSE(
      Spread({101, 101, 101, 101, 101}).speedupOver(Steady).isSlower());
  EXPECT_FALSE(Spread({95, 99, 105, 111, 120}).speedupOver(Steady).isSlower());
  // One disturbed run neither makes a loss nor hides one.
  EXPECT_FALSE(
      Spread({100, 100, 900, 100, 100}).speedupOver(Steady).isSlower());
  EXPECT_TRUE(Spread({110, 110, 900, 110, 110}).speedupOver(Steady).isSlower());
}

/// The command reads the file `a`, and logs "O" for the original and "P" for
/// the patched one. The mock profilers log "t", and report what it printed as
/// the nanoseconds of a kernel.
class Running : public InFolder {
protected:
  Running() {
    put("a", "A");
    put("bin/nsys", "#!/bin/sh\nexit 1\n");
    put("bin/ncu", R"(#!/bin/sh
      while [ "$1" != --log-file ]; do shift; done
      table=$2; shift 2
      printf t >> "${0%/*}/../log"
      time=$("$@") || exit
      printf '"Kernel Name","Metric Value"\n"_Z1kPi","%s"\n' $time > "$table")");
    shell("chmod +x bin/*");
    setenv("PATH", (path("bin") + ":" + SearchPath).c_str(), 1);
  }
  ~Running() override { setenv("PATH", SearchPath.c_str(), 1); }

  Expected<std::string> tryCommand(StringRef Original, StringRef Patched,
                                   unsigned Repeats = 3,
                                   Timer Clock = Timer::Ncu,
                                   unsigned Timeout = 0) {
    Command.emplace(
        WorkloadOptions{
            format("cd '{0}'; if grep -q new a; then printf P >> log; {1}; "
                   "else printf O >> log; {2}; fi",
                   Folder.path(), Patched, Original),
            Repeats, Clock, Timeout},
        Unedited);
    return objection();
  }
  /// Why the command fails, or else which kernel is slower and by how much.
  Expected<std::string> objection() {
    auto Answer = Command->evaluateOne({{{.File = path("a"), .Text = "new "}}});
    EXPECT_EQ(text("a"), "A");
    if (!Answer)
      return Answer.takeError();
    for (const KernelRun &R : Answer->Runs)
      if (Answer->Problem.empty() && R.Speed->isSlower())
        return format("{0} is slower with it: {1}", R.subject(), R.Detail);
    return Answer->Problem;
  }
  std::string timings() {
    return llvm::join(Command->timings(patchOf({"a"})), "\n");
  }

  const std::string SearchPath = std::getenv("PATH");
  const Patch Unedited{Sources};
  std::optional<Workload> Command;
};

TEST_F(Running, TheOriginalMustPass) {
  EXPECT_EQ(problemOf(tryCommand("echo no input; exit 3", "true")),
            "the --run command fails without any fix: exit status 3: no input");
  EXPECT_EQ(text("log"), "O");
}

TEST_F(Running, AFailureIsAnObjection) {
  EXPECT_EQ(cantFail(tryCommand("true", "echo FAILED x; echo bye; exit 1", 0)),
            "the --run command fails with it: exit status 1: FAILED x");
  EXPECT_CONTAINS(cantFail(tryCommand("true", "kill -9 $$", 0)), "Killed");
}

TEST_F(Running, AHangIsAnObjection) {
  EXPECT_CONTAINS(cantFail(tryCommand("true", "sleep 600", 0, Timer::Wall, 3)),
                  "timed out after 3 s");
}

TEST_F(Running, InterleavesAndNeverTimesARebuild) {
  EXPECT_EQ(cantFail(tryCommand("echo 4000", "echo 1000")), "");
  std::string Runs =
      llvm::join_items("", "O", "tO", "tO", "PtPtP", "OtOtO", "PtP");
  EXPECT_EQ(text("log"), Runs);
  EXPECT_EQ(timings(),
            "The --run command passes with the fixes. By ncu, median "
            "(range) of 3 runs:\n  kernel 'k': 4.00 us (4.00 to 4.00) "
            "-> 1.00 us (1.00 to 1.00), 4.00x as fast");
  EXPECT_EQ(cantFail(objection()), "");
  EXPECT_EQ(text("log"), Runs);
}

TEST_F(Running, ASlowerKernelIsNamed) {
  EXPECT_CONTAINS(
      cantFail(tryCommand("echo 4000", "echo 5000")),
      "kernel 'k' is slower with it: 4.00 us (4.00 to 4.00) -> 5.00");
}

TEST_F(Running, ALossWithinTheNoiseIsKept) {
  EXPECT_EQ(
      cantFail(tryCommand("echo $((4000 + 50 * $(wc -c < log)))", "echo 5000")),
      "");
  EXPECT_CONTAINS(timings(), "within the noise");
}

TEST_F(Running, ALossThatDoesNotRepeatIsKept) {
  EXPECT_EQ(cantFail(tryCommand(
                "echo 4000", "echo $(($(wc -c < log) <= 18 ? 5000 : 4000))")),
            "");
  EXPECT_CONTAINS(timings(), "of 6 runs");
}

TEST_F(Running, NsysComesFirst) {
  put("bin/nsys", R"(#!/bin/sh
    if [ $1 = stats ]; then exec cat "${0%/*}/table"; fi
    while [ "$1" != /bin/sh ]; do shift; done
    printf 'Total Time (ns),Name\n%s,k\n' $("$@") > "${0%/*}/table")");
  shell("chmod +x bin/nsys");
  EXPECT_EQ(cantFail(tryCommand("echo 4000", "echo 2000", 3, Timer::Auto)), "");
  EXPECT_CONTAINS(timings(), "By nsys");
  EXPECT_CONTAINS(timings(), "2.00x as fast");
}

TEST_F(Running, WallTimeWhereNoProfilerWorks) {
  EXPECT_CONTAINS(problemOf(tryCommand("true", "true")),
                  "ncu saw no kernel run");
  // Whether wall times differ is up to the machine, so only the clock is
  // checked.
  std::string Verdict = cantFail(tryCommand("true", "true", 3, Timer::Auto));
  EXPECT_CONTAINS(timings(), "cannot time with nsys: exit status 1");
  EXPECT_CONTAINS(Verdict + timings(),
                  Verdict.empty() ? "By wall time" : "the command is slower");
}

TEST_F(Running, TooFewRepeats) {
  EXPECT_CONTAINS(problemOf(tryCommand("true", "true", 2)), "at least 3");
}

} // namespace
} // namespace regfix
