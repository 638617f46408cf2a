//===- JsonText.h - Users' text in JSON -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This makes text from the user's files fit to be put into JSON.

#ifndef REGFIX_LIB_REPORT_JSONTEXT_H
#define REGFIX_LIB_REPORT_JSONTEXT_H

#include "regfix/Core/Support.h"
#include "llvm/Support/JSON.h"

namespace regfix {

/// JSON holds only UTF-8; other bytes become U+FFFD.
inline std::string utf8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

} // namespace regfix

#endif // REGFIX_LIB_REPORT_JSONTEXT_H
