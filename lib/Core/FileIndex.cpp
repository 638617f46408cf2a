//===- FileIndex.cpp - What one file does with each symbol ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/FileIndex.h"

namespace regfix {

bool HarmlessUses::include(const SymbolUse &Use) const {
  if (!Use.IsLaunch)
    return Unknown || (OnceInMain && Use.IsOnceInMain) ||
           (PassingZero && Use.PassesZero);
  return (Use.Threads == SymbolUse::Unknown ? Unknown
                                            : Use.Threads <= Threads) &&
         Use.SharedBytes <= SharedBytes;
}

bool canBePasted(StringRef Name, llvm::function_ref<bool(StringRef)> IsWord) {
  // Whether the first so many characters can be made.
  std::vector<bool> Made(Name.size() + 1);
  Made[0] = true;
  for (size_t End = 1; End <= Name.size(); ++End)
    for (size_t Begin = End == Name.size(); Begin < End && !Made[End]; ++Begin)
      if (StringRef Piece = Name.slice(Begin, End); Made[Begin])
        // __LINE__ and its kin can be any number.
        Made[End] = IsWord(Piece) || llvm::all_of(Piece, llvm::isDigit);
  return !Name.empty() && Made.back();
}

} // namespace regfix
