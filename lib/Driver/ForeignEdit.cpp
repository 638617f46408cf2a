//===- ForeignEdit.cpp - Replays someone else's edit ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ForeignEdit.h"
#include "regfix/Core/Demangle.h"

using namespace llvm;

namespace regfix {

/// Returns whether all of it could be parsed.
static bool addHostCode(const FileVersion &File, HostCode &To) {
  if (!File.U)
    return true;
  auto Parsed = expectedToOptional(File.Files->allViews(*File.U, File.Sources));
  if (!Parsed)
    return false;
  append_range(To.Launches, Parsed->back().Host.Launches);
  append_range(To.Functions, Parsed->back().Host.Functions);
  return Parsed->back().Errors.empty();
}

Expected<ReplayGaps>
replayForeignEdit(ForeignEdit Change, std::vector<Unit *> Differing,
                  function_ref<FileVersion(Unit &)> OtherVersion,
                  Project &Working, ReplayJudge &Replay) {
  const Patch Unedited(Working.sources());
  ReplayGaps Gaps;
  HostCode Own, Other;
  for (Unit *U : Differing) {
    bool IsParsed = addHostCode({&Working, U, Unedited}, Own);
    if (!addHostCode(OtherVersion(*U), Other) || !IsParsed)
      Gaps.Others.push_back(
          {{U->file()},
           "Clang cannot parse all of it, so a changed launch "
           "there may be missed"});
  }
  HostChanges Found = compareHostCode(Own, Other);
  for (const HostFunction &F : Found.Functions)
    Gaps.Others.push_back(
        {F.Where,
         format("the host function '{0}' changes, and a replay follows "
                "only its launches",
                F.Name)});
  for (const std::string &Name : Found.Added)
    Gaps.NewLaunches.push_back(
        {{},
         format("a launch of '{0}' has no counterpart in the program, and was "
                "not checked",
                Name)});
  Change.Launches = std::move(Found.Launches);

  // A kernel may be launched otherwise, though its own file is the same.
  for (Unit *U : Working.cudaUnits())
    if (!is_contained(Differing, U) &&
        any_of(make_second_range(Change.Launches), [&](const Relaunch &Now) {
          return Working.maySpell(*U,
                                  demangleSymbol(Now.KernelSymbol).BaseName);
        }))
      Differing.push_back(U);
  for (Unit *U : Differing) {
    FileVersion Counterpart = OtherVersion(*U);
    if (Error E = joinErrors(Working.prepare(*U),
                             Counterpart.U
                                 ? Counterpart.Files->prepare(*Counterpart.U)
                                 : Error::success()))
      return E;
    if (U->Unmeasurable.empty())
      Change.Files.emplace_back(U, std::move(Counterpart));
  }
  if (Change.Files.empty())
    return Gaps;
  auto Unlaunched = Replay.judge(Change);
  if (!Unlaunched)
    return Unlaunched.takeError();
  constexpr size_t MostNamed = 3;
  Strings Names(Unlaunched->begin(), Unlaunched->end());
  if ((Gaps.HasUnlaunchedKernels = !Names.empty()))
    Gaps.Others.push_back(
        {{},
         format("the command does not launch {0}: '{1}'{2}",
                counted(Names.size(), "changed kernel"),
                join(ArrayRef(Names).take_front(MostNamed), "', '"),
                Names.size() > MostNamed ? " and others" : "")});
  return Gaps;
}

} // namespace regfix
