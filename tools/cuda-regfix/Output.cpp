//===- Output.cpp - What cuda-regfix prints -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output.h"
#include "regfix/Report/Formats.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

/// Where `git apply` would be run: here, or higher up if a file lies outside.
static std::string diffRoot(const Patch &Changes) {
  std::string Here = realPath(".");
  StringRef Root = Here;
  for (const auto &[Path, File] : Changes.files())
    while (Root.size() > 1 && !isUnder(Path, Root))
      Root = sys::path::parent_path(Root);
  return Root.str();
}

static std::map<StringRef, RuleDescription> sarifRules() {
  std::map<StringRef, RuleDescription> Rules = {
      {BaselineCheck,
       {"a kernel whose figures exceed the baseline",
        "The notes name what grew. Shrink it again, or accept the growth with "
        "--update-baseline."}},
      {ChangedResultCheck,
       {"a kernel whose result changes with an edit that should keep it",
        "Run --isolate to look for undefined behaviour. If it finds none, "
        "report the edit as a bug of cuda-regfix."}}};
  for (const CheckInfo &Check : allChecks())
    Rules[Check.Name] = {Check.Summary, Check.Help};
  return Rules;
}

static void printForPeople(Results &All, const CommandLine &Flags,
                           raw_ostream &Out) {
  const Job &Wanted = Flags.Wanted;
  if (All.Built) {
    if (Flags.Format == OutputFormat::Text && !All.Compared &&
        !Wanted.UpdatesBaseline)
      printListing(All, /*AsMarkdown=*/false, Out);
    // The listing has ranked the frames of all files.
    All.Main.Files = {*All.Main.Files.begin()};
    // Without a line to show, a warning would only repeat the listing.
    erase_if(All.Main.Outcomes, [&](const Outcome &O) {
      return !O.IsError && (!O.Found.Where || All.Compared);
    });
  }
  // The short report would leave out the memory that the frames reserve.
  printText(All.Main, Out,
            {Flags.IsFullReport || All.Built.has_value(), Flags.Config.Checks});
  if (!All.Advice.empty())
    Out << All.Advice << '\n';
}

/// A baseline's errors and remarks say all that there is to say.
static bool showsTable(const KernelComparison &C, const CommandLine &Flags) {
  const Job &Wanted = Flags.Wanted;
  return !Wanted.CompareWith.empty() ||
         (Flags.Format == OutputFormat::Text && Wanted.BaselineFile.empty() &&
          (C.Changed != 0 || !Wanted.Verify.empty()));
}

void printReport(Results &All, const CommandLine &Flags) {
  const Report &Result = All.Main;
  raw_fd_ostream &TextOut =
      Flags.Wanted.PrintsPatch || Flags.Format != OutputFormat::Text ? errs()
                                                                     : outs();
  TextOut.enable_colors(TextOut.has_colors());
  if (Flags.Format == OutputFormat::Json)
    printJson(All, outs());
  else if (Flags.Format == OutputFormat::Sarif)
    printSarif(Result, sarifRules(), realPath("."), outs());
  else
    printForPeople(All, Flags, TextOut);
  if (Flags.Format == OutputFormat::Markdown) {
    if (Result.Replay)
      printKernelTimes(*Result.Replay, /*AsMarkdown=*/true, outs());
    if (All.Compared)
      printComment(All, outs() << (Result.Replay ? "\n" : ""));
    else if (All.Built)
      printListing(All, /*AsMarkdown=*/true, outs());
  } else if (All.Compared && showsTable(*All.Compared, Flags)) {
    printComparison(*All.Compared, TextOut << '\n');
  }
  if (Flags.Wanted.PrintsPatch)
    printDiff(Result.Changes, diffRoot(Result.Changes), outs());
  outs().flush();
  for (const Note &Failure : Result.Failures)
    errs() << displayLocation(Failure.Where) << ": error: " << Failure.Message
           << '\n';
}

} // namespace regfix
