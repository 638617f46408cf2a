//===- ProjectSelection.cpp - One set of fixes for all files --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Select/ProjectSelection.h"
#include "CompilerJudge.h"
#include "regfix/Core/Bisect.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Parallel.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {
namespace {

/// A fix, with the file that chose it.
struct Pick {
  const Candidate *Chosen = nullptr;
  FileSelection *By = nullptr;
};
using Picks = std::vector<Pick>;

struct Rejection {
  /// Empty if the fixes pass.
  std::string Reason;
  /// Where one kernel is the reason, the fixes that it runs.
  Picks Suspects;
  /// The file of that kernel.
  const RebuildableFile *Worsened = nullptr;
};

/// The files that read an edit, by how likely they are to find a flaw in it.
enum class Reader : uint8_t { Chooser, Reached, Other };
using PickReviewer = function_ref<Expected<Rejection>(ArrayRef<Pick>)>;

} // namespace

static Edits editsIn(ArrayRef<Pick> All) {
  Edits Changes;
  for (const Pick &P : All)
    append_range(Changes, P.Chosen->Change.edits());
  return Changes;
}

static Picks picksWhere(ArrayRef<Pick> All,
                        function_ref<bool(const Pick &)> Holds) {
  Picks Some;
  copy_if(All, std::back_inserter(Some), Holds);
  return Some;
}

/// Where two files want different edits to one header, the first has its way
/// and the other decides again in the next round.
static Picks compatiblePicks(ArrayRef<FileSelection *> Choices) {
  Picks All;
  std::map<std::string, Picks> ByFile;
  for (FileSelection *Choice : Choices) {
    std::set<std::string> Edited;
    for (const Edit &E : editsOf(Choice->Chosen))
      Edited.insert(E.File);
    // Fixes can also clash by a name, whatever their files.
    for (const Candidate *C : Choice->Chosen)
      Edited.insert(C->Change.NewNames.begin(), C->Change.NewNames.end());
    for (const Candidate *C : Choice->Chosen)
      if (none_of(Edited, [&](const std::string &File) {
            return any_of(ByFile[File], [&](const Pick &Other) {
              return Other.By != Choice && C->conflictsWith(*Other.Chosen);
            });
          })) {
        All.push_back({C, Choice});
        for (const std::string &File : Edited)
          ByFile[File].push_back(All.back());
      }
  }
  return All;
}

/// The first of \p All that \p Review rejects on top of those before it.
static Expected<Bans> firstRejected(Picks All, PickReviewer Review) {
  Rejection Last;
  if (!All.empty())
    if (Error E = Review(All).moveInto(Last))
      return E;
  if (Last.Reason.empty())
    return Bans();
  if (!Last.Suspects.empty())
    All = Last.Suspects;

  auto Length =
      shortestPrefix(ArrayRef(All), [&](ArrayRef<Pick> Some) -> Expected<bool> {
        auto Result = Review(Some);
        if (!Result)
          return Result.takeError();
        if (!Result->Reason.empty())
          Last = *Result;
        return !Result->Reason.empty();
      });
  if (!Length)
    return Length.takeError();
  auto [Culprit, By] = All[*Length - 1];
  Bans Found{{Culprit->Change.identity(), Last.Reason}};
  // Every fix with the same edits to a header would do that file the same harm.
  if (std::string Shared = identityOutside(By->File.path(), Culprit->Change);
      !Shared.empty() && Last.Worsened &&
      !Last.Worsened->reads({{.File = By->File.path()}}))
    Found[Shared] = Last.Reason;
  return Found;
}

/// The figures of all kernels of \p File with \p Changes, and what their
/// launches showed.
static Expected<Evaluation> evaluateFile(RebuildableFile &File,
                                         const Kernels &Before,
                                         const Edits &Changes,
                                         Judge *Launches) {
  Trial Asked{Changes, idsOf(Before), File.index()};
  Evaluation Built = cantFail(CompilerJudge(File, Before).evaluateOne(Asked));
  auto Launched = Launches && Built.Problem.empty()
                      ? Launches->evaluateOne(Asked)
                      : Evaluation{Built.Problem};
  if (Launched && !Launched->Problem.empty())
    return fail("{0}", Launched->Problem);
  if (Launched)
    Launched->Rebuilt = std::move(Built.Rebuilt);
  return Launched;
}

/// How \p Tried make a kernel of \p File worse than it is in \p Before.
static Rejection worseningOf(RebuildableFile &File, Expected<Kernels> Before,
                             ArrayRef<Pick> Tried,
                             const ProjectSelectionInput &Input) {
  auto Reject = [&](StringRef Why, Picks Suspects) {
    return Rejection{regfix::format("rebuilding '{0}': {1}",
                                    sys::path::filename(File.path()), Why),
                     std::move(Suspects), &File};
  };
  auto Answer =
      Before ? evaluateFile(File, *Before, editsIn(Tried), Input.Launches)
             : Before.takeError();
  Budget Limits = Answer ? File.budget() : Budget();
  auto Pairs = Answer ? compare(*Before, Answer->Rebuilt, Limits.Original)
                      : Answer.takeError();
  if (!Pairs)
    return Reject(toString(Pairs.takeError()), {});
  for (auto [K, Change] : zip(*Before, *Pairs)) {
    // Another file's fix does not know which of these kernels run it.
    Picks Reaching = picksWhere(Tried, [&](const Pick &P) {
      return &P.By->File != &File || P.Chosen->reach().contains(K.Id);
    });
    Candidates Fixes;
    for (const Pick &P : Reaching)
      Fixes.push_back(P.Chosen);
    // Where a clock has spoken, the compiler's budgets no longer count.
    auto Run = find_if(Answer->Runs, [&](auto &R) { return R.Id == K.Id; });
    bool WasTimed = Run != Answer->Runs.end();
    BudgetExemptions Exempt(Fixes);
    // A kernel runs only the steps that its file reads.
    unsigned Read = 0;
    for (const Pick &P : Reaching)
      for (const Step &S : P.Chosen->Change.Steps)
        if (&P.By->File == &File ? S.Kernels.empty() || S.Kernels.contains(K.Id)
                                 : File.reads(S.Changes))
          Read |= S.Traits ? S.Traits : P.Chosen->Change.Traits;
    Exempt.MemoryInstructions |= (Read & Unrolls) && !(Read & SelectsElements);
    std::string How = WasTimed ? Run->flaw(Input.Options.Allowed)
                               : worsening(Change, Limits, Exempt);
    if (WasTimed && How.empty())
      How = launchRisk(Change, Limits);
    if (How.empty())
      How = fastLaunchRisk(Change, Fixes);
    if (!How.empty())
      return Reject(How, Reaching);
  }
  return {};
}

static uint64_t distance(const Pick &P, const Location &Where) {
  uint64_t Least = UINT64_MAX;
  for (const Edit &E : P.Chosen->Change.edits())
    if (E.File == Where.File)
      Least =
          std::min<uint64_t>(Least, AbsoluteDifference(E.Offset, Where.Offset));
  return Least;
}

static Rejection misreadingOf(RebuildableFile &File, ArrayRef<Pick> Tried,
                              const Edits &Elsewhere) {
  std::vector<const Fix *> Changes;
  for (const Pick &P : Tried)
    Changes.push_back(&P.Chosen->Change);
  auto [Where, Reason] = File.refusalOfResult(Changes, Elsewhere);
  if (!Where)
    return {Reason};
  // The nearest edit is nearly always the cause, which spares a bisection.
  const Pick &Nearest =
      *llvm::min_element(Tried, [&](const Pick &A, const Pick &B) {
        return distance(A, Where) < distance(B, Where);
      });
  if (Tried.size() > 1)
    if (Rejection Alone = misreadingOf(File, Nearest, Elsewhere);
        !Alone.Reason.empty())
      return {Alone.Reason, {Nearest}};
  return {regfix::format("{0} ({1})", Reason, Where.brief())};
}

/// Does side by side what the confirmation of \p Changes needs in turn.
static void confirmAhead(FileSelection &Own, const Edits &Changes,
                         Judge *Launches) {
  RebuildableFile &File = Own.File;
  const std::function<void()> Tasks[] = {
      [&] { File.complaintsAbout(Changes); }, [&] { File.parseAhead(Changes); },
      [&] { File.buildAhead(Changes); },
      [&] {
        if (Launches)
          consumeError(
              Launches
                  ->evaluateOne({Changes, idsOf(Own.Measured), File.index()})
                  .takeError());
      }};
  forEachIndex(std::size(Tasks), std::size(Tasks),
               [&](size_t I) { Tasks[I](); });
}

/// Each file looks for the cause among the fixes that it reads, so that the
/// search parses and rebuilds no other file.
static Expected<Bans> rejectedByFiles(Reader Asked, ArrayRef<Pick> All,
                                      const ProjectSelectionInput &Input) {
  std::map<const Candidate *, Edits> Changes;
  for (const Pick &P : All)
    Changes[P.Chosen] = P.Chosen->Change.edits();
  Edits Together = editsIn(All);
  std::vector<RebuildableFile *> Readers;
  copy_if(Input.Files, std::back_inserter(Readers), [&](RebuildableFile *File) {
    if (!File->reads(Together))
      return false;
    if (any_of(All, [&](const Pick &P) { return &P.By->File == File; }))
      return Asked == Reader::Chooser;
    return Asked != Reader::Chooser &&
           File->isReachedBy(Together) == (Asked == Reader::Reached);
  });
  ProgressMeter Meter(Input.Progress, "confirming", Readers.size());
  auto ByFile = mapAll<Bans>(
      ArrayRef(Readers), Input.Threads, [&](RebuildableFile *File) {
        scope_exit Done([&] { Meter.finished(File->path()); });
        Picks Read = picksWhere(All, [&](const Pick &P) {
          return File->reads(Changes.at(P.Chosen));
        });
        auto Own =
            find_if(Input.Choices, [&](auto *C) { return &C->File == File; });
        if (Own != Input.Choices.end() && File->hasSpareCore() &&
            isMeasured(Input.Options.Mode))
          confirmAhead(**Own, editsIn(Read), Input.Launches);
        // Of two fixes that arrive at one symbol, the first has its way.
        Edits Elsewhere = editsIn(picksWhere(
            All.take_until(
                [&](const Pick &P) { return P.Chosen == Read.back().Chosen; }),
            [&](const Pick &P) { return !File->reads(Changes.at(P.Chosen)); }));
        auto Misread = firstRejected(Read, [&](auto Tried) {
          return misreadingOf(*File, Tried, Elsewhere);
        });
        if (!Misread || !Misread->empty() || !isMeasured(Input.Options.Mode))
          return Misread;
        return firstRejected(Read, [&](ArrayRef<Pick> Tried) {
          Rejection Found;
          if (File->isReachedBy(editsIn(Tried)))
            Found = worseningOf(*File,
                                Own == Input.Choices.end() ? File->rebuild({})
                                                           : (*Own)->Measured,
                                Tried, Input);
          if (Found.Reason.empty())
            Found.Reason = File->complaintsAbout(editsIn(Tried));
          return Found;
        });
      });
  if (!ByFile)
    return ByFile.takeError();
  Bans Found;
  for (Bans &Some : *ByFile)
    Found.merge(Some);
  return Found;
}

static Expected<Rejection> rejectionByCommand(ArrayRef<Pick> Tried,
                                              Judge &Command) {
  auto Answer = Command.evaluateOne({editsIn(Tried)});
  if (!Answer)
    return Answer.takeError();
  auto Slower = find_if(Answer->Runs,
                        [](auto &R) { return R.Speed && R.Speed->isSlower(); });
  if (!Answer->Problem.empty() || Slower == Answer->Runs.end())
    return Rejection{Answer->Problem};
  return Rejection{regfix::format("under --run, {0} is slower with it: {1}",
                                  Slower->subject(), Slower->Detail),
                   picksWhere(Tried, [&](const Pick &P) {
                     return any_of(
                         P.Chosen->From->KernelSymbols, [&](StringRef Symbol) {
                           return demangleSymbol(Symbol).Name == Slower->Kernel;
                         });
                   })};
}

/// \p Asked has the fixes that need not be asked about again.
static Bans refusedByOthers(ArrayRef<Pick> All, std::set<std::string> &Asked,
                            const ProjectSelectionInput &Input) {
  // Each file's fixes wait for the same parses, so a thread takes a file.
  MapVector<FileSelection *, Candidates> ByFile;
  for (auto [C, By] : All)
    if (Asked.insert(C->Change.identity()).second)
      ByFile[By].push_back(C);
  Bans Found;
  std::mutex Lock;
  ProgressMeter Meter(Input.Progress, "proving", ByFile.size());
  forEachIndex(ByFile.size(), Input.Threads, [&](size_t I) {
    const auto &[By, Chosen] = ByFile.begin()[I];
    scope_exit Done([&, File = &By->File] { Meter.finished(File->path()); });
    for (const Candidate *C : Chosen)
      if (std::string Reason = By->File.refusalByOthers(C->Change);
          !Reason.empty()) {
        std::scoped_lock Guard(Lock);
        Found[C->Change.identity()] = Reason;
      }
  });
  return Found;
}

Expected<Edits> selectForProject(const ProjectSelectionInput &Input) {
  Bans Banned;
  std::set<std::string> Asked;
  // Each pass bans a fix, so this ends.
  for (;;) {
    Picks All = compatiblePicks(Input.Choices);
    if (any_of(All, [](const Pick &P) {
          return concernsOtherFiles(P.Chosen->Change, P.By->File.path());
        }))
      Input.FindReaders();
    Expected<Bans> New = refusedByOthers(All, Asked, Input);
    // Each new choice costs all readers a parse, and some of them a build.
    for (Reader Kind : {Reader::Chooser, Reader::Reached, Reader::Other})
      if (New && New->empty())
        New = rejectedByFiles(Kind, All, Input);
    if (New && New->empty() && Input.Command)
      New = firstRejected(All, [&](auto Tried) {
        return rejectionByCommand(Tried, *Input.Command);
      });
    if (!New)
      return New.takeError();
    if (New->empty())
      return editsIn(All);
    Banned.merge(*New);
    forEachIndex(Input.Choices.size(), Input.Threads, [&](size_t I) {
      if (any_of(Input.Choices[I]->Chosen, [&](const Candidate *C) {
            return !reasonForBan(C->Change, Input.Choices[I]->File.path(),
                                 Banned)
                        .empty();
          }))
        Input.Choices[I]->choose(Banned);
    });
  }
}

} // namespace regfix
