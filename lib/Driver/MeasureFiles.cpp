//===- MeasureFiles.cpp - Measures files while there is time --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MeasureFiles.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Measure/Process.h"

using namespace llvm;
using namespace std::chrono;

namespace regfix {

static std::string lostTimeKey(const FileToMeasure &File) {
  return "lost" + serialize(File.U->Listed->Command);
}

/// The seconds that have gone into builds of \p File that were cut off.
static double lostTime(const FileToMeasure &File) {
  return File.Files->cache()
      .load<double>(lostTimeKey(File), Patch(File.Files->sources()))
      .value_or(0);
}

static void measureOne(FileToMeasure &File, double Lost) {
  auto Start = steady_clock::now();
  const Patch Unedited(File.Files->sources());
  File.Problem = toString(
      analyseFile(*File.U, *File.Files, Unedited).moveInto(File.Analysed));
  // Its parse or its build may have been cut off.
  if (isPastDeadline()) {
    File.Analysed.reset();
    File.Problem.clear();
  }
  if (!File.isDone() || Lost != 0)
    File.Files->cache().store(
        lostTimeKey(File),
        File.isDone()
            ? 0
            : Lost + duration<double>(steady_clock::now() - Start).count(),
        {}, Unedited);
}

void measureSome(MutableArrayRef<FileToMeasure> All, bool LeavesTime,
                 const ProgressSink &Progress) {
  std::vector<std::pair<double, FileToMeasure *>> Open;
  for (FileToMeasure &File : All)
    if (!File.isDone())
      Open.emplace_back(lostTime(File), &File);
  if (Open.empty())
    return;
  stable_sort(Open, less_first());
  // The slow ones get all that is left once the others have had their turn.
  bool AreSlow = Open.front().first != 0;
  erase_if(Open, [&](auto &File) { return File.first != 0 && !AreSlow; });
  unsigned Jobs = Open.front().second->Files->Options.Jobs;
  // This is done only once, so it must not be cut off halfway.
  forEachIndex(Open.size(), Jobs, [&](size_t I) {
    consumeError(Open[I].second->Files->prepare(*Open[I].second->U));
  });

  auto End = deadline();
  if (!AreSlow)
    setDeadline(End - timeToDeadline() / 2);
  ProgressMeter Meter(Progress, "measuring", Open.size());
  forEachIndex(Open.size(), Jobs, [&](size_t I) {
    if (isPastDeadline())
      return;
    // Nobody waits behind the last. A build that has just been cut off must
    // still find the deadline past, or it would count as failed.
    if (I + 1 == Open.size() && (!LeavesTime || I == 0) &&
        timeToDeadline() > milliseconds(100))
      setDeadline(End);
    measureOne(*Open[I].second, Open[I].first);
    Meter.finished(Open[I].second->U->file());
  });
  setDeadline(End);
}

void measureAll(MutableArrayRef<FileToMeasure> All,
                const ProgressSink &Progress) {
  while (!isPastDeadline() && !all_of(All, std::mem_fn(&FileToMeasure::isDone)))
    measureSome(All, /*LeavesTime=*/false, Progress);
}

} // namespace regfix
