//===- Executor.cpp - Runs the compiler -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// nvcc runs its steps through a shell, and quotes paths too weakly for that.
// So it is given only fixed names. The user's paths and macros, and the source
// itself, go into a response file that the host preprocessor reads directly.

#include "regfix/Measure/Executor.h"
#include "CompilerOutput.h"
#include "Launcher.h"
#include "Mirror.h"
#include "ToolchainStamp.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Frame/RegisterCaps.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace regfix {

static Error checkShellSafe(StringRef Argument, StringRef AlsoAllowed = "") {
  auto IsSafe = [&](char C) {
    return isAlnum(C) || !isASCII(C) || AlsoAllowed.contains(C) ||
           StringRef("_-+=,./:@%").contains(C);
  };
  if (all_of(Argument, IsSafe))
    return Error::success();
  return fail("will not pass '{0}' to nvcc, which would hand its special "
              "characters to a shell",
              Argument);
}

static Expected<ProcessResult>
runNvccOn(StringRef Nvcc, const NvccCommand &Command, Strings Flags,
          const ScratchDirectory &Scratch, unsigned TimeoutSeconds,
          const std::atomic<bool> *Cancelled = nullptr,
          const Strings &Launcher = {}) {
  for (const std::string &Flag : Flags)
    if (Error E = checkShellSafe(Flag))
      return E;
  for (StringRef Program : {Nvcc, StringRef(Command.HostCompiler)})
    if (Error E = checkShellSafe(Program, " ~"))
      return E;
  // nvcc spells out the absolute path of its input, in double quotes.
  if (Error E = checkShellSafe(Scratch.path(), " ~()"))
    return fail(
        "{0}; give TMPDIR, or with a launcher the cache, a plainer path",
        toString(std::move(E)));
  if (!Command.HostCompiler.empty())
    Flags.push_back("-ccbin=" + Command.HostCompiler);
  Flags.insert(Flags.begin(), Nvcc.str());

  Invocation Build{Flags,
                   Scratch.path(),
                   {"TMPDIR=.", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"},
                   TimeoutSeconds,
                   {},
                   Cancelled};
  return Launcher.empty() ? runProcess(Build) : runThrough(Launcher, Build);
}

/// Its input is empty; the response file includes the source.
static Expected<ProcessResult>
runNvcc(StringRef Nvcc, const NvccCommand &Command, Strings Flags,
        const ScratchDirectory &Scratch, unsigned TimeoutSeconds,
        const std::atomic<bool> *Cancelled = nullptr,
        const Strings &Launcher = {}) {
  Flags.emplace_back("unit.cu");
  if (Error E = writeFile(Scratch.path() + "/unit.cu", ""))
    return E;
  return runNvccOn(Nvcc, Command, Flags, Scratch, TimeoutSeconds, Cancelled,
                   Launcher);
}

Expected<Toolchain> Executor::probe(const NvccCommand &Command,
                                    StringRef Nvcc) const {
  auto Scratch = ScratchDirectory::create();
  if (!Scratch)
    return Scratch.takeError();
  // With -keep, the names of its files are the same in every run.
  Strings Flags = {"--dryrun", "-c", "-keep"};
  if (!Command.ArchitectureSet.empty())
    Flags.push_back("-arch=" + Command.ArchitectureSet);
  auto Run = runNvcc(Nvcc, Command, Flags, *Scratch, TimeoutSeconds);
  if (!Run)
    return Run.takeError();
  if (!Run->Succeeded)
    return fail("nvcc failed: {0}", complaints(*Run, ""));
  auto Tools = parseDryRun(Nvcc, Run->Output);
  if (Tools)
    if (Error E =
            stampDryRun(Run->Output, Scratch->path(), TimeoutSeconds, *Tools))
      return E;
  return Tools;
}

/// The flags for the host compiler's preprocessor, with paths into \p Mirror.
static Strings hostFlags(const CompileJob &Job, StringRef Mirror) {
  Strings Flags = Job.Command.HostFlags;
  for (StringRef Flag : preprocessorFlags(Job.Command, Mirror)) {
    // The toolkit's and the system's folders are not mirrored.
    StringRef Original = Flag;
    bool IsShared = !Mirror.empty() && Original.consume_front(Mirror) &&
                    Job.Tools.owns(realPath(Original));
    Flags.push_back((IsShared ? Original : Flag).str());
  }
  if (!Mirror.empty() && !Mirror.contains('='))
    Flags.push_back(("-fmacro-prefix-map=" + Mirror + "=").str());
  return Flags;
}

static std::string responseFile(ArrayRef<std::string> Flags) {
  std::string Text;
  for (const std::string &Flag : Flags) {
    for (char C : Flag)
      Text += isAlnum(C) ? std::string{C} : std::string{'\\', C};
    Text += '\n';
  }
  return Text;
}

static std::string responseFile(const CompileJob &Job, StringRef Mirror) {
  Strings Flags = {"-U__CUDA_ARCH_LIST__",
                   "-D__CUDA_ARCH_LIST__=" + architectureList(Job.Command),
                   "-include", "cuda_runtime.h"};
  append_range(Flags, hostFlags(Job, Mirror));
  append_values(Flags, "-include", Mirror.str() + Job.Command.File);
  return responseFile(Flags);
}

static Error disassemble(const std::string &Nvdisasm, StringRef Directory,
                         unsigned TimeoutSeconds, Module &Facts) {
  // Without a frame there is no local instruction to find.
  if (all_of(Facts.Usage, [](const auto &U) { return U.Frame == 0; })) {
    Facts.Sass.emplace();
    return Error::success();
  }
  auto Listing = runProcess({{Nvdisasm, "-c", "-gp", "unit.cubin"},
                             Directory.str(),
                             {},
                             TimeoutSeconds});
  if (!Listing)
    return Listing.takeError();
  // One from another toolkit may refuse; the ledger is then an estimate.
  if (Listing->Succeeded)
    Facts.Sass = parseSass(Listing->Output);
  return Error::success();
}

/// Reads which registers are live in the kernels that have many.
static Error readLiveRanges(const std::string &Nvdisasm, StringRef Directory,
                            unsigned TimeoutSeconds, Compiled &Result) {
  std::set<std::string> Symbols = kernelsUnderPressure(Result.Facts);
  if (Symbols.empty())
    return Error::success();
  auto Input = livenessInput(Result.Cubin, Symbols);
  if (Error E = Input ? writeFile(Directory + "/live.cubin", Input->Cubin)
                      : Input.takeError())
    return E;
  // It prints either the lines or the ranges. Without them, the PTX gives an
  // estimate.
  Strings Listings;
  for (const char *Flag : {"-gp", "-lrm=narrow"}) {
    auto Listing = runProcess(
        {{Nvdisasm, "-c", Flag, "-fun", Input->Functions, "live.cubin"},
         Directory.str(),
         {},
         TimeoutSeconds});
    if (!Listing || !Listing->Succeeded)
      return Listing.takeError();
    Listings.push_back(std::move(Listing->Output));
  }
  Result.Facts.Liveness = parseLiveRanges(Listings[0], Listings[1]);
  return Error::success();
}

static Strings compileFlags(const CompileJob &Job) {
  const NvccCommand &Command = Job.Command;
  Strings Flags = Command.DeviceFlags;
  append_values(Flags, "-cubin", "-Xptxas=-v", "-keep", "-w",
                "-Xcompiler=@host.rsp", "-arch=" + Job.Arch.Virtual,
                "-code=" + Job.Arch.Real, "-o", "unit.cubin");
  if (!Command.hasDeviceFlag("-G"))
    Flags.emplace_back("-lineinfo");
  if (Command.Relocatable || Command.LinkTimeOptimized)
    Flags.emplace_back("-rdc=true");
  if (!Command.Standard.empty())
    Flags.push_back("-std=" + Command.Standard);
  append_range(Flags, Job.Built.ExtraFlags);
  return Flags;
}

namespace {
/// A scratch folder with what a job reads.
struct Workspace {
  ScratchDirectory Scratch;
  /// Empty where the user's files are read in place.
  std::string Mirror;
};
} // namespace

static Expected<Workspace> setUp(const CompileJob &Job,
                                 ArrayRef<std::string> Mirrored,
                                 StringRef Parent = "") {
  auto Scratch = ScratchDirectory::create(Parent);
  if (!Scratch)
    return Scratch.takeError();
  std::string Mirror = Mirrored.empty() ? "" : Scratch->path() + "/mirror";
  if (!Mirrored.empty())
    if (Error E =
            createMirror(Mirror, Mirrored, Job.Command, Job.Built.Sources))
      return E;
  if (Error E =
          writeFile(Scratch->path() + "/host.rsp", responseFile(Job, Mirror)))
    return E;
  return Workspace{std::move(*Scratch), Mirror};
}

/// Assembles the kernels that spill under a cap once more, without it.
static Error liftCaps(const CompileJob &Job, const ScratchDirectory &Scratch,
                      unsigned TimeoutSeconds, const Farm &Remote,
                      Compiled &Result) {
  Strings Entries = cappedSpillers(Result.Facts, Job.Command.MaxRegisters);
  if (Entries.empty() || Job.Command.Relocatable ||
      Job.Command.LinkTimeOptimized || Job.Command.hasDeviceFlag("-G"))
    return Error::success();
  if (Error E =
          writeFile(Scratch.path() + "/uncapped.ptx", withoutCaps(Result.Ptx)))
    return E;
  Strings Flags = {"-cubin", "-w", "-Xptxas=-v", "-arch=" + Job.Arch.Real,
                   "uncapped.ptx"};
  // A long list would not fit on a command line.
  if (std::string Listed = join(Entries, ",");
      Listed.size() < 1 << 15 && !errorToBool(checkShellSafe(Listed)))
    Flags.push_back("--entries=" + Listed);
  auto Run = runNvccOn(Job.Tools.Nvcc, Job.Command, Flags, Scratch,
                       TimeoutSeconds, Job.Cancelled, Remote.Launcher);
  if (!Run)
    return Run.takeError();
  if (auto Usage = expectedToOptional(parsePtxasLog(Run->Output)))
    Result.Uncapped = registersWithoutSpills(*Usage);
  return Error::success();
}

static Expected<Compiled> compileInScratch(const CompileJob &Job,
                                           ArrayRef<std::string> Mirrored,
                                           unsigned TimeoutSeconds,
                                           const Farm &Remote) {
  if (StringRef(Job.Command.File).contains('"'))
    return fail("ptxas cannot read a source path with a double quote in it");
  auto Space = setUp(Job, Mirrored, Remote.SharedFolder);
  if (!Space)
    return Space.takeError();
  const auto &[Scratch, Mirror] = *Space;
  bool IsImpatient =
      Job.PatienceSeconds != 0 &&
      (TimeoutSeconds == 0 || Job.PatienceSeconds < TimeoutSeconds);
  auto Run = runNvcc(Job.Tools.Nvcc, Job.Command, compileFlags(Job), Scratch,
                     IsImpatient ? Job.PatienceSeconds : TimeoutSeconds,
                     Job.Cancelled, Remote.Launcher);
  if (!Run && IsImpatient && Run.errorIsA<OutOfTime>()) {
    consumeError(Run.takeError());
    return reject("the build takes many times as long with it");
  }
  if (!Run)
    return Run.takeError();
  if (std::string Message = "nvcc failed: " + complaints(*Run, Mirror);
      !Run->Succeeded)
    return findsFault(*Run, Scratch) ? reject("{0}", Message)
                                     : fail("{0}", Message);

  Compiled Result{.Seconds = Run->Seconds};
  if (Error E = parsePtxasLog(Run->Output).moveInto(Result.Facts.Usage))
    return E;
  if (Error E = readOutputs(Job, Scratch.path(), Mirror, Result))
    return E;
  if (Mirrored.empty() && !Job.Tools.Nvdisasm.empty())
    if (Error E = disassemble(Job.Tools.Nvdisasm, Scratch.path(),
                              TimeoutSeconds, Result.Facts))
      return E;
  if (Mirrored.empty() && !Job.Tools.Nvdisasm.empty() &&
      Job.Built.ExtraFlags.empty() && !Job.Command.hasDeviceFlag("-G"))
    if (Error E = readLiveRanges(Job.Tools.Nvdisasm, Scratch.path(),
                                 TimeoutSeconds, Result))
      return E;
  if (Mirrored.empty() && Job.Built.ExtraFlags.empty())
    if (Error E = liftCaps(Job, Scratch, TimeoutSeconds, Remote, Result))
      return E;
  return Result;
}

template <typename Function>
auto Executor::dispatch(const CompileJob &Job, Function &&Work) {
  constexpr unsigned MostTries = 3;
  if (Remote.Launcher.empty())
    return onCore(Work);
  for (unsigned Tries = 1;; ++Tries) {
    FreeJobs.acquire();
    auto Result = Work();
    FreeJobs.release();
    if (Result || Result.template errorIsA<CodeRejected>() ||
        (Job.Cancelled && *Job.Cancelled))
      return Result;
    std::string Problem = toString(Result.takeError());
    if (Tries == MostTries)
      return decltype(Result)(
          fail("{0} (tried {1} times through the launcher)", Problem, Tries));
  }
}

Expected<Compiled> Executor::compile(const CompileJob &Job,
                                     ArrayRef<std::string> Mirrored) {
  ++Compilations;
  return dispatch(Job, [&] {
    return compileInScratch(Job, Mirrored, TimeoutSeconds, Remote);
  });
}

static Expected<std::string> complaintsOf(Expected<ProcessResult> Run,
                                          const Workspace &Space) {
  if (!Run)
    return Run.takeError();
  if (!Run->Succeeded && !findsFault(*Run, Space.Scratch))
    return fail("the compiler failed: {0}", complaints(*Run, Space.Mirror));
  return Run->Succeeded ? "" : complaints(*Run, Space.Mirror);
}

Expected<std::string> Executor::checkSyntax(const CompileJob &Job,
                                            ArrayRef<std::string> Mirrored) {
  Strings Flags = compileFlags(Job);
  if (Job.Tools.Major >= 13)
    Flags.emplace_back("-fdevice-syntax-only");
  return dispatch(Job, [&]() -> Expected<std::string> {
    auto Space = setUp(Job, Mirrored, Remote.SharedFolder);
    if (!Space)
      return Space.takeError();
    return complaintsOf(runNvcc(Job.Tools.Nvcc, Job.Command, Flags,
                                Space->Scratch, TimeoutSeconds, Job.Cancelled,
                                Remote.Launcher),
                        *Space);
  });
}

static Expected<std::string> findCompiler(StringRef Name) {
  auto Path = sys::findProgramByName(Name);
  if (!Path || !sys::fs::can_execute(*Path))
    return reject("cannot find the compiler '{0}'", Name);
  return *Path;
}

/// \p Name may be empty or a folder, as the value of -ccbin may.
static Expected<std::string> findHostCompiler(std::string Name) {
  if (Name.empty())
    Name = sys::Process::GetEnv("NVCC_CCBIN").value_or("");
  if (Name.empty() || sys::fs::is_directory(Name))
    Name += Name.empty() ? "gcc" : "/gcc";
  return findCompiler(Name);
}

static Expected<std::string> compilerOfHostFile(const NvccCommand &Command) {
  return findHostCompiler(runsNvcc(Command) ? Command.HostCompiler
                                            : Command.Compiler);
}

Error Executor::probeHost(const NvccCommand &Command, Toolchain &To) const {
  auto Compiler = compilerOfHostFile(Command);
  auto Scratch = Compiler ? ScratchDirectory::create() : Compiler.takeError();
  return Scratch
             ? stampHostCompiler(*Compiler, Scratch->path(), TimeoutSeconds, To)
             : Scratch.takeError();
}

Expected<ProcessResult> Executor::runHostCompiler(const CompileJob &Job,
                                                  Strings Flags,
                                                  StringRef Mirror,
                                                  StringRef Folder) {
  const NvccCommand &Command = Job.Command;
  auto Compiler = compilerOfHostFile(Command);
  if (!Compiler)
    return Compiler.takeError();
  Flags.insert(Flags.begin(), *Compiler);
  if (!Command.Standard.empty())
    Flags.push_back("-std=" + Command.Standard);
  append_range(Flags, hostFlags(Job, Mirror));
  Flags.push_back(Mirror.str() + Command.File);
  return onCore(
      [&] { return runProcess({Flags, Folder.str(), {}, TimeoutSeconds}); });
}

/// The host compiler reads the response file again for the code that nvcc has
/// generated, so here the input has to include the source.
static Expected<Strings> prepareWholeBuild(const CompileJob &Job,
                                           const Workspace &Space) {
  const NvccCommand &Command = Job.Command;
  Strings Host = Command.HostWarnings, Flags = Command.DeviceFlags;
  std::string Input;
  bool IsIncluded = false;
  for (std::string &Flag : hostFlags(Job, Space.Mirror))
    if (std::exchange(IsIncluded, Flag == "-include"))
      Input += format("#include \"{0}\"\n", Flag);
    else if (!IsIncluded)
      Host.push_back(std::move(Flag));
  Input += format("#include \"{0}{1}\"\n", Space.Mirror, Command.File);
  append_range(Flags, Command.NvccWarnings);
  append_values(Flags, Command.Relocatable ? "-dc" : "-c",
                "-Xcompiler=@host.rsp", "-o", "unit.o", "unit.cu");
  for (const Architecture &Arch : Command.Architectures)
    Flags.push_back(
        format("-gencode=arch={0},code={1}", Arch.Virtual, Arch.Real));
  if (!Command.Standard.empty())
    Flags.push_back("-std=" + Command.Standard);
  // The device's code has been built, and back ends add nothing but warnings.
  if (!Command.treatsWarningsAsErrors() && Job.Tools.Major >= 13) {
    Flags.emplace_back("-fdevice-syntax-only");
    Host.emplace_back("-fsyntax-only");
  }
  if (Error E = joinErrors(
          writeFile(Space.Scratch.path() + "/unit.cu", Input),
          writeFile(Space.Scratch.path() + "/host.rsp", responseFile(Host))))
    return E;
  return Flags;
}

Expected<std::string> Executor::checkBuild(const CompileJob &Job,
                                           ArrayRef<std::string> Mirrored) {
  if (Job.Arch.Real.empty()) {
    auto Space = setUp(Job, Mirrored);
    Strings Flags = Job.Command.HostWarnings;
    Flags.emplace_back("-fsyntax-only");
    return Space ? complaintsOf(runHostCompiler(Job, Flags, Space->Mirror,
                                                Space->Scratch.path()),
                                *Space)
                 : Space.takeError();
  }
  return dispatch(Job, [&]() -> Expected<std::string> {
    auto Space = setUp(Job, Mirrored, Remote.SharedFolder);
    auto Flags = Space ? prepareWholeBuild(Job, *Space) : Space.takeError();
    if (!Flags)
      return Flags.takeError();
    return complaintsOf(runNvccOn(Job.Tools.Nvcc, Job.Command, *Flags,
                                  Space->Scratch, TimeoutSeconds, Job.Cancelled,
                                  Remote.Launcher),
                        *Space);
  });
}

static Expected<std::string> outputOf(Expected<ProcessResult> Run,
                                      const ScratchDirectory &Scratch,
                                      StringRef Output) {
  if (!Run)
    return Run.takeError();
  if (Run->Succeeded)
    return readFile(Scratch.path() + "/" + Output);
  return findsFault(*Run, Scratch) ? reject("{0}", complaints(*Run, ""))
                                   : fail("{0}", complaints(*Run, ""));
}

Expected<Strings> Executor::dependencies(const CompileJob &Job) {
  auto Space = setUp(Job, {});
  if (!Space)
    return Space.takeError();
  Strings Flags = {"-E", "-w", "-o", "unit.ii"};
  auto WithNvcc = [&] {
    append_range(Flags, Job.Command.DeviceFlags);
    append_values(Flags, "-Xcompiler=@host.rsp", "-arch=" + Job.Arch.Virtual);
    if (!Job.Command.Standard.empty())
      Flags.push_back("-std=" + Job.Command.Standard);
    return runNvcc(Job.Tools.Nvcc, Job.Command, Flags, Space->Scratch,
                   TimeoutSeconds);
  };
  auto Run = Job.Arch.Real.empty()
                 ? runHostCompiler(Job, Flags, "", Space->Scratch.path())
                 : onCore(WithNvcc);
  auto Text = outputOf(std::move(Run), Space->Scratch, "unit.ii");
  if (!Text)
    return Text.takeError();
  return filesRead(*Text);
}

/// The command with which nvcc would preprocess, made to print its macros and
/// to read no header.
static Strings macroCommand(StringRef DryRun) {
  for (StringRef Line : split(DryRun, '\n')) {
    if (!Line.consume_front("#$ ") || !Line.contains(" -E "))
      continue;
    Strings Words = splitWords(Line), Command;
    for (size_t I = 0; I < Words.size(); ++I)
      if (Words[I] == "-include" || Words[I] == "-o")
        ++I;
      else if (Words[I] != "@host.rsp")
        Command.push_back(Words[I]);
    Command.emplace_back("-dM");
    return Command;
  }
  return {};
}

Expected<Strings> Executor::predefinedMacros(const CompileJob &Job) const {
  auto Scratch = ScratchDirectory::create();
  if (!Scratch)
    return Scratch.takeError();
  Strings Flags = compileFlags(Job);
  Flags.insert(Flags.begin(), "--dryrun");
  auto Run =
      runNvcc(Job.Tools.Nvcc, Job.Command, Flags, *Scratch, TimeoutSeconds);
  if (!Run)
    return Run.takeError();
  Strings Arguments = macroCommand(Run->Output);
  if (Arguments.empty())
    return fail("nvcc failed: {0}", complaints(*Run, ""));
  if (Error E = findCompiler(Arguments[0]).moveInto(Arguments[0]))
    return E;
  append_range(Arguments, Job.Command.HostFlags);
  auto Listing = runProcess({Arguments, Scratch->path(), {}, TimeoutSeconds});
  if (!Listing)
    return Listing.takeError();
  if (!Listing->Succeeded)
    return fail("the host compiler failed: {0}", complaints(*Listing, ""));
  Strings Macros;
  for (StringRef Line : split(Listing->Output, '\n'))
    if (Line.consume_front("#define "))
      if (auto [Name, Value] = Line.split(' ');
          all_of(Name, isIdentifierChar) && !Value.empty() &&
          isDigit(Value[0]) && all_of(Value, isAlnum))
        Macros.push_back((Name + "=" + Value).str());
  return Macros;
}

static Expected<ScratchDirectory> folderWith(ArrayRef<InputFile> Inputs) {
  auto Scratch = ScratchDirectory::create();
  if (Scratch)
    for (const InputFile &File : Inputs)
      if (Error E = writeFile(Scratch->path() + "/" + File.Name, File.Bytes))
        return E;
  return Scratch;
}

Expected<std::string> Executor::makeWithNvcc(const NvccCommand &Command,
                                             const Toolchain &Tools,
                                             Strings Flags,
                                             ArrayRef<InputFile> Inputs,
                                             StringRef Output) {
  auto Scratch = folderWith(Inputs);
  if (!Scratch)
    return Scratch.takeError();
  append_values(Flags, "-o", Output.str());
  return outputOf(onCore([&] {
                    return runNvccOn(Tools.Nvcc, Command, Flags, *Scratch,
                                     TimeoutSeconds);
                  }),
                  *Scratch, Output);
}

Expected<std::string> Executor::makeWithHostCompiler(const NvccCommand &Command,
                                                     Strings Flags,
                                                     ArrayRef<InputFile> Inputs,
                                                     StringRef Output) {
  auto Compiler = findHostCompiler(Command.HostCompiler);
  auto Scratch = Compiler ? folderWith(Inputs) : Compiler.takeError();
  if (!Scratch)
    return Scratch.takeError();
  Flags.insert(Flags.begin(), *Compiler);
  append_values(Flags, "-o", Output.str());
  return outputOf(onCore([&] {
                    return runProcess(
                        {Flags, Scratch->path(), {"TMPDIR=."}, TimeoutSeconds});
                  }),
                  *Scratch, Output);
}

Expected<StringMap<LinkedUsage>> Executor::link(const CompileJob &Job,
                                                ArrayRef<InputFile> Cubins) {
  auto Scratch = folderWith(Cubins);
  if (!Scratch)
    return Scratch.takeError();
  Strings Flags = {"-dlink",      "-cubin",
                   "-Xnvlink=-v", "-arch=" + Job.Arch.Real,
                   "-o",          "linked.cubin"};
  for (const InputFile &Cubin : Cubins)
    Flags.push_back(Cubin.Name);
  auto Run = onCore([&] {
    return runNvccOn(Job.Tools.Nvcc, Job.Command, Flags, *Scratch,
                     TimeoutSeconds);
  });
  if (!Run)
    return Run.takeError();
  if (!Run->Succeeded && !findsFault(*Run, *Scratch))
    return fail("the device link failed: {0}", complaints(*Run, ""));
  // The figures hold despite a missing symbol, but not despite another error.
  if (any_of(split(Run->Output, '\n'), [](StringRef Line) {
        return Line.starts_with("nvlink error") &&
               !Line.contains("Undefined reference");
      }))
    return StringMap<LinkedUsage>();
  StringMap<LinkedUsage> Linked = parseNvlinkLog(Run->Output);
  for (auto &Usage : Linked)
    Usage.second.IsComplete = Run->Succeeded;
  return Linked;
}

} // namespace regfix
