//===- Launches.h - The blocks that a kernel runs in ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This analysis bounds the block size and shared memory of a kernel's launches.

#ifndef REGFIX_ANALYSIS_LAUNCHES_H
#define REGFIX_ANALYSIS_LAUNCHES_H

#include "regfix/Analysis/Fact.h"

namespace regfix {

/// The places between `<<<` and `>>>`.
enum ConfigArgument : uint8_t {
  GridArgument,
  BlockArgument,
  SharedBytesArgument,
  StreamArgument
};

/// The expressions that give the x, y and z of a dim3: for each, the argument
/// of the constructor and then any values from statements like `block.x = 8`.
struct Dim3 {
  std::array<std::vector<const Expr *>, 3> Axes;
  /// Another build declares one of the variables on the way otherwise.
  bool VariesWithBuild = false;
};

/// Nothing unless all that gives \p E its value is in sight.
std::optional<Dim3> readDim3(const Expr *E, const Program &P);

/// The same for the block of \p Launch.
std::optional<Dim3> blockShapeOf(const Call &Launch, const Program &P);

/// What holds for every block of a launch, or of all launches of a kernel.
struct Blocks {
  /// At most.
  unsigned Threads = 0;
  /// The expression that gives the size, if one does.
  const Expr *Spelled = nullptr;
  /// Another build may launch larger blocks.
  bool VariesWithBuild = false;

  /// Makes this hold for the blocks of \p Other too.
  void add(const Blocks &Other, const Program &P);
};

/// Nothing unless the function that makes \p Launch bounds its size itself.
std::optional<Blocks> blocksOf(const Call &Launch, const Program &P);
/// The most dynamic shared memory that \p Launch asks for, if that is known.
std::optional<unsigned> dynamicSharedBytes(const Call &Launch,
                                           const Program &P);
/// The block size that the callers in sight suggest, or 0. No proof may use it.
unsigned likelyThreads(const Call &Launch, const Program &P);
/// The same for all launches of \p Kernel, unless it has launch bounds.
unsigned likelyThreads(const FunctionDecl *Kernel, const Program &P);
/// What __launch_bounds__ allows, if \p Kernel has it.
std::optional<Blocks> declaredBlocks(const FunctionDecl *Kernel,
                                     const Program &P);

/// Those of all instantiations of \p Kernel.
std::vector<Call> launchesOf(const FunctionDecl *Kernel, const Program &P);
/// Fails if this file may reach \p Kernel other than by those launches: through
/// a pointer, by its name as a string, or by changing a graph.
Error checkLaunchesAreDirect(const FunctionDecl *Kernel, const Program &P);
/// Whether no other file can name \p Kernel.
bool isPrivateKernel(const FunctionDecl *Kernel, const Program &P);
/// Whether another build may need more registers for \p Kernel.
bool mayNeedMoreRegisters(const FunctionDecl *Kernel, const Program &P);
/// Whether the blocks of \p Kernel may wait for each other, so that its grid
/// has to be resident at once.
bool needsResidentGrid(const FunctionDecl *Kernel, const Program &P);

bool usesDynamicShared(const FunctionDecl *Kernel, const Program &P);
/// The __shared__ variables that \p Kernel can reach.
llvm::SetVector<const VarDecl *> sharedVariables(const FunctionDecl *Kernel,
                                                 const Program &P);
/// The size of all __shared__ variables that \p Kernel can reach.
unsigned staticSharedBytes(const FunctionDecl *Kernel, const Program &P);

/// Whether a running kernel may wait for what the host does after its launch,
/// such as another launch.
bool mayWaitForLaterWork(const Program &P);

/// The first of \p Words that the project's text has, be it in a string.
StringRef firstMentioned(ArrayRef<StringRef> Words, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_LAUNCHES_H
