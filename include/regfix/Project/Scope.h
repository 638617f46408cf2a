//===- Scope.h - The files that a run looks at ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These narrow a run down to the files that its options ask for.

#ifndef REGFIX_PROJECT_SCOPE_H
#define REGFIX_PROJECT_SCOPE_H

#include "regfix/Project/Project.h"

namespace regfix {

/// Those of \p Paths that some nvcc command compiles or includes.
Strings listedFiles(Strings Paths, Project &Files);

/// The units whose figures a change to \p Paths can move. These need not exist,
/// and need not be sources.
std::vector<Unit *> unitsReachedBy(ArrayRef<std::string> Paths, Project &Files);

/// Keeps the units whose text can name a kernel that --kernel asks for.
void keepWanted(std::vector<Unit *> &Units, Project &Files, Snapshot &Sources);

/// Keeps part \p Index, from 1, of \p Count. The files are dealt out by size,
/// so that every machine comes to the same parts.
void keepShard(std::vector<Unit *> &Units, unsigned Index, unsigned Count,
               Snapshot &Sources);

} // namespace regfix

#endif // REGFIX_PROJECT_SCOPE_H
