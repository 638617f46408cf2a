//===- View.h - What one parse of a file found ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A view is all that one parse has found, as plain data that needs no AST.

#ifndef REGFIX_VIEW_VIEW_H
#define REGFIX_VIEW_VIEW_H

#include "regfix/Core/Launch.h"
#include "regfix/Core/Pressure.h"
#include "regfix/View/FileIndex.h"
#include "regfix/View/HostCode.h"
#include "regfix/View/Probe.h"

namespace regfix {

/// A use that can keep a variable out of registers.
struct MemoryReason {
  enum Kind : uint8_t {
    /// A call that stays a call, which alone is enough.
    OutOfLineCall,
    /// An index or a pointer that is known only at run time.
    RunTimeAddress,
    /// The analysis loses sight of the address, though nvcc may not.
    Escape,
    /// An index that is constant if nvcc unrolls the loops around it.
    LoopCounter,
    VolatileType,
  } Is = Escape;
  Location Where;
  /// It completes "because ...".
  std::string Message;

  Note note() const { return {Where, Message}; }
};

/// A local variable, parameter or temporary that could end up in a frame.
struct Variable {
  /// Empty for a temporary, and for a parameter with no name.
  std::string Name;
  Location Where;
  unsigned Bytes = 0;
  bool IsParameter = false;
  /// The lines that touch it, also through pointers and callees.
  std::vector<Location> Sites;
  /// The lines of its own function that make or use it, and for a parameter
  /// those of the calls. Whatever touches it is on one, or inlined into one.
  std::vector<Location> OwnSites;
  /// Where its address goes out of sight, any line of its function may touch
  /// it. These are the first and the last; otherwise they are 0.
  unsigned FirstLine = 0, LastLine = 0;
  /// Likeliest first.
  std::vector<MemoryReason> Reasons;
  std::string Advice;
  /// For a variable of a library, the project's calls that lead to it. Each
  /// message is the callee's name.
  std::vector<Note> LibraryCalls;
  /// For one of a template: "'walk<3>'", or for several "the template 'walk'".
  std::string Instantiation;
  /// The kernels that reach it, as Clang mangles them.
  std::set<std::string> KernelSymbols;
  /// Under -rdc, the names of the functions by which other files reach it.
  std::set<std::string> Exporters;
};

/// A local that may be in registers, whatever the instantiation.
struct RegisterVariable {
  std::string Name;
  Location Where;
  /// That of its scope.
  unsigned LastLine = 0;
  unsigned Registers = 0;
  ValueKind Kind = ValueKind::Mixed;
  /// As it is spelled, if its elements are integers of 64 bits.
  std::string WideType;
  /// The starts of the statements that may assign it, in its own file.
  struct Write {
    unsigned Line = 0, Column = 0;
    auto operator<=>(const Write &) const = default;
  };
  std::set<Write> Writes;
  bool IsArray = false;
  /// Where the instantiations differ in size, what it takes in each kernel.
  struct Size {
    std::string KernelSymbol;
    unsigned Registers = 0;
  };
  std::vector<Size> Sizes;
};

struct FunctionInfo {
  std::string Name;
  Location Where;
  /// Empty unless it is a kernel.
  std::string KernelSymbol;
  /// The largest block of a kernel's launches; 0 when unknown.
  unsigned BlockSize = 0;

  /// The constant that is a kernel's launch bound and the size of its blocks.
  std::string BlockConstant;
  /// The brace that opens a kernel's body, unless a macro spells it.
  Location Opening;
  /// It is a kernel whose blocks may wait for each other.
  bool NeedsResidentGrid = false;
  std::vector<KnownLaunch> Launches;
};

/// The lambda or functor that a kernel only launches. To the user, it is the
/// kernel.
struct KernelBody {
  std::string KernelSymbol;
  Location Where;
  unsigned LastLine = 0;
  /// The function around the lambda, or the functor's class.
  std::string Owner;
  bool IsLambda = false;
  /// The string that is passed beside the lambda, as to parallel_for.
  std::string Label;

  /// It has no number, so that it stays when another lambda is added.
  std::string title() const {
    return Owner + (IsLambda ? "::lambda" : "") +
           (Label.empty() ? "" : " \"" + Label + '"');
  }
};

/// Lines that stop a compiler which reads the code otherwise than a parse did.
/// They stop it with AssertionPrefix and the assertion's number.
struct Assertion {
  Edits Lines;
  std::string Failure;
  /// Whether a failure concerns only what the other members list, and not every
  /// fix: these functions, the kernels that run them, and these steps.
  bool IsLocal = false;
  std::vector<Span> Functions;
  std::set<std::string> KernelSymbols, Steps;
};
constexpr StringRef AssertionPrefix = "regfix_assertion_";

struct Premise {
  std::string Proof;
  ClosedSymbol Symbol;

  auto operator<=>(const Premise &) const = default;
};

/// One configuration of one file, as plain data that outlives its AST.
struct View {
  std::vector<Finding> Findings;
  std::vector<Variable> Variables;
  std::vector<RegisterVariable> RegisterVariables;
  std::vector<Branch> Branches;
  std::vector<FunctionInfo> Functions;
  std::vector<KernelBody> Bodies;
  std::vector<Probe> Probes;
  FileIndex Index;
  /// Only with BuildTraits::DescribesHost.
  HostCode Host;
  /// A serialized NameTable, which is large and seldom read.
  std::string Names;
  std::vector<Assertion> Assertions;
  /// The steps that this configuration proved, by identity.
  std::set<std::string> Proved;
  /// The project's symbols of which each of those proofs has to know every use.
  std::set<Premise> Premises;
  /// The functions that this configuration can run, and the parts of them
  /// that it leaves out.
  std::vector<Span> Active;
  std::vector<Span> Inactive;
  /// The project's own files among those read.
  std::set<std::string> Files;
  /// Errors that Clang could not get past.
  std::vector<Note> Errors;
  /// Those in functions that nothing uses, of which nvcc makes no code.
  std::vector<Note> ErrorsInUnusedCode;

  /// The project's code asks which architecture, or side, it is compiled for.
  bool DependsOnArchitecture = false;
};
using Views = std::vector<View>;

/// In a Clang command, -D__REGFIX_NVCC_X=1 defines X for the project's files
/// alone.
constexpr StringRef NvccMacroPrefix = "__REGFIX_NVCC_";

/// What checks need to know of the build.
struct BuildTraits {
  /// The oldest architecture, as in architectureNumber().
  unsigned OldestArch = 0;
  /// 1000 * major + 10 * minor.
  unsigned ToolkitVersion = 0;
  bool Relocatable = false;
  bool DeviceDebug = false;
  bool FastMath = false;
  bool HostCompilerIsClang = false;
  /// The host compiler gets flags that may define macros, and Clang does not.
  bool HasOtherHostFlags = false;
  /// Whether a rebuild will judge the fixes.
  bool Measured = false;
  /// Whether the program's own launches will, as with --replay.
  bool Timed = false;
  /// Whether a replay of someone's edit wants the view's host code.
  bool DescribesHost = false;
  /// Whether --isolate wants the view's probes.
  bool Probed = false;
  /// Whether --allow=unproved is given.
  bool AllowsUnproved = false;
  /// This is the host's parse, and a fix needs the device's consent too.
  bool HasDevicePass = false;
  /// That of -maxrregcount, or 0.
  unsigned MaxRegisters = 0;
};

} // namespace regfix

#endif // REGFIX_VIEW_VIEW_H
