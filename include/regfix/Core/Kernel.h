//===- Kernel.h - What was measured of one kernel -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These hold a compiled kernel's figures, and what its stack frame is made of.

#ifndef REGFIX_CORE_KERNEL_H
#define REGFIX_CORE_KERNEL_H

#include "regfix/Core/KernelId.h"
#include "regfix/Core/Launch.h"
#include "regfix/Core/Location.h"
#include "regfix/Core/Pressure.h"

namespace regfix {

enum class Cause : uint8_t {
  LocalObject,
  ParameterCopy,
  Printf,
  Trig,
  CallArguments,
  Recursion,
  Spill,
  Padding,
  Unexplained,
};

/// The spelling in JSON.
StringRef causeName(Cause C);

/// How well the cause and the name of a slot are known.
enum class Confidence : uint8_t {
  Unknown,
  /// The best of several readings, or inferred from what is left over.
  Likely,
  /// The evidence allows no other reading.
  Exact,
};

/// The spelling in JSON.
StringRef confidenceName(Confidence C);

/// Nothing in a frame is aligned to more, so less than this can be padding.
constexpr unsigned MaxAlignment = 16;

/// The instructions that touch a slot from one line, inlined in one way.
struct Touch {
  /// The line, then the calls that it is inlined into.
  std::vector<Location> Stack;
  /// One of them computes the address at run time.
  bool IsDynamic = false;
  /// One of them stores the address, or passes it to a call.
  bool Escapes = false;

  bool forces() const { return IsDynamic || Escapes; }
};

/// Bytes of a frame that have one cause.
struct Slot {
  unsigned Bytes = 0;
  Cause Why = Cause::Unexplained;
  /// The variable or function.
  std::string Name;
  Location Where;
  /// The place that keeps the bytes out of registers, and how.
  Location ForcedAt;
  std::string Reason;
  std::string Advice;
  /// Where the project calls the library that the bytes belong to, and what.
  Location CalledAt;
  std::string Callee;
  /// As Variable::Instantiation.
  std::string Instantiation;
  /// Touched in a loop, or by a good part of the kernel's memory instructions.
  bool Hot = false;
  /// The lines that touch the slot.
  std::vector<Location> Sites;
  std::vector<Touch> Touches;
  /// Those of the sites whose address is computed at run time.
  std::vector<Location> DynamicSites;
  /// Whether any access, with or without a line, computes its address or hands
  /// it on.
  bool IsAddressed = false;
  /// The lines that compare its address with that of something else.
  std::vector<Location> Comparisons;
  /// Other variables that may be in these bytes: at other times than the named
  /// one, or in its stead.
  std::vector<Location> Sharers;
  Confidence Known = Confidence::Unknown;

  bool isObject() const {
    return Why == Cause::LocalObject || Why == Cause::ParameterCopy;
  }
  /// An object that matches no variable is reported as unexplained.
  Cause reportedCause() const {
    return isObject() && Name.empty() ? Cause::Unexplained : Why;
  }
};

/// The figures by which two builds of a kernel are compared.
struct Figures {
  /// The kernel's frame plus its deepest chain of direct callees, with a
  /// recursion counted once. Under -rdc, the linked stack.
  unsigned Frame = 0;
  unsigned SpillStores = 0;
  unsigned SpillLoads = 0;
  unsigned Registers = 0;
  unsigned Shared = 0;
  unsigned Instructions = 0;
  /// Instructions in the PTX that reach global or local memory.
  unsigned Loads = 0;
  unsigned ReadOnlyLoads = 0;
  unsigned Stores = 0;
  /// Threads in a block, at most; 0 when unknown.
  unsigned BlockSize = 0;
  /// The most shared memory that a launch is known to add.
  unsigned DynamicShared = 0;

  unsigned spills() const { return SpillStores + SpillLoads; }
  unsigned memoryInstructions() const { return Loads + ReadOnlyLoads + Stores; }
  bool operator==(const Figures &) const = default;
};

struct Kernel {
  KernelId Id;
  /// Qualified, with template arguments but without parameters.
  std::string Name;
  std::string BaseName;

  Location Where;
  Figures Cost;
  /// They add up to the frame.
  std::vector<Slot> Slots;
  /// Why the frame is only a lower bound; empty when it is verified.
  std::string Unverified;
  /// The slots come from the PTX alone.
  bool Estimate = false;
  /// The arguments of __launch_bounds__ and of __maxnreg__, or 0.
  unsigned MaxThreads = 0, MinBlocks = 0, MaxRegisters = 0;
  /// Unqualified names of the functions that stayed calls.
  std::set<std::string> Callees;
  std::vector<Location> PrintfSites;
  std::vector<Location> TrigSites;
  Pressure Live;
  /// Of its machine code, and that of its callees.
  std::string CodeDigest;
  /// As in FunctionInfo.
  std::string BlockConstant;
  Location Opening;
  /// Where a fast kernel stands beside the original, the other members describe
  /// that one, and these are the figures of the original.
  Figures Fallback;
  /// If it only launches a lambda or a functor, a short name for that. Its
  /// place is then that one's.
  std::string Title;
  /// False if --kernel asks for others.
  bool IsWanted = true;
  /// Those that its own file makes.
  std::vector<KnownLaunch> Launches;

  const std::string &title() const { return Title.empty() ? Name : Title; }
  bool hasFastKernel() const { return Fallback.Registers != 0; }
  /// The figures that a launch under its own name meets. Their block size is
  /// that of its launch bounds.
  Figures underOwnName() const;

  unsigned hotBytes() const {
    unsigned Bytes = 0;
    for (const Slot &S : Slots)
      Bytes += S.Hot ? S.Bytes : 0;
    return Bytes;
  }
};
using Kernels = std::vector<Kernel>;

/// For each of \p Before, the same kernel in \p After, or null. A fix may have
/// changed its parameters, and so its symbol.
std::vector<const Kernel *> counterparts(const Kernels &Before,
                                         const Kernels &After);

/// Whether Thrust or CUB defines \p K.
inline bool isFromThrust(const Kernel &K) {
  return K.Name.starts_with("cub::") || K.Name.starts_with("thrust::");
}

/// Makes one kernel of each original and its fast kernel.
void joinFastKernels(Kernels &All);

/// The most threads that a block can have with \p Registers in each.
unsigned largestBlock(unsigned Registers);

/// The shared memory that the driver keeps for each block, from sm_80 on.
constexpr unsigned ReservedShared = 1024;

/// The most shared memory that a block can have, once its kernel has opted in.
unsigned sharedLimit(StringRef Arch);
/// Whether a kernel spills, or its registers hold its occupancy at 50% or less.
bool isStarvedOfRegisters(const Figures &Cost, StringRef Arch);
/// The warps that can be resident on a multiprocessor. An unknown block size
/// counts as 256 threads.
unsigned residentWarps(const Figures &Cost, StringRef Arch);

/// Their share of all that it holds, in percent, rounded down.
unsigned occupancy(const Figures &Cost, StringRef Arch);

/// The most registers with which the occupancy is higher; 0 if it is not the
/// registers that limit it.
unsigned nextRegisterStep(const Figures &Cost, StringRef Arch);

/// The threads that a multiprocessor can hold. The driver reserves the largest
/// frame for each.
unsigned residentThreads(StringRef Arch);

/// The most registers with which \p Blocks blocks of \p Threads are resident.
unsigned registerLimit(unsigned Threads, unsigned Blocks);

/// 90 for "sm_90a" or "compute_90".
unsigned architectureNumber(StringRef Arch);

} // namespace regfix

#endif // REGFIX_CORE_KERNEL_H
