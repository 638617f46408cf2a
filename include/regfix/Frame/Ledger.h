//===- Ledger.h - Accounts for every byte of a frame ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This lists the cause of each byte of a kernel's frame. That is its ledger.

#ifndef REGFIX_FRAME_LEDGER_H
#define REGFIX_FRAME_LEDGER_H

#include "regfix/Core/Kernel.h"
#include "regfix/Frame/Logs.h"
#include "regfix/Frame/PtxFunction.h"
#include "regfix/Frame/Sass.h"

namespace regfix {

/// All that the tools said of one file on one architecture.
struct Module {
  std::vector<PtxFunction> Functions;
  std::vector<FunctionUsage> Usage;
  llvm::StringMap<CodeSection> Code;
  /// Absent without nvdisasm.
  std::optional<llvm::StringMap<std::vector<LocalInstruction>>> Sass;
  /// For the kernels that have many registers, if there is an nvdisasm.
  llvm::StringMap<MachinePressure> Liveness;
};

/// With no more, registers limit no architecture's occupancy.
constexpr unsigned FewRegisters = 32;

/// The kernels of the first of \p Modules, with their ledgers. The others are
/// linked with it, and \p Linked is what nvlink said; null without -rdc.
/// Objects have no names yet: those come from the AST, and their confidence is
/// the most that a name can have.
Expected<Kernels> accountFor(ArrayRef<const Module *> Modules,
                             const llvm::StringMap<LinkedUsage> *Linked,
                             StringRef File, StringRef Arch);

/// The functions that \p Modules call, but that neither they nor the driver
/// define.
std::set<std::string> undefinedCallees(ArrayRef<const Module *> Modules);

} // namespace regfix

#endif // REGFIX_FRAME_LEDGER_H
