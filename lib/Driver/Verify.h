//===- Verify.h - Judges someone else's patch -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --verify builds the sources before and after a patch, and compares them.

#ifndef REGFIX_LIB_DRIVER_VERIFY_H
#define REGFIX_LIB_DRIVER_VERIFY_H

#include "regfix/Driver/Job.h"

namespace regfix {

/// Compares the sources before and after Job::Verify. \p Working stays as it
/// is.
Error verifyPatch(const Job &Wanted, Project &Working, Results &To);

} // namespace regfix

#endif // REGFIX_LIB_DRIVER_VERIFY_H
