//===- Replayer.cpp - Gets a plan answered, here or elsewhere -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Replay/Replayer.h"
#include "Folder.h"
#include "Library.h"
#include "regfix/Measure/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace regfix {

/// 0 unless this machine has GPUs of one kind.
static unsigned localArchitecture() {
  auto Smi = sys::findProgramByName("nvidia-smi");
  auto Run = expectedToOptional(runProcess(
      {{Smi ? *Smi : "", "--query-gpu=compute_cap", "--format=csv,noheader"}}));
  if (!Run || !Run->Succeeded)
    return 0;
  SmallVector<StringRef> Lines;
  StringRef(Run->Output).split(Lines, '\n', -1, /*KeepEmpty=*/false);
  double Capability = 0;
  return !Lines.empty() && all_equal(Lines) && to_float(Lines[0], Capability)
             ? std::lround(10 * Capability)
             : 0;
}

Expected<Replayer> Replayer::create(ReplayOptions Options, Executor &Runner,
                                    Cache &Results) {
  Replayer R(Options, Runner, Results);
  R.Arch = Options.Arch == 0 && Options.runsHere() ? localArchitecture()
                                                   : Options.Arch;
  if (!Options.ExportFolder.empty())
    if (Error E = checkFolder(Options.ExportFolder))
      return E;
  if (Options.ResultsFile.empty())
    return R;
  if (Error E = readFile(Options.ResultsFile).moveInto(R.GivenText))
    return E;
  auto Given = parseAnswers(R.GivenText, Options.ResultsFile);
  if (!Given)
    return Given.takeError();
  R.Answers.assign(Given->begin(), Given->end());
  return R;
}

/// Whether code for \p Target, such as "compute_120a", can serve the GPU \p
/// Arch.
static bool canServe(StringRef Target, unsigned Arch) {
  unsigned Number = architectureNumber(Target);
  return Target.ends_with("a") ? Number == Arch
                               : Number <= Arch && (!Target.ends_with("f") ||
                                                    Number / 10 == Arch / 10);
}

std::vector<const Architecture *>
Replayer::architecturesOf(const NvccCommand &Command) const {
  std::vector<const Architecture *> All;
  for (const Architecture &A : Command.Architectures)
    if (Arch == 0 || canServe(A.Virtual, Arch))
      All.push_back(&A);
  if (Arch == 0 || All.empty())
    return All;
  // As the driver chooses: machine code of its own family, or else PTX.
  auto Fit = [&](const Architecture *A) {
    unsigned Real = architectureNumber(A->Real);
    return std::pair(Real / 10 == Arch / 10 && canServe(A->Real, Arch) ? Real
                                                                       : 0,
                     architectureNumber(A->Virtual));
  };
  return {*max_element(All, [&](auto *A, auto *B) { return Fit(A) < Fit(B); })};
}

Error Replayer::writeFolder(StringRef Folder, const Plan &Asked,
                            const NvccCommand &Command, const Toolchain &Tools,
                            ArrayRef<InputFile> Extra) {
  auto Files = libraryFiles(Command, Tools, Runner, Results);
  if (!Files)
    return Files.takeError();
  // The next answer carries the earlier ones along.
  std::string Header = StringRef(GivenText).trim().str();
  Header += (Header.empty() ? "" : "\n") + answerHeader(Asked);
  bool NeedsPtx = Arch == 0 || none_of(architecturesOf(Command), [&](auto *A) {
                    return architectureNumber(A->Real) == Arch;
                  });
  Files->push_back({"header", Header});
  Files->push_back({"command", Options.Command});
  append_range(*Files, Asked.files(Options.BudgetSeconds, NeedsPtx));
  append_range(*Files, Extra);
  if (Error E = replaceFolder(Folder, *Files))
    return E;
  if (auto Failure = sys::fs::setPermissions(
          Folder + "/run", sys::fs::perms(0777 & ~sys::fs::getUmask())))
    return createFileError(Folder + "/run", Failure);
  return Error::success();
}

static std::string lastLines(StringRef Output) {
  constexpr size_t Most = 5;
  SmallVector<StringRef> Lines;
  Output.split(Lines, '\n', -1, /*KeepEmpty=*/false);
  erase_if(Lines, [](StringRef Line) { return Line.starts_with("replay: "); });
  return join(ArrayRef(Lines).take_back(Most), "\n  ");
}

Error Replayer::runHere(const Plan &Asked, const NvccCommand &Command,
                        const Toolchain &Tools) {
  // The nodes of a cluster share the home folder, but seldom share /tmp.
  auto Scratch = ScratchDirectory::create(Results.directory());
  if (!Scratch)
    return Scratch.takeError();
  const std::string &Folder = Scratch->path();
  if (Error E = writeFolder(Folder, Asked, Command, Tools))
    return E;
  // A plan's own deadline has to come first, in each of a few runs.
  unsigned Limit = Options.TimeoutSeconds + 4 * Asked.Deadline;
  auto Run = runProcess({{"/bin/sh", Folder + "/run"},
                         "",
                         {},
                         Options.TimeoutSeconds == 0 ? 0 : Limit});
  if (!Run)
    return fail("the command did not end: {0}", toString(Run.takeError()));
  Output = lastLines(Run->Output);
  std::string Path = Folder + "/results.jsonl";
  if (!sys::fs::exists(Path))
    return fail("the replay ended with {0}: {1}", Run->Ending, Output);
  auto Text = readFile(Path);
  auto Got = Text ? parseAnswers(*Text, Path) : Text.takeError();
  if (Got)
    Answers.push_back(std::move(Got->back()));
  return Got.takeError();
}

Expected<const Answer *> Replayer::ask(const Plan &Asked,
                                       const NvccCommand &Command,
                                       const Toolchain &Tools) {
  auto Known = find_if(
      Answers, [Id = Asked.id()](const Answer &A) { return A.PlanId == Id; });
  if (Known != Answers.end()) {
    Runs += Options.runsHere() ? 0 : Known->Runs;
    return &*Known;
  }
  if (Options.runsHere()) {
    if (Error E = runHere(Asked, Command, Tools))
      return E;
    Runs += Answers.back().Runs;
    return &Answers.back();
  }
  if (Options.ExportFolder.empty())
    return fail("'{0}' does not answer the next question; add "
                "--replay-export=DIR to write it",
                Options.ResultsFile);
  if (Error E = writeFolder(Options.ExportFolder, Asked, Command, Tools))
    return E;
  return make_error<AnswerPending>();
}

Error checkAnswer(const Answer &Got, StringRef Output) {
  std::string Said = Output.empty() ? "" : ":\n  " + Output.str();
  if (!Got.Error.empty())
    return fail("the replay could not attach to the program: {0}", Got.Error);
  if (Got.Processes == 0 && is_contained({126, 127}, Got.Status))
    return fail("the command cannot start{0}", Said);
  if (Got.Device.empty() && Got.Totals.empty())
    return fail("the command ended with status {0} and launched no kernel{1}",
                Got.Status, Said);
  return Error::success();
}

} // namespace regfix
