//===- LocalTable.cpp - regfix-local-table --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// const short start[] = {...};  ->  static const short start[] = {...};
// int d[2]; d[0] = 31; d[1] = 28;  ->  static const int d[2] = {31, 28};

#include "CheckContext.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/LinearForm.h"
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

static bool isConstant(const Expr *Init, const ASTContext &AST) {
  return Init && !Init->containsErrors() && !readsDeviceVariable(Init) &&
         (isa<StringLiteral>(Init->IgnoreParenImpCasts()) ||
          Init->isCXX11ConstantExpr(AST));
}

/// As APValue::Profile(), which tells two evaluations of one string apart.
static void profile(const APValue &Value, llvm::FoldingSetNodeID &Id) {
  if (Value.isLValue()) {
    Id.AddPointer(Value.getLValueBase().getOpaqueValue());
    Id.AddInteger(Value.getLValueOffset().getQuantity());
  } else if (Value.isArray()) {
    for (unsigned I = 0; I < Value.getArrayInitializedElts(); ++I)
      profile(Value.getArrayInitializedElt(I), Id);
    if (Value.hasArrayFiller())
      profile(Value.getArrayFiller(), Id);
  } else if (Value.isStruct()) {
    for (unsigned I = 0; I < Value.getStructNumBases(); ++I)
      profile(Value.getStructBase(I), Id);
    for (unsigned I = 0; I < Value.getStructNumFields(); ++I)
      profile(Value.getStructField(I), Id);
  } else {
    Value.Profile(Id);
  }
}

/// A static variable is initialised at compile time, and the code may ask
/// whether it is, as with std::is_constant_evaluated().
static bool dependsOnConstantEvaluation(const Expr *Init,
                                        const ASTContext &AST) {
  auto ValueOf = [&](bool InConstantContext) {
    llvm::FoldingSetNodeID Id;
    if (Expr::EvalResult Result;
        Init->EvaluateAsRValue(Result, AST, InConstantContext))
      profile(Result.Val, Id);
    return Id;
  };
  return ValueOf(true) != ValueOf(false);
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

/// The assignments that give the elements of a table their values, in order.
using Filling = std::vector<const BinaryOperator *>;

static void requireConstant(const Expr *Init, const VarDecl *V, Rewrite &R) {
  if (!isConstant(Init, R.C.AST))
    return R.refuse(
        format("the initialiser of '{0}' is not a constant", nameOf(V)));
  if (dependsOnConstantEvaluation(Init, R.C.AST))
    R.refuse("its initialiser has another value at compile time");
  if (mayNotBeConstant(Init, R.C.P))
    R.refuse("in another build, its initialiser may be no constant");
}

/// If \p V \p IsFilled by assignments, they are its only writes.
static void requireShareable(const VarDecl *V, bool IsFilled, Rewrite &R) {
  const Uses &U = usesOf(V, R.C.P);
  std::string Name = nameOf(V);
  if (!IsFilled)
    requireConstant(V->getInit(), V, R);
  if (!isPlainData(V->getType(), R.C.AST))
    R.refuse(format("'{0}' is volatile or has members that can change", Name));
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
  if (!V->getType().isConstant(R.C.AST) &&
      llvm::any_of(U.Calls, [&](const Call &Site) {
        return R.C.P.isOwn(Site.Callee);
      })) {
    R.declare(RestsOnPromise);
    R.assume(format(
        "no function that takes '{0}' gets an overload for non-const", Name));
  }
  R.requireNoEscape(V);
  R.requireAnyAddressSpace(V);
  if (const Uses::Access *Write = U.firstWrite(); Write && !IsFilled)
    R.refuse(format("'{0}' is written ({1})", Name,
                    placeInProject(*Write, V, R.C.P).brief()));
  if (U.IdentityMatters)
    R.refuse(format("the address of '{0}' is compared", Name));
  if (U.NeedsNonConst && !V->getType().isConstant(R.C.AST))
    R.refuse(format("'{0}' is used through a pointer to non-const", Name));
  R.requireUsesSeenBeyond(ElementUse::Read, V);
}

/// Whether a braced list would take \p Value, which is converted to an element.
static bool fitsList(const Expr *Value, const ASTContext &AST) {
  Expr::EvalResult From, To;
  if (!Value->IgnoreImpCasts()->EvaluateAsRValue(From, AST) ||
      !Value->EvaluateAsRValue(To, AST))
    return false;
  if (To.Val.isInt())
    return From.Val.isInt() &&
           llvm::APSInt::isSameValue(From.Val.getInt(), To.Val.getInt());
  constexpr unsigned ExactBitsOfFloat = 24;
  return To.Val.isFloat() && To.Val.getFloat().isFinite() &&
         (From.Val.isFloat() ||
          From.Val.getInt().getSignificantBits() <= ExactBitsOfFloat);
}

/// Turns the assignments into the items of a list, each in its place, so that
/// comments and line numbers stay.
static void listValues(const DeclStmt *Decls, const Filling &Fill, Rewrite &R) {
  Source &Text = R.C.Text;
  const auto *V = cast<VarDecl>(Decls->getSingleDecl());
  Span Declared = R.statement(Decls), Last = R.statement(Fill.back());
  if (R.refused())
    return;
  Span Whole{Declared.File, Declared.Begin, Last.End};
  if (Last.File != Declared.File || V->hasAttrs() ||
      llvm::is_contained(
          llvm::map_range(Text.words(Whole), [](auto &W) { return W.Kind; }),
          tok::hash))
    return R.refuse("a directive or an attribute stands among its values");
  unsigned Separator = Declared.End - 1;
  bool HasVaryingType = R.C.P.variation().ofElementType(V);
  for (const BinaryOperator *Store : Fill) {
    const Expr *Value = Store->getRHS();
    requireConstant(Value, V, R);
    if (!fitsList(Value, R.C.AST) || R.C.P.variation().ofValue(Value) ||
        HasVaryingType || refersTo(Value, V) ||
        anyNode(Value, llvm::IsaPred<CallExpr>))
      R.refuse("a value may not be allowed in a list");
    Span Statement = R.statement(Store), Item = R.span(Value);
    if (R.refused())
      return;
    R.replace({Whole.File, Separator, Separator + 1},
              Store == Fill.front() ? " = {" : ",");
    for (const Source::Word &W :
         Text.words({Whole.File, Separator + 1, Statement.Begin}))
      if (W.Kind == tok::semi)
        R.replace({Whole.File, W.Offset, W.end()}, "");
      else
        R.refuse("a macro stands among its values");
    R.replace({Whole.File, Statement.Begin, Item.Begin},
              Text.startsLine(Whole.File, Statement.Begin)
                  ? Text.indentStep(Whole.File)
                  : "");
    Separator = Statement.End - 1;
  }
  R.replace({Whole.File, Separator, Separator + 1}, "};");
}

static Rewrite makeStatic(const DeclStmt *Decls, const Filling &Fill,
                          const FunctionDecl *F, CheckContext &C) {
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
    requireShareable(V, !Fill.empty(), R);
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
  if (!Fill.empty())
    listValues(Decls, Fill, R);
  return R;
}

/// The statements right after \p Decls, if they give each element of the array
/// \p V a constant.
static Filling fillingOf(const VarDecl *V, const DeclStmt *Decls,
                         const FunctionDecl *F, const Program &P) {
  const auto *Array = P.context().getAsConstantArrayType(V->getType());
  const auto *Block = dyn_cast_or_null<CompoundStmt>(P.body(F).parent(Decls));
  if (!Array || !Array->getElementType()->isRealType() || !Block ||
      !Decls->isSingleDecl() || V->getInit())
    return {};
  Filling Fill;
  for (const Stmt *S : llvm::make_range(llvm::find(Block->body(), Decls) + 1,
                                        Block->body_end())) {
    if (isa<NullStmt>(S))
      continue;
    const BinaryOperator *Store = asAssignment(S);
    auto Element = Store ? asSubscript(Store->getLHS(), F) : std::nullopt;
    if (!Element || namedVariable(Element->Base) != V ||
        literalValue(Element->Index, P) != std::ssize(Fill) ||
        !isConstant(Store->getRHS(), P.context()))
      break;
    Fill.push_back(Store);
  }
  return Fill.size() == Array->getZExtSize() ? Fill : Filling();
}

static void checkLocalTable(CheckContext &C) {
  auto Table = varDecl(
      hasLocalStorage(),
      hasType(hasCanonicalType(anyOf(constantArrayType(), recordType()))));
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    for (const auto *Decls : C.find<DeclStmt>(F, declStmt(has(Table)))) {
      for (const Decl *D : Decls->decls()) {
        const auto *V = dyn_cast<VarDecl>(D);
        if (!V || !C.matches(V, Table) || V->isInvalidDecl())
          continue;
        Filling Fill = fillingOf(V, Decls, F, C.P);
        if (Fill.empty() &&
            !(V->getInit() && isa<InitListExpr, StringLiteral>(
                                  V->getInit()->IgnoreParenImpCasts())))
          continue;
        std::vector<MemoryReason> Reasons = reasonsForMemory(V, C.P);
        const Uses &U = usesOf(V, C.P);
        bool IsConstant = !Fill.empty() || isConstant(V->getInit(), C.AST);
        bool KeepsValues =
            U.Escapes.empty() &&
            llvm::count_if(U.Accesses, std::mem_fn(&Uses::Access::Writes)) ==
                std::ssize(Fill);
        if (Reasons.empty() ||
            !(V->getType().isConstant(C.AST) || (IsConstant && KeepsValues)))
          continue;
        Finding &Found = C.report(
            V->getLocation(), F, Symptom::Object,
            format("every thread builds its own copy of the table '{0}'",
                   nameOf(V)));
        Found.Notes = {Reasons.front().note()};
        Found.Speculative = !IsConstant;
        C.offer(Found, makeStatic(Decls, Fill, F, C));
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
