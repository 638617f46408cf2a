//===- Parser.cpp - Runs Clang and the checks on one file -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Parser.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Dialect/Dialect.h"
#include "regfix/SourceText/PreprocessorLog.h"
#include "regfix/SourceText/Source.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Tooling/Tooling.h"

namespace regfix {
namespace {

/// What one parse shares between its hooks.
struct ParseState : DiagnosticConsumer {
  explicit ParseState(const ParseRequest &Request) : Request(Request) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &D) override {
    if (Level < DiagnosticsEngine::Error)
      return;
    if (isAcceptedByNvcc(D))
      return recoverFrom(D, *Compiler);
    llvm::SmallString<128> Message;
    D.FormatDiagnostic(Message);
    Errors.emplace_back(D.getLocation(), Message.str().str());
    if (Level == DiagnosticsEngine::Fatal || !Compiler)
      Fatal = Errors.back().second;
  }

  void runChecks(ASTContext &Context) {
    if (!Fatal.empty())
      return;
    Source Text(Context);
    std::vector<Note> Notes;
    for (auto &[Loc, Message] : Errors)
      Notes.push_back({Text.locate(Loc), Message});
    CheckSettings Settings{Request.Checks};
    for (const auto &[Name, Value] : Request.Options)
      Settings.Options[Name] = Value;
    Failure = toString(
        analyse(Context, Text, *Log, Settings, Request.Traits, std::move(Notes))
            .moveInto(Result.emplace().Result));
    SourceManager &SM = Context.getSourceManager();
    for (auto It = SM.fileinfo_begin(); It != SM.fileinfo_end(); ++It)
      Result->Inputs.push_back(It->first.getName().str());
  }

  const ParseRequest &Request;
  CompilerInstance *Compiler = nullptr;
  std::vector<std::pair<SourceLocation, std::string>> Errors;
  std::shared_ptr<const PreprocessorLog> Log;
  std::string Fatal, Failure;
  std::optional<Parsed> Result;
};

struct Consumer : ASTConsumer {
  explicit Consumer(ParseState &State) : State(State) {}
  void HandleTranslationUnit(ASTContext &Context) override {
    State.runChecks(Context);
  }
  ParseState &State;
};

class Action : public ASTFrontendAction {
public:
  explicit Action(ParseState &State) : State(State) {}

protected:
  bool BeginInvocation(CompilerInstance &CI) override {
    State.Compiler = &CI;
    // The process ends with the parse.
    CI.getFrontendOpts().DisableFree = true;
    for (const auto &[Path, Text] : State.Request.Edited)
      CI.getPreprocessorOpts().addRemappedFile(
          Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    if (CI.getLangOpts().CUDA)
      imitateNvcc(CI.getPreprocessor());
    State.Log = PreprocessorLog::attachTo(CI.getPreprocessor());
    std::vector<std::unique_ptr<ASTConsumer>> All;
    All.push_back(answerLambdaTraits());
    All.push_back(mergeExecutionSpaces());
    All.push_back(std::make_unique<Consumer>(State));
    return std::make_unique<MultiplexConsumer>(std::move(All));
  }

private:
  ParseState &State;
};

} // namespace

Expected<Parsed> parseFile(const ParseRequest &Request) {
  ParseState State(Request);
  auto Files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions());
  tooling::ToolInvocation Invocation(
      Request.Arguments, std::make_unique<Action>(State), Files.get());
  Invocation.setDiagnosticConsumer(&State);
  Invocation.run();
  if (!State.Failure.empty())
    return fail("{0}", State.Failure);
  // Clang reports a file that it cannot map as one that it cannot open.
  if (StringRef(State.Fatal).contains("Cannot allocate memory"))
    return fail("the analysis ran out of memory: {0}", State.Fatal);
  if (!State.Result)
    return reject("Clang cannot parse it: {0}", State.Fatal);
  return std::move(*State.Result);
}

} // namespace regfix
