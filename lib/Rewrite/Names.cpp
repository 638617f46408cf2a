//===- Names.cpp - What a rewrite must know of names ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Loops.h"
#include "regfix/Rewrite/BlockSize.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

namespace regfix {

bool hasEnumerator(const FunctionDecl *F, StringRef Text, const Program &P) {
  return llvm::any_of(P.body(F).ByName.lookup(""), [&](const Decl *D) {
    const auto *Enum = dyn_cast<EnumDecl>(D);
    return Enum && llvm::any_of(Enum->enumerators(), [&](const Decl *Item) {
             return mentions(Text, nameOf(cast<NamedDecl>(Item)));
           });
  });
}

static bool hasTemplateParameter(const FunctionDecl *F, StringRef Name) {
  const FunctionTemplateDecl *Template =
      writtenAs(F)->getDescribedFunctionTemplate();
  return Template &&
         llvm::any_of(*Template->getTemplateParameters(),
                      [&](const NamedDecl *D) { return nameOf(D) == Name; });
}

/// Whether the host may see another value for \p E than the device does.
static bool dependsOnSide(const Expr *E, Source &Text, unsigned Depth = 0) {
  constexpr unsigned MostDepth = 8;
  auto IsChosenBySide = [&](const Location &Use) {
    return llvm::any_of(
        Text.conditionsAt(Use.File, Use.Offset), [&](unsigned At) {
          return Text.text({Use.File, At, Text.lineEnd(Use.File, At)})
              .contains("__CUDA_ARCH");
        });
  };
  return Depth == MostDepth ||
         llvm::any_of(
             Text.wordsThroughMacros(Text.extent(E->getSourceRange())).keys(),
             [&](StringRef Word) {
               return Word.starts_with("__CUDA_ARCH") ||
                      llvm::any_of(
                          Text.definitionsOf(Word), [&](const Span &Body) {
                            return IsChosenBySide(
                                {.File = Body.File, .Offset = Body.Begin});
                          });
             }) ||
         anyVariable(E, [&](const VarDecl *V) {
           return (!V->isLocalVarDeclOrParm() &&
                   llvm::any_of(Text.spellingsOf(nameOf(V)), IsChosenBySide)) ||
                  (V->getInit() &&
                   dependsOnSide(V->getInit(), Text, Depth + 1));
         });
}

std::string Rewrite::constant(const Expr *E, uint64_t Value, bool Varies,
                              const FunctionDecl *In, const Stmt *At) {
  auto Literal = [&] {
    if (Varies)
      refuse(format("the size {0} is another in a build with other macros, and "
                    "cannot be named here",
                    Value));
    return std::to_string(Value);
  };
  auto Spelled = E ? C.Text.span(E->getSourceRange()) : std::nullopt;
  if (!Spelled || !E->isIntegerConstantExpr(C.AST) ||
      constantValue(E, C.AST) != static_cast<int64_t>(Value))
    return Literal();
  const SourceManager &SM = C.AST.getSourceManager();
  auto Precedes = [&](SourceLocation Loc) {
    return SM.isBeforeInTranslationUnit(SM.getSpellingLoc(Loc),
                                        SM.getExpansionLoc(At->getBeginLoc()));
  };
  Location Place = C.Text.locate(E->getBeginLoc());
  bool IsOwn = C.Text.extent(writtenAs(In)->getSourceRange())
                   .contains(Place.File, Place.Offset) ||
               C.Text.locate(In->getLocation()).onLineOf(Place);
  bool Differs = anyNode(E, [&](const Stmt *S) {
    const auto *Ref = dyn_cast<DeclRefExpr>(S);
    if (IsOwn)
      return false;
    if (Ref)
      return !C.P.isCompiledWith(Ref->getDecl()->getLocation(),
                                 At->getBeginLoc()) ||
             !Precedes(Ref->getDecl()->getLocation()) ||
             !Ref->getDecl()
                  ->getDeclContext()
                  ->getRedeclContext()
                  ->isTranslationUnit();
    return isa<SubstNonTypeTemplateParmExpr, UnaryExprOrTypeTraitExpr,
               ExplicitCastExpr>(S) ||
           (S->getBeginLoc().isMacroID() && !Precedes(S->getBeginLoc()));
  });
  // A name may be declared again on the way.
  for (const Source::Word &W : C.Text.words(*Spelled)) {
    auto IsNamed = [&](const VarDecl *V) { return nameOf(V) == W.Text; };
    Differs |= llvm::any_of(In->parameters(), IsNamed) ||
               (!IsOwn && (hasTemplateParameter(In, W.Text) ||
                           hasEnumerator(In, W.Text, C.P))) ||
               llvm::count_if(C.P.body(In).Locals, IsNamed) > IsOwn ||
               (!IsOwn && !In->getDeclContext()->isTranslationUnit() &&
                W.Kind == tok::raw_identifier && !C.Text.isMacro(W.Text));
  }
  if (Differs || C.Text.mayChangeMeaning(*Spelled) ||
      (Varies && !IsOwn && dependsOnSide(E, C.Text)))
    return Literal();
  anyNode(E, [&](const Stmt *S) {
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
      intend(Ref->getDecl());
    return false;
  });
  return operand(E);
}

void Rewrite::intend(const NamedDecl *D) {
  Result.Intended.insert(placeOfDeclaration(D, C.Text));
}

void Rewrite::supersede(const NamedDecl *D) {
  Result.Superseded.insert(placeOfDeclaration(D, C.Text));
}

void Rewrite::require(const Assumptions &Assumed) {
  for (const FunctionDecl *F : Assumed.AllCallersOf)
    requireAllCallers(F);
  for (const VarDecl *V : Assumed.AllUsesOf)
    close(V);
}

static std::string unseenUseReason(const NamedDecl *D, const Location &Place) {
  return format("'{0}' also stands at {1}, in code that was skipped or could "
                "not be analysed",
                nameOf(D), Place.brief());
}

void Rewrite::requireAllUsesSeen(const NamedDecl *D, PlaceTest Harmless) {
  const auto *V = dyn_cast<VarDecl>(D);
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (auto Place =
          F ? C.P.unseenCall(F)
            : C.P.unseenUse(nameOf(D), V ? ownerOf(V) : nullptr, Harmless))
    refuseUnproved(unseenUseReason(D, *Place));
}

void Rewrite::requireUsesSeenBeyond(ElementUse Allowed, const VarDecl *V) {
  if (auto Place = unseenUseBeyond(Allowed, V, C.P))
    refuseUnproved(unseenUseReason(V, *Place));
}

void Rewrite::requireNoEscape(const VarDecl *V) {
  for (const Uses::Event &Escape :
       ArrayRef(usesOf(V, C.P).Escapes).take_front())
    refuseUnproved(format("'{0}' {1} ({2})", nameOf(V), Escape.How,
                          placeInProject(Escape, V, C.P).brief()));
}

void Rewrite::requireAnyAddressSpace(const VarDecl *V) {
  const Program &P = C.P;
  const Uses &U = usesOf(V, P);
  auto AsksForSpace = [&](const Call &Site) {
    StringRef Name = libraryName(Site.Callee, P);
    return (Name.starts_with("__cvta_") ||
            llvm::is_contained({"__isLocal", "__isShared", "__isGlobal",
                                "__isConstant", "__isGridConstant"},
                               Name)) &&
           !C.Text.isInHelper(C.Text.locate(Site.E->getBeginLoc()));
  };
  if (llvm::any_of(U.Calls, AsksForSpace) ||
      (!U.Escapes.empty() &&
       llvm::any_of(P.reachableFrom(ownerOf(V)), [&](const FunctionDecl *F) {
         return P.isOwn(F) && llvm::any_of(P.body(F).Calls, AsksForSpace);
       })))
    refuse("the code asks which kind of memory it is in");
}

void Rewrite::requireIntact(const FunctionDecl *F) {
  if (C.P.body(F).HasErrors)
    refuse(format("not all of '{0}' could be parsed", nameOf(F)));
}

void Rewrite::requireSameClass(QualType T) {
  if (C.P.variation().ofClass(T))
    refuseUnproved(
        format("another build declares '{0}' differently",
               C.AST.getBaseElementType(T).getUnqualifiedType().getAsString(
                   C.AST.getPrintingPolicy())));
}

bool Rewrite::isCudaOnly(const FunctionDecl *F) const {
  F = writtenAs(F);
  Location Name = C.Text.locate(F->getLocation());
  // As in `#ifdef __CUDACC__ / #define HD __host__ __device__ / #else`.
  const auto *Device = F->getAttr<CUDADeviceAttr>();
  if (!Device || Device->getLocation().isInvalid())
    return true;
  Span Marker = C.Text.extent(Device->getRange());
  llvm::StringSet<> Words = C.Text.wordsThroughMacros(Marker);
  return !C.Text.isMacro("__device__") &&
         llvm::none_of(Words.keys(),
                       [&](StringRef W) {
                         return C.P.skipped().redefines(W) ||
                                C.P.skipped().isOnCommandLine(W);
                       }) &&
         (Marker.File != Name.File ||
          C.Text.conditionsAt(Name.File, Marker.Begin) ==
              C.Text.conditionsAt(Name.File, Name.Offset));
}

void Rewrite::requireCudaOnly(const FunctionDecl *F) {
  if (!isCudaOnly(F))
    refuse(
        format("'{0}' is written for compilers without CUDA too", nameOf(F)));
}

void Rewrite::requireAllCallers(const FunctionDecl *F) {
  if (C.P.hasHiddenCallers(F))
    refuse(format(isKernel(F) ? "'{0}' is used other than in a direct launch"
                              : "'{0}' is virtual or has its address taken",
                  nameOf(F)));
  requireAllUsesSeen(F);
  close(F);
}

void Rewrite::close(const NamedDecl *D, HarmlessUses Harmless) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  const NamedDecl *Spelled = F && selectingClass(F) ? selectingClass(F) : D;
  if (D->hasAttr<WeakAttr>())
    refuse(format("'{0}' is weak, so another file may replace it", nameOf(D)));
  Result.Closed.insert(
      {usrOf(D, C.P), nameOf(Spelled), C.Text.locate(D->getLocation()).File,
       D->isExternallyVisible() && !(F && F->isInlined()) &&
           (!F || !F->isTemplateInstantiation() || isKernel(F) ||
            runsOnHost(F) || C.Traits.Relocatable),
       Harmless, /*IsMerged=*/F && F->isTemplateInstantiation(),
       /*IsVariable=*/!F});
}

void Rewrite::closeLibraryFunction(StringRef Name, HarmlessUses Harmless) {
  Result.Closed.insert(
      {Name.str(), Name.str(), "", /*Linkable=*/true, Harmless});
}

void Rewrite::claim(const FunctionDecl *F) {
  if (F)
    Result.Claims.push_back(C.Text.extent(writtenAs(F)->getSourceRange()));
}

StringRef Rewrite::maybeUnused(const std::string &File) const {
  if (llvm::all_of(C.Text.conditionalDirectives(File), [&](auto Directive) {
        Location Inside{.File = File, .Offset = Directive.first + 1};
        return C.P.skipped().isCompiledWith(Inside, {}) ||
               C.Text.isInHelper(Inside);
      }))
    return "";
  return C.AST.getLangOpts().CPlusPlus17 ? "[[maybe_unused]] "
                                         : "__attribute__((unused)) ";
}

std::string Rewrite::freshName(StringRef Wanted, const FunctionDecl *Scope) {
  auto IsTaken = [&](const std::string &Name) {
    if (C.isDefined(Name))
      return true;
    if (!Scope)
      return !C.Text.spellingsOf(Name).empty() ||
             !C.AST.getTranslationUnitDecl()
                  ->lookup(&C.AST.Idents.get(Name))
                  .empty();
    return !C.Text
                .spellingsOf(Name,
                             C.Text.extent(writtenAs(Scope)->getSourceRange()))
                .empty();
  };
  std::string Name = Wanted.str();
  for (unsigned Number = 2; IsTaken(Name); ++Number)
    Name = format("{0}{1}", Wanted, Number);
  return Name;
}

} // namespace regfix
