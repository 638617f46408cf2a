//===- Table.cpp - Rows and columns, as text or Markdown ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Table.h"
#include "JsonText.h"

using namespace llvm;

namespace regfix {

std::string escapeMarkdown(StringRef Text) {
  std::string Escaped;
  for (auto [I, C] : enumerate(Text)) {
    // An underscore within a word is no markup, and names are full of those.
    if (StringRef("\\`*<[|~&$").contains(C) ||
        (C == '_' && (I == 0 || !isAlnum(Text[I - 1]))))
      Escaped += '\\';
    Escaped += isSpace(C) ? ' ' : C;
    // No backslash keeps GitHub from notifying whoever has this name.
    if (C == '@')
      Escaped += "&#8203;";
  }
  return utf8(Escaped);
}

std::string abridged(StringRef Name) {
  constexpr size_t Head = 90, Tail = 27;
  return Name.size() <= Head + Tail + 3
             ? Name.str()
             : (Name.take_front(Head) + "..." + Name.take_back(Tail)).str();
}

static Strings titlesOf(const Table &T) {
  Strings Titles;
  for (const Table::Column &C : T.Columns)
    Titles.push_back(C.Title);
  return Titles;
}

void Table::printText(raw_ostream &Out) const {
  std::vector<size_t> Widths;
  for (const Column &C : Columns)
    Widths.push_back(C.Title.size());
  for (const Strings &Row : Rows)
    for (auto [Width, Cell] : zip(Widths, Row))
      Width = std::max(Width, Cell.size());
  auto Print = [&](const Strings &Row) {
    size_t Gap = 0;
    for (auto [C, Width, Cell] : zip(Columns, Widths, Row)) {
      size_t Padding = Width - Cell.size();
      Gap += C.IsNumber ? Padding : 0;
      if (!Cell.empty())
        Out.indent(std::exchange(Gap, 0)) << Cell;
      Gap += (C.IsNumber ? 0 : Padding) + 2;
    }
    Out << '\n';
  };
  Print(titlesOf(*this));
  for_each(Rows, Print);
}

void Table::printMarkdown(raw_ostream &Out) const {
  auto Print = [&](const Strings &Row) {
    for (const std::string &Cell : Row)
      Out << "| " << escapeMarkdown(Cell) << ' ';
    Out << "|\n";
  };
  Print(titlesOf(*this));
  for (const Column &C : Columns)
    Out << (C.IsNumber ? "|--:" : "|---");
  Out << "|\n";
  for_each(Rows, Print);
}

} // namespace regfix
