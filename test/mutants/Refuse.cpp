//===- Refuse.cpp - A refusal that can be switched off --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// REGFIX_MUTANT names a call, as File.cpp:line, that is to refuse nothing. Each
// call that does refuse leaves a file of its name in the folder REGFIX_SITES.

#include "regfix/Rewrite/Rewrite.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace regfix {

void Rewrite::refuse(std::string Reason, std::source_location Site) {
  if (!Refusal.empty() || Reason.empty())
    return;
  std::string Name = format(
      "{0}:{1}", llvm::sys::path::filename(Site.file_name()), Site.line());
  if (llvm::sys::Process::GetEnv("REGFIX_MUTANT") == Name)
    return;
  if (auto Folder = llvm::sys::Process::GetEnv("REGFIX_SITES"))
    llvm::cantFail(writeFile(*Folder + "/" + Name, ""));
  Refusal = std::move(Reason);
}

} // namespace regfix
