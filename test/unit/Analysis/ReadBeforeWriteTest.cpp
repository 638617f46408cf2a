//===- ReadBeforeWriteTest.cpp - Is this read before it is written? -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snippet.h"
#include "regfix/Analysis/Liveness.h"
#include "regfix/Hazards/UnsetReads.h"

namespace regfix {
namespace {

TEST(Liveness, SeesAValueCarriedBetweenPasses) {
  auto IsLive = [](StringRef Pass) {
    Snippet S(format("int t = 0; while (n--) {{ {0} }", Pass));
    return isLiveInto(S.local("t"), loopBody(S.firstLoop()), S.P);
  };
  EXPECT_FALSE(IsLive("t = p[n]; *p = t;"));
  EXPECT_TRUE(IsLive("*p = t; t = p[n];"));
  EXPECT_TRUE(IsLive("if (u) t = p[n]; *p = t;"));
}

TEST(Liveness, PairsReadsWithWritesUnderTheSameGuard) {
  auto Covered = [](StringRef Pass) {
    Snippet S(format("int t; while (n--) {{ {0} }", Pass));
    return coverageOfReads(S.local("t"), loopBody(S.firstLoop()), S.P);
  };
  EXPECT_EQ(Covered("t = 1; *p = t;"), Coverage::Unconditional);
  EXPECT_EQ(Covered("if (u) t = 1; if (u) *p = t;"), Coverage::Guarded);
  EXPECT_EQ(Covered("if (u) t = 1; --u; if (u) *p = t;"), Coverage::None);
}

bool isLiveInLoop(StringRef Loop) {
  Snippet S(("int t = 0;" + Loop).str());
  return isLiveInto(S.local("t"), loopBody(S.firstLoop()), S.P);
}

TEST(Liveness, DoesNotTrustAConstantCondition) {
  EXPECT_TRUE(
      isLiveInLoop("while (n--) { if (sizeof n == 4) t = 1; *p = t; }"));
  EXPECT_TRUE(
      isLiveInLoop("while (n--) { while (sizeof n == 2) *p = t; t = 1; }"));
}

TEST(Liveness, CountsEveryOtherUseAsARead) {
  EXPECT_TRUE(isLiveInLoop("for (;;) { t += 1; }"));
  EXPECT_TRUE(isLiveInLoop("for (;;) { t = t + 1; }"));
  EXPECT_TRUE(isLiveInLoop("for (;;) { opaque(&t); }"));
  EXPECT_FALSE(
      isLiveInLoop("for (;;) { if (u) t = 1; else t = 2; opaque(&t); }"));
}

TEST(Liveness, PairsElementsByTheirIndices) {
  auto Covered = [](StringRef Pass) {
    Snippet S = Snippet::kernel(format("int t[4]; for (;;) {{ {0} }", Pass));
    return coverageOfReads(S.local("t"), loopBody(S.firstLoop()), S.P);
  };
  EXPECT_EQ(Covered("for (int i = 0; i < 4; ++i) t[i] = 0; *p = t[n];"),
            Coverage::Unconditional);
  EXPECT_EQ(Covered("for (int i = 0; i < 3; ++i) t[i] = 0; *p = t[n];"),
            Coverage::None);
  EXPECT_EQ(Covered("t[threadIdx.x] = 0; *p = t[threadIdx.x];"),
            Coverage::Unconditional);
  EXPECT_EQ(Covered("t[threadIdx.x] = 0; *p = t[threadIdx.y];"),
            Coverage::None);
  EXPECT_EQ(Covered("t[threadIdx.x] = 0; *p = t[blockIdx.x];"), Coverage::None);
  EXPECT_EQ(Covered("if (n < 0.5f) t[0] = 0; if (n < 1.5f) *p = t[0];"),
            Coverage::None);
}

std::optional<UnsetRead::Likelihood> unsetRead(StringRef Body,
                                               StringRef Above = "") {
  Snippet S = Snippet::kernel(Body, Above);
  auto Read = unsetReadOf(S.local("t"), S.P);
  return Read ? std::optional(Read->Is) : std::nullopt;
}

TEST(UnsetReads, AreGradedByTheirPaths) {
  EXPECT_EQ(unsetRead("int t; *p = t;"), UnsetRead::Certain);
  EXPECT_EQ(unsetRead("int t; if (n) t = 1; *p = t;"),
            UnsetRead::AfterOneBranch);
  EXPECT_EQ(unsetRead("int t; while (n--) t = 1; *p = t;"),
            UnsetRead::Conceivable);
  EXPECT_EQ(unsetRead("int t; t = 1; *p = t;"), std::nullopt);
}

TEST(UnsetReads, TellPartsApart) {
  EXPECT_EQ(unsetRead("int t[2]; t[0] = 1; *p = t[1];"), UnsetRead::Certain);
  EXPECT_EQ(unsetRead("struct { int i, j; } t; t.i = 1; *p = t.j;"),
            UnsetRead::Certain);
  EXPECT_EQ(unsetRead("int t[2]; t[n] = 1; *p = t[1];"), std::nullopt);
  EXPECT_EQ(unsetRead("int t[2][2]; t[0][n] = 1; *p = t[1][0];"), std::nullopt);
  EXPECT_EQ(unsetRead("union { int i; float r; } t; t.r = 1; *p = t.i;"),
            std::nullopt);
}

TEST(UnsetReads, CountWhateverMayWrite) {
  EXPECT_EQ(unsetRead("int t; opaque(&t); *p = t;"), std::nullopt);
  EXPECT_EQ(
      unsetRead("int t; g(t); *p = t;", "__device__ void g(int &v) { v = 1; }"),
      std::nullopt);
  EXPECT_EQ(unsetRead("int t; if (false) *p = t;"), std::nullopt);
}

TEST(UnsetReads, IncludeMembersThatAConstructorLeavesOut) {
  auto Paths = [](StringRef Constructor) {
    Snippet S("T t;", format("struct T {{ int i, j; T() {0} };", Constructor));
    std::string All;
    for (const UnsetMember &Member : unsetMembersOf(S.local("t"), S.P))
      All += Member.Path;
    return All;
  };
  EXPECT_EQ(Paths(": i(1) {}"), ".j");
  EXPECT_EQ(Paths(": i(1) { j = 2; }"), "");
  EXPECT_EQ(Paths("{ opaque(this); }"), "");
}

} // namespace
} // namespace regfix
