//===- Flags.h - The flags of cuda-regfix ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These are the program's flags, in the groups in which --help shows them.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_FLAGS_H
#define REGFIX_TOOLS_CUDA_REGFIX_FLAGS_H

#include "CommandLine.h"
#include "llvm/Support/CommandLine.h"

namespace regfix::flags {

namespace cl = llvm::cl;

enum class Acceptance : uint8_t { Better, NoWorse };
constexpr unsigned AllowAll = AllowOutput | AllowNumerics | AllowTuning;

inline cl::OptionCategory Input("Input"), Checks("Checks"), Fixes("Fixes"),
    Output("Output"), Tracking("Tracking changes"), Running("Running nvcc"),
    Trying("Trying fixes on your workload");

inline cl::list<std::string> Files(cl::Positional,
                                   cl::desc("[files...] [-- nvcc flags]"),
                                   cl::cat(Input));
inline cl::opt<std::string>
    BuildPath("p", cl::value_desc("dir"), cl::cat(Input),
              cl::desc("The folder of compile_commands.json"));
inline cl::list<std::string> KernelGlobs(
    "kernel", cl::value_desc("glob"), cl::cat(Input),
    cl::desc("Only these kernels, or the lambdas in these functions"));
inline cl::opt<bool>
    ScanData("scan-data", cl::cat(Input),
             cl::desc("In built files, also find fatbins that are plain data"));
inline cl::opt<bool>
    SkipUnlisted("skip-unlisted", cl::cat(Input),
                 cl::desc("Skip files that no nvcc command reads"));

inline cl::opt<std::string>
    CheckGlobs("checks", cl::value_desc("globs"), cl::cat(Checks),
               cl::desc("Checks to turn on, or off with '-'"));
inline cl::opt<std::string>
    AsErrors("warnings-as-errors", cl::value_desc("globs"), cl::cat(Checks),
             cl::desc("Checks whose warnings give exit status 1"));
inline cl::opt<std::string>
    Config("config", cl::value_desc("yaml"), cl::cat(Checks),
           cl::desc("Use this in place of .clang-tidy files"));
inline cl::opt<std::string>
    ConfigFile("config-file", cl::value_desc("file"), cl::cat(Checks),
               cl::desc("Use this in place of .clang-tidy files"));
inline cl::opt<std::string>
    HeaderFilter("header-filter", cl::value_desc("regex"), cl::cat(Checks),
                 cl::desc("The headers to report on and edit (default: all)"));
inline cl::opt<std::string>
    ExcludeHeaderFilter("exclude-header-filter", cl::value_desc("regex"),
                        cl::cat(Checks),
                        cl::desc("The headers not to report on or edit"));
inline cl::opt<bool> ListChecks("list-checks", cl::cat(Checks),
                                cl::desc("List the enabled checks"));
inline cl::opt<bool>
    Lint("lint", cl::cat(Checks),
         cl::desc("Show only what an editor would; runs no nvcc"));

inline cl::opt<bool> ApplyFixes("fix", cl::cat(Fixes),
                                cl::desc("Write the accepted fixes"));
inline cl::opt<bool> Diff("diff", cl::cat(Fixes),
                          cl::desc("Print the accepted fixes as a patch"));
inline cl::opt<Acceptance>
    Accept("accept", cl::cat(Fixes), cl::desc("Which fixes to keep"),
           cl::values(clEnumValN(Acceptance::Better, "better",
                                 "Those that improve the figures (default)"),
                      clEnumValN(Acceptance::NoWorse, "no-worse",
                                 "Also neutral clean-ups")));
inline cl::list<Permission> Allow(
    "allow", cl::CommaSeparated, cl::cat(Fixes),
    cl::desc("Also try fixes that..."),
    cl::values(clEnumValN(AllowOutput, "output", "drop printed output"),
               clEnumValN(AllowNumerics, "numerics", "may change rounding"),
               clEnumValN(AllowTuning, "tuning",
                          "override the author's tuning"),
               clEnumValN(AllowAll, "all", "do any of these"),
               clEnumValN(AllowUnproved, "unproved",
                          "have a gap in their proof; not part of 'all'")));
inline cl::opt<bool>
    NoMeasure("no-measure", cl::cat(Fixes),
              cl::desc("Do not run nvcc, so no rebuild tests the fixes"));
inline cl::opt<bool>
    ExplainOnly("explain-only", cl::cat(Fixes),
                cl::desc("Measure and explain, but try no fixes"));

inline cl::opt<OutputFormat> Format(
    "format", cl::cat(Output), cl::desc("What goes to standard output"),
    cl::values(clEnumValN(OutputFormat::Text, "text",
                          "Compiler format (default)"),
               clEnumValN(OutputFormat::Json, "json", "JSON"),
               clEnumValN(OutputFormat::Sarif, "sarif", "SARIF 2.1.0"),
               clEnumValN(OutputFormat::Markdown, "markdown",
                          "A comparison, a listing or a replay's table")));
inline cl::opt<bool>
    LibraryKernels("library-kernels", cl::cat(Output),
                   cl::desc("Also show kernels of CUB and Thrust"));
inline cl::opt<bool>
    FullReport("full-report", cl::cat(Output),
               cl::desc("Show every finding with all its notes, and not only "
                        "what there is to act on"));
inline cl::opt<std::string>
    ExportFixes("export-fixes", cl::value_desc("file"), cl::cat(Output),
                cl::desc("Write YAML for clang-apply-replacements"));
inline cl::opt<std::string>
    ExportDatabase("export-database", cl::value_desc("dir"), cl::cat(Output),
                   cl::desc("Only write a compile database for Clang tools"));

inline cl::opt<std::string>
    BaselineFile("baseline", cl::value_desc("file"), cl::cat(Tracking),
                 cl::desc("Fail when a frame or spills exceed this record"));
inline cl::opt<bool>
    UpdateBaseline("update-baseline", cl::cat(Tracking),
                   cl::desc("Record this run's figures in the baseline"));
inline cl::opt<std::string>
    Slack("baseline-tolerance", cl::init("0"), cl::value_desc("n[%]"),
          cl::cat(Tracking),
          cl::desc("Growth to let pass, in bytes or percent"));
inline cl::list<std::string>
    Gated("gate", cl::CommaSeparated, cl::value_desc("figures"),
          cl::cat(Tracking),
          cl::desc("Also fail if registers, occupancy or shared get worse"));
inline cl::opt<std::string>
    Verify("verify", cl::value_desc("patch"), cl::cat(Tracking),
           cl::desc("Judge a diff file or commits, also with --replay"));
inline cl::opt<std::string>
    Configure("configure", cl::value_desc("command"), cl::cat(Tracking),
              cl::desc("The command that configures another commit's build"));
inline cl::opt<std::string>
    CompareWith("compare", cl::value_desc("file"), cl::cat(Tracking),
                cl::desc("Print a table against an earlier JSON report"));

inline cl::opt<unsigned>
    Jobs("j", cl::Prefix, cl::value_desc("n"), cl::cat(Running),
         cl::desc("Compilers to run at once (default: all cores)"));
inline cl::opt<std::string>
    Nvcc("nvcc", cl::value_desc("path"), cl::cat(Running),
         cl::desc("Use this nvcc, not the one that commands name"));
inline cl::opt<unsigned>
    Timeout("timeout", cl::init(600), cl::value_desc("seconds"),
            cl::cat(Running),
            cl::desc("Time for one build or parse (default 600; 0 for any)"));
inline cl::opt<bool> NoCache("no-cache", cl::cat(Running),
                             cl::desc("Neither read nor write the cache"));

inline cl::opt<std::string>
    Run("run", cl::value_desc("command"), cl::cat(Trying),
        cl::desc("Keep only fixes that pass it and are not slower"));
inline cl::opt<unsigned>
    RunRepeats("run-repeats", cl::init(WorkloadOptions().Repeats),
               cl::value_desc("n"), cl::cat(Trying),
               cl::desc("Timed runs of each version (default 5; 0 for none)"));
inline cl::opt<Timer>
    RunTimer("run-timer", cl::init(Timer::Auto), cl::cat(Trying),
             cl::desc("What times the runs"),
             cl::values(clEnumValN(Timer::Auto, "auto",
                                   "The first of these that works (default)"),
                        clEnumValN(Timer::Nsys, "nsys", "Nsight Systems"),
                        clEnumValN(Timer::Ncu, "ncu", "Nsight Compute"),
                        clEnumValN(Timer::Wall, "wall", "Wall time")));

inline cl::OptionCategory Replaying("Judging on your program's launches");

inline cl::opt<std::string>
    Replay("replay", cl::value_desc("command"), cl::cat(Replaying),
           cl::desc("Keep only fixes that give the same result, no slower"));
inline cl::opt<std::string>
    Isolate("isolate", cl::value_desc("command"), cl::cat(Replaying),
            cl::desc("Find the line that goes wrong when optimised"));
inline cl::opt<std::string>
    Export("replay-export", cl::value_desc("dir"), cl::cat(Replaying),
           cl::desc("Write a folder for a GPU elsewhere"));
inline cl::opt<std::string>
    AnswerFile("replay-results", cl::value_desc("file"), cl::cat(Replaying),
               cl::desc("Read the results.jsonl of an exported folder"));
inline cl::opt<std::string>
    Arch("replay-arch", cl::value_desc("sm_nn"), cl::cat(Replaying),
         cl::desc("Build replays only for this architecture"));
inline cl::opt<unsigned>
    BudgetSeconds("replay-budget", cl::init(ReplayOptions().BudgetSeconds),
                  cl::value_desc("seconds"), cl::cat(Replaying),
                  cl::desc("Extra time that replays may take (default 4)"));
inline cl::opt<double> LargestError(
    "replay-tolerance", cl::init(ReplayOptions().Tolerance),
    cl::value_desc("error"), cl::cat(Replaying),
    cl::desc("The relative error that is rounding (default 1e-4)"));
inline cl::opt<std::string>
    OwnEdit("replay-edit", cl::value_desc("file=copy"), cl::cat(Replaying),
            cl::desc("Judge your own edited copy of a file"));
inline cl::opt<std::string>
    Chart("replay-svg", cl::value_desc("file"), cl::cat(Replaying),
          cl::desc("Draw the kernels' times before and after"));

inline cl::OptionCategory Scaling("Large projects");

inline cl::opt<std::string>
    Launcher("launcher", cl::value_desc("command"), cl::cat(Scaling),
             cl::desc("Put this in front of each build, as in srun"));
inline cl::opt<std::string>
    Part("shard", cl::value_desc("i/n"), cl::cat(Scaling),
         cl::desc("Process only part i of n of the files"));
inline cl::list<std::string>
    Merge("merge", cl::CommaSeparated, cl::value_desc("files"),
          cl::cat(Scaling), cl::desc("Combine the JSON reports of shards"));
inline cl::opt<std::string>
    Since("since", cl::value_desc("commit"), cl::cat(Scaling),
          cl::desc("Check only changed files; fail if a frame grew"));
inline cl::opt<double>
    Minutes("time-budget", cl::value_desc("minutes"), cl::cat(Scaling),
            cl::desc("Stop after this time; the costliest frames go first"));
inline cl::opt<std::string>
    CacheFolder("cache-dir", cl::value_desc("dir"), cl::cat(Scaling),
                cl::desc("The cache; machines and users may share it"));
inline cl::opt<unsigned>
    CacheSize("cache-size", cl::init(Cache::DefaultMaxBytes >> 20),
              cl::value_desc("MiB"), cl::cat(Scaling),
              cl::desc("What the cache may hold (default 1024)"));
inline cl::opt<bool>
    ShowsProgress("progress", cl::cat(Scaling),
                  cl::desc("Print each step, also with no terminal"));

/// The mode that the flags ask for. Fails if some do not go together.
Expected<RunMode> chooseMode(bool HasBuiltFiles);

} // namespace regfix::flags

#endif // REGFIX_TOOLS_CUDA_REGFIX_FLAGS_H
