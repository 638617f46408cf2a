//===- Project.h - Parses and builds the project's files ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A project holds the entries of a compile database, and parses or builds each.

#ifndef REGFIX_PROJECT_PROJECT_H
#define REGFIX_PROJECT_PROJECT_H

#include "regfix/Command/Database.h"
#include "regfix/Core/Progress.h"
#include "regfix/Core/RunMode.h"
#include "regfix/Measure/Builder.h"
#include "regfix/Project/Configuration.h"
#include "regfix/Project/KernelFilter.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace regfix {

struct ProjectOptions {
  RunMode Mode = RunMode::Rebuild;
  /// As in BuildTraits.
  bool AllowsUnproved = false, DescribesHost = false;
  /// With a launcher, the builds at once; parses then take this machine's
  /// cores.
  unsigned Jobs = 1;
  std::string Nvcc;
  unsigned TimeoutSeconds = 600;
  /// Empty for none.
  std::string CacheDirectory;
  uint64_t CacheBytes = Cache::DefaultMaxBytes;
  /// As Farm::Launcher.
  Strings Launcher;
  KernelFilter Wanted;
};

/// One entry of the database.
struct Unit {
  const Entry *Listed = nullptr;
  /// In Project::Units.
  size_t Index = 0;
  /// The files that it may read, the toolkit's left out.
  std::set<std::string> Closure;
  /// Project::completeClosures() has had its compiler's word on that.
  bool IsClosureComplete = false;
  /// No command names it: it lies beside a file that was given alone, and
  /// shares a header with it. It is only parsed, with that file's flags.
  bool IsNeighbour = false;
  /// The rest is there once Project::prepare() has succeeded.
  NvccCommand Command;
  Toolchain Tools;
  FileSettings Settings;
  std::once_flag Prepared;
  std::string Problem;
  /// Why nvcc's figures for it would mean nothing; it is then only parsed.
  std::string Unmeasurable;
  /// A parse or a build of it was not done; Project::failureOf() says why. Its
  /// running builds stop.
  std::atomic<bool> HasFailed = false;
  /// A build of an edited copy has come to its end.
  std::atomic<bool> HadTrial = false;

  const std::string &file() const { return Listed->File; }
  bool isLinkedOnDevice() const {
    return Listed->Command.Relocatable || Listed->Command.LinkTimeOptimized;
  }
  bool hasKernels() const { return Listed->IsCuda && !IsNeighbour; }
  /// As in FileSettings; no filter applies to the unit's own file.
  std::string whyExcluded(StringRef Path) const {
    return Path == file() ? "" : Settings.whyExcluded(Path);
  }
  bool reads(const Edits &Changes) const {
    return llvm::any_of(
        Changes, [&](const Edit &E) { return Closure.contains(E.File); });
  }
};

/// The units of a database, and what Clang and nvcc make of them. It caches
/// every result, and runs no more compilers at once than -j allows.
/// Thread-safe.
class Project {
public:
  Project(const Database &Commands, Configuration &Config,
          const ProjectOptions &Options, Snapshot &Sources);

  /// The CUDA units that compile or include \p Paths; all, if there are none.
  Expected<std::vector<Unit *>> unitsFor(ArrayRef<std::string> Paths);

  Error prepare(Unit &U);

  /// One view for each architecture on which the code can differ.
  Expected<Views> deviceViews(Unit &U, const Patch &Sources);
  /// The same, and the host's view if that can differ too. A host file has one
  /// view, without findings.
  Expected<Views> allViews(Unit &U, const Patch &Sources);
  /// The first device view, with \p Checks in place of the unit's own.
  Expected<View> viewWith(const CheckSettings &Checks, Unit &U,
                          const Patch &Sources) {
    return view(U, &U.Command.Architectures.front(), Sources, Checks);
  }
  /// The kernels on all architectures; none for a host file.
  Expected<Kernels> measure(Unit &U, const Variant &Built);
  /// Only fills the cache for measure(), so a failure counts for nothing.
  void measureAhead(Unit &U, const Variant &Built);
  /// What the whole command of \p U, host side included, complains of in
  /// \p Sources; nothing if it compiles.
  Expected<std::string> checkBuild(Unit &U, const Patch &Sources);
  /// Adds to each unit's closure what its compiler says that it reads. No other
  /// thread may use the units meanwhile.
  void completeClosures();
  void completeClosures(ArrayRef<Unit *> Some);
  std::vector<Unit *> cudaUnits();
  /// The assertions of its views that nvcc does not bear out. Fails with one
  /// that is not local.
  Expected<std::vector<Assertion>> failedAssertions(Unit &U,
                                                    const Patch &Sources);

  /// Whether the text or the command of \p U has \p Name, or its pieces and a
  /// macro that pastes.
  bool maySpell(const Unit &U, StringRef Name);
  /// The same for any unit, and any of \p Names.
  bool anyMaySpell(ArrayRef<StringRef> Names);

  /// The first parse or build of \p U that could not be done. The search takes
  /// such a build for a lost trial, so the report has to say what it was.
  std::string failureOf(const Unit &U);

  unsigned compilations() const { return Runner.compilations(); }

  /// For the stages that build other things than measurements.
  Builder &builder() { return Nvcc; }
  Executor &executor() { return Runner; }
  Cache &cache() { return Results; }
  Snapshot &sources() { return Files; }

  const Database &Commands;
  const ProjectOptions &Options;
  std::deque<Unit> Units;
  IncludeScanner Includes;
  /// Told of each parse and build, if it is set.
  ProgressSink Activity;

private:
  void addUnit(const Entry &Listed);
  void addNeighbours();
  void completeClosure(Unit &U);
  bool closureHas(const Unit &U, StringRef Word);
  void announce(StringRef Doing, const Unit &U) const;
  Error setUp(Unit &U);
  std::string whyUnmeasurable(const Unit &U);
  template <typename T> Expected<T> noteFailure(Unit &U, Expected<T> Result);
  std::vector<const Architecture *>
  distinctArchitectures(const Unit &U, const View &First) const;
  Expected<View> view(Unit &U, const Architecture *Arch, const Patch &Sources,
                      const CheckSettings &Checks);
  std::vector<NvccCommand> providersOf(StringRef Function,
                                       const Patch &Sources);

  Configuration &Config;
  Snapshot &Files;
  std::deque<Entry> Neighbours;
  std::once_flag Completed;
  std::mutex Lock;
  std::map<const Unit *, std::string> Failures;
  /// By file.
  llvm::StringMap<llvm::StringSet<>> Words;
  Cache Results;
  Executor Runner;
  Builder Nvcc;
};

} // namespace regfix

#endif // REGFIX_PROJECT_PROJECT_H
