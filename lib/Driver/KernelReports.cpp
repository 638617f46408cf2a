//===- KernelReports.cpp - What is said of a file as it was measured ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelReports.h"
#include "regfix/Frame/FindingCosts.h"
#include "regfix/Frame/FrameFindings.h"
#include "regfix/Frame/PressureFindings.h"
#include "regfix/Project/AnalyseFile.h"

namespace regfix {

size_t reportKernels(const Unit &U, const Kernels &Measured,
                     bool ShowLibraryKernels, const Patch &Unedited,
                     ReportBuilder &To) {
  auto Add = [&](const Kernel &K, const Finding &Found) {
    if (!isSilenced(Found.Check, K, U, Unedited))
      To.addOutcome({.Found = Found,
                     .Result = Verdict::NotFixed,
                     .IsError = U.Settings.AsErrors.contains(Found.Check)},
                    Unedited);
  };
  std::vector<KernelOutcome> All;
  for (Kernel K : Measured) {
    if (!K.IsWanted)
      continue;
    bool IsLibrary = !ShowLibraryKernels && isLibraryKernel(K, U);
    if (!K.Where)
      K.Where = {U.file(), 1, 1};
    All.push_back({K, std::nullopt, IsLibrary});
    if (IsLibrary)
      continue;
    // The summary counts the frame, so the reader will look for it.
    if (std::string Setting = U.whyExcluded(K.Where.File);
        K.Cost.Frame != 0 && !Setting.empty() && !isLibraryKernel(K, U))
      To.addRemark(
          {{K.Where.File},
           "the frames of its kernels are not shown, because " + Setting});
    if (K.Fallback.Frame > K.Cost.Frame)
      To.addRemark(
          {K.Where,
           format(
               "the figures of '{0}' on {1} are those of its fast kernel, for "
               "blocks of at most {2} threads; other launches get {3} frame",
               K.title(), K.Id.Arch, K.MaxThreads, sized(K.Fallback.Frame))});
    if (K.Cost.Frame != 0)
      Add(K, frameFinding(K));
    else if (!K.Unverified.empty())
      To.addRemark({K.Where, format("kernel '{0}' is not verified: {1}",
                                    K.title(), K.Unverified)});
    // A debug build's registers say nothing of the program.
    if (isShortOfRegisters(K) && !U.Command.hasDeviceFlag("-G"))
      Add(K, pressureFinding(K));
  }
  return To.addKernels(U.file(), std::move(All), U.Tools.versionText());
}

WithheldFixes withheldFixes(const FileAnalysis &Analysed, Unit &U,
                            Project &Files, const Patch &Sources) {
  auto HasFrame = [&](const Kernel &K) {
    return K.Cost.Frame != 0 && !isSilenced(StackFrameCheck, K, U, Sources);
  };
  if (llvm::none_of(Analysed.Measured, HasFrame))
    return {};
  std::vector<Finding> Withheld = withheldFindings(Analysed, U, Files, Sources);
  llvm::stable_sort(Withheld, [](const Finding &A, const Finding &B) {
    return std::tie(A.Fixes[0].Needs, A.Fixes[0].Rank) <
           std::tie(B.Fixes[0].Needs, B.Fixes[0].Rank);
  });
  WithheldFixes Notes;
  for (const Kernel &K : llvm::make_filter_range(Analysed.Measured, HasFrame)) {
    // Several checks may have a fix for one variable; the first stands for all.
    std::set<std::pair<std::vector<Location>, std::string>> Named;
    for (const Finding &Found : Withheld)
      if (!Found.Fixes[0].has(LeavesFrame) && measuredCost(Found, {K}) &&
          Named.insert({Found.Subjects, Found.Refusal}).second)
        Notes[K.Id].push_back(
            {Found.Where,
             format("{0} would try to {1}, but {2}", Found.Check,
                    Found.Fixes.front().Description, Found.Refusal)});
  }
  return Notes;
}

} // namespace regfix
