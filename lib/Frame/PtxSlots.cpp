//===- PtxSlots.cpp - Follows addresses into a function's depot -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PtxSlots.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace regfix {
namespace {

/// What a register may point to.
struct Pointee {
  std::set<unsigned> Offsets;
  bool Dynamic = false;
  /// A loop advances it, so it is dynamic in loops but not ahead of them.
  bool Advances = false;
  bool TrigTable = false;

  bool operator==(const Pointee &) const = default;
};

class SlotFinder {
public:
  SlotFinder(PtxFunction &Function, ArrayRef<PtxInstruction> Body)
      : Function(Function), Body(Body) {}
  void run();

private:
  void seed();
  bool propagate(const PtxInstruction &I);
  Pointee pointeeOf(StringRef Address);
  void recordAccess(const PtxInstruction &I);
  void recordEscape(const PtxInstruction &I, StringRef Value);
  void recordComparison(const PtxInstruction &I);

  PtxFunction &Function;
  ArrayRef<PtxInstruction> Body;
  StringMap<Pointee> Registers;
  std::map<unsigned, PtxSlot> Slots;
  bool AfterTrigTable = false;
};

} // namespace

static SmallVector<StringRef, 4> operands(const PtxInstruction &I) {
  SmallVector<StringRef, 4> Result;
  for (StringRef Operand : split(I.Operands, ','))
    Result.push_back(Operand.trim(" \t;{}"));
  return Result;
}

static bool isStackPointer(StringRef Name) {
  return Name == "%SP" || Name == "%SPL";
}

static bool accessesMemory(StringRef Opcode) {
  return is_contained({"ld", "st", "atom", "red"}, Opcode.split('.').first);
}

void SlotFinder::seed() {
  for (const PtxInstruction &I : Body) {
    auto Ops = operands(I);
    unsigned Offset = 0;
    if (Ops.size() == 3 && I.Opcode.starts_with("add.") &&
        isStackPointer(Ops[1]) && to_integer(Ops[2], Offset) &&
        Offset < Function.DepotBytes) {
      Slots[Offset].Offset = Offset;
      Registers[Ops[0]].Offsets.insert(Offset);
    } else if (Ops.size() == 2 && Ops[1].contains("__cudart_i2opi_f")) {
      Registers[Ops[0]].TrigTable = true;
    }
  }
}

/// Carries pointees through address arithmetic; says whether any grew.
bool SlotFinder::propagate(const PtxInstruction &I) {
  StringRef Kind = I.Opcode.split('.').first;
  if (!is_contained({"add", "sub", "mov", "cvta", "selp", "or", "and", "mad"},
                    Kind))
    return false;
  auto Ops = operands(I);
  Pointee Result;
  unsigned RegisterOperands = 0;
  for (StringRef Source : drop_begin(Ops)) {
    RegisterOperands += Source.starts_with("%");
    auto Known = Registers.find(Source);
    if (Known == Registers.end())
      continue;
    Result.Offsets.insert(Known->second.Offsets.begin(),
                          Known->second.Offsets.end());
    Result.Dynamic |= Known->second.Dynamic;
    Result.Advances |= Known->second.Advances;
    Result.TrigTable |= Known->second.TrigTable;
  }
  if (Result == Pointee())
    return false;
  Pointee &Target = Registers[Ops[0]];
  Pointee Before = Target;
  Target.Offsets.merge(Result.Offsets);
  Target.TrigTable |= Result.TrigTable;
  Target.Dynamic |=
      Result.Dynamic || RegisterOperands > 1 || Target.Offsets.size() > 1;
  Target.Advances |= Result.Advances || is_contained(drop_begin(Ops), Ops[0]);
  return Target != Before;
}

Pointee SlotFinder::pointeeOf(StringRef Address) {
  auto [Base, Displacement] = Address.split('+');
  if (!isStackPointer(Base))
    return Registers.lookup(Base);
  // Under -G, scalars are addressed straight from the stack pointer.
  unsigned Offset = 0;
  to_integer(Displacement, Offset);
  auto After = Slots.upper_bound(Offset);
  return {{After == Slots.begin() ? 0 : std::prev(After)->first}};
}

void SlotFinder::recordAccess(const PtxInstruction &I) {
  Pointee Target = pointeeOf(I.Operands.split('[').second.split(']').first);
  if (Target.TrigTable) {
    Function.TrigLines.push_back(I.Line);
    AfterTrigTable = true;
  }
  bool IsStore = I.Opcode.starts_with("st");
  for (unsigned Offset : Target.Offsets) {
    PtxSlot &Slot = Slots[Offset];
    Slot.Accesses.push_back(
        {I.Line,
         Target.Dynamic || (Target.Advances && Function.inLoop(I.Line))});
    Slot.IsRead |= !IsStore;
    // The slow path stores each product of its table into the scratch array.
    Slot.HoldsTrigScratch |= IsStore && AfterTrigTable;
  }
  AfterTrigTable &= Target.Offsets.empty();
}

void SlotFinder::recordEscape(const PtxInstruction &I, StringRef Value) {
  auto Call = partition_point(
      Function.Calls, [&](const PtxCall &C) { return C.Line < I.Line; });
  bool ToPrintf = I.Opcode.starts_with("st.param") &&
                  Call != Function.Calls.end() && Call->Callee == "vprintf" &&
                  I.Operands.contains("param1");
  for (unsigned Offset : Registers.lookup(Value).Offsets) {
    Slots[Offset].Accesses.push_back({I.Line, false, /*Escapes=*/true});
    (ToPrintf ? Slots[Offset].HoldsPrintfArguments : Slots[Offset].IsRead) =
        true;
  }
}

/// A loop that walks an object compares two addresses in it, which is not
/// meant.
void SlotFinder::recordComparison(const PtxInstruction &I) {
  auto Ops = operands(I);
  if (Ops.size() < 3)
    return;
  std::set<unsigned> Left = Registers.lookup(Ops[1]).Offsets,
                     Right = Registers.lookup(Ops[2]).Offsets;
  if (Left != Right)
    for (unsigned Offset : concat<const unsigned>(Left, Right))
      Slots[Offset].Comparisons.push_back(I.Line);
}

void SlotFinder::run() {
  seed();
  for (bool Grew = true; Grew;) {
    Grew = false;
    for (const PtxInstruction &I : Body)
      Grew |= propagate(I);
  }
  for (const PtxInstruction &I : Body) {
    if (I.Opcode.ends_with(":"))
      AfterTrigTable = false;
    if (I.Opcode.starts_with("setp"))
      recordComparison(I);
    if (!accessesMemory(I.Opcode))
      continue;
    recordAccess(I);
    if (I.Opcode.starts_with("st"))
      for (auto Ops = operands(I); StringRef Value : drop_begin(Ops))
        recordEscape(I, Value);
  }
  unsigned End = Function.DepotBytes;
  for (auto &[Offset, Slot] : reverse(Slots))
    Slot.Bytes = std::exchange(End, Offset) - Offset;
  for (auto &[Offset, Slot] : Slots)
    Function.Slots.push_back(std::move(Slot));
}

void findSlots(PtxFunction &Function, ArrayRef<PtxInstruction> Body) {
  SlotFinder(Function, Body).run();
}

} // namespace regfix
