//===- Session.cpp - Measure, explain, rebuild, choose --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Driver/Session.h"
#include "Recorder.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

/// One fix can open the way for the next, so rounds go on until none is left.
constexpr unsigned MaxRounds = 8;

static Expected<std::vector<Unit *>> selectUnits(Workshop &Shop,
                                                 ArrayRef<std::string> Files) {
  std::vector<Unit *> Cuda, Selected;
  for (Unit &U : Shop.Units)
    if (U.Listed->IsCuda)
      Cuda.push_back(&U);
  for (const std::string &Given : Files) {
    if (!sys::fs::is_regular_file(Given))
      return fail("'{0}': no such file", Given);
    std::string File = realPath(Given);
    bool IsListed = any_of(Cuda, [&](Unit *U) { return U->file() == File; });
    bool Found = false;
    for (Unit *U : Cuda)
      if (IsListed ? U->file() == File : U->Closure.contains(File)) {
        Found = true;
        if (!is_contained(Selected, U))
          Selected.push_back(U);
      }
    if (!Found)
      return fail("no nvcc command in '{0}/compile_commands.json' compiles or "
                  "includes '{1}'",
                  Shop.Project.Directory, Given);
  }
  return Files.empty() ? Cuda : Selected;
}

/// Whether another round could find anything to win in \p U.
static bool mayGainMore(Unit &U, Workshop &Shop, const Patch &Sources) {
  if (!Shop.Options.Measure || Shop.Options.AcceptNoWorse)
    return true;
  auto Now = expectedToOptional(Shop.measure(U, Sources));
  return Now &&
         (any_of(*Now, [](const Kernel &K) { return K.Cost.Frame != 0; }) ||
          any_of(U.Closure, [&](const std::string &File) {
            return Sources.text(File).contains("cudaMemcpyToSymbol");
          }));
}

Expected<Report> runSession(const Database &Project,
                            ArrayRef<std::string> Files, Configuration &Config,
                            const SessionOptions &Options, Snapshot &Sources) {
  Workshop Shop(Project, Config, Options, Sources);
  auto Selected = selectUnits(Shop, Files);
  if (!Selected)
    return Selected.takeError();
  for (const Unit *U : *Selected) {
    auto Settings = Config.settingsFor(U->file());
    if (!Settings)
      return Settings.takeError();
    if (Settings->Checks.Enabled.empty() && Selected->size() == 1)
      return fail("no checks are enabled; --list-checks shows their names");
  }

  Report Result(Sources);
  Result.Measured = Options.Measure;
  Recorder Record(Shop, Result);
  std::vector<Unit *> Open = *Selected;
  for (unsigned Count = 0; !Open.empty(); ++Count) {
    if (Count == MaxRounds) {
      Result.Remarks.push_back(
          {{},
           format("stopped after {0} rounds, the limit; another run may "
                  "find more",
                  MaxRounds)});
      break;
    }
    Patch Before = Result.Changes;
    Round Next(Shop, Before);
    if (Error E = Next.run(Open, Result.Failures))
      return E;
    if (Error E = Before.with(Next.Made).moveInto(Result.Changes))
      return E;
    Record.add(Next, Before, Result.Changes);
    for (const auto &P : Next.Proposals)
      P->U.Barren.merge(P->Barren);
    Open.clear();
    for (Unit *U : *Selected)
      if (!Options.SingleRound && U->Problem.empty() && U->reads(Next.Made) &&
          Result.Files.contains(U->file()) &&
          mayGainMore(*U, Shop, Result.Changes))
        Open.push_back(U);
  }
  Record.finish();
  Result.Compilations = Shop.Nvcc.compilations();
  return Result;
}

} // namespace regfix
