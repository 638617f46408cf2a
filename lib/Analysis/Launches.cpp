//===- Launches.cpp - The blocks that a kernel runs in --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/LinearForm.h"
#include "regfix/Analysis/Ranges.h"
#include "regfix/View/FileIndex.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/TypeSwitch.h"

namespace regfix {

std::optional<Dim3> readDim3(const Expr *E, const Program &P) {
  E = E->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *New = dyn_cast<CXXConstructExpr>(E)) {
    if (New->getConstructor()->isCopyOrMoveConstructor())
      return readDim3(New->getArg(0), P);
    const CXXRecordDecl *Class = New->getConstructor()->getParent();
    if (New->getNumArgs() != 3 || Class->getName() != "dim3" || P.isOwn(Class))
      return std::nullopt;
    return Dim3{{{{New->getArg(0)}, {New->getArg(1)}, {New->getArg(2)}}}};
  }
  const VarDecl *V = namedVariable(E);
  if (!V || !V->getInit() || isa<ParmVarDecl>(V) || refersTo(V->getInit(), V))
    return std::nullopt;
  auto Shape = readDim3(V->getInit(), P);
  if (!Shape)
    return std::nullopt;
  Shape->VariesWithBuild |=
      static_cast<bool>(P.variation().otherDeclarationOf(V));
  if (V->getType().getNonReferenceType().isConstQualified()) {
    Shape->VariesWithBuild |= !V->isLocalVarDecl() && P.variation().ofValue(E);
    return Shape;
  }
  // Those of a local that is no parameter assume nothing.
  Definitions All = definitionsOf(V, P).estimate();
  if (All.Initial.empty() || V->getType()->isReferenceType())
    return std::nullopt;
  for (const Definition &Later : All.Assigned) {
    Address Part = addressOf(Later.Target);
    if (Part.Root != V || Part.Steps.size() != 1 || !Part.Steps[0].Field ||
        Part.Steps[0].Field->getFieldIndex() >= Shape->Axes.size())
      return std::nullopt;
    Shape->Axes[Part.Steps[0].Field->getFieldIndex()].push_back(Later.E);
  }
  return Shape;
}

std::optional<Dim3> blockShapeOf(const Call &Launch, const Program &P) {
  return Launch.launch()
             ? readDim3(Launch.launch()->getConfig()->getArg(BlockArgument), P)
             : std::nullopt;
}

static std::optional<Blocks>
blocksOf(const Call &Launch, const Program &P,
         llvm::function_ref<Range(const Expr *)> RangeOf) {
  auto Shape = blockShapeOf(Launch, P);
  if (!Shape)
    return std::nullopt;
  Blocks Result{.VariesWithBuild = Shape->VariesWithBuild};
  // A lone `block.x = N` may stand on top of the default of 1.
  if (ArrayRef X(Shape->Axes[0]);
      X.size() == 1 || (X.size() == 2 && isa<CXXDefaultArgExpr>(X[0])))
    Result.Spelled = X.back();
  double Threads = 1;
  for (auto [Axis, Values] : llvm::enumerate(Shape->Axes)) {
    double Most = 0;
    bool Varies = false;
    for (const Expr *Value : Values) {
      Range Extent = RangeOf(Value);
      Most = std::max(Most, Extent.High);
      Varies |= Extent.VariesWithBuild;
    }
    Threads *= Most;
    Result.VariesWithBuild |= Varies;
    if (Axis != 0 && (Values.size() != 1 || Most != 1 || Varies))
      Result.Spelled = nullptr;
  }
  if (!(Threads >= 1 && Threads <= MaxBlockSize))
    return std::nullopt;
  Result.Threads = static_cast<unsigned>(Threads);
  return Result;
}

std::optional<Blocks> blocksOf(const Call &Launch, const Program &P) {
  return blocksOf(Launch, P, [&](const Expr *E) {
    return localRangeOf(E, Launch.Caller, P);
  });
}

unsigned likelyThreads(const Call &Launch, const Program &P) {
  auto Estimate = [&](const Expr *E) {
    return rangeOf(E, Launch.Caller, P).estimate();
  };
  return blocksOf(Launch, P, Estimate).value_or(Blocks()).Threads;
}

unsigned likelyThreads(const FunctionDecl *Kernel, const Program &P) {
  if (auto Declared = declaredBlocks(Kernel, P))
    return Declared->Threads;
  unsigned Most = 0;
  for (const Call &Launch : P.callsTo(Kernel)) {
    unsigned Threads = likelyThreads(Launch, P);
    if (Threads == 0)
      return 0;
    Most = std::max(Most, Threads);
  }
  return Most;
}

std::optional<unsigned> dynamicSharedBytes(const Call &Launch,
                                           const Program &P) {
  if (!Launch.launch())
    return std::nullopt;
  const CallExpr *Config = Launch.launch()->getConfig();
  Range Bytes =
      localRangeOf(Config->getArg(SharedBytesArgument), Launch.Caller, P);
  // Another build may give an amount where this one gives none.
  if (Bytes.High > (1 << 20) || Bytes.VariesWithBuild ||
      P.skipped().firstIn(
          P.source().extent({Launch.E->getBeginLoc(), Config->getRParenLoc()})))
    return std::nullopt;
  return static_cast<unsigned>(Bytes.High);
}

std::vector<Call> launchesOf(const FunctionDecl *Kernel, const Program &P) {
  std::vector<Call> All;
  for (const FunctionDecl *Instance : P.instantiations(Kernel))
    llvm::append_range(All, P.callsTo(Instance));
  return All;
}

StringRef firstMentioned(ArrayRef<StringRef> Words, const Program &P) {
  for (StringRef Word : Words)
    if (P.source().hasText(Word))
      return Word;
  return "";
}

Error checkLaunchesAreDirect(const FunctionDecl *Kernel, const Program &P) {
  if (llvm::any_of(P.instantiations(Kernel),
                   [&](auto *F) { return P.hasHiddenCallers(F); }))
    return fail("'{0}' is used other than in a direct launch", nameOf(Kernel));
  if (auto Place = P.unseenUse(nameOf(Kernel)))
    return fail("'{0}' is named at {1}, in code that was not analysed",
                nameOf(Kernel), Place->brief());
  StringRef Route = firstMentioned(KernelLookups, P);
  if (Route.empty())
    Route = firstMentioned(GraphNodeSetters, P);
  return Route.empty() ? Error::success()
                       : fail("the program may launch '{0}' through {1}",
                              nameOf(Kernel), Route);
}

bool isPrivateKernel(const FunctionDecl *Kernel, const Program &P) {
  const SourceManager &SM = P.context().getSourceManager();
  return llvm::all_of(writtenAs(Kernel)->redecls(),
                      [&](const FunctionDecl *Declared) {
                        return SM.isInMainFile(
                            SM.getExpansionLoc(Declared->getLocation()));
                      }) &&
         llvm::all_of(P.instantiations(Kernel), [](const FunctionDecl *F) {
           return !F->isExternallyVisible() ||
                  F->getTemplateSpecializationKind() ==
                      TSK_ImplicitInstantiation;
         });
}

/// Whether the loop around the atomicCAS() \p Site tries again at the next
/// address, or with the value that it has just got. It then waits for no one.
static bool retries(const CallExpr *Site, const Body &B, const Program &P) {
  const Stmt *Loop = Site;
  while (Loop && !loopBody(Loop))
    Loop = B.parent(Loop);
  return Loop && Site->getNumArgs() == 3 &&
         nameOf(Site->getDirectCallee()) == "atomicCAS" &&
         !haveSameText(Site->getArg(1), Site->getArg(2), P) &&
         llvm::any_of(std::array{Site->getArg(0), Site->getArg(1)},
                      [&](const Expr *Argument) {
                        return anyVariable(Argument, [&](const VarDecl *V) {
                          return isAutomatic(V) &&
                                 V->getType()->isScalarType() &&
                                 usesOf(V, P).isWrittenIn(Loop, B);
                        });
                      });
}

/// Whether \p S, in \p B, reads what another block may write meanwhile.
static bool polls(const Stmt *S, const Body &B, const Program &P) {
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    return (Asm->isVolatile() || Asm->getNumClobbers() != 0) &&
           llvm::any_of(ArrayRef<StringRef>{"ld", "atom"}, [&](StringRef Word) {
             return mentions(Asm->getAsmString(), Word);
           });
  if (const auto *Site = dyn_cast<CallExpr>(S);
      Site && Site->getDirectCallee()) {
    std::string Name = nameOf(Site->getDirectCallee());
    // With these in a loop, people poll by plain loads too.
    if (llvm::is_contained(
            {"__threadfence", "__threadfence_system", "__nanosleep"}, Name))
      return true;
    // Some atomics return what they read through a pointer.
    if (StringRef(Name).starts_with("__nv_atomic"))
      return true;
    return !B.isStatement(Site) && !retries(Site, B, P) &&
           (StringRef(Name).starts_with("atomic") || Name == "__ldcv" ||
            Name == "__ldcg");
  }
  if (!isLoad(S))
    return isa<AtomicExpr>(S);
  const Expr *Place = cast<CastExpr>(S)->getSubExpr();
  const VarDecl *V = enclosingVariable(Place);
  return Place->getType().isVolatileQualified() &&
         (!V || V->getType()->isReferenceType() ||
          V->hasAttr<CUDADeviceAttr>());
}

/// Whether a loop in \p F may wait for what another block writes.
static bool waitsInLoop(const FunctionDecl *F, const Program &P) {
  const Body &B = P.body(F);
  auto Polls = [&](const Stmt *Part) {
    return anyNode(Part, [&](const Stmt *S) { return polls(S, B, P); }) ||
           llvm::any_of(B.Calls, [&](const Call &C) {
             return B.within(C.E, Part) &&
                    llvm::any_of(
                        P.reachableFrom(C.Callee), [&](const FunctionDecl *G) {
                          return (P.isOwn(G) || !B.isStatement(C.E)) &&
                                 llvm::any_of(P.body(G).Nodes,
                                              [&](const Stmt *S) {
                                                return polls(S, P.body(G), P);
                                              });
                        });
           });
  };
  return llvm::any_of(B.Nodes, [&](const Stmt *Loop) {
    if (const auto *Asm = dyn_cast<GCCAsmStmt>(Loop))
      return mentions(Asm->getAsmString(), "bra") && polls(Asm, B, P);
    if (const auto *Jump = dyn_cast<GotoStmt>(Loop))
      return P.source().isBefore(Jump->getLabel()->getLocation(),
                                 Jump->getGotoLoc()) &&
             Polls(F->getBody());
    const auto *For = dyn_cast<ForStmt>(Loop);
    if (!For || !For->getInc())
      return isa<WhileStmt, DoStmt, ForStmt>(Loop) && Polls(Loop);
    // A counted loop waits only if its body has a say in when it ends.
    return (For->getCond() && Polls(For->getCond())) || Polls(For->getInc()) ||
           ((anyNode(For->getBody(),
                     llvm::IsaPred<BreakStmt, ReturnStmt, GotoStmt>) ||
             (P.isOwn(F) && For->getCond() && readsMemory(For->getCond(), P)) ||
             anyVariable(For->getCond(),
                         [&](const VarDecl *V) {
                           return P.isOwn(F) && isAutomatic(V) &&
                                  usesOf(V, P).isWrittenIn(For->getBody(), B);
                         })) &&
            Polls(Loop));
  });
}

/// Whether a constant of the build decides if, or how often, the body of \p S
/// runs.
static bool hasVaryingCondition(const Stmt *S, const Program &P) {
  const Expr *Condition =
      llvm::TypeSwitch<const Stmt *, const Expr *>(S)
          .Case<IfStmt, SwitchStmt, ForStmt, WhileStmt, DoStmt,
                ConditionalOperator>(
              [](const auto *Branch) { return Branch->getCond(); })
          .Default(nullptr);
  return anyNode(Condition, [&](const Stmt *Part) {
    const auto *E = dyn_cast<Expr>(Part);
    return isa<IntegerLiteral, CXXBoolLiteralExpr, DeclRefExpr,
               SubstNonTypeTemplateParmExpr, CallExpr>(Part) &&
           E->getType()->isIntegralOrEnumerationType() &&
           constantValue(E, P.context()) && P.variation().ofValue(E);
  });
}

bool mayNeedMoreRegisters(const FunctionDecl *Kernel, const Program &P) {
  return llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
    return P.isOwn(F) && F->hasBody() &&
           (P.firstSkippedIn(F) ||
            llvm::any_of(
                P.body(F).Nodes,
                [&](const Stmt *S) { return hasVaryingCondition(S, P); }) ||
            llvm::any_of(P.body(F).Locals, [&](const VarDecl *V) {
              return !V->getType()->isScalarType() && P.variation().ofType(V);
            }));
  });
}

bool needsResidentGrid(const FunctionDecl *Kernel, const Program &P) {
  if (P.hasHiddenCallers(Kernel) &&
      !firstMentioned({"LaunchCooperative", "AttributeCooperative"}, P).empty())
    return true;
  // A program that asks how many blocks fit may wait in any way.
  bool MayFillGpu = P.hasHiddenCallers(Kernel) &&
                    !firstMentioned({"OccupancyMaxActiveBlocks"}, P).empty();
  // So may another file's code, in a grid that is made to fit the GPU.
  auto IsUnseenWait = [&](const FunctionDecl *F) {
    return P.isOwn(F) && !F->hasBody() && !F->isTrivial() &&
           !F->getBuiltinID() &&
           !firstMentioned({"OccupancyMaxActiveBlocks", "ultiProcessorCount"},
                           P)
                .empty();
  };
  return llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
    if (nameOf(F) == "this_grid" || IsUnseenWait(F) || waitsInLoop(F, P) ||
        (MayFillGpu && P.isOwn(F) &&
         llvm::any_of(P.body(F).Nodes,
                      [&](const Stmt *S) { return polls(S, P.body(F), P); })))
      return true;
    Span Text = P.isOwn(F) && P.firstSkippedIn(F) ? P.extentOf(F) : Span();
    auto Names = [&](StringRef Word) {
      return P.skipped().naming(Word, &Text);
    };
    return !P.skipped().regionsIn(Text).empty() &&
           (Names("this_grid") || Names("while") ||
            llvm::any_of(P.deviceFunctions(), [&](const FunctionDecl *G) {
              return Names(nameOf(G)) &&
                     llvm::any_of(P.reachableFrom(G),
                                  [&](auto *H) { return waitsInLoop(H, P); });
            }));
  });
}

bool mayWaitForLaterWork(const Program &P) {
  auto MayUseStream = [&](const FunctionDecl *F) {
    return isKernel(F) &&
           (P.referencesTo(F).size() > P.callsTo(F).size() ||
            llvm::any_of(P.callsTo(F), [](const Call &Site) {
              return Site.launch() &&
                     !isa<CXXDefaultArgExpr>(
                         Site.launch()->getConfig()->getArg(StreamArgument));
            }));
  };
  // The barrier of a cooperative grid waits only for that grid.
  auto Polls = [&](const FunctionDecl *Kernel) {
    return isKernel(Kernel) &&
           llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
             return (P.isOwn(F) || !StringRef(F->getQualifiedNameAsString())
                                        .starts_with("cooperative_groups::")) &&
                    waitsInLoop(F, P);
           });
  };
  return llvm::any_of(P.deviceFunctions(), Polls) &&
         (llvm::any_of(P.deviceFunctions(), MayUseStream) ||
          !firstMentioned({"HostAlloc", "MallocHost", "HostRegister",
                           "MallocManaged", "__managed__"},
                          P)
               .empty());
}

std::optional<Blocks> declaredBlocks(const FunctionDecl *Kernel,
                                     const Program &P) {
  const auto *Bounds = Kernel->getAttr<CUDALaunchBoundsAttr>();
  auto Bound = Bounds ? constantValue(Bounds->getMaxThreads(), P.context())
                      : std::nullopt;
  if (!Bound || *Bound < 1 || *Bound > MaxBlockSize)
    return std::nullopt;
  return Blocks{static_cast<unsigned>(*Bound), Bounds->getMaxThreads(),
                P.variation().ofValue(Bounds->getMaxThreads())};
}

void Blocks::add(const Blocks &Other, const Program &P) {
  // Where sizes vary, only one spelling for all follows the largest.
  bool Varies = VariesWithBuild || Other.VariesWithBuild;
  bool Differ = Threads != 0 && !(haveSameText(Spelled, Other.Spelled, P) &&
                                  haveSameTree(Spelled, Other.Spelled, P));
  if (Other.Threads > Threads)
    *this = Other;
  VariesWithBuild = Varies;
  if (Varies && Differ)
    Spelled = nullptr;
}

llvm::SetVector<const VarDecl *> sharedVariables(const FunctionDecl *Kernel,
                                                 const Program &P) {
  llvm::SetVector<const VarDecl *> Found;
  for (const FunctionDecl *F : P.reachableFrom(Kernel))
    for (const Stmt *S : P.body(F).Nodes)
      if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
        if (const VarDecl *V = namedVariable(Ref);
            V && V->hasAttr<CUDASharedAttr>())
          Found.insert(V);
  return Found;
}

bool usesDynamicShared(const FunctionDecl *Kernel, const Program &P) {
  return llvm::any_of(sharedVariables(Kernel, P),
                      [](const VarDecl *V) { return V->hasExternalStorage(); });
}

unsigned staticSharedBytes(const FunctionDecl *Kernel, const Program &P) {
  constexpr unsigned Granule = 16;
  auto PaddingFor = [&](const VarDecl *V) {
    return std::max(alignmentOf(V), Granule) - Granule;
  };
  unsigned Bytes = 0;
  for (const VarDecl *V : sharedVariables(Kernel, P))
    Bytes += llvm::alignTo(bytesOf(V->getType(), P.context()), Granule) +
             (V->hasExternalStorage() ? 0 : PaddingFor(V));
  // All dynamic arrays of a file start at one address.
  unsigned AheadOfDynamic = 0;
  if (usesDynamicShared(Kernel, P))
    for (const VarDecl *V : llvm::concat<const VarDecl *const>(
             sharedVariables(P), sharedVariables(Kernel, P)))
      if (V->hasExternalStorage())
        AheadOfDynamic = std::max(AheadOfDynamic, PaddingFor(V));
  return Bytes + AheadOfDynamic;
}

} // namespace regfix
