//===- BlockLimit.cpp - Passes a block limit down to callees --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// void f(int *p);  f(p)  ->  template <int kMaxThreads = 0> void f(int *p);
//                            f<kMaxThreads>(p)

#include "regfix/Rewrite/BlockLimit.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/CopyableBody.h"
#include "regfix/Rewrite/LambdaBlocks.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace regfix {

std::string blockLimitIn(const FunctionDecl *F, Rewrite &R) {
  return R.freshName("kMaxThreads", F);
}

FunctionSet kernelsOf(const FunctionDecl *F, const Program &P) {
  FunctionSet Kernels;
  for (const FunctionDecl *Instance : P.instantiations(F))
    Kernels.insert_range(
        llvm::make_filter_range(P.reaching(Instance), isKernel));
  return Kernels;
}

/// A call cannot always spell the template arguments of \p F, so it passes the
/// limit as the type of one more argument.
static bool takesLimitByTag(const FunctionDecl *F) {
  return isa<CXXMethodDecl>(F) || F->getPrimaryTemplate();
}

static void addLimitTag(const FunctionDecl *F, Rewrite &R) {
  const FunctionDecl *Written = writtenAs(F);
  const auto *Template = Written->getDescribedFunctionTemplate();
  const auto *Method = dyn_cast<CXXMethodDecl>(Written);
  FunctionTypeLoc Type = Written->getFunctionTypeLoc();
  if (!Type || Written->getPreviousDecl() ||
      Written->getMostRecentDecl() != Written || Written->isVariadic() ||
      Written->getFriendObjectKind() ||
      (Written->param_empty() &&
       R.C.Text.wordAt(R.span(Type.getLParenLoc()).File,
                       R.span(Type.getLParenLoc()).End)
               .Text != ")") ||
      (Template && (Template->isAbbreviated() ||
                    Template->getTemplateParameters()->hasParameterPack())) ||
      llvm::any_of(Written->parameters(),
                   [](auto *V) { return V->isParameterPack(); }) ||
      (Method && (Method->isVirtual() || Method->getParent()->isLocalClass())))
    return R.refuse(
        format("the block size cannot be passed down to '{0}'", nameOf(F)));
  requireNoSpecializations(F, R);
  std::string Limit = blockLimitIn(F, R);
  if (Template)
    R.insertBefore(R.span(Template->getTemplateParameters()->getRAngleLoc()),
                   format(", int {0} = 0", Limit));
  else
    R.insertLinesInPlace(
        R.declaration(Written->getLexicalDeclContext(), Written),
        format("template <int {0} = 0>", Limit), -1);
  R.insertBefore(R.span(Type.getRParenLoc()),
                 format("{0}BlockLimit<{1}> = {2}",
                        Written->param_empty() ? "" : ", ", Limit, "{}"));
  R.needHelper({"BlockLimit"}, F);
}

/// Gives the device function \p F the template parameter.
static void addBlockLimit(const FunctionDecl *F, Rewrite &R) {
  const Program &P = R.C.P;
  R.stepForAll(F->getLocation(), F);
  for (const FunctionDecl *Instance : P.instantiations(F)) {
    if (!F->getIdentifier() || F->isExternC() || !P.isOwn(F) ||
        F->getTemplateSpecializationKind() == TSK_ExplicitSpecialization ||
        P.hasHiddenCallers(Instance) || P.isRecursive(Instance))
      return R.refuse(
          format("the block size cannot be passed down to '{0}'", nameOf(F)));
  }
  requireCopyableBody(F, R);
  // A template leaves no symbol for other files to link to.
  if (F->isExternallyVisible() && !F->isInlined() &&
      !F->isTemplateInstantiation())
    R.requireAllCallers(F);
  R.requireAllUsesSeen(F, [&](const Location &Use) {
    return R.C.Text.wordAt(Use.File, Use.Offset + nameOf(F).size()).Kind ==
               tok::l_paren ||
           (F->getPrimaryTemplate() &&
            R.C.Text.wordAt(Use.File, Use.Offset + nameOf(F).size()).Kind ==
                tok::less);
  });
  if (!P.isCompiledWith(F->getFirstDecl()->getLocation(), F->getLocation()))
    R.refuse(format("another build declares '{0}' differently", nameOf(F)));
  if (takesLimitByTag(F))
    return addLimitTag(F, R);
  for (const FunctionDecl *Declared : F->redecls()) {
    R.span(Declared->getLocation());
    if (!Declared->getLexicalDeclContext()->isFileContext())
      R.refuse(format("'{0}' is declared in a function or a class", nameOf(F)));
    R.insertLinesInPlace(
        R.declaration(Declared->getEnclosingNamespaceContext(), Declared),
        format("template <int {0}{1}>", blockLimitIn(F, R),
               Declared->isFirstDecl() ? " = 0" : ""),
        -1);
  }
}

/// Whether the text of \p Site calls the same written function in every
/// instantiation of its caller, also in those that only other builds have.
static bool hasFixedCallee(const Call &Site) {
  if (!Site.Caller->isTemplateInstantiation())
    return true;
  const auto *Made = cast<CallExpr>(Site.E);
  return anyNode(writtenAs(Site.Caller)->getBody(), [&](const Stmt *S) {
    const auto *Written = dyn_cast<CallExpr>(S);
    if (!Written || Written->getRParenLoc() != Made->getRParenLoc())
      return false;
    const Expr *Callee = Written->getCallee()->IgnoreImplicit();
    if (const auto *Lookup = dyn_cast<OverloadExpr>(Callee))
      return Lookup->getNumDecls() == 1;
    return isa<DeclRefExpr, MemberExpr>(Callee);
  });
}

static bool canPassBlockLimit(const Call &Site, const Program &P) {
  const auto *Made = dyn_cast<CallExpr>(Site.E);
  if (!Made || !Site.Caller || Made->getRParenLoc().isMacroID())
    return false;
  const Expr *Callee = Made->getCallee()->IgnoreImplicit();
  return isa<DeclRefExpr, MemberExpr>(Callee) &&
         Callee->getExprLoc().isFileID() && hasFixedCallee(Site) &&
         !P.variation().ofCallee(Made) &&
         !(takesLimitByTag(Site.Callee) &&
           llvm::any_of(Made->arguments(), llvm::IsaPred<CXXDefaultArgExpr>));
}

static void passBlockLimit(const Call &Site, StringRef Limit, Rewrite &R) {
  const auto *Made = cast<CallExpr>(Site.E);
  const Expr *Callee = Made->getCallee()->IgnoreImplicit();
  const auto *Ref = dyn_cast<DeclRefExpr>(Callee);
  SourceLocation Name = Ref ? Ref->getLocation() : Callee->getExprLoc();
  R.stepForAll(Name, Site.Caller);
  if (takesLimitByTag(Site.Callee))
    R.insertBefore(
        R.span(Made->getRParenLoc()),
        format("{0}BlockLimit<{1}>()", Made->getNumArgs() ? ", " : "", Limit),
        1);
  else
    R.insertAfter(R.span(Name), format("<{0}>", Limit), -1);
}

/// Whether a name in \p F hides one that \p Limit spells.
static bool hidesLimit(const FunctionDecl *F, StringRef Limit,
                       const Program &P) {
  auto Hides = [&](const Decl *D) {
    const auto *Named = dyn_cast_or_null<NamedDecl>(D);
    return Named && Named->getIdentifier() && mentions(Limit, Named->getName());
  };
  return llvm::any_of(F->parameters(), Hides) ||
         llvm::any_of(P.body(F).Declarations.keys(), Hides) ||
         hasEnumerator(F, Limit, P) ||
         (functionAround(F) &&
          llvm::any_of(cast<CXXMethodDecl>(F)->getParent()->captures(),
                       [&](const LambdaCapture &Held) {
                         return Held.capturesVariable() &&
                                Hides(Held.getCapturedVar());
                       }));
}

std::string BlockLimits::passThroughCalls(const FunctionDecl *F, Rewrite &Own) {
  const Program &P = R.C.P;
  std::string Limit;
  addBlockLimit(F, Own);
  for (const FunctionDecl *Instance : P.instantiations(F)) {
    for (const Call &Site : P.callsTo(Instance)) {
      if (Own.refused() || !canPassBlockLimit(Site, P) ||
          (Wanted && !Wanted(Site)))
        continue;
      // A template may call itself with other arguments.
      if (writtenAs(Site.Caller) == writtenAs(F)) {
        passBlockLimit(Site, blockLimitIn(F, Own), Own);
      } else if (std::string Passed = passTo(Site.Caller); !Passed.empty()) {
        Limit = blockLimitIn(F, Own);
        passBlockLimit(Site, Passed, Own);
      }
    }
  }
  return Limit;
}

std::string BlockLimits::passTo(const FunctionDecl *F) {
  const Program &P = R.C.P;
  if (auto [Earlier, IsNew] = Known.try_emplace(writtenAs(F)); !IsNew)
    return Earlier->second;
  Rewrite Own(R.C, "");
  std::string Limit;
  const FunctionDecl *Outer = functionAround(F);
  if (isKernel(F) || (Outer && isLaunchedLambda(F)))
    Limit = LimitOf(F, Own);
  else if (!Outer)
    Limit = passThroughCalls(F, Own);
  else if (llvm::set_is_subset(kernelsOf(F, P), kernelsOf(Outer, P)))
    Limit = passTo(Outer);
  else
    Own.refuse("the lambda runs in another kernel than the one that makes it");
  if (hidesLimit(F, Limit, P))
    Own.refuse(format("a local name hides the block limit '{0}'", Limit));
  if (FirstRefusal.empty())
    FirstRefusal = Own.refusal();
  if (Limit.empty() || Own.refused())
    return "";
  R.append(Own);
  return Known[writtenAs(F)] = Limit;
}

std::string BlockLimits::require(const FunctionDecl *F) {
  std::string Limit = passTo(F);
  if (Limit.empty())
    R.refuse(
        FirstRefusal.empty()
            ? format("no call of '{0}' can pass the block size down", nameOf(F))
            : FirstRefusal);
  return Limit;
}

} // namespace regfix
