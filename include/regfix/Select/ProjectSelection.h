//===- ProjectSelection.h - One set of fixes for all files ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This joins the fixes that files chose alone into one patch that suits all.

#ifndef REGFIX_SELECT_PROJECTSELECTION_H
#define REGFIX_SELECT_PROJECTSELECTION_H

#include "regfix/Core/Progress.h"
#include "regfix/Select/FileSelection.h"

namespace regfix {

struct ProjectSelectionInput {
  /// The files that have chosen fixes.
  ArrayRef<FileSelection *> Choices;
  /// Every file of the project, those of the choices included.
  ArrayRef<RebuildableFile *> Files;
  SelectionOptions Options;
  unsigned Threads = 1;
  /// The judges besides the compiler, if any: one that is asked about the
  /// kernels of each file, and one that is asked about the whole patch.
  Judge *Launches = nullptr, *Command = nullptr;
  ProgressSink Progress;
  /// Called before other files are first asked about a fix that concerns them.
  std::function<void()> FindReaders = [] {};
};

/// Keeps of each file's choice what holds for all files together: every file
/// that reads an edited one agrees to the edit, means the same with it, and is
/// no worse. A file that loses a fix chooses again. Returns exactly the edits
/// last rebuilt.
Expected<Edits> selectForProject(const ProjectSelectionInput &Input);

} // namespace regfix

#endif // REGFIX_SELECT_PROJECTSELECTION_H
