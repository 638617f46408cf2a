//===- Logs.cpp - What ptxas and nvlink print with -v ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/Logs.h"

using namespace llvm;

namespace regfix {

/// The number in front of \p Unit. ptxas has been seen to print negative
/// spills, so the sign is dropped: they are spills all the same.
static std::optional<unsigned> figure(StringRef Line, StringRef Unit) {
  size_t End = Line.find(Unit);
  if (End == StringRef::npos)
    return std::nullopt;
  StringRef Before = Line.take_front(End);
  unsigned Value = 0;
  if (!to_integer(Before.substr(Before.find_last_not_of("0123456789") + 1),
                  Value, 10))
    return std::nullopt;
  return Value;
}

static StringRef quoted(StringRef Line) {
  return Line.split('\'').second.split('\'').first;
}

Expected<std::vector<FunctionUsage>> parsePtxasLog(StringRef Log) {
  std::vector<FunctionUsage> Functions;
  StringRef Entry;
  while (!Log.empty()) {
    StringRef Line;
    std::tie(Line, Log) = Log.split('\n');
    if (!Line.starts_with("ptxas info"))
      continue;
    if (Line.contains("Compiling entry function")) {
      Entry = quoted(Line);
    } else if (Line.contains("Function properties for ")) {
      StringRef Symbol = Line.split("properties for ").second.trim();
      std::tie(Line, Log) = Log.split('\n');
      auto Frame = figure(Line, " bytes stack frame");
      auto Stores = figure(Line, " bytes spill stores");
      auto Loads = figure(Line, " bytes spill loads");
      if (!Frame || !Stores || !Loads)
        return fail("cannot read the frame of '{0}' from ptxas's line '{1}'",
                    Symbol, Line.trim());
      Functions.push_back({Symbol.str(), Entry.str(), *Frame, *Stores, *Loads});
    } else if (Line.contains(": Used ") && !Functions.empty()) {
      Functions.back().Registers = figure(Line, " registers");
      Functions.back().Shared = figure(Line, " bytes smem").value_or(0);
    }
  }
  return Functions;
}

StringMap<LinkedUsage> parseNvlinkLog(StringRef Log) {
  StringMap<LinkedUsage> Linked;
  StringRef Symbol;
  for (StringRef Line : split(Log, '\n')) {
    if (Line.contains("Function properties for "))
      Symbol = quoted(Line);
    auto Stack = figure(Line, " stack,");
    auto Registers = figure(Line, " registers");
    auto Shared = figure(Line, " bytes smem");
    if (Stack && Registers && Shared && !Symbol.empty())
      Linked[Symbol] = {*Stack, *Registers, *Shared};
  }
  return Linked;
}

} // namespace regfix
