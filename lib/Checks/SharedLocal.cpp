//===- SharedLocal.cpp - regfix-shared-local ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// int a[N]; a[i]  ->  __shared__ int a_by_thread[N][128]; a_by_thread[i][slot]
// int a[N]; f(a)  ->  int a_local[N];
//     decltype(a_local) &a =
//         SharedRows<struct a_rows, decltype(a_local), 128>::copy_of(a_local);

#include "CheckContext.h"
#include "MemoryPaths.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Rewrite/BlockLimit.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Declarators.h"
#include "regfix/Rewrite/LambdaBlocks.h"
#include "regfix/Rewrite/Signature.h"
#include "llvm/ADT/MapVector.h"

namespace regfix {
namespace {

constexpr const char *LinearIndex =
    "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x";

/// For each kernel, by textOf(), some bytes for each variable.
using BytesByKernel =
    std::map<const FunctionDecl *, std::map<SourceLocation, uint64_t>>;

/// Shares the kernels' shared memory out among their arrays.
struct Allotment {
  /// Gives \p V a share in each kernel where it fits beside the earlier ones.
  void admit(const VarDecl *V, const FunctionDecl *F, unsigned GuessedThreads,
             const Program &P);

  /// What one thread has of the arrays that could move.
  BytesByKernel Wanted;
  /// What the fixes in place have taken so far.
  BytesByKernel Reserved;
};

class Mover {
public:
  Mover(const VarDecl *V, const FunctionDecl *F, Allotment &Room,
        CheckContext &C, Rewrite &R)
      : V(V), F(F), Room(Room), R(R), C(C), U(usesOf(V, C.P)) {}
  void run();

  /// Why a kernel whose block is fixed could not change in place.
  std::string InPlaceRefusal;

private:
  void requireMovable();
  void requireKnownSharedMemory(const FunctionDecl *Kernel, unsigned Dynamic);
  void reserve(const FunctionDecl *Kernel, unsigned Threads, unsigned Dynamic,
               unsigned Bytes);
  uint64_t shareOf(const FunctionDecl *Kernel, unsigned Dynamic) const;
  std::string tieInPlace(const FunctionDecl *Kernel);
  std::string addBeside(const FunctionDecl *Kernel);
  std::string limitBlocks(const FunctionDecl *Kernel, Rewrite &To);
  std::string limitInLambda(const FunctionDecl *Lambda, Rewrite &To);
  std::vector<const Expr *> elementsIfAllInSight();
  std::string initialisation(const Declaration &Text, StringRef Name,
                             StringRef Slot, Rewrite &R);
  Rewrite columns(StringRef Threads);
  void rows(StringRef Threads, uint64_t MostBytes);

  const VarDecl *V;
  const FunctionDecl *F;
  Allotment &Room;
  Rewrite &R;
  CheckContext &C;
  const Uses &U;
  /// The most that the rows may take in any of the kernels.
  uint64_t Share = DefaultSharedLimit;
  bool NeedsRows = false;
};

} // namespace

/// As in SharedRows.
static unsigned rowStride(const VarDecl *V, const Program &P) {
  unsigned Word = std::max(4U, alignmentOf(V));
  return (llvm::divideCeil(bytesOf(V->getType(), P.context()), Word) | 1) *
         Word;
}

/// The text that stands for \p Kernel. All instantiations share that of their
/// template, but those of a launcher have each the lambda that it runs.
static const FunctionDecl *textOf(const FunctionDecl *Kernel,
                                  const Program &P) {
  const FunctionSet &Reached = P.reachableFrom(Kernel);
  const auto *Lambda = llvm::find_if(Reached, [&](const FunctionDecl *F) {
    return P.isOwn(F) && isLaunchedLambda(F);
  });
  return writtenAs(Lambda == Reached.end() ? Kernel : *Lambda);
}

/// Each instantiation of \p F has an array of its own.
static uint64_t copiesIn(const FunctionDecl *Kernel, const FunctionDecl *F,
                         const Program &P) {
  return llvm::count_if(P.reachableFrom(Kernel), [&](const FunctionDecl *G) {
    return writtenAs(G) == writtenAs(F);
  });
}

void Allotment::admit(const VarDecl *V, const FunctionDecl *F,
                      unsigned GuessedThreads, const Program &P) {
  for (const FunctionDecl *Kernel : kernelsOf(F, P)) {
    unsigned Likely = likelyThreads(Kernel, P);
    auto &Shares = Wanted[textOf(Kernel, P)];
    uint64_t Own = rowStride(V, P) * copiesIn(Kernel, F, P), All = Own;
    for (auto [Variable, Bytes] : Shares)
      All += Variable == V->getLocation() ? 0 : Bytes;
    if (All * (Likely ? Likely : GuessedThreads) +
            staticSharedBytes(Kernel, P) <=
        DefaultSharedLimit)
      Shares[V->getLocation()] = std::max(Shares[V->getLocation()], Own);
  }
}

void Mover::requireMovable() {
  const Program &P = C.P;
  const DeclStmt *Decls = declarationOf(V, P);
  QualType Element = C.AST.getBaseElementType(V->getType());
  if (!Element.isTrivialType(C.AST) || Element.hasQualifiers() ||
      V->getType().isConstant(C.AST) || V->getType()->getContainedAutoType() ||
      V->getStorageClass() != SC_None)
    R.refuse("its type is const, deduced, or needs a constructor");
  R.requireSameClass(Element);
  if ((holdsPointer(Element) || !U.Escapes.empty()) &&
      anyNode(V->getInit(), [](const Stmt *S) {
        const auto *New = dyn_cast<CXXConstructExpr>(S);
        return New && !New->getConstructor()->isTrivial();
      }))
    R.refuse("its constructor may keep a pointer into it");
  if (U.Punned && (!U.Escapes.empty() || U.IdentityMatters ||
                   U.CastAlignment > std::max(4U, alignmentOf(V))))
    R.refuse(
        "it is also accessed as another type, which may need its alignment");
  if (!Decls || !isa<CompoundStmt>(P.body(F).parent(Decls)) ||
      hasEntry(P.body(F).parent(Decls)) || P.body(F).HasLabel)
    return R.refuse("a jump could pass its declaration");
  Span Function = P.extentOf(F);
  R.refuseFor(P.skipped().naming("goto", &Function),
              "in another build, a jump could pass its declaration");
  if (llvm::any_of(P.referencesTo(V), [&](const Reference &Ref) {
        const auto *Trait = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(
            P.body(Ref.In).user(Ref.E));
        return Trait && Trait->getKind() != UETT_SizeOf;
      }))
    R.refuse("the code asks for its alignment");
  R.requireAnyAddressSpace(V);
  // In a template, nvcc also finds overloads that are declared further down.
  if (Element->isRecordType() && llvm::any_of(U.Calls, [&](const Call &Site) {
        return P.isOwn(Site.Callee) &&
               P.variation().otherDeclarationOf(Site.Callee);
      }))
    R.refuse("it is passed to a function that another build overloads");
  if (U.Captured)
    R.refuse("it is captured by a lambda");
  if (refersTo(Decls, V))
    R.refuse("its own declaration uses it");
  // decltype() would see the reference that takes its place.
  R.requireUsesSeenBeyond(ElementUse::ReadOrWrite, V);
  if (P.isRecursive(F))
    R.refuse(format("'{0}' is recursive", nameOf(F)));
  if (kernelsOf(F, P).empty())
    R.refuse(format("no kernel in sight calls '{0}'", nameOf(F)));
}

/// Whether another build of \p F may call other functions, or name other shared
/// variables.
static bool mayReachMore(const FunctionDecl *F, const Program &P) {
  Span Whole = P.extentOf(F);
  Location First = P.firstSkippedIn(F);
  auto IsHarmless = [&](const SkippedCode::Region &R) {
    ArrayRef<Source::Word> Words = P.source().words(R.Text);
    return !R.Words.contains("__shared__") &&
           llvm::none_of(P.globals(),
                         [&](const VarDecl *V) {
                           return V->hasAttr<CUDASharedAttr>() &&
                                  R.Words.contains(nameOf(V));
                         }) &&
           llvm::none_of(llvm::zip(Words, Words.drop_front()), [&](auto Pair) {
             auto &[Name, Next] = Pair;
             return Name.Kind == tok::raw_identifier &&
                    llvm::is_contained({tok::l_paren, tok::less}, Next.Kind) &&
                    !llvm::is_contained({"if", "for", "defined", "printf"},
                                        Name.Text);
           });
  };
  return First && (!P.skipped().contains(First.File, First.Offset) ||
                   !llvm::all_of(P.skipped().regionsIn(Whole), IsHarmless));
}

/// A static shared variable that \p Kernel may reach through skipped code.
static Location uncountedSharedMemory(const FunctionDecl *Kernel,
                                      const Program &P) {
  Source &Text = P.source();
  if (llvm::none_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
        return P.isOwn(F) && mayReachMore(F, P);
      }))
    return {};
  auto Counted = sharedVariables(Kernel, P);
  for (const Location &Place : Text.spellingsOf("__shared__")) {
    StringRef Line =
        Text.text({Place.File, Text.lineStart(Place.File, Place.Offset),
                   Text.lineEnd(Place.File, Place.Offset)});
    if (!mentions(Line, "extern") && !Text.isInHelper(Place) &&
        llvm::none_of(Counted,
                      [&](const VarDecl *V) {
                        return Text.spelling(V->getLocation()).onLineOf(Place);
                      }) &&
        llvm::none_of(P.deviceFunctions(), [&](const FunctionDecl *Other) {
          return isKernel(Other) && writtenAs(Other) != writtenAs(Kernel) &&
                 P.extentOf(Other).contains(Place.File, Place.Offset);
        }))
      return Place;
  }
  return {};
}

void Mover::requireKnownSharedMemory(const FunctionDecl *Kernel,
                                     unsigned Dynamic) {
  const Program &P = C.P;
  if (needsResidentGrid(Kernel, P))
    R.refuse(format("the blocks of '{0}' may wait for each other, and fewer of "
                    "them would fit on the GPU",
                    nameOf(Kernel)));
  for (const VarDecl *Other : sharedVariables(Kernel, P))
    if (!Other->hasExternalStorage() &&
        !C.Text.isInHelper(C.Text.locate(Other->getLocation())) &&
        (P.variation().ofType(Other) ||
         // A library's own storage follows the arguments of its template.
         (!P.isOwn(Other) && ownerOf(Other) &&
          ownerOf(Other)->isTemplateInstantiation())))
      R.refuseUnprovedFor(C.Text.locate(Other->getLocation()),
                          "another build has more shared memory");
  R.refuseUnprovedFor(uncountedSharedMemory(Kernel, P),
                      "another build has more shared memory");
  for (const FunctionDecl *Callee : P.reachableFrom(Kernel)) {
    // The device link adds the static memory up, if it runs.
    if (P.isOwn(Callee) && !Callee->hasBody() && !Callee->isTrivial() &&
        !Callee->getBuiltinID() && (!C.Traits.Measured || Dynamic != 0))
      R.refuse(format("'{0}' is in another file, and may use shared memory too",
                      nameOf(Callee)));
  }
}

/// Whether ptxas, which adds the static shared memory of \p Kernel up, finds as
/// much in every build. It drops what this build cannot reach.
static bool isSumChecked(const FunctionDecl *Kernel, unsigned Dynamic,
                         const CheckContext &C) {
  return C.Traits.Measured && Dynamic == 0 &&
         (llvm::all_of(sharedVariables(Kernel, C.P),
                       [&](const VarDecl *V) {
                         return C.Text.isInHelper(
                             C.Text.locate(V->getLocation()));
                       }) ||
          !mayNeedMoreRegisters(Kernel, C.P));
}

void Mover::reserve(const FunctionDecl *Kernel, unsigned Threads,
                    unsigned Dynamic, unsigned Bytes) {
  uint64_t Own = uint64_t{Bytes} * Threads * copiesIn(Kernel, F, C.P);
  uint64_t Total = Own + staticSharedBytes(Kernel, C.P) + Dynamic,
           ForOthers = 0;
  auto &Reserved = Room.Reserved[textOf(Kernel, C.P)];
  for (auto [Variable, Taken] : Reserved)
    ForOthers += Variable == V->getLocation() ? 0 : Taken;
  bool IsCrowded =
      Total <= DefaultSharedLimit && Total + ForOthers > DefaultSharedLimit;
  // The others may turn out to save nothing.
  if (IsCrowded && !C.Traits.Timed && isSumChecked(Kernel, Dynamic, C))
    R.declare(NeedsSpareSharedMemory);
  else if (IsCrowded)
    R.refuse(format(
        "it does not fit into the shared memory of '{0}' beside the arrays "
        "that come first; the option Variables chooses among them",
        nameOf(Kernel)));
  if (Total > DefaultSharedLimit)
    R.refuse(
        format("with {0} threads, '{1}' would need {2} B of shared memory; the "
               "static limit is {3} B",
               Threads, nameOf(Kernel), Total, DefaultSharedLimit));
  if (!R.refused() && !R.fix().has(NeedsSpareSharedMemory))
    Reserved[V->getLocation()] =
        std::max(Reserved[V->getLocation()], llvm::alignTo(Own, 16));
}

/// The bytes that one copy of the rows may take, so that all arrays of
/// \p Kernel fit together whatever their sizes in another build.
uint64_t Mover::shareOf(const FunctionDecl *Kernel, unsigned Dynamic) const {
  uint64_t Taken = staticSharedBytes(Kernel, C.P) + Dynamic, All = 0;
  const auto &Wanted = Room.Wanted[textOf(Kernel, C.P)];
  if (!Wanted.contains(V->getLocation()))
    return 0;
  uint64_t Own = Wanted.at(V->getLocation());
  for (uint64_t Bytes : llvm::make_second_range(Wanted))
    All += Bytes;
  uint64_t Free =
      DefaultSharedLimit - std::min<uint64_t>(Taken, DefaultSharedLimit);
  return llvm::alignDown(Free * Own / All / copiesIn(Kernel, F, C.P), 16);
}

/// For each use of the array, the element that it names; empty unless all do.
std::vector<const Expr *> Mover::elementsIfAllInSight() {
  const Body &B = C.P.body(F);
  std::vector<const Expr *> Elements;
  if (!U.isPrivate() || U.Punned || !V->getType()->isArrayType() ||
      V->hasAttrs() || C.P.unseenUse(nameOf(V), F))
    return {};
  for (const Reference &Ref : C.P.referencesTo(V)) {
    // A build that skips this use has to arrive at the same edit.
    Location Use = C.Text.locate(Ref.E->getLocation()),
             Declared = C.Text.locate(V->getLocation());
    if (C.Text.conditionsAt(Use.File, Use.Offset) !=
        C.Text.conditionsAt(Declared.File, Declared.Offset))
      return {};
    const Expr *E = Ref.E;
    while (E->getType()->isArrayType()) {
      auto S = asSubscript(B.user(B.user(E)), F);
      if (!S || S->Base->IgnoreParenImpCasts() != E)
        return {};
      E = S->E;
    }
    if (!C.Text.span(E->getEndLoc()) ||
        E->getEndLoc().isMacroID() != Ref.E->getLocation().isMacroID())
      return {};
    Elements.push_back(E);
  }
  // The neighbours of an element are now other threads' elements.
  bool TakesAddress = llvm::any_of(
      Elements, [&](const Expr *E) { return operandOf(UO_AddrOf, B.user(E)); });
  return TakesAddress ? std::vector<const Expr *>() : Elements;
}

/// Shared memory has no initialisers, so statements stand in for one.
std::string Mover::initialisation(const Declaration &Text, StringRef Name,
                                  StringRef Slot, Rewrite &R) {
  StringRef Spelled = Text.of(V).Initializer.trim();
  if (Spelled.empty())
    return "";
  const auto *List = dyn_cast<InitListExpr>(V->getInit()->IgnoreImplicit());
  const auto *Array = C.AST.getAsConstantArrayType(V->getType());
  if (!List || !Array ||
      !C.AST.getBaseElementType(V->getType())->isArithmeticType()) {
    R.refuse("its initialiser is not a list of numbers");
    return "";
  }
  bool AllZero = !anyNode(List, [&](const Stmt *S) {
    const auto *Real = dyn_cast<FloatingLiteral>(S);
    return !isa<InitListExpr, ImplicitValueInitExpr, ImplicitCastExpr>(S) &&
           literalValue(cast<Expr>(S), C.P) != 0 &&
           !(Real && Real->getLocation().isFileID() &&
             Real->getValue().isZero());
  });
  // The array may get longer than its list.
  std::string Lines = "\n", Element = Name.str();
  const ConstantArrayType *Level = Array;
  for (char Letter = 'i'; Level; ++Letter) {
    std::string Counter = R.freshName(std::string{Letter}, F);
    Lines += format(
        "for (int {0} = 0; {0} < int(sizeof({1}) / sizeof({1}[0])); ++{0}) ",
        Counter, Element);
    Element += "[" + Counter + "]";
    Level = C.AST.getAsConstantArrayType(Level->getElementType());
  }
  Lines += Element + Slot.str() + " = 0;";
  constexpr unsigned MostValues = 16;
  for (unsigned I = 0; !AllZero && I < List->getNumInits(); ++I) {
    const Expr *Value = List->getInit(I);
    if (I >= MostValues || !Value->getType()->isArithmeticType())
      R.refuse("its initialiser is too long, or nested");
    Lines += format("\n{0}[{1}]{2} = {3};", Name, I, Slot, R.text(Value));
  }
  return Lines;
}

/// Whether the last extent of \p V hides in an alias, behind which no further
/// one can be written.
static bool hasAliasedRows(const VarDecl *V) {
  TypeLoc Spelled = V->getTypeSourceInfo()->getTypeLoc();
  while (auto Array = Spelled.getUnqualifiedLoc().getAs<ArrayTypeLoc>())
    Spelled = Array.getElementLoc();
  return Spelled.getType()->isArrayType();
}

/// Refuses where rows() has to serve.
Rewrite Mover::columns(StringRef Threads) {
  Rewrite Own(C, "");
  Own.step(V->getLocation(), F);
  Declaration Text(declarationOf(V, C.P), Own);
  std::vector<const Expr *> Elements = elementsIfAllInSight();
  StringRef Suffix = Text.of(V).Suffix;
  Location Declared = C.Text.locate(V->getLocation());
  if (Elements.empty() || Suffix.contains("[]") ||
      !C.P.skipped().isCompiledWith(
          Declared, C.Text.locate(F->getBody()->getBeginLoc())) ||
      // A macro may stand for any number of items.
      anyNode(V->getInit(),
              [](const Stmt *S) { return S->getBeginLoc().isMacroID(); }) ||
      (!Text.of(V).Initializer.empty() && Text.Declarators.size() > 1) ||
      hasAliasedRows(V))
    Own.refuse("its elements are not all in sight");
  if (Own.refused())
    return Own;

  // A later use of the old name, as in memset(), must not see the new layout.
  std::string Name = Own.freshName(nameOf(V) + "_by_thread", F),
              Slot = Own.freshName("thread_slot", F);
  // All variables of a function make this same edit.
  Own.prependTo(F->getBody(),
                format("const unsigned {0} = {1};", Slot, LinearIndex));
  std::string Lines = format(
      "// One copy for each thread, in blocks of at most {0}.\n", Threads);
  Lines += format("if ({0} >= {1}) __trap();\n", Slot, Threads);
  Lines += format("__shared__ {0}[{1}];", Text.spell(V, Name), Threads);
  // Shared memory runs no constructor, and no member's initialiser.
  QualType Element = C.AST.getBaseElementType(V->getType());
  const auto *Alias = Element->getAs<TypedefType>();
  if (Element->isRecordType() || (Alias && C.P.isOwn(Alias->getDecl())))
    Lines +=
        format("\nstatic_assert(__is_trivial(decltype({0})), \"'{1}' needs "
               "no constructor\");",
               Name, nameOf(V));
  Lines += initialisation(Text, Name, "[" + Slot + "]", Own);
  if (std::string Comment = Text.remove({V}, Own); !Comment.empty())
    Lines.insert(0, Comment + "\n");
  Own.insertLinesInPlace(Text.Whole, Lines);
  for (auto [E, Ref] : llvm::zip(Elements, C.P.referencesTo(V))) {
    Own.step(E->getExprLoc(), F);
    Own.replace(Own.span(Ref.E->getLocation()), Name);
    // Taking the bracket makes other fixes to this access conflict.
    Own.replace(Own.span(E->getEndLoc()), "][" + Slot + "]");
  }
  return Own;
}

void Mover::rows(StringRef Threads, uint64_t MostBytes) {
  R.step(V->getLocation(), F);
  Span Whole = R.statement(declarationOf(V, C.P)),
       Named = R.span(V->getLocation());
  if (V->getLocation().isMacroID() || C.Text.text(Whole).contains('#') ||
      V->hasAttr<CleanupAttr>())
    R.refuse("its declaration has a macro or a directive");
  if (R.refused())
    return;
  std::string Name = nameOf(V), Local = R.freshName(Name + "_local", F),
              Arguments = Threads.str();
  // The tag of an inner array would name that of an outer one, and its memory.
  const auto &Namesakes = C.P.body(F).ByName.at(Name);
  auto Earlier = llvm::find(Namesakes, V) - Namesakes.begin();
  for (const FunctionDecl *Outer = F;
       (Outer = dyn_cast_or_null<FunctionDecl>(
            Outer->getParentFunctionOrMethod()));)
    Earlier += std::ssize(C.P.body(Outer).ByName.lookup(Name));
  std::string Rows =
      R.freshName(Earlier == 0 ? Name + "_rows"
                               : format("{0}_inner{1}_rows", Name, Earlier));
  // A macro may give it an alignment in another build.
  bool MayBeAligned =
      V->hasAttr<AlignedAttr>() ||
      llvm::any_of(
          C.Text
              .wordsThroughMacros({Named.File,
                                   C.Text.lineStart(Named.File, Named.Begin),
                                   Whole.End})
              .keys(),
          [](StringRef Word) { return Word.contains("align"); });
  if (MostBytes != DefaultSharedLimit || MayBeAligned)
    Arguments += format(", {0}", MostBytes);
  if (MayBeAligned)
    Arguments += format(", __alignof__({0})", Local);
  std::string Break = " ";
  if (C.Text.endsLine(Whole.File, Whole.End)) {
    Break = "\n" + C.Text.indentation(Whole.File, Whole.Begin).str();
    Whole.End += C.Text
                     .text({Whole.File, Whole.End,
                            C.Text.lineEnd(Whole.File, Whole.End)})
                     .rtrim()
                     .size();
  }
  R.replace(Named, Local);
  // With `auto`, the type would depend on the block limit, and its members
  // would need the words `template` and `typename`.
  R.insertAfter(
      Whole,
      format("{0}decltype({1}) &{4} = SharedRows<struct {3}, decltype({1}), "
             "{2}>::copy_of({1});",
             Break, Local, Arguments, Rows, Name),
      -20);
  R.needHelper({"SharedRows"}, F);
}

/// Ties the launch bounds of \p Kernel to a constant, which it returns, and
/// takes room in its shared memory. Refuses unless the kernel may change in
/// place.
std::string Mover::tieInPlace(const FunctionDecl *Kernel) {
  const Program &P = C.P;
  std::string Threads;
  for (const FunctionDecl *Instance : P.instantiations(Kernel)) {
    R.requireIntact(Instance);
    Rewrite Proof(C, "");
    Blocks Size = requireFixedBlocks(Instance, Proof);
    if (unsigned Given = C.numberOption("BlockSize");
        Proof.refused() && Given != 0 && !hasRegisterLimit(Instance, C.Text)) {
      R.assume(format("no block of '{0}' has more than {1} threads (BlockSize)",
                      nameOf(Kernel), Given));
      Size = {Given};
    } else {
      R.append(Proof);
    }
    unsigned Dynamic = requireFixedDynamicShared(Instance, R);
    requireKnownSharedMemory(Instance, Dynamic);
    if (R.refused())
      return "";
    Threads = tieBlockSize(Instance, Size, 0, R);
    if (copiesIn(Instance, F, P) == 0)
      continue;
    // Only rows can fall back to the local where another build has no room.
    NeedsRows |= Size.VariesWithBuild || P.variation().ofType(V);
    bool HasShare = NeedsRows || Dynamic != 0;
    NeedsRows |= !isKernel(F) || columns(Threads).refused();
    reserve(Instance, Size.Threads, Dynamic,
            NeedsRows ? rowStride(V, P) : bytesOf(V->getType(), C.AST));
    if (HasShare)
      Share = std::min(Share, shareOf(Instance, Dynamic));
    if (NeedsRows && uint64_t{rowStride(V, P)} * Size.Threads > Share)
      R.refuse("it does not fit into its share of the shared memory; the "
               "option Variables chooses among the arrays");
  }
  return Threads;
}

/// The block limit of a fast kernel beside \p Kernel.
std::string Mover::addBeside(const FunctionDecl *Kernel) {
  const Program &P = C.P;
  for (const FunctionDecl *Instance : P.instantiations(Kernel)) {
    unsigned Dynamic =
        fastKernelDynamicShared(Instance, /*AddsStatic=*/true, P);
    requireKnownSharedMemory(Instance, Dynamic);
    if (copiesIn(Instance, F, P) != 0 &&
        (!isSumChecked(Instance, Dynamic, C) || P.variation().ofType(V)))
      Share = std::min(Share, shareOf(Instance, Dynamic));
  }
  uint64_t Free = DefaultSharedLimit -
                  std::min(staticSharedBytes(Kernel, P), DefaultSharedLimit);
  addFastKernel(Kernel,
                {.Threads = C.numberOption("BlockSize"),
                 .MostThreads = static_cast<unsigned>(std::min(Share, Free) /
                                                      rowStride(V, P)),
                 .AddsSharedMemory = true},
                R);
  NeedsRows = true;
  return blockLimitIn(Kernel, R);
}

/// Gives \p Kernel a block limit, in place if it can, and returns its name.
std::string Mover::limitBlocks(const FunctionDecl *Kernel, Rewrite &To) {
  Rewrite Proof(C, "");
  requireFixedBlocks(Kernel, Proof);
  std::string Refusal;
  for (bool InPlace : {true, false}) {
    Rewrite Own(C, "");
    Mover Attempt(V, F, Room, C, Own);
    std::string Limit =
        InPlace ? Attempt.tieInPlace(Kernel) : Attempt.addBeside(Kernel);
    if (!Own.refused()) {
      To.append(Own);
      Share = std::min(Share, Attempt.Share);
      NeedsRows |= Attempt.NeedsRows;
      return Limit;
    }
    if (InPlace && !Proof.refused())
      InPlaceRefusal = Own.refusal();
    Refusal = Own.refusal();
  }
  To.refuse(Refusal);
  return "";
}

/// The block limit of the launcher that runs \p Lambda.
std::string Mover::limitInLambda(const FunctionDecl *Lambda, Rewrite &To) {
  const Program &P = C.P;
  Mover InLambda(V, F, Room, C, To);
  unsigned Threads = 0;
  for (const FunctionDecl *Instance : P.instantiations(Lambda))
    for (const FunctionDecl *Kernel : P.reaching(Instance))
      if (isKernel(Kernel))
        Threads = std::max(Threads, requireLambdaBlocks(Instance, Kernel, To));
  for (const FunctionDecl *Kernel : kernelsOf(Lambda, P)) {
    if (To.refused() || copiesIn(Kernel, F, P) == 0)
      continue;
    InLambda.requireKnownSharedMemory(Kernel, 0);
    InLambda.reserve(Kernel, Threads, 0, rowStride(V, P));
    if (P.variation().ofType(V))
      Share = std::min(Share, shareOf(Kernel, 0));
  }
  return Threads == 0 ? "" : std::to_string(Threads);
}

void Mover::run() {
  requireMovable();
  if (R.refused())
    return;
  NeedsRows = !isKernel(F);
  BlockLimits Limits(R, [&](const FunctionDecl *Origin, Rewrite &To) {
    return isKernel(Origin) ? limitBlocks(Origin, To)
                            : limitInLambda(Origin, To);
  });
  std::string Limit = Limits.require(F);
  if (R.refused())
    return;
  if (NeedsRows)
    rows(Limit, Share);
  else
    R.append(columns(Limit));
}

/// How often \p V is accessed, with each loop counting for eight passes.
static uint64_t accessFrequencyOf(const VarDecl *V, const Program &P) {
  auto Passes = [&](const Stmt *S, const FunctionDecl *In) {
    return uint64_t{1} << (3 * std::min(P.body(In).loopDepth(S), 8U));
  };
  uint64_t Frequency = 0, Calls = 1;
  for (const Uses::Access &A : usesOf(V, P).Accesses)
    Frequency += Passes(A.E, A.In);
  for (const Call &C : usesOf(V, P).Calls)
    Frequency += Passes(C.E, C.Caller);
  for (const Call &C : P.callsTo(ownerOf(V)))
    if (!C.launch())
      Calls = std::max(Calls, Passes(C.E, C.Caller));
  return Frequency * Calls;
}

/// Whether \p V is a small array that is set ahead of a long loop and used
/// behind it or in it.
static bool outlivesLoop(const VarDecl *V, const Program &P) {
  constexpr unsigned FewestBytes = 16, MostBytes = 256;
  unsigned Bytes = bytesOf(V->getType(), P.context());
  if (!V->getType()->isArrayType() || Bytes < FewestBytes ||
      Bytes > MostBytes || !usesOf(V, P).firstWrite())
    return false;
  const FunctionDecl *F = ownerOf(V);
  const Body &B = P.body(F);
  const Stmt *Scope = B.parent(declarationOf(V, P));
  return llvm::any_of(B.Nodes, [&](const Stmt *S) {
    if (!loopBody(S) || !B.within(S, Scope) ||
        P.source().locate(S->getBeginLoc()) <
            P.source().locate(V->getLocation()))
      return false;
    auto Counted = asCountedLoop(S, F, P);
    return !Counted || !Counted->firstAndLast(P.context());
  });
}

static void checkSharedLocal(CheckContext &C) {
  llvm::SmallVector<StringRef> Named;
  llvm::SplitString(C.option("Variables"), Named, ";, ");
  struct Local {
    const VarDecl *V;
    const FunctionDecl *In;
    Symptom Shows;
    uint64_t Frequency;
    bool WantsShare = false;
  };
  std::vector<Local> Locals;
  Allotment Room;
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    for (const VarDecl *V : automaticVariables(F, C.P)) {
      bool IsNamed = llvm::is_contained(Named, nameOf(V)) ||
                     llvm::is_contained(Named, nameOf(F) + "::" + nameOf(V));
      if (isa<ParmVarDecl>(V) ||
          (Named.empty() ? V->getType()->isScalarType() : !IsNamed))
        continue;
      const Uses &U = usesOf(V, C.P);
      bool IsDynamic = llvm::any_of(U.Subscripts, [&](const Subscript &S) {
        return dependenceOf(S.Index, S.In, C.P).needsRunTime();
      });
      bool IsInFrame = !V->getType()->isScalarType() && !U.isConstant() &&
                       (IsDynamic || (C.Traits.Measured &&
                                      !reasonsForMemory(V, C.P).empty()));
      if (IsInFrame || IsNamed)
        Locals.push_back({V, F, IsInFrame ? Symptom::Object : Symptom::Spill,
                          accessFrequencyOf(V, C.P), IsDynamic || IsNamed});
      // Only the measurement tells whether nvcc has unrolled its loops.
      if (!IsNamed && !IsDynamic && C.Traits.Measured && outlivesLoop(V, C.P))
        Locals.push_back({V, F, Symptom::Registers, 0});
    }
  }

  // Where not all fit, the busiest get the room.
  llvm::stable_sort(Locals, [](const Local &A, const Local &B) {
    return A.Frequency > B.Frequency;
  });
  // What may not be in the frame at all gets only what even a large block
  // leaves.
  for (bool First : {true, false})
    for (const Local &L : Locals)
      if (L.WantsShare == First)
        Room.admit(L.V, L.In, First ? 32 : 256, C.P);
  for (const auto &[V, F, Shows, Frequency, WantsShare] : Locals) {
    // A variable may have both findings, and a place has only one.
    Finding &Found =
        C.report(Shows == Symptom::Registers
                     ? V->getTypeSourceInfo()->getTypeLoc().getEndLoc()
                     : V->getLocation(),
                 F, Shows,
                 format(Shows == Symptom::Registers
                            ? "'{0}' holds registers throughout a loop, and "
                              "could be in shared memory"
                            : "each thread's '{0}' could be in shared memory",
                        nameOf(V)));
    Found.Subjects = {C.Text.locate(V->getLocation())};
    Found.Speculative = Named.empty();
    Rewrite R(C, "move it to shared memory",
              Named.empty() ? RankShared : RankFree + 1,
              Shows == Symptom::Registers ? AllowTuning : AllowNothing);
    // The user has accepted the price of a variable that they name.
    if (Named.empty())
      R.declare(UsesSharedMemory);
    if (Shows != Symptom::Object)
      R.declare(CutsRegisters |
                (Shows == Symptom::Registers ? LeavesFrame : 0));
    Mover Move(V, F, Room, C, R);
    Move.run();
    // It says more than what stops a fast kernel.
    if (!Move.InPlaceRefusal.empty()) {
      Rewrite InPlace(C, "");
      InPlace.refuse(Move.InPlaceRefusal);
      C.offer(Found, std::move(InPlace));
    }
    C.offer(Found, std::move(R));
  }
}

const CheckInfo SharedLocalInfo = {
    .Name = "regfix-shared-local",
    .Summary = "per-thread data that would fit in shared memory",
    .Help = "A run-time index costs little in shared memory. Give each thread "
            "its own part of a shared array.",
    .Run = checkSharedLocal,
    .Options = {{"BlockSize", "0"}, {"Variables", "", false}}};

} // namespace regfix
