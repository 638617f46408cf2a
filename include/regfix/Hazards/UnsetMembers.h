//===- UnsetMembers.h - Members that a constructor leaves out -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_HAZARDS_UNSETMEMBERS_H
#define REGFIX_HAZARDS_UNSETMEMBERS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

struct UnsetMember {
  const FieldDecl *Field = nullptr;
  /// ".range.low"
  std::string Path;
  /// In bytes, from the start of the object.
  uint64_t Offset = 0;
};

/// The members of the local \p V, or of each of its elements, that surely have
/// no value after its constructor.
std::vector<UnsetMember> unsetMembersOf(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_UNSETMEMBERS_H
