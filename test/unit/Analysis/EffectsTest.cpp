//===- EffectsTest.cpp - What does running this code do? ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Effects.h"
#include "Snippet.h"

namespace regfix {
namespace {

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

} // namespace
} // namespace regfix
