//===- RegisterUses.h - Names for what is in registers --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ADVICE_REGISTERUSES_H
#define REGFIX_ADVICE_REGISTERUSES_H

#include "regfix/Analysis/Program.h"
#include "regfix/View/View.h"

namespace regfix {

/// Adds to \p To the variables and branches that may explain register pressure.
void describeRegisterUses(const Program &P, View &To);

} // namespace regfix

#endif // REGFIX_ADVICE_REGISTERUSES_H
