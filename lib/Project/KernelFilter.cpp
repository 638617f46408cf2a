//===- KernelFilter.cpp - The kernels that --kernel names -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/KernelFilter.h"
#include "regfix/Core/Demangle.h"

using namespace llvm;

namespace regfix {

Expected<KernelFilter> KernelFilter::create(ArrayRef<std::string> Globs) {
  KernelFilter Filter;
  Filter.Texts = std::make_shared<Strings>(Globs);
  for (const std::string &Glob : *Filter.Texts) {
    auto Pattern = GlobPattern::create(Glob);
    if (!Pattern)
      return fail("--kernel={0} is no valid glob: {1}", Glob,
                  toString(Pattern.takeError()));
    Filter.Patterns.push_back(std::move(*Pattern));
  }
  return Filter;
}

bool KernelFilter::matches(StringRef Name) const {
  StringRef Base = Name.take_until([](char C) { return C == '<'; });
  return any_of(Patterns, [&](const GlobPattern &Pattern) {
    return !Name.empty() && (Pattern.match(Name) || Pattern.match(Base) ||
                             Pattern.match(Base.substr(Base.rfind(':') + 1)));
  });
}

bool KernelFilter::wantsSymbol(StringRef Symbol) const {
  return empty() || matches(demangleSymbol(Symbol).Name);
}

bool KernelFilter::wants(const KernelBody &Body) const {
  return matches(Body.title()) || matches(Body.Owner) || matches(Body.Label);
}

Strings KernelFilter::fragments() const {
  Strings All;
  for (StringRef Rest : *Texts) {
    StringRef Longest;
    // What follows may be a class of characters, or a type that is spelled
    // otherwise.
    for (Rest = Rest.take_front(Rest.find_first_of("[<\\"));
         !(Rest = Rest.drop_until(isIdentifierChar)).empty();) {
      StringRef Word = Rest.take_while(isIdentifierChar);
      Longest =
          Word.size() > Longest.size() && !StringRef("lambda").contains(Word)
              ? Word
              : Longest;
      Rest = Rest.drop_front(Word.size());
    }
    All.push_back(Longest.str());
  }
  return All;
}

} // namespace regfix
