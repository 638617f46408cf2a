//===- ProbesTest.cpp - The probes of --isolate, on snippets --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snippet.h"
#include "regfix/Checks/Checks.h"

namespace regfix {

namespace {

constexpr StringRef CudaKeywords = R"(
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __forceinline__ __inline__ __attribute__((always_inline))
struct alignas(16) int4 { int x, y, z, w; };
)";

/// The probes of some device code, with no check enabled.
class Probed {
public:
  explicit Probed(StringRef Code, BuildTraits Traits = {.Probed = true})
      : Text((Toolkit + CudaKeywords + Code).str()) {
    auto Unit = tooling::buildASTFromCodeWithArgs(Text, CudaFlags);
    EXPECT_FALSE(Unit->getDiagnostics().hasErrorOccurred()) << Code.str();
    Source Files(Unit->getASTContext());
    All = llvm::cantFail(analyse(Unit->getASTContext(), Files,
                                 {Unit->getPreprocessor()}, {}, Traits, {}))
              .Probes;
  }

  std::vector<Probe> of(ProbeKind Kind) const {
    std::vector<Probe> Some = All;
    llvm::erase_if(Some, [&](const Probe &P) { return P.Kind != Kind; });
    return Some;
  }

  /// The code with all probes of \p Kinds, and with single spaces.
  std::string with(ArrayRef<ProbeKind> Kinds) const {
    Edits Changes;
    for (ProbeKind Kind : Kinds)
      for (const Probe &P : of(Kind))
        llvm::append_range(Changes, P.Changes);
    return edited(Changes);
  }

  std::string repaired(ProbeKind Kind) const {
    Edits Changes;
    for (const Probe &P : of(Kind))
      for (const Fix &Repair : P.Repairs)
        llvm::append_range(Changes, Repair.edits());
    return edited(Changes);
  }

  std::string edited(const Edits &Changes) const {
    std::string Result = Text;
    Edits Joined = coalesce(Changes);
    EXPECT_FALSE(overlap(Joined));
    for (const Edit &E : llvm::reverse(Joined))
      Result.replace(E.Offset, E.Length, E.Text);
    llvm::SmallVector<StringRef> Words;
    llvm::SplitString(
        StringRef(Result).substr(Toolkit.size() + CudaKeywords.size()), Words);
    return llvm::join(Words, " ");
  }

  std::string Text;
  std::vector<Probe> All;
};

Probed inKernel(StringRef Body, StringRef Above = "") {
  return Probed(
      format("{0}\n__global__ void k(int n, int *p) {{ {1} }", Above, Body));
}

testing::AssertionResult has(StringRef Text, StringRef Part) {
  return testing::AssertionResult(Text.contains(Part)) << Text.str();
}

TEST(Probes, AreMadeOnlyOnRequest) {
  EXPECT_TRUE(
      Probed("__device__ int f() { int x; return x; }", {}).All.empty());
}

TEST(Probes, FillFollowsTheDeclaration) {
  Probed Code = inKernel("int a, *q, b[2], c = 1; q = p; *q = a + b[0] + c;");
  EXPECT_TRUE(has(Code.with(ProbeKind::Fill),
                  "c = 1; regfix_fill(a, 0); regfix_fill(b, 0); q = p;"));
  EXPECT_TRUE(
      has(Code.repaired(ProbeKind::Fill), "int a = 0, *q, b[2] = {}, c"));
  Probe First = Code.of(ProbeKind::Fill).front();
  EXPECT_TRUE(First.IsHazard);
  EXPECT_EQ(First.Notes.size(), 1U);
  EXPECT_EQ(First.KernelSymbols, std::set<std::string>{"_Z1kiPi"});
}

TEST(Probes, FillComesBeforeALaterInitialiser) {
  EXPECT_TRUE(
      has(inKernel("int a, b = (a = n); *p = a + b;").with(ProbeKind::Fill),
          "int a = regfix_pattern(0), b"));
  EXPECT_TRUE(
      has(inKernel("for (int i; i < n; ++i) *p = i;").with(ProbeKind::Fill),
          "for (int i = regfix_pattern(0); i"));
}

TEST(Probes, FillGivesEachMemberItsOwnPattern) {
  Probed Code = inKernel("struct { float f; short s; bool b; } v; *p = v.s;");
  EXPECT_TRUE(has(Code.edited(Code.of(ProbeKind::Fill).front().SmallFill),
                  R"(members(v, 8, "\x0\x0\x7A\x44\x1\x0\x1\x0");)"));
}

TEST(Probes, LargeFillKeepsEachValueValid) {
  auto Large = [](StringRef Body) {
    Probed Code = inKernel(Body);
    return Code.edited(Code.of(ProbeKind::Fill).at(0).LargeFill);
  };
  EXPECT_TRUE(has(Large("int a; *p = a;"), "int a; regfix_fill(a, 2);"));
  EXPECT_TRUE(has(Large("enum E : char { X }; struct { float f; char c; bool "
                        "b; E e; } v; *p = v.c;"),
                  R"(members(v, 8, "\x28\x6B\x6E\x4E\x41\x1\x1\x0");)"));
}

/// The names that get a fill, when \p Declaration declares `v`, of \p Types.
std::string filled(StringRef Declaration, StringRef Types) {
  Strings Names;
  for (const Probe &P :
       inKernel(format("{0}; *p = *(int *)&v;", Declaration), Types)
           .of(ProbeKind::Fill))
    Names.push_back(P.Name);
  return llvm::join(Names, " ");
}

TEST(Probes, FillReachesTheMembersThatAConstructorLeavesOut) {
  StringRef Sums =
      "class S { int a; float b; public: __device__ S(int x = 0) : a(x) {} };";
  Probed Code = inKernel("S v(n); *p = *(int *)&v;", Sums);
  EXPECT_TRUE(has(Code.with(ProbeKind::Fill),
                  R"(S v(n); regfix_fill_part(v, 8, 4, "\x0\x0\x0\x0");)"));
  EXPECT_TRUE(has(Code.edited(Code.of(ProbeKind::Fill).at(0).SmallFill),
                  R"(part(v, 8, 4, "\x0\x0\x7A\x44");)"));
  EXPECT_EQ(filled("S v[2]", Sums), "v.b");
  EXPECT_EQ(filled("S v", "struct S { int a = 0, b; int4 c; int *q; };"),
            "v.b v.c");
  EXPECT_EQ(
      filled("T v",
             Sums.str() +
                 "struct T : S { S s; int c, d; __device__ T() { d = 1; } };"),
      "v.b v.c v.s.b");
}

TEST(Probes, FillLeavesWhatAConstructorMaySet) {
  auto Constructed = [](StringRef Rest) {
    return filled(
        "S v", format("struct B {{ int x; __device__ B() {{} }; struct S : B "
                      "{{ int a, b; "
                      "__device__ void clear() {{ a = b = x = 0; } __device__ "
                      "S(int) {{ clear(); } __device__ S() {0} };",
                      Rest));
  };
  EXPECT_EQ(Constructed("{ a = 0; }"), "v.b v.x");
  EXPECT_EQ(Constructed("{ clear(); }"), "");
  EXPECT_EQ(Constructed("{ x = a = b = 0; }"), "");
  EXPECT_EQ(Constructed("{ (&a)[1] = 0; }"), "");
  EXPECT_EQ(Constructed("{ [&] { a = b = 0; }(); }"), "");
  EXPECT_EQ(Constructed(": S(1) {}"), "");
  EXPECT_EQ(filled("S v", "template <class T> struct B { __device__ B() { "
                          "static_cast<T *>(this)->a = 0; } };"
                          "struct S : B<S> { int a; };"),
            "");
  EXPECT_EQ(filled("S v = S()", "struct S { int a = 0, b; };"), "");
  EXPECT_EQ(filled("S v{}", "struct S { int a = 0, b; };"), "");
  EXPECT_EQ(
      filled(
          "S v",
          "struct S { union { int a; float b; }; __device__ S() : a(1) {} };"),
      "");
}

/// The initialiser that the repair gives `v`, with a `?` if that is a guess.
std::string firstValue(StringRef Body, StringRef Above = "") {
  auto Repairs =
      inKernel(Body, "#define FOR for (int i = 0; i < n; ++i)\n" + Above.str())
          .of(ProbeKind::Fill)
          .at(0)
          .Repairs;
  if (Repairs.empty())
    return "none";
  return StringRef(Repairs[0].edits().at(0).Text).ltrim(" =").str() +
         (Repairs[0].ProofGaps.empty() ? "" : "?");
}

TEST(Probes, ASumStartsAtZero) {
  EXPECT_EQ(firstValue("float v; FOR v += i; v /= 2; *p = v;"), "0");
  EXPECT_EQ(firstValue("float v; FOR { v = i * 2 + (v) + 1; p[i] = v; }"), "0");
  EXPECT_EQ(firstValue("int v; FOR if (p[i]) ++v; *p = v;"), "0");
  EXPECT_EQ(firstValue("bool v; FOR v = v || p[i]; *p = v;"), "false");
  EXPECT_EQ(firstValue("int v[2]; FOR v[i & 1] += i; *p = v[0];"), "{}");
  EXPECT_EQ(
      firstValue("int4 v; FOR { v.x += i; v.y ^= i; } v.x /= 2; *p = v.y;"),
      "{}");
  EXPECT_EQ(firstValue("int v; FOR add(v, i); *p = v;",
                       "__device__ void add(int &s, int x) { s += x; }"),
            "0");
  EXPECT_EQ(firstValue("int v; add(&v, n); *p = v;",
                       "__device__ void add(int *s, int n) { FOR *s += i; }"),
            "0");
  EXPECT_EQ(firstValue("int v; FOR ADD(v, i); *p = v;",
                       "#define ADD(s, x) s = s + x"),
            "0");
}

TEST(Probes, AProductStartsAtOne) {
  EXPECT_EQ(firstValue("double v; FOR v *= p[i]; v *= v; *p = v;"), "1");
  EXPECT_EQ(firstValue("bool v; FOR { v &= i > 0; v = v && *p; } *p = v;"),
            "true");
  EXPECT_EQ(firstValue("*p = f<float>(n) + f<int>(n);",
                       "template <class T> __device__ T f(int n) { T v; "
                       "FOR v *= n; return v; }"),
            "1");
  EXPECT_EQ(firstValue("float v[2]; FOR v[i] *= n; *p = v[0];"), "none");
}

TEST(Probes, AnyOtherFirstValueIsAGuess) {
  for (StringRef Rest :
       {"FOR if (i < v) v = i; FOR v += 1;", "if (n) v = n;", "v += n;",
        "FOR v = v * 31 + i;", "FOR v = i - v;", "FOR v &= i;",
        "FOR { v *= n; v += 1; }", "FOR { v ^= i; v *= 7; }",
        "while (v < n) v += 32;", "FOR --v;", "FOR v -= i;", "FOR p[v++] = i;",
        "FOR v ^= v << 13;", "FOR v = v + v * i;", "FOR v *= 1 - v;",
        "FOR lower(v, i); FOR v += 1;", "FOR SET(v, n + n);"})
    EXPECT_EQ(firstValue(format("int v; {0} *p = v;", Rest),
                         "#define SET(s, x) s = x\n__device__ void lower(int "
                         "&m, int x) { if (x < m) m = x; }"),
              "0?")
        << Rest.str();
  EXPECT_EQ(firstValue("FOR { int v; v += i; p[i] = v; }"), "0?");
  EXPECT_EQ(
      firstValue("int4 v; FOR v.x += i; FOR if (i < v.y) v.y = i; *p = v.y;"),
      "{}?");
}

TEST(Probes, NoRepairPutsAnInitialiserUnderAJump) {
  Probed Code = inKernel("if (n) goto end; int a; *p = a; end:;");
  EXPECT_TRUE(Code.of(ProbeKind::Fill).at(0).Repairs.empty());
}

TEST(Probes, BoundsNestAndCoverAllDimensions) {
  Probed Code = inKernel("int a[4] = {}, m[2][3] = {}; m[n][a[n]] = a[n & 3];");
  EXPECT_TRUE(has(Code.with(ProbeKind::Bounds),
                  "regfix_array(1, false, m)[n][ regfix_array(2, true, a)[n]] "
                  "= a[n & 3];"));
  EXPECT_EQ(Code.of(ProbeKind::Bounds).back().ValueType, 'i');
}

TEST(Probes, BoundsLeaveAloneWhatMayBeRight) {
  auto IsEmpty = [](StringRef Body, StringRef Above = "") {
    return inKernel(Body, Above).of(ProbeKind::Bounds).empty();
  };
  EXPECT_TRUE(IsEmpty("int a[4]; *p = &a[n] - a + p[n];"));
  EXPECT_TRUE(IsEmpty("int a[4], *q = a + 1; { int a; *p = q[n]; }"));
  EXPECT_TRUE(IsEmpty("int a[4]; *p = BOTH(a[n]);",
                      "#define BOTH(x) (n < 4 ? x : &x - a)"));
  EXPECT_TRUE(IsEmpty("int a[4], b[8]; *p = at(a, n) + at(b, n);",
                      "__device__ int at(int *q, int i) { return q[i]; }"));
  EXPECT_TRUE(IsEmpty("*p = f(n);", "__device__ constexpr int f(int i) {"
                                    "int a[2] = {}; return a[i]; }"));
  EXPECT_TRUE(IsEmpty(
      "*p = f<int[2]>(n) + f<Map>(n);",
      "struct Map { __device__ int operator[](int) { return 0; } };"
      "template <class T> __device__ int f(int i) { T a{}; return a[i]; }"));
}

TEST(Probes, BoundsNameTheVariableWhereTheBaseCannotTell) {
  EXPECT_TRUE(has(inKernel("int a[4], *q = a + 1; *p = q[n] + AT(n);",
                           "#define AT(i) (a[i])")
                      .with(ProbeKind::Bounds),
                  "regfix_within(1, true, a, q[n]) + "
                  "regfix_within(2, true, a, AT(n));"));
}

TEST(Probes, BoundsDistrustCallersInOtherFiles) {
  StringRef Code = "__device__ int at(int *q, int i) { return q[i]; }"
                   "__global__ void k(int *p) { int a[4]; *p = at(a, *p); }";
  EXPECT_TRUE(has(Probed(Code).with(ProbeKind::Bounds),
                  "regfix_elements(1, true, 4, q)[i]"));
  EXPECT_TRUE(Probed(Code, {.Relocatable = true, .Probed = true})
                  .of(ProbeKind::Bounds)
                  .empty());
}

TEST(Probes, ALoopThatRunsOneTooFarHasARepair) {
  EXPECT_TRUE(
      has(inKernel("int a[4] = {}; for (int i = n; i <= 4; ++i) *p += a[i];")
              .repaired(ProbeKind::Bounds),
          "i < 4"));
}

TEST(Probes, AlignmentGoesInsideBounds) {
  Probed Code = inKernel("char b[32]; *p = reinterpret_cast<int4 *>(b)[n].x;");
  EXPECT_TRUE(has(Code.with({ProbeKind::Alignment, ProbeKind::Bounds}),
                  "regfix_elements(1, false, 2, regfix_aligned(2, "
                  "reinterpret_cast<int4 *>(b)))[n].x"));
  EXPECT_TRUE(
      has(Code.repaired(ProbeKind::Alignment), "alignas(16) char b[32]"));
}

TEST(Probes, AlignmentWrapsAMacroThatCasts) {
  EXPECT_TRUE(has(inKernel("__shared__ int s[8]; WIDE(s[n]) = {};",
                           "#define WIDE(x) (((int4 *)&(x))[0])")
                      .with(ProbeKind::Alignment),
                  "(*regfix_aligned(2, &(WIDE(s[n])))) = {};"));
}

TEST(Probes, WarpBarriersSeparateTheReadFromTheWrite) {
  Probed Code = inKernel("__shared__ int s[64]; int i = threadIdx.x;"
                         "for (int d = 16; d > 0; d /= 2) s[i] += s[i + d];");
  EXPECT_TRUE(has(Code.with(ProbeKind::WarpBarrier),
                  "s[i] += regfix_then_sync( (regfix_sync(), s[i + d]));"));
  EXPECT_TRUE(has(Code.repaired(ProbeKind::WarpBarrier),
                  "{ auto staged = s[i + d]; __syncwarp(); s[i] += staged; "
                  "__syncwarp(); }"));
}

TEST(Probes, ACallCountsAsItsCalleesAccesses) {
  Probed Code = inKernel("__shared__ int s[64]; s[threadIdx.x] = n; *p = f(s);"
                         "for (int x : s) *p += x;",
                         "__device__ int f(int *q) { return q[1]; }");
  EXPECT_TRUE(has(Code.with(ProbeKind::WarpBarrier),
                  "*p = (regfix_sync(), f(s));for (int x : s) *p += x;"));
}

TEST(Probes, ARepairInABranchWaitsForTheActiveLanes) {
  EXPECT_TRUE(has(inKernel("__shared__ int s[64]; int i = threadIdx.x;"
                           "s[i] = n; if (p[i]) { *p = s[i + 1]; }")
                      .repaired(ProbeKind::WarpBarrier),
                  "{ __syncwarp(__activemask()); *p = s[i + 1]; }"));
}

TEST(Probes, CarriesAreJoinedUnlessAValuePassesToo) {
  auto Adding = [](StringRef Second) {
    return inKernel(format(
        R"(int a, b; asm("add.cc.u32 %0, %1, 1;" : "=r"(a) : "r"(n));
           asm("addc.u32 %0, %1, 0;" : "=r"(b) : "r"({0})); *p = b;)",
        Second));
  };
  EXPECT_TRUE(has(Adding("n").repaired(ProbeKind::CarryChain),
                  R"(asm("add.cc.u32 %0, %2, 1;\n\t" "addc.u32 %1, %3, 0;" )"
                  R"(: "=&r"(a), "=r"(b) : "r"(n), "r"(n));)"));
  Probed Dependent = Adding("a");
  EXPECT_EQ(Dependent.repaired(ProbeKind::CarryChain),
            Dependent.with(ProbeKind::CarryChain));
  EXPECT_TRUE(has(Dependent.with(ProbeKind::CarryChain), "volatile(\"addc"));
}

TEST(Probes, RoutinesLoseTheirForcedInlining) {
  Probed Code =
      inKernel("*p = f(n) + g(n) + g(1.f);",
               "#define FAST static __device__ __forceinline__\n"
               "FAST int f(int x) { return x; }"
               "template <class T> __device__ T g(T x) { return x; }");
  std::string Edited = Code.with(ProbeKind::Routine);
  EXPECT_TRUE(has(Edited, "static __device__ __inline__ __attribute__ ( ( "
                          "noinline ) ) int f("));
  EXPECT_TRUE(has(Edited, "<class T> __noinline__ __device__ T g("));
  EXPECT_EQ(Code.of(ProbeKind::Routine).back().Symbols,
            (std::set<std::string>{"_Z1gIfET_S0_", "_Z1gIiET_S0_"}));
}

} // namespace

} // namespace regfix
