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

static Variable describe(const VarDecl *V, const Program &P) {
  Source &Text = P.source();
  const Uses &U = usesOf(V, P);
  Variable Result{
      .Name = nameOf(V),
      .Where = Text.locate(V->getLocation()),
      .Bytes = bytesOf(V->getType(), P.context()),
      .IsParameter = isa<ParmVarDecl>(V),
      .Reasons = reasonsForMemory(V, P),
      .PassedOutOfLine = llvm::any_of(
          U.Calls, [&](const Call &C) { return staysACall(C.Callee, P); }),
      .Advice = adviceFor(V, P)};
  // nvcc gives an access the line on which its statement starts.
  std::set<std::pair<std::string, unsigned>> Lines;
  auto Add = [&](const Site &S) {
    const Body &B = P.body(S.In);
    for (const Stmt *Node = S.E; Node; Node = B.parent(Node)) {
      Location Place = Text.locate(Node->getBeginLoc());
      if (!isa<CompoundStmt>(Node) &&
          Lines.insert({Place.File, Place.Line}).second)
        Result.Sites.push_back(Place);
      if (!isa<Expr>(Node))
        break;
    }
  };
  llvm::for_each(U.Accesses, Add);
  llvm::for_each(U.Escapes, Add);
  for (const Call &C : U.Calls) {
    Add({C.E, C.Caller});
    if (Result.Reasons.empty())
      Result.Reasons.push_back(
          {Text.locate(C.E->getExprLoc()),
           format("'{0}' is passed by address to '{1}' here", nameOf(V),
                  nameOf(C.Callee))});
  }
  return Result;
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
  Source &Text = P.source();
  std::map<std::pair<SourceLocation, unsigned>, size_t> Described;
  // A library's kernel counts when it runs the project's code.
  FunctionSet Kernels;
  for (const FunctionDecl *F : P.deviceFunctions())
    for (const FunctionDecl *Caller : P.reaching(F))
      if (isKernel(Caller))
        Kernels.insert(Caller);
  for (const FunctionDecl *F : Kernels) {
    for (const FunctionDecl *Reached : P.reachableFrom(F)) {
      // Clang's stand-ins for the math library are not what nvcc compiles.
      if (mentions(Text.locate(Reached->getLocation()).File, "clang") &&
          !Text.isProjectCode(Reached->getLocation()))
        continue;
      for (const VarDecl *V : automaticVariables(Reached, P)) {
        if (V->getType()->isScalarType() && usesOf(V, P).isPrivate())
          continue;
        // A returned object is built in the caller's variable, which is the
        // one to name unless the cause lies here.
        if (V->isNRVOVariable() &&
            llvm::none_of(usesOf(V, P).Subscripts, [&](const Subscript &S) {
              return dependenceOf(S.Index, S.In, P).needsRunTime();
            }))
          continue;
        auto [Known, IsNew] = Described.try_emplace(
            {V->getLocation(), bytesOf(V->getType(), P.context())},
            To.Variables.size());
        if (IsNew)
          To.Variables.push_back(describe(V, P));
        To.Variables[Known->second].KernelSymbols.insert(P.symbolOf(F));
      }
    }
  }
}

} // namespace regfix
