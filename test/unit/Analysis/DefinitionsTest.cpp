//===- DefinitionsTest.cpp - What gives this variable its value? ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Definitions.h"
#include "Snippet.h"

namespace regfix {
namespace {

std::string listed(const Definitions &All, Snippet &S) {
  Strings Values;
  for (const Definition &D : All.Initial)
    Values.push_back(S.textOf(D.E));
  for (const Definition &D : All.Assigned)
    Values.push_back(S.textOf(D.Target) + "=" + S.textOf(D.E));
  llvm::sort(Values);
  return llvm::join(Values, " ");
}

std::string proved(StringRef Body, StringRef Above = "") {
  Snippet S(Body, Above);
  return listed(definitionsOf(namedVariable(S.probed()), S.P).estimate(), S);
}

std::string visible(StringRef Body, StringRef Above = "") {
  Snippet S(Body, Above);
  return listed(visibleDefinitionsOf(namedVariable(S.probed()), S.P), S);
}

constexpr StringRef Callee = "void g(int v) { probe(v); }";

TEST(Definitions, AreTheInitialiserAndTheAssignments) {
  EXPECT_EQ(proved("int a = 1; probe(a);"), "1");
  EXPECT_EQ(proved("int a = 1; if (n) a = 2; probe(a);"), "1 a=2");
  EXPECT_EQ(proved("int a; int *q = &a; *q = 3; probe(a);"), "*q=3");
  EXPECT_EQ(
      proved("int a = 1; set(a); probe(a);", "void set(int &to) { to = 4; }"),
      "1 to=4");
}

TEST(Definitions, OfAReferenceAreWhatItIsBoundTo) {
  EXPECT_EQ(proved("int &r = p[2]; r += 1; probe(r);"), "p[2]");
}

TEST(Definitions, OfAParameterAssumeThatAllCallersAreKnown) {
  EXPECT_EQ(proved("g(1); g(n);", Callee), "1 n");
  Snippet S("g(1);", Callee);
  Assumptions Assumed;
  definitionsOf(namedVariable(S.probed()), S.P).assuming(Assumed);
  EXPECT_TRUE(Assumed.AllCallersOf.contains(S.probe().Caller));
}

TEST(Definitions, AreUnknownAfterAnyOtherChange) {
  EXPECT_EQ(visible("int a = 1; ++a; probe(a);"), "");
  EXPECT_EQ(visible("int a = 1; a += 2; probe(a);"), "");
  EXPECT_EQ(visible("int a = 1; opaque(&a); probe(a);"), "");
  EXPECT_EQ(visible("int a = 1; *(char *)&a = 2; probe(a);"), "");
  EXPECT_EQ(visible("int a = 1; [&] { a = 2; }(); probe(a);"), "");
  EXPECT_EQ(visible(R"(int a = 1; asm("" : "=r"(a)); probe(a);)"), "");
}

TEST(Definitions, AreUnknownWhereTheFirstValueComesFromElsewhere) {
  EXPECT_EQ(visible("static int a = 1; probe(a);"), "");
  EXPECT_EQ(visible("probe(a);", "int a = 1;"), "");
  EXPECT_EQ(visible("if (u) n = 2; probe(n);"), "");
}

TEST(Definitions, OutOfSightStopAProofButNoWarning) {
  StringRef Skipped = "int a = 1;\n#ifdef X\na = n;\n#endif\nprobe(a);";
  EXPECT_EQ(proved(Skipped), "");
  EXPECT_EQ(visible(Skipped), "1");
  StringRef Indirect = "g(1); opaque((void *)g);";
  EXPECT_EQ(proved(Indirect, Callee), "");
  EXPECT_EQ(visible(Indirect, Callee), "1");
}

TEST(Definitions, HaveAnOnlyValueIfOneSetsTheWholeLocal) {
  auto Only = [](StringRef Body, StringRef Above = "") {
    Snippet S(Body, Above);
    return S.textOf(onlyValueOf(namedVariable(S.probed()), S.P));
  };
  EXPECT_EQ(Only("int a = n + 1; probe(a);"), "n + 1");
  EXPECT_EQ(Only("int a; a = 2; probe(a);"), "2");
  EXPECT_EQ(Only("int a = 1; a = 2; probe(a);"), "");
  EXPECT_EQ(Only("int a[2]; a[0] = 2; probe(a);"), "");
  EXPECT_EQ(Only("g(1);", Callee), "");
}

} // namespace
} // namespace regfix
