//===- CommandLine.cpp - The flags of cuda-regfix -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "ReplayFlags.h"
#include "ScaleFlags.h"
#include "regfix/Measure/Cache.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace regfix {
namespace {

enum class Acceptance : uint8_t { Better, NoWorse };
constexpr unsigned AllowAll = AllowOutput | AllowNumerics | AllowTuning;

cl::OptionCategory Input("Input"), Checks("Checks"), Fixes("Fixes"),
    Output("Output"), Tracking("Tracking changes"), Running("Running nvcc"),
    Trying("Trying fixes on your workload");

cl::list<std::string> Files(cl::Positional,
                            cl::desc("[files...] [-- nvcc flags]"),
                            cl::cat(Input));
cl::opt<std::string> BuildPath("p", cl::value_desc("dir"), cl::cat(Input),
                               cl::desc("The folder of compile_commands.json"));
cl::opt<bool>
    SkipUnlisted("skip-unlisted", cl::cat(Input),
                 cl::desc("Pass over files that no nvcc command reads"));

cl::opt<std::string> CheckGlobs("checks", cl::value_desc("globs"),
                                cl::cat(Checks),
                                cl::desc("Checks to turn on, or off with '-'"));
cl::opt<std::string>
    AsErrors("warnings-as-errors", cl::value_desc("globs"), cl::cat(Checks),
             cl::desc("Checks whose warnings give exit status 1"));
cl::opt<std::string> Config("config", cl::value_desc("yaml"), cl::cat(Checks),
                            cl::desc("Use this in place of .clang-tidy files"));
cl::opt<std::string>
    ConfigFile("config-file", cl::value_desc("file"), cl::cat(Checks),
               cl::desc("Use this in place of .clang-tidy files"));
cl::opt<std::string>
    HeaderFilter("header-filter", cl::value_desc("regex"), cl::cat(Checks),
                 cl::desc("The headers to report on and edit (default: all)"));
cl::opt<std::string>
    ExcludeHeaderFilter("exclude-header-filter", cl::value_desc("regex"),
                        cl::cat(Checks),
                        cl::desc("The headers to leave out of those"));
cl::opt<bool> ListChecks("list-checks", cl::cat(Checks),
                         cl::desc("List the enabled checks"));
cl::opt<bool> Lint("lint", cl::cat(Checks),
                   cl::desc("Show only what an editor would; runs no nvcc"));

cl::opt<bool> ApplyFixes("fix", cl::cat(Fixes),
                         cl::desc("Write the accepted fixes"));
cl::opt<bool> Diff("diff", cl::cat(Fixes),
                   cl::desc("Print the accepted fixes as a patch"));
cl::opt<Acceptance>
    Accept("accept", cl::cat(Fixes), cl::desc("Which fixes to keep"),
           cl::values(clEnumValN(Acceptance::Better, "better",
                                 "Measured wins (default)"),
                      clEnumValN(Acceptance::NoWorse, "no-worse",
                                 "Also neutral clean-ups")));
cl::list<Permission> Allow(
    "allow", cl::CommaSeparated, cl::cat(Fixes),
    cl::desc("Also try fixes that..."),
    cl::values(clEnumValN(AllowOutput, "output", "drop printed output"),
               clEnumValN(AllowNumerics, "numerics", "may change rounding"),
               clEnumValN(AllowTuning, "tuning",
                          "override the author's tuning"),
               clEnumValN(AllowAll, "all", "do any of these"),
               clEnumValN(AllowUnproved, "unproved",
                          "have a gap in their proof; not part of 'all'")));
cl::opt<bool> NoMeasure("no-measure", cl::cat(Fixes),
                        cl::desc("Use the AST alone; fixes are unmeasured"));
cl::opt<bool> ExplainOnly("explain-only", cl::cat(Fixes),
                          cl::desc("Measure and explain, but try no fixes"));

cl::opt<OutputFormat>
    Format("format", cl::cat(Output), cl::desc("What goes to standard output"),
           cl::values(clEnumValN(OutputFormat::Text, "text",
                                 "Compiler format (default)"),
                      clEnumValN(OutputFormat::Json, "json", "JSON"),
                      clEnumValN(OutputFormat::Sarif, "sarif", "SARIF 2.1.0"),
                      clEnumValN(OutputFormat::Markdown, "markdown",
                                 "The table of --compare or --replay alone")));
cl::opt<bool> LibraryKernels("library-kernels", cl::cat(Output),
                             cl::desc("Also show kernels of CUB and Thrust"));
cl::opt<std::string>
    ExportFixes("export-fixes", cl::value_desc("file"), cl::cat(Output),
                cl::desc("Write YAML for clang-apply-replacements"));
cl::opt<std::string>
    ExportDatabase("export-database", cl::value_desc("dir"), cl::cat(Output),
                   cl::desc("Only write a compile database for Clang tools"));

cl::opt<std::string>
    BaselineFile("baseline", cl::value_desc("file"), cl::cat(Tracking),
                 cl::desc("Fail when a frame or spills exceed this record"));
cl::opt<bool>
    UpdateBaseline("update-baseline", cl::cat(Tracking),
                   cl::desc("Record this run's figures in the baseline"));
cl::opt<std::string> Slack("baseline-tolerance", cl::init("0"),
                           cl::value_desc("n[%]"), cl::cat(Tracking),
                           cl::desc("Growth to let pass, in bytes or percent"));
cl::opt<std::string>
    CompareWith("compare", cl::value_desc("file"), cl::cat(Tracking),
                cl::desc("Print a table against an earlier JSON report"));

cl::opt<unsigned>
    Jobs("j", cl::Prefix, cl::value_desc("n"), cl::cat(Running),
         cl::desc("Compilers to run at once (default: all cores)"));
cl::opt<std::string>
    Nvcc("nvcc", cl::value_desc("path"), cl::cat(Running),
         cl::desc("Use this nvcc, not the one that commands name"));
cl::opt<unsigned>
    Timeout("timeout", cl::init(600), cl::value_desc("seconds"),
            cl::cat(Running),
            cl::desc("Time for one build (default 600; 0 for any)"));
cl::opt<bool> NoCache("no-cache", cl::cat(Running),
                      cl::desc("Neither read nor write the cache"));

cl::opt<std::string>
    Run("run", cl::value_desc("command"), cl::cat(Trying),
        cl::desc("Keep only fixes that pass it and are not slower"));
cl::opt<unsigned>
    RunRepeats("run-repeats", cl::init(WorkloadOptions().Repeats),
               cl::value_desc("n"), cl::cat(Trying),
               cl::desc("Timed runs of each version (default 5; 0 for none)"));
cl::opt<Timer>
    RunTimer("run-timer", cl::init(Timer::Auto), cl::cat(Trying),
             cl::desc("What times the runs"),
             cl::values(clEnumValN(Timer::Auto, "auto",
                                   "The first of these that works (default)"),
                        clEnumValN(Timer::Nsys, "nsys", "Nsight Systems"),
                        clEnumValN(Timer::Ncu, "ncu", "Nsight Compute"),
                        clEnumValN(Timer::Wall, "wall", "Wall time")));

constexpr const char *Overview =
    "Names the variable behind every byte of a CUDA kernel's stack frame,\n"
    "rewrites the source, and keeps what a rebuild shows to help.\n\n"
    "  cuda-regfix -p build file.cu           explain, and try fixes\n"
    "  cuda-regfix -p build --fix             fix the whole project\n"
    "  cuda-regfix file.cu -- -arch=sm_90     without a compile database\n\n"
    "Exit status: 0 done, 1 a warning counted as an error or the baseline\n"
    "was exceeded, 2 the job could not be done.\n";

} // namespace

static SessionOptions sessionOptions() {
  bool Measure = !NoMeasure && !Lint;
  SessionOptions Session{
      .Building = {.Measure = Measure,
                   .Jobs = Jobs != 0
                               ? Jobs
                               : hardware_concurrency().compute_thread_count(),
                   .Nvcc = Nvcc,
                   .TimeoutSeconds = Timeout,
                   .CacheDirectory = NoCache ? "" : Cache::defaultDirectory()},
      .Selecting = {.AcceptNoWorse = Accept == Acceptance::NoWorse,
                    .Measure = Measure,
                    .ExplainOnly = ExplainOnly},
      .SingleRound = !Measure && !ApplyFixes && !Diff && ExportFixes.empty() &&
                     Run.empty(),
      .ShowLibraryKernels = LibraryKernels};
  for (Permission Granted : Allow)
    Session.Selecting.Allowed |= Granted;
  Session.Building.AllowsUnproved =
      (Session.Selecting.Allowed & AllowUnproved) != 0;
  return Session;
}

static Error rejectContradictions() {
  bool Unmeasured = NoMeasure || Lint;
  bool WantsFixes = ApplyFixes || Diff || !ExportFixes.empty();
  if (Diff && Format != OutputFormat::Text)
    return fail("--diff and --format both want standard output");
  if (ExplainOnly && (ApplyFixes || Diff || Unmeasured))
    return fail("--explain-only goes with none of --fix, --diff, --no-measure "
                "and --lint");
  if (Lint && WantsFixes)
    return fail("--lint makes no fixes; use --no-measure for unmeasured ones");
  if (Unmeasured && (!BaselineFile.empty() || !CompareWith.empty()))
    return fail("--baseline and --compare need a measurement");
  if (BaselineFile.empty() &&
      (UpdateBaseline || (Slack.getNumOccurrences() != 0 && !looksAtChanges())))
    return fail("name the baseline with --baseline=FILE");
  if (Run.getNumOccurrences() != 0 && StringRef(Run).trim().empty())
    return fail("--run needs a command");
  if (Run.empty() &&
      RunRepeats.getNumOccurrences() + RunTimer.getNumOccurrences() != 0)
    return fail("--run-repeats and --run-timer need --run=COMMAND");
  if (!Run.empty() && (ExplainOnly || Lint))
    return fail("--run tries fixes, which --explain-only and --lint leave out");
  if (RunRepeats == 1 || RunRepeats == 2)
    return fail("--run-repeats is at least 3, or 0 to time nothing");

  if (!ExportDatabase.empty() &&
      (WantsFixes || !BaselineFile.empty() || !CompareWith.empty()))
    return fail("--export-database analyses nothing; run it by itself");
  return Error::success();
}

Expected<CommandLine> parseCommandLine(int Count, const char **Arguments) {
  CommandLine Result;
  const char **End = Arguments + Count;
  const char **Dashes = std::find(Arguments, End, StringRef("--"));
  if (Dashes != End)
    Result.NvccFlags.emplace(Dashes + 1, End);

  cl::HideUnrelatedOptions({&Input, &Checks, &Fixes, &Output, &Tracking,
                            &Running, &Trying, &replayCategory(),
                            &scaleCategory()});
  cl::SetVersionPrinter(
      [](raw_ostream &Out) { Out << "cuda-regfix " REGFIX_VERSION "\n"; });
  std::string Problem;
  raw_string_ostream Problems(Problem);
  // Some complaints go straight to standard error.
  if (!cl::ParseCommandLineOptions(static_cast<int>(Dashes - Arguments),
                                   Arguments, Overview, &Problems))
    return fail("{0}", Problem.empty()
                           ? "invalid option; see --help"
                           : StringRef(Problem).split(": ").second.trim());

  Result.Files = Files;
  Result.BuildPath = BuildPath;
  Result.Config = {CheckGlobs, AsErrors, std::nullopt};
  if (Config.getNumOccurrences() != 0)
    Result.Config.Text = Config;
  if (HeaderFilter.getNumOccurrences() != 0)
    Result.Config.HeaderFilter = HeaderFilter;
  if (ExcludeHeaderFilter.getNumOccurrences() != 0)
    Result.Config.ExcludeHeaderFilter = ExcludeHeaderFilter;
  if (!ConfigFile.empty())
    if (Error E = readFile(ConfigFile).moveInto(Result.Config.Text))
      return E;
  Result.Session = sessionOptions();
  if (!Run.empty())
    Result.Run = {Run, RunRepeats, RunTimer, Timeout};
  Result.Format = Format;
  Result.Fix = ApplyFixes;
  Result.Diff = Diff;
  Result.ListChecks = ListChecks;
  Result.Lint = Lint;
  Result.NoCache = NoCache;
  Result.SkipUnlisted = SkipUnlisted;
  Result.UpdateBaseline = UpdateBaseline;
  Result.BaselineFile = BaselineFile;
  Result.CompareWith = CompareWith;
  Result.ExportFixes = ExportFixes;
  Result.ExportDatabase = ExportDatabase;
  if (Error E = Tolerance::parse(Slack).moveInto(Result.Slack))
    return E;

  if (Result.NvccFlags && !BuildPath.empty())
    return fail("give either -p or flags after --, not both");
  if (Result.NvccFlags && Files.empty() && !ListChecks)
    return fail("flags after -- need a file to apply to");
  if (Error E = rejectContradictions())
    return E;
  if (Error E = applyReplayFlags(Result))
    return E;
  if (Error E = applyScaleFlags(Result))
    return E;
  if (Format == OutputFormat::Markdown && CompareWith.empty() &&
      !Result.Session.Building.Timed)
    return fail(
        "--format=markdown prints the table of --compare=FILE or of --replay");
  return Result;
}

} // namespace regfix
