//===- ProbeList.h - The probes of one parse ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A probe is a temporary edit with which --isolate tests one possible cause of
// a wrong result. ProbeList collects the probes of one parse.

#ifndef REGFIX_LIB_CHECKS_PROBES_PROBELIST_H
#define REGFIX_LIB_CHECKS_PROBES_PROBELIST_H

#include "regfix/Hazards/Hazards.h"
#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Stands for a probe's number in its edits, until all probes are known.
constexpr StringRef NumberMark = "@number@";

/// Merges what is proposed for the same text by each instantiation of a
/// template and each expansion of a macro's argument.
class ProbeList : public RewriteContext {
public:
  using RewriteContext::RewriteContext;

  enum Need : uint8_t { Harmless, Wanted };

  /// A probe stands if one proposal wants it, and each instantiation of \p In
  /// proposes the same edits. One without edits thus rules it out.
  void propose(SourceLocation Where, const FunctionDecl *In, Probe New,
               Need How = Wanted);
  /// For edits that are right in every instantiation. Those for one place add
  /// up.
  void add(SourceLocation Where, const FunctionDecl *In, Probe New);

  std::vector<Probe> finish();

private:
  struct Entry {
    Probe Merged;
    FunctionSet ProposedIn;
    bool IsWanted = false, IsRejected = false;
  };

  Entry &merge(SourceLocation Where, const FunctionDecl *In, const Probe &New);
  bool isAgreedOn(const Entry &E) const;

  std::map<std::tuple<ProbeKind, Location, std::string>, Entry> Entries;
};

/// Of two probes that wrap the same text, the later here goes outside.
enum class Layer : uint8_t { Alignment, Bounds, WarpAccess, WarpValue };

/// Insertions around \p S that nest with those of any other probe.
Edits wrap(const Span &S, StringRef Before, StringRef After, Layer Position);

/// Whether \p F may run in the compiler, where no probe can.
bool mayBeConstantEvaluated(const FunctionDecl *F, const Program &P);

/// Makes \p Change the repair of \p To, unless it is refused.
void setRepair(Probe &To, const Rewrite &Change);

void addFillProbes(ProbeList &To);
void addBoundsProbes(ProbeList &To);
void addAlignmentProbes(ProbeList &To);
void addWarpBarrierProbes(ProbeList &To);
void addCarryChainProbes(ProbeList &To);
void addRoutineProbes(ProbeList &To);

std::vector<Probe> findProbes(const Program &P, const BuildTraits &Traits);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_PROBES_PROBELIST_H
