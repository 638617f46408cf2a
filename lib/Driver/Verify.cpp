//===- Verify.cpp - Judges someone else's patch ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Verify.h"
#include "PatchRuns.h"
#include "regfix/Core/Parallel.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

/// The patch may be in the working tree already.
static Error statesOfDiff(const Job &Wanted, Project &Working,
                          PatchStates &To) {
  // Git's diffs start at the top of the repository, and others here.
  Strings Roots = {realPath(".")};
  if (auto Git = expectedToOptional(Repository::of(Working.Commands));
      Git && Git->Root != Roots[0])
    Roots.insert(Roots.begin(), Git->Root);
  std::string FirstProblem;
  for (bool Reverse : {false, true})
    for (const std::string &Root : Roots) {
      auto Made = Checkout::withPatch(realPath(Wanted.Verify), Root, Reverse,
                                      Working, Wanted.Configuring);
      if (Made) {
        for (const FileChange &Change : Made->Changes)
          To.Touched.insert(Change.path());
        (Reverse ? To.Before : To.After)
            .emplace(std::move(*Made), Wanted.Building);
        (Reverse ? To.After : To.Before).emplace(Working);
        return Error::success();
      }
      if (std::string Problem = toString(Made.takeError());
          FirstProblem.empty())
        FirstProblem = Problem;
    }
  return fail("cannot apply '{0}': {1}", Wanted.Verify, FirstProblem);
}

/// "A..B" and "A...B" as `git diff` takes them; one commit is its own change.
static Error statesOfRange(const Job &Wanted, Project &Working,
                           PatchStates &To) {
  auto Git = Repository::of(Working.Commands);
  if (!Git)
    return Git.takeError();
  auto [First, Last] = StringRef(Wanted.Verify).split("..");
  bool IsRange = First.size() != Wanted.Verify.size(),
       FromBase = Last.consume_front(".");
  auto OrHead = [](StringRef Name) { return Name.empty() ? "HEAD" : Name; };
  auto New = Git->commit(OrHead(IsRange ? Last : First));
  auto Old = !New       ? New.takeError()
             : FromBase ? Git->mergeBase(OrHead(First), OrHead(Last))
                        : Git->commit(IsRange ? OrHead(First).str()
                                              : First.str() + "^");
  if (!Old)
    return fail("--verify needs a diff file or commits, but {0}",
                toString(Old.takeError()));
  for (auto [State, Commit, Role] : {std::tuple{&To.Before, *Old, "base"},
                                     std::tuple{&To.After, *New, "head"}}) {
    auto Made =
        Checkout::ofCommit(*Git, Commit, Role, Working, Wanted.Configuring);
    if (!Made)
      return Made.takeError();
    State->emplace(std::move(*Made), Wanted.Building);
  }
  auto Names =
      runGit({"diff", "--name-only", "-z", "--no-relative", *Old, *New, "--"},
             Git->Root);
  if (!Names)
    return Names.takeError();
  for (StringRef Name : split(*Names, '\0'))
    if (!Name.empty())
      To.Touched.insert(absolutePath(Git->Root, Name));
  return Error::success();
}

static std::set<std::string> namesReadBy(const SourceState &State,
                                         ArrayRef<Unit *> Units) {
  std::set<std::string> Names;
  for (const Unit *U : Units)
    for (const std::string &File : U->Closure)
      Names.insert(State.Copy ? State.Copy->Tree.original(File) : File);
  return Names;
}

/// A measurement compiles the device's side alone, and no host file.
static void checkWholeBuilds(std::vector<Unit *> Units,
                             const PatchStates &States, Report &To) {
  const SourceState &After = *States.After;
  Project &Files = *After.Files;
  for (Unit &U : Files.Units)
    if (!U.Listed->IsCuda && any_of(namesReadBy(After, &U), [&](auto &File) {
          return States.Touched.contains(File);
        }))
      Units.push_back(&U);
  Strings Problems(Units.size());
  forEachIndex(Units.size(), Files.Options.Jobs, [&](size_t I) {
    Error Unprepared = Files.prepare(*Units[I]);
    auto Complaints = Unprepared
                          ? std::move(Unprepared)
                          : Files.checkBuild(*Units[I], Patch(Files.sources()));
    Problems[I] = Complaints ? *Complaints : toString(Complaints.takeError());
  });
  for (auto [U, Problem] : zip(Units, Problems))
    if (!Problem.empty())
      To.Failures.push_back(
          {{After.workingName(U->file())},
           "it does not compile with the patch: " +
               (After.Copy ? After.Copy->Tree.original(Problem) : Problem)});
    else if (std::string Why = After.Copy && U->hasKernels()
                                   ? After.Copy->whyUncertain(*U)
                                   : "";
             !Why.empty())
      To.Failures.push_back(
          {{After.workingName(U->file())},
           "cannot build it as it is with the patch: " + Why});
}

Error verifyPatch(const Job &Wanted, Project &Working, Results &To) {
  PatchStates States;
  Working.completeClosures(Working.cudaUnits());
  if (Error E = (sys::fs::is_regular_file(Wanted.Verify)
                     ? statesOfDiff
                     : statesOfRange)(Wanted, Working, States))
    return E;
  SourceState &Before = *States.Before, &After = *States.After;
  std::vector<Unit *> Units = After.Files->cudaUnits();
  keepDiffering(Units, Before, After);
  std::vector<Unit *> Old = earlierUnits(Units, Before, After), Built;
  std::vector<FileToMeasure> Measured;
  for (auto [State, Own] :
       {std::pair{&After, &Units}, std::pair{&Before, &Old}})
    for (Unit *U : *Own)
      Measured.push_back({State->Files, U});
  measureAll(Measured, Wanted.Progress);

  Report &R = To.Main;
  reportUnmeasured(After, Measured, R);
  for (const FileToMeasure &File : Measured)
    if (File.Files == After.Files && File.Analysed)
      Built.push_back(File.U);
  checkWholeBuilds(Built, States, R);
  KernelTable Now = After.tableOf(Measured, Wanted);
  R.Mode = RunMode::Explain;
  R.Toolkit = Now.Toolkit;
  R.Compilations = Before.Files->compilations() + After.Files->compilations();
  To.Compared =
      compareStates(Before, Measured, std::move(Now), Wanted.Verify, Wanted, R);

  std::set<std::string> Read = namesReadBy(After, Units);
  Read.merge(namesReadBy(Before, Old));
  for (const std::string &File : States.Touched)
    if (!Read.contains(File) && !isDocumentation(File))
      To.Unchecked.push_back(
          {{File},
           "this is not a CUDA source, so only its effect on the "
           "figures is checked"});
  if (Error E = runPatch(Wanted, Working, States, To))
    return E;
  append_range(R.Remarks, To.Unchecked);
  return Error::success();
}

} // namespace regfix
