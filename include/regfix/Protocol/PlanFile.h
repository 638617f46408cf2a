//===- PlanFile.h - The file that says what to replay ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// cuda-regfix writes this file, and the replay library reads it beside the GPU.

#ifndef REGFIX_PROTOCOL_PLANFILE_H
#define REGFIX_PROTOCOL_PLANFILE_H

#include "Access.h"
#include "NarrowFormat.h"

#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace regfix {

/// As ArgumentPiece.
struct PlannedPiece {
  size_t Parameter = 0, Offset = 0, Bytes = 0, From = 0;
  /// "-" for a parameter.
  std::string Variable;
};

/// One build of a kernel.
struct PlannedBuild {
  /// The hash of its code.
  std::string Id;
  /// A file name without its ending, which is .cubin or .ptx.
  std::string Module;
  std::string Symbol;
  /// The variables that take the program's values.
  std::vector<std::string> Variables;
  /// Empty if it has the program's parameters.
  std::vector<PlannedPiece> Pieces;
  std::vector<MemoryAccess> Accesses;
  /// As in LaunchRule.h; none if it takes the program's launches as they are.
  std::vector<std::string> Rules;
};

struct PlannedKernel {
  bool Prints = false;
  /// The first is the control.
  std::vector<PlannedBuild> Builds;
  /// It may poll for another's write, and it may tell the host of its own.
  bool MayWait = false, MaySignal = false;
  /// What the parameters of these numbers point to.
  std::map<size_t, const NarrowFormat *> Formats;
};

enum class PlanMode : unsigned char {
  /// Compare each build with the program's own kernel, and time it.
  Time,
  /// Compare each build with the control.
  Compare,
  /// Launch the control in place of the program's kernel.
  Substitute,
};

struct PlanFile {
  PlanMode What = PlanMode::Time;
  /// Replays may take this part of the program's own time, and these seconds.
  unsigned Percent = 0, Seconds = 0;
  /// The seconds after which the process counts as hung; 0 for never.
  unsigned Deadline = 0;
  /// By stable name; one for each file and architecture that has the kernel.
  std::multimap<std::string, PlannedKernel> Kernels;

  /// A record on each line, which its first word names.
  std::string text() const {
    std::ostringstream Out;
    Out << Header << "\nmode " << ModeNames[static_cast<int>(What)] << ' '
        << Percent << ' ' << Seconds << ' ' << Deadline << '\n';
    for (const auto &[Name, Kernel] : Kernels) {
      Out << "kernel " << Name << ' ' << Kernel.Prints << '\n';
      if (Kernel.MayWait || Kernel.MaySignal)
        Out << "order " << Kernel.MayWait << ' ' << Kernel.MaySignal << '\n';
      for (auto [Parameter, Format] : Kernel.Formats)
        Out << "format " << Parameter << ' ' << Format->Name << '\n';
      for (const PlannedBuild &B : Kernel.Builds) {
        Out << "build " << B.Id << ' ' << B.Module << ' ' << B.Symbol << '\n';
        for (const std::string &Variable : B.Variables)
          Out << "variable " << Variable << '\n';
        for (const PlannedPiece &P : B.Pieces)
          Out << "piece " << P.Parameter << ' ' << P.Offset << ' ' << P.Bytes
              << ' ' << P.From << ' ' << P.Variable << '\n';
        for (const std::string &Rule : B.Rules)
          Out << "rule " << Rule << '\n';
        for (const MemoryAccess &A : B.Accesses) {
          Out << (A.Writes ? "writes " : "reads ") << A.IsPointer << ' '
              << A.Root;
          for (long Offset : A.Loads)
            Out << ' ' << Offset;
          Out << '\n';
        }
      }
    }
    Out << "end\n";
    return Out.str();
  }

  /// Reads what text() wrote. Returns what is wrong with anything else, since a
  /// plan that is half understood could make a wrong build pass.
  std::string read(std::istream &In) {
    std::string Line;
    if (!std::getline(In, Line) || Line != Header)
      return "the plan is missing, or is from another release of cuda-regfix";
    PlannedKernel *Last = nullptr;
    for (unsigned Number = 2; std::getline(In, Line); ++Number) {
      bool IsKernelWhole = !Last || !Last->Builds.empty();
      if (Line == "end" && Number > 2 && IsKernelWhole && In.peek() == EOF)
        return "";
      std::istringstream Words(Line);
      std::string Record, Surplus;
      Words >> Record;
      bool IsKnown = Number == 2 ? Record == "mode" && readMode(Words)
                                 : readRecord(Record, Words, Last);
      if (!IsKnown || Words.fail() || Words >> Surplus)
        return "line " + std::to_string(Number) + " of the plan is not valid";
    }
    return "the plan is cut short";
  }

private:
  static constexpr const char *Header = "cuda-regfix-plan 1";
  static constexpr const char *ModeNames[] = {"time", "compare", "substitute"};

  bool readMode(std::istream &Words) {
    std::string Name;
    Words >> Name >> Percent >> Seconds >> Deadline;
    for (PlanMode Mode :
         {PlanMode::Time, PlanMode::Compare, PlanMode::Substitute})
      if (What = Mode; Name == ModeNames[static_cast<int>(Mode)])
        return true;
    return false;
  }

  bool readRecord(const std::string &Record, std::istream &Words,
                  PlannedKernel *&Last) {
    PlannedBuild *Build =
        Last && !Last->Builds.empty() ? &Last->Builds.back() : nullptr;
    if (std::string Name; Record == "kernel" && (!Last || Build)) {
      Words >> Name;
      Last = &Kernels.emplace(Name, PlannedKernel())->second;
      Words >> Last->Prints;
    } else if (Record == "order" && Last) {
      Words >> Last->MayWait >> Last->MaySignal;
    } else if (size_t Parameter = 0; Record == "format" && Last) {
      Words >> Parameter >> Name;
      return (Last->Formats[Parameter] = narrowFormat(Name)) != nullptr;
    } else if (Record == "build" && Last) {
      Build = &Last->Builds.emplace_back();
      Words >> Build->Id >> Build->Module >> Build->Symbol;
    } else if (Record == "variable" && Build) {
      Words >> Build->Variables.emplace_back();
    } else if (Record == "piece" && Build) {
      PlannedPiece &P = Build->Pieces.emplace_back();
      Words >> P.Parameter >> P.Offset >> P.Bytes >> P.From >> P.Variable;
    } else if (Record == "rule" && Build) {
      std::getline(Words >> std::ws, Build->Rules.emplace_back());
    } else if ((Record == "reads" || Record == "writes") && Build) {
      MemoryAccess &A = Build->Accesses.emplace_back();
      A.Writes = Record == "writes";
      for (Words >> A.IsPointer >> A.Root; Words.good();)
        Words >> A.Loads.emplace_back();
    } else {
      return false;
    }
    return true;
  }
};

} // namespace regfix

#endif // REGFIX_PROTOCOL_PLANFILE_H
