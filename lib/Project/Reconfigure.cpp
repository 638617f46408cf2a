//===- Reconfigure.cpp - Configures a checkout as a build folder was ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reconfigure.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

/// The calls of option() and set(... CACHE ...) in the file \p Path.
static std::set<std::string> cacheDeclarations(const std::string &Path) {
  std::set<std::string> Calls;
  if (!Path.ends_with("CMakeLists.txt") && !Path.ends_with(".cmake"))
    return Calls;
  std::string Text = expectedToOptional(readFile(Path)).value_or("");
  for (StringRef Call : split(Text, ')'))
    if (auto [Command, Arguments] = Call.split('(');
        Command.rtrim().ends_with_insensitive("option") ||
        mentions(Arguments, "CACHE"))
      Calls.insert(Arguments.trim().str());
  return Calls;
}

/// The cache does not say who has set a variable. One whose declaration differs
/// is left to the checkout's own default.
static std::set<std::string> redeclared(const LinkTree &Tree,
                                        ArrayRef<FileChange> Changes) {
  Strings Differing;
  for (const FileChange &Change : Changes)
    std::ranges::set_symmetric_difference(
        cacheDeclarations(Tree.prefix() + Change.There),
        cacheDeclarations(Change.Here), std::back_inserter(Differing));
  std::set<std::string> Names;
  for (StringRef Arguments : Differing)
    Names.insert(Arguments.take_while(isIdentifierChar).str());
  return Names;
}

Strings cmakeCommandFor(const LinkTree &Tree, const std::string &Build,
                        ArrayRef<FileChange> Changes) {
  std::string Cache =
      expectedToOptional(readFile(Build + "/CMakeCache.txt")).value_or("");
  std::set<std::string> Redeclared = redeclared(Tree, Changes);
  StringMap<std::string> Internal;
  Strings Settings;
  for (StringRef Line : split(Cache, '\n')) {
    auto [Key, Value] = Line.rtrim('\r').split('=');
    auto [Name, Type] = Key.split(':');
    if (Line.starts_with("#") || Line.starts_with("//") || Type.empty() ||
        Redeclared.contains(Name.str()))
      continue;
    if (Type == "INTERNAL" || Type == "STATIC") {
      Internal[Name] = Value;
      continue;
    }
    // Programs and packages that were installed below the sources stay where
    // they are. Any other folder may be one that CMake writes to.
    std::string Moved = Value.starts_with("/") && !Value.contains(';')
                            ? Tree.relocated(Value)
                            : Tree.relocatedText(Value);
    bool IsInstalled =
        !isUnder(realPath(Value), Build) && !sys::fs::exists(Moved) &&
        (Type == "FILEPATH" || Name.ends_with("_COMPILER") ||
         Value.contains("/site-packages/") || Value.contains("/cmake/"));
    Settings.push_back(
        regfix::format("-D{0}={1}", Key, IsInstalled ? Value : Moved));
  }
  std::string Source = Tree.relocated(Internal["CMAKE_HOME_DIRECTORY"]);
  if (!isUnder(Source, Tree.prefix()))
    return {};
  Strings Command = {Internal["CMAKE_COMMAND"],
                     "-S",
                     Source,
                     "-B",
                     Tree.prefix() + Build,
                     "-G",
                     Internal["CMAKE_GENERATOR"]};
  append_range(Command, Settings);
  Command.emplace_back("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  return Command;
}

} // namespace regfix
