//===- InsertedHelpers.cpp - Helpers in the user's file -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/LambdaBlocks.h"
#include "clang/AST/ASTLambda.h"

namespace regfix {

Span extentIn(const DeclContext *Scope, const Decl *D, Source &Text) {
  while (!D->getLexicalDeclContext()->isTranslationUnit() &&
         !D->getLexicalDeclContext()->Equals(Scope))
    D = Decl::castFromDeclContext(D->getLexicalDeclContext());
  Span Whole = Text.extent(D->getSourceRange());
  // Template headers and attributes lie outside the range that Clang keeps.
  ArrayRef<Source::Word> Before = Text.words({Whole.File, 0, Whole.Begin});
  for (const Source::Word &W : llvm::reverse(Before)) {
    unsigned Line = Text.lineStart(Whole.File, W.Offset);
    StringRef All = Text.text(Whole.File);
    if (W.Kind == tok::semi || W.Kind == tok::r_brace ||
        W.Kind == tok::l_brace || All.substr(Line).ltrim().starts_with("#") ||
        All.take_front(Line).rtrim().ends_with("\\"))
      break;
    Whole.Begin = W.Offset;
  }
  return Whole;
}

/// \p Line of a helper, with other names for those that the project defines as
/// macros. The library's names have to stay.
static std::string clearOfMacros(StringRef Line, RewriteContext &C) {
  std::string Text;
  while (!Line.empty() && !Line.starts_with("#") && !Line.starts_with("//")) {
    StringRef Word = Line.take_while(isIdentifierChar);
    bool IsOwn =
        !Word.empty() && !llvm::isDigit(Word[0]) && !Word.starts_with("__") &&
        !C.AST.Idents.get(Word).isKeyword(C.AST.getLangOpts()) &&
        !llvm::is_contained({"size_t", "fabs", "fabsf", "fma", "rint", "memcpy",
                             "threadIdx", "blockDim", "dim3"},
                            Word) &&
        !Text.ends_with('.');
    std::string Name = Line.take_front(std::max<size_t>(Word.size(), 1)).str();
    Line = Line.drop_front(Name.size());
    while (IsOwn && C.isDefined(Name))
      Name += '_';
    Text += Name;
  }
  return Text + Line.str();
}

static std::string guardOf(StringRef Name, StringRef Overload) {
  return ("REGFIX_" + Name.upper() + Overload).str();
}

std::string Helper::code() const {
  static constexpr StringRef Headers =
#include "Helpers.inc"
      ;
  bool IsDerived = Overload == "_STD" || Overload == "_POINTER";
  StringRef Plain = Name;
  bool IsForFastKernel = Plain.consume_front("fast_");
  StringRef Block =
      Headers
          .split(format("#define {0}\n",
                        guardOf(Plain, IsDerived ? "" : Overload)))
          .second;
  std::string Code = Block
                         .take_front(std::min(Block.find("\n}\n#endif\n"),
                                              Block.find("\n};\n#endif\n")) +
                                     3)
                         .rtrim()
                         .str();
  auto Replace = [&](StringRef Old, StringRef New) {
    if (size_t At = Code.find(Old); At != std::string::npos)
      Code.replace(At, Old.size(), New);
  };
  if (Overload == "_STD") {
    Replace("class Item, int Length",
            "template <class, size_t> class Array, class Item, size_t Length");
    Replace("Item (&items)[Length]", "Array<Item, Length> &items");
  } else if (Overload == "_POINTER") {
    Replace("class Item, int Length", "int Length, class Item");
    Replace("Item (&items)[Length]", "Item *items");
    // A pointer has no size, so a new caller may pass a longer array.
    Replace(
        "[0])) {\n",
        format(
            "[0])) {0}\n    if (size_t(index) >= Length{1})\n      __trap();\n",
            "{", mentions(Code, "other") ? " || size_t(other) >= Length" : ""));
  }
  if (IsForFastKernel) {
    Replace(" " + Plain.str() + "(", " " + Name.str() + "(");
    Replace("\ntemplate <",
            "\n// Outside a fast kernel MaxThreads is 0, and this is a plain "
            "subscript.\ntemplate <int MaxThreads, ");
    Replace("\n  if (", "\n  if (MaxThreads != 0 && ");
  }
  return Code;
}

/// What a helper that also runs on the host starts with.
constexpr StringRef ForBothSides = "__host__ __device__ __forceinline__ ";

/// Whether a constant expression may call \p F. Any lambda is constexpr by
/// itself, so its surroundings decide.
static bool mayRunAtCompileTime(const FunctionDecl *F) {
  if (!isLambdaCallOperator(F))
    return F->isConstexpr();
  const FunctionDecl *Outer = functionAround(F);
  return !Outer || mayRunAtCompileTime(Outer);
}

/// From `#ifndef` to `#endif`, in the style of \p File.
static std::string blockFor(const Helper &Wanted, StringRef File,
                            const Rewrite &R) {
  RewriteContext &C = R.C;
  std::string Code = Wanted.code();
  // All fixes in a file write the same text.
  if (size_t At = Code.find(ForBothSides);
      At != std::string::npos &&
      llvm::any_of(C.P.deviceFunctions(), [&](const FunctionDecl *F) {
        return C.Text.locate(F->getLocation()).File == File && !R.isCudaOnly(F);
      }))
    Code.replace(At, ForBothSides.size(),
                 format("#if defined(__CUDACC__) || "
                        "defined(__HIPCC__)\n{0}\n#else\ninline\n#endif\n",
                        ForBothSides.rtrim()));
  std::string Text = format("#ifndef {0}\n#define {0}\n",
                            guardOf(Wanted.Name, Wanted.Overload));
  for (StringRef Line : llvm::split(Code, '\n')) {
    while (Line.consume_front("  "))
      Text += C.Text.indentStep(File);
    Text += clearOfMacros(Line, C) + "\n";
  }
  return Text + "#endif";
}

/// The copies of \p Wanted in the project that lack one of its tests, as those
/// of an earlier release do.
static std::vector<Span> unguardedCopies(const Helper &Wanted, Source &Text) {
  std::vector<Span> Found;
  for (const Location &Use :
       Text.spellingsOf(guardOf(Wanted.Name, Wanted.Overload))) {
    Span Block{Use.File, Text.lineStart(Use.File, Use.Offset)};
    int Depth = 0;
    for (auto [At, Name] : Text.conditionalDirectives(Use.File)) {
      if (At < Block.Begin)
        continue;
      if ((Depth == 0 && At > Use.Offset) || Block.End != 0)
        break;
      Depth += Name.starts_with("if") - (Name == "endif");
      if (Depth == 0)
        Block.End = Text.wordAt(Use.File, At + 1).end();
    }
    if (Block.End != 0 &&
        llvm::any_of(ArrayRef<StringRef>{"__isLocal", "__trap"},
                     [&](StringRef Test) {
                       return mentions(Wanted.code(), Test) &&
                              !mentions(Text.text(Block), Test);
                     }))
      Found.push_back(Block);
  }
  return Found;
}

void Rewrite::needHelper(const Helper &Wanted, const FunctionDecl *User) {
  StringRef Name = Wanted.Name;
  std::string Guard = guardOf(Name, Wanted.Overload);
  Span Use = extentIn(C.AST.getTranslationUnitDecl(), writtenAs(User), C.Text);
  const std::string &File = Use.File;
  if (File != C.Text.locate(writtenAs(User)->getLocation()).File)
    refuse("its file is included inside a declaration");
  if (C.Text.conditionsAt(File, Use.Begin) !=
      C.Text.conditionsAt(File, Use.End))
    refuse(format("'{0}' starts under an #if", nameOf(User)));
  refuseFor(C.P.skipped().firstIn({File, C.P.extentOf(User).Begin,
                                   C.Text.locate(User->getLocation()).Offset}),
            "another build declares its function differently");
  if (!StringRef(Wanted.code()).contains(ForBothSides))
    requireCudaOnly(User);
  if (mayRunAtCompileTime(User))
    refuse(format("'{0}' is constexpr, and the helper '{1}' is not",
                  nameOf(User), Name));
  if (const FunctionDecl *Outer = functionAround(User))
    for (const SkippedCode::Region &R :
         C.P.skipped().regionsIn(C.P.extentOf(Outer)))
      if (!isLaunchedLambda(User) &&
          (R.Words.contains("static_assert") || R.Words.contains("constexpr")))
        refuse("another build may run the lambda at compile time");
  // An earlier fix may have added it. The test below finds any other namesake.
  for (const NamedDecl *Known :
       C.AST.getTranslationUnitDecl()->lookup(&C.AST.Idents.get(Name)))
    if (const FunctionDecl *F = Known->getAsFunction())
      intend(F);
  if (refused())
    return;
  for (const Span &Old : unguardedCopies(Wanted, C.Text))
    Result.Steps.back().Support.push_back(
        makeEdit(Old, blockFor(Wanted, Old.File, *this), 0));
  std::vector<unsigned> Conditions = C.Text.conditionsAt(File, Use.Begin);
  auto Precedes = [&](unsigned Offset) {
    std::vector<unsigned> There = C.Text.conditionsAt(File, Offset);
    return Offset <= Use.Begin && There.size() <= Conditions.size() &&
           std::equal(There.begin(), There.end(), Conditions.begin());
  };
  for (const Location &Known : C.Text.spellingsOf(Guard))
    if (Known.File == File && Precedes(C.Text.lineStart(File, Known.Offset)))
      return;
  // Overloads of one helper have guards that start alike.
  std::string Family = guardOf(Name, "");
  if (!C.Text.spellingsOf(Name).empty() &&
      llvm::none_of(C.Text.projectFiles(), [&](const std::string &Path) {
        return C.Text.text(Path).contains(Family);
      }))
    return refuse(format("the helper's name '{0}' is taken", Name));

  // All fixes in a file pick the same place, so that one copy serves them.
  unsigned At = Use.Begin;
  for (const FunctionDecl *F : C.P.deviceFunctions())
    if (Span Other =
            extentIn(C.AST.getTranslationUnitDecl(), writtenAs(F), C.Text);
        Other.File == File && Other.Begin < At && Precedes(Other.Begin)) {
      At = Other.Begin;
      break;
    }
  for (const SkippedCode::Region &R : C.P.skipped().regionsIn({File, 0, At}))
    if (R.Words.contains("extern") && !C.Text.isWholeStatements(R.Text))
      refuse("another build may give the helper C linkage");
  std::string Text = blockFor(Wanted, File, *this) + "\n\n";
  if (C.Text.startsLine(File, At))
    At = C.Text.startOfPreamble(File, At);
  else
    Text.insert(0, "\n");
  Result.Steps.back().Support.push_back(makeEdit({File, At, At}, Text, -9));
}

} // namespace regfix
