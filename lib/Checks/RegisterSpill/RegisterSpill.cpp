//===- RegisterSpill.cpp - regfix-register-spill --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __launch_bounds__(256, 8)  ->  __launch_bounds__(256, 4), or spills moved to
// shared memory. Only a measurement can tell that a kernel spills.

#include "SmallerBlocks.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"

namespace regfix {

// The pragma is an error in these builds, and people switch to them.
constexpr StringRef SharedSpillingGuard =
    "#if __CUDACC_VER_MAJOR__ >= 13 && !defined(__CUDACC_DEBUG__) && "
    "!defined(__CUDACC_RDC__) && !defined(__CUDACC_EWP__)";
constexpr StringRef SharedSpilling =
    R"(asm volatile(".pragma \"enable_smem_spilling\";");)";

/// A cooperative launch counts on all its blocks being resident.
static void requireDirectLaunches(const FunctionDecl *Kernel, Rewrite &R) {
  if (R.C.P.hasHiddenCallers(Kernel))
    R.refuse(
        format("'{0}' is used other than in a direct launch", nameOf(Kernel)));
  R.requireAllUsesSeen(Kernel);
  R.close(Kernel, {.Launches = true, .SharedBytes = SymbolUse::Unknown});
}

/// Launch bounds take the place of -maxrregcount, and of ptxas's own choice.
static void addBounds(Finding &Found, const FunctionDecl *Kernel,
                      CheckContext &C) {
  // Under -rdc a limit has to hold for callees in other files too. With
  // --replay, regfix-timed-tuning makes the same edit.
  if (C.Traits.Relocatable || C.Traits.Timed ||
      hasRegisterLimit(Kernel, C.Text))
    return;
  Rewrite Probe(C, "");
  unsigned Threads = likelyThreads(Kernel, C.P);
  boundBlocks(Kernel, {}, Probe);
  // No launch has more threads, whatever its size.
  bool IsKnown = Threads != 0 && !Probe.refused();
  Threads = IsKnown ? Threads : MaxBlockSize;
  constexpr unsigned AmpleRegisters = 128;
  unsigned Several = 1;
  while (registerLimit(Threads, Several + 1) >= AmpleRegisters)
    ++Several;
  for (unsigned Blocks : std::set<unsigned, std::greater<>>{Several, 1}) {
    std::string Bounds = format("__launch_bounds__({0}, {1})", Threads, Blocks);
    Rewrite R(C, "add " + Bounds, RankUnroll,
              C.Traits.MaxRegisters != 0 ? AllowTuning : AllowNothing);
    R.capRegisters(registerLimit(Threads, Blocks));
    if (IsKnown) {
      boundBlocks(Kernel, {.Threads = Threads, .MinBlocks = Blocks}, R);
    } else {
      addAttribute(Kernel, Bounds, R);
      requireDirectLaunches(Kernel, R);
    }
    C.offer(Found, std::move(R));
  }
}

/// The most blocks of \p Kernel that the shared memory of any GPU holds, in any
/// of its launches; 0 if that is not known.
static unsigned blocksThatFit(const FunctionDecl *Kernel, const Program &P) {
  std::optional<unsigned> Least;
  for (const FunctionDecl *Instance : P.instantiations(Kernel))
    for (const KnownLaunch &Launch : knownLaunches(Instance, P))
      Least = std::min(Least.value_or(UINT_MAX), Launch.SharedBytes);
  if (Least.value_or(0) == 0 ||
      !llvm::all_of(launchesOf(Kernel, P), [&](const Call &Launch) {
        return dynamicSharedBytes(Launch, P).has_value();
      }))
    return 0;
  constexpr unsigned Warp = 32;
  return residentWarps({.BlockSize = Warp, .DynamicShared = *Least}, "sm_90");
}

static void loosenBounds(Finding &Found, const FunctionDecl *Kernel,
                         CheckContext &C) {
  const auto *Bounds = Kernel->getAttr<CUDALaunchBoundsAttr>();
  auto Wanted =
      Bounds ? constantValue(Bounds->getMinBlocks(), C.AST) : std::nullopt;
  constexpr int64_t MostBlocks = 32;
  unsigned Threads =
      declaredBlocks(Kernel, C.P).value_or(Blocks{MaxBlockSize}).Threads;
  // A named constant may have no other use, and then causes a warning.
  unsigned Fitting =
      Wanted && !C.P.variation().ofValue(Bounds->getMinBlocks()) &&
              !anyNode(Bounds->getMinBlocks(), llvm::IsaPred<DeclRefExpr>)
          ? blocksThatFit(Kernel, C.P)
          : 0;
  for (int64_t Blocks = std::min(Wanted.value_or(0), MostBlocks) - 1;
       Blocks > 0; --Blocks) {
    // More blocks than fit are a cap that buys nothing.
    bool IsFree = Blocks == Fitting;
    if (!IsFree &&
        ((Fitting != 0 && Blocks > Fitting) ||
         registerLimit(Threads, Blocks) == registerLimit(Threads, Blocks + 1)))
      continue;
    Rewrite R(
        C,
        format(IsFree ? "ask for only the {0} that its shared memory allows"
                      : "ask for only {0} on a multiprocessor",
               counted(Blocks, "block")),
        IsFree ? RankFree : RankTrade, IsFree ? AllowNothing : AllowTuning);
    R.capRegisters(registerLimit(Threads, Blocks));
    R.step(Kernel->getLocation(), Kernel);
    for (const FunctionDecl *Declared : writtenAs(Kernel)->redecls())
      if (const auto *Own = Declared->getAttr<CUDALaunchBoundsAttr>();
          Own && Own->getMinBlocks())
        R.replace(R.span(Own->getMinBlocks()), std::to_string(Blocks));
    requireDirectLaunches(Kernel, R);
    C.offer(Found, std::move(R));
  }
}

static Rewrite spillToShared(const FunctionDecl *Kernel, CheckContext &C) {
  Rewrite R(C, "spill to shared memory", RankTrade + 1, AllowTuning);
  R.step(Kernel->getLocation(), Kernel);
  if (C.Traits.ToolkitVersion < 13000 || C.Traits.OldestArch < 75)
    R.refuse("spilling to shared memory needs CUDA 13 and sm_75");
  if (C.Traits.Relocatable || C.Traits.DeviceDebug)
    R.refuse("spilling to shared memory is not allowed with -rdc or -G");
  if (usesDynamicShared(Kernel, C.P) ||
      requireFixedDynamicShared(Kernel, R) != 0)
    R.refuse(
        "spilling to shared memory is not allowed with dynamic shared memory");
  for (const FunctionDecl *F : C.P.reachableFrom(Kernel))
    if (C.P.body(F).HasIndirectCall || C.P.isRecursive(F))
      R.refuse("spilling to shared memory is not allowed with recursion or "
               "indirect calls");
  if (C.Text.text(C.Text.extent(Kernel->getSourceRange()))
          .contains("enable_smem_spilling"))
    R.refuse("it spills to shared memory already");
  // ptxas then assumes the largest block, and takes shared memory for that.
  if (!declaredBlocks(Kernel, C.P)) {
    Rewrite Bounds(C, "");
    Blocks Size = requireFixedBlocks(Kernel, Bounds);
    if (Bounds.refused())
      R.refuse("spilling to shared memory needs __launch_bounds__");
    else
      tieBlockSize(Kernel, Size, 0, Bounds);
    R.append(Bounds);
  }
  const auto *Body = dyn_cast<CompoundStmt>(Kernel->getBody());
  if (!Body || Body->body_empty())
    return R;
  Span Brace = R.span(Body->getLBracLoc());
  if (R.refused())
    return R;
  bool EndsLine = C.Text.endsLine(Brace.File, Brace.End);
  unsigned At = EndsLine ? C.Text.lineEnd(Brace.File, Brace.End) : Brace.End;
  R.replace({Brace.File, At, At},
            format("{0}{1}\n{2}{3}{4}\n#endif\n", EndsLine ? "" : "\n",
                   SharedSpillingGuard,
                   C.Text.indentation(
                       Brace.File, C.Text.locate(Body->getRBracLoc()).Offset),
                   C.Text.indentStep(Brace.File), SharedSpilling),
            -3);
  return R;
}

static void checkRegisterSpill(CheckContext &C) {
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    if (!isKernel(F) || !C.Traits.Measured)
      continue;
    Finding &Found =
        C.report(F->getLocation(), F, Symptom::Spill,
                 format("kernel '{0}' spills registers", nameOf(F)));
    addBounds(Found, F, C);
    loosenBounds(Found, F, C);
    offerSmallerBlocks(Found, F, C);
    C.offer(Found, spillToShared(F, C));
  }
}

const CheckInfo RegisterSpillInfo = {
    .Name = "regfix-register-spill",
    .Summary = "registers spilled to the stack",
    .Help = "The kernel needs more registers than its cap allows. Loosen the "
            "cap that the note names, or keep fewer values alive on the lines "
            "that spill most.",
    .Run = checkRegisterSpill,
    .Traits = {.DescribesSpills = true},
    .FixTraits = CutsRegisters | TradesOccupancy};

} // namespace regfix
