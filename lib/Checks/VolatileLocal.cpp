//===- VolatileLocal.cpp - regfix-volatile-local --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// volatile float sum;            ->  float sum;
// T sum; with T = volatile float ->  std::remove_volatile_t<T> sum;

#include "CheckContext.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Rounding.h"

namespace regfix {

static bool isVolatileLocal(const VarDecl *V, const ASTContext &AST) {
  return AST.getBaseElementType(V->getType()).isVolatileQualified();
}

/// The word `volatile` in front of the first name of \p Decls, if there is one.
static std::optional<Span> volatileKeyword(const DeclStmt *Decls,
                                           Source &Text) {
  Span Head = Text.extent(Decls->getSourceRange());
  Head.End = Text.locate((*Decls->decl_begin())->getLocation()).Offset;
  for (const Source::Word &W : Text.words(Head))
    if (W.Text == "volatile")
      return Span{Head.File, W.Offset, W.end()};
  return std::nullopt;
}

/// Such a loop waits for a debugger, or for time to pass.
static bool controlsLoop(const VarDecl *V, const Body &B) {
  return llvm::any_of(B.Nodes, [&](const Stmt *S) {
    const Stmt *Repeated = loopBody(S);
    return Repeated && llvm::any_of(S->children(), [&](const Stmt *Part) {
             return Part != Repeated && refersTo(Part, V);
           });
  });
}

/// Whether \p V may be given a product, which only its volatile type keeps from
/// fusing with a later sum.
static bool holdsProduct(const VarDecl *V, const Program &P) {
  return mayBeProduct(V->getInit()) ||
         llvm::any_of(usesOf(V, P).Accesses, [&](const Uses::Access &A) {
           const Stmt *Write = A.Writes ? P.body(A.In).user(A.E) : nullptr;
           const BinaryOperator *Assignment = asAssignment(Write);
           return mayBeProduct(Assignment ? Assignment->getRHS()
                                          : dyn_cast_or_null<Expr>(Write));
         });
}

static Rewrite dropVolatile(const DeclStmt *Decls, const FunctionDecl *F,
                            CheckContext &C) {
  const auto *First = cast<VarDecl>(*Decls->decl_begin());
  std::optional<Span> Keyword = volatileKeyword(Decls, C.Text);
  // People write it to stop an optimisation, or a fused multiplication.
  unsigned Needs = !Keyword ? AllowNothing
                   : C.AST.getBaseElementType(First->getType())->isIntegerType()
                       ? AllowTuning
                       : AllowTuning | AllowNumerics;
  Rewrite R(C, "declare it without volatile", RankFree, Needs);
  R.step(Decls->getBeginLoc(), F);
  R.requireIntact(F);
  if (!isa_and_nonnull<CompoundStmt, ForStmt>(C.P.body(F).parent(Decls)))
    R.refuse("it is declared in a condition, or behind a label");
  R.statement(Decls);
  for (const Decl *D : Decls->decls()) {
    const auto *V = dyn_cast<VarDecl>(D);
    if (!V || !llvm::is_contained(automaticVariables(F, C.P), V) ||
        !C.AST.getBaseElementType(V->getType())->isArithmeticType()) {
      R.refuse("its declaration is not one of plain numbers");
      return R;
    }
    const Uses &U = usesOf(V, C.P);
    // The result of `?:` or of a cast would have another type.
    if (!U.isPrivate() || U.Punned || !U.Computed.empty())
      R.refuse(format("'{0}' is used through its address too", nameOf(V)));
    if (Keyword && controlsLoop(V, C.P.body(F)))
      R.refuse(format("'{0}' controls a loop, which may be there to wait",
                      nameOf(V)));
    if (holdsProduct(V, C.P))
      R.need(AllowNumerics);
    R.requireAllUsesSeen(V);
  }
  if (Keyword) {
    R.remove(*Keyword);
    return R;
  }
  TypeLoc Type = First->getTypeSourceInfo()->getTypeLoc();
  while (auto Array = Type.getAs<ArrayTypeLoc>())
    Type = Array.getElementLoc();
  // An alias that the project has made volatile says what `volatile` says.
  if (!Type.getUnqualifiedLoc().getAs<SubstTemplateTypeParmTypeLoc>())
    R.refuse("its type is not a plain parameter of the template");
  Span Spelled = R.span(Type.getSourceRange());
  bool HasAlias = C.AST.getLangOpts().CPlusPlus14;
  R.insertBefore(Spelled, HasAlias ? "std::remove_volatile_t<"
                                   : "typename std::remove_volatile<");
  R.insertAfter(Spelled, HasAlias ? ">" : ">::type");
  return R;
}

static void checkVolatileLocal(CheckContext &C) {
  std::set<SourceLocation> Reported;
  std::vector<std::pair<const DeclStmt *, const FunctionDecl *>> Others;
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    for (const Stmt *S : C.P.body(F).Nodes) {
      const auto *Decls = dyn_cast<DeclStmt>(S);
      const auto *V = Decls ? dyn_cast<VarDecl>(*Decls->decl_begin()) : nullptr;
      if (!V || !isAutomatic(V) || V->isImplicit() || V->isInvalidDecl())
        continue;
      if (!isVolatileLocal(V, C.AST)) {
        Others.emplace_back(Decls, F);
        continue;
      }
      Finding &Found = C.report(
          V->getLocation(), F, Symptom::Object,
          format("'{0}' has a volatile type, which keeps it out of registers",
                 nameOf(V)));
      for (const Decl *D : llvm::drop_begin(Decls->decls()))
        Found.Subjects.push_back(C.Text.locate(D->getLocation()));
      Found.Speculative = true;
      C.offer(Found, dropVolatile(Decls, F, C));
      Reported.insert(Decls->getBeginLoc());
    }
  }
  // The edit has to suit the instantiations that have no volatile type too.
  for (auto [Decls, F] : Others)
    if (Reported.contains(Decls->getBeginLoc()))
      C.prove(dropVolatile(Decls, F, C));
}

const CheckInfo VolatileLocalInfo = {
    .Name = "regfix-volatile-local",
    .Summary = "locals with a volatile type",
    .Help = "A volatile local may be kept in memory, though no other thread "
            "can see it. A template's parameter often makes one by accident.",
    .Run = checkVolatileLocal};

} // namespace regfix
