//===- Project.cpp - Parses and builds the project's files ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Project.h"
#include "Parser.h"
#include "regfix/Command/ClangCommand.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Measure/Process.h"
#include "regfix/SourceText/Source.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace regfix {

static unsigned localCores(const ProjectOptions &Options) {
  return Options.Launcher.empty()
             ? Options.Jobs
             : std::min(Options.Jobs,
                        hardware_concurrency().compute_thread_count());
}

Project::Project(const Database &Commands, Configuration &Config,
                 const ProjectOptions &Options, Snapshot &Sources)
    : Commands(Commands), Options(Options), Includes(Sources), Config(Config),
      Files(Sources), Results(Options.CacheDirectory, Options.CacheBytes),
      Runner(localCores(Options), Options.TimeoutSeconds,
             {Options.Launcher, Options.Jobs,
              Options.Launcher.empty() ? "" : Results.directory()}),
      Nvcc({Options.Nvcc,
            [this](StringRef Function, const Patch &Text) {
              return providersOf(Function, Text);
            }},
           Runner, Results, Includes) {
  for (const Entry &E : Commands.Entries)
    addUnit(E);
  if (Commands.Directory.empty())
    addNeighbours();
}

void Project::addUnit(const Entry &Listed) {
  Unit &U = Units.emplace_back();
  U.Listed = &Listed;
  U.Index = Units.size() - 1;
  U.Closure = Includes.closure(Listed.Command);
  U.Closure.insert(Listed.File);
}

void Project::addNeighbours() {
  std::set<std::string> Read, Folders;
  for (const Unit &U : Units) {
    Read.insert(U.Closure.begin(), U.Closure.end());
    Folders.insert(sys::path::parent_path(U.file()).str());
  }
  std::set<std::string> Paths;
  for (const std::string &Folder : Folders) {
    std::error_code Failure;
    for (sys::fs::directory_iterator It(Folder, Failure), End;
         It != End && !Failure; It.increment(Failure))
      if (is_contained({".cu", ".cpp", ".cc", ".cxx", ".c"},
                       sys::path::extension(It->path())) &&
          !Read.contains(realPath(It->path())))
        Paths.insert(It->path());
  }
  for (const std::string &Path : Paths) {
    Entry Neighbour{realPath(Path), Commands.Entries.front().Command,
                    Path.ends_with(".cu")};
    Neighbour.Command.File = Path;
    if (none_of(Includes.closure(Neighbour.Command),
                [&](auto &File) { return Read.contains(File); }))
      continue;
    addUnit(Neighbours.emplace_back(std::move(Neighbour)));
    Units.back().IsNeighbour = true;
  }
}

static StringSet<> wordsOf(StringRef Text) {
  StringSet<> Words;
  if (Text.contains("##"))
    Words.insert("##");
  while (!(Text = Text.drop_until(isIdentifierChar)).empty()) {
    StringRef Word = Text.take_while(isIdentifierChar);
    Words.insert(Word);
    Text = Text.drop_front(Word.size());
  }
  return Words;
}

/// A host file has no Toolchain that could say so.
static bool isToolkitHeader(StringRef Path) {
  while (!(Path = sys::path::parent_path(Path)).empty())
    if (sys::fs::exists(Path + "/crt/host_runtime.h"))
      return true;
  return false;
}

bool Project::closureHas(const Unit &U, StringRef Word) {
  std::scoped_lock Guard(Lock);
  return any_of(U.Closure, [&](const std::string &File) {
    auto [Known, IsNew] = Words.try_emplace(File);
    // The toolkit declares all of its functions, which is no use of them.
    if (IsNew && !isVendoredLibrary(File) && !isToolkitHeader(File))
      Known->second = wordsOf(Files.text(File));
    return Known->second.contains(Word);
  });
}

bool Project::maySpell(const Unit &U, StringRef Name) {
  StringSet<> OfCommand = wordsOf(join(U.Listed->Command.Macros, " "));
  auto Has = [&](StringRef Word) {
    return OfCommand.contains(Word) || closureHas(U, Word);
  };
  // Without a name, as of a lambda, a use needs the file that defines it.
  return Has(Name) || (Has("##") && canBePasted(Name, Has));
}

bool Project::anyMaySpell(ArrayRef<StringRef> Names) {
  return any_of(Units, [&](const Unit &U) {
    return any_of(Names, [&](StringRef Name) { return maySpell(U, Name); });
  });
}

std::vector<Unit *> Project::cudaUnits() {
  std::vector<Unit *> Cuda;
  for (Unit &U : Units)
    if (U.hasKernels())
      Cuda.push_back(&U);
  return Cuda;
}

Expected<std::vector<Unit *>> Project::unitsFor(ArrayRef<std::string> Paths) {
  std::vector<Unit *> Cuda = cudaUnits(), Selected;
  for (const std::string &Given : Paths) {
    if (!sys::fs::is_regular_file(Given))
      return fail("'{0}': no such file", Given);
    std::string File = realPath(Given);
    bool IsListed = any_of(Cuda, [&](Unit *U) { return U->file() == File; });
    if (!IsListed)
      completeClosures(Cuda);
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

std::vector<NvccCommand> Project::providersOf(StringRef Function,
                                              const Patch &Sources) {
  std::vector<NvccCommand> Found, ThroughHeaders;
  for (const Unit *U : cudaUnits()) {
    if (!U->isLinkedOnDevice())
      continue;
    if (mentions(Sources.text(U->file()), Function))
      Found.push_back(U->Listed->Command);
    else if (closureHas(*U, Function))
      ThroughHeaders.push_back(U->Listed->Command);
  }
  append_range(Found, ThroughHeaders);
  return Found;
}

Error Project::setUp(Unit &U) {
  if (!U.Listed->Problem.empty())
    return fail("{0}", U.Listed->Problem);
  if (!Files.get(U.file()))
    return readFile(U.file()).takeError();
  U.Command = U.Listed->Command;
  if (!U.Listed->IsCuda) {
    // nvcc hands such a file to the host compiler, with the toolkit's headers.
    if (runsNvcc(U.Command))
      if (auto Tools = expectedToOptional(inspectToolchain(U.Command.Compiler)))
        append_range(U.Command.SystemDirs, (U.Tools = *Tools).IncludeDirs);
    if (isMeasured(Options.Mode))
      Nvcc.addHostCompiler(U.Command, U.Tools);
    return Error::success();
  }
  if (Error E = Config.settingsFor(U.file()).moveInto(U.Settings))
    return E;
  auto Tools = isMeasured(Options.Mode)
                   ? Nvcc.toolchainFor(U.Command)
                   : inspectToolchain(Options.Nvcc.empty() ? U.Command.Compiler
                                                           : Options.Nvcc);
  if (!Tools)
    return Tools.takeError();
  U.Tools = *Tools;
  completeCommand(U.Command, U.Tools);
  if (U.Command.Architectures.empty())
    return fail("nvcc names no architecture to compile for");
  U.Unmeasurable = whyUnmeasurable(U);
  return Error::success();
}

std::string Project::whyUnmeasurable(const Unit &U) {
  DeviceOutput Output = U.Command.Output;
  if (Output == DeviceOutput::OptixIr ||
      (Output == DeviceOutput::Ptx && any_of(U.Closure, [&](StringRef File) {
         return Files.text(File).contains("optix");
       })))
    return "OptiX compiles this file at run time";
  if (Output != DeviceOutput::Ptx || !isMeasured(Options.Mode))
    return "";
  std::string Problem = toString(
      Nvcc.measure(
              {U.Command, U.Tools, U.Command.Architectures[0], {Patch(Files)}})
          .takeError());
  return StringRef(Problem).starts_with("nvcc failed: ptxas")
             ? "its PTX is for a loader that completes it at run time, such as "
               "OptiX"
             : "";
}

template <typename T>
Expected<T> Project::noteFailure(Unit &U, Expected<T> Result) {
  if (Result || Result.template errorIsA<CodeRejected>() || isPastDeadline())
    return Result;
  std::scoped_lock Guard(Lock);
  auto First = Failures.try_emplace(&U, toString(Result.takeError())).first;
  U.HasFailed = true;
  return fail("{0}", First->second);
}

void Project::announce(StringRef Doing, const Unit &U) const {
  if (Activity)
    Activity(regfix::format("{0} {1} ({2} so far)", Doing,
                            sys::path::filename(U.file()),
                            counted(compilations(), "build")));
}

std::string Project::failureOf(const Unit &U) {
  std::scoped_lock Guard(Lock);
  return Failures.contains(&U) ? Failures.at(&U) : "";
}

Error Project::prepare(Unit &U) {
  std::call_once(U.Prepared, [&] { U.Problem = toString(setUp(U)); });
  return U.Problem.empty() ? Error::success() : fail("{0}", U.Problem);
}

Expected<View> Project::view(Unit &U, const Architecture *Arch,
                             const Patch &Sources,
                             const CheckSettings &Checks) {
  Strings Macros;
  if (isMeasured(Options.Mode) && U.Listed->IsCuda)
    if (Error E =
            Nvcc.predefinedMacros(U.Command, U.Tools,
                                  Arch ? *Arch : U.Command.Architectures.back())
                .moveInto(Macros))
      return E;
  Strings Arguments = U.Listed->IsCuda
                          ? clangCommand(U.Command, U.Tools, Arch, Macros)
                          : clangHostCommand(U.Command);
  BuildTraits Traits = buildTraits(U.Command, U.Tools);
  Traits.Measured = isMeasured(Options.Mode);
  Traits.Timed = timesLaunches(Options.Mode);
  Traits.Probed = Options.Mode == RunMode::Isolate;
  Traits.AllowsUnproved = Options.AllowsUnproved;
  Traits.DescribesHost = Options.DescribesHost;
  Traits.HasDevicePass = U.Listed->IsCuda && !Arch;
  std::string Key = serialize(Arguments, Traits, Checks.key(), U.Tools.Stamp,
                              contentStamp(U.Closure, Sources));
  if (auto Known = Results.load<View>(Key, Sources))
    return std::move(*Known);
  ParseRequest Request{Arguments, {}, Checks.Enabled, {}, Traits};
  for (const auto &[Path, File] : Sources.files())
    Request.Edited.push_back({Path, File.Text});
  for (const auto &[Name, Value] : Checks.Options)
    Request.Options.push_back({Name, Value});
  announce(Sources.empty() ? "parsing" : "parsing the fixes in", U);
  auto Result = noteFailure(U, Runner.onCore([&] {
    return parseInChild(Request, Options.TimeoutSeconds);
  }));
  if (!Result)
    return Result.takeError();
  Results.store(Key, Result->Result, Result->Inputs, Sources,
                searchedFolders(U.Command, U.Tools));
  return std::move(Result->Result);
}

std::vector<const Architecture *>
Project::distinctArchitectures(const Unit &U, const View &First) const {
  std::set<std::string> Seen;
  std::vector<const Architecture *> Distinct;
  for (const Architecture &Arch : U.Command.Architectures)
    if ((Distinct.empty() || First.DependsOnArchitecture) &&
        Seen.insert(Arch.Virtual).second)
      Distinct.push_back(&Arch);
  return Distinct;
}

Expected<Views> Project::deviceViews(Unit &U, const Patch &Sources) {
  Views All(1);
  if (Error E =
          view(U, &U.Command.Architectures.front(), Sources, U.Settings.Checks)
              .moveInto(All[0]))
    return E;
  auto More = mapAll<View>(
      ArrayRef<const Architecture *>(distinctArchitectures(U, All[0]))
          .drop_front(),
      Options.Jobs, [&](const Architecture *Arch) {
        return view(U, Arch, Sources, U.Settings.Checks);
      });
  if (!More)
    return More;
  std::ranges::move(*More, std::back_inserter(All));
  return All;
}

Expected<Views> Project::allViews(Unit &U, const Patch &Sources) {
  if (Error E = prepare(U))
    return E;
  auto All = U.Listed->IsCuda ? deviceViews(U, Sources) : Views();
  if (All && (All->empty() || All->front().DependsOnArchitecture))
    if (Error E = view(U, nullptr, Sources, U.Settings.Checks)
                      .moveInto(All->emplace_back()))
      return E;
  return All;
}

Expected<std::vector<Assertion>>
Project::failedAssertions(Unit &U, const Patch &Sources) {
  // The compiler may stop at the first, so each costs a run.
  constexpr size_t MostFailures = 8;
  auto Parsed = deviceViews(U, Sources);
  if (!Parsed)
    return Parsed.takeError();
  std::vector<Assertion> Failed;
  for (auto [V, Arch] :
       zip(*Parsed, distinctArchitectures(U, Parsed->front()))) {
    for (;;) {
      Edits Lines;
      for (const Assertion &A : V.Assertions)
        append_range(Lines, A.Lines);
      if (Lines.empty())
        break;
      auto Asserting = Sources.withUnformatted(Lines);
      auto Complaints =
          Asserting
              ? noteFailure(U, Nvcc.checkSyntax(
                                   {U.Command, U.Tools, *Arch, {*Asserting}}))
              : Asserting.takeError();
      if (!Complaints)
        return Complaints.takeError();
      if (Complaints->empty())
        break;
      size_t Index = 0;
      StringRef Number = StringRef(*Complaints).split(AssertionPrefix).second;
      if (Number.consumeInteger(10, Index) || Index >= V.Assertions.size())
        return fail("cannot tell whether nvcc reads the same program: {0}",
                    *Complaints);
      if (!V.Assertions[Index].IsLocal || Failed.size() == MostFailures)
        return fail("{0}", V.Assertions[Index].Failure);
      Failed.push_back(std::exchange(V.Assertions[Index], {}));
    }
  }
  return Failed;
}

/// A host file has none.
static const Architecture &firstArchitecture(const Unit &U) {
  static const Architecture None;
  return U.Listed->IsCuda ? U.Command.Architectures.front() : None;
}

Expected<std::string> Project::checkBuild(Unit &U, const Patch &Sources) {
  if (U.IsNeighbour || !U.Unmeasurable.empty() ||
      U.Command.Output != DeviceOutput::MachineCode)
    return "";
  announce("running the whole command of", U);
  return noteFailure(
      U,
      Nvcc.checkBuild({U.Command, U.Tools, firstArchitecture(U), {Sources}}));
}

void Project::completeClosure(Unit &U) {
  if (U.IsClosureComplete || errorToBool(prepare(U)))
    return;
  auto Add = [&](ArrayRef<std::string> Read) {
    for (const std::string &Spelled : Read)
      if (std::string File = realPath(Spelled); !U.Tools.owns(File))
        U.Closure.insert(File);
  };
  // The scan has followed every other #include, whatever stands around it.
  auto IsComputed = [&] {
    return any_of(U.Closure,
                  [&](auto &F) { return hasComputedInclude(Files.text(F)); });
  };
  const Patch Unedited(Files);
  // A file that the compiler cannot read keeps what the scan has found.
  auto AskCompiler = [&](const Architecture &Arch) {
    auto Read = expectedToOptional(
        Nvcc.dependencies({U.Command, U.Tools, Arch, {Unedited}}));
    Add(Read.value_or(Strings()));
    return Read.has_value();
  };
  if (isMeasured(Options.Mode)) {
    U.IsClosureComplete =
        AskCompiler(firstArchitecture(U)) &&
        (!U.Listed->IsCuda || !IsComputed() ||
         all_of(drop_begin(U.Command.Architectures), AskCompiler));
  } else if (!IsComputed()) {
    U.IsClosureComplete = true;
  } else if (auto Parsed = expectedToOptional(allViews(U, Unedited))) {
    for (const View &V : *Parsed)
      Add(Strings(V.Files.begin(), V.Files.end()));
    U.IsClosureComplete = true;
  }
}

void Project::completeClosures(ArrayRef<Unit *> Some) {
  // Setting a unit up may build it, and that reads the closures of others.
  forEachIndex(Some.size(), Options.Jobs,
               [&](size_t I) { consumeError(prepare(*Some[I])); });
  forEachIndex(Some.size(), Options.Jobs,
               [&](size_t I) { completeClosure(*Some[I]); });
}

void Project::completeClosures() {
  std::call_once(Completed, [&] {
    completeClosures(to_vector(make_pointer_range(Units)));
  });
}

Expected<Kernels> Project::measure(Unit &U, const Variant &Built) {
  if (!U.hasKernels() || !U.Unmeasurable.empty())
    return Kernels();
  announce(Built.Sources.empty() ? "building" : "building a trial of", U);
  auto PerArch = mapAll<Kernels>(
      ArrayRef(U.Command.Architectures), Options.Jobs,
      [&](const Architecture &Arch) {
        return noteFailure(
            U, Nvcc.measure({U.Command, U.Tools, Arch, Built, &U.HasFailed}));
      });
  if (!PerArch)
    return PerArch.takeError();
  if (any_of(Built.Sources.files(),
             [&](auto &File) { return U.Closure.contains(File.first); }))
    U.HadTrial = true;
  Kernels All;
  for (Kernels &Some : *PerArch)
    std::ranges::move(Some, std::back_inserter(All));
  return All;
}

void Project::measureAhead(Unit &U, const Variant &Built) {
  if (!U.Unmeasurable.empty())
    return;
  forEachIndex(U.Command.Architectures.size(), Options.Jobs, [&](size_t I) {
    consumeError(Nvcc.measure({U.Command, U.Tools, U.Command.Architectures[I],
                               Built, &U.HasFailed})
                     .takeError());
  });
}

} // namespace regfix
