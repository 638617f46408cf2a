//===- Library.h - Builds what runs beside the GPU ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This compiles the library that is loaded into the program to replay launches.

#ifndef REGFIX_LIB_REPLAY_LIBRARY_H
#define REGFIX_LIB_REPLAY_LIBRARY_H

#include "regfix/Measure/Builder.h"

namespace regfix {

/// The library, its kernels, CUPTI and the script. They are built with the
/// toolchain of the user's own code, so they run where it does.
Expected<std::vector<InputFile>> libraryFiles(NvccCommand Command,
                                              const Toolchain &Tools,
                                              Executor &Runner, Cache &Results);

} // namespace regfix

#endif // REGFIX_LIB_REPLAY_LIBRARY_H
