//===- Declarators.cpp - One variable of a declaration, as text -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/Declarators.h"
#include "clang/AST/Attr.h"

namespace regfix {

Declaration::Declaration(const DeclStmt *S, Rewrite &R, bool MayBeAligned)
    : Whole(R.statement(S)) {
  Source &Text = R.C.Text;
  const std::string &File = Whole.File;
  auto Slice = [&](unsigned From, unsigned To) {
    return Text.text({File, From, To});
  };
  unsigned Begin = Whole.Begin;
  for (const Decl *D : S->decls()) {
    const auto *V = dyn_cast<VarDecl>(D);
    if (!V || V->getLocation().isMacroID() || isa<DecompositionDecl>(V) ||
        llvm::any_of(V->attrs(),
                     [&](const Attr *A) {
                       return !MayBeAligned || !isa<AlignedAttr>(A) ||
                              Text.extent(A->getRange()).Begin < Whole.Begin ||
                              Text.extent(A->getRange()).Begin >
                                  Text.locate(V->getLocation()).Offset;
                     }) ||
        Slice(Whole.Begin, Whole.End).contains('#'))
      R.refuse(
          "its declaration has a macro, an attribute or a type definition");
    if (R.refused())
      return;
    Span Name = R.span(V->getLocation());
    ArrayRef<Source::Word> Before = Text.words({File, Begin, Name.Begin});
    // The declarator starts at the first star outside template arguments.
    unsigned Start = Name.Begin;
    for (const Source::Word &W : llvm::reverse(Before)) {
      if (W.Kind == tok::star)
        Start = W.Offset;
      else if (W.Kind != tok::raw_identifier)
        break;
    }
    unsigned Declared = Name.End;
    for (int Depth = 0;;) {
      Source::Word W = Text.wordAt(File, Declared);
      if (W.Text.empty() || (Depth == 0 && W.Kind != tok::l_square))
        break;
      Depth += (W.Kind == tok::l_square) - (W.Kind == tok::r_square);
      Declared = W.end();
    }
    unsigned End = std::max(Declared, Text.extent(V->getSourceRange()).End);
    Source::Word Next = Text.wordAt(File, End);
    if ((Next.Kind != tok::comma && Next.Kind != tok::semi) ||
        Text.text({File, Begin, Start}).rtrim().ends_with("(") ||
        V->getType()->isFunctionPointerType() ||
        V->getType()->isMemberPointerType())
      R.refuse("its declarator is not a simple one");
    if (Declarators.empty())
      Specifiers = Slice(Whole.Begin, Start).rtrim();
    Declarators.push_back({V,
                           {File, Start, End},
                           Slice(Start, Name.Begin),
                           Slice(Name.End, Declared),
                           Slice(Declared, End)});
    Begin = Next.end();
  }
}

const Declaration::Declarator &Declaration::of(const VarDecl *V) const {
  static const Declarator Unparsed;
  auto Found = llvm::find_if(Declarators, [&](auto &D) { return D.V == V; });
  return Found == Declarators.end() ? Unparsed : *Found;
}

std::string Declaration::spell(const VarDecl *V, StringRef Name) const {
  const Declarator &D = of(V);
  // `float* p` stays `float* p`.
  bool Hugs = D.Prefix.ends_with(" ") && Specifiers.end() == D.Prefix.begin();
  return (Specifiers + (Hugs ? "" : " ") + D.Prefix + Name + D.Suffix).str();
}

std::string Declaration::remove(ArrayRef<const VarDecl *> Gone,
                                Rewrite &R) const {
  Source &Text = R.C.Text;
  if (R.refused())
    return "";
  if (Gone.size() == Declarators.size()) {
    StringRef Comment;
    if (Text.startsLine(Whole.File, Whole.Begin) &&
        Text.endsLine(Whole.File, Whole.End))
      Comment = Text.text(Whole.File)
                    .slice(Whole.End, Text.lineEnd(Whole.File, Whole.End))
                    .rtrim();
    if (Text.text(Whole).contains("/*") || Text.text(Whole).contains("//"))
      R.refuse("its declaration has a comment inside");
    R.remove({Whole.File, Whole.Begin,
              Whole.End + static_cast<unsigned>(Comment.size())});
    return Comment.trim().str();
  }
  bool AnyKept = false;
  for (auto [I, D] : llvm::enumerate(Declarators)) {
    if (!llvm::is_contained(Gone, D.V)) {
      AnyKept = true;
      continue;
    }
    Span Cut =
        AnyKept
            ? Span{Whole.File, Declarators[I - 1].Whole.End, D.Whole.End}
            : Span{Whole.File, D.Whole.Begin, Declarators[I + 1].Whole.Begin};
    if (Text.text(Cut).contains("/*") || Text.text(Cut).contains("//"))
      R.refuse("its declaration has a comment inside");
    R.replace(Cut,
              I == 0 && Specifiers.end() == Text.text(Cut).begin() ? " " : "");
  }
  return "";
}

} // namespace regfix
