//===- Cuda.h - CUDA's attributes and built-in variables ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These functions tell where a function runs, whether a variable belongs to one
// thread, and which built-in variable an expression reads.

#ifndef REGFIX_DIALECT_CUDA_H
#define REGFIX_DIALECT_CUDA_H

#include "regfix/Core/Launch.h"
#include "regfix/SourceText/Source.h"

namespace regfix {

bool isKernel(const FunctionDecl *F);
bool runsOnDevice(const FunctionDecl *F);
bool runsOnHost(const FunctionDecl *F);
/// Whether `__device__` is written on \p F. Clang implies it for every
/// constexpr function, and nvcc does not.
bool isMarkedForDevice(const FunctionDecl *F);

/// The function in which \p F is written, if \p F is the body of a lambda.
const FunctionDecl *functionAround(const FunctionDecl *F);

/// Whether \p V has automatic storage, which each thread has for itself.
bool isAutomatic(const VarDecl *V);

enum class BuiltinVariable : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim };

/// `threadIdx.y` and the like.
struct BuiltinRead {
  BuiltinVariable Of;
  /// 0 for x, 1 for y and 2 for z.
  unsigned Axis = 0;

  bool operator==(const BuiltinRead &) const = default;
};

/// Nothing for the project's own namesakes, or if a cast is around \p E.
std::optional<BuiltinRead> asBuiltinRead(const Expr *E, Source &Text);

/// Clang reads the built-in variables through member functions of their types.
/// The variable, if \p F is one of those.
std::optional<BuiltinVariable> builtinReadBy(const FunctionDecl *F,
                                             Source &Text);

} // namespace regfix

#endif // REGFIX_DIALECT_CUDA_H
