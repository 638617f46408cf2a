//===- NvccCommand.h - An nvcc command, taken apart -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This splits an nvcc command line into the settings that we have to know.

#ifndef REGFIX_COMMAND_NVCCCOMMAND_H
#define REGFIX_COMMAND_NVCCCOMMAND_H

#include "regfix/Core/Serialize.h"

namespace regfix {

struct Architecture {
  /// "compute_90": what the source is compiled for.
  std::string Virtual;
  /// "sm_90": what the PTX is assembled for.
  std::string Real;

  auto operator<=>(const Architecture &) const = default;
};

enum class DeviceOutput : uint8_t { MachineCode, Ptx, OptixIr };

/// What decides the device code of one file. Outputs are left out, so a file
/// that is listed twice with the same flags gives equal commands.
struct NvccCommand {
  std::string File;
  /// As the command names it; a relative path is made absolute.
  std::string Compiler;
  std::string HostCompiler;
  std::string Standard;
  /// -D and -U, in the order in which the host compiler gets them.
  Strings Macros;
  /// Absolute paths.
  Strings IncludeDirs, SystemDirs, QuoteDirs;
  Strings PreIncludes;
  /// The other flags for the host compiler, and for nvcc itself.
  Strings HostFlags, DeviceFlags;
  /// Those that only turn warnings on or make them errors. A measurement leaves
  /// them out.
  Strings HostWarnings, NvccWarnings;
  std::vector<Architecture> Architectures;
  /// "native", "all" or "all-major": a set that only nvcc can list.
  std::string ArchitectureSet;
  unsigned MaxRegisters = 0;
  bool Relocatable = false;
  bool LinkTimeOptimized = false;
  DeviceOutput Output = DeviceOutput::MachineCode;

  bool hasDeviceFlag(StringRef Flag) const {
    return llvm::is_contained(DeviceFlags, Flag);
  }
  bool treatsWarningsAsErrors() const;
  bool operator==(const NvccCommand &) const = default;
};

/// \p File as the database means it: from \p Directory, or from the folder to
/// which `cd DIR &&`, `env -C DIR` or `cmake -E chdir DIR` takes the command.
std::string sourcePath(ArrayRef<std::string> Arguments, StringRef Directory,
                       StringRef File);

/// Whether \p Arguments run nvcc, maybe through a launcher such as ccache.
bool isNvccCommand(ArrayRef<std::string> Arguments, StringRef File);

/// The nvcc command that Kokkos's nvcc_wrapper makes of \p Arguments, if they
/// go through it; else \p Arguments.
Strings unwrapKokkosCommand(ArrayRef<std::string> Arguments, StringRef File);

/// Reads the command that compiles \p File in \p Directory, with its options
/// files and the flags that nvcc takes from the environment.
Expected<NvccCommand> parseNvccCommand(ArrayRef<std::string> Arguments,
                                       StringRef Directory, StringRef File);

/// The same for a file that is no CUDA, and any compiler.
Expected<NvccCommand> parseHostCommand(ArrayRef<std::string> Arguments,
                                       StringRef Directory, StringRef File);

/// Whether the compiler of \p Command is nvcc, and not the host's own.
bool runsNvcc(const NvccCommand &Command);

/// Splits \p Text into words as a shell would, but expands nothing.
Strings splitWords(StringRef Text);

/// The include paths, macros and pre-included files of \p Command as flags for
/// GCC or Clang, with \p Root in front of each path.
Strings preprocessorFlags(const NvccCommand &Command, StringRef Root = "");

/// The value of __CUDA_ARCH_LIST__.
std::string architectureList(const NvccCommand &Command);

} // namespace regfix

#endif // REGFIX_COMMAND_NVCCCOMMAND_H
