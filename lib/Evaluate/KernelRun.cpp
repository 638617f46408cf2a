//===- KernelRun.cpp - What a program's own launches showed ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Evaluate/KernelRun.h"

#include <cmath>

namespace regfix {

StringRef agreementName(Agreement Result) {
  constexpr StringRef Names[] = {"same",        "within-spread", "rounding",
                                 "not-checked", "fails",         "differs"};
  return Names[llvm::to_underlying(Result)];
}

static std::string resultText(const KernelRun &R) {
  std::string On =
      format("{0} launch{1}", R.Launches, R.Launches == 1 ? "" : "es");
  switch (R.Result) {
  case Agreement::Same:
    return "same result on " + On;
  case Agreement::WithinSpread:
    return format("within the kernel's own spread on {0} (it differs from "
                  "itself)",
                  On);
  case Agreement::Rounding:
    return format("largest relative error {0:e1}{1} on {2}", R.Error,
                  R.Units == 0 ? ""
                               : format(" ({0} in the last place)",
                                        counted(std::ceil(R.Units), "unit")),
                  On);
  case Agreement::Unchecked:
    return "not checked: " + R.Detail;
  case Agreement::Fails:
    return R.Detail;
  case Agreement::Differs:
    return "another result: " + R.Detail;
  }
  llvm_unreachable("unknown agreement");
}

std::string KernelRun::text() const {
  if (Result >= Agreement::Unchecked)
    return resultText(*this);
  if (!Speed)
    return resultText(*this) + (IsFarSlower ? ", far slower" : ", not timed");
  return format("{0}, {1:f2}x as fast ({2:f2} to {3:f2}, noise {4:p1})",
                resultText(*this), Speed->Median, Speed->Low, Speed->High,
                Speed->Noise);
}

std::string KernelRun::flaw(unsigned Allowed) const {
  StringRef Hint = Result == Agreement::Rounding && !(Allowed & AllowNumerics)
                       ? " (--allow=numerics accepts such rounding)"
                   : !PrintsAlike && !(Allowed & AllowOutput)
                       ? ", and prints otherwise"
                       : "";
  if (Hint.empty() && Result < Agreement::Unchecked && Speed &&
      !Speed->isSlower())
    return "";
  return format("the replay of '{0}' shows: {1}{2}", Kernel, text(), Hint);
}

} // namespace regfix
