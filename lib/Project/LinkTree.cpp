//===- LinkTree.cpp - A view of the disk with some folders replaced -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/LinkTree.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

LinkTree::LinkTree(ScratchDirectory Folder) : Scratch(std::move(Folder)) {
  fill("/");
}

void LinkTree::fill(StringRef Folder) {
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure, false), End;
       It != End && !Failure; It.increment(Failure))
    (void)sys::fs::create_link(It->path(), prefix() + It->path());
}

bool LinkTree::expand(StringRef Folder) {
  if (Folder.size() <= 1)
    return true;
  if (!expand(sys::path::parent_path(Folder)))
    return false;
  std::string Own = prefix() + Folder.str();
  bool IsLink = sys::fs::is_symlink_file(Own);
  if (IsLink && (realPath(Own) != Folder || sys::fs::remove(Own)))
    return false;
  if (sys::fs::create_directory(Own) || !sys::fs::is_directory(Own))
    return false;
  if (IsLink)
    fill(Folder);
  return true;
}

bool LinkTree::clear(StringRef Path) {
  return expand(sys::path::parent_path(Path)) &&
         !sys::fs::remove(prefix() + Path);
}

void LinkTree::borrow(StringRef Path) {
  if (!sys::fs::exists(prefix() + Path) && expand(sys::path::parent_path(Path)))
    (void)sys::fs::create_link(Path, prefix() + Path);
}

bool LinkTree::isRedirected(StringRef Path) const {
  return !isUnder(Path, prefix()) && any_of(Redirected, [&](StringRef Folder) {
    return isUnder(Path, Folder);
  });
}

std::string LinkTree::original(StringRef Text) const {
  return join(split(Text, prefix()), "");
}

std::string LinkTree::relocated(StringRef Given) const {
  std::string Path = original(Given);
  // The rest stays as it is spelled, since the links in it may differ here.
  for (size_t End = 0; Path.starts_with('/') && End < Path.size();) {
    End = std::min(Path.find('/', End + 1), Path.size());
    if (std::string Real = realPath(Path.substr(0, End)); isRedirected(Real))
      return prefix() + Real + Path.substr(End);
  }
  return Path;
}

std::string LinkTree::relocatedText(StringRef Given) const {
  std::string Text = original(Given), Result;
  auto IsInName = [](char C) {
    return isIdentifierChar(C) || C == '.' || C == '-' || C == '+';
  };
  for (size_t At = 0; At < Text.size(); Result += Text[At++]) {
    if (Text[At] != '/')
      continue;
    // An option may stand right in front of a path, but no other folder may.
    StringRef Before = StringRef(Text).take_front(At);
    size_t Word = Before.size();
    while (Word != 0 && IsInName(Before[Word - 1]))
      --Word;
    bool IsStart = (Word == At || Before[Word] == '-') &&
                   !Before.take_front(Word).ends_with("/");
    if (IsStart && any_of(Redirected, [&](StringRef Folder) {
          StringRef Rest = StringRef(Text).substr(At);
          return Rest.consume_front(Folder) &&
                 (Rest.empty() || !IsInName(Rest[0]));
        }))
      Result += prefix();
  }
  return Result;
}

static NvccCommand withPaths(NvccCommand Command,
                             function_ref<std::string(StringRef)> OfPath,
                             function_ref<std::string(StringRef)> OfText) {
  for (std::string *Path :
       {&Command.File, &Command.Compiler, &Command.HostCompiler})
    *Path = OfPath(*Path);
  for (std::string &Path :
       concat<std::string>(Command.IncludeDirs, Command.SystemDirs,
                           Command.QuoteDirs, Command.PreIncludes))
    Path = OfPath(Path);
  for (std::string &Flag : concat<std::string>(
           Command.Macros, Command.HostFlags, Command.DeviceFlags))
    Flag = OfText(Flag);
  return Command;
}

NvccCommand LinkTree::relocated(NvccCommand Command) const {
  return withPaths(
      std::move(Command), [&](StringRef Path) { return relocated(Path); },
      [&](StringRef Text) { return relocatedText(Text); });
}

NvccCommand LinkTree::original(NvccCommand Command) const {
  auto Strip = [&](StringRef Text) { return original(Text); };
  return withPaths(std::move(Command), Strip, Strip);
}

} // namespace regfix
