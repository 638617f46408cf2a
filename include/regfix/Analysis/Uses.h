//===- Uses.h - Escape and mutation of one object -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This escape analysis follows a variable's address forwards, and lists every
// read and write of it and every place where the address is lost from sight.

#ifndef REGFIX_ANALYSIS_USES_H
#define REGFIX_ANALYSIS_USES_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// An expression and the function that holds it.
struct Site {
  const Expr *E = nullptr;
  const FunctionDecl *In = nullptr;
};

/// `Base[Index]`, built in or of std::array.
struct Subscript : Site {
  const Expr *Base = nullptr;
  const Expr *Index = nullptr;
  /// The array that a class's own operator[] leads to; see asElement().
  const FieldDecl *Member = nullptr;
};
std::optional<Subscript> asSubscript(const Stmt *S, const FunctionDecl *In);

/// All that happens to a variable and its parts, followed through pointers,
/// references, calls and returns. It ignores control flow, so it errs towards
/// more uses.
struct Uses {
  struct Access : Site {
    bool Reads = false, Writes = false;
    /// By the variable's own name.
    bool Direct = false;
  };
  /// \c How completes a sentence that starts with the variable's name.
  struct Event : Site {
    std::string How;
    /// Only other macros or template arguments bring it about, so it is no
    /// reason why this build keeps the variable in memory.
    bool IsInOtherBuild = false;
  };

  std::vector<Access> Accesses;
  std::vector<Subscript> Subscripts;
  /// Where the address goes out of sight. Anything may happen to it there.
  std::vector<Event> Escapes;
  /// Where an address is computed or chosen at run time, not by a subscript.
  std::vector<Event> Computed;
  /// The calls that receive the address.
  std::vector<Call> Calls;
  /// The pointers and references that may lead to it.
  llvm::SetVector<const VarDecl *> Aliases;
  /// Its address is compared for equality or turned into a number.
  bool IdentityMatters = false;
  /// A lambda captures it, or a pointer to it.
  bool Captured = false;
  /// It is accessed as another type.
  bool Punned = false;
  /// The most that a type which it is cast to needs, in bytes.
  unsigned CastAlignment = 1;
  /// A pointer or reference to non-const is bound to it.
  bool NeedsNonConst = false;

  const Access *firstWrite() const;
  /// Whether a write stands in \p Scope, a statement of \p B.
  bool isWrittenIn(const Stmt *Scope, const Body &B) const;
  /// Nothing but its own name leads to it.
  bool isPrivate() const;
  /// It keeps its first value.
  bool isConstant() const { return Escapes.empty() && !firstWrite(); }
};

/// For a reference, the uses of what it refers to.
const Uses &usesOf(const VarDecl *V, const Program &P);

/// Whether a member's own initialiser may point into an object of type \p T.
bool mayPointIntoItself(QualType T);
bool holdsPointer(QualType T);

/// The call by which the project hands \p V to the library that makes \p Use;
/// null if that is the project's own.
const Call *libraryCallFor(const Site &Use, const VarDecl *V, const Program &P);
/// Where the project's code makes \p Use of \p V, or hands \p V to the library
/// that does.
Location placeInProject(const Site &Use, const VarDecl *V, const Program &P);

/// Whether only the value of the scalar \p LValue matters, though it is an arm
/// of `?:` or goes by const reference to a function such as std::max. A copy
/// can then take its place.
bool isReadThroughReference(const Site &LValue, const Program &P);

/// Whether the variable or result that the load or copy \p Read initialises is
/// a reference in another build.
bool mayBindReference(const Stmt *Read, const FunctionDecl *In,
                      const Program &P);

enum class ElementUse : uint8_t { Read, ReadOrWrite };

/// As Program::unseenUse() for the local \p V, but a skipped branch may use
/// single scalars of it, such as `v.rows[i]`, in the way that is \p Allowed.
std::optional<Location> unseenUseBeyond(ElementUse Allowed, const VarDecl *V,
                                        const Program &P);

/// Whether the lvalue \p E is read or written, rather than only located.
bool isAccessed(const Site &E, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_USES_H
