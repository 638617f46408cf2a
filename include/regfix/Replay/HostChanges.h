//===- HostChanges.h - What an edit does to the launches ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This compares the host code before and after someone's edit.

#ifndef REGFIX_REPLAY_HOSTCHANGES_H
#define REGFIX_REPLAY_HOSTCHANGES_H

#include "regfix/Core/Finding.h"
#include "regfix/View/HostCode.h"

namespace regfix {

/// What becomes of the launches of one kernel.
struct Relaunch {
  /// The kernel that they now launch, as Clang mangles it.
  std::string KernelSymbol;
  /// As in Protocol/LaunchRule.h.
  Strings Rules;
};

struct HostChanges {
  /// By the demangled name of each kernel that is launched otherwise.
  std::map<std::string, Relaunch> Launches;
  /// The demangled names of the kernels that get a launch which the program
  /// does not make.
  std::set<std::string> Added;
  /// The functions that change in more than their launches.
  std::vector<HostFunction> Functions;
};

HostChanges compareHostCode(const HostCode &Before, const HostCode &After);

} // namespace regfix

#endif // REGFIX_REPLAY_HOSTCHANGES_H
