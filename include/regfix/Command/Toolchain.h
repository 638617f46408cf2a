//===- Toolchain.h - nvcc and the tools around it -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This finds nvcc, its version, its headers and the tools that come with it.

#ifndef REGFIX_COMMAND_TOOLCHAIN_H
#define REGFIX_COMMAND_TOOLCHAIN_H

#include "regfix/Command/NvccCommand.h"

namespace regfix {

struct Toolchain {
  std::string Nvcc;
  /// Empty where there is none.
  std::string Nvdisasm;
  /// The folders that nvcc adds to the include path.
  Strings IncludeDirs;
  unsigned Major = 0, Minor = 0, Build = 0;

  /// What nvcc compiles for when a command lists no architectures itself.
  std::vector<Architecture> Implied;

  /// The folders that the host compiler searches by itself.
  Strings HostIncludeDirs;
  /// Changes with the programs of a build, and with what the environment makes
  /// them do.
  std::string Stamp;

  unsigned version() const { return Major * 1000 + Minor * 10; }
  std::string versionText() const { return format("{0}.{1}", Major, Minor); }
  /// Whether \p Path belongs to the toolkit or to the system.
  bool owns(StringRef Path) const;
};

/// The path of the compiler \p Name. A bare name is looked up on PATH, then in
/// the usual places of a toolkit.
Expected<std::string> findNvcc(StringRef Name);

/// The path of another of the toolkit's programs: the one beside \p Nvcc, or
/// as findNvcc() would find it, or else the one that utils/setup installed for
/// this build tree. Empty where there is none.
std::string findCudaTool(StringRef Name, StringRef Nvcc = "");

/// Describes the toolkit of the compiler \p Name from its files, without
/// running it.
Expected<Toolchain> inspectToolchain(StringRef Name);

/// Describes a toolkit from what `nvcc --dryrun` printed.
Expected<Toolchain> parseDryRun(StringRef Nvcc, StringRef Output);

/// Every folder in which the preprocessor of \p Command looks for a header,
/// other than that of the including file.
Strings searchedFolders(const NvccCommand &Command, const Toolchain &Tools);

/// Fills in what \p Command leaves to \p Tools.
void completeCommand(NvccCommand &Command, const Toolchain &Tools);

} // namespace regfix

#endif // REGFIX_COMMAND_TOOLCHAIN_H
