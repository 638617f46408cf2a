//===- Plan.cpp - What to replay on a GPU ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Replay/Plan.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Protocol/StableName.h"

using namespace llvm;

namespace regfix {

std::string replayName(StringRef Symbol) {
  return originalSymbol(stableName(Symbol.str()));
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
    if (none_of(Known, [&](const KernelBuild &B) {
          return B.Code->Digest == New->Code->Digest;
        }))
      Known.push_back(*New);
}

std::string Plan::id() const {
  std::string All = serialize(What, Label);
  for (const auto &[Key, Some] : Builds)
    for (const KernelBuild &B : Some)
      All += B.Code->Digest;
  return digest(All);
}

size_t Plan::builds() const {
  size_t Count = 0;
  for (const auto &[Key, Some] : Builds)
    Count += Some.size();
  return Count;
}

static PlannedBuild describe(const KernelBuild &Build,
                             const KernelCode &Control, size_t Module) {
  PlannedBuild Planned{Build.Code->Digest, format("module{0}", Module),
                       Build.Code->Symbol};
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
