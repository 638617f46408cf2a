//===- Scope.cpp - The files that a run looks at --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scope.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Project/AnalyseFile.h"

using namespace llvm;

namespace regfix {

/// Deals the files out by size, so that every machine comes to the same parts.
static std::set<std::string>
filesOfShard(ArrayRef<Unit *> Units, const Shard &Part, Snapshot &Sources) {
  // Even an empty file takes as long as this much code does.
  constexpr size_t Overhead = 16'000;
  std::set<std::pair<size_t, std::string>, std::greater<>> BySize;
  for (const Unit *U : Units)
    BySize.insert({Overhead + Sources.text(U->file()).size(), U->file()});
  std::vector<size_t> Loads(std::min<size_t>(Part.Count, BySize.size()));
  std::set<std::string> Own;
  for (const auto &[Size, File] : BySize) {
    auto Lightest = min_element(Loads);
    *Lightest += Size;
    if (Lightest - Loads.begin() + 1 == Part.Index)
      Own.insert(File);
  }
  return Own;
}

std::vector<Unit *> unitsInScope(std::vector<Unit *> Units,
                                 const SessionOptions &Options,
                                 Snapshot &Sources) {
  // While bisecting, the database may list files of other commits.
  if (Options.Since)
    erase_if(Units, [&](const Unit *U) {
      return !Sources.get(U->file()) || !Options.Since->differsIn(U->Closure);
    });
  if (Options.Part) {
    std::set<std::string> Own = filesOfShard(Units, *Options.Part, Sources);
    erase_if(Units, [&](const Unit *U) { return !Own.contains(U->file()); });
  }
  return Units;
}

Expected<Report> measureRevision(const Database &Commands, const Report &Now,
                                 Configuration &Config,
                                 const SessionOptions &Options,
                                 Snapshot &Sources) {
  std::set<std::string> Framed, Read;
  for (const KernelOutcome &K : Now.Kernels)
    if (!K.IsLibrary &&
        (K.Measured.Cost.Frame != 0 || K.Measured.Cost.spills() != 0))
      Framed.insert(K.Measured.Id.File);
  Project Files(Commands, Config, Options.Building, Sources);
  std::vector<Unit *> Units;
  for (Unit &U : Files.Units)
    if (U.hasKernels() && Framed.contains(U.file()) &&
        !Options.Since->lacks(U.file())) {
      Units.push_back(&U);
      Read.insert(U.Closure.begin(), U.Closure.end());
    }
  auto Then =
      Units.empty() ? Patch(Sources) : Options.Since->restore(Sources, Read);
  if (!Then)
    return Then.takeError();
  auto Analysed = mapAll<FileAnalysis>(
      ArrayRef(Units), Options.Building.Jobs,
      [&](Unit *U) -> Expected<FileAnalysis> {
        auto One = analyseFile(*U, Files, *Then);
        if (!One)
          return fail("cannot build '{0}' as it is in {1}: {2}", U->file(),
                      Options.Since->Name, toString(One.takeError()));
        return One;
      });
  if (!Analysed)
    return Analysed.takeError();

  Report Earlier(Sources);
  Earlier.Toolkit = Now.Toolkit;
  for (FileAnalysis &One : *Analysed)
    for (Kernel &K : One.Measured)
      Earlier.Kernels.push_back({std::move(K)});
  return Earlier;
}

} // namespace regfix
