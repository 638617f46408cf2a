//===- ReportBuilder.cpp - Merges files and rounds ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/ReportBuilder.h"
#include "regfix/Core/Demangle.h"

using namespace llvm;

namespace regfix {

void ReportBuilder::addOutcome(Outcome O, const Patch &Seen) {
  if (!Seen.empty()) {
    O.Found.Where = Seen.original(O.Found.Where);
    for (Note &N : concat<Note>(O.Found.Notes, O.Found.Summary))
      N.Where = Seen.original(N.Where);
    O.Changes.clear();
  }

  auto [Known, IsNew] = Outcomes.try_emplace(
      {O.Found.Check, O.Found.Where,
       O.Found.Traits.AboutKernelBuild ? O.Found.Message : ""},
      O);
  if (O.Result > Known->second.Result)
    Known->second = std::move(O);
  else if (!IsNew && O.Result == Verdict::Fixed)
    append_range(Known->second.Rebuilt, O.Rebuilt);
}

size_t ReportBuilder::addKernels(const std::string &File,
                                 std::vector<KernelOutcome> Unedited,
                                 StringRef Toolkit) {
  Result.Files.insert(File);
  if (!is_contained(split(Result.Toolkit, ","), Toolkit))
    Result.Toolkit += (Result.Toolkit.empty() ? "" : ",") + Toolkit.str();
  Original.push_back({Result.Kernels.size(), {}});
  for (KernelOutcome &K : Unedited) {
    Original.back().second.push_back(K.Measured);
    Result.Kernels.push_back(std::move(K));
  }
  return Original.size() - 1;
}

void ReportBuilder::setRebuilt(size_t Handle, const Kernels &Rebuilt) {
  auto &[First, Unedited] = Original[Handle];
  for (auto [I, New] : enumerate(counterparts(Unedited, Rebuilt)))
    if (New) {
      KernelOutcome &K = Result.Kernels[First + I];
      K.FallbackAfter = New->Fallback;
      K.After.emplace(New->Cost).BlockSize =
          New->MaxThreads != 0 &&
                  (New->hasFastKernel() || Unedited[I].MaxThreads != 0)
              ? New->MaxThreads
              : Unedited[I].Cost.BlockSize;
      K.After->DynamicShared = Unedited[I].Cost.DynamicShared;
    }
}

void ReportBuilder::addFrameNote(const KernelId &Kernel, const Note &Added) {
  for (auto &[Key, O] : Outcomes)
    if (O.Found.Check == StackFrameCheck && O.Found.Kernels.contains(Kernel) &&
        !is_contained(O.Found.Notes, Added)) {
      O.Found.Notes.push_back(Added);
      O.Found.Summary.push_back(Added);
    }
}

void ReportBuilder::addTriedAdvice(const KernelId &Kernel, const Note &Advice) {
  for (auto &[Key, O] : Outcomes)
    if (O.Found.Check == RegisterPressureCheck &&
        O.Found.Traits.AboutKernelBuild && O.Found.Kernels.contains(Kernel) &&
        !std::exchange(O.Found.HasTriedAdvice, true)) {
      O.Found.Notes.push_back(Advice);
      O.Found.Summary = {Advice};
    }
}

void ReportBuilder::addRemark(const Note &Remark) {
  if (!is_contained(Result.Remarks, Remark))
    Result.Remarks.push_back(Remark);
}

void ReportBuilder::finish() {
  // A frame goes with the findings of its kernel. Hot bytes count first, and
  // those of the trig slow path last. Then comes the occupancy that registers
  // cost. Kernels of one name stay together.
  using Weight =
      std::tuple<uint64_t, uint64_t, uint64_t, unsigned, std::string>;
  StringMap<Weight> Weights;
  std::map<KernelId, std::string> Names;
  for (const KernelOutcome &K : Result.Kernels) {
    uint64_t Hot = 0, Cold = 0;
    for (const Slot &S : K.Measured.Slots)
      if (S.Why != Cause::Trig && S.Why != Cause::Padding)
        (S.Hot ? Hot : Cold) += S.Bytes;
    const std::string &Name =
        K.Measured.Title.empty() ? K.Measured.BaseName : K.Measured.Title;
    Names[K.Measured.Id] = Name;
    Weight &W = Weights[Name];
    const Figures &Cost = K.Measured.Cost;
    unsigned Idle = isStarvedOfRegisters(Cost, K.Measured.Id.Arch)
                        ? 100 - occupancy(Cost, K.Measured.Id.Arch)
                        : 0;
    W = std::max(W, {Hot, Cold, Cost.Frame, Idle, Name});
  }
  std::vector<std::pair<Weight, Outcome *>> Ranked;
  for (auto &[Key, O] : Outcomes) {
    Weight Heaviest;
    for (const std::string &Symbol : O.Found.KernelSymbols)
      Heaviest =
          std::max(Heaviest, Weights.lookup(demangleSymbol(Symbol).BaseName));
    for (const KernelId &Id : O.Found.Kernels)
      Heaviest = std::max(Heaviest, Weights.lookup(Names[Id]));
    // Nothing costs more than a kernel that does not run.
    if (O.Found.Shows == Symptom::Launch)
      std::get<0>(Heaviest) = UINT64_MAX;
    Ranked.emplace_back(Heaviest, &O);
  }
  stable_sort(Ranked, [](const auto &A, const auto &B) {
    auto Place = [](const Outcome *O) {
      // A frame's fixes follow it, ahead of what is said of registers.
      return std::tuple(O->Found.Check == RegisterPressureCheck,
                        !O->Found.Traits.AboutKernelBuild, O->Found.Where);
    };
    return A.first != B.first ? A.first > B.first
                              : Place(A.second) < Place(B.second);
  });
  for (auto &[W, O] : Ranked)
    Result.Outcomes.push_back(std::move(*O));
}

} // namespace regfix
