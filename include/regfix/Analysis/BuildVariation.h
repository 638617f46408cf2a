//===- BuildVariation.h - What other builds define otherwise --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This analysis tells which constants and types depend on the build's macros.

#ifndef REGFIX_ANALYSIS_BUILDVARIATION_H
#define REGFIX_ANALYSIS_BUILDVARIATION_H

#include "regfix/SourceText/SkippedCode.h"

namespace regfix {

/// Tells the declarations to which another build gives another meaning, by
/// `-DN=12` or by `#ifdef WIDE / #define N 12`. No proof may rest on them. The
/// arguments of a template count as such, since any new caller may pass others.
class BuildVariation {
public:
  BuildVariation(ASTContext &Context, Source &Text, const SkippedCode &Skipped)
      : Context(Context), Text(Text), Skipped(Skipped) {}

  /// True unless \p E is arithmetic on literals and on names that do not vary.
  bool ofValue(const Expr *E);
  /// Whether the type of \p D does, its extents included.
  bool ofType(const DeclaratorDecl *D);
  bool ofType(const Expr *E);
  /// Whether an array or a class of type \p T may be something else, such as a
  /// pointer or a class with another operator[]. Its extents may vary anyway.
  bool ofKind(QualType T);
  /// The same as ofType() for an array in \p Object, whose declaration, if it
  /// is known, settles the arguments of a class template.
  bool ofMemberType(const FieldDecl *Array, const VarDecl *Object);
  /// The same, but for what the aliases in it stand for.
  bool ofSpelledType(const DeclaratorDecl *D);
  /// Whether an alias in \p T stands for another type.
  bool ofAlias(QualType T);
  /// Whether a class in \p T may be made, copied or changed in another way.
  bool ofClass(QualType T);
  /// Where another build declares \p D differently, or overloads it.
  Location otherDeclarationOf(const NamedDecl *D);
  /// The same as ofType(), but for its extents.
  bool ofElementType(const DeclaratorDecl *D);
  /// Whether a macro, an alias, a tag or a template's argument may make \p Site
  /// call another function.
  bool ofCallee(const CallExpr *Site);
  /// Whether the name or member \p Use may be found in another namespace or
  /// base class. False for any other node.
  bool ofLookup(const Stmt *Use);
  /// Whether the floating type of \p E may.
  bool ofPrecision(const Expr *E);

  /// Whether any integer type of the project does. Deduction and calls can
  /// carry it to any expression.
  bool ofAnyWidth();
  /// Whether another build has other text in the statement around \p E.
  bool ofStatement(const Expr *E);

private:
  /// The same as ofStatement(), from \p From on, up to the next semicolon.
  bool ofRest(Span From);
  bool ofVariable(const VarDecl *V);
  /// The same as ofAnyWidth(), for floating types.
  bool ofAnyPrecision();
  bool ofAnyType(bool (Type::*IsOfKind)() const);
  bool ofText(SourceRange Range);
  bool ofDeclaration(const NamedDecl *D);
  bool ofQualifier(NestedNameSpecifier Qualifier);
  bool ofLayout(QualType T);
  bool isChosenByBuild(const NamedDecl *D);
  bool isChosenBase(const NamedDecl *Class);
  bool ofSpecialization(const CallExpr *Site);
  bool ofTag(const Expr *Argument);
  bool addsOnlyPlainMembers(const Span &Region, const CXXRecordDecl *Class);

  ASTContext &Context;
  Source &Text;
  const SkippedCode &Skipped;
  llvm::DenseMap<const Decl *, bool> Known;
  /// By name.
  llvm::StringMap<bool> Chosen, Macros;
  std::optional<llvm::DenseSet<const Decl *>> ChosenBases;
  std::optional<bool> AnyPrecision, AnyWidth;
};

} // namespace regfix

#endif // REGFIX_ANALYSIS_BUILDVARIATION_H
