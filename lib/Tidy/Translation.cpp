//===- Translation.cpp - nvcc's commands for Clang tools ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Tidy/Translation.h"
#include "regfix/Command/ClangCommand.h"
#include "regfix/Core/OutputFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace clang::tooling;

namespace regfix {

/// Clang tools make one pass over a file: here, for its first architecture.
static Expected<Strings> translate(NvccCommand Command, StringRef Nvcc = "") {
  auto Tools = inspectToolchain(Nvcc.empty() ? Command.Compiler : Nvcc);
  if (!Tools)
    return Tools.takeError();
  completeCommand(Command, *Tools);
  return clangCommand(Command, *Tools, &Command.Architectures.front());
}

/// A project's own database may also include our header, but no build runs in
/// the root folder.
static bool isExported(StringRef Text) {
  auto Parsed = expectedToOptional(json::parse(Text));
  const json::Array *Entries = Parsed ? Parsed->getAsArray() : nullptr;
  return Entries && all_of(*Entries, [](const json::Value &Entry) {
           const json::Object *Fields = Entry.getAsObject();
           return Fields && Fields->getString("directory") == "/" &&
                  format("{0}", Entry).find("nvcc_dialect.h") !=
                      std::string::npos;
         });
}

Error exportDatabase(const Database &Project, StringRef Nvcc,
                     StringRef Directory) {
  if (realPath(Directory) == Project.Directory)
    return fail("exporting to '{0}' would overwrite the project's own "
                "compile_commands.json",
                Directory);
  json::Array Commands;
  for (const Entry &E : Project.Entries) {
    if (!E.IsCuda)
      continue;
    if (!E.Problem.empty())
      return fail("{0}: {1}", E.File, E.Problem);
    auto Arguments = translate(E.Command, Nvcc);
    if (!Arguments)
      return Arguments.takeError();
    if (!json::isUTF8(join(*Arguments, " ")))
      return fail("{0}: JSON cannot hold its command, which is not UTF-8",
                  E.File);
    // All paths in the command are absolute.
    Commands.push_back(json::Object{{"directory", "/"},
                                    {"file", E.Command.File},
                                    {"arguments", json::Array(*Arguments)}});
  }
  if (std::error_code Failure = sys::fs::create_directories(Directory))
    return fail("cannot create '{0}': {1}", Directory, Failure.message());
  return writeOutput((Directory + "/compile_commands.json").str(),
                     format("{0:2}\n", json::Value(std::move(Commands))),
                     {"an exported database", isExported});
}

namespace {

class TranslatedDatabase : public CompilationDatabase {
public:
  explicit TranslatedDatabase(std::unique_ptr<CompilationDatabase> Original)
      : Original(std::move(Original)) {}

  std::vector<std::string> getAllFiles() const override {
    return Original->getAllFiles();
  }

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    std::vector<CompileCommand> Commands = Original->getCompileCommands(File);
    for (CompileCommand &C : Commands)
      if (isNvccCommand(unwrapKokkosCommand(C.CommandLine, C.Filename),
                        C.Filename))
        logAllUnhandledErrors(translateInPlace(C), errs(), File + ": ");
    return Commands;
  }

private:
  static Error translateInPlace(CompileCommand &C) {
    auto Command = parseNvccCommand(C.CommandLine, C.Directory, C.Filename);
    if (!Command)
      return Command.takeError();
    return translate(*Command).moveInto(C.CommandLine);
  }

  std::unique_ptr<CompilationDatabase> Original;
};

} // namespace

std::unique_ptr<CompilationDatabase>
translateNvccCommands(std::unique_ptr<CompilationDatabase> Original) {
  return std::make_unique<TranslatedDatabase>(std::move(Original));
}

} // namespace regfix
