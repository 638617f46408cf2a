//===- Includes.cpp - Who includes what, without compiling ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/Includes.h"
#include "regfix/Sources/Directives.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

bool isHeaderName(StringRef Path) {
  return is_contained(
      {".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tcc", ".tpp"},
      sys::path::extension(Path));
}

bool isCodeName(StringRef Path) {
  return isHeaderName(Path) ||
         is_contained({".cu", ".c", ".cc", ".cpp", ".cxx"},
                      sys::path::extension(Path));
}

const Strings &IncludeScanner::namesIncludedBy(StringRef Path) {
  auto [Known, IsNew] = Names.try_emplace(Path);
  if (IsNew)
    Known->second = quotedInDirectives(Files.text(Path));
  return Known->second;
}

const std::string &IncludeScanner::resolve(const std::string &Path) {
  auto [Known, IsNew] = RealPaths.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    Known->second = realPath(Path);
  return Known->second;
}

std::set<std::string> IncludeScanner::closure(const NvccCommand &Command,
                                              const Patch *Edited) {
  std::scoped_lock Guard(Lock);
  std::set<std::string> Found;
  // Each as it is spelled, and its real path.
  std::vector<std::pair<std::string, std::string>> Pending;
  auto Visit = [&](const std::string &Path) {
    const std::string &Real = resolve(Path);
    if (!Real.empty() && Found.insert(Real).second)
      Pending.emplace_back(Path, Real);
    return !Real.empty();
  };
  auto Include = [&](StringRef Name, StringRef From) {
    Visit(absolutePath(sys::path::parent_path(From), Name));
    for (const std::string &Directory : concat<const std::string>(
             Command.QuoteDirs, Command.IncludeDirs, Command.SystemDirs))
      if (Visit(absolutePath(Directory, Name)))
        break;
  };
  Visit(Command.File);
  for (const std::string &Name : Command.PreIncludes)
    Include(Name, Command.File);
  for (StringRef Macro : Command.Macros)
    if (StringRef Value = Macro.split('=').second;
        Value.starts_with("<") || Value.starts_with("\""))
      Include(Value.trim("<>\""), Command.File);
  while (!Pending.empty()) {
    auto [Path, Real] = std::move(Pending.back());
    Pending.pop_back();
    for (const std::string &Name : namesIncludedBy(Real))
      Include(Name, Path);
    if (Edited && Edited->files().contains(Real))
      for (const std::string &Name : quotedInDirectives(Edited->text(Real)))
        Include(Name, Path);
  }
  return Found;
}

} // namespace regfix
