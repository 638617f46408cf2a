//===- PlaceValues.cpp - Values that an edit nearby changes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PlaceValues.h"
#include "clang/Basic/SourceManager.h"

namespace regfix {

/// The value of \p S, if it is the project's own __LINE__ or function name.
static std::string placeIn(const Stmt *S, const Program &P) {
  if (!isa<PredefinedExpr, IntegerLiteral>(S))
    return "";
  Source &Text = P.source();
  const SourceManager &SM = P.context().getSourceManager();
  SourceLocation At = S->getBeginLoc();
  if (const auto *Name = dyn_cast<PredefinedExpr>(S);
      Name && Name->getFunctionName() &&
      Text.isProjectCode(SM.getSpellingLoc(At)))
    return Name->getFunctionName()->getBytes().str();
  const auto *Number = dyn_cast<IntegerLiteral>(S);
  if (!Number || !At.isMacroID())
    return "";
  while (SM.isMacroArgExpansion(At))
    At = SM.getImmediateSpellingLoc(At);
  if (!At.isMacroID())
    return "";
  SourceLocation Macro =
      SM.getSpellingLoc(SM.getImmediateExpansionRange(At).getBegin());
  return Text.isProjectCode(Macro) &&
                 Text.text(Text.extent(Macro)) == "__LINE__"
             ? std::to_string(Number->getValue().getZExtValue())
             : "";
}

/// Whether \p E has some text of its own, or calls code that does.
static bool isMessage(const Expr *E, const Program &P) {
  auto HasText = [](const Stmt *Whole) {
    return anyNode(Whole, [](const Stmt *S) {
      return !isa<PredefinedExpr>(S) &&
             llvm::any_of(S->children(), [](const Stmt *Part) {
               return isa_and_nonnull<StringLiteral>(Part);
             });
    });
  };
  const auto *Site = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Site ? Site->getDirectCallee() : nullptr;
  // Device code has one way to print.
  if (P.isOwn(Callee) && !runsOnHost(Callee))
    return !isKernel(Callee) &&
           llvm::any_of(P.reachableFrom(representative(Callee)),
                        [](auto *F) { return nameOf(F) == "printf"; });
  return HasText(E) ||
         (Callee && (Callee->getOverloadedOperator() == OO_LessLess ||
                     (runsOnHost(Callee) && !Callee->hasBody()) ||
                     HasText(Callee->getBody())));
}

std::string PlaceValues::computedValueOf(const Expr *E) {
  if (isa<CallExpr, CXXConstructExpr, InitListExpr>(E) &&
      !InMessages.contains(E) &&
      anyNode(E, [&](const Stmt *S) { return !placeIn(S, P).empty(); }) &&
      isMessage(E, P))
    anyNode(E, [&](const Stmt *S) {
      InMessages.insert(S);
      return false;
    });
  return InMessages.contains(E) ? "" : placeIn(E, P);
}

/// Whether device code or a launch in \p F spells its line outside a message,
/// and other than as a literal that stays in its place.
static bool hidesLine(const FunctionDecl *F, const Program &P) {
  Source &Text = P.source();
  auto IsComputed = [&](const Location &Use) {
    StringRef Before = Text.text({Use.File, 0, Use.Offset});
    Before = Before.substr(Before.find_last_of(";{}#") + 1);
    return !Before.contains("printf") &&
           !Before.contains_insensitive("assert") &&
           !Before.contains("__FILE__");
  };
  auto Spells = [&](StringRef Word, const Span &Within) {
    return !Text.spellingsOf(Word).empty() &&
           llvm::any_of(Text.spellingsOf(Word, Within), IsComputed);
  };
  auto HasLine = [&](const Span &Within) { return Spells("__LINE__", Within); };
  const Body &B = P.body(F);
  if (!runsOnDevice(F))
    return llvm::any_of(B.Calls, [&](const Call &Site) {
      // A macro around the launch may report its errors.
      auto Spelled =
          Site.launch() ? Text.span(Site.E->getSourceRange()) : std::nullopt;
      return Spelled && HasLine(*Spelled);
    });
  return Spells("__builtin_LINE", P.extentOf(F)) ||
         llvm::any_of(P.skipped().regionsIn(P.extentOf(F)),
                      [&](const SkippedCode::Region &Skipped) {
                        return !Skipped.IsOtherSide && HasLine(Skipped.Text);
                      }) ||
         llvm::any_of(B.Nodes, [&](const Stmt *S) {
           return isa<StringLiteral>(S) && S->getBeginLoc().isMacroID() &&
                  HasLine(Text.extent(S->getSourceRange()));
         });
}

bool mayComputeWithHiddenLine(const Program &P) {
  return llvm::any_of(P.functions(), [&](const FunctionDecl *F) {
    return P.isOwn(F) && hidesLine(F, P);
  });
}

} // namespace regfix
