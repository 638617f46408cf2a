//===- KernelFilter.h - The kernels that --kernel names -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This tells which kernels, and which files, the globs of --kernel ask for.

#ifndef REGFIX_PROJECT_KERNELFILTER_H
#define REGFIX_PROJECT_KERNELFILTER_H

#include "regfix/Core/Kernel.h"
#include "regfix/View/View.h"
#include "llvm/Support/GlobPattern.h"

namespace regfix {

class KernelFilter {
public:
  /// With no globs, every kernel is wanted.
  static Expected<KernelFilter> create(ArrayRef<std::string> Globs);

  bool empty() const { return Patterns.empty(); }
  /// By its name, with or without its scope and its template's arguments.
  bool wantsSymbol(StringRef Symbol) const;
  /// By its title, its label, or the function or class that it names.
  bool wants(const KernelBody &Body) const;
  /// For each glob, the longest word that the text of a match has to hold.
  Strings fragments() const;

private:
  bool matches(StringRef Name) const;

  /// The patterns point into these.
  std::shared_ptr<const Strings> Texts;
  std::vector<llvm::GlobPattern> Patterns;
};

} // namespace regfix

#endif // REGFIX_PROJECT_KERNELFILTER_H
