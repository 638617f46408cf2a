//===- Writer.cpp - Puts a patch on disk ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Driver/Writer.h"

namespace regfix {

Error writePatch(const Patch &Changes) {
  for (const auto &[Path, File] : Changes.files())
    if (Error E = writeFile(Path, File.Text))
      return E;
  return Error::success();
}

} // namespace regfix
