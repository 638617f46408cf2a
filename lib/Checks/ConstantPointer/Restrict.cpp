//===- Restrict.cpp - Proves that a threaded pointer has no alias ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../MemoryPaths.h"
#include "ConstantSymbol.h"

namespace regfix {
/// Whether a path into a \p Symbol leads to the same bytes in a \p Source.
static bool haveSamePaths(QualType Source, QualType Symbol,
                          const ASTContext &AST) {
  const ArrayType *From = AST.getAsArrayType(Source),
                  *To = AST.getAsArrayType(Symbol);
  if (From && To) {
    Source = From->getElementType();
    Symbol = To->getElementType();
  }
  return AST.hasSameUnqualifiedType(Source, Symbol) ||
         (Source->isPointerType() && Symbol->isPointerType());
}

static Origins originsOf(const SymbolValue &Value, const ConstantSymbol &Symbol,
                         Rewrite &R) {
  const ASTContext &AST = R.C.AST;
  Origins All;
  for (const Call &Copy : Symbol.Copies) {
    const Expr *Object = copiedObject(Copy);
    auto From = Object ? placeOf(Object, R.C.P) : std::nullopt;
    if (From && haveSamePaths(Object->getType(), Symbol.V->getType(), AST))
      All.add(R.rely(
          originsOf(Place{From->Root, From->Path + Value.Where.Path}, R.C.P)));
    else
      All.Unknown = true;
  }
  return All;
}

std::string proveRestrict(llvm::MutableArrayRef<ConstantSymbol> Symbols,
                          StringRef NoAlias, Rewrite &R) {

  std::map<const SymbolValue *, std::string> Obstacles;
  std::vector<const VarDecl *> Listed;
  for (const ConstantSymbol &Symbol : Symbols)
    Listed.push_back(Symbol.V);
  FunctionSet Kernels;
  for (const ConstantSymbol &Symbol : Symbols)
    for (const SymbolValue &Value : Symbol.Values)
      Kernels.insert_range(llvm::make_filter_range(Value.Functions, isKernel));

  for (const FunctionDecl *Kernel : Kernels) {
    std::vector<MemoryPath> All;
    std::map<size_t, const SymbolValue *> ValueAt;
    for (const ConstantSymbol &Symbol : Symbols) {
      for (const SymbolValue &Value : Symbol.Values) {
        if (!Value.Type->isPointerType() || !Value.Functions.contains(Kernel))
          continue;
        ValueAt[All.size()] = &Value;
        All.push_back({Value.Name, originsOf(Value, Symbol, R),
                       !pointsToConst(Value.Type) &&
                           !llvm::all_of(Value.Reads, [&](const Site &Read) {
                             return isOnlyLoadedFrom(Read, R.C.P);
                           })});
        if (holdsPointer(Value.Type->getPointeeType()))
          All.push_back(
              {"the pointers behind " + Value.Name, {.Unknown = true}});
      }
    }
    addMemoryPaths(Kernel, Listed, R, All);
    for (auto [Index, Value] : ValueAt)
      if (std::string Obstacle =
              whyNotRestrict(All[Index], All, Kernel, NoAlias, R);
          !Obstacle.empty())
        Obstacles.try_emplace(Value, Obstacle);
  }

  std::string First;
  for (ConstantSymbol &Symbol : Symbols) {
    for (SymbolValue &Value : Symbol.Values) {
      Value.Restrict =
          Value.Type->isPointerType() && !Obstacles.contains(&Value);
      if (First.empty() && Obstacles.contains(&Value))
        First = Obstacles[&Value];
    }
  }

  return First;
}

} // namespace regfix
