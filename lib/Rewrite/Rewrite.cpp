//===- Rewrite.cpp - Builds one fix, or the reason for none ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

Rewrite::Rewrite(RewriteContext &C, std::string Description, int Rank,
                 unsigned Needs)
    : C(C), Result{.Description = std::move(Description),
                   .Rank = Rank,
                   .Needs = Needs,
                   .Traits = Rank == RankFree ? IsCleanup : 0U} {}

/// Whether a macro or an #include puts the text at \p Anchor into \p F more
/// than once. A proof holds for only one of the copies.
static bool standsTwice(SourceLocation Anchor, const FunctionDecl *F,
                        const Program &P) {
  const SourceManager &SM = P.context().getSourceManager();
  if (!SM.isMacroArgExpansion(Anchor) &&
      SM.isWrittenInSameFile(SM.getFileLoc(Anchor),
                             SM.getFileLoc(F->getLocation())))
    return false;
  Location Spelled = P.source().spelling(Anchor);
  auto IsOtherCopy = [&](SourceLocation Loc) {
    return Loc.isValid() && Loc != Anchor &&
           P.source().spelling(Loc) == Spelled;
  };
  return llvm::any_of(P.body(F).Nodes,
                      [&](const Stmt *S) {
                        return IsOtherCopy(S->getBeginLoc()) ||
                               (isa<Expr>(S) &&
                                IsOtherCopy(cast<Expr>(S)->getExprLoc()));
                      }) ||
         llvm::any_of(P.body(F).Locals, [&](const VarDecl *V) {
           return IsOtherCopy(V->getLocation());
         });
}

void Rewrite::step(SourceLocation Anchor, const FunctionDecl *In) {
  Result.Steps.push_back({.Anchor = C.Text.locate(Anchor)});
  ProvedIn.emplace_back();
  if (In)
    ProvedIn.back().insert(In);
  if (In && standsTwice(Anchor, In, C.P))
    refuse("its edits overlap, as subscripts nest or a macro repeats them");
  // Compilers take that for a line's end, and our reading of directives does
  // not.
  if (StringRef Text = C.Text.text(Result.Steps.back().Anchor.File);
      Text.contains('\r') && !Text.contains('\n'))
    refuse("its file ends each line with a bare CR");
}

void Rewrite::stepForAll(SourceLocation Anchor, const FunctionDecl *In) {
  step(Anchor, In);
  ProvedIn.back().insert_range(C.P.instantiations(In));
}

void Rewrite::serves(const Site &Access, bool MayBeMerged) {
  Result.Steps.back().MayBeMerged |= MayBeMerged;
  const Body &B = C.P.body(Access.In);
  for (const Stmt *Node = Access.E; Node; Node = B.parent(Node)) {
    if (!isa<CompoundStmt>(Node))
      Result.Steps.back().Serves.push_back(C.Text.locate(Node->getBeginLoc()));
    if (!isa<Expr>(Node))
      break;
  }
}

void Rewrite::append(const Rewrite &Other) {
  if (Other.refused()) {
    IsRefusalAGap = refused() ? IsRefusalAGap : Other.IsRefusalAGap;
    Refusal = refused() ? Refusal : Other.Refusal;
    return;
  }
  Result.mergeConditions(Other.Result);
  for (const Step &S : Other.Result.Steps)
    Result.Steps.emplace_back(S).Traits =
        S.Traits ? S.Traits : Other.Result.Traits;
  llvm::append_range(ProvedIn, Other.ProvedIn);
}

void Rewrite::refuseFor(const Location &Cause, StringRef Reason,
                        std::source_location Site) {
  if (Cause)
    refuse(format("{0} ({1})", Reason, Cause.brief()), Site);
}

void Rewrite::refuseUnproved(std::string Reason, std::source_location Site) {
  if (!C.Traits.AllowsUnproved) {
    IsRefusalAGap |= !refused();
    return refuse(std::move(Reason), Site);
  }
  Result.Needs |= AllowUnproved;
  Result.ProofGaps.insert(std::move(Reason));
}

void Rewrite::refuseUnprovedFor(const Location &Cause, StringRef Reason,
                                std::source_location Site) {
  if (Cause)
    refuseUnproved(format("{0} ({1})", Reason, Cause.brief()), Site);
}

void Rewrite::markIfUnproved() {
  if (Result.ProofGaps.empty() || empty())
    return;
  const Location &At = Result.Steps.front().Anchor;
  unsigned Line = C.Text.startOfPreamble(At.File, At.Offset);
  Result.Steps.front().Support.push_back(
      makeEdit({At.File, Line, Line},
               format("{0}// UNPROVED: cuda-regfix could not prove its edit "
                      "here. Review it.\n",
                      C.Text.indentation(At.File, At.Offset)),
               -4));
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

Span Rewrite::span(const Stmt *S) {
  Span Whole = span(S->getSourceRange());
  if (refused() || !isa<Expr>(S))
    return Whole;
  // In another build, the expression would end elsewhere.
  if (C.Text.wordAt(Whole.File, Whole.End).Kind == tok::hash ||
      C.Text.conditionsAt(Whole.File, Whole.Begin) !=
          C.Text.conditionsAt(Whole.File, Whole.End))
    refuse(format("the expression on line {0} goes on under an #if",
                  C.Text.locate(S->getBeginLoc()).Line));
  return Whole;
}

/// Whether the #if right behind \p Statement starts with `else`.
static bool hasOptionalElse(const Span &Statement, Source &Text) {
  const std::string &File = Statement.File;
  Source::Word Next = Text.wordAt(File, Statement.End);
  if (Next.Kind != tok::hash)
    return false;
  while (Next.Kind == tok::hash)
    Next = Text.wordAt(File, Text.endOfDirective(File, Next.Offset));
  return Next.Text == "else";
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
  if (!Spelled.ends_with(";") && !isa<CompoundStmt>(Last)) {
    Source::Word Next = C.Text.wordAt(Whole.File, Whole.End);
    if (Next.Kind == tok::semi)
      Whole.End = Next.end();
    else
      refuse("a macro ends the statement");
  }
  if (!refused() && !isa<Expr, CompoundStmt, DeclStmt>(S) &&
      hasOptionalElse(Whole, C.Text))
    refuse("another build continues the statement with an else");
  return Whole;
}

/// Whether the declaration \p Whole may begin in the #if that ends above it.
static bool followsOpenBranch(const Span &Whole, const Program &P) {
  Source &Text = P.source();
  ArrayRef<Source::Word> Above = Text.words({Whole.File, 0, Whole.Begin});
  while (
      !Above.empty() &&
      Text.wordAt(Whole.File, Text.lineStart(Whole.File, Above.back().Offset))
              .Kind == tok::hash)
    Above = Above.drop_back();
  return !Above.empty() && !StringRef(";{}").contains(Above.back().Text) &&
         Text.conditionsAt(Whole.File, Above.back().Offset) !=
             Text.conditionsAt(Whole.File, Whole.Begin) &&
         !Text.text({Whole.File, 0,
                     Text.lineStart(Whole.File, Above.back().Offset)})
              .rtrim()
              .ends_with("\\");
}

Span Rewrite::declaration(const DeclContext *Scope, const Decl *D) {
  Span Whole = extentIn(Scope, D, C.Text);
  if (followsOpenBranch(Whole, C.P))
    refuse(
        format("the declaration on line {0} may begin under the #if above it",
               C.Text.locate(D->getLocation()).Line));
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

void Rewrite::unroll(const Span &For, const FunctionDecl *In,
                     StringRef Factor) {
  // The host's compiler warns of the pragma, and never sees device code.
  bool IsSeenByHost = true;
  for (const DeclContext *Scope = In; Scope; Scope = Scope->getParent())
    if (const auto *F = dyn_cast<FunctionDecl>(Scope))
      IsSeenByHost &= runsOnHost(F);
  insertLinesInPlace(
      For,
      format(IsSeenByHost ? "#ifdef __CUDA_ARCH__\n#pragma unroll{0}\n#endif"
                          : "#pragma unroll{0}",
             Factor),
      9);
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
  auto Paren = C.Text.wordBefore(File, Whole.Begin);
  if (!Paren)
    return refuse("the loop's body starts an included file");
  unsigned Header = Paren->end();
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

} // namespace regfix
