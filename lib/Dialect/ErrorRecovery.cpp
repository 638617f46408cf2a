//===- ErrorRecovery.cpp - Errors that nvcc does not report ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Dialect/Cuda.h"
#include "regfix/Dialect/Dialect.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace regfix {
namespace {

struct LambdaTraits : ASTConsumer {
  /// As share/compat/nvcc_dialect.h tests them.
  enum Bits : uint8_t { Device = 1, HostDevice = 2, PreservedResult = 4 };

  static unsigned of(const CXXRecordDecl *Closure) {
    const CXXMethodDecl *Body = Closure->getLambdaCallOperator();
    const FunctionDecl *Outer = Body ? functionAround(Body) : nullptr;
    if (!Outer || !isMarkedForDevice(Body) || !runsOnHost(Outer))
      return 0;
    if (const auto *Host = Body->getAttr<CUDAHostAttr>();
        Host && !Host->isImplicit())
      return HostDevice;
    return Body->getDeclaredReturnType()->getContainedAutoType()
               ? Device
               : Device | PreservedResult;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *V) override {
    auto *Trait = dyn_cast<VarTemplateSpecializationDecl>(V);
    if (!Trait || Trait->getName() != "__regfix_lambda_traits")
      return;
    ASTContext &AST = V->getASTContext();
    const auto *Class =
        Trait->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
    if (!Class)
      return;
    V->setInit(IntegerLiteral::Create(AST, llvm::APInt(32, of(Class)),
                                      AST.IntTy, V->getLocation()));
    llvm::SmallVector<PartialDiagnosticAt> Unneeded;
    V->checkForConstantInitialization(Unneeded);
  }
};

/// Makes a variable valid again at the next macro.
struct Revalidator : PPCallbacks {
  explicit Revalidator(Decl *Variable) : Variable(Variable) {}
  void MacroExpands(const Token &, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Decl *D = std::exchange(Variable, nullptr))
      D->setInvalidDecl(false);
  }
  Decl *Variable;
};

} // namespace

std::unique_ptr<ASTConsumer> answerLambdaTraits() {
  return std::make_unique<LambdaTraits>();
}

// An error that a wrong edit could cause, such as a pragma that is parted from
// its loop, must not be listed: the parse of the edited text relies on it.
bool isAcceptedByNvcc(const Diagnostic &Error) {
  // Clang suggests the word only where it goes on as if that were there.
  unsigned Id = Error.getID();
  if (Id == diag::err_typename_missing)
    return Error.getNumFixItHints() != 0;
  return llvm::is_contained<unsigned>(
      {diag::err_ref_bad_target, diag::err_missing_dependent_template_keyword,
       diag::err_template_kw_missing, diag::err_asm_invalid_escape,
       diag::err_dynamic_var_init, diag::err_shared_var_init,
       diag::err_requires_positive_value, diag::err_found_in_dependent_base,
       diag::err_dangling_member,
       // The pragma is that of mergeExecutionSpaces().
       diag::err_pragma_attribute_no_pop_eof},
      Id);
}

// nvcc only warns of a __shared__ variable with a constructor. Clang is about
// to mark it invalid, and would then drop every use of it. No hook lies in
// between, so an empty macro is slipped in behind the declaration.
void recoverFrom(const Diagnostic &Error, CompilerInstance &CI) {
  if (Error.getID() != diag::err_shared_var_init ||
      CI.getSema().inTemplateInstantiation())
    return;
  Preprocessor &PP = CI.getPreprocessor();
  IdentifierInfo *Name = PP.getIdentifierInfo("__regfix_resume");
  const MacroInfo *Empty = PP.getMacroInfo(Name);
  if (!Empty)
    return;
  Decl *Last = nullptr;
  for (Decl *D : CI.getSema().CurContext->decls())
    Last = isa<VarDecl>(D) ? D : Last;
  PP.addPPCallbacks(std::make_unique<Revalidator>(Last));
  Token Use;
  Use.startToken();
  Use.setKind(tok::identifier);
  Use.setIdentifierInfo(Name);
  Use.setLocation(Empty->getDefinitionLoc());
  auto Tokens = std::make_unique<Token[]>(1);
  Tokens[0] = Use;
  PP.EnterTokenStream(std::move(Tokens), 1, /*DisableMacroExpansion=*/false,
                      /*IsReinject=*/false);
}

} // namespace regfix
