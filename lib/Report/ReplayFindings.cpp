//===- ReplayFindings.cpp - What a replay adds to a report ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/ReplayFindings.h"
#include "regfix/Core/Demangle.h"

using namespace llvm;

namespace regfix {

static bool isAlarming(const Trial &T, const KernelRun &R) {
  // Such a fix is meant to change results, and has only gone too far.
  if (T.Needs & AllowNumerics)
    return false;
  // A tuning that cannot be launched has merely lost; an edit is broken.
  return R.Result == Agreement::Differs ||
         (R.Result == Agreement::Fails &&
          (T.Fixes.empty() || !StringRef(R.Detail).contains("is refused")));
}

static std::optional<Outcome> changedResult(const KernelTime &K,
                                            ArrayRef<EvaluatedTrial> Trials) {
  constexpr size_t MostNotes = 3;
  Finding Found{.Check = ChangedResultCheck.str(), .Where = K.Where};
  size_t Count = 0;
  bool IsOwnEdit = false;
  for (const auto &[T, Answer] : Trials)
    for (const KernelRun &R : Answer.Runs)
      if (R.Kernel == K.Name && isAlarming(T, R) && Count++ < MostNotes) {
        Found.Notes.push_back(
            {T.Where ? T.Where : K.Where,
             format("tried to {0}: {1}", T.Description, R.Detail)});
        IsOwnEdit = T.Fixes.empty();
      }
  if (Count == 0)
    return std::nullopt;
  Found.Message = format("kernel '{0}' behaves differently with {1}", K.Name,
                         IsOwnEdit ? "the edit"
                                   : format("{0} that should keep its result",
                                            counted(Count, "edit")));
  if (!IsOwnEdit)
    Found.Notes.push_back(
        {K.Where, "none of them is written. Either the kernel has undefined "
                  "behaviour, which --isolate finds, or it magnifies rounding, "
                  "or this is a bug in cuda-regfix: please report it"});
  return Outcome{.Found = Found, .Result = Verdict::NotFixed, .IsError = true};
}

void addReplay(ReplayReport Summary, Report &To) {
  StringMap<double> Shares;
  for (const KernelTime &K : Summary.Kernels)
    Shares[K.Name] += K.Share;
  std::vector<std::pair<double, Outcome>> Ranked;
  for (Outcome &O : To.Outcomes) {
    double Share = 0;
    for (const std::string &Symbol : O.Found.KernelSymbols)
      Share = std::max(Share, Shares.lookup(demangleSymbol(Symbol).Name));
    Ranked.emplace_back(Share, std::move(O));
  }
  stable_sort(Ranked, [](auto &A, auto &B) { return A.first > B.first; });

  To.Outcomes.clear();
  std::set<std::string> Named;
  for (const KernelTime &K : Summary.Kernels) {
    if (auto Alarm = changedResult(K, Summary.Trials);
        Alarm && Named.insert(K.Name).second)
      To.Outcomes.push_back(std::move(*Alarm));
    if (!K.Unchecked.empty())
      To.Remarks.push_back({K.Where, format("kernel '{0}' was not checked: {1}",
                                            K.Name, K.Unchecked)});
  }
  for (auto &[Share, O] : Ranked)
    To.Outcomes.push_back(std::move(O));
  To.Replay = std::move(Summary);
}

} // namespace regfix
