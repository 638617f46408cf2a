//===- PtxFlow.h - The registers and blocks of a function -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This splits a PTX function into basic blocks, and finds what each reads.

#ifndef REGFIX_LIB_FRAME_PTXFLOW_H
#define REGFIX_LIB_FRAME_PTXFLOW_H

#include "regfix/Core/Pressure.h"
#include "regfix/Frame/PtxFunction.h"
#include "llvm/ADT/BitVector.h"

namespace regfix {

/// Which instruction of a function sets and reads which virtual register, and
/// which registers are live at the end of each block. Predicates are left out.
struct PtxFlow {
  struct Register {
    ValueKind Kind = ValueKind::Narrow;
    /// A constant or a kernel's argument, which needs no register.
    bool IsFree = false;
    /// Indices of instructions.
    std::vector<unsigned> Definitions;

    unsigned width() const {
      return IsFree ? 0 : Kind == ValueKind::Narrow ? 1 : 2;
    }
  };
  struct Instruction {
    unsigned Line = 0;
    StringRef Opcode, Operands;
    bool IsPredicated = false;
    /// Indices of registers.
    llvm::SmallVector<unsigned, 2> Sets, Reads;
  };
  struct Block {
    unsigned Begin = 0, End = 0;
    llvm::SmallVector<unsigned, 2> Successors;
    llvm::BitVector LiveOut;
  };

  /// \p Lines are those of the whole module.
  PtxFlow(const PtxFunction &Function, ArrayRef<StringRef> Lines);

  /// Fills in Block::LiveOut and Register::IsFree.
  void findLiveness(bool InKernel);
  /// As PtxFunction::ErrorPaths.
  std::vector<std::pair<unsigned, unsigned>>
  errorPaths(const PtxFunction &Function) const;

  /// Takes \p Live from behind \p I to ahead of it, and returns by how many
  /// registers it grows.
  int stepBack(const Instruction &I, llvm::BitVector &Live) const;

  std::vector<Register> Registers;
  std::vector<Instruction> Instructions;
  std::vector<Block> Blocks;

private:
  void addInstruction(StringRef Text, unsigned Line);
  void addRegisters(StringRef Text, llvm::SmallVectorImpl<unsigned> &To);
  void linkBlocks();
  void findFreeRegisters(bool InKernel);
  void solve();

  llvm::StringMap<unsigned> RegisterIndices, BlocksByLabel;
};

} // namespace regfix

#endif // REGFIX_LIB_FRAME_PTXFLOW_H
