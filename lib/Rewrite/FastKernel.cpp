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

#include "regfix/Core/Demangle.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Rewrite/BlockLimit.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/CopyableBody.h"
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

unsigned fastKernelDynamicShared(const FunctionDecl *Kernel, bool AddsStatic,
                                 const Program &P) {
  unsigned Likely = 16 * 1024;
  // Only the compiler knows the padding and the callees of other files.
  if (!AddsStatic && staticSharedBytes(Kernel, P) == 0)
    Likely = DefaultSharedLimit;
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

/// Whether \p Kernel may ask for its cluster of blocks.
static bool mayUseCluster(const FunctionDecl *Kernel, const Program &P) {
  auto IsClusterAsm = [](const Stmt *S) {
    const auto *Asm = dyn_cast<GCCAsmStmt>(S);
    return Asm && StringRef(Asm->getAsmString()).contains("cluster");
  };
  return llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
    return P.isOwn(F)
               ? anyNode(F->getBody(), IsClusterAsm)
               : StringRef(F->getQualifiedNameAsString()).contains("cluster");
  });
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
  unsigned Dynamic =
      fastKernelDynamicShared(Kernel, Wanted.AddsSharedMemory, P);
  if (Dynamic + staticSharedBytes(Kernel, P) > DefaultSharedLimit)
    R.refuse(format(
        "'{0}' may need more shared memory than a second kernel gets", Name));
  // The host can set that for each kernel, and would do so for the original.
  if (mayUseCluster(Kernel, P))
    R.refuse(format("'{0}' depends on the size of its clusters", Name));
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
       // NVRTC may compile the file too, and takes no host function.
       .LimitDefinition = R.makeEdit(
           {File, Above, Above},
           format("{0}constexpr int {1} = @;\n{0}{4}static inline __host__ "
                  "__device__ bool "
                  "{2}(dim3 block) "
                  "{3} return block.x * block.y * block.z <= {1}; }\n\n",
                  Text.indentation(File, First.Whole.Begin), Limit, Test, "{",
                  Unused),
           -8),
       .Threads = Own.HasBounds ? likelyThreads(Kernel, P) : Wanted.Threads,
       .MostThreads = Wanted.MostThreads,
       .SharedBytes = Dynamic,
       .OriginalBounds = Wanted.BoundsOriginal
                             ? R.makeEdit({Close.File, Close.End, Close.End},
                                          "__launch_bounds__(@) ", 11)
                             : Edit(),
       .Value = Wanted.Value,
       .Argument = Wanted.Option ? Wanted.Option->getFunctionScopeIndex() : 0,
       .IsExported = Kernel->getExplicitVisibility(
                         NamedDecl::VisibilityForValue) == DefaultVisibility,
       .HasAddressTaken =
           llvm::any_of(P.instantiations(Kernel), [&](auto *Instance) {
             return P.hasHiddenCallers(Instance);
           })});
}

} // namespace regfix
