//===- NvccDialect.cpp - nvcc's dialect in other Clang tools --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interceptor.h"
#include "regfix/Dialect/Dialect.h"
#include "regfix/Tidy/Module.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace regfix {
namespace {

/// imitateNvcc() starts from Clang's macros, so a preamble has to end with
/// them, as if a system header came next.
class MacroRestorer : public ASTConsumer {
public:
  explicit MacroRestorer(Preprocessor &PP) : PP(PP) {}

  void HandleTranslationUnit(ASTContext &) override {
    PP.getPPCallbacks()->LexedFileChanged(
        PP.getPredefinesFileID(), PPCallbacks::LexedFileChangeReason::ExitFile,
        SrcMgr::C_System, FileID(), SourceLocation());
  }

private:
  Preprocessor &PP;
};

/// A plugin, because checks have no part in building clangd's preamble.
class NvccDialect : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &) override {
    return llvm::any_of(CI.getPreprocessorOpts().Macros, [](const auto &Macro) {
      return Macro.first.starts_with("__REGFIX_OLDEST_ARCH__=");
    });
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    imitateNvcc(CI.getPreprocessor());
    Interceptor::install(CI.getDiagnostics(), [&CI](const Diagnostic &D) {
      if (!isAcceptedByNvcc(D))
        return true;
      recoverFrom(D, CI);
      return false;
    });
    std::vector<std::unique_ptr<ASTConsumer>> All;
    All.push_back(answerLambdaTraits());
    All.push_back(mergeExecutionSpaces());
    if (CI.getPreprocessorOpts().GeneratePreamble)
      All.push_back(std::make_unique<MacroRestorer>(CI.getPreprocessor()));
    return std::make_unique<MultiplexConsumer>(std::move(All));
  }
};

} // namespace

void registerNvccDialect() {
  static FrontendPluginRegistry::Add<NvccDialect> Entry(
      "regfix-nvcc-dialect", "Parses CUDA as nvcc does");
}

} // namespace regfix
