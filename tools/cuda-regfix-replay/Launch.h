//===- Launch.h - One launch of the program's -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This holds the kernel, the shape and the arguments of an intercepted launch.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_LAUNCH_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_LAUNCH_H

#include "PlanFile.h"

#include <array>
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

  /// As LaunchValues has it.
  std::array<unsigned, 7> dimensions() const;
  void setDimensions(const std::array<unsigned, 7> &All);

  uint64_t blocks() const {
    return uint64_t{Config.gridDimX} * Config.gridDimY * Config.gridDimZ;
  }
  unsigned threads() const {
    return Config.blockDimX * Config.blockDimY * Config.blockDimZ;
  }
  /// How many such blocks of \p Function the GPU holds at once.
  uint64_t residentBlocks(CUfunction Function) const;

  /// A CUfunction or a CUkernel. The driver launches what is written here.
  CUfunction *Handle = nullptr;
  CUlaunchConfig Config = {};
  bool IsCooperative = false;
  void **Parameters = nullptr, **Extra = nullptr;
};

/// Launches that are alike in their block, and within a factor of two in their
/// blocks and dynamic shared memory, have one shape.
using Shape = std::array<unsigned, 5>;
Shape shapeOf(uint64_t Blocks, unsigned X, unsigned Y, unsigned Z,
              unsigned SharedBytes);
std::string shapeName(const Shape &Of);

/// \p Handle may be a CUkernel.
CUfunction functionOf(CUfunction Handle);
/// The stable name of what \p Handle stands for.
std::string nameOf(CUfunction Handle);

/// The size of each parameter.
std::vector<size_t> parameterSizes(CUfunction Function);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_LAUNCH_H
