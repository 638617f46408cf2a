//===- ConstantSymbol.cpp - The reads of a symbol and its copies ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConstantSymbol.h"
#include "../MemoryPaths.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

/// Whether \p Count, which is the size of \p Symbol, is that in every build.
static bool followsSize(const Expr *Count, const VarDecl *Symbol,
                        const Program &P) {
  const auto *Size =
      dyn_cast<UnaryExprOrTypeTraitExpr>(Count->IgnoreParenImpCasts());
  if (!Size)
    return !P.variation().ofValue(Count);
  QualType Measured = Size->getTypeOfArgument();
  const VarDecl *Object =
      Size->isArgumentType() ? nullptr : namedVariable(Size->getArgumentExpr());
  bool HasFixedExtents = !Measured->isArrayType() ||
                         (Object && !P.variation().ofSpelledType(Object));
  return !P.variation().ofValue(Size) || Measured->isPointerType() ||
         Object == Symbol ||
         (HasFixedExtents && !P.variation().ofAlias(Measured) &&
          P.context().hasSameUnqualifiedType(Measured, Symbol->getType()));
}

static void addCopy(ConstantSymbol &Symbol, const Reference &Ref, Rewrite &R) {
  const ASTContext &AST = R.C.AST;
  const Body &B = R.C.P.body(Ref.In);
  const Stmt *User = B.user(Ref.E);
  while (isa_and_nonnull<ImplicitCastExpr>(User))
    User = B.user(User);
  unsigned Line = R.C.Text.locate(Ref.E->getLocation()).Line;
  const auto *Copy = dyn_cast_or_null<CallExpr>(User);
  StringRef Name = libraryCallee(Copy, R.C.P);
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
      literalValue(Copy->getArg(3), R.C.P) != 0 ||
      constantValue(Copy->getArg(4), AST) != HostToDevice ||
      !isPure(Copy->getArg(1), R.C.P))
    R.refuse(format("line {0} does not copy all of it from the host", Line));
  if (!followsSize(Copy->getArg(2), Symbol.V, R.C.P))
    R.refuse(
        format("in another build, line {0} may copy only a part of it", Line));
  Symbol.Copies.push_back({Copy, Ref.In, Copy->getDirectCallee()});
}

static void addRead(ConstantSymbol &Symbol, const Reference &Ref, Rewrite &R) {
  const Body &B = R.C.P.body(Ref.In);
  const Stmt *Read = Ref.E;
  while (Read && !isLoad(Read))
    Read = B.user(Read);
  const Expr *Value =
      Read ? cast<CastExpr>(Read)->getSubExpr()->IgnoreParens() : nullptr;
  auto Where = Value ? placeOf(Value, R.C.P) : std::nullopt;
  if (!Where || Where->Root != Symbol.V || Ref.E->hasQualifier() ||
      runsOnHost(Ref.In))
    return R.refuse(format("on line {0}, it is not simply read in device code",
                           R.C.Text.locate(Ref.E->getLocation()).Line));
  // The parameter has to have the value's type, in every build.
  for (const Address::Step &Part : addressOf(Value).Steps)
    if (Part.Field &&
        (Part.Field->isBitField() ||
         !R.C.P.isCompiledWith(Part.Field->getLocation(),
                               Part.Field->getParent()->getLocation()) ||
         R.C.P.variation().ofSpelledType(Part.Field)))
      R.refuse(
          format("the type of its member '{0}' cannot be given to a parameter",
                 nameOf(Part.Field)));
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
  Known->Offset = constantOffset(addressOf(Value), R.C.P).value_or(0);
  Known->Reads.push_back({Value, Ref.In});
  Known->Functions.insert_range(R.C.P.reaching(Ref.In));
}

/// Whether \p Body may define a lambda or a class, which cannot see a parameter
/// as it saw a global.
static bool mayNestFunction(const Span &Body, Source &Text) {
  ArrayRef<Source::Word> Words = Text.words(Body);
  return llvm::any_of(llvm::zip(Words, Words.drop_front()), [](auto Pair) {
    auto &[Before, Word] = Pair;
    bool EndsOperand =
        Before.Text != "return" &&
        llvm::is_contained({tok::raw_identifier, tok::r_paren, tok::r_square},
                           Before.Kind);
    return (Word.Kind == tok::l_square && !EndsOperand) ||
           Word.Text == "struct" || Word.Text == "class";
  });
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
                  !mayNestFunction(Body, Text) &&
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
  if (V->getMostRecentDecl() != V || V->hasExternalStorage() || V->isInline() ||
      V->isStaticDataMember() || (Init && !isa<CXXConstructExpr>(Init)) ||
      !V->getType().isTrivialType(R.C.AST) ||
      V->getType().isVolatileQualified())
    R.refuse("it has an initialiser, or is declared for other files too");
  R.requireSameClass(V->getType());
  if (R.C.P.variation().ofSpelledType(V))
    R.refuse("its type depends on the build's macros");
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
  if (const Expr *Object = operandOf(UO_AddrOf, From))
    return Object;
  return From->getType()->isArrayType() ? From : nullptr;
}

/// Whether a path into a \p Symbol leads to the same bytes in a \p Source.
static bool haveSamePaths(QualType Source, QualType Symbol,
                          const ASTContext &AST) {
  const ArrayType *From = AST.getAsArrayType(Source),
                  *To = AST.getAsArrayType(Symbol);
  if (From && To) {
    Source = From->getElementType();
    Symbol = To->getElementType();
  }
  return AST.hasSameUnqualifiedType(Source, Symbol) ||
         (Source->isPointerType() && Symbol->isPointerType());
}

static Origins originsOf(const SymbolValue &Value, const ConstantSymbol &Symbol,
                         Rewrite &R) {
  const ASTContext &AST = R.C.AST;
  Origins All;
  for (const Call &Copy : Symbol.Copies) {
    const Expr *Object = copiedObject(Copy);
    auto From = Object ? placeOf(Object, R.C.P) : std::nullopt;
    if (From &&
        !R.C.P.skipped().firstIn(R.C.Text.extent(Object->getSourceRange())) &&
        haveSamePaths(Object->getType(), Symbol.V->getType(), AST))
      All.add(R.rely(
          originsOf(Place{From->Root, From->Path + Value.Where.Path}, R.C.P)));
    else
      All.Unknown = true;
  }
  return All;
}

std::string proveRestrict(llvm::MutableArrayRef<ConstantSymbol> Symbols,
                          StringRef NoAlias, Rewrite &R) {

  std::map<const SymbolValue *, std::string> Obstacles;
  std::vector<const VarDecl *> Listed;
  for (const ConstantSymbol &Symbol : Symbols)
    Listed.push_back(Symbol.V);
  FunctionSet Kernels;
  for (const ConstantSymbol &Symbol : Symbols)
    for (const SymbolValue &Value : Symbol.Values)
      Kernels.insert_range(llvm::make_filter_range(Value.Functions, isKernel));

  for (const FunctionDecl *Kernel : Kernels) {
    std::vector<MemoryPath> All;
    std::map<size_t, const SymbolValue *> ValueAt;
    for (const ConstantSymbol &Symbol : Symbols) {
      for (const SymbolValue &Value : Symbol.Values) {
        if (!Value.Type->isPointerType() || !Value.Functions.contains(Kernel))
          continue;
        ValueAt[All.size()] = &Value;
        All.push_back({Value.Name, originsOf(Value, Symbol, R),
                       !pointsToConst(Value.Type) &&
                           !llvm::all_of(Value.Reads, [&](const Site &Read) {
                             return isOnlyLoadedFrom(Read, R.C.P);
                           })});
        if (holdsPointer(Value.Type->getPointeeType()))
          All.push_back(
              {"the pointers behind " + Value.Name, {.Unknown = true}});
      }
    }
    addMemoryPaths(Kernel, Listed, R, All);
    for (auto [Index, Value] : ValueAt)
      if (std::string Obstacle =
              whyNotRestrict(All[Index], All, Kernel, NoAlias, R);
          !Obstacle.empty())
        Obstacles.try_emplace(Value, Obstacle);
  }

  std::string First;
  for (ConstantSymbol &Symbol : Symbols) {
    for (SymbolValue &Value : Symbol.Values) {
      Value.Restrict =
          Value.Type->isPointerType() && !Obstacles.contains(&Value);
      if (First.empty() && Obstacles.contains(&Value))
        First = Obstacles[&Value];
    }
  }

  return First;
}

} // namespace regfix
