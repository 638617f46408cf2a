//===- Plugin.cpp - The library for clang-tidy --load ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Tidy/Module.h"

[[gnu::constructor]] static void load() {
  regfix::registerTidyModule();
  regfix::registerNvccDialect();
}
