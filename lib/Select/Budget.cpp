//===- Budget.cpp - What a rebuilt kernel may cost ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Select/Budget.h"

namespace regfix {

/// Growth below this fits the instruction cache whatever its share.
constexpr unsigned FreeInstructions = 512;

BudgetExemptions::BudgetExemptions(const Candidates &Set) {
  auto Has = [&](FixTrait Wanted) {
    return llvm::any_of(Set, [&](auto *C) { return C->Change.has(Wanted); });
  };
  Occupancy = llvm::any_of(Set, [](const Candidate *C) {
    return (C->Change.Needs & AllowTuning) && C->Change.has(TradesOccupancy);
  });
  // A chain over an array that stays in memory does load every element.
  MemoryInstructions = Has(Unrolls) && !Has(SelectsElements);
  FailedLaunches = Has(RestoresLaunch);
  LowersCap = Has(LowersRegisterCap);
}

Expected<std::vector<Comparison>>
compare(const Kernels &Before, const Kernels &After, const Kernels &Original) {
  std::vector<Comparison> Changes;
  for (auto [Old, New, First] : llvm::zip(Before, counterparts(Before, After),
                                          counterparts(Before, Original))) {
    if (!New)
      return fail("kernel '{0}' is missing from the rebuild", Old.Name);
    Comparison C{Old.title(),        Old.Id.Arch,         Old.Cost,
                 New->Cost,          std::nullopt,        Old.BaseName,
                 Old.underOwnName(), New->underOwnName(), New->hasFastKernel()};
    if (C.Before.BlockSize == 0 && C.HasFastKernel)
      C.Before.BlockSize = New->MaxThreads;
    // With no bounds, a fast kernel has to take every block of its original.
    if (C.HasFastKernel && New->MaxThreads == 0)
      C.OwnAfter.Registers = std::max(C.OwnAfter.Registers, C.After.Registers);
    // A rebuild knows a block size only from launch bounds, which a fix may
    // have lowered.
    if (New->MaxThreads == 0 || Old.MaxThreads == 0)
      C.After.BlockSize = C.Before.BlockSize;
    C.After.DynamicShared = C.Before.DynamicShared;
    if (First) {
      C.Original.emplace(First->Cost).BlockSize = C.Before.BlockSize;
      C.Original->DynamicShared = C.Before.DynamicShared;
    }
    if (C.Before != C.After &&
        (!Old.Unverified.empty() || !New->Unverified.empty()))
      return fail("'{0}' is not verified: {1}", Old.Name,
                  Old.Unverified.empty() ? New->Unverified : Old.Unverified);
    Changes.push_back(std::move(C));
  }
  return Changes;
}

static std::string riskToLaunches(const Comparison &C, const Budget &Limits) {
  const Figures &Old = C.OwnBefore, &New = C.OwnAfter;
  // ptxas keeps the registers within what launch bounds declare.
  unsigned Largest = largestBlock(Old.Registers);
  if (New.BlockSize == 0 && largestBlock(New.Registers) < Largest)
    return format("with {0} registers, a block of {1} threads no longer fits; "
                  "__launch_bounds__ would say that none is launched",
                  New.Registers, Largest);
  if (C.HasFastKernel && (New.Frame > Old.Frame || New.Shared > Old.Shared))
    return format("the original beside the fast kernel goes from {0} to {1} B "
                  "of frame, and from {2} to {3} B of shared memory",
                  Old.Frame, New.Frame, Old.Shared, New.Shared);
  if (C.After.Shared > C.Before.Shared &&
      C.After.Shared + C.After.DynamicShared > DefaultSharedLimit)
    return format(
        "{0} B of shared memory leave no room for the {1} B that a launch adds",
        C.After.Shared, C.After.DynamicShared);
  if (!Limits.NeedResidentGrids.contains(C.BaseName))
    return "";
  constexpr unsigned Warp = 32;
  for (unsigned Threads = Warp; Threads <= Largest; Threads += Warp) {
    auto Resident = [&](Figures Cost) {
      Cost.BlockSize = Threads;
      Cost.DynamicShared = 0;
      return residentWarps(Cost, C.Arch);
    };
    if ((New.BlockSize == 0 || Threads <= llvm::alignTo(New.BlockSize, Warp)) &&
        std::min(Resident(New), Resident(C.After)) < Resident(Old))
      return "its blocks may wait for each other, and fewer of them fit on the "
             "GPU";
  }
  return "";
}

static std::string inKernel(const Comparison &C, const std::string &How) {
  return How.empty() ? How
                     : format("in '{0}' on {1}, {2}", C.Kernel, C.Arch, How);
}

std::string launchRisk(const Comparison &C, const Budget &Limits) {
  return inKernel(C, riskToLaunches(C, Limits));
}

std::string fastLaunchRisk(const Comparison &C, const Candidates &Reaching) {
  // The linker may pad the arrays, or add those of other files.
  for (const Candidate *Pick : Reaching)
    for (const FastKernel &Fast : Pick->Change.FastKernels)
      if (C.HasFastKernel && Fast.Name == C.BaseName &&
          C.After.Shared + Fast.SharedBytes > DefaultSharedLimit)
        return inKernel(
            C, format("no room is left for {0} B of dynamic shared memory",
                      Fast.SharedBytes));
  return "";
}

/// Why the shared memory that \p New adds is too much for what it saves.
static std::string disproportion(const Figures &Old, const Figures &New) {
  constexpr unsigned MostForEachByte = 512;
  unsigned Saved = Old.Frame - New.Frame;
  return 2 * New.Frame > Old.Frame &&
                 New.Shared > Old.Shared + Saved * MostForEachByte
             ? format("it spends {0} B of shared memory to save {1} of {2} B",
                      New.Shared - Old.Shared, Saved, Old.Frame)
             : "";
}

bool restoresLaunch(const Comparison &C) {
  return C.Before.BlockSize > largestBlock(C.Before.Registers) &&
         C.Before.BlockSize <= largestBlock(C.After.Registers);
}

static std::string excess(const Comparison &C, const Budget &Limits,
                          const BudgetExemptions &Exempt) {
  const Figures &Old = C.Before, &New = C.After;
  if (Exempt.FailedLaunches && restoresLaunch(C))
    return "";
  if (New.Frame > Old.Frame)
    return format("the frame grows from {0} to {1} B", Old.Frame, New.Frame);
  if (New.spills() > Old.spills())
    return format("spills grow from {0} to {1} B", Old.spills(), New.spills());
  if (!Exempt.MemoryInstructions && New.Frame == Old.Frame &&
      New.spills() == Old.spills() &&
      New.memoryInstructions() > Old.memoryInstructions())
    return format("memory instructions grow from {0} to {1}",
                  Old.memoryInstructions(), New.memoryInstructions());
  if (Exempt.LowersCap && 10 * New.Instructions > 11 * Old.Instructions + 80)
    return format("ptxas meets the cap by computing values again: the code "
                  "grows from {0} to {1} instructions",
                  Old.Instructions, New.Instructions);
  if (std::string Waste = disproportion(Old, New); !Waste.empty())
    return Waste;

  // Small steps in several rounds must not pass a limit together.
  const Figures &First = C.Original ? *C.Original : Old;
  uint64_t Room = uint64_t{First.Instructions} * Limits.CodeGrowthPercent / 100;
  if (Limits.CodeGrowthPercent != 0)
    Room = std::max<uint64_t>(Room, FreeInstructions);
  if (New.Instructions >
      std::max<uint64_t>(Old.Instructions, First.Instructions + Room))
    return format("the code grows from {0} to {1} instructions, a bad trade "
                  "(MaxCodeGrowthPercent)",
                  First.Instructions, New.Instructions);
  if (New.Shared > First.Shared + Limits.Shared)
    return format("shared memory grows from {0} to {1} B (MaxSharedGrowth)",
                  First.Shared, New.Shared);

  unsigned Was = residentWarps(First, C.Arch), Is = residentWarps(New, C.Arch);
  if (std::string Risk = riskToLaunches(C, Limits); !Risk.empty())
    return Risk;
  if (Exempt.Occupancy)
    return "";
  if (New.Registers >
      std::max(Old.Registers, First.Registers + Limits.Registers))
    return format("registers grow from {0} to {1} (MaxRegisterGrowth)",
                  First.Registers, New.Registers);
  if (Is < std::min(Was, residentWarps(Old, C.Arch)) &&
      (Was - Is) * 100 > Was * Limits.OccupancyLossPercent)
    return format("occupancy falls from {0}% to {1}% (MaxOccupancyLossPercent)",
                  occupancy(First, C.Arch), occupancy(New, C.Arch));
  return "";
}

std::string worsening(const Comparison &C, const Budget &Limits,
                      const BudgetExemptions &Exempt) {
  return inKernel(C, excess(C, Limits, Exempt));
}

std::string cacheLossReason(StringRef Kernel, uint64_t Left) {
  return format("in '{0}', it takes cache from the {1} B that stay on the "
                "stack (--allow=tuning accepts this)",
                Kernel, Left);
}

// docs/results.md has the timings behind these rules.
std::string likelySlowdown(const Fix &Made, const Comparison &Change,
                           const Kernel &After) {
  const Figures &Old = Change.Before, &New = Change.After;
  unsigned Was = occupancy(Old, Change.Arch), Is = occupancy(New, Change.Arch);
  if (Made.has(SelectsAmongMany) && Is < Was && New.Registers > Old.Registers)
    return format("in '{0}' on {1}, the chains are long and occupancy falls "
                  "from {2}% to {3}% (--allow=tuning accepts this)",
                  Change.Kernel, Change.Arch, Was, Is);
  if (!Made.has(UsesSharedMemory) || New.Shared <= Old.Shared)
    return "";
  // A floor, which unlike a budget cannot be passed in several small steps.
  if (Is < Was &&
      10 * Is <= 7 * occupancy({.BlockSize = Old.BlockSize}, Change.Arch))
    return format("in '{0}' on {1}, occupancy falls to {2}% (--allow=tuning "
                  "accepts this)",
                  Change.Kernel, Change.Arch, Is);
  uint64_t Left = 0;
  for (const Slot &S : After.Slots)
    Left += S.isObject() ? S.Bytes : 0;
  return New.Frame + Left > Old.Frame ? cacheLossReason(Change.Kernel, Left)
                                      : "";
}

} // namespace regfix
