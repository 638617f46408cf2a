//===- Fault.h - What the steps of --isolate hand to each other -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These are the steps of --isolate, and the results that they hand on.

#ifndef REGFIX_LIB_ISOLATE_FAULT_H
#define REGFIX_LIB_ISOLATE_FAULT_H

#include "Experiments.h"

namespace regfix {

/// A kernel that works unoptimised and not optimised, with the judge of that.
struct Fault {
  /// Its reference is the unoptimised build.
  Contrast Seen;
  /// Set if the exit status is the judge: the status of a good run, and the
  /// other kernels that have to stay unoptimised for it.
  std::optional<int> GoodStatus;
  std::vector<Contrast> Companions;

  Expected<std::vector<bool>> areGood(ArrayRef<SharedImage> Builds,
                                      Experiments &Runs) const;
  Expected<bool> isGood(Expected<SharedImage> Build, Experiments &Runs) const;
};

/// What step 1 has found.
struct KernelFindings {
  std::vector<Subject> Launched;
  /// Those that were launched too, but that no experiment reaches.
  std::vector<Subject> NotReplayed;
  /// Absent where optimising makes no difference, or every build fails.
  std::optional<Fault> Found;
  /// Those that differ between builds, or fault.
  std::vector<Subject> Suspects;
  int Status = 0;
  /// One whose toolchain builds the library.
  const Unit *AnyUnit = nullptr;
};

/// The outcome of a step that may also show how to do without a fix.
struct Narrowed {
  std::string Text, Workaround;
};

/// A line that the GPU has shown to be at fault.
struct FaultyLine {
  Unit *U = nullptr;
  Probe At;
  std::string Message, Evidence;
};

using StepPrinter = llvm::function_ref<void(const std::string &)>;

Expected<KernelFindings> findKernel(ArrayRef<Unit *> Units, Experiments &Runs,
                                    StepPrinter Say);
Expected<Narrowed> findStage(const Fault &F, Experiments &Runs);
Expected<Narrowed> findRoutines(const Fault &F, ArrayRef<Probe> Probes,
                                Experiments &Runs);
/// \p Kernels are of one file, and \p Probes are that file's.
Expected<std::vector<FaultyLine>>
findLines(ArrayRef<Subject> Kernels, ArrayRef<Probe> Probes, Experiments &Runs);

/// Why the GPU does not bear out \p Repairs, for \p Launched; empty if it does.
Expected<std::string> refuteRepairs(const Edits &Repairs,
                                    ArrayRef<Subject> Launched,
                                    Experiments &Runs);
/// Returns the folder's name.
Expected<std::string> writeReproducer(const Fault &F, const Strings &Steps,
                                      Experiments &Runs);

} // namespace regfix

#endif // REGFIX_LIB_ISOLATE_FAULT_H
