//===- Sass.h - What survived into machine code ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads a kernel's machine code (SASS) for its size and stack accesses.

#ifndef REGFIX_FRAME_SASS_H
#define REGFIX_FRAME_SASS_H

#include "regfix/Core/Support.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace regfix {

/// The code of one function, and of the callees that were laid out with it.
struct CodeSection {
  unsigned Bytes = 0;
  std::string Digest;
  /// Addresses of the instructions that spill or refill a register.
  std::set<unsigned> Spills;
};

/// The code sections of a cubin, by symbol.
Expected<llvm::StringMap<CodeSection>> readCubin(StringRef Bytes);

/// An LDL or STL instruction.
struct LocalInstruction {
  unsigned Address = 0;
  unsigned PtxLine = 0;
};

/// The local-memory instructions of each code section, from the output of
/// `nvdisasm -c -gp`.
llvm::StringMap<std::vector<LocalInstruction>> parseSass(StringRef Text);

/// Where the machine code of a kernel needs its registers. Lines are those of
/// the PTX, and 0 where an instruction has none.
struct MachinePressure {
  struct Instruction {
    unsigned PtxLine = 0;
    /// At a call, the most that are live in the callee count too.
    unsigned Live = 0;
  };
  std::vector<Instruction> Instructions;
  /// The index of the instruction at which the most are live.
  size_t Peak = 0;
  /// For each register that is live there, the line that computes its value.
  std::vector<unsigned> Origins;
};

/// What to hand to nvdisasm for the live registers of some kernels.
struct LivenessInput {
  /// A copy in which no kernel claims 255 registers, which nvdisasm rejects.
  std::string Cubin;
  /// The argument of `-fun`.
  std::string Functions;
};
Expected<LivenessInput> livenessInput(StringRef Cubin,
                                      const std::set<std::string> &Symbols);
/// By code section. \p Lines is the output of `nvdisasm -c -gp`, and \p Ranges
/// that of `nvdisasm -c -plr -lrm narrow`.
llvm::StringMap<MachinePressure> parseLiveRanges(StringRef Lines,
                                                 StringRef Ranges);

} // namespace regfix

#endif // REGFIX_FRAME_SASS_H
