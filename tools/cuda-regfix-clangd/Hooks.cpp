//===- Hooks.cpp - Where we differ from a stock clangd --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// clangd has no interface for any of this, so the linker's --wrap sends three
// of its calls here. tools/CMakeLists.txt lists the same symbols.

#include "clang-tidy/ClangTidyOptions.h"
#include "regfix/Tidy/Translation.h"
#include "llvm/ADT/FunctionExtras.h"

using namespace clang;

#define REGFIX_WRAP(Symbol, Type, Original, Replacement)                       \
  Type Original asm("__real_" Symbol);                                         \
  Type Replacement asm("__wrap_" Symbol)

using DatabasePointer = std::unique_ptr<tooling::CompilationDatabase>;
using DatabaseDecorator = DatabasePointer(DatabasePointer);
REGFIX_WRAP("_ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_"
            "19CompilationDatabaseESt14default_deleteIS2_EE",
            DatabaseDecorator, inferMissingCommands, translateAndInfer);

/// Headers borrow their commands from source files, so translation goes first.
DatabasePointer translateAndInfer(DatabasePointer Listed) {
  return inferMissingCommands(regfix::translateNvccCommands(std::move(Listed)));
}

using SpeedRating = std::optional<bool>(StringRef);
REGFIX_WRAP("_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE", SpeedRating,
            isListedAsFast, isFast);

/// clangd runs only the checks that it knows to be fast.
std::optional<bool> isFast(StringRef Check) {
  return Check.starts_with("regfix-") ? true : isListedAsFast(Check);
}

using TidyProvider =
    llvm::unique_function<void(tidy::ClangTidyOptions &, StringRef) const>;
using ProviderFactory = TidyProvider();
REGFIX_WRAP("_ZN5clang6clangd20provideDefaultChecksEv", ProviderFactory,
            provideStockChecks, provideOurChecksToo);

/// As on our command line, a list that never names us leaves our checks on.
TidyProvider provideOurChecksToo() {
  return [Stock = provideStockChecks()](tidy::ClangTidyOptions &Options,
                                        StringRef File) {
    Stock(Options, File);
    std::string Listed = Options.Checks.value_or("");
    Options.Checks = StringRef(Listed).contains("regfix")
                         ? "regfix-*," + Listed
                         : Listed + ",regfix-*";
  };
}
