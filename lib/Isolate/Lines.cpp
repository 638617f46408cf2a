//===- Lines.cpp - Step 4: the variable and the line ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fault.h"
#include "regfix/Core/Bisect.h"

using namespace llvm;

namespace regfix {

/// One run of the command narrows a set of probes down to one such part.
constexpr size_t PartsAtOnce = 4;

namespace {

using Probes = std::vector<const Probe *>;

/// One row of regfix_report; share/replay/Probes.cuh writes it.
struct ProbeRecord {
  uint64_t Number, Thread, Block, Index, Limit, HasValue, Value, Unused;
};

class LineSearch {
public:
  LineSearch(ArrayRef<Subject> Kernels, ArrayRef<Probe> All, Experiments &Runs)
      : Kernels(Kernels), All(All), U(*Kernels.front().U), Runs(Runs) {}

  Error checkAccesses();
  Error varyTheRest();

  std::vector<FaultyLine> Found;

private:
  Probes ofKind(ProbeKind Kind) const;
  Recipe recipeWith(ArrayRef<const Probe *> Varied) const;
  Expected<std::vector<std::string>>
  effectsOf(ArrayRef<ArrayRef<const Probe *>> Sets);
  Error vary(ArrayRef<ProbeKind> Wanted);

  std::vector<Subject> Kernels;
  ArrayRef<Probe> All;
  Unit &U;
  Experiments &Runs;
  Edits Probe::*VariedFill = &Probe::SmallFill;
};

} // namespace

Probes LineSearch::ofKind(ProbeKind Kind) const {
  Probes Some;
  for (const Probe &P : All)
    if (P.Kind == Kind && any_of(Kernels, [&](const Subject &K) {
          return K.isAmong(P.KernelSymbols);
        }))
      Some.push_back(&P);
  stable_sort(Some, [](auto *A, auto *B) { return A->IsHazard > B->IsHazard; });
  return Some;
}

/// The build with no accident left: each local is zero, and each barrier and
/// carry chain is in place. A probe of \p Varied departs from that.
Recipe LineSearch::recipeWith(ArrayRef<const Probe *> Varied) const {
  Edits Changes;
  for (const Probe *P : ofKind(ProbeKind::Fill))
    append_range(Changes,
                 is_contained(Varied, P) ? P->*VariedFill : P->Changes);
  for (ProbeKind Kind : {ProbeKind::WarpBarrier, ProbeKind::CarryChain,
                         ProbeKind::Bounds, ProbeKind::Alignment})
    for (const Probe *P : ofKind(Kind))
      if (is_contained(Varied, P) ==
          is_contained({ProbeKind::Bounds, ProbeKind::Alignment}, Kind))
        append_range(Changes, P->Changes);
  return optimised(Changes, /*HasProbes=*/true);
}

static std::string valueOf(const ProbeRecord &R, const Probe &P) {
  if (P.ValueType == 'f' && P.ValueBytes >= 4)
    return format("{0:e6}", P.ValueBytes == 4
                                ? bit_cast<float>(uint32_t(R.Value))
                                : bit_cast<double>(R.Value));
  if (P.ValueType == 'i' && P.ValueBytes != 0)
    return std::to_string(SignExtend64(R.Value, 8 * P.ValueBytes));
  return P.ValueType == 'u' ? std::to_string(R.Value)
                            : format("{0:x}", R.Value);
}

static FaultyLine faultyLineOf(const ProbeRecord &R, const Probe &P,
                               const Subject &Kernel, uint64_t Launch) {
  std::string Who = format("in launch {0} of '{1}', thread {2} of block {3}",
                           Launch, Kernel.name(), R.Thread, R.Block);
  if (P.Kind == ProbeKind::Alignment)
    return {Kernel.U, P,
            format("'{0}' is accessed through a misaligned pointer", P.Name),
            format("{0} casts the address {1:x}, which is no multiple of {2}",
                   Who, R.Index, R.Limit)};
  return {Kernel.U, P, format("this index leaves '{0}'", P.Name),
          format("{0} uses index {1} of {2}{3}", Who, int64_t(R.Index),
                 counted(R.Limit, "element"),
                 R.HasValue ? " and reads " + valueOf(R, P) : "")};
}

Error LineSearch::checkAccesses() {
  Probes Checks = ofKind(ProbeKind::Bounds);
  append_range(Checks, ofKind(ProbeKind::Alignment));
  if (Checks.empty())
    return Error::success();
  auto Checking = Runs.build(U, recipeWith(Checks));
  if (!Checking)
    return Checking.takeError();
  std::vector<Contrast> Alone;
  for (const Subject &K : Kernels)
    Alone.push_back({K, *Checking});
  auto Got = Runs.substitute(Alone);
  if (!Got)
    return Got.takeError();

  for (const ProbeReport &Report : (*Got)->Reports) {
    auto Kernel = find_if(Kernels, [&](const Subject &K) {
      return replayName(K.Symbol) == replayName(Report.Kernel);
    });
    for (ArrayRef<uint64_t> Words = Report.Words; Words.size() >= 8;
         Words = Words.drop_front(8)) {
      ProbeRecord R;
      std::memcpy(&R, Words.data(), sizeof R);
      auto P = find_if(Checks, [&](auto *C) { return C->Number == R.Number; });
      if (P != Checks.end() && Kernel != Kernels.end())
        Found.push_back(faultyLineOf(R, **P, *Kernel, Report.Launch));
    }
  }
  // What such an access reads or destroys would mislead the other experiments.
  erase_if(Kernels, [&](const Subject &K) {
    return any_of(Found, [&](const FaultyLine &C) {
      return K.isAmong(C.At.KernelSymbols);
    });
  });
  return Error::success();
}

/// For each set, how it changes a result; empty where it does not.
Expected<Strings>
LineSearch::effectsOf(ArrayRef<ArrayRef<const Probe *>> Sets) {
  std::vector<Recipe> Recipes = {recipeWith({})};
  for (ArrayRef<const Probe *> Set : Sets)
    Recipes.push_back(recipeWith(Set));
  auto Builds = Runs.build(U, Recipes);
  if (!Builds)
    return Builds.takeError();
  std::vector<Contrast> Contrasts;
  for (const Subject &K : Kernels)
    Contrasts.push_back(
        {K, Builds->front(), {Builds->begin() + 1, Builds->end()}});
  auto Got = Runs.compare(Contrasts, U);
  if (!Got)
    return Got.takeError();
  Strings Effects(Sets.size());
  for (const Contrast &C : Contrasts)
    for (auto [Effect, Build] : zip(Effects, C.Others))
      if (auto Seen = Runs.deviation(**Got, C, Build);
          Seen && Effect.empty() && Build != C.Reference &&
          codeOf(C.Kernel, Build).Digest !=
              codeOf(C.Kernel, C.Reference).Digest)
        Effect = format("in '{0}', {1}", C.Kernel.name(), Seen->Detail);
  return Effects;
}

static FaultyLine faultyLineOf(const Probe &P, Unit &U, StringRef Effect) {
  if (P.Kind == ProbeKind::Fill)
    return {&U, P, format("'{0}' is read before it is set", P.Name),
            format("filled with a pattern instead of zeros, it changes the "
                   "result: {0}",
                   Effect)};
  if (P.Kind == ProbeKind::WarpBarrier)
    return {&U, P,
            format("lanes exchange data through '{0}' with no barrier", P.Name),
            format("without __syncwarp() here, the result is another: {0}",
                   Effect)};
  return {&U, P,
          "the carry flag does not last from one asm statement to the next",
          format("unless they are kept together, the result is another: {0}",
                 Effect)};
}

/// The steps of a warp's sum or scan each need their barrier.
static void addSiblingRepairs(Probe &To, ArrayRef<const Probe *> Barriers) {
  for (const Probe *P : Barriers)
    if (!To.Repairs.empty() && !P->Repairs.empty() && P->Where != To.Where &&
        P->Routine == To.Routine && P->Name == To.Name)
      append_range(To.Repairs[0].Steps, P->Repairs[0].Steps);
}

Error LineSearch::vary(ArrayRef<ProbeKind> Wanted) {
  std::vector<Probes> Kinds;
  for (ProbeKind Kind : Wanted) {
    // Hundreds of locals take a dozen builds to search, so the few that the
    // source shows to be at fault go first.
    Probes Some = ofKind(Kind);
    Probes Likely =
        ArrayRef(Some).take_while([](auto *P) { return P->IsHazard; });
    if (!Likely.empty() && Likely != Some && Some.size() > PartsAtOnce)
      Kinds.push_back(Likely);
    if (!Some.empty())
      Kinds.push_back(Some);
  }
  if (Kinds.empty())
    return Error::success();
  auto Effects = effectsOf(
      std::vector<ArrayRef<const Probe *>>(Kinds.begin(), Kinds.end()));
  if (!Effects)
    return Effects.takeError();
  for (auto [Some, Effect] : zip(Kinds, *Effects)) {
    if (Effect.empty() || any_of(Found, [&](const FaultyLine &C) {
          return C.At.Kind == Some[0]->Kind;
        }))
      continue;
    std::string Last = Effect;
    auto Length = shortestPrefix<const Probe *>(
        Some, PartsAtOnce,
        [&](ArrayRef<ArrayRef<const Probe *>> Parts) -> Expected<size_t> {
          auto Each = effectsOf(Parts);
          if (!Each)
            return Each.takeError();
          auto First = find_if(*Each, [](auto &Own) { return !Own.empty(); });
          if (First != Each->end())
            Last = *First;
          return First - Each->begin();
        });
    if (!Length)
      return Length.takeError();
    FaultyLine &First =
        Found.emplace_back(faultyLineOf(*Some[*Length - 1], U, Last));
    if (First.At.Kind == ProbeKind::WarpBarrier)
      addSiblingRepairs(First.At, ofKind(ProbeKind::WarpBarrier));
  }
  return Error::success();
}

Error LineSearch::varyTheRest() {
  if (Error E = vary(
          {ProbeKind::Fill, ProbeKind::WarpBarrier, ProbeKind::CarryChain}))
    return E;
  if (!Found.empty())
    return Error::success();
  // A maximum or a quotient may hide a small value. Large ones come last,
  // because as an index or a count they end in a fault or a hang.
  VariedFill = &Probe::LargeFill;
  return vary(ProbeKind::Fill);
}

Expected<std::vector<FaultyLine>> findLines(ArrayRef<Subject> Kernels,
                                            ArrayRef<Probe> Probes,
                                            Experiments &Runs) {
  LineSearch Search(Kernels, Probes, Runs);
  if (Error E = Search.checkAccesses())
    return E;
  if (Error E = Search.varyTheRest())
    return E;
  return std::move(Search.Found);
}

} // namespace regfix
