//===- Repairs.cpp - Step 5: a fix, or a folder that shows the fault ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fault.h"
#include "regfix/Core/Rejection.h"

using namespace llvm;

namespace regfix {

Expected<std::string> refuteRepairs(const Edits &Repairs,
                                    ArrayRef<Subject> Launched,
                                    Experiments &Runs) {
  std::vector<Contrast> AsBuilt, ByLevel;
  for (const Subject &K : Launched) {
    if (!K.U->reads(Repairs))
      continue;
    auto Builds = Runs.build(
        *K.U, {{{}, Repairs}, unoptimised(Repairs), optimised(Repairs)});
    if (!Builds && Builds.errorIsA<CodeRejected>())
      return toString(Builds.takeError());
    if (!Builds)
      return Builds.takeError();
    AsBuilt.push_back({K, (*Builds)[0]});
    ByLevel.push_back({K, (*Builds)[1], {(*Builds)[2]}});
  }
  if (AsBuilt.empty())
    return "no launch reaches it";
  auto Status = Runs.statusWith(AsBuilt);
  if (!Status)
    return Status.takeError();
  if (*Status != 0)
    return format("with it, the command ends with status {0}", *Status);
  auto Got = Runs.compare(ByLevel, *ByLevel[0].Kernel.U);
  if (!Got)
    return Got.takeError();
  for (const Contrast &C : ByLevel)
    if (auto Seen = Runs.deviation(**Got, C, C.Others[0]))
      return format("with it, optimising still changes '{0}': {1}",
                    C.Kernel.name(), Seen->Detail);
  return "";
}

Expected<std::string> writeReproducer(const Fault &F, const Strings &Steps,
                                      Experiments &Runs) {
  const Unit &U = *F.Seen.Kernel.U;
  const ReplayOptions &Options = Runs.Gpu.Options;
  std::string Folder = Options.ExportFolder.empty() ? "cuda-regfix-reproducer"
                                                    : Options.ExportFolder;
  std::string Readme = format(
      "Kernel {0} of {1} gives another result when optimised.\n\n"
      "nvcc {2}.{3}, {4}, flags: {5}\n\n{6}\n\n"
      "good.ptx is built with -G and bad.ptx without, both with -fmad=false.\n"
      "./run starts the command below, replays both builds on its launches of\n"
      "the kernel, and lists their differences in results.jsonl. Send the\n"
      "program and its input along: they are not in this folder.\n\n  {7}\n",
      F.Seen.Kernel.Symbol, U.file(), U.Tools.versionText(), U.Tools.Build,
      Runs.Gpu.architecturesOf(U.Command)[0]->Real,
      join(U.Command.DeviceFlags, " "), join(Steps, "\n"), Options.Command);
  if (Error E = Runs.Gpu.writeFolder(Folder,
                                     Experiments::planFor(F.Seen, "reproducer"),
                                     U.Command, U.Tools,
                                     {{"README", Readme},
                                      {"good.ptx", F.Seen.Reference->Ptx},
                                      {"bad.ptx", F.Seen.Others[0]->Ptx}}))
    return E;
  return Folder;
}

} // namespace regfix
