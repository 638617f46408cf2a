//===- JsonFile.h - Reading back our own JSON -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads a JSON file that we wrote earlier, and checks its version.

#ifndef REGFIX_LIB_REPORT_JSONFILE_H
#define REGFIX_LIB_REPORT_JSONFILE_H

#include "regfix/Core/Support.h"
#include "llvm/Support/JSON.h"

namespace regfix {

/// Reads the file \p Path, of format version 1, through T's fromJSON().
template <typename T> Expected<T> readJsonFile(StringRef Path, StringRef Kind) {
  auto Invalid = [&](Error Why) {
    return fail("'{0}' is not a valid {1}: {2}", Path, Kind,
                toString(std::move(Why)));
  };
  auto Bytes = readFile(Path);
  if (!Bytes)
    return Bytes.takeError();
  StringRef Text = *Bytes;
  Text.consume_front("\xEF\xBB\xBF");
  auto Value = llvm::json::parse(Text);
  if (!Value)
    return Invalid(Value.takeError());
  if (const auto *Top = Value->getAsObject();
      !Top || Top->getInteger("version") != 1)
    return Invalid(fail("this release reads \"version\": 1"));
  T Result;
  llvm::json::Path::Root Root(Kind);
  if (!fromJSON(*Value, Result, Root))
    return Invalid(Root.getError());
  return Result;
}

} // namespace regfix

#endif // REGFIX_LIB_REPORT_JSONFILE_H
