//===- IntegersTest.cpp - What values has this expression? ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snippet.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Ranges.h"
#include "regfix/Hazards/Overruns.h"

namespace regfix {
namespace {

TEST(Constants, MayDependOnTheBuild) {
  Snippet S("probe(2 + 2, N + 1, n);", "#ifndef N\n#define N 3\n#endif");
  EXPECT_EQ(literalValue(S.probed(0), S.P), 4);
  EXPECT_EQ(constantValue(S.probed(1), S.P.context()), 4);
  EXPECT_EQ(literalValue(S.probed(1), S.P), std::nullopt);
  EXPECT_EQ(constantValue(S.probed(2), S.P.context()), std::nullopt);
}

std::string form(StringRef Body, decltype(formOf) *Of = formOf) {
  Snippet S(Body);
  LinearForm Form = Of(S.probed(), S.P);
  std::string Text;
  for (const auto &[Key, T] : Form.Terms)
    Text += format("{0}({1}) ", T.Factor, S.textOf(T.Operand));
  return Text + std::to_string(Form.Constant);
}

TEST(LinearForms, CollectTheFactorsOfEachOperand) {
  EXPECT_EQ(form("probe(3 * (n + 1) - (u << 2) + n);"), "4(n) -4(u) 3");
  EXPECT_EQ(form("probe(n - n + 5);"), "5");
}

TEST(LinearForms, KeepOtherOperationsWhole) {
  EXPECT_EQ(form("probe(n * n + n / 2);"), "1(n * n) 1(n / 2) 0");
  EXPECT_EQ(form("probe((char)(n + 1) + 1);"), "1((char)(n + 1)) 1");
  EXPECT_EQ(form("int a = n + 1; probe(a);"), "1(a) 0");
}

TEST(LinearForms, ExpandLocalsThatHaveOneValue) {
  EXPECT_EQ(form("int a = n + 1; probe(2 * a);", expandedFormOf), "2(n) 2");
  EXPECT_EQ(form("int a = n; a++; probe(a);", expandedFormOf), "1(a) 0");
  EXPECT_EQ(
      form("int m[4][8]; int *q = m[n] + 1; probe(&q[u]);", expandedFormOf),
      "1(m) 32(n) 4(u) 4");
}

using Bounds = std::pair<double, double>;
constexpr Bounds AnyInt = {INT_MIN, INT_MAX};

Bounds rangeOf(StringRef Body, StringRef Above = "") {
  Snippet S(Body, Above);
  Range R = regfix::rangeOf(S.probed(), S.F, S.P).estimate();
  return {R.Low, R.High};
}

TEST(Ranges, FollowOperatorsVariablesAndCalls) {
  EXPECT_EQ(rangeOf("probe(n & 7);"), Bounds(0, 7));
  EXPECT_EQ(rangeOf("probe(n % 5);"), Bounds(-4, 4));
  EXPECT_EQ(rangeOf("int a = 3; if (n) a = 9; probe(a * 2);"), Bounds(6, 18));
  EXPECT_EQ(rangeOf("probe(half(8));", "int half(int v) { return v / 2; }"),
            Bounds(4, 4));
}

TEST(Ranges, FollowTheTypeOfEachOperation) {
  EXPECT_EQ(rangeOf("probe(256 >> (n & 3));"), Bounds(32, 256));
  EXPECT_EQ(rangeOf("probe(256 >> n);"), Bounds(0, 256));
  EXPECT_EQ(rangeOf("probe((u & 3) - 1);"), Bounds(0, UINT_MAX));
  EXPECT_EQ(rangeOf("probe(int((unsigned char)((n & 3) + 254)));"),
            Bounds(0, 255));
  EXPECT_EQ(rangeOf("probe(-(n & 3) % 3u);"), Bounds(0, 2));
  EXPECT_EQ(rangeOf("probe(64 / (n & 3));"), AnyInt);
  EXPECT_EQ(rangeOf("probe(int((n & 3) * 2.4f));"), Bounds(0, 7));
  EXPECT_EQ(rangeOf("probe((n & 3) * 2e38f * 1e-38f);").second, INFINITY);
}

TEST(Ranges, BoundACounterThatCannotWrap) {
  EXPECT_EQ(rangeOf("for (int i = 2; i < 9; i += 3) probe(i);"), Bounds(2, 8));
  EXPECT_EQ(rangeOf("for (signed char i = 2; i < 127; i += 3) probe(i);"),
            Bounds(-128, 127));
  EXPECT_EQ(rangeOf("for (int i = -2; i < 0xffffffffu; ++i) probe(i);"),
            AnyInt);
}

TEST(Ranges, DoNotTrustANamesake) {
  EXPECT_EQ(rangeOf("probe(min(n, 4));", "int min(int, int);"), AnyInt);
}

TEST(Ranges, GiveUpWhereAValueCanChangeUnseen) {
  EXPECT_EQ(rangeOf("int a = 3; opaque(&a); probe(a);"), AnyInt);
  EXPECT_EQ(rangeOf("int a = 3; while (n--) a += 2; probe(a);"), AnyInt);
  EXPECT_EQ(rangeOf("int a = 3;\n#ifdef X\na = n;\n#endif\nprobe(a);"), AnyInt);
}

std::optional<int64_t> stepOf(StringRef Loop) {
  Snippet S(Loop);
  auto Counted = asCountedLoop(S.firstLoop(), S.F, S.P);
  return Counted ? std::optional(Counted->Step) : std::nullopt;
}

TEST(Loops, CountOnlyWhereTheHeaderAloneMovesTheCounter) {
  EXPECT_EQ(stepOf("for (int i = 0; i < n; ++i) p[i] = 0;"), 1);
  EXPECT_EQ(stepOf("for (int i = n; i > 0; i -= 2) p[i] = 0;"), -2);
  EXPECT_EQ(stepOf("for (int i = 0; i < n; ++i) i += p[i];"), std::nullopt);
  EXPECT_EQ(stepOf("for (int i = 0; i < n; ++i) opaque(&i);"), std::nullopt);
  EXPECT_EQ(stepOf("for (int i = 0; i < n; i += n) {}"), std::nullopt);
}

TEST(Loops, AFixedLoopNeedsNoRunTime) {
  auto NeedsRunTime = [](StringRef Body) {
    Snippet S(Body);
    return dependenceOf(S.probed(), S.F, S.P).needsRunTime();
  };
  EXPECT_FALSE(NeedsRunTime("for (int i = 0; i < 4; ++i) probe(2 * i + 1);"));
  EXPECT_TRUE(NeedsRunTime("for (int i = 0; i < n; ++i) probe(i);"));
  EXPECT_TRUE(NeedsRunTime("probe(*p);"));
}

std::optional<int64_t> overrun(StringRef Body, StringRef Above = "",
                               StringRef Host = "") {
  Snippet S = Snippet::kernel(("int a[8] = {};" + Body).str(), Above, Host);
  auto Found = overrunOf(S.site(), S.P);
  return Found ? std::optional(Found->Index) : std::nullopt;
}

TEST(Overruns, AreValuesThatOccur) {
  EXPECT_EQ(overrun("for (int i = 0; i <= 8; ++i) probe(a[i]);"), 8);
  EXPECT_EQ(overrun("for (int i = 0; i < 5; ++i) probe(a[i + i]);"), 8);
  EXPECT_EQ(
      overrun("for (int i = 0; i < 4; ++i) { int j = 2 - i; probe(a[j]); }"),
      -1);
  EXPECT_EQ(overrun("g(a, 3);", "__device__ void g(int *q, int k) { for (int i "
                                "= 0; i < 4; ++i) probe(q[i * k]); }"),
            9);
  EXPECT_EQ(overrun("probe(a[threadIdx.x / 4]);", "", "f<<<1, 64>>>(n, 0);"),
            15);
}

TEST(Overruns, AreNotBoundsThatMayNotBeReached) {
  EXPECT_EQ(overrun("probe(a[n & 15]);"), std::nullopt);
  EXPECT_EQ(overrun("for (int i = 0; i < 9; ++i) if (i < n) probe(a[i]);"),
            std::nullopt);
  EXPECT_EQ(
      overrun("for (int i = 0; i < 8; ++i) { int j = i; probe(a[i - j]); }"),
      std::nullopt);
  EXPECT_EQ(overrun("for (int i = 256; i < 260; ++i) probe(a[(char)i]);"),
            std::nullopt);
  EXPECT_EQ(
      overrun("int i = 0, j = i; for (i = 0; i < 8; ++i) probe(a[i + j]);"),
      std::nullopt);
}

} // namespace
} // namespace regfix
