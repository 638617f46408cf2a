//===- ToolchainStamp.cpp - What tells two toolchains apart ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ToolchainStamp.h"
#include "regfix/Measure/Process.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace regfix {

/// The start of a program has its build ID and its tables of addresses, so the
/// hundreds of megabytes of a toolkit need not be read in each run.
static std::string startOfProgram(StringRef Path) {
  auto Program = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                       /*RequiresNullTerminator=*/false);
  StringRef Bytes = Program ? (*Program)->getBuffer() : "";
  return digest(Bytes.take_front(1 << 20)) + utostr(Bytes.size());
}

static std::string withoutScratch(StringRef Line, StringRef Scratch) {
  return join(split(Line, Scratch), "");
}

Error stampHostCompiler(const std::string &Compiler, StringRef Scratch,
                        unsigned TimeoutSeconds, Toolchain &To) {
  auto Run = runProcess({{Compiler, "-E", "-v", "-dM", "-x", "c++", "-"},
                         Scratch.str(),
                         {"LC_ALL=C"},
                         TimeoutSeconds});
  if (!Run)
    return Run.takeError();
  std::string All = To.Stamp + startOfProgram(Compiler);
  bool IsSearchList = false;
  for (StringRef Line : split(Run->Output, '\n')) {
    if (IsSearchList && Line.starts_with(" /"))
      To.HostIncludeDirs.push_back(Line.trim().str());
    else
      IsSearchList = Line.ends_with("search starts here:");
    // Other lines tell of this machine's memory, or of its PATH.
    if (Line.starts_with("#") || Line.starts_with(" ") ||
        Line.contains("checksum"))
      All += withoutScratch(Line, Scratch);
  }
  To.Stamp = digest(All);
  return Error::success();
}

Error stampDryRun(StringRef DryRun, StringRef Scratch, unsigned TimeoutSeconds,
                  Toolchain &To) {
  SmallVector<StringRef> Folders;
  std::string All = startOfProgram(To.Nvcc) + startOfProgram(To.Nvdisasm), Host;
  for (StringRef Line : split(DryRun, '\n')) {
    if (!Line.consume_front("#$ ") || Line.starts_with("LD_LIBRARY_PATH="))
      continue;
    if (Line.consume_front("PATH=")) {
      Line.split(Folders, ':');
      continue;
    }
    All += withoutScratch(Line, Scratch);
    Strings Words = splitWords(Line);
    if (Words.empty())
      continue;
    StringRef Name = Words[0];
    // nvcc puts that folder on the PATH too.
    Name.consume_front("$CICC_PATH/");
    if (Name.empty() || Name.split('/').first.contains('='))
      continue;
    if (auto Program = sys::findProgramByName(Name, Folders)) {
      All += startOfProgram(*Program);
      if (Host.empty() && is_contained(Words, "-E"))
        Host = *Program;
    }
  }
  To.Stamp = digest(All);
  return Host.empty() ? Error::success()
                      : stampHostCompiler(Host, Scratch, TimeoutSeconds, To);
}

} // namespace regfix
