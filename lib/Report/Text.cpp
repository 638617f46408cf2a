//===- Text.cpp - The report in compiler format ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JsonText.h"
#include "Repeats.h"
#include "ShortReport.h"

#include "regfix/Report/Formats.h"

using namespace llvm;

namespace regfix {

std::string displayLocation(const Location &Where) {
  static const std::string Here = realPath(".");
  if (Where.File.empty())
    return "cuda-regfix";
  std::string Path =
      isUnder(Where.File, Here) ? relativePath(Where.File, Here) : Where.File;
  return Where ? format("{0}:{1}:{2}", Path, Where.Line,
                        std::max(Where.Column, 1U))
               : Path;
}

std::string describeChange(const Comparison &C) {
  const Figures &Old = C.Before, &New = C.After;
  std::string Text = format("frame {0} -> {1} B, registers {2} -> {3}",
                            Old.Frame, New.Frame, Old.Registers, New.Registers);
  auto Add = [&](StringRef What, unsigned From, unsigned To, StringRef Unit) {
    if (From != To)
      Text += format(", {0} {1} -> {2}{3}", What, From, To, Unit);
  };
  Add("spills", Old.spills(), New.spills(), " B");
  Add("shared memory", Old.Shared, New.Shared, " B");
  Add("occupancy", occupancy(Old, C.Arch), occupancy(New, C.Arch), "%");
  Add("instructions", Old.Instructions, New.Instructions, "");
  if (Old.Frame == New.Frame) {
    Add("loads", Old.Loads, New.Loads, "");
    Add("read-only loads", Old.ReadOnlyLoads, New.ReadOnlyLoads, "");
    Add("stores", Old.Stores, New.Stores, "");
  }
  return Text;
}

static void printLine(raw_ostream &Out, const Location &Where, StringRef Level,
                      StringRef Message) {
  Out << displayLocation(Where) << ": ";
  Out.changeColor(Level == "error"     ? raw_ostream::RED
                  : Level == "warning" ? raw_ostream::MAGENTA
                                       : raw_ostream::CYAN,
                  /*Bold=*/true);
  Out << Level << ": ";
  Out.resetColor() << Message << '\n';
}

static void printSnippet(raw_ostream &Out, const Location &Where,
                         StringRef Text) {
  constexpr size_t Widest = 160;
  Text.consume_front("\xEF\xBB\xBF");
  StringRef Line =
      Text.substr(lineOffset(Text, Where.Line)).split('\n').first.rtrim();
  if (Line.empty() || Where.Column > Widest)
    return;
  std::string Margin = Line.take_front(std::max(Where.Column, 1U) - 1).str();
  for (char &C : Margin)
    C = C == '\t' ? C : ' ';
  Out << formatv("{0,5} | {1}\n      | {2}^\n", Where.Line,
                 utf8(Line.take_front(Widest)), Margin);
}

static void printOutcome(const Outcome &O, const Report &R, raw_ostream &Out) {
  constexpr size_t MostKernels = 6;
  const Finding &Found = O.Found;
  printLine(Out, Found.Where, O.IsError ? "error" : "warning",
            format("{0} [{1}]", Found.Message, Found.Check));
  if (!Found.Traits.AboutKernelBuild)
    printSnippet(Out, Found.Where, R.Changes.base().text(Found.Where.File));
  for (const Note &N : Found.Notes)
    printLine(Out, N.Where, "note", N.Message);
  for (const std::string &Rejection : O.Rejections)
    printLine(Out, Found.Where, "note", Rejection);
  for (const std::string &Line : describeFix(O, R))
    printLine(Out, Found.Where, "note", Line);

  std::vector<Comparison> Shown = O.Rebuilt;
  if (any_of(Shown, [](auto &C) { return C.Before != C.After; }))
    erase_if(Shown, [](auto &C) { return C.Before == C.After; });
  stable_sort(Shown, [](const Comparison &A, const Comparison &B) {
    return A.Before.Frame > B.Before.Frame;
  });
  bool OneKernel =
      all_of(Shown, [&](auto &C) { return C.Kernel == Shown[0].Kernel; });
  for (const Comparison &C : ArrayRef(Shown).take_front(MostKernels))
    printLine(Out, Found.Where, "note",
              format("rebuilt {0}for {1}: {2}",
                     OneKernel ? "" : "'" + C.Kernel + "' ", C.Arch,
                     describeChange(C)));
  if (Shown.size() > MostKernels)
    printLine(
        Out, Found.Where, "note",
        format("and {0} more, none {1}", Shown.size() - MostKernels,
               O.Launched.empty() ? "worse" : "slower or, unlaunched, worse"));
  for (const KernelRun &Run : ArrayRef(O.Launched).take_front(MostKernels))
    printLine(Out, Found.Where, "note",
              format("replayed '{0}': {1}", Run.Kernel, Run.text()));
}

/// For several files, the frames that are left, worst first.
static void printRanking(const Report &R, raw_ostream &Out) {
  constexpr size_t Rows = 10;
  std::vector<std::pair<unsigned, const KernelOutcome *>> Framed;
  for (const KernelOutcome &K : R.Kernels) {

    if (K.Measured.Cost.Frame != 0 && !K.IsLibrary)
      Framed.emplace_back(K.Measured.hotBytes(), &K);
  }
  if (R.Files.size() < 2 || Framed.size() < 2)
    return;
  stable_sort(Framed, [](const auto &A, const auto &B) {
    return std::tie(A.first, A.second->Measured.Cost.Frame) >
           std::tie(B.first, B.second->Measured.Cost.Frame);
  });
  Out << "Costliest frames, in bytes:\n    hot   frame   fixed  kernel\n";
  for (auto [Hot, K] : ArrayRef(Framed).take_front(Rows))
    Out << formatv(
        "{0,7} {1,7} {2,7}  {3} ({4}, {5})\n", Hot, K->Measured.Cost.Frame,
        K->After.value_or(K->Measured.Cost).Frame, K->Measured.title(),
        K->Measured.Id.Arch, displayLocation(K->Measured.Where));
  Out << '\n';
}

static std::string frameSummary(const Report &R) {
  unsigned Own = 0, Frames = 0, Removed = 0, Shrunk = 0, OnlyFast = 0;
  for (const KernelOutcome &K : R.Kernels) {
    if (any_of(R.Failures, [&](const Note &N) {
          return N.Where.File == K.Measured.Id.File;
        }))
      continue;
    unsigned Was = K.Measured.Cost.Frame, Is = K.After ? K.After->Frame : Was;
    Own += !K.IsLibrary;
    Frames += !K.IsLibrary && Was != 0;
    Removed += !K.IsLibrary && Was != 0 && Is == 0;
    OnlyFast += !K.IsLibrary && Is < Was && K.FallbackAfter.Frame > Is;
    Shrunk += !K.IsLibrary && Is != 0 && Is < Was;
  }
  if (Own == 0 && !R.Failures.empty())
    return "No other kernel was measured.";
  if (Frames == 0)
    return format("No frames in {0}.", counted(Own, "kernel build"));
  if (!triesFixes(R.Mode))
    return format("{0} in {1}; no fix was tried.", counted(Frames, "frame"),
                  counted(Own, "kernel build"));
  return format("{0} of {1} frames {2} removed{3}.{4}", Removed, Frames,
                R.Written ? "were" : "can be",
                Shrunk == 0 ? "" : format(", and {0} made smaller", Shrunk),
                OnlyFast == 0 ? ""
                              : format(" For {0}, that holds only in the "
                                       "launches that take a fast kernel.",
                                       counted(OnlyFast, "frame")));
}

/// The driver's default stack covers frames up to 1 KiB, and grows for larger
/// ones.
static void printReservedMemory(const Report &R, bool IsFull,
                                raw_ostream &Out) {
  constexpr uint64_t DefaultStack = 1024;
  auto Largest = max_element(R.Kernels, [](auto &A, auto &B) {
    return A.Measured.Cost.Frame < B.Measured.Cost.Frame;
  });
  if (Largest == R.Kernels.end() ||
      Largest->Measured.Cost.Frame <= (IsFull ? 0 : DefaultStack))
    return;
  const Kernel &K = Largest->Measured;
  uint64_t Threads = residentThreads(K.Id.Arch);
  Out << formatv(
      "For the largest frame, {0} B in '{1}', the driver reserves {2} KiB of "
      "device memory for each multiprocessor of {3}{4}.\n",
      K.Cost.Frame, K.Title.empty() ? K.BaseName : K.Title,
      K.Cost.Frame * Threads / 1024, K.Id.Arch,
      K.Cost.Frame <= DefaultStack ? ", which its default stack covers" : "");
}

/// What the count of frames does not show.
static void printRegisterSummary(const Report &R, raw_ostream &Out) {
  size_t Failing = 0, Restored = 0;
  for (const Outcome &O : R.Outcomes)
    if (O.Found.Shows == Symptom::Launch) {
      ++Failing;
      Restored += O.Result == Verdict::Fixed;
    }
  if (Failing != 0)
    Out << formatv("{0} cannot be launched{1}.\n", counted(Failing, "kernel"),
                   Restored == 0 ? ""
                                 : format("; the fixes mend {0}", Restored));
  if (size_t Raised = count_if(R.Kernels, [](const KernelOutcome &K) {
        const Kernel &Was = K.Measured;
        unsigned Before = occupancy(Was.Cost, Was.Id.Arch);
        return K.After && Was.Cost.Frame == 0 && Before != 0 &&
               occupancy(*K.After, Was.Id.Arch) > Before;
      }))
    Out << formatv("The fixes raise the occupancy of {0}.\n",
                   counted(Raised, "kernel build"));
}

static void printSummary(const Report &R, bool IsFull, raw_ostream &Out) {
  printReservedMemory(R, IsFull, Out);
  printRegisterSummary(R, Out);
  std::set<std::string> QuietChecks;
  size_t Quiet = 0, Fixed = 0;
  for (const Outcome &O : R.Outcomes) {
    Fixed += O.Result == Verdict::Fixed;
    Quiet += O.Result == Verdict::NoEffect;
    if (O.Result == Verdict::NoEffect)
      QuietChecks.insert(O.Found.Check);
  }
  if (Quiet != 0 && IsFull)
    Out << formatv("{0} had no measured effect ({1}).\n",
                   counted(Quiet, "pattern"), join(QuietChecks, ", "));
  if (size_t Folded = count_if(R.Kernels, [](const KernelOutcome &K) {
        return K.IsLibrary && K.Measured.Cost.Frame != 0;
      }))
    Out << formatv("{0} in CUB, Thrust or other libraries not shown; see "
                   "--library-kernels.\n",
                   counted(Folded, "frame"));
  for (const std::string &Timing : R.Timings)
    Out << Timing << '\n';
  if (!R.Failures.empty())
    Out << formatv("{0} could not be done. ",
                   counted(R.Failures.size(), "file"));
  Out << (isMeasured(R.Mode)
              ? frameSummary(R)
              : format("{0}, unmeasured.",
                       counted(R.Outcomes.size() - Quiet, "finding")));
  if (R.Written)
    Out << formatv(" Applied {0} to {1}.", counted(Fixed, "fix"),
                   counted(R.Changes.files().size(), "file"));
  else if (Fixed != 0)
    Out << (R.Failures.empty()
                ? " Nothing was changed; run with --fix to apply."
                : " Nothing was changed.");
  Out << '\n';
}

void printText(const Report &R, raw_ostream &Out, const TextDetail &Detail) {
  bool IsFull = Detail.IsFull || !isMeasured(R.Mode);
  ShortReport Short = IsFull ? ShortReport() : shorten(R, Detail.Named);
  bool Any = !R.Remarks.empty();
  for (const FoldedOutcome &Folded :
       foldRepeats(IsFull ? R.Outcomes : Short.Outcomes, R.Mode)) {
    printOutcome(*Folded.First, R, Out);
    if (!Folded.Repeats.empty())
      printLine(Out, Folded.First->Found.Where, "note",
                Folded.describeRepeats());
    Any = true;
  }
  for (const Note &Remark : R.Remarks)
    printLine(Out, Remark.Where, "remark", Remark.Message);
  if (!R.Exported.empty())
    Out << formatv("Wrote {0}. On a machine with a GPU, run {0}/run where the "
                   "command works.\nThen repeat this call with "
                   "--replay-results={0}/results.jsonl.\n",
                   R.Exported);
  else if (!R.Isolation.empty())
    Out << R.Isolation.back()
        << (R.Written ? " Applied the fix.\n"
            : !R.Changes.empty()
                ? " Nothing was changed; run with --fix to apply.\n"
                : "\n");
  if (Any && (R.Replay || !R.Files.empty()))
    Out << '\n';
  if (R.Replay)
    printKernelTimes(*R.Replay, /*AsMarkdown=*/false, Out);
  if (R.Files.empty())
    return;
  if (!R.Replay)
    printRanking(R, Out);
  if (!Short.Rest.empty())
    Out << Short.Rest << '\n';
  printSummary(R, IsFull, Out);
}

} // namespace regfix
