//===- ConstantSymbol.cpp - A __constant__ variable on the host's side ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConstantSymbol.h"
#include "regfix/Analysis/Loops.h"
#include "llvm/Support/Regex.h"

namespace regfix {

static void addCopy(ConstantSymbol &Symbol, const Reference &Ref, Rewrite &R) {
  const ASTContext &AST = R.C.AST;
  const Body &B = R.C.P.body(Ref.In);
  const Stmt *User = B.user(Ref.E);
  while (isa_and_nonnull<ImplicitCastExpr>(User))
    User = B.user(User);
  unsigned Line = R.C.Text.locate(Ref.E->getLocation()).Line;
  const auto *Copy = dyn_cast_or_null<CallExpr>(User);
  std::string Name =
      Copy && Copy->getDirectCallee() ? nameOf(Copy->getDirectCallee()) : "";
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

static void addRead(ConstantSymbol &Symbol, const Reference &Ref, Rewrite &R) {
  const Body &B = R.C.P.body(Ref.In);
  const Stmt *Read = Ref.E;
  for (; Read; Read = B.user(Read))
    if (const auto *Cast = dyn_cast<CastExpr>(Read);
        Cast && Cast->getCastKind() == CK_LValueToRValue)
      break;
  const Expr *Value =
      Read ? cast<CastExpr>(Read)->getSubExpr()->IgnoreParens() : nullptr;
  auto Where = Value ? placeOf(Value, R.C.AST) : std::nullopt;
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
  Known->Reads.push_back({Value, Ref.In});
  Known->Functions.insert_range(R.C.P.reaching(Ref.In));
}

ConstantSymbol describeSymbol(const VarDecl *V, Rewrite &R) {
  ConstantSymbol Symbol{V};
  R.requireAllUsesSeen(V);
  R.close(V);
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

/// Whether \p Object can stand for \p Symbol without a cast.
static bool fits(const Expr *Object, const VarDecl *Symbol,
                 const ASTContext &AST) {
  QualType From = Object->getType(), To = Symbol->getType();
  return AST.hasSameUnqualifiedType(From, To) ||
         (From->isPointerType() && To->isPointerType() &&
          AST.hasSameType(From->getPointeeType().withConst(),
                          To->getPointeeType()));
}

/// The variable that the only copy takes, if all \p Launches follow that copy
/// in its block and the variable keeps its value up to them.
static const VarDecl *stableSource(const ConstantSymbol &Symbol,
                                   ArrayRef<Call> Launches,
                                   const Stmt *Statement, const Program &P) {
  const Call &Copy = Symbol.Copies.front();
  const Body &B = P.body(Copy.Caller);
  const Expr *Object = copiedObject(Copy);
  const VarDecl *V = namedVariable(Object);
  const auto *Block = dyn_cast_or_null<CompoundStmt>(B.parent(Statement));
  if (Symbol.Copies.size() != 1 || !V || !Block || !V->hasLocalStorage() ||
      V->getType()->isReferenceType() || ownerOf(V) != Copy.Caller ||
      P.isRecursive(Copy.Caller) || !fits(Object, Symbol.V, P.context()) ||
      P.unseenUse(nameOf(V), Copy.Caller) ||
      anyNode(Block, llvm::IsaPred<LabelStmt, SwitchCase>) ||
      llvm::count_if(B.Locals, [&](auto *Other) {
        return nameOf(Other) == nameOf(V);
      }) > !isa<ParmVarDecl>(V))
    return nullptr;
  ArrayRef After(std::next(llvm::find(Block->body(), Statement)),
                 Block->body_end());
  auto Follows = [&](const Stmt *S) {
    return llvm::any_of(After,
                        [&](const Stmt *Later) { return B.within(S, Later); });
  };
  // Its address may go to cudaMalloc and the copy, but no further.
  OriginAnalysis Origins(P);
  bool OnlyRead = llvm::all_of(P.referencesTo(V), [&](const Reference &Ref) {
    const Stmt *User = B.user(Ref.E);
    const auto *Cast = dyn_cast_or_null<CastExpr>(User);
    if ((Cast && Cast->getCastKind() == CK_LValueToRValue) ||
        isa_and_nonnull<UnaryExprOrTypeTraitExpr>(User) ||
        B.within(Ref.E, Copy.E))
      return Ref.In == Copy.Caller;
    return Ref.In == Copy.Caller && !Follows(Ref.E) &&
           !Origins.ofPlace({V, ""}).Unknown;
  });
  return OnlyRead && V->getType()->isPointerType() &&
                 llvm::all_of(Launches,
                              [&](const Call &L) {
                                return L.Caller == Copy.Caller && Follows(L.E);
                              })
             ? V
             : nullptr;
}

/// The statement that does nothing but make \p Copy and check its result.
static const Stmt *statementOf(const Call &Copy, RewriteContext &C) {
  static const llvm::Regex Checking("check|safe|err|try|assert|call",
                                    llvm::Regex::IgnoreCase);
  const Body &B = C.P.body(Copy.Caller);
  auto Spelled = C.Text.span(Copy.E->getSourceRange());
  Span Whole = C.Text.extent(Copy.E->getSourceRange());
  if (!Copy.E->getBeginLoc().isMacroID())
    return B.isStatement(Copy.E) ? Copy.E : nullptr;
  ArrayRef<Source::Word> Words = C.Text.words(Whole);
  if (Words.size() < 4 || !Checking.match(Words[0].Text) ||
      (Spelled && (Words[2].Offset != Spelled->Begin ||
                   Words.drop_back().back().end() != Spelled->End)))
    return nullptr;
  const Stmt *S = Copy.E;
  while (B.parent(S) && C.Text.extent(B.parent(S)->getSourceRange()) == Whole)
    S = B.parent(S);
  return isa_and_nonnull<CompoundStmt>(B.parent(S)) && !isa<DeclStmt>(S) &&
                 llvm::count_if(
                     B.parent(S)->children(),
                     [&](const Stmt *Sibling) {
                       return C.Text.extent(Sibling->getSourceRange()) == Whole;
                     }) == 1
             ? S
             : nullptr;
}

static Span spanWithSemicolon(const Stmt *S, Source &Text) {
  Span Whole = Text.extent(S->getSourceRange());
  if (Source::Word Next = Text.wordAt(Whole.File, Whole.End);
      Next.Kind == tok::semi)
    Whole.End = Next.end();
  return Whole;
}

/// A symbol has one value for each GPU, is read when a launch runs, and its
/// copy waits for earlier launches. An argument has none of that.
static void requirePlainLaunches(const ConstantSymbol &Symbol,
                                 ArrayRef<Call> Launches, Rewrite &R) {
  const Program &P = R.C.P;
  auto Has = [&](StringRef Name) { return R.C.Text.spellingsOf(Name).size(); };
  bool UsesStreams = llvm::any_of(Launches, [&](const Call &L) {
    const Expr *Stream = L.launch()->getConfig()->getArg(3);
    return !isa<CXXDefaultArgExpr>(Stream) &&
           !Stream->IgnoreParenCasts()->isEvaluatable(R.C.AST);
  });
  if (Has("cudaStreamBeginCapture"))
    R.refuse("a launch may be captured into a graph");
  if (UsesStreams)
    R.closeName("cudaStreamBeginCapture");
  bool SetsDeviceInLoop =
      llvm::any_of(P.functions(), [&](const FunctionDecl *F) {
        return llvm::any_of(P.body(F).Calls, [&](const Call &C) {
          const Stmt *S = C.E;
          while (S && !loopBody(S))
            S = P.body(F).parent(S);
          return nameOf(C.Callee) == "cudaSetDevice" &&
                 (S || !C.arguments()[0]->isEvaluatable(R.C.AST)) &&
                 (S || !F->isMain());
        });
      });
  if (Has("cudaSetDevice") > 1 || SetsDeviceInLoop)
    R.refuse("the program may use several GPUs, each with a symbol of its own");
  const Call &First = Symbol.Copies.front();
  bool CopiesOnce =
      Symbol.Copies.size() == 1 && P.callsTo(First.Caller).size() <= 1;
  for (const Stmt *S = First.E; S; S = P.body(First.Caller).parent(S))
    CopiesOnce &= !loopBody(S) ||
                  (isa<DoStmt>(S) &&
                   constantValue(cast<DoStmt>(S)->getCond(), R.C.AST) == 0);
  if (!CopiesOnce &&
      (UsesStreams || Has("cudaMallocManaged") || Has("__managed__") ||
       Has("cudaHostAlloc") || Has("cudaMallocHost")))
    R.refuse("the host may rely on a copy to wait for earlier launches");
}

std::string replaceOnHost(const ConstantSymbol &Symbol, ArrayRef<Call> Launches,
                          Rewrite &R) {
  RewriteContext &C = R.C;
  requirePlainLaunches(Symbol, Launches, R);
  Span Name = R.span(Symbol.V->getLocation());
  Span Declared = extentIn(Symbol.V->getDeclContext(), Symbol.V, C.Text);
  Source::Word End = C.Text.wordAt(Declared.File, Declared.End);
  bool Alone = End.Kind == tok::semi &&
               llvm::none_of(C.P.globals(), [&](const VarDecl *Other) {
                 return Other != Symbol.V &&
                        Other->getBeginLoc() == Symbol.V->getBeginLoc();
               });
  if (Symbol.V->getLocation().isMacroID() ||
      !C.Text.startsLine(Declared.File, Declared.Begin))
    R.refuse("its declaration is spelled in a macro, or shares its line");
  // Where other names share the declaration, it stays for them.
  if (Alone)
    R.remove({Declared.File, Declared.Begin, End.end()});
  bool NamedElsewhere =
      llvm::any_of(C.P.referencesTo(Symbol.V), [&](const Reference &Ref) {
        return !runsOnDevice(Ref.In) &&
               llvm::none_of(Symbol.Copies, [&](const Call &Copy) {
                 return Copy.Caller == Ref.In &&
                        C.P.body(Ref.In).within(Ref.E, Copy.E);
               });
      });
  if (NamedElsewhere || C.Text.text(Declared).contains('{') ||
      (Symbol.V->getType()->getAsTagDecl() &&
       !Symbol.V->getType()->getAsTagDecl()->hasNameForLinkage()))
    R.refuse("its declaration or its size is needed elsewhere");

  const Stmt *Only = statementOf(Symbol.Copies.front(), C);
  if (const VarDecl *From =
          Only ? stableSource(Symbol, Launches, Only, C.P) : nullptr) {
    R.remove(spanWithSemicolon(Only, C.Text));
    return nameOf(From);
  }

  std::string Shadow = R.freshName("host_" + nameOf(Symbol.V)), Type;
  llvm::raw_string_ostream Out(Type);
  Symbol.V->getType().print(Out, C.AST.getPrintingPolicy(), Shadow);
  R.insertLinesInPlace(Declared, "static " + Type + ";");
  for (const DeclContext *Scope = Symbol.V->getDeclContext();
       const auto *Space = dyn_cast<NamespaceDecl>(Scope);
       Scope = Scope->getParent())
    if (!Space->isAnonymousNamespace())
      Shadow.insert(0, nameOf(Space) + "::");
  for (const Call &Copy : Symbol.Copies) {
    const Expr *Object = copiedObject(Copy);
    R.claim(Copy.Caller);
    auto From = C.Text.span(Copy.arguments()[1]->getSourceRange());
    std::string Assignment = Object && fits(Object, Symbol.V, C.AST) &&
                                     !Object->getType()->isArrayType()
                                 ? format("{0} = {1}", Shadow, R.text(Object))
                                 : format("memcpy(&{0}, {1}, sizeof {0})",
                                          Shadow, R.text(Copy.arguments()[1]));
    if (!From || refersTo(Copy.arguments()[1], Symbol.V))
      R.refuse("a copy is spelled in a macro");
    else if (const Stmt *S = statementOf(Copy, C))
      R.replace(spanWithSemicolon(S, C.Text), Assignment + ";");
    else
      R.replace(R.span(Copy.E), "(" + Assignment + ", cudaSuccess)");
  }
  return Shadow;
}

} // namespace regfix
