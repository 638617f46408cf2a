//===- OptimizationHazard.cpp - Code that works only by luck --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CheckContext.h"
#include "regfix/Hazards/Hazards.h"

namespace regfix {

static void checkOptimizationHazard(CheckContext &C) {
  std::set<std::pair<Location, Location>> Named;
  for (Hazard &H : findHazards(C.P)) {
    if (H.DependsOnData)
      continue;
    Finding &Found = C.report(H.Where, H.In, Symptom::Hazard, H.Message);
    // One line of a helper may be wrong for the variables of several callers.
    Location Declared =
        H.Variable ? C.Text.locate(H.Variable->getLocation()) : Location();
    bool IsNew = Named.emplace(Found.Where, Declared).second;
    if (Found.Notes.empty())
      Found.Notes = std::move(H.Notes);
    else if (IsNew && Declared)
      Found.Notes.push_back({Declared, "also, " + H.Message});
  }
}

const CheckInfo OptimizationHazardInfo = {
    .Name = "regfix-optimization-hazard",
    .Summary = "code whose result depends on the optimiser",
    .Help = "The behaviour is undefined, so the code may work in one build and "
            "fail in the next. Initialise, synchronise or align as the note "
            "says.",
    .Run = checkOptimizationHazard};

} // namespace regfix
