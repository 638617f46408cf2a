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
  size_t At = Symbol.find(FastKernelSuffix);
  if (At == StringRef::npos)
    return Symbol.str();
  // The name is the kernel's or its functor's. A mangled one starts with its
  // length.
  size_t End = At + FastKernelSuffix.size();
  for (size_t Start = At; Start-- != 0;)
    if (StringRef Before = Symbol.take_front(Start);
        Before.consume_back(std::to_string(End - Start)))
      return format("{0}{1}{2}{3}", Before, At - Start, Symbol.slice(Start, At),
                    Symbol.substr(End));
  return (End == Symbol.size() ? Symbol.take_front(At) : Symbol).str();
}

} // namespace regfix
