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
  for (const LiveValue &Value : K.Live.Values)
    if (!Value.Name.empty() && Names.size() < Most)
      Names.push_back("'" + Value.Name + "'");
  if (Names.size() < 2)
    return llvm::join(Names, "");
  return llvm::join(ArrayRef(Names).drop_back(), ", ") + " and " + Names.back();
}

static void addLiveValues(const Pressure &Live, std::vector<Note> &Notes) {
  constexpr size_t Shown = 5;
  Notes.push_back(
      {Live.Peak.front(), format("pressure peaks here, with about {0} live",
                                 counted(Live.Live, "register"))});
  if (!Live.Peak.back().onLineOf(Live.Peak.front()))
    Notes.push_back({Live.Peak.back(), "in the call on this line"});
  unsigned Left = Live.Live;
  for (const LiveValue &Value : ArrayRef(Live.Values).take_front(Shown)) {
    Notes.push_back(
        {Value.Where ? Value.Where : Live.Peak.front(),
         format("about {0}: {1}", counted(Value.Registers, "register"),
                !Value.Where         ? "values that have no line"
                : Value.Name.empty() ? "intermediate values of this line"
                                     : "'" + Value.Name + "'")});
    Left -= Value.Registers;
  }
  if (Live.Values.size() > Shown)
    Notes.push_back({Live.Peak.front(), format("about {0}: other values",
                                               counted(Left, "register"))});
}

/// \p Needed is how many registers have to go to be of use.
static Note pressureAdvice(const Kernel &K, unsigned Needed) {
  const Pressure &Live = K.Live;
  if (Live.BranchAt) {
    std::string Branch = Live.Condition.empty()
                             ? "this branch"
                             : format("the branch on '{0}'", Live.Condition);
    return {Live.BranchAt,
            format("only {0} needs them; outside it about {1} are live. To try "
                   "by hand, if it is rare: {2}",
                   Branch, Live.LiveOutside,
                   Live.IsKnownToHost
                       ? "make the condition a template parameter, and let the "
                         "host choose the kernel"
                       : "leave its work to a second kernel")};
  }
  unsigned Saved = 0;
  const LiveValue *Widest = nullptr;
  for (const LiveValue &Value : Live.Values) {
    // These are the types of bit patterns, which need their width.
    if (llvm::is_contained({"", "unsigned long long", "uint64_t"},
                           Value.WideType))
      continue;
    Saved += Value.Registers / 2;
    Widest = Widest ? Widest : &Value;
  }
  if (Widest && 2 * Saved >= Needed)
    return {Widest->Where,
            format("to try by hand: '{0}' has the 64-bit type '{1}'; if the "
                   "values of such variables fit, 32-bit types save about {2}",
                   Widest->Name, Widest->WideType, counted(Saved, "register"))};
  if (2 * Live.Live < K.Cost.Registers)
    return {K.Where, "most of them are ptxas's own choice, which keeps loads "
                     "under way; --replay times the kernel with fewer"};
  auto Largest =
      llvm::find_if(Live.Values, [](auto &V) { return !V.Name.empty(); });
  if (Largest == Live.Values.end() || Largest->Registers < Needed)
    return {};
  return {Largest->Where,
          format("to try by hand: load or compute '{0}' where it is used "
                 "instead of keeping it, or give each thread less of it",
                 Largest->Name)};
}

Finding pressureFinding(const Kernel &K) {
  const Figures &Cost = K.Cost;
  Figures Fewer = Cost;
  Fewer.Registers = nextRegisterStep(Cost, K.Id.Arch);
  Finding Found{.Check = RegisterPressureCheck.str(),
                .Traits = {.AboutKernelBuild = true},
                .Where = K.Where,
                .Message =
                    format("kernel '{0}' uses {1} registers on {2}, {3}",
                           K.title(), Cost.Registers, K.Id.Arch,
                           Cost.spills() != 0
                               ? "and spills more"
                               : format("which hold its occupancy at {0}%",
                                        occupancy(Cost, K.Id.Arch))),
                .KernelSymbols = {K.Id.Symbol},
                .Kernels = {K.Id}};

  unsigned Needed = Cost.Registers - Fewer.Registers;
  if (Cost.spills() != 0)
    Needed = std::max(K.Live.Uncapped != 0 ? K.Live.Uncapped : K.Live.Live,
                      Cost.Registers) -
             Cost.Registers;
  if (Cost.spills() != 0 && Needed != 0)
    Found.Notes.push_back(
        {K.Where,
         format("about {0} have to go for it to spill nothing", Needed)});
  else if (Fewer.Registers != 0)
    Found.Notes.push_back(
        {K.Where,
         format("{0} fewer would raise its occupancy to {1}%, {2}",
                Cost.Registers - Fewer.Registers, occupancy(Fewer, K.Id.Arch),
                Cost.BlockSize != 0
                    ? format("in blocks of {0} threads", Cost.BlockSize)
                    : "if its blocks have 256 threads")});
  if (K.Live.Peak.empty())
    return Found;
  addLiveValues(K.Live, Found.Notes);

  if (Note Advice = pressureAdvice(K, Needed); !Advice.Message.empty())
    Found.Notes.push_back(std::move(Advice));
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

/// A setting that leaves \p K the registers which it takes with no cap.
static std::string sufficientCap(const Kernel &K) {
  constexpr unsigned Warp = 32;
  unsigned Wanted = K.Live.Uncapped, Threads = K.MaxThreads;
  if (K.MaxRegisters != 0)
    return format("__maxnreg__({0})", Wanted);
  if (Threads == 0)
    return format("-maxrregcount={0}", Wanted);
  for (unsigned Blocks = K.MinBlocks; Blocks != 0; --Blocks)
    if (registerLimit(Threads, Blocks) >= Wanted)
      return format("__launch_bounds__({0}, {1})", Threads, Blocks);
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
  if (K.Live.Uncapped != 0)
    Notes.push_back({K.Where, format("with no cap it takes {0} registers and "
                                     "spills nothing; to try by hand: {1}",
                                     K.Live.Uncapped, sufficientCap(K))});
  for (const Slot &S : K.Slots)
    if (S.Why == Cause::Spill)
      for (const Location &Site : ArrayRef(S.Sites).take_front(Shown))
        Notes.push_back({Site, "register pressure is high here: this line is "
                               "among those that spill most"});
  return Notes;
}

} // namespace regfix
