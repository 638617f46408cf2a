//===- ConstantSymbol.cpp - The reads of a symbol and its copies ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConstantSymbol.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

static void addCopy(ConstantSymbol &Symbol, const Reference &Ref, Rewrite &R) {
  const ASTContext &AST = R.C.AST;
  const Body &B = R.C.P.body(Ref.In);
  const Stmt *User = B.user(Ref.E);
  while (isa_and_nonnull<ImplicitCastExpr>(User))
    User = B.user(User);
  unsigned Line = R.C.Text.locate(Ref.E->getLocation()).Line;
  const auto *Copy = dyn_cast_or_null<CallExpr>(User);
  StringRef Name = Copy ? libraryName(Copy->getDirectCallee(), R.C.P) : "";
  if (Name == "cudaMemcpyToSymbolAsync")
    return R.refuse(format("the copy on line {0} is asynchronous", Line));
  if (Name != "cudaMemcpyToSymbol" ||
      namedVariable(Copy->getArg(0)) == nullptr ||
      Copy->getArg(0)->IgnoreParenImpCasts() != Ref.E ||
      Copy->getNumArgs() != 5 || !Copy->getDirectCallee()->getPrimaryTemplate())
    return R.refuse(
        format("on line {0}, the host uses it other than to copy to it", Line));
  constexpr int64_t HostToDevice = 1;
  if (constantValue(Copy->getArg(2), AST) !=
          bytesOf(Symbol.V->getType(), AST) ||
      constantValue(Copy->getArg(3), AST) != 0 ||
      constantValue(Copy->getArg(4), AST) != HostToDevice ||
      !isPure(Copy->getArg(1), R.C.P))
    R.refuse(format("line {0} does not copy all of it from the host", Line));
  Symbol.Copies.push_back({Copy, Ref.In, Copy->getDirectCallee()});
}

/// Of the part \p E, for which placeOf() has an answer.
static unsigned offsetOf(const Expr *E, const ASTContext &AST) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return offsetOf(Member->getBase(), AST) +
           AST.getFieldOffset(Member->getMemberDecl()) / AST.getCharWidth();
  const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
  return !Element ? 0
                  : offsetOf(Element->getBase(), AST) +
                        constantValue(Element->getIdx(), AST).value_or(0) *
                            bytesOf(E->getType(), AST);
}

static void addRead(ConstantSymbol &Symbol, const Reference &Ref, Rewrite &R) {
  const Body &B = R.C.P.body(Ref.In);
  const Stmt *Read = Ref.E;
  for (; Read; Read = B.user(Read))
    if (const auto *Cast = dyn_cast<CastExpr>(Read);
        Cast && Cast->getCastKind() == CK_LValueToRValue)
      break;
  const Expr *Value =
      Read ? cast<CastExpr>(Read)->getSubExpr()->IgnoreParens() : nullptr;
  auto Where = Value ? placeOf(Value, R.C.P) : std::nullopt;
  if (!Where || Where->Root != Symbol.V || Ref.E->hasQualifier() ||
      runsOnHost(Ref.In))
    return R.refuse(format("on line {0}, it is not simply read in device code",
                           R.C.Text.locate(Ref.E->getLocation()).Line));
  auto Known = llvm::find_if(
      Symbol.Values, [&](auto &Value) { return Value.Where == *Where; });
  if (Known == Symbol.Values.end()) {
    std::string Name = nameOf(Symbol.V);
    for (char Next : Where->Path)
      Name += isIdentifierChar(Next) ? std::string{Next}
              : Next == ']'          ? ""
                                     : "_";
    Known = Symbol.Values.insert(
        Known, {*Where,
                Value->getType().getUnqualifiedType(),
                Where->Path.empty() ? Name : R.freshName(Name),
                {},
                {}});
  }
  Known->Offset = offsetOf(Value, R.C.AST);
  Known->Reads.push_back({Value, Ref.In});
  Known->Functions.insert_range(R.C.P.reaching(Ref.In));
}

/// A plain pointer keeps its name as a parameter, so a function that gets it
/// may subscript it in a skipped branch too.
static bool keepsItsMeaning(const Location &Place, const VarDecl *V,
                            const Program &P) {
  Source &Text = P.source();
  return V->getType()->isPointerType() &&
         P.skipped().contains(Place.File, Place.Offset) &&
         llvm::any_of(P.referencesTo(V), [&](const Reference &Ref) {
           if (!Ref.In || runsOnHost(Ref.In) || !Ref.In->hasBody())
             return false;
           Span Body = Text.extent(Ref.In->getBody()->getSourceRange());
           return Body.contains(Place.File, Place.Offset) &&
                  !mentions(Text.text(Body), "define") &&
                  Text.words({Body.File, Body.Begin, Place.Offset})
                          .back()
                          .Kind != tok::coloncolon &&
                  Text.wordAt(Place.File, Place.Offset + nameOf(V).size())
                          .Kind == tok::l_square;
         });
}

ConstantSymbol describeSymbol(const VarDecl *V, Rewrite &R) {
  ConstantSymbol Symbol{V};
  R.requireAllUsesSeen(V, [&](const Location &Place) {
    return keepsItsMeaning(Place, V, R.C.P);
  });
  R.close(V);
  R.supersede(V);
  const Expr *Init = V->getInit();
  if (V->getMostRecentDecl() != V || V->hasExternalStorage() ||
      V->isStaticDataMember() || (Init && !isa<CXXConstructExpr>(Init)) ||
      !V->getType().isTrivialType(R.C.AST) ||
      V->getType().isVolatileQualified())
    R.refuse("it has an initialiser, or is declared for other files too");
  for (const Reference &Ref : R.C.P.referencesTo(V)) {
    if (!Ref.In)
      R.refuse("a global's initialiser names it");
    else if (isa_and_nonnull<UnaryExprOrTypeTraitExpr>(
                 R.C.P.body(Ref.In).user(Ref.E)) &&
             !runsOnDevice(Ref.In))
      continue;
    else if (runsOnDevice(Ref.In))
      addRead(Symbol, Ref, R);
    else
      addCopy(Symbol, Ref, R);
  }
  if (Symbol.Copies.empty() || Symbol.Values.empty())
    R.refuse("no copy to it, or no read of it, is in sight");
  return Symbol;
}

const Expr *copiedObject(const Call &Copy) {
  const Expr *From = Copy.arguments()[1]->IgnoreParenCasts();
  if (const auto *Op = dyn_cast<UnaryOperator>(From);
      Op && Op->getOpcode() == UO_AddrOf)
    return Op->getSubExpr();
  return From->getType()->isArrayType() ? From : nullptr;
}

} // namespace regfix
