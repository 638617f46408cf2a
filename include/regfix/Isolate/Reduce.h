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

/// Into so many parts does one call of shortestWithEffect()'s judge split a
/// set.
constexpr size_t PartsAtOnce = 4;

/// The length of the shortest start of \p All that has an effect, given that
/// the whole has one. \p Affects judges several starts at once.
template <typename T, typename Function>
Expected<size_t> shortestWithEffect(ArrayRef<T> All, Function Affects) {

  size_t Without = 0, With = All.size();
  while (With - Without > 1) {
    std::vector<ArrayRef<T>> Starts;
    size_t Step = llvm::divideCeil(With - Without, PartsAtOnce);
    for (size_t Length = Without + Step; Length < With; Length += Step)
      Starts.push_back(All.take_front(Length));
    Expected<std::vector<bool>> Effects = Affects(Starts);
    if (!Effects)
      return Effects.takeError();
    for (size_t I = 0; I < Starts.size() && Starts[I].size() < With; ++I)
      ((*Effects)[I] ? With : Without) = Starts[I].size();
  }
  return With;
}

} // namespace regfix

#endif // REGFIX_ISOLATE_REDUCE_H
