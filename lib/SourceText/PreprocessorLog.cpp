//===- PreprocessorLog.cpp - What each #if decided ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/SourceText/PreprocessorLog.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace regfix {
namespace {

class Logger : public PPCallbacks {
public:
  explicit Logger(std::shared_ptr<PreprocessorLog> Log) : Log(std::move(Log)) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (isLogged(Range.getBegin()))
      Log->Skipped.push_back(Range);
  }
  void If(SourceLocation Loc, SourceRange, ConditionValueKind Value) override {
    decided(Loc, Value == CVK_True);
  }
  void Elif(SourceLocation Loc, SourceRange, ConditionValueKind Value,
            SourceLocation) override {
    decided(Loc, Value == CVK_True);
  }
  void Ifdef(SourceLocation Loc, const Token &Name,
             const MacroDefinition &Macro) override {
    decided(Loc, static_cast<bool>(Macro));
    used(Name, false);
  }
  void Ifndef(SourceLocation Loc, const Token &Name,
              const MacroDefinition &Macro) override {
    decided(Loc, !Macro);
    used(Name, false);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(SourceLocation Loc, const Token &Name,
               const MacroDefinition &Macro) override {
    Ifdef(Loc, Name, Macro);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(SourceLocation Loc, const Token &Name,
                const MacroDefinition &Macro) override {
    Ifndef(Loc, Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    used(Name, false);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Log->PP.isParsingIfOrElifDirective() ||
        Name.getIdentifierInfo()->getName().starts_with("__CUDA_ARCH"))
      used(Name, true);
  }

private:
  bool isLogged(SourceLocation Loc) const {
    return !Log->PP.getSourceManager().isInSystemHeader(Loc);
  }
  void decided(SourceLocation Directive, bool Holds) {
    if (isLogged(Directive))
      Log->Conditions.push_back({Directive, Holds});
  }
  void used(const Token &Macro, bool IsExpanded) {
    StringRef Name = Macro.getIdentifierInfo()->getName();
    if (Name.starts_with("__") && isLogged(Macro.getLocation()))
      Log->ReservedMacros.push_back({Macro.getLocation(), Name, IsExpanded});
  }

  std::shared_ptr<PreprocessorLog> Log;
};

} // namespace

std::shared_ptr<const PreprocessorLog>
PreprocessorLog::attachTo(Preprocessor &PP) {
  auto Log = std::make_shared<PreprocessorLog>(PreprocessorLog{PP});
  PP.addPPCallbacks(std::make_unique<Logger>(Log));
  return Log;
}

} // namespace regfix
