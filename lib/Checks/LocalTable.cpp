//===- LocalTable.cpp - regfix-local-table --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// const short start[] = {...};  ->  static const short start[] = {...};

#include "CheckContext.h"
#include "regfix/Analysis/Constructs.h"
#include "clang/AST/ASTLambda.h"

using namespace clang::ast_matchers;

namespace regfix {

/// Whether an object of type \p T is nothing but its bytes, for all threads.
static bool isPlainData(QualType T, const ASTContext &AST) {
  T = AST.getBaseElementType(T);
  const auto *Class = T->getAsCXXRecordDecl();
  return !T.isVolatileQualified() &&
         (!Class || (Class->isLiteral() && Class->hasTrivialDestructor() &&
                     !Class->hasMutableFields() && !Class->isPolymorphic()));
}

static bool hasConstantInitializer(const VarDecl *V, const ASTContext &AST) {
  const Expr *Init = V->getInit();
  return Init && !Init->containsErrors() && !readsDeviceVariable(Init) &&
         (isa<StringLiteral>(Init->IgnoreParenImpCasts()) ||
          Init->isCXX11ConstantExpr(AST));
}

/// Whether \p E names a variable that is no constant in some build, be it in an
/// operand that this build does not evaluate.
static bool mayNotBeConstant(const Expr *E, const Program &P) {
  return P.skipped().firstIn(P.source().extent(E->getSourceRange())) ||
         anyNode(E, [&](const Stmt *S) {
           const auto *Ref = dyn_cast<DeclRefExpr>(S);
           const VarDecl *V = namedVariable(Ref);
           const auto *Site = dyn_cast<CallExpr>(S);
           auto IsConstant = [&](const Stmt *Operand) {
             return cast<Expr>(Operand)->isCXX11ConstantExpr(P.context());
           };
           return (Site && P.variation().ofCallee(Site)) ||
                  P.variation().ofLookup(S) ||
                  (hasOptionalOperand(S) &&
                   !llvm::all_of(S->children(), IsConstant)) ||
                  (Ref && P.variation().otherDeclarationOf(Ref->getDecl())) ||
                  (V && V->hasLocalStorage() && !V->isConstexpr() &&
                   (isa<ParmVarDecl>(V) || !V->getInit() ||
                    !V->getType().isConstQualified() ||
                    refersTo(V->getInit(), V) ||
                    mayNotBeConstant(V->getInit(), P)));
         });
}

static void requireShareable(const VarDecl *V, Rewrite &R) {
  const Uses &U = usesOf(V, R.C.P);
  std::string Name = nameOf(V);
  if (!hasConstantInitializer(V, R.C.AST))
    R.refuse(format("the initialiser of '{0}' is not a constant", Name));
  if (!isPlainData(V->getType(), R.C.AST))
    R.refuse(format("'{0}' is volatile or has members that can change", Name));
  if (mayNotBeConstant(V->getInit(), R.C.P))
    R.refuse("in another build, its initialiser may be no constant");
  if (V->getType()->getBaseElementTypeUnsafe()->isArithmeticType() &&
      llvm::any_of(
          R.C.Text.words(R.C.Text.extent({V->getBeginLoc(), V->getLocation()})),
          [&](const Source::Word &W) {
            return R.C.P.variation().ofElementType(V) &&
                   !R.C.P.skipped().isAlwaysBuiltin(W.Text);
          }))
    R.refuse("in another build, its elements may need a constructor");
  if (R.C.AST.getBaseElementType(V->getType())
          ->getAs<SubstTemplateTypeParmType>())
    R.refuseFor(R.C.P.unseenInstantiation(ownerOf(V)),
                "another build may give its elements another type");
  R.requireSameClass(V->getType());
  if (const auto *Class =
          R.C.AST.getBaseElementType(V->getType())->getAsCXXRecordDecl();
      R.C.P.isOwn(Class)) {
    R.declare(RestsOnPromise);
    R.assume(format("the type of '{0}' gets no mutable member", Name));
  }
  R.requireNoEscape(V);
  R.requireAnyAddressSpace(V);
  if (const Uses::Access *Write = U.firstWrite())
    R.refuse(format("'{0}' is written ({1})", Name,
                    placeInProject(*Write, V, R.C.P).brief()));
  if (U.IdentityMatters)
    R.refuse(format("the address of '{0}' is compared", Name));
  if (U.NeedsNonConst && !V->getType().isConstant(R.C.AST))
    R.refuse(format("'{0}' is used through a pointer to non-const", Name));
  R.requireUsesSeenBeyond(ElementUse::Read, V);
}

static Rewrite makeStatic(const DeclStmt *Decls, const FunctionDecl *F,
                          CheckContext &C) {
  Rewrite R(C, "make it 'static const'");
  R.step(Decls->getBeginLoc(), F);
  // Clang takes every lambda for constexpr, and nvcc no extended one.
  if (F->isConstexpr() && !(isLambdaCallOperator(F) && isMarkedForDevice(F)))
    R.refuse("a constexpr function or lambda cannot have static variables");
  // All declarators share the specifiers.
  bool IsConst = true;
  for (const Decl *D : Decls->decls()) {
    const auto *V = dyn_cast<VarDecl>(D);
    if (!V || V->getStorageClass() != SC_None) {
      R.refuse("its declaration also has a storage class or defines a type");
      continue;
    }
    requireShareable(V, R);
    IsConst &= V->getType().isConstant(C.AST);
    if (!IsConst && C.AST.getBaseElementType(V->getType())->isPointerType())
      R.refuse("the table's pointers are not const");
  }
  Span Whole = R.statement(Decls);
  Span Head = C.P.extentOf(F);
  Head.End = C.Text.locate(F->getLocation()).Offset;
  for (const Span &Part : {Head, Whole})
    R.refuseFor(C.P.skipped().firstIn(Part),
                "another build declares it, or its function, differently");
  if (C.Text.text(Whole).starts_with("[["))
    R.refuse("its declaration starts with an attribute");
  // Replacing the first word makes other fixes to this declaration conflict.
  Source::Word First = C.Text.wordAt(Whole.File, Whole.Begin);
  R.replace({Whole.File, First.Offset, First.end()},
            (IsConst ? "static " : "static const ") + First.Text.str());
  return R;
}

static void checkLocalTable(CheckContext &C) {
  auto Table = varDecl(
      hasLocalStorage(), hasInitializer(expr()),
      hasType(hasCanonicalType(anyOf(constantArrayType(), recordType()))));
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    for (const auto *Decls : C.find<DeclStmt>(F, declStmt(has(Table)))) {
      for (const Decl *D : Decls->decls()) {
        const auto *V = dyn_cast<VarDecl>(D);
        if (!V || !C.matches(V, Table) || V->isInvalidDecl() ||
            !isa<InitListExpr, StringLiteral>(
                V->getInit()->IgnoreParenImpCasts()))
          continue;
        std::vector<MemoryReason> Reasons = reasonsForMemory(V, C.P);
        bool IsConstant = hasConstantInitializer(V, C.AST);
        if (Reasons.empty() || !(V->getType().isConstant(C.AST) ||
                                 (IsConstant && usesOf(V, C.P).isConstant())))
          continue;
        Finding &Found = C.report(
            V->getLocation(), F, Symptom::Object,
            format("every thread builds its own copy of the table '{0}'",
                   nameOf(V)));
        Found.Notes = {Reasons.front().note()};
        Found.Speculative = !IsConstant;
        C.offer(Found, makeStatic(Decls, F, C));
      }
    }
  }
}

const CheckInfo LocalTableInfo = {
    .Name = "regfix-local-table",
    .Summary = "constant tables rebuilt by each thread",
    .Help = "Each thread fills its own copy of the table in local memory. As "
            "'static const' there is one for all.",
    .Run = checkLocalTable};

} // namespace regfix
