//===- KernelId.h - What tells one kernel from another --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An ID tells one compiled kernel from all others in a project.

#ifndef REGFIX_CORE_KERNELID_H
#define REGFIX_CORE_KERNELID_H

#include "regfix/Core/Serialize.h"

namespace regfix {

/// One build of one kernel. Overloads and instantiations share a name, and two
/// files may each have a static kernel of one symbol.
struct KernelId {
  /// The file that is compiled, which need not be the one that defines it.
  std::string File;
  /// As nvcc mangles it.
  std::string Symbol;
  std::string Arch;

  auto operator<=>(const KernelId &) const = default;
};
using KernelIds = std::set<KernelId>;

} // namespace regfix

#endif // REGFIX_CORE_KERNELID_H
