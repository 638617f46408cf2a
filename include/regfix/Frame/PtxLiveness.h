//===- PtxLiveness.h - The registers that are live ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This finds the line at which the most registers of a kernel are live.

#ifndef REGFIX_FRAME_PTXLIVENESS_H
#define REGFIX_FRAME_PTXLIVENESS_H

#include "regfix/Core/Pressure.h"
#include "regfix/Frame/PtxFunction.h"
#include "regfix/Frame/Sass.h"

namespace regfix {

/// Finds where the kernels of one module need most registers.
class PtxLiveness {
public:
  /// \p Functions are those that \p Ptx defines.
  PtxLiveness(StringRef Ptx, ArrayRef<PtxFunction> Functions);

  /// The values have no names yet.
  Pressure pressureOf(StringRef Symbol);
  /// The same from the kernel's machine code, of which \p Real may be empty.
  Pressure pressureOf(StringRef Symbol, const MachinePressure &Real);

private:
  std::vector<StringRef> Lines;
  llvm::StringMap<const PtxFunction *> BySymbol;
  llvm::StringMap<Pressure> Known;
};

} // namespace regfix

#endif // REGFIX_FRAME_PTXLIVENESS_H
