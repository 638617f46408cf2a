//===- Checks.cpp - The registry of checks --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Checks/Checks.h"
#include "CheckContext.h"
#include "regfix/Analysis/Liveness.h"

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

/// Records which code this configuration has a say in.
static void describeActiveCode(const Program &P, View &To) {
  Source &Text = P.source();
  for (const FunctionDecl *F : P.functions())
    for (const Stmt *S : P.body(F).Nodes)
      if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
        if (const auto *Used = dyn_cast<FunctionDecl>(Ref->getDecl());
            Used && !Used->hasBody() && Text.isProjectCode(Used->getLocation()))
          To.Imports.insert(nameOf(Used));
  for (const FunctionDecl *F : P.deviceFunctions()) {
    if (!isKernel(F) && !P.hasHiddenCallers(F) &&
        llvm::none_of(P.reaching(F), [&](const FunctionDecl *Caller) {
          return isKernel(Caller) || P.hasHiddenCallers(Caller) ||
                 (Caller->isExternallyVisible() && !Caller->isInlined()) ||
                 llvm::any_of(P.callsTo(Caller), [](const Call &C) {
                   return !C.Caller || !runsOnDevice(C.Caller);
                 });
        }))
      continue;
    To.Active.push_back(Text.extent(F->getSourceRange()));
    for (SourceRange Dropped : P.body(F).Discarded)
      if (llvm::all_of(P.instantiations(F), [&](const FunctionDecl *Other) {
            return llvm::is_contained(P.body(Other).Discarded, Dropped);
          }))
        To.Inactive.push_back(Text.extent(Dropped));
  }
}

/// A kernel that reads an uninitialised value may stop working after a sound
/// edit.
static void refuseInUndefinedKernels(const Program &P, View &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    const VarDecl *Sum = uninitialisedSum(F, P);
    if (!Sum)
      continue;
    std::set<std::string> Affected = kernelsRunning(F, P);
    for (Finding &Found : To.Findings) {
      if (Found.Fixes.empty() ||
          llvm::none_of(Found.KernelSymbols,
                        [&](auto &K) { return Affected.contains(K); }))
        continue;
      Found.Fixes.clear();
      Found.Refusal = format("'{0}' in '{1}' (line {2}) is never initialised, "
                             "so any edit may change the kernel's results",
                             nameOf(Sum), nameOf(F),
                             P.source().locate(Sum->getLocation()).Line);
    }
  }
}

View analyse(ASTContext &Context, Source &Text, const CheckSettings &Settings,
             const BuildTraits &Traits, std::vector<Note> Errors) {
  std::vector<Location> Broken;
  for (const Note &Error : Errors)
    Broken.push_back(Error.Where);
  Program P(Context, Text, Broken);

  View Result{.Errors = std::move(Errors)};
  for (const CheckInfo &Check : allChecks()) {
    if (!Check.Run || !Settings.Enabled.contains(Check.Name.str()))
      continue;
    CheckContext C(Check, P, Settings, Traits);
    Check.Run(C);
    C.finish(Result);
  }
  refuseInUndefinedKernels(P, Result);
  describeFunctions(P, Result);
  if (Traits.Measured)
    describeVariables(P, Result);
  describeActiveCode(P, Result);
  for (std::string &File : Text.projectFiles())
    Result.Files.insert(std::move(File));
  return Result;
}

} // namespace regfix
