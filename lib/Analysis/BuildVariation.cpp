//===- BuildVariation.cpp - What other builds define otherwise ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/BuildVariation.h"
#include "regfix/Analysis/Program.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"

namespace regfix {

bool BuildVariation::ofText(SourceRange Range) {
  return llvm::any_of(
      Text.wordsThroughMacros(Text.extent(Range)).keys(), [&](StringRef Word) {
        return Skipped.redefines(Word) || Skipped.isSetting(Word);
      });
}

bool BuildVariation::ofDeclaration(const NamedDecl *D) {
  if (!Text.isProjectCode(D->getLocation()))
    return false;
  if (auto [Entry, IsNew] = Known.try_emplace(D, false); !IsNew)
    return Entry->second;
  bool Varies = Skipped.hasAlternative(Text.locate(D->getLocation())) &&
                Skipped.naming(nameOf(D));
  if (const auto *V = dyn_cast<VarDecl>(D);
      V && V->getType().isConstQualified())
    Varies = Varies || ofValue(V->getAnyInitializer());
  else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D))
    Varies = Varies ||
             ofText(cast<EnumDecl>(D->getDeclContext())->getSourceRange()) ||
             ofValue(Enumerator->getInitExpr());
  else if (const auto *F = dyn_cast<FunctionDecl>(D); F && F->isConstexpr())
    Varies = Varies || Skipped.firstIn(Text.extent(F->getSourceRange())) ||
             anyNode(F->getBody(),
                     [&](const Stmt *S) { return ofValue(dyn_cast<Expr>(S)); });
  else if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
    Varies = Varies || ofText(D->getSourceRange()) ||
             ofAlias(Alias->getUnderlyingType());
  return Known[D] = Varies;
}

/// Which argument a parameter got is not traced: if one varies, all do.
bool BuildVariation::ofTemplateArguments() {
  struct Finder : DynamicRecursiveASTVisitor {
    explicit Finder(BuildVariation &Outer) : Outer(Outer) {}
    bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &Loc) override {
      const TemplateArgument &Given = Loc.getArgument();
      bool Varies = Given.getKind() == TemplateArgument::Type
                        ? Outer.ofText(Loc.getSourceRange()) ||
                              Outer.ofAlias(Given.getAsType())
                        : Given.getKind() == TemplateArgument::Expression &&
                              Outer.ofValue(Given.getAsExpr());
      return !Varies &&
             DynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(Loc);
    }
    BuildVariation &Outer;
  };
  if (!AnyTemplateArgument) {
    AnyTemplateArgument = false;
    AnyTemplateArgument =
        llvm::any_of(Context.getTranslationUnitDecl()->decls(), [&](Decl *D) {
          return Text.isProjectCode(D->getLocation()) &&
                 !Finder(*this).TraverseDecl(D);
        });
  }
  return *AnyTemplateArgument;
}

bool BuildVariation::ofPrecision(const Expr *E) {
  // Arithmetic on variables that spell out a built-in type keeps that type.
  auto MayVary = [&](const Stmt *S) {
    if (!isa<DeclRefExpr>(S))
      return !isa<FloatingLiteral, IntegerLiteral, BinaryOperator,
                  UnaryOperator, ParenExpr, ImplicitCastExpr>(S);
    const VarDecl *V = namedVariable(cast<Expr>(S));
    return !V || !isa<BuiltinType>(V->getType().getTypePtr()) ||
           !V->getTypeSourceInfo() ||
           !V->getTypeSourceInfo()
                ->getTypeLoc()
                .getUnqualifiedLoc()
                .getAs<BuiltinTypeLoc>() ||
           ofType(V);
  };
  return (ofText(E->getSourceRange()) ||
          Skipped.firstIn(Text.extent(E->getSourceRange())) ||
          anyNode(E, MayVary)) &&
         ofAnyPrecision();
}

bool BuildVariation::ofAnyType(bool (Type::*IsOfKind)() const) {
  struct Finder : DynamicRecursiveASTVisitor {
    Finder(BuildVariation &Outer, bool (Type::*IsOfKind)() const)
        : Outer(Outer), IsOfKind(IsOfKind) {}
    bool VisitTypeLoc(TypeLoc Spelled) override {
      return !(Spelled.getTypePtr()->*IsOfKind)() ||
             !(Outer.ofText(Spelled.getSourceRange()) ||
               Outer.ofAlias(Spelled.getType()));
    }
    BuildVariation &Outer;
    bool (Type::*IsOfKind)() const;
  };
  return llvm::any_of(Context.getTranslationUnitDecl()->decls(), [&](Decl *D) {
    return Text.isProjectCode(D->getLocation()) &&
           !Finder(*this, IsOfKind).TraverseDecl(D);
  });
}

bool BuildVariation::ofAnyPrecision() {
  if (!AnyPrecision)
    AnyPrecision = ofAnyType(&Type::isRealFloatingType);
  return *AnyPrecision;
}

bool BuildVariation::ofAnyWidth() {
  if (!AnyWidth)
    AnyWidth = ofAnyType(&Type::isIntegerType);
  return *AnyWidth;
}

bool BuildVariation::ofAlias(QualType T) {
  if (const auto *Alias = T->getAs<TypedefType>();
      Alias && ofDeclaration(Alias->getDecl()))
    return true;
  if (T->getAs<SubstTemplateTypeParmType>() && ofTemplateArguments())
    return true;
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return ofAlias(Array->getElementType());
  return !T->getPointeeType().isNull() && ofAlias(T->getPointeeType());
}

bool BuildVariation::ofValue(const Expr *E) {
  return E && (ofText(E->getSourceRange()) || anyNode(E, [&](const Stmt *S) {
                 if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
                   return ofDeclaration(Ref->getDecl());
                 if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S)) {
                   const VarDecl *V =
                       Size->isArgumentType()
                           ? nullptr
                           : namedVariable(Size->getArgumentExpr());
                   return V ? ofType(V) : ofAlias(Size->getTypeOfArgument());
                 }
                 return isa<SubstNonTypeTemplateParmExpr>(S) &&
                        ofTemplateArguments();
               }));
}

/// Whether \p D is a member of a class template, or has such a type.
static bool isInInstantiation(const DeclaratorDecl *D) {
  return D->getType()->getAs<TemplateSpecializationType>() ||
         isa<ClassTemplateSpecializationDecl>(D->getDeclContext());
}

bool BuildVariation::ofElementType(const DeclaratorDecl *D) {
  if (!D->getTypeSourceInfo())
    return false;
  TypeLoc Element = D->getTypeSourceInfo()->getTypeLoc();
  while (Element.getNextTypeLoc())
    Element = Element.getNextTypeLoc();
  // Each instantiation of a template has its own say.
  return ofText(Element.getSourceRange()) ||
         (!Element.getType()->getAs<SubstTemplateTypeParmType>() &&
          ofAlias(Element.getType()));
}

bool BuildVariation::ofType(const DeclaratorDecl *D) {
  if (!D->getTypeSourceInfo())
    return false;
  TypeLoc Spelled = D->getTypeSourceInfo()->getTypeLoc();
  if ((Skipped.hasAlternative(Text.locate(D->getLocation())) &&
       Skipped.naming(nameOf(D))) ||
      ofText(Spelled.getSourceRange()) || ofAlias(D->getType()) ||
      (isInInstantiation(D) && ofTemplateArguments()))
    return true;
  for (; Spelled; Spelled = Spelled.getNextTypeLoc())
    if (auto Array = Spelled.getAs<ArrayTypeLoc>();
        Array && ofValue(Array.getSizeExpr()))
      return true;
  return false;
}

} // namespace regfix
