//===- CarryChains.cpp - The carry flag between asm statements ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Hazards/CarryChains.h"
#include "regfix/Hazards/Hazards.h"

namespace regfix {

namespace {

struct CarryUse {
  /// It reads the flag before it sets it.
  bool Takes = false;
  bool Sets = false;
  /// No instruction of its own reads the flag that it sets last.
  bool Leaves = false;
};

} // namespace

static CarryUse carryUseOf(const GCCAsmStmt *Asm) {
  std::string Text = Asm->getAsmString();
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t\r\n;{}");
  CarryUse Use;
  for (StringRef Word : Words) {
    if (llvm::is_contained({"addc", "subc", "madc"}, Word.split('.').first) &&
        Word.contains('.')) {
      Use.Takes |= !Use.Sets;
      Use.Leaves = false;
    }
    if (Word.contains(".cc."))
      Use.Sets = Use.Leaves = true;
  }
  return Use;
}

bool staysInOrder(const GCCAsmStmt *Asm) {
  return Asm->isVolatile() || Asm->getNumOutputs() == 0;
}

const GCCAsmStmt *CarryChain::unorderedStatement() const {
  const auto *Unordered = llvm::find_if_not(ArrayRef(Statements), staysInOrder);
  if (Unordered == ArrayRef(Statements).end())
    return nullptr;
  // The result goes wrong where the flag is taken.
  return Statements.size() > 1 && *Unordered == Statements.front() && !IsOpen
             ? Statements[1]
             : *Unordered;
}

static bool takesCarryFromOutside(const FunctionDecl *F, const Program &P) {
  for (const Stmt *S : P.body(F).Nodes)
    if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
      if (CarryUse Use = carryUseOf(Asm); Use.Takes || Use.Sets)
        return Use.Takes;
  return false;
}

/// Whether a caller of \p F goes on to take a carry flag.
static bool passesCarryOn(const FunctionDecl *F, const Program &P) {
  return llvm::any_of(P.callsTo(F), [&](const Call &Site) {
    return Site.Caller &&
           llvm::any_of(P.body(Site.Caller).Calls, [&](const Call &Other) {
             return takesCarryFromOutside(Other.Callee, P);
           });
  });
}

std::vector<CarryChain> carryChainsOf(const FunctionDecl *F, const Program &P) {
  std::vector<CarryChain> Chains;
  bool LastLeaves = false;
  for (const Stmt *S : P.body(F).Nodes) {
    const auto *Asm = dyn_cast<GCCAsmStmt>(S);
    CarryUse Use = Asm ? carryUseOf(Asm) : CarryUse();
    if (!Use.Takes && !Use.Sets)
      continue;
    if (!Use.Takes || Chains.empty())
      Chains.push_back({.IsOpen = Use.Takes});
    Chains.back().Statements.push_back(Asm);
    LastLeaves = Use.Leaves;
  }
  if (LastLeaves && passesCarryOn(F, P))
    Chains.back().IsOpen = true;
  llvm::erase_if(Chains, [](const CarryChain &Chain) {
    return Chain.Statements.size() == 1 && !Chain.IsOpen;
  });
  return Chains;
}

// asm("add.cc.u32 ..."); asm("addc.u32 ...");
void findUnorderedCarries(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions())
    for (const CarryChain &Chain : carryChainsOf(F, P))
      if (const GCCAsmStmt *Asm = Chain.unorderedStatement())
        To.push_back(
            {.Where = Asm->getAsmLoc(),
             .In = F,
             .Message = "the carry flag passes between asm statements that the "
                        "compiler may drop or reorder",
             .Notes = {noteAt(Chain.Statements.front()->getAsmLoc(),
                              "join them in one statement, or make each "
                              "'asm volatile'",
                              P)},
             .ShownBy = ProbeKind::CarryChain});
}

} // namespace regfix
