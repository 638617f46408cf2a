//===- LaneExchanges.cpp - Shared memory used without a barrier -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Hazards/LaneExchanges.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Hazards/Hazards.h"
#include "llvm/ADT/MapVector.h"

namespace regfix {

constexpr int64_t WarpSize = 32;
constexpr unsigned MaxExchangeDepth = 4;
/// Of one variable in one function; the work is quadratic in them.
constexpr size_t MaxAccesses = 400;

static int64_t laneStride(const LinearForm &Form, const Program &P,
                          unsigned Depth = 0);

/// Whether \p E grows by one from each lane to the next.
static bool countsLanes(const Expr *E, const Program &P, unsigned Depth = 0) {
  auto Counts = [&](const Expr *Other) {
    return Depth < MaxExchangeDepth &&
           laneStride(expandedFormOf(Other, P), P, Depth + 1) == 1;
  };
  if (const auto *Op = dyn_cast<BinaryOperator>(E)) {
    auto Amount = constantValue(Op->getRHS(), P.context());
    return ((Op->getOpcode() == BO_And && Amount == WarpSize - 1) ||
            (Op->getOpcode() == BO_Rem && Amount == WarpSize)) &&
           Counts(Op->getLHS());
  }
  if (const auto *C = dyn_cast<CallExpr>(E))
    return C->getDirectCallee() &&
           nameOf(C->getDirectCallee()) == "thread_rank";
  if (const auto *V = dyn_cast_or_null<ParmVarDecl>(namedVariable(E))) {
    auto Arguments = visibleDefinitionsOf(V, P).ifNeverAssigned();
    return !Arguments.empty() && V->getType()->isIntegerType() &&
           Counts(Arguments.front().E);
  }
  return asBuiltinRead(E, P.source()) ==
         BuiltinRead{BuiltinVariable::ThreadIdx};
}

static int64_t laneStride(const LinearForm &Form, const Program &P,
                          unsigned Depth) {
  int64_t Stride = 0;
  for (const auto &[Key, T] : Form.Terms)
    if (llvm::isInt<32>(T.Factor) && countsLanes(T.Operand, P, Depth))
      Stride += T.Factor;
  return Stride;
}

/// Whether \p E has one value in all threads of a block.
static bool isUniform(const Expr *E, const Program &P, unsigned Depth = 0) {
  return !anyNode(E, [&](const Stmt *S) {
    const auto *Node = dyn_cast<Expr>(S);
    if (!Node || isa<ArraySubscriptExpr, CXXThisExpr>(Node))
      return true;
    if (const auto *C = dyn_cast<CallExpr>(Node))
      return builtinReadBy(C->getDirectCallee(), P.source())
                 .value_or(BuiltinVariable::ThreadIdx) ==
             BuiltinVariable::ThreadIdx;
    const VarDecl *V = namedVariable(dyn_cast<DeclRefExpr>(Node));
    if (!V || !V->hasLocalStorage())
      return false;
    const Uses &U = usesOf(V, P);
    if (isa<ParmVarDecl>(V))
      return !isKernel(ownerOf(V)) || !U.isConstant();
    // A loop's counter may change, as long as it does so by constants.
    return Depth == MaxExchangeDepth || !U.isPrivate() || !V->getInit() ||
           !isUniform(V->getInit(), P, Depth + 1) ||
           (U.firstWrite() &&
            llvm::any_of(U.Accesses, [&](const Uses::Access &A) {
              const Body &B = P.body(A.In);
              return A.Writes && !asCountedLoop(B.user(B.user(A.E)), A.In, P);
            }));
  });
}

/// `lane < 16` gives 16, and so does `lane >= 16` where that \p Fails.
static std::optional<int64_t> laneLimit(const Expr *Condition, const Program &P,
                                        bool Fails = false) {
  if (const Expr *Value = onlyValueOf(namedVariable(Condition), P))
    Condition = Value;
  const auto *Test = dyn_cast<BinaryOperator>(Condition->IgnoreParenImpCasts());
  if (!Test || !Test->isRelationalOp())
    return std::nullopt;
  BinaryOperatorKind Kind =
      Fails ? BinaryOperator::negateComparisonOp(Test->getOpcode())
            : Test->getOpcode();
  if (Kind != BO_LT && Kind != BO_LE)
    return std::nullopt;
  LinearForm Form =
      expandedFormOf(Test->getLHS(), P) - expandedFormOf(Test->getRHS(), P);
  if (Form.Terms.size() != 1 || laneStride(Form, P) != 1 ||
      !llvm::isInt<32>(Form.Constant))
    return std::nullopt;
  return (Kind == BO_LE) - Form.Constant;
}

bool isReachedByWholeWarp(const Stmt *S, const FunctionDecl *In,
                          const Program &P) {
  const Body &B = P.body(In);
  return isKernel(In) &&
         llvm::none_of(B.Nodes,
                       llvm::IsaPred<BreakStmt, ContinueStmt, GotoStmt>) &&
         llvm::all_of(guardsOf(S, B), [&](const Guard &G) {
           return !G.Condition || isUniform(G.Condition, P) ||
                  laneLimit(G.Condition, P) == WarpSize;
         });
}

/// Whether \p S, by itself, orders memory among lanes or may do so.
static bool isBarrierItself(const Stmt *S, const Program &P) {
  auto Suggests = [](StringRef Text) {
    return llvm::any_of(std::array{"sync", "bar.", "_bar", "membar", "fence"},
                        [&](StringRef Word) { return Text.contains(Word); });
  };
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    return Asm->getNumClobbers() != 0 || Suggests(Asm->getAsmString());
  const auto *C = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = C ? C->getDirectCallee() : nullptr;
  if (!Callee)
    return C != nullptr;
  if (Callee->isImplicit() || !P.isOwn(representative(Callee)))
    return Suggests(nameOf(Callee));
  return !Callee->isTrivial() && P.body(representative(Callee)).HasErrors;
}

/// Whether a loop around \p S changes a local that \p E names.
static bool changesInLoopAround(const Expr *E, const Stmt *S, const Body &B,
                                const Program &P) {
  return llvm::any_of(guardsOf(S, B), [&](const Guard &G) {
    return loopBody(G.Owner) && anyVariable(E, [&](const VarDecl *V) {
             return isAutomatic(V) && usesOf(V, P).isWrittenIn(G.Owner, B);
           });
  });
}

namespace {

struct SharedAccess : Uses::Access {
  LinearForm Form;
  /// The node of the flow graph that makes it.
  const Stmt *Node = nullptr;
};

/// Pairs the accesses of one function.
class ExchangeFinder {
public:
  ExchangeFinder(const FunctionDecl *F, const Program &P);

  void addExchanges(const VarDecl *Shared, ArrayRef<Uses::Access> All,
                    std::vector<LaneExchange> &To) const;

private:
  bool isOwnElement(const SharedAccess &A, const SharedAccess &Other) const;
  bool isEvident(const SharedAccess &Write, const SharedAccess &Read,
                 ArrayRef<SharedAccess> All) const;
  bool readsNeighbour(const SharedAccess &Write, const SharedAccess &Read,
                      int64_t Lanes) const;
  bool leavesRow(const SharedAccess &Write, int64_t Lanes) const;
  bool writesEveryRow(const SharedAccess &Write) const;
  bool isHalvedOrDoubled(const Expr *Distance, const Stmt *Around) const;
  bool isOneStep(const SharedAccess &Write, const SharedAccess &Read,
                 const Expr *Distance) const;

  const FunctionDecl *F;
  const Program &P;
  const Body &B;
  const FlowGraph &Graph;
  llvm::DenseSet<const Stmt *> Barriers;
  /// One that the flow graph does not show, as in a destructor.
  bool HasHiddenBarrier = false;
};

} // namespace

ExchangeFinder::ExchangeFinder(const FunctionDecl *F, const Program &P)
    : F(F), P(P), B(P.body(F)), Graph(FlowGraph::of(F, P)) {
  auto IsBarrier = [&](const Stmt *S) { return isBarrierItself(S, P); };
  Barriers.insert_range(llvm::make_filter_range(B.Nodes, IsBarrier));
  auto ReachesBarrier = [&](const FunctionDecl *Callee) {
    return llvm::any_of(P.reachableFrom(Callee), [&](auto *Inner) {
      return llvm::any_of(P.body(Inner).Nodes, IsBarrier);
    });
  };
  HasHiddenBarrier = llvm::any_of(B.ImplicitCallees, ReachesBarrier);
  llvm::DenseMap<const FunctionDecl *, bool> HasBarrier;
  for (const Call &C : B.Calls) {
    auto [Known, IsNew] = HasBarrier.try_emplace(C.Callee);
    if (IsNew)
      Known->second = ReachesBarrier(C.Callee);
    if (Known->second)
      Barriers.insert(C.E);
  }
}

/// Whether each lane has one element, and makes both accesses to it.
bool ExchangeFinder::isOwnElement(const SharedAccess &A,
                                  const SharedAccess &Other) const {
  return (A.Form - Other.Form).isZero() &&
         (laneStride(A.Form, P) != 0 ||
          statementOf(A.E, B) == statementOf(Other.E, B));
}

/// Whether a loop around \p Around halves or doubles \p Distance, as the steps
/// of a reduction or a scan do.
bool ExchangeFinder::isHalvedOrDoubled(const Expr *Distance,
                                       const Stmt *Around) const {
  const VarDecl *V = namedVariable(Distance);
  return V && V->hasLocalStorage() &&
         llvm::any_of(usesOf(V, P).Accesses, [&](const Uses::Access &A) {
           const auto *Op = dyn_cast_or_null<BinaryOperator>(B.user(A.E));
           if (!A.Writes || !Op)
             return false;
           const auto *Value =
               dyn_cast<BinaryOperator>(Op->getRHS()->IgnoreParenImpCasts());
           BinaryOperatorKind Kind =
               Op->isCompoundAssignmentOp()
                   ? BinaryOperator::getOpForCompoundAssignment(Op->getOpcode())
               : Value && refersTo(Value, V) ? Value->getOpcode()
                                             : BO_Assign;
           return llvm::is_contained({BO_Mul, BO_Div, BO_Shl, BO_Shr}, Kind) &&
                  llvm::any_of(guardsOf(Op, B), [&](const Guard &G) {
                    return loopBody(G.Owner) && B.within(Around, G.Owner);
                  });
         });
}

/// Whether a barrier ends each step of the reduction, in which a test such as
/// `lane < step` keeps the writers apart from the elements that are read.
bool ExchangeFinder::isOneStep(const SharedAccess &Write,
                               const SharedAccess &Read,
                               const Expr *Distance) const {
  bool IsTested = false;
  for (const Guard &G : guardsOf(Write.E, B)) {
    const Expr *Named = onlyValueOf(namedVariable(G.Condition), P);
    if (!refersTo(Named ? Named : G.Condition, namedVariable(Distance)))
      continue;
    if (loopBody(G.Owner))
      return IsTested && B.within(Read.E, G.Owner) &&
             llvm::any_of(Barriers,
                          [&](auto *S) { return B.within(S, G.Owner); });
    IsTested = true;
  }
  return false;
}

/// Whether the lane that is \p Lanes further on makes \p Write.
bool ExchangeFinder::readsNeighbour(const SharedAccess &Write,
                                    const SharedAccess &Read,
                                    int64_t Lanes) const {
  auto EndsThatLane = [&](const Stmt *S) {
    const auto *If = dyn_cast<IfStmt>(S);
    return If && If->getCond() && precedes(If, Write.E, P) &&
           !B.within(Write.E, If) &&
           anyNode(If->getThen(), llvm::IsaPred<ReturnStmt>) &&
           laneLimit(If->getCond(), P, /*Fails=*/true).value_or(WarpSize) <=
               Lanes;
  };
  // A block may have fewer lanes than a warp.
  int64_t Width = isKernel(F) && likelyThreads(F, P) != 0
                      ? std::min<int64_t>(likelyThreads(F, P), WarpSize)
                      : WarpSize;
  return Lanes != 0 && std::abs(Lanes) < Width &&
         llvm::none_of(B.Nodes, EndsThatLane) &&
         llvm::all_of(
             guardsOf(Write.E, B),
             [&](const Guard &G) {
               if (!G.Condition)
                 return true;
               if (auto Limit = laneLimit(G.Condition, P))
                 return Lanes < *Limit;
               if (auto Least = laneLimit(G.Condition, P, /*Fails=*/true);
                   Least && *Least < Width && B.within(Read.E, G.Owner))
                 return std::abs(Lanes) < Width - *Least;
               // Of other conditions, only a test for equality or of low bits
               // leaves few lanes.
               return isUniform(G.Condition, P) ||
                      !anyNode(G.Condition, [&](const Stmt *S) {
                        const auto *Op = dyn_cast<BinaryOperator>(S);
                        const auto *Cast = dyn_cast<CastExpr>(S);
                        return (Op && (Op->isEqualityOp() ||
                                       (llvm::is_contained({BO_And, BO_Rem},
                                                           Op->getOpcode()) &&
                                        constantValue(Op->getRHS(), P.context())
                                                .value_or(WarpSize) <
                                            WarpSize - 1))) ||
                               (Cast &&
                                Cast->getCastKind() == CK_IntegralToBoolean);
                      });
             });
}

/// Whether the element that is \p Lanes further on lies in another row of a
/// tile, so that no lane of this row writes it.
bool ExchangeFinder::leavesRow(const SharedAccess &Write, int64_t Lanes) const {
  if (const auto *Element =
          dyn_cast<ArraySubscriptExpr>(Write.E->IgnoreParens())) {
    const auto *Row = P.context().getAsConstantArrayType(
        Element->getBase()->IgnoreParenImpCasts()->getType());
    if (Row && std::abs(Lanes * laneStride(expandedFormOf(Element->getIdx(), P),
                                           P)) >= Row->getSExtSize())
      return true;
  }
  int64_t Stride = std::abs(laneStride(Write.Form, P));
  return llvm::any_of(Write.Form.Terms, [&](const auto &Term) {
    int64_t Factor = Term.second.Factor;
    return llvm::isInt<32>(Factor) && std::abs(Factor) > Stride &&
           std::abs(Factor) <= std::abs(Lanes) * Stride;
  });
}

/// Whether threads have rows of their own, and no test leaves some of them out.
bool ExchangeFinder::writesEveryRow(const SharedAccess &Write) const {
  return llvm::any_of(Write.Form.Terms,
                      [&](const auto &Term) {
                        const Expr *Operand = Term.second.Operand;
                        return !countsLanes(Operand, P) &&
                               !isUniform(Operand, P);
                      }) &&
         llvm::all_of(guardsOf(Write.E, B), [&](const Guard &G) {
           return !G.Condition || isUniform(G.Condition, P);
         });
}

bool ExchangeFinder::isEvident(const SharedAccess &Write,
                               const SharedAccess &Read,
                               ArrayRef<SharedAccess> All) const {
  if (HasHiddenBarrier || !Write.Writes || !Read.Reads ||
      isa<CallExpr>(Read.E) || Write.E->getType().isVolatileQualified() ||
      Read.E->getType().isVolatileQualified())
    return false;
  int64_t Stride = laneStride(Write.Form, P);
  if (Stride == 0 || llvm::any_of(All, [&](const SharedAccess &Own) {
        return Own.Writes && (Own.Form - Read.Form).isZero();
      }))
    return false;
  // The path around a loop or a branch that has a barrier may never be taken.
  if (llvm::any_of(Barriers, [&](const Stmt *Barrier) {
        bool AfterWrite = precedes(Write.E, Barrier, P);
        bool BeforeRead = precedes(Barrier, Read.E, P);
        if (precedes(statementOf(Write.E, B), statementOf(Read.E, B), P))
          return AfterWrite && BeforeRead;
        auto Guards = guardsOf(Write.E, B);
        auto Loop = llvm::find_if(Guards, [&](const Guard &G) {
          return loopBody(G.Owner) && B.within(Read.E, G.Owner);
        });
        return Loop != Guards.end() && B.within(Barrier, Loop->Owner) &&
               (AfterWrite || BeforeRead);
      }))
    return false;

  // In the next round of a loop, the same text may be another element.
  if (!precedes(statementOf(Write.E, B), statementOf(Read.E, B), P) &&
      llvm::any_of(Write.Form.Terms, [&](const auto &Term) {
        return changesInLoopAround(Term.second.Operand, Write.E, B, P);
      }))
    return false;

  LinearForm Distance = Read.Form - Write.Form;
  if (!llvm::isInt<32>(Distance.Constant) || Distance.Constant % Stride != 0)
    return false;
  if (Distance.Terms.empty()) {
    int64_t Lanes = Distance.Constant / Stride;
    return readsNeighbour(Write, Read, Lanes) &&
           (!leavesRow(Write, Lanes) || writesEveryRow(Write));
  }
  int64_t ReadStride = laneStride(Read.Form, P);
  llvm::SmallVector<LinearForm::Term> Others;
  for (const auto &[Key, T] : Distance.Terms)
    if (!countsLanes(T.Operand, P))
      Others.push_back(T);
  // s[31 - lane]
  if (Others.empty())
    return ReadStride == -Stride &&
           std::abs(Distance.Constant / Stride) < WarpSize &&
           readsNeighbour(Write, Read, 1);
  if (Others.size() != 1 || Distance.Constant != 0 ||
      (Others[0].Factor != Stride && Others[0].Factor != -Stride))
    return false;
  const Expr *Operand = Others[0].Operand;
  // s[lane + step]
  if (ReadStride == Stride)
    return isHalvedOrDoubled(Operand, Read.E) &&
           !isOneStep(Write, Read, Operand);
  // s[lane ^ step], s[(lane + 1) % 32], and s[i] for each i
  const auto *Op = dyn_cast<BinaryOperator>(Operand);
  auto Loop = namedVariable(Operand)
                  ? loopCounting(namedVariable(Operand), Read.E, F, P)
                  : std::nullopt;
  if (Loop)
    return ReadStride == 0 && Loop->Step == 1 &&
           !B.within(Write.E, Loop->Loop) &&
           constantValue(Loop->Start, P.context()).value_or(WarpSize) <
               WarpSize &&
           readsNeighbour(Write, Read, 1);
  if (!Op || ReadStride != 0 || !readsNeighbour(Write, Read, 1))
    return false;
  LinearForm Left = expandedFormOf(Op->getLHS(), P);
  return laneStride(Left, P) == 1 &&
         (Op->getOpcode() == BO_Xor ||
          (Left.Constant != 0 && Op->getOpcode() == BO_Rem));
}

void ExchangeFinder::addExchanges(const VarDecl *Shared,
                                  ArrayRef<Uses::Access> All,
                                  std::vector<LaneExchange> &To) const {
  std::vector<SharedAccess> Accesses;
  llvm::DenseMap<const Stmt *, llvm::SmallVector<size_t, 2>> ByNode;
  for (const Uses::Access &A : All.take_front(MaxAccesses)) {
    const Stmt *Node = isa<CallExpr>(A.E) ? A.E : B.user(A.E);
    // The value of an assignment and a pointer that is passed on are no
    // accesses of their own.
    if (!Graph.canRun(Node) || modifiedBy(A.E) ||
        !(A.E->isGLValue() || isa<CallExpr>(A.E)))
      continue;
    ByNode[Node].push_back(Accesses.size());
    Accesses.push_back({A, expandedFormOfAddress(A.E, P), Node});
  }

  std::set<std::tuple<size_t, bool, bool, bool>> Listed;
  for (const SharedAccess &First : Accesses) {
    if (Barriers.contains(First.E))
      continue;
    const Stmt *Statement = statementOf(First.E, B);
    Graph.walk(First.Node, [&](const Stmt *S) {
      for (size_t Index : ByNode.lookup(S)) {
        const SharedAccess &Second = Accesses[Index];
        if (!(First.Writes ? Second.Reads : Second.Writes) ||
            isOwnElement(First, Second))
          continue;
        bool IsSame = Statement == statementOf(Second.E, B);
        bool Evident = isEvident(First, Second, Accesses);
        if (Listed.emplace(Index, First.Writes, IsSame, Evident).second)
          To.push_back({F, Shared, First, Second, Evident});
      }
      return !Barriers.contains(S);
    });
  }
}

/// What the callee of \p C does to the object, as an access by the call.
static Uses::Access accessByCall(const Call &C, const Uses &U,
                                 const Program &P) {
  Uses::Access Sum{{C.E, C.Caller}};
  for (const Uses::Access &A : U.Accesses) {
    if (P.reachableFrom(C.Callee).contains(A.In)) {
      Sum.Reads |= A.Reads;
      Sum.Writes |= A.Writes;
    }
  }
  return Sum;
}

/// Atomics and barriers, which order their own accesses, are not.
static bool isCopyableClass(QualType T) {
  const auto *Class = T->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         (Class->hasSimpleCopyConstructor() ||
          llvm::any_of(Class->ctors(), [](const CXXConstructorDecl *F) {
            return F->isCopyConstructor() && !F->isDeleted();
          }));
}

/// Whether \p E is an element of the object, or a member of one.
static bool isPartOf(const Uses &U, const Expr *E) {
  Address Place = addressOf(E->IgnoreParenImpCasts());
  for (const Address::Step &S : Place.Steps) {
    if (S.Is == Address::Step::Cast)
      return false;
    if (llvm::any_of(U.Subscripts, [&](auto &Own) { return Own.E == S.E; }))
      return true;
  }
  return U.Aliases.contains(namedVariable(Place.Base.E));
}

/// The elements that \p C copies, assigns to or takes by const reference. That
/// is how a class such as half2 is read and written.
static void addOperands(const Call &C, const Uses &U, const Program &P,
                        std::vector<Uses::Access> &To) {
  Uses::Access Sum = accessByCall(C, U, P);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.E);
  for (const Stmt *Child : C.E->children()) {
    const Expr *Operand = cast<Expr>(Child);
    if (const auto *Method = dyn_cast<MemberExpr>(Operand);
        Method && isa<CXXMethodDecl>(Method->getMemberDecl()))
      Operand = Method->getBase();
    if (!isCopyableClass(Operand->getType()) || !isPartOf(U, Operand))
      continue;
    if (Operator && Operator->isAssignmentOp() &&
        Operand == Operator->getArg(0)) {
      if (Sum.Writes)
        To.push_back(
            {{Operand, C.Caller}, Operator->getOperator() != OO_Equal, true});
    } else if (Sum.Reads &&
               (Operand->getType().isConstQualified() || !Sum.Writes)) {
      To.push_back({{Operand, C.Caller}, true, false});
    }
  }
}

/// The accesses to \p V, with those that a callee makes also at the place of
/// its call.
static std::vector<Uses::Access> accessesAndCalls(const VarDecl *V,
                                                  const Program &P) {
  const Uses &U = usesOf(V, P);
  std::vector<Uses::Access> All = U.Accesses;
  llvm::DenseSet<const Expr *> Seen;
  for (const Call &C : U.Calls) {
    if (!Seen.insert(C.E).second)
      continue;
    bool IsOwnCall = isa<CallExpr>(C.E) && P.isOwn(C.Callee);
    size_t Before = All.size();
    if (!IsOwnCall || isa<CXXOperatorCallExpr>(C.E))
      addOperands(C, U, P, All);
    if (!IsOwnCall || All.size() != Before)
      continue;
    if (Uses::Access Sum = accessByCall(C, U, P); Sum.Reads || Sum.Writes)
      All.push_back(Sum);
  }
  return All;
}

std::vector<LaneExchange> laneExchanges(const Program &P) {
  using ByVariable =
      llvm::MapVector<const VarDecl *, std::vector<Uses::Access>>;
  llvm::DenseMap<const FunctionDecl *, ByVariable> Accesses;
  llvm::DenseSet<const Expr *> Seen;
  for (const VarDecl *V : sharedVariables(P))
    for (const Uses::Access &A : accessesAndCalls(V, P))
      Accesses[A.In][V].push_back(A);

  std::vector<LaneExchange> Found;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    auto Own = Accesses.find(F);
    if (Own == Accesses.end())
      continue;
    ExchangeFinder Finder(F, P);
    for (const auto &[Shared, All] : Own->second) {
      // Many variables may reach the same accesses through a parameter.
      size_t Before = Seen.size();
      for (const Uses::Access &A : All)
        Seen.insert(A.E);
      if (Seen.size() != Before)
        Finder.addExchanges(Shared, All, Found);
    }
  }
  return Found;
}

// for (int step = 16; step > 0; step /= 2) part[lane] += part[lane + step];
void findMissingWarpBarriers(const Program &P, Hazards &To) {
  // The steps of an unrolled reduction are one fault.
  llvm::MapVector<std::pair<const FunctionDecl *, const VarDecl *>,
                  LaneExchange>
      Earliest;
  for (const LaneExchange &Found : laneExchanges(P)) {
    if (!Found.IsEvident)
      continue;
    auto [Known, IsNew] = Earliest.insert({{Found.In, Found.Shared}, Found});
    if (!IsNew && precedes(Found.Second.E, Known->second.Second.E, P))
      Known->second = Found;
  }

  for (const LaneExchange &Found : llvm::make_second_range(Earliest)) {
    SourceLocation Where =
        statementOf(Found.Second.E, P.body(Found.In))->getBeginLoc();
    To.push_back(
        {.Where = Where,
         .In = Found.In,
         .Variable = Found.Shared,
         .Message = format("a lane reads from '{0}' what another has written, "
                           "with no barrier in between",
                           nameOf(Found.Shared)),
         .Notes = {noteAt(Found.First.E->getBeginLoc(), "it is written here",
                          P),
                   noteAt(Where,
                          "keep the reads and the writes apart with "
                          "__syncwarp(), or __syncthreads() if several warps "
                          "take part",
                          P)},
         .ShownBy = ProbeKind::WarpBarrier});
  }
}

} // namespace regfix
