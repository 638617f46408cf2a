//===- PtxFlow.cpp - The registers and blocks of a function ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PtxFlow.h"

using namespace llvm;

namespace regfix {

static StringRef operationOf(const PtxFlow::Instruction &I) {
  return I.Opcode.split('.').first;
}

static bool endsBlock(const PtxFlow::Instruction &I) {
  return is_contained({"bra", "ret", "exit", "trap"}, operationOf(I));
}

void PtxFlow::addRegisters(StringRef Text, SmallVectorImpl<unsigned> &To) {
  while (!(Text = Text.split('%').second).empty()) {
    StringRef Name = Text.take_while(isAlnum), Class = Name.take_while(isAlpha);
    if (Class == Name ||
        !is_contained({"r", "f", "rs", "h", "hh", "rd", "fd"}, Class))
      continue;
    auto [Known, IsNew] = RegisterIndices.try_emplace(Name, Registers.size());
    if (IsNew)
      Registers.push_back({Class == "rd"   ? ValueKind::WideInteger
                           : Class == "fd" ? ValueKind::Double
                                           : ValueKind::Narrow});
    To.push_back(Known->second);
  }
}

void PtxFlow::addInstruction(StringRef Text, unsigned Line) {
  Instruction I{.Line = Line, .IsPredicated = Text.starts_with("@")};
  std::tie(I.Opcode, I.Operands) =
      getToken(I.IsPredicated ? getToken(Text).second : Text);
  StringRef Rest = I.Operands = I.Operands.trim();
  if (!Rest.starts_with("[") &&
      !is_contained({"bar", "barrier", "brx", "nanosleep"}, operationOf(I))) {
    auto [Result, Sources] = Rest.split(Rest.starts_with("{") ? '}' : ',');
    addRegisters(Result, I.Sets);
    Rest = Sources;
  }
  addRegisters(Rest, I.Reads);
  for (unsigned Set : I.Sets)
    Registers[Set].Definitions.push_back(Instructions.size());
  Instructions.push_back(std::move(I));
  Blocks.back().End = Instructions.size();
}

void PtxFlow::linkBlocks() {
  for (auto [Index, B] : enumerate(Blocks)) {
    const Instruction *Last =
        B.Begin == B.End ? nullptr : &Instructions[B.End - 1];
    if (Last && operationOf(*Last) == "bra" &&
        BlocksByLabel.contains(Last->Operands))
      B.Successors.push_back(BlocksByLabel[Last->Operands]);
    if ((!Last || !endsBlock(*Last) || Last->IsPredicated) &&
        Index + 1 < Blocks.size())
      B.Successors.push_back(Index + 1);
  }
}

void PtxFlow::findFreeRegisters(bool InKernel) {
  for (const Instruction &I : Instructions) {
    bool CostsNothing = is_contained({"mov", "cvta"}, operationOf(I)) ||
                        I.Opcode.starts_with("ld.const") ||
                        (InKernel && I.Opcode.starts_with("ld.param") &&
                         I.Operands.contains("_param_"));
    if (CostsNothing &&
        all_of(I.Reads, [&](unsigned R) { return Registers[R].IsFree; }))
      for (unsigned Set : I.Sets)
        Registers[Set].IsFree = Registers[Set].Definitions.size() == 1;
  }
}

int PtxFlow::stepBack(const Instruction &I, BitVector &Live) const {
  int Growth = 0;
  auto Set = [&](unsigned R, bool IsLive) {
    if (Live[R] != IsLive)
      Growth += (IsLive ? 1 : -1) * static_cast<int>(Registers[R].width());
    Live[R] = IsLive;
  };
  for (unsigned R : I.Sets)
    if (!I.IsPredicated || Registers[R].Definitions.size() == 1)
      Set(R, false);
  for (unsigned R : I.Reads)
    if (!Registers[R].Definitions.empty())
      Set(R, true);
  return Growth;
}

void PtxFlow::solve() {
  std::vector<BitVector> LiveIn(Blocks.size(), BitVector(Registers.size()));
  for (bool Grew = true; std::exchange(Grew, false);) {
    for (size_t Index = Blocks.size(); Index-- != 0;) {
      Block &B = Blocks[Index];
      for (unsigned Next : B.Successors)
        B.LiveOut |= LiveIn[Next];
      BitVector Live = B.LiveOut;
      for (unsigned I = B.End; I-- != B.Begin;)
        stepBack(Instructions[I], Live);
      Grew |= Live != LiveIn[Index];
      LiveIn[Index] = std::move(Live);
    }
  }
}

PtxFlow::PtxFlow(const PtxFunction &Function, ArrayRef<StringRef> Lines)
    : Blocks(1) {
  auto StartBlock = [&] {
    unsigned Next = Instructions.size();
    Blocks.push_back({Next, Next});
  };
  for (unsigned Line = Function.FirstLine; Line < Function.LastLine; ++Line) {
    // Inline assembly may have several instructions on a line.
    for (StringRef Text : split(Lines[Line - 1].split("//").first, ';')) {
      Text = Text.ltrim(" \t{}").rtrim();
      if (Text.consume_back(":")) {
        BlocksByLabel[Text] = Blocks.size();
        StartBlock();
      } else if (!Text.empty() && (isAlpha(Text[0]) || Text[0] == '@')) {
        addInstruction(Text, Line);
        if (endsBlock(Instructions.back()))
          StartBlock();
      }
    }
  }
  linkBlocks();
}

void PtxFlow::findLiveness(bool InKernel) {
  findFreeRegisters(InKernel);
  for (Block &B : Blocks)
    B.LiveOut.resize(Registers.size());
  solve();
}

std::vector<std::pair<unsigned, unsigned>>
PtxFlow::errorPaths(const PtxFunction &Function) const {
  std::set<unsigned> Failures;
  for (const PtxCall &Call : Function.Calls)
    if (Call.Callee == "__assertfail")
      Failures.insert(Call.Line);
  auto Has = [&](const Block &B, auto Predicate) {
    return any_of(ArrayRef(Instructions).slice(B.Begin, B.End - B.Begin),
                  Predicate);
  };
  BitVector CanReturn(Blocks.size());
  for (bool Grew = true; std::exchange(Grew, false);) {
    for (size_t Index = Blocks.size(); Index-- != 0;) {
      const Block &B = Blocks[Index];
      // The targets of a jump table are not followed.
      if (!CanReturn[Index] &&
          (any_of(B.Successors,
                  [&](unsigned Next) { return CanReturn[Next]; }) ||
           Has(B,
               [](const Instruction &I) {
                 return is_contained({"ret", "exit", "brx"}, operationOf(I));
               })) &&
          !Has(B,
               [&](const Instruction &I) { return Failures.contains(I.Line); }))
        Grew = CanReturn[Index] = true;
    }
  }
  std::vector<std::pair<unsigned, unsigned>> Ranges;
  for (auto [Index, B] : enumerate(Blocks))
    if (CanReturn[0] && !CanReturn[Index] && B.Begin != B.End)
      Ranges.emplace_back(Instructions[B.Begin].Line,
                          Instructions[B.End - 1].Line);
  return Ranges;
}

} // namespace regfix
