//===- AddressesTest.cpp - Where does this pointer lead? ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Addresses.h"
#include "Snippet.h"
#include "regfix/Analysis/PointerOrigin.h"

namespace regfix {
namespace {

constexpr StringRef Structs =
    "struct S { int k, a[4], *q; static int z; }; union U { int i; float r; };"
    "struct D : S {}; struct R { int &r; };";

TEST(Addresses, AnEnclosingVariableHasNoPointerOnTheWay) {
  auto Enclosing = [](StringRef LValue) {
    Snippet S(format("S s, t[2]; U v; D d; R r{{n}; probe({0});", LValue),
              Structs);
    const VarDecl *V = enclosingVariable(S.probed());
    return V ? nameOf(V) : "";
  };
  EXPECT_EQ(Enclosing("t[n].a[1]"), "t");
  EXPECT_EQ(Enclosing("v.r"), "v");
  EXPECT_EQ(Enclosing("d.k"), "d");
  EXPECT_EQ(Enclosing("s.z"), "z");
  EXPECT_EQ(Enclosing("s.q[0]"), "");
  EXPECT_EQ(Enclosing("(&s)->k"), "");
  EXPECT_EQ(Enclosing("r.r"), "");
  EXPECT_EQ(Enclosing("((float *)s.a)[0]"), "");
}

TEST(Addresses, APlaceHasMembersAndConstantSubscripts) {
  auto Path = [](StringRef LValue) {
    Snippet S(format("S t[2]; U v; probe({0});", LValue), Structs);
    return placeOf(S.probed(), S.P).value_or(Place{nullptr, "none"}).Path;
  };
  EXPECT_EQ(Path("t[1].a[1 + 2]"), "[1].a[3]");
  EXPECT_EQ(Path("t[n].k"), "none");
  EXPECT_EQ(Path("v.i"), "none");
  EXPECT_EQ(Path("p[0]"), "none");
}

/// Each place as "variable+bytes".
std::string places(StringRef Body, StringRef Above = "") {
  Snippet S = Snippet::kernel(Body, Above);
  Strings All;
  for (const Address &Place : addressesOf(S.site(), S.P)) {
    auto Offset = constantOffset(Place, S.P);
    All.push_back(nameOf(Place.Root) + "+" +
                  (Offset ? std::to_string(*Offset) : "?"));
  }
  return llvm::join(All, " ");
}

TEST(Addresses, AddUpThroughPointersReferencesAndCalls) {
  EXPECT_EQ(places("S s; probe(s.a[2]);", Structs), "s+12");
  EXPECT_EQ(places("int a[9]; int *q = a + 3; probe(*(q - 1));"), "a+8");
  EXPECT_EQ(places("int a[9]; int &r = a[n]; probe(r);"), "a+?");
  EXPECT_EQ(places("int a[4], b[4]; g(a); g(p); g(&b[2]);",
                   "__device__ void g(int *q) { probe(q[1]); }"),
            "a+4 b+12");
  EXPECT_EQ(places("T t; t.g();",
                   "struct T { int i, j; __device__ void g() { probe(j); } };"),
            "t+4");
}

TEST(Addresses, AreUnknownBehindAPointerThatChanges) {
  EXPECT_EQ(places("int a[4]; int *q = a; ++q; probe(*q);"), "");
  EXPECT_EQ(places("int a[4]; int *q = a; if (n) q = p; probe(*q);"), "");
  EXPECT_EQ(places("int *q = q; probe(*q);"), "");
  EXPECT_EQ(places("int *q = p; int *&r = q; probe(r[5]);"), "");
}

bool isPrivate(StringRef Body, StringRef Above = "") {
  Snippet S = Snippet::kernel(Body, Above);
  return isThreadPrivate(S.site(), S.P).estimate();
}

TEST(Addresses, ArePrivateOnlyIfEveryCallerAgrees) {
  StringRef Reader = "__device__ void g(int *q) { probe(q[1]); }";
  EXPECT_TRUE(isPrivate("int a[4], b[2]; g(a); g(b);", Reader));
  EXPECT_FALSE(isPrivate("int a[4]; g(a); g(p);", Reader));
  EXPECT_FALSE(isPrivate("int a[4]; g(a); opaque((void *)g);", Reader));
  EXPECT_FALSE(isPrivate("__attribute__((shared)) int a[4]; g(a);", Reader));
  EXPECT_FALSE(isPrivate("", Reader));
}

TEST(Addresses, OfThisAreThoseOfTheObjects) {
  StringRef Class = "struct T { int a[2]; __device__ T() { probe(a[1]); } }; "
                    "struct Outer { T t; };";
  EXPECT_TRUE(isPrivate("T t;", Class));
  EXPECT_FALSE(isPrivate("T t; Outer o;", Class));
  EXPECT_FALSE(isPrivate("((T *)p)->g();",
                         "struct T { int a[2]; __device__ void g() { auto l = "
                         "[this] { probe(a[1]); }; l(); } };"));
}

TEST(Addresses, APrivatePointerMayLeadAnywhere) {
  EXPECT_FALSE(isPrivate("int *q = p; int *&r = q; probe(r[1]);"));
}

uint64_t elementsBehind(StringRef Body) {
  Snippet S(Body);
  return extentOf(*asSubscript(S.probed()->IgnoreImpCasts(), S.F), S.P)
      .estimate()
      .value_or(Extent())
      .Elements;
}

TEST(Addresses, AnExtentNeedsTheStartOfOneKindOfArray) {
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

TEST(Addresses, AnExtentIsThatOfEveryArgument) {
  auto Elements = [](StringRef Body) {
    Snippet S(Body, "void g(int *q, int i) { probe(q[i]); }");
    return extentOf(*asSubscript(S.site().E, S.site().In), S.P)
        .estimate()
        .value_or(Extent())
        .Elements;
  };
  EXPECT_EQ(Elements("int a[4], b[4]; g(a, n); g(&b[0], n);"), 4U);
  EXPECT_EQ(Elements("int a[4], b[5]; g(a, n); g(b, n);"), 0U);
  EXPECT_EQ(Elements("int a[4]; g(a, n); g(&a[1], n);"), 0U);
  EXPECT_EQ(Elements("int a[4]; g(a, n); g(p, n);"), 0U);
  EXPECT_EQ(Elements("struct { int a[4], b; } s; g(s.a, n);"), 0U);
  EXPECT_EQ(Elements("int a[4];\n#ifndef K\n#define K 0\n#endif\ng(&a[K], n);"),
            0U);
}

TEST(PointerOrigin, APointerFromElsewhereMayOverlapAnything) {
  Snippet S("int *none = nullptr, *other = p; probe(none, other);");
  EXPECT_FALSE(originsOf(S.probed(0), S.P).estimate().Unknown);
  EXPECT_TRUE(originsOf(S.probed(1), S.P).estimate().mayOverlap({}));
}

} // namespace
} // namespace regfix
