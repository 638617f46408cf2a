//===- Symbols.cpp - Readable names for nvcc's symbols --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/Ledger.h"
#include "llvm/Demangle/Demangle.h"
#include <cstdlib>

using namespace llvm;

namespace regfix {

Demangled demangleSymbol(StringRef Symbol) {
  // Under -rdc, a static function gets a prefix whose length is spelled out.
  size_t Prefix = 0;
  if (Symbol.consume_front("__nv_static_") &&
      !Symbol.consumeInteger(10, Prefix))
    Symbol = Symbol.substr(Prefix + 2);
  std::string Mangled = Symbol.split('$').first.str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Mangled.c_str()) || !Demangler.isFunction())
    return {Mangled, Mangled};
  auto Own = [](char *Text) {
    std::string Result = Text ? Text : "";
    std::free(Text);
    return Result;
  };
  return {Own(Demangler.getFunctionName(nullptr, nullptr)),
          Own(Demangler.getFunctionBaseName(nullptr, nullptr))};
}

std::set<std::string> undefinedCallees(ArrayRef<const Module *> Modules) {
  std::set<std::string> Undefined;
  for (const Module *M : Modules)
    for (const PtxFunction &F : M->Functions)
      for (const PtxCall &Call : F.Calls)
        Undefined.insert(Call.Callee);
  for (const Module *M : Modules)
    for (const PtxFunction &F : M->Functions)
      Undefined.erase(F.Symbol);
  for (const char *FromDriver :
       {"", "vprintf", "malloc", "free", "__assertfail"})
    Undefined.erase(FromDriver);
  return Undefined;
}

} // namespace regfix
