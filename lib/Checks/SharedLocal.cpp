//===- SharedLocal.cpp - regfix-shared-local ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// int a[N]; a[i]  ->  __shared__ int a[N][128]; a[i][slot]
// int a[N]; f(a)  ->  __shared__ struct { int row[N]; ... } a_rows[128];
//                     auto &a = a_rows[slot].row;

#include "CheckContext.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Rewrite/Declarators.h"
#include "clang/AST/ASTLambda.h"

namespace regfix {
namespace {

constexpr unsigned StaticLimit = 48 * 1024;
constexpr const char *LinearIndex =
    "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x";

/// What the fixes offered so far would add to each kernel, by variable.
using Reservations =
    std::map<const FunctionDecl *, std::map<SourceLocation, unsigned>>;

class Mover {
public:
  Mover(const VarDecl *V, const FunctionDecl *F, Reservations &Reserved,
        CheckContext &C, Rewrite &R)
      : V(V), F(F), Reserved(Reserved), R(R), C(C), U(usesOf(V, C.P)) {}
  void run();

private:
  void findBlockSize();
  void limitOtherLaunches(const FunctionDecl *Kernel, unsigned Dynamic);
  void reserve(unsigned Bytes);
  std::vector<const Expr *> elementsIfAllInSight();
  std::string initialisation(const Declaration &Text, StringRef Slot);
  unsigned rowAlignment() const;
  unsigned rowPadding() const;

  const VarDecl *V;
  const FunctionDecl *F;
  Reservations &Reserved;
  Rewrite &R;
  CheckContext &C;
  const Uses &U;
  FunctionSet Kernels;
  /// Those whose block size only the user knows.
  FunctionSet SizedByOption;
  unsigned Threads = 0;
  std::string SpelledThreads;
};

} // namespace

void Mover::findBlockSize() {
  const Program &P = C.P;
  if (runsOnHost(F) || isLambdaCallOperator(F))
    R.refuse(format("'{0}' is a lambda, or runs on the host too", nameOf(F)));
  if (P.isRecursive(F))
    R.refuse(format("'{0}' is recursive", nameOf(F)));
  // The text is shared by all instantiations, so it must serve the largest.
  for (const FunctionDecl *Instance : P.instantiations(F)) {
    for (const FunctionDecl *Caller : P.reaching(Instance)) {
      R.requireIntact(Caller);
      if (isKernel(Caller))
        Kernels.insert(Caller);
      else
        R.requireAllCallers(Caller);
    }
  }
  if (Kernels.empty())
    R.refuse(format("no kernel in sight calls '{0}'", nameOf(F)));

  unsigned Given = C.numberOption("BlockSize");
  Blocks Largest;
  for (const FunctionDecl *Kernel : Kernels) {
    auto Known = blocksOf(Kernel, P);
    if (Known) {
      Largest.add(R.rely(*Known), P);
      continue;
    }
    std::string Reason = toString(Known.takeError());
    if (Given == 0)
      R.refuse(Reason + "; add __launch_bounds__ or set the option BlockSize");
    R.assume(format("no block of '{0}' has more than {1} threads (BlockSize)",
                    nameOf(Kernel), Given));
    SizedByOption.insert(Kernel);
    Largest.add({Given}, P);
  }
  Threads = Largest.Threads;
  SpelledThreads = R.constant(Largest.Spelled, Threads, Largest.VariesWithBuild,
                              F, declarationOf(V, P));
}

/// Other files may launch \p Kernel too, within what the array leaves room for.
void Mover::limitOtherLaunches(const FunctionDecl *Kernel, unsigned Dynamic) {
  bool HasBounds = declaredBlocks(Kernel, C.P).has_value();
  bool AnyUse = HasBounds || SizedByOption.contains(Kernel);
  R.close(Kernel, {.Threads = HasBounds ? MaxBlockSize : Threads,
                   .SharedBytes = Dynamic,
                   .Unknown = AnyUse && !usesDynamicShared(Kernel, C.P)});
}

void Mover::reserve(unsigned Bytes) {
  // Each instantiation has an array of its own. All must agree to the fix, so
  // the largest decides.
  auto BytesIn = [&](const FunctionDecl *Kernel) {
    return uint64_t{Bytes} * Threads *
           llvm::count_if(C.P.reachableFrom(Kernel),
                          [&](const FunctionDecl *G) {
                            return writtenAs(G) == writtenAs(F);
                          });
  };
  for (const FunctionDecl *Kernel : Kernels) {
    if (!C.P.reachableFrom(Kernel).contains(F))
      continue;
    for (const FunctionDecl *Callee : C.P.reachableFrom(Kernel))
      if (Span Text = C.P.extentOf(Callee); !Text.File.empty())
        R.refuseUnprovedFor(C.P.skipped().naming("__shared__", &Text),
                            "another build has more shared memory");
    auto Dynamic = R.rely(dynamicSharedBytes(Kernel, C.P));
    limitOtherLaunches(Kernel, Dynamic.value_or(0));
    uint64_t Total =
        BytesIn(Kernel) + staticSharedBytes(Kernel, C.P) + Dynamic.value_or(0);
    uint64_t ForOthers = 0;
    for (auto [Variable, Taken] : Reserved[Kernel])
      ForOthers += Variable == V->getLocation() ? 0 : Taken;
    bool IsCrowded = Total <= StaticLimit && Total + ForOthers > StaticLimit;
    // The others may turn out to save nothing. ptxas then checks the sum, but
    // knows only of static memory.
    if (IsCrowded && C.Traits.Measured && !C.Traits.Timed && Dynamic == 0U)
      R.declare(NeedsSpareSharedMemory);
    else if (IsCrowded)
      R.refuse(format(
          "it does not fit into the shared memory of '{0}' beside the arrays "
          "that come first; the option Variables chooses among them",
          nameOf(Kernel)));
    if (!Dynamic)
      R.refuse(format("'{0}' gets an unknown amount of dynamic shared memory",
                      nameOf(Kernel)));
    if (Total > StaticLimit)
      R.refuse(format(
          "with {0} threads, '{1}' would need {2} B of shared memory; the "
          "static limit is {3} B",
          Threads, nameOf(Kernel), Total, StaticLimit));
  }
  for (const FunctionDecl *Kernel : Kernels)
    if (!R.refused() && !R.fix().has(NeedsSpareSharedMemory)) {
      auto &Taken = Reserved[Kernel][V->getLocation()];
      Taken = std::max<uint64_t>(Taken, llvm::alignTo(BytesIn(Kernel), 16));
    }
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
std::string Mover::initialisation(const Declaration &Text, StringRef Slot) {
  std::string Name = nameOf(V);
  StringRef Spelled = Text.of(V).Initializer.trim();
  if (Spelled.empty())
    return "";
  if (V->getType()->isScalarType() && Spelled.consume_front("="))
    return format("\n{0} ={1};", Name, Spelled);
  const auto *List = dyn_cast<InitListExpr>(V->getInit()->IgnoreImplicit());
  const auto *Array = C.AST.getAsConstantArrayType(V->getType());
  if (!List || !Array ||
      !C.AST.getBaseElementType(V->getType())->isArithmeticType()) {
    R.refuse("its initialiser is not a list of numbers");
    return "";
  }
  bool AllZero = !anyNode(List, [&](const Stmt *S) {
    Expr::EvalResult Value;
    return !isa<InitListExpr, ImplicitValueInitExpr>(S) &&
           !(!C.P.variation().ofValue(cast<Expr>(S)) &&
             cast<Expr>(S)->EvaluateAsRValue(Value, C.AST) &&
             ((Value.Val.isInt() && Value.Val.getInt().isZero()) ||
              (Value.Val.isFloat() && Value.Val.getFloat().isPosZero())));
  });
  std::string Lines, Element = Name;
  if (AllZero || List->getNumInits() < Array->getZExtSize() ||
      C.P.variation().ofType(V)) {
    Lines = "\n";
    for (char Letter = 'i'; Array; ++Letter) {
      std::string Counter = R.freshName(std::string{Letter}, F);
      Lines += format(
          "for (int {0} = 0; {0} < int(sizeof({1}) / sizeof({1}[0])); ++{0}) ",
          Counter, Element);
      Element += "[" + Counter + "]";
      Array = C.AST.getAsConstantArrayType(Array->getElementType());
    }
    Lines += Element + Slot.str() + " = 0;";
  }
  constexpr unsigned MostValues = 16;
  for (unsigned I = 0; !AllZero && I < List->getNumInits(); ++I) {
    const Expr *Value = List->getInit(I);
    if (I >= MostValues || !Value->getType()->isArithmeticType() ||
        refersTo(Value, V))
      R.refuse("its initialiser is too long, or nested");
    Lines += format("\n{0}[{1}]{2} = {3};", Name, I, Slot, R.text(Value));
  }
  return Lines;
}

unsigned Mover::rowAlignment() const {
  return std::max(alignmentOf(V), U.CastAlignment);
}

/// An odd number of words puts the threads of a warp into different banks.
unsigned Mover::rowPadding() const {
  unsigned Bytes = bytesOf(V->getType(), C.AST);
  unsigned Word = std::max(4U, rowAlignment());
  return (llvm::divideCeil(Bytes, Word) | 1) * Word - Bytes;
}

void Mover::run() {
  const DeclStmt *Decls = declarationOf(V, C.P);
  R.step(V->getLocation(), F);
  QualType Element = C.AST.getBaseElementType(V->getType());
  if (!Element.isTrivialType(C.AST) || Element.hasQualifiers() ||
      V->getType().isConstant(C.AST) || V->getType()->getContainedAutoType() ||
      V->getStorageClass() != SC_None)
    R.refuse("its type is const, deduced, or needs a constructor");
  // Where all casts are in sight, the row gets the alignment that they need.
  if (U.Punned && (!U.Escapes.empty() || U.IdentityMatters))
    R.refuse(
        "it is also accessed as another type, which may need its alignment");
  if (!Decls || !isa<CompoundStmt>(C.P.body(F).parent(Decls)) ||
      isa_and_nonnull<SwitchStmt>(
          C.P.body(F).parent(C.P.body(F).parent(Decls))) ||
      anyNode(F->getBody(), llvm::IsaPred<LabelStmt>))
    return R.refuse("a jump could pass its declaration");
  Span Function = C.P.extentOf(F);
  R.refuseFor(C.P.skipped().naming("goto", &Function),
              "in another build, a jump could pass its declaration");
  if (llvm::any_of(C.P.referencesTo(V), [&](const Reference &Ref) {
        const auto *Trait = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(
            C.P.body(Ref.In).user(Ref.E));
        return Trait && Trait->getKind() != UETT_SizeOf;
      }))
    R.refuse("the code asks for its alignment");
  if (U.Captured)
    R.refuse("it is captured by a lambda");
  // decltype() would see the reference that takes its place.
  R.requireUsesSeenBeyond(ElementUse::ReadOrWrite, V);
  findBlockSize();
  Declaration Text(Decls, R, /*MayBeAligned=*/true);
  std::vector<const Expr *> Elements = elementsIfAllInSight();
  unsigned Padding = Elements.empty() ? rowPadding() : 0;
  if (Text.of(V).Suffix.contains("[]") ||
      (!Text.of(V).Initializer.empty() && Text.Declarators.size() > 1) ||
      (V->getType()->isArrayType() && Text.of(V).Suffix.count('[') == 0) ||
      llvm::any_of(Text.Declarators,
                   [&](auto &D) { return refersTo(D.V->getInit(), V); }))
    R.refuse("its declaration has no size, or cannot be split");
  reserve(bytesOf(V->getType(), C.AST) + Padding);
  if (R.refused())
    return;

  std::string Name = nameOf(V), Slot = R.freshName("thread_slot", F);
  // All variables of a function make this same edit.
  R.prependTo(F->getBody(),
              format("const unsigned {0} = {1};", Slot, LinearIndex));
  std::string Lines =
      format("// One copy for each thread, in blocks of at most {0}.\n",
             SpelledThreads);
  if (Elements.empty()) {
    std::string Rows = R.freshName(Name + "_rows", F);
    auto Member = [&](const char *Wanted) {
      return C.isDefined(Wanted) ? R.freshName(Wanted, F) : Wanted;
    };
    std::string Aligned = rowAlignment() > alignmentOf(V)
                              ? format("alignas({0}) ", rowAlignment())
                              : "";
    Lines +=
        format("__shared__ struct {0} {1};{2} {3} {4}[{5}];\nauto &{6} = "
               "{4}[{7}].{8};",
               Aligned + "{", Text.spell(V, Member("row")),
               Padding ? format(" char {0}[{1}];", Member("padding"), Padding)
                       : "",
               "}", Rows, SpelledThreads, Name, Slot, Member("row")) +
        initialisation(Text, "");
  } else {
    if (Text.of(V).Suffix.count('[') <
        C.AST.getAsArrayType(V->getType())->getElementType()->isArrayType() +
            1U)
      R.refuse("a typedef hides one of its dimensions");
    Lines +=
        format("__shared__ {0}[{1}];", Text.spell(V, Name), SpelledThreads) +
        initialisation(Text, "[" + Slot + "]");
  }
  if (std::string Comment = Text.remove({V}, R); !Comment.empty())
    Lines.insert(0, Comment + "\n");
  R.insertLinesInPlace(Text.Whole, Lines);
  for (const Expr *E : Elements) {
    R.step(E->getExprLoc(), F);
    // Taking the bracket makes other fixes to this access conflict.
    R.replace(R.span(E->getEndLoc()), "][" + Slot + "]");
  }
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
  };
  std::vector<Local> Locals;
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
                          accessFrequencyOf(V, C.P)});
      // Only the measurement tells whether nvcc has unrolled its loops.
      if (!IsNamed && !IsDynamic && C.Traits.Measured && outlivesLoop(V, C.P))
        Locals.push_back({V, F, Symptom::Registers, 0});
    }
  }

  // Where not all fit, the busiest get the room.
  llvm::stable_sort(Locals, [](const Local &A, const Local &B) {
    return A.Frequency > B.Frequency;
  });
  Reservations Reserved;
  for (const auto &[V, F, Shows, Frequency] : Locals) {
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
    Mover(V, F, Reserved, C, R).run();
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
