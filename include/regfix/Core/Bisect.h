//===- Bisect.h - Narrows a failure down by halves ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These find the items of a list that cause a failure, in few tests.

#ifndef REGFIX_CORE_BISECT_H
#define REGFIX_CORE_BISECT_H

#include "regfix/Core/Support.h"

namespace regfix {

enum class Attempt : uint8_t { Passed, Failed, Stop };

/// Calls \p Try on each half of \p Failing, from the left, and again on the
/// halves of each that fails, down to single items. \p Failing itself is not
/// tried. Returns false if \p Try stopped the search.
template <typename T, typename Function>
bool bisect(ArrayRef<T> Failing, Function &&Try) {
  if (Failing.size() < 2)
    return true;
  size_t Middle = Failing.size() / 2;
  for (ArrayRef<T> Half :
       {Failing.take_front(Middle), Failing.drop_front(Middle)}) {
    Attempt Result = Try(Half);
    if (Result == Attempt::Stop ||
        (Result == Attempt::Failed && !bisect(Half, Try)))
      return false;
  }
  return true;
}

/// Tries \p Items together, and bisects them only if that fails.
template <typename T, typename Function>
bool tryOrBisect(ArrayRef<T> Items, Function &&Try) {
  Attempt Result = Try(Items);
  return Result == Attempt::Failed ? bisect(Items, Try)
                                   : Result != Attempt::Stop;
}

/// The length of the shortest prefix of \p All that has some effect, given that
/// the whole has it and the empty one does not. Each step splits what is left
/// into \p Parts. \p FirstWithEffect gets the prefixes that end between them,
/// and returns the index of the first that has the effect, or their count.
template <typename T, typename Function>
Expected<size_t> shortestPrefix(ArrayRef<T> All, size_t Parts,
                                Function FirstWithEffect) {
  size_t Without = 0, With = All.size();
  while (With - Without > 1) {
    std::vector<ArrayRef<T>> Prefixes;
    size_t Step = llvm::divideCeil(With - Without, Parts);
    for (size_t Length = Without + Step; Length < With; Length += Step)
      Prefixes.push_back(All.take_front(Length));
    Expected<size_t> First = FirstWithEffect(Prefixes);
    if (!First)
      return First;
    if (*First != Prefixes.size())
      With = Prefixes[*First].size();
    if (*First != 0)
      Without = Prefixes[*First - 1].size();
  }
  return With;
}

/// The same by halves, for a test of one prefix at a time.
template <typename T, typename Function>
Expected<size_t> shortestPrefix(ArrayRef<T> All, Function HasEffect) {
  return shortestPrefix(All, 2, [&](const auto &One) -> Expected<size_t> {
    Expected<bool> Has = HasEffect(One.front());
    return Has ? Expected<size_t>(*Has ? 0 : 1) : Has.takeError();
  });
}

/// A part of \p All that passes and of which no item can be spared, given that
/// all pass and none do not. For k of n items it takes about k log n tests.
template <typename T, typename Function>
Expected<std::vector<T>> smallestPassing(ArrayRef<T> All, Function Passes) {
  std::vector<T> Needed;
  auto PassesWith = [&](ArrayRef<T> Prefix) -> Expected<bool> {
    std::vector<T> Some = Prefix.vec();
    llvm::append_range(Some, Needed);
    return Passes(Some);
  };
  for (bool Suffice = false; !Suffice && !All.empty();) {
    auto Length = shortestPrefix(All, PassesWith);
    if (!Length)
      return Length.takeError();
    Needed.insert(Needed.begin(), All[*Length - 1]);
    All = All.take_front(*Length - 1);
    if (!All.empty())
      if (Error E = PassesWith({}).moveInto(Suffice))
        return E;
  }
  return Needed;
}

} // namespace regfix

#endif // REGFIX_CORE_BISECT_H
