//===- Folder.h - A folder of files that we may replace -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This writes an exported folder, and replaces only files that we put there.

#ifndef REGFIX_LIB_REPLAY_FOLDER_H
#define REGFIX_LIB_REPLAY_FOLDER_H

#include "regfix/Measure/Executor.h"

namespace regfix {

/// Fails unless \p Folder is missing, empty, or was written by replaceFolder().
Error checkFolder(StringRef Folder);

/// Replaces what an earlier call wrote into \p Folder with \p Files. The user's
/// files there stay, and it is an error if one has the name of a new file.
Error replaceFolder(StringRef Folder, ArrayRef<InputFile> Files);

} // namespace regfix

#endif // REGFIX_LIB_REPLAY_FOLDER_H
