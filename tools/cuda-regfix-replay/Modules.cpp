//===- Modules.cpp - Loads the planned builds of a kernel -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Modules.h"
#include "Driver.h"
#include "StableName.h"

#include <algorithm>
#include <elf.h>

namespace regfix {

void VaryingSymbols::addCubin(const char *Bytes, size_t Size) {
  const auto *Header = reinterpret_cast<const Elf64_Ehdr *>(Bytes);
  if (Size < sizeof *Header || std::string(Bytes, SELFMAG) != ELFMAG)
    return;
  const auto *Sections =
      reinterpret_cast<const Elf64_Shdr *>(Bytes + Header->e_shoff);
  std::scoped_lock Guard(Lock);
  for (const auto *S = Sections; S != Sections + Header->e_shnum; ++S) {
    if (S->sh_type != SHT_SYMTAB)
      continue;
    const auto *Table =
        reinterpret_cast<const Elf64_Sym *>(Bytes + S->sh_offset);
    for (size_t I = 0; I < S->sh_size / sizeof *Table; ++I) {
      std::string Name =
          Bytes + Sections[S->sh_link].sh_offset + Table[I].st_name;
      if (Name == "malloc")
        HasHeap = true;
      if (ELF64_ST_TYPE(Table[I].st_info) == STT_FUNC ||
          ELF64_ST_TYPE(Table[I].st_info) == STT_SECTION)
        continue;
      if (std::string Stable = stableName(Name); Stable != Name)
        ByStableName[Stable].insert(Name);
    }
  }
}

Region VaryingSymbols::find(CUmodule Module, const std::string &Name) {
  std::set<std::string> Spellings = {Name};
  if (std::scoped_lock Guard(Lock); ByStableName.count(stableName(Name)))
    Spellings.merge(std::set(ByStableName[stableName(Name)]));
  Region Found;
  Found.Name = stableName(Name);
  for (const std::string &Spelling : Spellings)
    if (cuModuleGetGlobal(&Found.Begin, &Found.Bytes, Module,
                          Spelling.c_str()) == CUDA_SUCCESS)
      return Found;
  return {};
}

std::vector<uint64_t> LoadedBuild::reported() const {
  std::vector<uint64_t> Words(Report.Bytes / 8);
  if (cuMemcpyDtoH(Words.data(), Report.Begin, Report.Bytes) != CUDA_SUCCESS ||
      std::all_of(Words.begin(), Words.end(), [](auto W) { return W == 0; }))
    return {};
  return Words;
}

Arguments LoadedBuild::arguments(const Arguments &Original,
                                 const LoadedBuild &Program) const {
  Arguments Mapped;
  for (size_t Size : parameterSizes(Function))
    Mapped.emplace_back(Size);
  std::vector<PlannedPiece> All = Pieces;
  for (size_t I = 0; Pieces.empty() && I < Mapped.size(); ++I)
    All.push_back({I, 0, Mapped[I].size(), I, "-"});
  std::set<size_t> Filled;
  for (const PlannedPiece &P : All) {
    auto Variable = Program.Variables.find(stableName(P.Variable));
    bool IsVariable = Variable != Program.Variables.end();
    if (P.Parameter >= Mapped.size() ||
        P.Offset + P.Bytes > Mapped[P.Parameter].size() ||
        (!IsVariable && (P.Variable != "-" || P.From >= Original.size() ||
                         Original[P.From].size() != P.Bytes)))
      throw Unchecked{"arguments"};
    char *To = Mapped[P.Parameter].data() + P.Offset;
    if (IsVariable)
      check(cuMemcpyDtoH(To, Variable->second.Begin + P.From, P.Bytes));
    else
      std::copy_n(Original[P.From].data(), P.Bytes, To);
    Filled.insert(P.Parameter);
  }
  if (Filled.size() != Mapped.size())
    throw Unchecked{"arguments"};
  return Mapped;
}

int attribute(CUfunction Function, CUfunction_attribute Which) {
  int Value = 0;
  cuFuncGetAttribute(&Value, Which, Function);
  return Value;
}

CUresult LoadedBuild::configureAs(const LoadedBuild &Program) const {
  constexpr int DefaultShared = 48 << 10;
  for (CUfunction_attribute Which :
       {CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
        CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT,
        CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH,
        CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE})
    if (int Value = attribute(Program.Function, Which);
        Value != attribute(Function, Which))
      cuFuncSetAttribute(Function, Which, Value);
  if (Program.Settings.Cache != CU_FUNC_CACHE_PREFER_NONE)
    cuFuncSetCacheConfig(Function, Program.Settings.Cache);
  // Unless the program has raised the limit, it falls as static memory grows.
  int Dynamic = attribute(Program.Function,
                          CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES),
      Static = attribute(Program.Function, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
  return Dynamic + Static == DefaultShared
             ? CUDA_SUCCESS
             : cuFuncSetAttribute(
                   Function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                   Dynamic);
}

CUmodule Modules::module(const std::string &File) {
  auto [Known, IsNew] = Loaded.try_emplace(File);
  if (IsNew && cuModuleLoad(&Known->second, (Folder + "/" + File).c_str()) !=
                   CUDA_SUCCESS)
    Known->second = nullptr;
  return Known->second;
}

CUfunction Modules::helper(const char *Name) {
  CUfunction Function = nullptr;
  check(cuModuleGetFunction(&Function, module("kernels.fatbin"), Name));
  return Function;
}

LoadedBuild Modules::load(const PlannedBuild &Build) {
  CUmodule Module = module(Build.Module + ".cubin");
  if (!Module && !(Module = module(Build.Module + ".ptx")))
    throw Unchecked{"architecture"};
  LoadedBuild Result;
  Result.Id = Build.Id;
  Result.Pieces = Build.Pieces;
  Result.Accesses = Build.Accesses;
  Result.Rules = Build.Rules;
  check(cuModuleGetFunction(&Result.Function, Module, Build.Symbol.c_str()));
  for (const std::string &Name : Build.Variables)
    if (Region Variable = Symbols.find(Module, Name); Variable.Bytes != 0)
      Result.Variables[Variable.Name] = Variable;
  Result.Report = Symbols.find(Module, "regfix_report");
  return Result;
}

LoadedBuild Modules::describe(CUfunction Function,
                              const PlannedKernel &Kernel) {
  LoadedBuild Result;
  Result.Id = "program";
  Result.Function = Function;
  CUmodule Module = nullptr;
  check(cuFuncGetModule(&Module, Function));
  for (const PlannedBuild &Build : Kernel.Builds)
    for (const std::string &Name : Build.Variables)
      if (Region Variable = Symbols.find(Module, Name); Variable.Bytes != 0)
        Result.Variables[Variable.Name] = Variable;
  return Result;
}

const PlannedKernel &Modules::match(const PlanFile &Wanted,
                                    const std::string &Name,
                                    CUfunction Function) {
  auto [First, Last] = Wanted.Kernels.equal_range(Name);
  // As the driver does, prefer machine code to PTX.
  for (const char *Ending : {".cubin", ".ptx"}) {
    const PlannedKernel *Best = nullptr;
    int MostAlike = -1;
    for (auto It = First; It != Last; ++It) {
      if (!module(It->second.Builds[0].Module + Ending))
        continue;
      CUfunction Control = load(It->second.Builds[0]).Function;
      int Alike = 0;
      for (CUfunction_attribute Which :
           {CU_FUNC_ATTRIBUTE_NUM_REGS, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
            CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, CU_FUNC_ATTRIBUTE_PTX_VERSION,
            CU_FUNC_ATTRIBUTE_BINARY_VERSION})
        Alike += attribute(Control, Which) == attribute(Function, Which);
      if (Alike > MostAlike) {
        MostAlike = Alike;
        Best = &It->second;
      }
    }
    if (Best)
      return *Best;
  }
  throw Unchecked{"architecture"};
}

} // namespace regfix
