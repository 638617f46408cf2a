//===- CommandLine.h - Turns the flags into a job -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads the command line, and says what to do and how to print it.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H
#define REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H

#include "regfix/Driver/Job.h"

namespace regfix {

enum class OutputFormat : uint8_t { Text, Json, Sarif, Markdown };

struct CommandLine {
  Job Wanted;
  std::string BuildPath;
  /// What follows `--`.
  std::optional<Strings> NvccFlags;
  Configuration::Flags Config;
  OutputFormat Format = OutputFormat::Text;
  bool ListsChecks = false, ShowsProgress = false, IsFullReport = false;
  /// Empty where the flag was not given.
  std::string ExportDatabase;
};

/// Whether --since was given, also on a command line that is not valid.
bool looksAtChanges();

/// --help and --version print and exit here.
Expected<CommandLine> parseCommandLine(int Count, const char **Arguments);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H
