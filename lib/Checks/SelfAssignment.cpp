//===- SelfAssignment.cpp - regfix-self-assignment ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Work(const Work &w) { a = w.a; }  ->  Work(const Work &w) : a(w.a) {}
// Handle h; h = other;              ->  Handle h(other);
// if (&o == this) return *this;     ->  if (is_same_nonlocal(this, &o)) ...

#include "CheckContext.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Rewrite/NvccFaults.h"

namespace regfix {
namespace {

/// Tells what a copy constructor or a copy assignment does, if all that it does
/// is to give parts of the object the values of the same parts of its source.
class MemberwiseCopy {
public:
  MemberwiseCopy(const CXXMethodDecl *F, const Program &P);

  bool IsUnderstood = true;
  /// `if (this == &other) return *this;` or `if (this != &other) ...`.
  const IfStmt *SelfTest = nullptr;
  /// Whether it copies all of the object.
  bool isComplete() const;
  /// Whether both spell out the same elements, and so agree at any size.
  bool hasSameElements(const MemberwiseCopy &Other) const {
    return Elements == Other.Elements && Bounds == Other.Bounds;
  }

private:
  const FieldDecl *memberOf(const Expr *E, bool OfSource,
                            const Expr *&Index) const;
  bool addCopy(const Expr *Target, const Expr *Source, const CountedLoop *Loop);
  bool addInitializer(const CXXCtorInitializer *Init);
  bool addStatement(const Stmt *S, const CountedLoop *Loop);

  const CXXMethodDecl *F;
  const Program &P;
  std::set<const FieldDecl *> Whole;
  std::map<const FieldDecl *, std::set<int64_t>> Elements;
  /// The text of the bound of the loop that copies an array.
  std::map<const FieldDecl *, StringRef> Bounds;
};

} // namespace

/// The operator of \p Test if it compares `this` with the address of the
/// parameter of \p F.
static std::optional<BinaryOperatorKind> selfComparison(const Expr *Test,
                                                        const FunctionDecl *F) {
  const auto *Op = dyn_cast_or_null<BinaryOperator>(
      Test ? Test->IgnoreParenImpCasts() : nullptr);
  if (!Op || !Op->isEqualityOp())
    return std::nullopt;
  const Expr *This = Op->getLHS()->IgnoreParenImpCasts(),
             *Other = Op->getRHS()->IgnoreParenImpCasts();
  if (isa<CXXThisExpr>(Other))
    std::swap(This, Other);
  return isa<CXXThisExpr>(This) && namedVariable(operandOf(UO_AddrOf, Other)) ==
                                       F->getParamDecl(0)
             ? std::optional(Op->getOpcode())
             : std::nullopt;
}

static bool returnsThis(const Stmt *S) {
  if (const auto *Block = dyn_cast<CompoundStmt>(S);
      Block && Block->size() == 1)
    S = Block->body_front();
  const auto *Return = dyn_cast<ReturnStmt>(S);
  const Expr *Object =
      Return && Return->getRetValue()
          ? operandOf(UO_Deref, Return->getRetValue()->IgnoreParenImpCasts())
          : nullptr;
  return Object && isa<CXXThisExpr>(Object->IgnoreParenImpCasts());
}

/// The member that \p E is, or of which it is the element \p Index.
const FieldDecl *MemberwiseCopy::memberOf(const Expr *E, bool OfSource,
                                          const Expr *&Index) const {
  E = E->IgnoreParenImpCasts();
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->getNumArgs() == 1 && Copy->getConstructor()->isTrivial())
    E = Copy->getArg(0)->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    Index = Element->getIdx();
    E = Element->getBase()->IgnoreParenImpCasts();
  }
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  const Expr *Object =
      Member ? Member->getBase()->IgnoreParenImpCasts() : nullptr;
  if (!Field || Field->getType().isVolatileQualified() ||
      !Field->getType().isTriviallyCopyableType(P.context()) ||
      (Index && !Field->getType()->isConstantArrayType()))
    return nullptr;
  return (OfSource ? namedVariable(Object) == F->getParamDecl(0)
                   : isa<CXXThisExpr>(Object))
             ? Field
             : nullptr;
}

bool MemberwiseCopy::addCopy(const Expr *Target, const Expr *Source,
                             const CountedLoop *Loop) {
  const Expr *To = nullptr, *From = nullptr;
  const FieldDecl *Field = memberOf(Target, false, To);
  if (!Field || Field != memberOf(Source, true, From) || !To != !From)
    return false;
  if (!To)
    return !Loop && Whole.insert(Field).second;
  if (!Loop) {
    auto Index = literalValue(To, P);
    return Index && Index == literalValue(From, P) &&
           Elements[Field].insert(*Index).second;
  }
  Bounds[Field] =
      P.source().text(P.source().extent(Loop->bound()->getSourceRange()));
  if (auto Ends = Loop->firstAndLast(P.context());
      Ends == std::pair<int64_t, int64_t>(
                  0, P.context()
                             .getAsConstantArrayType(Field->getType())
                             ->getSExtSize() -
                         1) &&
      !P.variation().ofValue(Loop->bound()))
    Whole.insert(Field);
  return namedVariable(To) == Loop->Counter &&
         namedVariable(From) == Loop->Counter;
}

bool MemberwiseCopy::addInitializer(const CXXCtorInitializer *Init) {
  const Expr *Index = nullptr;
  const FieldDecl *Field = Init->getMember();
  const auto *New = dyn_cast<CXXConstructExpr>(Init->getInit());
  if (New && New->getNumArgs() == 0)
    return New->getConstructor()->isTrivial();
  const auto *List = dyn_cast<InitListExpr>(Init->getInit());
  if (!Field || !List || !Field->getType()->isArrayType())
    return Field &&
           memberOf(List && List->getNumInits() == 1 ? List->getInit(0)
                                                     : Init->getInit(),
                    true, Index) == Field &&
           !Index && Whole.insert(Field).second;
  return llvm::all_of(llvm::enumerate(List->inits()), [&](auto Item) {
    auto Position = static_cast<int64_t>(Item.index());
    Index = nullptr;
    return memberOf(Item.value(), true, Index) == Field && Index &&
           literalValue(Index, P) == Position &&
           Elements[Field].insert(Position).second;
  });
}

bool MemberwiseCopy::addStatement(const Stmt *S, const CountedLoop *Loop) {
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return llvm::all_of(Block->body(), [&](const Stmt *Part) {
      return addStatement(Part, Loop);
    });
  if (const auto *Pragmas = dyn_cast<AttributedStmt>(S))
    return addStatement(Pragmas->getSubStmt(), Loop);
  if (auto Inner = asCountedLoop(S, F, P))
    return !Loop && Inner->firstAndLast(P.context()) &&
           addStatement(Inner->Loop->getBody(), &*Inner);
  if (const BinaryOperator *Op = asAssignment(S))
    return addCopy(Op->getLHS(), Op->getRHS(), Loop);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(S);
  return Operator && modifiedBy(Operator) &&
         addCopy(Operator->getArg(0), Operator->getArg(1), Loop);
}

MemberwiseCopy::MemberwiseCopy(const CXXMethodDecl *Method, const Program &P)
    : F(cast<CXXMethodDecl>(representative(Method))), P(P) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(F->getBody());
  IsUnderstood = Block && F->getNumParams() == 1 && !F->isVirtual() &&
                 !F->getParent()->isUnion() && !P.body(F).HasErrors &&
                 !P.firstSkippedIn(F);
  if (!Block || F->getNumParams() != 1)
    return;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      IsUnderstood &= addInitializer(Init);
  for (const Stmt *S : Block->body()) {
    const auto *If = dyn_cast<IfStmt>(S);
    if (auto Kind = If && S == Block->body_front()
                        ? selfComparison(If->getCond(), F)
                        : std::nullopt) {
      SelfTest = If;
      IsUnderstood &= !If->getElse() && !If->getInit() &&
                      (Kind == BO_EQ ? returnsThis(If->getThen())
                                     : addStatement(If->getThen(), nullptr));
    } else if (S != Block->body_back() || !returnsThis(S)) {
      IsUnderstood &= addStatement(S, nullptr);
    }
  }
}

bool MemberwiseCopy::isComplete() const {
  const CXXRecordDecl *Class = F->getParent();
  return IsUnderstood && Class->getNumBases() == 0 && !Class->isPolymorphic() &&
         llvm::all_of(Class->fields(), [&](const FieldDecl *Field) {
           const auto *Array =
               P.context().getAsConstantArrayType(Field->getType());
           auto Copied = Elements.find(Field);
           return !(Array && P.variation().ofType(Field)) &&
                  (Whole.contains(Field) ||
                   (Array && Copied != Elements.end() &&
                    Copied->second.size() == Array->getZExtSize()));
         });
}

/// \p S, if it is a copy assignment whose operator tests for self-assignment.
static const CXXOperatorCallExpr *asTestedAssignment(const Stmt *S,
                                                     const Program &P) {
  const auto *Site =
      isa<Expr>(S)
          ? dyn_cast<CXXOperatorCallExpr>(cast<Expr>(S)->IgnoreImplicit())
          : nullptr;
  const auto *Operator =
      Site ? dyn_cast_or_null<CXXMethodDecl>(Site->getDirectCallee()) : nullptr;
  return Operator && Operator->isCopyAssignmentOperator() &&
                 MemberwiseCopy(Operator, P).SelfTest
             ? Site
             : nullptr;
}

/// Requires that \p Made and then \p Assignment leave the object as its copy
/// constructor would, and change nothing else.
static void requireSameAsCopy(const Expr *Made,
                              const CXXOperatorCallExpr *Assignment,
                              const FunctionDecl *In, Rewrite &R) {
  const Program &P = R.C.P;
  const auto *Operator = cast<CXXMethodDecl>(Assignment->getDirectCallee());
  const CXXRecordDecl *Class = Operator->getParent();
  const auto *Default = dyn_cast_or_null<CXXConstructExpr>(Made);
  const Expr *Source = Assignment->getArg(1)->IgnoreParenImpCasts();
  if (!Default || Default->getNumArgs() != 0 ||
      Default->getConstructor()->getParent() != Class ||
      !isPure(representative(Default->getConstructor()), P) ||
      !Source->isLValue() || Source->getType()->getAsCXXRecordDecl() != Class ||
      !isPure(Source, P) || P.variation().ofKind(Made->getType()) ||
      P.variation().ofKind(Source->getType()))
    R.refuse("it does not start empty, or is assigned more than a plain copy");
  R.requireSameClass(Assignment->getArg(0)->getType());
  R.refuseFor(P.skipped().firstIn(R.C.Text.extent(Class->getSourceRange())),
              "another build has more members");
  MemberwiseCopy Assigned(Operator, P);
  if (Class->hasTrivialCopyConstructor() &&
      llvm::any_of(Class->fields(),
                   [](auto *Field) { return Field->getType()->isArrayType(); }))
    R.refuse("its operator= would not follow a change to the size of an array");
  // No other constructor may take the source.
  auto IsRight = [&](const CXXConstructorDecl *F) {
    return !F->isCopyConstructor() ||
           (!F->isDeleted() && F->getAccess() == AS_public &&
            F->getParamDecl(0)
                ->getType()
                ->getPointeeType()
                .isConstQualified() &&
            (F->isTrivial() ||
             (isMarkedForDevice(F) && runsOnHost(F) >= runsOnHost(Operator) &&
              MemberwiseCopy(F, P).isComplete() &&
              Assigned.hasSameElements(MemberwiseCopy(F, P)))));
  };
  if (!Assigned.isComplete() || !llvm::all_of(Class->ctors(), IsRight) ||
      Class->hasUserDeclaredMoveConstructor() ||
      Class->hasUserDeclaredMoveAssignment() ||
      (Class->needsImplicitCopyConstructor() &&
       !Class->hasTrivialCopyConstructor()) ||
      llvm::any_of(Class->decls(), [](const Decl *D) {
        return isa<FunctionTemplateDecl>(D) &&
               isa<CXXConstructorDecl>(D->getAsFunction());
      }))
    R.refuse(format("constructing a '{0}' may differ from assigning to one",
                    nameOf(Class)));
  if (runsOnHost(In) && !Class->hasUserDeclaredCopyConstructor())
    R.refuse(
        format("host compilers warn of the implicit copy constructor of '{0}'",
               nameOf(Class)));
  R.declare(RestsOnPromise);
  R.assume(format("the copy constructor and the operator= of '{0}' go on "
                  "copying the same members",
                  nameOf(Class)));
}

/// Turns the assignments at the start of \p F into initialisers.
static Rewrite initialiseMembers(const CXXConstructorDecl *F, CheckContext &C) {
  Rewrite R(C, "construct the members instead of assigning to them",
            RankFree + 1);
  const auto *Block = dyn_cast_or_null<CompoundStmt>(F->getBody());
  Strings Initializers;
  std::vector<Span> Statements;
  const FieldDecl *Previous = nullptr;
  for (const Stmt *S : Block ? Block->body() : ArrayRef<Stmt *>()) {
    const CXXOperatorCallExpr *Assignment = asTestedAssignment(S, C.P);
    const auto *Target =
        Assignment ? dyn_cast<MemberExpr>(Assignment->getArg(0)) : nullptr;
    const auto *Field = Target && Target->isImplicitAccess()
                            ? dyn_cast<FieldDecl>(Target->getMemberDecl())
                            : nullptr;
    const auto *Init = llvm::find_if(
        F->inits(), [&](auto *I) { return Field && I->getMember() == Field; });
    if (Init == F->init_end() ||
        (Previous && Previous->getFieldIndex() >= Field->getFieldIndex()))
      break;
    Previous = Field;
    requireSameAsCopy((*Init)->getInit(), Assignment, F, R);
    // The source must be there before any member is.
    if (!isa_and_nonnull<ParmVarDecl>(
            enclosingVariable(Assignment->getArg(1))) ||
        anyNode(Assignment->getArg(1), llvm::IsaPred<CXXThisExpr>))
      R.refuse("a member is assigned from something else than a parameter");
    Initializers.push_back(
        format("{0}({1})", nameOf(Field), R.text(Assignment->getArg(1))));
    Statements.push_back(R.statement(S));
  }
  if (Statements.empty())
    return R;
  R.step(F->getLocation(), F);
  R.requireIntact(F);
  R.refuseFor(
      C.P.skipped().firstIn(C.Text.extent(F->getParent()->getSourceRange())),
      "another build has more members");
  R.refuseFor(C.P.firstSkippedIn(F),
              "another build has more code in the constructor");
  if (C.P.skipped().variesIn(C.P.extentOf(F)))
    R.refuse("another build has less code in the constructor");
  // Another initialiser could read a member, or change a source.
  if (llvm::any_of(F->inits(), [&](const CXXCtorInitializer *I) {
        return I->isWritten() || !isPure(I->getInit(), C.P) ||
               anyNode(I->getInit(), llvm::IsaPred<CXXThisExpr>);
      }))
    R.refuse("the constructor has initialisers of its own");
  R.insertBefore(R.span(Block->getLBracLoc()),
                 format(": {0} ", llvm::join(Initializers, ", ")));
  for (const Span &Statement : Statements)
    R.remove(Statement);
  return R;
}

/// `T x; x = y;` as `T x(y);`.
static Rewrite constructDirectly(const VarDecl *V, const FunctionDecl *F,
                                 CheckContext &C) {
  Rewrite R(C, "construct it instead of assigning to it", RankFree + 1);
  const DeclStmt *Decls = declarationOf(V, C.P);
  const auto *Block =
      Decls ? dyn_cast_or_null<CompoundStmt>(C.P.body(F).parent(Decls))
            : nullptr;
  const Stmt *Next = Block && Block->body_back() != Decls
                         ? llvm::find(Block->body(), Decls)[1]
                         : nullptr;
  const CXXOperatorCallExpr *Assignment =
      Next ? asTestedAssignment(Next, C.P) : nullptr;
  if (!Assignment || namedVariable(Assignment->getArg(0)) != V)
    return R;
  R.step(V->getLocation(), F);
  requireSameAsCopy(V->getInit(), Assignment, F, R);
  Span Name = R.span(V->getLocation());
  if (!Decls->isSingleDecl() || refersTo(Assignment->getArg(1), V) ||
      C.Text.wordAt(Name.File, Name.End).Kind != tok::semi ||
      C.Text.text(C.Text.extent({Decls->getBeginLoc(), Next->getEndLoc()}))
          .contains('#') ||
      C.P.firstSkippedIn(
          F, C.Text.extent({Decls->getBeginLoc(), Next->getEndLoc()})))
    R.refuse("its declaration and the assignment do not stand alone");
  R.replace(Name, format("{0}({1})", nameOf(V), R.text(Assignment->getArg(1))));
  for (const CXXConstructorDecl *Constructor :
       cast<CXXMethodDecl>(Assignment->getDirectCallee())->getParent()->ctors())
    if (Constructor->isCopyConstructor())
      R.intend(Constructor);
  R.remove(R.statement(Next));
  return R;
}

/// To copy each part of a local onto itself changes nothing. In other memory it
/// would undo what another thread has just written.
static void narrowTest(const CXXMethodDecl *Operator, Rewrite &R) {
  MemberwiseCopy Copy(Operator, R.C.P);
  R.step(Copy.SelfTest->getIfLoc(), Operator);
  if (!Copy.IsUnderstood)
    return R.refuse(format("the operator= of '{0}' does more than copy members",
                           nameOf(Operator->getParent())));
  R.requireSameClass(Operator->getFunctionObjectParameterType());
  requireWorkingIsLocal(Operator->getFunctionObjectParameterType(), Operator,
                        R);
  R.declare(RestsOnPromise);
  R.assume(format("the operator= of '{0}' goes on only copying members",
                  nameOf(Operator->getParent())));
  const Expr *Test = Copy.SelfTest->getCond();
  R.intend(Operator->getParamDecl(0));
  R.replace(R.span(Test),
            format("{0}is_same_nonlocal(this, &{1})",
                   selfComparison(Test, Operator) == BO_EQ ? "" : "!",
                   nameOf(Operator->getParamDecl(0))));
  R.needHelper({"is_same_nonlocal"}, Operator);
}

static void checkAssigned(const VarDecl *V, const FunctionDecl *F,
                          CheckContext &C) {
  const auto *New = dyn_cast_or_null<CXXConstructExpr>(
      V->getInit() ? V->getInit()->IgnoreImplicit() : nullptr);
  const auto *Constructor =
      New ? cast<CXXConstructorDecl>(representative(New->getConstructor()))
          : nullptr;
  std::vector<Call> Calls = usesOf(V, C.P).Calls;
  llvm::append_range(Calls, Constructor ? C.P.body(Constructor).Calls
                                        : std::vector<Call>());
  FunctionSet Operators;
  for (const Call &Site : Calls)
    if (asTestedAssignment(Site.E, C.P))
      Operators.insert(Site.Callee);
  if (Operators.empty())
    return;
  Finding &Found =
      C.report(V->getLocation(), F, Symptom::Object,
               format("a test for self-assignment compares the address of "
                      "'{0}', which keeps it out of registers",
                      nameOf(V)));
  Found.Notes = {
      {C.Text.locate(MemberwiseCopy(cast<CXXMethodDecl>(Operators[0]), C.P)
                         .SelfTest->getIfLoc()),
       "this is the test"}};
  // nvcc decides the test by itself where it knows both objects.
  Found.Speculative = true;
  C.offer(Found, constructDirectly(V, F, C));
  if (C.P.isOwn(Constructor))
    C.offer(Found, initialiseMembers(Constructor, C));
  Rewrite Narrowed(
      C, "skip the test for locals, since the operator only copies members",
      RankFree + 2);
  for (const FunctionDecl *Operator : Operators)
    for (const FunctionDecl *Instance : C.P.instantiations(Operator))
      narrowTest(cast<CXXMethodDecl>(Instance), Narrowed);
  C.offer(Found, std::move(Narrowed));
}

static void checkSelfAssignment(CheckContext &C) {
  for (const FunctionDecl *F : C.P.deviceFunctions())
    for (const VarDecl *V : automaticVariables(F, C.P))
      if (V->getType()->getBaseElementTypeUnsafe()->isRecordType())
        checkAssigned(V, F, C);
}

const CheckInfo SelfAssignmentInfo = {
    .Name = "regfix-self-assignment",
    .Summary = "objects whose address a test for self-assignment compares",
    .Help =
        "Registers have no addresses, so `if (this == &other)` keeps an object "
        "in local memory. Construct the object instead of assigning to it.",
    .Run = checkSelfAssignment};

} // namespace regfix
