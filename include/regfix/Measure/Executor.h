//===- Executor.h - Runs the compiler -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This starts nvcc and the host compiler, here or through a launcher.

#ifndef REGFIX_MEASURE_EXECUTOR_H
#define REGFIX_MEASURE_EXECUTOR_H

#include "regfix/Command/Toolchain.h"
#include "regfix/Frame/Ledger.h"
#include "regfix/Measure/Process.h"
#include "regfix/Sources/Patch.h"
#include <atomic>
#include <semaphore>

namespace regfix {

/// One file, in one variant, for one architecture.
struct CompileJob {
  const NvccCommand &Command;
  const Toolchain &Tools;
  const Architecture &Arch;
  const Variant &Built;
  /// As Invocation::Cancelled.
  const std::atomic<bool> *Cancelled = nullptr;
  /// A build that takes longer counts against the code; 0 for no such limit.
  unsigned PatienceSeconds = 0;
};

struct Compiled {
  Module Facts;
  std::string Ptx, Cubin;
  /// All files read, as the compiler spells them, and where it looked for them.
  Strings Inputs, Searched;
  double Seconds = 0;
  /// By symbol, as Pressure::Uncapped.
  llvm::StringMap<unsigned> Uncapped;
};

struct InputFile {
  std::string Name, Bytes;
};

/// Other machines that take the builds.
struct Farm {
  /// A program's path and its arguments, to put in front of each build; empty
  /// if builds run here.
  Strings Launcher;
  /// Builds at once.
  unsigned Jobs = 1;
  /// A folder that they see too; empty for $TMPDIR.
  std::string SharedFolder;
};

/// Starts every nvcc of a run, in a scratch folder; nothing is written anywhere
/// else. An error is CodeRejected where the code is at fault. Thread-safe.
class Executor {
public:
  Executor(unsigned Cores, unsigned TimeoutSeconds, Farm Remote = {})
      : TimeoutSeconds(TimeoutSeconds), Remote(std::move(Remote)),
        FreeCores(Cores), FreeJobs(this->Remote.Jobs) {}

  /// Compiles copies of the files \p Mirrored. With none, it compiles the
  /// user's files in place and disassembles the result.
  Expected<Compiled> compile(const CompileJob &Job,
                             ArrayRef<std::string> Mirrored);

  /// Stops after the front end of the device's side. Returns its complaints;
  /// nothing if there are none.
  Expected<std::string> checkSyntax(const CompileJob &Job,
                                    ArrayRef<std::string> Mirrored);
  /// The same for the whole command, with its host side and its warnings. It
  /// also takes a host file, and runs that file's own compiler.
  Expected<std::string> checkBuild(const CompileJob &Job,
                                   ArrayRef<std::string> Mirrored);
  /// The files that the preprocessor of \p Job reads, as it spells them.
  Expected<Strings> dependencies(const CompileJob &Job);

  /// NAME=VALUE for each number that the preprocessor of \p Job defines before
  /// it reads a file, the user's own -D left out.
  Expected<Strings> predefinedMacros(const CompileJob &Job) const;

  /// Links \p Cubins and returns nvlink's figures, which it prints also when a
  /// symbol is missing.
  Expected<llvm::StringMap<LinkedUsage>> link(const CompileJob &Job,
                                              ArrayRef<InputFile> Cubins);

  /// These run nvcc, or the host compiler, beside \p Inputs, and return the
  /// file \p Output that it makes.
  Expected<std::string> makeWithNvcc(const NvccCommand &Command,
                                     const Toolchain &Tools, Strings Flags,
                                     ArrayRef<InputFile> Inputs,
                                     StringRef Output);
  Expected<std::string> makeWithHostCompiler(const NvccCommand &Command,
                                             Strings Flags,
                                             ArrayRef<InputFile> Inputs,
                                             StringRef Output);

  /// Asks nvcc for its version, folders and default architectures.
  Expected<Toolchain> probe(const NvccCommand &Command, StringRef Nvcc) const;

  /// Adds to \p To what the compiler of the host file of \p Command says of
  /// itself.
  Error probeHost(const NvccCommand &Command, Toolchain &To) const;

  /// Runs \p Work once a core is free, so that parses and builds share -j.
  template <typename Function> auto onCore(Function &&Work) {
    FreeCores.acquire();
    auto Result = Work();
    FreeCores.release();
    return Result;
  }

  unsigned compilations() const { return Compilations; }

private:
  /// Runs the build \p Work on a core, or on the farm. There it is tried again
  /// unless the code is at fault.
  template <typename Function>
  auto dispatch(const CompileJob &Job, Function &&Work);

  Expected<ProcessResult> runHostCompiler(const CompileJob &Job, Strings Flags,
                                          StringRef Mirror, StringRef Folder);

  unsigned TimeoutSeconds;
  Farm Remote;
  std::counting_semaphore<> FreeCores, FreeJobs;
  std::atomic<unsigned> Compilations = 0;
};

} // namespace regfix

#endif // REGFIX_MEASURE_EXECUTOR_H
