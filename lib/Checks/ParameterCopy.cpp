//===- ParameterCopy.cpp - regfix-parameter-copy --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __global__ void k(Big b)  ->  k(const __grid_constant__ Big b)
// __device__ void f(Big b)  ->  f(const Big& b)

#include "CheckContext.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Packing.h"
#include "regfix/Rewrite/Signature.h"

using namespace clang::ast_matchers;

namespace regfix {

/// Requires that the function would not notice if \p V were someone else's
/// const object.
static void requireReadOnly(const ParmVarDecl *V, Rewrite &R) {
  const Uses &U = usesOf(V, R.C.P);
  std::string Name = nameOf(V);
  const auto *Class = V->getType()->getAsCXXRecordDecl();
  if (Class->hasMutableFields())
    R.refuse(format("'{0}' has a mutable member", Name));
  if (const Uses::Access *Write = U.firstWrite())
    R.refuse(format("'{0}' is written on line {1}", Name,
                    placeInProject(*Write, V, R.C.P).Line));
  R.requireNoEscape(V);
  R.requireAnyAddressSpace(V);
  if (U.IdentityMatters)
    R.refuse(format("the address of '{0}' is compared", Name));
  if (U.NeedsNonConst && !V->getType().isConstQualified())
    R.refuseUnproved(format("'{0}' is used as non-const, so const could select "
                            "another overload",
                            Name));
  if (!Class->isTriviallyCopyable() || V->getType().isVolatileQualified())
    R.refuse(format("copying '{0}' runs code", Name));
  R.requireSameClass(V->getType());
  R.requireUsesSeenBeyond(ElementUse::Read, V);
}

/// \p Argument as it is written, be it in the callee's declaration.
static const Expr *writtenArgument(const Expr *Argument) {
  Argument = Argument->IgnoreImplicit()->IgnoreParens();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Argument))
    return writtenArgument(Default->getExpr());
  const auto *List = dyn_cast<InitListExpr>(Argument);
  return List && List->isSemanticForm() && List->isTransparent()
             ? writtenArgument(List->getInit(0))
             : Argument;
}

/// Whether the object \p E stays as it is while \p Caller is in a call.
static bool isStable(const Expr *E, const FunctionDecl *Caller, Rewrite &R,
                     unsigned Depth = 0) {
  const Program &P = R.C.P;
  if (P.variation().ofStatement(E))
    return false;
  E = writtenArgument(E);
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->getConstructor()->isCopyOrMoveConstructor())
    return isStable(Copy->getArg(0), Caller, R, Depth);
  if (E->isPRValue())
    return true;
  const VarDecl *V = enclosingVariable(E);
  if (!V || Depth > 8 || E->getType().isVolatileQualified())
    return false;
  if (V->hasAttr<CUDAConstantAttr>())
    return true;
  if (!isAutomatic(V) || ownerOf(V) != Caller ||
      (!V->getType()->isReferenceType() &&
       P.skipped().mayBeReference(P.source().extent(
           {V->getTypeSpecStartLoc(), V->getTypeSpecEndLoc()}))) ||
      unseenUseBeyond(ElementUse::Read, V, P))
    return false;
  // The caller's own statements do not run during the call.
  const Uses &U = usesOf(V, P);
  if (!U.Escapes.empty() || llvm::any_of(U.Accesses, [&](const auto &A) {
        return A.Writes && (A.In != Caller || !A.Direct);
      }))
    return false;
  if (!V->getType()->isReferenceType())
    return true;
  if (isa<ParmVarDecl>(V))
    R.requireAllCallers(Caller);
  return llvm::all_of(initialValuesOf(V, P), [&](const Definition &Bound) {
    return isStable(Bound.E, Bound.In, R, Depth + 1);
  });
}

/// nvcc lets device code copy a constexpr object of the host, but not refer to
/// it.
static bool mayBeHostConstant(const Expr *Argument, const Program &P) {
  const auto *Copy = dyn_cast<CXXConstructExpr>(writtenArgument(Argument));
  return Copy && Copy->getNumArgs() == 1 &&
         anyNode(Copy->getArg(0), [&](const Stmt *S) {
           const VarDecl *V = isa<DeclRefExpr, MemberExpr>(S)
                                  ? enclosingVariable(cast<Expr>(S))
                                  : nullptr;
           return V && V->isFileVarDecl() && !V->getType()->isScalarType() &&
                  (!readsDeviceVariable(S) ||
                   P.variation().otherDeclarationOf(V));
         });
}

/// Whether a constructor converts \p Argument from an object to which a
/// reference would bind as it is.
static bool isConvertedFromOwnClass(const Expr *Argument) {
  const auto *New = dyn_cast<CXXConstructExpr>(writtenArgument(Argument));
  if (!New || New->getNumArgs() == 0 || New->getConstructor()->isTrivial())
    return false;
  const CXXRecordDecl *To = New->getConstructor()->getParent();
  const CXXRecordDecl *From =
      New->getArg(0)->IgnoreParenImpCasts()->getType()->getAsCXXRecordDecl();
  return From && From->hasDefinition() &&
         (declaresSameEntity(From, To) || From->isDerivedFrom(To));
}

static void requireStableArguments(const ParmVarDecl *V, const FunctionDecl *F,
                                   Rewrite &R) {
  const Program &P = R.C.P;
  for (const Call &Site : P.callsTo(F)) {
    const Expr *Argument = Site.arguments()[V->getFunctionScopeIndex()];
    bool OthersArePure = llvm::all_of(Site.arguments(), [&](const Expr *Other) {
      return Other == Argument || isPure(Other, P);
    });
    Location At = R.C.Text.locate(Site.E->getExprLoc());
    if (Site.Caller && runsOnDevice(Site.Caller) &&
        mayBeHostConstant(Argument, P))
      R.refuse(format("the argument on line {0} is a constant that has no "
                      "address on the device",
                      At.Line));
    if (const auto *Copy =
            dyn_cast<CXXConstructExpr>(writtenArgument(Argument));
        Copy && Copy->getNumArgs() == 1 && isUnderaligned(Copy->getArg(0)))
      R.refuse(format("the argument on line {0} is a member of a packed class, "
                      "and may not be aligned",
                      At.Line));
    if (isConvertedFromOwnClass(Argument))
      R.refuse(format("a constructor converts the argument on line {0}, and "
                      "would not run for a reference",
                      At.Line));
    Location Cause = OthersArePure ? sideEffectOf(F, P) : At;
    if (Cause && (!OthersArePure || !isStable(Argument, Site.Caller, R)))
      R.refuseUnprovedFor(
          Cause, format("the argument on line {0} may change during the call",
                        At.Line));
  }
}

static Rewrite avoidCopy(const ParmVarDecl *V, const FunctionDecl *F,
                         CheckContext &C) {
  bool InKernel = isKernel(F);
  Rewrite R(C, format(InKernel ? "declare '{0}' const __grid_constant__"
                               : "pass '{0}' by const reference",
                      nameOf(V)));
  R.step(V->getLocation(), F);
  R.declare(MayBeRedundant);
  requireReadOnly(V, R);
  // A later instantiation has to be content with a const object too.
  if (V->getType()->getAs<SubstTemplateTypeParmType>()) {
    R.refuseUnprovedFor(C.P.unseenInstantiation(F),
                        "another build may pass another type");
    R.declare(RestsOnPromise);
    R.assume(
        format("no later caller of '{0}' passes a type with mutable members",
               nameOf(F)));
  }
  if (llvm::any_of(usesOf(V, C.P).Calls, [&](const Call &Site) {
        return C.P.isOwn(Site.Callee) && isa<CXXMethodDecl>(Site.Callee) &&
               !Site.Callee->isTrivial();
      })) {
    R.declare(RestsOnPromise);
    R.assume(format("the type of '{0}' gets no mutable member, and no overload "
                    "that does something else for an object that is not const",
                    nameOf(V)));
  }
  if (!InKernel) {
    requireChangeableSignature(F, R, ParameterChange::TypeOnly);
    requireStableArguments(V, F, R);
    R.declare(RestsOnPromise);
  } else if (C.Traits.OldestArch < 70 || C.Traits.ToolkitVersion < 11070) {
    R.refuse("__grid_constant__ needs sm_70 and CUDA 11.7");
  } else {
    requireNoSpecializations(F, R);
    R.requireAllUsesSeen(F);
  }
  if (writtenAs(F)->getNumParams() != F->getNumParams() ||
      writtenAs(F)->getParamDecl(V->getFunctionScopeIndex())->isParameterPack())
    R.refuse("it comes from a parameter pack");
  if (R.refused())
    return R;

  for (const FunctionDecl *Declared : writtenAs(F)->redecls()) {
    const ParmVarDecl *Parameter =
        Declared->getParamDecl(V->getFunctionScopeIndex());
    Span Whole = parameterSpan(Parameter, R);
    ArrayRef<Source::Word> Words = C.Text.words(Whole);
    R.refuseFor(C.P.skipped().firstIn(Whole),
                "another build declares it differently");
    if (R.refused())
      break;
    Words = Words.drop_back(Parameter->getIdentifier() != nullptr);
    bool LeadingConst = Words.front().Text == "const";
    bool HasConst = Parameter->getType().isLocalConstQualified();
    if (InKernel && LeadingConst)
      R.insertAfter({Whole.File, 0, Words.front().end()}, " __grid_constant__");
    else if (InKernel || !HasConst)
      R.insertBefore(Whole, format("{0}{1}", HasConst ? "" : "const ",
                                   InKernel ? "__grid_constant__ " : ""));
    if (!InKernel)
      R.insertAfter({Whole.File, 0, Words.back().end()}, "&");
  }
  return R;
}

static void checkParameterCopy(CheckContext &C) {
  constexpr unsigned SmallestCopy = 12;
  auto ByValue = parmVarDecl(hasType(hasCanonicalType(recordType())),
                             unless(hasAttr(attr::CUDAGridConstant)));
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    for (const ParmVarDecl *V : F->parameters()) {
      unsigned Bytes = bytesOf(V->getType(), C.AST);
      if (Bytes < SmallestCopy || !V->getIdentifier() || !C.matches(V, ByValue))
        continue;
      const Uses &U = usesOf(V, C.P);
      std::vector<MemoryReason> Reasons = reasonsForMemory(V, C.P);
      if (Reasons.empty() && U.Calls.empty())
        continue;
      Finding &Found = C.report(
          V->getLocation(), F, Symptom::Object,
          format("the {0}-byte parameter '{1}' may be copied to local memory",
                 Bytes, nameOf(V)));
      if (!Reasons.empty())
        Found.Notes = {Reasons.front().note()};
      // nvcc reads a kernel's parameter in place when it is only subscripted.
      Found.Speculative =
          Reasons.empty() || U.firstWrite() || U.isPrivate() || Bytes <= 16;
      C.offer(Found, avoidCopy(V, F, C));
    }
  }
}

const CheckInfo ParameterCopyInfo = {
    .Name = "regfix-parameter-copy",
    .Summary = "struct parameters copied to the stack",
    .Help = "A struct parameter that is indexed or has its address taken is "
            "copied to local memory. Pass it by const reference or, to a "
            "kernel, as const __grid_constant__.",
    .Run = checkParameterCopy};

} // namespace regfix
