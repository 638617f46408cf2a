//===- BuiltFile.h - The kernels of what was built ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads the figures of kernels from built files. It runs no other program.

#ifndef REGFIX_BINARY_BUILTFILE_H
#define REGFIX_BINARY_BUILTFILE_H

#include "regfix/Core/Kernel.h"

namespace regfix {

struct BuiltKernel {
  std::string Symbol, Arch;
  /// Within an archive or a wheel; empty for a plain file.
  std::string Member;
  /// Its shared memory is what ptxas reports, without the driver's part.
  Figures Cost;
  unsigned ReservedShared = 0;
  /// Before CUDA 12.6 and before sm_70, the code does not say what is a spill.
  bool KnowsSpills = true;
  /// False for -rdc code that still waits for the device link.
  bool IsLinked = true;
  /// As Kernel::Unverified.
  std::string Unverified;
  /// The CUDA version, as 126 for 12.6; 0 if it is not recorded.
  unsigned Toolkit = 0;

  /// The rest needs line tables.
  Location Where;
  struct Site {
    Location Where;
    unsigned Instructions = 0;
    bool IsSpill = false;
  };
  /// The lines that touch the stack, the busiest first.
  std::vector<Site> Sites;
};

struct BuiltFile {
  std::vector<BuiltKernel> Kernels;
  /// The fatbins with nothing but PTX or link-time IR, which have no figures.
  unsigned WithoutMachineCode = 0;
};

struct BinaryOptions {
  unsigned Jobs = 1;
  /// Also look for fatbins that are kept as plain data, and loaded by hand.
  bool ScansData = false;
};

/// The most that an archive or a wheel may hold, once it is unpacked.
constexpr uint64_t MaxArchiveBytes = 8ULL << 30;

/// Whether \p Path is a folder, or by its name or its first bytes an object,
/// library, executable, archive, cubin, fatbin or wheel.
bool isBuiltInput(StringRef Path);

/// The real paths of such files at or below \p Path, sorted.
Expected<Strings> builtFilesAt(StringRef Path);

Expected<BuiltFile> readBuiltFile(StringRef Path, const BinaryOptions &Options);

} // namespace regfix

#endif // REGFIX_BINARY_BUILTFILE_H
