//===- ProgramBuilder.cpp - Collects a Program from the AST ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Program.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

namespace regfix {

/// Finds the project's functions, then scans them and all that they mention.
/// The rest of the system's headers is never walked.
class ProgramBuilder : public DynamicRecursiveASTVisitor {
public:
  ProgramBuilder(Program &P, ArrayRef<Location> Errors) : P(P), Errors(Errors) {
    ShouldVisitTemplateInstantiations = true;
  }

  void build() {
    for (Decl *D : P.Context.getTranslationUnitDecl()->decls())
      if (P.Text.isProjectCode(D->getLocation()))
        TraverseDecl(D);
    do {
      while (!Pending.empty())
        scanFunction(Pending.pop_back_val());
      resolveIndirectCalls();
    } while (!Pending.empty());
    for (const FunctionDecl *F : P.Own)
      if (runsOnDevice(F))
        P.Device.push_back(F);
    llvm::stable_sort(P.Device, [&](auto *A, auto *B) {
      return P.Text.locate(A->getLocation()) < P.Text.locate(B->getLocation());
    });
  }

  bool TraverseStmt(Stmt *) override { return true; }

  bool VisitNamedDecl(NamedDecl *D) override {
    see(D->getLocation());
    if (isa<VarDecl, FieldDecl, TypedefNameDecl>(D))
      P.Declared.push_back(D);
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *F) override {
    if (F->isDependentContext() && F->doesThisDeclarationHaveABody() &&
        F->getBody())
      P.Templates.push_back(F);
    enqueue(F);
    return true;
  }

  bool VisitVarDecl(VarDecl *V) override {
    if (!V->isFileVarDecl() || V->isTemplated())
      return true;
    if (V->isFirstDecl())
      P.Globals.push_back(V);
    scan(V->getInit(), nullptr, bodyFor(nullptr), nullptr);
    return true;
  }

private:
  Body &bodyFor(const FunctionDecl *F) {
    auto &Slot = P.Bodies[F];
    if (!Slot)
      Slot = std::make_unique<Body>();
    return *Slot;
  }

  void see(SourceLocation Loc) {
    SourceLocation Spelled = P.Context.getSourceManager().getSpellingLoc(Loc);
    if (P.Text.isProjectCode(Spelled)) {
      Location Place = P.Text.spelling(Spelled);
      P.Seen[Place.File].insert(Place.Offset);
    }
  }

  void enqueue(const FunctionDecl *F) {
    F = representative(F);
    if (F->doesThisDeclarationHaveABody() && !F->isDependentContext() &&
        F->getBody() && !P.Bodies.contains(F)) {
      bodyFor(F);
      Pending.push_back(F);
    }
  }

  void addCall(const Expr *E, const FunctionDecl *Callee, Body &B,
               const FunctionDecl *Caller) {
    Call C{E, Caller, representative(Callee)};
    B.Calls.push_back(C);
    P.Callers[C.Callee].push_back(C);
    enqueue(Callee);
  }

  void addImplicitCall(const FunctionDecl *Callee, const FunctionDecl *Caller) {
    if (!Callee || Callee->isTrivial())
      return;
    Callee = representative(Callee);
    if (bodyFor(Caller).ImplicitCallees.insert(Callee))
      P.ImplicitCallers[Callee].push_back(Caller);
    enqueue(Callee);
  }

  void addDestruction(QualType T, const FunctionDecl *Caller) {
    if (T.isNull())
      return;
    if (const auto *Class = T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        Class && Class->hasDefinition())
      addImplicitCall(Class->getDestructor(), Caller);
  }

  static bool overrides(const FunctionDecl *F, const CXXMethodDecl *Base) {
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    return Method &&
           llvm::any_of(Method->overridden_methods(), [&](auto *Other) {
             return declaresSameEntity(Other, Base) || overrides(Other, Base);
           });
  }

  void resolveIndirectCalls() {
    for (auto [Method, Caller] : VirtualCalls)
      for (const FunctionDecl *F : P.Scanned)
        if (overrides(F, Method))
          addImplicitCall(F, Caller);
    if (PointerCalls.empty())
      return;
    for (const FunctionDecl *F : P.Scanned)
      for (auto [Site, Caller] : PointerCalls)
        if (F->getNumParams() == Site->getNumArgs() &&
            P.Context.hasSameType(F->getCallResultType(), Site->getType()) &&
            !isKernel(F) && !isa<CXXDestructorDecl>(F) && P.hasHiddenCallers(F))
          addImplicitCall(F, Caller);
  }

  void addLambda(const LambdaExpr *Lambda) {
    if (auto *Generic = Lambda->getDependentCallOperator())
      for (const FunctionDecl *Instance : Generic->specializations())
        enqueue(Instance);
    enqueue(Lambda->getCallOperator());
  }

  void addLocals(const DeclStmt *S, Body &B, const FunctionDecl *F) {
    for (const Decl *D : S->decls()) {
      see(D->getLocation());
      const auto *V = dyn_cast<VarDecl>(D);
      B.Declarations.try_emplace(D, S);
      B.ByName[V ? nameOf(V) : ""].push_back(D);
      // A method of a local class may be called through its base alone.
      if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
        for (const CXXMethodDecl *Method : Class->methods())
          if (Method->isUserProvided())
            enqueue(Method);
      if (!V)
        continue;
      B.Locals.push_back(V);
      P.Declared.push_back(V);
      addDestruction(V->getType(), F);
      if (const auto *Cleanup = V->getAttr<CleanupAttr>())
        addImplicitCall(Cleanup->getFunctionDecl(), F);
    }
  }

  /// The call whose callee is \p E, if there is one.
  static const CallExpr *callOf(const Expr *E, const Body &B) {
    const Stmt *User = B.user(E);
    const auto *C = dyn_cast_or_null<CallExpr>(
        isa_and_nonnull<ImplicitCastExpr>(User) ? B.user(User) : User);
    return C && C->getCallee()->IgnoreParenImpCasts() == E ? C : nullptr;
  }

  /// Whether nvcc may choose another overload for \p C. Clang's `threadIdx` is
  /// no `uint3`, so a template that takes it as it is wins only in Clang.
  static bool mayResolveOtherwise(const CallExpr *C) {
    const Expr *Callee = C->getCallee()->IgnoreParenImpCasts();
    const auto *Ref = dyn_cast<DeclRefExpr>(Callee);
    const auto *Member = dyn_cast<MemberExpr>(Callee);
    return ((Ref && Ref->hadMultipleCandidates()) ||
            (Member && Member->hadMultipleCandidates())) &&
           llvm::any_of(C->arguments(), [](const Expr *Argument) {
             const auto *Class = Argument->getType()->getAsCXXRecordDecl();
             return Class && Class->getName().starts_with("__cuda_builtin_");
           });
  }

  /// Shows that the AST accounts for the name of \p E at \p Loc.
  void see(const Expr *E, SourceLocation Loc, Body &B) {
    if (const CallExpr *C = callOf(E, B); C && mayResolveOtherwise(C))
      B.HasErrors = true;
    else
      see(Loc);
  }

  void record(const Stmt *S, Body &B, const FunctionDecl *F) {
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S)) {
      see(Ref, Ref->getLocation(), B);
      P.References[Ref->getDecl()->getCanonicalDecl()].push_back({Ref, F});
      if (const auto *Named = dyn_cast<FunctionDecl>(Ref->getDecl()))
        enqueue(Named);
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      // `object.f` with a static f is its address, unless it is called here.
      const auto *Static = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
      if (!Static || !Static->isStatic() || callOf(Member, B))
        see(Member, Member->getMemberLoc(), B);
    } else if (const auto *C = dyn_cast<CallExpr>(S)) {
      const auto *Method =
          dyn_cast_or_null<CXXMethodDecl>(C->getDirectCallee());
      B.HasIndirectCall |= isIndirectCall(C);
      if (Method && Method->isVirtual())
        VirtualCalls.emplace_back(Method, F);
      if (C->getDirectCallee())
        addCall(C, C->getDirectCallee(), B, F);
      else if (!isa<CUDAKernelCallExpr>(C))
        PointerCalls.emplace_back(C, F);
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S)) {
      addDestruction(Temporary->getType(), F);
    } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(S)) {
      addImplicitCall(Inherited->getConstructor(), F);
    } else if (const auto *Allocation = dyn_cast<CXXNewExpr>(S)) {
      addImplicitCall(Allocation->getOperatorNew(), F);
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S)) {
      addImplicitCall(Delete->getOperatorDelete(), F);
      addDestruction(Delete->getDestroyedType(), F);
      const auto *Class =
          Delete->getDestroyedType().isNull()
              ? nullptr
              : Delete->getDestroyedType()->getAsCXXRecordDecl();
      if (const auto *End = Class && Class->hasDefinition()
                                ? Class->getDestructor()
                                : nullptr;
          End && End->isVirtual()) {
        B.HasIndirectCall = true;
        VirtualCalls.emplace_back(End, F);
      }
    } else if (const auto *New = dyn_cast<CXXConstructExpr>(S)) {
      addCall(New, New->getConstructor(), B, F);
    } else if (const auto *Decls = dyn_cast<DeclStmt>(S)) {
      addLocals(Decls, B, F);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      addLambda(Lambda);
    } else if (const auto *If = dyn_cast<IfStmt>(S); If && If->isConstexpr()) {
      // An instantiation keeps only the outline of what it drops.
      for (const Stmt *Branch : {If->getThen(), If->getElse()})
        if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch);
            Block && Block->body_empty())
          B.Discarded.push_back(Block->getSourceRange());
    }
    B.HasErrors |= isa<RecoveryExpr>(S);
    B.HasLabel |= isa<LabelStmt>(S);
    B.HasUnknownControlFlow |= !hasKnownControlFlow(S);
  }

  void scan(const Stmt *S, const Stmt *Parent, Body &B, const FunctionDecl *F) {
    if (!S || P.TooDeep || !B.Parents.try_emplace(S, Parent).second)
      return;
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > MaxNesting)
      P.TooDeep = P.Text.locate(S->getBeginLoc());
    B.Nodes.push_back(S);
    record(S, B, F);
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      scan(Default->getExpr(), S, B, F);
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
      scan(Default->getExpr(), S, B, F);
    if (const auto *List = dyn_cast<InitListExpr>(S))
      scan(List->getArrayFiller(), S, B, F);
    if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(S))
      scan(Copy->getCommonExpr()->getSourceExpr(), S, B, F);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      for (const Expr *Capture : Lambda->capture_inits())
        scan(Capture, S, B, F);
      return;
    }
    for (const Stmt *Child : S->children())
      scan(Child, S, B, F);
  }

  void scanFunction(const FunctionDecl *F) {
    Body &B = bodyFor(F);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        scan(Init->getInit(), nullptr, B, F);
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(F)) {
      for (const FieldDecl *Field : Destructor->getParent()->fields())
        addDestruction(Field->getType(), F);
      for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
        addDestruction(Base.getType(), F);
    }
    scan(F->getBody(), nullptr, B, F);
    P.Scanned.push_back(F);
    B.HasErrors |= F->isInvalidDecl();
    if (!Errors.empty()) {
      Span Extent = P.Text.extent(F->getSourceRange());
      B.HasErrors |= llvm::any_of(Errors, [&](const Location &Error) {
        return Extent.contains(Error.File, Error.Offset);
      });
    }
    if (!P.Text.isProjectCode(F->getLocation()) || F->isImplicit() ||
        F->isDefaulted())
      return;
    for (const ParmVarDecl *Parameter : F->parameters()) {
      see(Parameter->getLocation());
      P.Declared.push_back(Parameter);
    }
    P.Own.push_back(F);
    P.Siblings[writtenAs(F)->getLocation()].push_back(F);
  }

  Program &P;
  ArrayRef<Location> Errors;
  llvm::SmallVector<const FunctionDecl *> Pending;
  unsigned Depth = 0;
  /// Each with the function that makes it.
  std::vector<std::pair<const CXXMethodDecl *, const FunctionDecl *>>
      VirtualCalls;
  std::vector<std::pair<const CallExpr *, const FunctionDecl *>> PointerCalls;
};

Program::Program(ASTContext &Context, Source &Text, const PreprocessorLog &Log,
                 ArrayRef<Location> Errors, bool HasDevicePass)
    : Context(Context), Text(Text), Errors(Errors), Skipped(Text, Log),
      Variation(Context, Text, Skipped) {
  ProgramBuilder(*this, Errors).build();
  std::vector<Span> DeviceOnly;
  for (const FunctionDecl *F : Device)
    if (!runsOnHost(F))
      DeviceOnly.push_back(Text.extent(F->getBody()->getSourceRange()));
  if (Context.getLangOpts().CUDAIsDevice || HasDevicePass)
    Skipped.dropHostSideOf(DeviceOnly, HasDevicePass);
}

} // namespace regfix
