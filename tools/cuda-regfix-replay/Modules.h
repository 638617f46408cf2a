//===- Modules.h - Loads the planned builds of a kernel -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This loads the builds that the plan lists for a kernel into the program.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_MODULES_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_MODULES_H

#include "Allocations.h"
#include "Launch.h"

#include <atomic>
#include <set>

namespace regfix {

/// The names that the program's modules give to symbols whose names vary by
/// build. The driver cannot list a module's variables. Thread-safe.
class VaryingSymbols {
public:
  void addCubin(const char *Bytes, size_t Size);
  /// The variable of \p Module that \p Name means; empty if it has none.
  Region find(CUmodule Module, const std::string &Name);

  /// Whether any of the modules calls malloc().
  std::atomic<bool> HasHeap = false;

private:
  std::mutex Lock;
  std::map<std::string, std::set<std::string>> ByStableName;
};

/// What the program has said about a kernel, and the driver does not repeat.
struct KernelSettings {
  bool AskedOccupancy = false;
  CUfunc_cache Cache = CU_FUNC_CACHE_PREFER_NONE;
};

/// The program's kernel or a planned build, ready to be launched.
struct LoadedBuild {
  std::string Id;
  CUfunction Function = nullptr;
  /// By stable name.
  std::map<std::string, Region> Variables;
  /// Where probes report; empty without them.
  Region Report;
  std::vector<PlannedPiece> Pieces;
  std::vector<MemoryAccess> Accesses;
  std::vector<std::string> Rules;
  KernelSettings Settings;

  /// The words of Report; none while all are zero.
  std::vector<uint64_t> reported() const;

  /// Its arguments for a launch of \p Program with \p Original.
  Arguments arguments(const Arguments &Original,
                      const LoadedBuild &Program) const;
  /// Gives it what the program has set for \p Program, such as the most dynamic
  /// shared memory.
  CUresult configureAs(const LoadedBuild &Program) const;
};

int attribute(CUfunction Function, CUfunction_attribute Which);

/// The modules of one context.
class Modules {
public:
  Modules(std::string Folder, VaryingSymbols &Symbols)
      : Folder(std::move(Folder)), Symbols(Symbols) {}

  /// Of the kernels called \p Name, the one for this GPU that is most like
  /// \p Function.
  const PlannedKernel &match(const PlanFile &Wanted, const std::string &Name,
                             CUfunction Function);
  LoadedBuild load(const PlannedBuild &Build);
  /// \p Function, with the variables that the builds of \p Kernel use.
  LoadedBuild describe(CUfunction Function, const PlannedKernel &Kernel);

  /// One of Kernels.cu.
  CUfunction helper(const char *Name);
  bool hasHeap() const { return Symbols.HasHeap; }

private:
  /// Null if this GPU cannot run the file.
  CUmodule module(const std::string &File);

  std::string Folder;
  VaryingSymbols &Symbols;
  std::map<std::string, CUmodule> Loaded;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_MODULES_H
