//===- Finding.cpp - Findings and their alternative fixes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/Finding.h"

namespace regfix {

std::string permissionNames(unsigned Permissions) {
  Strings Names;
  if (Permissions & AllowOutput)
    Names.emplace_back("output");
  if (Permissions & AllowNumerics)
    Names.emplace_back("numerics");
  if (Permissions & AllowTuning)
    Names.emplace_back("tuning");
  if (Permissions & AllowUnproved)
    Names.emplace_back("unproved");
  return llvm::join(Names, ",");
}

static void sortUnique(Edits &Changes) {
  llvm::sort(Changes);
  Changes.erase(llvm::unique(Changes), Changes.end());
}

Edits Fix::edits() const {
  Edits All;
  for (const Step &S : Steps) {
    llvm::append_range(All, S.Changes);
    llvm::append_range(All, S.Support);
  }
  sortUnique(All);
  return All;
}

std::string Fix::identity() const { return digest(serialize(edits())); }

void Fix::mergeConditions(const Fix &Other) {
  // A part cannot speak for the whole being a clean-up.
  Traits |= Other.Traits & ~IsCleanup;
  Needs |= Other.Needs;
  ProofGaps.insert(Other.ProofGaps.begin(), Other.ProofGaps.end());
  Closed.insert(Other.Closed.begin(), Other.Closed.end());
  Assumptions.insert(Other.Assumptions.begin(), Other.Assumptions.end());
  Guards.insert(Other.Guards.begin(), Other.Guards.end());
  FastKernels.insert(Other.FastKernels.begin(), Other.FastKernels.end());
  BundledEntries.insert(Other.BundledEntries.begin(),
                        Other.BundledEntries.end());
  NewNames.insert(Other.NewNames.begin(), Other.NewNames.end());
  Intended.insert(Other.Intended.begin(), Other.Intended.end());
  Superseded.insert(Other.Superseded.begin(), Other.Superseded.end());
  llvm::append_range(Arguments, Other.Arguments);
  Launches.insert(Other.Launches.begin(), Other.Launches.end());
  for (const Span &Claim : Other.Claims)
    if (!llvm::is_contained(Claims, Claim))
      Claims.push_back(Claim);
}

bool overlap(const Edits &Changes) {
  for (size_t I = 1; I < Changes.size(); ++I) {
    const Edit &Before = Changes[I - 1];
    if (Before.File == Changes[I].File &&
        Before.Offset + Before.Length > Changes[I].Offset)
      return true;
  }
  return false;
}

static bool trespasses(const Edits &Changes, const Fix &Owner) {
  return llvm::any_of(Owner.Claims, [&](const Span &Claim) {
    return llvm::any_of(Changes, [&](const Edit &E) {
      return Claim.contains(E.File, E.Offset);
    });
  });
}

bool conflict(const Fix &A, StringRef CheckA, const Fix &B, StringRef CheckB) {
  Edits OfA = A.edits(), OfB = B.edits();
  if (CheckA != CheckB && (trespasses(OfA, B) || trespasses(OfB, A)))
    return true;
  if (OfA != OfB && llvm::any_of(A.NewNames, [&](const std::string &Name) {
        return B.NewNames.contains(Name);
      }))
    return true;
  llvm::append_range(OfA, OfB);
  sortUnique(OfA);
  return overlap(OfA);
}

Edits coalesce(Edits Changes) {
  sortUnique(Changes);
  Edits Joined;
  for (Edit &E : Changes) {
    if (Joined.empty() || Joined.back().File != E.File ||
        Joined.back().Offset + Joined.back().Length != E.Offset) {
      Joined.push_back(std::move(E));
      continue;
    }
    Joined.back().Length += E.Length;
    Joined.back().Text += E.Text;
  }
  return Joined;
}

} // namespace regfix
