//===- Finding.h - Findings and their alternative fixes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A finding is what a check reports, and a fix is the edits that remove it.

#ifndef REGFIX_CORE_FINDING_H
#define REGFIX_CORE_FINDING_H

#include "regfix/Core/KernelId.h"
#include "regfix/Core/Location.h"

namespace regfix {

struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  /// Orders insertions at one offset, lowest first.
  int Order = 0;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};
using Edits = std::vector<Edit>;

/// Edits that one proof covers. Every template instantiation and every
/// configuration that compiles the anchor must arrive at the same step.
struct Step {
  Location Anchor;
  Edits Changes;
  /// Definitions of the helpers that the changes call.
  Edits Support;
  /// The accesses that this step serves. A step that lists some may be left
  /// out where the compiler resolved them all by itself.
  std::vector<Location> Serves;
  /// An access of it that the compiled code does not show may have been merged
  /// with an equal one, and then needs the step too.
  bool MayBeMerged = false;
  /// The kernels that run the edited code, named as in Finding. They may be
  /// more than those which have the cost.
  std::set<std::string> KernelSymbols;
  KernelIds Kernels;
  /// Those of the fix's traits that this step was declared with.
  unsigned Traits = 0;

  std::string identity() const { return digest(serialize(Anchor, Changes)); }
  /// Stands for the same edits, whether or not their proof has a gap.
  std::string unprovedIdentity() const { return identity() + "?"; }
};

/// What a fix may change besides speed; a bit set, granted by --allow.
enum Permission : unsigned {
  AllowNothing = 0,
  AllowOutput = 1,
  AllowNumerics = 2,
  AllowTuning = 4,
  /// A fix whose proof has a gap. `all` does not grant it.
  AllowUnproved = 8,
};

/// "output,tuning".
std::string permissionNames(unsigned Permissions);

/// What a fix declares of itself; a bit set. The search and the budgets know a
/// fix by nothing else.
enum FixTrait : unsigned {
  /// Fewer loads and stores count as a gain for it, as a smaller frame does.
  CutsMemoryAccesses = 1 << 0,
  /// So does a higher occupancy.
  CutsRegisters = 1 << 1,
  /// It is not expected to shrink the frame.
  LeavesFrame = 1 << 2,
  /// No figure of the compiler shows whether it helps; only a clock does.
  NeedsTiming = 1 << 3,
  /// It makes the source no worse, so --accept=no-worse keeps it without a
  /// gain.
  IsCleanup = 1 << 4,

  /// It repeats loads and stores in the code, but runs no more of them.
  Unrolls = 1 << 5,
  /// It reads every element of an array to select one.
  SelectsElements = 1 << 6,
  /// It does so for enough elements to be slow at a lower occupancy.
  SelectsAmongMany = 1 << 7,
  UsesSharedMemory = 1 << 8,
  /// Its shared memory is only free if the fixes for busier arrays lose.
  NeedsSpareSharedMemory = 1 << 9,
  /// With --allow=tuning, the user accepts the occupancy that it costs.
  TradesOccupancy = 1 << 10,

  /// The fixes of its check share one slot, which goes only when all are made.
  SharesSlot = 1 << 11,
  /// It may be needless even though its object has left the frame, because
  /// another fix can remove the same object.
  MayBeRedundant = 1 << 12,
  /// It stays in a set that wins, whether or not it adds to the gain.
  StaysInWinningSet = 1 << 13,
  /// It only lifts a limit on the compiler, which other fixes may run into.
  LiftsCompilerLimit = 1 << 14,
  /// It is another fix with launch bounds added, for a kernel whose largest
  /// block would otherwise no longer fit.
  AllowsMoreRegisters = 1 << 16,
  /// It spends registers in a fast kernel, and leaves all other code as it was.
  SpendsFastKernelRegisters = 1 << 19,

  /// It rests on a fact about all callers that no code can test cheaply.
  RestsOnPromise = 1 << 15,
  /// It lets a launch start that failed, which is worth any spills.
  RestoresLaunch = 1 << 17,
  /// Its RegisterCap is meant to be below what the kernel takes.
  LowersRegisterCap = 1 << 18,
};

/// The uses of a symbol that a proof can do without seeing.
struct HarmlessUses {
  /// Direct launches with at most this much dynamic shared memory.
  bool Launches = false;
  unsigned SharedBytes = 0;
  bool OnceInMain = false, PassingZero = false;

  auto operator<=>(const HarmlessUses &) const = default;
};

/// A symbol of which a proof has to know every use.
struct ClosedSymbol {
  std::string Usr;
  /// The word that a use has to spell; for an operator, its class.
  std::string Name;
  /// The file that defines it; empty for a library's function.
  std::string File;
  /// Whether a file can reach it without including that one.
  bool Linkable = false;
  HarmlessUses Harmless;
  /// The linker keeps one of its definitions, if several files have one.
  bool IsMerged = false;
  bool IsVariable = false;

  auto operator<=>(const ClosedSymbol &) const = default;
};

/// Bytes of a kernel's parameter after a fix, and where they were before it.
struct ArgumentPiece {
  unsigned Parameter = 0, Offset = 0, Bytes = 0;
  /// The symbol of a __constant__ variable; empty for a parameter.
  std::string FromVariable;
  /// The parameter's index, or the offset in the variable.
  unsigned From = 0;
};

/// How a replay gets the arguments of a kernel whose parameters a fix changes.
struct ArgumentMap {
  /// Before the fix, as Clang mangles it.
  std::string KernelSymbol;
  std::vector<ArgumentPiece> Pieces;
};

/// Tells a replay which launch an edit would make of the program's.
struct LaunchChange {
  /// As Clang mangles it.
  std::string KernelSymbol;
  /// As in Protocol/LaunchRule.h.
  std::string Rule;

  auto operator<=>(const LaunchChange &) const = default;
};

/// A kernel that a fix puts beside the original, for small blocks or for one
/// value of an argument. Its launches may be in any file, so
/// completeAcrossFiles() writes what depends on them.
struct FastKernel {
  /// Those of the original.
  std::string Usr, Name;
  Location Declared;
  /// The file of its body, which a launch has to see if it is a template.
  std::string Definition;
  bool IsTemplate = false;
  /// The name of the function that tests a block, and the lines that define it,
  /// with `@` for the most threads.
  std::string Test;
  Edit LimitDefinition;
  /// That value; 0 leaves it to the launches, up to MostThreads.
  unsigned Threads = 0, MostThreads = 0;
  /// The dynamic shared memory that it has room for.
  unsigned SharedBytes = 0;
  /// Where the original needs launch bounds so as to keep its largest block,
  /// with `@` for that; else empty.
  Edit OriginalBounds;
  /// If this is not empty, the kernel is for the launches whose argument
  /// \c Argument has that value, whatever their blocks.
  std::string Value;
  unsigned Argument = 0;
  /// Its declaration lets other libraries see it.
  bool IsExported = false;
  bool HasAddressTaken = false;

  auto operator<=>(const FastKernel &) const = default;
};

/// A second entry to a function that another file defines, which takes some of
/// the parameters as one struct. completeAcrossFiles() writes its definition.
struct BundledEntry {
  /// Those of the function.
  std::string Usr, Name;
  std::string NewName, Struct;
  /// The file that declares the struct.
  std::string Header;
  /// For each member, its name and the index of its parameter.
  Strings MemberNames;
  std::vector<unsigned> Members;

  auto operator<=>(const BundledEntry &) const = default;
};

struct Fix {
  std::string Description;
  /// Fixes for the same bytes are tried from the lowest rank up.
  int Rank = 0;
  unsigned Needs = AllowNothing;
  unsigned Traits = 0;
  std::vector<Step> Steps;
  std::set<ClosedSymbol> Closed;
  /// What it takes on trust, in words for the user.
  std::set<std::string> Assumptions;
  /// The gaps in its proof; it has some only under --allow=unproved.
  std::set<std::string> ProofGaps;
  /// The declarations that its new text names, beyond those that the text it
  /// replaces has named.
  std::set<Location> Intended;
  /// Declarations that stay, though their uses go to one that it adds.
  std::set<Location> Superseded;
  /// Code whose names or scopes this fix changes, so that the proofs of other
  /// checks do not carry over to it.
  std::vector<Span> Claims;
  std::vector<ArgumentMap> Arguments;
  /// If it edits nothing but launches, how the kernels' launches change.
  std::set<LaunchChange> Launches;
  /// The most registers that it leaves a kernel; 0 if it sets no cap.
  unsigned RegisterCap = 0;
  /// What its own code tests, in words for the user.
  std::set<std::string> Guards;
  std::set<FastKernel> FastKernels;
  std::set<BundledEntry> BundledEntries;
  /// The names that it declares and that no other file may have.
  std::set<std::string> NewNames;

  /// What it relies on: "local", "guarded" or "promised".
  StringRef kind() const {
    return has(RestsOnPromise) ? "promised"
           : Guards.empty()    ? "local"
                               : "guarded";
  }
  /// Whether it declares any of \p Wanted.
  bool has(unsigned Wanted) const { return (Traits & Wanted) != 0; }
  /// The edits of all steps, sorted and without repeats.
  Edits edits() const;
  std::string identity() const;
  /// What View::Proved has to hold for \p S, one of its steps.
  std::string proofOf(const Step &S) const {
    return ProofGaps.empty() ? S.identity() : S.unprovedIdentity();
  }
  /// Takes over all of \p Other but its steps and its description.
  void mergeConditions(const Fix &Other);
};

struct Note {
  Location Where;
  std::string Message;

  auto operator<=>(const Note &) const = default;
};

/// What a measurement has to show for a finding to matter.
enum class Symptom : uint8_t {
  Object,
  Printf,
  Trig,
  Spill,
  Call,
  Loads,
  /// A variable that is live where a kernel needs too many registers.
  Registers,
  /// A kernel whose registers limit its occupancy, or that spills.
  Occupancy,
  /// A kernel that is starved of registers, and needs most of them between the
  /// lines of the first two subjects.
  Peak,
  /// A launch that fails.
  Launch,
  /// Only a clock can tell.
  Time,
  /// The code is at fault whatever the figures say.
  Hazard,
  None
};

constexpr StringRef StackFrameCheck = "regfix-stack-frame";
constexpr StringRef LaunchFailureCheck = "regfix-launch-failure";
constexpr StringRef RegisterPressureCheck = "regfix-register-pressure";

/// What the stages after a check need to know of it.
struct CheckTraits {
  /// It reports a kernel's figures, once for each architecture, and no code.
  bool AboutKernelBuild = false;
  /// It suspects every kernel of spills, and the measurement says which do.
  bool DescribesSpills = false;
};

struct Finding {
  std::string Check;
  CheckTraits Traits;
  Location Where;
  std::string Message;
  std::vector<Note> Notes;
  /// Alternatives: at most one is applied.
  std::vector<Fix> Fixes;
  /// Why there is no fix.
  std::string Refusal;
  /// That is a gap in a proof, which --allow=unproved would pass over.
  bool IsRefusedForProofGap = false;
  Symptom Shows = Symptom::None;
  /// Declarations of the objects, or the calls, that would cost the bytes.
  std::vector<Location> Subjects;
  /// For Symptom::Call: the functions whose calls would have to survive.
  std::set<std::string> Callees;
  /// The kernels that reach the code, as Clang mangles them.
  std::set<std::string> KernelSymbols;
  /// The same among those that were measured.
  KernelIds Kernels;
  /// Usually harmless, so editors do not show it.
  bool Speculative = false;
  /// What the short report shows in place of the notes; if empty, it shows
  /// those.
  std::vector<Note> Summary;
  /// A build has borne out the advice in its notes.
  bool HasTriedAdvice = false;
};

/// Whether two fixes of the named checks cannot be applied together.
bool conflict(const Fix &A, StringRef CheckA, const Fix &B, StringRef CheckB);

/// Whether any two of the sorted \p Changes touch the same bytes.
bool overlap(const Edits &Changes);

/// Sorts \p Changes, drops repeats and joins those that start at one offset.
Edits coalesce(Edits Changes);

} // namespace regfix

#endif // REGFIX_CORE_FINDING_H
