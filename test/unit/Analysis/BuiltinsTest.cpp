//===- BuiltinsTest.cpp - Which built-in variable is this? ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snippet.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Ranges.h"

namespace regfix {
namespace {

std::optional<BuiltinRead> builtinIn(StringRef Body, StringRef Above = "") {
  Snippet S = Snippet::kernel(Body, Above);
  return asBuiltinRead(S.probed(), S.Text);
}

TEST(Builtins, HaveAVariableAndAnAxis) {
  using enum BuiltinVariable;
  EXPECT_EQ(builtinIn("probe(threadIdx.x);"), (BuiltinRead{ThreadIdx, 0}));
  EXPECT_EQ(builtinIn("probe(blockIdx.y);"), (BuiltinRead{BlockIdx, 1}));
  EXPECT_EQ(builtinIn("probe(blockDim.x);"), (BuiltinRead{BlockDim, 0}));
  EXPECT_EQ(builtinIn("probe(gridDim.y);"), (BuiltinRead{GridDim, 1}));
}

constexpr StringRef OwnProperty =
    "namespace own { struct __cuda_builtin_threadIdx_t {"
    "  __declspec(property(get = next)) unsigned x;"
    "  static __device__ unsigned next(); }; }";

TEST(Builtins, AreNotKnownByTheirNames) {
  EXPECT_EQ(builtinIn("dim3 threadIdx; probe(threadIdx.x);"), std::nullopt);
  StringRef Body = "own::__cuda_builtin_threadIdx_t myIdx; probe(myIdx.x);";
  EXPECT_EQ(builtinIn(Body, OwnProperty), std::nullopt);
  Snippet S = Snippet::kernel(Body, OwnProperty);
  EXPECT_TRUE(readsMemory(S.probed(), S.P));
}

TEST(Builtins, AreReadByTheirMemberFunctions) {
  Snippet S = Snippet::kernel("probe(blockDim.y);");
  for (const Call &C : S.P.body(S.F).Calls)
    EXPECT_EQ(builtinReadBy(C.Callee, S.Text),
              &C == &S.probe() ? std::nullopt
                               : std::optional(BuiltinVariable::BlockDim));
  EXPECT_EQ(S.P.body(S.F).Calls.size(), 2U);
  EXPECT_FALSE(readsMemory(S.probed(), S.P));
}

TEST(Builtins, OfABlockAreBounded) {
  auto Most = [](StringRef Read) {
    Snippet S = Snippet::kernel(format("probe({0});", Read));
    return rangeOf(S.probed(), S.F, S.P).estimate().High;
  };
  EXPECT_EQ(Most("threadIdx.y"), 1023);
  EXPECT_EQ(Most("blockDim.x"), 1024);
  EXPECT_EQ(Most("blockIdx.x"), UINT_MAX);
}

} // namespace
} // namespace regfix
