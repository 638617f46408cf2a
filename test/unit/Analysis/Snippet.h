//===- Snippet.h - Code for the analyses to answer on ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The tests of the analyses parse a few lines of code, and ask about a marked
// expression in them.

#ifndef REGFIX_TEST_UNIT_ANALYSIS_SNIPPET_H
#define REGFIX_TEST_UNIT_ANALYSIS_SNIPPET_H

#include "regfix/Analysis/Uses.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include <gtest/gtest.h>

namespace regfix {

/// What the tests need of the toolkit. Line markers make it a system header.
constexpr StringRef Toolkit = R"(
# 1 "toolkit.h" 3
#define REGFIX_BUILTIN(Name) \
  struct __cuda_builtin_##Name##_t { \
    __declspec(property(get = fetchX)) unsigned x; \
    __declspec(property(get = fetchY)) unsigned y; \
    static __attribute__((device)) unsigned fetchX(), fetchY(); \
  }; \
  extern const __attribute__((device)) __cuda_builtin_##Name##_t Name;
REGFIX_BUILTIN(threadIdx) REGFIX_BUILTIN(blockIdx)
REGFIX_BUILTIN(blockDim) REGFIX_BUILTIN(gridDim)
struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
};
extern "C" int cudaConfigureCall(dim3, dim3, long = 0, void * = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, long = 0, void * = 0);
# 1 "input.cc"
)";

inline const std::vector<std::string> CudaFlags = {
    "-xcuda",     "--cuda-device-only",       "-nocudainc",
    "-nocudalib", "--cuda-path=/nonexistent", "-std=c++17",
    "-w"};

/// The body of a function `f`, in which `probe(...)` marks what a test asks
/// about. The mark may also stand in the code above.
class Snippet {
public:
  /// In C++.
  explicit Snippet(StringRef Body, StringRef Above = "")
      : Snippet(format("void probe(...); void opaque(void *);\n{0}\n"
                       "void f(int n, unsigned u, int *p, float x) {{ {1} }",
                       Above, Body),
                std::vector<std::string>{"-std=c++17", "-w"}) {}

  /// In CUDA, with `f` as a kernel and \p Host as the body of `host(int n)`.
  static Snippet kernel(StringRef Body, StringRef Above = "",
                        StringRef Host = "") {
    return Snippet(
        format("{0}\n#define __device__ __attribute__((device))\n"
               "template <class T> __device__ void probe(T);\n"
               "__device__ void opaque(void *);\n{1}\n"
               "__attribute__((global)) void f(int n, int *p) {{ {2} }\n"
               "void host(int n) {{ {3} }",
               Toolkit, Above, Body, Host),
        CudaFlags);
  }

  const Call &probe() const {
    for (const FunctionDecl *In : P.functions())
      for (const Call &C : P.body(In).Calls)
        if (nameOf(C.Callee) == "probe")
          return C;
    llvm::report_fatal_error("the snippet has no probe");
  }
  const Expr *probed(unsigned Index = 0) const {
    return probe().arguments()[Index];
  }
  /// The argument as an lvalue, if it is one.
  Site site() const { return {probed()->IgnoreImpCasts(), probe().Caller}; }
  const VarDecl *local(StringRef Name) const {
    return *llvm::find_if(P.body(F).Locals,
                          [&](auto *V) { return nameOf(V) == Name; });
  }
  const Stmt *firstLoop() const {
    return *llvm::find_if(P.body(F).Nodes, loopBody);
  }
  std::string textOf(const Stmt *S) {
    return S ? Text.text(Text.extent(S->getSourceRange())).str() : "";
  }

  std::unique_ptr<ASTUnit> Unit;
  Source Text;
  Program P;
  const FunctionDecl *F = nullptr;

private:
  Snippet(const std::string &Code, const std::vector<std::string> &Flags)
      : Unit(tooling::buildASTFromCodeWithArgs(Code, Flags)),
        Text(Unit->getASTContext()),
        P(Unit->getASTContext(), Text, {Unit->getPreprocessor()}, {}) {
    EXPECT_FALSE(Unit->getDiagnostics().hasErrorOccurred()) << Code;
    F = *llvm::find_if(P.functions(),
                       [](auto *Some) { return nameOf(Some) == "f"; });
  }
};

} // namespace regfix

#endif // REGFIX_TEST_UNIT_ANALYSIS_SNIPPET_H
