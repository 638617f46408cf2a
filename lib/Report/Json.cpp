//===- Json.cpp - The report as JSON --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JsonText.h"
#include "regfix/Report/Formats.h"

using namespace llvm;

namespace regfix {

static void addPlace(json::OStream &J, const Location &Where) {
  J.attribute("file", utf8(Where.File));
  J.attribute("line", Where.Line);
  J.attribute("column", Where.Column);
}

static void addFigures(json::OStream &J, const Figures &Cost, StringRef Arch) {
  J.attribute("frame", Cost.Frame);
  J.attribute("registers", Cost.Registers);
  J.attribute("spillStores", Cost.SpillStores);
  J.attribute("spillLoads", Cost.SpillLoads);
  J.attribute("shared", Cost.Shared);
  J.attribute("occupancy", occupancy(Cost, Arch));
  J.attribute("instructions", Cost.Instructions);
  J.attribute("loads", Cost.Loads);
  J.attribute("readOnlyLoads", Cost.ReadOnlyLoads);
  J.attribute("stores", Cost.Stores);
}

template <typename Range, typename Function>
static void addObjects(json::OStream &J, StringRef Key, const Range &Items,
                       Function AddMembers) {
  J.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      J.object([&] { AddMembers(Item); });
  });
}

template <typename Range>
static void addStrings(json::OStream &J, StringRef Key, const Range &Items) {
  J.attributeArray(Key, [&] {
    for (const std::string &Item : Items)
      J.value(utf8(Item));
  });
}

static void addNotes(json::OStream &J, StringRef Key, ArrayRef<Note> Notes) {
  addObjects(J, Key, Notes, [&](const Note &N) {
    addPlace(J, N.Where);
    J.attribute("message", utf8(N.Message));
  });
}

static void addKernel(json::OStream &J, const KernelOutcome &Outcome) {
  const Kernel &K = Outcome.Measured;
  J.attribute("name", utf8(K.Name));
  J.attribute("symbol", utf8(K.Id.Symbol));
  J.attribute("arch", K.Id.Arch);
  addPlace(J, K.Where);
  J.attribute("unit", utf8(Outcome.Measured.Id.File));
  addFigures(J, K.Cost, K.Id.Arch);
  J.attribute("library", Outcome.IsLibrary);
  J.attribute("verified", K.Unverified.empty());
  J.attribute("estimate", K.Estimate && K.Cost.Frame != 0);
  addObjects(J, "slots", K.Slots, [&](const Slot &S) {
    J.attribute("bytes", S.Bytes);
    J.attribute("cause", causeName(S.reportedCause()));
    J.attribute("name", utf8(S.Name));
    J.attribute("confidence", confidenceName(S.Known));
    addPlace(J, S.Where ? S.Where : K.Where);
    J.attribute("hot", S.Hot);
    if (S.ForcedAt)
      J.attributeObject("because", [&] {
        addPlace(J, S.ForcedAt);
        J.attribute("message", utf8(S.Reason));
      });
  });
  if (Outcome.After)
    J.attributeObject("after",
                      [&] { addFigures(J, *Outcome.After, K.Id.Arch); });
}

static void addFinding(json::OStream &J, const Outcome &O) {
  J.attribute("check", O.Found.Check);
  addPlace(J, O.Found.Where);
  J.attribute("level", O.IsError ? "error" : "warning");
  J.attribute("message", utf8(O.Found.Message));
  addNotes(J, "notes", O.Found.Notes);
  J.attribute("status", O.Result == Verdict::Fixed        ? "fixed"
                        : O.Result == Verdict::NotAllowed ? "not-allowed"
                                                          : "not-fixed");
  if (O.Result == Verdict::Fixed)
    J.attribute("fix", utf8(O.Remedy));
  addStrings(J, "assumptions", O.Assumptions);
  addStrings(J, "rejections", O.Rejections);
}

void printJson(const Report &R, raw_ostream &Out) {
  auto IsShown = [](const Outcome &O) { return O.Result != Verdict::NoEffect; };
  json::OStream J(Out, 2);
  J.object([&] {
    J.attribute("version", 1);
    J.attribute("toolkit", R.Toolkit);
    J.attribute("measured", R.Measured);
    J.attribute("written", R.Written);
    J.attribute("compilations", R.Compilations);
    addObjects(J, "kernels", R.Kernels,
               [&](const KernelOutcome &K) { addKernel(J, K); });
    addObjects(J, "findings", make_filter_range(R.Outcomes, IsShown),
               [&](const Outcome &O) { addFinding(J, O); });
    J.attribute("withoutEffect",
                R.Outcomes.size() - count_if(R.Outcomes, IsShown));
    addStrings(J, "timings", R.Timings);
    addNotes(J, "remarks", R.Remarks);
    addNotes(J, "failures", R.Failures);
  });
  Out << '\n';
}

} // namespace regfix
