//===- AlignmentProbes.cpp - Check aligning casts at run time -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// (int4 *)bytes  ->  regfix_aligned(7, (int4 *)bytes)
// AS_INT4(a[i])  ->  (*regfix_aligned(7, &(AS_INT4(a[i]))))

#include "ProbeList.h"
#include "regfix/Hazards/Alignment.h"
#include "clang/AST/Attr.h"

namespace regfix {

/// Wraps the cast or, if a macro spells that, the lvalue that the macro makes
/// of it.
static Edits checkedCast(const Expr *E, const Body &B, Source &Text) {
  while (E) {
    if (auto Spelled = Text.span(E->getSourceRange())) {
      if (E->isPRValue())
        return wrap(*Spelled, format("regfix_aligned({0}, ", NumberMark), ")",
                    Layer::Alignment);
      return E->isLValue()
                 ? wrap(*Spelled,
                        format("(*regfix_aligned({0}, &(", NumberMark), ")))",
                        Layer::Alignment)
                 : Edits();
    }
    const Stmt *User = B.parent(E);
    bool KeepsAlignment =
        isa_and_nonnull<ParenExpr>(User) ||
        (E->isPRValue() && (isa_and_nonnull<ArraySubscriptExpr>(User) ||
                            operandOf(UO_Deref, User)));
    E = KeepsAlignment ? cast<Expr>(User) : nullptr;
  }
  return {};
}

static Rewrite align(const VarDecl *V, unsigned Alignment, RewriteContext &C) {
  Rewrite R(C, format("align '{0}' to {1} bytes", nameOf(V), Alignment));
  Span Start = C.Text.extent(V->getBeginLoc());
  if (isa<ParmVarDecl>(V) || V->getLocation().isMacroID() ||
      V->hasExternalStorage() || !C.P.isOwn(V))
    return R;
  // Clang's range may leave out the words in front, such as __shared__.
  for (const Source::Word &W : llvm::reverse(
           C.Text.words({Start.File, C.Text.lineStart(Start.File, Start.Begin),
                         Start.Begin}))) {
    if (W.Kind != tok::raw_identifier)
      break;
    Start.Begin = W.Offset;
  }
  R.step(V->getLocation(), ownerOf(V));
  R.insertBefore(Start, format("alignas({0}) ", Alignment));
  return R;
}

/// A local or shared object to which the operand of \p Found may lead, if the
/// cast is not known to be right for it.
static std::optional<Address> possiblyMisaligned(const AligningCast &Found,
                                                 const FunctionDecl *In,
                                                 const Program &P) {
  for (const Address &Place : addressesOf({Found.Cast, In}, P)) {
    auto Offset = constantOffset(Place, P);
    if ((Place.Root->hasLocalStorage() ||
         Place.Root->hasAttr<CUDASharedAttr>()) &&
        (alignmentOf(Place.Root) < Found.Alignment || !Offset ||
         *Offset % Found.Alignment != 0))
      return Place;
  }
  return std::nullopt;
}

/// Whether the pointer that \p Cast makes is only compared or converted.
static bool isOnlyInspected(const Expr *Cast, const Body &B) {
  const auto *Op = dyn_cast_or_null<BinaryOperator>(B.user(Cast));
  return Cast->isPRValue() && Op && !Op->getType()->isPointerType();
}

void addAlignmentProbes(ProbeList &To) {
  const Program &P = To.P;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    if (mayBeConstantEvaluated(F, P))
      continue;
    const Body &B = P.body(F);
    for (const Stmt *S : B.Nodes) {
      // In another instantiation the same cast may need no more alignment.
      const auto *Cast = dyn_cast<ExplicitCastExpr>(S);
      if (!Cast ||
          !(Cast->isLValue() || Cast->getType()->isObjectPointerType()))
        continue;
      Probe New{.Kind = ProbeKind::Alignment,
                .Changes = checkedCast(Cast, B, To.Text)};
      auto Found = asAligningCast(S, B, P);
      auto Place = Found && !isOnlyInspected(Cast, B)
                       ? possiblyMisaligned(*Found, F, P)
                       : std::nullopt;
      if (Place) {
        const VarDecl *V = Place->Root;
        New.Name = nameOf(V);
        New.Notes = {noteAt(V->getLocation(),
                            format("'{0}' is declared here", New.Name), P)};
        if (alignmentOf(V) < Found->Alignment &&
            constantOffset(*Place, P).value_or(0) % Found->Alignment == 0)
          setRepair(New, align(V, Found->Alignment, To));
      }
      // All casts in a macro's body have one place, so the others keep quiet.
      if (Found || To.Text.span(Cast->getSourceRange()))
        To.propose(Cast->getBeginLoc(), F, std::move(New),
                   Place ? ProbeList::Wanted : ProbeList::Harmless);
    }
  }
}

} // namespace regfix
