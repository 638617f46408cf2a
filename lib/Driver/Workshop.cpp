//===- Workshop.cpp - Parses and builds the files of a project ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Workshop.h"
#include "Parser.h"
#include "regfix/Command/ClangCommand.h"
#include "llvm/ADT/ScopeExit.h"
#include <future>
#include <thread>

using namespace llvm;

namespace regfix {

Workshop::Workshop(const Database &Project, Configuration &Config,
                   const SessionOptions &Options, Snapshot &Sources)
    : Project(Project), Options(Options), Results(Options.CacheDirectory),
      Includes(Sources),
      Nvcc({Options.Nvcc, Options.TimeoutSeconds,
            [this](StringRef Function) { return providersOf(Function); }},
           Results, Includes),
      Config(Config), Files(Sources), FreeCores(Options.Jobs) {
  for (const Entry &E : Project.Entries) {
    Unit &U = Units.emplace_back();
    U.Listed = &E;
    U.Closure = Includes.closure(E.Command);
    U.Closure.insert(E.File);
  }
}

std::vector<NvccCommand> Workshop::providersOf(StringRef Function) {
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

Error Workshop::setUp(Unit &U) {
  if (!U.Listed->Problem.empty())
    return fail("{0}", U.Listed->Problem);
  if (!Files.get(U.file()))
    return readFile(U.file()).takeError();
  U.Command = U.Listed->Command;
  if (Error E = Config.settingsFor(U.file()).moveInto(U.Settings))
    return E;
  auto Tools = Options.Measure
                   ? Nvcc.toolkitFor(U.Command)
                   : inspectToolkit(Options.Nvcc.empty() ? U.Command.Compiler
                                                         : Options.Nvcc);
  if (!Tools)
    return Tools.takeError();
  U.Tools = *Tools;
  completeCommand(U.Command, U.Tools);
  if (U.Command.Architectures.empty())
    return fail("nvcc names no architecture to compile for");
  return Error::success();
}

Error Workshop::prepare(Unit &U) {
  std::call_once(U.Prepared, [&] { U.Problem = toString(setUp(U)); });
  return U.Problem.empty() ? Error::success() : fail("{0}", U.Problem);
}

Expected<View> Workshop::view(Unit &U, const Architecture *Arch,
                              const Patch &Sources) {
  Strings Arguments = clangCommand(U.Command, U.Tools, Arch);
  BuildTraits Traits = buildTraits(U.Command, U.Tools);
  Traits.Measured = Options.Measure;
  std::string Key = serialize(Arguments, Traits, U.Settings.Checks.key(),
                              contentStamp(U.Closure, Sources));
  if (auto Known = Results.load<View>(Key, Sources))
    return std::move(*Known);
  FreeCores.acquire();
  auto Result = parseFile(Arguments, Sources, U.Settings.Checks, Traits);
  FreeCores.release();
  if (!Result)
    return Result.takeError();
  Results.store(Key, Result->Result, Result->Inputs, Sources);
  return std::move(Result->Result);
}

/// Runs \p Work for all \p Items at once; the results keep their order.
template <typename Result, typename Item, typename Function>
static Expected<std::vector<Result>> gather(ArrayRef<Item> Items,
                                            Function Work) {
  std::vector<std::future<Expected<Result>>> Running;
  for (const Item &I : Items)
    Running.push_back(std::async(std::launch::async, Work, std::cref(I)));
  std::vector<Result> All;
  std::string Problem;
  for (auto &Future : Running) {
    if (Expected<Result> One = Future.get())
      All.push_back(std::move(*One));
    else
      Problem = toString(One.takeError());
  }
  if (!Problem.empty())
    return fail("{0}", Problem);
  return All;
}

static bool dependsOnArchitecture(const Unit &U, const Patch &Sources) {
  return any_of(U.Closure, [&](const std::string &File) {
    return !U.Tools.owns(File) &&
           Sources.base().text(File).contains("__CUDA_ARCH");
  });
}

Expected<Views> Workshop::deviceViews(Unit &U, const Patch &Sources) {
  std::vector<Architecture> Distinct;
  for (const Architecture &Arch : U.Command.Architectures)
    if (Distinct.empty() ||
        (dependsOnArchitecture(U, Sources) &&
         none_of(Distinct, [&](auto &A) { return A.Virtual == Arch.Virtual; })))
      Distinct.push_back(Arch);
  return gather<View>(ArrayRef(Distinct), [&](const Architecture &Arch) {
    return view(U, &Arch, Sources);
  });
}

Expected<Views> Workshop::allViews(Unit &U, const Patch &Sources) {
  auto All = deviceViews(U, Sources);
  if (All && dependsOnArchitecture(U, Sources))
    if (Error E = view(U, nullptr, Sources).moveInto(All->emplace_back()))
      return E;
  return All;
}

Expected<Kernels> Workshop::measure(Unit &U, const Patch &Sources) {
  auto PerArch = gather<Kernels>(
      ArrayRef(U.Command.Architectures), [&](const Architecture &Arch) {
        FreeCores.acquire();
        scope_exit Release([&] { FreeCores.release(); });
        return Nvcc.measure(U.Command, U.Tools, Arch, Sources);
      });
  if (!PerArch)
    return PerArch.takeError();
  Kernels All;
  for (Kernels &Some : *PerArch)
    std::ranges::move(Some, std::back_inserter(All));
  return All;
}

void Workshop::inParallel(size_t Count, function_ref<void(size_t)> Work) const {
  std::atomic<size_t> Next = 0;
  std::vector<std::jthread> Workers;
  while (Workers.size() < std::min<size_t>(Count, Options.Jobs))
    Workers.emplace_back([&] {
      for (size_t I = Next++; I < Count; I = Next++)
        Work(I);
    });
}

} // namespace regfix
