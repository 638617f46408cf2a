//===- Routines.cpp - Step 3: the routines that must stay unoptimised -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// nvcc has no switch for one routine. So all are kept out of line, the file is
// compiled to PTX at both levels, and bodies move from one text into the other.

#include "Fault.h"
#include "regfix/Core/Bisect.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Rejection.h"

using namespace llvm;

namespace regfix {

using Routines = std::vector<const Probe *>;

static Edits outOfLine(const Routines &Some) {
  Edits All;
  for (const Probe *P : Some)
    append_range(All, P->Changes);
  return All;
}

static std::string namesOf(const Routines &Some) {
  Strings Names;
  for (const Probe *P : Some)
    Names.push_back("'" + P->Routine + "'");
  return join(Names, ", ");
}

static std::string sideBySide(const Fault &F, const SharedImage &Good,
                              const SharedImage &Bad, Experiments &Runs) {
  return format("\n   good: {0}; bad: {1}", Runs.figuresOf(F.Seen.Kernel, Good),
                Runs.figuresOf(F.Seen.Kernel, Bad));
}

/// For a fault that shows only where routines are inlined.
static Expected<Narrowed> findInlined(const Fault &F, const Routines &All,
                                      Experiments &Runs) {
  auto Build = [&](const Routines &Some) {
    return Runs.build(*F.Seen.Kernel.U, optimised(outOfLine(Some), true));
  };
  auto Needed = smallestPassing<const Probe *>(
      All, [&](const Routines &Some) { return F.isGood(Build(Some), Runs); });
  auto Good = Needed ? Build(*Needed) : Needed.takeError();
  if (!Good)
    return Good.takeError();
  return Narrowed{format("It works, optimised, once {0} is not inlined.{1}",
                         namesOf(*Needed),
                         sideBySide(F, *Good, F.Seen.Others[0], Runs)),
                  format("make {0} __noinline__", namesOf(*Needed))};
}

static Expected<Narrowed> findUnoptimised(const Fault &F, Routines All,
                                          const SharedImage &Bad,
                                          Experiments &Runs) {
  const Subject &Kernel = F.Seen.Kernel;
  Recipe Plain = lessOptimised({"-Xcicc=-O0"}, outOfLine(All));
  Plain.HasProbes = true;
  auto Source = Runs.build(*Kernel.U, Plain);
  if (!Source)
    return Source.takeError();
  const Probe Itself{.Routine = Kernel.name(), .Symbols = {Kernel.Symbol}};
  All.push_back(&Itself);
  auto Build = [&](const Routines &Some) {
    std::set<std::string> Names;
    for (const Probe *P : Some)
      for (const std::string &Symbol : P->Symbols)
        Names.insert(demangleSymbol(Symbol).Name);
    return Runs.assemble(
        *Kernel.U,
        spliceFunctions(Bad->Ptx, (*Source)->Ptx, [&](StringRef Symbol) {
          return Names.contains(demangleSymbol(Symbol).Name);
        }));
  };
  auto Passes = [&](const Routines &Some) -> Expected<bool> {
    auto Mixed = Build(Some);
    // The optimiser may have changed a signature; the caller then has to
    // follow.
    if (!Mixed && Mixed.errorIsA<CodeRejected>())
      return !errorToBool(Mixed.takeError());
    return F.isGood(std::move(Mixed), Runs);
  };
  auto Helps = Passes(All);
  if (!Helps)
    return Helps.takeError();
  if (!*Helps)
    return Narrowed{"No set of routines will do: it fails with all of them "
                    "unoptimised by cicc, and ptxas has one level for a file." +
                    sideBySide(F, F.Seen.Reference, F.Seen.Others[0], Runs)};
  auto Needed = smallestPassing<const Probe *>(All, Passes);
  auto Good = Needed ? Build(*Needed) : Needed.takeError();
  if (!Good)
    return Good.takeError();
  return Narrowed{format("Of {0}, {1} must stay unoptimised.{2}",
                         counted(All.size(), "routine"), namesOf(*Needed),
                         sideBySide(F, *Good, Bad, Runs))};
}

Expected<Narrowed> findRoutines(const Fault &F, ArrayRef<Probe> Probes,
                                Experiments &Runs) {
  const NvccCommand &Command = F.Seen.Kernel.U->Command;
  Routines All;
  for (const Probe &P : Probes)
    if (P.Kind == ProbeKind::Routine && F.Seen.Kernel.isAmong(P.KernelSymbols))
      All.push_back(&P);
  auto Apart = Runs.build(*F.Seen.Kernel.U, optimised(outOfLine(All), true));
  if (!Apart)
    return Apart.takeError();
  Expected<bool> IsGood = !All.empty() ? F.isGood(*Apart, Runs) : false;
  if (!IsGood)
    return IsGood.takeError();
  if (*IsGood)
    return findInlined(F, All, Runs);
  if (Command.Relocatable || Command.LinkTimeOptimized)
    return Narrowed{"Under -rdc, routines cannot be unoptimised one by one."};
  return findUnoptimised(F, All, *Apart, Runs);
}

} // namespace regfix
