//===- Writer.h - Puts a patch on disk ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This writes a patch into the user's files, so that all change or none does.

#ifndef REGFIX_APPLY_WRITER_H
#define REGFIX_APPLY_WRITER_H

#include "regfix/Sources/Patch.h"
#include <functional>

namespace regfix {

/// Writes all files of \p Changes or none. Refuses if one is read-only, or is
/// no longer what was read. Nor may any of \p Premises have changed.
Error writePatch(const Patch &Changes,
                 const std::set<std::string> &Premises = {});

/// Told the process group that works on the patched files, as by
/// Invocation::OnGroup. It is killed before they are taken away.
using GroupWatcher = std::function<void(int Group)>;

/// Writes \p Changes as writePatch() does, calls \p Work, and puts the original
/// files back, even if this process is killed. Each switch leaves the files
/// newer than anything built before it. A file that someone edited meanwhile
/// stays as it is, which is an error.
Error withPatchOnDisk(const Patch &Changes,
                      llvm::function_ref<void(const GroupWatcher &)> Work);

} // namespace regfix

#endif // REGFIX_APPLY_WRITER_H
