//===- DoubleArithmetic.cpp - A double that slipped in --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// float y = 2.0 * x + pow(x, 0.25);  ->  float y = 2.0f * x + powf(x, 0.25f);
//
// Only arithmetic is changed that starts from floats and ends in a float.

#include "CheckContext.h"

namespace regfix {

/// Whether \p T is, or leads to, a type that no alias, macro argument or
/// template of the project chooses.
static bool isSpelledOut(QualType T, const Program &P) {
  for (const Type *Part = T.getTypePtr();;) {
    if (const auto *Alias = dyn_cast<TypedefType>(Part))
      return !P.isOwn(Alias->getDecl()) &&
             Alias->getDecl()->getDeclContext()->isFileContext();
    if (const auto *Class = dyn_cast<RecordType>(Part))
      return !isa<ClassTemplateSpecializationDecl>(Class->getDecl()) &&
             Class->getDecl()->getDeclContext()->isFileContext();
    if (const auto *Array = dyn_cast<ArrayType>(Part))
      Part = Array->getElementType().getTypePtr();
    else if (const auto *Decayed = dyn_cast<DecayedType>(Part))
      Part = Decayed->getPointeeType().getTypePtr();
    else if (isa<PointerType, ReferenceType>(Part))
      Part = Part->getPointeeType().getTypePtr();
    else
      return isa<BuiltinType, EnumType>(Part);
  }
}

/// Whether \p E is a float in every build, and after a change of an alias.
static bool isAlwaysFloat(const Expr *E, const Program &P) {
  auto MayChange = [&](const Stmt *S) {
    const auto *Part = dyn_cast<Expr>(S);
    if (!Part || Part->getType()->isIntegerType() ||
        Part->getType()->isFunctionType() ||
        Part->getType()->isFunctionPointerType() || Part->hasPlaceholderType())
      return false;
    const auto *Named =
        dyn_cast_or_null<DeclaratorDecl>(Part->getReferencedDeclOfCallee());
    if (const auto *Site = dyn_cast<CallExpr>(Part))
      Named = Site->getDirectCallee();
    return (!isSpelledOut(Part->getType(), P) && libraryCallee(S, P).empty()) ||
           (P.isOwn(Named) && Named->getTypeSpecStartLoc().isMacroID());
  };
  return E->getType()->isSpecificBuiltinType(BuiltinType::Float) &&
         !anyNode(E, MayChange) && !P.variation().ofPrecision(E);
}

namespace {

/// Rewrites one expression of type double so that it computes in float.
class Narrower {
public:
  explicit Narrower(CheckContext &C) : C(C) {}
  /// False if a part of \p E has to stay a double.
  bool narrow(const Expr *E, Rewrite &R);

  /// The first literal or call that made it a double.
  const Expr *Cause = nullptr;

private:
  bool narrowLiteral(const FloatingLiteral *Literal, Rewrite &R);
  bool narrowCall(const CallExpr *Site, Rewrite &R);

  CheckContext &C;
};

} // namespace

bool Narrower::narrowLiteral(const FloatingLiteral *Literal, Rewrite &R) {
  // The square of the value has to fit too.
  constexpr double Largest = 1e18;
  double Value = Literal->getValueAsApproximateDouble();
  auto Spelled = C.Text.span(Literal->getSourceRange());
  if (!Spelled || (Value != 0 && (Value > Largest || Value < 1 / Largest)))
    return false;
  Cause = Cause ? Cause : Literal;
  if (Literal->getLocation().isFileID()) {
    R.insertAfter(*Spelled, "f");
    return true;
  }
  // M_PI and its kin.
  if (!C.Text.text(*Spelled).starts_with("M_") ||
      C.Text.isMacro(C.Text.text(*Spelled)))
    return false;
  R.replace(*Spelled, format("static_cast<float>({0})", C.Text.text(*Spelled)));
  return true;
}

bool Narrower::narrowCall(const CallExpr *Site, Rewrite &R) {
  StringRef Name = libraryCallee(Site, C.P);
  if (!llvm::is_contained({"sqrt",  "rsqrt", "cbrt", "exp",   "exp2",
                           "exp10", "log",   "log2", "log10", "pow",
                           "sin",   "cos",   "tan",  "asin",  "acos",
                           "atan",  "atan2", "sinh", "cosh",  "tanh",
                           "erf",   "erfc",  "fabs", "fmin",  "fmax"},
                          Name) ||
      Site->getCallee()->getBeginLoc().isMacroID() ||
      !llvm::all_of(Site->arguments(),
                    [&](const Expr *Argument) { return narrow(Argument, R); }))
    return false;
  R.replace(R.span(Site->getCallee()), Name.str() + "f");
  return true;
}

bool Narrower::narrow(const Expr *E, Rewrite &R) {
  // The text of a macro's argument may also stand where a double is meant.
  if (E->getExprLoc().isMacroID() &&
      C.AST.getSourceManager().isMacroArgExpansion(E->getExprLoc()))
    return false;
  E = E->IgnoreParens();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
      Cast && llvm::is_contained({CK_FloatingCast, CK_IntegralToFloating},
                                 Cast->getCastKind()))
    E = Cast->getSubExpr()->IgnoreParens();
  // A float holds only small whole numbers exactly.
  if (const auto *Whole = dyn_cast<IntegerLiteral>(E))
    return Whole->getLocation().isFileID() && Whole->getValue().isIntN(24);
  if (!E->getType()->isSpecificBuiltinType(BuiltinType::Double))
    return isAlwaysFloat(E, C.P);
  if (const auto *Literal = dyn_cast<FloatingLiteral>(E))
    return narrowLiteral(Literal, R);
  if (const auto *Site = dyn_cast<CallExpr>(E))
    return narrowCall(Site, R);
  if (const Expr *Negated = operandOf(UO_Minus, E))
    return narrow(Negated, R);
  const auto *Op = dyn_cast<BinaryOperator>(E);
  return Op && (Op->isAdditiveOp() || Op->isMultiplicativeOp()) &&
         narrow(Op->getLHS(), R) && narrow(Op->getRHS(), R);
}

/// Whether \p User takes its operand as a float in every build.
static bool alwaysTakesFloat(const Stmt *User, const FunctionDecl *F,
                             const Program &P) {
  auto IsFloat = [&](const DeclaratorDecl *D, QualType T) {
    return isSpelledOut(T, P) && !D->getTypeSpecStartLoc().isMacroID() &&
           !P.variation().otherDeclarationOf(D);
  };
  if (const BinaryOperator *Assignment = asAssignment(User))
    return isAlwaysFloat(Assignment->getLHS(), P);
  if (const auto *Decls = dyn_cast_or_null<DeclStmt>(User))
    return llvm::all_of(Decls->decls(), [&](const Decl *D) {
      const auto *V = dyn_cast<VarDecl>(D);
      return V && IsFloat(V, V->getType());
    });
  if (isa_and_nonnull<ReturnStmt>(User))
    return F->getIdentifier() && IsFloat(F, F->getDeclaredReturnType());
  // These have no overloads.
  StringRef Taker = libraryCallee(User, P);
  return (Taker.ends_with("f") || Taker.starts_with("make_float")) &&
         !P.variation().ofCallee(cast<CallExpr>(User));
}

/// The double that \p S, in \p F, turns into a float; else null.
static const Expr *doubleForFloat(const Stmt *S, const FunctionDecl *F,
                                  const Program &P) {
  const auto *Update = dyn_cast<CompoundAssignOperator>(S);
  const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
  const Expr *Value = Update ? Update->getRHS()
                      : Cast ? Cast->getSubExpr()
                             : nullptr;
  if (!Value || !Value->getType()->isSpecificBuiltinType(BuiltinType::Double))
    return nullptr;
  bool IsNarrowed =
      Update ? isAlwaysFloat(Update->getLHS(), P)
             : Cast->getType()->isSpecificBuiltinType(BuiltinType::Float) &&
                   !Cast->isEvaluatable(P.context()) &&
                   alwaysTakesFloat(P.body(F).user(Cast), F, P);
  return IsNarrowed ? Value : nullptr;
}

static void checkDoubleArithmetic(CheckContext &C) {
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    // The host's results, often the reference, stay as they are.
    if (!C.Traits.Measured || runsOnHost(F))
      continue;
    const Body &B = C.P.body(F);
    Rewrite All(C, "compute in float", RankFree + 1, AllowNumerics);
    const Expr *First = nullptr;
    for (const Stmt *S : B.Nodes) {
      const Expr *Value = doubleForFloat(S, F, C.P);
      if (!Value || !C.Text.span(Value->getSourceRange()) ||
          C.P.firstSkippedIn(F, C.Text.extent(S->getSourceRange())))
        continue;
      Rewrite One(C, "");
      One.step(Value->getExprLoc(), F);
      One.span(Value);
      Narrower Pass(C);
      if (!Pass.narrow(Value, One) || !Pass.Cause || One.refused())
        continue;
      First = First ? First : Pass.Cause;
      All.append(One);
    }
    if (!First)
      continue;
    Finding &Found = C.report(
        First->getExprLoc(), F, Symptom::Occupancy,
        format(
            "'{0}' computes floats in double, for want of an 'f' on literals "
            "like this",
            nameOf(F)));
    Found.Speculative = true;
    All.requireIntact(F);
    C.offer(Found, std::move(All));
  }
}

const CheckInfo DoubleArithmeticInfo = {
    .Name = "regfix-double-arithmetic",
    .Summary = "floats that a literal makes the kernel compute in double",
    .Help = "A literal with no 'f' turns the arithmetic around it into double, "
            "which takes twice the registers. Write float literals, and call "
            "the float functions.",
    .Run = checkDoubleArithmetic,
    .FixTraits = CutsRegisters | LeavesFrame};

} // namespace regfix
