//===- SlotNames.cpp - Joins the ledger to the source ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/SlotNames.h"
#include "LiveNames.h"
#include "ObjectNames.h"
#include "regfix/Frame/LaunchFindings.h"
#include "llvm/ADT/SetOperations.h"
#include <map>

using namespace llvm;

namespace regfix {

/// The function that \p Place, from the PTX, names or lies in.
static const FunctionInfo *functionNamed(StringRef Name, const Location &Place,
                                         const Views &Known) {
  const FunctionInfo *Nearest = nullptr;
  auto Distance = [&](const FunctionInfo &F) {
    return std::pair(F.Where.File != Place.File,
                     std::abs(static_cast<int>(F.Where.Line - Place.Line)));
  };
  for (const View &V : Known)
    for (const FunctionInfo &F : V.Functions)
      if (F.Name == Name && (!Nearest || Distance(F) < Distance(*Nearest)))
        Nearest = &F;
  return Nearest;
}

/// Where \p S lies in a library and no variable says who calls that, its lines
/// do.
static void findProjectCall(Slot &S, const std::set<std::string> &OwnFiles) {
  auto IsOwn = [&](const Location &L) { return OwnFiles.contains(L.File); };
  if (S.CalledAt || !S.Where || IsOwn(S.Where))
    return;
  for (const Touch &T : S.Touches)
    if (auto Own = find_if(T.Stack, IsOwn); Own != T.Stack.end()) {
      S.CalledAt = *Own;
      return;
    }
}

/// Gives \p K the name and the place of the one of \p Bodies that it launches.
static void nameBody(Kernel &K, std::vector<const KernelBody *> Bodies,
                     const View &Parsed) {
  std::vector<Location> Lines = K.Live.Peak;
  for (const Slot &S : K.Slots)
    for (const Touch &T : S.Touches)
      append_range(Lines, T.Stack);
  auto AreOne = [&] {
    return all_equal(map_range(Bodies, [](auto *Body) { return Body->Where; }));
  };
  // Where its symbol leaves several, its own lines tell.
  if (!AreOne())
    erase_if(Bodies, [&](const KernelBody *Body) {
      return none_of(Lines, [&](const Location &L) {
        return L.File == Body->Where.File && Body->Where.Line <= L.Line &&
               L.Line <= Body->LastLine;
      });
    });
  // A kernel of CUB or Thrust is the user's only for a frame of the user's
  // making.
  if (Bodies.empty() || !AreOne() ||
      (isFromThrust(K) && none_of(K.Slots, [&](const Slot &S) {
         return S.Why != Cause::Spill && Parsed.Files.contains(S.Where.File);
       })))
    return;
  K.Title = Bodies.front()->title();
  K.Where = Bodies.front()->Where;
}

/// \p Sources are the kernels of the AST that \p K may be.
static void addLaunches(Kernel &K, ArrayRef<const FunctionInfo *> Sources) {
  if (Sources.empty())
    return;
  if (K.Cost.BlockSize == 0)
    K.Cost.BlockSize = Sources.front()->BlockSize;
  // A launch must not be held against another instantiation's figures.
  for (const KnownLaunch &Launch : Sources.front()->Launches)
    if (all_of(Sources, [&](const FunctionInfo *F) {
          return is_contained(F->Launches, Launch);
        }))
      K.Launches.push_back(Launch);
  for (const KnownLaunch &Launch : K.Launches) {
    if (K.Cost.Shared + Launch.SharedBytes <= sharedLimit(K.Id.Arch))
      K.Cost.DynamicShared = std::max(K.Cost.DynamicShared, Launch.SharedBytes);
    if (lacksRegisters(Launch, K))
      K.Cost.BlockSize = std::max(K.Cost.BlockSize, Launch.Threads);
  }
}

void nameSlots(Kernels &All, const Views &Known, const KernelMatcher &Matcher,
               const Views &Linked) {
  std::map<KernelId, std::vector<const Variable *>> Reached;
  for (const View &V : Known)
    for (const Variable &Local : V.Variables)
      for (const KernelId &Id : Matcher.match(Local.KernelSymbols))
        Reached[Id].push_back(&Local);
  // A kernel that only its name matches may have several places.
  std::map<KernelId, std::set<Location>> Openings;
  std::map<KernelId, std::vector<const FunctionInfo *>> Sources;
  for (const View &V : Known)
    for (const FunctionInfo &F : V.Functions)
      if (!F.KernelSymbol.empty())
        for (const KernelId &Id : Matcher.match({F.KernelSymbol})) {
          Openings[Id].insert(F.Opening);
          Sources[Id].push_back(&F);
        }
  std::map<KernelId, std::vector<const KernelBody *>> Bodies;
  for (const View &V : Known)
    for (const KernelBody &Body : V.Bodies)
      for (const KernelId &Id : Matcher.match({Body.KernelSymbol}))
        Bodies[Id].push_back(&Body);
  bool Complete = true;
  std::set<std::string> OwnFiles;
  for (const View &V : concat<const View>(Known, Linked)) {
    // Code that Clang could not parse may hold any variable.
    Complete &= V.Errors.empty();
    set_union(OwnFiles, V.Files);
    for (const Variable &Local : V.Variables)
      for (const Kernel &K : All)
        if (set_intersects(Local.Exporters, K.Callees))
          Reached[K.Id].push_back(&Local);
  }
  for (Kernel &K : All) {
    if (const FunctionInfo *F = functionNamed(K.BaseName, K.Where, Known);
        F && (!K.Where || F->Where.File == K.Where.File)) {
      K.Where = F->Where;
      K.BlockConstant = F->BlockConstant;
    }
    addLaunches(K, Sources[K.Id]);
    if (Openings[K.Id].size() == 1)
      K.Opening = *Openings[K.Id].begin();
    std::vector<const Variable *> Candidates;
    std::set<std::tuple<Location, unsigned, std::string>> Listed;
    for (const Variable *Local : Reached[K.Id])
      if (K.Cost.Frame != 0 &&
          Listed.insert({Local->Where, Local->Bytes, Local->Name}).second)
        Candidates.push_back(Local);
    nameObjects(K, Candidates, Complete);
    // The innermost line of a trig call is often in the library's header.
    auto Call = find_if(K.TrigSites, [&](const Location &Site) {
      return any_of(Known,
                    [&](const View &V) { return V.Files.contains(Site.File); });
    });
    for (Slot &S : K.Slots)
      if (S.Why == Cause::Trig && Call != K.TrigSites.end())
        S.Where = *Call;
    if (!Known.empty()) {
      for (Slot &S : K.Slots)
        findProjectCall(S, OwnFiles);
      nameLiveValues(K, Known.front());
      nameBody(K, Bodies[K.Id], Known.front());
    }
    stable_sort(K.Slots, [](const Slot &A, const Slot &B) {
      return std::tuple(A.Hot, A.Why != Cause::Padding, A.Why != Cause::Trig,
                        A.Bytes) > std::tuple(B.Hot, B.Why != Cause::Padding,
                                              B.Why != Cause::Trig, B.Bytes);
    });
  }
}

} // namespace regfix
