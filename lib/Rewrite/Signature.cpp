//===- Signature.cpp - Edits to function declarations ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/Signature.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Rewrite/BlockSize.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

namespace regfix {

void requireNoSpecializations(const FunctionDecl *F, Rewrite &R) {
  auto IsExplicit = [](const FunctionDecl *Instance) {
    return isTemplateExplicitInstantiationOrSpecialization(
               Instance->getTemplateSpecializationKind()) &&
           (Instance->getPrimaryTemplate() ||
            Instance->getTemplateSpecializationKind() ==
                TSK_ExplicitSpecialization);
  };
  const FunctionTemplateDecl *Template = F->getPrimaryTemplate();
  if (IsExplicit(F) ||
      (Template && llvm::any_of(Template->specializations(), IsExplicit)))
    R.refuse(
        format("'{0}' is explicitly specialized or instantiated", nameOf(F)));
}

static std::vector<const NamedDecl *> overloadsOf(const FunctionDecl *F) {
  const Decl *Own = F->getPrimaryTemplate()
                        ? static_cast<const Decl *>(F->getPrimaryTemplate())
                        : F;
  std::vector<const NamedDecl *> Others;
  for (const NamedDecl *Other :
       F->getDeclContext()->getRedeclContext()->lookup(F->getDeclName()))
    if (!declaresSameEntity(Other->getUnderlyingDecl(), Own))
      Others.push_back(Other->getUnderlyingDecl());
  return Others;
}

bool isOverloaded(const FunctionDecl *F) { return !overloadsOf(F).empty(); }

/// Whether a call could go over from \p F to \p Overload, or back.
static bool competesWith(const NamedDecl *Overload, const FunctionDecl *F,
                         ParameterChange How, const Program &P) {
  const auto *Other = dyn_cast<FunctionDecl>(Overload);
  if (!Other || Other->isVariadic() || How == ParameterChange::Any)
    return true;
  bool TakesSameCount = Other->getMostRecentDecl()->getMinRequiredArguments() <=
                            F->getNumParams() &&
                        F->getMostRecentDecl()->getMinRequiredArguments() <=
                            Other->getNumParams();
  if (How == ParameterChange::TypeOnly)
    return TakesSameCount;
  // Only a class's constructor could take the new struct, and only a list in
  // braces could become one.
  return TakesSameCount ||
         llvm::any_of(
             Other->parameters(),
             [](const ParmVarDecl *V) {
               const auto *Class =
                   V->getType().getNonReferenceType()->getAsCXXRecordDecl();
               return Class &&
                      !(Class->hasDefinition() && Class->isAggregate());
             }) ||
         llvm::any_of(P.callsTo(Other), [&](const Call &Site) {
           return llvm::any_of(Site.arguments(), [&](const Expr *Argument) {
             return P.source()
                 .text(P.source().extent(Argument->getSourceRange()))
                 .starts_with("{");
           });
         });
}

/// Whether other arguments may make a template call \p F in place of a function
/// of the same name in another class or namespace, or the other way round.
static bool hasNamesakeInTemplate(const FunctionDecl *F, const Program &P) {
  auto IsCalledInTemplate = [&](const FunctionDecl *Callee) {
    return llvm::any_of(P.callsTo(Callee), [](const Call &Site) {
      return Site.Caller && Site.Caller->isTemplateInstantiation();
    });
  };
  return !isKernel(F) &&
         llvm::any_of(P.functions(), [&](const FunctionDecl *Other) {
           return Other->getDeclName() == F->getDeclName() &&
                  !writtenAs(Other)->getDeclContext()->Equals(
                      writtenAs(F)->getDeclContext()) &&
                  (IsCalledInTemplate(F) || IsCalledInTemplate(Other));
         });
}

void requireChangeableSignature(const FunctionDecl *F, Rewrite &R,
                                ParameterChange How) {
  if (!F->getIdentifier() || F->isVariadic())
    return R.refuse(format("'{0}' is a lambda, an operator, a constructor or "
                           "variadic",
                           nameOf(F)));
  R.requireAllCallers(F);
  if (isKernel(F))
    requireNoOtherRoute(F, R);
  // The program may have sized the stack for so many of its levels.
  if (How != ParameterChange::TypeOnly && R.C.P.isRecursive(F))
    R.refuse(format("'{0}' is recursive, and each level may need more stack",
                    nameOf(F)));
  if (llvm::any_of(overloadsOf(F), [&](const NamedDecl *Other) {
        return competesWith(Other, F, How, R.C.P);
      }))
    R.refuse(format("'{0}' is overloaded", nameOf(F)));
  // These say that it reads no memory, or name a parameter by its position.
  auto Spells = [&](StringRef Wanted) {
    return hasSpecifier(
        F, R.C.Text, [&](StringRef Word) { return Word.trim('_') == Wanted; });
  };
  if (((Spells("attribute") || Spells("gnu")) && Spells("const")) ||
      llvm::any_of(F->getMostRecentDecl()->attrs(),
                   llvm::IsaPred<ConstAttr, NonNullAttr, AllocSizeAttr,
                                 AllocAlignAttr, FormatAttr>))
    R.refuse(format("an attribute of '{0}' describes its present parameters",
                    nameOf(F)));
  requireNoSpecializations(F, R);
  R.requireIntact(F);
  if (!R.C.P.skipped().regions().empty() && hasNamesakeInTemplate(F, R.C.P))
    R.refuse(format("in a template, another build may call another '{0}'",
                    nameOf(F)));
  // A call in a template has to mean this function in every instantiation.
  for (const Call &Site : R.C.P.callsTo(F)) {
    if (const auto *Made = dyn_cast<CallExpr>(Site.E);
        Made && R.C.P.variation().ofCallee(Made))
      R.refuse(format("another build calls something else in place of '{0}'",
                      nameOf(F)));
    if (!Site.Caller)
      continue;
    for (const FunctionDecl *Sibling : R.C.P.instantiations(Site.Caller))
      for (const Call &Other : R.C.P.body(Sibling).Calls)
        if (Other.E->getSourceRange() == Site.E->getSourceRange() &&
            isa<CallExpr>(Other.E) && nameOf(Other.Callee) == nameOf(F) &&
            writtenAs(Other.Callee)->getLocation() !=
                writtenAs(F)->getLocation())
          R.refuse(format("a call of '{0}' in a template also selects another "
                          "function",
                          nameOf(F)));
  }
}

Span parameterSpan(const ParmVarDecl *Parameter, Rewrite &R) {
  SourceLocation End = Parameter->DeclaratorDecl::getSourceRange().getEnd();
  Span Whole = R.span({Parameter->getBeginLoc(), End});
  if (R.refused())
    return Whole;
  // Clang's range may leave out qualifiers at either end.
  ArrayRef<Source::Word> Before = R.C.Text.words({Whole.File, 0, Whole.Begin});
  for (; !Before.empty() && Before.back().Kind == tok::raw_identifier;
       Before = Before.drop_back())
    Whole.Begin = Before.back().Offset;
  Source::Word After;
  while ((After = R.C.Text.wordAt(Whole.File, Whole.End)).Kind ==
         tok::raw_identifier)
    Whole.End = After.end();
  if (Before.empty() || !llvm::is_contained({"(", ","}, Before.back().Text) ||
      !llvm::is_contained({")", ",", "="}, After.Text) ||
      (Parameter->getIdentifier() && Parameter->getLocation().isMacroID()))
    R.refuse(format("the parameter '{0}' is spelled with a macro or an "
                    "attribute",
                    nameOf(Parameter)));
  return Whole;
}

/// Edits the specifiers that stand between the start of \p F and its name.
static void makeForceinline(const FunctionDecl *F, Rewrite &R) {
  Source &Text = R.C.Text;
  Span Name = R.span(F->getLocation());
  if (R.refused())
    return;
  Span Head{Name.File, Text.extent(F->getInnerLocStart()).Begin, Name.Begin};
  std::optional<Span> Device, Inline, NoInline;
  for (const Source::Word &W : Text.words(Head)) {
    Span Here{Head.File, W.Offset, W.end()};
    if (W.Text == "__device__" || (W.Text == "__host__" && Device))
      Device = Here;
    else if (llvm::is_contained({"inline", "__inline__", "__inline"}, W.Text))
      Inline = Here;
    else if (W.Text == "__noinline__")
      NoInline = Here;
  }
  const auto *Kept = F->getAttr<NoInlineAttr>();
  if (Kept && !Kept->isInherited() && !NoInline)
    return R.refuse(format("'{0}' is kept out of line through a macro or an "
                           "attribute",
                           nameOf(F)));
  if (F->isInlineSpecified() && !Inline)
    return R.refuse("its 'inline' is spelled in a macro");
  if (NoInline && Inline)
    R.remove(*Inline);
  if (NoInline || Inline)
    R.replace(NoInline ? *NoInline : *Inline, "__forceinline__");
  else if (Device)
    R.insertAfter(*Device, " __forceinline__");
  else
    R.insertBefore(Head, "__forceinline__ ");
}

void addForceinline(const FunctionDecl *F, Rewrite &R) {
  const Program &P = R.C.P;
  if (P.isRecursive(F))
    R.refuse(format("'{0}' is recursive", nameOf(F)));
  if (P.hasHiddenCallers(F) || isLambdaCallOperator(F))
    R.refuse(format("'{0}' is virtual, a lambda, or has its address taken",
                    nameOf(F)));
  R.requireIntact(F);
  R.requireCudaOnly(F);
  if (!F->isInlined() && hasSpecifier(F, R.C.Text, [&](StringRef Word) {
        return Word == "inline" || Word == "__forceinline__";
      }))
    R.refuse(format("another build declares '{0}' inline already", nameOf(F)));
  // An inline function leaves no symbol for other files to link to.
  if (!F->isInlined()) {
    R.requireAllUsesSeen(F);
    R.close(F);
    if (F->isExternallyVisible() && (runsOnHost(F) || R.C.Traits.Relocatable))
      R.guard(
          format("a call of '{0}' from another file fails to link", nameOf(F)));
  }
  for (const FunctionDecl *Declared : writtenAs(F)->redecls()) {
    bool IsDefinition = Declared->isThisDeclarationADefinition();
    if (!F->isInlined() && (runsOnHost(F) || R.C.Traits.Relocatable) &&
        F->isExternallyVisible() && !F->isTemplateInstantiation() &&
        R.C.Text.locate(Declared->getLocation()).File !=
            R.C.Text.locate(F->getLocation()).File)
      R.refuse(format("a header offers '{0}' to other files", nameOf(F)));
    if (IsDefinition || Declared->hasAttr<NoInlineAttr>())
      makeForceinline(Declared, R);
  }
}

void addAttribute(const FunctionDecl *F, StringRef Attribute, Rewrite &R) {
  const FunctionDecl *Written = writtenAs(F);
  R.step(F->getLocation(), F);
  R.requireIntact(F);
  // They would inherit it.
  requireNoSpecializations(F, R);
  R.insertBefore(R.span(Written->getQualifier()
                            ? Written->getQualifierLoc().getBeginLoc()
                            : Written->getLocation()),
                 Attribute.str() + " ");
}

void requireIncludeGuard(const Span &Place, Rewrite &R) {
  Source &Text = R.C.Text;
  const SourceManager &SM = R.C.AST.getSourceManager();
  // A file that defines a function can be included only once as it is.
  if (!SM.isInMainFile(Text.sourceLocation(Place.File, Place.Begin)) &&
      Text.conditionsAt(Place.File, Place.Begin).empty() &&
      Text.spellingsOf("once", {Place.File, 0, Place.Begin}).empty() &&
      llvm::none_of(R.C.P.functions(), [&](const FunctionDecl *F) {
        return Text.locate(F->getLocation()).File == Place.File;
      }))
    R.refuse("its header has no include guard, which a new definition needs");
}

bool hasSpecifier(const FunctionDecl *F, Source &Text,
                  llvm::function_ref<bool(StringRef)> Matches) {
  return llvm::any_of(
      writtenAs(F)->redecls(), [&](const FunctionDecl *Declared) {
        // Clang's range leaves out a first macro that is empty in this build.
        Span Head =
            Text.extent({Declared->getBeginLoc(), Declared->getLocation()});
        Head.Begin =
            extentIn(Declared->getLexicalDeclContext(), Declared, Text).Begin;
        llvm::StringSet<> Words = Text.wordsThroughMacros(Head);
        return llvm::any_of(Words.keys(), Matches);
      });
}

bool hasRegisterLimit(const FunctionDecl *Kernel, Source &Text) {
  return Kernel->hasAttr<CUDALaunchBoundsAttr>() ||
         hasSpecifier(Kernel, Text, [](StringRef Word) {
           return Word == "__maxnreg__" || Word == "__launch_bounds__";
         });
}

} // namespace regfix
