//===- UnsetReads.cpp - Reads of locals that have no value ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Hazards/UnsetReads.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Uses.h"
#include "clang/AST/Attr.h"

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
  if (!V->hasLocalStorage() || V->hasAttr<CUDASharedAttr>() ||
      V->isInvalidDecl() || V->isImplicit() || !V->getIdentifier() ||
      V->isExceptionVariable())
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
  E = E->IgnoreParens();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
      Cast && llvm::is_contained({CK_NoOp, CK_ArrayToPointerDecay},
                                 Cast->getCastKind()))
    return partOf(Cast->getSubExpr(), V, P);
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    return Ref->getDecl() == V ? std::optional(Part()) : std::nullopt;
  std::optional<Part> Outer;
  int64_t Number = AnyElement;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    Outer = partOf(Element->getBase(), V, P);
    Number = constantValue(Element->getIdx(), P.context()).value_or(AnyElement);
    // An index may run on into the next row.
    if (isa<ArraySubscriptExpr>(Element->getBase()->IgnoreParenImpCasts()) &&
        Outer && Number == AnyElement)
      Outer->back() = AnyElement;
  } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field || Field->getParent()->isUnion())
      return std::nullopt;
    Outer = partOf(Member->getBase(), V, P);
    Number = Field->getFieldIndex();
  }
  if (Outer)
    Outer->push_back(Number);
  return Outer;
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

/// The `if` that decides alone whether \p Read comes after one of \p Setters.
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
  const IfStmt *If = nullptr;
  for (const Stmt *Setter : Setters) {
    std::vector<Guard> Guards = GuardsInScope(Setter);
    if (Guards.size() != 1 || (If && If != Guards.front().Owner))
      return nullptr;
    If = dyn_cast<IfStmt>(Guards.front().Owner);
    if (!If)
      return nullptr;
  }
  // A jump in between may test the same condition again.
  bool MayLeave = llvm::any_of(B.Nodes, [&](const Stmt *S) {
    return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S) &&
           precedes(If, S, P) && precedes(S, Read, P) && !B.within(Read, S);
  });
  return GuardsInScope(Read).empty() && !MayLeave &&
                 !If->getCond()->isEvaluatable(P.context())
             ? If
             : nullptr;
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

std::optional<UnsetRead> unsetReadOf(const VarDecl *V, const FlowGraph &Graph,
                                     const Program &P) {
  if (!startsUnset(V, P) || !Graph.declaration(V) || !isObserved(V, P))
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

} // namespace regfix
