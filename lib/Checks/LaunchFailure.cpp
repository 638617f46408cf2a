//===- LaunchFailure.cpp - Kernels that cannot be launched ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __global__ void k(...)  ->  __global__ void __launch_bounds__(1024) k(...)
//
// Only a measurement shows that a launch fails: lib/Frame/LaunchFindings.cpp
// words that.

#include "CheckContext.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/DeclTemplate.h"

namespace regfix {

/// Refuses unless the launches of this file are all that \p Kernel has.
static void requireOwnLaunches(const FunctionDecl *Kernel, Rewrite &R) {
  const SourceManager &SM = R.C.AST.getSourceManager();
  for (const FunctionDecl *Declared : writtenAs(Kernel)->redecls())
    if (!SM.isInMainFile(SM.getExpansionLoc(Declared->getLocation())))
      R.refuse(format("a header offers '{0}' to other files", nameOf(Kernel)));
  requireDirectLaunches(Kernel, {}, R);
}

static const TemplateParameterList &
parametersOfTemplate(const FunctionDecl *Kernel) {
  return *writtenAs(Kernel)
              ->getDescribedFunctionTemplate()
              ->getTemplateParameters();
}

/// The parameter of the kernel's template to which \p Launch passes \p Size,
/// itself a parameter of the launcher's template.
static std::string kernelParameterFor(const Expr *Size, const Call &Launch) {
  auto ParameterOf = [](const Expr *E) {
    while (isa<ImplicitCastExpr, ConstantExpr>(E))
      E = cast<Expr>(*E->child_begin());
    const auto *Given = dyn_cast<SubstNonTypeTemplateParmExpr>(E);
    return Given ? Given->getParameter() : nullptr;
  };
  const auto *Name =
      dyn_cast<DeclRefExpr>(Launch.launch()->getCallee()->IgnoreImplicit());
  if (!Name || !ParameterOf(Size))
    return "";
  for (auto [Argument, Parameter] : llvm::zip(
           Name->template_arguments(), parametersOfTemplate(Launch.Callee)))
    if (!Parameter->isParameterPack() && Parameter->getIdentifier() &&
        Argument.getArgument().getKind() == TemplateArgument::Expression &&
        ParameterOf(Argument.getSourceExpression()) == ParameterOf(Size))
      return nameOf(Parameter);
  return "";
}

/// "BX * BY", if \p Launch makes its block of the kernel's template arguments.
static std::string blockFromTemplate(const Call &Launch, const Program &P) {
  auto Shape = blockShapeOf(Launch, P);
  if (!Shape || Shape->VariesWithBuild)
    return "";
  Strings Factors;
  for (ArrayRef<const Expr *> Values : Shape->Axes) {
    if (Values.size() != 1)
      return "";
    if (isa<CXXDefaultArgExpr>(Values[0]))
      continue;
    StringRef Spelled = P.source().text(
        P.source().span(Values[0]->getSourceRange()).value_or(Span()));
    if (Spelled == "1")
      continue;
    Factors.push_back(llvm::all_of(Spelled, llvm::isDigit)
                          ? Spelled.str()
                          : kernelParameterFor(Values[0], Launch));
    if (Factors.back().empty())
      return "";
  }
  return llvm::join(Factors, " * ");
}

/// Bounds that follow the arguments of the kernel's template.
static Rewrite boundByTemplate(const FunctionDecl *Kernel, CheckContext &C) {
  std::set<std::string> Sizes;
  for (const Call &Launch : launchesOf(Kernel, C.P))
    Sizes.insert(blockFromTemplate(Launch, C.P));
  std::string Bounds = format("__launch_bounds__({0})", *Sizes.begin());
  Rewrite R(C, "add " + Bounds, RankUnroll);
  if (Sizes.size() != 1 || Sizes.contains(""))
    R.refuse("its launches do not take their blocks from its template");
  requireOwnLaunches(Kernel, R);
  addAttribute(Kernel, Bounds, R);
  for (const NamedDecl *Parameter : parametersOfTemplate(Kernel))
    R.intend(Parameter);
  R.guard(format("'{0}' refuses a launch with more than {1} threads in a block",
                 nameOf(Kernel), *Sizes.begin()));
  return R;
}

/// Bounds for the largest block that this file launches.
static Rewrite boundByLaunches(const FunctionDecl *Kernel, CheckContext &C) {
  Blocks All;
  bool IsKnown = true;
  for (const Call &Launch : launchesOf(Kernel, C.P)) {
    auto One = blocksOf(Launch, C.P);
    // Another build may instantiate the launcher with other arguments.
    IsKnown &=
        One && Launch.Caller && !Launch.Caller->isTemplateInstantiation();
    All.add(One.value_or(Blocks()), C.P);
  }
  Rewrite R(C, format("add __launch_bounds__ for {0} threads", All.Threads),
            RankUnroll);
  if (!IsKnown || All.Threads == MaxBlockSize)
    R.refuse("its blocks may be as large as any");
  requireOwnLaunches(Kernel, R);
  if (!R.refused())
    tieBlockSize(Kernel, All, /*MinBlocks=*/0, R);
  return R;
}

static void offerBounds(Finding &Found, const FunctionDecl *Kernel,
                        CheckContext &C) {
  if (hasRegisterLimit(Kernel, C.Text))
    return C.refuse(Found,
                    "it has a limit of its own, which has to be lowered");
  auto Offer = [&](Rewrite R) {
    R.claim(Kernel);
    C.offer(Found, std::move(R));
  };
  // No block is larger, so this rules out no launch of any build.
  std::string Widest = format("__launch_bounds__({0})", MaxBlockSize);
  Rewrite Any(C, "add " + Widest, RankUnroll + 1);
  addAttribute(Kernel, Widest, Any);
  Offer(std::move(Any));
  Offer(boundByLaunches(Kernel, C));
  if (writtenAs(Kernel)->getDescribedFunctionTemplate())
    Offer(boundByTemplate(Kernel, C));
}

static void checkLaunchFailure(CheckContext &C) {
  llvm::DenseMap<const FunctionDecl *, std::optional<unsigned>> LargestByText;
  for (const FunctionDecl *F : C.P.deviceFunctions())
    if (isKernel(F) && C.Traits.Measured)
      for (const KnownLaunch &Launch : knownLaunches(F, C.P)) {
        std::optional<unsigned> &Largest = LargestByText[writtenAs(F)];
        Largest = std::max(Largest.value_or(0), Launch.Threads);
      }
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    std::optional<unsigned> Largest = LargestByText.lookup(writtenAs(F));
    if (!Largest)
      continue;
    Finding &Found =
        C.report(F->getLocation(), F, Symptom::Launch,
                 format("kernel '{0}' cannot be launched", nameOf(F)));
    if (*Largest > largestBlock(255))
      offerBounds(Found, F, C);
  }
}

const CheckInfo LaunchFailureInfo = {
    .Name = LaunchFailureCheck,
    .Summary = "a launch that asks for more than the GPU has",
    .Help = "The block needs more registers or shared memory than it can get, "
            "so the kernel does not run. Add launch bounds, or launch smaller "
            "blocks.",
    .Run = checkLaunchFailure,
    .FixTraits = RestoresLaunch | LeavesFrame};

} // namespace regfix
