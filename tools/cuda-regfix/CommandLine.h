//===- CommandLine.h - The flags of cuda-regfix ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H
#define REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H

#include "regfix/Driver/Session.h"

namespace regfix {

enum class OutputFormat : uint8_t { Text, Json };

struct CommandLine {
  Strings Files;
  std::string BuildPath;
  /// What follows `--`.
  std::optional<Strings> NvccFlags;
  Configuration::Flags Config;
  SessionOptions Session;
  OutputFormat Format = OutputFormat::Text;
  bool Fix = false, Diff = false, ListChecks = false;
};

/// --help and --version print and exit here.
Expected<CommandLine> parseCommandLine(int Count, const char **Arguments);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H
