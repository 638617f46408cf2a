//===- Parallel.cpp - Work on several threads -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/Parallel.h"
#include <atomic>
#include <thread>

namespace regfix {

void forEachIndex(size_t Count, size_t Threads,
                  llvm::function_ref<void(size_t)> Work) {
  std::atomic<size_t> Next = 0;
  auto Drain = [&] {
    for (size_t I = Next++; I < Count; I = Next++)
      Work(I);
  };
  std::vector<std::jthread> Workers;
  while (Workers.size() + 1 < std::min(Count, Threads))
    Workers.emplace_back(Drain);
  Drain();
}

} // namespace regfix
