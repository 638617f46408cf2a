//===- OutputFile.h - The files that options name -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This writes the files that options name, and never replaces another's file.

#ifndef REGFIX_CORE_OUTPUTFILE_H
#define REGFIX_CORE_OUTPUTFILE_H

#include "regfix/Core/Support.h"

namespace regfix {

struct OutputKind {
  /// "a baseline".
  StringRef Name;
  /// Whether all of \p Text is what we write there. A mark somewhere in it is
  /// not enough, as a source file may quote that.
  bool (*IsOurs)(StringRef Text);
};

/// Fails if \p Path is a regular file whose content is not ours.
Error checkOutput(StringRef Path, const OutputKind &Kind);

/// Writes \p Bytes to \p Path, or to standard output for "-". It writes through
/// links, FIFOs and devices, keeps a file's mode, and refuses a file that is
/// read-only or of another kind. A regular file with one name is replaced whole
/// or not at all.
Error writeOutput(StringRef Path, StringRef Bytes, const OutputKind &Kind);

} // namespace regfix

#endif // REGFIX_CORE_OUTPUTFILE_H
