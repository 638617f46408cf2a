//===- Unroll.cpp - Steps that make nvcc unroll a loop --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// for (i = 0; i < n; ++i) a[i]...
//   ->  #pragma unroll / for (i = 0; i < array_length(a); ++i)
//       { if (i >= n) break; a[i]... }

#include "DynamicIndex.h"
#include "regfix/Analysis/Accessors.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Rounding.h"

namespace regfix {

/// Whether the thread may leave \p S other than at its end.
static bool mayLeave(const Stmt *S, const Program &P) {
  return hasJump(S) || mayStopThread(S, P);
}

static bool isAlwaysAccessed(const Subscript &Element, const Stmt *Scope,
                             const Program &P);

/// Whether \p Branch always accesses the same `array[counter]` as \p Element.
static bool alsoAccesses(const Stmt *Branch, const Subscript &Element,
                         const Program &P) {
  const VarDecl *Array = namedVariable(Element.Base);
  const VarDecl *Counter = namedVariable(Element.Index);
  return Array && Counter && anyNode(Branch, [&](const Stmt *S) {
           auto Other = asElement(S, Element.In, P);
           return Other && P.body(Element.In).within(S, Branch) &&
                  namedVariable(Other->Base) == Array &&
                  Other->Member == Element.Member &&
                  namedVariable(Other->Index) == Counter &&
                  isAlwaysAccessed(*Other, Branch, P);
         });
}

/// Whether every pass through \p Scope reads or writes \p Element.
static bool isAlwaysAccessed(const Subscript &Element, const Stmt *Scope,
                             const Program &P) {
  const Body &B = P.body(Element.In);
  const Stmt *Node = Element.E;
  bool Accessed = false;
  for (const Stmt *Outer; Node != Scope; Node = Outer) {
    Outer = B.parent(Node);
    Accessed |= isLoad(Outer) || modifiedBy(Outer) == Node;
    if (!Accessed &&
        !isa<ParenExpr, ImplicitCastExpr, MemberExpr, ArraySubscriptExpr>(
            Outer))
      return false;
    // In `check(i) + a[i]`, the thread may end before the access.
    if (isa<Expr, DeclStmt>(Outer) &&
        llvm::any_of(Outer->children(), [&](const Stmt *Operand) {
          return Operand != Node && mayStopThread(Operand, P);
        }))
      return false;
    if (const auto *Block = dyn_cast<CompoundStmt>(Outer)) {
      for (const Stmt *Earlier : Block->body()) {
        if (Earlier == Node)
          break;
        if (mayLeave(Earlier, P))
          return false;
      }
    } else if (auto Inner = asCountedLoop(Outer, Element.In, P)) {
      auto Trips = Inner->firstAndLast(P.context());
      if (!Trips || Trips->first > Trips->second ||
          !literalValue(Inner->Start, P) ||
          P.variation().ofValue(Inner->bound()) ||
          mayStopThread(Inner->Loop->getInit(), P) ||
          Node != Inner->Loop->getBody())
        return false;
    } else if (const auto *Op = dyn_cast<BinaryOperator>(Outer);
               isa<IfStmt, ConditionalOperator>(Outer) ||
               (Op && Op->isLogicalOp())) {
      const auto *If = dyn_cast<IfStmt>(Outer);
      if (If && mayLeave(If->getInit(), P))
        return false;
      bool InBothBranches = If && Node == If->getThen() &&
                            !mayLeave(If->getCond(), P) &&
                            alsoAccesses(If->getElse(), Element, P);
      if (!InBothBranches &&
          Node != (If ? If->getCond() : *Outer->child_begin()))
        return false;
    } else if (!evaluatesAllOperands(Outer) &&
               !isa<DeclStmt, AttributedStmt>(Outer)) {
      return false;
    }
  }
  // Another build may leave the access out, or put a test in front of it.
  Source &Text = P.source();
  Span Whole = Text.extent(Scope->getSourceRange());
  Span Access = Text.extent(Element.E->getSourceRange());
  return Accessed && Whole.File == Access.File &&
         !Text.wordsThroughMacros({Whole.File, Whole.Begin, Access.End})
              .contains("assert") &&
         Text.conditionsAt(Whole.File, Whole.Begin) ==
             Text.conditionsAt(Whole.File, Access.Begin) &&
         !P.firstSkippedIn(Element.In, {Whole.File, Whole.Begin, Access.End});
}

/// For `Counter + 2`, 2.
static std::optional<int64_t>
offsetFrom(const Expr *Index, const VarDecl *Counter, const Program &P) {
  if (namedVariable(Index) == Counter)
    return 0;
  const auto *Op = dyn_cast<BinaryOperator>(Index->IgnoreParenImpCasts());
  if (!Op || !Op->isAdditiveOp() || namedVariable(Op->getLHS()) != Counter)
    return std::nullopt;
  auto Amount = literalValue(Op->getRHS(), P);
  return Amount && Op->getOpcode() == BO_Sub ? -*Amount : Amount;
}

/// The array of \p Element, as the header of \p Loop can name it; empty if the
/// element is reached through a pointer, or the name is not known there.
static std::string nameOfArray(const Subscript &Element, const ForStmt *Loop,
                               Rewrite &R) {
  const Program &P = R.C.P;
  std::string Path;
  const Expr *E = Element.Base->IgnoreParenImpCasts();
  if (Element.Member && canNameMember(Element))
    Path = "." + nameOf(Element.Member);
  else if (Element.Member || E->getType()->isPointerType())
    return "";
  auto RequireOneDeclaration = [&](const NamedDecl *D) {
    R.refuseFor(P.variation().otherDeclarationOf(D),
                format("another build declares '{0}' differently", nameOf(D)));
    R.intend(D);
  };
  for (;; E = E->IgnoreParenImpCasts()) {
    if (!isa<CXXThisExpr>(E) && P.variation().ofKind(E->getType()))
      R.refuse("another build or instantiation may have no array here");
    if (const auto *Row = dyn_cast<ArraySubscriptExpr>(E)) {
      Path.insert(0, "[0]");
      E = Row->getBase();
    } else if (const auto *Member = dyn_cast<MemberExpr>(E);
               Member && !Member->hasQualifier() &&
               Member->getMemberDecl()->getIdentifier()) {
      RequireOneDeclaration(Member->getMemberDecl());
      Path.insert(0, nameOf(Member->getMemberDecl()));
      if (Member->isImplicitAccess())
        return Path;
      Path.insert(0, Member->isArrow() ? "->" : ".");
      E = Member->getBase();
    } else {
      break;
    }
  }
  const VarDecl *Root = namedVariable(E);
  if (!Root || !Root->hasLocalStorage() ||
      P.body(Element.In).within(declarationOf(Root, P), Loop))
    return isa<CXXThisExpr>(E) ? "this" + Path : "";
  RequireOneDeclaration(Root);
  return nameOf(Root) + Path;
}

/// How often the innermost body under \p Outer would stand in one of its
/// passes, if the loops over local arrays in it ran to their extents too.
static uint64_t copiesInPass(const Dependence::EnclosingLoop &Outer,
                             const Program &P) {
  const Body &B = P.body(Outer.In);
  std::map<const Stmt *, uint64_t> Extents;
  for (const Stmt *Node : B.Nodes) {
    auto S = asElement(Node, Outer.In, P);
    const VarDecl *Array = S ? enclosingVariable(S->Base) : nullptr;
    if (!Array || !Array->hasLocalStorage() || !B.within(Node, Outer.Loop))
      continue;
    if (auto Size = extentOf(*S, P).estimate())
      for (const auto &Inner : dependenceOf(S->Index, Outer.In, P).Loops)
        if (!Inner.HasFixedTrips && Inner.In == Outer.In &&
            B.within(Inner.Loop, Outer.Loop->getBody()))
          Extents[Inner.Loop] = Size->Elements;
  }
  uint64_t Most = 1;
  for (const Stmt *Innermost : llvm::make_first_range(Extents)) {
    uint64_t Copies = 1;
    for (auto [Around, Elements] : Extents)
      Copies = llvm::SaturatingMultiply<uint64_t>(
          Copies, B.within(Innermost, Around) ? Elements : 1);
    Most = std::max(Most, Copies);
  }
  return Most;
}

/// Whether the pragmas above \p Loop, in any build, do more than unroll it.
static bool hasOtherPragma(const ForStmt *Loop, Source &Text) {
  Location For = Text.locate(Loop->getForLoc());
  auto Last = Text.wordBefore(For.File, For.Offset);
  // A pragma may stand above the #include.
  if (!Last)
    return true;
  if (llvm::StringSet<> Words = Text.wordsThroughMacros(
          {For.File, Text.lineStart(For.File, Last->Offset), Last->end()});
      Words.contains("_Pragma") && llvm::none_of(Words.keys(), [](StringRef W) {
        return W.contains("unroll");
      }))
    return true;
  for (StringRef Above =
           Text.text({For.File, 0, Text.lineStart(For.File, For.Offset)})
               .rtrim();
       ;) {
    auto [Rest, Line] = Above.rsplit('\n');
    if (!Line.ltrim().starts_with("#") && !Line.ltrim().starts_with("//"))
      return false;
    if (Line.ltrim().starts_with("#") && mentions(Line, "pragma") &&
        !Line.contains("unroll"))
      return true;
    Above = Rest.rtrim();
  }
}

/// \p Limit as a type that host compilers compare with \p Counter without a
/// warning.
static std::string withSignOf(const VarDecl *Counter, std::string Limit,
                              bool IsInt, const Program &P) {
  if (llvm::all_of(Limit, llvm::isDigit))
    return Limit;
  QualType T = Counter->getType();
  if (P.variation().ofType(Counter))
    return format("decltype(+{0})({1})", nameOf(Counter), Limit);
  if (T->isUnsignedIntegerType() && !P.context().isPromotableIntegerType(T))
    return format("unsigned({0})", Limit);
  return IsInt ? Limit : format("int({0})", Limit);
}

/// A pass beyond the end of an array that every pass accesses would be
/// undefined, so the loop can stop there.
static void boundByExtent(const Dependence::EnclosingLoop &Loop,
                          CheckContext &C, Rewrite &R) {
  auto Start = constantValue(Loop.Start, C.AST);
  // From `i = first`, the passes are `i - first`, which start at 0.
  bool IsRelative = !Start && namedVariable(Loop.Start);
  Start = IsRelative ? 0 : Start;
  auto OffsetOf = [&](const Expr *Index) -> std::optional<int64_t> {
    if (!IsRelative)
      return offsetFrom(Index, Loop.Counter, C.P);
    return countsPasses(Index, Loop, Loop.In, C.P) ? std::optional(0)
                                                   : std::nullopt;
  };
  if (hasOtherPragma(Loop.Loop, C.Text))
    return R.refuse("the loop has a pragma that may forbid a break");
  BinaryOperatorKind Op = Loop.Test->getOpcode();
  if (!Start || Loop.Step != 1 || (Op != BO_LT && Op != BO_LE) ||
      !Loop.bound()->getType()->isRealType() || !isPure(Loop.bound(), C.P) ||
      (*Start < 0 && Loop.bound()->getType()->isUnsignedIntegerType()))
    return R.refuse("the loop does not count up by one from a constant");

  std::optional<int64_t> End;
  const Stmt *Bounding = nullptr;
  const Body &B = C.P.body(Loop.In);
  for (const Stmt *Node : B.Nodes) {
    auto S = asElement(Node, Loop.In, C.P);
    auto Offset = S ? OffsetOf(S->Index) : std::nullopt;
    // A macro may come to stand for another index.
    if (!Offset || !B.within(Node, Loop.Loop->getBody()) ||
        runsOtherCode(S->Index, C.P) ||
        !isAlwaysAccessed(*S, Loop.Loop->getBody(), C.P))
      continue;
    auto Size = extentOf(*S, C.P).estimate();
    if (!Size || Size->Elements < 2 ||
        Size->Elements > C.numberOption("MaxElements") ||
        !isThreadPrivate({S->Base, S->In}, C.P).estimate())
      continue;
    int64_t Bound = static_cast<int64_t>(Size->Elements) - *Offset;
    if (End && *End <= Bound)
      continue;
    End = Bound;
    Bounding = Node;
  }
  if (!End || *End <= std::max<int64_t>(*Start, 0) || *End > 127)
    return R.refuse("no array bounds the loop");

  // cicc takes minutes over such nests, and the code budget would reject them.
  constexpr uint64_t MostCopies = 255;
  if (copiesInPass(Loop, C.P) > MostCopies / *End)
    return R.refuse("the nest is too large to unroll");
  Subscript Element = *asElement(Bounding, Loop.In, C.P);
  Extent Size = *R.rely(extentOf(Element, C.P));
  int64_t Offset = static_cast<int64_t>(Size.Elements) - *End;
  R.refuseFor(C.P.skipped().firstIn(C.Text.extent(Element.E->getSourceRange())),
              "another build may access something else");
  if (isa<CXXOperatorCallExpr>(Element.E) &&
      C.P.variation().ofKind(Element.Base->IgnoreParenImpCasts()->getType()))
    R.refuse("another build or instantiation may have another operator[]");
  std::string Array = nameOfArray(Element, Loop.Loop, R);
  // A pointer has no size, so a new caller may pass a longer array. One more
  // pass tests for that.
  bool IsTested = Array.empty();
  std::string Limit =
      IsTested ? R.constant(*Start < 0 ? nullptr : Size.Declared, Size.Elements,
                            Size.VariesWithBuild, Element.In, Element.E)
               : format("array_length({0})", Array);
  // Unlike sizeof, the helper does not compile once the array is a pointer.
  if (!IsTested)
    R.needHelper(
        {"array_length",
         !Element.Member && isa<CXXOperatorCallExpr>(Element.E) ? "_STD" : ""},
        Loop.In);
  promiseSameSubscript(Element, R);
  if (runsOtherCode(Loop.bound(), C.P)) {
    R.declare(RestsOnPromise);
    R.assume("the loop's bound gets no side effect, since its last test may be "
             "left out");
  }
  // From another start, or in other steps, the loop could skip its test.
  if (IsTested &&
      (Loop.StepVaries || (!IsRelative && C.P.variation().ofValue(Loop.Start))))
    R.refuse("another build or instantiation may count from another start, or "
             "in other steps");
  if (runsOnHost(Loop.In))
    Limit = withSignOf(Loop.Counter, Limit, /*IsInt=*/!IsTested, C.P);
  if (Offset != 0)
    Limit += format(" {0} {1}", Offset < 0 ? '+' : '-', std::abs(Offset));
  R.intend(Loop.Counter);
  Span Sign = R.span(Loop.Test->getOperatorLoc()), Bound = R.span(Loop.bound());
  std::string First;
  if (IsRelative) {
    R.intend(namedVariable(Loop.Start));
    First = format("- {0} ", nameOf(namedVariable(Loop.Start)));
  }
  R.replace(Sign, First + (IsTested ? "<=" : "<"));
  R.replace(Bound, Limit);
  // A bound that is NaN ends the loop too, and another build may have one.
  std::string Exit =
      Loop.bound()->getType()->isIntegerType() &&
              !anyNode(Loop.bound(),
                       [&](const Stmt *S) {
                         return isa<Expr>(S) &&
                                C.P.variation().ofType(cast<Expr>(S));
                       })
          ? format("if ({0} {1} {2}) break;", nameOf(Loop.Counter),
                   Op == BO_LT ? ">=" : ">", C.Text.text(Bound))
          : format("if (!({0} {1} {2})) break;", nameOf(Loop.Counter),
                   Loop.Test->getOpcodeStr(), C.Text.text(Bound));
  if (IsTested) {
    Exit +=
        format(" else if ({0} {1}== {2}) {3}();", nameOf(Loop.Counter), First,
               Limit, runsOnHost(Loop.In) ? "stop_program" : "__trap");
    if (runsOnHost(Loop.In))
      R.needHelper({"stop_program"}, Loop.In);
    R.guard(format("an index beyond the array's {0} stops the kernel",
                   counted(Size.Elements, "element")));
  }
  R.prependTo(Loop.Loop->getBody(), Exit);
}

Rewrite unrollStep(const RangeLoop &Loop, CheckContext &C) {
  Rewrite R(C, "");
  SourceLocation For = Loop.Loop->getForLoc();
  if (For.isMacroID() ||
      isa_and_nonnull<AttributedStmt>(C.P.body(Loop.In).parent(Loop.Loop)))
    return R;
  R.step(For, Loop.In);
  R.declare(Unrolls);
  R.serves({Loop.Loop->getRangeInit(), Loop.In});
  for (const Reference &Ref : C.P.referencesTo(Loop.Loop->getLoopVariable()))
    R.serves({Ref.E, Ref.In});
  R.unroll(R.span(For), Loop.In);
  return R;
}

Rewrite unrollStep(const Dependence::EnclosingLoop &Loop,
                   const Subscript &Served, bool OverrideTuning,
                   CheckContext &C) {
  constexpr int64_t MostTrips = 256;
  const auto *Pragmas =
      dyn_cast_or_null<AttributedStmt>(C.P.body(Loop.In).parent(Loop.Loop));
  const auto *Hint =
      Pragmas ? getSpecificAttr<LoopHintAttr>(Pragmas->getAttrs()) : nullptr;
  bool UnrollsInFull = Hint && Hint->getOption() == LoopHintAttr::Unroll &&
                       Hint->getState() != LoopHintAttr::Disable;
  Rewrite R(C, "");
  if (UnrollsInFull && Loop.HasFixedTrips)
    return R;

  R.step(Loop.Loop->getForLoc(), Loop.In);
  R.serves(Served);
  R.declare(Unrolls);
  if (unrollingMayRound(Loop.Loop, Loop.In, C.P, C.Traits.FastMath))
    R.need(AllowNumerics);
  Span For = R.span(Loop.Loop->getForLoc());
  if (Loop.Loop->getForLoc().isMacroID())
    R.refuse("the loop is spelled in a macro");
  if (auto Trips = Loop.firstAndLast(C.AST);
      Trips && Trips->second - Trips->first >= MostTrips)
    R.refuse("the loop is too long to unroll");
  if (!Loop.HasFixedTrips)
    boundByExtent(Loop, C, R);
  if (R.refused() || UnrollsInFull)
    return R;
  if (!Pragmas) {
    R.unroll(For, Loop.In);
    return R;
  }
  unsigned Line =
      C.Text.lineStart(For.File, C.Text.lineStart(For.File, For.Begin) - 1);
  StringRef Pragma =
      C.Text.text({For.File, Line, For.Begin}).split('\n').first.rtrim();
  if (!OverrideTuning || !Pragma.contains("pragma") ||
      !Pragma.contains("unroll"))
    R.refuse("the loop has an unroll count of its own");
  else
    R.replace({For.File, Line + static_cast<unsigned>(Pragma.find("pragma")),
               Line + static_cast<unsigned>(Pragma.size())},
              "pragma unroll");
  return R;
}

} // namespace regfix
