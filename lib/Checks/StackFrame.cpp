//===- StackFrame.cpp - regfix-stack-frame --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Only a measurement raises this check: lib/Frame/FrameFindings.cpp words it.
// Its options are the budgets of all fixes.

#include "CheckContext.h"

namespace regfix {

const CheckInfo StackFrameInfo = {
    .Name = StackFrameCheck,
    .Summary = "a stack frame, and what each part of it holds",
    .Help = "A frame is per-thread memory outside the registers. The notes "
            "give the variable or cause behind each byte, and the other checks "
            "offer fixes.",
    .Options = {{"MaxCodeGrowthPercent", "300"},
                {"MaxOccupancyLossPercent", "50"},
                {"MaxRegisterGrowth", "128"},
                {"MaxSharedGrowth", "49152"}}};

} // namespace regfix
