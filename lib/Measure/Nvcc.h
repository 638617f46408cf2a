//===- Nvcc.h - One run of the compiler -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_MEASURE_NVCC_H
#define REGFIX_LIB_MEASURE_NVCC_H

#include "regfix/Command/Toolkit.h"
#include "regfix/Core/Patch.h"
#include "regfix/Frame/Ledger.h"

namespace regfix {

struct Compiled {
  Module Facts;
  std::string Cubin;
  /// The real paths of all files read.
  Strings Inputs;
};

struct CompileRequest {
  const NvccCommand &Command;
  const Toolkit &Tools;
  const Architecture &Arch;
  const Patch &Sources;
  /// The files to mirror; none to compile the user's files in place.
  Strings Mirrored;
  /// Empty to do without.
  std::string Nvdisasm;
  unsigned TimeoutSeconds = 0;
};

/// Compiles in a scratch folder; nothing is written anywhere else.
Expected<Compiled> compile(const CompileRequest &Request);

/// Links \p Cubins and returns nvlink's figures, which it prints also when a
/// symbol is missing.
Expected<llvm::StringMap<LinkedUsage>> link(const CompileRequest &Request,
                                            ArrayRef<StringRef> Cubins);

/// Asks nvcc for its version, folders and default architectures.
Expected<Toolkit> probeToolkit(const NvccCommand &Command, StringRef Nvcc,
                               unsigned TimeoutSeconds);

} // namespace regfix

#endif // REGFIX_LIB_MEASURE_NVCC_H
