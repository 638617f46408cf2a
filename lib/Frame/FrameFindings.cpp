//===- FrameFindings.cpp - The ledger of a kernel as a finding ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/FrameFindings.h"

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
    return format("arguments and saved registers for the call of '{0}'",
                  S.Name);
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
  return S.Advice;
}

Finding frameFinding(const Kernel &K) {
  Finding Found{.Check = StackFrameCheck.str(),
                .Traits = {.AboutKernelBuild = true},
                .Where = K.Where,
                .Message = format("kernel '{0}' has {1} stack frame on {2}",
                                  K.Name, sized(K.Cost.Frame), K.Id.Arch),
                .KernelSymbols = {K.Id.Symbol},
                .Kernels = {K.Id}};
  if (!K.Unverified.empty())
    Found.Notes.push_back({K.Where, "not verified: " + K.Unverified});
  if (K.Estimate)
    Found.Notes.push_back({K.Where, "this ledger is an estimate from the PTX, "
                                    "for want of a working nvdisasm"});
  std::set<std::string> Advised;
  for (const Slot &S : K.Slots) {
    const Location &Where = S.Where ? S.Where : K.Where;
    bool HasUses = S.Why != Cause::Padding && S.Why != Cause::Unexplained;
    StringRef Doubt = S.Known == Confidence::Likely ? "probably " : "";
    Found.Notes.push_back(
        {Where, format("{0} B: {1}{2}{3}", S.Bytes, Doubt, describe(S),
                       !HasUses ? ""
                       : S.Hot  ? " (hot)"
                                : " (cold)")});
    if (S.ForcedAt)
      Found.Notes.push_back({S.ForcedAt, "because " + S.Reason});
    if (std::string Advice = adviceFor(S);
        !Advice.empty() && Advised.insert(Advice).second)
      Found.Notes.push_back({Where, "to try by hand: " + Advice});
  }
  return Found;
}

/// The setting that holds \p K at its registers. One of the kernel's own
/// overrides \p ForFile, that of -maxrregcount.
static std::string registerCap(const Kernel &K, unsigned ForFile) {
  // ptxas stays up to one unit of allocation below a cap, and above one that
  // is too low for any code.
  auto Binds = [&](unsigned Cap) {
    return Cap != 0 && Cap < K.Cost.Registers + 8;
  };
  if (K.Cost.Registers >= 255)
    return "the hardware's limit";
  if (Binds(K.MaxRegisters))
    return format("__maxnreg__({0})", K.MaxRegisters);
  if (K.MaxThreads != 0 && Binds(registerLimit(K.MaxThreads, K.MinBlocks)))
    return K.MinBlocks == 0 ? format("__launch_bounds__({0})", K.MaxThreads)
                            : format("__launch_bounds__({0}, {1})",
                                     K.MaxThreads, K.MinBlocks);
  if (K.MaxRegisters == 0 && K.MaxThreads == 0 && Binds(ForFile))
    return format("-maxrregcount={0}", ForFile);
  return "ptxas's own choice for occupancy";
}

std::vector<Note> spillNotes(const Kernel &K, unsigned MaxRegisters) {
  constexpr unsigned Shown = 3;
  std::string Cap = registerCap(K, MaxRegisters);
  std::vector<Note> Notes = {
      {K.Where,
       format("on {0}, {1} B of spill stores and {2} B of spill loads; "
              "{3} caps it at {4} registers",
              K.Id.Arch, K.Cost.SpillStores, K.Cost.SpillLoads, Cap,
              K.Cost.Registers)}};
  for (const Slot &S : K.Slots)
    if (S.Why == Cause::Spill)
      for (const Location &Site : ArrayRef(S.Sites).take_front(Shown))
        Notes.push_back({Site, "register pressure is high here: this line is "
                               "among those that spill most"});
  return Notes;
}

} // namespace regfix
