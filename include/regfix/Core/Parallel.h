//===- Parallel.h - Work on several threads -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These run independent pieces of work on several threads.

#ifndef REGFIX_CORE_PARALLEL_H
#define REGFIX_CORE_PARALLEL_H

#include "regfix/Core/Support.h"

namespace regfix {

/// Calls \p Work with each index below \p Count, on at most \p Threads threads
/// of its own. Calls may nest, which those of llvm::parallelFor() cannot.
void forEachIndex(size_t Count, size_t Threads,
                  llvm::function_ref<void(size_t)> Work);

/// Calls \p Work with all \p Items, and returns the first of its errors.
template <typename Item, typename Function>
Error forAll(ArrayRef<Item> Items, size_t Threads, Function Work) {
  std::vector<std::optional<Error>> Errors(Items.size());
  forEachIndex(Items.size(), Threads,
               [&](size_t I) { Errors[I].emplace(Work(Items[I])); });
  Error First = Error::success();
  for (std::optional<Error> &E : Errors)
    if (First)
      consumeError(std::move(*E));
    else
      First = std::move(*E);
  return First;
}

/// The results of \p Work for all \p Items, in order, or the first error.
template <typename Result, typename Item, typename Function>
Expected<std::vector<Result>> mapAll(ArrayRef<Item> Items, size_t Threads,
                                     Function Work) {
  std::vector<Result> Results(Items.size());
  if (Error E = forAll(Items, Threads, [&](const Item &I) {
        return Work(I).moveInto(Results[&I - Items.data()]);
      }))
    return E;
  return Results;
}

} // namespace regfix

#endif // REGFIX_CORE_PARALLEL_H
