//===- Workshop.h - Parses and builds the files of a project --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_WORKSHOP_H
#define REGFIX_LIB_DRIVER_WORKSHOP_H

#include "regfix/Driver/Session.h"
#include "regfix/Measure/Builder.h"
#include <deque>
#include <semaphore>

namespace regfix {

/// One entry of the database.
struct Unit {
  const Entry *Listed = nullptr;
  /// The files that it may read, the toolkit's left out.
  std::set<std::string> Closure;
  /// The rest is there once Workshop::prepare() has succeeded.
  NvccCommand Command;
  Toolkit Tools;
  FileSettings Settings;
  std::once_flag Prepared;
  std::string Problem;
  /// What earlier rounds searched in vain.
  std::set<std::string> Barren;

  const std::string &file() const { return Listed->File; }
  bool reads(const Edits &Changes) const {
    return llvm::any_of(
        Changes, [&](const Edit &E) { return Closure.contains(E.File); });
  }
};

using Views = std::vector<View>;

/// Caches every result, and runs no more compilers at once than -j allows.
/// Thread-safe.
class Workshop {
public:
  Workshop(const Database &Project, Configuration &Config,
           const SessionOptions &Options, Snapshot &Sources);

  Error prepare(Unit &U);

  /// One view for each architecture on which the code can differ.
  Expected<Views> deviceViews(Unit &U, const Patch &Sources);
  /// The same, and the host's view if that can differ too.
  Expected<Views> allViews(Unit &U, const Patch &Sources);
  /// The kernels on all architectures.
  Expected<Kernels> measure(Unit &U, const Patch &Sources);

  /// Calls \p Work with each index below \p Count, several at a time.
  void inParallel(size_t Count, llvm::function_ref<void(size_t)> Work) const;

  const Database &Project;
  const SessionOptions &Options;
  std::deque<Unit> Units;
  Cache Results;
  IncludeScanner Includes;
  Builder Nvcc;

private:
  Error setUp(Unit &U);
  Expected<View> view(Unit &U, const Architecture *Arch, const Patch &Sources);
  std::vector<NvccCommand> providersOf(StringRef Function);

  Configuration &Config;
  Snapshot &Files;
  std::counting_semaphore<> FreeCores;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_WORKSHOP_H
