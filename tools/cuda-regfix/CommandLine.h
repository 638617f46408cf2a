//===- CommandLine.h - The flags of cuda-regfix ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H
#define REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H

#include "regfix/Driver/Session.h"
#include "regfix/Report/Baseline.h"
#include "regfix/Timing/Workload.h"

namespace regfix {

enum class OutputFormat : uint8_t { Text, Json, Sarif, Markdown };

struct CommandLine {
  Strings Files;
  std::string BuildPath;
  /// What follows `--`.
  std::optional<Strings> NvccFlags;
  Configuration::Flags Config;
  SessionOptions Session;
  std::optional<WorkloadOptions> Run;
  OutputFormat Format = OutputFormat::Text;
  bool Fix = false, Diff = false, ListChecks = false;
  bool Lint = false, SkipUnlisted = false, UpdateBaseline = false;
  bool NoCache = false, ShowsProgress = false;
  /// Paths; empty where the flag was not given.
  std::string BaselineFile, CompareWith, ExportFixes, ExportDatabase, Chart;
  Tolerance Slack;
};

/// --help and --version print and exit here.
Expected<CommandLine> parseCommandLine(int Count, const char **Arguments);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_COMMANDLINE_H
