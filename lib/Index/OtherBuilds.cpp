//===- OtherBuilds.cpp - The macros that select another program -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The analyses allow for whole statements that another build adds to a
// function. Anything else under an #if can change what any name means, so such
// a build is parsed too.

#include "Conditionals.h"
#include "regfix/Index/Index.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

namespace regfix {

static bool isInFunction(const Span &S, const Program &P) {
  return llvm::any_of(P.functions(), [&](const FunctionDecl *F) {
    return P.source()
        .extent(F->getBody()->getSourceRange())
        .contains(S.File, S.Begin);
  });
}

static void addTemplateNames(const DeclContext *Scope, Source &Text,
                             llvm::StringSet<> &Names) {
  for (const Decl *D : Scope->decls()) {
    if (!Text.isProjectCode(D->getLocation()))
      continue;
    if (const auto *Template = dyn_cast<TemplateDecl>(D))
      Names.insert(nameOf(Template));
    else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
      addTemplateNames(cast<DeclContext>(D), Text, Names);
  }
}

static bool mayChangeDeclarations(const Span &Whole,
                                  const llvm::StringSet<> &Templates,
                                  const Program &P) {
  Source &Text = P.source();
  ArrayRef<Source::Word> Words = Text.words(Whole);
  if (!isInFunction(Whole, P))
    return true;
  // Another instantiation can lead to others of any template below it.
  if (llvm::any_of(Text.wordsThroughMacros(Whole).keys(),
                   [&](StringRef Word) { return Templates.contains(Word); }))
    return true;
  // A call of the runtime may be the copy or the wait that a proof counts on.
  return !Text.isWholeStatements(Whole) ||
         llvm::any_of(Words, [](const Source::Word &W) {
           return llvm::is_contained({"define", "undef", "typedef", "using",
                                      "struct", "enum", "include"},
                                     W.Text) ||
                  W.Text.starts_with("cudaMemcpyToSymbol") ||
                  W.Text == "cudaDeviceSynchronize";
         });
}

Strings switchesToOtherBuilds(const Program &P) {
  Source &Text = P.source();
  const SourceManager &SM = P.context().getSourceManager();
  llvm::SetVector<std::string, Strings, std::set<std::string>> Files, Switches;
  Files.insert(Text.locate(SM.getLocForStartOfFile(SM.getMainFileID())).File);
  Files.insert_range(Text.projectFiles());
  llvm::StringSet<> Templates;
  addTemplateNames(P.context().getTranslationUnitDecl(), Text, Templates);
  for (const std::string &File : Files) {
    for (const Conditional &C : conditionalsIn(File, Text)) {
      if (P.skipped().contains(File, C.Whole.Begin - 1))
        continue;
      Strings Found;
      for (unsigned Test : C.Tests) {
        ArrayRef<Source::Word> Words =
            Text.words({File, Test, Text.endOfDirective(File, Test)})
                .drop_front(2);
        for (auto [I, W] : llvm::enumerate(Words)) {
          // Only what a command line decides: not the compiler, nor the
          // project.
          if (W.Kind != tok::raw_identifier || W.Text == "defined" ||
              W.Text.starts_with("_") || Text.isMacro(W.Text))
            continue;
          bool IsGiven = P.skipped().isOnCommandLine(W.Text);
          if (!IsGiven && P.context().Idents.get(W.Text).hadMacroDefinition())
            continue;
          Found.push_back(format(IsGiven ? "-U{0}" : "-D{0}", W.Text));
          if (I + 2 < Words.size() &&
              Words[I + 2].Kind == tok::numeric_constant)
            Found.push_back(
                format("-D{0}={1}{2}", W.Text, Words[I + 2].Text,
                       Words[I + 1].Kind == tok::greater ? "+1" : ""));
        }
      }
      if (!Found.empty() && mayChangeDeclarations(C.Whole, Templates, P))
        Switches.insert_range(Found);
    }
  }
  return Switches.takeVector();
}

} // namespace regfix
