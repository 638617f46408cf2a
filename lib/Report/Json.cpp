//===- Json.cpp - The report as JSON --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JsonText.h"
#include "regfix/Report/Results.h"
#include "llvm/Support/Base64.h"

using namespace llvm;

namespace regfix {

static void addPlace(json::OStream &J, const Location &Where) {
  J.attribute("file", utf8(Where.File));
  J.attribute("line", Where.Line);
  J.attribute("column", Where.Column);
}

static void addFigures(json::OStream &J, const Figures &Cost, StringRef Arch,
                       const BuiltDetails *Built = nullptr) {
  auto IfKnown = [](bool IsKnown, unsigned Value) {
    return IsKnown ? json::Value(Value) : json::Value(nullptr);
  };
  bool KnowsSpills = !Built || Built->KnowsSpills;
  J.attribute("frame", Cost.Frame);
  J.attribute("registers", Cost.Registers);
  J.attribute("spillStores", IfKnown(KnowsSpills, Cost.SpillStores));
  J.attribute("spillLoads", IfKnown(KnowsSpills, Cost.SpillLoads));
  J.attribute("shared", Cost.Shared);
  J.attribute("dynamicShared", Cost.DynamicShared);
  J.attribute("occupancy", occupancy(Cost, Arch));
  J.attribute("instructions", Cost.Instructions);
  J.attribute("loads", IfKnown(!Built, Cost.Loads));
  J.attribute("readOnlyLoads", IfKnown(!Built, Cost.ReadOnlyLoads));
  J.attribute("stores", IfKnown(!Built, Cost.Stores));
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

static void addPressure(json::OStream &J, const Kernel &K) {
  const Pressure &Live = K.Live;
  addPlace(J, Live.Peak.front());
  J.attribute("live", Live.Live);
  J.attribute("estimate", Live.IsEstimate);
  J.attribute("nextStep", nextRegisterStep(K.Cost, K.Id.Arch));
  addObjects(J, "values", Live.Values, [&](const LiveValue &Value) {
    J.attribute("name", utf8(Value.Name));
    if (!Value.Target.empty())
      J.attribute("for", utf8(Value.Target));
    J.attribute("registers", Value.Registers);
    addPlace(J, Value.Where);
  });
  if (Live.BranchAt)
    J.attributeObject("branch", [&] {
      addPlace(J, Live.BranchAt);
      J.attribute("liveOutside", Live.LiveOutside);
    });
}

/// Nothing unless \p Fast are the figures of a fast kernel.
static void addFallback(json::OStream &J, const Figures &Fast,
                        const Figures &Fallback, StringRef Arch) {
  if (Fallback.Registers == 0)
    return;
  J.attribute("fastThreads", Fast.BlockSize);
  J.attributeObject("fallback", [&] { addFigures(J, Fallback, Arch); });
}

static void addKernel(json::OStream &J, const KernelOutcome &Outcome,
                      const BuiltDetails *Built) {
  const Kernel &K = Outcome.Measured;
  J.attribute("name", utf8(K.Name));
  J.attribute("title", utf8(K.title()));
  J.attribute("symbol", utf8(K.Id.Symbol));
  J.attribute("arch", K.Id.Arch);
  addPlace(J, K.Where);
  J.attribute("unit", utf8(Outcome.Measured.Id.File));
  addFigures(J, K.Cost, K.Id.Arch, Built);
  if (Built) {
    J.attribute("member", utf8(Built->Member));
    J.attribute("reservedShared", Built->ReservedShared);
  }
  addFallback(J, K.Cost, K.Fallback, K.Id.Arch);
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
  J.attribute("reservedPerMultiprocessor",
              uint64_t{K.Cost.Frame} * residentThreads(K.Id.Arch));
  if (!K.Live.Peak.empty() && !Outcome.IsLibrary)
    J.attributeObject("pressure", [&] { addPressure(J, K); });
  if (Outcome.After)
    J.attributeObject("after", [&] {
      addFigures(J, *Outcome.After, K.Id.Arch);
      addFallback(J, *Outcome.After, Outcome.FallbackAfter, K.Id.Arch);
    });
}

static void addRun(json::OStream &J, const KernelRun &R) {
  J.attribute("kernel", utf8(R.Kernel));
  J.attribute("result", agreementName(R.Result));
  J.attribute("detail", utf8(R.Detail));
  J.attribute("largestError", R.Error);
  J.attribute("launches", R.Launches);
  if (!R.Speed)
    return;
  J.attribute("speedup", R.Speed->Median);
  J.attribute("speedupLow", R.Speed->Low);
  J.attribute("speedupHigh", R.Speed->High);
  J.attribute("noise", R.Speed->Noise);
}

static void addReplay(json::OStream &J, const ReplayReport &Replay) {
  J.attribute("device", utf8(Replay.Device));
  J.attribute("runs", Replay.Runs);
  addObjects(J, "kernels", Replay.Kernels, [&](const KernelTime &K) {
    J.attribute("name", utf8(K.Name));
    addPlace(J, K.Where);
    J.attribute("launches", K.Launches);
    J.attribute("seconds", K.Seconds);
    J.attribute("share", K.Share);
    if (!K.Unchecked.empty())
      J.attribute("notChecked", utf8(K.Unchecked));
    if (K.Fixed)
      J.attributeObject("fixed", [&] { addRun(J, *K.Fixed); });
  });
  addObjects(J, "trials", Replay.Trials, [&](const EvaluatedTrial &T) {
    J.attribute("fix", utf8(T.Asked.Description));
    addPlace(J, T.Asked.Where);
    addObjects(J, "replayed", T.Answer.Runs, [&](auto &R) { addRun(J, R); });
  });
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
  if (O.Result == Verdict::Fixed) {
    J.attribute("fix", utf8(O.Remedy));
    J.attribute("kind", O.Kind);
    addStrings(J, "guards", O.Guards);
  }
  addStrings(J, "assumptions", O.Assumptions);
  if (!O.ProofGaps.empty())
    addStrings(J, "unproved", O.ProofGaps);
  addStrings(J, "rejections", O.Rejections);
  if (!O.Launched.empty())
    addObjects(J, "replayed", O.Launched, [&](auto &R) { addRun(J, R); });
}

static void addSide(json::OStream &J, StringRef Key,
                    const std::optional<KernelTable::Row> &Row) {
  if (!Row)
    return;
  J.attributeObject(Key, [&] {
    J.attribute("kernel", Row->Name);
    J.attribute("unit", utf8(Row->Unit));
    J.attribute("arch", Row->Arch);
    for (Figure F : AllFigures)
      J.attribute(figureName(F), Row->Values[F]);
  });
}

static void addFigureNames(json::OStream &J, StringRef Key, FigureSet Some) {
  J.attributeArray(Key, [&] {
    for (Figure F : AllFigures)
      if (Some[F])
        J.value(figureName(F));
  });
}

static void addComparison(json::OStream &J, const KernelComparison &C) {
  J.attribute("against", utf8(C.Against));
  addFigureNames(J, "gate", C.Held);
  J.attribute("unchanged", C.Pairs.size() - C.Changed);
  addObjects(J, "changes", C.changes(), [&](const KernelPair &P) {
    addSide(J, "before", P.Before);
    addSide(J, "after", P.After);
    addFigureNames(J, "exceeded", P.Exceeded);
    addObjects(J, "grown", grownSlots(P), [&](const SlotGrowth &Growth) {
      J.attribute("name", Growth.Label);
      J.attribute("before", Growth.Before);
      J.attribute("after", Growth.After);
    });
  });
}

void printJson(const Results &All, raw_ostream &Out) {
  const Report &R = All.Main;
  auto IsShown = [](const Outcome &O) { return O.Result != Verdict::NoEffect; };
  json::OStream J(Out, 2);
  J.object([&] {
    J.attribute("version", 1);
    J.attribute("toolkit", R.Toolkit);
    J.attribute("measured", isMeasured(R.Mode));
    J.attribute("written", R.Written);
    J.attribute("compilations", R.Compilations);
    addObjects(J, "kernels", R.Kernels, [&](const KernelOutcome &K) {
      addKernel(J, K,
                All.Built ? &(*All.Built)[&K - R.Kernels.data()] : nullptr);
    });
    if (All.Compared)
      J.attributeObject("comparison", [&] { addComparison(J, *All.Compared); });
    addObjects(J, "findings", make_filter_range(R.Outcomes, IsShown),
               [&](const Outcome &O) { addFinding(J, O); });
    J.attribute("withoutEffect",
                R.Outcomes.size() - count_if(R.Outcomes, IsShown));
    addStrings(J, "timings", R.Timings);
    if (R.Replay)
      J.attributeObject("replay", [&] { addReplay(J, *R.Replay); });
    if (!R.Isolation.empty())
      addStrings(J, "isolation", R.Isolation);
    if (!R.Exported.empty())
      J.attribute("exported", utf8(R.Exported));
    addNotes(J, "remarks", R.Remarks);
    addNotes(J, "failures", R.Failures);
    if (R.Part)
      J.attributeObject("shard", [&] {
        J.attribute("index", R.Part->Index);
        J.attribute("count", R.Part->Count);
        J.attribute("results", encodeBase64(R.Part->Results));
      });
  });
  Out << '\n';
}

} // namespace regfix
