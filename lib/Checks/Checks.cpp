//===- Checks.cpp - The registry of checks --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Checks/Checks.h"
#include "CheckContext.h"
#include "Probes/ProbeList.h"
#include "regfix/Advice/Advice.h"
#include "regfix/Hazards/Hazards.h"
#include "regfix/Index/Index.h"

namespace regfix {

ArrayRef<CheckInfo> allChecks() {
  static const std::vector<CheckInfo> All = {
#define REGFIX_CHECK(Name) Name##Info,
#include "Checks.def"
  };
  return All;
}

static const OptionInfo *findOption(StringRef Check, StringRef Option) {
  for (const CheckInfo &Info : allChecks())
    for (const OptionInfo &Known : Info.Options)
      if (Info.Name == Check && Known.Name == Option)
        return &Known;
  return nullptr;
}

StringRef CheckSettings::text(StringRef Check, StringRef Option) const {
  auto Set = Options.find((Check + "." + Option).str());
  return Set == Options.end() ? findOption(Check, Option)->Default
                              : Set->second;
}

unsigned CheckSettings::number(StringRef Check, StringRef Option) const {
  unsigned Value = 0;
  if (!llvm::to_integer(text(Check, Option), Value))
    llvm::to_integer(findOption(Check, Option)->Default, Value);
  return Value;
}

Error CheckSettings::validate() const {
  for (const auto &[Key, Value] : Options) {
    auto [Check, Option] = StringRef(Key).split('.');
    const OptionInfo *Info = findOption(Check, Option);
    if (!Info)
      return fail("unknown check option '{0}'", Key);
    if (unsigned Number = 0; Info->IsNumber && !llvm::to_integer(Value, Number))
      return fail("check option '{0}' needs a whole number, not '{1}'", Key,
                  Value);
  }
  return Error::success();
}

std::string CheckSettings::key() const {
  std::string Key = serialize(Enabled);
  for (const auto &[Name, Value] : Options)
    Key += serialize(Name, Value);
  return Key;
}

static void withdrawFixes(Finding &Found, StringRef Reason, View &From) {
  if (Found.Fixes.empty())
    return;
  for (const Fix &Change : Found.Fixes)
    for (const Step &S : Change.Steps) {
      From.Proved.erase(S.identity());
      From.Proved.erase(S.unprovedIdentity());
    }
  Found.Fixes.clear();
  Found.Refusal = Reason;
}

/// Code with undefined behaviour may stop working after a sound edit.
static void refuseNearHazards(const Program &P, View &To) {
  if (llvm::all_of(To.Findings, [](auto &F) { return F.Fixes.empty(); }))
    return;
  std::set<std::string> Proved = To.Proved;
  for (const Hazard &Cause : findHazards(P))
    for (Finding &Found : To.Findings)
      if (std::string Reason = refusalFor(Cause, Found, P); !Reason.empty())
        withdrawFixes(Found, Reason, To);
  // The host's side may give device code sizes that it never runs with, so it
  // must not overrule the device's side.
  if (!P.context().getLangOpts().CUDAIsDevice)
    To.Proved = std::move(Proved);
}

Expected<View> analyse(ASTContext &Context, Source &Text,
                       const PreprocessorLog &Log,
                       const CheckSettings &Settings, const BuildTraits &Traits,
                       std::vector<Note> Errors) {
  std::vector<Location> Broken;
  for (const Note &Error : Errors)
    Broken.push_back(Error.Where);
  Program P(Context, Text, Log, Broken, Traits.HasDevicePass);
  if (P.tooDeep())
    return fail(
        "the code at {0} is nested more than {1} levels deep, the limit",
        P.tooDeep().brief(), MaxNesting);

  View Result;
  for (Note &Error : Errors)
    (P.unusedFunctionAt(Error.Where) ? Result.ErrorsInUnusedCode
                                     : Result.Errors)
        .push_back(std::move(Error));
  for (const CheckInfo &Check : allChecks()) {
    if (!Check.Run || !Settings.Enabled.contains(Check.Name.str()))
      continue;
    CheckContext C(Check, P, Settings, Traits);
    Check.Run(C);
    C.finish(Result);
  }
  refuseNearHazards(P, Result);
  describeFunctions(P, Result);
  describeKernelBodies(P, Result);
  if (Traits.DescribesHost)
    Result.Host = describeHostCode(P);
  if (Traits.Probed)
    Result.Probes = findProbes(P, Traits);
  if (Traits.Measured) {
    describeVariables(P, Result);
    describeRegisterUses(P, Result);
    Result.Assertions = assertSameProgram(P, Log, Result.Findings);
  } else if (std::string Obstacle = whyMacrosMayDiffer(P, Log, Traits);
             !Obstacle.empty()) {
    for (Finding &Found : Result.Findings)
      withdrawFixes(Found, Obstacle, Result);
  }
  Result.Index = indexUses(P);
  Result.Names = serialize(tabulateNames(P));
  Result.DependsOnArchitecture = dependsOnArchitecture(P, Log);
  for (SourceRange Range : Log.Skipped)
    if (Text.isProjectCode(Range.getBegin()))
      Result.Inactive.push_back(Text.extent(Range));
  describeActiveCode(P, Result);
  Result.Files.insert(Text.projectFiles().begin(), Text.projectFiles().end());
  return Result;
}

} // namespace regfix
