//===- KernelReports.cpp - What is said of a file as it was measured ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelReports.h"
#include "regfix/Frame/FrameFindings.h"
#include "regfix/Frame/PressureFindings.h"
#include "regfix/Project/AnalyseFile.h"

namespace regfix {

size_t reportKernels(const Unit &U, const Kernels &Measured,
                     bool ShowLibraryKernels, const Patch &Unedited,
                     ReportBuilder &To) {
  auto Add = [&](const Kernel &K, const Finding &Found) {
    if (U.Settings.Checks.Enabled.contains(Found.Check) &&
        // The header filter is for the project's own headers.
        !(isLibraryKernel(K, U)
              ? isSuppressed(Found.Check, K.Where, Unedited.text(K.Where.File))
              : isSilenced(Found.Check, K.Where, U, Unedited)))
      To.addOutcome({.Found = Found,
                     .Result = Verdict::NotFixed,
                     .IsError = U.Settings.AsErrors.contains(Found.Check)},
                    Unedited);
  };
  std::vector<KernelOutcome> All;
  for (Kernel K : Measured) {
    bool IsLibrary = !ShowLibraryKernels && isLibraryKernel(K, U);
    if (!K.Where)
      K.Where = {U.file(), 1, 1};
    All.push_back({K, std::nullopt, IsLibrary});
    if (IsLibrary)
      continue;
    if (K.Cost.Frame != 0)
      Add(K, frameFinding(K));
    else if (!K.Unverified.empty())
      To.addRemark({K.Where, format("kernel '{0}' is not verified: {1}", K.Name,
                                    K.Unverified)});
    // A debug build's registers say nothing of the program.
    if (isShortOfRegisters(K) && !U.Command.hasDeviceFlag("-G"))
      Add(K, pressureFinding(K));
  }
  return To.addKernels(U.file(), std::move(All), U.Tools.versionText());
}

} // namespace regfix
