//===- Ledger.cpp - Accounts for every byte of a frame --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/Ledger.h"
#include "regfix/Core/Demangle.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace regfix {
namespace {

using Slots = std::vector<Slot>;

constexpr StringRef TrigHelper = "__internal_trig_reduction_slowpath";
constexpr unsigned FloatTrigBytes = 28;

/// A function with the module that holds it.
struct Node {
  const PtxFunction *Ptx = nullptr;
  const Module *Home = nullptr;
  SmallVector<const FunctionUsage *, 1> Usage;
};

/// Builds the ledger of one kernel.
class LedgerBuilder {
public:
  LedgerBuilder(const StringMap<Node> &Nodes, const Node &Entry,
                bool Relocatable)
      : Nodes(Nodes), Entry(Entry), Relocatable(Relocatable) {}
  Kernel run(KernelId Id, const LinkedUsage *Linked,
             const std::set<std::string> &Undefined);

private:
  const Node *find(StringRef Symbol) const;
  FunctionUsage usage(const Node &N) const;
  SetVector<const Node *> reachableFrom(const Node &Root) const;
  bool isHot(const Node &N, unsigned Line) const;
  std::vector<unsigned> localLines(const Node &N, bool Spills) const;
  Slots depot(const Node &N) const;
  Slots mergedDepots(const Node &N);
  Slot spills(const Node &N, unsigned Bytes) const;
  Slots ownFrame(const Node &N);
  Slots deepestChain(const Node &N);
  void addFigures(Kernel &K, const Node &N) const;

  const StringMap<Node> &Nodes;
  const Node &Entry;
  bool Relocatable;
  DenseSet<const Node *> CalledInLoop;
  DenseMap<const Node *, Location> CallSites;
  std::map<const Node *, Slots> Merged, Chains;
};

} // namespace

static unsigned total(const Slots &All) {
  unsigned Bytes = 0;
  for (const Slot &S : All)
    Bytes += S.Bytes;
  return Bytes;
}

static void addUnique(std::vector<Location> &To, ArrayRef<Location> Places) {
  for (const Location &Place : Places)
    if (!Place.onLineOfAny(To))
      To.push_back(Place);
}

static void addTouch(Slot &S, const InlineStack &Stack,
                     const PtxAccess &Access) {
  auto Same = find_if(S.Touches, [&](const Touch &T) {
    return std::ranges::equal(T.Stack, Stack, &Location::onLineOf);
  });
  Touch &To = Same == S.Touches.end() ? S.Touches.emplace_back(Stack) : *Same;
  To.IsDynamic |= Access.Dynamic;
  To.Escapes |= Access.Escapes;
}

static Location innermost(const PtxFunction &F, unsigned Line) {
  InlineStack Stack = F.sourceOf(Line);
  return Stack.empty() ? Location() : Stack.front();
}

static Location definitionOf(const PtxFunction &F) {
  return F.Sources.empty() ? Location()
                           : innermost(F, F.Sources.begin()->first);
}

const Node *LedgerBuilder::find(StringRef Symbol) const {
  auto Found = Nodes.find(Symbol);
  return Found == Nodes.end() ? nullptr : &Found->second;
}

FunctionUsage LedgerBuilder::usage(const Node &N) const {
  for (const FunctionUsage *U : N.Usage)
    if (U->Entry == Entry.Ptx->Symbol)
      return *U;
  // ptxas may also inline a function, and then says nothing of it.
  return N.Usage.empty() ? FunctionUsage() : *N.Usage.front();
}

/// Has \p Root itself only if it is recursive.
SetVector<const Node *> LedgerBuilder::reachableFrom(const Node &Root) const {
  SetVector<const Node *> Found;
  auto AddCallees = [&](const Node &N) {
    for (const PtxCall &Call : N.Ptx->Calls)
      if (const Node *Callee = find(Call.Callee))
        Found.insert(Callee);
  };
  AddCallees(Root);
  for (size_t I = 0; I < Found.size(); ++I)
    AddCallees(*Found[I]);
  return Found;
}

bool LedgerBuilder::isHot(const Node &N, unsigned Line) const {
  return (CalledInLoop.contains(&N) || N.Ptx->inLoop(Line)) &&
         !N.Ptx->onErrorPath(Line);
}

/// The PTX line of each LDL or STL in \p N that is, or is not, a spill.
std::vector<unsigned> LedgerBuilder::localLines(const Node &N,
                                                bool Spills) const {
  std::vector<unsigned> Lines;
  if (!N.Home->Sass)
    return Lines;
  for (const std::string &Section :
       std::set{Entry.Ptx->Symbol, N.Ptx->Symbol}) {
    auto Code = N.Home->Code.find(Section);
    for (const LocalInstruction &I : N.Home->Sass->lookup(Section))
      if (Code != N.Home->Code.end() && N.Ptx->FirstLine <= I.PtxLine &&
          I.PtxLine <= N.Ptx->LastLine &&
          Code->second.Spills.contains(I.Address) == Spills)
        Lines.push_back(I.PtxLine);
  }
  return Lines;
}

/// The slots of \p N's depot, or none if ptxas moved it into registers, which
/// it does for all of a depot or for none of it.
Slots LedgerBuilder::depot(const Node &N) const {
  const PtxFunction &F = *N.Ptx;
  std::vector<unsigned> Survivors = localLines(N, /*Spills=*/false);
  bool InMemory = !N.Home->Sass || !Survivors.empty();
  DenseMap<unsigned, unsigned> Targets;
  for (const PtxSlot &Raw : F.Slots)
    for (const PtxAccess &Access : Raw.Accesses)
      ++Targets[Access.Line];
  // With no loop to outweigh them, the stores that fill an object may be most
  // of what a kernel does.
  constexpr size_t PassesOfLoop = 16;
  size_t Traffic = 0;
  for (unsigned Line : F.MemoryLines)
    Traffic += F.inLoop(Line) ? PassesOfLoop : 1;

  Slots Result;
  for (const PtxSlot &Raw : F.Slots) {
    Slot S{.Bytes = Raw.Bytes, .Why = Cause::LocalObject};
    // An access that may go to several slots does not tell them apart, and
    // counts only where a slot has no other.
    auto IsOwn = [&](const PtxAccess &Access) {
      return Targets[Access.Line] == 1 && !F.sourceOf(Access.Line).empty();
    };
    bool HasOwn = any_of(Raw.Accesses, IsOwn);
    for (const PtxAccess &Access : Raw.Accesses) {
      InlineStack Stack = F.sourceOf(Access.Line);
      InMemory |= Access.Escapes;
      S.IsAddressed |= Access.Dynamic || Access.Escapes;
      S.Hot |= isHot(N, Access.Line) && !Stack.empty();
      if (Stack.empty())
        continue;
      addUnique(S.Sites, Stack.front());
      if (!HasOwn || IsOwn(Access))
        addTouch(S, Stack, Access);
      if (Access.Dynamic)
        addUnique(S.DynamicSites, Stack.front());
    }
    for (unsigned Line : Raw.Comparisons)
      addUnique(S.Comparisons, innermost(F, Line));
    if (!S.Sites.empty())
      S.Where = S.Sites.front();
    size_t Regular = count_if(Raw.Accesses, [&](const PtxAccess &Access) {
      return !F.onErrorPath(Access.Line);
    });
    bool IsBusy = &N == &Entry && Regular != 0 && 4 * Regular >= Traffic;
    if (StringRef(F.Symbol).starts_with(TrigHelper)) {
      S = {.Bytes = Raw.Bytes,
           .Why = Cause::Trig,
           .Where = CallSites.lookup(&N)};
    } else if (Raw.HoldsTrigScratch && !F.TrigLines.empty() &&
               Raw.Bytes <= alignTo(FloatTrigBytes, MaxAlignment) + 8) {
      S = {.Bytes = Raw.Bytes,
           .Why = Cause::Trig,
           .Where = innermost(F, F.TrigLines.front())};
    } else if (Raw.HoldsPrintfArguments && !Raw.IsRead) {
      S.Why = Cause::Printf;
      S.Name = "printf";
    }
    S.Hot |= S.isObject() && IsBusy;
    // Only the machine code shows that a depot stayed in memory.
    bool IsSure = N.Home->Sass && (HasOwn || !S.isObject());
    S.Known = IsSure ? Confidence::Exact : Confidence::Likely;
    Result.push_back(std::move(S));
  }
  return InMemory ? Result : Slots();
}

/// In a whole-program build, callees keep their objects in the kernel's frame;
/// those that never run together share the space.
Slots LedgerBuilder::mergedDepots(const Node &N) {
  if (auto [Known, IsNew] = Merged.try_emplace(&N); !IsNew)
    return Known->second;
  Slots Deepest;
  for (const PtxCall &Call : N.Ptx->Calls)
    if (const Node *Callee = find(Call.Callee);
        Callee && !Relocatable && usage(*Callee).Frame == 0)
      if (Slots Below = mergedDepots(*Callee); total(Below) > total(Deepest))
        Deepest = std::move(Below);
  Slots Result = depot(N);
  append_range(Result, Deepest);
  return Merged[&N] = Result;
}

/// A slot whose sites are the lines that spill most.
Slot LedgerBuilder::spills(const Node &N, unsigned Bytes) const {
  Slot S{.Bytes = Bytes, .Why = Cause::Spill, .Where = definitionOf(*N.Ptx)};
  S.Hot = !N.Home->Sass && !N.Ptx->Loops.empty();
  std::map<Location, unsigned> Weights;
  for (unsigned Line : localLines(N, /*Spills=*/true)) {
    S.Hot |= isHot(N, Line);
    if (Location Place = innermost(*N.Ptx, Line))
      Weights[Place] += isHot(N, Line) ? 8 : 1;
  }
  for (const auto &[Place, Weight] : Weights)
    S.Sites.push_back(Place);
  stable_sort(S.Sites, [&](const Location &A, const Location &B) {
    return Weights[A] > Weights[B];
  });
  return S;
}

Slots LedgerBuilder::ownFrame(const Node &N) {
  FunctionUsage Own = usage(N);
  unsigned Left = Own.Frame, Spilled = Own.SpillStores;
  Slots Result = Left == 0 ? Slots() : mergedDepots(N);
  // What does not fit was promoted; callees come last, and go first.
  if (total(Result) > Left)
    for (Slot &S : Result)
      S.Known = Confidence::Likely;
  while (total(Result) > Left)
    Result.pop_back();
  Left -= total(Result);

  SetVector<const Node *> Below = reachableFrom(N);
  for (const Node *Callee : Below)
    if (usage(*Callee).Frame == 0)
      Spilled += usage(*Callee).SpillStores;
  // No tool says how the rest divides, so its causes are inferred.
  auto Take = [&](Slot S) {
    if (S.Why != Cause::Unexplained)
      S.Known = Confidence::Likely;
    Left -= S.Bytes;
    if (S.Bytes != 0)
      Result.push_back(std::move(S));
  };
  std::string Name = demangleSymbol(N.Ptx->Symbol).BaseName;
  if (Below.contains(&N))
    Take({Left, Cause::Recursion, Name, definitionOf(*N.Ptx)});

  const auto &Calls = N.Ptx->Calls;
  bool PassesArguments =
      !Calls.empty() && (Relocatable || any_of(Below, [&](const Node *Callee) {
                           return usage(*Callee).Frame != 0;
                         }));
  if (Spilled != 0)
    Take(spills(N, PassesArguments ? std::min(Left, Spilled) : Left));
  if (Left >= MaxAlignment && !Calls.empty()) {
    const PtxCall *Call = &Calls.front();
    for (const PtxCall &Other : reverse(Calls))
      Call = find(Other.Callee) ? &Other : Call;
    Slot S{Left, Cause::CallArguments, demangleSymbol(Call->Callee).BaseName,
           innermost(*N.Ptx, Call->Line)};
    S.Hot = isHot(N, Call->Line);
    Take(S);
  }
  Take({Left, Left < MaxAlignment ? Cause::Padding : Cause::Unexplained});
  return Result;
}

Slots LedgerBuilder::deepestChain(const Node &N) {
  if (auto [Known, IsNew] = Chains.try_emplace(&N); !IsNew)
    return Known->second;
  Slots Deepest;
  for (const PtxCall &Call : N.Ptx->Calls)
    if (const Node *Callee = find(Call.Callee))
      if (Slots Below = deepestChain(*Callee); total(Below) > total(Deepest))
        Deepest = std::move(Below);
  Slots Result = ownFrame(N);
  append_range(Result, Deepest);
  return Chains[&N] = Result;
}

void LedgerBuilder::addFigures(Kernel &K, const Node &N) const {
  const PtxFunction &F = *N.Ptx;
  // Local accesses that ptxas promoted are no memory instructions.
  bool HasFrame = K.Cost.Frame != 0;
  K.Cost.SpillStores += usage(N).SpillStores;
  K.Cost.SpillLoads += usage(N).SpillLoads;
  K.Cost.Loads += F.Loads + (HasFrame ? F.LocalLoads : 0);
  K.Cost.ReadOnlyLoads += F.ReadOnlyLoads;
  K.Cost.Stores += F.Stores + (HasFrame ? F.LocalStores : 0);
  unsigned InstructionBytes = architectureNumber(K.Id.Arch) >= 70 ? 16 : 8;
  K.Cost.Instructions += N.Home->Code.lookup(F.Symbol).Bytes / InstructionBytes;

  K.CodeDigest = digest(K.CodeDigest + N.Home->Code.lookup(F.Symbol).Digest);
  for (unsigned Line : F.TrigLines)
    addUnique(K.TrigSites, F.sourceOf(Line));
  for (const PtxCall &Call : F.Calls) {
    if (Call.Callee == "vprintf")
      addUnique(K.PrintfSites, F.sourceOf(Call.Line));
    else if (StringRef(Call.Callee).starts_with(TrigHelper))
      addUnique(K.TrigSites, F.sourceOf(Call.Line));
    else
      K.Callees.insert(demangleSymbol(Call.Callee).BaseName);
  }
}

Kernel LedgerBuilder::run(KernelId Id, const LinkedUsage *Linked,
                          const std::set<std::string> &Undefined) {
  const PtxFunction &F = *Entry.Ptx;
  auto [Name, BaseName] = demangleSymbol(F.Symbol);
  Kernel K{.Id = std::move(Id),
           .Name = Name,
           .BaseName = BaseName,

           .Where = definitionOf(F),
           .Estimate = !Entry.Home->Sass,
           .MaxThreads = F.MaxThreads,
           .MinBlocks = F.MinBlocks,
           .MaxRegisters = F.MaxRegisters};

  SetVector<const Node *> All = reachableFrom(Entry);
  All.insert(&Entry);
  for (const Node *N : All) {
    for (const PtxCall &Call : N->Ptx->Calls) {
      if (Undefined.contains(Call.Callee) && !(Linked && Linked->IsComplete))
        K.Unverified = format("no compiled file defines '{0}'",
                              demangleSymbol(Call.Callee).Name);
      const Node *Callee = find(Call.Callee);
      if (!Callee)
        continue;
      CallSites.try_emplace(Callee, innermost(*N->Ptx, Call.Line));
      if (N->Ptx->inLoop(Call.Line) && !N->Ptx->onErrorPath(Call.Line) &&
          CalledInLoop.insert(Callee).second)
        CalledInLoop.insert_range(reachableFrom(*Callee));
    }
  }

  K.Slots = deepestChain(Entry);
  K.Cost = {.Frame = total(K.Slots),
            .Registers = usage(Entry).Registers.value_or(0),
            .Shared = usage(Entry).Shared,
            .BlockSize = F.MaxThreads};
  if (Linked) {
    // nvlink also knows the targets of indirect calls.
    if (Linked->Stack > K.Cost.Frame)
      K.Slots.push_back({Linked->Stack - K.Cost.Frame, Cause::Unexplained});
    K.Cost.Frame = total(K.Slots);
    K.Cost.Registers = Linked->Registers;
    // On sm_90 alone, nvlink counts the driver's share where any is used.
    bool CountsReserved =
        architectureNumber(K.Id.Arch) == 90 && Linked->Shared >= ReservedShared;
    K.Cost.Shared = Linked->Shared - (CountsReserved ? ReservedShared : 0);
  } else if (Relocatable && K.Unverified.empty()) {
    K.Unverified = "the device link failed";
  }
  for (const Node *N : All)
    addFigures(K, *N);
  return K;
}

std::set<std::string> undefinedCallees(ArrayRef<const Module *> Modules) {
  std::set<std::string> Undefined;
  for (const Module *M : Modules)
    for (const PtxFunction &F : M->Functions)
      for (const PtxCall &Call : F.Calls)
        Undefined.insert(Call.Callee);
  for (const Module *M : Modules)
    for (const PtxFunction &F : M->Functions)
      Undefined.erase(F.Symbol);
  for (const char *FromDriver :
       {"", "vprintf", "malloc", "free", "__assertfail"})
    Undefined.erase(FromDriver);
  return Undefined;
}

Expected<Kernels> accountFor(ArrayRef<const Module *> Modules,
                             const StringMap<LinkedUsage> *Linked,
                             StringRef File, StringRef Arch) {
  StringMap<Node> Nodes;
  for (const Module *M : Modules) {
    for (const PtxFunction &F : M->Functions)
      Nodes.try_emplace(F.Symbol, Node{&F, M});
    for (const FunctionUsage &U : M->Usage)
      if (auto N = Nodes.find(Nodes.contains(U.Symbol)
                                  ? StringRef(U.Symbol)
                                  : StringRef(U.Symbol).split('$').first);
          N != Nodes.end() && N->second.Home == M)
        N->second.Usage.push_back(&U);
  }
  std::set<std::string> Undefined;
  if (Linked)
    Undefined = undefinedCallees(Modules);

  Kernels Result;
  for (const PtxFunction &F : Modules.front()->Functions) {
    if (!F.IsKernel)
      continue;
    const Node &Entry = Nodes[F.Symbol];
    if (Entry.Usage.empty() || !Entry.Usage.front()->Registers)
      return fail("cannot read the figures of kernel '{0}' from ptxas's output",
                  demangleSymbol(F.Symbol).Name);
    const LinkedUsage *Usage =
        Linked && Linked->contains(F.Symbol) ? &Linked->at(F.Symbol) : nullptr;
    Result.push_back(
        LedgerBuilder(Nodes, Entry, Linked != nullptr)
            .run({File.str(), F.Symbol, Arch.str()}, Usage, Undefined));
  }
  return Result;
}

} // namespace regfix
