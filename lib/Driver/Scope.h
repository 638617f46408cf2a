//===- Scope.h - The files that a run looks at ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_DRIVER_SCOPE_H
#define REGFIX_LIB_DRIVER_SCOPE_H

#include "regfix/Driver/Session.h"

namespace regfix {

/// Those of \p Units that --since and --shard leave, in their order.
std::vector<Unit *> unitsInScope(std::vector<Unit *> Units,
                                 const SessionOptions &Options,
                                 Snapshot &Sources);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_SCOPE_H
