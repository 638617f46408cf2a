//===- Includes.cpp - Who includes what, without compiling ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/Includes.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

/// Each "name" or <name> in a directive of \p Text. That is more than #include
/// lines: a #define may be what a computed #include names, and a mirror has to
/// give __has_include the same answers.
static Strings quotedInDirectives(StringRef Text) {
  namespace scan = clang::dependency_directives_scan;
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  Text.consume_front("\xEF\xBB\xBF");
  clang::scanSourceForDependencyDirectives(Text, Tokens, Directives);
  Strings Names;
  for (const scan::Token &T : Tokens) {
    if (!T.isOneOf(clang::tok::header_name, clang::tok::string_literal,
                   clang::tok::less))
      continue;
    StringRef Rest = Text.substr(T.Offset + 1).split('\n').first;
    size_t End = Rest.find_first_of("\">");
    if (End != 0 && End != StringRef::npos)
      Names.push_back(Rest.take_front(End).str());
  }
  return Names;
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

std::set<std::string> IncludeScanner::closure(const NvccCommand &Command) {
  std::scoped_lock Guard(Lock);
  std::set<std::string> Found;
  Strings Pending;
  auto Visit = [&](const std::string &Path) {
    const std::string &Real = resolve(Path);
    if (!Real.empty() && Found.insert(Real).second)
      Pending.push_back(Path);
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
  while (!Pending.empty()) {
    std::string Path = std::move(Pending.back());
    Pending.pop_back();
    for (const std::string &Name : namesIncludedBy(resolve(Path)))
      Include(Name, Path);
  }
  return Found;
}

} // namespace regfix
