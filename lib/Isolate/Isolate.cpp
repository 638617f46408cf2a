//===- Isolate.cpp - Finds the line behind "it works with -G" -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Isolate/Isolate.h"

namespace regfix {

Error isolate(Project &Files, ArrayRef<Unit *> Units, Replayer &Gpu,
              const std::function<void(StringRef)> &OnStep, Report &Result) {
  return fail("todo");
}

} // namespace regfix
