//===- CrossFileProof.h - Soundness beyond one parse ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_PROJECT_CROSSFILEPROOF_H
#define REGFIX_PROJECT_CROSSFILEPROOF_H

#include "regfix/Project/Project.h"

namespace regfix {

/// Each of these says why \p Change must not be made; empty if it may.

/// A file that it edits is generated, or not the project's.
std::string uneditable(const Fix &Change, const Unit &Origin,
                       const Project &Files, const Patch &Sources);

/// One of \p Configurations runs the edited code but did not prove the edit.
std::string disagreement(const Fix &Change, const Views &Configurations);

/// Another file uses a name of which the proof had to see every use, or reads
/// an edited header and does not agree.
std::string objectionFromOtherFiles(const Fix &Change, const Unit &Origin,
                                    Project &Files, const Patch &Sources);

} // namespace regfix

#endif // REGFIX_PROJECT_CROSSFILEPROOF_H
