//===- Progress.cpp - How far a stage has come ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/Progress.h"
#include "llvm/Support/Path.h"

namespace regfix {

void ProgressMeter::finished(StringRef File) {
  using namespace std::chrono;
  if (!Sink)
    return;
  std::scoped_lock Guard(Lock);
  if (++Done == Total)
    return Sink("");
  auto Left =
      ceil<seconds>((steady_clock::now() - Start) / Done * (Total - Done));
  Sink(format("{0} [{1}/{2}] {3}, about {4} left", Stage, Done, Total,
              llvm::sys::path::filename(File),
              Left < minutes(2)
                  ? format("{0} s", Left.count())
                  : format("{0} min", round<minutes>(Left).count())));
}

} // namespace regfix
