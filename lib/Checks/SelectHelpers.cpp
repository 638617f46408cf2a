//===- SelectHelpers.cpp - The helpers that select chains call ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Only a conditional expression works: nvcc turns `if (k == i) a[k] = v` back
// into `a[i] = v`.

#include "SelectHelpers.h"

namespace regfix {
namespace {
struct Parameters {
  StringRef Guard, Template, Items;
};
} // namespace

constexpr Parameters Shapes[] = {
    {"", "class T, int N", "T (&items)[N], int index"},
    {"_STD", "template <class, size_t> class Array, class T, size_t N",
     "Array<T, N> &items, int index"},
    {"_POINTER", "int N, class T", "T *items, int index"},
    {"_2D", "class T, int N, int M", "T (&items)[N][M], int row, int column"}};

/// \p Statement for each element; {0} is the element and {1} the test for it.
static std::string forEach(Shape Of, const char *Statement) {
  if (Of != Shape::Matrix)
    return "#pragma unroll\n  for (int k = 0; k < int(N); ++k)\n    " +
           format(Statement, "items[k]", "k == index") + "\n";
  return "#pragma unroll\n  for (int r = 0; r < N; ++r)\n"
         "#pragma unroll\n    for (int c = 0; c < M; ++c)\n      " +
         format(Statement, "items[r][c]", "r == row && c == column") + "\n";
}

static std::string chainBody(Operation What, Shape Of) {
  std::string Read =
      format("  T element = items[0]{0};\n", Of == Shape::Matrix ? "[0]" : "") +
      forEach(Of, "element = {1} ? {0} : element;");
  std::string Write = forEach(Of, "{0} = {1} ? element : {0};");
  switch (What) {
  case Operation::Select:
    return Read + "  return element;\n";
  case Operation::Store:
    return "  const T element = value;\n" + Write;
  case Operation::Update:
    return Read + "  change(element);\n" + Write;
  case Operation::Apply:
    return "#pragma unroll\n  for (int k = 0; k < int(N); ++k) {\n"
           "    T element = items[k];\n    change(element);\n"
           "    items[k] = k == index ? element : items[k];\n  }\n";
  case Operation::Swap:
    return "  T first = items[0], second = items[0];\n" +
           forEach(Of, "first = {1} ? {0} : first, second = k == other ? {0} : "
                       "second;") +
           forEach(Of, "{0} = {1} ? second : k == other ? first : {0};");
  }
  llvm_unreachable("unknown operation");
}

static std::string shiftBody(Operation What) {
  const std::string Loop =
      "#pragma unroll\n  for (int k = 0; k < int(N); ++k)\n    ";
  std::string Body =
      "  unsigned long long word = 0;\n  const int shift = index % 8 * 8;\n" +
      Loop +
      "word |= N <= 8 || k / 8 == index / 8 ? (items[k] & 255ull) << k % 8 * 8 "
      ": 0;\n";
  if (What == Operation::Select)
    return Body + "  return T(word >> shift);\n";
  Body += What == Operation::Store
              ? "  const T element = value;\n"
              : "  T element = T(word >> shift);\n  change(element);\n";
  return Body +
         "  word = (word & ~(255ull << shift)) | (element & 255ull) << "
         "shift;\n" +
         Loop +
         "items[k] = N <= 8 || k / 8 == index / 8 ? T(word >> k % 8 * 8) : "
         "items[k];\n";
}

std::string needSelectHelper(Operation What, Shape Of, Technique How,
                             const FunctionDecl *User, Rewrite &R) {
  struct Signature {
    StringRef Verb, Comment, Template, Extra;
  };
  static constexpr Signature Signatures[] = {
      {"select", "Reads one element", "", ""},
      {"store", "Sets one element", ", class Value", ", Value value"},
      {"update", "Changes one element", ", class Change", ", Change change"},
      {"swap", "Swaps two elements", "", ", int other"},
      {"apply", "Changes one element", ", class Change", ", Change change"}};
  const Signature &S = Signatures[static_cast<size_t>(What)];
  const Parameters &P = Shapes[static_cast<size_t>(Of)];
  bool Reads = What == Operation::Select;
  bool Shifts = How == Technique::Shifts && Of != Shape::Matrix &&
                What != Operation::Swap;
  std::string Name = S.Verb.str() + (Shifts ? "_byte" : "_at");
  std::string Code =
      format(
          "// {0} by constant indices alone, so that the array can stay in "
          "registers.\ntemplate <{1}{2}>\n__host__ __device__ __forceinline__ "
          "{3} {4}({5}{6}{7}) ",
          S.Comment, P.Template, S.Template, Reads ? "T" : "void", Name,
          Reads ? "const " : "", P.Items, S.Extra) +
      "{\n" + (Shifts ? shiftBody(What) : chainBody(What, Of)) + "}";
  R.needHelper({Name, P.Guard, Code}, User);
  return Name;
}

} // namespace regfix
