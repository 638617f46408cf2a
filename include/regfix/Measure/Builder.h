//===- Builder.h - Measures files, edited or not --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_MEASURE_BUILDER_H
#define REGFIX_MEASURE_BUILDER_H

#include "regfix/Command/Includes.h"
#include "regfix/Command/Toolkit.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Measure/Cache.h"
#include <atomic>
#include <functional>
#include <memory>

namespace regfix {

struct Compiled;

struct BuildOptions {
  /// Replaces the compiler that the commands name.
  std::string Nvcc;
  unsigned TimeoutSeconds = 600;
  /// The other -rdc commands that may define the function of this name.
  std::function<std::vector<NvccCommand>(StringRef)> Providers;
};

/// Thread-safe.
class Builder {
public:
  Builder(BuildOptions Options, Cache &Results, IncludeScanner &Includes)
      : Options(std::move(Options)), Results(Results), Includes(Includes) {}

  /// The toolkit of \p Command, as its nvcc describes it.
  Expected<Toolkit> toolkitFor(const NvccCommand &Command);

  /// The kernels of \p Command on \p Arch, compiled from \p Sources. Only
  /// unedited files are disassembled; other ledgers are estimates.
  Expected<Kernels> measure(const NvccCommand &Command, const Toolkit &Tools,
                            const Architecture &Arch, const Patch &Sources);

  /// How often nvcc has compiled a file.
  unsigned compilations() const { return Compilations; }

private:
  using Object = std::shared_ptr<const Compiled>;
  Expected<Object> compileOnce(const NvccCommand &Command, const Toolkit &Tools,
                               const Architecture &Arch, const Patch &Sources);
  Strings addProviders(std::vector<Object> &Objects, const Toolkit &Tools,
                       const Architecture &Arch, const Patch &Sources);

  BuildOptions Options;
  Cache &Results;
  IncludeScanner &Includes;
  std::atomic<unsigned> Compilations = 0;
  std::mutex Lock;
  llvm::StringMap<Toolkit> Toolkits;
  /// Relocatable objects, which several links may need.
  llvm::StringMap<Object> Relocatables;
};

} // namespace regfix

#endif // REGFIX_MEASURE_BUILDER_H
