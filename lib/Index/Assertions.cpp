//===- Assertions.cpp - That nvcc reads the same program ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conditionals.h"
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
