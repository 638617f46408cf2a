//===- BlockShapes.cpp - The same threads, in other blocks ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// k<<<grid, block>>>(p, n);
//   ->  const LaunchShape k_shape(grid, block, dim3(128), n);
//       k<<<k_shape.grid, k_shape.block>>>(p, n);

#include "Tunings.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/GridIndex.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/LinearForm.h"
#include "regfix/Analysis/Uses.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/ASTLambda.h"

namespace regfix {
namespace {

using Extents = std::array<unsigned, 3>;

/// The count of threads that have work, for a launch and for a replay's rule.
struct Count {
  std::string Text, Formula;
};

} // namespace

/// 256 threads fit whatever the registers, so these can start in every build.
/// Neighbouring threads may do best along any axis.
static std::vector<Extents> shapesFor(const std::array<GridAxis, 3> &Axes) {
  if (Axes[2].UsesIndex)
    return {{32, 4, 1},  {32, 2, 4}, {64, 4, 1},
            {128, 1, 1}, {8, 8, 4},  {1, 4, 32}};
  if (Axes[1].UsesIndex)
    return {{32, 4, 1},  {32, 8, 1},  {64, 4, 1},
            {128, 1, 1}, {16, 16, 1}, {2, 64, 1}};
  return {{32, 1, 1}, {64, 1, 1}, {128, 1, 1}, {256, 1, 1}};
}

/// A parameter of the kernel that keeps its value, or a member of one.
static std::optional<Count> countInArgument(const Expr *E, const Call &Launch,
                                            Rewrite &R) {
  const Program &P = R.C.P;
  std::string Members;
  uint64_t Offset = 0;
  const Expr *Object = E;
  while (const auto *Member = dyn_cast<MemberExpr>(Object)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field || Member->isArrow() || Field->isBitField() ||
        Field->isMutable() || Field->getType()->isReferenceType() ||
        !Field->getIdentifier() || Field->getAccess() != AS_public)
      return std::nullopt;
    Members.insert(0, "." + nameOf(Field));
    Offset += R.C.AST.getFieldOffset(Field) / 8;
    Object = Member->getBase()->IgnoreParens();
  }
  const auto *V = isa<DeclRefExpr>(Object)
                      ? dyn_cast_or_null<ParmVarDecl>(namedVariable(Object))
                      : nullptr;
  if (!V || !usesOf(V, P).isConstant())
    return std::nullopt;
  const Expr *Argument = Launch.arguments()[V->getFunctionScopeIndex()],
             *Spelled = Argument->IgnoreUnlessSpelledInSource();
  // It is evaluated twice, and a call may get a side effect later.
  if (isa<CXXDefaultArgExpr>(Argument) || !isPure(Spelled, P) ||
      anyNode(Spelled, llvm::IsaPred<CallExpr, CXXConstructExpr>) ||
      !R.C.AST.hasSameUnqualifiedType(Spelled->getType(), V->getType()) ||
      (!Members.empty() && (!isa<DeclRefExpr, MemberExpr>(Spelled) ||
                            !V->getType().isTriviallyCopyableType(R.C.AST))))
    return std::nullopt;
  return Count{R.operand(Spelled) + Members,
               format("a{0}:{1}:{2}", V->getFunctionScopeIndex(), Offset,
                      ruleTypeOf(E->getType(), R.C.AST))};
}

/// \p E, of the kernel, as \p Launch can compute it.
static std::optional<Count> countOf(const Expr *E, const Call &Launch,
                                    Rewrite &R) {
  const Program &P = R.C.P;
  E = indexValueOf(E, P);
  if (auto Value = constantValue(E, R.C.AST); Value && *Value >= 0) {
    std::string Number = std::to_string(*Value),
                Text = R.constant(E, *Value, P.variation().ofValue(E),
                                  Launch.Caller, Launch.E);
    // A copy of a named constant would not follow a change to it.
    return Text != Number ||
                   (isa<IntegerLiteral>(E) && E->getExprLoc().isFileID())
               ? std::optional(Count{Text, Number})
               : std::nullopt;
  }
  const auto *Op = dyn_cast<BinaryOperator>(E);
  if (!Op)
    return E->getType()->isIntegerType() ? countInArgument(E, Launch, R)
                                         : std::nullopt;
  // The text has no casts, so both sides must compute in the same type.
  if (!llvm::is_contained({BO_Add, BO_Sub, BO_Mul}, Op->getOpcode()) ||
      llvm::any_of(std::array{Op->getLHS(), Op->getRHS()},
                   [&](const Expr *Side) {
                     const Expr *Own = indexValueOf(Side, P);
                     return !isa<IntegerLiteral>(Own) &&
                            !R.C.AST.hasSameUnqualifiedType(Own->getType(),
                                                            Op->getType());
                   }))
    return std::nullopt;
  auto A = countOf(Op->getLHS(), Launch, R),
       B = countOf(Op->getRHS(), Launch, R);
  if (!A || !B)
    return std::nullopt;
  return Count{
      format("({0} {1} {2})", A->Text, Op->getOpcodeStr(), B->Text),
      format("{0},{1},{2}", A->Formula, B->Formula, Op->getOpcodeStr())};
}

/// A negative count lets no thread be added.
static Count countAlong(const GridAxis &Axis, const Call &Launch, Rewrite &R) {
  Rewrite Trial(R.C, "");
  Trial.step(Launch.E->getBeginLoc(), nullptr);
  if (!Axis.IdleFrom || !countOf(Axis.IdleFrom, Launch, Trial) ||
      Trial.refused())
    return {"-1", "-1"};
  Count Found = *countOf(Axis.IdleFrom, Launch, R);
  // A bound of -1 may be the largest number to the kernel's comparison.
  if (Axis.Excess != 0)
    return {format("{0} > 0 ? (long long){0} + 1 : -1", Found.Text),
            format("0,{0},<,{0},1,+,-1,?:", Found.Formula)};
  return Found;
}

/// What the helper LaunchShape computes.
static std::string ruleFor(const Extents &Block, ArrayRef<Count> Counts) {
  std::string Fits = "1", Rule = "1";
  Strings New;
  for (auto [Axis, Size, Busy] : llvm::enumerate(Block, Counts)) {
    std::string Threads = format("s{0},s{1},*", Axis, Axis + 3);
    New.push_back(format("{0},{1},/,ceil", Threads, Size));
    Fits += format(",{0},{1},fmod,!,0,{2},<=,{2},{0},<=,&&,||,&&"
                   ",{3},{4},<=,&&,{3},{1},*,2147483647,<=,&&",
                   Threads, Size, Busy.Formula, New.back(),
                   Axis == 0 ? INT32_MAX : UINT16_MAX);
  }
  for (unsigned Size : Block)
    New.push_back(std::to_string(Size));
  for (auto [Part, Value] : llvm::enumerate(New))
    Rule += format(" {0},{1},s{2},?:", Fits, Value, Part);
  return Rule + " s6";
}

/// Whether the text of \p Launch launches \p Kernel in every instantiation.
static bool isPlainLaunch(const Call &Launch, const FunctionDecl *Kernel,
                          const Program &P) {
  if (!Launch.launch() || !Launch.Caller ||
      !isa<DeclRefExpr>(Launch.launch()->getCallee()->IgnoreImplicit()) ||
      (runsOnDevice(Launch.Caller) && !isLambdaCallOperator(Launch.Caller)) ||
      !kernelsRunning(Launch.Caller, P).empty())
    return false;
  const Body &B = P.body(Launch.Caller);
  const Stmt *Around = B.user(Launch.E);
  // A jump may not pass the new declaration.
  bool IsInSwitch = isa_and_nonnull<SwitchStmt>(B.parent(Around));
  return B.isStatement(Launch.E) && !B.HasLabel && !B.HasErrors &&
         !IsInSwitch && isa<CompoundStmt, IfStmt, ForStmt, WhileStmt>(Around) &&
         !isOverloaded(Kernel) &&
         !P.skipped().divertingIn(P.extentOf(Launch.Caller)) &&
         !P.firstSkippedIn(Launch.Caller,
                           P.source().extent(Launch.E->getSourceRange())) &&
         !P.variation().ofCallee(Launch.launch());
}

static void reshape(const Call &Launch, const Extents &Block,
                    ArrayRef<Count> Counts, unsigned Number, Rewrite &R) {
  const Program &P = R.C.P;
  const CallExpr *Config = Launch.launch()->getConfig();
  const Expr *Grid = Config->getArg(GridArgument),
             *Old = Config->getArg(BlockArgument);
  // The counts are read before all else that the launch evaluates.
  auto IsPure = [&](const Expr *E) { return isPure(E, P); };
  bool Counted = llvm::any_of(Counts, [](auto &C) { return C.Text != "-1"; });
  if (!llvm::all_of(Config->arguments(), IsPure) ||
      (Counted &&
       anyNode(Launch.E,
               [](const Stmt *S) { return modifiedBy(S) != nullptr; })) ||
      anyVariable(Config, [](const VarDecl *V) {
        const auto *Class = V->getType()->getAsCXXRecordDecl();
        return Class && nameOf(Class) == "LaunchShape";
      }))
    return R.refuse("a launch cannot be given another shape");

  std::string Wanted = nameOf(Launch.Callee) + "_shape";
  std::string Name =
      R.freshName(Number == 0 ? Wanted : format("{0}_{1}", Wanted, Number + 1),
                  Launch.Caller);
  Strings Sizes, Arguments = {R.text(Grid), R.text(Old)};
  for (unsigned Size : Block)
    Sizes.push_back(std::to_string(Size));
  while (Sizes.back() == "1")
    Sizes.pop_back();
  Arguments.push_back(format("dim3({0})", llvm::join(Sizes, ", ")));
  for (const Count &Busy : Counts)
    Arguments.push_back(Busy.Text);
  while (Arguments.back() == "-1")
    Arguments.pop_back();
  std::string Declaration =
      format("const LaunchShape {0}({1});", Name, llvm::join(Arguments, ", "));

  if (isa<CompoundStmt>(P.body(Launch.Caller).user(Launch.E)))
    R.insertLinesBefore(R.statement(Launch.E), Declaration);
  else
    R.prependTo(Launch.E, Declaration);
  R.replace(R.span(Grid), Name + ".grid");
  R.replace(R.span(Old), Name + ".block");
  anyNode(Launch.E, [&](const Stmt *S) {
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
      R.intend(Ref->getDecl());
    return false;
  });
  R.needHelper({"LaunchShape"}, Launch.Caller);
}

static Rewrite withBlocks(const FunctionDecl *Kernel, const Extents &Block,
                          const std::array<GridAxis, 3> &Axes,
                          CheckContext &C) {
  Rewrite R(C,
            format("launch it in blocks of {0}{1}{2}", Block[0],
                   Block[1] * Block[2] == 1 ? "" : format(" x {0}", Block[1]),
                   Block[2] == 1 ? "" : format(" x {0}", Block[2])),
            RankBlockShape);
  R.declare(RestsOnPromise);
  R.step(Kernel->getLocation(), Kernel);
  R.claim(Kernel);
  requireDirectLaunches(Kernel, {}, R);
  requireNoSpecializations(Kernel, R);
  R.assume(format("'{0}' goes on using only each thread's index in the whole "
                  "grid, and keeps the bounds that it tests it against",
                  nameOf(Kernel)));
  std::map<SourceLocation, unsigned> Numbers;
  std::set<std::string> Rules;
  for (const Call &Launch : launchesOf(Kernel, C.P)) {
    if (!isPlainLaunch(Launch, Kernel, C.P)) {
      R.refuse("a launch cannot be given another shape");
      break;
    }
    // A program may try block sizes until a launch fails.
    if (auto Most = declaredBlocks(Kernel, C.P), Old = blocksOf(Launch, C.P);
        Most && Most->Threads < (Old ? Old->Threads : MaxBlockSize))
      R.refuse("a launch may exceed its launch bounds");
    std::vector<Count> Counts;
    for (const GridAxis &Axis : Axes)
      Counts.push_back(countAlong(Axis, Launch, R));
    if (Launch.Callee == Kernel)
      Rules.insert(ruleFor(Block, Counts));
    auto [Own, IsNew] =
        Numbers.try_emplace(Launch.E->getEndLoc(), Numbers.size());
    reshape(Launch, Block, Counts, Own->second, R);
  }
  // A replay cannot tell the places of launches apart.
  if (Rules.size() == 1)
    R.changeLaunches(Kernel, *Rules.begin());
  else
    R.refuse("its launches pass their sizes in different ways");
  return R;
}

void offerBlockShapes(const FunctionDecl *Kernel, Finding &Found,
                      CheckContext &C) {
  auto Axes = gridAxesOf(Kernel, C.P);
  auto Declared = declaredBlocks(Kernel, C.P);
  if (!Axes || llvm::none_of(*Axes, std::mem_fn(&GridAxis::UsesIndex)) ||
      (Declared ? Declared->VariesWithBuild
                : hasSpecifier(Kernel, C.Text,
                               [](StringRef Word) {
                                 return Word == "__launch_bounds__";
                               })) ||
      hasSpecifier(Kernel, C.Text, [](StringRef Word) {
        return Word == "__cluster_dims__" || Word == "__block_size__";
      }))
    return;
  for (const Extents &Block : shapesFor(*Axes))
    if (!Declared || Block[0] * Block[1] * Block[2] <= Declared->Threads)
      C.offer(Found, withBlocks(Kernel, Block, *Axes, C));
}

} // namespace regfix
