//===- HostSide.cpp - Replaces a symbol's copies --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A copy also waits for earlier work in the default stream, and the host may
// count on that. So the wait stays: it has the copy's type too, and fits
// whatever checks the result. The source is read after it, as the copy does.

#include "ConstantSymbol.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

constexpr StringRef Wait = "cudaStreamSynchronize(0)";

/// Whether \p Object can stand for \p Symbol without a cast.
static bool fits(const Expr *Object, const VarDecl *Symbol,
                 const ASTContext &AST) {
  QualType From = Object->getType(), To = Symbol->getType();
  // A template may be a better match than the assignment that copies bytes.
  const auto *Class = To->getAsCXXRecordDecl();
  if (Class && llvm::any_of(Class->decls(), [](const Decl *Member) {
        const FunctionDecl *F = Member->getAsFunction();
        return F && F->getOverloadedOperator() == OO_Equal && !F->isDefaulted();
      }))
    return false;
  return AST.hasSameUnqualifiedType(From, To) ||
         (From->isPointerType() && To->isPointerType() &&
          AST.hasSameType(From->getPointeeType().withConst(),
                          To->getPointeeType()));
}

/// The calls and other uses of the library's function \p Name.
static std::vector<const Expr *> usesOfLibrary(StringRef Name,
                                               const Program &P) {
  std::vector<const Expr *> Found;
  for (const NamedDecl *D : P.context().getTranslationUnitDecl()->lookup(
           &P.context().Idents.get(Name)))
    if (const auto *F = dyn_cast<FunctionDecl>(D))
      for (const Reference &Ref : P.referencesTo(F))
        Found.push_back(Ref.E);
  return Found;
}

/// Whether main() makes \p Reset once, and then runs none of the project's
/// code.
static bool endsProgram(const Call &Reset, const Program &P) {
  return isOnlyCallInMain(Reset, P) &&
         llvm::none_of(P.body(Reset.Caller).Nodes, [&](const Stmt *S) {
           const auto *Later = dyn_cast<CallExpr>(S);
           const auto *New = dyn_cast<CXXConstructExpr>(S);
           const FunctionDecl *Callee = Later ? Later->getDirectCallee()
                                        : New ? New->getConstructor()
                                              : nullptr;
           return (Later || New) &&
                  P.source().isBefore(Reset.E->getBeginLoc(),
                                      S->getBeginLoc()) &&
                  (!Callee || P.isOwn(Callee) ||
                   llvm::any_of(P.reachableFrom(representative(Callee)),
                                [&](auto *F) { return P.isOwn(F); }));
         });
}

/// A reset clears a symbol, but not the variable that takes its place.
static void requireNoReset(Rewrite &R) {
  const Program &P = R.C.P;
  for (StringRef Name : {"cudaDeviceReset", "cudaThreadExit",
                         "cuDevicePrimaryCtxReset", "cuCtxDestroy"}) {
    R.closeLibraryFunction(Name);
    size_t Last = 0;
    for (const FunctionDecl *F : P.functions())
      for (const Call &C : P.body(F).Calls)
        Last += libraryName(C.Callee, P) == Name && endsProgram(C, P);
    if (R.C.Text.spellingsOf(Name).size() > Last ||
        usesOfLibrary(Name, P).size() > Last)
      R.refuse("the program may reset the GPU, which clears the symbol");
  }
}

/// A symbol has one value for each GPU, and is read when a launch runs. An
/// argument has one for all, and is read when the launch is made or captured.
static void requirePlainLaunches(Rewrite &R) {
  const Program &P = R.C.P;
  auto IsUsed = [&](StringRef Name) {
    R.closeLibraryFunction(Name);
    return !R.C.Text.spellingsOf(Name).empty() ||
           !usesOfLibrary(Name, P).empty();
  };
  for (StringRef Name :
       {"cudaStreamBeginCapture", "cudaStreamBeginCaptureToGraph",
        "cuStreamBeginCapture", "cuStreamBeginCaptureToGraph"})
    if (IsUsed(Name))
      R.refuse("a launch may be captured into a graph");
  R.assume("no launch that gets these pointers is later captured into a graph, "
           "or sent to another GPU");
  // A copy to a symbol does not wait for a stream that is made with flags.
  bool MayHoldBack = mayWaitForLaterWork(P);
  for (StringRef Name :
       {"cudaStreamCreateWithFlags", "cudaStreamCreateWithPriority",
        "cuStreamCreate", "cuStreamCreateWithPriority", "cudaLaunchHostFunc",
        "cudaStreamAddCallback", "cuLaunchHostFunc", "cuStreamWaitValue32",
        "cuStreamWaitValue64", "cudaWaitExternalSemaphoresAsync"})
    MayHoldBack |= IsUsed(Name);
  if (MayHoldBack)
    R.refuse("the host may hold a launch back until it has set the symbol");

  bool MaySwitch = false;
  for (StringRef Name : {"cuCtxCreate", "cuCtxCreate_v3", "cuCtxCreate_v4",
                         "cuCtxSetCurrent", "cuCtxPushCurrent"})
    MaySwitch |= IsUsed(Name);
  constexpr StringRef SetDevice = "cudaSetDevice";
  size_t Uses = usesOfLibrary(SetDevice, P).size(), Harmless = 0, OfFirst = 0;
  for (const FunctionDecl *F : P.functions())
    for (const Call &C : P.body(F).Calls)
      if (libraryName(C.Callee, P) == SetDevice) {
        Harmless += isOnlyCallInMain(C, P) || passesZero(C, P);
        OfFirst += passesZero(C, P);
      }
  // Each thread of the host starts on the first GPU.
  bool HasThreads =
      !firstMentioned(
           {"<thread>", "<future>", "pthread_create", "omp parallel"}, P)
           .empty();
  MaySwitch |= OfFirst != Uses && HasThreads;
  R.closeLibraryFunction(
      SetDevice, {.OnceInMain = Uses == 0 && !HasThreads,
                  .PassingZero = OfFirst == Uses && (Uses != 0 || HasThreads)});
  if (MaySwitch || Harmless != Uses || P.skipped().naming(SetDevice))
    R.refuse("the program may use several GPUs, each with a symbol of its own");
}

static Span removeDeclaration(const ConstantSymbol &Symbol, Rewrite &R) {
  RewriteContext &C = R.C;
  R.span(Symbol.V->getLocation());
  Span Declared = R.declaration(Symbol.V->getDeclContext(), Symbol.V);
  Source::Word End = C.Text.wordAt(Declared.File, Declared.End);
  bool Alone = End.Kind == tok::semi &&
               llvm::none_of(C.P.globals(), [&](const VarDecl *Other) {
                 return Other != Symbol.V &&
                        Other->getBeginLoc() == Symbol.V->getBeginLoc();
               });
  if (Symbol.V->getLocation().isMacroID() ||
      !C.Text.startsLine(Declared.File, Declared.Begin))
    R.refuse("its declaration is spelled in a macro, or shares its line");
  // Beside other names it stays, under one that no later copy can reach by
  // mistake.
  if (Alone)
    R.remove({Declared.File, Declared.Begin, End.end()});
  else
    R.replace(R.span(Symbol.V->getLocation()),
              R.freshName(nameOf(Symbol.V) + "_unused"));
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
  return Declared;
}

/// Whether the statement before \p Copy, in \p Block, has waited already.
static bool followsWait(const Call &Copy, const CompoundStmt *Block,
                        const Program &P) {
  const auto *Own = llvm::find_if(Block->body(), [&](const Stmt *S) {
    return P.body(Copy.Caller).within(Copy.E, S);
  });
  const auto *Before =
      Own == Block->body_begin() ? nullptr : dyn_cast<Expr>(Own[-1]);
  const auto *Waiting =
      Before ? dyn_cast<CallExpr>(Before->IgnoreImplicit()) : nullptr;
  StringRef Name = libraryCallee(Waiting, P);
  if (!Waiting ||
      !P.isCompiledWith(Waiting->getBeginLoc(), Copy.E->getBeginLoc()) ||
      Waiting->getBeginLoc().isMacroID())
    return false;
  // A copy of nothing, or from the device's own memory, need not wait.
  return Name == "cudaDeviceSynchronize" ||
         (Name == "cudaMemcpyToSymbol" &&
          isa<UnaryExprOrTypeTraitExpr>(
              Waiting->getArg(2)->IgnoreParenImpCasts()) &&
          isa<CXXDefaultArgExpr>(Waiting->getArg(4)));
}

/// Puts \p Assignment and the wait in place of \p Copy.
static void replaceCopy(const Call &Copy, StringRef Assignment, Rewrite &R) {
  const Program &P = R.C.P;
  // A macro that quotes the call in its message then quotes the new one.
  auto Spelled = R.C.Text.spanEvenIfQuoted(Copy.E->getSourceRange());
  if (!Spelled ||
      !R.C.Text.spanEvenIfQuoted(Copy.arguments()[1]->getSourceRange()))
    return R.refuse("a copy is spelled in a macro");
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(P.body(Copy.Caller).user(Copy.E));
  if (!Block || Copy.E->getBeginLoc().isMacroID())
    return R.replace(*Spelled, format("({1}, {0}, {1})", Assignment, Wait));
  Span Whole = R.statement(Copy.E);
  if (followsWait(Copy, Block, P))
    return R.replace(*Spelled, Assignment);
  std::string Break =
      R.C.Text.startsLine(Whole.File, Whole.Begin)
          ? "\n" + R.C.Text.indentation(Whole.File, Whole.Begin).str()
          : " ";
  R.replace(*Spelled, format("{0};{1}{2}", Wait, Break, Assignment));
}

std::string replaceOnHost(const ConstantSymbol &Symbol, Rewrite &R) {
  RewriteContext &C = R.C;
  requirePlainLaunches(R);
  requireNoReset(R);
  if (auto Tests = C.Text.spellingsOf("__CUDACC_RTC__"); !Tests.empty())
    R.refuseFor(
        Tests.front(),
        "NVRTC may compile this code, and takes no variable of the host");
  Span Declared = removeDeclaration(Symbol, R);
  std::string Shadow = R.freshName("host_" + nameOf(Symbol.V)), Type;
  llvm::raw_string_ostream Out(Type);
  Symbol.V->getType().print(Out, C.AST.getPrintingPolicy(), Shadow);
  R.insertLinesInPlace(
      Declared, format("{0}static {1};", R.maybeUnused(Declared.File), Type));
  for (const DeclContext *Scope = Symbol.V->getDeclContext();
       const auto *Space = dyn_cast<NamespaceDecl>(Scope);
       Scope = Scope->getParent())
    if (!Space->isAnonymousNamespace())
      Shadow.insert(0, nameOf(Space) + "::");
  auto TextOf = [&](const Expr *E) {
    return C.Text.text(
        C.Text.spanEvenIfQuoted(E->getSourceRange()).value_or(Span()));
  };
  for (const Call &Copy : Symbol.Copies) {
    const Expr *Object = copiedObject(Copy), *From = Copy.arguments()[1];
    R.claim(Copy.Caller);
    if (refersTo(From, Symbol.V))
      R.refuse("a copy names the symbol in its source");
    replaceCopy(
        Copy,
        Object && !TextOf(Object).empty() && fits(Object, Symbol.V, C.AST) &&
                !Object->getType()->isArrayType()
            ? format("{0} = {1}", Shadow, TextOf(Object))
            : format("memcpy(&{0}, {1}, sizeof {0})", Shadow, TextOf(From)),
        R);
  }
  return Shadow;
}

} // namespace regfix
