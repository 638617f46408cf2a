//===- CompilerOutput.h - What a compiler printed and wrote ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These read the messages and the files that a run of nvcc leaves behind.

#ifndef REGFIX_LIB_MEASURE_COMPILEROUTPUT_H
#define REGFIX_LIB_MEASURE_COMPILEROUTPUT_H

#include "regfix/Measure/Executor.h"
#include "regfix/Measure/Process.h"

namespace regfix {

/// Whether \p Run failed with a diagnostic about the code, and not for want of
/// memory or disk, or by a signal.
bool findsFault(const ProcessResult &Run, const ScratchDirectory &Scratch);

/// The lines of \p Run's output that say what went wrong.
std::string complaints(const ProcessResult &Run, StringRef Mirror);

/// Reads the files that nvcc kept in \p Directory into \p Result.
Error readOutputs(const CompileJob &Job, StringRef Directory, StringRef Mirror,
                  Compiled &Result);

/// The files that the line markers of preprocessed text name.
Strings filesRead(StringRef Preprocessed);

} // namespace regfix

#endif // REGFIX_LIB_MEASURE_COMPILEROUTPUT_H
