//===- RegisterUses.cpp - Names for what is in registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Advice/Advice.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

static ValueKind kindOf(QualType T, const ASTContext &AST) {
  T = AST.getBaseElementType(T);
  if (!T->isScalarType())
    return ValueKind::Mixed;
  if (bytesOf(T, AST) <= 4)
    return ValueKind::Narrow;
  return T->isRealFloatingType() ? ValueKind::Double : ValueKind::WideInteger;
}

/// Each scalar takes at least one register.
static unsigned registersFor(QualType T, const ASTContext &AST) {
  QualType Element = AST.getBaseElementType(T);
  unsigned Bytes = std::max(bytesOf(Element, AST), 1U), OfMembers = 0;
  if (const RecordDecl *Class = Element->getAsRecordDecl();
      Class && !Class->isUnion())
    for (const FieldDecl *Member : Class->fields())
      OfMembers += registersFor(Member->getType(), AST);
  return bytesOf(T, AST) / Bytes * std::max((Bytes + 3) / 4, OfMembers);
}

static RegisterVariable describeLocal(const VarDecl *V, const Stmt *Scope,
                                      const Program &P) {
  const ASTContext &AST = P.context();
  QualType Element = AST.getBaseElementType(V->getType());
  RegisterVariable Local{.Name = nameOf(V),
                         .Where = P.source().locate(V->getLocation()),
                         .LastLine = P.source().locate(Scope->getEndLoc()).Line,
                         .Registers = registersFor(V->getType(), AST),
                         .Kind = kindOf(V->getType(), AST),
                         .IsArray = V->getType()->isArrayType()};
  if (Local.Kind == ValueKind::WideInteger && Element->isIntegerType())
    Local.WideType =
        Element.getUnqualifiedType().getAsString(AST.getPrintingPolicy());
  return Local;
}

/// The variables to which \p S may give a value.
static llvm::SmallVector<const VarDecl *> assignedBy(const Stmt *S) {
  llvm::SmallVector<const VarDecl *> All;
  if (const Expr *Target = modifiedBy(S))
    return {enclosingVariable(Target)};
  if (const auto *Decls = dyn_cast<DeclStmt>(S))
    for (const Decl *D : Decls->decls())
      if (const auto *V = dyn_cast<VarDecl>(D); V && V->hasInit())
        All.push_back(V);
  auto AddIfByAddress = [&](const Expr *Argument) {
    QualType T = Argument->getType();
    if ((Argument->isGLValue() ? T : T->getPointeeType()).isNull() ||
        (Argument->isGLValue() ? T : T->getPointeeType()).isConstQualified())
      return;
    const Expr *Bare = Argument->IgnoreParenCasts();
    if (const Expr *Object = operandOf(UO_AddrOf, Bare))
      All.push_back(enclosingVariable(Object));
    else if (Argument->isGLValue() || Bare->getType()->isArrayType())
      All.push_back(enclosingVariable(Bare));
  };
  if (const auto *Site = dyn_cast<CallExpr>(S))
    llvm::for_each(Site->arguments(), AddIfByAddress);
  if (const auto *Site = dyn_cast<CXXMemberCallExpr>(S))
    AddIfByAddress(Site->getImplicitObjectArgument());
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    for (const Expr *Output : Asm->outputs())
      All.push_back(enclosingVariable(Output));
  return All;
}

static void addLocals(const FunctionDecl *F, const Program &P,
                      std::map<Location, RegisterVariable> &ByPlace) {
  const Body &B = P.body(F);
  llvm::DenseMap<const Decl *, const Stmt *> Scopes;
  for (const Stmt *S : B.Nodes)
    if (const auto *Decls = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Decls->decls())
        Scopes[D] = B.parent(S);
  std::set<std::string> Kernels = kernelsRunning(F, P);
  llvm::DenseMap<const VarDecl *, RegisterVariable *> Locals;
  for (const VarDecl *V : automaticVariables(F, P)) {
    const Stmt *Scope = Scopes.lookup(V);
    RegisterVariable Local = describeLocal(V, Scope ? Scope : F->getBody(), P);
    RegisterVariable &Known =
        ByPlace.try_emplace(Local.Where, Local).first->second;
    // The largest instantiation stands in for a kernel that has no entry.
    if (P.instantiations(F).size() > 1)
      for (const std::string &Symbol : Kernels)
        Known.Sizes.push_back({Symbol, Local.Registers});
    Known.Registers = std::max(Known.Registers, Local.Registers);
    Known.Kind = Known.Kind == Local.Kind ? Known.Kind : ValueKind::Mixed;
    Locals[V] = &Known;
  }
  // The counter of a loop that nvcc unrolls is a constant.
  for (const Stmt *S : B.Nodes)
    if (auto Loop = asCountedLoop(S, F, P);
        Loop && Loop->firstAndLast(P.context()))
      Locals.erase(Loop->Counter);
  for (const Stmt *S : B.Nodes) {
    for (const VarDecl *V : assignedBy(S)) {
      RegisterVariable *Local = Locals.lookup(V);
      if (!Local)
        continue;
      const Stmt *Whole = isa<Expr>(S) ? statementOf(cast<Expr>(S), B) : S;
      Location Start = P.source().locate(Whole->getBeginLoc());
      Local->Writes.insert({Start.Line, Start.Column});
    }
  }
}

bool hasWorkBeside(const IfStmt *If, const Body &B) {
  const Stmt *Inner = If;
  for (const Stmt *Outer; (Outer = B.parent(Inner)); Inner = Outer)
    if (const auto *Block = dyn_cast<CompoundStmt>(Outer);
        Block && Block->body_back() != Inner)
      return true;
  return If->getElse() != nullptr;
}

static bool isKnownToHost(const Expr *Condition, const FunctionDecl *F) {
  return isKernel(F) && !anyNode(Condition, [](const Stmt *S) {
           if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
             return !isa<ParmVarDecl, EnumConstantDecl>(Ref->getDecl());
           return isa<ArraySubscriptExpr, CallExpr>(S) ||
                  operandOf(UO_Deref, S);
         });
}

/// Whether \p S computes with the thread's index, and not only loads with it. A
/// test of that divides the work, and holds for most threads.
static bool dependsOnThread(const Stmt *S, const Program &P,
                            unsigned Depth = 0) {
  constexpr unsigned MostVariables = 4;
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E || isa<ArraySubscriptExpr>(E) || operandOf(UO_Deref, E))
    return false;
  if (asBuiltinRead(E, P.source()))
    return true;
  if (const VarDecl *V = namedVariable(dyn_cast<DeclRefExpr>(E)))
    return Depth < MostVariables && dependsOnThread(V->getInit(), P, Depth + 1);
  return llvm::any_of(E->children(), [&](const Stmt *Part) {
    return dependsOnThread(Part, P, Depth);
  });
}

static void addBranches(const FunctionDecl *F, const Program &P,
                        std::map<Location, Branch> &ByPlace) {
  constexpr size_t LongestCondition = 60;
  Source &Text = P.source();
  const Body &B = P.body(F);
  for (const Stmt *S : B.Nodes) {
    const auto *If = dyn_cast<IfStmt>(S);
    if (!If || If->isConstexpr() || !If->getCond() ||
        If->getBeginLoc().isMacroID() || !hasWorkBeside(If, B) ||
        dependsOnThread(If->getCond(), P))
      continue;
    StringRef Condition =
        Text.text(Text.extent(If->getCond()->getSourceRange()));
    bool IsShort =
        Condition.size() <= LongestCondition && !Condition.contains('\n');
    for (const Stmt *Arm : {If->getThen(), If->getElse()})
      if (Arm && !isa<IfStmt>(Arm))
        ByPlace[Text.locate(Arm->getBeginLoc())] = {
            Text.locate(If->getBeginLoc()),
            Text.locate(Arm->getBeginLoc()).Line,
            Text.locate(Arm->getEndLoc()).Line,
            IsShort ? Condition.str() : "",
            isKnownToHost(If->getCond(), F),
            Arm == If->getElse(),
            If->getConditionVariable()
                ? Span()
                : Text.span(If->getCond()->getSourceRange()).value_or(Span())};
  }
}

void describeRegisterUses(const Program &P, View &To) {
  std::map<Location, RegisterVariable> Locals;
  std::map<Location, Branch> Branches;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    addLocals(F, P, Locals);
    addBranches(F, P, Branches);
  }
  for (RegisterVariable &Local : llvm::make_second_range(Locals)) {
    llvm::erase_if(Local.Sizes, [&](const RegisterVariable::Size &Own) {
      return Own.Registers == Local.Registers;
    });
    if (!Local.Writes.empty())
      To.RegisterVariables.push_back(std::move(Local));
  }
  llvm::append_range(To.Branches, llvm::make_second_range(Branches));
}

} // namespace regfix
