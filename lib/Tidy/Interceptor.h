//===- Interceptor.h - Sees diagnostics before their consumer -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Interceptor filters the compiler's errors on their way to clang-tidy.

#ifndef REGFIX_LIB_TIDY_INTERCEPTOR_H
#define REGFIX_LIB_TIDY_INTERCEPTOR_H

#include "clang/Basic/Diagnostic.h"
#include <functional>

namespace regfix {

/// Stands between a compiler and the consumer that clang-tidy or clangd gave
/// it.
class Interceptor : public clang::DiagnosticConsumer {
public:
  /// Whether to pass an error on. Its notes share its fate.
  using Filter = std::function<bool(const clang::Diagnostic &)>;

  static void install(clang::DiagnosticsEngine &Engine, Filter Keep) {
    Engine.setClient(new Interceptor(Engine, std::move(Keep)),
                     /*ShouldOwnClient=*/true);
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &D) override {
    if (Level != clang::DiagnosticsEngine::Note)
      Passing = Level < clang::DiagnosticsEngine::Error || Keep(D);
    if (!Passing)
      return;
    DiagnosticConsumer::HandleDiagnostic(Level, D);
    Next->HandleDiagnostic(Level, D);
  }
  void BeginSourceFile(const clang::LangOptions &Lang,
                       const clang::Preprocessor *PP) override {
    Next->BeginSourceFile(Lang, PP);
  }
  void EndSourceFile() override { Next->EndSourceFile(); }

private:
  Interceptor(clang::DiagnosticsEngine &Engine, Filter Keep)
      : Next(Engine.getClient()), Owned(Engine.takeClient()),
        Keep(std::move(Keep)) {}

  clang::DiagnosticConsumer *Next;
  std::unique_ptr<clang::DiagnosticConsumer> Owned;
  Filter Keep;
  bool Passing = true;
};

} // namespace regfix

#endif // REGFIX_LIB_TIDY_INTERCEPTOR_H
