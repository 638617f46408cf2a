//===- SourceStates.h - Two states of the sources -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --since and --verify find here which files differ, and compare their kernels.

#ifndef REGFIX_LIB_DRIVER_SOURCESTATES_H
#define REGFIX_LIB_DRIVER_SOURCESTATES_H

#include "MeasureFiles.h"
#include "regfix/Driver/Job.h"

namespace regfix {

/// The working tree, or a checkout with a project of its own.
class SourceState {
public:
  explicit SourceState(Project &Working) : Files(&Working) {}
  SourceState(Checkout Made, const ProjectOptions &Building);
  SourceState(const SourceState &) = delete;

  /// The name of its file \p Path in the working tree.
  std::string workingName(StringRef Path) const {
    return Copy ? Copy->workingName(Path) : Path.str();
  }

  /// The kernels of those of \p Measured that are its own, under the names of
  /// the working tree. A file is left out unless all its commands were done.
  KernelTable tableOf(ArrayRef<FileToMeasure> Measured,
                      const Job &Wanted) const;

  std::optional<Checkout> Copy;
  Project *Files;

private:
  ProjectOptions Options;
  Snapshot Sources;
  std::optional<Configuration> Config;
  std::optional<Project> Own;
};

/// Keeps those of \p Units, which are of \p After, whose figures may differ in
/// \p Before.
void keepDiffering(std::vector<Unit *> &Units, SourceState &Before,
                   SourceState &After);

/// The units of \p Before with the files of \p Units, and those that are gone:
/// their kernels may have moved.
std::vector<Unit *> earlierUnits(ArrayRef<Unit *> Units, SourceState &Before,
                                 SourceState &After);

/// Holds \p Now against the files of \p Before in \p Measured, and adds the
/// errors to \p To. A file whose earlier figures are not known for sure is a
/// failure there, if it has anything that could have grown.
KernelComparison compareStates(const SourceState &Before,
                               ArrayRef<FileToMeasure> Measured,
                               KernelTable Now, const std::string &Name,
                               const Job &Wanted, Report &To);

/// Adds a failure for each of \p Measured that is of \p State and has no
/// figures.
void reportUnmeasured(const SourceState &State,
                      ArrayRef<FileToMeasure> Measured, Report &To);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_SOURCESTATES_H
