//===- CommandLine.cpp - Turns the flags into a job -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "Flags.h"
#include "regfix/Binary/BuiltFile.h"
#include "regfix/Report/Shards.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace regfix {

using namespace flags;

constexpr const char *Overview =
    "Names the variable behind every byte of a CUDA kernel's stack frame,\n"
    "rewrites the source, and keeps what a rebuild shows to help.\n\n"
    "  cuda-regfix -p build file.cu           explain, and try fixes\n"
    "  cuda-regfix -p build --fix             fix the whole project\n"
    "  cuda-regfix file.cu -- -arch=sm_90     without a compile database\n"
    "  cuda-regfix libfoo.so                  list what was built\n\n"
    "Exit status: 0 done, 1 a warning counted as an error or a gate\n"
    "failed, 2 the job could not be done.\n";

bool looksAtChanges() { return !Since.empty(); }

static Error applyLauncher(ProjectOptions &To) {
  To.Launcher = splitWords(Launcher);
  if (To.Launcher.empty())
    return Error::success();
  auto Program = sys::findProgramByName(To.Launcher.front());
  if (!Program || !sys::fs::can_execute(*Program))
    return fail("cannot find the launcher '{0}'", To.Launcher.front());
  // It starts in the folder of a build, and may go by the name that it is
  // called by.
  To.Launcher.front() = absolutePath(realPath("."), *Program);
  return Error::success();
}

static Error applyCache(ProjectOptions &To) {
  if (CacheSize == 0)
    return fail("--cache-size is at least 1; --no-cache turns the cache off");
  To.CacheBytes = uint64_t{CacheSize} << 20;
  To.CacheDirectory = NoCache ? "" : Cache::defaultDirectory();
  if (CacheFolder.empty())
    return Error::success();
  if (std::error_code Failure = sys::fs::create_directories(CacheFolder);
      Failure || !sys::fs::is_directory(CacheFolder))
    return fail("cannot use '{0}' for the cache: {1}", CacheFolder.getValue(),
                Failure ? Failure.message() : "it is no folder");
  To.CacheDirectory = realPath(CacheFolder);
  return Error::success();
}

static Error applyScope(Job &To) {
  constexpr double Year = 365 * 24 * 60;
  if (!Part.empty()) {
    auto [Index, Count] = StringRef(Part).split('/');
    Shard &Own = To.Part.emplace();
    if (!to_integer(Index, Own.Index, 10) ||
        !to_integer(Count, Own.Count, 10) || Own.Index == 0 ||
        Own.Index > Own.Count)
      return fail(
          "--shard needs I/N with I from 1 to N, such as 2/4, not '{0}'",
          Part.getValue());
  }
  if (Minutes.getNumOccurrences() != 0) {
    if (!(Minutes > 0 && Minutes <= Year))
      return fail(
          "--time-budget needs minutes, more than 0 and at most a year");
    To.TimeBudget =
        std::chrono::duration_cast<std::chrono::steady_clock::duration>(
            std::chrono::duration<double>(60 * Minutes));
  }
  if (Error E = KernelFilter::create(KernelGlobs).moveInto(To.Building.Wanted))
    return E;
  return readShards(Merge).moveInto(To.Merged);
}

static Error applyGate(Job &To) {
  auto Given = Tolerance::parse(Slack);
  if (!Given)
    return Given.takeError();
  // A number of bytes says nothing of registers.
  for (Figure F : AllFigures)
    if (F != OccupancyFigure && (F != RegistersFigure || Given->IsPercent))
      To.Limits.Slack[F] = *Given;
  for (StringRef Item : Gated)
    if (Error E = To.Limits.hold(Item))
      return E;
  To.HasOwnGate = !Gated.empty();
  return Error::success();
}

/// A hook passes whatever a commit holds, and means sources.
static Expected<bool> hasBuiltFiles() {
  auto Built = find_if(Files, isBuiltInput),
       Source = find_if_not(Files, isBuiltInput);
  if (SkipUnlisted || Built == Files.end())
    return false;
  if (Source != Files.end() && !sys::fs::exists(*Source))
    return fail("'{0}': no such file", *Source);
  if (Source != Files.end())
    return fail("give either sources or built files, not both '{0}' and '{1}'",
                *Source, *Built);
  return true;
}

static Error applyJudges(Job &To) {
  if (RunRepeats == 1 || RunRepeats == 2)
    return fail("--run-repeats is at least 3, or 0 to time nothing");
  if (!Run.empty())
    To.Run = {Run, RunRepeats, RunTimer, Timeout};
  if (!(LargestError >= 0 && LargestError <= 1e-2))
    return fail("--replay-tolerance is from 0 to 0.01");
  bool Isolates = To.mode() == RunMode::Isolate;
  To.Replay = {.Command = Isolates ? Isolate : Replay,
               .ExportFolder = Export,
               .ResultsFile = AnswerFile,
               .Arch = architectureNumber(Arch),
               .BudgetSeconds = BudgetSeconds,
               .Tolerance = LargestError,
               .TimeoutSeconds = Timeout};
  // Unoptimised kernels are many times slower.
  if (Isolates && BudgetSeconds.getNumOccurrences() == 0)
    To.Replay.BudgetSeconds = 30;
  if (Arch.getNumOccurrences() != 0 && To.Replay.Arch == 0)
    return fail("--replay-arch needs a name such as sm_90, not '{0}'",
                Arch.getValue());
  To.Building.DescribesHost = To.mode() == RunMode::ReplayEdit ||
                              (!Verify.empty() && To.Replay.isWanted());
  if (To.mode() != RunMode::ReplayEdit)
    return Error::success();
  auto [File, Copy] = StringRef(OwnEdit).split('=');
  if (!sys::fs::is_regular_file(File) || !sys::fs::is_regular_file(Copy))
    return fail("--replay-edit needs two files, as in kernel.cu=edited.cu");
  To.Replay.EditedFile = realPath(File);
  To.Replay.EditedCopy = Copy;
  return Error::success();
}

static Expected<Job> jobFromFlags() {
  Job Wanted{
      .Files = Files,
      .SkipsUnlisted = SkipUnlisted,
      .ScansData = ScanData,
      .Since = Since,
      .Verify = Verify,
      .Configuring = {.Configure = Configure},
      .Building = {.Jobs = Jobs != 0
                               ? Jobs
                               : hardware_concurrency().compute_thread_count(),
                   .Nvcc = Nvcc,
                   .TimeoutSeconds = Timeout},
      .AcceptsNoWorse = Accept == Acceptance::NoWorse,
      .WritesFixes = ApplyFixes,
      .PrintsPatch = Diff,
      .ShowsLibraryKernels = LibraryKernels,
      .BaselineFile = BaselineFile,
      .CompareWith = CompareWith,
      .ExportFixes = ExportFixes,
      .Chart = Chart,
      .UpdatesBaseline = UpdateBaseline};
  for (Permission Granted : Allow)
    Wanted.Allowed |= Granted;
  Wanted.Building.AllowsUnproved = (Wanted.Allowed & AllowUnproved) != 0;
  if (Error E = hasBuiltFiles().moveInto(Wanted.ReadsBuiltFiles))
    return E;
  if (Error E =
          chooseMode(Wanted.ReadsBuiltFiles).moveInto(Wanted.Building.Mode))
    return E;
  if (Error E = applyGate(Wanted))
    return E;
  if (Error E = applyJudges(Wanted))
    return E;
  if (Error E = applyLauncher(Wanted.Building))
    return E;
  if (Error E = applyCache(Wanted.Building))
    return E;
  if (Error E = applyScope(Wanted))
    return E;
  return Wanted;
}

Expected<CommandLine> parseCommandLine(int Count, const char **Arguments) {
  CommandLine Result;
  const char **End = Arguments + Count;
  const char **Dashes = std::find(Arguments, End, StringRef("--"));
  if (Dashes != End)
    Result.NvccFlags.emplace(Dashes + 1, End);

  cl::HideUnrelatedOptions({&Input, &Checks, &Fixes, &Output, &Tracking,
                            &Running, &Trying, &Replaying, &Scaling});
  cl::SetVersionPrinter(
      [](raw_ostream &Out) { Out << "cuda-regfix " REGFIX_VERSION "\n"; });
  std::string Problem;
  raw_string_ostream Problems(Problem);
  // Some complaints go straight to standard error.
  if (!cl::ParseCommandLineOptions(static_cast<int>(Dashes - Arguments),
                                   Arguments, Overview, &Problems,
                                   /*VFS=*/nullptr, "CUDA_REGFIX_OPTIONS"))
    return fail("{0}", Problem.empty()
                           ? "invalid option; see --help"
                           : StringRef(Problem).split(": ").second.trim());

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
  Result.Format = Format;
  Result.ListsChecks = ListChecks;
  Result.ShowsProgress = ShowsProgress;
  Result.IsFullReport = FullReport;
  Result.ExportDatabase = ExportDatabase;
  if (Result.NvccFlags && !BuildPath.empty())
    return fail("give either -p or flags after --, not both");
  if (Result.NvccFlags && Files.empty() && !ListChecks)
    return fail("flags after -- need a file to apply to");
  if (!Verify.empty() && !Files.empty() && !Result.NvccFlags)
    return fail("--verify finds the files that the patch reaches; name some "
                "only with flags after --");
  if (Error E = jobFromFlags().moveInto(Result.Wanted))
    return E;
  if (Result.Wanted.ReadsBuiltFiles && (Result.NvccFlags || !BuildPath.empty()))
    return fail("'{0}' is {1}, which needs neither -p nor flags after --",
                Files.front(),
                sys::fs::is_directory(Files.front())
                    ? "taken for a folder of built files"
                    : "a built file");
  Result.Wanted.Configuring.NvccFlags = Result.NvccFlags.value_or(Strings());
  return Result;
}

} // namespace regfix
