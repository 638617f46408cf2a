//===- Scope.cpp - The files that a run looks at --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Scope.h"
#include "regfix/Project/Revision.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

Strings listedFiles(Strings Paths, Project &Files) {
  std::vector<Unit *> Cuda = Files.cudaUnits();
  erase_if(Paths, [&](const std::string &Path) {
    std::string File = realPath(Path);
    if (any_of(Cuda, [&](const Unit *U) { return U->file() == File; }))
      return false;
    Files.completeClosures(Cuda);
    return none_of(Cuda,
                   [&](const Unit *U) { return U->Closure.contains(File); });
  });
  return Paths;
}

std::vector<Unit *> unitsReachedBy(ArrayRef<std::string> Paths,
                                   Project &Files) {
  std::vector<Unit *> Cuda = Files.cudaUnits();
  Files.completeClosures(Cuda);
  std::set<const Unit *> Reached;
  for (const std::string &Path : Paths) {
    std::string File = realPath(Path);
    bool IsRead = false;
    for (const Unit *U : Cuda)
      if (U->Closure.contains(File) || !U->IsClosureComplete ||
          any_of(U->Closure, [&](auto &F) {
            return hasComputedHasInclude(Files.sources().text(F));
          })) {
        IsRead |= U->Closure.contains(File);
        Reached.insert(U);
      }
    // Nothing says who read a file that is gone, or what a script makes.
    bool IsPlainCode = sys::fs::is_regular_file(Path) &&
                       !sys::fs::is_symlink_file(Path) &&
                       (IsRead || isCodeName(Path));
    if (!IsPlainCode && !isDocumentation(File))
      return Cuda;
  }
  bool ReachesLink =
      any_of(Reached, [](const Unit *U) { return U->isLinkedOnDevice(); });
  erase_if(Cuda, [&](const Unit *U) {
    return !Reached.contains(U) && !(ReachesLink && U->isLinkedOnDevice());
  });
  return Cuda;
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
