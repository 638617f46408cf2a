//===- Accessors.cpp - Members that hand out elements ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Accessors.h"
#include "clang/AST/DeclTemplate.h"

namespace regfix {

static bool haveSameBody(const FunctionDecl *A, const FunctionDecl *B,
                         Source &Text) {
  auto WordsOf = [&](const FunctionDecl *F) {
    Strings All;
    const FunctionDecl *Definition = writtenAs(F)->getDefinition();
    if (!Definition || !Definition->getBody())
      return All;
    auto Spelled = Text.span(Definition->getBody()->getSourceRange());
    if (!Spelled || Definition->getBody()->getBeginLoc().isMacroID())
      return All;
    for (const ParmVarDecl *V : Definition->parameters())
      All.push_back(nameOf(V));
    for (const Source::Word &W : Text.words(*Spelled))
      All.push_back(W.Text.str());
    return All;
  };
  Strings OfA = WordsOf(A);
  if (OfA.empty() || OfA != WordsOf(B))
    return false;
  Span First = Text.extent(writtenAs(A)->getDefinition()->getSourceRange()),
       Second = Text.extent(writtenAs(B)->getDefinition()->getSourceRange());
  bool MayRedefine = First.File != Second.File ||
                     Text.text({First.File, std::min(First.Begin, Second.Begin),
                                std::max(First.End, Second.End)})
                         .contains('#');
  // Each would have a static variable, a type of `this` or a macro of its own.
  return llvm::none_of(OfA, [&](StringRef Word) {
    return llvm::is_contained({"static", "__shared__", "decltype"}, Word) ||
           (MayRedefine && Text.isMacro(Word));
  });
}

/// Whether \p A and \p B differ at most in the const of what they lead to.
static bool isSameButForConst(QualType A, QualType B, const ASTContext &AST) {
  bool AreIndirect =
      (A->isLValueReferenceType() && B->isLValueReferenceType()) ||
      (A->isPointerType() && B->isPointerType());
  return AreIndirect ? AST.hasSameType(A->getPointeeType().withConst(),
                                       B->getPointeeType().withConst())
                     : AST.hasSameType(A, B);
}

const CXXMethodDecl *constOverloadOf(const FunctionDecl *F, const Program &P) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (!Method || Method->isConst() || Method->isStatic() ||
      Method->isVirtual() || Method->getPrimaryTemplate() || !P.isOwn(F))
    return nullptr;
  const ASTContext &AST = P.context();
  auto HaveSameType = [&](const ParmVarDecl *A, const ParmVarDecl *B) {
    return AST.hasSameType(A->getType(), B->getType()) && !A->hasDefaultArg() &&
           !B->hasDefaultArg();
  };
  for (const NamedDecl *D : Method->getParent()->lookup(F->getDeclName()))
    if (const auto *Overload = dyn_cast<CXXMethodDecl>(D);
        Overload && Overload->isConst() && !Overload->isVirtual() &&
        Overload->getAccess() == F->getAccess() &&
        isMarkedForDevice(Overload) == isMarkedForDevice(F) &&
        std::ranges::equal(Overload->parameters(), F->parameters(),
                           HaveSameType) &&
        isSameButForConst(Overload->getReturnType(), F->getReturnType(), AST) &&
        haveSameBody(Overload, F, P.source()))
      return Overload;
  return nullptr;
}

/// Whether another build may have another body in the place of \p Method's.
static bool hasOtherBodies(const CXXMethodDecl *Method, const Program &P) {
  Source &Text = P.source();
  if (P.firstSkippedIn(Method) ||
      llvm::any_of(Text.words(Text.extent(Method->getBody()->getSourceRange())),
                   [&](const Source::Word &W) { return Text.isMacro(W.Text); }))
    return true;
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent());
  if (!Class || llvm::none_of(Class->fields(), [&](const FieldDecl *Field) {
        return P.variation().ofType(Field);
      }))
    return false;
  llvm::SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
  Class->getSpecializedTemplate()->getPartialSpecializations(Partial);
  return !Partial.empty() ||
         llvm::any_of(
             Class->getSpecializedTemplate()->specializations(),
             [](const auto *Other) {
               return Other->isExplicitSpecialization() ||
                      llvm::any_of(
                          Other->methods(), [](const CXXMethodDecl *M) {
                            return M->getTemplateSpecializationKind() ==
                                   TSK_ExplicitSpecialization;
                          });
             });
}

const FieldDecl *subscriptedMemberOf(const FunctionDecl *F, const Program &P) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(F);
  if (!Method || F->getOverloadedOperator() != OO_Subscript ||
      Method->isVirtual() || Method->isVolatile() || F->getNumParams() != 1 ||
      !F->getReturnType()->isLValueReferenceType() || !P.isOwn(F))
    return nullptr;
  F = representative(F);
  const auto *Block = dyn_cast_or_null<CompoundStmt>(F->getBody());
  const auto *Return = Block && Block->size() == 1
                           ? dyn_cast<ReturnStmt>(Block->body_front())
                           : nullptr;
  const auto *Element =
      Return && Return->getRetValue()
          ? dyn_cast<ArraySubscriptExpr>(
                Return->getRetValue()->IgnoreParenNoopCasts(P.context()))
          : nullptr;
  const ParmVarDecl *Index = F->getParamDecl(0);
  // A narrower parameter would cut the index off.
  if (!Element || namedVariable(Element->getIdx()) != Index ||
      !Index->getType()->isIntegerType() ||
      bytesOf(Index->getType(), P.context()) < 4 ||
      !P.context().hasSameUnqualifiedType(
          Element->getType(), F->getReturnType()->getPointeeType()) ||
      hasOtherBodies(cast<CXXMethodDecl>(F), P))
    return nullptr;
  const auto *Member =
      dyn_cast<MemberExpr>(Element->getBase()->IgnoreParenImpCasts());
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParens()) &&
                 Member->getMemberDecl()->getType()->isConstantArrayType()
             ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : nullptr;
}

std::optional<Subscript> asElement(const Stmt *S, const FunctionDecl *In,
                                   const Program &P) {
  if (const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(S))
    if (const FieldDecl *Array =
            subscriptedMemberOf(Operator->getDirectCallee(), P))
      return Subscript{
          {Operator, In}, Operator->getArg(0), Operator->getArg(1), Array};
  return asSubscript(S, In);
}

bool hasOneIndexType(const Subscript &Element) {
  const auto *Callee = cast<CXXMethodDecl>(
      cast<CXXOperatorCallExpr>(Element.E)->getDirectCallee());
  const auto *Class =
      Element.Base->IgnoreParenImpCasts()->getType()->getAsCXXRecordDecl();
  auto TakesSameType = [&](const NamedDecl *D) {
    const auto *Other = dyn_cast<FunctionDecl>(D);
    return Other && Other->getNumParams() == 1 &&
           D->getASTContext().hasSameUnqualifiedType(
               Other->getParamDecl(0)->getType(),
               Callee->getParamDecl(0)->getType());
  };
  return declaresSameEntity(Class, Callee->getParent()) &&
         llvm::all_of(Class->lookup(Callee->getDeclName()), TakesSameType);
}

bool canNameMember(const Subscript &Element) {
  return Element.Member->getAccess() == AS_public &&
         declaresSameEntity(
             Element.Base->IgnoreParenImpCasts()->getType()->getAsRecordDecl(),
             Element.Member->getParent());
}

} // namespace regfix
