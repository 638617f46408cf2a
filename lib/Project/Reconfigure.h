//===- Reconfigure.h - Configures a checkout as a build folder was --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// CMake makes flags and headers, so another commit has to run it for its own.

#ifndef REGFIX_LIB_PROJECT_RECONFIGURE_H
#define REGFIX_LIB_PROJECT_RECONFIGURE_H

#include "regfix/Project/LinkTree.h"
#include "regfix/Project/Revision.h"

namespace regfix {

/// The command that configures the sources in \p Tree with the settings of the
/// CMake build folder \p Build. It is empty unless that folder was configured
/// from sources in the tree. \p Changes say which defaults differ there.
Strings cmakeCommandFor(const LinkTree &Tree, const std::string &Build,
                        ArrayRef<FileChange> Changes);

} // namespace regfix

#endif // REGFIX_LIB_PROJECT_RECONFIGURE_H
