//===- Mirror.h - A private copy of the sources, with edits ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A mirror is a temporary copy of the sources, in which edits are compiled.

#ifndef REGFIX_LIB_MEASURE_MIRROR_H
#define REGFIX_LIB_MEASURE_MIRROR_H

#include "regfix/Command/Toolchain.h"
#include "regfix/Sources/Patch.h"

namespace regfix {

/// Copies \p Files, which are real paths, to the same paths under \p Root, as
/// \p Sources has them. The symbolic links around them and on the way to the
/// command's folders are copied too, so that every spelling of an #include
/// finds the copy, and finds it only once.
Error createMirror(StringRef Root, ArrayRef<std::string> Files,
                   const NvccCommand &Command, const Patch &Sources);

} // namespace regfix

#endif // REGFIX_LIB_MEASURE_MIRROR_H
