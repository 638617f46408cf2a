//===- Reduce.h - Narrows a set down in few experiments -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ISOLATE_REDUCE_H
#define REGFIX_ISOLATE_REDUCE_H

#include "regfix/Core/Support.h"

namespace regfix {

template <typename T>
using SetTest = llvm::function_ref<Expected<bool>(const std::vector<T> &)>;

namespace detail {

/// The part of \p Items that \p Kept needs in order to pass, as both together
/// do.
template <typename T>
Expected<std::vector<T>> neededWith(std::vector<T> Kept, ArrayRef<T> Items,
                                    SetTest<T> Passes, bool MayPassAlone) {
  if (MayPassAlone) {
    Expected<bool> Alone = Passes(Kept);
    if (!Alone)
      return Alone.takeError();
    if (*Alone)
      return std::vector<T>();
  }
  if (Items.size() <= 1)
    return Items.vec();
  ArrayRef<T> Left = Items.take_front(Items.size() / 2),
              Right = Items.drop_front(Left.size());
  std::vector<T> WithLeft = Kept;
  llvm::append_range(WithLeft, Left);
  auto OfRight = neededWith(WithLeft, Right, Passes, true);
  if (!OfRight)
    return OfRight;
  llvm::append_range(Kept, *OfRight);
  auto OfLeft = neededWith(Kept, Left, Passes, !OfRight->empty());
  if (OfLeft)
    llvm::append_range(*OfLeft, *OfRight);
  return OfLeft;
}

} // namespace detail

/// A part of \p All that passes and of which no item can be spared, given that
/// all pass and none do not. For k of n items it takes about 2k log(n/k) tests.
template <typename T>
Expected<std::vector<T>> smallestPassing(ArrayRef<T> All, SetTest<T> Passes) {
  return detail::neededWith<T>({}, All, Passes, false);
}

/// The first of \p All that has an effect by itself, given that all together
/// have one; nothing if none has. \p Affects judges several parts at once.
template <typename T, typename Function>
Expected<std::optional<T>> firstWithEffect(ArrayRef<T> All, Function Affects) {
  constexpr size_t MostParts = 4;
  while (All.size() > 1) {
    std::vector<ArrayRef<T>> Parts;
    size_t Size = llvm::divideCeil(All.size(), MostParts);
    for (size_t I = 0; I < All.size(); I += Size)
      Parts.push_back(All.drop_front(I).take_front(Size));
    Expected<std::vector<bool>> Effects = Affects(Parts);
    if (!Effects)
      return Effects.takeError();
    auto First = llvm::find(*Effects, true);
    All = First == Effects->end() ? ArrayRef<T>()
                                  : Parts[First - Effects->begin()];
  }
  return All.empty() ? std::nullopt : std::optional(All.front());
}

} // namespace regfix

#endif // REGFIX_ISOLATE_REDUCE_H
