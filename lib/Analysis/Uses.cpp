//===- Uses.cpp - Escape and mutation of one object -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Uses.h"
#include "clang/AST/Attr.h"

namespace regfix {

std::optional<Subscript> asSubscript(const Stmt *S, const FunctionDecl *In) {
  if (const auto *Builtin = dyn_cast_or_null<ArraySubscriptExpr>(S))
    return Subscript{{Builtin, In}, Builtin->getBase(), Builtin->getIdx()};
  const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(S);
  if (!Operator || Operator->getOperator() != OO_Subscript)
    return std::nullopt;
  const auto *Class = Operator->getArg(0)->getType()->getAsCXXRecordDecl();
  if (!Class || Class->getName() != "array" ||
      !mentions(Class->getQualifiedNameAsString(), "std"))
    return std::nullopt;
  return Subscript{{Operator, In}, Operator->getArg(0), Operator->getArg(1)};
}

const Uses::Access *Uses::firstWrite() const {
  auto Found =
      llvm::find_if(Accesses, [](const Access &A) { return A.Writes; });
  return Found == Accesses.end() ? nullptr : &*Found;
}

bool Uses::isPrivate() const {
  return Escapes.empty() && Aliases.empty() && Calls.empty() &&
         !IdentityMatters;
}

namespace {

/// An expression that leads to the object.
struct Lead : Site {
  enum Kind : uint8_t {
    /// It is the object, or a part.
    Object,
    /// Its value points into the object.
    Pointer,
    /// It is a variable that holds such a pointer.
    Holder,
  } Is = Object;
  bool Direct = false;

  Lead as(const Stmt *Next, Kind K) const {
    return {{cast<Expr>(Next), In}, K, Direct};
  }
  Lead at(const Stmt *Next) const { return as(Next, Is); }
};

class Tracker {
public:
  Tracker(const VarDecl *Root, const Program &P) : Root(Root), P(P) {}

  Uses run() {
    for (const Reference &Ref : P.referencesTo(Root))
      Pending.push_back({{Ref.E, Ref.In}, Lead::Object, true});
    for (size_t I = 0; I < Pending.size(); ++I)
      if (Lead L = Pending[I]; Visited.insert({L.E, L.In}).second)
        follow(L);
    return std::move(Result);
  }

private:
  void escape(const Lead &L, std::string How) {
    Result.Escapes.push_back({L, std::move(How)});
  }
  void access(const Lead &L, bool Reads, bool Writes) {
    Result.Accesses.push_back({L, Reads, Writes, L.Direct});
  }
  void computed(const Lead &L, std::string How) {
    Result.Computed.push_back({L, std::move(How)});
  }
  void next(const Lead &L) { Pending.push_back(L); }

  void follow(const Lead &L);
  void followCast(const Lead &L, const CastExpr *Cast);
  void followUnary(const Lead &L, const UnaryOperator *Op);
  void followBinary(const Lead &L, const BinaryOperator *Op);
  void followArgument(const Lead &L, const Expr *E);
  void followReturn(const Lead &L);
  void enter(const Lead &L, const Call &C, const ParmVarDecl *Parameter);
  void bind(const Lead &L, const VarDecl *Alias);
  void noteConstness(const Lead &L);

  const VarDecl *Root;
  const Program &P;
  Uses Result;
  std::vector<Lead> Pending;
  llvm::DenseSet<std::pair<const Expr *, const FunctionDecl *>> Visited;
  /// The functions that return a lead, and of which kind.
  llvm::DenseMap<const FunctionDecl *, Lead::Kind> Returns;
};

} // namespace

void Tracker::noteConstness(const Lead &L) {
  QualType T = L.E->getType();
  Result.NeedsNonConst |= !(L.Is == Lead::Pointer ? T->getPointeeType() : T)
                               .isConstant(P.context());
}

void Tracker::bind(const Lead &L, const VarDecl *Alias) {
  QualType T = Alias->getType();
  bool Fits = L.Is == Lead::Object    ? T->isReferenceType()
              : L.Is == Lead::Pointer ? T->isPointerType()
                                      : false;
  if (!Fits || !Alias->hasLocalStorage() || isa<DecompositionDecl>(Alias))
    return escape(L, format("has its address kept in '{0}'", nameOf(Alias)));
  if (!T->getContainedAutoType())
    noteConstness(L);
  if (Result.Aliases.insert(Alias))
    for (const Reference &Ref : P.referencesTo(Alias))
      next({{Ref.E, Ref.In},
            L.Is == Lead::Object ? Lead::Object : Lead::Holder});
}

void Tracker::followCast(const Lead &L, const CastExpr *Cast) {
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
    if (L.Is == Lead::Holder)
      return next(L.as(Cast, Lead::Pointer));
    return access(L, true, false);
  case CK_ArrayToPointerDecay:
    return next(L.as(Cast, Lead::Pointer));
  case CK_BitCast:
  case CK_LValueBitCast:
    Result.Punned |= !Cast->getType()->isVoidPointerType();
    [[fallthrough]];
  case CK_NoOp:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return next(L.at(Cast));
  case CK_ToVoid:
  case CK_PointerToBoolean:
    return;
  case CK_PointerToIntegral:
    Result.IdentityMatters = Result.Punned = true;
    [[fallthrough]];
  default:
    return escape(L, "has its address converted");
  }
}

void Tracker::followUnary(const Lead &L, const UnaryOperator *Op) {
  if (Op->getOpcode() == UO_Deref)
    return next(L.as(Op, Lead::Object));
  if (Op->getOpcode() == UO_AddrOf && L.Is == Lead::Object)
    return next(L.as(Op, Lead::Pointer));
  if (!Op->isIncrementDecrementOp())
    return escape(L, "is reached through a pointer to a pointer");
  if (L.Is == Lead::Holder) {
    computed(L, "is walked with a pointer");
    return next(L.as(Op, Op->isPrefix() ? Lead::Holder : Lead::Pointer));
  }
  access(L, true, true);
  if (Op->isPrefix())
    next(L.at(Op));
}

void Tracker::followBinary(const Lead &L, const BinaryOperator *Op) {
  bool OnLeft = Op->getLHS() == L.E;
  if (Op->isCommaOp()) {
    if (!OnLeft)
      next(L.at(Op));
  } else if (Op->isAssignmentOp() && OnLeft) {
    if (L.Is == Lead::Holder)
      computed(L, "is reached through a pointer that changes");
    else
      access(L, Op->isCompoundAssignmentOp(), true);
    next(L.at(Op));
  } else if (Op->isAssignmentOp()) {
    if (const VarDecl *Alias = namedVariable(Op->getLHS()))
      return bind(L, Alias);
    escape(L, "has its address stored in memory");
  } else if (Op->isAdditiveOp() && Op->getType()->isPointerType()) {
    if (!(OnLeft ? Op->getRHS() : Op->getLHS())->isEvaluatable(P.context()))
      computed(L, "is reached by pointer arithmetic");
    next(L.at(Op));
  } else if (Op->isEqualityOp()) {
    // Range-for compares two pointers into the same object.
    const VarDecl *Compared = namedVariable(L.E);
    Result.IdentityMatters |= !Compared || !Compared->isImplicit();
  } else if (!Op->isRelationalOp() && !Op->isAdditiveOp()) {
    escape(L, "has its address used in an expression");
  }
}

/// \p Parameter is null for the object of a member call.
void Tracker::enter(const Lead &L, const Call &C,
                    const ParmVarDecl *Parameter) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (C.Callee->isTrivial() && L.Is != Lead::Holder) {
    access(L, Parameter != nullptr, Parameter == nullptr);
    if (!Parameter && isa<CXXOperatorCallExpr>(C.E))
      next(L.as(C.E, Lead::Object));
    return;
  }
  Result.Calls.push_back(C);
  const Body &Callee = P.body(C.Callee);
  std::string Name = nameOf(C.Callee);
  if (Callee.Broken || (Method && Method->isVirtual())) {
    // Built-ins, libdevice and the runtime keep no pointer to an argument.
    if (!Parameter || P.source().isProjectCode(C.Callee->getLocation()) ||
        !(C.Callee->getBuiltinID() || C.Callee->isExternC()) ||
        Parameter->getType()->getPointeeType().isNull())
      return escape(L, format(Method && Method->isVirtual()
                                  ? "is the object of a virtual call to '{0}'"
                                  : "is passed to the external function '{0}'",
                              Name));
    noteConstness(L);
    Result.Accesses.push_back(
        {L, true, !Parameter->getType()->getPointeeType().isConstQualified()});
    if (C.E->getType()->isPointerType() || C.E->isGLValue())
      next({{C.E, L.In}, C.E->isGLValue() ? Lead::Object : Lead::Pointer});
    return;
  }
  if (auto Kind = Returns.find(C.Callee); Kind != Returns.end())
    next({{C.E, C.Caller}, Kind->second});
  if (Parameter)
    return bind(L, Parameter);
  noteConstness(L);
  for (const Stmt *S : Callee.Nodes)
    if (const auto *This = dyn_cast<CXXThisExpr>(S))
      next({{This, C.Callee}, Lead::Pointer});
}

void Tracker::followArgument(const Lead &L, const Expr *E) {
  const auto &Calls = P.body(L.In).Calls;
  auto C = llvm::find_if(Calls, [&](const Call &C) { return C.E == E; });
  if (C == Calls.end() || C->launch())
    return escape(L, "is passed to a call that cannot be followed");
  size_t Index = llvm::find(C->arguments(), L.E) - C->arguments().begin();
  if (Index == C->arguments().size())
    return enter(L, *C, nullptr);
  if (Index >= C->Callee->getNumParams())
    return escape(L, format("is passed to '{0}'", nameOf(C->Callee)));
  enter(L, *C, C->Callee->getParamDecl(Index));
}

void Tracker::followReturn(const Lead &L) {
  if (L.In == ownerOf(Root))
    return escape(L, "has its address returned");
  Returns[L.In] = L.Is;
  for (const Call &C : Result.Calls)
    if (C.Callee == L.In)
      next({{C.E, C.Caller}, L.Is});
}

void Tracker::follow(const Lead &L) {
  const Body &B = P.body(L.In);
  const Stmt *User = B.parent(L.E);
  if (!User)
    return escape(L, "is bound to a member");
  if (auto Element = asSubscript(User, L.In); Element && Element->Base == L.E) {
    Result.Subscripts.push_back(*Element);
    return next(L.as(User, Lead::Object));
  }
  if (isa<ParenExpr, FullExpr>(User))
    return next(L.at(User));
  if (const auto *Cast = dyn_cast<CastExpr>(User))
    return followCast(L, Cast);
  if (const auto *Op = dyn_cast<UnaryOperator>(User))
    return followUnary(L, Op);
  if (const auto *Op = dyn_cast<BinaryOperator>(User))
    return followBinary(L, Op);
  if (const auto *Member = dyn_cast<MemberExpr>(User)) {
    if (isa<CXXMethodDecl>(Member->getMemberDecl()))
      return followArgument(L, dyn_cast_or_null<Expr>(B.user(Member)));
    // A reference member leads to another object.
    if (isa<FieldDecl>(Member->getMemberDecl()) &&
        !Member->getMemberDecl()->getType()->isReferenceType())
      return next(L.as(Member, Lead::Object));
    return access(L, true, false);
  }
  if (isa<CallExpr, CXXConstructExpr>(User))
    return followArgument(L, cast<Expr>(User));
  if (isa<ConditionalOperator>(User)) {
    computed(L.at(User), "is one of two objects chosen at run time");
    return next(L.at(User));
  }
  if (const auto *Decls = dyn_cast<DeclStmt>(User))
    for (const Decl *D : Decls->decls())
      if (const auto *V = dyn_cast<VarDecl>(D); V && V->getInit() == L.E)
        return bind(L, V);
  if (isa<ReturnStmt>(User))
    return followReturn(L);
  if (isa<LambdaExpr>(User)) {
    Result.Captured = true;
    return escape(L, "is captured by a lambda");
  }
  if (isa<AsmStmt>(User)) {
    Result.Punned |= L.Is == Lead::Pointer;
    return L.Is == Lead::Object ? access(L, true, true)
                                : escape(L, "is passed to inline assembly");
  }
  if (!isa<UnaryExprOrTypeTraitExpr, ForStmt, CXXForRangeStmt>(User) &&
      !B.isStatement(L.E))
    escape(L, "has its address stored in an object");
}

const Uses &usesOf(const VarDecl *V, const Program &P) {
  std::shared_ptr<Uses> &Known = P.KnownUses[V];
  if (!Known)
    Known = std::make_shared<Uses>(Tracker(V, P).run());
  return *Known;
}

} // namespace regfix
