//===- Stages.cpp - Step 2: the compiler and level that bring it out ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fault.h"

using namespace llvm;

namespace regfix {

Expected<Narrowed> findStage(const Fault &F, Experiments &Runs) {
  Unit &U = *F.Seen.Kernel.U;
  auto Unfused = F.GoodStatus ? F.isGood(F.Seen.Others[0], Runs) : false;
  if (!Unfused)
    return Unfused.takeError();
  if (*Unfused)
    return Narrowed{"It works with -fmad=false: fused multiply-adds round "
                    "otherwise, and the command does not allow for that.",
                    "compile the file with -fmad=false"};

  auto WithoutPtxas =
      F.isGood(Runs.build(U, lessOptimised({"-Xptxas=-O0"})), Runs);
  if (!WithoutPtxas)
    return WithoutPtxas.takeError();
  StringRef Stage = *WithoutPtxas ? "ptxas" : "cicc";
  std::vector<Recipe> Levels;
  for (unsigned Level = *WithoutPtxas; Level < 3; ++Level) {
    Levels.push_back(lessOptimised({format("-X{0}=-O{1}", Stage, Level)}));
    if (!*WithoutPtxas)
      Levels.back().Flags.emplace_back("-Xptxas=-O0");
  }
  auto Builds = Runs.build(U, Levels);
  auto Good = Builds ? F.areGood(*Builds, Runs) : Builds.takeError();
  if (!Good)
    return Good.takeError();
  size_t Lowest = *WithoutPtxas + (find(*Good, false) - Good->begin());
  if (Lowest == 0)
    return Narrowed{
        "It fails even with cicc and ptxas at -O0; only -G hides it.",
        "compile the file with -G"};
  return Narrowed{format("It fails from {0} -O{1} on.", Stage, Lowest),
                  format("compile the file with -X{0} -O{1}{2}", Stage,
                         Lowest - 1, *WithoutPtxas ? "" : " -Xptxas -O0")};
}

} // namespace regfix
