//===- SmallerBlocks.cpp - A kernel that takes any block size -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// constexpr int kThreads = 1024;  ->  constexpr int kThreads = 512;
// One form is understood. Each launch is k<<<(n + K - 1) / K, K>>>(..., n), and
// the kernel starts with
//   int id = blockIdx.x * blockDim.x + threadIdx.x;
//   if (id >= n) return;
// Threads 0 to n - 1 then do the work, whatever K is.

#include "SmallerBlocks.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"

namespace regfix {

/// The tokens of \p S with no blanks between them; empty if a macro has a part
/// in them.
static std::string tokensOf(const Stmt *S, Source &Text) {
  std::string All;
  for (const Source::Word &W :
       Text.words(Text.span(S->getSourceRange()).value_or(Span()))) {
    if (Text.isMacro(W.Text))
      return "";
    All += W.Text;
  }
  return All;
}

/// Whether \p E is `blockIdx.x * blockDim.x + threadIdx.x`, in any order.
static bool isGlobalIndex(const Expr *E, Source &Text) {
  auto Is = [&](const Expr *Operand, BuiltinVariable V) {
    return asBuiltinRead(Operand, Text) == BuiltinRead{V};
  };
  const auto *Sum = dyn_cast<BinaryOperator>(E->IgnoreImpCasts());
  if (!Sum || Sum->getOpcode() != BO_Add || tokensOf(E, Text).empty())
    return false;
  bool ThreadFirst = Is(Sum->getLHS(), BuiltinVariable::ThreadIdx);
  const auto *Product =
      dyn_cast<BinaryOperator>(ThreadFirst ? Sum->getRHS() : Sum->getLHS());
  return Product && Product->getOpcode() == BO_Mul &&
         (ThreadFirst || Is(Sum->getRHS(), BuiltinVariable::ThreadIdx)) &&
         llvm::all_of(
             std::array{BuiltinVariable::BlockIdx, BuiltinVariable::BlockDim},
             [&](BuiltinVariable V) {
               return Is(Product->getLHS(), V) || Is(Product->getRHS(), V);
             });
}

/// The parameter n of a \p Kernel that starts as above, or has all else in `if
/// (id < n)`.
static const ParmVarDecl *threadCountOf(const FunctionDecl *Kernel,
                                        const Program &P) {
  const auto *Block = dyn_cast<CompoundStmt>(Kernel->getBody());
  if (!Block || Block->size() < 2)
    return nullptr;
  const auto *Decls = dyn_cast<DeclStmt>(Block->body_front());
  const auto *Id = Decls && Decls->isSingleDecl()
                       ? dyn_cast<VarDecl>(Decls->getSingleDecl())
                       : nullptr;
  const auto *If = dyn_cast<IfStmt>(Block->body_begin()[1]);
  const auto *Test =
      If ? dyn_cast_or_null<BinaryOperator>(If->getCond()) : nullptr;
  if (!Id || !Id->getInit() || !Id->getType()->isIntegerType() ||
      bytesOf(Id->getType(), P.context()) < 4 || !Test || If->getElse() ||
      If->getInit() || namedVariable(Test->getLHS()) != Id ||
      !isGlobalIndex(Id->getInit(), P.source()))
    return nullptr;
  const auto *Braces = dyn_cast<CompoundStmt>(If->getThen());
  const auto *Return = dyn_cast<ReturnStmt>(
      Braces && Braces->size() == 1 ? Braces->body_front() : If->getThen());
  bool IsGuard = Test->getOpcode() == BO_GE
                     ? Return && !Return->getRetValue()
                     : Test->getOpcode() == BO_LT && Block->size() == 2;
  return IsGuard ? dyn_cast_or_null<ParmVarDecl>(namedVariable(Test->getRHS()))
                 : nullptr;
}

/// Whether anything behind the first statement of \p Kernel can tell which
/// threads share a block.
static bool noticesBlocks(const FunctionDecl *Kernel, const Program &P) {
  // A grid has to be whole clusters, which a flag's macro may declare too.
  if (hasSpecifier(Kernel, P.source(), [&](StringRef Word) {
        return Word == "__cluster_dims__" || Word == "__block_size__" ||
               P.skipped().isOnCommandLine(Word);
      }))
    return true;
  if (synchronisationOf(Kernel, P) != Synchronisation::None ||
      staticSharedBytes(Kernel, P) != 0 || usesDynamicShared(Kernel, P))
    return true;
  const Stmt *First = cast<CompoundStmt>(Kernel->getBody())->body_front();
  return llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
    const Body &B = P.body(F);
    return llvm::any_of(B.Nodes, llvm::IsaPred<AsmStmt, CUDAKernelCallExpr>) ||
           llvm::any_of(B.Calls, [&](const Call &Site) {
             std::string Name = nameOf(Site.Callee);
             // Such a function counts where it is called.
             if (builtinReadBy(F, P.source()) || B.within(Site.E, First))
               return false;
             return builtinReadBy(Site.Callee, P.source()) ||
                    Name.ends_with("_block") ||
                    (Name.starts_with("__nvvm_") &&
                     !Name.starts_with("__nvvm_ldg") &&
                     !Name.starts_with("__nvvm_atom_"));
           });
  });
}

/// Whether \p Launch covers its argument for \p Count in blocks of \p Size
/// threads.
static bool coversCount(const Call &Launch, const ParmVarDecl *Count,
                        const VarDecl *Size, const Program &P) {
  const Expr *Argument = Launch.arguments()[Count->getFunctionScopeIndex()];
  const VarDecl *Given = namedVariable(Argument);
  if (!Launch.launch() || !Given || !Given->hasLocalStorage() ||
      Given->getType().isVolatileQualified() ||
      !P.context().hasSameUnqualifiedType(Given->getType(), Count->getType()) ||
      !Given->getType()->isIntegerType() ||
      llvm::any_of(Launch.arguments(),
                   [&](const Expr *E) { return !isPure(E, P); }))
    return false;
  const CallExpr *Config = Launch.launch()->getConfig();
  return tokensOf(Config->getArg(1), P.source()) == nameOf(Size) &&
         refersTo(Config->getArg(1), Size) &&
         tokensOf(Config->getArg(0), P.source()) ==
             format("({0}+{1}-1)/{1}", nameOf(Given), nameOf(Size));
}

void offerSmallerBlocks(Finding &Found, const FunctionDecl *Kernel,
                        CheckContext &C) {
  const Program &P = C.P;
  auto Declared = declaredBlocks(Kernel, P);
  const VarDecl *Size = Declared ? namedVariable(Declared->Spelled) : nullptr;
  const ParmVarDecl *Count = Size ? threadCountOf(Kernel, P) : nullptr;
  ArrayRef<Call> Launches = P.callsTo(Kernel);
  if (!Count || !Size->isFileVarDecl() || !Size->getInit() ||
      Size->isExternallyVisible() || Declared->VariesWithBuild ||
      !isa<IntegerLiteral>(Size->getInit()->IgnoreImpCasts()) ||
      Size->getInit()->getBeginLoc().isMacroID() ||
      Kernel->isTemplateInstantiation() ||
      Kernel->getAttr<CUDALaunchBoundsAttr>()->getMinBlocks() ||
      Launches.empty() || noticesBlocks(Kernel, P) ||
      !llvm::all_of(Launches, [&](const Call &Launch) {
        return coversCount(Launch, Count, Size, P);
      }))
    return;
  // It may stand only in its definition, in the bound, and three times in each
  // launch. A header would show it to other files.
  const SourceManager &SM = C.AST.getSourceManager();
  if (C.Text.spellingsOf(nameOf(Size)).size() != 2 + 3 * Launches.size() ||
      !SM.isInMainFile(Size->getLocation()) ||
      P.skipped().naming(nameOf(Size)) ||
      P.referencesTo(Size).size() != 3 * Launches.size())
    return;

  constexpr unsigned Warp = 32;
  for (unsigned Threads = Declared->Threads / 2;
       Threads != 0 && Threads % Warp == 0 &&
       registerLimit(2 * Threads, 1) < 255;
       Threads /= 2) {
    Rewrite R(C, format("lower '{0}' to {1} threads", nameOf(Size), Threads),
              RankTrade, AllowTuning);
    R.step(Kernel->getLocation(), Kernel);
    R.declare(RestsOnPromise);
    R.requireAllCallers(Kernel);
    requireNoOtherRoute(Kernel, R);
    for (const Call &Launch : Launches)
      R.requireIntact(Launch.Caller);
    R.capRegisters(registerLimit(Threads, 1));
    R.claim(Kernel);
    R.replace(R.span(Size->getInit()), std::to_string(Threads));
    C.offer(Found, std::move(R));
  }
}

} // namespace regfix
