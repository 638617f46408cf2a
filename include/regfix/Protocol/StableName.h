//===- StableName.h - Symbols without what varies by build ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This gives a symbol a name that is the same in every build of its file.

#ifndef REGFIX_PROTOCOL_STABLENAME_H
#define REGFIX_PROTOCOL_STABLENAME_H

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace regfix {

/// nvcc puts the file's name and a hash into the symbols of anonymous
/// namespaces and static functions. This is \p Symbol without them.
inline std::string stableName(std::string Symbol) {
  const std::string Static = "__nv_static_";
  if (Symbol.rfind(Static, 0) == 0) {
    char *End = nullptr;
    size_t Length = std::strtoul(Symbol.c_str() + Static.size(), &End, 10);
    Symbol.erase(0, End - Symbol.c_str() + Length + 2);
  }
  for (const std::string Marker : {"_GLOBAL__N_", "_INTERNAL_"}) {
    for (size_t At = 0; (At = Symbol.find(Marker, At)) != std::string::npos;
         At += Marker.size()) {
      // The name before may end in digits too. The length has as few as will
      // hold the marker and the file's name, whose own length follows a hash.
      size_t Start = At, OfFile = 0;
      const char *Hash = &Symbol[At + Marker.size()];
      std::sscanf(Hash + (*Hash == '_'), "%*8[0-9a-f]_%zu_", &OfFile);
      while (Start != 0 && std::isdigit(Symbol[Start - 1]) &&
             std::strtoul(&Symbol[Start], nullptr, 10) < Marker.size() + OfFile)
        --Start;
      if (Start == At)
        continue;
      std::string Length = std::to_string(Marker.size());
      Symbol.replace(Start, At - Start + std::atoi(&Symbol[Start]),
                     Length + Marker);
      At = Start + Length.size();
    }
  }
  return Symbol;
}

} // namespace regfix

#endif // REGFIX_PROTOCOL_STABLENAME_H
