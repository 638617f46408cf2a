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

} // namespace regfix

#endif // REGFIX_FRAME_SASS_H
