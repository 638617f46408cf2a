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
  auto IsSet = [&](StringRef Word) {
    return Skipped.redefines(Word) || Skipped.isSetting(Word);
  };
  Span Whole = Text.extent(Range);
  return llvm::any_of(Text.words(Whole), [&](const auto &W) {
    if (!Text.isMacro(W.Text))
      return Skipped.isOnCommandLine(W.Text);
    auto [Entry, IsNew] = Macros.try_emplace(W.Text);
    if (IsNew)
      Entry->second = llvm::any_of(
          Text.wordsThroughMacros({Whole.File, W.Offset, W.end()}).keys(),
          IsSet);
    return Entry->second;
  });
}

bool BuildVariation::ofRest(Span From) {
  if (From.File.empty())
    return false;
  ArrayRef<Source::Word> Rest = Text.words({From.File, From.End, ~0U});
  const auto *End = llvm::find_if(Rest, [&](const Source::Word &W) {
    return W.Kind == tok::semi && !Skipped.contains(From.File, W.Offset);
  });
  From.End = End == Rest.end() ? From.End : End->Offset;
  return Skipped.variesIn(From);
}

bool BuildVariation::ofStatement(const Expr *E) {
  if (!Text.isProjectCode(E->getBeginLoc()))
    return false;
  Span Own = Text.extent(E->getSourceRange()), Around = Own;
  int Depth = 0;
  for (const Source::Word &W :
       llvm::reverse(Text.words({Around.File, 0, Around.Begin}))) {
    if (llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, W.Kind))
      break;
    // A macro further up may be a statement of its own, with no semicolon.
    Depth += (W.Kind == tok::r_paren) - (W.Kind == tok::l_paren);
    if (Depth < 0 || W.Kind == tok::equal || W.Text == "return")
      Around.Begin = W.Offset;
  }
  return Skipped.firstIn(Around) || ofRest(Own);
}

/// Whether the class of \p V is deduced from a function that deduces it too.
static bool hasChosenClass(const VarDecl *V) {
  return V && V->getType()->isRecordType() &&
         V->getType()->getContainedAutoType() &&
         anyNode(V->getInit(), [](const Stmt *S) {
           const FunctionDecl *Maker =
               isa<CallExpr>(S) ? cast<CallExpr>(S)->getDirectCallee()
                                : nullptr;
           return Maker && Maker->isTemplateInstantiation() &&
                  Maker->getReturnType()->getContainedAutoType();
         });
}

Location BuildVariation::otherDeclarationOf(const NamedDecl *D) {
  // The linker prefers any other definition to a weak one.
  if (hasChosenClass(dyn_cast<VarDecl>(D)) ||
      (D->hasAttr<WeakAttr>() && Text.isProjectCode(D->getLocation())))
    return Text.locate(D->getLocation());
  if (Skipped.regions().empty() || !Text.isProjectCode(D->getLocation()))
    return {};
  Location Place = Text.locate(D->getLocation());
  if (D->getLocation().isMacroID() &&
      Skipped.contains(Place.File, Place.Offset))
    return Place;
  if (Skipped.hasAlternative(Place) &&
      (!D->getIdentifier() || Skipped.naming(D->getName())))
    return Place;
  if (!D->getIdentifier() ||
      (!isa<FunctionDecl>(D) &&
       Text.conditionsAt(Place.File, Place.Offset).empty()))
    return {};
  const DeclContext *Scope = D->getLexicalDeclContext()->getRedeclContext();
  Span Within = Text.extent(cast<Decl>(Scope)->getSourceRange());
  return Skipped.declaring(D->getName(),
                           Scope->isFileContext() ? nullptr : &Within);
}

/// Whether the skipped \p Region of \p Class declares only methods with names,
/// pointers and numbers.
bool BuildVariation::addsOnlyPlainMembers(const Span &Region,
                                          const CXXRecordDecl *Class) {
  auto IsScalar = [&](StringRef Word) {
    IdentifierInfo &Name = Context.Idents.get(Word);
    const auto *Alias = Context.getTranslationUnitDecl()
                            ->lookup(&Name)
                            .find_first<TypedefNameDecl>();
    return Name.isKeyword(Context.getLangOpts()) ||
           (Alias && Alias->getUnderlyingType()->isScalarType());
  };
  std::vector<Source::Word> Outer;
  int Depth = 0;
  unsigned DirectiveEnd = 0;
  for (const Source::Word &W : Text.words(Region)) {
    if (W.Kind == tok::hash && W.Offset >= DirectiveEnd)
      DirectiveEnd = Text.endOfDirective(Region.File, W.Offset);
    if (Depth == 0 && W.Offset >= DirectiveEnd)
      Outer.push_back(W);
    Depth +=
        StringRef("([{").contains(W.Text) - StringRef(")]}").contains(W.Text);
  }
  for (auto [I, W] : llvm::enumerate(Outer)) {
    bool IsMember = I >= 1 && I + 1 < Outer.size() &&
                    W.Kind == tok::raw_identifier &&
                    StringRef(";,[{").contains(Outer[I + 1].Text);
    if (W.Text == Class->getName() ||
        llvm::is_contained({"operator", "mutable", "virtual", "volatile", "="},
                           W.Text) ||
        (I == 0 && (W.Text == ":" || Text.isMacro(W.Text))) ||
        (IsMember && !StringRef("*,").contains(Outer[I - 1].Text) &&
         !IsScalar(W.Text) && !IsScalar(Outer[I - 1].Text)))
      return false;
  }
  return true;
}

/// Whether some class inherits from \p Class only in some builds.
bool BuildVariation::isChosenBase(const NamedDecl *Class) {
  struct Finder : DynamicRecursiveASTVisitor {
    explicit Finder(BuildVariation &Outer) : Outer(Outer) {}
    void add(const CXXRecordDecl *Base) {
      if (Base && Base->hasDefinition() &&
          Outer.ChosenBases->insert(Base->getCanonicalDecl()).second)
        for (const CXXBaseSpecifier &Next : Base->bases())
          add(Next.getType()->getAsCXXRecordDecl());
    }
    bool VisitCXXRecordDecl(CXXRecordDecl *Derived) override {
      if (Derived->isThisDeclarationADefinition())
        for (const CXXBaseSpecifier &Base : Derived->bases())
          if (Outer.ofText(Base.getSourceRange()) ||
              Outer.ofAlias(Base.getType()))
            add(Base.getType()->getAsCXXRecordDecl());
      return true;
    }
    BuildVariation &Outer;
  };
  if (!ChosenBases) {
    ChosenBases.emplace();
    for (Decl *D : Context.getTranslationUnitDecl()->decls())
      if (Text.isProjectCode(D->getLocation()))
        Finder(*this).TraverseDecl(D);
  }
  return ChosenBases->contains(Class->getCanonicalDecl());
}

/// Whether a build can put another class or namespace in the place of \p D
/// somewhere. A class may then reach any template as an argument.
bool BuildVariation::isChosenByBuild(const NamedDecl *D) {
  if (!D || !D->getIdentifier() || !Text.isProjectCode(D->getLocation()))
    return false;
  auto Chooses = [&](const Location &Use) {
    Span Line{Use.File, Text.lineStart(Use.File, Use.Offset),
              Text.lineEnd(Use.File, Use.Offset)};
    ArrayRef<Source::Word> Words = Text.words(Line);
    bool IsAlias =
        llvm::is_contained({"using", "typedef", "#"}, Words.front().Text);
    if (Skipped.hasAlternative(Use))
      return IsAlias ||
             !Skipped.isCompiledWith(Use, Text.locate(D->getLocation()));
    // The arguments of its own template leave the choice of the class as it is.
    return IsAlias &&
           Text.wordAt(Use.File, Use.Offset + D->getName().size()).Kind !=
               tok::less &&
           llvm::any_of(Words, [&](const Source::Word &W) {
             return Skipped.redefines(W.Text) || Skipped.isSetting(W.Text);
           });
  };
  auto [Entry, IsNew] = Chosen.try_emplace(D->getName());
  if (IsNew)
    Entry->second = llvm::any_of(Text.spellingsOf(D->getName()), Chooses);
  return Entry->second || (isa<CXXRecordDecl>(D) && isChosenBase(D));
}

bool BuildVariation::ofLookup(const Stmt *Use) {
  const auto *Ref = dyn_cast<DeclRefExpr>(Use);
  const auto *Member = dyn_cast<MemberExpr>(Use);
  if (!Ref && !Member)
    return false;
  const ValueDecl *Found = Ref ? Ref->getDecl() : Member->getMemberDecl();
  const DeclContext *Home = Found->getDeclContext()->getRedeclContext();
  if (Home->isFunctionOrMethod() || !Text.isProjectCode(Found->getLocation()))
    return false;
  bool NamesNamespace = false;
  for (NestedNameSpecifier Part = Ref ? Ref->getQualifier() : std::nullopt;
       Part.getKind() == NestedNameSpecifier::Kind::Namespace;
       Part = Part.getAsNamespaceAndPrefix().Prefix) {
    const auto *Named = Part.getAsNamespaceAndPrefix().Namespace;
    if (isa<NamespaceAliasDecl>(Named) &&
        (otherDeclarationOf(Named) || ofText(Named->getSourceRange())))
      return true;
    NamesNamespace |= declaresSameEntity(Named, cast<Decl>(Home));
  }
  // Within its own class or namespace, a plain name is found whatever the
  // build.
  Location At = Text.locate(cast<Expr>(Use)->getExprLoc());
  bool IsAtHome =
      (Ref ? !Ref->hasQualifier() && (!isa<CXXMethodDecl>(Found) ||
                                      cast<CXXMethodDecl>(Found)->isStatic())
           : Member->isImplicitAccess()) &&
      llvm::any_of(cast<Decl>(Home)->redecls(), [&](const Decl *Part) {
        return Text.extent(Part->getSourceRange()).contains(At.File, At.Offset);
      });
  return !NamesNamespace && !IsAtHome &&
         isChosenByBuild(dyn_cast<NamedDecl>(Home));
}

/// Whether the object \p Argument may have another class in another build.
bool BuildVariation::ofTag(const Expr *Argument) {
  Argument = Argument->IgnoreUnlessSpelledInSource();
  const auto *Alias = Argument->getType()->getAs<TypedefType>();
  const auto *Class = Argument->getType()->getAsCXXRecordDecl();
  return Class && (isChosenByBuild(Class) ||
                   (Class->hasDefinition() && Class->isEmpty() &&
                    (ofText(Argument->getSourceRange()) ||
                     (Alias && ofDeclaration(Alias->getDecl())))));
}

/// Whether other arguments of its template may give \p Class other members.
static bool hasSpecializations(const CXXRecordDecl *Class) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Instance)
    return false;
  llvm::SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
  Instance->getSpecializedTemplate()->getPartialSpecializations(Partial);
  return !Partial.empty() ||
         llvm::any_of(Instance->getSpecializedTemplate()->specializations(),
                      [](const auto *Other) {
                        return Other->isExplicitSpecialization();
                      });
}

static bool isExplicitlySpecialized(const FunctionDecl *F) {
  return F->getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
}

/// Whether a template of the same name takes as many arguments as \p F, so that
/// only the template's own arguments may decide between them.
static bool hasRivalTemplate(const FunctionDecl *F) {
  return llvm::any_of(
      F->getDeclContext()->getRedeclContext()->lookup(F->getDeclName()),
      [&](const NamedDecl *Other) {
        return isa<FunctionTemplateDecl>(Other) &&
               !declaresSameEntity(Other, F->getPrimaryTemplate()) &&
               Other->getAsFunction()->getNumParams() == F->getNumParams();
      });
}

/// Whether other arguments of its class's template may give the member \p F
/// another body.
static bool isSpecializedWithClass(const FunctionDecl *F) {
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(F->getDeclContext());
  // A member may be specialized by itself.
  return Class &&
         (hasSpecializations(Class) ||
          llvm::any_of(Class->getSpecializedTemplate()->specializations(),
                       [&](const ClassTemplateSpecializationDecl *Other) {
                         return llvm::any_of(
                             Other->lookup(F->getDeclName()),
                             [&](auto *Member) {
                               return isa<FunctionDecl>(Member) &&
                                      isExplicitlySpecialized(
                                          cast<FunctionDecl>(Member));
                             });
                       }));
}

/// Whether \p T is a name that a template gives to one of its arguments, as
/// std::conditional does.
static bool isSelectedType(QualType T) {
  for (const Type *Step = T.getTypePtr();;) {
    const auto *Alias = dyn_cast<TypedefType>(Step);
    if (Alias && isa<ClassTemplateSpecializationDecl>(
                     Alias->getDecl()->getDeclContext()))
      return Alias->getDecl()->getName() == "type";
    const Type *Next =
        Step->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
    if (Next == Step || isa<SubstTemplateTypeParmType>(Step))
      return false;
    Step = Next;
  }
}

/// Whether other template arguments may make \p Site call another function.
bool BuildVariation::ofSpecialization(const CallExpr *Site) {
  const FunctionDecl *F = Site->getDirectCallee();
  const auto *Ref = dyn_cast<DeclRefExpr>(Site->getCallee()->IgnoreImplicit());
  const auto *Member =
      dyn_cast<MemberExpr>(Site->getCallee()->IgnoreImplicit());
  // The class through which the call finds a member, as it is spelled.
  QualType Owner;
  if (Ref && Ref->getQualifier().getKind() == NestedNameSpecifier::Kind::Type)
    Owner = QualType(Ref->getQualifier().getAsType(), 0);
  else if (Member &&
           !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    Owner = Member->getBase()->IgnoreParenImpCasts()->getType();
  else if (isa<CXXMethodDecl>(F) && isa<CXXOperatorCallExpr>(Site))
    Owner = Site->getArg(0)->IgnoreParenImpCasts()->getType();
  if (!Owner.isNull() && Owner->isPointerType())
    Owner = Owner->getPointeeType();
  // A named constant is there to be changed.
  auto Varies = [&](const TemplateArgument &Given) {
    if (Given.getKind() == TemplateArgument::Type)
      return ofAlias(Given.getAsType());
    return Given.getKind() != TemplateArgument::Expression ||
           ofValue(Given.getAsExpr()) ||
           anyNode(Given.getAsExpr(), llvm::IsaPred<DeclRefExpr>);
  };
  if (!Owner.isNull() && (isSelectedType(Owner) || isSpecializedWithClass(F))) {
    const auto *Instance = Owner->getAs<TemplateSpecializationType>();
    if (ofAlias(Owner) ||
        (Instance && llvm::any_of(Instance->template_arguments(), Varies)))
      return true;
  }
  bool ArgumentsVary = llvm::any_of(Ref      ? Ref->template_arguments()
                                    : Member ? Member->template_arguments()
                                             : ArrayRef<TemplateArgumentLoc>(),
                                    [&](const TemplateArgumentLoc &Given) {
                                      return Varies(Given.getArgument()) ||
                                             ofText(Given.getSourceRange());
                                    });
  if (ArgumentsVary && hasRivalTemplate(F))
    return true;
  const FunctionTemplateDecl *Template = F->getPrimaryTemplate();
  return Template &&
         llvm::any_of(Template->specializations(), isExplicitlySpecialized) &&
         (ArgumentsVary || llvm::any_of(Site->arguments(), [&](const Expr *E) {
            return ofAlias(E->IgnoreParenImpCasts()->getType());
          }));
}

bool BuildVariation::ofCallee(const CallExpr *Site) {
  const FunctionDecl *F = Site->getDirectCallee();
  const Expr *Callee = Site->getCallee()->IgnoreImplicit();
  if (Callee->getExprLoc().isMacroID() && Site->getRParenLoc().isFileID() &&
      ofText(Callee->getExprLoc()))
    return true;
  if (!F || !Text.isProjectCode(F->getLocation()))
    return false;
  if (ofSpecialization(Site) || ofLookup(Callee))
    return true;
  const DeclContext *Home = F->getDeclContext()->getRedeclContext();
  return !Home->lookup(F->getDeclName()).isSingleResult() &&
         llvm::any_of(Site->arguments(),
                      [&](const Expr *E) { return ofTag(E); });
}

bool BuildVariation::ofQualifier(NestedNameSpecifier Qualifier) {
  return Qualifier.getKind() == NestedNameSpecifier::Kind::Type &&
         ofAlias(QualType(Qualifier.getAsType(), 0));
}

bool BuildVariation::ofClass(QualType T) {
  const auto *Class = T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Skipped.regions().empty() ||
      !Text.isProjectCode(Class->getLocation()))
    return false;
  Class = Class->getDefinition();
  const auto *Alias = T->getBaseElementTypeUnsafe()->getAs<TypedefType>();
  const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
  Span Whole = Text.extent((Pattern ? Pattern : Class)->getSourceRange());
  auto Changes = [&](const SkippedCode::Region &R) {
    auto Holds = [&](const Decl *Member) {
      return Member->getAsFunction() &&
             Text.extent(Member->getSourceRange())
                 .contains(R.Text.File, R.Text.Begin - 1);
    };
    return !R.IsForOtherCompiler &&
           llvm::none_of((Pattern ? Pattern : Class)->decls(), Holds) &&
           !addsOnlyPlainMembers(R.Text, Class);
  };
  auto MayBecomeClass = [&](const FieldDecl *Field) {
    const auto *Named =
        Field->getType()->getBaseElementTypeUnsafe()->getAs<TypedefType>();
    return Named && otherDeclarationOf(Named->getDecl()) &&
           !Skipped.isAlwaysBuiltin(Named->getDecl()->getName());
  };
  return (Alias && otherDeclarationOf(Alias->getDecl())) ||
         (T->getBaseElementTypeUnsafe()->getAs<SubstTemplateTypeParmType>() &&
          isChosenByBuild(Class)) ||
         (Class->getIdentifier() && otherDeclarationOf(Class)) ||
         llvm::any_of(Skipped.regionsIn(Whole), Changes) ||
         llvm::any_of(Class->fields(),
                      [&](auto *Field) {
                        return ofClass(Field->getType()) ||
                               MayBecomeClass(Field);
                      }) ||
         llvm::any_of(Class->bases(),
                      [&](auto &Base) { return ofClass(Base.getType()); });
}

/// Whether the constant \p V has another value, or \p V another deduced type.
bool BuildVariation::ofVariable(const VarDecl *V) {
  const VarDecl *Defined = V;
  const Expr *Init = V->getAnyInitializer(Defined);
  bool IsConstant = V->getType().isConstQualified(),
       IsDeduced = V->getType()->getContainedAutoType() != nullptr;
  if (!Init || (!IsConstant && !IsDeduced))
    return false;
  auto HasOtherType = [&](const Stmt *S) {
    return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, UnaryOperator,
               ExplicitCastExpr, CallExpr>(S) &&
           ofType(cast<Expr>(S));
  };
  return otherDeclarationOf(Defined) ||
         (!isa<ParmVarDecl>(V) && !V->isImplicit() && !V->isCXXForRangeDecl() &&
          !isa<LambdaExpr>(Init->IgnoreImplicit()) &&
          ofRest(Text.extent(Defined->getSourceRange()))) ||
         (IsConstant && ofValue(Init)) ||
         (IsDeduced && V->getType()->isArithmeticType() &&
          (ofText(Init->getSourceRange()) || anyNode(Init, HasOtherType)));
}

bool BuildVariation::ofDeclaration(const NamedDecl *D) {
  if (!Text.isProjectCode(D->getLocation()))
    return false;
  if (auto [Entry, IsNew] = Known.try_emplace(D, false); !IsNew)
    return Entry->second;
  bool Varies = static_cast<bool>(otherDeclarationOf(D));
  if (const auto *V = dyn_cast<VarDecl>(D))
    Varies = Varies || ofVariable(V);
  else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D))
    Varies = Varies ||
             ofText(cast<EnumDecl>(D->getDeclContext())->getSourceRange()) ||
             ofValue(Enumerator->getInitExpr());
  else if (const auto *F = dyn_cast<FunctionDecl>(D); F && F->isConstexpr())
    Varies = Varies || Skipped.firstIn(Text.extent(F->getSourceRange())) ||
             F->isTemplateInstantiation() ||
             anyNode(F->getBody(),
                     [&](const Stmt *S) { return ofValue(dyn_cast<Expr>(S)); });
  else if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
    // The arguments of a template are judged where they are spelled.
    Varies =
        Varies ||
        llvm::any_of(Class->bases(),
                     [&](auto &Base) { return ofLayout(Base.getType()); }) ||
        llvm::any_of(Class->fields(), [&](const FieldDecl *Field) {
          return isa<ClassTemplateSpecializationDecl>(Class)
                     ? ofText(Field->getSourceRange())
                     : !Field->getType()->isPointerType() && ofType(Field);
        });
  else if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
    Varies = Varies ||
             isa<ClassTemplateSpecializationDecl>(D->getDeclContext()) ||
             ofText(D->getSourceRange()) || ofAlias(Alias->getUnderlyingType());
  return Known[D] = Varies;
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
  return anyNode(E,
                 [&](const Stmt *S) {
                   return isa<Expr>(S) &&
                          cast<Expr>(S)->getType()->isRealFloatingType() &&
                          ofAlias(cast<Expr>(S)->getType());
                 }) ||
         ((ofText(E->getSourceRange()) ||
           Skipped.firstIn(Text.extent(E->getSourceRange())) ||
           anyNode(E, MayVary)) &&
          ofAnyPrecision());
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
      Alias &&
      (ofDeclaration(Alias->getDecl()) || ofQualifier(Alias->getQualifier())))
    return true;
  if (T->getAs<SubstTemplateTypeParmType>())
    return true;
  if (const auto *Taken = T->getAs<DecltypeType>();
      Taken && T->isArithmeticType() && ofType(Taken->getUnderlyingExpr()))
    return true;
  if (const auto *Instance = T->getAs<TemplateSpecializationType>();
      Instance &&
      llvm::any_of(
          Instance->template_arguments(), [&](const TemplateArgument &Given) {
            return Given.getKind() == TemplateArgument::Type
                       ? ofAlias(Given.getAsType())
                       : Given.getKind() == TemplateArgument::Expression &&
                             ofValue(Given.getAsExpr());
          }))
    return true;
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return ofAlias(Array->getElementType());
  return !T->getPointeeType().isNull() && ofAlias(T->getPointeeType());
}

bool BuildVariation::ofLayout(QualType T) {
  const auto *Class = T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return ofAlias(T) || (Class && Class->hasDefinition() &&
                        (ofClass(T) || ofDeclaration(Class->getDefinition())));
}

bool BuildVariation::ofValue(const Expr *E) {
  auto Varies = [&](const Stmt *S) {
    auto NameVaries = [&](const auto *Use, const ValueDecl *Found) {
      return ofDeclaration(Found) || ofLookup(Use) ||
             isa<VarTemplateSpecializationDecl>(Found) ||
             Use->hasExplicitTemplateArgs() ||
             isa<ClassTemplateSpecializationDecl>(Found->getDeclContext()) ||
             ofQualifier(Use->getQualifier());
    };
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
      return NameVaries(Ref, Ref->getDecl());
    // A static member or a method has its value from the object's class.
    if (const auto *Member = dyn_cast<MemberExpr>(S))
      return !isa<FieldDecl>(Member->getMemberDecl()) &&
             (NameVaries(Member, Member->getMemberDecl()) ||
              ofType(Member->getBase()->IgnoreImpCasts()));
    // So may a function from the types of its arguments, as std::size() does.
    if (const auto *Site = dyn_cast<CallExpr>(S))
      return ofCallee(Site) ||
             llvm::any_of(Site->arguments(), [&](const Expr *Argument) {
               Argument = Argument->IgnoreImpCasts();
               return !Argument->getType()->isScalarType() && ofType(Argument);
             });
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      return ofValue(Default->getExpr());
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S))
      return Size->isArgumentType() ? ofLayout(Size->getArgumentType())
                                    : ofType(Size->getArgumentExpr());
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(S))
      return ofAlias(Cast->getTypeAsWritten());
    if (const auto *New = dyn_cast<CXXConstructExpr>(S))
      return Text.isProjectCode(New->getConstructor()->getLocation());
    return !isa<IntegerLiteral, FloatingLiteral, CharacterLiteral,
                StringLiteral, CXXBoolLiteralExpr, ParenExpr, ImplicitCastExpr,
                UnaryOperator, BinaryOperator, ConditionalOperator, FullExpr,
                MaterializeTemporaryExpr, ArraySubscriptExpr, InitListExpr>(
               S) ||
           (isa<InitListExpr>(S) && cast<Expr>(S)->getType()->isRecordType());
  };
  return E && (ofText(E->getSourceRange()) || anyNode(E, Varies));
}

bool BuildVariation::ofType(const DeclaratorDecl *D) {
  return ofSpelledType(D) || ofLayout(D->getType()) ||
         isa<ClassTemplateSpecializationDecl>(D->getDeclContext());
}

bool BuildVariation::ofType(const Expr *E) {
  E = E->IgnoreParens();
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  // The type of a cast or a call has lost the macro that spells it.
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
      Cast &&
      ofText(Cast->getTypeInfoAsWritten()->getTypeLoc().getSourceRange()))
    return true;
  if (const auto *Site = dyn_cast<CallExpr>(E))
    if (const FunctionDecl *F = Site->getDirectCallee();
        F && Text.isProjectCode(F->getLocation()) &&
        (otherDeclarationOf(F) || ofText(F->getReturnTypeSourceRange())))
      return true;
  const VarDecl *V = namedVariable(dyn_cast<DeclRefExpr>(E));
  // So has that of an element, and a member follows the class of its object.
  if ((Field || (isa<ArraySubscriptExpr, UnaryOperator>(E) && E->isLValue())) &&
      anyNode(E, [&](const Stmt *S) {
        const auto *Named =
            isa<DeclRefExpr>(S)
                ? dyn_cast<DeclaratorDecl>(cast<DeclRefExpr>(S)->getDecl())
            : isa<MemberExpr>(S)
                ? dyn_cast<DeclaratorDecl>(cast<MemberExpr>(S)->getMemberDecl())
                : nullptr;
        return Named && !Named->getType()->isArithmeticType() &&
               ofElementType(Named);
      }))
    return true;
  if (V && V->getType()->isArithmeticType() &&
      V->getType()->getContainedAutoType() && ofDeclaration(V))
    return true;
  return Field ? ofType(Field) : V ? ofType(V) : ofLayout(E->getType());
}

bool BuildVariation::ofElementType(const DeclaratorDecl *D) {
  if (!D->getTypeSourceInfo())
    return false;
  TypeLoc Element = D->getTypeSourceInfo()->getTypeLoc();
  while (Element.getNextTypeLoc())
    Element = Element.getNextTypeLoc();
  return ofText(Element.getSourceRange()) || ofAlias(Element.getType());
}

bool BuildVariation::ofKind(QualType T) {
  for (T = T.getNonReferenceType();
       !isa<ArrayType, RecordType>(T.getTypePtr());) {
    const auto *Alias = dyn_cast<TypedefType>(T.getTypePtr());
    const auto *Instance = dyn_cast<TemplateSpecializationType>(T.getTypePtr());
    QualType Next = T.getSingleStepDesugaredType(Context);
    if (isa<SubstTemplateTypeParmType>(T.getTypePtr()) ||
        (Alias &&
         (ofQualifier(Alias->getQualifier()) ||
          otherDeclarationOf(Alias->getDecl()) ||
          (!T->isArrayType() && ofText(Alias->getDecl()->getSourceRange())))) ||
        (Instance && Instance->isTypeAlias() && ofAlias(T)))
      return true;
    if (Next == T)
      return T->isPointerType() && ofKind(T->getPointeeType());
    T = Next;
  }
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && (ofClass(T) || (Text.isProjectCode(Class->getLocation()) &&
                                  hasSpecializations(Class)));
}

bool BuildVariation::ofMemberType(const FieldDecl *Array,
                                  const VarDecl *Object) {
  auto Spelled = Array->getTypeSourceInfo()->getTypeLoc().getAs<ArrayTypeLoc>();
  if (!Object || !Spelled ||
      !Object->getType()->getAs<TemplateSpecializationType>())
    return ofType(Array);
  return ofType(Object) || otherDeclarationOf(Array) ||
         ofText(Spelled.getSourceRange()) ||
         anyNode(Spelled.getSizeExpr(), [&](const Stmt *S) {
           return isa<DeclRefExpr>(S) && ofValue(cast<Expr>(S));
         });
}

bool BuildVariation::ofSpelledType(const DeclaratorDecl *D) {
  if (!D->getTypeSourceInfo())
    return false;
  TypeLoc Spelled = D->getTypeSourceInfo()->getTypeLoc();
  if (otherDeclarationOf(D) || ofText(Spelled.getSourceRange()))
    return true;
  for (; Spelled; Spelled = Spelled.getNextTypeLoc())
    if (auto Array = Spelled.getAs<ArrayTypeLoc>();
        Array &&
        (Array.getSizeExpr()
             ? ofValue(Array.getSizeExpr())
             : isa<VarDecl>(D) && !isa<ParmVarDecl>(D) &&
                   (ofText(D->getSourceRange()) ||
                    Text.text(Text.extent(D->getSourceRange())).contains('#'))))
      return true;
  return false;
}

} // namespace regfix
