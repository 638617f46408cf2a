//===- Variables.cpp - Facts that give slots their names ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Variables.h"
#include "regfix/Analysis/Indexing.h"
#include "regfix/Analysis/Launches.h"
#include "clang/AST/Attr.h"

namespace regfix {

std::set<std::string> kernelsRunning(const FunctionDecl *F, const Program &P) {
  std::set<std::string> Names;
  for (const FunctionDecl *Caller : P.reaching(F))
    if (isKernel(Caller))
      Names.insert(P.symbolOf(Caller));
  return Names;
}

std::vector<const VarDecl *> automaticVariables(const FunctionDecl *F,
                                                const Program &P) {
  std::vector<const VarDecl *> All(F->param_begin(), F->param_end());
  llvm::append_range(All, P.body(F).Locals);
  llvm::erase_if(All, [&](const VarDecl *V) {
    return !V->hasLocalStorage() || V->hasAttr<CUDASharedAttr>() ||
           V->isInvalidDecl() || V->isImplicit() || !V->getIdentifier() ||
           V->getType()->isReferenceType() ||
           bytesOf(V->getType(), P.context()) == 0;
  });
  return All;
}

static bool staysACall(const FunctionDecl *F, const Program &P) {
  return F->hasAttr<NoInlineAttr>() ||
         (P.source().isProjectCode(F->getLocation()) && P.isRecursive(F));
}

std::vector<Note> reasonsForMemory(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  std::vector<Note> Reasons;
  auto Add = [&](const Expr *E, StringRef How) {
    Reasons.push_back({P.source().locate(E->getExprLoc()),
                       format("'{0}' {1} here", nameOf(V), How)});
  };
  for (const Call &C : U.Calls)
    if (staysACall(C.Callee, P))
      Add(C.E, format("is passed by address to the out-of-line function '{0}'",
                      nameOf(C.Callee)));
  for (const Subscript &S : U.Subscripts)
    if (dependenceOf(S.Index, S.In, P).needsRunTime())
      Add(S.E, "is indexed at run time");
  for (const Uses::Event &Event :
       llvm::concat<const Uses::Event>(U.Computed, U.Escapes))
    Add(Event.E, Event.How);
  for (const Subscript &S : U.Subscripts)
    if (Dependence On = dependenceOf(S.Index, S.In, P);
        !On.needsRunTime() && !On.Loops.empty())
      Add(S.E, "is indexed by the counter of a rolled loop");
  return Reasons;
}

static std::string adviceFor(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  for (const Call &C : U.Calls) {
    if (const auto *M = dyn_cast<CXXMethodDecl>(C.Callee); M && M->isVirtual())
      return "branch, and call each concrete object directly, or make the "
             "type a template parameter";
    if (!C.Callee->hasBody() &&
        P.source().isProjectCode(C.Callee->getLocation()))
      return format("define '{0}' inline in a header, return the results by "
                    "value, or link with -dlto",
                    nameOf(C.Callee));
  }
  if (bytesOf(V->getType(), P.context()) > 512)
    return "it is too large for registers: shrink it to the part that is "
           "alive at one time (a ring buffer or a tile), use a narrower "
           "element type, or give each warp one copy in shared memory";
  return "";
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
  To.PassedOutOfLine = llvm::any_of(
      U.Calls, [&](const Call &C) { return staysACall(C.Callee, P); });
  To.Advice = adviceFor(V, P);
  if (To.Reasons.empty() && !U.Calls.empty())
    To.Reasons.push_back({P.source().locate(U.Calls.front().E->getExprLoc()),
                          format("'{0}' is passed by address to '{1}' here",
                                 nameOf(V), nameOf(U.Calls.front().Callee))});
  if (To.Reasons.empty() && V->getType().isVolatileQualified())
    To.Reasons.push_back(
        {To.Where, format("'{0}' has a volatile type", nameOf(V))});
}

/// The size of the object that \p V brings into a frame; 0 if it brings none.
static unsigned bytesInFrame(const VarDecl *V, const Program &P) {
  if (!V->hasLocalStorage() || V->hasAttr<CUDASharedAttr>() ||
      V->hasAttr<CUDAGridConstantAttr>() || V->isInvalidDecl() ||
      V->getType()->isReferenceType())
    return 0;
  if (V->getType()->isScalarType() && !V->getType().isVolatileQualified())
    if (const Uses &U = usesOf(V, P); U.isPrivate() && !U.Punned &&
                                      U.Computed.empty() &&
                                      U.Subscripts.empty())
      return 0;
  return bytesOf(V->getType(), P.context());
}

/// Whether \p S runs a function that it does not name.
static bool runsUnnamedCode(const Stmt *S) {
  const auto *C = dyn_cast<CallExpr>(S);
  if (!C)
    return isa<CXXBindTemporaryExpr>(S);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C->getDirectCallee());
  return !C->getDirectCallee() || (Method && Method->isVirtual());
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
                 !P.source().isProjectCode(F->getLocation())))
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
                     : runsUnnamedCode(S) ? AnySize
                                          : 0;
    if (Bytes != 0)
      Found.push_back(addTemporary(E, Bytes, F));
  }
  return Found;
}

void describeFunctions(const Program &P, View &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    std::optional<Fact<Blocks>> Launched;
    if (isKernel(F))
      Launched = llvm::expectedToOptional(blocksOf(F, P));
    To.Functions.push_back({nameOf(F), P.source().locate(F->getLocation()),
                            isKernel(F) ? P.symbolOf(F) : "",
                            Launched ? Launched->estimate().Threads : 0});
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
}

} // namespace regfix
