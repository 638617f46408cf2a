//===- LaunchesTest.cpp - How is this kernel launched? --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Launches.h"
#include "Snippet.h"

namespace regfix {
namespace {

/// 0 for an unknown size.
unsigned threadsIn(StringRef Before, StringRef Block = "b") {
  Snippet S = Snippet::kernel(
      "", "void change(dim3 &); const dim3 fixed(4, 4); dim3 global(4);",
      format("{0} f<<<1, {1}>>>(n, 0);", Before, Block));
  return blocksOf(S.P.callsTo(S.F)[0], S.P).value_or(Blocks()).Threads;
}

TEST(Launches, ReadADim3ThroughCopies) {
  EXPECT_EQ(threadsIn("", "64"), 64U);
  EXPECT_EQ(threadsIn("", "dim3(8, 4, 2)"), 64U);
  EXPECT_EQ(threadsIn("dim3 a(8, 4), b = a;"), 32U);
  EXPECT_EQ(threadsIn("", "fixed"), 16U);
}

TEST(Launches, TakeTheLargestValueOfEachAxis) {
  EXPECT_EQ(threadsIn("dim3 b; b.x = 32; b.y = 2;"), 64U);
  EXPECT_EQ(threadsIn("dim3 b(64); if (n) b.x = 16;"), 64U);
}

TEST(Launches, DoNotKnowADim3ThatChangesOtherwise) {
  EXPECT_EQ(threadsIn("dim3 b(8); b.x *= 2;"), 0U);
  EXPECT_EQ(threadsIn("dim3 b(8); b = dim3(16);"), 0U);
  EXPECT_EQ(threadsIn("dim3 b(8); change(b);"), 0U);
  EXPECT_EQ(threadsIn("dim3 b(8); dim3 &r = b; r.x = 16;"), 0U);
  EXPECT_EQ(threadsIn("dim3 &&b = dim3(8); b.x = 16;"), 0U);
  EXPECT_EQ(threadsIn("dim3 b(8);\n#ifdef X\nb.x = 16;\n#endif\n"), 0U);
  EXPECT_EQ(threadsIn("", "global"), 0U);
  EXPECT_EQ(threadsIn("const dim3 b = b;"), 0U);
}

TEST(Launches, HaveASpellingOnlyForOneValueOfX) {
  auto Spelled = [](StringRef Before) {
    Snippet S =
        Snippet::kernel("", "", format("{0} f<<<1, b>>>(n, 0);", Before));
    return S.textOf(blocksOf(S.P.callsTo(S.F)[0], S.P).value().Spelled);
  };
  EXPECT_EQ(Spelled("dim3 b(2 * 16);"), "2 * 16");
  EXPECT_EQ(Spelled("dim3 b; b.x = 32;"), "32");
  EXPECT_EQ(Spelled("dim3 b(16); b.x = 32;"), "");
  EXPECT_EQ(Spelled("dim3 b(16, 2);"), "");
}

} // namespace
} // namespace regfix
