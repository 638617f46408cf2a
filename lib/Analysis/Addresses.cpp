//===- Addresses.cpp - Where in a variable a pointer leads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Loops.h"
#include "clang/AST/Attr.h"

namespace regfix {

constexpr unsigned MaxCalls = 4;
/// Callers multiply, and `int *p = p` has no end.
constexpr unsigned MaxSteps = 256;

namespace {

class AddressFinder {
public:
  explicit AddressFinder(const Program &P) : P(P) {}

  /// \p OnlySubscripts is whether nothing else was passed so far.
  void follow(const Site &At, Address Place, bool OnlySubscripts = false);

  std::vector<Address> Found;

private:
  void followValue(const VarDecl *V, const FunctionDecl *In,
                   const Address &Place);
  void followMember(const MemberExpr *Member, const FunctionDecl *In,
                    Address Place, bool OnlySubscripts);
  void followCallers(const FunctionDecl *F, const Address &Place,
                     llvm::function_ref<const Expr *(const Call &)> Argument);

  const Program &P;
  unsigned Steps = 0;
};

} // namespace

void AddressFinder::followCallers(
    const FunctionDecl *F, const Address &Place,
    llvm::function_ref<const Expr *(const Call &)> Argument) {
  if (Place.Calls.size() == MaxCalls)
    return;
  for (const Call &C : P.callsTo(F)) {
    if (!C.Caller || !runsOnDevice(C.Caller) || C.launch() || !Argument(C))
      continue;
    Address InCaller = Place;
    InCaller.Calls.push_back(C);
    follow({Argument(C), C.Caller}, std::move(InCaller));
  }
}

void AddressFinder::followValue(const VarDecl *V, const FunctionDecl *In,
                                const Address &Place) {
  if (!V || !V->hasLocalStorage() || ownerOf(V) != In ||
      (!V->getType()->isReferenceType() && !usesOf(V, P).isConstant()))
    return;
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(V))
    followCallers(In, Place, [&](const Call &C) {
      unsigned Index = Parameter->getFunctionScopeIndex();
      return Index < C.arguments().size() ? C.arguments()[Index] : nullptr;
    });
  else if (V->getInit())
    follow({V->getInit(), In}, Place);
}

void AddressFinder::followMember(const MemberExpr *Member,
                                 const FunctionDecl *In, Address Place,
                                 bool OnlySubscripts) {
  const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
  if (!Field || Field->getType()->isReferenceType() ||
      Field->getParent()->isInvalidDecl())
    return;
  if (OnlySubscripts && Field->getType()->isConstantArrayType() &&
      !Field->getParent()->isUnion()) {
    Place.Member = Field;
    Place.TermsInMember = Place.Terms.size();
  }
  const ASTContext &AST = P.context();
  Place.MemberOffset +=
      AST.toCharUnitsFromBits(AST.getFieldOffset(Field)).getQuantity();
  follow({Member->getBase(), In}, std::move(Place));
}

void AddressFinder::follow(const Site &At, Address Place, bool OnlySubscripts) {
  if (++Steps > MaxSteps)
    return;
  const Expr *E = At.E->IgnoreParens();
  auto Advance = [&](const Expr *Index, int64_t Stride) {
    Place.Terms.push_back(
        {{Index, At.In}, Stride, static_cast<unsigned>(Place.Calls.size())});
  };
  if (const auto *Full = dyn_cast<FullExpr>(E)) {
    follow({Full->getSubExpr(), At.In}, std::move(Place));
  } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    CastKind Kind = Cast->getCastKind();
    if (Kind == CK_LValueToRValue)
      followValue(namedVariable(Cast), At.In, Place);
    else if (llvm::is_contained({CK_NoOp, CK_BitCast, CK_LValueBitCast,
                                 CK_ArrayToPointerDecay},
                                Kind))
      follow({Cast->getSubExpr(), At.In}, std::move(Place),
             OnlySubscripts && Kind == CK_ArrayToPointerDecay);
  } else if (const VarDecl *V = namedVariable(E)) {
    if (V->getType()->isReferenceType())
      return followValue(V, At.In, Place);
    Place.Root = V;
    Found.push_back(std::move(Place));
  } else if (auto Element = asSubscript(E, At.In)) {
    Advance(Element->Index, bytesOf(E->getType(), P.context()));
    follow({Element->Base, At.In}, std::move(Place), OnlySubscripts);
  } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    followMember(Member, At.In, std::move(Place), OnlySubscripts);
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (llvm::is_contained({UO_AddrOf, UO_Deref}, Unary->getOpcode()))
      follow({Unary->getSubExpr(), At.In}, std::move(Place));
  } else if (const auto *Sum = dyn_cast<BinaryOperator>(E)) {
    if (!Sum->isAdditiveOp() || !Sum->getType()->isPointerType() ||
        !Sum->getLHS()->getType()->isPointerType())
      return;
    int64_t Stride = bytesOf(Sum->getType()->getPointeeType(), P.context());
    Advance(Sum->getRHS(), Sum->getOpcode() == BO_Add ? Stride : -Stride);
    follow({Sum->getLHS(), At.In}, std::move(Place));
  } else if (isa<CXXThisExpr>(E)) {
    followCallers(At.In, Place, [](const Call &C) -> const Expr * {
      if (const auto *Member = dyn_cast<CXXMemberCallExpr>(C.E))
        return Member->getImplicitObjectArgument();
      const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.E);
      return Operator && Operator->getOperator() != OO_Call
                 ? Operator->getArg(0)
                 : nullptr;
    });
  }
}

std::vector<Address> addressesOf(const Site &E, const Program &P) {
  AddressFinder Finder(P);
  Finder.follow(E, {}, /*OnlySubscripts=*/true);
  return std::move(Finder.Found);
}

bool isAutomatic(const VarDecl *V) {
  return V->hasLocalStorage() && !V->hasAttr<CUDASharedAttr>();
}

std::vector<const VarDecl *> sharedVariables(const Program &P) {
  std::vector<const VarDecl *> All(P.globals().begin(), P.globals().end());
  for (const FunctionDecl *F : P.deviceFunctions())
    llvm::append_range(All, P.body(F).Locals);
  llvm::erase_if(All, [](const VarDecl *V) {
    return !V->hasAttr<CUDASharedAttr>() || V->isInvalidDecl();
  });
  return All;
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
  if (const auto *Op = dyn_cast_or_null<UnaryOperator>(User);
      Op && Op->getOpcode() == UO_AddrOf) {
    const auto *C = dyn_cast_or_null<CallExpr>(B.user(Op));
    return C && libraryName(C->getDirectCallee(), P).starts_with("atomic");
  }
  if (const auto *Cast = dyn_cast_or_null<CastExpr>(User);
      Cast && Cast->isGLValue())
    return isAccessed({Cast, E.In}, P);
  // A reference that is bound to it may serve for its address alone.
  if (isa_and_nonnull<CallExpr>(User))
    return isa<CXXOperatorCallExpr>(User) ||
           !libraryName(cast<CallExpr>(User)->getDirectCallee(), P)
                .contains("addressof");
  return !isa_and_nonnull<UnaryExprOrTypeTraitExpr, DeclStmt>(User);
}

bool canRun(const Stmt *S, const FunctionDecl *In, const CallChain &Calls,
            const Program &P) {
  return FlowGraph(In, P).canRun(S) && llvm::all_of(Calls, [&](const Call &C) {
           return FlowGraph(C.Caller, P).canRun(C.E);
         });
}

/// 1 for void and for incomplete types.
static unsigned alignmentOf(QualType T, const ASTContext &AST) {
  return bytesOf(T, AST) == 0 ? 1 : AST.getTypeAlignInChars(T).getQuantity();
}

std::optional<AligningCast> asAligningCast(const Stmt *S, const Body &B,
                                           const Program &P) {
  const auto *Cast = dyn_cast<ExplicitCastExpr>(S);
  if (!Cast ||
      !llvm::is_contained({CK_BitCast, CK_LValueBitCast}, Cast->getCastKind()))
    return std::nullopt;
  // Nothing is accessed as a type that is only a step to another.
  if (const auto *Next = dyn_cast_or_null<CastExpr>(B.user(Cast));
      Next && Cast->isPRValue() && Next->getCastKind() != CK_NoOp)
    return std::nullopt;
  QualType To = Cast->getType(), From = Cast->getSubExpr()->getType();
  if (Cast->isPRValue()) {
    To = To->getPointeeType();
    From = From->getPointeeType();
  }
  if (To.isNull() || From.isNull() ||
      alignmentOf(To, P.context()) <= alignmentOf(From, P.context()))
    return std::nullopt;
  return AligningCast{Cast, To, alignmentOf(To, P.context())};
}

unsigned alignmentOf(const VarDecl *V) {
  return V->getASTContext().getDeclAlign(V, /*ForAlignof=*/true).getQuantity();
}

std::optional<int64_t> constantOffset(const Address &Place, const Program &P) {
  int64_t Offset = Place.MemberOffset;
  for (const Address::Term &T : Place.Terms) {
    auto Index = constantValue(T.Index.E, P.context());
    if (!Index || !llvm::isInt<32>(*Index))
      return std::nullopt;
    Offset += *Index * T.Stride;
  }
  return Offset;
}

} // namespace regfix
