//===- ErrorPath.cpp - Messages that are built before an abort ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// if (bad) { char text[1024]; append(text, ...); __assert_fail(text, ...); }
//   ->  the same under #ifdef DEVICE_DEBUG, and else a constant message
//
// The kernel ends there, so nothing can see what the thread has written to its
// own storage.

#include "CheckContext.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

/// Whether the pointer or lvalue \p E stays in a local, or behind a pointer
/// parameter of a callee. A caller has to pass such storage for those.
static bool isOwnStorage(const Expr *E, bool InCallee, const Program &P) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return isOwnStorage(Element->getBase(), InCallee, P);
  if (const auto *Op = dyn_cast<UnaryOperator>(E))
    return (Op->isIncrementDecrementOp() || Op->getOpcode() == UO_Deref) &&
           isOwnStorage(Op->getSubExpr(), InCallee, P);
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return Op->isAdditiveOp() && Op->getLHS()->getType()->isPointerType() &&
           isOwnStorage(Op->getLHS(), InCallee, P);
  const VarDecl *V = namedVariable(E);
  if (!V || !isAutomatic(V))
    return false;
  QualType T = V->getType();
  if (T->isPointerType())
    return InCallee && isa<ParmVarDecl>(V) &&
           T->getPointeeType()->isArithmeticType() &&
           !T->getPointeeType().isConstQualified();
  return P.context().getBaseElementType(T)->isArithmeticType();
}

/// Whether \p Code does no more than print and write to the thread's own
/// storage. \p Seen has the functions that need no second look.
static bool onlyBuildsMessage(const Stmt *Code, bool InCallee,
                              FunctionSet &Seen, const Program &P) {
  auto IsHarmlessCall = [&](const CallExpr *Site) {
    if (libraryCallee(Site, P) == "printf")
      return true;
    const FunctionDecl *Callee = Site->getDirectCallee();
    if (!Callee || isa<CXXMethodDecl>(Callee) || Callee->isVariadic() ||
        P.variation().ofCallee(Site))
      return false;
    Callee = representative(Callee);
    for (auto [V, Argument] :
         llvm::zip(Callee->parameters(), Site->arguments()))
      if (QualType Target = V->getType()->getPointeeType();
          !V->getType()->isScalarType() ||
          (!Target.isNull() && !Target.isConstQualified() &&
           !isOwnStorage(Argument, InCallee, P)))
        return false;
    return P.isOwn(Callee) && Callee->hasBody() && !P.body(Callee).HasErrors &&
           !P.firstSkippedIn(Callee) &&
           (!Seen.insert(Callee) ||
            onlyBuildsMessage(Callee->getBody(), /*InCallee=*/true, Seen, P));
  };
  return !anyNode(Code, [&](const Stmt *S) {
    if (const auto *Site = dyn_cast<CallExpr>(S))
      return !IsHarmlessCall(Site);
    if (const Expr *Target = modifiedBy(S)) {
      const VarDecl *V = namedVariable(Target);
      // A pointer may move within its object, but not to another.
      if (V && isAutomatic(V) && V->getType()->isPointerType())
        return asAssignment(S) != nullptr;
      return !isOwnStorage(Target, InCallee, P);
    }
    if (const auto *Decls = dyn_cast<DeclStmt>(S))
      return !llvm::all_of(Decls->decls(), [&](const Decl *D) {
        const auto *V = dyn_cast<VarDecl>(D);
        return V && isAutomatic(V) &&
               P.context().getBaseElementType(V->getType())->isScalarType();
      });
    if (const auto *E = dyn_cast<Expr>(S);
        E && E->getType().isVolatileQualified())
      return true;
    return !isa<CompoundStmt, IfStmt, WhileStmt, DoStmt, ForStmt, BreakStmt,
                ContinueStmt, ReturnStmt, NullStmt, DeclRefExpr, MemberExpr,
                CXXThisExpr, ArraySubscriptExpr, UnaryOperator, BinaryOperator,
                ConditionalOperator, CastExpr, ParenExpr, IntegerLiteral,
                CharacterLiteral, StringLiteral, CXXBoolLiteralExpr,
                InitListExpr, UnaryExprOrTypeTraitExpr>(S);
  });
}

/// The call with which \p Block ends the kernel in every build; else null.
static const CallExpr *finalAbort(const CompoundStmt *Block, const Program &P) {
  const auto *Site =
      Block->size() < 2 ? nullptr : dyn_cast<CallExpr>(Block->body_back());
  return Site && Site->getBeginLoc().isFileID() &&
                 llvm::is_contained({"__trap", "__assert_fail", "__assertfail"},
                                    libraryCallee(Site, P))
             ? Site
             : nullptr;
}

static void guardMessage(const CompoundStmt *Block, const CallExpr *Abort,
                         const FunctionDecl *F, StringRef Macro, Rewrite &R) {
  const Program &P = R.C.P;
  Source &Text = R.C.Text;
  R.step(Block->getBeginLoc(), F);
  R.requireIntact(F);
  R.claim(F);
  if (runsOnHost(F))
    R.refuse(format("'{0}' runs on the host too", nameOf(F)));
  if (Macro.empty() || !llvm::all_of(Macro, isIdentifierChar) ||
      R.C.AST.Idents.get(Macro).hasMacroDefinition())
    R.refuse("the option DebugMacro is no name, or that of a defined macro");
  FunctionSet Seen;
  for (const Stmt *S : Block->body())
    if (S != Abort && (hasJump(S) || hasEntry(S) ||
                       !onlyBuildsMessage(S, /*InCallee=*/false, Seen, P)))
      R.refuseFor(Text.locate(S->getBeginLoc()),
                  "the path does more than build its message");
  for (auto [Index, Argument] : llvm::enumerate(Abort->arguments()))
    if (!isPure(Argument, P) ||
        (Index != 0 && anyVariable(Argument, isAutomatic)))
      R.refuse("the call that ends it has other arguments that vary");
  Span Whole = R.span(Block), Last = R.statement(Abort);
  Span Message = Abort->getNumArgs() == 0 ? Last : R.span(Abort->getArg(0));
  if (R.refused())
    return;
  const std::string &File = Whole.File;
  if (P.firstSkippedIn(F, Whole) ||
      llvm::any_of(Text.words(Whole),
                   [](const Source::Word &W) { return W.Kind == tok::hash; }) ||
      !Text.endsLine(File, Whole.Begin + 1) ||
      !Text.startsLine(File, Last.Begin) || !Text.endsLine(File, Last.End))
    return R.refuse("it has a directive, or shares its lines with other code");

  R.insertAfter({File, 0, Text.lineEnd(File, Whole.Begin)},
                format("#ifdef {0}\n", Macro));
  if (Abort->getNumArgs() == 0)
    return R.insertAfter({File, 0, Text.lineStart(File, Last.Begin)},
                         "#endif\n");
  R.insertAfter(
      {File, 0, Text.lineEnd(File, Last.End)},
      format("#else\n{0}{1}\"define {2} for the message\"{3}\n#endif\n",
             Text.indentation(File, Last.Begin),
             Text.text({File, Last.Begin, Message.Begin}), Macro,
             Text.text({File, Message.End, Last.End})));
}

static void checkErrorPath(CheckContext &C) {
  StringRef Macro = C.option("DebugMacro");
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    const Body &B = C.P.body(F);
    for (const VarDecl *V : B.Locals) {
      if (!isAutomatic(V) || !V->getType()->isArrayType() ||
          !C.AST.getBaseElementType(V->getType())->isCharType())
        continue;
      const auto *Block =
          dyn_cast_or_null<CompoundStmt>(B.parent(declarationOf(V, C.P)));
      const CallExpr *Abort = Block ? finalAbort(Block, C.P) : nullptr;
      if (!Abort)
        continue;
      Finding &Found = C.report(
          V->getLocation(), F, Symptom::Object,
          format("every thread reserves '{0}', which only an abort uses",
                 nameOf(V)));
      Rewrite R(C, format("build the message only when {0} is defined", Macro),
                RankFree + 1, AllowOutput);
      guardMessage(Block, Abort, F, Macro, R);
      C.offer(Found, std::move(R));
    }
  }
}

const CheckInfo ErrorPathInfo = {
    .Name = "regfix-error-path",
    .Summary = "a message buffer that only an abort uses",
    .Help = "The buffer is part of the frame of every thread, though the path "
            "almost never runs. Abort with a constant message, and build the "
            "long one under a debug macro.",
    .Run = checkErrorPath,
    .Options = {{"DebugMacro", "DEVICE_DEBUG", false}}};

} // namespace regfix
