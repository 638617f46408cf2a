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
       {"a frame or spills that exceed the baseline",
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

void printReport(const Report &Result, const CommandLine &Flags,
                 const std::optional<KernelTable> &Earlier) {
  raw_fd_ostream &TextOut =
      Flags.Wanted.PrintsPatch || Flags.Format != OutputFormat::Text ? errs()
                                                                     : outs();
  TextOut.enable_colors(TextOut.has_colors());
  if (Flags.Format == OutputFormat::Json)
    printJson(Result, outs());
  else if (Flags.Format == OutputFormat::Sarif)
    printSarif(Result, sarifRules(), realPath("."), outs());
  else
    printText(Result, TextOut);
  if (Result.Replay && Flags.Format == OutputFormat::Markdown)
    printKernelTimes(*Result.Replay, /*AsMarkdown=*/true, outs());
  if (Earlier && Flags.Format == OutputFormat::Markdown)
    printComparison(*Earlier, kernelTableOf(Result), /*AsMarkdown=*/true,
                    outs());
  else if (Earlier)
    printComparison(*Earlier, kernelTableOf(Result), /*AsMarkdown=*/false,
                    TextOut << '\n');
  if (Flags.Wanted.PrintsPatch)
    printDiff(Result.Changes, diffRoot(Result.Changes), outs());
  outs().flush();
  for (const Note &Failure : Result.Failures)
    errs() << displayLocation(Failure.Where) << ": error: " << Failure.Message
           << '\n';
}

} // namespace regfix
