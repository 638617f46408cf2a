//===- Module.cpp - The checks as a clang-tidy module ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Tidy/Module.h"
#include "SharedRun.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

namespace regfix {
namespace {

class TidyCheck : public tidy::ClangTidyCheck {
public:
  TidyCheck(const CheckInfo &Info, tidy::ClangTidyContext *Tidy)
      : ClangTidyCheck(Info.Name, Tidy), Info(Info), Tidy(*Tidy),
        Shared("regfix", Tidy->getOptions().CheckOptions, Tidy),
        Allow(Shared.get("Allow", "")) {
    Own.Enabled = {Info.Name.str()};
    for (const OptionInfo &Option : Info.Options)
      Own.Options[(Info.Name + "." + Option.Name).str()] =
          Options.get(Option.Name, Option.Default);
    if (Error E = Own.validate())
      configurationDiag("%0") << toString(std::move(E));
  }

  bool isLanguageVersionSupported(const LangOptions &Lang) const override {
    return Lang.CUDA;
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &To) override {
    Shared.store(To, "Allow", Allow);
    for (const auto &[Key, Value] : Own.Options)
      To[Key] = StringRef(Value);
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    Run = SharedRun::of(*PP, Tidy);
    if (Run->Settings.Enabled.empty())
      Run->Allowed = permissions();
    Run->Settings.Enabled.insert(Info.Name.str());
    Run->Settings.Options.insert(Own.Options.begin(), Own.Options.end());
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    Run->finish(*Match.Context);
  }

private:
  unsigned permissions() const {
    unsigned Granted = AllowNothing;
    for (StringRef Word : llvm::split(Allow, ',')) {
      unsigned Named = AllowNothing;
      for (Permission One : {AllowOutput, AllowNumerics, AllowTuning})
        if (Word.trim() == "all" || Word.trim() == permissionNames(One))
          Named |= One;
      if (Named == AllowNothing && !Word.trim().empty())
        configurationDiag("regfix.Allow takes output, numerics, tuning or all, "
                          "not '%0'")
            << Word.trim();
      Granted |= Named;
    }
    return Granted;
  }

  const CheckInfo &Info;
  tidy::ClangTidyContext &Tidy;
  /// The options of all our checks.
  OptionsView Shared;
  std::string Allow;
  CheckSettings Own;
  std::shared_ptr<SharedRun> Run;
};

class TidyModule : public tidy::ClangTidyModule {
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Info : allChecks())
      if (Info.Run)
        Factories.registerCheckFactory(
            Info.Name, [&Info](StringRef, tidy::ClangTidyContext *Tidy) {
              return std::make_unique<TidyCheck>(Info, Tidy);
            });
  }
};

} // namespace

void registerTidyModule() {
  static tidy::ClangTidyModuleRegistry::Add<TidyModule> Entry(
      "regfix-module", "Finds what costs a CUDA kernel stack and registers");
}

} // namespace regfix
