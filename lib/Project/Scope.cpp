//===- Scope.cpp - The files that a run looks at --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Scope.h"

using namespace llvm;

namespace regfix {

Strings listedFiles(Strings Files, const Database &Commands,
                    Snapshot &Sources) {
  IncludeScanner Includes(Sources);
  std::set<std::string> Listed;
  for (const Entry &E : Commands.Entries)
    if (E.IsCuda) {
      Listed.insert(E.File);
      Listed.merge(Includes.closure(E.Command));
    }
  erase_if(Files, [&](auto &File) { return !Listed.contains(realPath(File)); });
  return Files;
}

void keepChanged(std::vector<Unit *> &Units, const Revision &Base,
                 Snapshot &Sources) {
  // While bisecting, the database may list files of other commits.
  erase_if(Units, [&](const Unit *U) {
    return !Sources.get(U->file()) || !Base.differsIn(U->Closure);
  });
}

void keepWanted(std::vector<Unit *> &Units, Project &Files, Snapshot &Sources) {
  Strings Fragments = Files.Options.Wanted.fragments();
  erase_if(Units, [&](const Unit *U) {
    return none_of(Fragments, [&](StringRef Fragment) {
      return any_of(U->Closure,
                    [&](auto &File) {
                      return Sources.text(File).contains(Fragment);
                    }) ||
             Files.maySpell(*U, Fragment);
    });
  });
}

void keepShard(std::vector<Unit *> &Units, unsigned Index, unsigned Count,
               Snapshot &Sources) {
  // Even an empty file takes as long as this much code does.
  constexpr size_t Overhead = 16'000;
  std::set<std::pair<size_t, std::string>, std::greater<>> BySize;
  for (const Unit *U : Units)
    BySize.insert({Overhead + Sources.text(U->file()).size(), U->file()});
  std::vector<size_t> Loads(std::min<size_t>(Count, BySize.size()));
  std::set<std::string> Own;
  for (const auto &[Size, File] : BySize) {
    auto Lightest = min_element(Loads);
    *Lightest += Size;
    if (Lightest - Loads.begin() + 1 == Index)
      Own.insert(File);
  }
  erase_if(Units, [&](const Unit *U) { return !Own.contains(U->file()); });
}

} // namespace regfix
