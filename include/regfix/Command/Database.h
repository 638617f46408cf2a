//===- Database.h - The commands of a project -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads how each file is compiled, from compile_commands.json or flags.

#ifndef REGFIX_COMMAND_DATABASE_H
#define REGFIX_COMMAND_DATABASE_H

#include "regfix/Command/NvccCommand.h"

namespace regfix {

/// One way in which the project compiles one file.
struct Entry {
  /// The real path.
  std::string File;
  /// That of a host file has no architectures or device flags.
  NvccCommand Command;
  bool IsCuda = false;
  /// Why the command could not be read.
  std::string Problem;
};

struct Database {
  /// The folder of compile_commands.json; empty for flags after `--`.
  std::string Directory;
  /// Without repeats.
  std::vector<Entry> Entries;
};

/// Reads compile_commands.json at or in \p Path.
Expected<Database> loadDatabase(StringRef Path);

/// The database in \p Directory, in a parent of it, or in their build/.
std::optional<std::string> findDatabase(StringRef Directory);

/// Compiles each of \p Files with the nvcc flags \p Flags.
Expected<Database> databaseFromFlags(ArrayRef<std::string> Files,
                                     ArrayRef<std::string> Flags);

/// How a project without a usable database gets one.
extern const char *const DatabaseAdvice;

} // namespace regfix

#endif // REGFIX_COMMAND_DATABASE_H
