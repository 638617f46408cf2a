//===- UnsetReads.cpp - Reads of locals that have no value ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Hazards/UnsetReads.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Ranges.h"
#include "regfix/Hazards/Hazards.h"
#include "clang/AST/RecordLayout.h"

namespace regfix {

/// Each part costs a walk through the function.
constexpr size_t MaxParts = 64;

namespace {

/// The numbers of the members and elements that lead to a part of a variable.
using Part = std::vector<int64_t>;
constexpr int64_t AnyElement = -1;

struct Event {
  const Stmt *At = nullptr;
  /// It may give a value, and needs none. Otherwise it reads.
  bool Sets = false;
  Part Of;
};

} // namespace

bool lacksInitializer(const VarDecl *V) {
  if (!isAutomatic(V) || V->isInvalidDecl() || V->isImplicit() ||
      !V->getIdentifier() || V->isExceptionVariable())
    return false;
  const auto *New = dyn_cast_or_null<CXXConstructExpr>(V->getInit());
  return !V->hasInit() || (New && New->getNumArgs() == 0 &&
                           V->getInitStyle() == VarDecl::CallInit &&
                           New->getParenOrBraceRange().isInvalid());
}

bool startsUnset(const VarDecl *V, const Program &P) {
  if (!lacksInitializer(V) || bytesOf(V->getType(), P.context()) == 0)
    return false;
  const auto *New = cast_or_null<CXXConstructExpr>(V->getInit());
  return !New || (New->getConstructor()->isTrivial() &&
                  !New->getConstructor()->getParent()->isEmpty());
}

/// Nothing where \p E is reached through a pointer or as another type.
static std::optional<Part> partOf(const Expr *E, const VarDecl *V,
                                  const Program &P) {
  Address Place = addressOf(E);
  if (Place.Root != V ||
      !Place.hasOnly(Address::Step::Member | Address::Step::Element))
    return std::nullopt;
  Part Numbers;
  bool IsRow = false;
  for (const Address::Step &S : llvm::reverse(Place.Steps)) {
    int64_t Number =
        S.Field ? S.Field->getFieldIndex()
                : constantValue(S.Index, P.context()).value_or(AnyElement);
    // An index may run on into the next row.
    if (IsRow && Number == AnyElement)
      Numbers.back() = AnyElement;
    Numbers.push_back(Number);
    IsRow = !S.Field;
  }
  return Numbers;
}

static bool mayOverlap(const Part &A, const Part &B) {
  return llvm::all_of(llvm::zip(A, B), [](auto Pair) {
    auto [X, Y] = Pair;
    return X == Y || X == AnyElement || Y == AnyElement;
  });
}

static bool sets(const Uses::Access &A, const Program &P) {
  return A.Writes && !isa_and_nonnull<CompoundAssignOperator, UnaryOperator>(
                         P.body(A.In).user(A.E));
}

/// Naming a static member reads nothing of the object.
static bool reads(const Uses::Access &A, const Program &P) {
  return A.Reads && !isa_and_nonnull<MemberExpr>(P.body(A.In).user(A.E));
}

/// Whether \p A is an access to \p V and no other variable, when \p Through is
/// the call that leads to it; null for none.
static bool reachesOnly(const Uses::Access &A, const VarDecl *V,
                        const Expr *Through, const Program &P) {
  return llvm::any_of(addressesOf(A, P), [&](const Address &Place) {
    return Place.Root == V &&
           (Place.Calls.empty() ? nullptr : Place.Calls.back().E) == Through;
  });
}

/// The node of \p Graph at which the use \p E takes effect.
static const Stmt *nodeUsing(const Expr *E, const Body &B,
                             const FlowGraph &Graph) {
  const Stmt *User = B.user(E);
  // The object of a member call is used by the call.
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(User);
      Member && isa<CXXMethodDecl>(Member->getMemberDecl()))
    User = B.user(User);
  return Graph.contains(User) ? User : E->IgnoreParens();
}

static std::vector<Event> eventsOf(const VarDecl *V, const FlowGraph &Graph,
                                   const Program &P) {
  const FunctionDecl *F = ownerOf(V);
  const Body &B = P.body(F);
  const Uses &U = usesOf(V, P);
  std::vector<Event> Events;
  for (const Uses::Access &A : U.Accesses)
    if (A.In == F &&
        (sets(A, P) ||
         (reads(A, P) && (partOf(A.E, V, P) || reachesOnly(A, V, nullptr, P)))))
      Events.push_back({nodeUsing(A.E, B, Graph), sets(A, P),
                        partOf(A.E, V, P).value_or(Part())});
  for (const Uses::Event &Escape : U.Escapes)
    if (Escape.In == F)
      Events.push_back({nodeUsing(Escape.E, B, Graph), true});
  for (const Call &C : U.Calls) {
    if (C.Caller != F)
      continue;
    const FunctionSet &Callees = P.reachableFrom(C.Callee);
    bool Reads = false, Sets = llvm::any_of(U.Escapes, [&](auto &Escape) {
                          return Callees.contains(Escape.In);
                        });
    for (const Uses::Access &A : U.Accesses) {
      if (!Callees.contains(A.In))
        continue;
      Sets |= sets(A, P);
      // The callee may be told not to look at it.
      Reads |= !Sets && !Reads && reads(A, P) &&
               llvm::all_of(guardsOf(A.E, P.body(A.In)),
                            [](const Guard &G) { return loopBody(G.Owner); }) &&
               reachesOnly(A, V, C.E, P);
    }
    if (Sets || Reads)
      Events.push_back({C.E, Sets});
  }
  return Events;
}

static bool shareVariable(const Expr *A, const Expr *B) {
  return anyVariable(A, [&](const VarDecl *V) { return refersTo(B, V); });
}

/// Whether all of \p Tests, in \p F, can be false at once. No is the answer
/// where they may depend on each other in a way that is not followed.
static bool canAllFail(ArrayRef<const Expr *> Tests, const FunctionDecl *F,
                       const Program &P) {
  if (llvm::all_of(Tests, [&](const Expr *A) {
        return llvm::none_of(Tests, [&](const Expr *B) {
          return A != B && shareVariable(A, B);
        });
      }))
    return true;
  // One integer is compared with constants, so the values next to those tell.
  const Expr *Subject = nullptr;
  std::vector<std::pair<BinaryOperatorKind, int64_t>> Comparisons;
  for (const Expr *Test : Tests) {
    const auto *Op = dyn_cast<BinaryOperator>(Test->IgnoreParenImpCasts());
    auto Limit = Op && Op->isComparisonOp()
                     ? constantValue(Op->getRHS(), P.context())
                     : std::nullopt;
    if (!Limit || !llvm::isInt<32>(*Limit) ||
        !Op->getLHS()->getType()->isIntegerType() ||
        Op->getLHS()->IgnoreParenImpCasts()->getType()->isEnumeralType() ||
        (Subject && !haveSameTree(Subject, Op->getLHS(), P)))
      return false;
    Subject = Op->getLHS();
    Comparisons.emplace_back(Op->getOpcode(), *Limit);
  }
  Range Possible = rangeOf(Subject, F, P).estimate();
  auto FailsAll = [&](int64_t Value) {
    // Few indices and modes are negative, whatever their type allows.
    return std::max(Possible.Low, 0.0) <= double(Value) &&
           double(Value) <= Possible.High &&
           llvm::none_of(Comparisons, [&](auto Comparison) {
             auto [Kind, Limit] = Comparison;
             return Value < Limit
                        ? llvm::is_contained({BO_LT, BO_LE, BO_NE}, Kind)
                    : Value > Limit
                        ? llvm::is_contained({BO_GT, BO_GE, BO_NE}, Kind)
                        : llvm::is_contained({BO_LE, BO_GE, BO_EQ}, Kind);
           });
  };
  return llvm::any_of(llvm::make_second_range(Comparisons), [&](int64_t Limit) {
    return FailsAll(Limit - 1) || FailsAll(Limit) || FailsAll(Limit + 1);
  });
}

/// The `if`, with any `else if` behind it, that decides alone whether \p Read
/// comes after one of \p Setters.
static const IfStmt *decidingIf(const Stmt *Read,
                                ArrayRef<const Stmt *> Setters,
                                const VarDecl *V, const Program &P) {
  const Body &B = P.body(ownerOf(V));
  const Stmt *Scope = B.parent(declarationOf(V, P));
  auto GuardsInScope = [&](const Stmt *S) {
    std::vector<Guard> Guards = guardsOf(S, B);
    llvm::erase_if(Guards, [&](auto &G) { return !B.within(G.Owner, Scope); });
    return Guards;
  };
  std::vector<Guard> OfFirst = GuardsInScope(Setters.front());
  const auto *If =
      OfFirst.empty() ? nullptr : dyn_cast<IfStmt>(OfFirst.back().Owner);
  if (!If || !GuardsInScope(Read).empty())
    return nullptr;
  std::vector<const Expr *> Tests;
  std::vector<const Stmt *> Arms = {If};
  while (const auto *Link = dyn_cast_or_null<IfStmt>(Arms.back())) {
    if (!Link->getCond() || Link->getCond()->isEvaluatable(P.context()))
      return nullptr;
    Tests.push_back(Link->getCond());
    Arms.back() = Link->getThen();
    Arms.push_back(Link->getElse());
  }
  std::set<const Stmt *> Setting;
  for (const Stmt *Setter : Setters) {
    auto Arm = llvm::find_if(
        Arms, [&](const Stmt *S) { return S && B.within(Setter, S); });
    if (Arm == Arms.end() ||
        GuardsInScope(Setter).front().Owner != B.parent(*Arm))
      return nullptr;
    Setting.insert(*Arm);
  }
  bool HasGap = llvm::any_of(Arms, [&](const Stmt *Arm) {
    return Arm ? !Setting.contains(Arm) && !mayStopThread(Arm, P) &&
                     !hasJump(Arm)
               : canAllFail(Tests, ownerOf(V), P);
  });

  // A jump or a guard elsewhere may test the same condition.
  auto IsTestedAround = [&](const Stmt *S) {
    return llvm::any_of(guardsOf(S, B), [&](const Guard &G) {
      return !loopBody(G.Owner) && llvm::any_of(Tests, [&](const Expr *Test) {
        return shareVariable(Test, G.Condition);
      });
    });
  };
  bool MayLeave = llvm::any_of(B.Nodes, [&](const Stmt *S) {
    bool Leaves =
        isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S) ||
        (isa<CallExpr, AsmStmt>(S) && mayStopThread(S, P) && IsTestedAround(S));
    return Leaves && precedes(S, Read, P) && !B.within(Read, S) &&
           !B.within(S, If) && (precedes(If, S, P) || IsTestedAround(S));
  });
  return HasGap && !MayLeave && !IsTestedAround(If) ? If : nullptr;
}

/// Whether the value of \p Read is copied to a local, passed or selected, and
/// may thus be dropped unseen: lanes with no value take part in a shuffle.
static bool isOnlyHandedOn(const Stmt *Read, const Body &B) {
  if (isa<CompoundAssignOperator, UnaryOperator>(Read))
    return false;
  const Stmt *User = Read;
  while (isa_and_nonnull<CastExpr>(User))
    User = B.user(User);
  const Expr *Target = User ? modifiedBy(User) : nullptr;
  return Target
             ? !isa<CompoundAssignOperator>(User) && enclosingVariable(Target)
             : !User || isa<CallExpr, CXXConstructExpr, InitListExpr, AsmStmt,
                            ConditionalOperator, DeclStmt>(User);
}

static std::vector<UnsetRead>
unsetReadsOfPart(const Part &Wanted, ArrayRef<Event> Events, const VarDecl *V,
                 const FlowGraph &Graph, const Program &P) {
  llvm::DenseMap<const Stmt *, bool> Sets;
  for (const Event &E : Events)
    if (E.Sets ? mayOverlap(E.Of, Wanted) : E.Of == Wanted)
      Sets[E.At] |= E.Sets;

  // A setter that only this instantiation rules out shows what was meant.
  const Stmt *Declaration = Graph.declaration(V);
  std::vector<const Stmt *> FirstSetters, FirstReads;
  Graph.walk(
      Declaration,
      [&](const Stmt *S) {
        auto Found = Sets.find(S);
        if (Found != Sets.end())
          (Found->second ? FirstSetters : FirstReads).push_back(S);
        return Found == Sets.end();
      },
      FlowGraph::EvenRuledOut);
  if (FirstReads.empty())
    return {};

  llvm::DenseSet<const Stmt *> AfterSetter;
  Graph.walk(
      FirstSetters,
      [&](const Stmt *S) {
        AfterSetter.insert(S);
        return S != Declaration;
      },
      FlowGraph::EvenRuledOut);
  std::vector<UnsetRead> Found;
  for (const Stmt *Read : FirstReads) {
    if (!Graph.canRun(Read))
      continue;
    if (!AfterSetter.contains(Read))
      Found.push_back({Read, UnsetRead::Certain});
    else if (const IfStmt *If = decidingIf(Read, FirstSetters, V, P);
             If && !isOnlyHandedOn(Read, P.body(ownerOf(V))))
      Found.push_back({Read, UnsetRead::AfterOneBranch, If});
    else
      Found.push_back({Read, UnsetRead::Conceivable});
  }
  return Found;
}

/// Whether anything but \p V itself gets to see its value.
static bool isObserved(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  return !U.Escapes.empty() ||
         llvm::any_of(U.Accesses, [&](const Uses::Access &A) {
           const Body &B = P.body(A.In);
           const Stmt *Whole = statementOf(A.E, B);
           const Expr *Target = modifiedBy(Whole);
           return reads(A, P) && !(Target && enclosingVariable(Target) == V &&
                                   B.isStatement(cast<Expr>(Whole)));
         });
}

std::optional<UnsetRead> unsetReadOf(const VarDecl *V, const Program &P) {
  if (!startsUnset(V, P))
    return std::nullopt;
  const FlowGraph &Graph = FlowGraph::of(ownerOf(V), P);
  if (!Graph.declaration(V) || !isObserved(V, P))
    return std::nullopt;
  std::vector<Event> Events = eventsOf(V, Graph, P);
  std::set<Part> Parts;
  for (const Event &E : Events) {
    if (E.Sets && !Graph.contains(E.At))
      return std::nullopt;
    if (!E.Sets && Parts.size() < MaxParts)
      Parts.insert(E.Of);
  }
  std::optional<UnsetRead> Best;
  for (const Part &Wanted : Parts)
    for (const UnsetRead &Read : unsetReadsOfPart(Wanted, Events, V, Graph, P))
      if (!Best || Read.Is > Best->Is ||
          (Read.Is == Best->Is && precedes(Read.At, Best->At, P)))
        Best = Read;
  return Best;
}

static const CXXConstructorDecl *constructorIn(const Expr *Init) {
  const auto *New = dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit());
  return New ? cast<CXXConstructorDecl>(representative(New->getConstructor()))
             : nullptr;
}

/// The members that the constructor \p F names; nothing if it may reach the
/// others too.
static std::optional<llvm::DenseSet<const Decl *>>
membersNamedBy(const CXXConstructorDecl *F, const Program &P) {
  const Body &B = P.body(F);
  if (B.HasErrors || F->isDelegatingConstructor() || P.firstSkippedIn(F))
    return std::nullopt;
  // A base may cast itself to the whole object.
  for (const CXXCtorInitializer *One : F->inits()) {
    const CXXConstructorDecl *Base = constructorIn(One->getInit());
    if (One->isBaseInitializer() &&
        (!Base || (!Base->isTrivial() && !membersNamedBy(Base, P))))
      return std::nullopt;
  }
  llvm::DenseSet<const Decl *> Named;
  for (const Stmt *S : B.Nodes) {
    if (!isa<CXXThisExpr>(S))
      continue;
    const auto *Member = dyn_cast_or_null<MemberExpr>(B.user(S));
    if (!Member || !isa<FieldDecl>(Member->getMemberDecl()))
      return std::nullopt;
    // `memset(&x, 0, 12)` sets the members after x too.
    if (operandOf(UO_AddrOf, B.user(Member)))
      return std::nullopt;
    Named.insert(Member->getMemberDecl());
  }
  return Named;
}

/// \p Part is the one that \p Init initialises.
static void addUnsetMembers(const Expr *Init, const UnsetMember &Part,
                            const Program &P, std::vector<UnsetMember> &To) {
  const auto *New = dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit());
  if (!New || New->requiresZeroInitialization())
    return;
  const CXXConstructorDecl *Called = constructorIn(New);
  const CXXRecordDecl *Class = Called->getParent();
  if (Called->isTrivial()) {
    if (Called->isDefaultConstructor() && Part.Field)
      To.push_back(Part);
    return;
  }
  auto Named = membersNamedBy(Called, P);
  if (!Named || Class->isUnion() || Class->isInvalidDecl() ||
      (Part.Field && New->getType()->isArrayType()))
    return;

  const ASTRecordLayout &Layout = P.context().getASTRecordLayout(Class);
  llvm::DenseMap<const Decl *, const Expr *> Initializers;
  for (const CXXCtorInitializer *One : Called->inits()) {
    if (One->isAnyMemberInitializer())
      Initializers[One->getAnyMember()] = One->getInit();
    else if (!One->isBaseVirtual())
      addUnsetMembers(
          One->getInit(),
          {nullptr, Part.Path,
           Part.Offset + Layout
                             .getBaseClassOffset(
                                 One->getBaseClass()->getAsCXXRecordDecl())
                             .getQuantity()},
          P, To);
  }
  for (const FieldDecl *Field : Class->fields()) {
    if (Field->isBitField() || !Field->getIdentifier() ||
        Field->isZeroSize(P.context()) || Named->contains(Field))
      continue;
    UnsetMember Member{Field, Part.Path + "." + nameOf(Field),
                       Part.Offset + (P.context().getFieldOffset(Field) / 8)};
    if (Initializers.contains(Field))
      addUnsetMembers(Initializers[Field], Member, P, To);
    else
      To.push_back(std::move(Member));
  }
}

std::vector<UnsetMember> unsetMembersOf(const VarDecl *V, const Program &P) {
  std::vector<UnsetMember> All;
  if (isAutomatic(V) && !V->isInvalidDecl() && !V->isImplicit() &&
      V->getIdentifier() && !V->getType()->isReferenceType() &&
      !V->getType().isConstant(P.context()) && V->getInit())
    addUnsetMembers(V->getInit(), {}, P, All);
  return All;
}

/// Whether a branch of `if constexpr` that this instantiation drops names \p V.
/// The other instantiations then show whether it is used rightly.
static bool isNamedInDroppedBranch(const VarDecl *V, const Program &P) {
  Source &Text = P.source();
  return llvm::any_of(P.body(ownerOf(V)).Discarded, [&](SourceRange Branch) {
    return !Text.spellingsOf(nameOf(V), Text.extent(Branch)).empty();
  });
}

static Hazard describe(const VarDecl *V, const UnsetRead &Read,
                       const Program &P) {
  bool IsCertain = Read.Is == UnsetRead::Certain;
  Hazard H{.Where = V->getLocation(),
           .In = ownerOf(V),
           .Variable = V,
           .Message = format(IsCertain ? "'{0}' is read before it is set"
                                       : "'{0}' is read but not always set",
                             nameOf(V)),
           .DependsOnLayout = IsCertain,
           .ShownBy = ProbeKind::Fill};
  if (Read.Branching)
    H.Notes.push_back(noteAt(Read.Branching->getIfLoc(),
                             isa_and_nonnull<IfStmt>(Read.Branching->getElse())
                                 ? "only some branches of this 'if' set it"
                                 : "only one branch of this 'if' sets it",
                             P));
  H.Notes.push_back(noteAt(Read.At->getBeginLoc(), "it is read here", P));
  H.Notes.push_back(noteAt(H.Where, "give it a first value", P));
  return H;
}

// int sum; for (...) sum += x[i];
void findUnsetLocals(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions())
    for (const VarDecl *V : P.body(F).Locals)
      if (auto Read = unsetReadOf(V, P); Read &&
                                         Read->Is != UnsetRead::Conceivable &&
                                         !isNamedInDroppedBranch(V, P))
        To.push_back(describe(V, *Read, P));
}

} // namespace regfix
