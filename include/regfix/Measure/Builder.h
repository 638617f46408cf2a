//===- Builder.h - Measures files, edited or not --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This gets the kernels of a file, edited or not, from the cache or from nvcc.

#ifndef REGFIX_MEASURE_BUILDER_H
#define REGFIX_MEASURE_BUILDER_H

#include "regfix/Command/Includes.h"
#include "regfix/Frame/PtxText.h"
#include "regfix/Measure/Cache.h"
#include "regfix/Measure/Executor.h"
#include "llvm/ADT/StringSet.h"
#include <functional>
#include <memory>

namespace regfix {

struct BuildOptions {
  /// Replaces the compiler that the commands name.
  std::string Nvcc;
  /// The other -rdc commands that may define the function of this name in that
  /// text.
  std::function<std::vector<NvccCommand>(StringRef, const Patch &)> Providers;
};

/// Device code that the driver can load.
struct Image {
  std::string Cubin;
  /// Of the file alone, so under -rdc it cannot stand in for the cubin.
  std::string Ptx;
  std::vector<KernelCode> Kernels;

  /// What nvcc took.
  double Seconds = 0;
};

using SharedImage = std::shared_ptr<const Image>;

/// Turns a job into kernels: from the cache, or by compiling it and what it
/// links with. Thread-safe.
class Builder {
public:
  Builder(BuildOptions Options, Executor &Runner, Cache &Results,
          IncludeScanner &Includes)
      : Options(std::move(Options)), Runner(Runner), Results(Results),
        Includes(Includes) {}

  /// The toolchain of \p Command, as its nvcc describes it.
  Expected<Toolchain> toolchainFor(const NvccCommand &Command);

  /// Adds the compiler of the host file of \p Command to \p To.
  void addHostCompiler(const NvccCommand &Command, Toolchain &To);

  /// Only unedited files are disassembled; other ledgers are estimates.
  Expected<Kernels> measure(const CompileJob &Job);

  /// The digests of its kernels cover the architecture and the extra flags too.
  Expected<SharedImage> image(const CompileJob &Job);
  /// The same from the text \p Ptx, for a file that needs no link.
  Expected<SharedImage> assemble(const CompileJob &Job, std::string Ptx);
  /// How many different ones these two have given out.
  size_t images() const { return Images.size(); }

  /// These return what the compiler complains of; nothing if it compiles.
  Expected<std::string> checkSyntax(const CompileJob &Job) {
    return check(Job, /*IsWhole=*/false);
  }
  /// For a host file, the job has an empty architecture here and below.
  Expected<std::string> checkBuild(const CompileJob &Job) {
    return check(Job, /*IsWhole=*/true);
  }

  /// The files that the compiler reads for the unedited \p Job, as it spells
  /// them.
  Expected<Strings> dependencies(const CompileJob &Job);

  /// As Executor::predefinedMacros().
  Expected<Strings> predefinedMacros(const NvccCommand &Command,
                                     const Toolchain &Tools,
                                     const Architecture &Arch);

private:
  std::set<std::string> closureOf(const CompileJob &Job);
  Expected<std::string> check(const CompileJob &Job, bool IsWhole);
  Strings knownInputs(const CompileJob &Job);
  void noteInputs(const CompileJob &Job, const Strings &Inputs);
  void storeVerdict(const std::string &Key, const std::string &Verdict,
                    const CompileJob &Job);
  Strings filesToMirror(const CompileJob &Job);
  Expected<SharedImage> once(const std::string &Key,
                             llvm::function_ref<Expected<Image>()> Make);
  Expected<Image> buildImage(const CompileJob &Job, const std::string &Key);
  using Object = std::shared_ptr<const Compiled>;
  Expected<Object> compileOnce(const CompileJob &Job);
  Strings addProviders(std::vector<Object> &Objects, const CompileJob &Job);

  BuildOptions Options;
  Executor &Runner;
  Cache &Results;
  IncludeScanner &Includes;
  std::mutex Lock;
  llvm::StringMap<Toolchain> Toolchains;
  /// Relocatable objects, which several links may need.
  llvm::StringMap<Object> Relocatables;
  llvm::StringMap<SharedImage> Images;
  /// The symbols that no unedited file defines, each with an architecture.
  llvm::StringSet<> Undefined;
};

} // namespace regfix

#endif // REGFIX_MEASURE_BUILDER_H
