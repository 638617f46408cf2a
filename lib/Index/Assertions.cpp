//===- Assertions.cpp - That nvcc reads the same program ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Index/Index.h"
#include "clang/AST/ASTLambda.h"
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

namespace {
/// Finds the functions whose code a conditional can change.
class ConditionalReach {
public:
  explicit ConditionalReach(const Program &P) : P(P), Text(P.source()) {
    for (const FunctionDecl *F : P.functions())
      if (Span Body = Text.extent(F->getBody()->getSourceRange());
          !isLambdaCallOperator(F) && !F->isImplicit())
        Bodies[Body].push_back(F);
    for (const FunctionDecl *F : P.templates())
      Bodies.try_emplace(Text.extent(F->getBody()->getSourceRange()));
  }

  /// Makes \p To local, if \p C lies in a function or only defines macros that
  /// nothing but functions use.
  void describe(const Conditional &C, Assertion &To) {
    const auto &[File, Begin, End] = C.Whole;
    ArrayRef<Source::Word> Words = Text.words(C.Whole);
    To.IsLocal = true;
    for (unsigned DirectiveEnd = 0; To.IsLocal && !Words.empty();) {
      const Source::Word &W = Words.consume_front();
      if (W.Offset < DirectiveEnd)
        continue;
      if (W.Kind != tok::hash || Words.size() < 2) {
        To.IsLocal = addFunctionAt({.File = File, .Offset = W.Offset}, To);
        continue;
      }
      DirectiveEnd = Text.endOfDirective(File, W.Offset);
      if (Words[0].Text == "define" || Words[0].Text == "undef")
        To.IsLocal = llvm::all_of(
            Text.spellingsOf(Words[1].Text), [&](const Location &Use) {
              return C.Whole.contains(Use.File, Use.Offset) ||
                     (Text.wordAt(Use.File,
                                  Text.lineStart(Use.File, Use.Offset))
                              .Kind != tok::hash &&
                      addFunctionAt(Use, To));
            });
      else if (!Words[0].Text.starts_with("if") &&
               !Words[0].Text.starts_with("e"))
        To.IsLocal = Words[0].Text == "pragma" &&
                     addFunctionAt({.File = File, .Offset = W.Offset}, To);
    }
  }

private:
  bool addFunctionAt(const Location &Place, Assertion &To) {
    auto After = Bodies.upper_bound({Place.File, Place.Offset, ~0U});
    if (After == Bodies.begin() ||
        !std::prev(After)->first.contains(Place.File, Place.Offset))
      return false;
    const auto &[Body, Instances] = *std::prev(After);
    if (llvm::is_contained(To.Functions, Body))
      return true;
    To.Functions.push_back(Body);
    for (const FunctionDecl *F : Instances)
      if (runsOnDevice(F))
        To.KernelSymbols.merge(kernelsRunning(F, P));
    // What it returns may be a size or a type anywhere.
    return llvm::none_of(Instances, [](const FunctionDecl *F) {
      return F->isConstexpr() || F->getReturnType()->getContainedAutoType();
    });
  }

  const Program &P;
  Source &Text;
  std::map<Span, std::vector<const FunctionDecl *>> Bodies;
};
} // namespace

static void assertBranches(const Program &P, const PreprocessorLog &Log,
                           Assertions &All) {
  Source &Text = P.source();
  const SourceManager &SM = P.context().getSourceManager();
  Location End = Text.locate(SM.getLocForEndOfFile(SM.getMainFileID()));
  std::map<Location, bool> Taken;
  for (const PreprocessorLog::Condition &C : Log.Conditions)
    if (Text.isProjectCode(C.Directive))
      Taken[Text.locate(C.Directive)] |= C.Holds;
  ConditionalReach Reach(P);
  // By file, and by the start of the line of each of their tests.
  std::map<std::string, std::map<unsigned, Conditional>> Conditionals;
  for (const auto &[At, IsTaken] : Taken) {
    auto [InFile, IsNew] = Conditionals.try_emplace(At.File);
    if (IsNew)
      for (const Conditional &C : conditionalsIn(At.File, Text))
        for (unsigned Test : C.Tests)
          InFile->second[Text.lineStart(At.File, Test)] = C;
    auto Own = InFile->second.find(Text.lineStart(At.File, At.Offset));
    if ((IsTaken && isIncludeGuard(At, Text)) ||
        (Own != InFile->second.end() && onlyAffectsWarnings(Own->second, Text)))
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
    if (Own != InFile->second.end())
      Reach.describe(Own->second, All.back());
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

/// \p Objects has the steps that would rewrite each.
static void
assertSizes(const Program &P,
            const std::map<Location, std::set<std::string>> &Objects,
            Assertions &All) {
  Source &Text = P.source();
  // By the end of the declaration, the name and its place, for all
  // instantiations.
  std::map<std::tuple<Location, std::string, Location>, std::set<unsigned>>
      Sizes;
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
        Sizes[{Text.locate(After), nameOf(V), Text.locate(V->getLocation())}]
            .insert(bytesOf(V->getType(), P.context()));
    }
  }
  for (const auto &[Key, Bytes] : Sizes) {
    const auto &[After, Name, Object] = Key;
    std::string Test = "false";
    for (unsigned Size : Bytes)
      Test += format(" || sizeof({0}) == {1}", Name, Size);
    All.push_back({{{.File = After.File,
                     .Offset = After.Offset + 1,
                     .Text = format(" static_assert({0}, \"{1}\");", Test,
                                    nextTag(All))}},
                   format("nvcc and Clang disagree on the size of '{0}' ({1})",
                          Name, After.brief()),
                   /*IsLocal=*/true,
                   {},
                   {},
                   Objects.at(Object)});
  }
}

Assertions assertSameProgram(const Program &P, const PreprocessorLog &Log,
                             ArrayRef<Finding> Findings) {
  std::map<Location, std::set<std::string>> Objects;
  for (const Finding &Found : Findings)
    for (const Location &Object : Found.Subjects)
      for (const Fix &Change : Found.Fixes)
        if (Found.Shows == Symptom::Object)
          for (const Step &S : Change.Steps)
            Objects[Object].insert(S.identity());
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
