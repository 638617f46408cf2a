//===- Kernel.cpp - What was measured of one kernel -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/Kernel.h"
#include "regfix/Core/Demangle.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MathExtras.h"
#include <deque>
#include <map>

namespace regfix {

StringRef causeName(Cause C) {
  switch (C) {
  case Cause::LocalObject:
    return "local-object";
  case Cause::ParameterCopy:
    return "parameter-copy";
  case Cause::Printf:
    return "printf";
  case Cause::Trig:
    return "trig-slow-path";
  case Cause::CallArguments:
    return "call-arguments";
  case Cause::Recursion:
    return "recursion";
  case Cause::Spill:
    return "spill";
  case Cause::Padding:
    return "padding";
  case Cause::Unexplained:
    return "unexplained";
  }
  llvm_unreachable("unknown cause");
}

StringRef confidenceName(Confidence C) {
  switch (C) {
  case Confidence::Unknown:
    return "unknown";
  case Confidence::Likely:
    return "likely";
  case Confidence::Exact:
    return "exact";
  }
  llvm_unreachable("unknown confidence");
}

std::vector<const Kernel *> counterparts(const Kernels &Before,
                                         const Kernels &After) {
  std::map<KernelId, const Kernel *> Unmatched;
  for (const Kernel &K : After)
    Unmatched[K.Id] = &K;
  std::vector<const Kernel *> Matches;
  for (const Kernel &K : Before) {
    auto Same = Unmatched.extract(K.Id);
    Matches.push_back(Same ? Same.mapped() : nullptr);
  }
  // Overloads that were renamed keep their order in the file.
  llvm::StringMap<std::deque<const Kernel *>> Renamed;
  for (const Kernel &K : After)
    if (Unmatched.contains(K.Id))
      Renamed[K.Id.Arch + K.Name].push_back(&K);
  for (auto [K, Match] : llvm::zip(Before, Matches)) {
    auto &Candidates = Renamed[K.Id.Arch + K.Name];
    if (!Match && !Candidates.empty()) {
      Match = Candidates.front();
      Candidates.pop_front();
    }
  }
  return Matches;
}

Figures Kernel::underOwnName() const {
  Figures Own = Cost;
  Own.BlockSize = MaxThreads;
  return hasFastKernel() ? Fallback : Own;
}

void joinFastKernels(Kernels &All) {
  for (Kernel &Fast : All) {
    std::string Symbol = originalSymbol(Fast.Id.Symbol);
    auto Original = llvm::find_if(All, [&](const Kernel &K) {
      return &K != &Fast && K.Id.Symbol == Symbol;
    });
    if (Symbol == Fast.Id.Symbol || Original == All.end())
      continue;
    Fast.Fallback = Original->underOwnName();
    Fast.CodeDigest += Original->CodeDigest;
    if (Fast.Unverified.empty())
      Fast.Unverified = Original->Unverified;
    std::tie(Fast.Id, Fast.Name, Fast.BaseName, Fast.Where) = std::tie(
        Original->Id, Original->Name, Original->BaseName, Original->Where);
    *Original = std::exchange(Fast, {});
  }
  llvm::erase_if(All, [](const Kernel &K) { return K.Id.Symbol.empty(); });
}

unsigned architectureNumber(StringRef Arch) {
  unsigned Number = 0;
  Arch = Arch.drop_until(llvm::isDigit);
  return Arch.consumeInteger(10, Number) ? 0 : Number;
}

namespace {
struct Multiprocessor {
  unsigned Warps, Blocks, SharedKiB;
};
} // namespace

// test/report/occupancy.test holds each row against the toolkit.
static Multiprocessor multiprocessor(unsigned Arch) {
  switch (Arch) {
  case 50:
  case 53:
  case 60:
  case 62:
    return {64, 32, 64};
  case 75:
    return {32, 16, 64};
  case 80:
    return {64, 32, 164};
  case 86:
  case 88:
    return {48, 16, 100};
  case 87:
    return {48, 16, 164};
  case 90:
  case 100:
  case 103:
    return {64, 32, 228};
  case 101:
  case 110:
    return {48, 24, 228};
  default:
    return Arch < 75 ? Multiprocessor{64, 32, 96} : Multiprocessor{48, 24, 100};
  }
}

// Each of four schedulers has 16K registers, dealt out to warps in units of
// 256.
constexpr unsigned Schedulers = 4, RegistersPerScheduler = 16384,
                   RegisterUnit = 256, WarpSize = 32;

unsigned registerLimit(unsigned Threads, unsigned Blocks) {
  uint64_t Warps = llvm::divideCeil(
      llvm::divideCeil(Threads, WarpSize) * std::max(Blocks, 1U), Schedulers);
  return std::min<uint64_t>(
      255,
      llvm::alignDown(RegistersPerScheduler / Warps, RegisterUnit) / WarpSize);
}

unsigned largestBlock(unsigned Registers) {
  uint64_t PerWarp =
      llvm::alignTo(uint64_t{std::max(Registers, 1U)} * WarpSize, RegisterUnit);
  return std::min<uint64_t>(MaxBlockSize, RegistersPerScheduler / PerWarp *
                                              Schedulers * WarpSize);
}

unsigned residentWarps(const Figures &Cost, StringRef Arch) {
  unsigned Number = architectureNumber(Arch);
  Multiprocessor SM = multiprocessor(Number);
  uint64_t Warps =
      llvm::divideCeil(Cost.BlockSize ? Cost.BlockSize : 256, WarpSize);
  uint64_t PerWarp = llvm::alignTo(
      uint64_t{std::max(Cost.Registers, 1U)} * WarpSize, RegisterUnit);
  uint64_t Shared = uint64_t{Cost.Shared} + Cost.DynamicShared;
  uint64_t PerBlock = Number >= 80
                          ? llvm::alignTo(Shared + ReservedShared, 128)
                          : llvm::alignTo(std::max<uint64_t>(Shared, 1), 256);
  uint64_t Blocks =
      std::min<uint64_t>({SM.Blocks, SM.Warps / Warps,
                          RegistersPerScheduler / PerWarp * Schedulers / Warps,
                          SM.SharedKiB * 1024ULL / PerBlock});
  return Blocks * Warps;
}

unsigned occupancy(const Figures &Cost, StringRef Arch) {
  return residentWarps(Cost, Arch) * 100 /
         multiprocessor(architectureNumber(Arch)).Warps;
}

unsigned nextRegisterStep(const Figures &Cost, StringRef Arch) {
  constexpr unsigned Step = RegisterUnit / WarpSize;
  unsigned Now = occupancy(Cost, Arch);
  Figures Fewer = Cost;
  for (Fewer.Registers = llvm::alignDown(Cost.Registers, Step);
       Fewer.Registers != 0; Fewer.Registers -= Step)
    if (occupancy(Fewer, Arch) > Now)
      break;
  return Fewer.Registers;
}

bool isStarvedOfRegisters(const Figures &Cost, StringRef Arch) {
  return Cost.spills() != 0 ||
         (occupancy(Cost, Arch) <= 50 && nextRegisterStep(Cost, Arch) != 0);
}

unsigned sharedLimit(StringRef Arch) {
  unsigned Number = architectureNumber(Arch);
  return Number < 70 ? DefaultSharedLimit
                     : multiprocessor(Number).SharedKiB * 1024 -
                           (Number >= 80 ? ReservedShared : 0);
}

unsigned residentThreads(StringRef Arch) {
  return multiprocessor(architectureNumber(Arch)).Warps * WarpSize;
}

} // namespace regfix
