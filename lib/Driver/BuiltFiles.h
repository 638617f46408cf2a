//===- BuiltFiles.h - A report on what was built --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reports on objects, libraries and their kind, with no source at hand.

#ifndef REGFIX_LIB_DRIVER_BUILTFILES_H
#define REGFIX_LIB_DRIVER_BUILTFILES_H

#include "regfix/Driver/Job.h"

namespace regfix {

/// Adds the kernels of Job::Files to \p To, and returns their figures.
Expected<KernelTable> reportBuiltFiles(const Job &Wanted, Configuration &Config,
                                       Results &To);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_BUILTFILES_H
