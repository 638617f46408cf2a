//===- Builder.cpp - Measures files, edited or not ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Measure/Builder.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Frame/PtxLiveness.h"
#include "regfix/Measure/Process.h"

using namespace llvm;

namespace regfix {
namespace {
/// What the cache keeps of a measurement.
struct Measurement {
  Kernels Result;
  /// The functions that other files had to supply, and the commands that the
  /// project offered for them.
  Strings Sought;
  std::string Offered;
};
} // namespace

static std::string offeredFor(const Strings &Functions,
                              const BuildOptions &Options,
                              const Patch &Sources) {
  std::string All;
  for (const std::string &Function : Functions)
    All += serialize(Options.Providers(Function, Sources));
  return digest(All);
}

Expected<Toolchain> Builder::toolchainFor(const NvccCommand &Command) {
  auto Nvcc = findNvcc(Options.Nvcc.empty() ? Command.Compiler : Options.Nvcc);
  if (!Nvcc)
    return Nvcc.takeError();
  std::string Key =
      serialize(*Nvcc, Command.HostCompiler, Command.ArchitectureSet);
  std::scoped_lock Guard(Lock);
  if (auto Known = Toolchains.find(Key); Known != Toolchains.end())
    return Known->second;
  auto Tools = Runner.probe(Command, *Nvcc);
  if (Tools)
    Toolchains[Key] = *Tools;
  return Tools;
}

void Builder::addHostCompiler(const NvccCommand &Command, Toolchain &To) {
  std::scoped_lock Guard(Lock);
  auto [Known, IsNew] =
      Toolchains.try_emplace(serialize(Command.Compiler, Command.HostCompiler));
  // A compiler that cannot be run is reported if it is needed.
  if (IsNew)
    consumeError(Runner.probeHost(Command, Known->second));
  To.Stamp = Known->second.Stamp;
  To.HostIncludeDirs = Known->second.HostIncludeDirs;
}

/// Names all that is known of a build before it runs.
static std::string buildKey(const CompileJob &Job,
                            const std::set<std::string> &Closure) {
  return serialize(Job.Command, Job.Tools, Job.Arch, Job.Built.ExtraFlags,
                   contentStamp(Closure, Job.Built.Sources));
}

std::set<std::string> Builder::closureOf(const CompileJob &Job) {
  return Includes.closure(Job.Command, &Job.Built.Sources);
}

/// What the compiler has said that it reads, if it has.
Strings Builder::knownInputs(const CompileJob &Job) {
  return Results
      .load<Strings>(serialize(Job.Command, Job.Tools, Job.Arch),
                     Patch(Job.Built.Sources.base()))
      .value_or(Strings());
}

void Builder::noteInputs(const CompileJob &Job, const Strings &Inputs) {
  Results.store(serialize(Job.Command, Job.Tools, Job.Arch), Inputs, Inputs,
                Patch(Job.Built.Sources.base()),
                searchedFolders(Job.Command, Job.Tools));
}

/// For a compilation that does not say what it has read.
void Builder::storeVerdict(const std::string &Key, const std::string &Verdict,
                           const CompileJob &Job) {
  if (auto Inputs = expectedToOptional(dependencies(Job)))
    Results.store(Key, Verdict, *Inputs, Job.Built.Sources,
                  searchedFolders(Job.Command, Job.Tools));
}

Expected<Strings> Builder::dependencies(const CompileJob &Job) {
  if (Strings Known = knownInputs(Job); !Known.empty())
    return Known;
  auto Inputs = Runner.dependencies(Job);
  if (Inputs)
    noteInputs(Job, *Inputs);
  return Inputs;
}

/// None if the job reads no edited file.
Strings Builder::filesToMirror(const CompileJob &Job) {
  const Patch &Sources = Job.Built.Sources;
  std::set<std::string> Closure = closureOf(Job);
  // The scanner misses includes that macros put together; nvcc does not.
  for (const std::string &Input : knownInputs(Job))
    Closure.insert(realPath(Input));
  Strings Mirrored;
  if (any_of(Closure, [&](auto &F) { return Sources.files().contains(F); }))
    copy_if(Closure, std::back_inserter(Mirrored),
            [&](const std::string &File) { return !Job.Tools.owns(File); });
  return Mirrored;
}

Expected<std::string> Builder::check(const CompileJob &Job, bool IsWhole) {
  std::string Key = serialize(IsWhole) + buildKey(Job, closureOf(Job));
  if (auto Known = Results.load<std::string>(Key, Job.Built.Sources))
    return *Known;
  auto Complaints = IsWhole ? Runner.checkBuild(Job, filesToMirror(Job))
                            : Runner.checkSyntax(Job, filesToMirror(Job));
  if (Complaints && Complaints->empty())
    storeVerdict(Key, *Complaints, Job);
  return Complaints;
}

Expected<Strings> Builder::predefinedMacros(const NvccCommand &Command,
                                            const Toolchain &Tools,
                                            const Architecture &Arch) {
  std::string Key =
      serialize(Command.HostCompiler, Command.Standard, Command.HostFlags,
                Command.DeviceFlags, Command.Relocatable, Tools, Arch);
  Snapshot NoFiles;
  if (auto Known = Results.load<Strings>(Key, Patch(NoFiles)))
    return *Known;
  auto Macros =
      Runner.predefinedMacros({Command, Tools, Arch, {Patch(NoFiles)}});
  if (Macros)
    Results.store(Key, *Macros, {}, Patch(NoFiles));
  return Macros;
}

Expected<Builder::Object> Builder::compileOnce(const CompileJob &Job) {
  const NvccCommand &Command = Job.Command;
  std::string Key = buildKey(Job, closureOf(Job));
  if (std::scoped_lock Guard(Lock); Object Known = Relocatables.lookup(Key))
    return Known;

  Strings Mirrored = filesToMirror(Job);
  auto Result = Runner.compile(Job, Mirrored);
  if (!Result)
    return Result.takeError();
  if (Mirrored.empty())
    noteInputs(Job, Result->Inputs);
  auto Shared = std::make_shared<const Compiled>(std::move(*Result));
  if (std::scoped_lock Guard(Lock); Command.Relocatable)
    Relocatables[Key] = Shared;
  return Shared;
}

static std::vector<const Module *>
modulesOf(ArrayRef<std::shared_ptr<const Compiled>> Objects) {
  std::vector<const Module *> Modules;
  for (const auto &Object : Objects)
    Modules.push_back(&Object->Facts);
  return Modules;
}

static std::vector<StringRef>
ptxOf(ArrayRef<std::shared_ptr<const Compiled>> Objects) {
  std::vector<StringRef> All;
  for (const auto &Object : Objects)
    All.emplace_back(Object->Ptx);
  return All;
}

static std::vector<InputFile>
cubinsOf(ArrayRef<std::shared_ptr<const Compiled>> Objects) {
  std::vector<InputFile> All;
  for (const auto &Object : Objects)
    All.push_back({format("{0}.cubin", All.size()), Object->Cubin});
  return All;
}

template <typename T>
static void storeBuilt(Cache &Results, StringRef Key, const T &Value,
                       ArrayRef<std::shared_ptr<const Compiled>> Objects,
                       const Patch &Sources) {
  Strings Inputs, Searched;
  for (const auto &Object : Objects) {
    append_range(Inputs, Object->Inputs);
    append_range(Searched, Object->Searched);
  }
  Results.store(Key, Value, Inputs, Sources, Searched);
}

/// Adds the objects that define what \p Objects use, and so on from those.
/// Returns the names that it asked for.
Strings Builder::addProviders(std::vector<Object> &Objects,
                              const CompileJob &Job) {
  std::set<std::string> Sought;
  Strings Names;
  for (;;) {
    std::set<std::string> Missing = undefinedSymbols(ptxOf(Objects));
    auto Symbol =
        find_if(Missing, [&](auto &S) { return !Sought.contains(S); });
    if (Symbol == Missing.end())
      return Names;
    Sought.insert(*Symbol);
    Names.push_back(demangleSymbol(*Symbol).BaseName);
    // Each trial would otherwise compile the whole project in vain.
    std::string Key = serialize(*Symbol, Job.Arch);
    if (std::scoped_lock Guard(Lock); Undefined.contains(Key))
      continue;
    size_t Count = Objects.size();
    for (NvccCommand &Other :
         Options.Providers(Names.back(), Job.Built.Sources)) {
      completeCommand(Other, Job.Tools);
      // A file that fails here leaves the kernel "not verified".
      auto Candidate = expectedToOptional(
          compileOnce({Other, Job.Tools, Job.Arch, Job.Built}));
      if (!Candidate)
        continue;
      Objects.push_back(*Candidate);
      if (!undefinedSymbols(ptxOf(Objects)).contains(*Symbol))
        break;
      Objects.pop_back();
    }
    if (std::scoped_lock Guard(Lock); Objects.size() == Count &&
                                      Job.Built.Sources.empty() &&
                                      !isPastDeadline())
      Undefined.insert(Key);
  }
}

static std::vector<KernelCode> kernelsOf(ArrayRef<StringRef> Linked,
                                         const CompileJob &Job) {
  std::vector<KernelCode> All = describeKernels(Linked);
  for (KernelCode &K : All)
    K.Digest = digest(serialize(K.Digest, Job.Arch, Job.Built.ExtraFlags));
  return All;
}

Expected<SharedImage> Builder::once(const std::string &Key,
                                    function_ref<Expected<Image>()> Make) {
  if (std::scoped_lock Guard(Lock); SharedImage Known = Images.lookup(Key))
    return Known;
  auto Built = Make();
  if (!Built)
    return Built.takeError();
  std::scoped_lock Guard(Lock);
  return Images.try_emplace(Key, std::make_shared<Image>(std::move(*Built)))
      .first->second;
}

Expected<SharedImage> Builder::image(const CompileJob &Job) {
  std::string Key = "image" + buildKey(Job, closureOf(Job));
  return once(Key, [&] { return buildImage(Job, Key); });
}

Expected<Image> Builder::buildImage(const CompileJob &Job,
                                    const std::string &Key) {
  const NvccCommand &Command = Job.Command;
  if (auto Known = Results.load<Image>(Key, Job.Built.Sources))
    return std::move(*Known);
  // Reading an answer must not wait again for what the export gave up on.
  if (auto Why = Results.load<std::string>("rejected" + Key, Job.Built.Sources);
      Why && Job.PatienceSeconds != 0)
    return reject("{0}", *Why);
  std::vector<Object> Objects(1);
  if (Error E = compileOnce(Job).moveInto(Objects[0]))
    return handleErrors(std::move(E), [&](const CodeRejected &Why) {
      storeVerdict("rejected" + Key, Why.message(), Job);
      return reject("{0}", Why.message());
    });
  Image Result{Objects[0]->Cubin, Objects[0]->Ptx, {}, Objects[0]->Seconds};
  if (Command.Relocatable || Command.LinkTimeOptimized) {
    addProviders(Objects, Job);
    std::vector<InputFile> Cubins = cubinsOf(Objects);
    Strings Flags = {"-dlink", "-cubin", "-arch=" + Job.Arch.Real};
    for (const InputFile &Cubin : Cubins)
      Flags.push_back(Cubin.Name);
    if (Error E =
            Runner
                .makeWithNvcc(Command, Job.Tools, Flags, Cubins, "linked.cubin")
                .moveInto(Result.Cubin))
      return E;
  }
  Result.Kernels = kernelsOf(ptxOf(Objects), Job);
  storeBuilt(Results, Key, Result, Objects, Job.Built.Sources);
  return Result;
}

Expected<SharedImage> Builder::assemble(const CompileJob &Job,
                                        std::string Ptx) {
  Strings Flags = Job.Command.DeviceFlags;
  append_range(Flags, Job.Built.ExtraFlags);
  append_values(Flags, "-cubin", "-w", "-arch=" + Job.Arch.Real, "unit.ptx");
  return once(digest(Ptx), [&]() -> Expected<Image> {
    auto Cubin = Runner.makeWithNvcc(Job.Command, Job.Tools, Flags,
                                     {{"unit.ptx", Ptx}}, "unit.cubin");
    if (!Cubin)
      return Cubin.takeError();
    return Image{*Cubin, Ptx, kernelsOf({Ptx}, Job)};
  });
}

static void addPressure(Kernels &All, const Compiled &Built) {
  PtxLiveness Liveness(Built.Ptx, Built.Facts.Functions);
  for (Kernel &K : All) {
    if (K.Cost.Registers > FewRegisters || K.Cost.spills() != 0)
      K.Live = Liveness.pressureOf(K.Id.Symbol,
                                   Built.Facts.Liveness.lookup(K.Id.Symbol));
    K.Live.Uncapped =
        K.Cost.spills() != 0 ? Built.Uncapped.lookup(K.Id.Symbol) : 0;
  }
}

Expected<Kernels> Builder::measure(const CompileJob &Job) {
  const NvccCommand &Command = Job.Command;
  const Patch &Sources = Job.Built.Sources;
  std::string Key = buildKey(Job, closureOf(Job));
  if (auto Known = Results.load<Measurement>(Key, Sources);
      Known && Known->Offered == offeredFor(Known->Sought, Options, Sources))
    return std::move(Known->Result);

  std::vector<Object> Objects(1);
  if (Error E = compileOnce(Job).moveInto(Objects[0]))
    return E;
  std::optional<StringMap<LinkedUsage>> Linked;
  Strings Sought;
  if (Command.Relocatable || Command.LinkTimeOptimized) {
    Sought = addProviders(Objects, Job);
    if (Error E = Runner.link(Job, cubinsOf(Objects)).moveInto(Linked))
      return E;
  }
  auto Result = accountFor(modulesOf(Objects), Linked ? &*Linked : nullptr,
                           realPath(Command.File), Job.Arch.Real);
  if (!Result)
    return Result;
  addPressure(*Result, *Objects[0]);
  joinFastKernels(*Result);
  if (Command.LinkTimeOptimized)
    for (Kernel &K : *Result)
      K.Unverified = "link-time optimisation decides the final code, and "
                     "these figures are from a build without it";

  // A missing definition may turn up in a file that is no input yet.
  if (!Linked || undefinedCallees(modulesOf(Objects)).empty() ||
      (!Linked->empty() && Linked->begin()->second.IsComplete))
    storeBuilt(
        Results, Key,
        Measurement{*Result, Sought, offeredFor(Sought, Options, Sources)},
        Objects, Sources);
  return Result;
}

} // namespace regfix
