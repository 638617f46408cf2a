//===- CubinAttributes.h - The records of a .nv.info section --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// NVIDIA does not document these records. They are what `cuobjdump -elf`
// prints.

#ifndef REGFIX_CORE_CUBINATTRIBUTES_H
#define REGFIX_CORE_CUBINATTRIBUTES_H

#include "regfix/Core/Support.h"
#include "llvm/Support/Endian.h"

namespace regfix {

enum class CubinAttribute : uint8_t {
  MaxThreads = 0x05,
  RequiredThreads = 0x10,
  FrameSize = 0x11,
  StackSize = 0x12,
  Registers = 0x2F,
  ToolkitVersion = 0x37,
  Annotations = 0x55
};

inline void forEachAttribute(
    StringRef Info,
    llvm::function_ref<void(CubinAttribute, StringRef Value)> Visit) {
  constexpr char Sized = 0x04;
  while (Info.size() >= 4) {
    size_t Size =
        Info[0] == Sized ? llvm::support::endian::read16le(Info.data() + 2) : 0;
    Visit(CubinAttribute(Info[1]), Info.substr(4, Size));
    Info = Info.substr(4 + Size);
  }
}

} // namespace regfix

#endif // REGFIX_CORE_CUBINATTRIBUTES_H
