//===- KernelRun.h - What a program's own launches showed -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These say whether a changed kernel gave the same result, and how fast it ran.

#ifndef REGFIX_EVALUATE_KERNELRUN_H
#define REGFIX_EVALUATE_KERNELRUN_H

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
  /// The loss that the clock behind these figures cannot tell from chance.
  double Resolution = 0.01;

  bool isSlower() const { return Median < 1 - Resolution; }
};

/// One rebuild of one kernel that the program launches.
struct KernelRun {
  KernelId Id;
  /// Empty where a whole command was timed.
  std::string Kernel;
  Agreement Result = Agreement::Unchecked;
  /// Why it is unchecked, how it fails, or where it differs. From the user's
  /// command, its times.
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
  /// The largest error in a format under 32 bits, in units of the last place.
  double Units = 0;

  std::string subject() const {
    return Kernel.empty() ? "the command" : "kernel '" + Kernel + "'";
  }
  /// "same result on 3 launches, 1.52x as fast (1.50 to 1.55)".
  std::string text() const;
  /// Why the kernel must not be left so, under the permissions \p Allowed;
  /// empty if it may.
  std::string flaw(unsigned Allowed) const;
};

} // namespace regfix

#endif // REGFIX_EVALUATE_KERNELRUN_H
