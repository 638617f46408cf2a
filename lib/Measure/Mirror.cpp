//===- Mirror.cpp - A private copy of the sources, with edits -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Mirror.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

static void copyLink(StringRef Root, StringRef Link) {
  std::string Copy = Root.str() + realPath(sys::path::parent_path(Link));
  (void)sys::fs::create_directories(Copy);
  // A link that is there already is the same link.
  (void)sys::fs::create_link(Root + realPath(Link),
                             Copy + "/" + sys::path::filename(Link));
}

/// Makes \p Path work under \p Root as it is spelled.
static void copyRoute(StringRef Root, StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path)) {
    if (sys::fs::is_directory(Path))
      (void)sys::fs::create_directories(Root + realPath(Path));
    if (sys::fs::is_symlink_file(Path))
      copyLink(Root, Path);
  }
}

Error createMirror(StringRef Root, ArrayRef<std::string> Files,
                   const NvccCommand &Command, const Patch &Sources) {
  std::set<std::string> Directories, Searched;
  auto AddWithParents = [&](StringRef Directory) {
    Searched.insert(Directory.str());
    for (; Directory.size() > 1; Directory = sys::path::parent_path(Directory))
      Directories.insert(Directory.str());
  };
  for (const std::string &File : Files) {
    StringRef Directory = sys::path::parent_path(File);
    AddWithParents(Directory);
    if (auto Failure = sys::fs::create_directories(Root + Directory))
      return createFileError(Root + Directory, Failure);
    if (Error E = writeFile(Root + File, Sources.text(File)))
      return E;
  }
  copyRoute(Root, Command.File);
  AddWithParents(realPath(sys::path::parent_path(Command.File)));
  for (const std::string &Path :
       concat<const std::string>(Command.QuoteDirs, Command.IncludeDirs,
                                 Command.SystemDirs, Command.PreIncludes)) {
    copyRoute(Root, Path);
    AddWithParents(realPath(Path));
  }
  for (const std::string &Directory : Directories) {
    std::error_code Failure;
    for (sys::fs::directory_iterator It(Directory, Failure, false), End;
         It != End && !Failure; It.increment(Failure))
      if (It->type() == sys::fs::file_type::symlink_file)
        copyLink(Root, It->path());
      else if (It->type() == sys::fs::file_type::directory_file &&
               Searched.contains(Directory))
        // For #include "empty/../x.h".
        (void)sys::fs::create_directory(Root + It->path());
  }
  return Error::success();
}

} // namespace regfix
