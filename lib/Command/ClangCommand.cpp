//===- ClangCommand.cpp - An nvcc command for Clang -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/ClangCommand.h"
#include "regfix/Core/Kernel.h"
#include "clang/Basic/Cuda.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;

namespace regfix {

std::string resourceDirectory() {
  static int Anchor;
  static const std::string Directory = realPath(
      sys::path::parent_path(sys::fs::getMainExecutable("", &Anchor)).str() +
      "/../share/cuda-regfix");
  return Directory;
}

static bool hasFastMath(const NvccCommand &Command) {
  return Command.hasDeviceFlag("-use_fast_math");
}

/// Whether a host flag changes what the source means, and Clang knows it.
static bool mattersToParsing(StringRef Flag) {
  static constexpr StringRef Known[] = {
      "-fno-exceptions", "-fno-rtti",     "-funsigned-char",
      "-fsigned-char",   "-fshort-enums", "-fPIC",
      "-fpic",           "-pthread",      "-fopenmp"};
  return is_contained(Known, Flag) || Flag.starts_with("--sysroot=");
}

static bool mayDefineMacros(StringRef Flag) {
  return (Flag.starts_with("-f") || Flag.starts_with("-m") ||
          Flag.starts_with("-O")) &&
         !mattersToParsing(Flag) && !Flag.starts_with("-O=") &&
         !Flag.starts_with("-m=") && !Flag.starts_with("-fvisibility") &&
         !Flag.starts_with("-fdiagnostics") &&
         !is_contained({"-forward-unknown-to-host-compiler",
                        "-forward-unknown-opts", "-fmad", "-ftz",
                        "-maxrregcount"},
                       Flag.split('=').first);
}

static void addParsingFlags(Strings &Flags, const NvccCommand &Command) {
  for (const std::string &Flag :
       concat<const std::string>(Command.HostFlags, Command.DeviceFlags)) {
    if (mattersToParsing(Flag))
      Flags.push_back(Flag == "-fopenmp" ? "-D_OPENMP=201511" : Flag);
    else if (StringRef(Flag).starts_with("-O=") && Flag != "-O=0")
      Flags.emplace_back("-O2");
  }
  append_range(Flags, preprocessorFlags(Command));
}

BuildTraits buildTraits(const NvccCommand &Command, const Toolchain &Tools) {
  BuildTraits Traits{
      .OldestArch = ~0U,
      .ToolkitVersion = Tools.version(),
      .Relocatable = Command.Relocatable || Command.LinkTimeOptimized,
      .DeviceDebug = Command.hasDeviceFlag("-G"),
      .FastMath = hasFastMath(Command),
      .HostCompilerIsClang =
          sys::path::filename(Command.HostCompiler).contains("clang"),
      .HasOtherHostFlags = any_of(
          concat<const std::string>(Command.HostFlags, Command.DeviceFlags),
          mayDefineMacros),
      .MaxRegisters = Command.MaxRegisters};
  for (const Architecture &Arch : Command.Architectures)
    Traits.OldestArch =
        std::min(Traits.OldestArch, architectureNumber(Arch.Virtual));
  return Traits;
}

/// The macros that nvcc defines, except __NVCC__: the toolkit's own headers
/// would take that as leave to use nvcc's built-ins.
static void addNvccMacros(Strings &Flags, const NvccCommand &Command,
                          const Toolchain &Tools) {
  auto Define = [&](StringRef Name, auto Value) {
    Flags.push_back(format("-D{0}={1}", Name, Value));
  };
  Define("__CUDACC_VER_MAJOR__", Tools.Major);
  Define("__CUDACC_VER_MINOR__", Tools.Minor);
  Define("__CUDACC_VER_BUILD__", Tools.Build);
  Define("__CUDA_API_VER_MAJOR__", Tools.Major);
  Define("__CUDA_API_VER_MINOR__", Tools.Minor);
  Define("__CUDA_ARCH_LIST__", architectureList(Command));
  static constexpr std::pair<StringRef, StringRef> Implied[] = {
      {"-extended-lambda", "__CUDACC_EXTENDED_LAMBDA__"},
      {"-expt-relaxed-constexpr", "__CUDACC_RELAXED_CONSTEXPR__"},
      {"-G", "__CUDACC_DEBUG__"},
      {"-ewp", "__CUDACC_EWP__"},
      {"-default-stream=per-thread", "CUDA_API_PER_THREAD_DEFAULT_STREAM"}};
  for (auto [Flag, Macro] : Implied)
    if (Command.hasDeviceFlag(Flag))
      Define(Macro, 1);
  if (Command.Relocatable)
    Define("__CUDACC_RDC__", 1);
  // For the clang-tidy module, which sees nothing but this command.
  BuildTraits Traits = buildTraits(Command, Tools);
  Define("__REGFIX_OLDEST_ARCH__", Traits.OldestArch);
  if (Traits.FastMath)
    Define("__REGFIX_FAST_MATH__", 1);
}

/// What nvcc 13 defines for \p Arch and Clang does not.
static Strings impliedMacros(const Architecture &Arch, const Toolchain &Tools) {
  unsigned Number = architectureNumber(Arch.Virtual);
  Strings Macros = {
      format("__CUDA_ARCH__={0}0", Number), "CUDA_DOUBLE_MATH_FUNCTIONS=1",
      // Clang claims to be GCC 4, which some projects refuse.
      "__GNUC__=_GLIBCXX_RELEASE", "__NVCC_DIAG_PRAGMA_SUPPORT__=1"};
  char Suffix = Arch.Virtual.back();
  if (Suffix == 'a')
    Macros.push_back(format("__CUDA_ARCH_FEAT_SM{0}_ALL=1", Number));
  if (Suffix == 'a' && Tools.version() >= 12090)
    Macros.push_back(format("__CUDA_ARCH_SPECIFIC__={0}0", Number));
  if ((Suffix == 'a' || Suffix == 'f') && Tools.version() >= 12090)
    Macros.push_back(format("__CUDA_ARCH_FAMILY_SPECIFIC__={0}0", Number));
  if (Tools.version() >= 12080)
    Macros.emplace_back("__CUDACC_DEVICE_ATOMIC_BUILTINS__=1");
  return Macros;
}

static void addProjectMacros(Strings &Flags, ArrayRef<std::string> Macros,
                             const NvccCommand &Command, bool ForDevice) {
  for (StringRef Macro : Macros) {
    StringRef Name = Macro.split('=').first;
    bool IsUsers = any_of(Command.Macros, [&](StringRef Flag) {
      return Flag.drop_front(2).split('=').first == Name;
    });
    bool IsDevices =
        Name.starts_with("__CUDA_ARCH") || Name == "CUDA_DOUBLE_MATH_FUNCTIONS";
    if (!IsUsers && Name != "__CUDA_ARCH_LIST__" && (ForDevice || !IsDevices))
      Flags.push_back(("-D" + NvccMacroPrefix + Macro).str());
  }
}

Strings clangHostCommand(const NvccCommand &Command) {
  std::string Resources = resourceDirectory();
  bool IsC = StringRef(Command.File).ends_with(".c") &&
             !StringRef(Command.Compiler).contains("++") &&
             !is_contained(Command.HostFlags, "-xc++");
  Strings Flags = {"clang",           IsC ? "-xc" : "-xc++",
                   "-fsyntax-only",   "-resource-dir=" + Resources + "/clang",
                   "-ferror-limit=0", "-Wno-everything"};
  if (!Command.Standard.empty() &&
      StringRef(Command.Standard).contains("++") != IsC)
    Flags.push_back("-std=" + Command.Standard);
  addParsingFlags(Flags, Command);
  // The toolkit's headers are no part of the project, however they are found.
  for (const std::string &Directory : Command.IncludeDirs)
    if (sys::fs::exists(Directory + "/cuda_runtime_api.h"))
      append_values(Flags, "-isystem", Directory);
  append_values(Flags, "-idirafter", Resources + "/compat/fallback",
                Command.File);
  return Flags;
}

/// Clang takes a release that it does not know for one from before CUDA 9.2,
/// and then cannot parse a launch.
static std::string versionForClang(const Toolchain &Tools) {
  using clang::CudaVersion;
  CudaVersion Known =
      clang::ToCudaVersion(VersionTuple(Tools.Major, Tools.Minor));
  return clang::CudaVersionToString(
      Known == CudaVersion::UNKNOWN ? CudaVersion::PARTIALLY_SUPPORTED : Known);
}

Strings clangCommand(const NvccCommand &Command, const Toolchain &Tools,
                     const Architecture *Arch,
                     ArrayRef<std::string> Predefined) {
  const Architecture &Target = Arch ? *Arch : Command.Architectures.back();
  std::string Resources = resourceDirectory();
  std::string Gpu =
      "sm_" + StringRef(Target.Virtual).split('_').second.rtrim('f').str();
  if (clang::StringToOffloadArch(Gpu) == clang::OffloadArch::UNKNOWN)
    Gpu = "sm_120";
  std::string Standard = Command.Standard.empty() ? "c++17" : Command.Standard;

  // Clang's own search for a toolkit knows fewer layouts than nvcc has.
  Strings Flags = {"clang++",
                   "-xcuda",
                   "-fsyntax-only",
                   Arch ? "--cuda-device-only" : "--cuda-host-only",
                   "--cuda-gpu-arch=" + Gpu,
                   "-nocudainc",
                   "-nocudalib",
                   "--cuda-path=" + Resources,
                   "--cuda-feature=+ptx88",
                   "-Xclang",
                   "-target-sdk-version=" + versionForClang(Tools),
                   "-Xclang",
                   "-fcuda-allow-variadic-functions",
                   "-resource-dir=" + Resources + "/clang",
                   "-std=gnu" + Standard.substr(1),
                   "-ferror-limit=0",
                   "-Wno-everything",
                   "-isystem",
                   Resources + "/compat",
                   "-include",
                   "nvcc_dialect.h"};
  if (Command.Relocatable)
    Flags.emplace_back("-fgpu-rdc");
  addNvccMacros(Flags, Command, Tools);
  addProjectMacros(Flags,
                   Predefined.empty() ? impliedMacros(Target, Tools)
                                      : Predefined.vec(),
                   Command, Arch != nullptr);
  addParsingFlags(Flags, Command);
  for (const std::string &Directory : Tools.IncludeDirs)
    if (Directory != "/usr/include")
      append_values(Flags, "-isystem", Directory);
  append_values(Flags, "-idirafter", Resources + "/compat/fallback",
                Command.File);
  return Flags;
}

} // namespace regfix
