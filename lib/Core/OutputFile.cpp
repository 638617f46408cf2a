//===- OutputFile.cpp - The files that options name -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/OutputFile.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;

namespace regfix {

Error checkOutput(StringRef Path, const OutputKind &Kind) {
  if (Path == "-" || !sys::fs::is_regular_file(Path))
    return Error::success();
  auto Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  if (!Text->empty() && !Kind.IsOurs(*Text))
    return fail(
        "will not replace '{0}', which is not {1} that cuda-regfix wrote", Path,
        Kind.Name);
  return Error::success();
}

static std::error_code writeTo(int File, StringRef Bytes) {
  raw_fd_ostream Out(File, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Bytes;
  std::error_code Failure = Out.error();
  // A stream that dies with its error unread ends the program.
  Out.clear_error();
  return Failure;
}

static std::error_code writeInPlace(StringRef Path, StringRef Bytes) {
  if (Path == "-")
    return writeTo(STDOUT_FILENO, Bytes);
  int File = -1;
  if (std::error_code Failure = sys::fs::openFileForWrite(Path, File))
    return Failure;
  std::error_code Failure = writeTo(File, Bytes),
                  OnClose = sys::fs::closeFile(File);
  return Failure ? Failure : OnClose;
}

static std::error_code replace(StringRef Path, StringRef Bytes,
                               const sys::fs::file_status &Old) {
  auto New = sys::fs::TempFile::create(Path + ".%%%%%%");
  if (!New)
    return errorToErrorCode(New.takeError());
  // Only root can give a file away, but anyone can keep a group of theirs.
  (void)sys::fs::changeFileOwnership(New->FD, -1, Old.getGroup());
  (void)sys::fs::changeFileOwnership(New->FD, Old.getUser(), -1);
  std::error_code Failure = sys::fs::setPermissions(New->FD, Old.permissions());
  if (!Failure)
    Failure = writeTo(New->FD, Bytes);
  if (!Failure)
    return errorToErrorCode(New->keep(Path));
  consumeError(New->discard());
  return Failure;
}

Error writeOutput(StringRef Path, StringRef Bytes, const OutputKind &Kind) {
  if (Error E = checkOutput(Path, Kind))
    return E;
  sys::fs::file_status Old;
  bool Exists = Path != "-" && !sys::fs::status(Path, Old);
  // Permissions alone would let root write anything.
  if (Exists &&
      (!(Old.permissions() & sys::fs::all_write) || !sys::fs::can_write(Path)))
    return fail("cannot write '{0}': it is read-only", Path);
  // /dev/stdout leads to a file that someone holds open.
  bool IsReplaceable = Exists && sys::fs::is_regular_file(Old) &&
                       Old.getLinkCount() == 1 && !Path.starts_with("/dev/") &&
                       !Path.starts_with("/proc/");
  if (std::error_code Failure = IsReplaceable
                                    ? replace(realPath(Path), Bytes, Old)
                                    : writeInPlace(Path, Bytes))
    return fail("cannot write '{0}': {1}", Path, Failure.message());
  return Error::success();
}

} // namespace regfix
