//===- VariableScope.cpp - regfix-variable-scope --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// int i; ... for (i = 0; ...)   ->  for (int i = 0; ...)
// float a[N]; for (...) { ... } ->  for (...) { float a[N] = {}; ... }

#include "Placement.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Rewrite/Declarators.h"

using namespace clang::ast_matchers;

namespace regfix {

/// Zeroing more than this costs more than the registers that it frees.
constexpr unsigned MostZeroedBytes = 512;

static bool isPlain(const VarDecl *V, const ASTContext &AST) {
  QualType Element = AST.getBaseElementType(V->getType());
  const auto *Class = Element->getAsCXXRecordDecl();
  return isAutomatic(V) && !V->isInvalidDecl() &&
         bytesOf(V->getType(), AST) != 0 && !V->getType()->isReferenceType() &&
         !V->getType().isConstant(AST) && !Element.isVolatileQualified() &&
         Element.isTrivialType(AST) && (!Class || Class->isAggregate());
}

/// Requires that the names in \p Text mean in \p Where what they mean now.
static void requireSameNames(const VarDecl *V, const Span &Text,
                             const Placement &Where, Rewrite &R) {
  const Program &P = R.C.P;
  const Body &B = P.body(ownerOf(V));
  llvm::StringSet<> Names = R.C.Text.wordsThroughMacros(Text);
  Names.insert("");
  for (StringRef Name : Names.keys()) {
    auto Namesakes = B.ByName.find(Name);
    for (const Decl *Other : Namesakes == B.ByName.end()
                                 ? ArrayRef<const Decl *>()
                                 : ArrayRef(Namesakes->second)) {
      const DeclStmt *Decls = B.Declarations.lookup(Other);
      const auto *Named = dyn_cast<NamedDecl>(Other);
      // A loop's own names may not be declared again in its body.
      bool Clashes = Named && Named->getDeclName() == V->getDeclName() &&
                     B.within(Decls, Where.Scope);
      if (R.C.Text.locate(Decls->getBeginLoc()).Offset >= Text.End &&
          (Clashes || B.within(Where.Scope, B.parent(Decls))))
        R.refuse("a name in its declaration would mean something else there");
    }
  }
  StringRef Between =
      R.C.Text.text({Text.File, Text.End,
                     R.C.Text.extent(Where.Scope->getSourceRange()).End});
  if (Between.contains("#undef") ||
      R.C.Text.conditionsAt(Text.File, Text.Begin) !=
          R.C.Text.conditionsAt(
              Text.File,
              R.C.Text
                  .extent((Where.FirstUse ? Where.FirstUse : Where.Scope)
                              ->getEndLoc())
                  .Begin))
    R.refuse(
        "a preprocessor directive stands between its declaration and its use");
}

/// Liveness is that of this build's CFG.
static void requireKnownControlFlow(const VarDecl *V, Rewrite &R) {
  const Program &P = R.C.P;
  Source &Text = R.C.Text;
  // A constructor or destructor would run elsewhere, and more often.
  R.requireSameClass(V->getType());
  const Stmt *Block = P.body(ownerOf(V)).parent(declarationOf(V, P));
  if (const Stmt *Unknown = P.body(ownerOf(V)).HasUnknownControlFlow
                                ? unknownControlFlow(Block)
                                : nullptr)
    R.refuseFor(Text.locate(Unknown->getBeginLoc()),
                "its scope has a construct that is not understood");
  for (const Call &Site : P.body(ownerOf(V)).Calls)
    if (P.isOwn(Site.Callee) && Site.Callee->isNoReturn() &&
        P.body(ownerOf(V)).within(Site.E, Block))
      R.refuse(
          format("a later edit may let '{0}' return", nameOf(Site.Callee)));
  Span Scope = Text.extent(Block->getSourceRange());
  Location Declared = Text.locate(V->getLocation()), Conditional;
  for (const Uses::Access &A : usesOf(V, P).Accesses)
    if (Location At = Text.locate(A.E->getExprLoc());
        A.Writes && Scope.contains(At.File, At.Offset) &&
        Text.conditionsAt(At.File, At.Offset) !=
            Text.conditionsAt(Declared.File, Declared.Offset))
      Conditional = At;
  if (!Conditional)
    Conditional = P.skipped().divertingIn(Scope);
  R.refuseFor(Conditional,
              "another build may write it elsewhere, or take other paths");
}

static void requireMovable(const VarDecl *V, ArrayRef<Placement> Places,
                           Rewrite &R) {
  const Program &P = R.C.P;
  const FunctionDecl *F = ownerOf(V);
  const Uses &U = usesOf(V, P);
  R.requireIntact(F);
  R.requireAllUsesSeen(V);
  if (!U.Escapes.empty() || U.IdentityMatters ||
      llvm::any_of(U.Aliases,
                   [&](const VarDecl *Alias) { return ownerOf(Alias) == F; }) ||
      llvm::any_of(P.referencesTo(V),
                   [&](const Reference &Ref) { return Ref.In != F; }))
    R.refuse(format("the address of '{0}' escapes", nameOf(V)));

  if (Places.empty())
    R.refuse(format("'{0}' is live on entry to a narrower scope, or after it",
                    nameOf(V)));
  if (V->getType()->getContainedAutoType())
    R.refuse("its type is deduced");
  const Expr *Init = V->getInit();
  R.refuseFor(sideEffectOf(Init, P), "its initialiser has side effects");
  bool KeepsValue =
      !Places.empty() && Places.front().Starts == Placement::OldValue;
  if (Init && KeepsValue && !isa<CXXConstructExpr>(Init) &&
      (readsMemory(Init, P) || anyVariable(Init, [&](const VarDecl *Operand) {
         return Operand->hasLocalStorage() && !usesOf(Operand, P).isConstant();
       })))
    R.refuse("what its initialiser reads may change in between");
  if (const auto *New = dyn_cast_or_null<CXXConstructExpr>(Init);
      New && New->getNumArgs() != 0 && KeepsValue)
    R.refuse("what its initialiser reads may change in between");
}

static void declareAt(const VarDecl *V, const Declaration &Text,
                      const Placement &Where, StringRef Comment, Rewrite &R) {
  std::string Declared = Text.spell(V, nameOf(V));
  if (Text.of(V).Suffix.contains("[]") && Where.Starts != Placement::OldValue)
    R.refuse("its size comes from its initialiser");
  if (Where.Starts == Placement::Zero &&
      bytesOf(V->getType(), R.C.AST) > MostZeroedBytes)
    R.refuse("it is too large to zero on every pass");
  Span Own = Text.of(V).Whole;
  requireSameNames(V, {Own.File, Text.Whole.Begin, Text.Whole.End}, Where, R);

  const auto *For = dyn_cast<ForStmt>(Where.Scope);
  const Stmt *First = For ? For : Where.FirstUse;
  while (const auto *Pragmas = dyn_cast<AttributedStmt>(First))
    First = Pragmas->getSubStmt();
  Span Start = R.C.Text.extent(First->getSourceRange());
  if (Where.Scope->getBeginLoc().isMacroID() || Start.File != Own.File)
    R.refuse("the narrower scope is spelled in a macro");
  const BinaryOperator *Assignment =
      freshAssignment(For ? For->getInit() : First, V);
  if (!Assignment || Assignment->getBeginLoc().isMacroID() ||
      !V->getType()->isScalarType() || Where.Starts != Placement::NoValue) {
    if (For)
      R.refuse("the loop's header is spelled in a macro");
    Declared += Where.Starts == Placement::Zero       ? " = {}"
                : Where.Starts == Placement::OldValue ? Text.of(V).Initializer
                                                      : "";
    return R.insertLinesBefore(
        Start, Declared + ";" + (Comment.empty() ? "" : " " + Comment.str()));
  }
  if (!Comment.empty())
    R.insertLinesBefore(Start, Comment, 1);
  R.replace(R.span(Assignment->getLHS()), Declared);
}

/// Whether a reader would expect \p V to move, and so wants to hear why not.
static bool looksMovable(const VarDecl *V, const CompoundStmt *Block,
                         const Program &P) {
  const Body &B = P.body(ownerOf(V));
  std::set<const Stmt *> Users;
  for (const Reference &Ref : P.referencesTo(V)) {
    // A lambda's use counts where the lambda captures it.
    if (Ref.In != ownerOf(V))
      continue;
    const auto *For = dyn_cast_or_null<ForStmt>(B.user(B.user(Ref.E)));
    if (For && freshAssignment(For->getInit(), V))
      return true;
    const Stmt *S = Ref.E;
    while (S && B.parent(S) != Block)
      S = B.parent(S);
    Users.insert(S);
  }
  return usesOf(V, P).firstWrite() && Users.size() == 1 && *Users.begin() &&
         !isa<Expr, DeclStmt, ReturnStmt>(*Users.begin());
}

static Rewrite
moveAll(const DeclStmt *Decls,
        const std::map<const VarDecl *, std::vector<Placement>> &Moves,
        const FunctionDecl *F, CheckContext &C) {
  bool Zeroes = llvm::any_of(Moves, [](const auto &Move) {
    return llvm::any_of(Move.second,
                        [](auto &P) { return P.Starts == Placement::Zero; });
  });
  Rewrite R(C, Zeroes ? "declare and initialise it where it is used"
                      : "declare it where it is used");
  if (Zeroes)
    R.declare(CutsRegisters);
  R.step(Decls->getBeginLoc(), F);
  R.claim(F);
  Declaration Text(Decls, R);
  std::string Comment =
      Text.remove(llvm::to_vector(llvm::make_first_range(Moves)), R);
  for (const Declaration::Declarator &D : Text.Declarators) {
    if (!Moves.contains(D.V))
      continue;
    requireMovable(D.V, Moves.at(D.V), R);
    for (const Placement &Where : Moves.at(D.V))
      declareAt(D.V, Text, Where, std::exchange(Comment, {}), R);
    requireKnownControlFlow(D.V, R);
  }
  return R;
}

/// Declared in a loop but written only in part, \p V seems to the compiler to
/// live on from the pass before.
static void checkUninitialised(const VarDecl *V, const DeclStmt *Decls,
                               CheckContext &C) {
  const FunctionDecl *F = ownerOf(V);
  const Body &B = C.P.body(F);
  const Stmt *Block = B.parent(Decls);
  Rewrite R(C, "initialise it");
  R.declare(CutsRegisters);
  R.step(V->getLocation(), F);
  Declaration Text(Decls, R);
  const Uses &U = usesOf(V, C.P);
  bool IsGuarded = llvm::any_of(U.Accesses, [&](const Uses::Access &A) {
    for (const Stmt *S = A.E; A.Writes && S && S != Block; S = B.parent(S))
      if (isa<IfStmt>(S))
        return true;
    return false;
  });
  if (B.loopDepth(Block) == 0 || R.refused() ||
      !Text.of(V).Initializer.empty() || !IsGuarded ||
      bytesOf(V->getType(), C.AST) > MostZeroedBytes ||
      !isLiveInto(V, Block, C.P) ||
      coverageOfReads(V, Block, C.P) == Coverage::Unconditional)
    return;
  Finding &Found = C.report(
      V->getLocation(), F, Symptom::Spill,
      format(
          "'{0}' is not initialised, so it seems to live from one pass of the "
          "loop to the next",
          nameOf(V)));
  Found.Speculative = true;
  if (isa<SwitchStmt>(B.parent(Block)) || B.hasLabelIn(Block))
    R.refuse("a jump could pass its declaration");
  requireKnownControlFlow(V, R);
  R.replace(Text.of(V).Whole, C.Text.text(Text.of(V).Whole).str() + " = {}");
  C.offer(Found, std::move(R));
}

/// A variable of \p Decls that belongs with \p V, as `dy` does with `dx`, and
/// that a mere clean-up would part from it.
static const VarDecl *
partedFrom(const VarDecl *V, const DeclStmt *Decls,
           const std::map<const VarDecl *, std::vector<Placement>> &Moves) {
  const std::vector<Placement> &Own = Moves.at(V);
  if (llvm::any_of(Own, [](const Placement &P) {
        return P.Starts == Placement::Zero || isa<ForStmt>(P.Scope);
      }))
    return nullptr;
  for (const Decl *D : Decls->decls()) {
    const auto *Other = dyn_cast<VarDecl>(D);
    if (!Other || Other->getType() != V->getType() ||
        Other->getName().size() != V->getName().size() ||
        Other->getName().edit_distance(V->getName()) != 1)
      continue;
    auto Theirs = Moves.find(Other);
    if (Theirs == Moves.end() ||
        !std::ranges::equal(Own, Theirs->second, {}, &Placement::Scope,
                            &Placement::Scope))
      return Other;
  }
  return nullptr;
}

static void checkDeclaration(const DeclStmt *Decls, const FunctionDecl *F,
                             CheckContext &C) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(C.P.body(F).parent(Decls));
  std::map<const VarDecl *, std::vector<Placement>> Moves;
  std::vector<std::pair<const VarDecl *, Finding *>> Movable;
  for (const Decl *D : Decls->decls()) {
    const auto *V = dyn_cast<VarDecl>(D);
    if (!Block || !V || !isPlain(V, C.AST) || C.P.referencesTo(V).empty())
      continue;
    std::vector<Placement> Places = narrowestScopes(V, Block, C.P);
    Rewrite Alone = moveAll(Decls, {{V, Places}}, F, C);
    if (Alone.refused())
      checkUninitialised(V, Decls, C);
    if (Alone.refused() && !looksMovable(V, Block, C.P))
      continue;
    bool Zeroes = llvm::any_of(
        Places, [](auto &P) { return P.Starts == Placement::Zero; });
    Finding &Found =
        C.report(V->getLocation(), F, Zeroes ? Symptom::Spill : Symptom::None,
                 format("'{0}' is declared in a wider scope than it is used in",
                        nameOf(V)));
    Found.Speculative =
        Alone.refused() || (!Zeroes && !isa<ForStmt>(Places.front().Scope));
    if (Alone.refused()) {
      C.offer(Found, std::move(Alone));
      continue;
    }
    Moves[V] = Places;
    Movable.emplace_back(V, &Found);
  }
  // One that stays can hold back another.
  for (size_t Before = 0; std::exchange(Before, Moves.size()) != Moves.size();)
    llvm::erase_if(Movable, [&](const auto &Entry) {
      const VarDecl *Other = partedFrom(Entry.first, Decls, Moves);
      if (!Other)
        return false;
      Entry.second->Speculative = true;
      C.refuse(*Entry.second,
               format("it belongs with '{0}', which cannot go there too",
                      nameOf(Other)));
      return Moves.erase(Entry.first) != 0;
    });
  // The declarators share commas, so one fix moves them all.
  for (Finding *Found : llvm::make_second_range(Movable))
    C.offer(*Found, moveAll(Decls, Moves, F, C));
}

static void checkVariableScope(CheckContext &C) {
  auto Local = declStmt(has(varDecl(hasLocalStorage(), unless(isImplicit()))));
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    if (F->isConstexpr() && !isa<CXXMethodDecl>(F))
      continue;
    for (const auto *Decls : C.find<DeclStmt>(F, Local))
      checkDeclaration(Decls, F, C);
  }
}

const CheckInfo VariableScopeInfo = {
    .Name = "regfix-variable-scope",
    .Summary = "variables declared in a wider scope than they need",
    .Help =
        "A value that seems to live from one pass of a loop to the next holds "
        "registers. Declare and initialise the variable where it is used.",
    .Run = checkVariableScope};

} // namespace regfix
