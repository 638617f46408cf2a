//===- Replayed.h - What a program's own launches showed ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_CORE_REPLAYED_H
#define REGFIX_CORE_REPLAYED_H

#include "regfix/Core/Finding.h"

namespace regfix {

/// How the result of a rebuilt kernel compares with the program's. Over several
/// launches, the last in this list stands.
enum class Agreement : uint8_t {
  /// Bit for bit.
  Same,
  /// The kernel differs from itself, and the rebuild by no more.
  WithinSpread,
  /// Only floating-point values differ, within the tolerance.
  Rounding,
  Unchecked,
  /// It cannot be launched, faults or hangs.
  Fails,
  Differs,
};

/// The spelling in JSON.
StringRef agreementName(Agreement Result);

/// The control's time over a rebuild's.
struct Speedup {
  /// From the medians, and from the quartiles.
  double Median = 1, Low = 1, High = 1;
  /// By how much the control and the program's own kernel differ; 0.01 is 1%.
  double Noise = 0;
};

/// One rebuild of one kernel that the program launches.
struct Replayed {
  KernelId Id;
  std::string Kernel;
  Agreement Result = Agreement::Unchecked;
  /// Why it is unchecked, how it fails, or where it differs.
  std::string Detail;
  /// The largest relative error of a floating-point value.
  double Error = 0;
  /// The launches that were compared.
  unsigned Launches = 0;
  std::optional<Speedup> Speed;
  /// It was so much slower that it was not timed.
  bool IsFarSlower = false;
  /// It prints as many bytes as the program's kernel.
  bool PrintsAlike = true;
  /// The kernel's part of the program's GPU time, from 0 to 1.
  double Share = 0;

  /// "same result on 3 launches, 1.52x as fast (1.50 to 1.55)".
  std::string text() const;
};

/// Fixes that are built and replayed together.
struct ReplayTrial {
  /// By identity.
  std::set<std::string> Fixes;
  std::string Description;
  Location Where;
  Edits Changes;
  std::vector<ArgumentMap> Arguments;
  KernelIds Kernels;
  unsigned Needs = AllowNothing;
  /// The compiler's figures favour it, so it only has to be no slower.
  bool WinsByFigures = false;
  /// Why it could not be built.
  std::string Problem;
  /// For each launched kernel whose code it changes.
  std::vector<Replayed> Results;
};

struct KernelTime {
  std::string Name;
  /// Empty for a kernel of another file or of a library.
  Location Where;
  uint64_t Launches = 0;
  double Seconds = 0, Share = 0;
  /// Why no launch of it was replayed, where one was wanted.
  std::string Unchecked;
  /// With the fixes that were chosen, if they change it.
  std::optional<Replayed> Fixed;

  double secondsFixed() const {
    return Fixed && Fixed->Speed ? Seconds / Fixed->Speed->Median : Seconds;
  }
};

struct ReplayReport {
  std::string Device;
  /// Of the user's command.
  unsigned Runs = 0;
  /// By their share of the GPU's time.
  std::vector<KernelTime> Kernels;
  std::vector<ReplayTrial> Trials;
};

constexpr StringRef ChangedResultCheck = "regfix-changed-result";

} // namespace regfix

#endif // REGFIX_CORE_REPLAYED_H
