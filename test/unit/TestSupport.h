//===- TestSupport.h - Helpers of the unit tests --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_TEST_UNIT_TESTSUPPORT_H
#define REGFIX_TEST_UNIT_TESTSUPPORT_H

#include "regfix/Measure/Process.h"
#include "regfix/Sources/Patch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <gtest/gtest.h>

namespace regfix {

using llvm::cantFail;

inline std::string problemOf(Error E) { return toString(std::move(E)); }
template <typename T> std::string problemOf(Expected<T> Value) {
  return toString(Value.takeError());
}

#define EXPECT_CONTAINS(Text, Part)                                            \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, Part, Text)

/// Real output of the tools, which also seeds the fuzzer.
inline std::string sample(StringRef Name) {
  return cantFail(readFile(SAMPLES "/" + Name));
}

/// A test with a folder of its own.
class InFolder : public testing::Test {
protected:
  std::string path(StringRef Name) const {
    return (Folder.path() + "/" + Name).str();
  }
  std::string put(StringRef Name, StringRef Text) const {
    EXPECT_FALSE(llvm::sys::fs::create_directories(
        llvm::sys::path::parent_path(path(Name))));
    cantFail(writeFile(path(Name), Text));
    return path(Name);
  }
  std::string text(StringRef Name) const {
    return cantFail(readFile(path(Name)));
  }
  /// Puts "new " in front of each of the files.
  Patch patchOf(const Strings &Names) {
    Edits Changes;
    for (const std::string &Name : Names)
      Changes.push_back({.File = path(Name), .Text = "new "});
    return cantFail(Patch(Sources).with(Changes));
  }
  /// What \p Script prints in the folder.
  std::string shell(const std::string &Script) const {
    return cantFail(runProcess({{"/bin/sh", "-c", Script}, Folder.path()}))
        .Output;
  }

  ScratchDirectory Folder = cantFail(ScratchDirectory::create());
  Snapshot Sources;
};

} // namespace regfix

#endif // REGFIX_TEST_UNIT_TESTSUPPORT_H
