//===- Session.h - Measure, explain, rebuild, choose ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_DRIVER_SESSION_H
#define REGFIX_DRIVER_SESSION_H

#include "regfix/Command/Database.h"
#include "regfix/Core/Report.h"
#include "regfix/Driver/Configuration.h"
#include <functional>

namespace regfix {

/// What speaks against a set of edits.
struct Objection {
  /// Empty if nothing does.
  std::string Reason;
  /// The kernel that it is about, if it is about one.
  std::string Kernel;
};
/// An error ends the run.
using Reviewer = std::function<Expected<Objection>(const Patch &)>;

struct SessionOptions {
  unsigned Allowed = AllowNothing;
  bool AcceptNoWorse = false;
  bool Measure = true;
  /// Measure and explain, but rebuild nothing.
  bool ExplainOnly = false;
  /// Do not look for the fixes that other fixes make possible.
  bool SingleRound = false;
  bool ShowLibraryKernels = false;
  unsigned Jobs = 1;
  std::string Nvcc;
  unsigned TimeoutSeconds = 600;
  /// Empty for none.
  std::string CacheDirectory;
  /// The user's own test or benchmark.
  Reviewer Workload;
  std::function<void(size_t Done, size_t Total, StringRef File)> Progress;
};

/// Does the whole job for \p Files, or for every CUDA file of \p Project if
/// there are none. It writes no file of the user's.
Expected<Report> runSession(const Database &Project,
                            ArrayRef<std::string> Files, Configuration &Config,
                            const SessionOptions &Options, Snapshot &Sources);

} // namespace regfix

#endif // REGFIX_DRIVER_SESSION_H
