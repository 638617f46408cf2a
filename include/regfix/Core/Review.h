//===- Review.h - A second opinion on a patch -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_CORE_REVIEW_H
#define REGFIX_CORE_REVIEW_H

#include "regfix/Sources/Patch.h"
#include <functional>

namespace regfix {

/// What speaks against a patch.
struct Objection {
  /// Empty if nothing does.
  std::string Reason;
  /// The kernel that it is about, if any, as a profiler knows it: by its name
  /// without the parameters, which the patch may have changed.
  std::string Kernel;
};

/// An error ends the run.
using Reviewer = std::function<Expected<Objection>(const Patch &)>;

} // namespace regfix

#endif // REGFIX_CORE_REVIEW_H
