//===- Source.cpp - The text behind the AST -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/SourceText/Source.h"
#include "regfix/Core/Location.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace regfix {

bool isVendoredLibrary(StringRef Path) {
  return llvm::any_of(std::array{"/cub/", "/thrust/", "/libcudacxx/", "/cccl/",
                                 "-packages/torch/include/"},
                      [&](StringRef Folder) {
                        return Path.contains(Folder) && !Path.ends_with(".cu");
                      });
}

Source::Source(const ASTContext &Context)
    : SM(Context.getSourceManager()), Lang(Context.getLangOpts()) {}

const std::string &Source::pathOf(FileID Id) {
  auto [Known, IsNew] = Paths.try_emplace(Id);
  if (auto Entry = SM.getFileEntryRefForID(Id); IsNew && Entry) {
    llvm::SmallString<256> Name(Entry->getName());
    SM.getFileManager().makeAbsolutePath(Name);
    Known->second = realPath(Name);
    Files.try_emplace(Known->second, File{Id, SM.getBufferData(Id), {}});
  }
  return Known->second;
}

bool Source::isProjectCode(SourceLocation Loc) {
  Loc = SM.getExpansionLoc(Loc);
  if (Loc.isInvalid() || SM.isInSystemHeader(Loc))
    return false;
  const std::string &Path = pathOf(SM.getFileID(Loc));
  return !Path.empty() && !isVendoredLibrary(Path);
}

const Strings &Source::projectFiles() {
  if (ProjectFiles)
    return *ProjectFiles;
  std::set<std::string> Found;
  for (unsigned I = 0, End = SM.local_sloc_entry_size(); I != End; ++I) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(I);
    auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    if (Entry.isFile() && isProjectCode(Start))
      Found.insert(pathOf(SM.getFileID(Start)));
  }
  return ProjectFiles.emplace(Found.begin(), Found.end());
}

Location Source::locate(SourceLocation Loc) {
  return spelling(SM.getFileLoc(Loc));
}

Location Source::spelling(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  auto [Id, Offset] = SM.getDecomposedSpellingLoc(Loc);
  return {pathOf(Id), SM.getLineNumber(Id, Offset),
          Offset - lineStart(pathOf(Id), Offset) + 1, Offset};
}

SourceLocation Source::sourceLocation(StringRef File, unsigned Offset) const {
  auto Known = Files.find(File);
  return Known == Files.end() ? SourceLocation()
                              : SM.getComposedLoc(Known->second.Id, Offset);
}

bool Source::isBefore(SourceLocation A, SourceLocation B) const {
  return SM.isBeforeInTranslationUnit(SM.getExpansionLoc(A),
                                      SM.getExpansionLoc(B));
}

bool Source::isStringized(SourceLocation Loc) {
  indexMacros();
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    if (!SM.isMacroArgExpansion(Loc))
      continue;
    for (const Macro &M :
         Macros->lookup(Lexer::getImmediateMacroName(Loc, SM, Lang)))
      if (text(M.Body).contains('#'))
        return true;
  }
  return false;
}

std::optional<Span> Source::span(SourceRange Range) {
  if (Range.getBegin().isMacroID() && isStringized(Range.getBegin()))
    return std::nullopt;
  return spanEvenIfQuoted(Range);
}

std::optional<Span> Source::spanEvenIfQuoted(SourceRange Range) {
  CharSourceRange Chars =
      Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range), SM, Lang);
  if (Chars.isInvalid() || !isProjectCode(Chars.getBegin()))
    return std::nullopt;
  auto [Id, Begin] = SM.getDecomposedLoc(Chars.getBegin());
  Span Spelled{pathOf(Id), Begin, SM.getFileOffset(Chars.getEnd())};
  // A copy or a move of such text would change the numbers of others too.
  constexpr StringRef Counter = "__COUNTER__";
  if (!spellingsOf(Counter).empty() &&
      wordsThroughMacros(Spelled).contains(Counter))
    return std::nullopt;
  return Spelled;
}

Span Source::extent(SourceRange Range) {
  CharSourceRange Chars = SM.getExpansionRange(Range);
  if (Chars.isInvalid())
    return {};
  auto [Id, Begin] = SM.getDecomposedLoc(Chars.getBegin());
  return {pathOf(Id), Begin,
          SM.getFileOffset(Chars.getEnd()) +
              Lexer::MeasureTokenLength(Chars.getEnd(), SM, Lang)};
}

StringRef Source::text(StringRef File) const {
  auto Known = Files.find(File);
  return Known == Files.end() ? StringRef() : Known->second.Text;
}

ArrayRef<Source::Word> Source::words(const Span &S) {
  auto Known = Files.find(S.File);
  if (Known == Files.end())
    return {};
  File &F = Known->second;
  if (!F.Words) {
    F.Words.emplace();
    Lexer Raw(SM.getLocForStartOfFile(F.Id), Lang, F.Text.begin(),
              F.Text.begin(), F.Text.end());
    bool AfterHash = false;
    for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);) {
      unsigned Offset = SM.getFileOffset(T.getLocation());
      StringRef Text = F.Text.substr(Offset, T.getLength());
      if (std::exchange(AfterHash, T.is(tok::hash) && T.isAtStartOfLine()) &&
          (Text.starts_with("if") || Text.starts_with("el") || Text == "endif"))
        F.Conditionals.emplace_back(F.Words->back().Offset, Text);
      F.Words->push_back({Text, Offset, T.getKind()});
    }
  }
  auto From = [&](unsigned Offset) {
    return llvm::partition_point(
               *F.Words, [&](const Word &W) { return W.Offset < Offset; }) -
           F.Words->begin();
  };
  return ArrayRef(*F.Words)
      .take_front(From(S.End))
      .drop_front(From(std::min(S.Begin, S.End)));
}

Source::Word Source::wordAt(StringRef File, unsigned Offset) {
  ArrayRef<Word> Rest = words({File.str(), Offset, ~0U});
  return Rest.empty() ? Word() : Rest.front();
}

std::optional<Source::Word> Source::wordBefore(StringRef File,
                                               unsigned Offset) {
  ArrayRef<Word> Before = words({File.str(), 0, Offset});
  return Before.empty() ? std::nullopt : std::optional(Before.back());
}

unsigned Source::lineStart(StringRef File, unsigned Offset) const {
  StringRef Before = text(File).take_front(Offset);
  unsigned Start = Before.rfind('\n') + 1;
  return Start == 0 && Before.starts_with("\xEF\xBB\xBF") ? 3 : Start;
}

unsigned Source::lineEnd(StringRef File, unsigned Offset) const {
  return std::min(text(File).find('\n', Offset), text(File).size() - 1) + 1;
}

StringRef Source::indentation(StringRef File, unsigned Offset) const {
  return text(File).substr(lineStart(File, Offset)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

bool Source::startsLine(StringRef File, unsigned Offset) const {
  return lineStart(File, Offset) + indentation(File, Offset).size() == Offset;
}

bool Source::endsLine(StringRef File, unsigned Offset) const {
  StringRef Rest = text(File).slice(Offset, lineEnd(File, Offset)).trim();
  return Rest.empty() || (Rest.starts_with("//") && !Rest.ends_with("\\"));
}

StringRef Source::indentStep(StringRef File) const {
  bool AfterBrace = false;
  for (StringRef Line : llvm::split(text(File), '\n')) {
    StringRef Indent = Line.drop_back(Line.ltrim().size());
    if (AfterBrace && !Indent.empty() && !Line.trim().empty())
      return Indent;
    AfterBrace = Indent.empty() && Line.rtrim().ends_with("{");
  }
  return "  ";
}

/// The start of the block comment that holds \p Offset, if one does.
static std::optional<unsigned> blockCommentAt(Source &Text, StringRef File,
                                              unsigned Offset) {
  StringRef All = Text.text(File);
  ArrayRef<Source::Word> Before = Text.words({File.str(), 0, Offset});
  // Between tokens, each slash starts a comment.
  for (size_t At = Before.empty() ? 0 : Before.back().end();
       (At = All.find('/', At)) < Offset;) {
    bool IsBlock = All.substr(At).starts_with("/*");
    size_t End = IsBlock ? std::min(All.find("*/", At + 2), All.size()) + 2
                         : Text.lineEnd(File, At);
    if (IsBlock && End > Offset)
      return At;
    At = End;
  }
  return std::nullopt;
}

/// What follows the `#` of \p Line; empty if it is no directive.
static StringRef directiveOf(StringRef Line) {
  Line = Line.ltrim();
  return Line.consume_front("#") ? Line.ltrim() : "";
}

static bool isPragma(StringRef Line) {
  return directiveOf(Line).starts_with("pragma") && !Line.contains("once");
}

unsigned Source::startOfPreamble(StringRef File, unsigned Offset) {
  StringRef Text = text(File);
  auto LineAt = [&](unsigned Begin) {
    return Text.slice(Begin, lineEnd(File, Begin));
  };
  unsigned Start = lineStart(File, Offset);
  while (Start > 3) {
    unsigned Above = lineStart(File, Start - 1);
    StringRef Line = Text.slice(Above, Start).trim();
    if (Line.empty())
      break;
    if (auto Open =
            blockCommentAt(*this, File, Line.end() - Text.begin() - 1)) {
      if (!startsLine(File, *Open))
        break;
      Above = lineStart(File, *Open);
    } else if (directiveOf(Line).starts_with("endif")) {
      // A condition around nothing but pragmas belongs to them.
      do
        Above = lineStart(File, std::max(Above, 1U) - 1);
      while (Above != 0 && isPragma(LineAt(Above)));
      if (!directiveOf(LineAt(Above)).starts_with("if"))
        break;
    } else if (!Line.starts_with("//") && !isPragma(Line)) {
      break;
    }
    if (blockCommentAt(*this, File, Above))
      break;
    Start = Above;
  }
  return Start;
}

unsigned Source::endOfDirective(StringRef File, unsigned Offset) {
  StringRef Text = text(File);
  unsigned End = lineEnd(File, Offset);
  while (End < Text.size()) {
    StringRef Lines = Text.slice(Offset, End);
    size_t Open = Lines.rfind("/*");
    bool InComment =
        Open != StringRef::npos && !Lines.substr(Open).contains("*/") &&
        !Lines.take_front(Open).contains("//") &&

        words({File.str(), Offset, End}).back().end() <= Offset + Open;
    if (!InComment && !Lines.rtrim().ends_with("\\"))
      break;
    End = lineEnd(File, End);
  }
  return End;
}

ArrayRef<std::pair<unsigned, StringRef>>
Source::conditionalDirectives(StringRef File) {
  if (words({File.str(), 0, ~0U}).empty())
    return {};
  return Files.find(File)->second.Conditionals;
}

bool Source::isWholeStatements(const Span &Conditional) {
  int Depth = 0;
  tok::TokenKind Last = tok::semi;
  auto IsComplete = [&] {
    return Depth == 0 && (Last == tok::semi || Last == tok::r_brace);
  };
  unsigned DirectiveEnd = 0;
  for (const Word &W : words(Conditional)) {
    if (W.Offset < DirectiveEnd)
      continue;
    if (W.Kind == tok::hash) {
      DirectiveEnd = endOfDirective(Conditional.File, W.Offset);
      if (wordAt(Conditional.File, W.end()).Text.starts_with("el") &&
          !IsComplete())
        return false;
      continue;
    }
    Depth += (W.Kind == tok::l_brace) - (W.Kind == tok::r_brace);
    Last = W.Kind;
    if (Depth < 0)
      return false;
  }
  return IsComplete();
}

std::vector<unsigned> Source::conditionsAt(StringRef File, unsigned Offset) {
  auto All = conditionalDirectives(File);
  size_t Before =
      llvm::partition_point(All, [&](auto &D) { return D.first < Offset; }) -
      All.begin();
  if (Before == 0)
    return {};
  auto &InForce = Files.find(File)->second.InForce;
  for (auto [At, Name] : All.drop_front(InForce.size())) {
    std::vector<unsigned> Open =
        InForce.empty() ? std::vector<unsigned>() : InForce.back();
    if ((Name.starts_with("el") || Name == "endif") && !Open.empty())
      Open.pop_back();
    if (Name.starts_with("el") || Name.starts_with("if"))
      Open.push_back(At);
    InForce.push_back(std::move(Open));
  }
  return InForce[Before - 1];
}

bool Source::isInHelper(const Location &Place) {
  return llvm::any_of(conditionsAt(Place.File, Place.Offset), [&](unsigned At) {
    ArrayRef<Word> Test = words({Place.File, At, lineEnd(Place.File, At)});
    return Test.size() == 3 && Test[1].Text == "ifndef" &&
           Test[2].Text.starts_with("REGFIX_");
  });
}

void Source::indexMacros() {
  if (Macros)
    return;
  Macros.emplace();
  for (const std::string &Path : projectFiles()) {
    ArrayRef<Word> All = words({Path, 0, ~0U});
    for (size_t I = 0; I + 2 < All.size(); ++I) {
      if (All[I].Kind != tok::hash || All[I + 1].Text != "define")
        continue;
      const Word &Name = All[I + 2];
      Macro M{{Path, Name.end(), endOfDirective(Path, Name.Offset)}, {}};
      if (text(M.Body).starts_with("("))
        for (const Word &W : words(M.Body).take_until(
                 [](const Word &W) { return W.Kind == tok::r_paren; }))
          M.Parameters.insert(W.Text);
      (*Macros)[Name.Text].push_back(std::move(M));
    }
  }
}

bool Source::isMacro(StringRef Name) {
  indexMacros();
  return Macros->contains(Name);
}

bool Source::isTested(StringRef Name) {
  return llvm::any_of(spellingsOf(Name), [&](const Location &Use) {
    auto All = conditionalDirectives(Use.File);
    const auto *Next = llvm::partition_point(
        All, [&](auto &Directive) { return Directive.first < Use.Offset; });
    return Next != All.begin() &&
           Use.Offset < endOfDirective(Use.File, std::prev(Next)->first);
  });
}

bool Source::hasText(StringRef Part) {
  auto [Known, IsNew] = Parts.try_emplace(Part);
  if (IsNew)
    Known->second = llvm::any_of(projectFiles(), [&](const std::string &File) {
      return text(File).contains(Part);
    });
  return Known->second;
}

std::vector<Span> Source::definitionsOf(StringRef Name) {
  indexMacros();
  std::vector<Span> Bodies;
  if (auto Known = Macros->find(Name); Known != Macros->end())
    for (const Macro &M : Known->second)
      Bodies.push_back(M.Body);
  return Bodies;
}

llvm::StringSet<> Source::wordsThroughMacros(const Span &Within) {
  llvm::StringSet<> Found;
  for (std::vector<Span> Pending = {Within}; !Pending.empty();) {
    ArrayRef<Word> Some = words(Pending.back());
    Pending.pop_back();
    for (const Word &W : Some)
      if (Found.insert(W.Text).second)
        llvm::append_range(Pending, definitionsOf(W.Text));
  }
  return Found;
}

bool Source::mayChangeMeaning(const Span &Within) {
  return llvm::any_of(wordsThroughMacros(Within).keys(), [&](StringRef Word) {
    return isMacro(Word) &&
           llvm::any_of(spellingsOf(Word), [&](const Location &Use) {
             return text({Use.File, 0, Use.Offset}).rtrim().ends_with("undef");
           });
  });
}

const Source::Vocabulary &Source::vocabularyOf(const Span &Within) {
  auto [Known, IsNew] = Vocabularies.try_emplace(Within);
  for (const Word &W : IsNew ? words(Within) : ArrayRef<Word>()) {
    auto &Offsets = Known->second.Offsets[W.Text];
    if (Offsets.empty() && isMacro(W.Text))
      Known->second.MacrosUsed.push_back(W.Text);
    Offsets.push_back(W.Offset);
  }
  return Known->second;
}

void Source::collect(StringRef Name, const Span &Within,
                     std::set<Span> &Visited, std::vector<Location> &Found) {
  if (!Visited.insert(Within).second)
    return;
  const Vocabulary &Own = vocabularyOf(Within);
  for (unsigned Offset : Own.Offsets.lookup(Name))
    Found.push_back(spelling(sourceLocation(Within.File, Offset)));
  for (StringRef Used : Own.MacrosUsed)
    for (const Macro &M : Macros->at(Used))
      if (!M.Parameters.contains(Name))
        collect(Name, M.Body, Visited, Found);
}

std::vector<Location> Source::spellingsOf(StringRef Name, const Span &Within) {
  indexMacros();
  std::set<Span> Visited;
  std::vector<Location> Found;
  collect(Name, Within, Visited, Found);
  return Found;
}

std::vector<Location> Source::spellingsOf(StringRef Name) {
  auto [Known, IsNew] = Spellings.try_emplace(Name);
  if (IsNew)
    for (const std::string &Path : projectFiles())
      for (unsigned Offset : vocabularyOf({Path, 0, ~0U}).Offsets.lookup(Name))
        Known->second.push_back(spelling(sourceLocation(Path, Offset)));
  return Known->second;
}

} // namespace regfix
