//===- ConstantSymbol.h - A __constant__ variable that holds pointers -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file describes how a __constant__ variable is set and read, so that
// regfix-constant-pointer can turn it into kernel arguments.

#ifndef REGFIX_LIB_CHECKS_CONSTANTPOINTER_CONSTANTSYMBOL_H
#define REGFIX_LIB_CHECKS_CONSTANTPOINTER_CONSTANTSYMBOL_H

#include "../CheckContext.h"
#include "regfix/Analysis/PointerOrigin.h"

namespace regfix {

/// One value in a symbol that device code reads, and that becomes a parameter.
struct SymbolValue {
  Place Where;
  QualType Type;
  std::string Name;
  std::vector<Site> Reads;
  /// The functions that need it: the readers and all above them.
  FunctionSet Functions;
  bool Restrict = false;
  /// In the symbol, in bytes.
  unsigned Offset = 0;
};

struct ConstantSymbol {
  const VarDecl *V = nullptr;
  std::vector<SymbolValue> Values;
  /// The calls of cudaMemcpyToSymbol, each of the whole symbol.
  std::vector<Call> Copies;
};

/// Sorts the uses of \p V, and makes \p R refuse if one is neither a plain read
/// on the device nor a plain copy from the host.
ConstantSymbol describeSymbol(const VarDecl *V, Rewrite &R);

/// The object whose value \p Copy takes, if its source is `&object` or an
/// array.
const Expr *copiedObject(const Call &Copy);

/// Sets SymbolValue::Restrict where that is proved, or where the option value
/// \p NoAlias vouches for it. Returns why not, for the first value without it.
std::string proveRestrict(llvm::MutableArrayRef<ConstantSymbol> Symbols,
                          StringRef NoAlias, Rewrite &R);

/// Replaces the symbol and its copies on the host. Returns the expression that
/// has the symbol's value from then on.
std::string replaceOnHost(const ConstantSymbol &Symbol, Rewrite &R);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_CONSTANTPOINTER_CONSTANTSYMBOL_H
