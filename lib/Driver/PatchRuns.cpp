//===- PatchRuns.cpp - Runs the patch that --verify judges ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PatchRuns.h"
#include "ForeignEdit.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

/// Whether the working tree has the files that the patch touches as \p State
/// has.
static bool isCheckedOut(const SourceState &State, const PatchStates &States) {
  auto TextOf = [](const Twine &Path) {
    return expectedToOptional(readFile(Path));
  };
  return !State.Copy || all_of(States.Touched, [&](const std::string &File) {
    return TextOf(File) == TextOf(State.Copy->Tree.prefix() + File);
  });
}

/// The unit of \p State that has the file of \p U, and as many before it do.
static Unit *counterpartOf(const Unit &U, Project &Working,
                           const SourceState &State) {
  size_t Earlier = count_if(Working.cudaUnits(), [&](const Unit *Other) {
    return Other->file() == U.file() && Other->Index < U.Index;
  });
  for (Unit *Other : State.Files->cudaUnits())
    if (State.workingName(Other->file()) == U.file() &&
        State.Files->sources().get(Other->file()) && Earlier-- == 0)
      return Other;
  return nullptr;
}

/// Returns why the replay cannot say whether the patch keeps the results.
static Expected<std::vector<Note>> replay(const Job &Wanted, Project &Working,
                                          SourceState &Other, bool IsApplied,
                                          Results &To) {
  auto Gpu =
      Replayer::create(Wanted.Replay, Working.executor(), Working.cache());
  if (!Gpu)
    return Gpu.takeError();
  const Patch Unedited(Working.sources());
  SourceState Own(Working);
  std::vector<Unit *> Differing = Working.cudaUnits();
  erase_if(Differing,
           [&](const Unit *U) { return !Working.sources().get(U->file()); });
  keepDiffering(Differing, Other, Own);

  ReplayJudge Judge(Working, *Gpu, Unedited);
  auto Gaps = replayForeignEdit(
      {.Description = IsApplied ? "take the patch back" : "apply the patch",
       .IsReversed = IsApplied,
       .MayRemoveKernels = true},
      Differing,
      [&](Unit &U) {
        return FileVersion{Other.Files, counterpartOf(U, Working, Other),
                           Patch(Other.Files->sources())};
      },
      Working, Judge);
  if (!Gaps)
    return Gaps.takeError();
  for (Unit *U : Differing)
    if (auto Analysed = expectedToOptional(analyseFile(*U, Working, Unedited)))
      Judge.locate(Analysed->Measured);
  size_t Remarks = To.Main.Remarks.size();
  if (Error E = Judge.report({}, {}, To.Main))
    return E;

  std::vector<Note> Doubts = Gaps->NewLaunches;
  append_range(Doubts, drop_begin(To.Main.Remarks, Remarks));
  To.Main.Remarks.resize(Remarks);
  append_range(To.Unchecked, Gaps->Others);
  if (Gaps->HasUnlaunchedKernels && To.Main.Replay->Trials.empty())
    Doubts.push_back(
        {{}, "the command launches no kernel that the patch changes"});
  return Doubts;
}

/// The working tree with the files of \p After.
static Expected<Patch> patchTo(const SourceState &After,
                               const PatchStates &States, Project &Working) {
  const Patch Unedited(Working.sources());
  Edits All;
  for (const std::string &File : States.Touched) {
    std::string Copy = After.Copy->Tree.prefix() + File;
    if (!sys::fs::is_regular_file(File) || !sys::fs::is_regular_file(Copy))
      return fail("--run cannot add or remove '{0}'; apply the patch first",
                  File);
    if (Error E =
            Unedited.replacementBy(File, Copy).moveInto(All.emplace_back()))
      return E;
  }
  return Unedited.withUnformatted(All);
}

static Error runCommand(const Job &Wanted, const Patch &Changes, Report &To) {
  auto Failure = Workload(*Wanted.Run, Changes).failureWith(Changes);
  if (Failure && !Failure->empty())
    To.Outcomes.push_back(
        {.Found = {.Check = ChangedResultCheck.str(), .Message = *Failure},
         .Result = Verdict::NotFixed,
         .IsError = true});
  else if (Failure)
    To.Remarks.push_back({{}, "the --run command passes with the patch"});
  return Failure.takeError();
}

Error runPatch(const Job &Wanted, Project &Working, PatchStates &States,
               Results &To) {
  Report &R = To.Main;
  bool Replays = Wanted.Replay.isWanted();
  if (!R.Failures.empty() || (!Replays && !Wanted.Run)) {
    To.Unchecked.push_back(
        {{},
         "nothing was run, so results, speed and launches are not checked"});
    return Error::success();
  }
  bool IsApplied = !isCheckedOut(*States.Before, States);
  if (IsApplied && !isCheckedOut(*States.After, States))
    return fail("to run '{0}', check out the commit before it or after it",
                Wanted.Verify);
  SourceState &Other = IsApplied ? *States.Before : *States.After;
  Expected<Patch> Patched = Wanted.Run && !IsApplied
                                ? patchTo(Other, States, Working)
                                : Patch(Working.sources());
  if (!Patched)
    return Patched.takeError();

  std::vector<Note> Doubts;
  if (Replays)
    if (Error E = handleErrors(
            replay(Wanted, Working, Other, IsApplied, To).moveInto(Doubts),
            [&](const AnswerPending &) {
              R.Exported = Wanted.Replay.ExportFolder;
            }))
      return E;
  auto IsWrong = [&] {
    return any_of(R.Outcomes, [](const Outcome &O) {
      return O.Found.Check == ChangedResultCheck;
    });
  };
  if (Wanted.Run && R.Exported.empty() && !IsWrong())
    if (Error E = runCommand(Wanted, *Patched, R))
      return E;
  // The user's command answers for what the replay could not check.
  append_range(Wanted.Run || IsWrong() ? To.Unchecked : R.Failures, Doubts);
  return Error::success();
}

} // namespace regfix
