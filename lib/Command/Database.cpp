//===- Database.cpp - The commands of a project ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/Database.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::tooling;

namespace regfix {

const char *const DatabaseAdvice =
    "To get a compile database with nvcc commands:\n"
    "  CMake:          enable the CUDA language and configure with "
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON\n"
    "  Make, FindCUDA: bear -- make -B\n"
    "  Ninja:          ninja -t compdb > compile_commands.json\n"
    "  setup.py:       bear -- python setup.py build_ext --force\n"
    "Or give the flags yourself: cuda-regfix file.cu -- -arch=sm_90 -Iinclude";

static Entry makeEntry(ArrayRef<std::string> Arguments, StringRef Directory,
                       StringRef File, bool IsCuda) {
  Entry Result{.File = realPath(sourcePath(Arguments, Directory, File)),
               .IsCuda = IsCuda};
  if (auto Command = (IsCuda ? parseNvccCommand
                             : parseHostCommand)(Arguments, Directory, File))
    Result.Command = std::move(*Command);
  else
    Result.Problem = toString(Command.takeError());
  return Result;
}

Expected<Database> loadDatabase(StringRef Path) {
  std::string File = Path.str();
  if (!sys::fs::is_regular_file(File))
    File += "/compile_commands.json";
  auto Bytes = readFile(File);
  if (!Bytes)
    return fail("{0}\n{1}", toString(Bytes.takeError()), DatabaseAdvice);
  StringRef Text = *Bytes;
  Text.consume_front("\xEF\xBB\xBF");
  // Clang reads the database as YAML, which lets a cut-off file pass.
  if (auto Checked =
          json::parse(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
      !Checked)
    return fail("'{0}' is not a valid compile database: {1}", File,
                toString(Checked.takeError()));
  std::string Problem;
  auto Commands = JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, JSONCommandLineSyntax::Gnu);
  if (!Commands)
    return fail("'{0}' is not a valid compile database: {1}", File, Problem);

  Database Result{.Directory = realPath(sys::path::parent_path(
                      absolutePath(realPath("."), File)))};
  StringSet<> Seen;
  for (const CompileCommand &C : Commands->getAllCompileCommands()) {
    Strings Arguments = unwrapKokkosCommand(C.CommandLine, C.Filename);
    Entry E = makeEntry(Arguments, absolutePath(Result.Directory, C.Directory),
                        C.Filename, isNvccCommand(Arguments, C.Filename));
    // A database also lists the generators and linkers that read a file.
    bool IsSource =
        E.IsCuda || is_contained({".c", ".cc", ".cpp", ".cxx", ".c++", ".C"},
                                 sys::path::extension(E.File));
    if (IsSource && Seen.insert(serialize(E.File, E.Command)).second)
      Result.Entries.push_back(std::move(E));
  }
  if (none_of(Result.Entries, [](const Entry &E) { return E.IsCuda; }))
    return fail("'{0}' has no nvcc commands\n{1}", File, DatabaseAdvice);
  return Result;
}

std::optional<std::string> findDatabase(StringRef Directory) {
  for (; !Directory.empty(); Directory = sys::path::parent_path(Directory))
    for (StringRef Below : {"", "/build"})
      if (sys::fs::exists(Directory + Below + "/compile_commands.json"))
        return (Directory + Below).str();
  return std::nullopt;
}

Expected<Database> databaseFromFlags(ArrayRef<std::string> Files,
                                     ArrayRef<std::string> Flags) {
  Strings Arguments = Flags;
  if (Flags.empty() || !sys::path::filename(Flags[0]).starts_with("nvcc"))
    Arguments.insert(Arguments.begin(), "nvcc");
  Database Result;
  for (const std::string &File : Files) {
    Entry E = makeEntry(Arguments, realPath("."), File, /*IsCuda=*/true);
    if (!E.Problem.empty())
      return fail("{0}", E.Problem);
    if (none_of(Result.Entries,
                [&](const Entry &Known) { return Known.File == E.File; }))
      Result.Entries.push_back(std::move(E));
  }
  return Result;
}

} // namespace regfix
