//===- Slice.cpp - Builds of only some of a file's kernels ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Slice.h"

namespace regfix {

Slice sliceFor(const KernelIds &Wanted, const Kernels &All) {
  // Reading the headers takes nvcc as long as this many instructions do.
  constexpr double Overhead = 3000;
  // A build of the whole file may turn out to be the one that confirms.
  constexpr double MostCost = 0.6;

  // Instantiations share their text. A kernel with no known brace is kept too.
  std::set<Location> Kept = {Location()};
  for (const Kernel &K : All)
    if (Wanted.contains(K.Id))
      Kept.insert(K.Opening);
  double Built = Overhead, Whole = Overhead;
  Slice Part;
  for (const Kernel &K : All) {
    double Size = K.Id.Arch == All.front().Id.Arch ? K.Cost.Instructions : 0;
    Whole += Size;
    if (Kept.contains(K.Opening))
      Built += Size;
    else
      Part.EarlyReturns.push_back(
          {K.Opening.File, K.Opening.Offset + 1, 0, INT_MIN, "return;"});
  }
  Part.Cost = Built / Whole;
  return Part.Cost <= MostCost ? Part : Slice();
}

} // namespace regfix
