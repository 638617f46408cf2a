//===- Dialect.cpp - Makes Clang read code as nvcc does -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Dialect/Dialect.h"
#include "regfix/SourceText/Source.h"
#include "regfix/View/View.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace regfix {
namespace {

// Clang includes these headers by itself, and nvcc does not. Projects test
// their macros.
struct ImplicitMacro {
  StringRef Name, Header;
};
constexpr ImplicitMacro ImplicitMacros[] = {
    {"CUDA_VERSION", "cuda.h"},
    {"__cuda_cuda_h__", "cuda.h"},
    {"CURAND_H_", "curand.h"},
    {"CURAND_VERSION", "curand.h"},
    {"__MATH_CONSTANTS_H__", "math_constants.h"},
    {"CUDART_INF_F", "math_constants.h"},
    {"CUDART_INF", "math_constants.h"},
    {"CUDART_NAN_F", "math_constants.h"},
    {"CUDART_NAN", "math_constants.h"},
    {"CUDART_PI_F", "math_constants.h"},
    {"CUDART_PI", "math_constants.h"}};

/// Leaves the definition in force that \p Other holds, and the reverse. Null
/// stands for none.
void exchangeMacro(IdentifierInfo *Name, MacroInfo *&Other, SourceLocation Loc,
                   Preprocessor &PP) {
  if (MacroInfo *Wanted = std::exchange(Other, PP.getMacroInfo(Name)))
    PP.appendDefMacroDirective(Name, Wanted, Loc);
  else if (Other)
    PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                      UndefMacroDirective(Loc));
}

/// Clang reads cuda.h and cuRAND ahead of every file, and nvcc does not. A
/// macro such as -DX=1 would replace the names of their parameters.
class UserMacroHider : public PPCallbacks {
public:
  explicit UserMacroHider(Preprocessor &PP) : PP(PP) {
    for (const auto &[Flag, IsUndefined] : PP.getPreprocessorOpts().Macros)
      if (StringRef Name = StringRef(Flag).take_while(isIdentifierChar);
          !Name.starts_with("_") && !Name.starts_with("CU") &&
          !Name.starts_with("NV") && Name != "NDEBUG")
        Macros.try_emplace(PP.getIdentifierInfo(Name), nullptr);
  }

  void LexedFileChanged(FileID Id, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Previous,
                        SourceLocation) override {
    const SourceManager &SM = PP.getSourceManager();
    auto File = SM.getFileEntryRefForID(
        Reason == LexedFileChangeReason::EnterFile ? Id : Previous);
    if (File && File->getName().ends_with("/nvcc_dialect.h"))
      for (auto &[Name, Other] : Macros)
        exchangeMacro(Name, Other, SM.getLocForStartOfFile(Id), PP);
  }

private:
  Preprocessor &PP;
  std::map<IdentifierInfo *, MacroInfo *> Macros;
};

class MacroSwitch : public PPCallbacks {
public:
  explicit MacroSwitch(Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(FileID Id, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    auto File = PP.getSourceManager().getFileEntryRefForID(Id);
    // The main file is entered before the predefined macros are read.
    bool IsProject = File && PP.isMacroDefined("__cplusplus") &&
                     Kind == SrcMgr::C_User &&
                     !isVendoredLibrary(File->getName());
    if (std::exchange(InProject, IsProject) == IsProject)
      return;
    if (Macros.empty())
      listMacros();
    SourceLocation Loc = PP.getSourceManager().getLocForStartOfFile(Id);
    for (auto &[Name, Other] : Macros)
      exchangeMacro(Name, Other, Loc, PP);
  }

  /// Clang has read such a header already, so its guard skips it here.
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Spelled,
                          bool, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    for (const ImplicitMacro &Macro : ImplicitMacros) {
      auto Hidden = llvm::find_if(Macros, [&](const auto &Known) {
        return Known.first->getName() == Macro.Name;
      });
      if (Spelled != Macro.Header || Hidden == Macros.end())
        continue;
      if (InProject && Hidden->second)
        PP.appendDefMacroDirective(Hidden->first, Hidden->second, Hash);
      Macros.erase(Hidden);
    }
  }

private:
  void listMacros() {
    llvm::StringMap<MacroInfo *> Wanted;
    for (StringRef Name :
         {"__CUDA__", "__clang__", "__clang_major__", "__clang_minor__",
          "__clang_patchlevel__", "__llvm__", "__NVPTX__", "__PTX__"})
      Wanted[Name] = nullptr;
    // After an editor's preamble it is already as that left it.
    const PreprocessorOptions &Options = PP.getPreprocessorOpts();
    for (const ImplicitMacro &Macro : ImplicitMacros)
      if (Options.PrecompiledPreambleBytes.first == 0 &&
          llvm::none_of(Options.Macros, [&](const auto &Flag) {
            return StringRef(Flag.first).split('=').first == Macro.Name;
          }))
        Wanted[Macro.Name] = nullptr;
    auto DefinitionOf = [&](StringRef Name) {
      return PP.getMacroInfo(PP.getIdentifierInfo(Name));
    };
    // Projects define stand-ins for the tests that GCC lacks.
    unsigned Gcc = 0;
    for (const auto &[Flag, IsUndefined] : Options.Macros)
      if (StringRef Value = Flag; Value.consume_front(NvccMacroPrefix) &&
                                  Value.consume_front("__GNUC__="))
        llvm::to_integer(Value, Gcc);
    if (!DefinitionOf((NvccMacroPrefix + "__clang__").str())) {
      for (StringRef Name :
           {"__has_warning", "__has_declspec_attribute",
            "__has_constexpr_builtin", "__is_identifier", "__building_module"})
        Wanted[Name] = nullptr;
      if (Gcc != 0 && Gcc < 14)
        Wanted["__has_feature"] = Wanted["__has_extension"] = nullptr;
    }
    Wanted["__NVCC__"] = DefinitionOf("__CUDA__");
    for (const auto &[Flag, IsUndefined] : Options.Macros)
      if (StringRef Name = StringRef(Flag).split('=').first;
          Name.starts_with(NvccMacroPrefix))
        Wanted[Name.drop_front(NvccMacroPrefix.size())] = DefinitionOf(Name);
    for (const auto &[Name, Definition] : Wanted)
      Macros.emplace_back(PP.getIdentifierInfo(Name), Definition);
  }

  Preprocessor &PP;
  bool InProject = false;
  /// Each with the definition that is not in force; null for none.
  std::vector<std::pair<IdentifierInfo *, MacroInfo *>> Macros;
};

/// nvcc preprocesses twice, so a macro that expands to `#pragma unroll` works.
/// This defines it again as `_Pragma("unroll")`.
class PragmaMacros : public PPCallbacks {
public:
  explicit PragmaMacros(Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const Token &Name, const MacroDirective *Defined) override {
    const MacroInfo *Old = Defined->getMacroInfo();
    ArrayRef<Token> Body = Old->tokens();
    if (Old->isFunctionLike() || Body.size() < 3 || Body[0].isNot(tok::hash) ||
        PP.getSpelling(Body[1]) != "pragma")
      return;
    std::string Pragma;
    for (const Token &Word : Body.drop_front(2))
      Pragma += PP.getSpelling(Word) + " ";
    // A macro's tokens have to lie within its definition.
    Token Operator = Body[0], Open = Body[1], Text = Body[2],
          Close = Body.back();
    Operator.setKind(tok::identifier);
    Operator.setIdentifierInfo(PP.getIdentifierInfo("_Pragma"));
    for (Token *Parenthesis : {&Open, &Close})
      Parenthesis->setIdentifierInfo(nullptr);
    Open.setKind(tok::l_paren);
    Close.setKind(tok::r_paren);
    Text.setKind(tok::string_literal);
    PP.CreateString('"' + Lexer::Stringify(Pragma) + '"', Text);
    Text.setLocation(Body[2].getLocation());

    MacroInfo *New = PP.AllocateMacroInfo(Old->getDefinitionLoc());
    New->setTokens({Operator, Open, Text, Close},
                   PP.getPreprocessorAllocator());
    New->setDefinitionEndLoc(Old->getDefinitionEndLoc());
    PP.appendDefMacroDirective(Name.getIdentifierInfo(), New);
  }

private:
  Preprocessor &PP;
};

} // namespace

using RawWords = ArrayRef<Source::Word>;

/// The text of the words at the start of \p Rest that are made of \p Angle,
/// with the blanks between them; empty unless it has three of those.
static StringRef threeAngles(RawWords Rest, char Angle) {
  RawWords Run = Rest.take_front(3).take_while([&](const Source::Word &W) {
    return W.Text.find_first_not_of(Angle) == StringRef::npos;
  });
  if (Run.empty())
    return "";
  StringRef Text(Run.front().Text.data(), Run.back().end() - Run[0].Offset);
  bool IsBlankBetween = llvm::all_of(
      Text, [&](char C) { return C == Angle || llvm::isSpace(C); });
  return IsBlankBetween && Text.count(Angle) == 3 ? Text : "";
}

static void joinChevrons(RawWords Rest, std::string &Text) {
  auto Join = [&](unsigned Offset, StringRef Angles) {
    std::stable_partition(&Text[Offset], &Text[Offset + Angles.size()],
                          [](char C) { return !llvm::isSpace(C); });
  };
  StringRef Open = threeAngles(Rest, '<');
  for (size_t I = 1; !Open.empty() && I < Rest.size(); ++I) {
    if (Rest[I].Kind == tok::semi)
      return;
    if (StringRef Close = threeAngles(Rest.drop_front(I), '>');
        !Close.empty()) {
      Join(Rest[0].Offset, Open);
      return Join(Rest[I].Offset, Close);
    }
  }
}

/// \p Rest follows the word `asm`.
static void separateOperands(RawWords Rest, std::string &Text) {
  Rest = Rest.drop_while(
      [](const Source::Word &W) { return W.Kind == tok::raw_identifier; });
  if (Rest.empty() || Rest[0].Kind != tok::l_paren)
    return;
  bool InOperands = false, HasConstraint = false;
  int Depth = 1;
  for (size_t I = 1; Depth != 0 && I + 1 < Rest.size(); ++I) {
    tok::TokenKind Kind = Rest[I].Kind;
    InOperands |= Depth == 1 && (Kind == tok::colon || Kind == tok::coloncolon);
    if (Kind == tok::l_paren && Depth++ == 1)
      HasConstraint = Rest[I - 1].Kind == tok::string_literal;
    if (Kind != tok::r_paren || --Depth != 1 || !InOperands || !HasConstraint ||
        !llvm::is_contained({tok::string_literal, tok::l_square},
                            Rest[I + 1].Kind))
      continue;
    for (unsigned At : {Rest[I].end(), Rest[I + 1].Offset - 1}) {
      if (Text[At] == ' ' || Text[At] == '\t') {
        Text[At] = ',';
        break;
      }
    }
  }
}

static void respell(FileEntryRef File, Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  auto Buffer = SM.getMemoryBufferForFileOrNone(File);
  if (!Buffer)
    return;
  StringRef Original = Buffer->getBuffer();
  std::vector<Source::Word> Words;
  Lexer Raw(SourceLocation(), PP.getLangOpts(), Original.begin(),
            Original.begin(), Original.end());
  for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);) {
    unsigned Offset = Raw.getCurrentBufferOffset() - T.getLength();
    Words.push_back(
        {Original.substr(Offset, T.getLength()), Offset, T.getKind()});
  }

  std::string Text = Original.str();
  for (auto [I, W] : llvm::enumerate(Words)) {
    RawWords Rest = RawWords(Words).drop_front(I + 1);
    if (llvm::is_contained({"asm", "__asm", "__asm__"}, W.Text))
      separateOperands(Rest, Text);
    else if (W.Text != "operator" && !W.Text.starts_with("<"))
      joinChevrons(Rest, Text);
  }
  // A buffer must not be replaced once tokens point into it, as those of an
  // editor's preamble do.
  if (Text != Original && (SM.isMainFile(File.getFileEntry()) ||
                           SM.translateFile(File).isInvalid()))
    SM.overrideFileContents(
        File, llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName()));
}

namespace {

class HeaderRespeller : public PPCallbacks {
public:
  explicit HeaderRespeller(Preprocessor &PP) : PP(PP) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && Kind == SrcMgr::C_User && !isVendoredLibrary(File->getName()) &&
        !PP.getSourceManager().isMainFile(File->getFileEntry()) &&
        Seen.insert(*File).second)
      respell(*File, PP);
  }

private:
  Preprocessor &PP;
  llvm::DenseSet<const FileEntry *> Seen;
};

} // namespace

/// Has \p PP read `k << <1, 2 >> >()` as a launch, and asm operands with no
/// comma between them as a list. Every offset and line stays as it is.
static void respellForClang(Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  if (auto Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    respell(*Main, PP);
  PP.addPPCallbacks(std::make_unique<HeaderRespeller>(PP));
}

void imitateNvcc(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<MacroSwitch>(PP));
  PP.addPPCallbacks(std::make_unique<UserMacroHider>(PP));
  PP.addPPCallbacks(std::make_unique<PragmaMacros>(PP));
  respellForClang(PP);
}

} // namespace regfix
