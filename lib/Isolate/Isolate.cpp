//===- Isolate.cpp - Finds the line behind "it works with -G" -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Isolate/Isolate.h"
#include "Fault.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Project/AnalyseFile.h"
#include "regfix/Project/CrossFileProof.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace regfix {

constexpr StringRef HazardCheck = "regfix-optimization-hazard";

namespace {

class Isolation {
public:
  Isolation(Project &Files, Replayer &Gpu,
            const std::function<void(StringRef)> &OnStep, Report &Result)
      : Sources(Result.Changes.base()), Runs(Files, Gpu, Sources),
        OnStep(OnStep), Result(Result) {}

  Error run(ArrayRef<Unit *> Units);

private:
  void say(const std::string &Step);
  Expected<const View *> viewOf(Unit &U);
  Error narrow(const Fault &F);
  Error searchLines(ArrayRef<Subject> Kernels);
  void dropGuesses(int Status);
  Error repair(ArrayRef<Subject> Launched);
  Error addHazards(ArrayRef<Subject> Kernels, bool GoWrong, bool AreReplayed);
  void add(FaultyLine New);
  Error conclude(const KernelFindings &Seen);

  const Patch Sources;
  Experiments Runs;
  const std::function<void(StringRef)> &OnStep;
  Report &Result;
  std::map<const Unit *, View> Parsed;
  std::vector<FaultyLine> FaultyLines;
  /// The casts that have had their remark.
  std::set<Location> Harmless;
  std::string Workaround;
};

} // namespace

void Isolation::say(const std::string &Step) {
  Result.Isolation.push_back(Step);
  if (OnStep)
    OnStep(Step);
}

Expected<const View *> Isolation::viewOf(Unit &U) {
  if (!Parsed.contains(&U)) {
    auto All = Runs.Files.deviceViews(U, Sources);
    if (!All)
      return All.takeError();
    const View &V = Parsed[&U] = std::move(All->back());
    if (!V.Errors.empty())
      Result.Remarks.push_back(
          {V.Errors.front().Where,
           "code that Clang cannot parse was not searched: " +
               V.Errors.front().Message});
  }
  return &Parsed[&U];
}

Error Isolation::narrow(const Fault &F) {
  auto Stage = findStage(F, Runs);
  if (!Stage)
    return Stage.takeError();
  say("2. " + Stage->Text);
  Workaround = Stage->Workaround;
  auto V = viewOf(*F.Seen.Kernel.U);
  if (!V || StringRef(Workaround).contains("-fmad"))
    return V.takeError();
  auto Routines = findRoutines(F, (*V)->Probes, Runs);
  if (!Routines && Routines.errorIsA<CodeRejected>()) {
    say("3. The routines cannot be built apart: " +
        toString(Routines.takeError()));
    return Error::success();
  }
  if (!Routines)
    return Routines.takeError();
  say("3. " + Routines->Text);
  if (!Routines->Workaround.empty())
    Workaround = Routines->Workaround;
  return Error::success();
}

void Isolation::add(FaultyLine New) {
  if (any_of(FaultyLines, [&](auto &Old) {
        return Old.At.Where.onLineOf(New.At.Where) &&
               Old.Message == New.Message;
      }))
    return;
  say(format("4. {0}: {1}.", New.At.Where.brief(), New.Message));
  erase_if(New.At.Repairs, [&](const Fix &Repair) {
    std::string Why = whyUneditable(Repair, *New.U, Runs.Files, Sources);
    if (!Why.empty())
      New.At.Notes.push_back(
          {New.At.Where, format("cannot {0}: {1}", Repair.Description, Why)});
    return !Why.empty() ||
           !whySilenced(HazardCheck, New.At.Where, *New.U, Sources).empty();
  });
  FaultyLines.push_back(std::move(New));
}

Error Isolation::searchLines(ArrayRef<Subject> Kernels) {
  MapVector<Unit *, std::vector<Subject>> ByFile;
  for (const Subject &K : Kernels)
    ByFile[K.U].push_back(K);
  for (auto &[U, Own] : ByFile) {
    auto V = viewOf(*U);
    auto Found = V ? findLines(Own, (*V)->Probes, Runs) : V.takeError();
    if (!Found && Found.errorIsA<CodeRejected>()) {
      Result.Failures.push_back(
          {{U->file()},
           "its lines could not be searched: " + toString(Found.takeError())});
      continue;
    }
    if (!Found)
      return Found.takeError();
    for (FaultyLine &C : *Found)
      add(std::move(C));
  }
  return Error::success();
}

/// Any first value makes the builds agree. Only a command that fails without
/// one can tell that it is right, and a mere guess only if no other fault does.
void Isolation::dropGuesses(int Status) {
  bool CommandTells = Status != 0 && !Runs.IsFlaky;
  for (FaultyLine &C : FaultyLines) {
    if (C.At.Repairs.empty() || C.At.Kind != ProbeKind::Fill)
      continue;
    const Fix &Guess = C.At.Repairs[0];
    if (CommandTells && (Guess.ProofGaps.empty() || FaultyLines.size() == 1))
      continue;
    C.At.Notes.push_back(
        {C.At.Where,
         format("cannot {0}: {1}, and the command's status cannot tell",
                Guess.Description,
                Guess.ProofGaps.empty()
                    ? "its uses only suggest that " + *Guess.Assumptions.begin()
                    : *Guess.ProofGaps.begin())});
    C.At.Repairs.clear();
  }
}

Error Isolation::repair(ArrayRef<Subject> Launched) {
  Edits Repairs;
  for (const FaultyLine &C : FaultyLines)
    for (const Fix &Repair : C.At.Repairs)
      append_range(Repairs, Repair.edits());
  Expected<std::string> Refuted = Repairs.empty()
                                      ? "no fix is plain"
                                      : refuteRepairs(Repairs, Launched, Runs);
  if (!Refuted)
    return Refuted.takeError();
  say(Refuted->empty() ? "5. With the fix the command succeeds, and optimising "
                         "changes no result."
                       : format("5. Nothing to write: {0}.", *Refuted));
  if (Refuted->empty())
    if (Error E = Sources.with(Repairs).moveInto(Result.Changes))
      return E;

  for (const FaultyLine &C : FaultyLines) {
    Outcome &O = Result.Outcomes.emplace_back(
        Outcome{.Found = {.Check = HazardCheck.str(),
                          .Where = C.At.Where,
                          .Message = C.Message,
                          .Notes = C.At.Notes},
                .Result = Verdict::NotFixed,
                .IsError = C.U->Settings.AsErrors.contains(HazardCheck.str())});
    O.Found.Notes.push_back({C.At.Where, C.Evidence});
    if (C.At.Repairs.empty())
      continue;
    const Fix &Repair = C.At.Repairs.front();
    if (!Refuted->empty()) {
      O.Rejections = {
          format("tried to {0}, but {1}", Repair.Description, *Refuted)};
      continue;
    }
    O.setFixed(Repair);
    // The command has confirmed it.
    O.ProofGaps.clear();
    Result.Premises.insert(C.U->Closure.begin(), C.U->Closure.end());
  }
  return Error::success();
}

/// A fault may be plain in the source and still do no harm in these launches.
Error Isolation::addHazards(ArrayRef<Subject> Kernels, bool GoWrong,
                            bool AreReplayed) {
  for (const Subject &K : Kernels) {
    auto V = viewOf(*K.U);
    if (!V)
      return V.takeError();
    for (const Finding &Found : (*V)->Findings) {
      if (Found.Shows != Symptom::Hazard || !K.isAmong(Found.KernelSymbols) ||
          !whySilenced(Found.Check, Found.Where, *K.U, Sources).empty())
        continue;
      Probe At{.Where = Found.Where, .Notes = Found.Notes};
      // Without a replay, no probe ran and no repair can be confirmed.
      for (const Probe &P : (*V)->Probes)
        if (AreReplayed && P.IsHazard && P.Where == Found.Where)
          std::tie(At.Kind, At.Repairs) = std::tie(P.Kind, P.Repairs);
      if (At.Kind != ProbeKind::Alignment || GoWrong)
        add({K.U, At, Found.Message,
             AreReplayed
                 ? "this is seen in the source; no probe showed its effect"
                 : "this is seen in the source; its kernel was not replayed"});
      else if (Harmless.insert(Found.Where).second)
        Result.Remarks.push_back(
            {Found.Where,
             Found.Message + "; in this build nvcc happens to align it"});
    }
  }
  return Error::success();
}

Error Isolation::conclude(const KernelFindings &Seen) {
  // Before it says that all is well, it gives the command more chances to fail.
  constexpr size_t RunsToTrust = 3;
  while (Result.Outcomes.empty() && !Runs.IsFlaky &&
         Runs.Statuses.size() < RunsToTrust)
    if (Error E = Runs.runAlone(*Seen.AnyUnit).takeError())
      return E;
  if (Runs.IsFlaky && Result.Outcomes.empty())
    return fail("the command is flaky: with the same kernels, its exit status "
                "varies from run to run. No fault showed in device memory "
                "either; make the command repeatable, and try again");
  if (Runs.IsFlaky)
    say("The command's exit status varies from run to run.");

  std::set<std::string> Lines;
  for (const FaultyLine &C : FaultyLines)
    Lines.insert(C.At.Where.brief());
  std::string Verdict = format("Found {0}", counted(Lines.size(), "line"));
  if (Result.Outcomes.empty() && Seen.Found) {
    Verdict =
        "Nothing in the source explains it. As a workaround, " + Workaround;
    if (!StringRef(Workaround).contains("-fmad")) {
      auto Folder = writeReproducer(*Seen.Found, Result.Isolation, Runs);
      if (!Folder)
        return Folder.takeError();
      Verdict += format(". {0}/ reproduces it for a report to NVIDIA", *Folder);
    }
  } else if (Result.Outcomes.empty() && !Seen.NotReplayed.empty()) {
    Verdict = format(
        "Found nothing, but {0} of {1} could not be replayed, and had only "
        "their source checked. Try compute-sanitizer",
        Seen.NotReplayed.size(),
        counted(Seen.NotReplayed.size() + Seen.Launched.size(), "kernel"));
  } else if (Result.Outcomes.empty()) {
    Verdict =
        Seen.Status == 0 && Seen.Suspects.empty()
            ? "Found nothing: the command succeeds, and no experiment "
              "changes a kernel's result"
            : "Found nothing: it goes wrong in every build, and no "
              "uninitialised local, local index or missing barrier explains "
              "it. Try compute-sanitizer";
  }
  Result.Isolation.push_back(
      format("{0} ({1}, {2}).", Verdict, counted(Runs.Gpu.runs(), "run"),
             counted(Runs.Files.builder().images(), "build")));
  return Error::success();
}

Error Isolation::run(ArrayRef<Unit *> Units) {
  for (Unit *U : Units)
    if (Error E = Runs.prepare(*U))
      return E;
  auto Seen =
      findKernel(Units, Runs, [&](const std::string &Step) { say(Step); });
  if (!Seen)
    return Seen.takeError();
  if (Error E = Seen->Found ? narrow(*Seen->Found) : Error::success())
    return E;

  std::vector<Subject> Suspects;
  copy_if(Seen->Launched, std::back_inserter(Suspects), [&](const Subject &K) {
    return Seen->Suspects.empty() ||
           any_of(Seen->Suspects, [&](const Subject &S) {
             return S.U == K.U && S.Symbol == K.Symbol;
           });
  });
  if (Error E = searchLines(Suspects))
    return E;
  bool GoesWrong = !Seen->Suspects.empty() || Seen->Status != 0;
  if (FaultyLines.empty())
    if (Error E = addHazards(Seen->Suspects.empty() ? Suspects : Seen->Suspects,
                             GoesWrong, /*AreReplayed=*/true))
      return E;
  if (FaultyLines.empty() && !Seen->Found)
    if (Error E =
            addHazards(Seen->NotReplayed, GoesWrong, /*AreReplayed=*/false))
      return E;
  dropGuesses(Seen->Status);
  if (Error E = FaultyLines.empty() ? Error::success() : repair(Seen->Launched))
    return E;
  return conclude(*Seen);
}

Error isolate(Project &Files, ArrayRef<Unit *> Units, Replayer &Gpu,
              const std::function<void(StringRef)> &OnStep, Report &Result) {
  if (Units.empty())
    return fail("the database has no CUDA file");
  return Isolation(Files, Gpu, OnStep, Result).run(Units);
}

} // namespace regfix
