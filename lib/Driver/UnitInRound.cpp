//===- UnitInRound.cpp - Answers the selection from the project -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UnitInRound.h"
#include "regfix/Project/CrossFileProof.h"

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

std::string UnitInRound::refusalOf(const Fix &Change) {
  if (!Configurations)
    Configurations = expectedToOptional(Files.allViews(U, Sources));
  if (!Configurations)
    return "the host's side of the file cannot be parsed";
  std::string Reason = uneditable(Change, U, Files, Sources);
  return Reason.empty() ? disagreement(Change, *Configurations) : Reason;
}

std::string UnitInRound::refusalByOthers(const Fix &Change) {
  return objectionFromOtherFiles(Change, U, Files, Sources);
}

} // namespace regfix
