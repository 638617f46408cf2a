//===- Uses.cpp - Escape and mutation of one object -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Uses.h"
#include "regfix/Analysis/Accessors.h"
#include "regfix/Analysis/Effects.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

namespace regfix {

std::optional<Subscript> asSubscript(const Stmt *S, const FunctionDecl *In) {
  if (const auto *Builtin = dyn_cast_or_null<ArraySubscriptExpr>(S))
    return Subscript{{Builtin, In}, Builtin->getBase(), Builtin->getIdx()};
  const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(S);
  if (!Operator || Operator->getOperator() != OO_Subscript)
    return std::nullopt;
  const auto *Class = Operator->getArg(0)->getType()->getAsCXXRecordDecl();
  if (!Class || Class->getName() != "array" ||
      !isa<ClassTemplateSpecializationDecl>(Class) ||
      !mentions(Class->getQualifiedNameAsString(), "std"))
    return std::nullopt;
  return Subscript{{Operator, In}, Operator->getArg(0), Operator->getArg(1)};
}

const Uses::Access *Uses::firstWrite() const {
  auto Found =
      llvm::find_if(Accesses, [](const Access &A) { return A.Writes; });
  return Found == Accesses.end() ? nullptr : &*Found;
}

bool Uses::isWrittenIn(const Stmt *Scope, const Body &B) const {
  return llvm::any_of(Accesses, [&](const Access &A) {
    return A.Writes && B.within(A.E, Scope);
  });
}

bool Uses::isPrivate() const {
  return Escapes.empty() && Aliases.empty() && Calls.empty() &&
         !IdentityMatters;
}

namespace {

/// An expression that leads to the object.
struct Handle : Site {
  enum Kind : uint8_t {
    /// It is the object, or a part.
    Object,
    /// Its value points into the object.
    Pointer,
    /// It is a variable that holds such a pointer.
    Holder,
  } Is = Object;
  bool Direct = false;

  Handle as(const Stmt *Next, Kind K) const {
    return {{cast<Expr>(Next), In}, K, Direct};
  }
  Handle at(const Stmt *Next) const { return as(Next, Is); }
};

class EscapeAnalysis {
public:
  EscapeAnalysis(const VarDecl *Root, const Program &P) : Root(Root), P(P) {}

  Uses run() {
    for (const Reference &Ref : P.referencesTo(Root))
      Pending.push_back({{Ref.E, Ref.In}, Handle::Object, true});
    followConstructor();
    for (size_t I = 0; I < Pending.size(); ++I)
      if (Handle H = Pending[I]; Visited.insert({H.E, H.In}).second)
        follow(H);
    return std::move(Result);
  }

private:
  void escape(const Handle &H, std::string How) {
    if (H.In && H.In == Constructor)
      How = "has a constructor that may keep its address";
    Result.Escapes.push_back({H, std::move(How)});
  }
  /// The uses in this build are still followed after it.
  void escapeInOtherBuild(const Handle &H, std::string How) {
    escape(H, std::move(How));
    Result.Escapes.back().IsInOtherBuild = true;
  }
  void access(const Handle &H, bool Reads, bool Writes) {
    Result.Accesses.push_back({H, Reads, Writes, H.Direct});
  }
  void computed(const Handle &H, std::string How) {
    Result.Computed.push_back({H, std::move(How)});
  }
  void next(const Handle &H) { Pending.push_back(H); }

  void followConstructor();
  void follow(const Handle &H);
  void followCast(const Handle &H, const CastExpr *Cast);
  void followUnary(const Handle &H, const UnaryOperator *Op);
  void followBinary(const Handle &H, const BinaryOperator *Op);
  void followArgument(const Handle &H, const Expr *E);
  void followReturn(const Handle &H);
  void enter(const Handle &H, const Call &C, const ParmVarDecl *Parameter);
  void bind(const Handle &H, const VarDecl *Alias);
  void noteConstness(const Handle &H);

  const VarDecl *Root;
  const Program &P;
  /// That of the variable, where it is followed.
  const FunctionDecl *Constructor = nullptr;
  Uses Result;
  std::vector<Handle> Pending;
  llvm::DenseSet<std::pair<const Expr *, const FunctionDecl *>> Visited;
  /// The functions that return a handle, and of which kind.
  llvm::DenseMap<const FunctionDecl *, Handle::Kind> Returns;
};

} // namespace

/// Whether the constructor \p F does more with `this` than to reach scalar
/// members or index arrays, so that it may keep the object's address.
static bool mayKeepThis(const FunctionDecl *F, const Program &P) {
  const Body &B = P.body(F);
  if (F->isTrivial())
    return false;
  return B.HasErrors || llvm::any_of(B.Nodes, [&](const Stmt *S) {
           if (const auto *Part = dyn_cast<CXXConstructExpr>(S);
               Part && !B.parent(S))
             return mayKeepThis(representative(Part->getConstructor()), P);
           if (!isa<CXXThisExpr>(S))
             return false;
           const Stmt *Place = S, *User = B.user(S);
           for (; User; Place = User, User = B.user(User)) {
             const auto *Cast = dyn_cast<ImplicitCastExpr>(User);
             const auto *Member = dyn_cast<MemberExpr>(User);
             if (Cast ? Cast->getCastKind() == CK_LValueToRValue
                      : !(Member && isa<FieldDecl>(Member->getMemberDecl())) &&
                            !asSubscript(User, F))
               break;
           }
           return !User || !cast<Expr>(Place)->isGLValue() ||
                  !(isa<ImplicitCastExpr>(User) || modifiedBy(User) == Place);
         });
}

bool holdsPointer(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  const auto *Class = Element->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return Element->isPointerType() || Element->isReferenceType();
  return llvm::any_of(Class->fields(),
                      [](auto *F) { return holdsPointer(F->getType()); }) ||
         llvm::any_of(Class->bases(),
                      [](auto &Base) { return holdsPointer(Base.getType()); });
}

bool mayPointIntoItself(QualType T) {
  const auto *Class = T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         (llvm::any_of(Class->fields(),
                       [](const FieldDecl *Field) {
                         return mayPointIntoItself(Field->getType()) ||
                                (!Field->getType()
                                      ->getBaseElementTypeUnsafe()
                                      ->isArithmeticType() &&
                                 anyNode(Field->getInClassInitializer(),
                                         llvm::IsaPred<CXXThisExpr>));
                       }) ||
          llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
            return mayPointIntoItself(Base.getType());
          }));
}

/// Whether the code that \p Init runs may keep the address of the object that
/// it makes, or of a part of it.
static bool mayKeepAddress(const Expr *Init, const Program &P) {
  if (!Init)
    return false;
  Init = Init->IgnoreImplicit();
  if (const auto *New = dyn_cast<CXXConstructExpr>(Init))
    return P.isOwn(New->getConstructor()) &&
           mayKeepThis(representative(New->getConstructor()), P);
  if (const auto *List = dyn_cast<InitListExpr>(Init))
    return mayKeepAddress(List->getArrayFiller(), P) ||
           llvm::any_of(List->inits(), [&](const Expr *Part) {
             return mayKeepAddress(Part, P);
           });
  if (!Init->isPRValue() || !holdsPointer(Init->getType()))
    return false;
  if (isa<ParenExpr, CXXFunctionalCastExpr, ConditionalOperator>(Init))
    return llvm::any_of(Init->children(), [&](const Stmt *Part) {
      return mayKeepAddress(cast<Expr>(Part), P);
    });
  // A function makes such a result in its final place.
  const auto *Class = Init->getType()->getAsCXXRecordDecl();
  return Class && !Class->canPassInRegisters();
}

void EscapeAnalysis::followConstructor() {
  const Expr *Init =
      Root->getInit() ? Root->getInit()->IgnoreImplicit() : nullptr;
  const auto *New = dyn_cast_or_null<CXXConstructExpr>(Init);
  if (Init && !New && !isa<ParmVarDecl>(Root) &&
      (mayPointIntoItself(Root->getType()) || mayKeepAddress(Init, P)))
    return escape({{Init, ownerOf(Root)}},
                  "has an initialiser that may keep its address");
  if (!New || Root->getType()->isReferenceType() ||
      !P.isOwn(New->getConstructor()))
    return;
  const FunctionDecl *Called = representative(New->getConstructor());
  const Body &B = P.body(Called);
  bool MayKeep = mayKeepThis(Called, P);
  if (!MayKeep && llvm::none_of(B.Nodes, [&](const Stmt *S) {
        auto Element = asSubscript(S, Called);
        return Element && anyNode(Element->Base, llvm::IsaPred<CXXThisExpr>) &&
               !Element->Index->isEvaluatable(P.context());
      }))
    return;
  Constructor = Called;
  // The constructors of bases and members get `this` without naming it.
  if (B.HasErrors || P.firstSkippedIn(Constructor) ||
      llvm::any_of(B.Nodes, [&](const Stmt *S) {
        const auto *Part = dyn_cast<CXXConstructExpr>(S);
        return isa<CXXInheritedCtorInitExpr>(S) ||
               (Part && mayKeepThis(representative(Part->getConstructor()), P));
      })) {
    if (MayKeep)
      escape({{New, ownerOf(Root)}},
             "has a constructor that may keep its address");
    return;
  }
  Result.Calls.push_back({New, ownerOf(Root), Constructor});
  for (const Stmt *S : B.Nodes)
    if (const auto *This = dyn_cast<CXXThisExpr>(S))
      next({{This, Constructor}, Handle::Pointer});
}

void EscapeAnalysis::noteConstness(const Handle &H) {
  QualType T = H.E->getType();
  Result.NeedsNonConst |= !(H.Is == Handle::Pointer ? T->getPointeeType() : T)
                               .isConstant(P.context());
}

/// Whether another build or instantiation of \p F has more uses of \p V.
static bool isUsedInSkippedCode(const VarDecl *V, const FunctionDecl *F,
                                const Program &P) {
  Span Text = P.extentOf(F);
  return P.skipped().naming(nameOf(V), &Text) ||
         (!P.body(F).Discarded.empty() &&
          llvm::any_of(P.source().spellingsOf(nameOf(V), Text),
                       [&](auto &Use) { return P.discards(F, Use); }));
}

void EscapeAnalysis::bind(const Handle &H, const VarDecl *Alias) {
  QualType T = Alias->getType();
  bool Fits = H.Is == Handle::Object    ? T->isReferenceType()
              : H.Is == Handle::Pointer ? T->isPointerType()
                                        : false;
  if (!Fits || !Alias->hasLocalStorage() || isa<DecompositionDecl>(Alias))
    return escape(H,
                  Alias->getIdentifier() && !Alias->isImplicit()
                      ? format("has its address kept in '{0}'", nameOf(Alias))
                      : "has its address kept in an object with no name");
  if (const FunctionDecl *Owner = ownerOf(Alias);
      Owner && !isa<ParmVarDecl>(Alias) && !Alias->isImplicit() &&
      isUsedInSkippedCode(Alias, Owner, P))
    escapeInOtherBuild(
        H, format("has its address in '{0}', which skipped code uses",
                  nameOf(Alias)));
  if (!T->getContainedAutoType())
    noteConstness(H);
  if (Result.Aliases.insert(Alias))
    for (const Reference &Ref : P.referencesTo(Alias))
      next({{Ref.E, Ref.In},
            H.Is == Handle::Object ? Handle::Object : Handle::Holder});
}

bool mayBindReference(const Stmt *Read, const FunctionDecl *In,
                      const Program &P) {
  const Body &B = P.body(In);
  const Stmt *User = B.user(Read);
  auto MayBeReference = [&](SourceRange Type) {
    return P.skipped().mayBeReference(P.source().extent(Type));
  };
  if (isa_and_nonnull<ReturnStmt>(User))
    return MayBeReference(writtenAs(In)->getReturnTypeSourceRange());
  const auto *Decls = dyn_cast_or_null<DeclStmt>(User);
  return Decls && llvm::any_of(Decls->decls(), [&](const Decl *D) {
           const auto *V = dyn_cast<VarDecl>(D);
           return V && B.within(Read, V->getInit()) &&
                  MayBeReference(
                      {V->getTypeSpecStartLoc(), V->getTypeSpecEndLoc()});
         });
}

void EscapeAnalysis::followCast(const Handle &H, const CastExpr *Cast) {
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
    if (H.Is == Handle::Holder)
      return next(H.as(Cast, Handle::Pointer));
    if (H.In && P.isOwn(H.In) && mayBindReference(Cast, H.In, P))
      escapeInOtherBuild(H, "is bound to a reference in another build");
    return access(H, true, false);
  case CK_ArrayToPointerDecay:
    return next(H.as(Cast, Handle::Pointer));
  case CK_BitCast:
  case CK_LValueBitCast:
    Result.Punned |= !Cast->getType()->isVoidPointerType();
    if (QualType To = Cast->isGLValue() ? Cast->getType()
                                        : Cast->getType()->getPointeeType();
        !To.isNull() && bytesOf(To, P.context()) != 0)
      Result.CastAlignment =
          std::max<unsigned>(Result.CastAlignment,
                             P.context().getTypeAlignInChars(To).getQuantity());
    [[fallthrough]];
  case CK_NoOp:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return next(H.at(Cast));
  case CK_ToVoid:
  case CK_PointerToBoolean:
    return;
  case CK_PointerToIntegral:
    Result.IdentityMatters = Result.Punned = true;
    [[fallthrough]];
  default:
    return escape(H, "has its address converted");
  }
}

void EscapeAnalysis::followUnary(const Handle &H, const UnaryOperator *Op) {
  if (Op->getOpcode() == UO_Deref)
    return next(H.as(Op, Handle::Object));
  if (Op->getOpcode() == UO_AddrOf && H.Is == Handle::Object)
    return next(H.as(Op, Handle::Pointer));
  if (!Op->isIncrementDecrementOp())
    return escape(H, "is reached through a pointer to a pointer");
  if (H.Is == Handle::Holder) {
    computed(H, "is walked with a pointer");
    return next(H.as(Op, Op->isPrefix() ? Handle::Holder : Handle::Pointer));
  }
  access(H, true, true);
  if (Op->isPrefix())
    next(H.at(Op));
}

void EscapeAnalysis::followBinary(const Handle &H, const BinaryOperator *Op) {
  bool OnLeft = Op->getLHS() == H.E;
  if (Op->isCommaOp()) {
    if (!OnLeft)
      next(H.at(Op));
  } else if (Op->isAssignmentOp() && OnLeft) {
    if (H.Is == Handle::Holder)
      computed(H, "is reached through a pointer that changes");
    else
      access(H, Op->isCompoundAssignmentOp(), true);
    next(H.at(Op));
  } else if (Op->isAssignmentOp()) {
    if (const VarDecl *Alias = namedVariable(Op->getLHS()))
      return bind(H, Alias);
    escape(H, "has its address stored in memory");
  } else if (Op->isAdditiveOp() && Op->getType()->isPointerType()) {
    if (!(OnLeft ? Op->getRHS() : Op->getLHS())->isEvaluatable(P.context()))
      computed(H, "is reached by pointer arithmetic");
    next(H.at(Op));
  } else if (Op->isEqualityOp()) {
    // Range-for compares two pointers into the same object.
    const VarDecl *Compared = namedVariable(H.E);
    Result.IdentityMatters |= !Compared || !Compared->isImplicit();
  } else if (!Op->isRelationalOp() && !Op->isAdditiveOp()) {
    escape(H, "has its address used in an expression");
  }
}

/// \p Parameter is null for the object of a member call.
void EscapeAnalysis::enter(const Handle &H, const Call &C,
                           const ParmVarDecl *Parameter) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (C.Callee->isTrivial() && H.Is != Handle::Holder) {
    access(H, Parameter != nullptr, Parameter == nullptr);
    if (!Parameter && isa<CXXOperatorCallExpr>(C.E))
      next(H.as(C.E, Handle::Object));
    return;
  }
  Result.Calls.push_back(C);
  const Body &Callee = P.body(C.Callee);
  std::string Name = nameOf(C.Callee);
  if (const auto *Site = dyn_cast<CallExpr>(C.E);
      Site && P.variation().ofCallee(Site))
    escapeInOtherBuild(
        H, format("is passed to '{0}', which another build replaces", Name));
  // Code that this build skips may use the callee's parameter, or its `this`.
  if (Span Text = P.extentOf(C.Callee);
      !Callee.HasErrors &&
      (P.variation().otherDeclarationOf(C.Callee) ||
       (Parameter ? isUsedInSkippedCode(Parameter, C.Callee, P)
                  : static_cast<bool>(P.firstSkippedIn(C.Callee, Text)))))
    escapeInOtherBuild(
        H, format("is passed to '{0}', part of which is skipped", Name));
  if (Callee.HasErrors || (Method && Method->isVirtual())) {
    // Built-ins, libdevice and the runtime keep no pointer to an argument.
    if (!Parameter || P.isOwn(C.Callee) ||
        !(C.Callee->getBuiltinID() || C.Callee->isExternC()) ||
        Parameter->getType()->getPointeeType().isNull())
      return escape(H, format(Method && Method->isVirtual()
                                  ? "is the object of a virtual call to '{0}'"
                                  : "is passed to the external function '{0}'",
                              Name));
    noteConstness(H);
    Result.Accesses.push_back(
        {H, true, !Parameter->getType()->getPointeeType().isConstQualified()});
    if (C.E->getType()->isPointerType() || C.E->isGLValue())
      next({{C.E, H.In}, C.E->isGLValue() ? Handle::Object : Handle::Pointer});
    return;
  }
  if (auto Kind = Returns.find(C.Callee); Kind != Returns.end())
    next({{C.E, C.Caller}, Kind->second});
  if (Parameter)
    return bind(H, Parameter);
  if (!constOverloadOf(C.Callee, P))
    noteConstness(H);
  for (const Stmt *S : Callee.Nodes)
    if (const auto *This = dyn_cast<CXXThisExpr>(S))
      next({{This, C.Callee}, Handle::Pointer});
}

void EscapeAnalysis::followArgument(const Handle &H, const Expr *E) {
  const auto &Calls = P.body(H.In).Calls;
  auto C = llvm::find_if(Calls, [&](const Call &C) { return C.E == E; });
  if (C == Calls.end() || C->launch())
    return escape(H, "is passed to a call that cannot be followed");
  size_t Index = llvm::find(C->arguments(), H.E) - C->arguments().begin();
  if (Index == C->arguments().size())
    return enter(H, *C, nullptr);
  if (Index >= C->Callee->getNumParams())
    return escape(H, format("is passed to '{0}'", nameOf(C->Callee)));
  enter(H, *C, C->Callee->getParamDecl(Index));
}

void EscapeAnalysis::followReturn(const Handle &H) {
  if (H.In == ownerOf(Root))
    return escape(H, "has its address returned");
  Returns[H.In] = H.Is;
  for (const Call &C : Result.Calls)
    if (C.Callee == H.In)
      next({{C.E, C.Caller}, H.Is});
}

void EscapeAnalysis::follow(const Handle &H) {
  const Body &B = P.body(H.In);
  const Stmt *User = B.parent(H.E);
  if (!User)
    return escape(H, "is bound to a member");
  if (auto Element = asSubscript(User, H.In); Element && Element->Base == H.E) {
    // Those of a helper are constant wherever they reach a local.
    if (!H.In || !H.In->hasAttr<AlwaysInlineAttr>() ||
        !P.source().isInHelper(P.source().locate(H.In->getLocation())))
      Result.Subscripts.push_back(*Element);
    return next(H.as(User, Handle::Object));
  }
  if (isa<ParenExpr, FullExpr>(User))
    return next(H.at(User));
  if (const auto *Cast = dyn_cast<CastExpr>(User))
    return followCast(H, Cast);
  if (const auto *Op = dyn_cast<UnaryOperator>(User))
    return followUnary(H, Op);
  if (const auto *Op = dyn_cast<BinaryOperator>(User))
    return followBinary(H, Op);
  if (const auto *Member = dyn_cast<MemberExpr>(User)) {
    if (isa<CXXMethodDecl>(Member->getMemberDecl()))
      return followArgument(H, dyn_cast_or_null<Expr>(B.user(Member)));
    // A reference member leads to another object.
    if (isa<FieldDecl>(Member->getMemberDecl()) &&
        !Member->getMemberDecl()->getType()->isReferenceType())
      return next(H.as(Member, Handle::Object));
    return access(H, true, false);
  }
  if (isa<CallExpr, CXXConstructExpr>(User))
    return followArgument(H, cast<Expr>(User));
  if (isa<ConditionalOperator>(User)) {
    computed(H.at(User), "is one of two objects chosen at run time");
    return next(H.at(User));
  }
  if (const auto *Decls = dyn_cast<DeclStmt>(User))
    for (const Decl *D : Decls->decls())
      if (const auto *V = dyn_cast<VarDecl>(D); V && V->getInit() == H.E)
        return bind(H, V);
  if (isa<ReturnStmt>(User))
    return followReturn(H);
  if (isa<LambdaExpr>(User)) {
    Result.Captured = true;
    return escape(H, "is captured by a lambda");
  }
  if (isa<AsmStmt>(User)) {
    Result.Punned |= H.Is == Handle::Pointer;
    return H.Is == Handle::Object ? access(H, true, true)
                                  : escape(H, "is passed to inline assembly");
  }
  if (!isa<UnaryExprOrTypeTraitExpr, ForStmt, CXXForRangeStmt>(User) &&
      !B.isStatement(H.E))
    escape(H, "has its address stored in an object");
}

const Uses &usesOf(const VarDecl *V, const Program &P) {
  std::shared_ptr<Uses> &Known = P.KnownUses[V];
  if (!Known)
    Known = std::make_shared<Uses>(EscapeAnalysis(V, P).run());
  return *Known;
}

const Call *libraryCallFor(const Site &Use, const VarDecl *V,
                           const Program &P) {
  if (P.isOwn(Use.In))
    return nullptr;
  const std::vector<Call> &Calls = usesOf(V, P).Calls;
  auto Found = llvm::find_if(Calls, [&](const Call &C) {
    return P.isOwn(C.Caller) && !P.isOwn(C.Callee) &&
           P.reachableFrom(C.Callee).contains(Use.In);
  });
  return Found == Calls.end() ? nullptr : &*Found;
}

Location placeInProject(const Site &Use, const VarDecl *V, const Program &P) {
  const Call *Outer = libraryCallFor(Use, V, P);
  return P.source().locate((Outer ? Outer->E : Use.E)->getExprLoc());
}

/// Whether \p Site takes \p Argument by const reference, and only reads it or
/// returns it.
static bool onlyReads(const Call &Site, const Stmt *Argument, const Program &P,
                      unsigned Depth);

/// With \p MayReturn, the reference may leave the function as its result.
static bool endsInRead(const Site &At, bool MayReturn, const Program &P,
                       unsigned Depth) {
  constexpr unsigned MostCalls = 4;
  const Body &B = P.body(At.In);
  const Stmt *Inner = At.E;
  for (const Stmt *User; (User = B.parent(Inner)); Inner = User) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(User);
    const auto *Choice = dyn_cast<ConditionalOperator>(User);
    if (isLoad(User))
      return true;
    if (isa<ReturnStmt>(User))
      return MayReturn;
    if (isa<ParenExpr, ExprWithCleanups>(User) ||
        (Cast && Cast->getCastKind() == CK_NoOp) ||
        (Choice && Choice->getCond() != Inner))
      continue;
    auto Site = llvm::find_if(B.Calls, [&](auto &C) { return C.E == User; });
    if (Site == B.Calls.end() || !isa<CallExpr>(User) || Depth == MostCalls ||
        !onlyReads(*Site, Inner, P, Depth + 1))
      return false;
    if (!Site->Callee->getReturnType()->isReferenceType())
      return true;
  }
  return false;
}

static bool onlyReads(const Call &Site, const Stmt *Argument, const Program &P,
                      unsigned Depth) {
  const FunctionDecl *F = Site.Callee, *Written = writtenAs(F);
  size_t Index =
      llvm::find(Site.arguments(), Argument) - Site.arguments().begin();
  if (Index >= F->getNumParams() ||
      Written->getNumParams() != F->getNumParams() || P.body(F).HasErrors)
    return false;
  // Another overload, or a forwarding reference, would treat a copy otherwise.
  QualType T = Written->getParamDecl(Index)->getType();
  bool IsKnown = llvm::is_contained({"min", "max", "clamp"}, libraryName(F, P));
  if (!T->isLValueReferenceType() || !T->getPointeeType().isConstQualified())
    return false;
  if (!P.isOwn(F))
    return IsKnown && F->getNumParams() == (F->getName() == "clamp" ? 3 : 2) &&
           llvm::all_of(Site.arguments(),
                        [&](const Expr *E) { return isPure(E, P); });
  auto Overloads =
      F->getDeclContext()->getRedeclContext()->lookup(F->getDeclName());
  return Overloads.isSingleResult() && isPure(Site.E, P) &&
         llvm::all_of(
             P.referencesTo(F->getParamDecl(Index)), [&](const Reference &Ref) {
               return Ref.In == F && endsInRead({Ref.E, F}, true, P, Depth);
             });
}

bool isReadThroughReference(const Site &LValue, const Program &P) {
  return LValue.E->getType()->isArithmeticType() &&
         !LValue.E->refersToBitField() &&
         endsInRead(LValue, /*MayReturn=*/false, P, 0);
}

bool isAccessed(const Site &E, const Program &P) {
  const Body &B = P.body(E.In);
  const Stmt *User = B.user(E.E);
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(User))
    return isa<FieldDecl>(Member->getMemberDecl())
               ? isAccessed({Member, E.In}, P)
               : isa<CXXMethodDecl>(Member->getMemberDecl());
  if (E.E->getType()->isArrayType()) {
    const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(B.user(User));
    return Element && isAccessed({Element, E.In}, P);
  }
  if (operandOf(UO_AddrOf, User))
    return libraryCallee(B.user(User), P).starts_with("atomic");
  if (const auto *Cast = dyn_cast_or_null<CastExpr>(User);
      Cast && Cast->isGLValue())
    return isAccessed({Cast, E.In}, P);
  // A reference that is bound to it may serve for its address alone.
  if (isa_and_nonnull<CallExpr>(User))
    return isa<CXXOperatorCallExpr>(User) ||
           !libraryCallee(User, P).contains("addressof");
  return !isa_and_nonnull<UnaryExprOrTypeTraitExpr, DeclStmt>(User);
}

} // namespace regfix
