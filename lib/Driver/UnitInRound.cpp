//===- UnitInRound.cpp - Answers the selection from the project -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UnitInRound.h"
#include "regfix/Measure/Process.h"
#include "llvm/Support/Path.h"

namespace regfix {

Expected<Kernels> UnitInRound::rebuild(const Edits &Changes) {
  if (Error E = Files.prepare(U))
    return E;
  auto Edited = Sources.with(Changes);
  if (!Edited)
    return Edited.takeError();
  return Files.measure(U, {*Edited});
}

std::string UnitInRound::complaintsAbout(const Edits &Changes) {
  // Code that the file never runs can still cause a warning.
  if (!U.Command.treatsWarningsAsErrors() && !isReachedBy(Changes) &&
      llvm::none_of(Changes, [&](const Edit &E) { return E.File == path(); }))
    return "";
  auto Check = [&](Expected<Patch> Text) {
    auto Complaints = Text ? Files.checkBuild(U, *Text) : Text.takeError();
    return Complaints ? *Complaints : toString(Complaints.takeError());
  };
  std::string After = Check(Sources.with(Changes));
  if (After.empty())
    return "";
  // Messages have line numbers, so a file that failed before is held to their
  // count.
  std::string Before = Check(Sources);
  return !Before.empty() &&
                 llvm::count(After, '\n') <= llvm::count(Before, '\n')
             ? ""
             : format("rebuilding '{0}': {1}",
                      llvm::sys::path::filename(path()), After);
}

void UnitInRound::parseAhead(const Edits &Changes) {
  if (auto Edited = llvm::expectedToOptional(Sources.with(Changes)))
    consumeError(Files.allViews(U, *Edited).takeError());
}

void UnitInRound::buildAhead(const Edits &Changes) {
  if (auto Edited = llvm::expectedToOptional(Sources.with(Changes)))
    Files.measureAhead(U, {*Edited});
}

std::string UnitInRound::recordKey(StringRef Key) const {
  return serialize(Key, U.Command, U.Tools, programStamp(U.Tools.Nvcc));
}

std::optional<std::string> UnitInRound::recall(StringRef Key) {
  return Files.cache().load<std::string>(recordKey(Key), Sources);
}

void UnitInRound::remember(StringRef Key, const std::string &Bytes) {
  // A build that was not done counts as a lost trial there.
  if (!U.HasFailed && !isPastDeadline())
    Files.cache().store(recordKey(Key), Bytes, {}, Sources);
}

Budget UnitInRound::budget() const {
  bool IsEdited =
      U.hasKernels() && llvm::any_of(Sources.files(), [&](const auto &File) {
        return U.Closure.contains(File.first);
      });
  Kernels Original;
  if (IsEdited)
    consumeError(Files.measure(U, {Patch(Sources.base())}).moveInto(Original));
  auto Option = [&](StringRef Name) {
    return U.Settings.Checks.number(StackFrameCheck, Name);
  };
  return {.CodeGrowthPercent = Option("MaxCodeGrowthPercent"),
          .OccupancyLossPercent = Option("MaxOccupancyLossPercent"),
          .Registers = Option("MaxRegisterGrowth"),
          .Shared = Option("MaxSharedGrowth"),
          .AcceptsLikelySlowdowns = (Allowed & AllowTuning) != 0,
          .Original = Original,
          .NeedResidentGrids = Proof.kernelsNeedingResidentGrids(U)};
}

} // namespace regfix
