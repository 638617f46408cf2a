//===- SkippedUses.cpp - Uses in branches that were skipped ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A skipped branch has no AST, but the variable's type is known. That is enough
// to follow its members and subscripts through the tokens.

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// Takes the members and subscripts off the front of \p After, down to a scalar
/// of \p T. Returns its type; null if they do not lead to one.
static QualType consumePath(QualType T, ArrayRef<Source::Word> &After,
                            const Program &P) {
  while (!T->isScalarType()) {
    if (After.size() < 3)
      return {};
    if (T->isArrayType() && After[0].Kind == tok::l_square) {
      int Depth = 0;
      do {
        tok::TokenKind Kind = After.consume_front().Kind;
        Depth += (Kind == tok::l_square) - (Kind == tok::r_square);
      } while (Depth != 0 && After.size() > 1);
      T = P.context().getAsArrayType(T)->getElementType();
      continue;
    }
    const RecordDecl *Class = T->getAsRecordDecl();
    if (!Class || After[0].Kind != tok::period ||
        P.source().isMacro(After[1].Text))
      return {};
    auto Field = llvm::find_if(Class->fields(), [&](const FieldDecl *F) {
      return F->getName() == After[1].Text;
    });
    if (Field == Class->field_end())
      return {};
    T = Field->getType();
    After = After.drop_front(2);
  }
  return T;
}

/// Whether an operator next to an operand can only take its value. `>>` is left
/// out, because streams write with it.
static bool takesValue(StringRef Operator) {
  return llvm::is_contained({"+", "-", "*", "/", "%", "|", "^", "<", ">",
                             "<=", ">=", "==", "!=", "<<", "&&", "||"},
                            Operator);
}

/// Whether \p Before ends in a directive such as `#ifdef NAME`.
static bool endsInCondition(ArrayRef<Source::Word> Before) {
  return Before.size() >= 3 && Before.end()[-3].Kind == tok::hash &&
         Before.end()[-2].Text.starts_with("if");
}

/// The word ahead of the parenthesis that is open at the end of \p Before.
static StringRef ownerOfParenthesis(ArrayRef<Source::Word> Before) {
  for (int Depth = 0; Before.size() > 1; Before = Before.drop_back()) {
    Depth += (Before.back().Kind == tok::r_paren) -
             (Before.back().Kind == tok::l_paren);
    if (Depth < 0)
      return Before.drop_back().back().Text;
  }
  return "";
}

/// Whether the statement that is open at the end of \p Before may declare a
/// reference. \p Scalar is spelled as a type that is none.
static bool mayDeclareReference(ArrayRef<Source::Word> Before,
                                QualType Scalar) {
  std::string Own = Scalar.getUnqualifiedType().getAsString();
  for (; !Before.empty() &&
         !llvm::is_contained({";", "{", "}"}, Before.back().Text);
       Before = Before.drop_back()) {
    StringRef Word = Before.back().Text;
    if (Word.starts_with("&") || Word == "decltype")
      return true;
    if (Word != "=" || Before.size() < 3 ||
        Before.end()[-2].Kind != tok::raw_identifier)
      continue;
    // An alias may hide the ampersand.
    const Source::Word &Type = Before.end()[-3];
    bool IsPlain =
        Type.Text == Own ||
        llvm::is_contained({"auto", "bool", "char", "short", "int", "long",
                            "unsigned", "float", "double", "size_t", "else"},
                           Type.Text);
    if ((Type.Kind == tok::raw_identifier || Type.Text.starts_with(">")) &&
        !IsPlain && !endsInCondition(Before.drop_back(2)))
      return true;
  }
  return false;
}

static bool isEvidentRead(ArrayRef<Source::Word> Before, StringRef Next,
                          QualType Scalar) {
  StringRef Previous = Before.back().Text;
  if (llvm::is_contained({"++", "--", ">>", "<<"}, Previous))
    return false;
  if (takesValue(Next))
    return true;
  // Anything else that follows may assign.
  if (!llvm::is_contained({";", ",", ")", "]", "?", ">>", "&"}, Next))
    return false;
  if (Previous == "=")
    return !mayDeclareReference(Before, Scalar);
  if (Previous == "(" || Previous == ",")
    return llvm::is_contained({"if", "while", "switch", "printf"},
                              ownerOfParenthesis(Before));
  // What is left with an equals sign is a compound assignment.
  return takesValue(Previous) || Previous.ends_with("=") ||
         llvm::is_contained({"!", "~", "["}, Previous);
}

std::optional<Location> unseenUseBeyond(ElementUse Allowed, const VarDecl *V,
                                        const Program &P) {
  const FunctionDecl *Owner = ownerOf(V);
  Span Scope = P.source().extent(writtenAs(Owner)->getBody()->getSourceRange());
  auto IsHarmless = [&](const Location &Place) {
    Source &Text = P.source();
    if (!Scope.contains(Place.File, Place.Offset) ||
        !P.skipped().contains(Place.File, Place.Offset))
      return false;
    // A macro's body or argument may be put to any use.
    ArrayRef<Source::Word> Before =
        Text.words({Scope.File, Scope.Begin, Place.Offset});
    ArrayRef<Source::Word> After =
        Text.words({Scope.File, Place.Offset + 1, Scope.End});
    if (mentions(Text.text(Scope), "define") ||
        (Text.isMacro(Before.back().Text) && !endsInCondition(Before)) ||
        Text.isMacro(ownerOfParenthesis(Before)))
      return false;
    if (Before.back().Kind == tok::period || Before.back().Kind == tok::arrow)
      return true;

    QualType Scalar = consumePath(V->getType(), After, P);
    if (Scalar.isNull() || After.empty())
      return false;
    // What a member points to is no part of the variable.
    if (Scalar->isPointerType() &&
        (After[0].Kind == tok::l_square || After[0].Kind == tok::arrow))
      return true;
    return Before.back().Kind != tok::amp &&
           (Allowed == ElementUse::ReadOrWrite ||
            isEvidentRead(Before, After[0].Text, Scalar));
  };
  return P.unseenUse(nameOf(V), Owner, IsHarmless);
}

} // namespace regfix
