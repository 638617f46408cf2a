//===- IdleWait.cpp - Waits, with a limit, for all work to end ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IdleWait.h"
#include "Driver.h"

#include <algorithm>
#include <utility>

namespace regfix {

static bool endsWithin(const std::shared_future<CUresult> &Wait,
                       double Seconds) {
  return !Wait.valid() ||
         Wait.wait_for(std::chrono::duration<double>(Seconds)) ==
             std::future_status::ready;
}

void IdleWait::add(CUcontext Context) {
  std::scoped_lock Guard(Lock);
  Contexts.insert(Context);
}

bool IdleWait::remove(CUcontext Context) {
  drain();
  std::scoped_lock Guard(Lock);
  Contexts.erase(Context);
  return !Contexts.empty();
}

CUresult IdleWait::wait(double Seconds) {
  CUcontext Current = nullptr;
  cuCtxGetCurrent(&Current);
  std::scoped_lock Guard(Lock);
  if (!endsWithin(Pending, 0))
    return CUDA_ERROR_NOT_READY;
  constexpr double LongestOverrun = 30;
  if (GivenUp != 0)
    Overrun =
        std::clamp(Ended - std::exchange(GivenUp, 0), Overrun, LongestOverrun);
  std::packaged_task<CUresult()> Task([this, All = Contexts, Current] {
    IsOwnCall = true;
    for (CUcontext Other : All)
      if (Other != Current && cuCtxSetCurrent(Other) == CUDA_SUCCESS)
        cuCtxSynchronize();
    cuCtxSetCurrent(Current);
    CUresult Result = cuCtxSynchronize();
    Ended = now();
    return Result;
  });
  Pending = Task.get_future();
  std::thread(std::move(Task)).detach();
  if (endsWithin(Pending, Seconds + 2 * Overrun))
    return Pending.get();
  GivenUp = now();
  return CUDA_ERROR_NOT_READY;
}

void IdleWait::drain() {
  constexpr double Patience = 5;
  std::scoped_lock Guard(Lock);
  endsWithin(Pending, Patience);
}

} // namespace regfix
