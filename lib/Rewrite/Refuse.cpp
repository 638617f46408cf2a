//===- Refuse.cpp - The one place that records a refusal ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// It is a file of its own so that test/mutants can link another in its place.

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

void Rewrite::refuse(std::string Reason, std::source_location) {
  if (Refusal.empty())
    Refusal = std::move(Reason);
}

} // namespace regfix
