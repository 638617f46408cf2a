//===- KokkosCommand.cpp - The commands of Kokkos's wrapper ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A Kokkos build records the host compiler's command with a few flags of nvcc
// in it. Kokkos then hands it to nvcc_wrapper, which compiles the file as CUDA.

#include "regfix/Command/NvccCommand.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace regfix {

/// Whether `-Werror Kinds` is for nvcc, and not for the host compiler.
static bool isNvccWarning(StringRef Kinds) {
  return is_contained({"all-warnings", "cross-execution-space-call", "reorder",
                       "default-stream-launch", "missing-launch-bounds",
                       "ext-lambda-captures-this", "deprecated-declarations"},
                      Kinds.split(',').first);
}

static void appendFlags(ArrayRef<std::string> Flags, Strings &To) {
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    if (is_contained(
            {"-Xcompiler", "--compiler-options", "-Xptxas", "-Xcudafe"},
            Flag) &&
        !Flags.empty())
      append_values(To, Flag.str(), Flags.consume_front());
    else if (Flag.consume_front("-std=gnu"))
      To.push_back("-std=c" + Flag.str());
    else if (Flag.starts_with("-Werror") &&
             !isNvccWarning(Flag == "-Werror" && !Flags.empty()
                                ? StringRef(Flags.front())
                                : Flag.split('=').second))
      To.push_back("-Xcompiler=" + Flag.str());
    else if (Flag.starts_with("-D"))
      To.push_back(join(split(join(split(Flag, "\\,"), ","), ','), "\\,"));
    else if (!is_contained({"-pedantic", "-pedantic-errors", "-Wpedantic",
                            "-ansi", "-Woverloaded-virtual",
                            "--remove-duplicate-link-files"},
                           Flag))
      To.push_back(Flag == "-O" ? "-O2" : Flag.str());
  }
}

Strings unwrapKokkosCommand(ArrayRef<std::string> Arguments, StringRef File) {
  // The compiler is the last word ahead of the options, behind any launcher.
  ArrayRef<std::string> Lead = Arguments.take_until(
      [&](StringRef Word) { return Word.starts_with("-") || Word == File; });
  ArrayRef<std::string> Flags = Arguments.drop_front(Lead.size());
  auto IsWrapper = [](StringRef Word) {
    return sys::path::filename(Word) == "nvcc_wrapper";
  };
  // With another back end, Kokkos defines the same macro.
  bool IsRedirected =
      is_contained(Flags, "-DKOKKOS_DEPENDENCE") &&
      any_of(Flags, [](StringRef Flag) {
        return Flag.starts_with("-arch=sm_") || Flag.starts_with("-gencode");
      });
  if (Lead.empty() || !(IsWrapper(Lead.back()) || IsRedirected) ||
      sys::path::filename(Lead.back()) == "nvcc" ||
      is_contained(Flags, "--host-only") ||
      !is_contained({".cpp", ".cxx", ".cc", ".C", ".c++", ".cu"},
                    sys::path::extension(File)))
    return Arguments;

  Strings Command = Lead.drop_back();
  erase_if(Command, IsWrapper);
  auto Root = sys::Process::GetEnv("CUDA_ROOT");
  append_values(
      Command, Root ? *Root + "/bin/nvcc" : "nvcc",
      "-forward-unknown-to-host-compiler", "-x=cu",
      "-ccbin=" + sys::Process::GetEnv("NVCC_WRAPPER_DEFAULT_COMPILER")
                      .value_or(IsWrapper(Lead.back()) ? "g++" : Lead.back()));
  appendFlags(Flags, Command);
  return Command;
}

} // namespace regfix
