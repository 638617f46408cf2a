//===- ComputedElements.cpp - Computes an element where it is used --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// float a[N]; for (int i = 0; i < n; ++i) a[i] = f(i); ... a[k]
//   ->  const auto a = [&](int i) -> float { return f(i); }; ... a(k)
// To read an element that the loops had not set was undefined, so their bounds
// play no part.

#include "DynamicIndex.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Rounding.h"
#include "regfix/Rewrite/CopyableBody.h"
#include "regfix/Rewrite/Declarators.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/ASTLambda.h"

namespace regfix {
namespace {

/// `for (i...) for (j...) a[i][j] = Value;`, with nothing else in the loops.
struct Fill {
  const Stmt *Nest = nullptr;
  const BinaryOperator *Assignment = nullptr;
  /// One for each dimension.
  std::vector<const VarDecl *> Counters;
};

class Replacer {
public:
  Replacer(const VarDecl *V, const FunctionDecl *F, const Fill &Filled,
           Rewrite &R)
      : V(V), F(F), Filled(Filled), R(R), P(R.C.P), B(P.body(F)),
        Value(Filled.Assignment->getRHS()) {}
  void run();

private:
  void replaceUses(const VarDecl *Array, unsigned Loops);
  void replaceRead(const Reference &Ref, unsigned Loops);
  void passToCallee(const Reference &Ref, const Call &Site, unsigned Loops);
  void requireSameValue();
  void relyOnOtherCode();
  std::string captures();

  const VarDecl *V;
  const FunctionDecl *F;
  const Fill &Filled;
  Rewrite &R;
  const Program &P;
  const Body &B;
  const Expr *Value;
  /// How many places read an element, and the most loops around one.
  unsigned Reads = 0, DeepestRead = 0;
};

} // namespace

static std::optional<Fill> fillOf(const VarDecl *V, const FunctionDecl *F,
                                  const Program &P) {
  const Body &B = P.body(F);
  const Uses &U = usesOf(V, P);
  const Uses::Access *Write = U.firstWrite();
  if (!Write || Write->In != F || V->hasInit() || isa<ParmVarDecl>(V) ||
      !Write->E->getType()->isArithmeticType() ||
      llvm::count_if(U.Accesses, [](auto &A) { return A.Writes; }) != 1)
    return std::nullopt;
  Fill Found{.Assignment = asAssignment(B.user(Write->E))};
  const Expr *Part = Write->E;
  for (; const auto *Element = dyn_cast<ArraySubscriptExpr>(Part);
       Part = Element->getBase()->IgnoreImpCasts())
    Found.Counters.insert(Found.Counters.begin(),
                          namedVariable(Element->getIdx()));
  if (!Found.Assignment || namedVariable(Part) != V || Found.Counters.empty())
    return std::nullopt;

  std::set<const VarDecl *> Left(Found.Counters.begin(), Found.Counters.end());
  Found.Nest = Found.Assignment;
  for (const Stmt *Outer;
       (Outer = B.parent(Found.Nest)) != B.parent(declarationOf(V, P));
       Found.Nest = Outer) {
    if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Outer);
        isa_and_nonnull<FullExpr>(Outer) || (Block && Block->size() == 1))
      continue;
    auto Loop = asCountedLoop(Outer, F, P);
    if (!Loop || Loop->Loop->getBody() != Found.Nest ||
        Left.erase(Loop->Counter) == 0 ||
        declarationOf(Loop->Counter, P) != Loop->Loop->getInit() ||
        !declarationOf(Loop->Counter, P)->isSingleDecl() ||
        !isPure(Loop->Start, P) || !isPure(Loop->Test, P))
      return std::nullopt;
  }
  return Left.empty() && std::set(Found.Counters.begin(), Found.Counters.end())
                                 .size() == Found.Counters.size()
             ? std::optional(Found)
             : std::nullopt;
}

void Replacer::replaceRead(const Reference &Ref, unsigned Loops) {
  const Body &In = P.body(Ref.In);
  const Expr *E = Ref.E;
  for (size_t Dimension = 0; Dimension < Filled.Counters.size(); ++Dimension) {
    const Stmt *User = In.parent(E);
    while (isa_and_nonnull<ImplicitCastExpr>(User))
      User = In.parent(User);
    const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(User);
    if (!Element || Element->getLHS()->IgnoreImpCasts() != E ||
        !isPure(Element->getIdx(), P) ||
        Element->getRBracketLoc().isMacroID() ||
        Ref.E->getLocation().isMacroID())
      return R.refuse("it is used other than by reading an element");
    Span Before = R.span(E), Close = R.span(Element->getRBracketLoc());
    Source::Word Open = R.C.Text.wordAt(Before.File, Before.End);
    if (Open.Kind != tok::l_square)
      R.refuse("a subscript is spelled in an unusual way");
    R.replace({Before.File, Open.Offset, Open.end()},
              Dimension == 0 ? "(" : ", ");
    R.replace(Close, Dimension + 1 == Filled.Counters.size() ? ")" : "");
    E = Element;
  }
  if (!isLoad(In.user(E)))
    R.refuse("a reference to an element is kept");
  ++Reads;
  DeepestRead = std::max(DeepestRead, Loops + In.loopDepth(E));
}

/// The callee becomes a template, so that it can take the lambda.
void Replacer::passToCallee(const Reference &Ref, const Call &Site,
                            unsigned Loops) {
  const FunctionDecl *Callee = Site.Callee;
  ArrayRef<const Expr *> Arguments = Site.arguments();
  size_t Index = llvm::find_if(Arguments,
                               [&](const Expr *E) {
                                 return E->IgnoreImpCasts() == Ref.E;
                               }) -
                 Arguments.begin();
  if (!P.isOwn(Callee) || Index >= Callee->getNumParams() ||
      !Callee->hasBody() || Callee->getPreviousDecl() ||
      Callee->getMostRecentDecl() != Callee || isa<CXXMethodDecl>(Callee) ||
      Callee->isExternC() || Callee->isConstexpr() ||
      Callee->getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
      P.callsTo(Callee).size() != 1 ||
      llvm::count_if(usesOf(V, P).Calls,
                     [&](const Call &C) { return C.E == Site.E; }) != 1)
    return R.refuse("it is passed to a function that others use too");
  const ParmVarDecl *Parameter = Callee->getParamDecl(Index);
  requireChangeableSignature(Callee, R);
  requireSameAsTemplate(Callee, R);
  R.guard(
      format("a call of '{0}' with an array fails to build", nameOf(Callee)));
  R.claim(Callee);
  std::string Type = R.freshName("Elements", Callee);
  R.insertLinesInPlace(
      R.declaration(Callee->getEnclosingNamespaceContext(), Callee),
      format("template <class {0}>", Type), -1);
  R.replace(parameterSpan(Parameter, R),
            format("const {0} &{1}", Type, nameOf(Parameter)));
  if (Parameter->hasDefaultArg() || !Parameter->getIdentifier() ||
      P.firstSkippedIn(Callee))
    R.refuse("another build may declare or use its parameter differently");
  replaceUses(Parameter, Loops + P.body(Ref.In).loopDepth(Site.E));
}

void Replacer::replaceUses(const VarDecl *Array, unsigned Loops) {
  R.requireAllUsesSeen(Array);
  for (const Reference &Ref : P.referencesTo(Array)) {
    if (R.refused() ||
        (Array == V &&
         Filled.Assignment->getLHS()->getBeginLoc() == Ref.E->getLocation()))
      continue;
    const Body &In = P.body(Ref.In);
    auto Site = llvm::find_if(In.Calls, [&](const Call &C) {
      return llvm::any_of(C.arguments(), [&](const Expr *E) {
        return E->IgnoreImpCasts() == Ref.E;
      });
    });
    if (Ref.In != ownerOf(Array) ||
        (Array == V &&
         (!precedes(Filled.Nest, Ref.E, P) || B.within(Ref.E, Filled.Nest))))
      R.refuse("it is used before it is filled, or in a lambda");
    else if (Site != In.Calls.end())
      passToCallee(Ref, *Site, Loops);
    else
      replaceRead(Ref, Loops);
  }
}

/// The patch does not show this promise, so the user has to ask for the fix.
void Replacer::relyOnOtherCode() {
  R.declare(RestsOnPromise);
  R.need(AllowTuning);
  R.assume(format("the functions and macros that run while '{0}' is in use get "
                  "no side effects",
                  nameOf(V)));
}

/// Requires that nothing from the fill to the last read changes what the value
/// is computed from.
void Replacer::requireSameValue() {
  R.refuseFor(sideEffectOf(Value, P), "computing an element has side effects");
  // That array goes first; as a lambda, it shows what it is computed from.
  if (anyVariable(Value, [&](const VarDecl *Source) {
        return Source->getType()->isArrayType() && ownerOf(Source) &&
               fillOf(Source, ownerOf(Source), P);
      }))
    R.refuse("it is computed from another array that may be replaced");
  bool ReadsMemory = readsMemory(Value, P);
  if (runsOtherCode(Value, P))
    relyOnOtherCode();
  const auto *Block = cast<CompoundStmt>(B.parent(Filled.Nest));
  ArrayRef<Stmt *> Rest(llvm::find(Block->body(), Filled.Nest) + 1,
                        Block->body_end());
  while (!Rest.empty() && !refersTo(Rest.back(), V))
    Rest = Rest.drop_back();
  R.refuseFor(P.firstSkippedIn(F, R.C.Text.extent(Block->getSourceRange())),
              "another build may change its operands");
  FunctionSet Edited;
  for (const Call &Site : usesOf(V, P).Calls)
    if (!runsOtherCode(Site.Callee->getBody(), P))
      Edited.insert(Site.Callee);
  for (const Stmt *Statement : Rest) {
    // The last statement may store its result, since it has read all by then.
    const Stmt *Whole = isa<Expr>(Statement)
                            ? cast<Expr>(Statement)->IgnoreImplicit()
                            : Statement;
    auto MayChange = [&](const Stmt *S) {
      if (const Expr *Target = modifiedBy(S)) {
        const VarDecl *Changed = enclosingVariable(Target);
        bool IsPrivate = Changed && isAutomatic(Changed) &&
                         ownerOf(Changed) == F &&
                         !Changed->getType()->isReferenceType() &&
                         usesOf(Changed, P).isPrivate();
        // In another instantiation, a member may be a reference.
        IsPrivate &= !Changed || !Changed->getType()->isRecordType() ||
                     !P.variation().ofType(Changed);
        return (S != Whole || Statement != Rest.back()) &&
               (!Changed || refersTo(Value, Changed) ||
                (!IsPrivate && ReadsMemory));
      }
      const auto *Site = dyn_cast<CallExpr>(S);
      const auto *New = dyn_cast<CXXConstructExpr>(S);
      const FunctionDecl *Callee = Site  ? Site->getDirectCallee()
                                   : New ? New->getConstructor()
                                         : nullptr;
      bool MayBeOther = P.isOwn(Callee) && F->isTemplateInstantiation() &&
                        anyVariable(S, [&](const VarDecl *Passed) {
                          return P.variation().ofType(Passed);
                        });
      if (isIndirectCall(S) || MayBeOther ||
          (Callee && !isPure(representative(Callee), P)) ||
          (isLoad(S) &&
           cast<CastExpr>(S)->getSubExpr()->getType().isVolatileQualified()))
        return ReadsMemory;
      return isa<LambdaExpr>(S) ||
             (!isOrdinaryExpression(S) && !isOrdinaryStatement(S));
    };
    if (anyNode(Statement, MayChange))
      R.refuse("what an element is computed from may change before it is read");
    if (runsOtherCode(Statement, P, Edited))
      relyOnOtherCode();
  }
  if (ReadsMemory && !B.ImplicitCallees.empty())
    R.refuse("a destructor may change what an element is computed from");
}

/// The lambda copies the scalars that it reads, so a later edit that assigns to
/// one does not change the elements. The report names what else it relies on.
std::string Replacer::captures() {
  std::string List = "&";
  bool HasOtherOperand = readsMemory(Value, P);
  llvm::SmallPtrSet<const VarDecl *, 8> Seen(llvm::from_range, Filled.Counters);
  anyVariable(Value, [&](const VarDecl *Operand) {
    if (!Seen.insert(Operand).second || Operand->getType().isConstant(R.C.AST))
      return false;
    if (isAutomatic(Operand) && ownerOf(Operand) == F &&
        Operand->getType()->isScalarType() &&
        (Operand->hasInit() || isa<ParmVarDecl>(Operand)) &&
        !Operand->isParameterPack() &&
        llvm::all_of(P.referencesTo(Operand), [&](const Reference &Ref) {
          return !B.within(Ref.E, Value) ||
                 (Ref.E->getLocation().isFileID() && isLoad(B.user(Ref.E)));
        })) {
      List += ", " + nameOf(Operand);
      R.intend(Operand);
    } else {
      HasOtherOperand = true;
    }
    return false;
  });
  if (HasOtherOperand) {
    R.declare(RestsOnPromise);
    R.assume(
        format("what '{0}' is computed from stays the same until its last read",
               nameOf(V)));
  }
  return List;
}

void Replacer::run() {
  const Uses &U = usesOf(V, P);
  QualType Element = Filled.Assignment->getLHS()->getType();
  R.step(V->getLocation(), F);
  R.requireIntact(F);
  R.claim(F);
  if (!U.Escapes.empty() || U.Punned || U.IdentityMatters || B.HasLabel ||
      hasEntry(B.parent(Filled.Nest)) ||
      (F->isConstexpr() && !isLambdaCallOperator(F)) ||
      Element.isVolatileQualified() || V->hasAttrs() ||
      V->getStorageClass() != SC_None || !R.C.AST.getLangOpts().CPlusPlus11 ||
      isa<InitListExpr>(Value->IgnoreImplicit()) ||
      !isa<CompoundStmt>(B.parent(Filled.Nest)) ||
      anyNode(Value, [](const Stmt *S) {
        const auto *Ref = dyn_cast<DeclRefExpr>(S);
        return isa<LambdaExpr>(S) || readsFunctionName(S) ||
               (Ref && isa<BindingDecl>(Ref->getDecl()));
      }))
    return R.refuse("it cannot become a lambda");
  requireSameValue();
  replaceUses(V, 0);

  Declaration Array(declarationOf(V, P), R);
  Span Nest = R.statement(Filled.Nest), Spelled = R.span(Value);
  Strings Parameters;
  for (const VarDecl *Counter : Filled.Counters) {
    // Host compilers warn of a named parameter that is not used.
    std::string Parameter =
        Declaration(declarationOf(Counter, P), R)
            .spell(Counter, refersTo(Value, Counter) ? nameOf(Counter) : "");
    Parameters.push_back(StringRef(Parameter).rtrim().str());
    R.supersede(Counter);
  }
  if (R.refused())
    return;
  Span Header{Nest.File, Nest.Begin, Spelled.Begin},
      Trailer{Nest.File, Spelled.End, Nest.End};
  if (R.C.Text.text(Nest).contains('#') ||
      R.C.Text.text(Header).contains('/') ||
      R.C.Text.text(Trailer).contains('/') ||
      Array.of(V).Suffix.count('[') != Filled.Counters.size() ||
      llvm::any_of(Filled.Counters, [](const VarDecl *Counter) {
        return Counter->getType()->getContainedAutoType();
      }))
    return R.refuse(
        "its loops or its declaration hold more than the lambda can keep");
  // What only the loops' headers named would be left unused.
  if (anyVariable(Filled.Nest, [&](const VarDecl *Named) {
        return Named != V && !llvm::is_contained(Filled.Counters, Named) &&
               Named->hasLocalStorage() &&
               llvm::all_of(P.referencesTo(Named), [&](const Reference &Ref) {
                 return B.within(Ref.E, Filled.Nest) && !B.within(Ref.E, Value);
               });
      }))
    return R.refuse("a variable serves only as the bound of its loops");
  if (std::string Comment = Array.remove({V}, R); !Comment.empty())
    R.insertLinesInPlace(Nest, Comment);
  R.replace(Header, format("const auto {0} = [{4}]({1}) -> {2} {3} return ",
                           nameOf(V), llvm::join(Parameters, ", "),
                           Array.Specifiers, "{", captures()));
  R.replace(Trailer, "; };");

  // An element that is read many times is then computed many times.
  bool IsCostly = anyNode(Value, [&](const Stmt *S) {
    const auto *Op = dyn_cast<BinaryOperator>(S);
    return (isa<CallExpr>(S) &&
            !builtinReadBy(cast<CallExpr>(S)->getDirectCallee(), R.C.Text)) ||
           (Op && llvm::is_contained({BO_Div, BO_Rem}, Op->getOpcode()));
  });
  if (DeepestRead > B.loopDepth(Filled.Assignment) || (IsCostly && Reads > 1))
    R.need(AllowTuning);
  // In its new place, a product may fuse with other sums than before, even one
  // that a variable has passed on.
  if (anyNode(Value,
              [](const Stmt *S) {
                return isa<Expr>(S) && mayBeProduct(cast<Expr>(S)) &&
                       !isa<DeclRefExpr, CastExpr, ParenExpr>(S);
              }) ||
      mayBeProduct(Value))
    R.need(AllowNumerics);
  // nvcc may now know the value, and fold what is computed from it.
  if (!readsMemory(Value, P) &&
      llvm::any_of(P.referencesTo(V), [&](const Reference &Ref) {
        for (const Stmt *Use = Ref.E; isa_and_nonnull<Expr>(Use);
             Use = B.user(Use))
          if (const auto *Cast = dyn_cast<CastExpr>(Use);
              Cast && Cast->getCastKind() == CK_IntegralToFloating)
            return true;
        return R.C.AST.getBaseElementType(V->getType())->isRealFloatingType();
      }))
    R.need(AllowNumerics);
}

Rewrite computeWhereUsed(const VarDecl *V, const FunctionDecl *F,
                         CheckContext &C) {
  Rewrite R(C, "compute each element where it is used", RankLongSelect + 2);
  if (auto Filled =
          V->getType()->isArrayType() ? fillOf(V, F, C.P) : std::nullopt)
    Replacer(V, F, *Filled, R).run();
  return R;
}

} // namespace regfix
