//===- SourceStates.cpp - Two states of the sources -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceStates.h"

using namespace llvm;

namespace regfix {

SourceState::SourceState(Checkout Made, const ProjectOptions &Building)
    : Copy(std::move(Made)), Options(Building) {
  if (isMeasured(Options.Mode))
    Options.Mode = RunMode::Explain;
  // The figures do not depend on its .clang-tidy files, which may be broken.
  Config.emplace(Configuration::Flags{.Text = "{}"});
  Files = &Own.emplace(Copy->Commands, *Config, Options, Sources);
}

KernelTable SourceState::tableOf(ArrayRef<FileToMeasure> Measured,
                                 const Job &Wanted) const {
  KernelTable Table{.IsFiltered = !Wanted.Building.Wanted.empty()};
  std::set<std::string> Incomplete, Toolkits;
  for (const FileToMeasure &File : Measured)
    if (!File.Analysed)
      Incomplete.insert(File.U->file());
  auto Rename = [&](Location &Where) {
    if (Copy)
      Where.File = Copy->Tree.original(Where.File);
  };
  for (const FileToMeasure &File : Measured) {
    if (File.Files != Files || Incomplete.contains(File.U->file()))
      continue;
    std::string Name = workingName(File.U->file());
    Table.addUnit(Name);
    Toolkits.insert(File.U->Tools.versionText());
    for (Kernel K : File.Analysed->Measured) {
      bool IsLibrary =
          !Wanted.ShowsLibraryKernels && isLibraryKernel(K, *File.U);
      K.Id.File = Name;
      Rename(K.Where);
      for (Slot &S : K.Slots) {
        Rename(S.Where);
        Rename(S.ForcedAt);
        for_each(S.Sites, Rename);
      }
      if (K.IsWanted)
        Table.add(K, IsLibrary);
    }
  }
  Table.Toolkit = join(Toolkits, ",");
  return Table;
}

namespace {

/// Tells which units of one state are built in the same way in another.
class UnitMatcher {
public:
  UnitMatcher(SourceState &Before, SourceState &After);
  bool differs(const Unit &New) const;
  /// Whether a unit that only \c Before has took part in a device link.
  bool lostLinkedUnit() const;

private:
  std::string commandKey(const SourceState &State, const Unit &U) const;
  bool fileDiffers(const std::string &File) const;

  SourceState &Before, &After;
  /// That of a state which is a checkout.
  const LinkTree &Tree;
  StringMap<const Unit *> Earlier;
  bool ReachesAll = false, AddsOrRemoves = false;
};

} // namespace

UnitMatcher::UnitMatcher(SourceState &Before, SourceState &After)
    : Before(Before), After(After),
      Tree((Before.Copy ? Before : After).Copy->Tree) {
  // What a unit read before, only its compiler knows. That matters once a file
  // is gone, which the working tree's own units no longer look for.
  bool MayHaveLostFiles = After.Copy.has_value();
  for (const SourceState *State : {&Before, &After})
    for (const FileChange &Change : State->Copy ? ArrayRef(State->Copy->Changes)
                                                : ArrayRef<FileChange>()) {
      ReachesAll |= Change.IsLink || Change.path().ends_with("/.clang-tidy");
      if (isDocumentation(Change.path()))
        continue;
      AddsOrRemoves |= Change.There != Change.Here || Change.IsSubmodule;
      MayHaveLostFiles |=
          !Change.There.empty() &&
          (Change.There != Change.Here || !isCodeName(Change.There));
    }
  std::vector<Unit *> Old = Before.Files->cudaUnits();
  if (MayHaveLostFiles && !ReachesAll)
    Before.Files->completeClosures(Old);
  for (const Unit *U : Old)
    if (U->IsClosureComplete || !MayHaveLostFiles)
      Earlier[commandKey(Before, *U)] = U;
}

std::string UnitMatcher::commandKey(const SourceState &State,
                                    const Unit &U) const {
  const LinkTree &Own = State.Copy ? State.Copy->Tree : Tree;
  return serialize(Own.original(Own.relocated(U.Listed->Command)));
}

bool UnitMatcher::fileDiffers(const std::string &File) const {
  if (!Tree.isRedirected(File))
    return false;
  auto DigestIn = [&](const SourceState &State) {
    const auto *Found = State.Files->sources().get(
        (State.Copy ? State.Copy->Tree.prefix() : "") + File);
    return Found ? Found->Digest : "";
  };
  return DigestIn(Before) != DigestIn(After);
}

bool UnitMatcher::differs(const Unit &New) const {
  const Unit *Old = Earlier.lookup(commandKey(After, New));
  if (ReachesAll || !Old || !New.IsClosureComplete)
    return true;
  for (auto [State, U] : {std::pair{&Before, Old}, std::pair{&After, &New}}) {
    if (State->Copy && !State->Copy->whyUncertain(*U).empty())
      return true;
    for (const std::string &File : U->Closure)
      if (fileDiffers(State->Copy ? State->Copy->Tree.original(File) : File) ||
          (AddsOrRemoves &&
           hasComputedHasInclude(State->Files->sources().text(File))))
        return true;
  }
  return false;
}

bool UnitMatcher::lostLinkedUnit() const {
  std::set<std::string> Later;
  for (const Unit *U : After.Files->cudaUnits())
    if (After.Files->sources().get(U->file()))
      Later.insert(commandKey(After, *U));
  return any_of(Before.Files->cudaUnits(), [&](const Unit *U) {
    return U->isLinkedOnDevice() && !Later.contains(commandKey(Before, *U));
  });
}

void keepDiffering(std::vector<Unit *> &Units, SourceState &Before,
                   SourceState &After) {
  // A kernel's frame includes that of its callees in other files.
  std::vector<Unit *> Linked;
  if (any_of(Units, std::mem_fn(&Unit::isLinkedOnDevice)))
    copy_if(After.Files->cudaUnits(), std::back_inserter(Linked),
            std::mem_fn(&Unit::isLinkedOnDevice));
  After.Files->completeClosures(Units);
  After.Files->completeClosures(Linked);
  UnitMatcher Matcher(Before, After);
  bool LinkDiffers =
      !Linked.empty() &&
      (Matcher.lostLinkedUnit() ||
       any_of(Linked, [&](const Unit *U) { return Matcher.differs(*U); }));
  std::set<std::string> Differing;
  for (const Unit *U : Units)
    if ((LinkDiffers && U->isLinkedOnDevice()) || Matcher.differs(*U))
      Differing.insert(U->file());
  erase_if(Units,
           [&](const Unit *U) { return !Differing.contains(U->file()); });
}

std::vector<Unit *> earlierUnits(ArrayRef<Unit *> Units, SourceState &Before,
                                 SourceState &After) {
  std::set<std::string> LeftOut;
  for (const Unit *U : After.Files->cudaUnits())
    if (After.Files->sources().get(U->file()))
      LeftOut.insert(After.workingName(U->file()));
  for (const Unit *U : Units)
    LeftOut.erase(After.workingName(U->file()));
  std::vector<Unit *> Old = Before.Files->cudaUnits();
  erase_if(Old, [&](const Unit *U) {
    return LeftOut.contains(Before.workingName(U->file()));
  });
  return Old;
}

constexpr const char *OutOfBudget =
    "the time budget ran out before it was measured; the same command goes on "
    "from here";

void reportUnmeasured(const SourceState &State,
                      ArrayRef<FileToMeasure> Measured, Report &To) {
  for (const FileToMeasure &File : Measured)
    if (File.Files == State.Files && !File.Analysed)
      To.Failures.push_back({{State.workingName(File.U->file())},
                             !File.isDone() ? OutOfBudget
                             : State.Copy
                                 ? State.Copy->Tree.original(File.Problem)
                                 : File.Problem});
}

KernelComparison compareStates(const SourceState &Before,
                               ArrayRef<FileToMeasure> Measured,
                               KernelTable Now, const std::string &Name,
                               const Job &Wanted, Report &To) {
  KernelTable Then = Before.tableOf(Measured, Wanted);
  std::set<std::string> MayHaveGrown, Unknown;
  for (const KernelTable::Row &Row : Now.Rows)
    if (!Row.IsLibrary &&
        (Row.usesStack() || Wanted.Limits.Held != StackFigures))
      MayHaveGrown.insert(Row.Unit);
  // Kernels that one side could not measure are neither new nor gone.
  for (const Note &Failure : To.Failures)
    if (!Now.Units.contains(Failure.Where.File))
      Unknown.insert(Failure.Where.File);
  std::vector<Note> Doubts;
  for (const FileToMeasure &File : Measured) {
    std::string Own = Before.workingName(File.U->file());
    if (File.Files != Before.Files || Unknown.contains(Own))
      continue;
    std::string Why = !File.isDone() ? OutOfBudget : File.Problem;
    if (!Why.empty())
      Unknown.insert(Own);
    else if (Before.Copy)
      Why = Before.Copy->whyUncertain(*File.U);
    if (!Why.empty())
      (!MayHaveGrown.contains(Own) ? To.Remarks
       : File.Analysed             ? Doubts
                                   : To.Failures)
          .push_back(
              {{Own},
               regfix::format(
                   "cannot build it as it is {0} {1}: {2}",
                   Before.Copy && Wanted.Verify.empty() ? "in" : "before", Name,
                   Before.Copy ? Before.Copy->Tree.original(Why) : Why)});
  }
  for (KernelTable *Side : {&Then, &Now})
    erase_if(Side->Rows, [&](auto &Row) { return Unknown.contains(Row.Unit); });

  KernelComparison Result = compareKernels(Then, Now, Wanted.Limits);
  Result.Against = Name;
  append_range(To.Outcomes,
               gateFindings(Result, (Wanted.Verify.empty() ? "has grown since "
                                                           : "grows with ") +
                                        Name));
  // With growth the gate has failed, and a bisection can go by that.
  append_range(Result.Failed == 0 ? To.Failures : To.Remarks, Doubts);
  return Result;
}

} // namespace regfix
