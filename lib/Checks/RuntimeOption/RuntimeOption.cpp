//===- RuntimeOption.cpp - Arguments made constants -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// k<<<g, b>>>(p, order)  ->  (order == 6 ? k_regfix_fast : k)<<<g, b>>>(p,
// order)
//
// The fast kernel hands the constant to the body that both share. The launch
// tests the value, so the guess needs no proof.

#include "Options.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Ranges.h"
#include "regfix/Analysis/Rounding.h"
#include "regfix/Rewrite/BlockSize.h"

namespace regfix {

namespace {

/// A kernel's parameter, or a callee's that gets its value.
struct Recipient {
  const ParmVarDecl *Parameter = nullptr;
  const FunctionDecl *In = nullptr;
  /// The kernel's argument that leads there; null in the kernel itself.
  const Expr *Through = nullptr;
};

} // namespace

static std::vector<Recipient> recipientsOf(const ParmVarDecl *Option,
                                           const FunctionDecl *Kernel,
                                           const Program &P) {
  std::vector<Recipient> All = {{Option, Kernel}};
  for (size_t I = 0; I < All.size(); ++I) {
    Recipient From = All[I];
    for (const Call &Site : P.body(From.In).Calls)
      for (auto [V, Argument] :
           llvm::zip(Site.Callee->parameters(), Site.arguments()))
        if (namedVariable(Argument) == From.Parameter && !Site.launch() &&
            P.isOwn(Site.Callee) && llvm::none_of(All, [&](auto &Known) {
              return Known.Parameter == V;
            }))
          All.push_back(
              {V, Site.Callee, From.Through ? From.Through : Argument});
  }
  return All;
}

static Rewrite fastKernelFor(const FastKernelRequest &Wanted,
                             const FunctionDecl *Kernel, CheckContext &C) {
  Rewrite R(C,
            format("add a kernel for {0} == {1}", nameOf(Wanted.Option),
                   Wanted.Value),
            RankTrade);
  addFastKernel(Kernel, Wanted, R);
  R.claim(Kernel);
  R.need(multipliesFloats(Kernel, C.P) ? AllowNumerics : AllowNothing);
  return R;
}

/// The local arrays that are indexed by the counter of a loop up to \p Bound.
static void addBoundedArrays(const Recipient &Bound, const Program &P,
                             std::vector<Location> &Arrays) {
  for (const Stmt *S : P.body(Bound.In).Nodes) {
    auto Element = asSubscript(S, Bound.In);
    const VarDecl *Array = Element ? enclosingVariable(Element->E) : nullptr;
    if (!Array || !isAutomatic(Array))
      continue;
    Dependence On = dependenceOf(Element->Index, Bound.In, P);
    Location Where = P.source().locate(Array->getLocation());
    if (!llvm::is_contained(Arrays, Where) &&
        llvm::any_of(On.Loops, [&](const CountedLoop &Loop) {
          return refersTo(Loop.bound(), Bound.Parameter);
        }))
      Arrays.push_back(Where);
  }
}

static void offerForArgument(const ParmVarDecl *Option,
                             const FunctionDecl *Kernel, CheckContext &C) {
  constexpr double LargestSize = 64;
  std::vector<Range> Passed;
  for (const Call &Launch : launchesOf(Kernel, C.P))
    if (unsigned Index = Option->getFunctionScopeIndex();
        Index < Launch.arguments().size())
      Passed.push_back(
          rangeOf(Launch.arguments()[Index], Launch.Caller, C.P).estimate());

  std::vector<Location> Arrays;
  for (const Recipient &To : recipientsOf(Option, Kernel, C.P)) {
    addBoundedArrays(To, C.P, Arrays);
    for (const auto &[Arm, Value] : optionalArms(To.Parameter, To.In, C.P)) {
      int Number = Value == "true";
      llvm::to_integer(Value, Number);
      // Launches that are in sight have to be able to take it.
      if (!Passed.empty() && llvm::none_of(Passed, [&](const Range &Values) {
            return Values.Low <= Number && Number <= Values.High;
          }))
        continue;
      C.offer(reportArm((To.Through ? To.Through : Arm)->getBeginLoc(), Option,
                        Arm, Kernel, C),
              fastKernelFor({.Option = Option, .Value = Value}, Kernel, C));
    }
  }

  // The size that most launches pass.
  std::map<int, unsigned> Launches;
  for (const Range &Values : Passed)
    if (Values.Low == Values.High && 1 < Values.Low &&
        Values.Low <= LargestSize)
      ++Launches[static_cast<int>(Values.Low)];
  if (Arrays.empty() || Launches.empty())
    return;
  int Size = llvm::max_element(Launches, llvm::less_second())->first;
  Rewrite R = fastKernelFor(
      {.Option = Option, .Value = std::to_string(Size), .IsSize = true}, Kernel,
      C);
  if (R.refused())
    return;
  Finding &Found = C.report(
      Option->getLocation(), Kernel, Symptom::Object,
      format("'{0}' bounds loops over local arrays at run time, though "
             "a launch passes a constant",
             nameOf(Option)));
  Found.Subjects = Arrays;
  Found.Speculative = true;
  R.declare(Unrolls);
  C.offer(Found, std::move(R));
}

static void checkRuntimeOption(CheckContext &C) {
  // A replay would run the fast kernel with any arguments.
  if (!C.Traits.Measured || C.Traits.Timed || C.Traits.DeviceDebug)
    return;
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    if (!isKernel(F))
      continue;
    for (const ParmVarDecl *V : F->parameters())
      if (canBeOption(V, C.P))
        offerForArgument(V, F, C);
    offerFastFunctors(F, C);
  }
}

const CheckInfo RuntimeOptionInfo = {
    .Name = "regfix-runtime-option",
    .Summary = "an option or a size that could be known at compile time",
    .Help =
        "The kernel has the registers and the frame for every value of an "
        "argument. A second kernel for one value needs less, and the launch "
        "chooses between them.",
    .Run = checkRuntimeOption,
    .FixTraits = CutsRegisters};

} // namespace regfix
