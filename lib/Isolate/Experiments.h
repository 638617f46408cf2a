//===- Experiments.h - Builds variants and runs the command on them -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This builds a file in several ways, and runs the user's command with each.

#ifndef REGFIX_LIB_ISOLATE_EXPERIMENTS_H
#define REGFIX_LIB_ISOLATE_EXPERIMENTS_H

#include "regfix/Project/Project.h"
#include "regfix/Replay/Replayer.h"
#include "regfix/Replay/Verdicts.h"

namespace regfix {

/// How to build a file.
struct Recipe {
  Strings Flags;
  Edits Changes;
  /// The changes are those of probes.
  bool HasProbes = false;
};

/// Fused operations round otherwise, so no build that is compared has them.
Recipe optimised(Edits Changes = {}, bool HasProbes = false);
/// With \p Flags, and few enough registers for a block of any size.
Recipe lessOptimised(Strings Flags, Edits Changes = {});
inline Recipe unoptimised(Edits Changes = {}) {
  return lessOptimised({"-G"}, std::move(Changes));
}

/// A kernel that the program launches.
struct Subject {
  Unit *U = nullptr;
  std::string Symbol;

  std::string name() const;
  /// Whether it is among \p Symbols, which Clang has mangled.
  bool isAmong(const std::set<std::string> &Symbols) const;
};

/// One kernel in a reference build, and in builds to compare with it.
struct Contrast {
  Subject Kernel;
  SharedImage Reference;
  std::vector<SharedImage> Others;
};

/// The first launch at which a build strays from its reference.
struct Deviation {
  uint64_t Launch = 0;
  std::string Detail;
};

class Experiments {
public:
  Experiments(Project &Files, Replayer &Gpu, const Patch &Sources)
      : Files(Files), Gpu(Gpu), Sources(Sources) {}

  /// Fails unless it is known for which one architecture to build \p U.
  Error prepare(Unit &U);

  Expected<std::vector<SharedImage>> build(Unit &U, ArrayRef<Recipe> Recipes);
  Expected<SharedImage> build(Unit &U, const Recipe &How);
  Expected<SharedImage> assemble(Unit &U, std::string Ptx);

  static Plan planFor(ArrayRef<Contrast> All, std::string Label = "");
  /// Runs the command with no replay, whose traces in registers and on stacks
  /// could hide a fault.
  Expected<const Answer *> runAlone(const Unit &Any);
  /// Runs the command as it is, and replays \p All beside it.
  Expected<const Answer *> compare(ArrayRef<Contrast> All, const Unit &Any);
  /// Runs the command with the references of \p All in place of its own
  /// kernels.
  Expected<const Answer *> substitute(ArrayRef<Contrast> All,
                                      std::string Label = "");
  Expected<int> statusWith(ArrayRef<Contrast> All, std::string Label = "");

  /// Nothing if \p Other agrees with the reference but for rounding and the
  /// kernel's own spread, or was not compared.
  std::optional<Deviation> deviation(const Answer &Got, const Contrast &Of,
                                     const SharedImage &Other) const;
  /// Whether \p Other was compared, and did not stray.
  bool agrees(const Answer &Got, const Contrast &Of,
              const SharedImage &Other) const;

  /// "frame 16 B, 32 registers", of a build that has run.
  std::string figuresOf(const Subject &Kernel, const SharedImage &Build) const;

  /// Two runs that should have ended alike did not.
  bool IsFlaky = false;
  /// The exit status of each runAlone().
  std::vector<int> Statuses;

  Project &Files;
  Replayer &Gpu;
  const Patch &Sources;

private:
  Expected<const Answer *> ask(Plan Asked, const Unit &Any);

  /// What the command took with the first, and slowest, substitutes.
  std::optional<uint64_t> UnoptimisedSeconds;
  std::map<std::string, Answer::Usage> Figures;
};

/// The code of \p Kernel in \p Build, which has to have it.
const KernelCode &codeOf(const Subject &Kernel, const SharedImage &Build);

} // namespace regfix

#endif // REGFIX_LIB_ISOLATE_EXPERIMENTS_H
