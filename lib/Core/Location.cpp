//===- Location.cpp - Places in files -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/Location.h"

namespace regfix {

Location locate(StringRef File, StringRef Text, unsigned Offset) {
  StringRef Before = Text.take_front(Offset);
  Before.consume_front("\xEF\xBB\xBF");
  size_t LineStart = Before.rfind('\n') + 1;
  return {File.str(), static_cast<unsigned>(Before.count('\n') + 1),
          static_cast<unsigned>(Before.size() - LineStart + 1), Offset};
}

unsigned lineOffset(StringRef Text, unsigned Line) {
  StringRef Rest = Text;
  for (; Line > 1 && !Rest.empty(); --Line)
    Rest = Rest.split('\n').second;
  return Text.size() - Rest.size();
}

} // namespace regfix
