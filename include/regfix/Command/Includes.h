//===- Includes.h - Who includes what, without compiling ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This finds the files that a source may include, without compiling it.

#ifndef REGFIX_COMMAND_INCLUDES_H
#define REGFIX_COMMAND_INCLUDES_H

#include "regfix/Command/NvccCommand.h"
#include "regfix/Sources/Patch.h"

namespace regfix {

/// Whether \p Path ends as the name of a C, C++ or CUDA header does.
bool isHeaderName(StringRef Path);
/// The same for a header or a source file.
bool isCodeName(StringRef Path);

/// Follows #include lines whatever conditions stand around them, so it finds
/// more files than a compiler reads. Thread-safe.
class IncludeScanner {
public:
  explicit IncludeScanner(Snapshot &Files) : Files(Files) {}

  /// The real paths of the command's file and of all that it may include from
  /// its own folders and the command's include path. With \p Edited, also what
  /// that text includes.
  std::set<std::string> closure(const NvccCommand &Command,
                                const Patch *Edited = nullptr);

private:
  const Strings &namesIncludedBy(StringRef Path);
  /// Empty when there is no such file.
  const std::string &resolve(const std::string &Path);

  Snapshot &Files;
  std::mutex Lock;
  llvm::StringMap<Strings> Names;
  llvm::StringMap<std::string> RealPaths;
};

} // namespace regfix

#endif // REGFIX_COMMAND_INCLUDES_H
