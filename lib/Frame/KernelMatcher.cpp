//===- KernelMatcher.cpp - Joins Clang's kernels to nvcc's ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/KernelMatcher.h"
#include "regfix/Core/Demangle.h"

namespace regfix {

KernelMatcher::KernelMatcher(const Kernels &Measured, const Views &Parsed) {
  std::set<std::string> Known;
  for (const View &V : Parsed) {
    for (const FunctionInfo &F : V.Functions)
      Known.insert(F.KernelSymbol);
    for (const KernelBody &Body : V.Bodies)
      Known.insert(Body.KernelSymbol);
    for (const Finding &Found : V.Findings)
      Known.insert(Found.KernelSymbols.begin(), Found.KernelSymbols.end());
    for (const Variable &Local : V.Variables)
      Known.insert(Local.KernelSymbols.begin(), Local.KernelSymbols.end());
  }
  llvm::StringMap<Strings> ByName, ByBaseName;
  for (const Kernel &K : Measured) {
    if (Known.contains(K.Id.Symbol)) {
      BySymbol[K.Id.Symbol].insert(K.Id);
      continue;
    }
    if (ByName.empty())
      for (const std::string &Symbol : Known) {
        auto [Name, BaseName] = demangleSymbol(Symbol);
        ByName[Name].push_back(Symbol);
        ByBaseName[BaseName].push_back(Symbol);
      }
    for (const std::string &Symbol :
         ByName.contains(K.Name) ? ByName[K.Name] : ByBaseName[K.BaseName])
      BySymbol[Symbol].insert(K.Id);
  }
}

KernelIds KernelMatcher::match(const std::set<std::string> &Symbols) const {
  KernelIds All;
  for (const std::string &Symbol : Symbols)
    All.merge(BySymbol.lookup(Symbol));
  return All;
}

} // namespace regfix
