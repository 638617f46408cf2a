//===- Launch.h - One launch of the program's -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This holds the kernel, the shape and the arguments of an intercepted launch.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_LAUNCH_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_LAUNCH_H

#include "PlanFile.h"

#include <cupti.h>
#include <optional>

namespace regfix {

using Arguments = std::vector<std::vector<char>>;

struct Launch {
  /// Nothing unless \p Call launches a kernel.
  static std::optional<Launch> of(CUpti_CallbackId Call,
                                  const void *Parameters);

  /// The bytes of each argument to \p Function, which Handle stands for.
  Arguments arguments(CUfunction Function) const;

  /// Launches \p Function as the program would, but on \p Stream.
  CUresult repeat(CUfunction Function, Arguments &Values,
                  CUstream Stream) const;

  /// A CUfunction or a CUkernel. The driver launches what is written here.
  CUfunction *Handle = nullptr;
  CUlaunchConfig Config = {};
  bool IsCooperative = false;
  void **Parameters = nullptr, **Extra = nullptr;
};

/// The size of each parameter.
std::vector<size_t> parameterSizes(CUfunction Function);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_LAUNCH_H
