//===- CopyableBody.cpp - Whether a body may exist twice ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/CopyableBody.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace regfix {

/// A function's lambdas and local classes are copied with it.
static bool isWrittenIn(const FunctionDecl *F, const Span &Text,
                        const Program &P) {
  Location At = P.source().locate(F->getLocation());
  return Text.contains(At.File, At.Offset);
}

/// Whether no code could tell two copies of the static \p V from one.
static bool mayExistTwice(const VarDecl *V, const Program &P) {
  return V->getType().isConstant(P.context()) &&
         (!P.isOwn(V) ||
          (usesOf(V, P).isConstant() && !usesOf(V, P).IdentityMatters));
}

bool reachesStaticOfTemplate(const FunctionDecl *F, const Program &P) {
  auto IsForEachInstance = [&](const VarDecl *V) {
    return V->hasGlobalStorage() &&
           // Only the copies of a device function can meet in one block.
           (!V->hasAttr<CUDASharedAttr>() ||
            (!isKernel(F) && !V->hasExternalStorage() &&
             !P.source().isInHelper(P.source().locate(V->getLocation())))) &&
           (isa<VarTemplateSpecializationDecl>(V) ||
            (ownerOf(V) && ownerOf(V)->isTemplateInstantiation())) &&
           !mayExistTwice(V, P);
  };
  return llvm::any_of(P.reachableFrom(F), [&](const FunctionDecl *Callee) {
    return anyVariable(Callee->getBody(), IsForEachInstance);
  });
}

/// Whether \p F may hand a type of its own to a template that has a static
/// variable or an address for each type. Each copy of \p F has its own types.
static bool mayInstantiateStatic(const FunctionDecl *F, const Program &P) {
  auto TakesAddressOfInstance = [&](const FunctionDecl *Callee) {
    return P.isOwn(Callee) && anyNode(Callee->getBody(), [&](const Stmt *S) {
             const auto *Ref = dyn_cast<DeclRefExpr>(S);
             const FunctionDecl *Named =
                 Ref ? Ref->getDecl()->getAsFunction() : nullptr;
             return Named && Named->isTemplateInstantiation() &&
                    P.hasHiddenCallers(representative(Named));
           });
  };
  return (llvm::any_of(F->decls(), llvm::IsaPred<TagDecl>) ||
          anyNode(F->getBody(), llvm::IsaPred<LambdaExpr>)) &&
         (reachesStaticOfTemplate(F, P) ||
          llvm::any_of(P.reachableFrom(F), TakesAddressOfInstance));
}

/// Skipped code may hand any such template a type of its own.
static bool hasTemplateWithStatic(const Program &P) {
  return llvm::any_of(P.templates(), [&](const FunctionDecl *F) {
    return runsOnDevice(F) && anyVariable(F->getBody(), [](const VarDecl *V) {
             return V->isStaticLocal() && !V->hasAttr<CUDASharedAttr>() &&
                    !V->getType().isConstant(V->getASTContext());
           });
  });
}

static OverloadedOperatorKind operatorOf(const Stmt *S) {
  if (const auto *Site = dyn_cast<CXXOperatorCallExpr>(S))
    return Site->getOperator();
  if (const auto *Binary = dyn_cast<BinaryOperator>(S))
    return BinaryOperator::getOverloadedOperator(Binary->getOpcode());
  const auto *Unary = dyn_cast<UnaryOperator>(S);
  return Unary ? UnaryOperator::getOverloadedOperator(Unary->getOpcode())
               : OO_None;
}

/// Whether an operator of this \p Kind that may take an \p Operand is declared
/// after \p F.
static bool isDeclaredLater(OverloadedOperatorKind Kind, const TagDecl *Operand,
                            const FunctionDecl *F, const Program &P) {
  ASTContext &AST = P.context();
  auto Takes = [&](const VarDecl *V) {
    QualType Taken = V->getType().getNonReferenceType();
    // A class may be converted to another.
    return Taken->isDependentType() ||
           declaresSameEntity(Taken->getAsTagDecl(), Operand) ||
           (Taken->isRecordType() && !Operand->isEnum());
  };
  auto IsLater = [&](const NamedDecl *D) {
    const FunctionDecl *Operator = D->getUnderlyingDecl()->getAsFunction();
    return Operator && llvm::any_of(Operator->parameters(), Takes) &&
           AST.getSourceManager().isBeforeInTranslationUnit(
               F->getLocation(), D->getCanonicalDecl()->getLocation());
  };
  for (const DeclContext *Scope :
       {F->getDeclContext(), Operand->getDeclContext()})
    for (; Scope; Scope = Scope->getParent())
      if (Scope->isFileContext() &&
          llvm::any_of(
              Scope->lookup(AST.DeclarationNames.getCXXOperatorName(Kind)),
              IsLater))
        return true;
  Span Own = P.extentOf(F);
  return Operand->isEnum() &&
         llvm::any_of(P.skipped().regions(), [&](const SkippedCode::Region &R) {
           return R.Words.contains("operator") &&
                  R.Words.contains(nameOf(Operand)) &&
                  (R.Text.File != Own.File || R.Text.Begin > Own.End);
         });
}

void requireSameAsTemplate(const FunctionDecl *F, Rewrite &R) {
  const Program &P = R.C.P;
  if (F->isTemplateInstantiation())
    return;
  Span Text = P.extentOf(F);
  auto MayBindLater = [&](const Stmt *S) {
    OverloadedOperatorKind Kind = operatorOf(S);
    return Kind != OO_None &&
           llvm::any_of(S->children(), [&](const Stmt *Operand) {
             const TagDecl *Own = cast<Expr>(Operand)
                                      ->IgnoreUnlessSpelledInSource()
                                      ->getType()
                                      ->getAsTagDecl();
             return Own && isDeclaredLater(Kind, Own, F, P);
           });
  };
  // Its bases would then take part in conversions.
  auto IsCompletedLater = [&](const Stmt *S) {
    const auto *E = dyn_cast<Expr>(S);
    const CXXRecordDecl *Class = !E || E->getType().isNull()
                                     ? nullptr
                                     : E->getType()
                                           ->getPointeeOrArrayElementType()
                                           ->getAsCXXRecordDecl();
    return Class && Class->hasDefinition() && Class->getNumBases() != 0 &&
           R.C.Text.isBefore(F->getEndLoc(),
                             Class->getDefinition()->getLocation());
  };
  for (const FunctionDecl *Inner : P.functions()) {
    if (!isWrittenIn(Inner, Text, P))
      continue;
    if (llvm::any_of(P.body(Inner).Nodes, MayBindLater))
      R.refuse(
          format("an operator that '{0}' could use is declared further down",
                 nameOf(F)));
    if (llvm::any_of(P.body(Inner).Nodes, IsCompletedLater))
      R.refuse(
          format("a class that '{0}' uses is defined further down", nameOf(F)));
  }
}

void requireCopyableBody(const FunctionDecl *F, Rewrite &R) {
  const Program &P = R.C.P;
  for (const FunctionDecl *Instance : P.instantiations(F))
    R.requireIntact(Instance);
  Span Body = P.extentOf(F);
  auto IsOnePerFunction = [&](const VarDecl *V) {
    return V->hasAttr<CUDASharedAttr>()
               ? !isKernel(F) && !V->hasExternalStorage()
               : V->isStaticLocal() && !mayExistTwice(V, P);
  };
  if (llvm::any_of(P.functions(),
                   [&](const FunctionDecl *Inner) {
                     return llvm::any_of(P.body(Inner).Locals,
                                         IsOnePerFunction) &&
                            isWrittenIn(Inner, Body, P);
                   }) ||
      P.skipped().naming("static", &Body) ||
      (!isKernel(F) && P.skipped().naming("__shared__", &Body)) ||
      (!P.skipped().regionsIn(Body).empty() && hasTemplateWithStatic(P)) ||
      llvm::any_of(P.instantiations(F), [&](const FunctionDecl *Instance) {
        return mayInstantiateStatic(Instance, P);
      }))
    R.refuse(format("'{0}' has a static variable, which would exist twice",
                    nameOf(F)));
  requireSameAsTemplate(F, R);
  if (usesOwnName(F, P))
    R.refuse(format("'{0}' uses its own name", nameOf(F)));
  // In a template, `.get<` would need the word `template`.
  auto NamesMemberTemplate = [&](const Span &Within) {
    ArrayRef<Source::Word> All = R.C.Text.words(Within);
    for (size_t I = 2; I < All.size(); ++I)
      if (All[I].Kind == tok::less &&
          llvm::is_contained({tok::period, tok::arrow}, All[I - 2].Kind) &&
          All[I].Offset == All[I - 1].end())
        return true;
    return false;
  };
  for (const SkippedCode::Region &Skipped : P.skipped().regionsIn(Body))
    if (NamesMemberTemplate(Skipped.Text) ||
        llvm::any_of(Skipped.Words.keys(), [&](StringRef Word) {
          return llvm::any_of(R.C.Text.definitionsOf(Word),
                              NamesMemberTemplate);
        }))
      R.refuse(format("skipped code in '{0}' may not compile in a template",
                      nameOf(F)));
  // There, nvcc also wants `typename` for a member of any deduced type.
  R.refuseFor(P.skipped().naming("decltype", &Body),
              "skipped code may not compile in a template");
  R.refuseFor(P.skipped().naming(nameOf(F), &Body),
              format("another build makes '{0}' call itself", nameOf(F)));
  // The type of an argument may lead a call to another namespace.
  auto IsNamesake = [&](const FunctionDecl *Other) {
    return Other->getDeclName() == F->getDeclName() &&
           !isa<CXXMethodDecl>(Other) && !isa<CXXMethodDecl>(F) &&
           !declaresSameEntity(writtenAs(Other), writtenAs(F));
  };
  if (isOverloaded(F) || P.variation().otherDeclarationOf(F) ||
      llvm::any_of(P.functions(), IsNamesake) ||
      llvm::any_of(P.templates(), IsNamesake))
    R.refuse(
        format("'{0}' is overloaded, or another build declares it differently",
               nameOf(F)));
  R.assume(format(
      isKernel(F) ? "no static variable is later added to '{0}'"
                  : "no static variable or overload is later added to '{0}'",
      nameOf(F)));
}

} // namespace regfix
