//===- SelectChain.cpp - Steps that replace one subscript -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// x = a[i];   ->  x = select_at(a, i);
// a[i] = v;   ->  store_at(a, i, v);
// a[i] += v;  ->  update_at(a, i, [&](auto &element) { element += v; });
// The edits go between the operands, so that subscripts in them can have steps
// of their own, and each operand is still evaluated once.

#include "DynamicIndex.h"
#include "regfix/Analysis/Accessors.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Packing.h"
#include "regfix/Analysis/Ranges.h"
#include "regfix/Rewrite/CopyableBody.h"
#include "regfix/Rewrite/NvccFaults.h"

namespace regfix {
namespace {

enum class Operation : uint8_t { Select, Store, Update, Swap, Apply };
enum class Shape : uint8_t { Array, StdArray, Pointer, Matrix };

class Selector {
public:
  Selector(const Subscript &S, Technique How, StringRef BlockLimit,
           CheckContext &C, Rewrite &R)
      : Row(S), Last(S), How(How), BlockLimit(BlockLimit), R(R), C(C),
        B(C.P.body(S.In)) {}
  void run();

private:
  bool findShape();
  /// Turns `base[` into `helper(base, ` and returns the closing bracket.
  Span open(Operation What, const Span &Replaced = {});
  void store(const Stmt *Assignment, const Expr *Value);
  void update(const Expr *Change, const Expr *Value);
  void swap(const CallExpr *Swap);
  void requireIndependent(const Expr *Value);
  void requirePlainIndex(const Subscript &S);
  void requireOnePiece(const Stmt *Change);
  void requireWholeArray();
  Span bracketAfter(const Expr *E, tok::TokenKind Kind);

  /// The same, but for a matrix.
  Subscript Row, Last;
  Technique How;
  StringRef BlockLimit;
  Rewrite &R;
  CheckContext &C;
  const Body &B;
  Shape Of = Shape::Array;
  std::string ExplicitExtent;
  /// What turns an object with its own operator[] into its array.
  std::string BeforeBase, AfterBase;
};

} // namespace

static bool isSelectable(QualType T, const ASTContext &AST) {
  const auto *Class = T->getAsCXXRecordDecl();
  // A template may be a better match for a copy than the copy's own function.
  auto MayTakeCopy = [](const Decl *Member) {
    const auto *Template = dyn_cast<FunctionTemplateDecl>(Member);
    const FunctionDecl *F = Template ? Template->getTemplatedDecl() : nullptr;
    return F && F->getNumParams() != 0 &&
           (isa<CXXConstructorDecl>(F) ||
            F->getOverloadedOperator() == OO_Equal) &&
           F->getParamDecl(0)->getType()->isReferenceType() &&
           !F->getParamDecl(0)->getType()->getPointeeType().isConstQualified();
  };
  return !T.isVolatileQualified() &&
         !(Class && llvm::any_of(Class->decls(), MayTakeCopy)) &&
         (T->isScalarType() || (Class && T.isTriviallyCopyableType(AST) &&
                                Class->hasSimpleCopyAssignment() &&
                                Class->hasSimpleCopyConstructor()));
}

/// A __restrict__ pointer into \p V, in a function that can reach \p V in
/// another way too. Each way must then keep to its own elements.
static const VarDecl *restrictedPart(const VarDecl *V, const Program &P) {
  const auto &Aliases = usesOf(V, P).Aliases;
  for (const VarDecl *Alias : Aliases) {
    const FunctionDecl *In = ownerOf(Alias);
    if (Alias->getType().isRestrictQualified() &&
        (In == ownerOf(V) || isa_and_nonnull<CXXMethodDecl>(In) ||
         llvm::any_of(Aliases, [&](const VarDecl *Other) {
           return Other != Alias && isa<ParmVarDecl>(Other) &&
                  ownerOf(Other) == In;
         })))
      return Alias;
  }
  return nullptr;
}

/// A helper touches every element of each array that the subscript may reach.
void Selector::requireWholeArray() {
  auto Require = [&](const VarDecl *V) {
    if (const VarDecl *Part = restrictedPart(V, C.P))
      R.refuse(
          format("'{0}' is __restrict__, and may stand for a part of '{1}'",
                 nameOf(Part), nameOf(V)));
  };
  if (const VarDecl *Root = enclosingVariable(Row.Base->IgnoreParenImpCasts());
      Root && Of != Shape::Pointer && !Root->getType()->isReferenceType())
    return Require(Root);
  for (const FunctionDecl *F : C.P.reaching(Row.In))
    for (const VarDecl *V : C.P.body(F).Locals)
      if (!V->getType()->isScalarType() &&
          llvm::any_of(usesOf(V, C.P).Subscripts,
                       [&](const Subscript &S) { return S.E == Row.E; }))
        Require(V);
}

bool Selector::findShape() {
  auto Size = R.rely(extentOf(Row, C.P));
  const Expr *Base = Row.Base->IgnoreParenImpCasts();
  if (!Size || Size->Elements > C.numberOption("MaxElements"))
    R.refuse("a pointer to it may also lead into arrays of other sizes");
  else if (Row.Member && canNameMember(Row))
    AfterBase = "." + nameOf(Row.Member);
  else if (!Row.Member && isa<CXXOperatorCallExpr>(Row.E))
    Of = Shape::StdArray;
  else if (!Base->getType()->isArrayType()) {
    if (Row.Member && !Row.E->getType()->isScalarType())
      R.refuse("its array is private, and has elements that are no scalars");
    if (Row.Member && !hasOneIndexType(Row))
      R.refuse("its array is private, and it has another operator[]");
    BeforeBase = Row.Member ? "&" : "";
    AfterBase = Row.Member ? "[0]" : "";
    Of = Shape::Pointer;
    R.guard(format("an index beyond the array's {0} stops the kernel",
                   counted(Size->Elements, "element")));
    ExplicitExtent = R.constant(Size->Declared, Size->Elements,
                                Size->VariesWithBuild, Row.In, Row.E);
  }
  if (auto Column = asSubscript(B.user(B.user(Row.E)), Row.In);
      Column && Row.E->getType()->isArrayType() && Of == Shape::Array) {
    Of = Shape::Matrix;
    Last = *Column;
    if (bytesOf(Row.Member ? Row.Member->getType() : Base->getType(), C.AST) >
        C.numberOption("MaxElements") * bytesOf(Last.E->getType(), C.AST))
      R.refuse("it is too large for registers (MaxElements)");
  }
  if (isa<CXXOperatorCallExpr>(Row.E) &&
      !isa<CXXThisExpr>(Base->IgnoreParenImpCasts()) &&
      C.P.variation().ofKind(Base->getType()))
    R.refuse("another build or instantiation may have another operator[]");
  R.refuseFor(C.P.skipped().firstIn(C.Text.extent(Last.E->getSourceRange())),
              "another build may access something else");
  if (const auto *Member = dyn_cast<MemberExpr>(Base);
      Member && !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()) &&
      C.P.variation().ofKind(Member->getBase()->getType().getCanonicalType()))
    R.refuse("another build or instantiation may have no array here");
  // Another declaration that is spelled out gets the helper that fits it.
  if (const VarDecl *Root = enclosingVariable(Base);
      Root &&
      (Root->getLocation().isMacroID() ||
       Root->getType()->getContainedAutoType()) &&
      C.P.variation().otherDeclarationOf(Root))
    R.refuse("another build or instantiation may have no array here");
  if (const VarDecl *Root = enclosingVariable(Base);
      !Root || Root->getType()->isReferenceType())
    requireWorkingIsLocal(Last.E->getType(), Row.In, R);
  promiseSameSubscript(Row, R);
  requireWholeArray();
  requirePlainIndex(Row);
  requirePlainIndex(Last);
  if (isUnderaligned(Base) || (Row.Member && isUnderaligned(Row.Member)))
    R.refuse("it is a member of a packed class, and may not be aligned");
  // Host compilers let a union's members alias only where the union is named.
  if (runsOnHost(Row.In) && anyNode(Base, [](const Stmt *S) {
        const auto *Member = dyn_cast<MemberExpr>(S);
        const auto *Field =
            Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
        return Field && Field->getParent()->isUnion();
      }))
    R.refuse("it is a member of a union, in code that also runs on the host");
  if (!isSelectable(Last.E->getType(), C.AST))
    R.refuse("its elements cannot be copied freely");
  R.requireSameClass(Last.E->getType());
  R.requireIntact(Row.In);
  return !R.refused();
}

void Selector::requirePlainIndex(const Subscript &S) {
  const Expr *Written = S.Index->IgnoreUnlessSpelledInSource();
  if (isConvertedObject(S.Index))
    R.refuse("an index is an object that converts to a number");
  else if (bytesOf(Written->getType(), C.AST) >
               bytesOf(S.Index->getType(), C.AST) &&
           S.Member && localRangeOf(Written, S.In, C.P).magnitude() > INT32_MAX)
    R.refuse("its operator[] may cut off the high bits of an index");
}

Span Selector::bracketAfter(const Expr *E, tok::TokenKind Kind) {
  Span Operand = R.span(E);
  Source::Word Next = C.Text.wordAt(Operand.File, Operand.End);
  const auto *Comma = dyn_cast<BinaryOperator>(E->IgnoreImpCasts());
  if (Next.Kind != Kind || (Comma && Comma->isCommaOp()))
    R.refuse("a subscript is spelled in a macro, or in an unusual way");
  return {Operand.File, Next.Offset, Next.end()};
}

Span Selector::open(Operation What, const Span &Replaced) {
  static constexpr StringRef Verbs[] = {"select", "store", "update", "swap",
                                        "apply"},
                             Overloads[] = {"", "_STD", "_POINTER", "_2D"};
  bool Shifts = How == Technique::Shifts && Of != Shape::Matrix &&
                !C.P.variation().ofType(Last.E) && What != Operation::Swap;
  std::string Name =
      Verbs[static_cast<size_t>(What)].str() + (Shifts ? "_byte" : "_at");
  Strings Arguments;
  if (!BlockLimit.empty()) {
    Name.insert(0, "fast_");
    Arguments.push_back(BlockLimit.str());
  }
  if (!ExplicitExtent.empty())
    Arguments.push_back(ExplicitExtent);
  R.needHelper({Name, Overloads[static_cast<size_t>(Of)]}, Row.In);
  if (!Arguments.empty())
    Name += format("<{0}>", llvm::join(Arguments, ", "));
  std::string Call = Name + "(" + BeforeBase;
  Span Base = R.span(Row.Base);
  if (Replaced.File.empty())
    R.insertBefore(Base, Call, 4);
  else
    R.replace({Base.File, Replaced.Begin, Base.Begin}, Call);
  // The order keeps two helpers for one subscript from sharing this edit.
  R.replace(bracketAfter(Row.Base, tok::l_square), AfterBase + ", ",
            BlockLimit.empty() ? 0 : 1);
  Span Close = bracketAfter(Row.Index, tok::r_square);
  if (Of != Shape::Matrix)
    return Close;
  R.replace({Close.File, Close.Begin, bracketAfter(Row.E, tok::l_square).End},
            ", ");
  return bracketAfter(Last.Index, tok::r_square);
}

/// Whether \p Caller hands other code a way to change what \p Other reads. A
/// later edit may make use of that.
static bool lendsPartOf(const Expr *Caller, const Expr *Other, const Body &B,
                        const Program &P) {
  auto MayWrite = [&](const Call &Site) {
    return P.isOwn(Site.Callee) && B.within(Site.E, Caller) &&
           !(isa<CXXMethodDecl>(Site.Callee) &&
             (cast<CXXMethodDecl>(Site.Callee)->isConst() ||
              subscriptedMemberOf(Site.Callee, P)));
  };
  auto MayWriteMember = [&](const Call &Site) {
    return MayWrite(Site) && anyNode(Site.E, [&](const Stmt *S) {
             // It is handed on, unless only a member of it is loaded.
             const auto *Member = dyn_cast_or_null<MemberExpr>(B.parent(S));
             return isa<CXXThisExpr>(S) &&
                    !(Member && isLoad(B.parent(Member)));
           });
  };
  return (anyNode(Other, llvm::IsaPred<CXXThisExpr>) &&
          llvm::any_of(B.Calls, MayWriteMember)) ||
         anyVariable(Other, [&](const VarDecl *V) {
           const Uses &U = usesOf(V, P);
           return isAutomatic(V) && U.NeedsNonConst &&
                  llvm::any_of(U.Calls, MayWrite);
         });
}

/// A call evaluates its arguments in no fixed order.
void Selector::requireIndependent(const Expr *Value) {
  std::vector<const Expr *> Operands = {Row.Index};
  if (Of == Shape::Matrix)
    Operands.push_back(Last.Index);
  if (Value)
    Operands.push_back(Value);
  // A base that loads nothing is the same array at any time.
  if (anyNode(Row.Base, isLoad))
    Operands.push_back(Row.Base);
  auto MayChangeOther = [&](const Expr *E) {
    return llvm::any_of(Operands, [&](const Expr *Other) {
      return Other != E && lendsPartOf(E, Other, B, C.P);
    });
  };
  if (!isPure(Row.Base, C.P) || !canReorder(Operands, C.P) ||
      llvm::any_of(Operands, MayChangeOther) ||
      llvm::count_if(Operands,
                     [&](const Expr *E) { return runsOtherCode(E, C.P); }) > 1)
    R.refuseUnproved(format("on line {0}, the order of side effects matters",
                            C.Text.locate(Row.E->getExprLoc()).Line));
}

/// The call takes the place of all of \p Change, so no macro may hold a part.
void Selector::requireOnePiece(const Stmt *Change) {
  const SourceManager &SM = C.AST.getSourceManager();
  auto Around = [&](SourceLocation Loc) {
    return Loc.isMacroID() ? SM.getExpansionLoc(Loc) : SourceLocation();
  };
  SourceLocation OfBracket = Around(Last.E->getEndLoc());
  if (OfBracket.isValid() && OfBracket != Around(Change->getEndLoc()))
    R.refuse(
        "the element is an argument of a macro, and the assignment is not");
}

void Selector::store(const Stmt *Assignment, const Expr *Value) {
  requireOnePiece(Assignment);
  requireIndependent(Value);
  Span Close = open(Operation::Store), Spelled = R.span(Value);
  R.replace({Close.File, Close.Begin, Spelled.Begin}, ", ");
  R.insertAfter(R.span(Assignment), ")", 6);
}

void Selector::update(const Expr *Change, const Expr *Value) {
  requireOnePiece(Change);
  requireIndependent(Value);
  // The helper holds a copy of the element while the value is computed.
  const VarDecl *Root = enclosingVariable(Row.E);
  bool MayReachArray =
      Value && (!Root || Root->getType()->isReferenceType() ||
                !usesOf(Root, C.P).isPrivate() || refersTo(Value, Root));
  if (MayReachArray &&
      (!isPure(Value, C.P) || lendsPartOf(Value, Row.Base, B, C.P)))
    R.refuse("the value's side effects may reach the array");
  if (!C.AST.getLangOpts().CPlusPlus14 || unknownControlFlow(Value) ||
      C.P.skipped().firstIn(C.Text.extent(Change->getSourceRange())) ||
      readsFunctionName(Value) || anyNode(Value, [](const Stmt *S) {
        const auto *Ref = dyn_cast<DeclRefExpr>(S);
        return Ref && isa<BindingDecl>(Ref->getDecl());
      }))
    R.refuse("the update cannot stand in a lambda");
  // Only objects and enumerators can select other code there.
  if (anyNode(
          Value,
          [](const Stmt *S) {
            const auto *E = dyn_cast<Expr>(S);
            return E &&
                   E->getType()->getPointeeOrArrayElementType()->getAsTagDecl();
          }) ||
      Last.E->getType()->getAsTagDecl())
    requireSameAsTemplate(Row.In, R);
  const auto *Step = dyn_cast<UnaryOperator>(Change);
  Span Prefix =
      Step && Step->isPrefix() ? R.span(Step->getOperatorLoc()) : Span();
  if (R.span(Change).Begin !=
          (Prefix.File.empty() ? R.span(Row.E) : Prefix).Begin ||
      (Step && isa<ParenExpr>(Step->getSubExpr())))
    R.refuse("the element is in parentheses");
  std::string Element = R.freshName("element", Row.In);
  // One chain is several times faster than two, but it changes a copy of every
  // element, so the change must be defined for any value.
  const auto *Op = dyn_cast<BinaryOperator>(Change);
  QualType T = Last.E->getType();
  // A product that is computed ahead no longer fuses with the sum.
  const auto *Product =
      Value ? dyn_cast<BinaryOperator>(Value->IgnoreParenImpCasts()) : nullptr;
  bool IsFused = Product && Product->getOpcode() == BO_Mul &&
                 Product->getType()->isRealFloatingType();
  bool OneChain =
      How == Technique::SelectChain && Of != Shape::Matrix && !IsFused &&
      (T->isRealFloatingType() || T->isUnsignedIntegerType()) &&
      (!Op || llvm::is_contained({BO_AddAssign, BO_SubAssign, BO_OrAssign,
                                  BO_AndAssign, BO_XorAssign},
                                 Op->getOpcode())) &&
      (!Value ||
       (Op && !isConvertedObject(Value) && !isa<InitListExpr>(Value) &&
        Value->getType()->isRealFloatingType() == T->isRealFloatingType()));
  if (OneChain && Value &&
      !isa<IntegerLiteral, FloatingLiteral>(Value->IgnoreImpCasts())) {
    // The helper runs the change for each element, and a capture runs once.
    std::string Amount = R.freshName("amount", Row.In);
    Span Close = open(Operation::Apply);
    R.replace({Close.File, Close.Begin, R.span(Value).Begin},
              format(", [{0} = ", Amount));
    return R.insertAfter(R.span(Change),
                         format("](auto &{0}) {1} {0} {2} {3}; })", Element,
                                "{", Op->getOpcodeStr(), Amount),
                         6);
  }
  // With no capture, a later edit cannot easily repeat a side effect.
  R.replace(open(OneChain ? Operation::Apply : Operation::Update, Prefix),
            format(", [{3}](auto &{0}) {1} {2}{0}", Element, "{",
                   C.Text.text(Prefix), OneChain ? "" : "&"));
  R.insertAfter(R.span(Change), "; })", 6);
}

void Selector::swap(const CallExpr *Swap) {
  auto First = asSubscript(Swap->getArg(0), Row.In);
  auto Second = asSubscript(Swap->getArg(1), Row.In);
  if (!First || !Second || Row.Member || Of == Shape::Matrix ||
      !Last.E->getType()->isScalarType() || !namedVariable(First->Base) ||
      namedVariable(First->Base) != namedVariable(Second->Base) ||
      !canReorder({First->Index, Second->Index}, C.P))
    return R.refuse("an element is swapped with something else");
  Row = Last = *First;
  requirePlainIndex(*Second);
  Span Close = open(Operation::Swap, R.span(Swap));
  R.replace(
      {Close.File, Close.Begin, bracketAfter(Second->Base, tok::l_square).End},
      ", ");
  R.replace(bracketAfter(Second->Index, tok::r_square), "");
}

void Selector::run() {
  R.step(Row.E->getExprLoc(), Row.In);
  R.serves(Row,
           /*MayBeMerged=*/dependenceOf(Row.Index, Row.In, C.P).needsRunTime());
  // The operand is not evaluated, and a call in it would change the answer.
  for (const Stmt *S = Row.E; S; S = B.parent(S))
    if (isa<CXXNoexceptExpr>(S))
      return;
  if (!findShape())
    return;
  const Expr *Part = Last.E;
  const Stmt *User = B.user(Part);
  while (const auto *Member = dyn_cast_or_null<MemberExpr>(User)) {
    if (!isa<FieldDecl>(Member->getMemberDecl()))
      break;
    Part = Member;
    User = B.user(Part);
  }
  const auto *Cast = dyn_cast_or_null<CastExpr>(User);
  const auto *Copy =
      dyn_cast_or_null<CXXConstructExpr>(Cast ? B.user(Cast) : User);
  const Stmt *Assigned = Cast ? B.user(Cast) : nullptr;
  if (isLoad(User) || (Copy && Copy->getConstructor()->isTrivial()) ||
      isReadThroughReference({Part, Row.In}, C.P) ||
      (isa_and_nonnull<CXXOperatorCallExpr>(Assigned) && modifiedBy(Assigned) &&
       modifiedBy(Assigned) != Cast)) {
    requireIndependent(nullptr);
    // The helper copies the element before the left side is evaluated.
    if (const Expr *Target =
            isa_and_nonnull<CXXOperatorCallExpr>(Assigned) && !isLoad(User)
                ? modifiedBy(Assigned)
                : nullptr;
        Target && !canReorder({Target, Last.E}, C.P))
      R.refuseUnproved(format("on line {0}, the order of side effects matters",
                              C.Text.locate(Row.E->getExprLoc()).Line));
    if (mayBindReference(Copy ? Copy : User, Row.In, C.P))
      R.refuse("another build may keep a reference to an element");
    // Another functor may take the element by a reference that it writes
    // through.
    const auto *Passed =
        dyn_cast_or_null<CXXOperatorCallExpr>(Cast ? B.user(Cast) : User);
    if (Passed && Passed->getOperator() == OO_Call &&
        C.P.variation().ofKind(
            Passed->getArg(0)->IgnoreParenImpCasts()->getType()) &&
        Row.In->isTemplateInstantiation())
      R.refuse(
          "an element is passed to a functor that depends on the template");
    if (const auto *Site =
            dyn_cast_or_null<CallExpr>(Cast ? B.user(Cast) : User);
        Site && Site->getDirectCallee() &&
        (C.P.variation().otherDeclarationOf(Site->getDirectCallee()) ||
         C.P.variation().ofCallee(Site)))
      R.refuse(
          "an element is passed to a function that another build replaces");
    return R.replace(open(Operation::Select), ")");
  }

  const auto *Change = dyn_cast_or_null<Expr>(User);
  if (isLibrarySwap(User, C.P))
    return swap(cast<CallExpr>(User));
  unsigned Line = C.Text.locate(Row.E->getExprLoc()).Line;
  if (!Change || !modifiedBy(Change) ||
      modifiedBy(Change)->IgnoreParens() != Part)
    return R.refuse(
        format("a reference to an element is kept on line {0}", Line));
  if (!B.isStatement(Change))
    return R.refuse(
        format("the result of the assignment on line {0} is used", Line));

  if (C.AST.getSourceManager().isMacroBodyExpansion(Change->getExprLoc()))
    return R.refuse(
        format("the operator on line {0} is spelled in a macro", Line));

  const auto *Op = dyn_cast<BinaryOperator>(Change);
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(Change);
  const Expr *Value = Op           ? Op->getRHS()
                      : Overloaded ? Overloaded->getArg(1)
                                   : nullptr;
  if (Op && Op->getOpcode() == BO_Assign && Op->getLHS() == Last.E &&
      Op->getType()->isArithmeticType() && !isa<InitListExpr>(Value) &&
      !isConvertedObject(Value) &&
      // Only as a literal is 0 a pointer too, which another instantiation may
      // hold.
      !(literalValue(Value, C.P) == 0 && Op->getType()->isIntegerType() &&
        C.P.variation().ofType(Last.E)))
    return store(Op, Value);
  update(Change, Value);
}

void promiseSameSubscript(const Subscript &S, Rewrite &R) {
  // A helper would take the length from the derived class's own arguments.
  if (!S.Member && isa<CXXOperatorCallExpr>(S.E) &&
      !R.C.AST.hasSameUnqualifiedType(S.Base->getType(),
                                      S.Base->IgnoreParenImpCasts()->getType()))
    R.refuse("its class derives from std::array");
  if (!S.Member || !R.C.P.isOwn(S.Member))
    return;
  R.declare(RestsOnPromise);
  R.assume(format("the operator[] of '{0}' goes on returning '{1}[index]'",
                  nameOf(S.Member->getParent()), nameOf(S.Member)));
}

Rewrite selectStep(const Subscript &S, Technique How, StringRef BlockLimit,
                   CheckContext &C) {
  Rewrite R(C, "");
  Selector(S, How, BlockLimit, C, R).run();
  return R;
}

} // namespace regfix
