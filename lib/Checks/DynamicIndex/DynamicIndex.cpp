//===- DynamicIndex.cpp - regfix-dynamic-index ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Registers have no addresses, so an object leaves the frame only when all of
// its subscripts are constants after unrolling.

#include "DynamicIndex.h"
#include "regfix/Analysis/Accessors.h"
#include "regfix/Analysis/Rounding.h"
#include "regfix/Rewrite/BlockLimit.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"

namespace regfix {
namespace {

struct Plan {
  StringRef Description;
  int Rank;
  bool Unrolls;
  Technique Otherwise;
  unsigned Needs = AllowNothing;
  bool OverridesPragmas = false;
  /// If given, the chains are only for the fast kernels that own this array.
  const VarDecl *InFastKernel = nullptr;
};

} // namespace

// A chain costs instructions for each element, on every access; see
// docs/results.md.
constexpr unsigned ShortChain = 6, LongChain = 20;
// More calls of helpers than this read worse than one edit at the declaration.
constexpr size_t FewAccesses = 8;

/// The subscripts in the project's code that lead into the object of \p U.
/// Those of its own operator[] count where that is called.
static std::vector<Subscript> variableSubscripts(const Uses &U,
                                                 const Program &P) {
  std::vector<Subscript> All;
  for (const Call &Site : U.Calls)
    if (auto S = asElement(Site.E, Site.Caller, P);
        S && S->Member && llvm::none_of(All, [&](const Subscript &Known) {
          return Known.E == S->E;
        }))
      All.push_back(*S);
  llvm::copy_if(U.Subscripts, std::back_inserter(All), [&](const Subscript &S) {
    return !subscriptedMemberOf(S.In, P);
  });
  llvm::erase_if(All, [&](const Subscript &S) {
    return S.Index->isEvaluatable(P.context()) ||
           !P.source().isProjectCode(S.E->getExprLoc());
  });
  return All;
}

static std::vector<RangeLoop> rangeLoopsOver(const Uses &U, const Program &P) {
  std::vector<RangeLoop> All;
  for (const VarDecl *Alias : U.Aliases) {
    const FunctionDecl *In = ownerOf(Alias);
    if (!Alias->isImplicit() || !In || !P.isOwn(In))
      continue;
    if (const auto *Loop = dyn_cast_or_null<CXXForRangeStmt>(
            P.body(In).parent(declarationOf(Alias, P)));
        Loop && Loop->getRangeStmt()->getSingleDecl() == Alias)
      All.push_back({Loop, In});
  }
  return All;
}

/// Whether a `break` in each pass of \p Loop would keep loads from overlapping
/// in a hot place. Shared memory leaves such a loop as it is.
static bool serialisesLoads(const Dependence::EnclosingLoop &Loop,
                            const Program &P) {
  const Body &B = P.body(Loop.In);
  auto IsLoad = [&](const Stmt *Node) {
    auto S = asSubscript(Node, Loop.In);
    return S && B.within(Node, Loop.Loop->getBody()) &&
           isa_and_nonnull<CastExpr>(B.user(Node)) &&
           S->Base->IgnoreParenImpCasts()->getType()->isPointerType() &&
           !isThreadPrivate({S->Base, S->In}, P).estimate();
  };
  return B.loopDepth(Loop.Loop) > 1 && !Loop.HasFixedTrips &&
         llvm::count_if(B.Nodes, IsLoad) > 2;
}

/// The steps that unroll all loops on which \p S depends; refused if one of
/// them cannot be.
static Rewrite unrollFor(const Subscript &S, const Dependence &On,
                         bool OverrideTuning, CheckContext &C) {
  Rewrite R(C, "");
  if (On.OnData)
    R.refuse("its index depends on data");
  for (const Dependence::EnclosingLoop &Loop : On.Loops)
    R.append(unrollStep(Loop, S, OverrideTuning, C));
  return R;
}

/// The limits of fast kernels, which go to the function that has \p V and on
/// with its address. A call with another array thus keeps its plain subscripts.
static BlockLimits limitsAlongWith(const VarDecl *V, Rewrite &R) {
  auto AddFastKernel = [](const FunctionDecl *Kernel, Rewrite &To) {
    // ptxas takes whatever the bounds leave. Three such blocks leave 80
    // registers, the first step beyond the 64 that any block allows.
    FastKernelRequest Wanted{.MostThreads = 256, .MinBlocks = 3};
    if (!isKernel(Kernel) || hasRegisterLimit(Kernel, To.C.Text))
      To.refuse("its kernel has a limit on registers already");
    else
      addFastKernel(Kernel, Wanted, To);
    return blockLimitIn(Kernel, To);
  };
  return {R, AddFastKernel, [V, &P = R.C.P](const Call &Site) {
            return P.reachableFrom(Site.Callee).contains(ownerOf(V)) ||
                   llvm::is_contained(llvm::map_range(usesOf(V, P).Calls,
                                                      std::mem_fn(&Call::E)),
                                      Site.E);
          }};
}

static Rewrite rewriteSubscripts(const Plan &How,
                                 ArrayRef<Subscript> Subscripts,
                                 ArrayRef<RangeLoop> Ranges, uint64_t Longest,
                                 CheckContext &C) {
  Rewrite All(C, How.Description.str(), How.Rank, How.Needs);
  for (const RangeLoop &Loop : Ranges) {
    Rewrite Step = unrollStep(Loop, C);
    C.prove(Step);
    All.append(Step);
  }
  std::vector<const Expr *> Selected;
  BlockLimits Limits = limitsAlongWith(How.InFastKernel, All);
  for (const Subscript &S : Subscripts) {
    // The step for a row covers the column too.
    if (llvm::is_contained(Selected, S.Base->IgnoreParenImpCasts()))
      continue;
    Dependence On = dependenceOf(S.Index, S.In, C.P);
    Rewrite Step = unrollFor(S, On, How.OverridesPragmas, C);
    bool IsConstant = !Step.refused() && Step.empty();
    // A pragma is left out where nvcc needs none, and a limit is not.
    bool MayUnroll = How.Unrolls || (How.InFastKernel && !On.needsRunTime());
    if (!IsConstant && (Step.refused() || !MayUnroll)) {
      Rewrite Select = selectStep(
          S, How.Otherwise, How.InFastKernel ? Limits.require(S.In) : "", C);
      Selected.push_back(S.E);
      C.prove(Select);
      // A store's selects are independent, while a read's wait for each other.
      bool IsLong = How.Otherwise == Technique::SelectChain &&
                    Longest > ShortChain &&
                    !asAssignment(C.P.body(S.In).user(S.E));
      Select.declare(SelectsElements | (IsLong ? SelectsAmongMany : 0));
      All.append(Select.refused() && !Step.refused() ? Step : Select);
      continue;
    }
    C.prove(Step);
    All.append(Step);
  }
  return All;
}

/// \p Edits again, with launch bounds that allow the registers which they may
/// need. It is empty if the kernels above \p F have limits already.
static Rewrite withBounds(const Rewrite &Edits, const FunctionDecl *F,
                          CheckContext &C) {
  Rewrite R(C, Edits.fix().Description + ", under launch bounds",
            std::max<int>(Edits.fix().Rank, RankShared) + 2, Edits.fix().Needs);
  for (const FunctionDecl *Kernel : C.P.reaching(F)) {
    if (!isKernel(Kernel) || hasRegisterLimit(Kernel, C.Text))
      continue;
    Rewrite Bounds(C, "");
    boundBlocks(Kernel, {.BoundsOriginal = true}, Bounds);
    if (!Bounds.refused())
      R.append(Bounds);
  }
  if (!R.empty())
    R.append(Edits);
  R.declare(AllowsMoreRegisters);
  return R;
}

/// Where \p F is not inlined, as under -G, it gets registers of its own.
static bool mayExceedBounds(const FunctionDecl *F, const Program &P) {
  constexpr unsigned FewBytes = 128;
  unsigned Bytes = 0;
  for (const VarDecl *V : P.body(F).Locals)
    Bytes +=
        V->getType()->isScalarType() ? bytesOf(V->getType(), P.context()) : 0;
  return !F->hasBody() || F->hasAttr<NoInlineAttr>() ||
         P.variation().otherDeclarationOf(F) ||
         (!isKernel(F) && !F->hasAttr<AlwaysInlineAttr>() && Bytes > FewBytes);
}

void keepLargestBlock(const VarDecl *V, const FunctionDecl *F, Rewrite &R) {
  constexpr unsigned AlwaysFits = 256;
  const Program &P = R.C.P;
  if (R.empty())
    return;
  // The array may grow in a build that works today, with a larger block too.
  bool Varies = P.variation().ofType(V);
  auto MayBeLarge = [&](const Call &Launch) {
    if (likelyThreads(Launch, P) > AlwaysFits ||
        (Launch.Caller && mentions(R.C.Text.text(P.extentOf(Launch.Caller)),
                                   "maxThreadsPerBlock")))
      return Varies || mayNeedMoreRegisters(Launch.Callee, P);
    auto Size = blocksOf(Launch, P);
    return Varies && (!Size || Size->VariesWithBuild);
  };
  auto HasUnseenLaunches = [&](const FunctionDecl *Kernel) {
    return !isPrivateKernel(Kernel, P) ||
           errorToBool(checkLaunchesAreDirect(Kernel, P));
  };
  for (const FunctionDecl *Kernel : P.reaching(F)) {
    if (!isKernel(Kernel) || hasRegisterLimit(Kernel, R.C.Text) ||
        (llvm::none_of(P.callsTo(Kernel), MayBeLarge) &&
         !(Varies && HasUnseenLaunches(Kernel))))
      continue;
    if (llvm::any_of(P.instantiations(Kernel), [&](const FunctionDecl *Other) {
          return llvm::none_of(
              P.instantiations(F), [&](const FunctionDecl *Instance) {
                return P.reachableFrom(Other).contains(Instance);
              });
        }))
      R.refuse(format("another build may make '{0}' larger, and '{1}', which "
                      "also runs other code, has no launch bounds",
                      nameOf(V), nameOf(Kernel)));
    addAttribute(Kernel, format("__launch_bounds__({0})", MaxBlockSize), R);
    for (const FunctionDecl *Callee : P.reachableFrom(Kernel))
      if (P.isOwn(Callee) && !Callee->isTrivial() && !Callee->getBuiltinID() &&
          mayExceedBounds(Callee, P))
        R.refuse(format(
            "'{0}' needs launch bounds, which a call of '{1}' may exceed",
            nameOf(Kernel), nameOf(Callee)));
  }
}

static void checkObject(const VarDecl *V, const FunctionDecl *F,
                        CheckContext &C) {
  constexpr unsigned Word = 8, LargestElement = 16;
  const Uses &U = usesOf(V, C.P);
  std::vector<Subscript> Subscripts = variableSubscripts(U, C.P);
  // nvcc unrolls most of these by itself, so only a frame brings them up.
  std::vector<RangeLoop> Ranges =
      C.Traits.Measured ? rangeLoopsOver(U, C.P) : std::vector<RangeLoop>();
  bool NeedsRunTime = false, OnlyBytes = true;
  uint64_t Longest = 0;
  int Unroll = RankUnroll;
  for (const Subscript &S : Subscripts) {
    Dependence On = dependenceOf(S.Index, S.In, C.P);
    NeedsRunTime |= On.needsRunTime();
    if (llvm::any_of(On.Loops,
                     [&](auto &L) { return serialisesLoads(L, C.P); }))
      Unroll = RankShared + 1;
    OnlyBytes &= S.E->getType()->isCharType();
    Longest = std::max(Longest,
                       extentOf(S, C.P).estimate().value_or(Extent()).Elements);
  }
  Rewrite Sorted = sortInRegisters(V, F, C);
  NeedsRunTime |= !Sorted.empty();
  // nvcc unrolls short loops by itself, but only a rebuild shows which.
  if ((Subscripts.empty() && Ranges.empty() && Sorted.empty()) ||
      (!NeedsRunTime && !C.Traits.Measured && Longest <= 16))
    return;

  Finding &Found = C.report(
      V->getLocation(), F, Symptom::Object,
      format("'{0}' is indexed at run time, which keeps it out of registers",
             nameOf(V)));
  if (auto Reasons = reasonsForMemory(V, C.P); !Reasons.empty())
    Found.Notes = {Reasons.front().note()};
  // A table or a parameter that is only read has a better fix, or needs none.
  Found.Speculative = !NeedsRunTime || U.isConstant();
  if (isa<ParmVarDecl>(V) && U.isConstant() && !C.Traits.Measured)
    return;
  // The other subscripts get their turn in the next round.
  keepLargestBlock(V, F, Sorted);
  if (!Sorted.empty())
    return C.offer(Found, std::move(Sorted));
  // Where it is refused, another reason says more.
  if (Rewrite Computed = computeWhereUsed(V, F, C); !Computed.refused())
    C.offer(Found, std::move(Computed));
  unsigned Most = C.numberOption("MaxElements");
  if (Longest > Most || bytesOf(V->getType(), C.AST) > Most * LargestElement)
    return C.refuse(
        Found,
        format("'{0}' is too large for registers (MaxElements)", nameOf(V)));
  if (!U.Escapes.empty())
    return C.refuse(Found,
                    format("'{0}' {1} ({2})", nameOf(V), U.Escapes.front().How,
                           placeInProject(U.Escapes.front(), V, C.P).brief()));

  int Select = Longest <= ShortChain && Subscripts.size() <= FewAccesses
                   ? RankShortSelect
                   : RankLongSelect;
  bool UnrollingSuffices = llvm::none_of(Subscripts, [&](const Subscript &S) {
    return unrollFor(S, dependenceOf(S.Index, S.In, C.P), false, C).refused();
  });
  unsigned Chains = Longest <= LongChain ? AllowNothing : AllowTuning;
  std::vector<Plan> Plans = {
      {UnrollingSuffices ? "unroll the loops over it"
                         : "address it through select chains",
       UnrollingSuffices ? Unroll : Select, true, Technique::SelectChain,
       UnrollingSuffices ? AllowNothing : Chains},
      {"address it through select chains, without unrolling",
       std::max(Select, Unroll) + 1, false, Technique::SelectChain, Chains},
      {"unroll the loops over it, against their pragmas", RankTrade, true,
       Technique::SelectChain, AllowTuning, /*OverridesPragmas=*/true}};
  if (OnlyBytes && !UnrollingSuffices && !C.P.variation().ofElementType(V) &&
      Longest <= (U.Punned ? 2 * Word : Word))
    Plans.insert(Plans.begin(), {"address its bytes by shifts",
                                 RankShortSelect - 1, true, Technique::Shifts});
  auto Follow = [&](const Plan &How) {
    Rewrite R = rewriteSubscripts(How, Subscripts, Ranges, Longest, C);
    if (R.fix().has(Unrolls) && carriesProductToSum(V, C.P, C.Traits.FastMath))
      R.need(AllowNumerics);
    return R;
  };
  std::set<std::string> Offered;
  for (const Plan &How : Plans) {
    Rewrite R = Follow(How);
    if (!R.refused() && !Offered.insert(R.identity()).second)
      continue;
    if (C.Traits.Measured && !R.refused() && !R.empty() && Offered.size() == 1)
      C.offer(Found, withBounds(R, F, C));
    keepLargestBlock(V, F, R);
    C.offer(Found, std::move(R));
  }
  if (!C.Traits.Measured || !NeedsRunTime)
    return;
  Rewrite Fast = Follow({"address it through select chains, in a fast kernel",
                         RankLongSelect + 5, false, Technique::SelectChain,
                         Chains, /*OverridesPragmas=*/false, V});
  Fast.declare(SpendsFastKernelRegisters);
  // Where it is refused, another reason says more.
  if (!Fast.refused() && !Fast.fix().FastKernels.empty())
    C.offer(Found, std::move(Fast));
}

static void checkDynamicIndex(CheckContext &C) {
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    checkAddressSelection(F, C);
    for (const VarDecl *V : automaticVariables(F, C.P))
      if (!V->getType()->isPointerType())
        checkObject(V, F, C);
  }
}

const CheckInfo DynamicIndexInfo = {
    .Name = "regfix-dynamic-index",
    .Summary = "local objects addressed at run time",
    .Help = "Registers have no addresses, so an object that is indexed at run "
            "time lives in local memory. Unroll the loops over it, or select "
            "its elements by constant indices.",
    .Run = checkDynamicIndex,
    .Options = {{"MaxElements", "64"}}};

} // namespace regfix
