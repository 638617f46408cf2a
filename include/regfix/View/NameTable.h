//===- NameTable.h - What the names of a file mean ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This lists what each name in a file refers to, to compare it after an edit.

#ifndef REGFIX_VIEW_NAMETABLE_H
#define REGFIX_VIEW_NAMETABLE_H

#include "regfix/Core/Location.h"

namespace regfix {

/// The names and types of the project's code in one parse. Places are a file,
/// as an index, and an offset; a token of a macro's body is at the macro.
struct NameTable {
  struct Place {
    unsigned File = 0, Offset = 0;

    auto operator<=>(const Place &) const = default;
  };
  enum class Lookup : uint8_t {
    /// The scope decides what it means.
    Name,
    TypeName,
    /// The type of an operand does, as for a member or an operator.
    ByOperand,
    /// It is declared outside the project.
    Library,
    /// It is part of a helper, whose copies in several files are all alike.
    Helper
  };
  /// A name, an overloaded operator or a constructor, and what it selects. One
  /// in a template has an entry for each meaning.
  struct Binding {
    Place Use;
    std::string Name;
    Place Target;
    Lookup Kind = Lookup::Name;

    auto operator<=>(const Binding &) const = default;
  };
  /// The type of a declaration, the result of a function, or the value of a
  /// sizeof, with the text from Begin to End that spells it.
  struct Type {
    Place At;
    unsigned Begin = 0, End = 0;
    std::string Name, Spelling;

    auto operator<=>(const Type &) const = default;
  };

  /// A declaration that stands directly in a namespace, or in the global one.
  struct Global {
    Place At;
    std::string Name, Namespace;

    auto operator<=>(const Global &) const = default;
  };

  Strings Files;
  std::set<Binding> Bindings;
  std::set<Type> Types;
  std::set<Global> Globals;
};

} // namespace regfix

#endif // REGFIX_VIEW_NAMETABLE_H
