//===- KernelBodies.cpp - The lambdas and functors that kernels launch ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Advice/Advice.h"
#include "clang/AST/DeclTemplate.h"

namespace regfix {
namespace {

/// A class in the template arguments of a kernel, whose operator() it runs.
struct Callable {
  const CXXRecordDecl *Class = nullptr;
  const FunctionDecl *Operator = nullptr;
  /// How many templates lie between it and the kernel.
  int Depth = 0;
};

class CallableFinder {
public:
  CallableFinder(const FunctionDecl *Kernel, const Program &P) {
    for (const FunctionDecl *F : P.reachableFrom(Kernel))
      if (F->getOverloadedOperator() == OO_Call && P.isOwn(F) && F->hasBody())
        if (const FunctionDecl *&Largest = Operators
                [cast<CXXMethodDecl>(F)->getParent()->getCanonicalDecl()];
            !Largest || P.body(F).Nodes.size() > P.body(Largest).Nodes.size())
          Largest = F;
    if (!Operators.empty())
      searchArgumentsOf(Kernel, 0);
  }

  std::vector<Callable> Found;

private:
  void searchArgumentsOf(const DeclContext *Scope, int Depth) {
    for (; Scope && !Scope->isFileContext(); Scope = Scope->getParent()) {
      const auto *F = dyn_cast<FunctionDecl>(Scope);
      if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
        search(Class->getTemplateArgs().asArray(), Depth);
      else if (F && F->getTemplateSpecializationArgs())
        search(F->getTemplateSpecializationArgs()->asArray(), Depth);
    }
  }

  void search(ArrayRef<TemplateArgument> Arguments, int Depth) {
    for (const TemplateArgument &Given : Arguments) {
      if (Given.getKind() == TemplateArgument::Pack)
        search(Given.pack_elements(), Depth);
      const auto *Class =
          Given.getKind() == TemplateArgument::Type
              ? Given.getAsType().getNonReferenceType()->getAsCXXRecordDecl()
              : nullptr;
      if (!Class || !Visited.insert(Class).second)
        continue;
      if (const FunctionDecl *Operator =
              Operators.lookup(Class->getCanonicalDecl()))
        Found.push_back({Class, Operator, Depth});
      searchArgumentsOf(Class, Depth + 1);
    }
  }

  llvm::DenseMap<const Decl *, const FunctionDecl *> Operators;
  llvm::DenseSet<const Decl *> Visited;
};

} // namespace

/// "ns::Class::f", without the arguments of templates.
static std::string shortName(const DeclContext *Scope) {
  Strings Parts;
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        Named && !Scope->isInlineNamespace()) {
      const auto *Class = dyn_cast<CXXRecordDecl>(Scope->getParent());
      if (std::string Name = nameOf(Named);
          Named->getDeclName() && !(Class && Class->isLambda()))
        Parts.insert(Parts.begin(), Name);
    }
  return llvm::join(Parts, "::");
}

static const DeclContext *outermostNamespace(const DeclContext *Scope) {
  const DeclContext *Found = nullptr;
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope);
        Space && !Space->isAnonymousNamespace())
      Found = Space->getFirstDecl();
  return Found;
}

/// The string among the arguments of the call that takes the lambda \p Closure.
static std::string labelOf(const CXXRecordDecl *Closure, const Program &P) {
  const Body &B = P.body(functionAround(Closure->getLambdaCallOperator()));
  auto Lambda = llvm::find_if(B.Nodes, [&](const Stmt *S) {
    return isa<LambdaExpr>(S) &&
           cast<LambdaExpr>(S)->getLambdaClass() == Closure;
  });
  const Stmt *S = Lambda == B.Nodes.end() ? nullptr : *Lambda;
  while (isa_and_nonnull<Expr>(S) && !isa<CallExpr>(S))
    S = B.parent(S);
  if (const auto *Taker = dyn_cast_or_null<CallExpr>(S))
    for (const Expr *Argument : Taker->arguments())
      if (const auto *Text =
              dyn_cast<StringLiteral>(Argument->IgnoreUnlessSpelledInSource());
          Text && Text->isOrdinary() &&
          llvm::all_of(Text->getString(), llvm::isPrint))
        return Text->getString().str();
  return "";
}

void describeKernelBodies(const Program &P, View &To) {
  // An index and a test of it take about half as many.
  constexpr size_t MostNodesInLauncher = 200;
  const SourceManager &SM = P.context().getSourceManager();
  for (const FunctionDecl *Kernel : P.scannedFunctions()) {
    if (!isKernel(Kernel) || !Kernel->isTemplateInstantiation())
      continue;
    size_t Nodes = P.body(Kernel).Nodes.size();
    auto IsForeign = [&](const Callable &C) {
      const DeclContext *Framework = outermostNamespace(Kernel);
      return !P.isOwn(Kernel) ||
             (Framework && Framework != outermostNamespace(C.Class));
    };
    std::vector<Callable> All = CallableFinder(Kernel, P).Found;
    llvm::erase_if(All, [&](const Callable &C) {
      return !IsForeign(C) && (Nodes > MostNodesInLauncher ||
                               (!C.Class->isLambda() &&
                                P.body(C.Operator).Nodes.size() < Nodes));
    });
    // A framework wraps the user's code in classes and lambdas of its own.
    auto Order = [&](const Callable &C) {
      bool IsUsers = IsForeign(C) || C.Class->isLambda();
      return std::tuple(IsForeign(C), SM.isInMainFile(C.Class->getLocation()),
                        IsUsers, IsUsers ? C.Depth : -C.Depth);
    };
    auto Best = llvm::max_element(
        All, [&](auto &A, auto &B) { return Order(A) < Order(B); });
    if (Best == All.end())
      continue;
    bool IsLambda = Best->Class->isLambda();
    To.Bodies.push_back(
        {.KernelSymbol = P.symbolOf(Kernel),
         .Where = P.source().locate(
             IsLambda ? Best->Class->getLocation()
                      : writtenAs(Best->Operator)->getLocation()),
         .LastLine =
             P.source().locate(Best->Operator->getBody()->getEndLoc()).Line,
         .Owner = shortName(Best->Class),
         .IsLambda = IsLambda,
         .Label = IsLambda ? labelOf(Best->Class, P) : ""});
  }
}

} // namespace regfix
