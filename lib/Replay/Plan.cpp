//===- Plan.cpp - What to replay on a GPU ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Replay/Plan.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Protocol/StableName.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace regfix {

std::string replayName(StringRef Symbol) {
  return originalSymbol(stableName(Symbol.str()));
}

/// The types of CUDA, PyTorch and CUTLASS.
static const NarrowFormat *formatOfType(StringRef Name) {
  return narrowFormat(
      StringSwitch<StringRef>(Name)
          .Cases({"__half", "__half2", "Half", "half_t", "_Float16"}, "half")
          .Cases({"__nv_bfloat16", "__nv_bfloat162", "BFloat16", "bfloat16_t"},
                 "bfloat16")
          .Cases({"__nv_fp8_e4m3", "__nv_fp8x2_e4m3", "__nv_fp8x4_e4m3",
                  "Float8_e4m3fn", "float_e4m3_t"},
                 "e4m3")
          .Cases({"__nv_fp8_e5m2", "__nv_fp8x2_e5m2", "__nv_fp8x4_e5m2",
                  "Float8_e5m2", "float_e5m2_t"},
                 "e5m2")
          .Default(""));
}

std::map<size_t, const NarrowFormat *> parameterFormats(StringRef Symbol) {
  std::string Name = stableName(Symbol.str());
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Name.c_str()) || !Demangler.isFunction())
    return {};
  std::unique_ptr<char, decltype(&std::free)> List(
      Demangler.getFunctionParameters(nullptr, nullptr), std::free);
  std::map<size_t, std::set<const NarrowFormat *>> Named;
  size_t Parameter = 0;
  int Depth = 0;
  for (StringRef Rest = List.get(); !Rest.empty();) {
    StringRef Word = Rest.take_while(isIdentifierChar);
    if (const NarrowFormat *Format = formatOfType(Word))
      Named[Parameter].insert(Format);
    Depth += StringRef("(<[{").contains(Rest[0]) -
             StringRef(")>]}").contains(Rest[0]);
    Parameter += Depth == 1 && Rest[0] == ',';
    Rest = Rest.drop_front(std::max<size_t>(Word.size(), 1));
  }
  std::map<size_t, const NarrowFormat *> Formats;
  for (const auto &[Number, Some] : Named)
    if (Some.size() == 1)
      Formats[Number] = *Some.begin();
  return Formats;
}

KernelBuild KernelBuild::of(SharedImage Module, StringRef Symbol,
                            ArrayRef<ArgumentMap> Maps) {
  KernelBuild Build{Module};
  std::string Name = stableName(Symbol.str());
  // Fixes do not change the parameters of an overloaded kernel.
  std::string Qualified = demangleSymbol(Name).Name;
  for (const ArgumentMap &Map : Maps)
    if (demangleSymbol(Map.KernelSymbol).Name == Qualified)
      Build.Arguments = Map.Pieces;
  for (const KernelCode &K : Module->Kernels)
    if (stableName(K.Symbol) == Name ||
        (!Build.Code && demangleSymbol(K.Symbol).Name == Qualified))
      Build.Code = &K;
  return Build;
}

void Plan::add(const KernelBuild &Control, const KernelBuild &Other) {
  std::vector<KernelBuild> &Known =
      Builds[{stableName(Control.Code->Symbol), Control.Code->Digest}];
  for (const KernelBuild *New : {&Control, &Other})
    if (none_of(Known,
                [&](const KernelBuild &B) { return B.id() == New->id(); }))
      Known.push_back(*New);
}

std::string Plan::id() const {
  std::string All = serialize(What, Label);
  for (const auto &[Key, Some] : Builds)
    for (const KernelBuild &B : Some)
      All += B.id();
  return digest(All);
}

size_t Plan::builds() const {
  size_t Count = 0;
  for (const auto &[Key, Some] : Builds)
    Count += Some.size();
  return Count;
}

std::set<std::string> Plan::kernels() const {
  std::set<std::string> Names;
  for (const auto &[Key, Some] : Builds)
    Names.insert(replayName(Key.first));
  return Names;
}

static PlannedBuild describe(const KernelBuild &Build,
                             const KernelCode &Control, size_t Module) {
  PlannedBuild Planned{Build.id(), format("module{0}", Module),
                       Build.Code->Symbol};
  Planned.Accesses = Build.Code->Accesses;
  Planned.Rules = Build.Rules;
  // A variable that has another initialiser now has to keep it.
  for (const KernelCode::Variable &V : Build.Code->Variables)
    if (none_of(Control.Variables, [&](const KernelCode::Variable &Old) {
          return stableName(Old.Symbol) == stableName(V.Symbol) &&
                 Old.Declared != V.Declared;
        }))
      Planned.Variables.push_back(V.Symbol);
  for (const ArgumentPiece &P : Build.Arguments) {
    std::string Variable = P.FromVariable.empty() ? "-" : P.FromVariable;
    // Clang mangles a static variable where nvcc does not, and the reverse.
    for (const KernelCode::Variable &V : Control.Variables)
      if (demangleSymbol(V.Symbol).BaseName == Variable)
        Variable = V.Symbol;
    Planned.Pieces.push_back(
        {P.Parameter, P.Offset, P.Bytes, P.From, Variable});
  }
  return Planned;
}

std::vector<InputFile> Plan::files(unsigned Seconds, bool WithPtx) const {
  PlanFile File{What, Percent, Seconds, Deadline};
  std::map<const Image *, size_t> Modules;
  for (const auto &[Key, Some] : Builds) {
    PlannedKernel &Kernel =
        File.Kernels.emplace(Key.first, PlannedKernel())->second;
    Kernel.MayWait = Some[0].Code->DependsOnOrder || Some[0].Code->MaySignal;
    Kernel.MaySignal = Some[0].Code->MaySignal;
    Kernel.Formats = parameterFormats(Key.first);
    for (const KernelBuild &B : Some) {
      Kernel.Prints |= B.Code->Prints;
      Kernel.Builds.push_back(describe(
          B, *Some[0].Code,
          Modules.try_emplace(B.Module.get(), Modules.size()).first->second));
    }
  }
  std::vector<InputFile> All = {{"plan", File.text()}};
  for (auto [Module, Index] : Modules) {
    All.push_back({format("module{0}.cubin", Index), Module->Cubin});
    if (WithPtx)
      All.push_back({format("module{0}.ptx", Index), Module->Ptx});
  }
  return All;
}

} // namespace regfix
