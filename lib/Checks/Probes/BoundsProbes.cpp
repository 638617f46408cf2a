//===- BoundsProbes.cpp - Check subscripts at run time --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// a[i][j]  ->  regfix_array(7, true, a)[i][j]
// p[i]     ->  regfix_elements(7, true, 12, p)[i]
// AT(i)    ->  regfix_within(7, true, a, AT(i))

#include "ProbeList.h"
#include "regfix/Analysis/Ranges.h"
#include "regfix/Hazards/Overruns.h"
#include "clang/AST/Attr.h"

namespace regfix {

namespace {

/// The variable that each subscript of a local or shared one can lead into.
using Owners = llvm::DenseMap<const Expr *, const VarDecl *>;

} // namespace

static Owners ownersOfSubscripts(const Program &P) {
  std::vector<const VarDecl *> Variables = sharedVariables(P);
  // The host gives an extern array its size.
  llvm::erase_if(Variables, [](auto *V) { return V->hasExternalStorage(); });
  for (const FunctionDecl *F : P.deviceFunctions())
    llvm::append_range(Variables, automaticVariables(F, P));
  Owners Found;
  for (const VarDecl *V : Variables)
    for (const Subscript &S : usesOf(V, P).Subscripts)
      Found.try_emplace(S.E, V);
  return Found;
}

/// `m[i]` and `m[i][j]` for `m[i][j]`.
static std::vector<Subscript> dimensionsOf(Subscript Last) {
  std::vector<Subscript> All = {Last};
  for (const Address::Step &Row : addressOf(Last.Base).Steps) {
    if (Row.Is != Address::Step::Element || !Row.E->getType()->isArrayType())
      break;
    All.insert(All.begin(), *asSubscript(Row.E, Last.In));
  }
  return All;
}

static bool isRowOfLongerSubscript(const Subscript &S, const Body &B) {
  return S.E->getType()->isArrayType() &&
         isa_and_nonnull<ArraySubscriptExpr>(B.user(B.user(S.E)));
}

/// The elements behind the base of \p S, if no run of the program has more.
static std::optional<uint64_t> certainExtent(const Subscript &S,
                                             const RewriteContext &C) {
  Assumptions Assumed;
  auto Found = extentOf(S, C.P).assuming(Assumed);
  // A last member of one element is the C way to a variable size.
  if (!Found ||
      (Found->Elements == 1 &&
       isa<MemberExpr>(S.Base->IgnoreParenImpCasts())) ||
      (C.Traits.Relocatable && llvm::any_of(Assumed.AllCallersOf, [](auto *F) {
         return F->isExternallyVisible();
       })))
    return std::nullopt;
  return Found->Elements;
}

static bool isInRange(const Subscript &S, const Program &P) {
  auto Size = extentOf(S, P).estimate();
  Range Index = rangeOf(S.Index, S.In, P).estimate();
  return Size && Index.Low >= 0 &&
         Index.High < static_cast<double>(Size->Elements);
}

static bool isRead(const Expr *E, const Body &B) {
  const Stmt *User = B.user(E);
  const auto *Op = dyn_cast_or_null<BinaryOperator>(User);
  return isa_and_nonnull<ImplicitCastExpr, UnaryOperator>(User) ||
         (Op && Op->isCompoundAssignmentOp());
}

/// Wraps the base, whose extent has to be known.
static Edits checkAgainstBase(const Subscript &First, StringRef Arguments,
                              const RewriteContext &C) {
  auto Elements = certainExtent(First, C);
  auto Base = C.Text.span(First.Base->getSourceRange());
  // A macro that spells the bracket may use its argument in other ways too.
  if (!Elements || !Base ||
      C.Text.wordAt(Base->File, Base->End).Kind != tok::l_square)
    return {};
  std::string Call =
      isa<CXXOperatorCallExpr>(First.E)
          ? format("regfix_std_array({0}, ", Arguments)
      : First.Base->IgnoreParenImpCasts()->getType()->isArrayType()
          ? format("regfix_array({0}, ", Arguments)
          : format("regfix_elements({0}, {1}, ", Arguments, *Elements);
  return wrap(*Base, Call, ")", Layer::Bounds);
}

/// The variable in which \p Access must lie, if its name means it there.
static const VarDecl *nameableOwner(const Subscript &Access, const Program &P) {
  std::vector<Address> Places = addressesOf(Access, P);
  if (Places.size() != 1 || !Places.front().Calls.empty())
    return nullptr;
  const VarDecl *V = Places.front().Root;
  auto HidesIt = [&](const VarDecl *Other) {
    return Other != V && Other->getDeclName() == V->getDeclName();
  };
  bool IsVisible = ownerOf(V) ? ownerOf(V) == Access.In
                              : V->getDeclContext()->isTranslationUnit() &&
                                    !isa<CXXMethodDecl>(Access.In);
  return IsVisible && V->getIdentifier() && !V->isImplicit() &&
                 (V->hasLocalStorage() || V->hasAttr<CUDASharedAttr>()) &&
                 !V->hasExternalStorage() &&
                 !isa<VarTemplateSpecializationDecl>(V) &&
                 llvm::none_of(P.body(Access.In).Locals, HidesIt) &&
                 llvm::none_of(Access.In->parameters(), HidesIt)
             ? V
             : nullptr;
}

/// Wraps all of \p Access, for a base that a macro spells or that points into
/// the middle of a variable.
static Edits checkAgainstOwner(const Subscript &Access, StringRef Arguments,
                               const RewriteContext &C) {
  const VarDecl *V = nameableOwner(Access, C.P);
  const Body &B = C.P.body(Access.In);
  for (const Stmt *S = Access.E;
       V && (S == Access.E || isa_and_nonnull<ParenExpr>(S)); S = B.parent(S))
    if (auto Whole = C.Text.span(S->getSourceRange()))
      return wrap(*Whole,
                  format("regfix_within({0}, {1}, ", Arguments, nameOf(V)), ")",
                  Layer::Bounds);
  return {};
}

static Edits checkedSubscript(ArrayRef<Subscript> Dimensions,
                              const RewriteContext &C) {
  const Subscript &Last = Dimensions.back();
  if (Last.E->getType()->isArrayType() || !Last.E->isLValue() ||
      !isAccessed(Last, C.P))
    return {};
  std::string Arguments =
      format("{0}, {1}", NumberMark, isRead(Last.E, C.P.body(Last.In)));
  Edits Changes = checkAgainstBase(Dimensions.front(), Arguments, C);
  return Changes.empty() ? checkAgainstOwner(Last, Arguments, C) : Changes;
}

/// `i <= n` -> `i < n`, where the last round alone is past the end.
static Rewrite stopEarlier(const Subscript &S, RewriteContext &C) {
  auto Found = overrunOf(S, C.P);
  Rewrite R(C, "end the loop one round earlier");
  if (!Found || Found->Index != Found->Elements || Found->Loops.size() != 1)
    return R;
  const BinaryOperator *Test = Found->Loops.front().Test;
  if (Test->getOpcode() == BO_LE &&
      C.P.body(S.In).within(S.E, Found->Loops.front().Loop)) {
    R.stepForAll(Test->getOperatorLoc(), S.In);
    R.replace(R.span(Test->getOperatorLoc()), "<");
  }
  return R;
}

static char valueTypeOf(QualType T) {
  return T->isRealFloatingType()                   ? 'f'
         : T->isSignedIntegerOrEnumerationType()   ? 'i'
         : T->isUnsignedIntegerOrEnumerationType() ? 'u'
                                                   : '\0';
}

/// As the code at the subscript calls the array.
static std::string nameOfBase(const Expr *Base, const VarDecl *Owner) {
  Base = Base->IgnoreParenCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Base))
    return nameOf(Member->getMemberDecl());
  const VarDecl *V = namedVariable(Base) ? namedVariable(Base) : Owner;
  return V ? nameOf(V) : "";
}

void addBoundsProbes(ProbeList &To) {
  const Program &P = To.P;
  Owners Owner = ownersOfSubscripts(P);
  for (const FunctionDecl *F : P.deviceFunctions()) {
    if (mayBeConstantEvaluated(F, P))
      continue;
    const Body &B = P.body(F);
    for (const Stmt *Node : B.Nodes) {
      auto S = asSubscript(Node, F);
      if (!S || isRowOfLongerSubscript(*S, B))
        continue;
      std::vector<Subscript> Dimensions = dimensionsOf(*S);
      const VarDecl *V = Owner.lookup(S->E);
      Probe New{.Kind = ProbeKind::Bounds,
                .Name = nameOfBase(Dimensions.front().Base, V),
                .Changes = checkedSubscript(Dimensions, To),
                .ValueType = valueTypeOf(S->E->getType()),
                .ValueBytes = bytesOf(S->E->getType(), To.AST)};
      bool IsWanted = V && !New.Changes.empty() &&
                      !llvm::all_of(Dimensions, [&](const Subscript &One) {
                        return isInRange(One, P);
                      });
      if (IsWanted) {
        New.Notes = {noteAt(V->getLocation(),
                            format("'{0}' is declared here", nameOf(V)), P)};
        setRepair(New, stopEarlier(*S, To));
      }
      To.propose(S->E->getBeginLoc(), F, std::move(New),
                 IsWanted ? ProbeList::Wanted : ProbeList::Harmless);
    }
  }
}

} // namespace regfix
