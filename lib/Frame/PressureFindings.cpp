//===- PressureFindings.cpp - What is said of registers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/PressureFindings.h"

namespace regfix {

bool isShortOfRegisters(const Kernel &K) {
  return K.Cost.spills() != 0 || nextRegisterStep(K.Cost, K.Id.Arch) != 0;
}

std::string largestLiveVariables(const Kernel &K) {
  constexpr size_t Most = 3;
  Strings Names;
  // Beside a large array, a counter explains nothing.
  for (const LiveValue &Value : K.Live.Values)
    if (!Value.Name.empty() && Names.size() < Most &&
        16 * Value.Registers >= K.Live.Values.front().Registers)
      Names.push_back("'" + Value.Name + "'");
  if (Names.size() < 2)
    return llvm::join(Names, "");
  return llvm::join(ArrayRef(Names).drop_back(), ", ") + " and " + Names.back();
}

static std::string describeValue(const LiveValue &Value) {
  if (!Value.Name.empty())
    return "'" + Value.Name + "'";
  if (!Value.Where)
    return "values that have no line";
  return "intermediate values of this line" +
         (Value.Target.empty() ? "" : ", for '" + Value.Target + "'");
}

static void addLiveValues(const Pressure &Live, std::vector<Note> &Notes) {
  constexpr size_t Shown = 5;
  Notes.push_back(
      {Live.Peak.front(), format("pressure peaks here, with {0}{1} live",
                                 Live.IsEstimate ? "about " : "",
                                 counted(Live.Live, "register"))});
  if (!Live.Peak.back().onLineOf(Live.Peak.front()))
    Notes.push_back({Live.Peak.back(), "in the call on this line"});
  unsigned Others = 0;
  for (auto [I, Value] : llvm::enumerate(Live.Values)) {
    if (I >= Shown) {
      Others += Value.Registers;
      continue;
    }
    Notes.push_back(
        {Value.Where ? Value.Where : Live.Peak.front(),
         format("about {0}: {1}", counted(Value.Registers, "register"),
                describeValue(Value))});
  }
  if (Others != 0)
    Notes.push_back({Live.Peak.front(), format("about {0}: other values",
                                               counted(Others, "register"))});
}

/// "the branch on 'n > 0'".
static std::string describeArm(const Branch &Arm) {
  if (Arm.Condition.empty())
    return Arm.IsElse ? "the 'else' of this 'if'" : "this branch";
  return format(Arm.IsElse ? "the 'else' of '{0}'" : "the branch on '{0}'",
                Arm.Condition);
}

Note branchAdvice(const Kernel &K, const Figures &Without) {
  return {K.Live.BranchAt,
          format("built without {0}, it takes {1} registers{2}, for an "
                 "occupancy of {3}%; if that branch is rare, {4}",
                 describeArm(K.Live.Arm), Without.Registers,
                 K.Cost.spills() != 0 && Without.spills() == 0
                     ? " and spills nothing"
                     : "",
                 occupancy(Without, K.Id.Arch),
                 K.Live.Arm.IsKnownToHost
                     ? "make the condition a template parameter, and let the "
                       "host choose the kernel"
                     : "leave its work to a second kernel")};
}

/// What the variables at the peak suggest, if anything. \p Needed is how many
/// registers have to go to be of use.
static Note adviceOnVariables(const Kernel &K, unsigned Needed) {
  unsigned Saved = 0;
  const LiveValue *Widest = nullptr;
  for (const LiveValue &Value : K.Live.Values) {
    if (Value.IsArray && K.Live.Uncapped == 0 && Value.Registers >= Needed &&
        3 * Value.Registers >= K.Cost.Registers)
      return {Value.Where,
              format("to try by hand: '{0}' alone holds {1} registers; spread "
                     "it over several threads, so that each keeps a part",
                     Value.Name, Value.Registers)};
    // These are the types of bit patterns, which need their width.
    if (llvm::is_contained({"", "unsigned long long", "uint64_t"},
                           Value.WideType))
      continue;
    Saved += Value.Registers / 2;
    Widest = Widest ? Widest : &Value;
  }
  if (!Widest || Saved == 0 || 2 * Saved < Needed)
    return {};
  return {Widest->Where,
          format("to try by hand: '{0}' has the 64-bit type '{1}'; if the "
                 "values of such variables fit, 32-bit types save about {2}",
                 Widest->Name, Widest->WideType, counted(Saved, "register"))};
}

static std::string effectOfRegisters(const Kernel &K) {
  if (K.Cost.spills() != 0)
    return "and spills more";
  if (K.Cost.BlockSize > largestBlock(K.Cost.Registers))
    return format("too many for a block of {0} threads", K.Cost.BlockSize);
  return format("which hold its occupancy at {0}%",
                occupancy(K.Cost, K.Id.Arch));
}

Finding pressureFinding(const Kernel &K) {
  const Figures &Cost = K.Cost;
  const Pressure &Live = K.Live;
  Figures Fewer = Cost;
  Fewer.Registers = nextRegisterStep(Cost, K.Id.Arch);
  Finding Found{.Check = RegisterPressureCheck.str(),
                .Traits = {.AboutKernelBuild = true},
                .Where = K.Where,
                .Message = format("kernel '{0}' uses {1} registers on {2}, {3}",
                                  K.title(), Cost.Registers, K.Id.Arch,
                                  effectOfRegisters(K)),
                .KernelSymbols = {K.Id.Symbol},
                .Kernels = {K.Id}};
  unsigned Needed = Cost.Registers - Fewer.Registers;
  if (Cost.spills() != 0)
    Needed = std::max(Live.Uncapped, Cost.Registers) - Cost.Registers;
  if (Cost.spills() != 0 && Needed != 0)
    Found.Notes.push_back(
        {K.Where,
         format("about {0} have to go for it to spill nothing", Needed)});
  else if (Cost.spills() == 0)
    Found.Notes.push_back(
        {K.Where,
         format("{0} fewer would raise its occupancy to {1}%, {2}", Needed,
                occupancy(Fewer, K.Id.Arch),
                Cost.BlockSize != 0
                    ? format("in blocks of {0} threads", Cost.BlockSize)
                    : "if its blocks have 256 threads")});
  if (unsigned Largest = largestBlock(Cost.Registers);
      Cost.BlockSize == 0 && Largest < largestBlock(1))
    Found.Notes.push_back(
        {K.Where, format("a launch with more than {0} threads in a block fails",
                         Largest)});
  if (Live.Peak.empty())
    return Found;

  addLiveValues(Live, Found.Notes);
  if (Live.BranchAt)
    Found.Notes.push_back(
        {Live.BranchAt,
         format("only {0} needs them; outside it about {1} are live",
                describeArm(Live.Arm), Live.LiveOutside)});
  std::string Names = largestLiveVariables(K);
  Found.Summary = {{Live.Peak.front(),
                    "pressure peaks here" +
                        (Names.empty() ? "" : ", with " + Names + " live")}};
  if (Note Advice = adviceOnVariables(K, Needed); !Advice.Message.empty()) {
    Found.Notes.push_back(Advice);
    // Only spills are bad enough for advice that no build has borne out.
    if (Cost.spills() != 0 && Live.Uncapped == 0)
      Found.Summary.push_back(Advice);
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

/// A setting that leaves \p K the registers which it takes with no cap; empty
/// if it has that already.
static std::string sufficientCap(const Kernel &K) {
  constexpr unsigned Warp = 32;
  unsigned Wanted = K.Live.Uncapped, Threads = K.MaxThreads;
  if (Wanted <= K.Cost.Registers)
    return "";
  if (K.MaxRegisters != 0 || Threads == 0) {
    std::string Cap = format(
        K.MaxRegisters != 0 ? "__maxnreg__({0})" : "-maxrregcount={0}", Wanted);
    unsigned Largest = largestBlock(Wanted);
    if (K.Cost.BlockSize > Largest)
      return format("a smaller block, of at most {0} threads, and then {1}",
                    Largest, Cap);
    return K.Cost.BlockSize != 0 || Largest == largestBlock(1)
               ? Cap
               : format("{0}, if no block has more than {1} threads", Cap,
                        Largest);
  }
  for (unsigned Blocks = K.MinBlocks; Blocks != 0; --Blocks)
    if (registerLimit(Threads, Blocks) >= Wanted)
      return Blocks == K.MinBlocks
                 ? ""
                 : format("__launch_bounds__({0}, {1})", Threads, Blocks);
  while (Threads > Warp && registerLimit(Threads, 1) < Wanted)
    Threads = llvm::alignDown(Threads - 1, Warp);
  if (Threads == K.MaxThreads)
    return format("__launch_bounds__({0}, 1)", Threads);
  return format(
      "a smaller block, of at most {0} threads{1}", Threads,
      K.BlockConstant.empty()
          ? ""
          : format(": lower '{0}', which sets both the bound and the launch",
                   K.BlockConstant));
}

std::vector<Note> spillNotes(const Kernel &K, unsigned MaxRegisters) {
  constexpr unsigned Shown = 3;
  std::vector<Note> Notes = {
      {K.Where, format("on {0}, {1} B of spill stores and {2} B of spill "
                       "loads; {3} caps it at {4} registers",
                       K.Id.Arch, K.Cost.SpillStores, K.Cost.SpillLoads,
                       registerCap(K, MaxRegisters), K.Cost.Registers)}};
  if (std::string Cap = sufficientCap(K); !Cap.empty())
    Notes.push_back({K.Where, format("with no cap it takes {0} registers and "
                                     "spills nothing; to try by hand: {1}",
                                     K.Live.Uncapped, Cap)});
  for (const Slot &S : K.Slots)
    if (S.Why == Cause::Spill)
      for (const Location &Site : ArrayRef(S.Sites).take_front(Shown))
        Notes.push_back({Site, "register pressure is high here: this line is "
                               "among those that spill most"});
  return Notes;
}

} // namespace regfix
