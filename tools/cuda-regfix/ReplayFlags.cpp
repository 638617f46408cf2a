//===- ReplayFlags.cpp - The flags of --replay and --isolate --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ReplayFlags.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

namespace {

cl::OptionCategory Replaying("Judging on your program's launches");

cl::opt<std::string>
    Replay("replay", cl::value_desc("command"), cl::cat(Replaying),
           cl::desc("Keep only fixes that give the same result, no slower"));
cl::opt<std::string>
    Isolate("isolate", cl::value_desc("command"), cl::cat(Replaying),
            cl::desc("Find the line that goes wrong when optimised"));
cl::opt<std::string> Export("replay-export", cl::value_desc("dir"),
                            cl::cat(Replaying),
                            cl::desc("Write a folder for a GPU elsewhere"));
cl::opt<std::string> Results("replay-results", cl::value_desc("file"),
                             cl::cat(Replaying),
                             cl::desc("Read the answer of such a folder"));
cl::opt<std::string>
    Arch("replay-arch", cl::value_desc("sm_nn"), cl::cat(Replaying),
         cl::desc("That GPU's architecture, which saves builds"));
cl::opt<unsigned>
    BudgetSeconds("replay-budget", cl::init(ReplayOptions().BudgetSeconds),
                  cl::value_desc("seconds"), cl::cat(Replaying),
                  cl::desc("Time for replays beyond their share (default 4)"));
cl::opt<double> LargestError(
    "replay-tolerance", cl::init(ReplayOptions().Tolerance),
    cl::value_desc("error"), cl::cat(Replaying),
    cl::desc("The relative error that is rounding (default 1e-4)"));
cl::opt<std::string> OwnEdit("replay-edit", cl::value_desc("file=copy"),
                             cl::cat(Replaying),
                             cl::desc("Judge your own edited copy of a file"));
cl::opt<std::string>
    Chart("replay-svg", cl::value_desc("file"), cl::cat(Replaying),
          cl::desc("Draw the kernels' times before and after"));

} // namespace

cl::OptionCategory &replayCategory() { return Replaying; }

static bool isGiven(const cl::Option &Flag) {
  return Flag.getNumOccurrences() != 0;
}

static Error rejectContradictions(const CommandLine &Others) {
  for (const cl::opt<std::string> *Flag :
       {&Replay, &Isolate, &Export, &Results, &Chart})
    if (isGiven(*Flag) && StringRef(*Flag).trim().empty())
      return fail("--{0} needs a {1}", Flag->ArgStr, Flag->ValueStr);
  if ((isGiven(Replay) && isGiven(Isolate)) || Others.Run)
    return fail("give only one of --run, --replay and --isolate");
  if (!Others.Session.Building.Measure || Others.Session.Selecting.ExplainOnly)
    return fail("--replay and --isolate build and try edits, which "
                "--no-measure, --lint and --explain-only leave out");
  if (isGiven(Isolate) &&
      (isGiven(OwnEdit) || isGiven(Chart) || !Others.BaselineFile.empty() ||
       !Others.CompareWith.empty()))
    return fail("--isolate goes with none of --replay-edit, --replay-svg, "
                "--baseline and --compare");
  if (isGiven(OwnEdit) && (Others.Fix || Others.Diff))
    return fail(
        "--replay-edit only judges; it goes with neither --fix nor --diff");
  if (!(LargestError >= 0 && LargestError <= 1e-2))
    return fail("--replay-tolerance is from 0 to 0.01");
  return Error::success();
}

Error applyReplayFlags(CommandLine &To) {
  if (!isGiven(Replay) && !isGiven(Isolate) && !isGiven(Export) &&
      !isGiven(Results)) {
    for (const cl::Option *Flag : std::initializer_list<cl::Option *>{
             &Arch, &BudgetSeconds, &LargestError, &OwnEdit, &Chart})
      if (isGiven(*Flag))
        return fail("--{0} needs --replay=COMMAND", Flag->ArgStr);
    return Error::success();
  }
  if (Error E = rejectContradictions(To))
    return E;
  ReplayOptions Options{.Command = isGiven(Isolate) ? Isolate : Replay,
                        .ExportFolder = Export,
                        .ResultsFile = Results,
                        .Arch = isGiven(Arch) ? architectureNumber(Arch) : 0,
                        .BudgetSeconds = BudgetSeconds,
                        .Tolerance = LargestError,
                        .TimeoutSeconds = To.Session.Building.TimeoutSeconds};
  // Unoptimised kernels are many times slower.
  if (isGiven(Isolate) && !isGiven(BudgetSeconds))
    Options.BudgetSeconds = 30;
  if (isGiven(Arch) && Options.Arch == 0)
    return fail("--replay-arch needs a name such as sm_90, not '{0}'",
                Arch.getValue());
  if (isGiven(OwnEdit)) {
    auto [File, Copy] = StringRef(OwnEdit).split('=');
    if (!sys::fs::is_regular_file(File) || !sys::fs::is_regular_file(Copy))
      return fail("--replay-edit needs two files, as in kernel.cu=edited.cu");
    Options.EditedFile = realPath(File);
    Options.EditedCopy = Copy;
  }
  To.Session.Replay = Options;
  To.Session.SingleRound = true;
  To.Session.Building.Probed = isGiven(Isolate);
  To.Session.Building.Timed = !isGiven(Isolate);
  To.Chart = Chart;
  return Error::success();
}

} // namespace regfix
