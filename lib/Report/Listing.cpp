//===- Listing.cpp - The kernels of built files ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Table.h"
#include "regfix/Report/Formats.h"
#include "regfix/Report/Results.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

void printListing(const Results &All, bool AsMarkdown, raw_ostream &Out) {
  const std::vector<KernelOutcome> &Kernels = All.Main.Kernels;
  if (Kernels.empty())
    return;
  auto Order = to_vector(seq(Kernels.size()));
  stable_sort(Order, [&](size_t A, size_t B) {
    const Figures &Left = Kernels[A].Measured.Cost,
                  &Right = Kernels[B].Measured.Cost;
    return std::tie(Left.Frame, Left.Registers) >
           std::tie(Right.Frame, Right.Registers);
  });
  Table Listing{{{"frame (B)", true},
                 {"spills (B)", true},
                 {"registers", true},
                 {"shared (B)", true},
                 {"occupancy", true},
                 {"arch"},
                 {"where"},
                 {"kernel"}}};
  for (size_t Index : Order) {
    const Kernel &K = Kernels[Index].Measured;
    const BuiltDetails &Details = (*All.Built)[Index];
    Listing.Rows.push_back(
        {utostr(K.Cost.Frame) + (K.Unverified.empty() ? "" : "+"),
         Details.KnowsSpills ? utostr(K.Cost.spills()) : "?",
         utostr(K.Cost.Registers), utostr(K.Cost.Shared),
         utostr(occupancy(K.Cost, K.Id.Arch)) + "%", K.Id.Arch,
         K.Where ? K.Where.brief()
                 : sys::path::filename(Details.Member.empty() ? K.Id.File
                                                              : Details.Member)
                       .str(),
         AsMarkdown ? abridged(K.Name) : K.Name});
  }
  if (AsMarkdown)
    Listing.printMarkdown(Out);
  else
    Listing.printText(Out);
  Out << '\n';
}

} // namespace regfix
