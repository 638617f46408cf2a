//===- Experiments.cpp - Builds variants and runs the command on them -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Experiments.h"
#include "regfix/Command/ClangCommand.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Parallel.h"

using namespace llvm;

namespace regfix {

Recipe optimised(Edits Changes, bool HasProbes) {
  return {{"-fmad=false"}, std::move(Changes), HasProbes};
}

Recipe lessOptimised(Strings Flags, Edits Changes) {
  Recipe How = optimised(std::move(Changes));
  append_range(How.Flags, Flags);
  How.Flags.emplace_back("-maxrregcount=64");
  return How;
}

std::string Subject::name() const { return demangleSymbol(Symbol).Name; }

bool Subject::isAmong(const std::set<std::string> &Symbols) const {
  std::string Own = demangleSymbol(Symbol).BaseName;
  return any_of(Symbols,
                [&](StringRef S) { return demangleSymbol(S).BaseName == Own; });
}

const KernelCode &codeOf(const Subject &Kernel, const SharedImage &Build) {
  return *KernelBuild::of(Build, Kernel.Symbol).Code;
}

Error Experiments::prepare(Unit &U) {
  if (Error E = Files.prepare(U))
    return E;
  if (U.Command.hasDeviceFlag("-G"))
    return fail("'{0}' is built with -G; --isolate needs the optimised build",
                U.file());
  if (Gpu.architecturesOf(U.Command).size() != 1)
    return fail("'{0}' is built for several architectures, or for none that "
                "fits; name the GPU's with --replay-arch",
                U.file());
  return Error::success();
}

Expected<SharedImage> Experiments::build(Unit &U, const Recipe &How) {
  NvccCommand Command = U.Command;
  if (How.HasProbes && !How.Changes.empty())
    Command.PreIncludes.push_back(resourceDirectory() + "/replay/Probes.cuh");
  auto Edited = Sources.withUnformatted(How.Changes);
  if (!Edited)
    return Edited.takeError();
  const Architecture &Arch = *Gpu.architecturesOf(U.Command)[0];
  return Files.builder().image({Command, U.Tools, Arch, {*Edited, How.Flags}});
}

Expected<std::vector<SharedImage>>
Experiments::build(Unit &U, ArrayRef<Recipe> Recipes) {
  return mapAll<SharedImage>(Recipes, Files.Options.Jobs,
                             [&](const Recipe &How) { return build(U, How); });
}

Expected<SharedImage> Experiments::assemble(Unit &U, std::string Ptx) {
  const Architecture &Arch = *Gpu.architecturesOf(U.Command)[0];
  return Files.builder().assemble(
      {U.Command, U.Tools, Arch, {Sources, lessOptimised({}).Flags}}, Ptx);
}

Expected<const Answer *> Experiments::ask(Plan Asked, const Unit &Any) {
  const ReplayOptions &Options = Gpu.Options;
  if (Asked.Deadline == 0 && Options.TimeoutSeconds != 0)
    Asked.Deadline = Options.TimeoutSeconds +
                     (Asked.builds() != 0 ? Options.BudgetSeconds : 0);
  auto Got = Gpu.ask(Asked, Any.Command, Any.Tools);
  if (Got)
    Figures.insert((*Got)->Figures.begin(), (*Got)->Figures.end());
  return Got;
}

Plan Experiments::planFor(ArrayRef<Contrast> All, std::string Label) {
  Plan Asked(PlanMode::Compare, std::move(Label));
  for (const Contrast &C : All) {
    KernelBuild Control = KernelBuild::of(C.Reference, C.Kernel.Symbol);
    Asked.add(Control, Control);
    for (const SharedImage &Other : C.Others)
      Asked.add(Control, KernelBuild::of(Other, C.Kernel.Symbol));
  }
  return Asked;
}

Expected<const Answer *> Experiments::runAlone(const Unit &Any) {
  auto Got = ask(planFor({}, std::to_string(Statuses.size())), Any);
  if (Got)
    Statuses.push_back((*Got)->Status);
  IsFlaky |= !all_equal(Statuses);
  return Got;
}

Expected<const Answer *> Experiments::compare(ArrayRef<Contrast> All,
                                              const Unit &Any) {
  return ask(planFor(All), Any);
}

Expected<const Answer *> Experiments::substitute(ArrayRef<Contrast> All,
                                                 std::string Label) {
  Plan Asked(PlanMode::Substitute, std::move(Label));
  for (const Contrast &C : All) {
    KernelBuild Control = KernelBuild::of(C.Reference, C.Kernel.Symbol);
    Asked.add(Control, Control);
  }
  if (UnoptimisedSeconds)
    Asked.Deadline = 10 + 3 * *UnoptimisedSeconds;
  return ask(Asked, *All.front().Kernel.U);
}

Expected<int> Experiments::statusWith(ArrayRef<Contrast> All,
                                      std::string Label) {
  auto Got = substitute(All, std::move(Label));
  if (!Got)
    return Got.takeError();
  // A run that fails may have ended early.
  if (!UnoptimisedSeconds && (*Got)->Status == 0 && !Statuses.empty() &&
      Statuses[0] != 0)
    UnoptimisedSeconds = (*Got)->Seconds;
  return (*Got)->Status;
}

std::optional<Deviation>
Experiments::deviation(const Answer &Got, const Contrast &Of,
                       const SharedImage &Other) const {
  const KernelCode &Control = codeOf(Of.Kernel, Of.Reference);
  for (const SampledLaunch *Sample : samplesOf(Got, Control))
    if (auto Verdict =
            judgeSample(*Sample, Control, codeOf(Of.Kernel, Other).Digest,
                        Gpu.Options.Tolerance);
        Verdict && Verdict->Result >= Agreement::Fails)
      return {{Sample->Launch, Verdict->Detail}};
  return std::nullopt;
}

bool Experiments::agrees(const Answer &Got, const Contrast &Of,
                         const SharedImage &Other) const {
  return judgeRun(Got, codeOf(Of.Kernel, Of.Reference),
                  codeOf(Of.Kernel, Other).Digest, Gpu.Options.Tolerance)
             .Result < Agreement::Unchecked;
}

std::string Experiments::figuresOf(const Subject &Kernel,
                                   const SharedImage &Build) const {
  auto Known = Figures.find(codeOf(Kernel, Build).Digest);
  return Known == Figures.end()
             ? "not known"
             : format("frame {0} B, {1} registers", Known->second.Frame,
                      Known->second.Registers);
}

} // namespace regfix
