//===- RegisterCaps.cpp - What a kernel takes with no cap -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/RegisterCaps.h"

using namespace llvm;

namespace regfix {

static bool spillsIn(StringRef Kernel, ArrayRef<FunctionUsage> Usage) {
  return any_of(Usage, [&](const FunctionUsage &U) {
    return U.SpillStores != 0 && U.Entry == Kernel;
  });
}

Strings cappedSpillers(const Module &Built, unsigned MaxRegisters) {
  Strings Symbols;
  for (const PtxFunction &F : Built.Functions) {
    unsigned Cap = F.MaxRegisters != 0 ? F.MaxRegisters
                   : F.MaxThreads != 0
                       ? registerLimit(F.MaxThreads, F.MinBlocks)
                       : MaxRegisters;
    if (F.IsKernel && Cap != 0 && Cap < 255 && spillsIn(F.Symbol, Built.Usage))
      Symbols.push_back(F.Symbol);
  }
  return Symbols;
}

std::set<std::string> kernelsUnderPressure(const Module &Built) {
  std::set<std::string> Symbols;
  for (const FunctionUsage &U : Built.Usage)
    if (U.Registers &&
        (*U.Registers > FewRegisters || spillsIn(U.Symbol, Built.Usage)))
      Symbols.insert(U.Symbol);
  return Symbols;
}

std::string withoutCaps(StringRef Ptx) {
  std::string Rest;
  for (StringRef Line : split(Ptx, '\n'))
    if (!is_contained({".maxntid", ".reqntid", ".minnctapersm", ".maxnreg"},
                      getToken(Line).first) &&
        !Line.contains("enable_smem_spilling"))
      Rest += Line.str() + '\n';
  return Rest;
}

StringMap<unsigned> registersWithoutSpills(ArrayRef<FunctionUsage> Usage) {
  StringMap<unsigned> BySymbol;
  for (const FunctionUsage &U : Usage)
    if (U.Registers && !spillsIn(U.Symbol, Usage))
      BySymbol[U.Symbol] = *U.Registers;
  return BySymbol;
}

} // namespace regfix
