//===- Source.h - The text behind the AST ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Source maps AST locations to the files, tokens and macro definitions that the
// user wrote. Edits are made to that text, which includes code that the
// preprocessor skipped.

#ifndef REGFIX_SOURCETEXT_SOURCE_H
#define REGFIX_SOURCETEXT_SOURCE_H

#include "regfix/Core/Location.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace regfix {

using namespace clang; // NOLINT(google-build-using-namespace)

/// Reads the project's files as they are spelled, skipped code included.
class Source {
public:
  struct Word {
    StringRef Text;
    unsigned Offset = 0;
    tok::TokenKind Kind = tok::unknown;

    unsigned end() const { return Offset + Text.size(); }
  };

  explicit Source(const ASTContext &Context);

  /// Outside system headers and copies of NVIDIA's libraries.
  bool isProjectCode(SourceLocation Loc);
  /// Real paths.
  const Strings &projectFiles();

  /// Where a reader sees \p Loc: for a token of a macro body, at the macro.
  Location locate(SourceLocation Loc);
  /// Where \p Loc is spelled, be it in a macro body.
  Location spelling(SourceLocation Loc);
  SourceLocation sourceLocation(StringRef File, unsigned Offset) const;

  /// Whether \p A, or the use of the macro that holds it, comes before \p B.
  bool isBefore(SourceLocation A, SourceLocation B) const;

  /// The bytes that spell \p Range, if they can be edited: not in a macro body
  /// or a system header, nor an argument that a macro turns into a string, and
  /// with no __COUNTER__.
  std::optional<Span> span(SourceRange Range);
  /// The same, for a caller that may change such a string.
  std::optional<Span> spanEvenIfQuoted(SourceRange Range);
  /// The bytes that cover \p Range, whole macro calls included.
  Span extent(SourceRange Range);

  StringRef text(StringRef File) const;
  StringRef text(const Span &S) const {
    return text(S.File).slice(S.Begin, S.End);
  }
  /// The tokens that start in \p S, without comments.
  ArrayRef<Word> words(const Span &S);
  /// The first token at or after \p Offset; empty at the end.
  Word wordAt(StringRef File, unsigned Offset);
  /// The last token before \p Offset. There is none at the start of a file,
  /// which may be included in the middle of a function.
  std::optional<Word> wordBefore(StringRef File, unsigned Offset);

  unsigned lineStart(StringRef File, unsigned Offset) const;
  /// Past the line's break.
  unsigned lineEnd(StringRef File, unsigned Offset) const;
  StringRef indentation(StringRef File, unsigned Offset) const;
  bool startsLine(StringRef File, unsigned Offset) const;
  /// Whether at most a line comment follows \p Offset on its line.
  bool endsLine(StringRef File, unsigned Offset) const;
  /// One level of indentation, as \p File has it.
  StringRef indentStep(StringRef File) const;
  /// The start of the pragmas and comments that belong to the line at
  /// \p Offset, or of that line.
  unsigned startOfPreamble(StringRef File, unsigned Offset);
  /// Past the last line of the directive at \p Offset.
  unsigned endOfDirective(StringRef File, unsigned Offset);
  /// The offset of each of #if, #else, #endif and their kin, with its name.
  ArrayRef<std::pair<unsigned, StringRef>>
  conditionalDirectives(StringRef File);
  /// Whether each branch in \p Conditional closes its braces and ends as a
  /// statement does.
  bool isWholeStatements(const Span &Conditional);
  /// The offsets of the #if, #elif or #else lines in force at \p Offset.
  std::vector<unsigned> conditionsAt(StringRef File, unsigned Offset);

  /// Whether \p Place is in a helper that a fix has inserted.
  bool isInHelper(const Location &Place);

  /// Where \p Name is spelled in \p Within or in the macros used there,
  /// whichever of their definitions is in force.
  std::vector<Location> spellingsOf(StringRef Name, const Span &Within);
  /// Where \p Name is spelled in any of the project's files.
  std::vector<Location> spellingsOf(StringRef Name);
  /// The words of \p Within, and of all definitions of the macros used there.
  llvm::StringSet<> wordsThroughMacros(const Span &Within);
  /// The parameters and bodies that the project gives the macro \p Name.
  std::vector<Span> definitionsOf(StringRef Name);
  bool isMacro(StringRef Name);
  /// Whether an #if or its kin names \p Name, which a build may thus define.
  bool isTested(StringRef Name);
  /// Whether a file of the project has \p Part, be it in a word or a string.
  bool hasText(StringRef Part);
  /// Whether a macro that \p Within uses is ever undefined, so that the text
  /// may mean something else in another place.
  bool mayChangeMeaning(const Span &Within);

private:
  struct File {
    FileID Id;
    StringRef Text;
    std::optional<std::vector<Word>> Words;
    /// The offset of each conditional directive, and the word after its #.
    std::vector<std::pair<unsigned, StringRef>> Conditionals;
    /// For each of them, the directives that are in force behind it.
    std::vector<std::vector<unsigned>> InForce;
  };
  /// The words of some text, for looking names up.
  struct Vocabulary {
    llvm::StringMap<llvm::SmallVector<unsigned, 2>> Offsets;
    std::vector<StringRef> MacrosUsed;
  };

  const std::string &pathOf(FileID Id);
  void indexMacros();
  const Vocabulary &vocabularyOf(const Span &Within);
  bool isStringized(SourceLocation Loc);
  void collect(StringRef Name, const Span &Within, std::set<Span> &Visited,
               std::vector<Location> &Found);

  const SourceManager &SM;
  const LangOptions &Lang;
  std::map<FileID, std::string> Paths;
  llvm::StringMap<File> Files;
  std::optional<Strings> ProjectFiles;
  std::map<Span, Vocabulary> Vocabularies;
  llvm::StringMap<std::vector<Location>> Spellings;
  llvm::StringMap<bool> Parts;
  struct Macro {
    Span Body;
    std::set<StringRef> Parameters;
  };
  std::optional<llvm::StringMap<std::vector<Macro>>> Macros;
};

/// Whether \p Path is in a copy of CUB, Thrust or libcu++.
bool isVendoredLibrary(StringRef Path);

} // namespace regfix

#endif // REGFIX_SOURCETEXT_SOURCE_H
