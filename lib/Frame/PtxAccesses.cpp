//===- PtxAccesses.cpp - Follows a kernel's addresses to their roots ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PtxAccesses.h"

#include <deque>
#include <map>
#include <set>

using namespace llvm;

namespace regfix {

namespace {

constexpr long AnyOffset = MemoryAccess::AnyOffset;

/// The root and the loads of a MemoryAccess. The root is empty for memory that
/// ends with the launch: local, shared, or the arguments of a call.
using Origin = std::pair<StringRef, std::vector<long>>;
/// Where a value may come from, and what was added to it since.
using Origins = std::map<Origin, long>;

struct Statement {
  StringRef Opcode;
  SmallVector<StringRef, 4> Operands;
  /// Those of its function.
  StringMap<Origins> *Registers = nullptr;

  StringRef operation() const { return Opcode.split('.').first; }
  bool has(StringRef Part) const { return Opcode.contains(Part); }
};

/// It ignores the order of statements, and takes all that is stored in memory
/// of one kind for what any load from there may give.
class AccessFinder {
public:
  AccessFinder(StringRef Kernel, const StringMap<bool> &Variables)
      : Parameter((Kernel + "_param_").str()), Variables(Variables) {}

  void addFunction(StringRef Text);
  std::vector<MemoryAccess> solve();

private:
  Origins valueOf(const Statement &S, StringRef Operand) const;
  void join(Origins &To, const Origins &From);
  void define(const Statement &S, const Origins &Value);
  Origins loaded(const Origins &Address, long Offset) const;
  void compute(const Statement &S);
  void access(const Statement &S, StringRef Operand);

  std::string Parameter;
  const StringMap<bool> &Variables;
  std::deque<StringMap<Origins>> Registers;
  std::vector<Statement> Statements;
  Origins StoredPrivately, StoredGlobally;
  /// Whether each is written.
  std::map<Origin, bool> Used;
  std::set<Origin> Pointers;
  bool HasChanged = false;
  /// All origins have arrived, so an address that has none is unknown.
  bool IsSettled = false;
};

} // namespace

static Origins privateMemory() { return {{Origin(), AnyOffset}}; }

static Origins anyMemory() {
  return {{{MemoryAccess::AnyRoot, {MemoryAccess::AnyDepth}}, AnyOffset}};
}

static long offsetBy(long Offset, long More) {
  return Offset == AnyOffset || More < 0 ? AnyOffset : Offset + More;
}

static Origins movedBy(Origins Value, long More) {
  for (auto &[From, Offset] : Value)
    Offset = offsetBy(Offset, More);
  return Value;
}

static long constantIn(StringRef Operand) {
  long Number = 0;
  return to_integer(Operand.trim(), Number) ? Number : AnyOffset;
}

/// The registers of a vector, or the operand alone.
static SmallVector<StringRef, 4> elementsOf(StringRef Operand) {
  SmallVector<StringRef, 4> All;
  SplitString(Operand, All, "{}|, \t\n");
  return All;
}

static StringRef withoutLabels(StringRef Text) {
  for (;;) {
    Text = Text.ltrim("{} \t\n");
    auto [Label, Rest] = Text.split(':');
    if (Label.size() == Text.size() ||
        Label.rtrim().find_first_of(". \t\n") != StringRef::npos)
      return Text;
    Text = Rest;
  }
}

void AccessFinder::addFunction(StringRef Text) {
  StringMap<Origins> &Own = Registers.emplace_back();
  for (StringRef Line : split(Text.split("\n{").second, ';')) {
    Line = withoutLabels(Line);
    if (Line.starts_with("@"))
      Line = getToken(Line).second;
    auto [Opcode, Rest] = getToken(Line);
    if (is_contained({".local", ".shared", ".param"}, Opcode)) {
      Rest = Rest.split('[').first.rtrim();
      Own[Rest.substr(Rest.find_last_of(" \t") + 1)] = privateMemory();
      continue;
    }
    Statement S{Opcode, {}, &Own};
    size_t Start = 0;
    for (size_t I = 0, Depth = 0; I <= Rest.size(); ++I) {
      char C = I == Rest.size() ? ',' : Rest[I];
      Depth += (C == '{' || C == '[') - (C == '}' || C == ']');
      if (C == ',' && Depth == 0)
        S.Operands.push_back(Rest.slice(std::exchange(Start, I + 1), I).trim());
    }
    if (!S.operation().empty() && !S.Operands.empty())
      Statements.push_back(std::move(S));
  }
}

Origins AccessFinder::valueOf(const Statement &S, StringRef Operand) const {
  auto [Base, More] = Operand.trim("[] \t").split('+');
  Origins All;
  for (StringRef Name : elementsOf(Base)) {
    if (auto Known = S.Registers->find(Name); Known != S.Registers->end())
      All.insert(Known->second.begin(), Known->second.end());
    else if (Name.consume_front(Parameter) || Variables.lookup(Name))
      All[{Name, {}}] = 0;
    else if (Variables.contains(Name) || Name.contains("_param_") ||
             Name.starts_with("func_retval"))
      All.merge(privateMemory());
  }
  return More.empty() ? All : movedBy(std::move(All), constantIn(More));
}

void AccessFinder::join(Origins &To, const Origins &From) {
  constexpr size_t MostOrigins = 64;
  for (const auto &[New, Offset] : From) {
    auto Known = To.find(New);
    if (Known == To.end())
      HasChanged |= To.size() < MostOrigins
                        ? To.emplace(New, Offset).second
                        : To.insert(*anyMemory().begin()).second;
    else if (Known->second != Offset)
      HasChanged |= std::exchange(Known->second, AnyOffset) != AnyOffset;
  }
}

void AccessFinder::define(const Statement &S, const Origins &Value) {
  if (!Value.empty())
    for (StringRef Name : elementsOf(S.Operands[0]))
      join((*S.Registers)[Name], Value);
}

/// A narrow load may take a part of a pointer, as a copy of a struct does.
Origins AccessFinder::loaded(const Origins &Address, long Offset) const {
  constexpr size_t MostLoads = 3;
  Origins All;
  bool IsPrivate = false, IsGlobal = false;
  for (const auto &[Place, Start] : Address) {
    auto [Root, Loads] = Place;
    IsPrivate |= Root.empty();
    if (Root.empty())
      continue;
    IsGlobal |= !Loads.empty() || !isDigit(Root[0]);
    long At = offsetBy(Start, Offset);
    if (Loads.empty() || Loads.back() != MemoryAccess::AnyDepth)
      Loads.push_back(Loads.size() == MostLoads ? MemoryAccess::AnyDepth
                      : At == AnyOffset         ? AnyOffset
                                                : At / 8 * 8);
    All[{Root, Loads}] = 0;
  }
  for (auto [Applies, Stored] : {std::pair(IsPrivate, &StoredPrivately),
                                 std::pair(IsGlobal, &StoredGlobally)})
    if (Applies)
      for (const auto &[From, Added] : *Stored)
        if (auto [Known, IsNew] = All.emplace(From, Added);
            Known->second != Added)
          Known->second = AnyOffset;
  return All;
}

void AccessFinder::compute(const Statement &S) {
  StringRef Operation = S.operation();
  ArrayRef<StringRef> Sources = ArrayRef(S.Operands).drop_front();
  if (Sources.empty())
    return;
  if (Operation == "cvta" && (S.has(".shared") || S.has(".local")))
    return define(S, privateMemory());
  if (is_contained({"mov", "cvta", "shfl"}, Operation)) {
    Origins Value = valueOf(S, Sources[0]);
    if (IsSettled && S.has("cvta.to.global") && Value.size() == 1)
      Pointers.insert(Value.begin()->first);
    return define(S, Value);
  }
  // A product or a shifted number is an index, and no address.
  bool IsWide = S.Opcode.ends_with("64") && !S.has(".f64");
  if (Operation == "mad" && (IsWide || S.has(".wide")))
    return define(S, movedBy(valueOf(S, Sources.back()), AnyOffset));
  if (!IsWide || S.has(".s32") || S.has(".u32") ||
      !is_contained({"add", "sub", "and", "or", "xor", "min", "max", "selp",
                     "slct", "cvt", "mapa"},
                    Operation))
    return;
  long More = Operation == "add"    ? constantIn(Sources.back())
              : Operation == "selp" ? 0
                                    : AnyOffset;
  for (StringRef Source : Sources)
    define(S, movedBy(valueOf(S, Source), More));
}

void AccessFinder::access(const Statement &S, StringRef Operand) {
  StringRef Operation = S.operation();
  if (is_contained({"tex", "tld4", "txq", "suld", "suq", "fence", "tcgen05",
                    "createpolicy", "applypriority"},
                   Operation) ||
      S.has("prefetch"))
    return;
  bool CopiesToShared = Operation == "cp" && S.has(".global") &&
                        S.Opcode.find(".shared") < S.Opcode.find(".global");
  bool IsLoad = Operation == "ld" || Operation == "ldu";
  bool Writes = !IsLoad && !CopiesToShared && Operation != "ldmatrix" &&
                !S.has("wmma.load");
  Origins Address = S.has(".tensor") ? anyMemory()
                    : !S.has(".global") && (S.has(".shared") || S.has(".local"))
                        ? privateMemory()
                        : valueOf(S, CopiesToShared ? S.Operands[1] : Operand);
  if (Address.empty() && IsSettled)
    Address = anyMemory();

  if (CopiesToShared)
    join(StoredPrivately, loaded(Address, AnyOffset));
  if ((IsLoad || Operation == "atom") && !S.Opcode.ends_with(".f32")) {
    long Bytes = constantIn(S.Opcode.rsplit('.').second.substr(1)) / 8;
    for (auto [Index, Name] : enumerate(elementsOf(S.Operands[0])))
      join((*S.Registers)[Name],
           loaded(Address,
                  Bytes == 0 || Bytes > 8 ? AnyOffset : long(Index) * Bytes));
  }
  Origins Stored;
  if (Operation == "st" || Operation == "atom")
    Stored =
        valueOf(S, S.Operands[Operation == "st" ? 1 : S.Operands.size() - 1]);
  for (const Origin &Place : make_first_range(Address)) {
    join(Place.first.empty() ? StoredPrivately : StoredGlobally, Stored);
    if (!IsSettled || Place.first.empty())
      continue;
    Used[Place] |= Writes;
    if (Address.size() == 1)
      Pointers.insert(Place);
  }
}

std::vector<MemoryAccess> AccessFinder::solve() {
  for (bool Settled : {false, true}) {
    IsSettled = Settled;
    do {
      HasChanged = false;
      for (const Statement &S : Statements) {
        const auto *Address = find_if(
            S.Operands, [](StringRef Text) { return Text.starts_with("["); });
        if (Address == S.Operands.end() || S.Operands.size() < 2)
          compute(S);
        else
          access(S, *Address);
      }
    } while (HasChanged);
  }
  std::vector<MemoryAccess> All;
  for (const auto &[Place, Writes] : Used)
    // The parameters themselves are no memory of the program's.
    if (const auto &[Root, Loads] = Place; !Loads.empty() || !isDigit(Root[0]))
      All.push_back({Root.str(), Loads, Writes, Pointers.contains(Place)});
  return All;
}

std::vector<MemoryAccess> findAccesses(StringRef Kernel,
                                       ArrayRef<StringRef> Functions,
                                       const StringMap<bool> &Variables) {
  AccessFinder Finder(Kernel, Variables);
  for (StringRef Text : Functions)
    Finder.addFunction(Text);
  return Finder.solve();
}

} // namespace regfix
