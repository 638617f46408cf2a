//===- ConstantPointer.cpp - regfix-constant-pointer ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __constant__ float *c; k<<<...>>>()  ->  k(float *__restrict__ c) and
// k<<<...>>>(p), with the parameter passed down to each reader. It keeps the
// symbol's name, so the bodies stay as they are.

#include "../MemoryPaths.h"
#include "ConstantSymbol.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"
#include "llvm/ADT/MapVector.h"

using namespace clang::ast_matchers;

namespace regfix {

using Needs =
    llvm::MapVector<const FunctionDecl *, std::vector<const SymbolValue *>>;

/// Inserts \p Items ahead of \p Next, or else at the end of the list that ends
/// at \p Close.
static void insertInto(bool IsEmpty, const std::optional<Span> &Next,
                       SourceLocation Close, const Strings &Items, Rewrite &R) {
  std::string Text = llvm::join(Items, ", ");
  Span Paren = R.span(Close);
  if (R.refused())
    return;
  Source::Word Last =
      R.C.Text.wordBefore(Paren.File, Paren.Begin).value_or(Source::Word());
  if (Next)
    R.insertBefore(*Next, Text + ", ", -9);
  else if (IsEmpty && Last.Text == "void")
    R.replace({Paren.File, Last.Offset, Last.end()}, Text);
  else
    R.insertAfter({Paren.File, 0, Last.end()}, (IsEmpty ? "" : ", ") + Text, 9);
}

/// Whether a caller can hand \p F an address, which may come from the symbol
/// too. The proof of __restrict__ is only about the kernel.
static bool mayGetAddress(const FunctionDecl *F, const Program &P) {
  return !isKernel(F) &&
         (isa<CXXMethodDecl>(F) ||
          llvm::any_of(sharedVariables(F, P),
                       [](const VarDecl *V) {
                         return holdsPointer(V->getType()) ||
                                V->hasExternalStorage();
                       }) ||
          llvm::any_of(writtenAs(F)->parameters(), [](const ParmVarDecl *V) {
            return V->getType()->isDependentType() ||
                   V->getType()->isReferenceType() ||
                   holdsPointer(V->getType());
          }));
}

static std::string declare(const SymbolValue &Value, const FunctionDecl *F,
                           Rewrite &R) {
  // The types must be known where the function is first declared.
  QualType Named =
      Value.Type->isPointerType() ? Value.Type->getPointeeType() : Value.Type;
  bool IsLater = R.C.Text.isBefore(F->getFirstDecl()->getLocation(),
                                   Value.Where.Root->getLocation());
  if (!isa<BuiltinType>(Named.getTypePtr()) &&
      (IsLater ||
       !Value.Where.Root->getDeclContext()->Encloses(F->getDeclContext())))
    R.refuse(format("the type of '{0}' may not be known to '{1}'", Value.Name,
                    nameOf(F)));
  std::string Name =
      (Value.Restrict && !mayGetAddress(F, R.C.P) ? "__restrict__ " : "") +
      Value.Name;
  // A number, or a pointer to a class, takes its type from the member. After a
  // later change it would otherwise be converted without a word.
  const FieldDecl *Member = nullptr;
  for (const Address::Step &Part : addressOf(Value.Reads.front().E).Steps) {
    if (Part.Field &&
        isa<ClassTemplateSpecializationDecl>(Part.Field->getParent()))
      R.refuse(format("the type of '{0}' depends on a template", Value.Name));
    Member = Part.Field ? Part.Field : Member;
  }
  if (const RecordDecl *Class = Member ? Member->getParent() : nullptr;
      Class && (Value.Type->isArithmeticType() ||
                Value.Type->getPointeeCXXRecordDecl())) {
    const NamedDecl *Spelled = Class->getIdentifier()
                                   ? static_cast<const NamedDecl *>(Class)
                                   : Class->getTypedefNameForAnonDecl();
    if (!Spelled || !Spelled->getDeclContext()->Encloses(F->getDeclContext()) ||
        R.C.Text.isBefore(F->getFirstDecl()->getLocation(),
                          Member->getLocation()))
      R.refuse(format("the type of '{0}' may not be known to '{1}'", Value.Name,
                      nameOf(F)));
    if (!Spelled)
      return "";
    // To decltype, an element is a reference.
    StringRef Path = StringRef(Value.Where.Path).split('.').second;
    return format("{0}({1}::{2}) {3}",
                  Path.ends_with("]") ? "__typeof__" : "decltype",
                  nameOf(Spelled), Path, Name);
  }
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Value.Type.print(Out, R.C.AST.getPrintingPolicy(), Name);
  return Text;
}

static std::vector<ArgumentPiece>
threadedArguments(const FunctionDecl *Kernel, size_t Position,
                  ArrayRef<const SymbolValue *> Values) {
  const ASTContext &AST = Kernel->getASTContext();
  std::vector<ArgumentPiece> Pieces;
  for (const ParmVarDecl *V : Kernel->parameters())
    Pieces.push_back(
        {0, 0, bytesOf(V->getType(), AST), "", V->getFunctionScopeIndex()});
  for (const SymbolValue *Value : llvm::reverse(Values))
    Pieces.insert(Pieces.begin() + static_cast<ptrdiff_t>(Position),
                  {0, 0, bytesOf(Value->Type, AST), nameOf(Value->Where.Root),
                   Value->Offset});
  for (auto [Index, Piece] : llvm::enumerate(Pieces))
    Piece.Parameter = Index;
  return Pieces;
}

static void
addParameters(const FunctionDecl *F, ArrayRef<const SymbolValue *> Values,
              const std::map<const VarDecl *, std::string> &HostValues,
              Rewrite &R) {
  const Program &P = R.C.P;
  requireChangeableSignature(F, R);
  R.claim(F);
  if (runsOnHost(F) || !R.C.P.isOwn(F) || F->isExternC() ||
      writtenAs(F)->getNumParams() != F->getNumParams() ||
      llvm::any_of(writtenAs(F)->parameters(),
                   [](auto *V) { return V->isParameterPack(); }))
    R.refuse(format("the signature of '{0}' is not ours to change", nameOf(F)));
  if (isKernel(F) && P.callsTo(F).empty())
    R.refuse(format("no launch of '{0}' is in sight", nameOf(F)));
  Strings Parameters, Names, Arguments;
  for (const SymbolValue *Value : Values) {
    auto IsNamesake = [&](const VarDecl *V) {
      return nameOf(V) == Value->Name;
    };
    // The parameter would hide a member, or a name in a nearer namespace.
    auto MeansOther = [&](const Stmt *S) {
      const auto *Ref = dyn_cast<DeclRefExpr>(S);
      const auto *Member = dyn_cast<MemberExpr>(S);
      const ValueDecl *D = Ref && !Ref->hasQualifier() ? Ref->getDecl()
                           : Member && Member->isImplicitAccess()
                               ? Member->getMemberDecl()
                               : nullptr;
      return D && nameOf(D) == Value->Name &&
             D->getCanonicalDecl() != Value->Where.Root;
    };
    if (llvm::any_of(F->parameters(), IsNamesake) ||
        llvm::any_of(P.body(F).Locals, IsNamesake) ||
        anyNode(F->getBody(), MeansOther))
      R.refuse(
          format("'{0}' has a variable called '{1}'", nameOf(F), Value->Name));
    if (!P.isCompiledWith(Value->Where.Root->getLocation(), F->getLocation()))
      R.refuse(format("another build has '{0}', but not '{1}'", nameOf(F),
                      nameOf(Value->Where.Root)));
    Parameters.push_back(declare(*Value, writtenAs(F), R));
    Names.push_back(Value->Name);
    Arguments.push_back(HostValues.at(Value->Where.Root) + Value->Where.Path);
  }
  if (R.refused())
    return;

  size_t Position =
      writtenAs(F)->getMostRecentDecl()->getMinRequiredArguments();
  // A later call in the old form has to fail. The only number that is a pointer
  // is 0, which stops a kernel that does nothing but go through it.
  auto IsDereferenced = [&](const Site &Read) {
    const Body &B = P.body(Read.In);
    const Stmt *User = B.user(B.user(Read.E));
    return isa_and_nonnull<ArraySubscriptExpr, MemberExpr>(User) ||
           operandOf(UO_Deref, User);
  };
  if (F->getNumParams() - Position >= Values.size() &&
      !(Values.front()->Type->isPointerType() &&
        writtenAs(F)->getParamDecl(Position)->getType()->isArithmeticType() &&
        llvm::all_of(Values.front()->Reads, IsDereferenced)))
    R.refuse(format("'{0}' has a default argument", nameOf(F)));
  if (isKernel(F))
    R.mapArguments(F, threadedArguments(F, Position, Values));
  for (const FunctionDecl *Declared : writtenAs(F)->redecls()) {
    std::optional<Span> Next;
    if (Position < Declared->getNumParams())
      Next = parameterSpan(Declared->getParamDecl(Position), R);
    if (FunctionTypeLoc Type = Declared->getFunctionTypeLoc())
      insertInto(Declared->param_empty(), Next, Type.getRParenLoc(), Parameters,
                 R);
    else
      R.refuse(format("'{0}' is declared through a typedef", nameOf(F)));
  }
  for (const Call &Site : P.callsTo(F)) {
    ArrayRef<const Expr *> Given =
        Site.arguments().take_until(llvm::IsaPred<CXXDefaultArgExpr>);
    std::optional<Span> Next;
    if (Position < Given.size())
      Next = R.span(Given[Position]);
    if (!Site.Caller || (Site.launch() != nullptr) == runsOnDevice(Site.Caller))
      R.refuse(
          format("'{0}' is launched from the device, or called from the host",
                 nameOf(F)));
    for (const SymbolValue *Value : Values)
      if (Site.launch() && R.C.Text.isBefore(Site.E->getBeginLoc(),
                                             Value->Where.Root->getLocation()))
        R.refuse("a launch comes before the symbol's declaration");
    // It could copy to the symbol after the value has been taken.
    if (Site.launch())
      for (const Expr *Argument : Site.arguments())
        R.refuseFor(sideEffectOf(Argument, P),
                    "an argument of a launch has side effects");
    R.claim(Site.Caller);
    insertInto(Given.empty(), Next, cast<CallExpr>(Site.E)->getRParenLoc(),
               Site.launch() ? Arguments : Names, R);
  }
}

/// Whether another build of \p Kernel may need more registers than its block
/// allows.
static bool mayOutgrowBlock(const FunctionDecl *Kernel, const Program &P) {
  unsigned Threads = likelyThreads(Kernel, P);
  return (Threads == 0 || Threads > largestBlock(255)) &&
         !hasRegisterLimit(Kernel, P.source()) &&
         mayNeedMoreRegisters(Kernel, P);
}

static Rewrite thread(ArrayRef<const VarDecl *> Group, bool Inline,
                      std::string &Obstacle, CheckContext &C) {
  Rewrite R(
      C,
      Inline ? "pass the pointers as kernel arguments, and inline their readers"
             : "pass the pointers as kernel arguments",
      RankFree + Inline);
  R.step(Group.front()->getLocation(), nullptr);
  std::vector<ConstantSymbol> Symbols;
  for (const VarDecl *V : Group)
    Symbols.push_back(describeSymbol(V, R));
  if (R.refused())
    return R;
  Obstacle = proveRestrict(Symbols, C.option("AssumeNoAlias"), R);

  Needs Functions;
  std::map<const VarDecl *, std::string> HostValues;
  for (const ConstantSymbol &Symbol : Symbols) {
    for (const SymbolValue &Value : Symbol.Values) {
      for (const FunctionDecl *F : Value.Functions)
        Functions[F].push_back(&Value);
      for (const Site &Read : Value.Reads)
        if (!Value.Where.Path.empty())
          R.replace(R.span(Read.E), Value.Name);
    }
    HostValues[Symbol.V] = replaceOnHost(Symbol, R);
  }
  for (const auto &[F, Values] : Functions) {
    if (llvm::any_of(C.P.instantiations(F), [&](const FunctionDecl *Other) {
          return Functions.lookup(Other) != Values;
        }))
      R.refuse(format("the instantiations of '{0}' read different symbols",
                      nameOf(F)));
    addParameters(F, Values, HostValues, R);
    // With __restrict__, nvcc keeps more values in registers.
    if (isKernel(F) && mayOutgrowBlock(F, C.P))
      addAttribute(F, format("__launch_bounds__({0})", MaxBlockSize), R);
    if (Inline && !isKernel(F) && !F->hasAttr<AlwaysInlineAttr>() &&
        !F->hasAttr<NoInlineAttr>())
      addForceinline(F, R);
  }
  return R;
}

static std::set<std::string> kernelsReading(const VarDecl *V,
                                            const Program &P) {
  std::set<std::string> Names;
  for (const Reference &Ref : P.referencesTo(V))
    if (Ref.In && runsOnDevice(Ref.In))
      Names.merge(kernelsRunning(Ref.In, P));
  return Names;
}

static void checkConstantPointer(CheckContext &C) {
  auto Holder = varDecl(hasAttr(attr::CUDAConstant), unless(isConstexpr()));

  // Symbols that share a kernel go together: one left behind could alias.
  struct Group {
    std::vector<const VarDecl *> Symbols;
    std::set<std::string> Kernels;
  };
  std::vector<Group> Groups;
  std::map<const VarDecl *, Finding *> Findings;
  for (const VarDecl *V : C.P.globals()) {
    if (!C.matches(V, Holder) || !holdsPointer(V->getType()) ||
        C.AST.getBaseElementType(V->getType())->isFunctionPointerType() ||
        V->getAttr<CUDAConstantAttr>()->isImplicit() || V->isInvalidDecl())
      continue;
    Finding &Found = *(
        Findings[V] = &C.report(V->getLocation(), nullptr, Symptom::Loads,
                                format("'{0}' keeps a pointer in __constant__ "
                                       "memory, so every store may alias "
                                       "what is loaded through it",
                                       nameOf(V))));
    Found.KernelSymbols = kernelsReading(V, C.P);
    std::string Unused;
    if (Rewrite Alone = thread({V}, false, Unused, C); Alone.refused()) {
      C.offer(Found, std::move(Alone));
      continue;
    }
    Group Merged{{}, Found.KernelSymbols};
    llvm::erase_if(Groups, [&](Group &G) {
      if (llvm::none_of(G.Kernels, [&](auto &K) {
            return Found.KernelSymbols.contains(K);
          }))
        return false;
      llvm::append_range(Merged.Symbols, G.Symbols);
      Merged.Kernels.merge(G.Kernels);
      return true;
    });
    Merged.Symbols.push_back(V);
    Groups.push_back(std::move(Merged));
  }

  for (const Group &G : Groups) {
    std::string Obstacle;
    Rewrite Plain = thread(G.Symbols, false, Obstacle, C),
            Inlined = thread(G.Symbols, true, Obstacle, C);
    for (const VarDecl *V : G.Symbols) {
      Finding &Found = *Findings[V];
      Found.KernelSymbols = G.Kernels;
      if (!Obstacle.empty())
        Found.Notes = {{Found.Where, "no __restrict__: " + Obstacle}};
      C.offer(Found, Plain);
      if (Inlined.identity() != Plain.identity())
        C.offer(Found, Inlined);
    }
  }
}

const CheckInfo ConstantPointerInfo = {
    .Name = "regfix-constant-pointer",
    .Summary = "pointers kept in __constant__ memory",
    .Help = "The compiler has to assume that any store changes what such a "
            "pointer leads to. As a __restrict__ kernel argument it allows "
            "read-only loads and fewer stores.",
    .Run = checkConstantPointer,
    .Options = {{"AssumeNoAlias", "", false}},
    .FixTraits = CutsMemoryAccesses | LeavesFrame | RestsOnPromise};

} // namespace regfix
