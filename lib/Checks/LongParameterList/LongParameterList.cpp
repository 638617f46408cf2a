//===- LongParameterList.cpp - regfix-long-parameter-list -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// f(a, b, c, d, e, g, i)  ->  f(const FArgs &args, i), down a chain of calls

#include "Bundle.h"
#include "regfix/Index/Index.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/ASTLambda.h"

using namespace clang::ast_matchers;

namespace regfix {

constexpr size_t FewestMembers = 3;

const std::vector<unsigned> *membersIn(const Chain &Functions,
                                       const FunctionDecl *F) {
  for (const auto &[Known, Members] : Functions)
    if (F && writtenAs(Known)->getLocation() == writtenAs(F)->getLocation())
      return &Members;
  return nullptr;
}

bool forwards(const Expr *Argument, const FunctionDecl *Caller,
              unsigned Index) {
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(Argument);
      Copy && Copy->getConstructor()->isCopyConstructor())
    Argument = Copy->getArg(0);
  return namedVariable(Argument) == Caller->getParamDecl(Index);
}

std::vector<Call> allCallsTo(const FunctionDecl *F, const Program &P) {
  if (!F->hasBody())
    return P.callsTo(F);
  std::vector<Call> Calls;
  for (const FunctionDecl *Instance : P.instantiations(F))
    llvm::append_range(Calls, P.callsTo(Instance));
  return Calls;
}

/// A parameter can be a member if the function only reads its value.
static bool canBeMember(const FunctionDecl *F, unsigned Index,
                        const Program &P) {
  constexpr unsigned LargestMember = 32;
  const ParmVarDecl *Written = writtenAs(F)->getParamDecl(Index);
  QualType T = Written->getOriginalType();
  if (T->isInstantiationDependentType() || T->isArrayType() ||
      T->isReferenceType() || T->isFunctionPointerType() ||
      T->isFunctionType() || T.isVolatileQualified() ||
      !T.isTriviallyCopyableType(P.context()) ||
      bytesOf(T, P.context()) > LargestMember || !Written->getIdentifier() ||
      Written->hasAttrs() || P.variation().ofClass(T) ||
      writtenAs(F)->getMostRecentDecl()->getParamDecl(Index)->hasDefaultArg())
    return false;
  return llvm::all_of(P.instantiations(F), [&](const FunctionDecl *Instance) {
    const ParmVarDecl *V = Instance->getParamDecl(Index);
    return usesOf(V, P).isPrivate() && usesOf(V, P).isConstant() &&
           !P.unseenUse(nameOf(V), Instance) &&
           llvm::all_of(P.referencesTo(V), [&](const Reference &Ref) {
             return P.source().span(Ref.E->getLocation()) &&
                    P.source().spelling(Ref.E->getLocation()) ==
                        P.source().locate(Ref.E->getLocation());
           });
  });
}

/// A function that another file defines stays as it is, and gets a second
/// entry.
static void requireSecondEntry(const FunctionDecl *F, Rewrite &R) {
  const Program &P = R.C.P;
  if (!R.C.Traits.Relocatable || !F->getIdentifier() || isa<CXXMethodDecl>(F) ||
      isKernel(F) || runsOnHost(F) || F->isVariadic() ||
      F->getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
      F->getMostRecentDecl() != F ||
      F->getMinRequiredArguments() != F->getNumParams() ||
      !F->getLexicalDeclContext()->isFileContext() ||
      R.C.AST.getSourceManager().isInMainFile(F->getLocation()) ||
      P.variation().otherDeclarationOf(F))
    R.refuse(format("'{0}' is defined in another file, and is no plain "
                    "function that one header declares",
                    nameOf(F)));
  // The second entry repeats them, and `const` would not hold for a reference.
  if (F->hasAttr<ConstAttr>() || hasSpecifier(F, R.C.Text, [](StringRef Word) {
        return Word.trim('_') == "attribute" || Word == "gnu";
      }))
    R.refuse(format("an attribute of '{0}' describes its present parameters",
                    nameOf(F)));
  if (mayPackStructs(P))
    R.refuse("a #pragma pack could give the struct two layouts");
  for (const Call &Site : P.callsTo(F))
    if (const auto *Made = dyn_cast<CallExpr>(Site.E);
        Made && P.variation().ofCallee(Made))
      R.refuse(format("another build calls something else in place of '{0}'",
                      nameOf(F)));
}

static void requireBundleable(const FunctionDecl *F, Rewrite &R) {
  if (!F->hasBody())
    requireSecondEntry(F, R);
  for (const FunctionDecl *Instance : R.C.P.instantiations(F)) {
    requireChangeableSignature(Instance, R, ParameterChange::Bundled);
    if (Instance->getNumParams() != writtenAs(F)->getNumParams() ||
        llvm::any_of(writtenAs(F)->parameters(),
                     [](auto *V) { return V->isParameterPack(); }))
      R.refuse(format("'{0}' has a parameter pack", nameOf(F)));
  }

  if (!R.C.P.isOwn(F) || F->isExternC())
    R.refuse(
        format("'{0}' belongs to an interface that others rely on", nameOf(F)));
}

/// Whether two parameters of one type have one type in every build, and after
/// a change to an alias.
static bool stayAlike(const ParmVarDecl *A, const ParmVarDecl *B,
                      const Program &P) {
  auto Spelling = [&](const ParmVarDecl *V) {
    return P.source().text(P.source().extent(
        V->getTypeSourceInfo()->getTypeLoc().getSourceRange()));
  };
  return (!P.variation().ofType(A) && !P.variation().ofType(B) &&
          A->getType().getTypePtr() == B->getType().getTypePtr()) ||
         Spelling(A) == Spelling(B);
}

/// For each member, the parameter of \p Next that always meets it in the calls
/// between \p Next and \p Known; nothing where there is none.
static std::vector<std::optional<unsigned>>
sharedWith(const FunctionDecl *Known, ArrayRef<unsigned> Members,
           const FunctionDecl *Next, bool NextCalls, const Program &P) {
  std::vector<Call> Calls = allCallsTo(NextCalls ? Known : Next, P);
  llvm::erase_if(Calls, [&](const Call &C) {
    return !llvm::is_contained(P.instantiations(NextCalls ? Next : Known),
                               C.Caller);
  });
  std::vector<std::optional<unsigned>> Shared;
  for (unsigned Member : Members) {
    std::optional<unsigned> Match;
    for (unsigned I = 0; I < Next->getNumParams() && !Match; ++I) {
      QualType Ours = Known->getParamDecl(Member)->getType(),
               Theirs = Next->getParamDecl(I)->getType();
      if (P.context().hasSameUnqualifiedType(Ours, Theirs) &&
          stayAlike(Known->getParamDecl(Member), Next->getParamDecl(I), P) &&
          Ours.isRestrictQualified() == Theirs.isRestrictQualified() &&
          !llvm::is_contained(Shared, I) &&
          llvm::all_of(Calls,
                       [&](const Call &C) {
                         return forwards(C.arguments()[NextCalls ? Member : I],
                                         C.Caller, NextCalls ? I : Member);
                       }) &&
          canBeMember(Next, I, P))
        Match = I;
    }
    Shared.push_back(Match);
  }
  return Shared;
}

/// Adds \p Next if most members travel to or from it, and drops the others.
static void extend(Chain &Functions, const FunctionDecl *Known,
                   const FunctionDecl *Next, bool NextCalls, CheckContext &C) {
  if (!Next || !runsOnDevice(Next) || membersIn(Functions, Next) ||
      Next->getNumParams() < FewestMembers || !C.P.isOwn(Next) ||
      !Next->getEnclosingNamespaceContext()->Equals(
          Known->getEnclosingNamespaceContext()))
    return;
  Rewrite Probe(C, "");
  requireBundleable(Next, Probe);
  if (Probe.refused() || (Next->hasBody() && C.P.instantiations(Next).empty()))
    return;
  auto Shared = sharedWith(Known, Functions[Known], Next, NextCalls, C.P);
  size_t Count =
      llvm::count_if(Shared, [](auto Index) { return Index.has_value(); });
  if (Count < FewestMembers || 3 * Count < 2 * Shared.size())
    return;
  std::vector<unsigned> Own;
  for (size_t I = Shared.size(); I-- != 0;) {
    if (Shared[I])
      Own.insert(Own.begin(), *Shared[I]);
    else
      for (auto &[F, Members] : Functions)
        Members.erase(Members.begin() + static_cast<ptrdiff_t>(I));
  }
  Functions[Next] = Own;
}

static void grow(Chain &Functions, bool ToKernels, CheckContext &C) {
  for (size_t I = 0; I < Functions.size(); ++I) {
    const FunctionDecl *Known = Functions.begin()[I].first;
    for (const Call &Site : allCallsTo(Known, C.P))
      if (Site.Caller && !Site.launch() &&
          (ToKernels || !isKernel(Site.Caller)))
        extend(Functions, Known, Site.Caller, /*NextCalls=*/true, C);
    for (const Call &Site : C.P.body(Known).Calls)
      if (!Site.launch())
        extend(Functions, Known, Site.Callee, /*NextCalls=*/false, C);
  }
}

static void offerForms(Finding &Found, const Chain &Helpers, CheckContext &C) {
  auto Offer = [&](const Chain &Functions, Passing How, StringRef Form) {
    Rewrite R(C, format("bundle {0} parameters of {1} {2}",
                        Functions.front().second.size(),
                        counted(Functions.size(), "function"), Form));
    const auto *Defined = llvm::find_if(
        Functions, [](auto &Entry) { return Entry.first->hasBody(); });
    if (Defined == Functions.end())
      return C.refuse(Found, "no caller passes most of its parameters on");
    R.stepForAll(Defined->first->getLocation(), Defined->first);
    for (const auto &[F, Members] : Functions) {
      requireBundleable(F, R);
      Found.Callees.insert(nameOf(F));
    }
    if (Functions.front().second.size() < FewestMembers)
      R.refuse("too few of its parameters are plain values that it only reads");
    if (!R.refused())
      bundle(Functions, How, R);
    C.offer(Found, std::move(R));
  };
  Chain WithKernels = Helpers;
  if (C.Traits.OldestArch >= 70 && C.Traits.ToolkitVersion >= 11070 &&
      Helpers.front().second.size() >= FewestMembers)
    grow(WithKernels, /*ToKernels=*/true, C);
  if (WithKernels.size() > Helpers.size())
    Offer(WithKernels, Passing::ByReference, "from the kernel down");
  Offer(Helpers, Passing::ByReference, "by const reference");
  Offer(Helpers, Passing::ByValue, "by value");
}

static void checkLongParameterList(CheckContext &C) {
  auto Long =
      functionDecl(hasAttr(attr::CUDADevice),
                   hasParameter(C.numberOption("Threshold"), parmVarDecl()));
  std::vector<Chain> Chains;
  FunctionSet Callees(llvm::from_range, C.P.deviceFunctions());
  for (const FunctionDecl *F : C.P.deviceFunctions())
    for (const Call &Site : C.P.body(F).Calls)
      if (C.Traits.Relocatable && C.P.isOwn(Site.Callee))
        Callees.insert(Site.Callee);
  for (const FunctionDecl *F : Callees) {
    if (!C.matches(F, Long) || isLambdaCallOperator(F))
      continue;
    Finding &Found = C.report(
        F->getLocation(), F, Symptom::Call,
        format("'{0}' has {1} parameters; in a call that is not inlined, "
               "some go through the stack",
               nameOf(F), F->getNumParams()));
    Found.Callees.insert(nameOf(F));
    Found.Speculative =
        !F->hasBody() || (!F->hasAttr<NoInlineAttr>() &&
                          !(C.Traits.Relocatable && !F->isInlined()));
    Rewrite Probe(C, "");
    requireBundleable(F, Probe);
    if (Probe.refused()) {
      C.offer(Found, std::move(Probe));
      continue;
    }
    auto Known = llvm::find_if(
        Chains, [&](const Chain &Ch) { return membersIn(Ch, F); });
    if (Known == Chains.end()) {
      Chain &New = Chains.emplace_back();
      std::vector<unsigned> &Members = New[F];
      for (unsigned I = 0; I < F->getNumParams(); ++I)
        if (canBeMember(F, I, C.P))
          Members.push_back(I);
      if (Members.size() >= FewestMembers)
        grow(New, /*ToKernels=*/false, C);
      Known = std::prev(Chains.end());
    }
    offerForms(Found, *Known, C);
  }
}

const CheckInfo LongParameterListInfo = {
    .Name = "regfix-long-parameter-list",
    .Summary = "long parameter lists of device functions",
    .Help = "In a call that is not inlined, some arguments go through the "
            "stack. Pass them as one struct.",
    .Run = checkLongParameterList,
    .Options = {{"Threshold", "6"}}};

} // namespace regfix
