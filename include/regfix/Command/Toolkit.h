//===- Toolkit.h - An installed CUDA toolkit ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_COMMAND_TOOLKIT_H
#define REGFIX_COMMAND_TOOLKIT_H

#include "regfix/Command/NvccCommand.h"

namespace regfix {

struct Toolkit {
  std::string Nvcc;
  /// The folders that nvcc adds to the include path.
  Strings IncludeDirs;
  unsigned Major = 0, Minor = 0, Build = 0;
  /// GCC's version as 10000 * major + 100 * minor + patch; 0 when unknown.
  unsigned GnuVersion = 0;
  bool HostIsClang = false;
  /// What nvcc compiles for when a command lists no architectures itself.
  std::vector<Architecture> Implied;

  unsigned version() const { return Major * 1000 + Minor * 10; }
  std::string versionText() const { return format("{0}.{1}", Major, Minor); }
  /// Whether \p Path belongs to the toolkit or to the system.
  bool owns(StringRef Path) const;
  REGFIX_FIELDS(Nvcc, IncludeDirs, Major, Minor, Build, GnuVersion, HostIsClang,
                Implied)
};

/// The path of the compiler \p Name. A bare name is looked up on PATH, then in
/// the usual places of a toolkit.
Expected<std::string> findNvcc(StringRef Name);

/// Describes the toolkit of the compiler \p Name from its files, without
/// running it.
Expected<Toolkit> inspectToolkit(StringRef Name);

/// Describes a toolkit from what `nvcc --dryrun` printed.
Expected<Toolkit> parseDryRun(StringRef Nvcc, StringRef Output);

/// Fills in what \p Command leaves to \p Tools.
void completeCommand(NvccCommand &Command, const Toolkit &Tools);

} // namespace regfix

#endif // REGFIX_COMMAND_TOOLKIT_H
