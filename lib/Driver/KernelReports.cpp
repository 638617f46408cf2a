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
               "the figures of '{0}' on {1} are those of its fast kernel{2}; "
               "other launches get {3} frame",
               K.title(), K.Id.Arch,
               K.MaxThreads == K.Fallback.BlockSize
                   ? ""
                   : format(", for blocks of at most {0} threads",
                            K.MaxThreads),
               sized(K.Fallback.Frame))});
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

/// The kernels of \p Measured whose peak lies in one branch, in sets that can
/// share a build.
static std::vector<Kernels> branchExperiments(const Kernels &Measured,
                                              const Unit &U,
                                              const Patch &Sources) {
  // A branch in a kernel's own body changes no other kernel.
  auto IsPrivate = [](const Kernel &K) {
    const Location &Outermost = K.Live.Peak.back();
    return K.Title.empty() && Outermost.File == K.Live.BranchAt.File &&
           K.Live.Arm.FirstLine <= Outermost.Line &&
           Outermost.Line <= K.Live.Arm.LastLine;
  };
  std::vector<Kernels> Sets;
  for (const Kernel &K : Measured) {
    const Branch &Arm = K.Live.Arm;
    if (!K.IsWanted || Arm.Test.File.empty() || isLibraryKernel(K, U) ||
        !isStarvedOfRegisters(K.Cost, K.Id.Arch) ||
        isSilenced(RegisterPressureCheck, K, U, Sources))
      continue;
    auto Set = llvm::find_if(Sets, [&](const Kernels &Others) {
      return llvm::all_of(Others, [&](const Kernel &Other) {
        return Other.Live.Arm.Test == Arm.Test
                   ? Other.Live.Arm.IsElse == Arm.IsElse
                   : IsPrivate(K) && IsPrivate(Other) && K.Where != Other.Where;
      });
    });
    (Set == Sets.end() ? Sets.emplace_back() : *Set).push_back(K);
  }
  return Sets;
}

std::map<KernelId, Note> tryWithoutBranches(const Kernels &Measured, Unit &U,
                                            Project &Files,
                                            const Patch &Sources) {
  constexpr size_t MostBuilds = 2;
  std::vector<Kernels> Sets = branchExperiments(Measured, U, Sources);
  std::map<KernelId, Note> Advice;
  for (const Kernels &Set : ArrayRef(Sets).take_front(MostBuilds)) {
    Edits Changes;
    for (const Kernel &K : Set) {
      const auto &[File, Begin, End] = K.Live.Arm.Test;
      Changes.push_back({File, Begin, 0, 0, "("});
      Changes.push_back(
          {File, End, 0, 0, K.Live.Arm.IsElse ? ") || true" : ") && false"});
    }
    auto Edited = Sources.with(coalesce(Changes));
    Kernels Rebuilt =
        llvm::expectedToOptional(Edited ? Files.measure(U, {*Edited})
                                        : Edited.takeError())
            .value_or(Kernels());
    for (auto [K, New] : llvm::zip(Set, counterparts(Set, Rebuilt))) {
      if (!New)
        continue;
      Figures Without = New->Cost;
      Without.BlockSize = K.Cost.BlockSize;
      Without.DynamicShared = K.Cost.DynamicShared;
      if (occupancy(Without, K.Id.Arch) > occupancy(K.Cost, K.Id.Arch) ||
          (K.Cost.spills() != 0 && Without.spills() == 0))
        Advice[K.Id] = branchAdvice(K, Without);
    }
  }
  return Advice;
}

} // namespace regfix
