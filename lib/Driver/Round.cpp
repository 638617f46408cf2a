//===- Round.cpp - One set of fixes for the whole project -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Round.h"
#include "Vetting.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

template <typename Picks> static Edits editsIn(const Picks &All) {
  Edits Changes;
  for (const auto &[Chosen, By] : All)
    append_range(Changes, Chosen->Change.edits());
  return Changes;
}

/// Where two files want different edits to one header, the first has its way
/// and the other decides again in the next round.
std::vector<Round::Pick> Round::compatiblePicks() const {
  std::vector<Pick> Picks;
  std::map<std::string, std::vector<Pick>> ByFile;
  for (const auto &P : Proposals) {
    std::set<std::string> Edited;
    for (const Edit &E : editsOf(P->Chosen))
      Edited.insert(E.File);
    for (const Candidate *C : P->Chosen)
      if (none_of(Edited, [&](const std::string &File) {
            return any_of(ByFile[File], [&](const Pick &Other) {
              return Other.second != P.get() && C->conflictsWith(*Other.first);
            });
          })) {
        Picks.emplace_back(C, P.get());
        for (const std::string &File : Edited)
          ByFile[File].push_back(Picks.back());
      }
  }
  return Picks;
}

Bans Round::unsound(ArrayRef<Pick> Picks) {
  Bans Found;
  for (auto [C, By] : Picks)
    if (Vetted.insert(C->Change.identity()).second)
      if (std::string Reason =
              objectionFromOtherFiles(C->Change, By->U, Shop, Sources);
          !Reason.empty())
        Found[C->Change.identity()] = Reason;
  return Found;
}

/// Bisects to the first fix that \p Review objects to.
Expected<Bans> Round::findGuilty(std::vector<Pick> Picks,
                                 const Reviewer &Review) const {
  Objection Last;
  size_t Good = 0, Bad = Picks.size();
  for (size_t Count = Bad; Count != Good; Count = Good + (Bad - Good) / 2) {
    auto Edited = Sources.with(editsIn(ArrayRef(Picks).take_front(Count)));
    auto Verdict = Edited ? Review(*Edited) : Edited.takeError();
    if (!Verdict)
      return Verdict.takeError();
    if (Verdict->Reason.empty()) {
      Good = Count;
      continue;
    }
    Last = *Verdict;
    Picks.resize(Count);
    // Only the fixes that a kernel runs can have changed it.
    auto IsElsewhere = [&](const Pick &P) {
      return none_of(P.first->From->Kernels, [&](StringRef Name) {
        return mentions(Last.Kernel, Name);
      });
    };
    if (Good == 0 && !all_of(Picks, IsElsewhere))
      erase_if(Picks, IsElsewhere);
    Bad = Picks.size();
  }
  if (Last.Reason.empty())
    return Bans();
  return Bans{{Picks[Bad - 1].first->Change.identity(), Last.Reason}};
}

Objection Round::worseningOf(Unit &U, const Patch &Edited,
                             ArrayRef<Pick> Picks) const {
  auto Own = find_if(Proposals, [&](auto &P) { return &P->U == &U; });
  Kernels Before, After;
  std::vector<Comparison> Pairs;
  Error E = Shop.prepare(U);
  if (!E && Own != Proposals.end())
    Before = (*Own)->Measured;
  else if (!E)
    E = Shop.measure(U, Sources).moveInto(Before);
  if (!E)
    E = Shop.measure(U, Edited).moveInto(After);
  if (!E)
    E = compare(Before, After, [](auto &) { return true; }).moveInto(Pairs);
  Objection Found{toString(std::move(E))};

  Budget Limits(U.Settings.Checks, Shop.Options.Allowed);
  for (auto [K, C] : zip(Before, Pairs)) {
    // Another file's fix does not know which of these kernels run it.
    Candidates Reaching;
    for (auto [Chosen, By] : Picks)
      if (&By->U != &U || Chosen->From->Kernels.contains(K.BaseName))
        Reaching.push_back(Chosen);
    if (Found.Reason.empty())
      Found = {worsening(C, Limits, Leeway(Reaching)), C.Kernel};
  }
  if (!Found.Reason.empty())
    Found.Reason = format("rebuilding '{0}': {1}",
                          sys::path::filename(U.file()), Found.Reason);
  return Found;
}

/// Each file looks for the culprit among the fixes that it reads, so that the
/// search rebuilds no other file.
Expected<Bans> Round::worsenAnyFile(ArrayRef<Pick> Picks) const {
  std::vector<Bans> ByUnit(Shop.Units.size());
  Strings Problems(ByUnit.size());
  std::vector<Edits> ByPick;
  for (const Pick &P : Picks)
    ByPick.push_back(P.first->Change.edits());
  Shop.inParallel(ByUnit.size(), [&](size_t I) {
    Unit &U = Shop.Units[I];
    std::vector<Pick> Read;
    for (auto [P, Changes] : zip(Picks, ByPick))
      if (U.Listed->IsCuda && U.reads(Changes))
        Read.push_back(P);
    Problems[I] = toString(findGuilty(Read, [&](const Patch &Edited) {
                             return worseningOf(U, Edited, Read);
                           }).moveInto(ByUnit[I]));
  });
  Bans All;
  for (auto [Found, Problem] : zip(ByUnit, Problems)) {
    if (!Problem.empty())
      return fail("{0}", Problem);
    All.merge(Found);
  }
  return All;
}

Error Round::run(ArrayRef<Unit *> Units, std::vector<Note> &Failures) {
  Proposals.resize(Units.size());
  Strings Problems(Units.size());
  std::atomic<size_t> Done = 0;
  Shop.inParallel(Units.size(), [&](size_t I) {
    auto P = std::make_unique<Proposal>(*Units[I], Shop, Sources);
    Problems[I] = toString(P->load());
    if (Problems[I].empty()) {
      P->choose(Banned);
      Proposals[I] = std::move(P);
    }
    if (Shop.Options.Progress)
      Shop.Options.Progress(++Done, Units.size(), Units[I]->file());
  });
  for (auto [U, Problem] : zip(Units, Problems))
    if (!Problem.empty())
      Failures.push_back({{U->file()}, Problem});
  erase(Proposals, nullptr);

  // Each pass bans a fix, so this ends.
  for (;;) {
    std::vector<Pick> Picks = compatiblePicks();
    Expected<Bans> New = unsound(Picks);
    if (New && New->empty() && Shop.Options.Measure)
      New = worsenAnyFile(Picks);
    if (New && New->empty() && Shop.Options.Workload)
      New = findGuilty(Picks, Shop.Options.Workload);
    if (!New)
      return New.takeError();
    if (New->empty()) {
      Made = editsIn(Picks);
      return Error::success();
    }
    Banned.merge(*New);
    Shop.inParallel(Proposals.size(), [&](size_t I) {
      if (any_of(Proposals[I]->Chosen, [&](const Candidate *C) {
            return Banned.contains(C->Change.identity());
          }))
        Proposals[I]->choose(Banned);
    });
  }
}

} // namespace regfix
