//===- Names.cpp - What a rewrite must know of names ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Loops.h"
#include "regfix/Rewrite/Rewrite.h"
#include "llvm/Support/Path.h"

namespace regfix {

std::string Rewrite::constant(const Expr *E, uint64_t Value,
                              const FunctionDecl *In, const Stmt *At) {
  auto Spelled = E ? C.Text.span(E->getSourceRange()) : std::nullopt;
  if (!Spelled || !E->isIntegerConstantExpr(C.AST) ||
      constantValue(E, C.AST) != static_cast<int64_t>(Value))
    return std::to_string(Value);
  const SourceManager &SM = C.AST.getSourceManager();
  auto Precedes = [&](SourceLocation Loc) {
    return SM.isBeforeInTranslationUnit(SM.getSpellingLoc(Loc),
                                        SM.getExpansionLoc(At->getBeginLoc()));
  };
  Location Place = C.Text.locate(E->getBeginLoc());
  bool IsOwn = C.Text.extent(writtenAs(In)->getSourceRange())
                   .contains(Place.File, Place.Offset) ||
               C.Text.locate(In->getLocation()).onLineOf(Place);
  bool Differs = anyNode(E, [&](const Stmt *S) {
    const auto *Ref = dyn_cast<DeclRefExpr>(S);
    if (IsOwn)
      return false;
    if (Ref)
      return !Precedes(Ref->getDecl()->getLocation()) ||
             !Ref->getDecl()
                  ->getDeclContext()
                  ->getRedeclContext()
                  ->isTranslationUnit();
    return isa<SubstNonTypeTemplateParmExpr, UnaryExprOrTypeTraitExpr,
               ExplicitCastExpr>(S) ||
           (S->getBeginLoc().isMacroID() && !Precedes(S->getBeginLoc()));
  });
  // A name may be declared again, or a macro defined again, on the way.
  for (const Source::Word &W : C.Text.words(*Spelled)) {
    auto IsNamed = [&](const VarDecl *V) { return nameOf(V) == W.Text; };
    Differs |=
        llvm::any_of(In->parameters(), IsNamed) ||
        llvm::count_if(C.P.body(In).Locals, IsNamed) > IsOwn ||
        (!IsOwn && !In->getDeclContext()->isTranslationUnit() &&
         W.Kind == tok::raw_identifier && !C.Text.isMacro(W.Text)) ||
        llvm::any_of(C.Text.projectFiles(), [&](const std::string &File) {
          return C.Text.isMacro(W.Text) &&
                 mentions(C.Text.text(File), "undef " + W.Text.str());
        });
  }
  return Differs ? std::to_string(Value) : operand(E);
}

void Rewrite::requireAllUsesSeen(const NamedDecl *D) {
  const auto *V = dyn_cast<VarDecl>(D);
  if (auto Place = C.P.unseenUse(nameOf(D), V ? ownerOf(V) : nullptr))
    refuse(format("'{0}' also stands at {1}:{2}, in code that was skipped or "
                  "could not be analysed",
                  nameOf(D), llvm::sys::path::filename(Place->File),
                  Place->Line));
}

void Rewrite::requireIntact(const FunctionDecl *F) {
  if (C.P.body(F).Broken)
    refuse(format("not all of '{0}' could be parsed", nameOf(F)));
}

void Rewrite::requireAllCallers(const FunctionDecl *F) {
  if (C.P.hasHiddenCallers(F))
    refuse(format(isKernel(F) ? "'{0}' is used other than in a direct launch"
                              : "'{0}' is virtual or has its address taken",
                  nameOf(F)));
  requireAllUsesSeen(F);
  close(F);
}

void Rewrite::close(const NamedDecl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  bool HasHostSymbol =
      F ? isKernel(F) || runsOnHost(F) : !D->hasAttr<CUDAConstantAttr>();
  Result.ClosedNames.insert({nameOf(D), C.Text.locate(D->getLocation()).File,
                             D->isExternallyVisible() &&
                                 !(F && F->isInlined()) &&
                                 (HasHostSymbol || C.Traits.Relocatable)});
}

void Rewrite::closeName(StringRef Name) {
  Result.ClosedNames.insert({Name.str(), "", /*Linkable=*/true});
}

void Rewrite::claim(const FunctionDecl *F) {
  if (F)
    Result.Claims.push_back(C.Text.extent(writtenAs(F)->getSourceRange()));
}

std::string Rewrite::freshName(StringRef Wanted, const FunctionDecl *Scope) {
  auto IsTaken = [&](const std::string &Name) {
    if (C.isDefined(Name))
      return true;
    if (!Scope)
      return !C.Text.spellingsOf(Name).empty() ||
             !C.AST.getTranslationUnitDecl()
                  ->lookup(&C.AST.Idents.get(Name))
                  .empty();
    return !C.Text
                .spellingsOf(Name,
                             C.Text.extent(writtenAs(Scope)->getSourceRange()))
                .empty();
  };
  std::string Name = Wanted.str();
  for (unsigned Number = 2; IsTaken(Name); ++Number)
    Name = format("{0}{1}", Wanted, Number);
  return Name;
}

} // namespace regfix
