//===- CommandLine.cpp - The flags of cuda-regfix -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "regfix/Measure/Cache.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace regfix {
namespace {

enum class Acceptance : uint8_t { Better, NoWorse };
constexpr unsigned AllowAll = AllowOutput | AllowNumerics | AllowTuning;

cl::OptionCategory Input("Input"), Checks("Checks"), Fixes("Fixes"),
    Output("Output"), Running("Running nvcc");

cl::list<std::string> Files(cl::Positional,
                            cl::desc("[files...] [-- nvcc flags]"),
                            cl::cat(Input));
cl::opt<std::string> BuildPath("p", cl::value_desc("dir"), cl::cat(Input),
                               cl::desc("The folder of compile_commands.json"));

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
cl::opt<bool> ListChecks("list-checks", cl::cat(Checks),
                         cl::desc("List the enabled checks"));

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
               clEnumValN(AllowAll, "all", "do any of these")));
cl::opt<bool> NoMeasure("no-measure", cl::cat(Fixes),
                        cl::desc("Use the AST alone; fixes are unmeasured"));
cl::opt<bool> ExplainOnly("explain-only", cl::cat(Fixes),
                          cl::desc("Measure and explain, but try no fixes"));

cl::opt<OutputFormat>
    Format("format", cl::cat(Output), cl::desc("What goes to standard output"),
           cl::values(clEnumValN(OutputFormat::Text, "text",
                                 "Compiler format (default)"),
                      clEnumValN(OutputFormat::Json, "json", "JSON")));
cl::opt<bool> LibraryKernels("library-kernels", cl::cat(Output),
                             cl::desc("Also show kernels of CUB and Thrust"));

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
  SessionOptions Session{
      .AcceptNoWorse = Accept == Acceptance::NoWorse,
      .Measure = !NoMeasure,
      .ExplainOnly = ExplainOnly,
      .ShowLibraryKernels = LibraryKernels,
      .Jobs = Jobs != 0 ? Jobs : hardware_concurrency().compute_thread_count(),
      .Nvcc = Nvcc,
      .TimeoutSeconds = Timeout,
      .CacheDirectory = NoCache ? "" : Cache::defaultDirectory()};
  for (Permission Granted : Allow)
    Session.Allowed |= Granted;
  return Session;
}

Expected<CommandLine> parseCommandLine(int Count, const char **Arguments) {
  CommandLine Result;
  const char **End = Arguments + Count;
  const char **Dashes = std::find(Arguments, End, StringRef("--"));
  if (Dashes != End)
    Result.NvccFlags.emplace(Dashes + 1, End);

  cl::HideUnrelatedOptions({&Input, &Checks, &Fixes, &Output, &Running});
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
  if (!ConfigFile.empty())
    if (Error E = readFile(ConfigFile).moveInto(Result.Config.Text))
      return E;
  Result.Session = sessionOptions();
  Result.Format = Format;
  Result.Fix = ApplyFixes;
  Result.Diff = Diff;
  Result.ListChecks = ListChecks;

  if (Result.NvccFlags && !BuildPath.empty())
    return fail("give either -p or flags after --, not both");
  if (Result.NvccFlags && Files.empty() && !ListChecks)
    return fail("flags after -- need a file to apply to");
  if (Diff && Format != OutputFormat::Text)
    return fail("--diff and --format both want standard output");
  if (ExplainOnly && (ApplyFixes || Diff || NoMeasure))
    return fail(
        "--explain-only goes with none of --fix, --diff and --no-measure");
  return Result;
}

} // namespace regfix
