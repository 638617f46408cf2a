//===- PtxLiveness.cpp - The registers that are live ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/PtxLiveness.h"
#include "PtxFlow.h"

using namespace llvm;

namespace regfix {

PtxLiveness::PtxLiveness(StringRef Ptx, ArrayRef<PtxFunction> Functions) {
  append_range(Lines, split(Ptx, '\n'));
  for (const PtxFunction &F : Functions)
    BySymbol[F.Symbol] = &F;
}

/// The registers that are live behind each instruction.
static std::vector<unsigned> countLive(const PtxFlow &Flow) {
  std::vector<unsigned> Counts(Flow.Instructions.size());
  for (const PtxFlow::Block &B : Flow.Blocks) {
    BitVector Live = B.LiveOut;
    unsigned Count = 0;
    for (unsigned R : Live.set_bits())
      Count += Flow.Registers[R].width();
    for (unsigned I = B.End; I-- != B.Begin;) {
      Counts[I] = Count;
      Count += Flow.stepBack(Flow.Instructions[I], Live);
    }
  }
  return Counts;
}

/// The instruction that computes the value which \p R has at the instruction
/// \p At. A copy has the line of whatever happens to stand before it, so copies
/// are followed. A value that starts as a constant goes by its next update.
static std::optional<unsigned> computingInstruction(unsigned R, unsigned At,
                                                    const PtxFlow &Flow,
                                                    unsigned Copies = 0) {
  constexpr unsigned MostCopies = 4;
  const std::vector<unsigned> &All = Flow.Registers[R].Definitions;
  size_t After = upper_bound(All, At) - All.begin();
  // The nearest before it, then the last, which may end a loop.
  for (size_t Index : {After - 1, All.size() - 1}) {
    if (Index >= All.size())
      continue;
    const PtxFlow::Instruction &I = Flow.Instructions[All[Index]];
    if (!I.Opcode.starts_with("mov") || I.Reads.size() > 1)
      return All[Index];
    // The elements of an array may all start as copies of one zero.
    if (!I.Reads.empty() && Copies != MostCopies &&
        (Index + 1 == All.size() ||
         Flow.Registers[I.Reads[0]].Definitions.size() == 1))
      if (auto Found =
              computingInstruction(I.Reads[0], All[Index], Flow, Copies + 1))
        return Found;
  }
  return std::nullopt;
}

static InlineStack originOf(unsigned R, unsigned At, const PtxFlow &Flow,
                            const PtxFunction &F) {
  unsigned Index = computingInstruction(R, At, Flow)
                       .value_or(Flow.Registers[R].Definitions.back());
  return F.sourceOf(Flow.Instructions[Index].Line);
}

/// The registers that each line computes, by their kind.
using WidthsByOrigin = std::map<std::pair<InlineStack, ValueKind>, unsigned>;

static std::vector<LiveValue> valuesOf(const WidthsByOrigin &Widths) {
  std::vector<LiveValue> Values;
  for (const auto &[Key, Width] : Widths)
    Values.push_back({Key.first, Width, Key.second});
  return Values;
}

static std::vector<LiveValue> valuesAt(unsigned At, const PtxFlow &Flow,
                                       const PtxFunction &F) {
  const PtxFlow::Block &B =
      *find_if(Flow.Blocks, [&](auto &Some) { return At < Some.End; });
  BitVector Live = B.LiveOut;
  for (unsigned I = B.End; --I != At;)
    Flow.stepBack(Flow.Instructions[I], Live);
  WidthsByOrigin Widths;
  for (unsigned R : Live.set_bits())
    if (const PtxFlow::Register &Held = Flow.Registers[R]; !Held.IsFree)
      Widths[{originOf(R, At, Flow, F), Held.Kind}] += Held.width();
  return valuesOf(Widths);
}

static std::vector<LinePressure> pressureByLine(ArrayRef<unsigned> Counts,
                                                const InlineStack &Peak,
                                                const PtxFlow &Flow,
                                                const PtxFunction &F) {
  std::map<unsigned, unsigned> ByDirective;
  for (auto [I, Count] : zip(Flow.Instructions, Counts))
    // Copies, tests and jumps carry the lines of the statements around them.
    if (auto After = F.Sources.upper_bound(I.Line);
        After != F.Sources.begin() &&
        !is_contained({"mov", "setp", "bra"}, I.Opcode.split('.').first)) {
      unsigned &Most = ByDirective[std::prev(After)->first];
      Most = std::max(Most, Count);
    }
  // nvcc leaves the call out for an instruction that it moves out of a loop.
  std::set<std::pair<StringRef, unsigned>> Inlined;
  for (const InlineStack &Stack : make_second_range(F.Sources))
    if (Stack.size() > 1)
      Inlined.emplace(Stack[0].File, Stack[0].Line);
  std::map<std::pair<unsigned, unsigned>, unsigned> ByLine;
  for (auto [Directive, Count] : ByDirective) {
    const InlineStack &Stack = F.Sources.at(Directive);
    size_t Depth = 0, Shorter = std::min(Stack.size(), Peak.size());
    if (Shorter == 0 ||
        (Stack.size() == 1 && Inlined.contains({Stack[0].File, Stack[0].Line})))
      continue;
    while (Depth + 1 < Shorter &&
           Stack.rbegin()[Depth].onLineOf(Peak.rbegin()[Depth]))
      ++Depth;
    unsigned &Most = ByLine[{Depth, Stack.rbegin()[Depth].Line}];
    Most = std::max(Most, Count);
  }
  std::vector<LinePressure> All;
  for (auto [Key, Most] : ByLine)
    All.push_back({Key.first, Key.second, Most});
  return All;
}

Pressure PtxLiveness::pressureOf(StringRef Symbol) {
  const PtxFunction *F = BySymbol.lookup(Symbol);
  // A recursion counts once.
  if (auto [Entry, IsNew] = Known.try_emplace(Symbol); !IsNew || !F)
    return Entry->second;
  PtxFlow Flow(*F, Lines);
  Flow.findLiveness(F->IsKernel);
  std::vector<unsigned> Counts = countLive(Flow);
  std::map<unsigned, Pressure> Callees;
  for (const PtxCall &Call : F->Calls)
    Callees[Call.Line] = pressureOf(Call.Callee);
  for (auto [I, Count] : zip(Flow.Instructions, Counts))
    if (auto Callee = Callees.find(I.Line); Callee != Callees.end())
      Count += Callee->second.Live;

  // Of equal counts, one in a loop matters more.
  std::optional<unsigned> At;
  auto Rank = [&](unsigned I) {
    return std::pair(Counts[I], F->inLoop(Flow.Instructions[I].Line));
  };
  for (unsigned I = 0; I < Counts.size(); ++I)
    if ((!At || (Counts[I] >= Counts[*At] && Rank(I) > Rank(*At))) &&
        !F->sourceOf(Flow.Instructions[I].Line).empty())
      At = I;
  if (!At)
    return {};

  unsigned Line = Flow.Instructions[*At].Line;
  InlineStack Stack = F->sourceOf(Line);
  Pressure Result = Callees[Line];
  append_range(Result.Peak, Stack);
  append_range(Result.Values, valuesAt(*At, Flow, *F));
  Result.Live = Counts[*At];
  Result.Lines = pressureByLine(Counts, Stack, Flow, *F);
  return Known[Symbol] = Result;
}

Pressure PtxLiveness::pressureOf(StringRef Symbol,
                                 const MachinePressure &Real) {
  const PtxFunction *F = BySymbol.lookup(Symbol);
  if (!F || Real.Instructions.empty())
    return pressureOf(Symbol);
  // The nearest instruction that has a source line stands for the peak.
  InlineStack Stack;
  unsigned PeakLine = 0;
  for (size_t I = Real.Peak + 1; I-- != 0 && Stack.empty();)
    Stack = F->sourceOf(PeakLine = Real.Instructions[I].PtxLine);
  // The machine code of a callee is elsewhere, or has no names here.
  auto HoldsPeak = [&](const PtxCall &Call) {
    Pressure Callee = pressureOf(Call.Callee);
    return !Callee.Peak.empty() &&
           (Call.Line == PeakLine ||
            Callee.Live > Real.Instructions[Real.Peak].Live);
  };
  if (Stack.empty() || any_of(F->Calls, HoldsPeak))
    return pressureOf(Symbol);

  PtxFlow Flow(*F, Lines);
  auto IndexOf = [&](unsigned Line) -> std::optional<unsigned> {
    auto At = partition_point(Flow.Instructions,
                              [&](const auto &I) { return I.Line < Line; });
    if (At == Flow.Instructions.end() || At->Line != Line)
      return std::nullopt;
    return At - Flow.Instructions.begin();
  };
  Pressure Result{.Peak = Stack,
                  .Live = Real.Instructions[Real.Peak].Live,
                  .IsEstimate = false};
  WidthsByOrigin Widths;
  for (unsigned Line : Real.Origins) {
    auto Index = IndexOf(Line);
    if (!Index) {
      ++Widths[{}];
    } else if (ArrayRef Sets(Flow.Instructions[*Index].Sets); Sets.empty()) {
      ++Widths[{F->sourceOf(Line), ValueKind::Mixed}];
    } else {
      ++Widths[{originOf(Sets[0], *Index, Flow, *F),
                Flow.Registers[Sets[0]].Kind}];
    }
  }
  if (Result.Live > Real.Origins.size())
    Widths[{Stack, ValueKind::Mixed}] += Result.Live - Real.Origins.size();
  Result.Values = valuesOf(Widths);
  std::vector<unsigned> Counts(Flow.Instructions.size());
  for (const MachinePressure::Instruction &I : Real.Instructions)
    if (auto Index = IndexOf(I.PtxLine))
      Counts[*Index] = std::max(Counts[*Index], I.Live);
  Result.Lines = pressureByLine(Counts, Stack, Flow, *F);
  return Result;
}

} // namespace regfix
