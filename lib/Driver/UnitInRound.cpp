//===- UnitInRound.cpp - Answers the selection from the project -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UnitInRound.h"

namespace regfix {

Expected<Kernels> UnitInRound::rebuild(const Edits &Changes) {
  if (Error E = Files.prepare(U))
    return E;
  auto Edited = Sources.with(Changes);
  if (!Edited)
    return Edited.takeError();
  return Files.measure(U, {*Edited});
}

Budget UnitInRound::budget() const {
  auto Option = [&](StringRef Name) {
    return U.Settings.Checks.number(StackFrameCheck, Name);
  };
  return {.CodeGrowthPercent = Option("MaxCodeGrowthPercent"),
          .OccupancyLossPercent = Option("MaxOccupancyLossPercent"),
          .Registers = Option("MaxRegisterGrowth"),
          .Shared = Option("MaxSharedGrowth"),
          .AcceptsLikelySlowdowns = (Allowed & AllowTuning) != 0};
}

} // namespace regfix
