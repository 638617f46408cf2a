//===- FastKernel.cpp - Puts a fast kernel beside the original ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __global__ void k(int *p) { ... }
//   ->  template <int kMaxThreads> __device__ void k_body(int *p) { ... }
//       __global__ void k(int *p) { k_body<0>(p); }
//       __global__ void __launch_bounds__(k_fast_threads) k_regfix_fast(int *p)
//       { k_body<k_fast_threads>(p); }

#include "regfix/Analysis/Constructs.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/NvccFaults.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace regfix {
namespace {

/// A declaration of a kernel, up to the end of its parameters.
struct Head {
  /// Makes \p R refuse unless it knows every word.
  Head(const FunctionDecl *F, Rewrite &R);

  Span Whole;
  /// `template <int N> static __global__ void `, and `(int *p)`.
  StringRef BeforeName, AfterName;
  /// `int N`.
  StringRef TemplateParameters;
  bool IsStatic = false, HasBounds = false;
};

} // namespace

Head::Head(const FunctionDecl *F, Rewrite &R) {
  Source &Text = R.C.Text;
  Rewrite Probe(R.C, "");
  Whole = Probe.declaration(F->getEnclosingNamespaceContext(), F);
  Span Name = R.span(F->getLocation());
  FunctionTypeLoc Type = F->getFunctionTypeLoc();
  const auto *Linkage = dyn_cast<LinkageSpecDecl>(F->getLexicalDeclContext());
  bool IsPlain = Type && F->getLocation().isFileID() &&
                 Type.getRParenLoc().isFileID() && Whole.File == Name.File &&
                 (Linkage ? !Linkage->hasBraces()
                          : F->getLexicalDeclContext()->isFileContext());
  if (IsPlain && !R.refused()) {
    Whole.End = R.span(Type.getRParenLoc()).End;
    BeforeName = Text.text({Whole.File, Whole.Begin, Name.Begin});
    AfterName = Text.text({Whole.File, Name.End, Whole.End});
    Span Specifiers{Whole.File, Whole.Begin, Name.Begin};
    if (const auto *Template = F->getDescribedFunctionTemplate()) {
      const TemplateParameterList *List = Template->getTemplateParameters();
      Span Open = R.span(List->getLAngleLoc()),
           Close = R.span(List->getRAngleLoc());
      TemplateParameters = Text.text({Whole.File, Open.End, Close.Begin});
      Specifiers.Begin = Close.End;
    }
    int Depth = 0;
    for (const Source::Word &W : Text.words(Specifiers)) {
      Depth += W.Kind == tok::l_paren;
      IsPlain &=
          Depth != 0 ||
          llvm::is_contained({"static", "inline", "extern", "\"C\"", "void",
                              "__global__", "__launch_bounds__", "__maxnreg__"},
                             W.Text);
      Depth -= W.Kind == tok::r_paren;
      IsStatic |= W.Text == "static";
      HasBounds |= W.Text == "__launch_bounds__" || W.Text == "__maxnreg__";
    }
    for (const Source::Word &W :
         Text.words({Whole.File, Name.End, Whole.End})) {
      llvm::StringSet<> Behind =
          Text.wordsThroughMacros({Whole.File, W.Offset, W.end()});
      IsPlain &=
          !Text.isMacro(W.Text) ||
          (!Behind.contains(",") && !Behind.contains("__grid_constant__"));
    }
    IsPlain &=
        !Probe.refused() && !Text.text(Whole).contains('#') &&
        Text.startsLine(Whole.File, Whole.Begin) &&
        llvm::is_contained({"{", ";"}, Text.wordAt(Whole.File, Whole.End).Text);
  }
  if (!IsPlain)
    R.refuse(
        format("'{0}' is declared with a macro, an attribute or a directive "
               "that a second kernel cannot repeat",
               nameOf(F)));
}

/// Whether no code could tell two copies of the static \p V from one.
static bool mayExistTwice(const VarDecl *V, const Program &P) {
  return V->getType().isConstant(P.context()) &&
         (!P.isOwn(V) ||
          (usesOf(V, P).isConstant() && !usesOf(V, P).IdentityMatters));
}

bool reachesStaticOfTemplate(const FunctionDecl *F, const Program &P) {
  auto IsForEachInstance = [&](const VarDecl *V) {
    return V->hasGlobalStorage() &&
           // Only the copies of a device function can meet in one block.
           (!V->hasAttr<CUDASharedAttr>() ||
            (!isKernel(F) && !V->hasExternalStorage() &&
             !P.source().isInHelper(P.source().locate(V->getLocation())))) &&
           (isa<VarTemplateSpecializationDecl>(V) ||
            (ownerOf(V) && ownerOf(V)->isTemplateInstantiation())) &&
           !mayExistTwice(V, P);
  };
  return llvm::any_of(P.reachableFrom(F), [&](const FunctionDecl *Callee) {
    return anyVariable(Callee->getBody(), IsForEachInstance);
  });
}

/// Whether \p F may hand a type of its own to a template that has a static
/// variable or an address for each type. Each copy of \p F has its own types.
static bool mayInstantiateStatic(const FunctionDecl *F, const Program &P) {
  auto TakesAddressOfInstance = [&](const FunctionDecl *Callee) {
    return P.isOwn(Callee) && anyNode(Callee->getBody(), [&](const Stmt *S) {
             const auto *Ref = dyn_cast<DeclRefExpr>(S);
             const FunctionDecl *Named =
                 Ref ? Ref->getDecl()->getAsFunction() : nullptr;
             return Named && Named->isTemplateInstantiation() &&
                    P.hasHiddenCallers(representative(Named));
           });
  };
  return (llvm::any_of(F->decls(), llvm::IsaPred<TagDecl>) ||
          anyNode(F->getBody(), llvm::IsaPred<LambdaExpr>)) &&
         (reachesStaticOfTemplate(F, P) ||
          llvm::any_of(P.reachableFrom(F), TakesAddressOfInstance));
}

/// A template has its static variables once for each instantiation.
static void requireCopyableBody(const FunctionDecl *F, Rewrite &R) {
  const Program &P = R.C.P;
  for (const FunctionDecl *Instance : P.instantiations(F))
    R.requireIntact(Instance);
  Span Body = P.extentOf(F);
  auto IsOnePerFunction = [&](const VarDecl *V) {
    return V->hasAttr<CUDASharedAttr>()
               ? !isKernel(F) && !V->hasExternalStorage()
               : V->isStaticLocal() && !mayExistTwice(V, P);
  };
  if (llvm::any_of(P.functions(),
                   [&](const FunctionDecl *Inner) {
                     if (llvm::none_of(P.body(Inner).Locals, IsOnePerFunction))
                       return false;
                     Location At = R.C.Text.locate(Inner->getLocation());
                     return Body.contains(At.File, At.Offset);
                   }) ||
      P.skipped().naming("static", &Body) ||
      llvm::any_of(P.instantiations(F), [&](const FunctionDecl *Instance) {
        return mayInstantiateStatic(Instance, P);
      }))
    R.refuse(format("'{0}' has a static variable, which would exist twice",
                    nameOf(F)));
  if (!F->isTemplateInstantiation() && mayFindLaterOperator(F, P))
    R.refuse(format("an operator that '{0}' could use is declared further down",
                    nameOf(F)));
  if (usesOwnName(F, P))
    R.refuse(format("'{0}' uses its own name", nameOf(F)));
  // In a template, `.get<` would need the word `template`.
  auto NamesMemberTemplate = [&](const Span &Within) {
    ArrayRef<Source::Word> All = R.C.Text.words(Within);
    for (size_t I = 2; I < All.size(); ++I)
      if (All[I].Kind == tok::less &&
          llvm::is_contained({tok::period, tok::arrow}, All[I - 2].Kind) &&
          All[I].Offset == All[I - 1].end())
        return true;
    return false;
  };
  for (const SkippedCode::Region &Skipped : P.skipped().regionsIn(Body))
    if (NamesMemberTemplate(Skipped.Text) ||
        llvm::any_of(Skipped.Words.keys(), [&](StringRef Word) {
          return llvm::any_of(R.C.Text.definitionsOf(Word),
                              NamesMemberTemplate);
        }))
      R.refuse(format("skipped code in '{0}' may not compile in a template",
                      nameOf(F)));
  // There, nvcc also wants `typename` for a member of any deduced type.
  R.refuseFor(P.skipped().naming("decltype", &Body),
              "skipped code may not compile in a template");
  R.refuseFor(P.skipped().naming(nameOf(F), &Body),
              format("another build makes '{0}' call itself", nameOf(F)));
  // The type of an argument may lead a call to another namespace.
  auto IsNamesake = [&](const FunctionDecl *Other) {
    return Other->getDeclName() == F->getDeclName() &&
           !isa<CXXMethodDecl>(Other) && !isa<CXXMethodDecl>(F) &&
           !declaresSameEntity(writtenAs(Other), writtenAs(F));
  };
  if (isOverloaded(F) || P.variation().otherDeclarationOf(F) ||
      llvm::any_of(P.functions(), IsNamesake) ||
      llvm::any_of(P.templates(), IsNamesake))
    R.refuse(
        format("'{0}' is overloaded, or another build declares it differently",
               nameOf(F)));
  R.assume(format(
      isKernel(F) ? "no static variable is later added to '{0}'"
                  : "no static variable or overload is later added to '{0}'",
      nameOf(F)));
}

std::string blockLimitIn(const FunctionDecl *F, Rewrite &R) {
  return R.freshName("kMaxThreads", F);
}

/// A call cannot always spell the template arguments of \p F, so it passes the
/// limit as the type of one more argument.
static bool takesLimitByTag(const FunctionDecl *F) {
  return isa<CXXMethodDecl>(F) || F->getPrimaryTemplate();
}

static void addLimitTag(const FunctionDecl *F, Rewrite &R) {
  const FunctionDecl *Written = writtenAs(F);
  const auto *Template = Written->getDescribedFunctionTemplate();
  const auto *Method = dyn_cast<CXXMethodDecl>(Written);
  FunctionTypeLoc Type = Written->getFunctionTypeLoc();
  if (!Type || Written->getPreviousDecl() ||
      Written->getMostRecentDecl() != Written || Written->isVariadic() ||
      Written->getFriendObjectKind() ||
      (Written->param_empty() &&
       R.C.Text.wordAt(R.span(Type.getLParenLoc()).File,
                       R.span(Type.getLParenLoc()).End)
               .Text != ")") ||
      (Template && (Template->isAbbreviated() ||
                    Template->getTemplateParameters()->hasParameterPack())) ||
      llvm::any_of(Written->parameters(),
                   [](auto *V) { return V->isParameterPack(); }) ||
      (Method && (Method->isVirtual() || Method->getParent()->isLocalClass())))
    return R.refuse(
        format("the block size cannot be passed down to '{0}'", nameOf(F)));
  requireNoSpecializations(F, R);
  std::string Limit = blockLimitIn(F, R);
  if (Template)
    R.insertBefore(R.span(Template->getTemplateParameters()->getRAngleLoc()),
                   format(", int {0} = 0", Limit));
  else
    R.insertLinesInPlace(
        R.declaration(Written->getLexicalDeclContext(), Written),
        format("template <int {0} = 0>", Limit), -1);
  R.insertBefore(R.span(Type.getRParenLoc()),
                 format("{0}BlockLimit<{1}> = {2}",
                        Written->param_empty() ? "" : ", ", Limit, "{}"));
  R.needHelper({"BlockLimit"}, F);
}

void addBlockLimit(const FunctionDecl *F, Rewrite &R) {
  const Program &P = R.C.P;
  R.stepForAll(F->getLocation(), F);
  for (const FunctionDecl *Instance : P.instantiations(F)) {
    if (!F->getIdentifier() || F->isExternC() || !P.isOwn(F) ||
        F->getTemplateSpecializationKind() == TSK_ExplicitSpecialization ||
        P.hasHiddenCallers(Instance) || P.isRecursive(Instance))
      return R.refuse(
          format("the block size cannot be passed down to '{0}'", nameOf(F)));
  }
  requireCopyableBody(F, R);
  // A template leaves no symbol for other files to link to.
  if (F->isExternallyVisible() && !F->isInlined() &&
      !F->isTemplateInstantiation())
    R.requireAllCallers(F);
  R.requireAllUsesSeen(F, [&](const Location &Use) {
    return R.C.Text.wordAt(Use.File, Use.Offset + nameOf(F).size()).Kind ==
               tok::l_paren ||
           (F->getPrimaryTemplate() &&
            R.C.Text.wordAt(Use.File, Use.Offset + nameOf(F).size()).Kind ==
                tok::less);
  });
  if (!P.isCompiledWith(F->getFirstDecl()->getLocation(), F->getLocation()))
    R.refuse(format("another build declares '{0}' differently", nameOf(F)));
  if (takesLimitByTag(F))
    return addLimitTag(F, R);
  for (const FunctionDecl *Declared : F->redecls()) {
    R.span(Declared->getLocation());
    if (!Declared->getLexicalDeclContext()->isFileContext())
      R.refuse(format("'{0}' is declared in a function or a class", nameOf(F)));
    R.insertLinesInPlace(
        R.declaration(Declared->getEnclosingNamespaceContext(), Declared),
        format("template <int {0}{1}>", blockLimitIn(F, R),
               Declared->isFirstDecl() ? " = 0" : ""),
        -1);
  }
}

/// Whether the text of \p Site calls the same written function in every
/// instantiation of its caller, also in those that only other builds have.
static bool hasFixedCallee(const Call &Site) {
  if (!Site.Caller->isTemplateInstantiation())
    return true;
  const auto *Made = cast<CallExpr>(Site.E);
  return anyNode(writtenAs(Site.Caller)->getBody(), [&](const Stmt *S) {
    const auto *Written = dyn_cast<CallExpr>(S);
    if (!Written || Written->getRParenLoc() != Made->getRParenLoc())
      return false;
    const Expr *Callee = Written->getCallee()->IgnoreImplicit();
    if (const auto *Lookup = dyn_cast<OverloadExpr>(Callee))
      return Lookup->getNumDecls() == 1;
    return isa<DeclRefExpr, MemberExpr>(Callee);
  });
}

bool canPassBlockLimit(const Call &Site, const Program &P) {
  const auto *Made = dyn_cast<CallExpr>(Site.E);
  if (!Made || !Site.Caller || Made->getRParenLoc().isMacroID())
    return false;
  const Expr *Callee = Made->getCallee()->IgnoreImplicit();
  return isa<DeclRefExpr, MemberExpr>(Callee) &&
         Callee->getExprLoc().isFileID() && hasFixedCallee(Site) &&
         !P.variation().ofCallee(Made) &&
         !(takesLimitByTag(Site.Callee) &&
           llvm::any_of(Made->arguments(), llvm::IsaPred<CXXDefaultArgExpr>));
}

void passBlockLimit(const Call &Site, StringRef Limit, Rewrite &R) {
  const auto *Made = cast<CallExpr>(Site.E);
  const Expr *Callee = Made->getCallee()->IgnoreImplicit();
  const auto *Ref = dyn_cast<DeclRefExpr>(Callee);
  SourceLocation Name = Ref ? Ref->getLocation() : Callee->getExprLoc();
  R.stepForAll(Name, Site.Caller);
  if (takesLimitByTag(Site.Callee))
    R.insertBefore(
        R.span(Made->getRParenLoc()),
        format("{0}BlockLimit<{1}>()", Made->getNumArgs() ? ", " : "", Limit),
        1);
  else
    R.insertAfter(R.span(Name), format("<{0}>", Limit), -1);
}

unsigned fastKernelDynamicShared(const FunctionDecl *Kernel, const Program &P) {
  constexpr unsigned Likely = 16 * 1024;
  std::vector<Call> Launches = launchesOf(Kernel, P);
  unsigned Most = Launches.empty() && usesDynamicShared(Kernel, P) ? Likely : 0;
  for (const Call &Launch : Launches)
    Most = std::max(Most, dynamicSharedBytes(Launch, P).value_or(Likely));
  return Most;
}

/// The parameters of the body. It takes the kernel's objects by reference, so
/// that none is copied.
static std::string bodyParameters(const FunctionDecl *Kernel, const Head &Own,
                                  Rewrite &R) {
  std::string List = Own.AfterName.str();
  size_t Start = Own.Whole.End - List.size();
  llvm::StringSet<> Words = R.C.Text.wordsThroughMacros(R.C.P.extentOf(Kernel));
  for (const ParmVarDecl *V : llvm::reverse(writtenAs(Kernel)->parameters())) {
    if (!V->getIdentifier() || V->isParameterPack() ||
        V->getLocation().isMacroID()) {
      R.refuse(
          format("a parameter of '{0}' has no plain name", nameOf(Kernel)));
      return "";
    }
    bool MayBeObject =
        V->getType()->isRecordType() || (V->getType()->isDependentType() &&
                                         !V->getOriginalType()->isArrayType() &&
                                         !V->getType()->isPointerType());
    if (MayBeObject && V->hasDefaultArg())
      R.refuse(format("the parameter '{0}' has a default", nameOf(V)));
    if (MayBeObject &&
        llvm::any_of(ArrayRef<StringRef>{"decltype", "typeof", "__typeof__"},
                     [&](StringRef Word) { return Words.contains(Word); }))
      R.refuse(format("'{0}' may ask for the type of its parameter '{1}'",
                      nameOf(Kernel), nameOf(V)));
    if (MayBeObject)
      List.insert(R.C.Text.locate(V->getLocation()).Offset - Start, "&");
  }
  constexpr StringRef OnlyForKernels = "__grid_constant__ ";
  for (size_t At; (At = List.find(OnlyForKernels)) != std::string::npos;)
    List.erase(At, OnlyForKernels.size());
  return List;
}

/// The body of either kernel. That of a fast kernel for one value of an option
/// checks it, and passes the constant.
static std::string callOfBody(const FunctionDecl *Written, StringRef Body,
                              StringRef Limit, StringRef Outer, Rewrite &R,
                              const FastKernelRequest &Wanted = {}) {
  std::string Step =
      R.C.Text.indentStep(R.C.Text.locate(Written->getLocation()).File).str();
  std::string Call = format("{0}{1}{2}<{3}", Outer, Step, Body, Limit);
  if (const auto *Template = Written->getDescribedFunctionTemplate())
    for (const NamedDecl *Parameter : *Template->getTemplateParameters()) {
      if (!Parameter->getIdentifier() || Parameter->isParameterPack())
        R.refuse(
            format("a parameter of '{0}' has no plain name", nameOf(Written)));
      Call += ", " + nameOf(Parameter);
    }
  Call += ">(";
  std::string Check;
  for (const ParmVarDecl *V : Written->parameters()) {
    if (V != Written->getParamDecl(0))
      Call += Call.size() - (Call.rfind('\n') + 1) + nameOf(V).size() > 76
                  ? format(",\n{0}{1}{1}", Outer, Step)
                  : ", ";
    bool IsOption = Wanted.Option && Wanted.Option->getFunctionScopeIndex() ==
                                         V->getFunctionScopeIndex();
    if (IsOption)
      Check = format("{0}{1}if ({2} != {3}) __trap();\n", Outer, Step,
                     nameOf(V), Wanted.Value);
    Call += IsOption ? Wanted.Value : nameOf(V);
  }
  return format(" {0}\n{3}{1});\n{2}}", "{", Call, Outer, Check);
}

void addFastKernel(const FunctionDecl *Kernel, const FastKernelRequest &Wanted,
                   Rewrite &R) {
  Source &Text = R.C.Text;
  const Program &P = R.C.P;
  const FunctionDecl *Written = writtenAs(Kernel);
  std::string Name = nameOf(Kernel), Fast = Name + FastKernelSuffix.str();
  R.stepForAll(Kernel->getLocation(), Kernel);
  if (Name.ends_with(FastKernelSuffix) || R.freshName(Fast) != Fast)
    return R.refuse("its kernel has a fast kernel already");
  requireCopyableBody(Kernel, R);
  if (const auto *Template = Kernel->getPrimaryTemplate();
      Template && llvm::any_of(Template->specializations(), [](auto *F) {
        return F->getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
      }))
    R.refuse(format("'{0}' is explicitly specialized", Name));
  if (llvm::any_of(P.referencesTo(Kernel), [](const Reference &Ref) {
        return Ref.In && runsOnDevice(Ref.In) && !runsOnHost(Ref.In);
      }))
    R.refuse(format("'{0}' is launched from the device", Name));
  const SourceManager &SM = R.C.AST.getSourceManager();
  bool IsAlwaysDeclared = P.isCompiledWith(
      Written->getLocation(), Written->getFirstDecl()->getLocation());
  for (SourceLocation At =
           SM.getExpansionLoc(Written->getFirstDecl()->getLocation());
       At.isValid() && !Written->isFirstDecl();
       At = SM.getIncludeLoc(SM.getFileID(At)))
    IsAlwaysDeclared &= P.isCompiledWith(At, Written->getLocation());
  if (!IsAlwaysDeclared)
    R.refuse(
        format("another build may declare or define '{0}' elsewhere", Name));
  if (fastKernelDynamicShared(Kernel, P) + staticSharedBytes(Kernel, P) >
      DefaultSharedLimit)
    R.refuse(format(
        "'{0}' may need more shared memory than a second kernel gets", Name));
  // CUDA loads a kernel at its first use, and may wait for the running ones.
  if (mayWaitForLaterWork(P))
    R.refuse(
        format("the program may load '{0}' ahead of a kernel that waits for it",
               Name));
  // Under -rdc such a function keeps its registers, which the bounds must
  // allow.
  if (likelyThreads(Kernel, P) > largestBlock(255) &&
      !hasRegisterLimit(Kernel, Text) &&
      llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *Callee) {
        return P.isOwn(Callee) && Callee->hasAttr<NoInlineAttr>();
      }))
    R.refuse(format(
        "a second kernel needs launch bounds, which a call in '{0}' may exceed",
        Name));
  Head Own(Written, R), First(Written->getFirstDecl(), R);
  Span Close = R.span(Written->getBody()->getEndLoc());
  requireIncludeGuard(First.Whole, R);
  // The head is repeated behind the body.
  if (llvm::any_of(ArrayRef<StringRef>{"define", "include", "pop_macro"},
                   [&](StringRef Word) {
                     return mentions(Text.text(P.extentOf(Kernel)), Word);
                   }) &&
      Text.mayChangeMeaning(Own.Whole))
    R.refuse(
        format("the body of '{0}' may redefine a macro of its head", Name));
  if (R.refused())
    return;

  std::string Limit = R.freshName(Name + "_fast_threads"),
              Body = R.freshName(Name + "_body"),
              Test = R.freshName(Name + "_is_fast");
  for (const FunctionDecl *Declared : Written->redecls()) {
    if (Declared == Written)
      continue;
    Head Other(Declared, R);
    Own.HasBounds |= Other.HasBounds;
    R.replace(Other.Whole,
              format("{0};\n{1}{2}{3}{4}", Text.text(Other.Whole),
                     Text.indentation(Other.Whole.File, Other.Whole.Begin),
                     Other.BeforeName, Fast, Other.AfterName));
  }
  StringRef Outer = Text.indentation(Close.File, Own.Whole.Begin);
  R.replace(Own.Whole,
            format("template <int {0}{1}{2}>\n{3}{4}__device__ __forceinline__ "
                   "void {5}{6}",
                   blockLimitIn(Kernel, R),
                   Own.TemplateParameters.empty() ? "" : ", ",
                   Own.TemplateParameters, Outer, Own.IsStatic ? "static " : "",
                   Body, bodyParameters(Kernel, Own, R)));
  if (Text.endsLine(Close.File, Close.End))
    Close.End +=
        Text.text({Close.File, Close.End, Text.lineEnd(Close.File, Close.End)})
            .rtrim()
            .size();
  // Any other kernel is chosen by its address, which an overload makes
  // ambiguous.
  if (Kernel->getPrimaryTemplate() ||
      Written->getMostRecentDecl()->getMinRequiredArguments() !=
          Written->getNumParams())
    R.assume(format("an overload or specialization that is added to '{0}' is "
                    "added to '{1}' too",
                    Name, Fast));
  // nvcc warns of what a source file declares for itself and does not use.
  StringRef Unused = SM.isInMainFile(Written->getFirstDecl()->getLocation())
                         ? R.maybeUnused(First.Whole.File)
                         : "";
  // In pieces, so that fixes that want other bounds can share the rest.
  R.insertAfter(Close, format("\n\n{0}{1}", Outer, Own.BeforeName), 10);
  R.insertAfter(
      Close,
      format(
          "{0}{1}{2}\n\n{3}// The same, for {4}.\n{3}{5}", Name, Own.AfterName,
          callOfBody(Written, Body, "0", Outer, R), Outer,
          Wanted.Option
              ? format("{0} == {1}", nameOf(Wanted.Option), Wanted.Value)
              : "blocks of at most " + Limit,
          (Own.IsStatic && Own.TemplateParameters.empty() ? Unused : "").str() +
              Own.BeforeName.str()),
      12);
  if (!Own.HasBounds && !Wanted.Option) {
    R.insertAfter(Close, "__launch_bounds__(" + Limit, 13);
    if (Wanted.MinBlocks != 0)
      R.insertAfter(Close, format(", {0}", Wanted.MinBlocks), 14);
    R.insertAfter(Close, ") ", 15);
  } else if (!Own.HasBounds && Wanted.IsSize &&
             mayNeedMoreRegisters(Kernel, P)) {
    R.insertAfter(Close, format("__launch_bounds__({0}) ", MaxBlockSize), 13);
  }
  R.insertAfter(Close,
                Fast + Own.AfterName.str() +
                    callOfBody(Written, Body, Wanted.Option ? "0" : Limit,
                               Outer, R, Wanted),
                16);

  const std::string &File = First.Whole.File;
  unsigned Above = Text.startOfPreamble(File, First.Whole.Begin);
  R.addFastKernel(
      {.Usr = usrOf(Kernel, P),
       .Name = Name,
       .Declared = placeOfDeclaration(Kernel, Text),
       .Definition = Close.File,
       .IsTemplate = Kernel->getPrimaryTemplate() != nullptr,
       .Test = Test,
       .LimitDefinition = R.makeEdit(
           {File, Above, Above},
           format("{0}constexpr int {1} = @;\n{0}{4}static inline bool "
                  "{2}(dim3 block) "
                  "{3} return block.x * block.y * block.z <= {1}; }\n\n",
                  Text.indentation(File, First.Whole.Begin), Limit, Test, "{",
                  Unused),
           -8),
       .Threads = Own.HasBounds ? likelyThreads(Kernel, P) : Wanted.Threads,
       .MostThreads = Wanted.MostThreads,
       .SharedBytes = fastKernelDynamicShared(Kernel, P),
       .OriginalBounds = Wanted.BoundsOriginal
                             ? R.makeEdit({Close.File, Close.End, Close.End},
                                          "__launch_bounds__(@) ", 11)
                             : Edit(),
       .Value = Wanted.Value,
       .Argument = Wanted.Option ? Wanted.Option->getFunctionScopeIndex() : 0,
       .HasAddressTaken =
           llvm::any_of(P.instantiations(Kernel), [&](auto *Instance) {
             return P.hasHiddenCallers(Instance);
           })});
}

} // namespace regfix
