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

bool Round::banUnsound(ArrayRef<Pick> Picks) {
  size_t Before = Banned.size();
  for (auto [C, By] : Picks)
    if (Vetted.insert(C->Change.identity()).second)
      if (std::string Reason =
              objectionFromOtherFiles(C->Change, By->U, Shop, Sources);
          !Reason.empty())
        Banned[C->Change.identity()] = Reason;
  return Banned.size() != Before;
}

std::string Round::worseningAnywhere(const Patch &Edited,
                                     ArrayRef<Pick> Picks) {
  Edits Changes = editsIn(Picks);
  Strings Reasons(Shop.Units.size());
  Shop.inParallel(Reasons.size(), [&](size_t I) {
    Unit &U = Shop.Units[I];
    if (!U.Listed->IsCuda || !U.reads(Changes) ||
        contentStamp(U.Closure, Edited) == contentStamp(U.Closure, Sources))
      return;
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
    bool Tuned = any_of(Picks, [&](const Pick &P) {
      return P.first->tradesOccupancy() && U.reads(P.first->Change.edits());
    });
    Reasons[I] = E ? toString(std::move(E))
                   : worsening(Pairs, Budget(U.Settings.Checks), Tuned);
    if (!Reasons[I].empty())
      Reasons[I] = format("rebuilding '{0}': {1}",
                          sys::path::filename(U.file()), Reasons[I]);
  });
  auto First =
      find_if(Reasons, [](const std::string &R) { return !R.empty(); });
  return First == Reasons.end() ? "" : *First;
}

/// Bisects to the first fix with which \p Objects has something to say.
Expected<bool> Round::banGuilty(ArrayRef<Pick> Picks,
                                const Objection &Objects) {
  size_t Good = 0, Bad = Picks.size();
  std::string Reason;
  for (size_t Count = Bad; Count != Good; Count = Good + (Bad - Good) / 2) {
    auto Edited = Sources.with(editsIn(Picks.take_front(Count)));
    auto Verdict = Edited ? Objects(*Edited) : Edited.takeError();
    if (!Verdict)
      return Verdict.takeError();
    (Verdict->empty() ? Good : Bad) = Count;
    if (!Verdict->empty())
      Reason = *Verdict;
  }
  if (!Reason.empty())
    Banned[Picks[Bad - 1].first->Change.identity()] = Reason;
  return !Reason.empty();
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
    bool Again = banUnsound(Picks);
    if (!Again && Shop.Options.Measure)
      if (Error E = banGuilty(Picks, [&](const Patch &Edited) {
                      return worseningAnywhere(Edited, Picks);
                    }).moveInto(Again))
        return E;
    if (!Again && Shop.Options.Workload)
      if (Error E = banGuilty(Picks, Shop.Options.Workload).moveInto(Again))
        return E;
    if (!Again) {
      Made = editsIn(Picks);
      return Error::success();
    }
    Shop.inParallel(Proposals.size(), [&](size_t I) {
      if (any_of(Proposals[I]->Chosen, [&](const Candidate *C) {
            return Banned.contains(C->Change.identity());
          }))
        Proposals[I]->choose(Banned);
    });
  }
}

} // namespace regfix
