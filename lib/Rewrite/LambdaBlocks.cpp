//===- LambdaBlocks.cpp - The blocks that run a lambda --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// amrex::ParallelFor(box, lambda)  ->  amrex::ParallelFor<256>(box, lambda)

#include "regfix/Rewrite/LambdaBlocks.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/LinearForm.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace regfix {

bool isLaunchedLambda(const FunctionDecl *F) {
  const FunctionDecl *Outer = functionAround(F);
  return Outer && isMarkedForDevice(F) && !isKernel(Outer) &&
         !isMarkedForDevice(Outer);
}

/// The call in whose arguments \p Lambda is written. No other code can get it.
static const CallExpr *launcherOf(const FunctionDecl *Lambda,
                                  const Program &P) {
  for (const Call &Site : P.body(functionAround(Lambda)).Calls)
    for (const Expr *Argument : Site.arguments())
      if (const auto *Made =
              dyn_cast<LambdaExpr>(Argument->IgnoreUnlessSpelledInSource());
          Made &&
          Made->getLambdaClass() == cast<CXXMethodDecl>(Lambda)->getParent())
        return dyn_cast<CallExpr>(Site.E);
  return nullptr;
}

static bool isPolicyFor(QualType T, unsigned Threads, const Program &P);

/// Whether one of the written \p Arguments is such a policy.
static bool hasPolicyFor(ArrayRef<TemplateArgument> Arguments, unsigned Threads,
                         const Program &P) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Given) {
    return Given.getKind() == TemplateArgument::Type &&
           isPolicyFor(Given.getAsType(), Threads, P);
  });
}

static bool isAlways(const TemplateArgument &Given, unsigned Threads,
                     const Program &P) {
  return Given.getKind() == TemplateArgument::Expression &&
         constantValue(Given.getAsExpr(), P.context()) == Threads &&
         !P.variation().ofValue(Given.getAsExpr());
}

/// Whether \p T is a policy of Kokkos or RAJA for blocks of \p Threads, in
/// every build.
static bool isPolicyFor(QualType T, unsigned Threads, const Program &P) {
  if (const auto *Alias = dyn_cast<TypedefType>(T.getTypePtr())) {
    const TypedefNameDecl *D = Alias->getDecl();
    Span Spelled = P.source().extent(D->getSourceRange());
    return !D->getDeclContext()->isRecord() &&
           !P.variation().otherDeclarationOf(D) &&
           !P.skipped().firstIn(Spelled) &&
           isPolicyFor(D->getUnderlyingType(), Threads, P);
  }
  const auto *Instance = dyn_cast<TemplateSpecializationType>(T.getTypePtr());
  const TemplateDecl *Template =
      Instance ? Instance->getTemplateName().getAsTemplateDecl() : nullptr;
  if (!Template || Instance->template_arguments().empty())
    return false;
  if (llvm::is_contained({"LaunchBounds", "cuda_exec", "cuda_exec_async"},
                         Template->getName()))
    return isAlways(Instance->template_arguments()[0], Threads, P);
  return llvm::is_contained({"RangePolicy", "MDRangePolicy"},
                            Template->getName()) &&
         hasPolicyFor(Instance->template_arguments(), Threads, P);
}

/// Whether \p Site, a call of a framework, asks for blocks of \p Threads.
static bool statesBlocks(const CallExpr *Site, const DeclRefExpr *Name,
                         unsigned Threads, const Program &P) {
  if (Name->hasExplicitTemplateArgs() && Name->getNumTemplateArgs() != 0) {
    const TemplateArgument &First = Name->getTemplateArgs()->getArgument();
    return nameOf(Name->getDecl()) == "ParallelFor"
               ? isAlways(First, Threads, P)
               : hasPolicyFor(First, Threads, P);
  }
  return llvm::any_of(Site->arguments(), [&](const Expr *Argument) {
    const VarDecl *V = namedVariable(Argument->IgnoreUnlessSpelledInSource());
    if (V && (P.variation().otherDeclarationOf(V) ||
              P.skipped().firstIn(P.source().extent(V->getSourceRange()))))
      return false;
    return isPolicyFor(V ? V->getType()
                         : Argument->IgnoreUnlessSpelledInSource()->getType(),
                       Threads, P);
  });
}

/// Whether \p Lambda may ask in which thread or block it runs.
static bool knowsItsBlock(const FunctionDecl *Lambda, const Program &P) {
  return synchronisationOf(Lambda, P) != Synchronisation::None ||
         llvm::any_of(Lambda->parameters(),
                      [](auto *V) { return !V->getType()->isIntegerType(); }) ||
         llvm::any_of(P.reachableFrom(Lambda), [&](const FunctionDecl *F) {
           return builtinReadBy(F, P.source()).has_value();
         });
}

/// Gives a call of amrex::ParallelFor the block size that it has had from a
/// macro.
static void addBlockSize(const DeclRefExpr *Name, const FunctionDecl *Lambda,
                         unsigned Threads, Rewrite &R) {
  if (knowsItsBlock(Lambda, R.C.P))
    R.refuse("the lambda may rely on the block size that a macro sets");
  R.stepForAll(Name->getLocation(), functionAround(Lambda));
  R.replace(R.span(Name->getLocation()), format("ParallelFor<{0}>", Threads));
  for (const NamedDecl *Overload : Name->getDecl()->getDeclContext()->lookup(
           Name->getDecl()->getDeclName()))
    if (const FunctionDecl *F = Overload->getAsFunction())
      R.intend(F);
}

/// Requires that the project's own launcher, which \p Site calls, gives the
/// lambda to \p Kernel in every build, and leaves it its shared memory.
static void requirePlainLauncher(const CallExpr *Site,
                                 const FunctionDecl *Kernel, Rewrite &R) {
  const Program &P = R.C.P;
  constexpr StringRef Reason = "another build may launch the lambda otherwise";
  if (P.variation().ofCallee(Site) ||
      !P.isCompiledWith(Kernel->getAttr<CUDALaunchBoundsAttr>()->getLocation(),
                        Site->getBeginLoc()))
    R.refuse(Reason.str());
  R.refuseFor(P.variation().otherDeclarationOf(Kernel), Reason);
  if (!isa<CUDAKernelCallExpr>(Site))
    for (const FunctionDecl *Host :
         P.reachableFrom(representative(Site->getDirectCallee())))
      if (P.isOwn(Host) && Host->isTemplateInstantiation())
        R.refuseFor(P.firstSkippedIn(Host), Reason);
  if (P.referencesTo(Kernel).size() != P.callsTo(Kernel).size() ||
      llvm::any_of(P.callsTo(Kernel), [&](const Call &Launch) {
        return dynamicSharedBytes(Launch, P) != 0U;
      }))
    R.refuse("the lambda's launcher takes the address of its kernel, or asks "
             "for dynamic shared memory");
}

unsigned requireLambdaBlocks(const FunctionDecl *Lambda,
                             const FunctionDecl *Kernel, Rewrite &R) {
  const Program &P = R.C.P;
  const CallExpr *Site = launcherOf(Lambda, P);
  const auto *Name =
      Site ? dyn_cast<DeclRefExpr>(Site->getCallee()->IgnoreImplicit())
           : nullptr;
  auto Size = declaredBlocks(Kernel, P);
  if (!Name || !Site->getDirectCallee()) {
    R.refuse("the lambda is not written in the call that launches it");
    return 0;
  }
  if (!Size) {
    R.refuse("the kernel that runs the lambda has no launch bounds; give it "
             "some, in Kokkos with LaunchBounds in the policy");
    return 0;
  }
  if (usesDynamicShared(Kernel, P))
    R.refuse("the kernel that runs the lambda has dynamic shared memory");
  Span Head = R.C.Text.extent(Site->getSourceRange());
  Head.End =
      R.C.Text.extent(cast<CXXMethodDecl>(Lambda)->getParent()->getLocation())
          .Begin;
  R.refuseFor(P.skipped().firstIn(Head),
              "another build may launch the lambda otherwise");
  R.guard(format("a block of more than {0} threads stops the kernel",
                 Size->Threads));

  std::string Launcher = Site->getDirectCallee()->getQualifiedNameAsString();
  bool IsFramework =
      llvm::is_contained({"Kokkos::parallel_for", "amrex::ParallelFor"},
                         Launcher) ||
      (Launcher.starts_with("RAJA::") && Launcher.ends_with("::forall"));
  if (Launcher == "amrex::ParallelFor" && !Name->hasExplicitTemplateArgs())
    addBlockSize(Name, Lambda, Size->Threads, R);
  else if (IsFramework ? !statesBlocks(Site, Name, Size->Threads, P)
                       : Size->VariesWithBuild)
    R.refuse("another build may run the lambda in larger blocks");
  else if (!IsFramework)
    requirePlainLauncher(Site, Kernel, R);
  return Size->Threads;
}

} // namespace regfix
