//===- Respelling.cpp - Punctuation that only nvcc takes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Respelling.h"
#include "regfix/SourceText/Source.h"
#include "clang/Lex/Lexer.h"

namespace regfix {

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
  if (Text != Original)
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
    // A buffer must not be replaced once tokens point into it.
    if (File && Kind == SrcMgr::C_User && !isVendoredLibrary(File->getName()) &&
        PP.getSourceManager().translateFile(*File).isInvalid())
      respell(*File, PP);
  }

private:
  Preprocessor &PP;
};

} // namespace

void respellForClang(Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  if (auto Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    respell(*Main, PP);
  PP.addPPCallbacks(std::make_unique<HeaderRespeller>(PP));
}

} // namespace regfix
