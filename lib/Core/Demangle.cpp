//===- Demangle.cpp - Readable names for nvcc's symbols -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/Demangle.h"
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
  if (Demangler.partialDemangle(Mangled.c_str()))
    return {Mangled, Mangled};
  if (!Demangler.isFunction()) {
    std::string Name = demangle(Mangled);
    return {Name, Name.substr(Name.rfind(':') + 1)};
  }
  auto Own = [](char *Text) {
    std::string Result = Text ? Text : "";
    std::free(Text);
    return Result;
  };
  return {Own(Demangler.getFunctionName(nullptr, nullptr)),
          Own(Demangler.getFunctionBaseName(nullptr, nullptr))};
}

std::string originalSymbol(StringRef Symbol) {
  if (!Symbol.contains(FastKernelSuffix))
    return Symbol.str();
  std::string Fast = demangleSymbol(Symbol).BaseName, Result = Symbol.str();
  StringRef Name = Fast;
  if (!Name.consume_back(FastKernelSuffix))
    return Result;
  // A mangled name starts with its length.
  std::string Mangled = format("{0}{1}", Fast.size(), Fast);
  size_t At = Symbol.find(Mangled);
  return At == StringRef::npos
             ? Name.str()
             : Result.replace(At, Mangled.size(),
                              format("{0}{1}", Name.size(), Name));
}

} // namespace regfix
