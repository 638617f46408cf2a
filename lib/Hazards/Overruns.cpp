//===- Overruns.cpp - Accesses that provably leave their array ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Hazards/Overruns.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Hazards/Hazards.h"
#include "clang/AST/Attr.h"

namespace regfix {

constexpr unsigned MaxCallDepth = 5, MaxCallers = 8, MaxBoundSteps = 256;

namespace {

using Value = std::optional<int64_t>;

/// The least and the greatest value, each only if it does occur.
struct Extremes {
  Value Low, High;

  bool isConstant() const { return Low && Low == High; }
};

/// Evaluates the terms of one address.
class ExtremeFinder {
public:
  ExtremeFinder(ArrayRef<Call> Calls, const Program &P) : Calls(Calls), P(P) {}

  Extremes of(const Site &At, unsigned Depth);
  /// Whether no condition or jump can keep \p Access from the extremes.
  bool areReachedBy(const Site &Access) const;

  /// Those whose counters were used.
  std::vector<CountedLoop> Loops;
  /// A longer chain of calls would tell more.
  bool NeedsCaller = false;
  /// An extreme occurs only if the data ends a loop in its first round.
  bool NeedsEarlyExit = false;

private:
  Extremes ofOperand(const Site &At, unsigned Depth);
  Extremes ofScaling(const BinaryOperator *Op, const FunctionDecl *In,
                     unsigned Depth);
  Extremes ofVariable(const VarDecl *V, const Site &At, unsigned Depth);
  Extremes ofCounter(const CountedLoop &Loop, const FunctionDecl *In,
                     unsigned Depth);
  Extremes ofCounterAfterLoop(const VarDecl *V, const Site &At, unsigned Depth);
  Extremes ofThreadIndex(unsigned Axis);
  bool passesGuards(const Site &At, unsigned Depth) const;
  bool variesWithLoops(const Expr *E, const Stmt *Owner,
                       const FunctionDecl *In) const;

  ArrayRef<Call> Calls;
  const Program &P;
  /// Extremes add up only if nothing counts twice.
  std::set<unsigned> ThreadIndices;
  llvm::DenseSet<const Expr *> KnownEnds;
  unsigned Steps = 0;
};

} // namespace

/// Values stay so small that no product of two can overflow.
static Value bounded(Value V) {
  return V && llvm::isInt<31>(*V) ? V : std::nullopt;
}

static Value plus(Value A, Value B) {
  return A && B ? bounded(*A + *B) : std::nullopt;
}

static Extremes plus(const Extremes &A, const Extremes &B) {
  return {plus(A.Low, B.Low), plus(A.High, B.High)};
}

static Extremes times(Extremes Of, int64_t Factor) {
  for (Value *End : {&Of.Low, &Of.High})
    *End = *End && llvm::isInt<33>(Factor) ? bounded(**End * Factor)
                                           : std::nullopt;
  return Factor < 0 ? Extremes{Of.High, Of.Low} : Of;
}

/// A quotient, or a product with a factor that only the calls make constant.
Extremes ExtremeFinder::ofScaling(const BinaryOperator *Op,
                                  const FunctionDecl *In, unsigned Depth) {
  if (Op->getOpcode() != BO_Mul && Op->getOpcode() != BO_Div &&
      !Op->isShiftOp())
    return {};
  Extremes L = of({Op->getLHS(), In}, Depth), R = of({Op->getRHS(), In}, Depth);
  if (Op->getOpcode() == BO_Mul && L.isConstant())
    std::swap(L, R);
  if (!R.isConstant() || (Op->isShiftOp() && (*R.Low < 0 || *R.Low > 30)))
    return {};
  int64_t Amount = Op->isShiftOp() ? int64_t(1) << *R.Low : *R.Low;
  if (Op->getOpcode() == BO_Mul || Op->getOpcode() == BO_Shl)
    return times(L, Amount);
  for (Value *End : {&L.Low, &L.High})
    *End = *End >= 0 && Amount > 0 ? Value(**End / Amount) : std::nullopt;
  return L;
}

/// Whether a test of the counter of \p Loop may end the thread, as in
/// `if (i == 4) __trap()`.
static bool stopsAtSomeCount(const CountedLoop &Loop, const Program &P) {
  return anyNode(Loop.Loop->getBody(), [&](const Stmt *S) {
    // A callee that only gets an element cannot test the counter.
    const auto *Site = dyn_cast<CallExpr>(S);
    auto PassesCounter = [&](const Expr *Argument) {
      return !isa<ArraySubscriptExpr>(Argument->IgnoreParenCasts()) &&
             refersTo(Argument, Loop.Counter);
    };
    return (Site ? llvm::any_of(Site->arguments(), PassesCounter)
                 : isa<IfStmt, ConditionalOperator>(S) &&
                       refersTo(S, Loop.Counter)) &&
           mayStopThread(S, P);
  });
}

Extremes ExtremeFinder::ofCounter(const CountedLoop &Loop,
                                  const FunctionDecl *In, unsigned Depth) {
  BinaryOperatorKind Test = Loop.Test->getOpcode();
  bool Rises = Loop.Step > 0;
  bool Includes = Test == (Rises ? BO_LE : BO_GE);
  if (Loop.Step == 0 || (!Includes && Test != (Rises ? BO_LT : BO_GT)) ||
      hasJump(Loop.Loop->getBody()) || stopsAtSomeCount(Loop, P) ||
      llvm::any_of(Loops, [&](auto &Known) { return Known.Loop == Loop.Loop; }))
    return {};
  Loops.push_back(Loop);
  // A falling loop is a rising one with the signs changed.
  int Sign = Rises ? 1 : -1;
  auto End = [&](const Expr *E) {
    Extremes Found = times(of({E, In}, Depth), Sign);
    if (Found.Low || Found.High)
      KnownEnds.insert(E);
    return Found;
  };
  Extremes Start = End(Loop.Start), Bound = End(Loop.bound());
  Value Last = plus(Bound.High, Includes ? 0 : -1);
  if (Start.Low && Last && *Last < *Start.Low)
    return {};
  if (int64_t Step = std::abs(Loop.Step); Step != 1)
    Last = Last && Start.isConstant()
               ? Value(*Last - ((*Last - *Start.Low) % Step))
               : std::nullopt;
  return times({Start.Low, Last}, Sign);
}

/// for (n = 0; n < 4; ++n) if (list[n] < 0) break;  last = list[n - 1];
Extremes ExtremeFinder::ofCounterAfterLoop(const VarDecl *V, const Site &At,
                                           unsigned Depth) {
  const Body &B = P.body(At.In);
  auto Counted = [&](const Stmt *S) {
    auto Loop = asCountedLoop(S, At.In, P);
    return Loop && Loop->Counter == V && precedes(S, At.E, P) ? Loop
                                                              : std::nullopt;
  };
  std::optional<CountedLoop> Last;
  for (const Stmt *S : B.Nodes)
    if (auto Loop = Counted(S); Loop && (!Last || precedes(Last->Loop, S, P)))
      Last = Loop;
  if (!Last || Last->Step <= 0 || !hasJump(Last->Loop->getBody()))
    return {};
  // A test or a new value behind the loop may rule its start out.
  auto IsBetween = [&](const Stmt *S) {
    return precedes(Last->Loop, S, P) && !B.within(S, Last->Loop) &&
           precedes(S, At.E, P);
  };
  if (llvm::any_of(guardsOf(At.E, B),
                   [&](auto &G) { return refersTo(G.Condition, V); }) ||
      llvm::any_of(B.Nodes, [&](const Stmt *S) {
        const auto *If = dyn_cast<IfStmt>(S);
        return IsBetween(S) && ((If && refersTo(If->getCond(), V)) ||
                                usesOf(V, P).isWrittenIn(S, B));
      }))
    return {};
  NeedsEarlyExit = true;
  return {.Low = of({Last->Start, At.In}, Depth).Low};
}

Extremes ExtremeFinder::ofVariable(const VarDecl *V, const Site &At,
                                   unsigned Depth) {
  if (!isAutomatic(V) || ownerOf(V) != At.In || !V->getType()->isIntegerType())
    return {};
  if (auto Loop = loopCounting(V, At.E, At.In, P))
    return ofCounter(*Loop, At.In, Depth);
  for (const Definition &D : visibleDefinitionsOf(V, P).ifNeverAssigned()) {
    if (!D.Passing)
      return of(D, Depth);
    if (Depth == Calls.size())
      NeedsCaller = true;
    else if (D.Passing->E == Calls[Depth].E)
      return of(D, Depth + 1);
  }
  return ofCounterAfterLoop(V, At, Depth);
}

Extremes ExtremeFinder::ofThreadIndex(unsigned Axis) {
  if (!ThreadIndices.insert(Axis).second)
    return {};
  const auto *Launch =
      llvm::find_if(Calls, [](const Call &C) { return C.launch() != nullptr; });
  if (Launch == Calls.end()) {
    NeedsCaller = true;
    return {.Low = 0};
  }
  auto Block = blockShapeOf(*Launch, P);
  Extremes Threads = Block && Block->Axes[Axis].size() == 1
                         ? of({Block->Axes[Axis][0], Launch->Caller},
                              Launch - Calls.data() + 1)
                         : Extremes();
  return {0, plus(Threads.High, -1)};
}

Extremes ExtremeFinder::ofOperand(const Site &At, unsigned Depth) {
  if (const auto *Op = dyn_cast<BinaryOperator>(At.E))
    return ofScaling(Op, At.In, Depth);
  if (auto Read = asBuiltinRead(At.E, P.source());
      Read && Read->Of == BuiltinVariable::ThreadIdx)
    return ofThreadIndex(Read->Axis);
  const VarDecl *V = namedVariable(dyn_cast<DeclRefExpr>(At.E));
  return V ? ofVariable(V, At, Depth) : Extremes();
}

Extremes ExtremeFinder::of(const Site &At, unsigned Depth) {
  if (++Steps > MaxBoundSteps ||
      !At.E->getType()->isIntegralOrEnumerationType())
    return {};
  LinearForm Form = formOf(At.E, P);
  Extremes Sum{bounded(Form.Constant), bounded(Form.Constant)};
  for (const auto &[Key, T] : Form.Terms)
    Sum = plus(Sum, times(ofOperand({T.Operand, At.In}, Depth), T.Factor));
  return Sum;
}

/// Whether \p E, a part of \p Owner, may differ between the rounds of a loop
/// whose counter was used.
bool ExtremeFinder::variesWithLoops(const Expr *E, const Stmt *Owner,
                                    const FunctionDecl *In) const {
  const Body &B = P.body(In);
  return llvm::any_of(Loops, [&](const auto &Used) {
    const ForStmt *Loop = Used.Loop;
    auto Varies = [&](const VarDecl *V) {
      return V->hasLocalStorage() && (!usesOf(V, P).isConstant() ||
                                      B.within(declarationOf(V, P), Loop));
    };
    return Loop != Owner && B.within(Owner, Loop) && anyVariable(E, Varies);
  });
}

bool ExtremeFinder::passesGuards(const Site &At, unsigned Depth) const {
  const Body &B = P.body(At.In);
  // Code for several sizes tests its size, often in ways that are not followed.
  bool AnyGuardCounts =
      !runsOnDevice(At.In)
          ? At.In->isTemplateInstantiation()
          : (Depth < Calls.size() || !ThreadIndices.empty() ||
             (Loops.empty() && At.In->isTemplateInstantiation()));
  if (AnyGuardCounts && llvm::any_of(B.Nodes, [&](const Stmt *S) {
        return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S) &&
               precedes(S, At.E, P) && !B.within(At.E, S);
      }))
    return false;

  return llvm::all_of(guardsOf(At.E, B), [&](const Guard &G) {
    auto Varies = [&](const Expr *E) {
      return variesWithLoops(E, G.Owner, At.In);
    };
    auto Loop = asCountedLoop(G.Owner, At.In, P);
    if (!Loop)
      return !G.Condition || G.Condition->isEvaluatable(P.context()) ||
             (!AnyGuardCounts && !Varies(G.Condition));
    if (llvm::any_of(Loops, [&](auto &L) { return L.Loop == G.Owner; }))
      return llvm::all_of(std::array{Loop->Start, Loop->bound()}, [&](auto *E) {
        return KnownEnds.contains(E) || (ThreadIndices.empty() && !Varies(E));
      });
    ExtremeFinder Other(Calls, P);
    if (Other.of({Loop->Start, At.In}, Depth).isConstant() &&
        Other.of({Loop->bound(), At.In}, Depth).isConstant())
      return ExtremeFinder(Calls, P)
          .ofCounter(*Loop, At.In, Depth)
          .Low.has_value();
    return !AnyGuardCounts && !Varies(Loop->Start) && !Varies(Loop->bound());
  });
}

bool ExtremeFinder::areReachedBy(const Site &Access) const {
  for (auto [Below, C] : llvm::enumerate(Calls))
    if (!passesGuards({C.E, C.Caller}, Below + 1))
      return false;
  return passesGuards(Access, 0) && canRun(Access.E, Access.In, Calls, P);
}

static std::optional<Overrun> overrunAt(const Address &Place,
                                        const Site &Access, const Program &P) {
  const ValueDecl *Array = Place.Root;
  ArrayRef<Address::Step> Steps = Place.Steps;
  // Subscripts right behind a member array have to stay within that.
  const auto *Member = llvm::find_if_not(Steps, [](const Address::Step &S) {
    return S.Is & (Address::Step::Element | Address::Step::StdArrayElement);
  });
  if (Member != Steps.end() && Member->Is == Address::Step::Member &&
      Member->Field->getType()->isConstantArrayType()) {
    Array = Member->Field;
    Steps = {Steps.begin(), Member};
  }
  int64_t Bytes = bytesOf(Array->getType(), P.context());
  int64_t Element = bytesOf(Access.E->getType(), P.context());
  if (Bytes == 0 || Element == 0 ||
      llvm::none_of(Steps, [](auto &S) { return S.Index; }))
    return std::nullopt;

  ExtremeFinder Finder(Place.Calls, P);
  Extremes Offset{0, 0};
  for (const Address::Step &S : Steps) {
    Extremes Count =
        S.Index ? Finder.of({S.Index, S.In}, S.Depth) : Extremes{1, 1};
    Offset = plus(Offset, times(Count, S.bytes(P.context())));
  }
  Value Outside = Offset.High && *Offset.High >= Bytes ? Offset.High
                  : Offset.Low && *Offset.Low < 0      ? Offset.Low
                                                       : std::nullopt;
  if (Outside && Finder.areReachedBy(Access))
    return Overrun{Place,
                   Array,
                   llvm::divideFloorSigned(*Outside, Element),
                   Bytes / Element,
                   Finder.Loops,
                   Finder.NeedsEarlyExit};

  if (!Finder.NeedsCaller || Place.Calls.size() == MaxCallDepth)
    return std::nullopt;
  const FunctionDecl *Outermost =
      Place.Calls.empty() ? Access.In : Place.Calls.back().Caller;
  if (!runsOnDevice(Outermost))
    return std::nullopt;
  for (const Call &C : P.callsTo(Outermost).take_front(
           std::max(MaxCallers >> Place.Calls.size(), 1U))) {
    Address InCaller = Place;
    InCaller.Calls.push_back(C);
    if (C.Caller && (C.launch() || runsOnDevice(C.Caller)))
      if (auto Found = overrunAt(InCaller, Access, P))
        return Found;
  }
  return std::nullopt;
}

std::optional<Overrun> overrunOf(const Site &Access, const Program &P) {
  if (Access.E->getType()->isArrayType() || !isAccessed(Access, P))
    return std::nullopt;
  for (const Address &Place : addressesOf(Access, P))
    if (Place.Root->hasLocalStorage() ||
        (Place.Root->hasAttr<CUDASharedAttr>() &&
         !Place.Root->hasExternalStorage()))
      if (auto Found = overrunAt(Place, Access, P))
        return Found;
  return std::nullopt;
}

static Hazard describe(const Site &Access, const Overrun &Found,
                       const Program &P) {
  Hazard H{.Where = Access.E->getBeginLoc(),
           .In = Access.In,
           .Variable = Found.Place.Root,
           .Message =
               format("index {0} {1} {2} of '{3}', which has {4}", Found.Index,
                      Found.DependsOnData ? "can occur, and is" : "is",
                      Found.Index < 0 ? "before the start" : "past the end",
                      nameOf(Found.Array), counted(Found.Elements, "element")),
           .DependsOnLayout = true,
           .DependsOnData = Found.DependsOnData,
           .ShownBy = ProbeKind::Bounds};
  if (!Found.Loops.empty())
    H.Notes.push_back(noteAt(Found.Loops.front().Test->getOperatorLoc(),
                             "this loop takes the index there", P));
  noteCalls(Found.Place.Calls, H, P);
  H.Notes.push_back(noteAt(Found.Array->getLocation(),
                           Found.Index < 0
                               ? "keep the index within it"
                               : "keep the index within it, or make it larger",
                           P));
  return H;
}

// int a[12]; for (int i = first; i <= 12; ++i) sum += a[i];
void findOverruns(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    for (const Stmt *S : P.body(F).Nodes) {
      if (!asSubscript(S, F) && !operandOf(UO_Deref, S))
        continue;
      Site Access{cast<Expr>(S), F};
      if (auto Found = overrunOf(Access, P))
        To.push_back(describe(Access, *Found, P));
    }
  }
}

} // namespace regfix
