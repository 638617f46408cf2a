//===- Toolchain.cpp - nvcc and the tools around it -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/Toolchain.h"
#include "NvccOptions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace regfix {

bool Toolchain::owns(StringRef Path) const {
  auto Holds = [&](StringRef Directory) { return isUnder(Path, Directory); };
  return any_of(IncludeDirs, Holds) || Holds("/usr/include") ||
         Holds("/usr/lib") || Holds("/usr/local/include");
}

Expected<std::string> findNvcc(StringRef Name) {
  if (Name.contains('/')) {
    if (!sys::fs::can_execute(Name))
      return fail("cannot run nvcc: '{0}' is missing or not executable; name "
                  "another with --nvcc",
                  Name);
    SmallString<256> Path(Name);
    (void)sys::fs::make_absolute(Path);
    return Path.str().str();
  }
  if (auto OnPath = sys::findProgramByName(Name))
    return *OnPath;
  for (const std::string &Root :
       {sys::Process::GetEnv("CUDA_HOME").value_or(""),
        sys::Process::GetEnv("CUDA_PATH").value_or(""),
        std::string("/usr/local/cuda")})
    if (std::string Path = Root + "/bin/" + Name.str();
        !Root.empty() && sys::fs::can_execute(Path))
      return Path;
  return fail("cannot find '{0}' on PATH or in CUDA_HOME; name it with --nvcc",
              Name);
}

/// The sources of the build tree that this program runs from; empty once it is
/// installed.
static std::string sourceDirectory() {
  std::string Self = sys::fs::getMainExecutable("", nullptr);
  StringRef Build = sys::path::parent_path(sys::path::parent_path(Self));
  std::string Cache =
      expectedToOptional(readFile((Build + "/CMakeCache.txt").str()))
          .value_or("");
  StringRef Rest =
      StringRef(Cache).split("\ncuda-regfix_SOURCE_DIR:STATIC=").second;
  return Rest.split('\n').first.str();
}

std::string findCudaTool(StringRef Name, StringRef Nvcc) {
  std::string Beside =
      (sys::path::parent_path(realPath(Nvcc)) + "/" + Name).str();
  if (!Nvcc.empty() && sys::fs::can_execute(Beside))
    return Beside;
  if (auto Found = expectedToOptional(findNvcc(Name)))
    return *Found;
  std::string Source = sourceDirectory();
  std::string Installed = Source + "/.deps/bin/" + Name.str();
  return !Source.empty() && sys::fs::can_execute(Installed) ? Installed : "";
}

static unsigned numberAfter(StringRef Text, StringRef Key) {
  unsigned Number = 0;
  StringRef Rest = Text.split(Key).second.ltrim();
  return Rest.consumeInteger(10, Number) ? 0 : Number;
}

static std::optional<Toolchain> toolchainAround(StringRef Nvcc) {
  std::string Root =
      sys::path::parent_path(sys::path::parent_path(realPath(Nvcc))).str();
  StringRef Target = Triple(sys::getProcessTriple()).isAArch64()
                         ? "/targets/sbsa-linux"
                         : "/targets/x86_64-linux";
  for (const std::string &Prefix : {Root + Target.str(), Root}) {
    std::string Include = realPath(Prefix + "/include");
    auto Header = expectedToOptional(readFile(Include + "/cuda_runtime_api.h"));
    if (!Header)
      continue;
    unsigned Version = numberAfter(*Header, "#define CUDART_VERSION");
    Toolchain Tools{.Nvcc = Nvcc.str(),
                    .IncludeDirs = {Include},
                    .Major = Version / 1000,
                    .Minor = Version % 1000 / 10};
    if (sys::fs::is_directory(Include + "/cccl"))
      Tools.IncludeDirs.push_back(Include + "/cccl");
    std::string Default = Tools.Major >= 13 ? "75" : "52";
    Tools.Implied = {{"compute_" + Default, "sm_" + Default}};
    return Tools;
  }
  return std::nullopt;
}

Expected<Toolchain> inspectToolchain(StringRef Name) {
  // Only headers are needed, so any toolkit can stand in for a missing one.
  for (StringRef Candidate :
       {Name, StringRef("nvcc"), StringRef("/usr/local/cuda/bin/nvcc")})
    if (auto Nvcc = expectedToOptional(findNvcc(Candidate)))
      if (auto Tools = toolchainAround(*Nvcc))
        return *Tools;
  return fail("cannot find the CUDA headers that belong to '{0}'; name the "
              "toolkit's nvcc with --nvcc",
              Name);
}

Expected<Toolchain> parseDryRun(StringRef Nvcc, StringRef Output) {
  Toolchain Tools{.Nvcc = Nvcc.str(),
                  .Nvdisasm = findCudaTool("nvdisasm", Nvcc),
                  .Major = numberAfter(Output, "-D__CUDACC_VER_MAJOR__="),
                  .Minor = numberAfter(Output, "-D__CUDACC_VER_MINOR__="),
                  .Build = numberAfter(Output, "-D__CUDACC_VER_BUILD__=")};
  if (Tools.Major == 0)
    return fail("cannot understand what '{0} --dryrun' printed: it names no "
                "CUDA version",
                Nvcc);
  for (StringRef Line : split(Output, '\n')) {
    if (Line.consume_front("#$ INCLUDES=") ||
        Line.consume_front("#$ SYSTEM_INCLUDES=")) {
      for (StringRef Word : splitWords(Line))
        if (Word.consume_front("-I") || !Word.starts_with("-"))
          Tools.IncludeDirs.push_back(realPath(Word));
    } else if (Line.starts_with("#$ ptxas") && Line.contains("-arch=sm_")) {
      std::string Number =
          Line.split("-arch=sm_").second.take_while(isAlnum).str();
      Tools.Implied.push_back({"compute_" + Number, "sm_" + Number});
    }
  }
  return Tools;
}

Strings searchedFolders(const NvccCommand &Command, const Toolchain &Tools) {
  Strings All;
  append_range(All,
               concat<const std::string>(Command.QuoteDirs, Command.IncludeDirs,
                                         Command.SystemDirs, Tools.IncludeDirs,
                                         Tools.HostIncludeDirs));
  return All;
}

void completeCommand(NvccCommand &Command, const Toolchain &Tools) {
  if (Command.Architectures.empty() || !Command.ArchitectureSet.empty())
    for (const Architecture &Arch : Tools.Implied)
      if (!is_contained(Command.Architectures, Arch))
        Command.Architectures.push_back(Arch);
}

} // namespace regfix
