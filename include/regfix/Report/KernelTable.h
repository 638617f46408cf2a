//===- KernelTable.h - The figures of a run, for comparing ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A baseline, an earlier report, a commit and this run all become such a table.

#ifndef REGFIX_REPORT_KERNELTABLE_H
#define REGFIX_REPORT_KERNELTABLE_H

#include "regfix/Report/Report.h"
#include <array>
#include <bitset>

namespace regfix {

/// What is compared of a kernel.
enum Figure : uint8_t {
  FrameFigure,
  SpillsFigure,
  RegistersFigure,
  OccupancyFigure,
  SharedFigure
};
constexpr std::array AllFigures = {FrameFigure, SpillsFigure, RegistersFigure,
                                   OccupancyFigure, SharedFigure};
using FigureSet = std::bitset<AllFigures.size()>;
/// What every gate holds.
constexpr FigureSet StackFigures = 1 << FrameFigure | 1 << SpillsFigure;

/// The spelling in --gate and in JSON.
StringRef figureName(Figure F);
Expected<Figure> figureNamed(StringRef Name);

struct KernelTable {
  struct Row {
    /// The compiled or the built file.
    std::string Unit;
    /// As stableName() gives them: its title, and the name of its symbol.
    std::string Name, Launcher;
    /// A baseline has none.
    std::string Symbol;
    std::string Arch;
    /// By Figure; none where it is not known.
    std::array<std::optional<unsigned>, AllFigures.size()> Values;
    /// The frame's bytes by variable or cause.
    std::map<std::string, unsigned> Slots;
    /// These two are only in a table that this run has measured.
    Location Where;
    std::vector<Slot> Ledger;
    bool IsLibrary = false;
    /// It is a kernel of Thrust or CUB that runs a functor of the project.
    bool IsFunctor = false;
    /// In an earlier table: the later one would have it, if it were still
    /// there.
    bool IsCovered = true;

    bool usesStack() const {
      return Values[FrameFigure].value_or(0) != 0 ||
             Values[SpillsFigure].value_or(0) != 0;
    }
  };

  std::string Toolkit;
  std::vector<Row> Rows;
  /// The files that were measured, with or without kernels.
  std::set<std::string> Units;
  FigureSet Recorded = FigureSet().set();
  /// Kernels without a frame or spills are left out.
  bool ListsOnlyFrames = false;
  /// --kernel has left kernels out.
  bool IsFiltered = false;

  void addUnit(StringRef File);
  void add(const Kernel &K, bool IsLibrary);
};

/// \p Name without what changes although the kernel stays: the numbers of its
/// lambdas, and the hashes that nvcc puts into private names.
std::string stableName(StringRef Name);

/// The key of \p S in Row::Slots.
std::string slotLabel(const Slot &S);

/// Reads what printJson() wrote. Here and below, fixes that were written count.
Expected<KernelTable> readKernelTable(StringRef Path);
KernelTable kernelTableOf(const Report &R);

} // namespace regfix

#endif // REGFIX_REPORT_KERNELTABLE_H
