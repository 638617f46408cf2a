//===- ExportedFunctions.cpp - Device functions that other files call -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Constructs.h"
#include "regfix/Index/Index.h"
#include "clang/AST/Attr.h"

namespace regfix {

static bool isOnLineWith(StringRef Word, StringRef Other, Source &Text) {
  return llvm::any_of(Text.spellingsOf(Word), [&](const Location &Use) {
    return mentions(
        Text.text({Use.File, Text.lineStart(Use.File, Use.Offset), Use.Offset}),
        Other);
  });
}

bool mayPackStructs(const Program &P) {
  return isOnLineWith("pack", "pragma", P.source());
}

/// Whether the body of \p F means the same under another name, and every build
/// has it.
static bool canBeWrapped(const FunctionDecl *F, const Program &P) {
  Source &Text = P.source();
  return !F->getQualifier() && !F->isVariadic() && !runsOnHost(F) &&
         !P.isRecursive(F) && !P.body(F).HasErrors &&
         F->getLocation().isFileID() && isa<CompoundStmt>(F->getBody()) &&
         F->getBody()->getEndLoc().isFileID() &&
         !P.variation().otherDeclarationOf(F) && !mayPackStructs(P) &&
         !isOnLineWith(nameOf(F), "friend", Text) &&
         P.isCompiledWith(F->getLocation(), F->getFirstDecl()->getLocation()) &&
         !usesOwnName(F, P) &&
         llvm::all_of(F->parameters(), [&](const ParmVarDecl *V) {
           return V->getIdentifier() && V->getLocation().isFileID() &&
                  !V->hasDefaultArg() &&
                  (V->getType()->isLValueReferenceType() ||
                   (V->getType().isTriviallyCopyableType(P.context()) &&
                    !P.variation().ofClass(V->getType())));
         });
}

static ExportedFunction describe(const FunctionDecl *F, const Program &P) {
  Source &Text = P.source();
  ExportedFunction Unusable{usrOf(F, P)}, Found = Unusable;
  FunctionTypeLoc Type = F->getFunctionTypeLoc();
  if (!Type || !canBeWrapped(F, P))
    return Unusable;
  Found.Head = Text.extent({F->getBeginLoc(), Type.getRParenLoc()});
  Found.Close = Text.extent(F->getBody()->getEndLoc());
  const std::string &File = Found.Head.File;
  ArrayRef<Source::Word> Above = Text.words({File, 0, Found.Head.Begin});
  while (!Above.empty() &&
         Text.wordAt(File, Text.lineStart(File, Above.back().Offset)).Kind ==
             tok::hash)
    Above = Above.drop_back();
  if (Text.text(Found.Head).contains('#') || P.skipped().firstIn(Found.Head) ||
      !Text.startsLine(File, Found.Head.Begin) ||
      Text.wordAt(File, Found.Head.End).Kind != tok::l_brace ||
      Text.conditionsAt(File, Found.Head.Begin) !=
          Text.conditionsAt(File, Found.Close.Begin) ||
      (!Above.empty() && !StringRef(";{}").contains(Above.back().Text)))
    return Unusable;
  Span Before{File, Found.Head.Begin, Text.locate(F->getLocation()).Offset};
  Found.Specifiers = Text.text(Before);
  for (const Source::Word &W : Text.words(Before)) {
    if (Text.isMacro(W.Text) || W.Kind == tok::l_paren ||
        W.Kind == tok::l_square)
      return Unusable;
    if (!llvm::is_contained({"__device__", "__noinline__", "extern"}, W.Text))
      Found.Result +=
          Text.text({File, W.Offset, Text.wordAt(File, W.end()).Offset});
  }
  // Each ends at the comma or the parenthesis that follows its declarator.
  unsigned Begin = Text.extent(Type.getLParenLoc()).End;
  for (const ParmVarDecl *V : F->parameters()) {
    Source::Word Next = Text.wordAt(File, Text.extent(V->getSourceRange()).End);
    if (Next.Kind != tok::comma && Next.Kind != tok::r_paren)
      return Unusable;
    Found.Parameters.push_back(Text.text({File, Text.wordAt(File, Begin).Offset,
                                          Text.extent(V->getSourceRange()).End})
                                   .str());
    Found.Names.push_back(nameOf(V));
    Begin = Next.end();
  }
  Found.Break =
      (Text.text(File).split('\n').first.ends_with("\r") ? "\r\n" : "\n") +
      Text.indentStep(File).str();
  return Found;
}

std::set<ExportedFunction> indexExportedFunctions(const Program &P) {
  std::set<ExportedFunction> All;
  for (const FunctionDecl *F : P.deviceFunctions())
    if (P.context().getLangOpts().GPURelocatableDeviceCode && !isKernel(F) &&
        !isa<CXXMethodDecl>(F) && F->isExternallyVisible() && !F->isInlined() &&
        !F->isTemplateInstantiation())
      All.insert(describe(F, P));
  return All;
}

} // namespace regfix
