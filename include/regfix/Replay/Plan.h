//===- Plan.h - What to replay on a GPU -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A plan lists the builds of each kernel to run on the program's own launches.

#ifndef REGFIX_REPLAY_PLAN_H
#define REGFIX_REPLAY_PLAN_H

#include "regfix/Core/Finding.h"
#include "regfix/Measure/Builder.h"
#include "regfix/Protocol/PlanFile.h"

namespace regfix {

/// The name under which plans and answers know the kernel \p Symbol.
std::string replayName(StringRef Symbol);

/// The narrow formats that the types of the parameters of the kernel \p Symbol
/// name, by the parameter's number.
std::map<size_t, const NarrowFormat *> parameterFormats(StringRef Symbol);

/// One kernel of one image.
struct KernelBuild {
  SharedImage Module;
  /// Null if the image lacks the kernel.
  const KernelCode *Code = nullptr;
  /// Empty if it has the program's parameters.
  std::vector<ArgumentPiece> Arguments;
  /// As in LaunchRule.h; none if it takes the program's launches as they are.
  Strings Rules;

  /// The name under which plans and answers know it.
  std::string id() const {
    return Rules.empty() ? Code->Digest
                         : digest(serialize(Code->Digest, Rules));
  }

  /// The kernel of \p Module that stands for \p Symbol, maybe with other
  /// parameters.
  static KernelBuild of(SharedImage Module, StringRef Symbol,
                        ArrayRef<ArgumentMap> Maps = {});
};

/// The kernels on which a plan spends builds, by replayName(). An absent set
/// stands for all.
struct Focus {
  /// Those that the program launches, and those that take much of its time.
  std::optional<std::set<std::string>> Launched, Hot;
};

class Plan {
public:
  /// \p Label tells apart plans that are otherwise equal.
  explicit Plan(PlanMode What, std::string Label = "")
      : What(What), Label(std::move(Label)) {}

  /// Builds are tried in the order in which they are added, while time lasts.
  /// \p Other may be the control itself.
  void add(const KernelBuild &Control, const KernelBuild &Other);

  /// The same for plans that ask the same.
  std::string id() const;
  size_t builds() const;
  /// By replayName().
  std::set<std::string> kernels() const;

  /// The plan and its modules. Replays get \p Seconds beyond their share
  /// of the program's time.
  std::vector<InputFile> files(unsigned Seconds, bool WithPtx) const;

  const PlanMode What;
  /// The part of the program's own time that replays may add. With the default
  /// seconds, all runs of a 10-second program then take under three times that.
  unsigned Percent = 125;
  /// The seconds after which a process is ended, with status 124; 0 for never.
  unsigned Deadline = 0;
  Focus Kept;

private:
  std::string Label;
  /// By name and the control's digest; the control comes first.
  std::map<std::pair<std::string, std::string>, std::vector<KernelBuild>>
      Builds;
};

} // namespace regfix

#endif // REGFIX_REPLAY_PLAN_H
