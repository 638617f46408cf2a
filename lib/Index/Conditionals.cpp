//===- Conditionals.cpp - The #if groups of a file ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conditionals.h"

namespace regfix {

std::vector<Conditional> conditionalsIn(const std::string &File, Source &Text) {
  std::vector<Conditional> Open, Closed;
  for (auto [At, Name] : Text.conditionalDirectives(File)) {
    if (Name.starts_with("if"))
      Open.push_back({{File, At}});
    if (Open.empty())
      continue;
    if (Name == "endif") {
      Closed.push_back(Open.back());
      Closed.back().Whole.End = At;
      Open.pop_back();
    } else if (Name != "else") {
      Open.back().Tests.push_back(At);
    }
  }
  return Closed;
}

static bool isAttributeForWarnings(ArrayRef<Source::Word> Body) {
  return llvm::all_of(Body, [](const Source::Word &W) {
    return llvm::is_contained({"[", "]", "(", ")", "::", "__attribute__",
                               "clang", "gnu", "fallthrough", "nodiscard",
                               "maybe_unused", "unused", "deprecated"},
                              W.Text);
  });
}

bool onlyAffectsWarnings(const Conditional &C, Source &Text) {
  const std::string &File = C.Whole.File;
  std::set<StringRef> Defined, Attributes;
  for (unsigned At = C.Whole.Begin; At < C.Whole.End;) {
    unsigned End = Text.endOfDirective(File, At);
    ArrayRef<Source::Word> Line = Text.words({File, At, End});
    if (Line.size() < 2 || Line[0].Kind != tok::hash)
      return false;
    StringRef Name = Line[1].Text;
    if (Name == "define" && Line.size() > 2 &&
        isAttributeForWarnings(Line.drop_front(3))) {
      Defined.insert(Line[2].Text);
      if (Line.size() > 5)
        Attributes.insert(Line[2].Text);
    } else if (!Name.starts_with("el") && At != C.Whole.Begin &&
               !(Name == "pragma" && Line.size() > 3 &&
                 Line[3].Text == "diagnostic")) {
      return false;
    }
    At = Text.wordAt(File, End).Offset;
  }
  // A macro that is empty in every branch can hide any word.
  return Defined == Attributes;
}

} // namespace regfix
