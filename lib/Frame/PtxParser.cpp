//===- PtxParser.cpp - Reads PTX text -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/PtxParser.h"
#include "PtxFlow.h"
#include "PtxSlots.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace regfix {

static unsigned takeNumber(StringRef &Text) {
  unsigned Number = 0;
  Text = Text.ltrim(" \t,");
  return Text.consumeInteger(10, Number) ? 0 : Number;
}

std::string unescapeFileName(StringRef Text) {
  std::string Name;
  while (!Text.empty() && !Text.starts_with("\"")) {
    unsigned Octal = 0;
    bool IsEscaped = Text.consume_front("\\");
    if (IsEscaped && to_integer(Text.take_front(3), Octal, 8)) {
      Name += static_cast<char>(Octal);
      Text = Text.substr(3);
      continue;
    }
    size_t Control = IsEscaped && !Text.empty()
                         ? StringRef("abtnvfr").find(Text[0])
                         : StringRef::npos;
    Name += Control == StringRef::npos
                ? Text.take_front(1)
                : StringRef("\a\b\t\n\v\f\r").substr(Control, 1);
    Text = Text.substr(1);
  }
  return Name;
}

namespace {
class Parser {
public:
  std::vector<PtxFunction> parse(StringRef Text,
                                 function_ref<std::string(StringRef)> MapPath);

private:
  void readHeader(StringRef Line);
  void readDirective(StringRef Line);
  void readSourceLocation(StringRef Rest);
  void readInstruction(StringRef Line);
  void countMemory(StringRef Opcode);
  void finish();

  std::map<unsigned, std::string> Files;
  std::vector<PtxFunction> Functions;
  SmallVector<StringRef, 0> Lines;
  unsigned LineNumber = 0;

  // The function being read.
  PtxFunction Current;
  bool InBody = false, AwaitsCallee = false, MayFail = false;
  std::vector<PtxInstruction> Body;
  StringMap<unsigned> Labels;
  std::map<Location, InlineStack> Stacks;
};
} // namespace

void Parser::readHeader(StringRef Line) {
  bool IsKernel = Line.contains(".entry ");
  StringRef Rest = Line.split(IsKernel ? ".entry" : ".func").second.ltrim();
  if (Rest.starts_with("("))
    Rest = Rest.split(')').second.ltrim();
  Current = {.Symbol = Rest.split('(').first.trim().str(),
             .IsKernel = IsKernel,
             .FirstLine = LineNumber};
}

void Parser::readSourceLocation(StringRef Rest) {
  auto Take = [&](StringRef Text) {
    Location Place{.File = Files[takeNumber(Text)]};
    Place.Line = takeNumber(Text);
    Place.Column = takeNumber(Text);
    return Place;
  };
  Location Place = Take(Rest);
  InlineStack Stack{Place};
  if (Rest.contains("inlined_at")) {
    // The call's own .loc came earlier, with the rest of the stack.
    Location Call = Take(Rest.split("inlined_at").second);
    auto Outer = Stacks.find(Call);
    append_range(Stack, Outer == Stacks.end() ? InlineStack{Call}
                                              : InlineStack(Outer->second));
    Stack.resize(std::min<size_t>(Stack.size(), 32));
  }
  Stacks[Place] = Stack;
  erase_if(Stack, [](const Location &L) { return !L; });
  Current.Sources[LineNumber] = std::move(Stack);
}

void Parser::readDirective(StringRef Line) {
  if (Line.starts_with(".local") && Line.contains("__local_depot")) {
    StringRef Size = Line.split('[').second;
    Current.DepotBytes = takeNumber(Size);
  } else if (Line.consume_front(".loc\t") || Line.consume_front(".loc ")) {
    readSourceLocation(Line);
  } else if (Line.consume_front(".maxntid") || Line.consume_front(".reqntid")) {
    Current.MaxThreads = 1;
    for (int Dimension = 0; Dimension < 3; ++Dimension)
      Current.MaxThreads *= std::max(takeNumber(Line), 1U);
  } else if (Line.consume_front(".maxnreg")) {
    Current.MaxRegisters = takeNumber(Line);
  } else if (Line.consume_front(".minnctapersm")) {
    Current.MinBlocks = takeNumber(Line);
  }
}

void Parser::countMemory(StringRef Opcode) {
  bool IsLoad = Opcode.starts_with("ld.");
  if ((!IsLoad && !Opcode.starts_with("st.")) || Opcode.contains(".param") ||
      Opcode.contains(".shared") || Opcode.contains(".const"))
    return;
  Current.MemoryLines.push_back(LineNumber);
  if (Opcode.contains(".local"))
    ++(IsLoad ? Current.LocalLoads : Current.LocalStores);
  else if (Opcode.contains(".nc"))
    ++Current.ReadOnlyLoads;
  else
    ++(IsLoad ? Current.Loads : Current.Stores);
}

void Parser::readInstruction(StringRef Line) {
  if (Line.starts_with("@"))
    Line = getToken(Line).second;
  auto [Opcode, Operands] = getToken(Line);
  Operands = Operands.trim();
  MayFail |= Opcode.starts_with("trap") || Line.contains("__assertfail");
  if (Opcode.split('.').first == "call") {
    Current.Calls.push_back({"", LineNumber});
    AwaitsCallee = true;
    Line = Operands.starts_with("(") ? Operands.split("),").second : Operands;
  }
  // The callee stands on the line of the call or on the next.
  if (AwaitsCallee) {
    StringRef Callee = Line.split(',').first.trim(" \t;");
    AwaitsCallee = Callee.empty();
    if (!Callee.starts_with("%"))
      Current.Calls.back().Callee = Callee;
    return;
  }
  if (Opcode.ends_with(":"))
    Labels[Opcode.drop_back()] = LineNumber;
  else if (Opcode.starts_with("bra"))
    if (unsigned Start = Labels.lookup(Operands.rtrim(';')))
      Current.Loops.emplace_back(Start, LineNumber);
  countMemory(Opcode);
  if (Current.DepotBytes != 0)
    Body.push_back({LineNumber, Opcode, Operands});
}

void Parser::finish() {
  Current.LastLine = LineNumber;
  findSlots(Current, Body);
  if (std::exchange(MayFail, false))
    Current.ErrorPaths = PtxFlow(Current, Lines).errorPaths(Current);
  Functions.push_back(std::exchange(Current, {}));
  InBody = AwaitsCallee = false;
  Body.clear();
  Labels.clear();
  Stacks.clear();
}

std::vector<PtxFunction>
Parser::parse(StringRef Text, function_ref<std::string(StringRef)> MapPath) {
  Text.split(Lines, '\n');
  // The file table comes last.
  for (StringRef Line : Lines)
    if (Line = Line.ltrim(); Line.consume_front(".file"))
      Files[takeNumber(Line)] =
          MapPath(unescapeFileName(Line.split('"').second));

  int Depth = 0;
  for (StringRef Line : Lines) {
    ++LineNumber;
    Line = Line.split("//").first.trim();
    if (!InBody) {
      if (Line.starts_with(".") &&
          (Line.contains(".entry ") || Line.contains(".func ")))
        readHeader(Line);
      else if (Line == ";")
        Current = {};
      else if (Line.starts_with("."))
        readDirective(Line);
      InBody = Line == "{" && !Current.Symbol.empty();
      Depth = 1;
      continue;
    }
    Depth += static_cast<int>(Line.count('{') - Line.count('}'));
    if (Depth <= 0)
      finish();
    else if (Line.starts_with("."))
      readDirective(Line);
    else if (!Line.empty())
      readInstruction(Line);
  }
  return std::move(Functions);
}

std::vector<PtxFunction>
parsePtx(StringRef Text, function_ref<std::string(StringRef)> MapPath) {
  return Parser().parse(Text, MapPath);
}

} // namespace regfix
