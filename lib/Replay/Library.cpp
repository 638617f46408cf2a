//===- Library.cpp - Builds what runs beside the GPU ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Library.h"
#include "regfix/Command/ClangCommand.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <future>

using namespace llvm;

namespace regfix {

namespace {

struct Built {
  std::string Library, Kernels;
};

} // namespace

static std::string sourceFolder() {
  return resourceDirectory() + "/replay-library";
}

static Expected<std::vector<InputFile>> readSources() {
  std::set<std::string> Paths;
  for (const std::string &Folder :
       {sourceFolder(), resourceDirectory() + "/replay-protocol"}) {
    std::error_code Failure;
    for (sys::fs::directory_iterator It(Folder, Failure), End;
         It != End && !Failure; It.increment(Failure))
      Paths.insert(It->path());
    if (Failure)
      return createFileError(Folder, Failure);
  }
  // One translation unit compiles several times as fast.
  std::vector<InputFile> All = {{"library.cpp", ""}};
  for (const std::string &Path : Paths) {
    All.push_back({sys::path::filename(Path).str(), ""});
    if (Error E = readFile(Path).moveInto(All.back().Bytes))
      return E;
    if (Path.ends_with(".cpp"))
      All[0].Bytes += format("#include \"{0}\"\n", All.back().Name);
  }
  return All;
}

/// Toolkits keep CUPTI beside their other files, or under extras/.
static std::string findInToolkit(const Toolchain &Tools, StringRef File) {
  Strings Roots = {realPath(Tools.Nvcc) + "/../../extras/CUPTI"};
  for (const std::string &Include : Tools.IncludeDirs)
    Roots.push_back(Include + "/..");
  Roots.emplace_back("/usr");
  for (const std::string &Root : Roots) {
    for (StringRef Folder : {"include", "lib", "lib64", "lib/x86_64-linux-gnu",
                             "lib/aarch64-linux-gnu"}) {
      SmallString<128> Path(Root);
      sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
      sys::path::append(Path, Folder, File);
      if (sys::fs::exists(Path))
        return Path.str().str();
    }
  }
  return "";
}

static Expected<Built> build(const NvccCommand &Command, const Toolchain &Tools,
                             ArrayRef<InputFile> Sources, Strings Flags,
                             Executor &Runner) {
  auto Kernels = std::async(std::launch::async, [&] {
    return Runner.makeWithNvcc(
        Command, Tools,
        {"-fatbin", "-arch=all-major", "-std=c++17", "-w", "Kernels.cu"},
        Sources, "kernels.fatbin");
  });
  for (const std::string &Include : Tools.IncludeDirs)
    Flags.push_back("-I" + Include);
  append_values(Flags, "-std=c++17", "-O1", "-shared", "-fPIC", "-pthread",
                "-s", "-pipe", "-lm", "-Wl,--version-script=exports.map",
                "-Wl,-rpath,$ORIGIN");
  auto LinkWith = [&](StringRef Runtime) {
    Strings All = Flags;
    All.push_back(Runtime.str());
    return Runner.makeWithHostCompiler(Command, All, Sources, "library.so");
  };
  // The program may have loaded an older libstdc++, as Python's do. Red Hat's
  // systems have the archive only in an optional package.
  auto Library = LinkWith("-l:libstdc++.a");
  if (!Library) {
    consumeError(Library.takeError());
    Library = LinkWith("-lstdc++");
  }
  Built Result;
  if (Error E = joinErrors(std::move(Library).moveInto(Result.Library),
                           Kernels.get().moveInto(Result.Kernels)))
    return fail("cannot build the library that replays: {0}",
                toString(std::move(E)));
  return Result;
}

Expected<std::vector<InputFile>> libraryFiles(NvccCommand Command,
                                              const Toolchain &Tools,
                                              Executor &Runner,
                                              Cache &Results) {
  if (Tools.version() < 12040)
    return fail("replaying needs CUDA 12.4 or later, and this is {0}",
                Tools.versionText());
  std::string CuptiName = format("libcupti.so.{0}", Tools.Major);
  std::string Header = findInToolkit(Tools, "cupti.h"),
              Cupti = findInToolkit(Tools, CuptiName),
              Driver = findInToolkit(Tools, "stubs/libcuda.so");
  if (Header.empty() || Cupti.empty() || Driver.empty())
    return fail(
        "replaying needs CUPTI and the driver's stub library, which the "
        "toolkit of '{0}' lacks; conda-forge has them as cuda-cupti-dev "
        "and cuda-driver-dev",
        Tools.Nvcc);
  auto Sources = readSources();
  if (!Sources)
    return Sources.takeError();

  if (Command.HostCompiler.empty())
    Command.HostCompiler = sys::Process::GetEnv("NVCC_CCBIN").value_or("");
  std::string Key = serialize(Command.HostCompiler, Tools, programStamp(Cupti));
  for (const InputFile &File : *Sources)
    Key += digest(File.Bytes);
  Snapshot NoFiles;
  std::optional<Built> Made = Results.load<Built>(Key, Patch(NoFiles));
  if (!Made) {
    if (Error E = build(Command, Tools, *Sources,
                        {"library.cpp", Cupti, Driver,
                         "-I" + sys::path::parent_path(Header).str()},
                        Runner)
                      .moveInto(Made))
      return E;
    Results.store(Key, *Made, {}, Patch(NoFiles));
  }

  std::vector<InputFile> All = {{"libregfix-replay.so", Made->Library},
                                {"kernels.fatbin", Made->Kernels}};
  for (const auto &[From, Name] :
       {std::pair(Cupti, CuptiName), {sourceFolder() + "/run", "run"}})
    if (Error E = readFile(From).moveInto(All.emplace_back(Name).Bytes))
      return E;
  return All;
}

} // namespace regfix
