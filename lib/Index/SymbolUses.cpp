//===- SymbolUses.cpp - Who uses which function and global ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Index/Index.h"
#include "clang/AST/Attr.h"

namespace regfix {

static void describeCall(const Call &C, const Program &P, SymbolUse &Use) {
  Use.IsLaunch = C.launch() != nullptr;
  Use.IsOnceInMain = isOnlyCallInMain(C, P);
  Use.PassesZero = passesZero(C, P);
  Use.SharedBytes = dynamicSharedBytes(C, P).value_or(SymbolUse::Unknown);
}

static void addUnseenWords(const Program &P, FileIndex &To) {
  auto Add = [&](const llvm::StringSet<> &Words) {
    for (StringRef Word : Words.keys())
      To.UnseenWords.insert(Word.str());
    To.PastesUnseenWords |= Words.contains("##");
  };
  for (const SkippedCode::Region &R : P.skipped().regions())
    Add(R.Words);
  for (const Span &Broken : P.unparsed())
    Add(P.source().wordsThroughMacros(Broken));
}

static DefinedSymbol::LinkKind linkKindOf(const NamedDecl *D,
                                          GVALinkage Linkage) {
  if (!D->isExternallyVisible())
    return DefinedSymbol::Internal;
  if (Linkage != GVA_StrongExternal || D->hasAttr<WeakAttr>())
    return DefinedSymbol::Weak;
  // Without -rdc, each file may have a device variable of that name.
  return isa<VarDecl>(D) && (D->hasAttr<CUDADeviceAttr>() ||
                             D->hasAttr<CUDAConstantAttr>())
             ? DefinedSymbol::Internal
             : DefinedSymbol::Strong;
}

static DefinedSymbol definitionOf(const NamedDecl *D, GVALinkage Linkage,
                                  const Program &P) {
  return {usrOf(D, P), nameOf(D), P.source().locate(D->getLocation()).File,
          linkKindOf(D, Linkage)};
}

/// Whether another file of the project may define \p D, although a system
/// header declares it.
static bool mayBeDefinedElsewhere(const NamedDecl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  return F ? (runsOnHost(F) || isKernel(F)) &&
                 (F->isExternC() || !F->isDefined())
           : !cast<VarDecl>(D)->hasDefinition();
}

FileIndex indexUses(const Program &P) {
  Source &Text = P.source();
  FileIndex Index{.Launches = indexLaunches(P),
                  .Exported = indexExportedFunctions(P)};
  llvm::DenseMap<const NamedDecl *, std::string> Usrs;
  auto UseOf = [&](const NamedDecl *D,
                   SourceLocation At) -> std::optional<SymbolUse> {
    if (!Text.isProjectCode(D->getLocation()) && !mayBeDefinedElsewhere(D))
      return std::nullopt;
    auto [Usr, IsNew] = Usrs.try_emplace(D);
    if (IsNew)
      Usr->second = usrOf(D, P);
    return SymbolUse{Usr->second, Text.locate(At)};
  };
  auto AddUsesIn = [&](const FunctionDecl *F) {
    const Body &B = P.body(F);
    llvm::DenseSet<const Expr *> Callees;
    for (const Call &C : B.Calls) {
      if (const auto *Plain = dyn_cast<CallExpr>(C.E))
        Callees.insert(Plain->getCallee()->IgnoreParenImpCasts());
      if (auto Use = UseOf(C.Callee, C.E->getBeginLoc())) {
        describeCall(C, P, *Use);
        Index.Uses.insert(*Use);
      }
    }
    for (const FunctionDecl *Callee : B.ImplicitCallees)
      if (auto Use = UseOf(Callee, (F ? F : Callee)->getLocation()))
        Index.Uses.insert(*Use);
    for (const Stmt *S : B.Nodes) {
      const auto *Ref = dyn_cast<DeclRefExpr>(S);
      const auto *Member = dyn_cast<MemberExpr>(S);
      const ValueDecl *D = Ref      ? Ref->getDecl()
                           : Member ? Member->getMemberDecl()
                                    : nullptr;
      const auto *V = dyn_cast_or_null<VarDecl>(D);
      if ((V ? V->hasGlobalStorage() && !V->isStaticLocal()
             : isa_and_nonnull<FunctionDecl>(D)) &&
          !Callees.contains(cast<Expr>(S)))
        if (auto Use = UseOf(D, S->getBeginLoc()))
          Index.Uses.insert(*Use);
    }
  };
  AddUsesIn(nullptr);
  llvm::for_each(P.scannedFunctions(), AddUsesIn);

  for (const FunctionDecl *F : P.functions()) {
    Index.Defined.insert(
        definitionOf(F, P.context().GetGVALinkageForFunction(F), P));
    Index.DefinesMain |= F->isMain();
  }
  for (const VarDecl *V : P.globals())
    if (V->hasDefinition())
      Index.Defined.insert(
          definitionOf(V, P.context().GetGVALinkageForVariable(V), P));
  addUnseenWords(P, Index);
  return Index;
}

/// Whether a kernel, the host or another file can reach \p F.
static bool mayRun(const FunctionDecl *F, const Program &P) {
  return llvm::any_of(P.reaching(F), [&](const FunctionDecl *Caller) {
    return isKernel(Caller) || P.hasHiddenCallers(Caller) ||
           (Caller->isExternallyVisible() && !Caller->isInlined()) ||
           llvm::any_of(P.callsTo(Caller), [](const Call &C) {
             return !C.Caller || !runsOnDevice(C.Caller);
           });
  });
}

void describeActiveCode(const Program &P, View &To) {
  Source &Text = P.source();
  // No check runs on a host file. A proof carries over to the same function
  // there, but not to other instantiations.
  bool IsHostFile = !P.context().getLangOpts().CUDA;
  for (const FunctionDecl *F :
       IsHostFile ? P.functions() : P.deviceFunctions()) {
    if (IsHostFile ? !F->isTemplateInstantiation() : !mayRun(F, P))
      continue;
    To.Active.push_back(Text.extent(F->getSourceRange()));
    for (SourceRange Dropped : P.body(F).Discarded)
      if (llvm::all_of(P.instantiations(F), [&](const FunctionDecl *Other) {
            return llvm::is_contained(P.body(Other).Discarded, Dropped);
          }))
        To.Inactive.push_back(Text.extent(Dropped));
  }
  for (const VarDecl *V : P.globals())
    if (V->hasAttr<CUDAConstantAttr>())
      To.Active.push_back(Text.extent(V->getSourceRange()));
}

} // namespace regfix
