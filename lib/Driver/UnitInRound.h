//===- UnitInRound.h - Answers the selection from the project -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This lets the selection parse and build one entry of the compile database.

#ifndef REGFIX_LIB_DRIVER_UNITINROUND_H
#define REGFIX_LIB_DRIVER_UNITINROUND_H

#include "regfix/Project/CrossFileProof.h"
#include "regfix/Select/RebuildableFile.h"

namespace regfix {

/// A unit, with the text that a round starts from.
class UnitInRound : public RebuildableFile {
public:
  UnitInRound(Unit &U, Project &Files, CrossFileProof &Proof,
              const Patch &Sources, unsigned Allowed)
      : U(U), Files(Files), Proof(Proof), Sources(Sources), Allowed(Allowed) {}

  const std::string &path() const override { return U.file(); }
  size_t index() const override { return U.Index; }
  bool reads(const Edits &Changes) const override { return U.reads(Changes); }
  bool isReachedBy(const Edits &Changes) override {
    return Proof.reaches(Changes, U);
  }
  bool hasSpareCore() const override { return HasSpareCore; }
  void parseAhead(const Edits &Changes) override;
  void buildAhead(const Edits &Changes) override;
  std::optional<std::string> recall(StringRef Key) override;
  void remember(StringRef Key, const std::string &Bytes) override;
  Expected<Kernels> rebuild(const Edits &Changes) override;
  std::string complaintsAbout(const Edits &Changes) override;
  Budget budget() const override;
  std::string refusalOf(const Fix &Change) override {
    return Proof.refusalByOwnFile(Change, U);
  }
  std::string refusalByOthers(const Fix &Change) override {
    return Proof.refusalByOtherFiles(Change, U);
  }
  Note refusalOfResult(ArrayRef<const Fix *> Changes,
                       const Edits &Elsewhere) override {
    return Proof.refusalOfResult(Changes, Elsewhere, U);
  }

  bool HasSpareCore = false;

private:
  std::string recordKey(StringRef Key) const;
  Unit &U;
  Project &Files;
  CrossFileProof &Proof;
  const Patch &Sources;
  unsigned Allowed;
};

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_UNITINROUND_H
