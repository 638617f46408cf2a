//===- AnalyseFile.cpp - Joins the parse and the build --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/AnalyseFile.h"
#include "CrossFileEdits.h"
#include "regfix/Frame/FindingCosts.h"
#include "regfix/Frame/SlotNames.h"
#include "regfix/Project/CrossFileProof.h"
#include "regfix/SourceText/Source.h"
#include <future>

namespace regfix {

std::string whySilenced(StringRef Check, const Location &Where, const Unit &U,
                        const Patch &Sources) {
  return isSuppressed(Check, Where, Sources.text(Where.File))
             ? "a NOLINT comment silences this line"
             : U.whyExcluded(Where.File);
}

static void addFindings(Views &Parsed, const Unit &U, const Patch &Sources,
                        const KernelMatcher &Matcher, FileAnalysis &To) {
  std::set<std::pair<std::string, Location>> Listed;
  for (View &V : Parsed) {
    for (Finding &Found : V.Findings) {
      if (!Listed.insert({Found.Check, Found.Where}).second ||
          !whySilenced(Found.Check, Found.Where, U, Sources).empty())
        continue;
      Found.Kernels = Matcher.match(Found.KernelSymbols);
      for (Fix &Change : Found.Fixes)
        for (Step &S : Change.Steps)
          S.Kernels = Matcher.match(S.KernelSymbols);
      addMeasuredNotes(Found, To.Measured, U.Command.MaxRegisters);
      To.Findings.push_back(std::move(Found));
    }
  }
}

/// Marks the kernels that \p Filter leaves out, and drops their findings.
static void applyFilter(const KernelFilter &Filter, const Views &Parsed,
                        const KernelMatcher &Matcher, FileAnalysis &To) {
  std::set<std::string> Launchers;
  for (const View &V : Parsed)
    for (const KernelBody &Body : V.Bodies)
      if (Filter.wants(Body))
        Launchers.insert(Body.KernelSymbol);
  KernelIds Launching = Matcher.match(Launchers);
  for (Kernel &K : To.Measured)
    K.IsWanted = Launching.contains(K.Id) || Filter.wantsSymbol(K.Id.Symbol);
  llvm::erase_if(To.Findings, [&](const Finding &Found) {
    return llvm::none_of(Found.KernelSymbols, [&](const std::string &Symbol) {
      return Launchers.contains(Symbol) || Filter.wantsSymbol(Symbol);
    });
  });
}

/// Views of the other files whose functions keep objects in the frames of
/// \p Measured. One that cannot be parsed leaves its objects without names.
static Views linkedViews(const Kernels &Measured, const Unit &U, Project &Files,
                         const Patch &Sources) {
  std::set<std::string> Elsewhere;
  for (const Kernel &K : Measured)
    for (const Slot &S : K.Slots)
      for (const Touch &T : S.Touches)
        if (S.isObject() && !U.Closure.contains(T.Stack.back().File))
          Elsewhere.insert(T.Stack.back().File);
  Views All;
  for (Unit *Other : Files.cudaUnits())
    if (U.isLinkedOnDevice() && Other->isLinkedOnDevice() &&
        std::erase_if(Elsewhere,
                      [&](const std::string &File) {
                        return Other->Closure.contains(File);
                      }) != 0 &&
        !errorToBool(Files.prepare(*Other)))
      if (auto Parsed = expectedToOptional(Files.deviceViews(*Other, Sources)))
        std::ranges::move(*Parsed, std::back_inserter(All));
  return All;
}

Expected<FileAnalysis> analyseFile(Unit &U, Project &Files,
                                   const Patch &Sources, bool ProvesAhead) {
  if (Error E = Files.prepare(U))
    return E;
  if (!U.Unmeasurable.empty())
    return FileAnalysis{
        .Remarks = {{{U.file()}, "skipped: " + U.Unmeasurable}}};
  std::future<Expected<Kernels>> Building;
  if (isMeasured(Files.Options.Mode))
    Building = std::async(std::launch::async,
                          [&] { return Files.measure(U, {Sources}); });
  Views Parsed;
  std::string Unparsed =
      toString(Files.deviceViews(U, Sources).moveInto(Parsed));
  auto IsBuilding = [&] {
    return Building.valid() &&
           Building.wait_for(std::chrono::milliseconds(20)) !=
               std::future_status::ready;
  };
  if (ProvesAhead && Unparsed.empty() && IsBuilding())
    consumeError(Files.failedAssertions(U, Sources).takeError());
  if (ProvesAhead && Unparsed.empty() && IsBuilding())
    consumeError(Files.allViews(U, Sources).takeError());
  FileAnalysis Result;
  if (Building.valid())
    if (Error E = Building.get().moveInto(Result.Measured))
      return E;
  if (!Unparsed.empty() && (!isMeasured(Files.Options.Mode) || U.HasFailed))
    return fail("{0}", Unparsed);
  if (!Unparsed.empty())
    Result.Remarks.push_back(
        {{U.file()}, "skipped the names and fixes: " + Unparsed});
  for (const View &V : Parsed)
    if (!V.Errors.empty() && Result.Remarks.empty())
      Result.Remarks.push_back(
          {V.Errors.front().Where,
           format("skipped the fixes that depend on code that Clang cannot "
                  "parse ({0}, the first here: {1})",
                  counted(V.Errors.size(), "error"),
                  V.Errors.front().Message)});

  KernelMatcher Matcher(Result.Measured, Parsed);
  nameSlots(Result.Measured, Parsed, Matcher,
            linkedViews(Result.Measured, U, Files, Sources));
  addFindings(Parsed, U, Sources, Matcher, Result);
  if (!Files.Options.Wanted.empty())
    applyFilter(Files.Options.Wanted, Parsed, Matcher, Result);
  completeAcrossFiles(Result, U, Files, Sources);
  for (Finding &Found : Result.Findings)
    for (Fix &Change : Found.Fixes)
      stateAssumptions(Change, U, Files);
  return Result;
}

/// The settings that turn \p Check off, or that set its options.
static std::string settingsOf(StringRef Check, const FileSettings &Settings) {
  if (!Settings.Checks.Enabled.contains(Check.str()))
    return Settings.Origins.at(Check.str()) + " turns that check off";
  Strings Options;
  for (const auto &[Key, Origin] : Settings.Origins)
    if (Key.starts_with(Check.str() + "."))
      Options.push_back(Origin);
  return Options.empty() ? "" : llvm::join(Options, " or ") + " rules that out";
}

std::vector<Finding> withheldFindings(const FileAnalysis &Analysed, Unit &U,
                                      Project &Files, const Patch &Sources) {
  CheckSettings Defaults;
  for (const CheckInfo &Check : allChecks())
    Defaults.Enabled.insert(Check.Name.str());
  // The budgets are for the search, which names them itself.
  for (const auto &Option : U.Settings.Checks.Options)
    if (Option.first.starts_with(StackFrameCheck))
      Defaults.Options.insert(Option);
  Views Parsed(1);
  consumeError(Files.viewWith(Defaults, U, Sources).moveInto(Parsed[0]));
  KernelMatcher Matcher(Analysed.Measured, Parsed);

  std::vector<Finding> Withheld;
  for (Finding &Found : Parsed[0].Findings) {
    if (Found.Fixes.empty() ||
        llvm::any_of(Analysed.Findings, [&](const Finding &Own) {
          return Own.Check == Found.Check && Own.Where == Found.Where &&
                 !Own.Fixes.empty();
        }))
      continue;
    Found.Refusal = whySilenced(Found.Check, Found.Where, U, Sources);
    if (Found.Refusal.empty())
      Found.Refusal = settingsOf(Found.Check, U.Settings);
    Found.Kernels = Matcher.match(Found.KernelSymbols);
    if (!Found.Refusal.empty())
      Withheld.push_back(std::move(Found));
  }
  return Withheld;
}

bool isSilenced(StringRef Check, const Kernel &K, const Unit &U,
                const Patch &Sources) {
  // The header filter is for the project's own headers.
  return !U.Settings.Checks.Enabled.contains(Check.str()) ||
         isSuppressed(Check, K.Where, Sources.text(K.Where.File)) ||
         (!isLibraryKernel(K, U) && !U.whyExcluded(K.Where.File).empty());
}

bool isLibraryKernel(const Kernel &K, const Unit &U) {
  return U.Tools.owns(K.Where.File) || isVendoredLibrary(K.Where.File) ||
         (K.Title.empty() && isFromThrust(K));
}

} // namespace regfix
