//===- Writer.h - Puts a patch on disk ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_DRIVER_WRITER_H
#define REGFIX_DRIVER_WRITER_H

#include "regfix/Core/Patch.h"

namespace regfix {

/// Writes all files of \p Changes or none. Refuses if one is read-only, or is
/// no longer what was read.
Error writePatch(const Patch &Changes);

} // namespace regfix

#endif // REGFIX_DRIVER_WRITER_H
