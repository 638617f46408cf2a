//===- Assertions.cpp - That nvcc reads the same program ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Index/Index.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

namespace regfix {

using Assertions = std::vector<Assertion>;

static std::string nextTag(const Assertions &All) {
  return format("{0}{1}", AssertionPrefix, All.size());
}

/// Whether the directive at \p At is `#ifndef X` above a bare `#define X`.
static bool isIncludeGuard(const Location &At, Source &Text) {
  unsigned Next =
      Text.wordAt(At.File, Text.endOfDirective(At.File, At.Offset)).Offset;
  ArrayRef<Source::Word> Words =
      Text.words({At.File, At.Offset, Text.lineEnd(At.File, Next)});
  return Words.size() == 5 && Words[0].Text == "ifndef" &&
         Words[3].Text == "define" && Words[1].Text == Words[4].Text;
}

namespace {
/// From #if to #endif.
struct Conditional {
  Span Whole;
  /// The offsets of the directives that test something.
  std::vector<unsigned> Tests;
};
} // namespace

static std::vector<Conditional> conditionalsIn(const std::string &File,
                                               Source &Text) {
  std::vector<Conditional> Open, Closed;
  for (auto [At, Name] : Text.conditionalDirectives(File)) {
    if (Name.starts_with("if"))
      Open.push_back({{File, At}});
    if (Open.empty())
      continue;
    if (Name == "endif") {
      Closed.push_back(Open.back());
      Closed.back().Whole.End = At;
      Open.pop_back();
    } else if (Name != "else") {
      Open.back().Tests.push_back(At);
    }
  }
  return Closed;
}

static bool isAttributeForWarnings(ArrayRef<Source::Word> Body) {
  return llvm::all_of(Body, [](const Source::Word &W) {
    return llvm::is_contained({"[", "]", "(", ")", "::", "__attribute__",
                               "clang", "gnu", "fallthrough", "nodiscard",
                               "maybe_unused", "unused", "deprecated"},
                              W.Text);
  });
}

/// Whether the branches of \p C differ only in the warnings that they cause.
static bool onlyAffectsWarnings(const Conditional &C, Source &Text) {
  const std::string &File = C.Whole.File;
  std::set<StringRef> Defined, Attributes;
  for (unsigned At = C.Whole.Begin; At < C.Whole.End;) {
    unsigned End = Text.endOfDirective(File, At);
    ArrayRef<Source::Word> Line = Text.words({File, At, End});
    if (Line.size() < 2 || Line[0].Kind != tok::hash)
      return false;
    StringRef Name = Line[1].Text;
    if (Name == "define" && Line.size() > 2 &&
        isAttributeForWarnings(Line.drop_front(3))) {
      Defined.insert(Line[2].Text);
      if (Line.size() > 5)
        Attributes.insert(Line[2].Text);
    } else if (!Name.starts_with("el") && At != C.Whole.Begin &&
               !(Name == "pragma" && Line.size() > 3 &&
                 Line[3].Text == "diagnostic")) {
      return false;
    }
    At = Text.wordAt(File, End).Offset;
  }
  // A macro that is empty in every branch can hide any word.
  return Defined == Attributes;
}

/// The starts of the lines in \p File whose tests only affect warnings.
static std::set<unsigned> harmlessTests(const std::string &File, Source &Text) {
  std::set<unsigned> Starts;
  for (const Conditional &C : conditionalsIn(File, Text))
    if (onlyAffectsWarnings(C, Text))
      for (unsigned At : C.Tests)
        Starts.insert(Text.lineStart(File, At));
  return Starts;
}

static void assertBranches(const Program &P, const PreprocessorLog &Log,
                           Assertions &All) {
  Source &Text = P.source();
  const SourceManager &SM = P.context().getSourceManager();
  Location End = Text.locate(SM.getLocForEndOfFile(SM.getMainFileID()));
  std::map<Location, bool> Taken;
  for (const PreprocessorLog::Condition &C : Log.Conditions)
    if (Text.isProjectCode(C.Directive))
      Taken[Text.locate(C.Directive)] |= C.Holds;
  std::map<std::string, std::set<unsigned>> Harmless;
  for (const auto &[At, IsTaken] : Taken) {
    if (!Harmless.contains(At.File))
      Harmless[At.File] = harmlessTests(At.File, Text);
    if ((IsTaken && isIncludeGuard(At, Text)) ||
        Harmless[At.File].contains(Text.lineStart(At.File, At.Offset)))
      continue;
    std::string Tag = nextTag(All);
    Edits Lines = {
        {.File = At.File,
         .Offset = Text.endOfDirective(At.File, At.Offset),
         .Text = format("#{0} {1}\n", IsTaken ? "define" : "error", Tag)}};
    if (IsTaken)
      Lines.push_back(
          {.File = End.File,
           .Offset = End.Offset,
           .Text = format("\n\n#ifndef {0}\n#error {0}\n#endif\n", Tag)});
    All.push_back({Lines, format("nvcc {0} the branch at {1} and Clang does "
                                 "not, so the proof is of another program",
                                 IsTaken ? "skips" : "takes", At.brief())});
  }
}

/// Whether \p V is numbers, in extents that are only digits once expanded.
static bool hasEvidentSize(const VarDecl *V) {
  TypeLoc Type = V->getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  for (; Type.getAs<ArrayTypeLoc>();
       Type = Type.getNextTypeLoc().getUnqualifiedLoc())
    if (anyNode(Type.getAs<ArrayTypeLoc>().getSizeExpr(), [](const Stmt *S) {
          return !isa<IntegerLiteral, BinaryOperator, ParenExpr,
                      ImplicitCastExpr, ConstantExpr>(S);
        }))
      return false;
  return Type.getAs<BuiltinTypeLoc>() &&
         !Type.getType()->isSpecificBuiltinType(BuiltinType::LongDouble);
}

static void assertSizes(const Program &P, const std::set<Location> &Objects,
                        Assertions &All) {
  Source &Text = P.source();
  // By the end of the declaration and the name, for all instantiations.
  std::map<std::pair<Location, std::string>, std::set<unsigned>> Sizes;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    const Body &B = P.body(F);
    for (const VarDecl *V : automaticVariables(F, P)) {
      if (!Objects.contains(Text.locate(V->getLocation())) ||
          !V->getTypeSourceInfo() || hasEvidentSize(V))
        continue;
      const DeclStmt *Decls = declarationOf(V, P);
      SourceLocation After =
          Decls ? Decls->getEndLoc() : F->getBody()->getBeginLoc();
      if (After.isFileID() && (!Decls || isa<CompoundStmt>(B.parent(Decls))) &&
          !V->isParameterPack() &&
          writtenAs(F)->getNumParams() == F->getNumParams())
        Sizes[{Text.locate(After), nameOf(V)}].insert(
            bytesOf(V->getType(), P.context()));
    }
  }
  for (const auto &[Key, Bytes] : Sizes) {
    const auto &[After, Name] = Key;
    std::string Test = "false";
    for (unsigned Size : Bytes)
      Test += format(" || sizeof({0}) == {1}", Name, Size);
    All.push_back({{{.File = After.File,
                     .Offset = After.Offset + 1,
                     .Text = format(" static_assert({0}, \"{1}\");", Test,
                                    nextTag(All))}},
                   format("nvcc and Clang disagree on the size of '{0}' ({1})",
                          Name, After.brief())});
  }
}

Assertions assertSameProgram(const Program &P, const PreprocessorLog &Log,
                             ArrayRef<Finding> Findings) {
  std::set<Location> Objects;
  for (const Finding &Found : Findings)
    if (!Found.Fixes.empty() && Found.Shows == Symptom::Object)
      Objects.insert(Found.Subjects.begin(), Found.Subjects.end());
  Assertions All;
  assertBranches(P, Log, All);
  if (P.context().getLangOpts().CPlusPlus11)
    assertSizes(P, Objects, All);
  return All;
}

bool dependsOnArchitecture(const Program &P, const PreprocessorLog &Log) {
  Source &Text = P.source();
  return llvm::any_of(Log.ReservedMacros, [&](const auto &Use) {
    if (!Use.Name.starts_with("__CUDA_ARCH") || !Text.isProjectCode(Use.Where))
      return false;
    // Our own tests hide a pragma, or a helper's code, from the host.
    Location At = Text.locate(Use.Where);
    unsigned Next = Text.lineEnd(At.File, At.Offset);
    ArrayRef<Source::Word> Below = Text.words(
        {At.File, Next, Text.lineEnd(At.File, Text.lineEnd(At.File, Next))});
    return !Text.isInHelper(At) &&
           (Below.size() != 5 || Below[1].Text != "pragma" ||
            Below[4].Text != "endif");
  });
}

std::string whyMacrosMayDiffer(const Program &P, const PreprocessorLog &Log,
                               const BuildTraits &Traits) {
  Source &Text = P.source();
  for (const auto &[Where, Name, IsExpanded] : Log.ReservedMacros) {
    if (!Text.isProjectCode(Where) || Text.isMacro(Name) ||
        Name.starts_with("__CUDA") || Name.starts_with("__NV") ||
        llvm::is_contained({"__cplusplus", "__has_include"}, Name))
      continue;
    bool DependsOnCompiler = (IsExpanded && (Name.starts_with("__GNUC") ||
                                             Name.starts_with("__has_"))) ||
                             Name.starts_with("__cpp_");
    bool NamesPlatform = llvm::is_contained(
        {"__clang__", "_MSC_VER", "_WIN32", "_WIN64", "__APPLE__", "__linux__",
         "__HIPCC__", "__HIP_DEVICE_COMPILE__"},
        Name);
    if (DependsOnCompiler ||
        (Name == "__clang__" && Traits.HostCompilerIsClang) ||
        (Traits.HasOtherHostFlags && !NamesPlatform))
      return format("{0} tests {1}, whose value only a run with nvcc can tell",
                    Text.locate(Where).brief(), Name);
  }
  return "";
}

} // namespace regfix
