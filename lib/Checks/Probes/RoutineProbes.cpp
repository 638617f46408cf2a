//===- RoutineProbes.cpp - Keep a device function out of line -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __device__ __forceinline__ int f()  ->  __device__ __inline__ __noinline__
// ...

#include "ProbeList.h"
#include "regfix/Hazards/CarryChains.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace regfix {

/// The body of the macro \p Name that holds \p Word, with \p Replacement in its
/// place; nothing for a macro with parameters.
static std::optional<std::string> expandWith(StringRef Name,
                                             const Location &Word,
                                             StringRef Replacement,
                                             Source &Text) {
  for (const Span &Body : Text.definitionsOf(Name)) {
    if (!Body.contains(Word.File, Word.Offset) ||
        Text.text(Body).starts_with("("))
      continue;
    std::string Expansion;
    for (const Source::Word &W : Text.words(Body)) {
      // A word that starts a continued line includes the break.
      StringRef Spelled = W.Text.ltrim("\\\r\n");
      Expansion +=
          (W.Offset == Word.Offset ? Replacement : Spelled).str() + " ";
    }
    return Expansion;
  }
  return std::nullopt;
}

/// Replaces the word that forces inlining. A macro that spells it is expanded
/// in place, so that its other uses stay as they are.
static std::optional<Edit> replaceForceinline(const AlwaysInlineAttr *Forced,
                                              const RewriteContext &C) {
  const SourceManager &SM = C.AST.getSourceManager();
  SourceLocation Loc = Forced->getLocation();
  while (Loc.isMacroID() && !C.Text.isProjectCode(SM.getSpellingLoc(Loc)))
    Loc = SM.getImmediateExpansionRange(Loc).getBegin();
  if (!C.Text.isProjectCode(Loc))
    return std::nullopt;
  Location Where = C.Text.spelling(Loc);
  StringRef Word = C.Text.wordAt(Where.File, Where.Offset).Text;
  std::optional<std::string> Text;
  if (Word == "__forceinline__")
    Text = "__inline__ __noinline__";
  else if (Word.contains("always_inline"))
    Text = "noinline";
  for (; Text && Loc.isMacroID();
       Loc = SM.getImmediateExpansionRange(Loc).getBegin())
    Text =
        expandWith(Lexer::getImmediateMacroName(Loc, SM, C.AST.getLangOpts()),
                   C.Text.spelling(Loc), *Text, C.Text);
  if (!Text)
    return std::nullopt;
  Span Old = C.Text.extent(Loc);
  return Edit{Old.File, Old.Begin, Old.End - Old.Begin, 0, *Text};
}

/// Nothing if \p F cannot be edited.
static std::optional<Edits> keepOutOfLine(const FunctionDecl *F,
                                          const RewriteContext &C) {
  const FunctionDecl *Written = writtenAs(F);
  Edits Changes;
  if (F->hasAttr<NoInlineAttr>())
    return Changes;
  if (Written->getLocation().isMacroID())
    return std::nullopt;
  for (const FunctionDecl *Declared : Written->redecls()) {
    for (const auto *Forced : Declared->specific_attrs<AlwaysInlineAttr>()) {
      auto Change = replaceForceinline(Forced, C);
      if (!Change)
        return std::nullopt;
      if (!llvm::is_contained(Changes, *Change))
        Changes.push_back(*Change);
    }
  }
  if (!Changes.empty())
    return Changes;
  // In front of __device__, or of the macro that starts with it.
  for (const FunctionDecl *Declared : Written->redecls()) {
    const auto *Device = Declared->getAttr<CUDADeviceAttr>();
    if (!Device || Device->isInherited() || Device->isImplicit())
      continue;
    Span Word = C.Text.extent(Device->getLocation());
    llvm::StringSet<> Words = C.Text.wordsThroughMacros(Word);
    if (C.Text.isProjectCode(Device->getLocation()) &&
        !Words.contains("extern") && !Words.contains("template"))
      Changes.push_back({Word.File, Word.Begin, 0, 0, "__noinline__ "});
  }
  return Changes.empty() ? std::nullopt : std::optional(Changes);
}

/// Whether \p F works only inlined: a call would lose the carry flag, or an
/// operand that must be a constant.
static bool needsInlining(const FunctionDecl *F, const Program &P) {
  return P.body(F).HasErrors ||
         llvm::any_of(carryChainsOf(F, P),
                      [](const CarryChain &Chain) { return Chain.IsOpen; }) ||
         llvm::any_of(P.body(F).Nodes, [&](const Stmt *S) {
           const auto *Asm = dyn_cast<GCCAsmStmt>(S);
           return Asm &&
                  llvm::any_of(llvm::seq(Asm->getNumInputs()), [&](unsigned I) {
                    return Asm->getInputConstraint(I) == "n" &&
                           !Asm->getInputExpr(I)->isEvaluatable(P.context());
                  });
         });
}

void addRoutineProbes(ProbeList &To) {
  const Program &P = To.P;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    if (isKernel(F) || isLambdaCallOperator(F) || F->isConsteval() ||
        llvm::any_of(P.instantiations(F),
                     [&](auto *Same) { return needsInlining(Same, P); }))
      continue;
    if (auto Changes = keepOutOfLine(F, To))
      To.add(writtenAs(F)->getLocation(), F,
             {.Kind = ProbeKind::Routine,
              .Name = nameOf(F),
              .Symbols = {P.symbolOf(F)},
              .Changes = std::move(*Changes)});
  }
}

} // namespace regfix
