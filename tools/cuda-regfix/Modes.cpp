//===- Modes.cpp - Which flags go together --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flags.h"

using namespace llvm;

namespace regfix::flags {
namespace {

/// A flag, and whether it asks for anything.
struct Use {
  Use(const cl::opt<bool> &Flag) : Name(Flag.ArgStr), IsOn(Flag) {}
  Use(const cl::opt<std::string> &Flag)
      : Name(Flag.ArgStr),
        IsOn(Flag.getNumOccurrences() != 0 && !Flag.empty()) {}
  Use(const cl::Option &Flag)
      : Name(Flag.ArgStr), IsOn(Flag.getNumOccurrences() != 0) {}
  Use(StringRef Name, bool IsOn) : Name(Name), IsOn(IsOn) {}

  StringRef Name;
  bool IsOn;
};
using Uses = std::vector<Use>;

/// Any of \c Flags asks for \c Mode, in which none of \c Excluded has a
/// meaning.
struct ModeRule {
  RunMode Mode;
  Uses Flags, Excluded;
};

} // namespace

static const Use *firstOn(const Uses &All) {
  auto First = find_if(All, std::mem_fn(&Use::IsOn));
  return First == All.end() ? nullptr : &*First;
}

static Error rejectTogether(const Uses &These, const Uses &Those) {
  const Use *One = firstOn(These), *Other = firstOn(Those);
  return One && Other ? fail("--{0} cannot be combined with --{1}", One->Name,
                             Other->Name)
                      : Error::success();
}

static Error requireAny(const Uses &These, const Uses &Needed) {
  const Use *One = firstOn(These);
  if (!One || firstOn(Needed))
    return Error::success();
  return fail("--{0} needs --{1}", One->Name,
              join(map_range(Needed, std::mem_fn(&Use::Name)), " or --"));
}

static Uses operator+(Uses All, const Uses &More) {
  append_range(All, More);
  return All;
}

Expected<RunMode> chooseMode(bool HasBuiltFiles) {
  for (const cl::opt<std::string> *Flag :
       {&Run, &Replay, &Isolate, &Export, &AnswerFile, &Chart, &OwnEdit,
        &Launcher, &Part, &Since, &CacheFolder, &Verify, &Configure})
    if (Flag->getNumOccurrences() != 0 && StringRef(*Flag).trim().empty())
      return fail("--{0} needs a value: {1}", Flag->ArgStr, Flag->ValueStr);

  Uses Patching = {ApplyFixes, Diff}, Gating = {BaselineFile, CompareWith},
       Replays = {Replay, Export, AnswerFile},
       NotOnGpu = {Run,     Lint, NoMeasure, ExplainOnly,
                   Minutes, Part, Merge,     Since};
  // Built files always have a table.
  Use Markdown("format=markdown",
               Format == OutputFormat::Markdown && !HasBuiltFiles);
  Uses NotOnPatch =
      Patching + Uses{Isolate, OwnEdit, Lint,  NoMeasure,   Minutes,
                      Part,    Merge,   Since, ExportFixes, ExportDatabase};
  Uses NotOnBuilt = NotOnPatch + Replays + Uses{Run, Verify};
  if (const Use *Misplaced = firstOn(NotOnBuilt); HasBuiltFiles && Misplaced)
    return fail("--{0} needs sources, and built files were given",
                Misplaced->Name);
  if (ScanData && !HasBuiltFiles)
    return fail("--scan-data needs built files");
  // The first that is asked for stands.
  const ModeRule Modes[] = {
      {RunMode::Explain,
       {Verify},
       NotOnPatch + Gating + Uses{Chart, RunRepeats, RunTimer}},
      {RunMode::Isolate,
       {Isolate},
       NotOnGpu + Gating + Uses{Replay, OwnEdit, Chart, Markdown}},
      {RunMode::ReplayEdit, {OwnEdit}, NotOnGpu + Patching},
      {RunMode::Replay, Replays, NotOnGpu},
      {RunMode::Lint,
       {Lint},
       Patching + Gating + Uses{ExportFixes, Run, ExplainOnly}},
      {RunMode::Unmeasured, {NoMeasure}, Gating + Uses{ExplainOnly}},
      {RunMode::Explain, {ExplainOnly}, Patching + Uses{Run}}};
  const std::pair<Uses, Uses> Conflicts[] = {
      {{Diff}, {{"format", Format != OutputFormat::Text}}},
      {{ExportDatabase}, Patching + Gating + Uses{ExportFixes}},
      {{Minutes}, {Run}},
      {{Part}, {Merge}},
      {{Markdown}, {UpdateBaseline, Lint, NoMeasure}},
      {{KernelGlobs}, {UpdateBaseline, Isolate}},
      {{CacheFolder}, {NoCache}}};
  const std::pair<Uses, Uses> Needs[] = {
      {{UpdateBaseline}, {BaselineFile}},
      {{Slack}, {BaselineFile, Since, Verify, Gated}},
      {{Gated}, Gating + Uses{Since, Verify}},
      {{Configure}, {Since, Verify}},
      {{RunRepeats, RunTimer}, {Run}},
      {{OwnEdit, Chart}, Replays},
      {{Arch, BudgetSeconds, LargestError}, Replays + Uses{Isolate}},
      {{Markdown},
       Uses{CompareWith} + Replays + Uses{BaselineFile, Since, Verify}}};

  const auto *Asked =
      find_if(Modes, [](const ModeRule &R) { return firstOn(R.Flags); });
  if (Asked != std::end(Modes))
    if (Error E = rejectTogether(Asked->Flags, Asked->Excluded))
      return E;
  for (const auto &[These, Those] : Conflicts)
    if (Error E = rejectTogether(These, Those))
      return E;
  for (const auto &[These, Needed] : Needs)
    if (Error E = requireAny(These, Needed))
      return E;
  if (HasBuiltFiles)
    return RunMode::Explain;
  return Asked == std::end(Modes) ? RunMode::Rebuild : Asked->Mode;
}

} // namespace regfix::flags
