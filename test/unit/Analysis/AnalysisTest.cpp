//===- AnalysisTest.cpp - The analyses, on snippets -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Advice/Variables.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Indexing.h"
#include "regfix/Analysis/Liveness.h"
#include "regfix/Analysis/PointerOrigin.h"
#include "regfix/Analysis/Ranges.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include <gtest/gtest.h>

namespace regfix {
namespace {

/// The body of a function `f`, in which `probe(...)` marks what a test asks
/// about.
class Snippet {
public:
  explicit Snippet(StringRef Body, StringRef Above = "")
      : Unit(tooling::buildASTFromCodeWithArgs(
            format("void probe(...); void opaque(void *);\n{0}\n"
                   "void f(int n, unsigned u, int *p, float x) {{ {1} }",
                   Above, Body),
            {"-std=c++17", "-w"})),
        Text(Unit->getASTContext()),
        P(Unit->getASTContext(), Text, {Unit->getPreprocessor()}, {}) {
    EXPECT_FALSE(Unit->getDiagnostics().hasErrorOccurred()) << Body.str();
    F = *llvm::find_if(P.functions(),
                       [](auto *Some) { return nameOf(Some) == "f"; });
  }

  const Expr *probed(unsigned Index = 0) const {
    return llvm::find_if(
               P.body(F).Calls,
               [](const Call &C) { return nameOf(C.Callee) == "probe"; })
        ->arguments()[Index];
  }
  const VarDecl *local(StringRef Name) const {
    return *llvm::find_if(P.body(F).Locals,
                          [&](auto *V) { return nameOf(V) == Name; });
  }
  const Stmt *firstLoop() const {
    return *llvm::find_if(P.body(F).Nodes, loopBody);
  }

  std::unique_ptr<ASTUnit> Unit;
  Source Text;
  Program P;
  const FunctionDecl *F = nullptr;
};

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

bool isPureValue(StringRef Value, StringRef Above = "") {
  Snippet S(format("probe({0});", Value), Above);
  return isPure(S.probed(), S.P);
}

TEST(Effects, PurityLooksIntoCallees) {
  EXPECT_TRUE(isPureValue("p[n] + 1"));
  EXPECT_TRUE(
      isPureValue("g(n)", "int g(int v) { int s = 0; s += v; return s; }"));
  EXPECT_FALSE(isPureValue("n++"));
  EXPECT_FALSE(isPureValue("g(p)", "int g(int *q) { return *q = 1; }"));
  EXPECT_FALSE(isPureValue("g(n)", "int g(int);"));
  EXPECT_FALSE(isPureValue("*(volatile int *)p"));
  EXPECT_FALSE(isPureValue("g(p)", "struct S { int *q; ~S() { ++*q; } }; int "
                                   "g(int *q) { S s{q}; return 0; }"));
  EXPECT_FALSE(isPureValue(
      "g()",
      "int c; struct S { int v = c++; }; int g() { S s[2] = {}; return 0; }"));
}

TEST(Effects, NameTheLineThatIsNotUnderstood) {
  Snippet S("probe(g());", "int g() {\n try {} catch (...) {} return 0; }");
  EXPECT_EQ(sideEffectOf(S.probed(), S.P).Line, 3U);
}

TEST(CallGraph, HasTheCallsThatNameNoFunction) {
  auto Reaches = [](StringRef Body, StringRef Above) {
    Snippet S(Body, ("void goal() {}" + Above).str());
    return llvm::any_of(S.P.reachableFrom(S.F),
                        [](auto *F) { return nameOf(F) == "goal"; });
  };
  EXPECT_TRUE(
      Reaches("T();", "struct S { ~S() { goal(); } }; struct T { S s[2]; };"));
  EXPECT_TRUE(Reaches(
      "T t(1);",
      "struct S { S(int) { goal(); } }; struct T : S { using S::S; };"));
  EXPECT_TRUE(Reaches("any()->run();",
                      "struct S { virtual void run() {} }; S *any(); "
                      "struct T : S { void run() { goal(); } };"));
  EXPECT_TRUE(Reaches("hook();", "void (*hook)() = goal;"));
  EXPECT_TRUE(
      Reaches("g();", "int h() { goal(); return 0; } void g(int = h());"));
  EXPECT_FALSE(Reaches("hook();", "void other() {} void (*hook)() = other;"));
}

TEST(Effects, OrderMattersOnlyBetweenAWriteAndItsReader) {
  auto Reorders = [](StringRef Operands) {
    Snippet S(format("probe({0});", Operands));
    return canReorder({S.probed(0), S.probed(1)}, S.P);
  };
  EXPECT_TRUE(Reorders("n++, u"));
  EXPECT_FALSE(Reorders("n++, n"));
  EXPECT_TRUE(Reorders("n++, *p"));
  EXPECT_FALSE(Reorders("n++, *(&n + u)"));
  EXPECT_FALSE(Reorders("++*p, p[1]"));
}

TEST(Effects, AThreadMayStopInACallee) {
  auto Stops = [](StringRef Callee) {
    Snippet S("probe(g());", Callee);
    return mayStopThread(S.probed(), S.P);
  };
  EXPECT_FALSE(Stops("int g() { return 1; }"));
  EXPECT_TRUE(Stops("int g() { asm(\"trap;\"); return 1; }"));
  EXPECT_TRUE(Stops("int g();"));
}

TEST(Uses, FollowAnAddressThroughPointersAndCalls) {
  Snippet S("int a[2] = {}, b[2] = {}, c[2] = {}; int *q = a; set(q); "
            "probe(b[n]); opaque(c);",
            "void set(int *to) { to[1] = 1; }");
  EXPECT_TRUE(usesOf(S.local("a"), S.P).firstWrite());
  EXPECT_TRUE(usesOf(S.local("a"), S.P).Escapes.empty());
  EXPECT_TRUE(usesOf(S.local("b"), S.P).isPrivate());
  EXPECT_TRUE(usesOf(S.local("b"), S.P).isConstant());
  EXPECT_FALSE(usesOf(S.local("c"), S.P).Escapes.empty());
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

TEST(Liveness, SeesAValueCarriedBetweenPasses) {
  auto IsLive = [](StringRef Pass) {
    Snippet S(format("int t = 0; while (n--) {{ {0} }", Pass));
    return Liveness(S.F, S.P).isLiveInto(S.local("t"), loopBody(S.firstLoop()));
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

uint64_t elementsBehind(StringRef Body) {
  Snippet S(Body);

  return extentOf(*asSubscript(S.probed()->IgnoreImpCasts(), S.F), S.P)
      .estimate()
      .value_or(Extent())
      .Elements;
}

TEST(Indexing, AnExtentNeedsTheStartOfOneKindOfArray) {
  EXPECT_EQ(elementsBehind("int a[6]; probe(a[n]);"), 6U);
  EXPECT_EQ(elementsBehind("int a[6]; int *q = a; probe(q[n]);"), 6U);
  EXPECT_EQ(elementsBehind("int m[2][3]; probe(((int *)m)[n]);"), 6U);
  EXPECT_EQ(elementsBehind("int m[2][3]; probe((&m[0][0])[n]);"), 0U);
  EXPECT_EQ(elementsBehind("int m[2][3]; probe(((int *)m[0])[n]);"), 0U);
  EXPECT_EQ(elementsBehind("int m[2][3]; probe((*m)[n]);"), 0U);
  EXPECT_EQ(elementsBehind("int a[6]; int *q = a + 1; probe(q[n]);"), 0U);
  EXPECT_EQ(elementsBehind("int a[6]; int *q = a; if (u) q = p; probe(q[n]);"),
            0U);
}

TEST(Indexing, AFixedLoopNeedsNoRunTime) {
  auto NeedsRunTime = [](StringRef Body) {
    Snippet S(Body);
    return dependenceOf(S.probed(), S.F, S.P).needsRunTime();
  };
  EXPECT_FALSE(NeedsRunTime("for (int i = 0; i < 4; ++i) probe(2 * i + 1);"));
  EXPECT_TRUE(NeedsRunTime("for (int i = 0; i < n; ++i) probe(i);"));
  EXPECT_TRUE(NeedsRunTime("probe(*p);"));
}

TEST(PointerOrigin, APointerFromElsewhereMayOverlapAnything) {
  Snippet S("int *none = nullptr, *other = p; probe(none, other);");
  EXPECT_FALSE(originsOf(S.probed(0), S.P).estimate().Unknown);
  EXPECT_TRUE(originsOf(S.probed(1), S.P).estimate().mayOverlap({}));
}

} // namespace
} // namespace regfix
