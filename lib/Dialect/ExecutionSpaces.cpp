//===- ExecutionSpaces.cpp - One execution space for each function --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// To Clang, `__host__` and `__device__` are part of a function's signature. To
// nvcc they are not: a function has those of all its declarations together.
//
// Clang has no hook between reading a declaration and matching it with earlier
// ones, except for attributes. So every function gets an attribute of ours, as
// if by `#pragma clang attribute`.

#include "regfix/Dialect/Cuda.h"
#include "regfix/Dialect/Dialect.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace regfix {

constexpr const char *AttributeName = "regfix_execution_space";

template <typename Space>
static void inherit(FunctionDecl *To, const FunctionDecl *From) {
  const auto *Given = From->getAttr<Space>();
  if (!Given || To->hasAttr<Space>())
    return;
  Space *Copy = Given->clone(To->getASTContext());
  Copy->setInherited(true);
  To->addAttr(Copy);
}

static void shareSpaces(FunctionDecl *New, FunctionDecl *Old) {
  // One that was declared with no space stays a host function too.
  if (const auto *Device = New->getAttr<CUDADeviceAttr>())
    for (FunctionDecl *Earlier : Old->redecls())
      if (!Earlier->hasAttr<CUDADeviceAttr>() &&
          !Earlier->hasAttr<CUDAHostAttr>())
        Earlier->addAttr(
            CUDAHostAttr::Create(New->getASTContext(), Device->getRange()));
  inherit<CUDAHostAttr>(New, Old->getMostRecentDecl());
  inherit<CUDADeviceAttr>(New, Old->getMostRecentDecl());
  for (FunctionDecl *Earlier : Old->redecls()) {
    inherit<CUDAHostAttr>(Earlier, New);
    inherit<CUDADeviceAttr>(Earlier, New);
  }
}

/// The spaces that are written on \p F, or on an earlier declaration.
static std::pair<bool, bool> writtenSpaces(const FunctionDecl *F) {
  const auto *Host = F->getAttr<CUDAHostAttr>();
  bool Device = isMarkedForDevice(F);
  return {(Host && !Host->isImplicit()) || !Device, Device};
}

/// The functions of the project that \p New may declare again or specialize.
static std::vector<FunctionDecl *> earlierDeclarations(FunctionDecl *New,
                                                       Sema &S) {
  unsigned Lists = New->getNumTemplateParameterLists();
  bool MaySpecialize = !New->getDescribedFunctionTemplate() && Lists != 0 &&
                       New->getTemplateParameterList(Lists - 1)->empty();
  std::vector<FunctionDecl *> Templates;
  for (NamedDecl *D :
       New->getDeclContext()->getRedeclContext()->lookup(New->getDeclName())) {
    FunctionDecl *Old = D->getAsFunction();
    // The headers that stand in for the toolkit's do overload by space.
    if (!Old || isKernel(Old) || Old->isImplicit() ||
        S.getSourceManager().isInSystemHeader(Old->getLocation()))
      continue;
    if (!S.IsOverload(New, Old, /*UseMemberUsingDeclRules=*/false,
                      /*ConsiderCudaAttrs=*/false))
      return {Old};
    if (MaySpecialize && isa<FunctionTemplateDecl>(D) &&
        Old->getNumParams() == New->getNumParams())
      Templates.push_back(Old);
  }
  return Templates;
}

static void settleSpaces(FunctionDecl *New, Sema &S) {
  if (isKernel(New) || !New->getDeclName() ||
      S.getSourceManager().isInSystemHeader(New->getLocation()))
    return;
  // nvcc ignores the space of `__device__ T() = default;` in a class.
  if (const auto *Device = New->getAttr<CUDADeviceAttr>();
      Device && New->isDefaulted() && !New->isOutOfLine() &&
      !New->hasAttr<CUDAHostAttr>())
    New->addAttr(CUDAHostAttr::Create(S.Context, Device->getRange()));
  std::vector<FunctionDecl *> Earlier = earlierDeclarations(New, S);
  auto SpacesOf = [](const FunctionDecl *F) {
    return writtenSpaces(F->getMostRecentDecl());
  };
  auto Spaces = llvm::map_range(Earlier, SpacesOf);
  // Among templates that differ in their spaces, only deduction could choose.
  if (!Earlier.empty() && llvm::all_equal(Spaces) &&
      SpacesOf(Earlier.front()) != writtenSpaces(New))
    for (FunctionDecl *Old : Earlier)
      shareSpaces(New, Old);
}

namespace {

struct SpaceAttribute : ParsedAttrInfo {
  SpaceAttribute() {
    static constexpr Spelling Spelled[] = {{ParsedAttr::AS_GNU, AttributeName}};
    Spellings = Spelled;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    settleSpaces(cast<FunctionDecl>(D), S);
    return AttributeApplied;
  }
};

class SpaceMerger : public SemaConsumer {
public:
  void InitializeSema(Sema &S) override {
    if (!S.getLangOpts().CUDA)
      return;
    IdentifierInfo *Name = &S.Context.Idents.get(AttributeName);
    ParsedAttr *Applied =
        Pool.create(Name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
    S.PragmaAttributeStack.push_back(
        {{}, Name, {{{}, Applied, {attr::SubjectMatchRule_function}, true}}});
  }

private:
  AttributeFactory Factory;
  AttributePool Pool{Factory};
};

} // namespace

std::unique_ptr<ASTConsumer> mergeExecutionSpaces() {
  static ParsedAttrInfoRegistry::Add<SpaceAttribute> Entry(AttributeName, "");
  return std::make_unique<SpaceMerger>();
}

} // namespace regfix
