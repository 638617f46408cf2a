//===- Alignment.cpp - Casts that need more alignment ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// char bytes[16]; *reinterpret_cast<int4 *>(bytes) = v;

#include "regfix/Hazards/Alignment.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Hazards/Hazards.h"
#include "clang/AST/Attr.h"

namespace regfix {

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

/// Where the optimiser sees the access it aligns the variable, so that only a
/// -G build fails, whatever else is in the frame.
static bool isHiddenFromOptimizer(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  return !U.Escapes.empty() || llvm::any_of(U.Calls, [](const Call &C) {
    return C.Callee->hasAttr<NoInlineAttr>();
  });
}

static std::optional<Hazard> asHazard(const AligningCast &Found,
                                      const Address &Place,
                                      const FunctionDecl *In,
                                      const Program &P) {
  const VarDecl *V = Place.Root;
  // Code that turns the address into a number tests or rounds it.
  if (!isAutomatic(V) || usesOf(V, P).IdentityMatters)
    return std::nullopt;
  int64_t Offset = constantOffset(Place, P).value_or(0);
  bool IsOffsetWrong = Offset % Found.Alignment != 0;
  if ((alignmentOf(V) >= Found.Alignment && !IsOffsetWrong) ||
      !canRun(Found.Cast, In, Place.Calls, P))
    return std::nullopt;

  std::string Type = Found.Target.getUnqualifiedType().getAsString(
      P.context().getPrintingPolicy());
  Hazard H{.Where = Found.Cast->getBeginLoc(),
           .In = In,
           .Variable = V,
           .Message = format(
               "'{0}' is used as '{1}', which needs {2}-byte alignment, {3}",
               nameOf(V), Type, Found.Alignment,
               IsOffsetWrong ? format("at byte {0}", Offset)
                             : format("but has only {0}", alignmentOf(V))),
           .DependsOnLayout = IsOffsetWrong || isHiddenFromOptimizer(V, P),
           .ShownBy = ProbeKind::Alignment};
  noteCalls(Place.Calls, H, P);
  H.Notes.push_back(
      IsOffsetWrong
          ? noteAt(H.Where, "copy the bytes with memcpy", P)
          : noteAt(V->getLocation(),
                   format("declare it 'alignas({0})', or copy the bytes with "
                          "memcpy",
                          Found.Alignment),
                   P));
  return H;
}

void findMisalignedCasts(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    const Body &B = P.body(F);
    // One declaration settles all casts of a variable.
    llvm::DenseSet<const VarDecl *> Reported;
    for (const Stmt *S : B.Nodes)
      if (auto Found = asAligningCast(S, B, P))
        for (const Address &Place : addressesOf({Found->Cast, F}, P))
          if (!Reported.contains(Place.Root))
            if (auto H = asHazard(*Found, Place, F, P)) {
              Reported.insert(Place.Root);
              To.push_back(std::move(*H));
            }
  }
}

} // namespace regfix
