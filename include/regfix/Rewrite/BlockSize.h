//===- BlockSize.h - Edits that limit a block -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A fix that needs small blocks either ties the kernel's launch bounds to them,
// or leaves the kernel as it is and puts a fast kernel beside it.

#ifndef REGFIX_REWRITE_BLOCKSIZE_H
#define REGFIX_REWRITE_BLOCKSIZE_H

#include "regfix/Analysis/Launches.h"
#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Refuses unless \p Kernel is reached only by direct launches: those of this
/// file, and in others what is \p Harmless.
void requireDirectLaunches(const FunctionDecl *Kernel, HarmlessUses Harmless,
                           Rewrite &R);

/// The blocks of \p Kernel, if it may be changed in place to rely on them: its
/// author has declared them, or nothing can reach it but direct launches with a
/// constant block. Otherwise \p R refuses.
Blocks requireFixedBlocks(const FunctionDecl *Kernel, Rewrite &R);

/// The most dynamic shared memory that \p Kernel gets. Unless that is known,
/// \p R refuses, since more static memory would leave less room for it.
unsigned requireFixedDynamicShared(const FunctionDecl *Kernel, Rewrite &R);

/// Makes the launch bounds of \p Kernel a named constant for \p Size, and
/// returns that name; or the number, where the author's bounds cannot be named.
/// Bounds that it adds ask for \p MinBlocks, unless that is 0.
std::string tieBlockSize(const FunctionDecl *Kernel, const Blocks &Size,
                         unsigned MinBlocks, Rewrite &R);

struct FastKernelRequest {
  /// As in FastKernel.
  unsigned Threads = 0, MostThreads = MaxBlockSize;
  unsigned MinBlocks = 0;
  /// It gets static shared memory that the original does not have.
  bool AddsSharedMemory = false;
  /// The shared body will need more registers, so the original gets bounds.
  bool BoundsOriginal = false;
  /// If given, the fast kernel is for this parameter having \c Value, in blocks
  /// of any size.
  const ParmVarDecl *Option = nullptr;
  std::string Value;
  /// That value may put arrays into registers.
  bool IsSize = false;
};

/// Moves the body of \p Kernel into a function that it and a fast kernel call.
void addFastKernel(const FunctionDecl *Kernel, const FastKernelRequest &Wanted,
                   Rewrite &R);

/// The dynamic shared memory with which a launch takes the fast kernel. Where
/// the launches do not say, that is a likely amount if the kernel \p AddsStatic
/// memory or has some, and otherwise all that a launch can get.
unsigned fastKernelDynamicShared(const FunctionDecl *Kernel, bool AddsStatic,
                                 const Program &P);

/// Gives \p Kernel launch bounds for the blocks that this file launches: in
/// place where that is safe, and else in a fast kernel.
void boundBlocks(const FunctionDecl *Kernel, const FastKernelRequest &Wanted,
                 Rewrite &R);

/// Whether \p F declares an enumerator that \p Text mentions.
bool hasEnumerator(const FunctionDecl *F, StringRef Text, const Program &P);

/// Refuses if any file may launch \p Kernel other than by its name, or change a
/// launch that it has captured.
void requireNoOtherRoute(const FunctionDecl *Kernel, Rewrite &R);

} // namespace regfix

#endif // REGFIX_REWRITE_BLOCKSIZE_H
