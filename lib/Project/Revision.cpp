//===- Revision.cpp - The sources at an earlier commit --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Revision.h"
#include "regfix/Measure/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace regfix {

static Expected<std::string> git(Strings Arguments, StringRef Directory = "") {
  auto Program = sys::findProgramByName("git");
  if (!Program)
    return fail("--since needs git, which is not on PATH");
  // Its warnings would be taken for its output.
  Arguments.insert(Arguments.begin(), {*Program, "-c", "core.safecrlf=false",
                                       "-c", "core.warnAmbiguousRefs=false"});
  auto Run = runProcess({Arguments, Directory.str()});
  if (!Run)
    return Run.takeError();
  if (!Run->Succeeded)
    return fail("{0}", StringRef(Run->Output).trim());
  return Run->Output;
}

bool isBisecting() {
  return !errorToBool(
      git({"rev-parse", "--verify", "refs/bisect/bad"}).takeError());
}

Expected<Revision> Revision::find(StringRef Name) {
  auto Root = git({"rev-parse", "--show-toplevel"});
  if (!Root)
    return fail("--since cannot read a repository here: {0}",
                toString(Root.takeError()));
  auto Commit = expectedToOptional(git(
      {"rev-parse", "--verify", "--end-of-options", Name.str() + "^{commit}"}));
  if (!Commit)
    return fail("--since: git knows no commit '{0}'", Name);

  Revision Found;
  Found.Name = Name;
  Found.Commit = StringRef(*Commit).trim();
  Found.Root = realPath(StringRef(*Root).drop_back());
  auto List = [&](const Strings &Arguments,
                  std::set<std::string> &To) -> Error {
    auto Names = git(Arguments, Found.Root);
    if (!Names)
      return Names.takeError();
    for (StringRef File : split(*Names, '\0'))
      if (!File.empty())
        To.insert(realPath(absolutePath(Found.Root, File)));
    return Error::success();
  };
  Strings Diff = {"diff", "--name-only", "--no-renames", "-z", Found.Commit},
          New = Diff;
  Diff.emplace_back("--");
  append_values(New, "--diff-filter=A", "--");
  if (Error E = joinErrors(
          List(Diff, Found.Changed),
          joinErrors(List(New, Found.Added),
                     List({"ls-files", "--others", "--exclude-standard", "-z"},
                          Found.Added))))
    return E;
  return Found;
}

static bool maySetFlags(StringRef File) {
  return is_contained({"CMakeLists.txt", "Makefile", "makefile", "meson.build",
                       "setup.py", ".clang-tidy"},
                      sys::path::filename(File)) ||
         is_contained({".cmake", ".mk"}, sys::path::extension(File));
}

bool Revision::differsIn(const std::set<std::string> &Files) const {
  auto Holds = [&](const std::string &Path) {
    auto Inside = Files.lower_bound(Path + "/");
    return Files.contains(Path) ||
           (Inside != Files.end() && isUnder(*Inside, Path));
  };
  return any_of(Changed, maySetFlags) ||
         any_of(concat<const std::string>(Changed, Added), Holds);
}

Expected<Patch> Revision::restore(Snapshot &Now,
                                  const std::set<std::string> &Files) const {
  Edits Changes;
  for (const std::string &File : Changed) {
    bool MayBeIncluded = is_contained(
        {".cu", ".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl"},
        sys::path::extension(File));
    if (lacks(File) || !isUnder(File, Root) ||
        !(MayBeIncluded || Files.contains(File)))
      continue;
    auto Text = git(
        {"cat-file", "blob", Commit + ":" + relativePath(File, Root)}, Root);
    if (!Text)
      return Text.takeError();
    Changes.push_back({.File = File,
                       .Length = static_cast<unsigned>(Now.text(File).size()),
                       .Text = *Text});
  }
  return Patch(Now).withUnformatted(Changes);
}

} // namespace regfix
