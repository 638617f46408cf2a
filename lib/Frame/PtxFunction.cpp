//===- PtxFunction.cpp - Functions and stack slots in PTX -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/PtxFunction.h"

namespace regfix {

bool PtxFunction::inLoop(unsigned Line) const {
  return llvm::any_of(Loops, [&](auto Loop) {
    return Loop.first <= Line && Line <= Loop.second;
  });
}

InlineStack PtxFunction::sourceOf(unsigned Line) const {
  auto After = Sources.upper_bound(Line);
  return After == Sources.begin() ? InlineStack() : std::prev(After)->second;
}

} // namespace regfix
