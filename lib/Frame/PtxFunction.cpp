//===- PtxFunction.cpp - Functions and stack slots in PTX -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/PtxFunction.h"

namespace regfix {

static bool isInAny(ArrayRef<std::pair<unsigned, unsigned>> Ranges,
                    unsigned Line) {
  return llvm::any_of(Ranges, [&](auto Range) {
    return Range.first <= Line && Line <= Range.second;
  });
}

bool PtxFunction::inLoop(unsigned Line) const { return isInAny(Loops, Line); }

bool PtxFunction::onErrorPath(unsigned Line) const {
  return isInAny(ErrorPaths, Line);
}

InlineStack PtxFunction::sourceOf(unsigned Line) const {
  auto After = Sources.upper_bound(Line);
  return After == Sources.begin() ? InlineStack() : std::prev(After)->second;
}

} // namespace regfix
