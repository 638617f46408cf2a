//===- ScaleFlags.cpp - The flags for large projects ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ScaleFlags.h"
#include "regfix/Report/Shards.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace regfix {
namespace {

cl::OptionCategory Scaling("Large projects");

cl::opt<std::string>
    Launcher("launcher", cl::value_desc("command"), cl::cat(Scaling),
             cl::desc("Put this in front of each build, as in srun"));
cl::opt<std::string> Part("shard", cl::value_desc("i/n"), cl::cat(Scaling),
                          cl::desc("Do only this part of the files"));
cl::list<std::string>
    Merge("merge", cl::CommaSeparated, cl::value_desc("files"),
          cl::cat(Scaling),
          cl::desc("Take over the work in the shards' JSON reports"));
cl::opt<std::string>
    Since("since", cl::value_desc("commit"), cl::cat(Scaling),
          cl::desc("Do only what changed; fail if a frame grew"));
cl::opt<double>
    Minutes("time-budget", cl::value_desc("minutes"), cl::cat(Scaling),
            cl::desc("Take the costliest frames first, for so long"));
cl::opt<std::string>
    CacheFolder("cache-dir", cl::value_desc("dir"), cl::cat(Scaling),
                cl::desc("The cache; machines and users may share it"));
cl::opt<unsigned> CacheSize("cache-size",
                            cl::init(Cache::DefaultMaxBytes >> 20),
                            cl::value_desc("MiB"), cl::cat(Scaling),
                            cl::desc("What the cache may hold (default 1024)"));
cl::opt<bool> ShowsProgress("progress", cl::cat(Scaling),
                            cl::desc("Print each step, also with no terminal"));

} // namespace

cl::OptionCategory &scaleCategory() { return Scaling; }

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

static Error applyCache(ProjectOptions &To, bool HasNoCache) {
  if (CacheSize == 0)
    return fail("--cache-size is at least 1; --no-cache turns the cache off");
  To.CacheBytes = uint64_t{CacheSize} << 20;
  if (CacheFolder.empty())
    return Error::success();
  if (HasNoCache)
    return fail("give either --cache-dir or --no-cache, not both");
  if (std::error_code Failure = sys::fs::create_directories(CacheFolder);
      Failure || !sys::fs::is_directory(CacheFolder))
    return fail("cannot use '{0}' for the cache: {1}", CacheFolder.getValue(),
                Failure ? Failure.message() : "it is no folder");
  To.CacheDirectory = realPath(CacheFolder);
  return Error::success();
}

static Error applyShards(SessionOptions &To) {
  if (Part.empty())
    return readShards(Merge).moveInto(To.Merged);
  if (!Merge.empty())
    return fail("--shard does a part, and --merge the whole; give one of them");
  auto [Index, Count] = StringRef(Part).split('/');
  Shard &Own = To.Part.emplace();
  if (!to_integer(Index, Own.Index, 10) || !to_integer(Count, Own.Count, 10) ||
      Own.Index == 0 || Own.Index > Own.Count)
    return fail("--shard needs I/N with I from 1 to N, such as 2/4, not '{0}'",
                Part.getValue());
  return Error::success();
}

static Error applyTimeBudget(CommandLine &To) {
  constexpr double Year = 365 * 24 * 60;
  if (Minutes.getNumOccurrences() == 0)
    return Error::success();
  if (!(Minutes > 0 && Minutes <= Year))
    return fail("--time-budget needs minutes, more than 0 and at most a year");
  if (To.Run || To.Session.Replay)
    return fail(
        "--time-budget goes with none of --run, --replay and --isolate");
  To.Session.TimeBudget =
      std::chrono::duration_cast<std::chrono::steady_clock::duration>(
          std::chrono::duration<double>(60 * Minutes));
  return Error::success();
}

Error applyScaleFlags(CommandLine &To) {
  for (const cl::opt<std::string> *Flag :
       {&Launcher, &Part, &Since, &CacheFolder})
    if (Flag->getNumOccurrences() != 0 && StringRef(*Flag).trim().empty())
      return fail("--{0} needs a value: {1}", Flag->ArgStr, Flag->ValueStr);
  if (To.Session.Replay && (!Part.empty() || !Merge.empty() || !Since.empty()))
    return fail(
        "--replay and --isolate go with none of --shard, --merge and --since");
  To.ShowsProgress = ShowsProgress;
  if (Error E = applyLauncher(To.Session.Building))
    return E;
  if (Error E = applyCache(To.Session.Building, To.NoCache))
    return E;
  if (Error E = applyShards(To.Session))
    return E;
  if (Error E = applyTimeBudget(To))
    return E;
  return Since.empty() ? Error::success()
                       : Revision::find(Since).moveInto(To.Session.Since);
}

} // namespace regfix
