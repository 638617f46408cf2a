//===- UnitInRound.h - Answers the selection from the project -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_UNITINROUND_H
#define REGFIX_LIB_DRIVER_UNITINROUND_H

#include "regfix/Project/Project.h"
#include "regfix/Select/RebuildableFile.h"

namespace regfix {

/// A CUDA unit, with the text that a round starts from.
class UnitInRound : public RebuildableFile {
public:
  UnitInRound(Unit &U, Project &Files, const Patch &Sources, unsigned Allowed)
      : U(U), Files(Files), Sources(Sources), Allowed(Allowed) {}

  const std::string &path() const override { return U.file(); }
  bool reads(const Edits &Changes) const override { return U.reads(Changes); }
  Expected<Kernels> rebuild(const Edits &Changes) override;
  Budget budget() const override;
  std::string refusalOf(const Fix &Change) override;
  std::string refusalByOthers(const Fix &Change) override;

private:
  Unit &U;
  Project &Files;
  const Patch &Sources;
  unsigned Allowed;
  /// Parsed when the first fix is asked about.
  std::optional<Views> Configurations;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_UNITINROUND_H
