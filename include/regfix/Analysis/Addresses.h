//===- Addresses.h - Where a pointer or lvalue leads ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This analysis traces a pointer or lvalue back to the variable that it lies
// in, and lists the members, subscripts and casts on the way.

#ifndef REGFIX_ANALYSIS_ADDRESSES_H
#define REGFIX_ANALYSIS_ADDRESSES_H

#include "regfix/Analysis/Fact.h"
#include "regfix/Analysis/Uses.h"

namespace regfix {

/// A base, and the steps that lead from it to a pointer or lvalue.
struct Address {
  struct Step : Site {
    enum Kind : uint16_t {
      Member = 1 << 0,
      UnionMember = 1 << 1,
      Element = 1 << 2,
      StdArrayElement = 1 << 3,
      BaseClass = 1 << 4,
      /// `p + i` or `p - i`.
      Offset = 1 << 5,
      /// `*p`, and the same in `p->m`.
      Deref = 1 << 6,
      AddressOf = 1 << 7,
      /// One that is written, or that changes the type.
      Cast = 1 << 8,
      /// From a pointer variable to its definition.
      Load = 1 << 9,
      /// From a reference or `this` to its object.
      Binding = 1 << 10,
    } Is;
    /// How many of the calls lie between it and the expression.
    unsigned Depth = 0;
    const Expr *Index = nullptr;
    const FieldDecl *Field = nullptr;

    /// What it adds to the address, for each unit of the index if it has one.
    /// A base class counts as 0.
    int64_t bytes(const ASTContext &AST) const;
  };

  /// From the expression towards its base. Parentheses, the decay of arrays and
  /// implicit changes of const are left out.
  llvm::SmallVector<Step, 4> Steps;
  /// What could not be taken apart any further.
  Site Base;
  /// The variable that the base names; null if it is anything else.
  const VarDecl *Root = nullptr;
  /// The calls that lead from the base to the expression, innermost first.
  std::vector<Call> Calls;

  /// Whether each step is of one of \p Kinds.
  bool hasOnly(unsigned Kinds) const {
    return llvm::all_of(Steps, [&](const Step &S) { return S.Is & Kinds; });
  }
};

/// Takes the pointer or lvalue \p E apart, without looking into variables.
Address addressOf(const Expr *E);

/// The variable of which \p E is a part, by members and subscripts of arrays;
/// null if a pointer is on the way.
const VarDecl *enclosingVariable(const Expr *E);

/// Some of the places in variables that \p E has in some run, for a warning. It
/// follows references, arguments, and the pointers that keep their first value.
std::vector<Address> addressesOf(const Site &E, const Program &P);

/// The same for the automatic variables and temporaries: where each is made.
std::vector<SourceLocation> localObjectsOf(const Site &E, const Program &P);

/// How far \p Place lies from its base, if that is a constant.
std::optional<int64_t> constantOffset(const Address &Place, const Program &P);

/// Whether the object, or pointee, of \p E is always in one thread's own
/// automatic storage.
Fact<bool> isThreadPrivate(const Site &E, const Program &P);

struct Extent {
  uint64_t Elements = 0;
  /// The size in the array's declaration; null where there is none.
  const Expr *Declared = nullptr;
  /// Another build gives the array another size, or other elements.
  bool VariesWithBuild = false;
};

/// How many elements the base of \p S has. For a pointer, all that it can
/// point to must start there and have the same size.
Fact<std::optional<Extent>> extentOf(const Subscript &S, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_ADDRESSES_H
