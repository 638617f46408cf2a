//===- Plan.cpp - What cuda-regfix wants replayed -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

#include <fstream>

namespace regfix {

Plan::Plan(const std::string &Path) {
  std::ifstream In(Path);
  PlannedKernel *Kernel = nullptr;
  for (std::string Word; In >> Word;) {
    if (Word == "mode") {
      In >> Word >> Percent >> Seconds >> Deadline;
      What = Word == "time"      ? Mode::Time
             : Word == "compare" ? Mode::Compare
                                 : Mode::Substitute;
    } else if (Word == "kernel") {
      In >> Word;
      Kernel = &Kernels.emplace(Word, PlannedKernel())->second;
      In >> Kernel->Prints;
    } else if (Word == "build") {
      PlannedBuild &Build = Kernel->Builds.emplace_back();
      In >> Build.Id >> Build.Module >> Build.Symbol;
    } else if (Word == "variable") {
      In >> Kernel->Builds.back().Variables.emplace_back();
    } else if (Word == "piece") {
      PlannedPiece &Piece = Kernel->Builds.back().Pieces.emplace_back();
      In >> Piece.Parameter >> Piece.Offset >> Piece.Bytes >> Piece.From >>
          Piece.Variable;
    }
  }
}

} // namespace regfix
