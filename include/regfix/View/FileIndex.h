//===- FileIndex.h - What one file does with each symbol ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This lists the functions and globals that a file uses, for proofs in others.

#ifndef REGFIX_VIEW_FILEINDEX_H
#define REGFIX_VIEW_FILEINDEX_H

#include "regfix/Core/Location.h"

namespace regfix {

/// One place where a file names, calls or launches a function or a global.
struct SymbolUse {
  static constexpr unsigned Unknown = ~0U;

  std::string Usr;
  Location Where;
  bool IsLaunch = false;
  /// The dynamic shared memory of a launch, at most.
  unsigned SharedBytes = Unknown;
  /// It is the file's only use, and a call that main() makes at most once.
  bool IsOnceInMain = false;
  /// It is a call whose one argument is 0 in every build.
  bool PassesZero = false;

  auto operator<=>(const SymbolUse &) const = default;
};

/// A function or a global that a file defines.
struct DefinedSymbol {
  enum LinkKind : uint8_t {
    /// No other file can refer to it.
    Internal,
    /// A program may have only one.
    Strong,
    /// The linker keeps one of several: it is inline, weak or an instantiation.
    Weak
  };

  std::string Usr, Name;
  /// Where its text is.
  std::string File;
  LinkKind Link = Internal;

  auto operator<=>(const DefinedSymbol &) const = default;
};

/// A launch, with the text that would let it choose a fast kernel.
struct LaunchSite {
  std::string Usr;
  /// The first declaration of the kernel.
  Location Declared;
  Span Replaced;
  /// What qualifies the kernel's name, such as `ns::`.
  std::string Scope;
  /// Expressions. The first is empty if the launch cannot choose, and the
  /// second if it asks for no dynamic shared memory.
  std::string Block, SharedBytes;
  /// What follows the test, from its `?` on.
  std::string Choice;
  /// The block size that the code suggests, or 0.
  unsigned LikelyThreads = 0;
  /// Each argument as an operand; empty where a test cannot repeat it.
  Strings Arguments;
  /// The offset at which the whole launch ends.
  unsigned End = 0;

  auto operator<=>(const LaunchSite &) const = default;
};

/// The definition of a device function that other files may call.
struct ExportedFunction {
  std::string Usr;
  /// Up to the end of its parameters, and the brace that closes its body. There
  /// is no file if the head cannot be repeated.
  Span Head, Close;
  /// What stands before its name, and the result's type among that.
  std::string Specifiers, Result;
  /// Each parameter as it is spelled, and its name.
  Strings Parameters, Names;
  /// One level of indentation, with the line break before it.
  std::string Break;

  auto operator<=>(const ExportedFunction &) const = default;
};

/// With these a program can give a captured launch another shape, or other
/// arguments.
constexpr StringRef GraphNodeSetters[] = {
    "cudaGraphKernelNodeSetParams",   "cudaGraphExecKernelNodeSetParams",
    "cudaGraphNodeSetParams",         "cudaGraphExecNodeSetParams",
    "cudaGraphKernelNodeGetParams",   "cuGraphKernelNodeSetParams",
    "cuGraphExecKernelNodeSetParams", "cuGraphNodeSetParams",
    "cuGraphExecNodeSetParams",       "cuGraphKernelNodeGetParams",
    "cudaGraphKernelNodeSetParam",    "cudaGraphKernelNodeUpdatesApply"};

/// With these a program can find a kernel by a string.
constexpr StringRef KernelLookups[] = {"cuModuleGetFunction",
                                       "cuLibraryGetKernel",
                                       "cudaLibraryGetKernel",
                                       "cuModuleEnumerateFunctions",
                                       "cuLibraryEnumerateKernels",
                                       "cudaLibraryEnumerateKernels",
                                       "dlsym"};

/// One configuration of one file, with its own template instantiations. These
/// count as their template. Functions of C libraries go by their name.
struct FileIndex {
  std::set<SymbolUse> Uses;
  std::set<LaunchSite> Launches;
  std::set<ExportedFunction> Exported;
  std::set<DefinedSymbol> Defined;
  /// The words of code that was skipped or could not be parsed, and whether a
  /// macro there pastes words together.
  std::set<std::string> UnseenWords;
  bool PastesUnseenWords = false;
  bool DefinesMain = false;

  const DefinedSymbol *definitionOf(const std::string &Usr) const {
    auto Found = Defined.lower_bound({Usr});
    return Found != Defined.end() && Found->Usr == Usr ? &*Found : nullptr;
  }
};

} // namespace regfix

#endif // REGFIX_VIEW_FILEINDEX_H
