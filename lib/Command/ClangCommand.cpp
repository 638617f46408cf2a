//===- ClangCommand.cpp - An nvcc command for Clang -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/ClangCommand.h"
#include "regfix/Core/Kernel.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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

BuildTraits buildTraits(const NvccCommand &Command, const Toolchain &Tools) {
  BuildTraits Traits{.OldestArch = ~0U,
                     .ToolkitVersion = Tools.version(),
                     .Relocatable =
                         Command.Relocatable || Command.LinkTimeOptimized,
                     .DeviceDebug = Command.hasDeviceFlag("-G"),
                     .FastMath = hasFastMath(Command)};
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
  if (Tools.HostIsClang) {
    Define("__REGFIX_HOST_IS_CLANG__", 1);
  } else if (Tools.GnuVersion != 0) {
    Define("__REGFIX_GNUC__", Tools.GnuVersion / 10000);
    Define("__REGFIX_GNUC_MINOR__", Tools.GnuVersion / 100 % 100);
  }
  // For the clang-tidy module, which sees nothing but this command.
  BuildTraits Traits = buildTraits(Command, Tools);
  Define("__REGFIX_OLDEST_ARCH__", Traits.OldestArch);
  if (Traits.FastMath)
    Define("__REGFIX_FAST_MATH__", 1);
}

/// Whether a host flag changes what the source means, and Clang knows it.
static bool mattersToParsing(StringRef Flag) {
  static constexpr StringRef Known[] = {
      "-fno-exceptions", "-fno-rtti",     "-funsigned-char",
      "-fsigned-char",   "-fshort-enums", "-fPIC",
      "-fpic",           "-pthread",      "-fopenmp"};
  return is_contained(Known, Flag) || Flag.starts_with("--sysroot=");
}

Strings clangCommand(const NvccCommand &Command, const Toolchain &Tools,
                     const Architecture *Arch) {
  std::string Resources = resourceDirectory();
  std::string Gpu =
      "sm_" + StringRef((Arch ? *Arch : Command.Architectures.back()).Virtual)
                  .split('_')
                  .second.str();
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
                   "-target-sdk-version=" + Tools.versionText(),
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
  for (const std::string &Flag :
       concat<const std::string>(Command.HostFlags, Command.DeviceFlags)) {
    if (mattersToParsing(Flag))
      Flags.push_back(Flag == "-fopenmp" ? "-D_OPENMP=201511" : Flag);
    else if (StringRef(Flag).starts_with("-O=") && Flag != "-O=0")
      Flags.emplace_back("-O2");
  }
  append_range(Flags, preprocessorFlags(Command));
  for (const std::string &Directory : Tools.IncludeDirs)
    if (Directory != "/usr/include")
      append_values(Flags, "-isystem", Directory);
  append_values(Flags, "-idirafter", Resources + "/compat/fallback",
                Command.File);
  return Flags;
}

} // namespace regfix
