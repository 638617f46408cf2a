//===- FrameFindings.cpp - The ledger of a kernel as a finding ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/FrameFindings.h"
#include "regfix/Frame/PressureFindings.h"
#include <map>

namespace regfix {

static std::string describe(const Slot &S) {
  switch (S.reportedCause()) {
  case Cause::LocalObject:
    return format("'{0}' is kept in local memory", S.Name);
  case Cause::ParameterCopy:
    return format("parameter '{0}' is copied to local memory", S.Name);
  case Cause::Printf:
    return "the arguments of printf";
  case Cause::Trig:
    return "the trig slow path, which runs only for huge arguments";
  case Cause::CallArguments:
    return "arguments and saved registers for " +
           (S.Name.empty() ? "a call through a pointer"
                           : format("the call of '{0}'", S.Name));
  case Cause::Recursion:
    return format("each level of the recursion of '{0}'", S.Name);
  case Cause::Spill:
    return "register spills";
  case Cause::Padding:
    return "padding";
  case Cause::Unexplained:
    return S.isObject() ? "unexplained: an object that matches no variable"
                        : "unexplained";
  }
  llvm_unreachable("unknown cause");
}

static std::string adviceFor(const Slot &S) {
  if (S.Why == Cause::Recursion)
    return "turn the recursion into a loop, or bound its depth with a template "
           "parameter";
  if (S.Why == Cause::CallArguments)
    return "let the call be inlined, or pass one struct by reference";
  if (S.Why == Cause::Printf)
    return "a constant message needs no stack: print no values, or use "
           "assert(condition && \"message\")";
  return S.Advice;
}

static Note slotNote(const Slot &S, const Kernel &K) {
  bool HasUses = S.Why != Cause::Padding && S.Why != Cause::Unexplained;
  StringRef Hedge = S.Known == Confidence::Likely ? "probably " : "";
  StringRef Heat = S.Hot ? " (hot)" : " (cold)";
  return {S.Where ? S.Where : K.Where,
          format("{0} B: {1}{2}{3}{4}", S.Bytes, Hedge, describe(S),
                 HasUses ? Heat : "",
                 S.Instantiation.empty() ? "" : ", in " + S.Instantiation)};
}

static Note callerNote(const Slot &S) {
  return {S.CalledAt,
          S.Callee.empty()
              ? "the library code that is called here brings it in"
              : format("the call of '{0}' here brings it in", S.Callee)};
}

/// The largest parts of the frame, each with its cause.
static std::vector<Note> frameSummaryOf(const Kernel &K) {
  constexpr unsigned MostParts = 4;
  std::vector<Note> Notes;
  if (!K.Unverified.empty())
    Notes.push_back({K.Where, "not verified: " + K.Unverified});
  unsigned Parts = 0, Rest = 0;
  std::set<std::string> Advised;
  for (const Slot &S : K.Slots) {
    if (S.Why == Cause::Padding)
      continue;
    Note Own = slotNote(S, K);
    if (Parts == MostParts || llvm::is_contained(Notes, Own)) {
      Rest += S.Bytes;
      continue;
    }
    ++Parts;
    if (S.ForcedAt && S.ForcedAt.onLineOf(Own.Where))
      Own.Message += ", because " + S.Reason;
    Notes.push_back(Own);
    if (S.ForcedAt && !S.ForcedAt.onLineOf(Own.Where))
      Notes.push_back({S.ForcedAt, "because " + S.Reason});
    if (S.CalledAt)
      Notes.push_back(callerNote(S));
    if (std::string Advice = S.Why == Cause::Printf ? "" : adviceFor(S);
        S.Hot && !Advice.empty() && Advised.insert(Advice).second)
      Notes.push_back(
          {S.CalledAt ? S.CalledAt : Own.Where, "to try by hand: " + Advice});
  }
  if (Rest != 0)
    Notes.push_back({K.Where, format("{0} B: other parts", Rest)});
  return Notes;
}

Finding frameFinding(const Kernel &K) {
  Finding Found{.Check = StackFrameCheck.str(),
                .Traits = {.AboutKernelBuild = true},
                .Where = K.Where,
                .Message = format("kernel '{0}' has {1} stack frame on {2}",
                                  K.title(), sized(K.Cost.Frame), K.Id.Arch),
                .KernelSymbols = {K.Id.Symbol},
                .Kernels = {K.Id},
                .Summary = frameSummaryOf(K)};
  if (!K.Unverified.empty())
    Found.Notes.push_back({K.Where, "not verified: " + K.Unverified});
  if (K.Estimate)
    Found.Notes.push_back({K.Where, "these sizes are estimated from the PTX, "
                                    "because no working nvdisasm was found"});
  std::set<std::string> Advised;
  std::set<Note> Said;
  auto SayOnce = [&](const Note &N) {
    if (Said.insert(N).second)
      Found.Notes.push_back(N);
  };
  std::map<Note, unsigned> Copies;
  for (const Slot &S : K.Slots)
    ++Copies[slotNote(S, K)];
  for (const Slot &S : K.Slots) {
    const Location &Where = S.Where ? S.Where : K.Where;
    Note Own = slotNote(S, K);
    if (unsigned Count = Copies[Own]; Count > 1)
      Own.Message += format(", {0} times", Count);
    SayOnce(Own);
    // The peak is not sought in the functions of other files.
    bool HasPeak =
        !K.Title.empty() || llvm::any_of(K.Live.Peak, [&](const Location &L) {
          return L.File == Where.File;
        });
    if (std::string Names =
            S.Why == Cause::Spill && HasPeak ? largestLiveVariables(K) : "";
        !Names.empty())
      SayOnce({Where, format("ptxas does not say what it spills; where "
                             "pressure peaks, most registers go to {0}",
                             Names)});
    if (S.ForcedAt)
      SayOnce({S.ForcedAt, "because " + S.Reason});
    if (S.CalledAt)
      SayOnce(callerNote(S));
    if (std::string Advice = adviceFor(S);
        !Advice.empty() && Advised.insert(Advice).second)
      Found.Notes.push_back(
          {S.CalledAt ? S.CalledAt : Where, "to try by hand: " + Advice});
  }
  return Found;
}

} // namespace regfix
