//===- Constructs.cpp - The code that analyses understand -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These are lists of what is allowed. A construct that is not named here, such
// as one of a later language standard, stops every proof that meets it.

#include "regfix/Analysis/Constructs.h"
#include "clang/AST/ExprConcepts.h"

namespace regfix {

static bool isLeaf(const Stmt *S) {
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral,
             CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr,
             PredefinedExpr, DeclRefExpr, CXXThisExpr, ImplicitValueInitExpr,
             CXXScalarValueInitExpr, SizeOfPackExpr, TypeTraitExpr,
             ConceptSpecializationExpr, OpaqueValueExpr, ArrayInitIndexExpr>(S);
}

bool hasOptionalOperand(const Stmt *S) {
  const auto *Op = dyn_cast<BinaryOperator>(S);
  return isa<AbstractConditionalOperator>(S) || (Op && Op->isLogicalOp());
}

bool evaluatesAllOperands(const Stmt *S) {
  if (const auto *Op = dyn_cast<BinaryOperator>(S))
    return !Op->isLogicalOp();
  // Built-ins such as __builtin_constant_p and __builtin_assume do not.
  if (const auto *C = dyn_cast<CallExpr>(S)) {
    const FunctionDecl *F = C->getDirectCallee();
    return !F || !F->getIdentifier() ||
           !F->getName().starts_with("__builtin_") ||
           F->getName() == "__builtin_expect";
  }
  return isa<ParenExpr, CastExpr, UnaryOperator, MemberExpr, ArraySubscriptExpr,
             InitListExpr, CXXParenListInitExpr, CompoundLiteralExpr,
             CXXConstructExpr, MaterializeTemporaryExpr, FullExpr,
             CXXStdInitializerListExpr, CXXRewrittenBinaryOperator>(S);
}

bool isOrdinaryExpression(const Stmt *S) {
  // threadIdx.x is a property of a built-in object.
  return isLeaf(S) ||
         (!isa<CUDAKernelCallExpr, CXXDynamicCastExpr>(S) &&
          (evaluatesAllOperands(S) ||
           isa<BinaryOperator, CallExpr, AbstractConditionalOperator,
               UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, OffsetOfExpr,
               CXXDefaultArgExpr, CXXDefaultInitExpr, ArrayInitLoopExpr,
               SubstNonTypeTemplateParmExpr, LambdaExpr, PseudoObjectExpr,
               MSPropertyRefExpr>(S)));
}

bool isOrdinaryStatement(const Stmt *S) {
  return isa<NullStmt, CompoundStmt, DeclStmt, AttributedStmt, IfStmt,
             SwitchStmt, SwitchCase, ForStmt, CXXForRangeStmt, WhileStmt,
             DoStmt, BreakStmt, ContinueStmt, ReturnStmt, GotoStmt, LabelStmt>(
      S);
}

bool hasKnownControlFlow(const Stmt *S) {
  const auto *Asm = dyn_cast<GCCAsmStmt>(S);
  // These have effects, but control goes on behind them.
  return (Asm && !Asm->isAsmGoto()) ||
         isa<CXXBindTemporaryExpr, CXXNewExpr, CXXDeleteExpr, AtomicExpr,
             CUDAKernelCallExpr, SourceLocExpr>(S) ||
         isOrdinaryExpression(S) || isOrdinaryStatement(S);
}

bool readsFunctionName(const Stmt *S) {
  return anyNode(S, [](const Stmt *Node) {
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Node))
      return readsFunctionName(Default->getExpr());
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Node))
      return readsFunctionName(Default->getExpr());
    const auto *Place = dyn_cast<SourceLocExpr>(Node);
    return isa<PredefinedExpr>(Node) || (Place && !Place->isIntType());
  });
}

bool usesOwnName(const FunctionDecl *F, const Program &P) {
  llvm::StringSet<> Words = P.source().wordsThroughMacros(P.extentOf(F));
  return llvm::any_of(ArrayRef<StringRef>{"__func__", "__FUNCTION__",
                                          "__PRETTY_FUNCTION__",
                                          "__builtin_FUNCTION"},
                      [&](StringRef Word) { return Words.contains(Word); }) ||
         anyNode(F->getBody(), [](const Stmt *S) {
           return isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(S) &&
                  readsFunctionName(S);
         });
}

const Stmt *unknownControlFlow(const Stmt *S) {
  const Stmt *Found = nullptr;
  anyNode(S, [&](const Stmt *Node) {
    Found = hasKnownControlFlow(Node) ? nullptr : Node;
    return Found != nullptr;
  });
  return Found;
}

} // namespace regfix
