//===- NameTable.cpp - What each name of the project means ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PlaceValues.h"
#include "regfix/Analysis/Accessors.h"
#include "regfix/Index/Index.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

namespace regfix {
namespace {

class NameCollector : public DynamicRecursiveASTVisitor {
public:
  explicit NameCollector(const Program &P)
      : P(P), AST(P.context()), Text(P.source()),
        Policy(AST.getPrintingPolicy()) {
    ShouldVisitTemplateInstantiations = true;
    // An edit moves them.
    Policy.AnonymousTagLocations = false;
  }

  bool VisitDeclRefExpr(DeclRefExpr *Ref) override {
    const ValueDecl *D = Ref->getDecl();
    return bind(Ref->getLocation(), D,
                D->getIdentifier() ? Lookup::Name : Lookup::ByOperand);
  }
  bool VisitMemberExpr(MemberExpr *Member) override {
    return bind(Member->getMemberLoc(), Member->getMemberDecl(),
                Member->isImplicitAccess() ? Lookup::Name : Lookup::ByOperand);
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *New) override {
    return New->getConstructor()->isTrivial() ||
           bind(New->getLocation(), New->getConstructor(), Lookup::ByOperand);
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    return bind(Type.getNameLoc(), Type.getDecl(), Lookup::TypeName);
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return bind(Type.getNameLoc(), Type.getDecl(), Lookup::TypeName);
  }

  bool VisitNamedDecl(NamedDecl *D) override {
    const DeclContext *Scope = D->getDeclContext()->getRedeclContext();
    if (isa<VarDecl, FunctionDecl, TypedefNameDecl, TagDecl>(D) &&
        !isa<ParmVarDecl>(D) && D->getIdentifier() && Scope->isFileContext() &&
        Text.isProjectCode(D->getLocation()))
      Table.Globals.insert(
          {placeAt(Text.locate(D->getLocation())), nameOf(D),
           Scope->isNamespace()
               ? cast<NamespaceDecl>(Scope)->getQualifiedNameAsString()
               : ""});
    return true;
  }
  bool VisitDeclaratorDecl(DeclaratorDecl *D) override {
    if (const auto *F = dyn_cast<FunctionDecl>(D))
      return addType(D->getLocation(), {}, nameOf(D),
                     spell(F->getReturnType()));
    return addType(D->getLocation(), D->DeclaratorDecl::getSourceRange(),
                   nameOf(D), spell(D->getType()));
  }
  bool VisitTypedefNameDecl(TypedefNameDecl *D) override {
    return addType(D->getLocation(), D->getSourceRange(), nameOf(D),
                   spell(D->getUnderlyingType()));
  }
  bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *Size) override {
    return addType(Size->getOperatorLoc(), Size->getSourceRange(), "sizeof",
                   std::to_string(bytesOf(Size->getTypeOfArgument(), AST)));
  }

  // An edit within the operand must keep the answer too, so it has no extent.
  bool VisitCXXNoexceptExpr(CXXNoexceptExpr *Test) override {
    return Test->isValueDependent() ||
           addType(Test->getBeginLoc(), {}, "noexcept",
                   Test->getValue() ? "true" : "false");
  }
  bool VisitRequiresExpr(RequiresExpr *Test) override {
    return Test->isValueDependent() ||
           addType(Test->getBeginLoc(), {}, "requires",
                   Test->isSatisfied() ? "true" : "false");
  }

  bool VisitExpr(Expr *E) override {
    std::string Value = Places.computedValueOf(E);
    return Value.empty() ||
           addType(E->getExprLoc(), {},
                   isa<PredefinedExpr>(E) ? "__func__" : "__LINE__", Value);
  }

  /// Holds every function to its lines.
  void addLines() {
    for (const FunctionDecl *F : P.functions())
      if (P.isOwn(F) && F->hasBody()) {
        SourceLocation End = F->getBody()->getEndLoc();
        addType(End, {}, "__LINE__", std::to_string(Text.locate(End).Line));
      }
  }

  NameTable Table;

private:
  using Lookup = NameTable::Lookup;

  /// A dependent type prints in the words of the first that was like it. Its
  /// instantiations stand for it.
  std::string spell(QualType T) const {
    if (T->isDependentType())
      return "";
    return T.getCanonicalType().getAsString(Policy);
  }

  NameTable::Place placeAt(const Location &Where) {
    auto [Known, IsNew] =
        FileNumbers.try_emplace(Where.File, Table.Files.size());
    if (IsNew)
      Table.Files.push_back(Where.File);
    return {Known->second, Where.Offset};
  }

  bool bind(SourceLocation Use, const NamedDecl *D, Lookup Kind) {
    if (!Text.isProjectCode(Use))
      return true;
    NameTable::Binding New{
        placeAt(Text.locate(Use)), nameOf(D), {}, Lookup::Library};
    // A built-in is declared where it is first used.
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (Text.isProjectCode(D->getLocation()) && !(F && F->getBuiltinID())) {
      // It makes no difference which of two such overloads is called.
      const CXXMethodDecl *Overload = F ? constOverloadOf(F, P) : nullptr;
      Location Declared = placeOfDeclaration(Overload ? Overload : D, Text);
      New.Target = placeAt(Declared);
      New.Kind =
          !isa<VarDecl>(D) && Text.isInHelper(Declared) ? Lookup::Helper : Kind;
    }
    Table.Bindings.insert(std::move(New));
    return true;
  }

  bool addType(SourceLocation At, SourceRange Spelled, std::string Name,
               std::string Spelling) {
    if (Text.isProjectCode(At)) {
      Span Extent = Text.extent(Spelled);
      Table.Types.insert({placeAt(Text.locate(At)), Extent.Begin, Extent.End,
                          std::move(Name), std::move(Spelling)});
    }
    return true;
  }

  const Program &P;
  ASTContext &AST;
  Source &Text;
  PrintingPolicy Policy;
  llvm::StringMap<unsigned> FileNumbers;
  PlaceValues Places{P};
};

} // namespace

NameTable tabulateNames(const Program &P) {
  NameCollector Collector(P);
  for (Decl *D : P.context().getTranslationUnitDecl()->decls())
    if (P.isOwn(D))
      Collector.TraverseDecl(D);
  if (mayComputeWithHiddenLine(P))
    Collector.addLines();
  return std::move(Collector.Table);
}

} // namespace regfix
