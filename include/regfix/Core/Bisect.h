//===- Bisect.h - Narrows a failure down by halves ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_CORE_BISECT_H
#define REGFIX_CORE_BISECT_H

#include "regfix/Core/Support.h"

namespace regfix {

enum class Attempt : uint8_t { Passed, Failed, Stop };

/// Calls \p Try on each half of \p Failing, from the left, and again on the
/// halves of each that fails, down to single items. \p Failing itself is not
/// tried. Returns false if \p Try stopped the search.
template <typename T, typename Function>
bool bisect(ArrayRef<T> Failing, Function &&Try) {
  if (Failing.size() < 2)
    return true;
  size_t Middle = Failing.size() / 2;
  for (ArrayRef<T> Half :
       {Failing.take_front(Middle), Failing.drop_front(Middle)}) {
    Attempt Result = Try(Half);
    if (Result == Attempt::Stop ||
        (Result == Attempt::Failed && !bisect(Half, Try)))
      return false;
  }
  return true;
}

} // namespace regfix

#endif // REGFIX_CORE_BISECT_H
