//===- AddressSelection.cpp - Selects values in place of addresses --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// const T *p = c ? a : b; p[k]  ->  p_is_a = c; (p_is_a ? a[k] : b[k])
// held = p; p = q; q = held;    ->  swap_contents(a, b);
// T x = c ? a : b;              ->  T x = c ? T(a) : T(b);
// x = c ? a : b;                ->  x = c ? value_of(a) : value_of(b);

#include "DynamicIndex.h"
#include "regfix/Analysis/Packing.h"
#include "regfix/Analysis/Rounding.h"

namespace regfix {

/// The automatic object of \p F that \p E names.
static const VarDecl *localObject(const Expr *E, const FunctionDecl *F,
                                  const Program &P) {
  const VarDecl *V = namedVariable(E);
  return llvm::is_contained(automaticVariables(F, P), V) &&
                 !V->getType()->isScalarType()
             ? V
             : nullptr;
}

static Finding &reportChoice(SourceLocation Loc, const VarDecl *A,
                             const VarDecl *B, const FunctionDecl *F,
                             CheckContext &C) {
  Finding &Found = C.report(
      Loc, F, Symptom::Object,
      format("an address chooses between '{0}' and '{1}' at run time, which "
             "keeps both out of registers",
             nameOf(A), nameOf(B)));
  Found.Subjects = {C.Text.locate(A->getLocation()),
                    C.Text.locate(B->getLocation())};
  return Found;
}

static void requireUniqueName(const VarDecl *V, const FunctionDecl *F,
                              Rewrite &R) {
  if (llvm::any_of(R.C.P.body(F).Locals, [&](const VarDecl *Other) {
        return Other != V && Other->getDeclName() == V->getDeclName();
      }))
    R.refuse(format("another variable is also called '{0}'", nameOf(V)));
}

/// The subscript, if \p Ref is the pointer in `pointer[index]`.
static std::optional<Subscript> subscriptOn(const Reference &Ref,
                                            const Program &P) {
  const Body &B = P.body(Ref.In);
  auto S = asSubscript(B.user(B.user(Ref.E)), Ref.In);
  return S && S->Base->IgnoreParenImpCasts() == Ref.E ? S : std::nullopt;
}

static Rewrite selectElements(const VarDecl *Pointer, const DeclStmt *Decls,
                              const ConditionalOperator *Choice,
                              const VarDecl *A, const VarDecl *B,
                              const FunctionDecl *F, CheckContext &C) {
  Rewrite R(C, "select the elements, not the address", RankUnroll);
  R.step(Pointer->getLocation(), F);
  R.requireAllUsesSeen(Pointer);
  requireUniqueName(A, F, R);
  requireUniqueName(B, F, R);
  if (C.P.variation().ofType(Pointer) &&
      !isa<PointerType>(Pointer->getType().getTypePtr()))
    R.refuse(
        format("in another build, '{0}' may be no pointer", nameOf(Pointer)));
  if (!Decls->isSingleDecl() || isConvertedObject(Choice->getCond()))
    R.refuse("its declaration is not a simple one");
  R.refuseFor(
      C.P.skipped().firstIn(C.Text.extent(Choice->getCond()->getSourceRange())),
      "another build has another condition");
  for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()})
    if (Arm->getExprLoc().isMacroID() ||
        C.Text.text(R.span(Choice)).contains('#'))
      R.refuse("an array is named by a macro, or under an #if");
  std::string Flag = R.freshName(nameOf(Pointer) + "_is_" + nameOf(A), F);
  Span Whole = R.statement(Decls), Condition = R.span(Choice->getCond());
  R.replace(Whole,
            format("const bool {0} = {1};", Flag, C.Text.text(Condition)));
  for (const Reference &Ref : C.P.referencesTo(Pointer)) {
    auto S = subscriptOn(Ref, C.P);
    if (!S || !isLoad(C.P.body(F).user(S->E)) || Ref.In != F) {
      R.refuse(format("'{0}' is used other than to read an element",
                      nameOf(Pointer)));
      break;
    }
    // Threads that take different arms would wait at different barriers.
    if (!isPure(S->Index, C.P))
      R.refuse("an index has a side effect, or waits for other threads");
    R.replace(R.span(S->E), format("({0} ? {1}[{3}] : {2}[{3}])", Flag,
                                   nameOf(A), nameOf(B), R.text(S->Index)));
  }
  keepLargestBlock(C.P.variation().ofType(A) ? A : B, F, R);
  return R;
}

static Rewrite selectCopies(const CXXConstructExpr *Copy, const VarDecl *V,
                            const ConditionalOperator *Choice,
                            const FunctionDecl *F, CheckContext &C) {
  Rewrite R(C, "copy in each branch", RankUnroll);
  R.step(V->getLocation(), F);
  // A cast also considers the explicit constructors.
  auto MayTakeCast = [](const Decl *Member) {
    const auto *Other =
        dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
    return Other && Other->getExplicitSpecifier().isSpecified() &&
           (Other->getDescribedFunctionTemplate() ||
            Other->isCopyOrMoveConstructor());
  };
  // From C++17 on, the result is built in place, so there is still one copy.
  if (llvm::any_of(Copy->getConstructor()->getParent()->decls(), MayTakeCast) ||
      !C.AST.getLangOpts().CPlusPlus17 || Copy->isListInitialization() ||
      !C.AST.hasSameType(
          Choice->getTrueExpr()->IgnoreParenImpCasts()->getType(),
          Choice->getFalseExpr()->IgnoreParenImpCasts()->getType()) ||
      !C.AST.hasSameUnqualifiedType(Choice->getType(), V->getType()) ||
      V->getType()->getContainedAutoType())
    R.refuse("a copy in each branch could run other constructors");
  std::string Type = C.Text
                         .text(R.span(V->getTypeSourceInfo()
                                          ->getTypeLoc()
                                          .getUnqualifiedLoc()
                                          .getSourceRange()))
                         .str();
  for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()})
    R.replace(R.span(Arm), format("static_cast<{0}>({1})", Type, R.text(Arm)));
  return R;
}

/// The expression that copies the bytes of \p Choice into a variable, a result
/// or the left side of an assignment; null if it has another use.
static const Expr *plainCopyOf(const ConditionalOperator *Choice,
                               const Body &B) {
  const Expr *Source = Choice;
  const Stmt *User = B.user(Choice);
  if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(User);
      Cast && Cast->getCastKind() == CK_NoOp)
    User = B.user(Source = Cast);
  if (const auto *Assign = dyn_cast_or_null<CXXOperatorCallExpr>(User))
    return modifiedBy(Assign) && Assign->getArg(1)->IgnoreParens() == Source
               ? Assign
               : nullptr;
  const auto *New = dyn_cast_or_null<CXXConstructExpr>(User);
  if (!isLoad(User) && !(New && New->getConstructor()->isTrivial()))
    return nullptr;
  return isa_and_nonnull<DeclStmt, ReturnStmt>(B.user(User)) ||
                 asAssignment(B.user(User))
             ? cast<Expr>(User)
             : nullptr;
}

/// Whether any copy of a \p T, also one from a temporary, takes just its bytes.
static bool hasOnlyPlainCopies(QualType T, const ASTContext &AST) {
  const auto *Class = T->getAsCXXRecordDecl();
  if (!Class)
    return T->isScalarType();
  return T.isTriviallyCopyableType(AST) && !Class->hasVolatileMember() &&
         llvm::none_of(
             Class->decls(),
             [](const Decl *Member) {
               const FunctionDecl *F = Member->getAsFunction();
               return F &&
                      (isa<CXXConstructorDecl>(F) ||
                       F->getOverloadedOperator() == OO_Equal) &&
                      (F->isTemplated() ||
                       (F->isDeleted() && !F->isImplicit()) ||
                       (F->isDefaulted() &&
                        ExplicitSpecifier::getFromDecl(F).isExplicit()));
             }) &&
         llvm::all_of(Class->bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return hasOnlyPlainCopies(Base.getType(), AST);
                      }) &&
         llvm::all_of(Class->fields(), [&](const FieldDecl *Field) {
           return hasOnlyPlainCopies(AST.getBaseElementType(Field->getType()),
                                     AST);
         });
}

static Rewrite selectValues(const ConditionalOperator *Choice, const Expr *Copy,
                            const FunctionDecl *F, CheckContext &C) {
  Rewrite R(C, "select the values, not the addresses", RankUnroll);
  R.step(Choice->getQuestionLoc(), F);
  R.requireIntact(F);
  R.requireSameClass(Choice->getType());
  R.refuseFor(C.P.firstSkippedIn(F), "another build has other code here");
  if (F->isTemplateInstantiation())
    R.refuseFor(C.P.unseenInstantiation(F),
                "another build may give the objects another type");
  if (!hasOnlyPlainCopies(Choice->getType(), C.AST) ||
      mayBindReference(Copy, F, C.P))
    R.refuse("one more copy could be noticed");
  // The value is now read before the left side is evaluated.
  const Stmt *Assign = isLoad(Copy) ? C.P.body(F).user(Copy) : Copy;
  if (const Expr *Target = modifiedBy(Assign))
    R.refuseFor(sideEffectOf(Target, C.P), "the left side has a side effect");
  R.span(Choice->getQuestionLoc());
  for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()}) {
    const Expr *Object = Arm->IgnoreUnlessSpelledInSource()->IgnoreParens();
    // Binding a reference to a constant would need its storage.
    if (!isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, UnaryOperator,
             CallExpr>(Object) ||
        !Object->isLValue() || Object->getType().isVolatileQualified() ||
        !C.AST.hasSameUnqualifiedType(Object->getType(), Choice->getType()) ||
        isUnderaligned(Object) || Object->refersToBitField() ||
        anyNode(Object, [](const Stmt *S) {
          return isa<DeclRefExpr>(S) && cast<DeclRefExpr>(S)->isNonOdrUse() &&
                 namedVariable(cast<Expr>(S));
        }))
      R.refuse("an operand is no plain object");
    Span Spelled = R.span(Arm);
    R.insertBefore(Spelled, "value_of(", -4);
    R.insertAfter(Spelled, ")", 4);
  }
  R.needHelper({"value_of"}, F);
  return R;
}

static void checkChoice(const ConditionalOperator *Choice,
                        const FunctionDecl *F, CheckContext &C) {
  const Expr *Copy =
      Choice->isLValue() ? plainCopyOf(Choice, C.P.body(F)) : nullptr;
  if (!Copy ||
      (!Choice->getType()->isRecordType() && !F->isTemplateInstantiation()))
    return;
  std::vector<Location> Objects;
  for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()})
    for (SourceLocation Made : localObjectsOf({Arm, F}, C.P))
      Objects.push_back(C.Text.locate(Made));
  // nvcc selects scalars by value, but another instantiation may need the edit.
  if (Objects.empty() || !Choice->getType()->isRecordType())
    return C.prove(selectValues(Choice, Copy, F, C));
  Finding &Found = C.report(Choice->getQuestionLoc(), F, Symptom::Object,
                            "'?:' chooses between the addresses of two "
                            "objects, which keeps them out of registers");
  llvm::append_range(Found.Subjects, Objects);
  Found.Speculative = true;
  C.offer(Found, selectValues(Choice, Copy, F, C));
}

/// The two pointers that the statements at the start of \p Rest exchange, and
/// how many statements do it.
static std::tuple<const VarDecl *, const VarDecl *, size_t>
exchangeAt(ArrayRef<Stmt *> Rest, const Program &P) {
  if (const auto *Swap = dyn_cast<CallExpr>(Rest[0]); isLibrarySwap(Swap, P))
    return {namedVariable(Swap->getArg(0)), namedVariable(Swap->getArg(1)), 1};
  const auto *Decls = dyn_cast<DeclStmt>(Rest[0]);
  const auto *Held = Decls && Decls->isSingleDecl()
                         ? dyn_cast<VarDecl>(Decls->getSingleDecl())
                         : nullptr;
  if (!Held || Rest.size() < 3 || P.referencesTo(Held).size() != 1 ||
      P.unseenUse(nameOf(Held), ownerOf(Held)))
    return {};
  const BinaryOperator *First = asAssignment(Rest[1]),
                       *Second = asAssignment(Rest[2]);
  if (!First || !Second ||
      namedVariable(Held->getInit()) != namedVariable(First->getLHS()) ||
      namedVariable(First->getRHS()) != namedVariable(Second->getLHS()) ||
      namedVariable(Second->getRHS()) != Held)
    return {};
  return {namedVariable(First->getLHS()), namedVariable(Second->getLHS()), 3};
}

static Rewrite swapContents(ArrayRef<Stmt *> Exchange,
                            ArrayRef<const VarDecl *> Pointers,
                            const FunctionDecl *F, CheckContext &C) {
  Rewrite R(C, "swap the contents, not the pointers", RankUnroll);
  R.step(Exchange.front()->getBeginLoc(), F);
  R.requireIntact(F);
  const Body &B = C.P.body(F);
  const VarDecl *First = namedVariable(Pointers[0]->getInit());
  const VarDecl *Second = namedVariable(Pointers[1]->getInit());
  auto SpelledType = [&](const VarDecl *V) {
    auto Array = V->getTypeSourceInfo()->getTypeLoc().getAs<ArrayTypeLoc>();
    auto TextOf = [&](SourceRange Range) {
      return C.Text.text(C.Text.extent(Range)).str();
    };
    return Array
               ? TextOf(Array.getElementLoc().getSourceRange()) +
                     TextOf(Array.getBracketsRange())
               : TextOf(V->getTypeSourceInfo()->getTypeLoc().getSourceRange());
  };
  if (!C.AST.hasSameType(First->getType(), Second->getType()) ||
      ((C.P.variation().ofType(First) || C.P.variation().ofType(Second)) &&
       SpelledType(First) != SpelledType(Second)) ||
      First == Second ||
      !First->getType()
           ->getAsArrayTypeUnsafe()
           ->getElementType()
           ->isArithmeticType() ||
      First->getType().isConstant(C.AST) ||
      bytesOf(First->getType(), C.AST) > 8 * C.numberOption("MaxElements"))
    R.refuse("the arrays differ in type, or are too large");
  Strings Renamed;
  for (const VarDecl *Pointer : Pointers) {
    const VarDecl *Array = namedVariable(Pointer->getInit());
    R.requireAllUsesSeen(Pointer);
    R.requireAllUsesSeen(Array);
    R.need(carriesProductToSum(Array, C.P, C.Traits.FastMath) ? AllowNumerics
                                                              : AllowNothing);
    requireUniqueName(Pointer, F, R);
    if (Pointer->getType().isRestrictQualified())
      R.refuse(format("'{0}' is __restrict__", nameOf(Pointer)));
    if (C.P.referencesTo(Array).size() != 1)
      R.refuse(format("'{0}' is also used by its own name", nameOf(Array)));
    // Pointers that start afresh would find the contents swapped.
    auto Declares = [&](const VarDecl *V) {
      return B.parent(declarationOf(V, C.P));
    };
    if (Declares(Pointer) != Declares(Array) ||
        anyNode(F->getBody(), llvm::IsaPred<LabelStmt>))
      R.refuse("the pointers are set more often than the arrays are made");
    for (const Reference &Ref : C.P.referencesTo(Pointer)) {
      auto S = subscriptOn(Ref, C.P);
      const Stmt *User = S ? B.user(S->E) : nullptr;
      if (!isLoad(User) &&
          !(User && modifiedBy(User) == S->E &&
            B.isStatement(cast<Expr>(User))) &&
          llvm::none_of(Exchange, [&](const Stmt *Part) {
            return B.within(Ref.E, Part);
          }))
        R.refuse(format("'{0}' is used other than to access an element",
                        nameOf(Pointer)));
    }
    // The swap reads all elements, also those that the code never did.
    // Taking the bracket makes other fixes to this declaration conflict.
    Span End = R.span(Array->getEndLoc());
    if (!llvm::is_contained({tok::comma, tok::semi},
                            C.Text.wordAt(End.File, End.End).Kind))
      R.refuse(format("a macro or an attribute follows '{0}'", nameOf(Array)));
    R.replace(End, C.Text.text(End).str() + (Array->getInit() ? "" : " = {}"));
    // Its old name would suggest what it held before the fix.
    Renamed.push_back(R.freshName(nameOf(Pointer) + "_items", F));
    R.replace(R.span(Array->getLocation()), Renamed.back());
    R.replace(R.span(Pointer->getInit()), Renamed.back());
    R.supersede(Array);
  }
  Span From = R.statement(Exchange.front());
  if (C.Text.text({From.File, From.Begin, R.statement(Exchange.back()).End})
          .contains('#'))
    R.refuse("a directive stands inside the exchange");
  R.replace({From.File, From.Begin, R.statement(Exchange.back()).End},
            format("swap_contents({0});", llvm::join(Renamed, ", ")));
  R.needHelper({"swap_contents"}, F);
  keepLargestBlock(First, F, R);
  return R;
}

static void checkBlock(const CompoundStmt *Block, const FunctionDecl *F,
                       CheckContext &C) {
  for (ArrayRef Rest(Block->body_begin(), Block->body_end()); !Rest.empty();
       Rest = Rest.drop_front()) {
    auto [P, Q, Count] = exchangeAt(Rest, C.P);
    auto ArrayOf = [&](const VarDecl *V) {
      const VarDecl *Array = V && V->getType()->isPointerType() &&
                                     !isa<ParmVarDecl>(V) &&
                                     V->hasLocalStorage()
                                 ? localObject(V->getInit(), F, C.P)
                                 : nullptr;
      return Array && Array->getType()->isArrayType() ? Array : nullptr;
    };
    if (ArrayOf(P) && ArrayOf(Q))
      C.offer(
          reportChoice(Rest[0]->getBeginLoc(), ArrayOf(P), ArrayOf(Q), F, C),
          swapContents(Rest.take_front(Count), {P, Q}, F, C));
  }
}

static void checkDeclaration(const VarDecl *V, const DeclStmt *Decls,
                             const FunctionDecl *F, CheckContext &C) {
  const Expr *Init = V->getInit()->IgnoreImplicit();
  const auto *Copy = dyn_cast<CXXConstructExpr>(Init);
  if (Copy && Copy->getConstructor()->isCopyConstructor() &&
      !Copy->getConstructor()->isTrivial())
    Init = Copy->getArg(0);
  const auto *Choice =
      dyn_cast<ConditionalOperator>(Init->IgnoreParenImpCasts());
  const VarDecl *A =
      Choice ? localObject(Choice->getTrueExpr(), F, C.P) : nullptr;
  const VarDecl *B =
      Choice ? localObject(Choice->getFalseExpr(), F, C.P) : nullptr;
  if (!A || !B)
    return;
  if (Copy)
    C.offer(reportChoice(V->getLocation(), A, B, F, C),
            selectCopies(Copy, V, Choice, F, C));
  else if (V->getType()->isPointerType() && A->getType()->isArrayType())
    C.offer(reportChoice(V->getLocation(), A, B, F, C),
            selectElements(V, Decls, Choice, A, B, F, C));
}

void checkAddressSelection(const FunctionDecl *F, CheckContext &C) {
  for (const Stmt *S : C.P.body(F).Nodes) {
    if (const auto *Block = dyn_cast<CompoundStmt>(S))
      checkBlock(Block, F, C);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(S))
      checkChoice(Choice, F, C);
    if (const auto *Decls = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Decls->decls())
        if (const auto *V = dyn_cast<VarDecl>(D);
            V && V->getInit() && V->hasLocalStorage())
          checkDeclaration(V, Decls, F, C);
  }
}

} // namespace regfix
