//===- NarrowFormat.h - Floating-point types under 32 bits ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These formats are compared in units of the last place.

#ifndef REGFIX_PROTOCOL_NARROWFORMAT_H
#define REGFIX_PROTOCOL_NARROWFORMAT_H

#include <string_view>

namespace regfix {

struct NarrowFormat {
  const char *Name;
  unsigned char ExponentBits, MantissaBits;
  /// The largest error that counts as rounding, in units of the last place.
  unsigned Tolerance;
};

/// Null if \p Name is that of no format.
inline const NarrowFormat *narrowFormat(std::string_view Name) {
  // A value that rounds the other way and is then multiplied moves by two
  // units. With eight bits, two would be a quarter of the value or more.
  static constexpr NarrowFormat All[] = {{"half", 5, 10, 2},
                                         {"bfloat16", 8, 7, 2},
                                         {"e4m3", 4, 3, 1},
                                         {"e5m2", 5, 2, 1}};
  for (const NarrowFormat &Format : All)
    if (Name == Format.Name)
      return &Format;
  return nullptr;
}

} // namespace regfix

#endif // REGFIX_PROTOCOL_NARROWFORMAT_H
