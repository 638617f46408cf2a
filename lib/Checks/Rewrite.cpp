//===- Rewrite.cpp - Builds one fix, or the reason for none ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rewrite.h"
#include "regfix/Analysis/Loops.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/Path.h"

namespace regfix {

Rewrite::Rewrite(CheckContext &C, std::string Description, int Rank,
                 unsigned Needs)
    : C(C), Result{.Description = std::move(Description),
                   .Rank = Rank,
                   .Needs = Needs} {}

void Rewrite::step(SourceLocation Anchor, const FunctionDecl *In) {
  Result.Steps.push_back({.Anchor = C.Text.locate(Anchor)});
  Witnesses.emplace_back();
  if (In)
    Witnesses.back().insert(In);
}

void Rewrite::stepForAll(SourceLocation Anchor, const FunctionDecl *In) {
  step(Anchor, In);
  Witnesses.back().insert_range(C.P.instantiations(In));
}

void Rewrite::serves(const Site &Access) {
  const Body &B = C.P.body(Access.In);
  for (const Stmt *Node = Access.E; Node; Node = B.parent(Node)) {
    if (!isa<CompoundStmt>(Node))
      Result.Steps.back().Serves.push_back(C.Text.locate(Node->getBeginLoc()));
    if (!isa<Expr>(Node))
      break;
  }
}

void Rewrite::append(const Rewrite &Other) {
  if (Other.refused())
    return refuse(Other.Refusal);
  llvm::append_range(Result.Steps, Other.Result.Steps);
  llvm::append_range(Witnesses, Other.Witnesses);
  llvm::append_range(Result.Claims, Other.Result.Claims);
  Result.ClosedNames.insert(Other.Result.ClosedNames.begin(),
                            Other.Result.ClosedNames.end());
}

void Rewrite::refuse(std::string Reason) {
  if (Refusal.empty())
    Refusal = std::move(Reason);
}

Span Rewrite::span(SourceRange Range) {
  if (auto Editable = C.Text.span(Range))
    return *Editable;
  refuse(format("the code on line {0} is spelled in a {1}",
                C.Text.locate(Range.getBegin()).Line,
                C.Text.isProjectCode(Range.getBegin()) ? "macro"
                                                       : "system header"));
  return {};
}

Span Rewrite::statement(const Stmt *S) {
  while (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    S = Attributed->getSubStmt();
  Span Whole = span(S);
  if (!refused() && Whole != C.Text.extent(S->getSourceRange()))
    refuse("the statement is an argument of a macro");
  StringRef Spelled = C.Text.text(Whole);
  const Stmt *Last = S;
  while (!isa<Expr, CompoundStmt, DeclStmt, DoStmt>(Last) &&
         Last->child_begin() != Last->child_end())
    for (const Stmt *Child : Last->children())
      Last = Child ? Child : Last;
  if (Spelled.ends_with(";") || isa<CompoundStmt>(Last))
    return Whole;
  Source::Word Next = C.Text.wordAt(Whole.File, Whole.End);
  if (Next.Kind == tok::semi)
    Whole.End = Next.end();
  else
    refuse("a macro ends the statement");
  return Whole;
}

std::string Rewrite::operand(const Expr *E) {
  Span S = span(E);
  E = E->IgnoreImplicit();
  bool Splits = isa<BinaryOperator, AbstractConditionalOperator>(E) ||
                (isa<CXXOperatorCallExpr>(E) &&
                 cast<CXXOperatorCallExpr>(E)->isInfixBinaryOp());
  return format(Splits ? "({0})" : "{0}", C.Text.text(S));
}

Edit Rewrite::makeEdit(const Span &S, StringRef Text, int Order) const {
  std::string Bytes;
  bool UsesCrlf = C.Text.text(S.File).split('\n').first.ends_with("\r");
  for (char Next : Text) {
    if (Next == '\n' && UsesCrlf && !Bytes.ends_with('\r'))
      Bytes += '\r';
    Bytes += Next;
  }
  return {S.File, S.Begin, S.End - S.Begin, Order, Bytes};
}

void Rewrite::replace(const Span &S, StringRef Text, int Order) {
  if (!refused())
    Result.Steps.back().Changes.push_back(makeEdit(S, Text, Order));
}

void Rewrite::insertBefore(const Span &S, StringRef Text, int Order) {
  replace({S.File, S.Begin, S.Begin}, Text, Order);
}

void Rewrite::insertAfter(const Span &S, StringRef Text, int Order) {
  replace({S.File, S.End, S.End}, Text, Order);
}

void Rewrite::remove(Span S) {
  if (refused())
    return;
  StringRef Rest =
      C.Text.text(S.File).slice(S.End, C.Text.lineEnd(S.File, S.End));
  if (Rest.trim().empty() && C.Text.startsLine(S.File, S.Begin)) {
    S.Begin = C.Text.lineStart(S.File, S.Begin);
    S.End += Rest.size();
  } else {
    S.End += Rest.size() - Rest.ltrim(" \t").size();
  }
  replace(S, "");
}

void Rewrite::insertLinesInPlace(const Span &S, StringRef Lines, int Order) {
  if (refused())
    return;
  std::string Indent = C.Text.indentation(S.File, S.Begin).str(), Text;
  bool OwnLine = C.Text.startsLine(S.File, S.Begin);
  for (StringRef Line : llvm::split(Lines, '\n')) {
    bool IsDirective = Line.starts_with("#");
    if (OwnLine)
      Text += (IsDirective || Line.empty() ? "" : Indent) + Line.str() + "\n";
    else if (IsDirective || Line.contains("//"))
      Text += (IsDirective ? "\n" : "") + Line.str() + "\n" + Indent;
    else
      Text += Line.str() + " ";
  }
  unsigned At = OwnLine ? C.Text.lineStart(S.File, S.Begin) : S.Begin;
  replace({S.File, At, At}, Text, Order);
}

void Rewrite::insertLinesBefore(const Span &S, StringRef Lines, int Order) {
  insertLinesInPlace(S, Lines, Order);
  if (!refused() && C.Text.startsLine(S.File, S.Begin))
    Result.Steps.back().Changes.back().Offset =
        C.Text.startOfPreamble(S.File, S.Begin);
}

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

void Rewrite::prependTo(const Stmt *Body, StringRef Statement) {
  Span Whole = statement(Body);
  if (refused())
    return;
  const std::string &File = Whole.File;
  if (const auto *Block = dyn_cast<CompoundStmt>(Body)) {
    Span Brace = span(Block->getLBracLoc());
    if (!C.Text.endsLine(File, Brace.End))
      return insertAfter(Brace, " " + Statement.str(), -2);
    unsigned Next = C.Text.lineEnd(File, Brace.End);
    unsigned First = Block->body_empty() ? Next : Whole.End - 1;
    for (const Source::Word &W : C.Text.words({File, Next, Whole.End}))
      if (!C.Text.text(File)
               .substr(C.Text.lineStart(File, W.Offset))
               .ltrim()
               .starts_with("#"))
        First = std::min(First, W.Offset);
    return replace(
        {File, Next, Next},
        format("{0}{1}\n", C.Text.indentation(File, First), Statement), -2);
  }
  if (isa<AttributedStmt>(Body))
    return refuse("the loop's body has a pragma but no braces");
  // The closing parenthesis of the loop's header.
  unsigned Header = C.Text.words({File, 0, Whole.Begin}).back().end();
  std::string Outer = C.Text.indentation(File, Header).str();
  std::string Inner = Outer + C.Text.indentStep(File).str();
  if (C.Text.startsLine(File, Whole.Begin)) {
    replace({File, Header, Header}, " {", -2);
    insertLinesBefore(Whole, Statement, -2);
  } else {
    replace({File, Header, Whole.Begin},
            " {\n" + Inner + Statement.str() + "\n" + Inner);
  }
  // Of two braces that close at one place, the inner goes first.
  unsigned End = Whole.End;
  if (C.Text.endsLine(File, End))
    End +=
        C.Text.text(File).slice(End, C.Text.lineEnd(File, End)).rtrim().size();
  replace({File, End, End}, "\n" + Outer + "}",
          (1 << 30) - static_cast<int>(Header));
}

Span extentIn(const DeclContext *Scope, const Decl *D, Source &Text) {
  while (!D->getLexicalDeclContext()->isTranslationUnit() &&
         !D->getLexicalDeclContext()->Equals(Scope))
    D = Decl::castFromDeclContext(D->getLexicalDeclContext());
  Span Whole = Text.extent(D->getSourceRange());
  // Template headers and attributes lie outside the range that Clang keeps.
  ArrayRef<Source::Word> Before = Text.words({Whole.File, 0, Whole.Begin});
  for (const Source::Word &W : llvm::reverse(Before)) {
    unsigned Line = Text.lineStart(Whole.File, W.Offset);
    StringRef All = Text.text(Whole.File);
    if (W.Kind == tok::semi || W.Kind == tok::r_brace ||
        W.Kind == tok::l_brace || All.substr(Line).ltrim().starts_with("#") ||
        All.take_front(Line).rtrim().ends_with("\\"))
      break;
    Whole.Begin = W.Offset;
  }
  return Whole;
}

void Rewrite::needHelper(const Helper &Wanted, const FunctionDecl *User) {
  auto [Name, Variant, Code] = Wanted;
  std::string Guard = ("REGFIX_" + Name.upper() + Variant).str();
  Span Use = extentIn(C.AST.getTranslationUnitDecl(), writtenAs(User), C.Text);
  const std::string &File = Use.File;
  if (File != C.Text.locate(writtenAs(User)->getLocation()).File)
    refuse("its file is included inside a declaration");
  if (refused())
    return;
  std::vector<unsigned> Conditions = C.Text.conditionsAt(File, Use.Begin);
  auto Precedes = [&](unsigned Offset) {
    std::vector<unsigned> There = C.Text.conditionsAt(File, Offset);
    return Offset <= Use.Begin && There.size() <= Conditions.size() &&
           std::equal(There.begin(), There.end(), Conditions.begin());
  };
  for (const Location &Known : C.Text.spellingsOf(Guard))
    if (Known.File == File && Precedes(C.Text.lineStart(File, Known.Offset)))
      return;
  // Overloads of one helper have guards that start alike.
  std::string Family = "REGFIX_" + Name.upper();
  if (!C.Text.spellingsOf(Name).empty() &&
      llvm::none_of(C.Text.projectFiles(), [&](const std::string &Path) {
        return C.Text.text(Path).contains(Family);
      }))
    return refuse(format("the helper's name '{0}' is taken", Name));

  // All fixes in a file pick the same place, so that one copy serves them.
  unsigned At = Use.Begin;
  for (const FunctionDecl *F : C.P.deviceFunctions())
    if (Span Other =
            extentIn(C.AST.getTranslationUnitDecl(), writtenAs(F), C.Text);
        Other.File == File && Other.Begin < At && Precedes(Other.Begin)) {
      At = Other.Begin;
      break;
    }
  std::string Text = format("#ifndef {0}\n#define {0}\n", Guard);
  for (StringRef Line : llvm::split(Code.trim('\n'), '\n')) {
    while (Line.consume_front("  "))
      Text += C.Text.indentStep(File);
    Text += Line.str() + "\n";
  }
  Text += "#endif\n\n";
  if (C.Text.startsLine(File, At))
    At = C.Text.startOfPreamble(File, At);
  else
    Text.insert(0, "\n");
  Result.Steps.back().Support.push_back(makeEdit({File, At, At}, Text, -9));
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
    if (C.Text.isMacro(Name))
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
