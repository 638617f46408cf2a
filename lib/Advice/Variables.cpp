//===- Variables.cpp - Facts that give slots their names ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Advice/Advice.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Core/Demangle.h"
#include "clang/AST/Attr.h"

namespace regfix {

/// The project's calls of library functions that lead to \p F, a library's.
static std::vector<Call> callsIntoLibrary(const FunctionDecl *F,
                                          const Program &P) {
  std::vector<Call> All;
  for (const FunctionDecl *Entry : P.reaching(F))
    if (!P.isOwn(Entry))
      llvm::copy_if(
          P.callsTo(Entry), std::back_inserter(All), [&](const Call &C) {
            return P.isOwn(C.Caller) && !C.launch() && runsOnDevice(C.Caller);
          });
  return All;
}

/// The name of \p F as a user would write it: "std::sort".
static std::string calledName(const FunctionDecl *F) {
  return (F->isInStdNamespace() ? "std::" : "") + nameOf(F);
}

static std::string adviceForLibrary(const FunctionDecl *Callee) {
  std::string Name = calledName(Callee);
  if (StringRef(Name).contains_insensitive("sort") ||
      Name == "std::nth_element")
    return format("replace '{0}' by a sorting network: unrolled loops that "
                  "compare and exchange at constant indices",
                  Name);
  if (Name == "curand_init" || StringRef(Name).starts_with("skipahead"))
    return "skipping ahead needs this space: give each thread its own seed, "
           "with a subsequence and an offset of 0 (the numbers change), or use "
           "a Philox state";
  return "";
}

static std::string adviceForParameter(const VarDecl *V, const Uses &U) {
  StringRef ByReference = isKernel(ownerOf(V))
                              ? "declare it const __grid_constant__"
                              : "pass it by const reference";
  return U.firstWrite() ? format("copy the members that change into variables "
                                 "of their own, and {0}",
                                 ByReference)
                        : ByReference.str();
}

/// How to keep \p V out of a frame by hand; empty where there is no rule.
static std::string adviceFor(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  const FunctionDecl *Owner = ownerOf(V);
  if (!P.isOwn(V)) {
    for (const Call &C : callsIntoLibrary(Owner, P))
      if (std::string Advice = adviceForLibrary(C.Callee); !Advice.empty())
        return Advice;
    return "it belongs to the library: make that call in a kernel of its own, "
           "or do without it";
  }
  for (const Call &C : U.Calls) {
    bool IsOwn = P.isOwn(C.Callee);
    if (const auto *M = dyn_cast<CXXMethodDecl>(C.Callee); M && M->isVirtual())
      return "branch, and call each concrete object directly, or make the type "
             "a template parameter";
    if (!C.Callee->hasBody() && IsOwn)
      return format("define '{0}' inline in a header, return the results by "
                    "value, or link with -dlto",
                    nameOf(C.Callee));
    if (std::string Advice = IsOwn ? "" : adviceForLibrary(C.Callee);
        !Advice.empty())
      return Advice;
  }
  if (isa<ParmVarDecl>(V) && V->getType()->isRecordType())
    return adviceForParameter(V, U);
  if (V->getType().isVolatileQualified())
    return "declare it without volatile, which no other thread can observe";
  if (llvm::any_of(P.instantiations(Owner), [&](const FunctionDecl *Other) {
        return Other != Owner && P.reachableFrom(Owner).contains(Other);
      }))
    return format("each level of '{0}' has a copy of its own: declare '{1}' "
                  "once in the kernel, and pass it down",
                  nameOf(Owner), nameOf(V));
  // A block of 256 threads has eight warps, and 48 KiB.
  constexpr unsigned MostForWarp = DefaultSharedLimit / 8;
  if (unsigned Bytes = bytesOf(V->getType(), P.context()); Bytes > 512)
    return Owner->getPrimaryTemplate()
               ? "it is too large for registers: shrink it to what this "
                 "instantiation needs, sized by a template argument, and "
                 "unroll the loops over it"
               : format("it is too large for registers: shrink it to the part "
                        "that is alive at one time (a ring buffer or a tile), "
                        "{0}",
                        Bytes > MostForWarp
                            ? "or use a narrower element type"
                            : "use a narrower element type, or give each warp "
                              "one copy in shared memory");
  auto Moves = [&](bool Up) {
    return llvm::any_of(U.Subscripts, [&](const Subscript &S) {
      const auto *Op = dyn_cast<UnaryOperator>(S.Index->IgnoreParenImpCasts());
      return Op && (Up ? Op->isIncrementOp() : Op->isDecrementOp());
    });
  };
  return Moves(true) && Moves(false)
             ? "keep the top of this stack at index 0, and shift the other "
               "items in an unrolled loop on each push and pop"
             : "";
}

static bool isOutOfLine(const FunctionDecl *F, const Program &P) {
  return F->hasAttr<NoInlineAttr>() || (P.isOwn(F) && P.isRecursive(F));
}

std::vector<MemoryReason> reasonsForMemory(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  std::vector<MemoryReason> Reasons;
  auto Add = [&](MemoryReason::Kind Is, const Site &Use, StringRef How) {
    const Call *Outer = libraryCallFor(Use, V, P);
    Reasons.push_back(
        {Is, placeInProject(Use, V, P),
         Outer ? format("'{0}' is passed to '{1}' here, where it {2}",
                        nameOf(V), calledName(Outer->Callee), How)
               : format("'{0}' {1} here", nameOf(V), How)});
  };
  for (const Call &C : U.Calls)
    if (isOutOfLine(C.Callee, P))
      Add(MemoryReason::OutOfLineCall, {C.E, C.Caller},
          format("is passed by address to the out-of-line function '{0}'",
                 nameOf(C.Callee)));
  for (const Subscript &S : U.Subscripts)
    if (dependenceOf(S.Index, S.In, P).needsRunTime())
      Add(MemoryReason::RunTimeAddress, S, "is indexed at run time");
  for (const Uses::Event &Event : U.Computed)
    Add(MemoryReason::RunTimeAddress, Event, Event.How);
  for (const Uses::Event &Event : U.Escapes)
    if (!Event.IsInOtherBuild)
      Add(MemoryReason::Escape, Event, Event.How);
  for (const Subscript &S : U.Subscripts)
    if (Dependence On = dependenceOf(S.Index, S.In, P);
        !On.needsRunTime() && !On.Loops.empty())
      Add(MemoryReason::LoopCounter, S,
          "is indexed by the counter of a rolled loop");
  return Reasons;
}

static void addLine(std::vector<Location> &Lines, const Location &Place) {
  if (Place && !Place.onLineOfAny(Lines))
    Lines.push_back(Place);
}

/// nvcc gives an access the line on which its statement starts.
static void addLines(std::vector<Location> &Lines, const Site &S,
                     const Program &P) {
  const Body &B = P.body(S.In);
  for (const Stmt *Node = S.E; Node; Node = B.parent(Node)) {
    if (!isa<CompoundStmt>(Node))
      addLine(Lines, P.source().locate(Node->getBeginLoc()));
    if (!isa<Expr>(Node))
      break;
  }
}

/// Adds the lines of \p V, which \p F declares, to those of the other
/// instantiations in \p To.
static void addSites(Variable &To, const VarDecl *V, const FunctionDecl *F,
                     const Program &P) {
  Source &Text = P.source();
  const Uses &U = usesOf(V, P);
  auto Add = [&](const Site &S) {
    addLines(To.Sites, S, P);
    if (S.In == F)
      addLines(To.OwnSites, S, P);
  };
  llvm::for_each(U.Accesses, Add);
  llvm::for_each(U.Escapes, Add);
  for (const Call &C : U.Calls)
    Add({C.E, C.Caller});
  addLine(To.OwnSites, To.Where);
  addLine(To.OwnSites, Text.locate(V->getBeginLoc()));
  if (isa<ParmVarDecl>(V)) {
    addLine(To.OwnSites, Text.locate(F->getLocation()));
    for (const Call &C : P.callsTo(F))
      if (C.Caller && !C.launch())
        addLines(To.OwnSites, {C.E, C.Caller}, P);
  }
  if (!U.Escapes.empty()) {
    To.FirstLine = To.Where.Line;
    To.LastLine = Text.locate(F->getEndLoc()).Line;
  }
}

static void addReasons(Variable &To, const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  To.Reasons = reasonsForMemory(V, P);
  if (To.Advice.empty())
    To.Advice = adviceFor(V, P);
  if (To.Reasons.empty() && !U.Calls.empty())
    To.Reasons.push_back({MemoryReason::Escape,
                          P.source().locate(U.Calls.front().E->getExprLoc()),
                          format("'{0}' is passed by address to '{1}' here",
                                 nameOf(V), nameOf(U.Calls.front().Callee))});
  if (V->getType().isVolatileQualified())
    To.Reasons.push_back({MemoryReason::VolatileType, To.Where,
                          format("'{0}' has a volatile type", nameOf(V))});
}

/// The size of the object that \p V brings into a frame; 0 if it brings none.
static unsigned bytesInFrame(const VarDecl *V, const Program &P) {
  if (!isAutomatic(V) || V->hasAttr<CUDAGridConstantAttr>() ||
      V->isInvalidDecl() || V->getType()->isReferenceType())
    return 0;
  if (V->getType()->isScalarType() && !V->getType().isVolatileQualified())
    if (const Uses &U = usesOf(V, P); U.isPrivate() && !U.Punned &&
                                      U.Computed.empty() &&
                                      U.Subscripts.empty())
      return 0;
  return bytesOf(V->getType(), P.context());
}

namespace {
/// Lists each object once for its place and size, whatever the instantiations.
class VariableLister {
public:
  VariableLister(const Program &P, std::vector<Variable> &All)
      : P(P), All(All) {}

  /// The objects of \p F, as indices into the list.
  ArrayRef<size_t> objectsOf(const FunctionDecl *F);

private:
  size_t entry(SourceLocation Where, unsigned Bytes, bool IsTemporary);
  size_t addVariable(const VarDecl *V, unsigned Bytes, const FunctionDecl *F);
  size_t addTemporary(const Expr *E, unsigned Bytes, const FunctionDecl *F);

  const Program &P;
  std::vector<Variable> &All;
  std::map<std::tuple<SourceLocation, unsigned, bool>, size_t> Entries;
  std::map<const FunctionDecl *, std::vector<size_t>> Objects;
  /// By index, how many instantiations have that variable.
  std::map<size_t, unsigned> Instances;
};
} // namespace

size_t VariableLister::entry(SourceLocation Where, unsigned Bytes,
                             bool IsTemporary) {
  auto [Known, IsNew] =
      Entries.try_emplace({Where, Bytes, IsTemporary}, All.size());
  if (IsNew)
    All.push_back({.Where = P.source().locate(Where), .Bytes = Bytes});
  return Known->second;
}

size_t VariableLister::addVariable(const VarDecl *V, unsigned Bytes,
                                   const FunctionDecl *F) {
  size_t Index = entry(V->getLocation(), Bytes, /*IsTemporary=*/false);
  Variable &To = All[Index];
  addSites(To, V, F, P);
  if (V->isImplicit() || !V->getIdentifier())
    return Index;
  To.Name = nameOf(V);
  To.IsParameter = isa<ParmVarDecl>(V);
  if (To.Reasons.empty())
    addReasons(To, V, P);
  else if (To.Advice.empty())
    To.Advice = adviceFor(V, P);
  if (!P.isOwn(F)) {
    for (const Call &C : callsIntoLibrary(F, P))
      To.LibraryCalls.push_back(
          {P.source().locate(C.E->getExprLoc()), calledName(C.Callee)});
  } else if (F->getPrimaryTemplate() && !isKernel(F) && F->getIdentifier()) {
    std::string Name;
    llvm::raw_string_ostream Out(Name);
    F->getNameForDiagnostic(Out, P.context().getPrintingPolicy(),
                            /*Qualified=*/false);
    To.Instantiation = ++Instances[Index] == 1
                           ? "'" + Name + "'"
                           : format("the template '{0}'", nameOf(F));
  }
  return Index;
}

size_t VariableLister::addTemporary(const Expr *E, unsigned Bytes,
                                    const FunctionDecl *F) {
  const auto *Made = dyn_cast<MaterializeTemporaryExpr>(E);
  const auto *Keeper =
      Made ? dyn_cast_or_null<VarDecl>(Made->getExtendingDecl()) : nullptr;
  // One that is bound to a reference goes by the name of that.
  if (Keeper && Keeper->getType()->isReferenceType())
    return addVariable(Keeper, Bytes, F);
  size_t Index = entry(E->getBeginLoc(), Bytes, /*IsTemporary=*/true);
  Variable &To = All[Index];
  addLines(To.OwnSites, {E, F}, P);
  To.Sites = To.OwnSites;
  // Its uses are not followed, and may outlast the statement.
  if (Keeper || isa<CompoundLiteralExpr>(E)) {
    To.FirstLine = To.Where.Line;
    To.LastLine = P.source().locate(F->getEndLoc()).Line;
  }
  return Index;
}

ArrayRef<size_t> VariableLister::objectsOf(const FunctionDecl *F) {
  auto [Known, IsNew] = Objects.try_emplace(F);
  std::vector<size_t> &Found = Known->second;
  // Clang's stand-ins for the math library are not what nvcc compiles.
  if (!IsNew || (mentions(P.source().locate(F->getLocation()).File, "clang") &&
                 !P.isOwn(F)))
    return Found;
  std::vector<const VarDecl *> Declared(F->param_begin(), F->param_end());
  llvm::append_range(Declared, P.body(F).Locals);
  for (const VarDecl *V : Declared)
    if (unsigned Bytes = F->hasBody() ? bytesInFrame(V, P) : 0)
      Found.push_back(addVariable(V, Bytes, F));
  // Unnamed code may be inlined too, and bring objects of any size.
  constexpr unsigned AnySize = 1U << 30;
  for (const Stmt *S : P.body(F).Nodes) {
    const auto *E = dyn_cast<Expr>(S);
    unsigned Bytes = isa<MaterializeTemporaryExpr, CompoundLiteralExpr>(S)
                         ? bytesOf(E->getType(), P.context())
                     : isIndirectCall(S) || isa<CXXBindTemporaryExpr>(S)
                         ? AnySize
                         : 0;
    if (Bytes != 0)
      Found.push_back(addTemporary(E, Bytes, F));
  }
  return Found;
}

/// As FunctionInfo::BlockConstant.
static std::string blockConstantOf(const FunctionDecl *Kernel,
                                   const Program &P) {
  auto Declared = declaredBlocks(Kernel, P);
  auto NameOf = [&](const Expr *E) {
    return P.source().text(P.source()
                               .span(E ? E->getSourceRange() : SourceRange())
                               .value_or(Span()));
  };
  StringRef Name = NameOf(Declared ? Declared->Spelled : nullptr);
  bool IsBlockSize = !P.callsTo(Kernel).empty() &&
                     llvm::all_of(P.callsTo(Kernel), [&](const Call &Launch) {
                       auto Launched = blocksOf(Launch, P);
                       return Launched && NameOf(Launched->Spelled) == Name;
                     });
  return IsBlockSize && llvm::all_of(Name, isIdentifierChar) &&
                 !llvm::all_of(Name, llvm::isDigit)
             ? Name.str()
             : "";
}

void describeFunctions(const Program &P, View &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    FunctionInfo &Info = To.Functions.emplace_back(
        nameOf(F), P.source().locate(F->getLocation()));
    if (!isKernel(F))
      continue;
    Info.KernelSymbol = P.symbolOf(F);
    Info.BlockSize = likelyThreads(F, P);
    Info.NeedsResidentGrid = needsResidentGrid(F, P);
    Info.Launches = knownLaunches(F, P);
    Info.BlockConstant = blockConstantOf(F, P);
    if (isa<CompoundStmt>(F->getBody()) &&
        F->getBody()->getBeginLoc().isFileID())
      Info.Opening = P.source().locate(F->getBody()->getBeginLoc());
  }
}

void describeVariables(const Program &P, View &To) {
  // A library's kernel counts when it runs the project's code.
  FunctionSet Kernels;
  for (const FunctionDecl *F : P.deviceFunctions())
    for (const FunctionDecl *Caller : P.reaching(F))
      if (isKernel(Caller))
        Kernels.insert(Caller);
  VariableLister Lister(P, To.Variables);
  for (const FunctionDecl *F : Kernels)
    for (const FunctionDecl *Reached : P.reachableFrom(F))
      for (size_t Index : Lister.objectsOf(Reached))
        To.Variables[Index].KernelSymbols.insert(P.symbolOf(F));
  if (!P.context().getLangOpts().GPURelocatableDeviceCode)
    return;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    if (isKernel(F) || !F->isExternallyVisible() || F->isInlined() ||
        F->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
      continue;
    std::string Name = demangleSymbol(P.symbolOf(F)).BaseName;
    for (const FunctionDecl *Reached : P.reachableFrom(F))
      for (size_t Index : Lister.objectsOf(Reached))
        To.Variables[Index].Exporters.insert(Name);
  }
}

} // namespace regfix
