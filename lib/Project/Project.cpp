//===- Project.cpp - Parses and builds the project's files ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Project.h"
#include "Parser.h"
#include "regfix/Command/ClangCommand.h"
#include "regfix/Core/Parallel.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

Project::Project(const Database &Commands, Configuration &Config,
                 const ProjectOptions &Options, Snapshot &Sources)
    : Commands(Commands), Options(Options), Includes(Sources), Config(Config),
      Files(Sources), Results(Options.CacheDirectory),
      Runner(Options.Jobs, Options.TimeoutSeconds),
      Nvcc({Options.Nvcc,
            [this](StringRef Function) { return providersOf(Function); }},
           Runner, Results, Includes) {
  for (const Entry &E : Commands.Entries) {
    Unit &U = Units.emplace_back();
    U.Listed = &E;
    U.Closure = Includes.closure(E.Command);
    U.Closure.insert(E.File);
  }
}

Expected<std::vector<Unit *>> Project::unitsFor(ArrayRef<std::string> Paths) {
  std::vector<Unit *> Cuda, Selected;
  for (Unit &U : Units)
    if (U.Listed->IsCuda)
      Cuda.push_back(&U);
  for (const std::string &Given : Paths) {
    if (!sys::fs::is_regular_file(Given))
      return fail("'{0}': no such file", Given);
    std::string File = realPath(Given);
    bool IsListed = any_of(Cuda, [&](Unit *U) { return U->file() == File; });
    bool Found = false;
    for (Unit *U : Cuda)
      if (IsListed ? U->file() == File : U->Closure.contains(File)) {
        Found = true;
        if (!is_contained(Selected, U))
          Selected.push_back(U);
      }
    if (!Found)
      return fail("no nvcc command in '{0}/compile_commands.json' compiles or "
                  "includes '{1}'",
                  Commands.Directory, Given);
  }
  if (Paths.empty())
    Selected = Cuda;
  for (const Unit *U : Selected) {
    auto Settings = Config.settingsFor(U->file());
    if (!Settings)
      return Settings.takeError();
    if (Settings->Checks.Enabled.empty() && Selected.size() == 1)
      return fail("no checks are enabled; --list-checks shows their names");
  }
  return Selected;
}

std::vector<NvccCommand> Project::providersOf(StringRef Function) {
  std::vector<NvccCommand> Found;
  for (const Unit &U : Units) {
    const NvccCommand &Command = U.Listed->Command;
    if (U.Listed->IsCuda &&
        (Command.Relocatable || Command.LinkTimeOptimized) &&
        mentions(Files.text(U.file()), Function))
      Found.push_back(Command);
  }
  return Found;
}

Error Project::setUp(Unit &U) {
  if (!U.Listed->Problem.empty())
    return fail("{0}", U.Listed->Problem);
  if (!Files.get(U.file()))
    return readFile(U.file()).takeError();
  U.Command = U.Listed->Command;
  if (Error E = Config.settingsFor(U.file()).moveInto(U.Settings))
    return E;
  auto Tools = Options.Measure
                   ? Nvcc.toolchainFor(U.Command)
                   : inspectToolchain(Options.Nvcc.empty() ? U.Command.Compiler
                                                           : Options.Nvcc);
  if (!Tools)
    return Tools.takeError();
  U.Tools = *Tools;
  completeCommand(U.Command, U.Tools);
  if (U.Command.Architectures.empty())
    return fail("nvcc names no architecture to compile for");
  return Error::success();
}

Error Project::prepare(Unit &U) {
  std::call_once(U.Prepared, [&] { U.Problem = toString(setUp(U)); });
  return U.Problem.empty() ? Error::success() : fail("{0}", U.Problem);
}

Expected<View> Project::view(Unit &U, const Architecture *Arch,
                             const Patch &Sources) {
  Strings Arguments = clangCommand(U.Command, U.Tools, Arch);
  BuildTraits Traits = buildTraits(U.Command, U.Tools);
  Traits.Measured = Options.Measure;
  std::string Key = serialize(Arguments, Traits, U.Settings.Checks.key(),
                              contentStamp(U.Closure, Sources));
  if (auto Known = Results.load<View>(Key, Sources))
    return std::move(*Known);
  auto Result = Runner.onCore(
      [&] { return parseFile(Arguments, Sources, U.Settings.Checks, Traits); });
  if (!Result)
    return Result.takeError();
  Results.store(Key, Result->Result, Result->Inputs, Sources);
  return std::move(Result->Result);
}

Expected<Views> Project::deviceViews(Unit &U, const Patch &Sources) {
  Views All(1);
  if (Error E =
          view(U, &U.Command.Architectures.front(), Sources).moveInto(All[0]))
    return E;
  std::set<std::string> Seen = {U.Command.Architectures.front().Virtual};
  std::vector<const Architecture *> Others;
  for (const Architecture &Arch : U.Command.Architectures)
    if (All[0].DependsOnArchitecture && Seen.insert(Arch.Virtual).second)
      Others.push_back(&Arch);
  auto More = mapAll<View>(
      ArrayRef(Others), Options.Jobs,
      [&](const Architecture *Arch) { return view(U, Arch, Sources); });
  if (!More)
    return More;
  std::ranges::move(*More, std::back_inserter(All));
  return All;
}

Expected<Views> Project::allViews(Unit &U, const Patch &Sources) {
  auto All = deviceViews(U, Sources);
  if (All && All->front().DependsOnArchitecture)
    if (Error E = view(U, nullptr, Sources).moveInto(All->emplace_back()))
      return E;
  return All;
}

Expected<Kernels> Project::measure(Unit &U, const Variant &Built) {
  auto PerArch =
      mapAll<Kernels>(ArrayRef(U.Command.Architectures), Options.Jobs,
                      [&](const Architecture &Arch) {
                        return Nvcc.measure({U.Command, U.Tools, Arch, Built});
                      });
  if (!PerArch)
    return PerArch.takeError();
  Kernels All;
  for (Kernels &Some : *PerArch)
    std::ranges::move(Some, std::back_inserter(All));
  return All;
}

} // namespace regfix
