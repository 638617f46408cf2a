//===- SkippedCode.cpp - Code that only other builds compile --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/SourceText/SkippedCode.h"
#include "regfix/Core/Support.h"
#include "regfix/Sources/Directives.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace regfix {

/// The words of the directive at \p Offset, without spaces or parentheses.
static std::string directiveAt(const std::string &File, unsigned Offset,
                               Source &Text) {
  std::string Words;
  for (const Source::Word &W :
       Text.words({File, Offset, Text.endOfDirective(File, Offset)}))
    if (W.Kind != tok::l_paren && W.Kind != tok::r_paren)
      Words += W.Text;
  return Words;
}

/// Whether only the compiler's own macros decide the directive at \p Offset.
static bool testsCompiler(const std::string &File, unsigned Offset,
                          Source &Text) {
  ArrayRef<Source::Word> Test =
      Text.words({File, Offset, Text.endOfDirective(File, Offset)})
          .drop_front(2);
  // A build chooses the standard, the linking and the debug mode.
  static const llvm::Regex OfCompiler("^(defined|__.*|_WIN(32|64)|_MSC_VER)$"),
      OfBuild("^(__cpp_.*|__CUDACC_(DEBUG|RDC)__)$");
  return llvm::all_of(Test, [&](const Source::Word &W) {
    return W.Kind != tok::raw_identifier ||
           (OfCompiler.match(W.Text) && !OfBuild.match(W.Text) &&
            (W.Text != "__cplusplus" ||
             Test.back().Kind != tok::numeric_constant));
  });
}

void SkippedCode::addBranch(const Span &Skipped,
                            const std::set<Location> &Taken) {
  const std::string &File = Skipped.File;
  ArrayRef<Source::Word> Words = Text.words(Skipped);
  // An include guard skips, the second time, what was read the first.
  if (Words.size() < 2 ||
      Taken.contains(Text.locate(Text.sourceLocation(File, Words[1].Offset))))
    return;
  std::vector<unsigned> Before = Text.conditionsAt(File, Skipped.Begin),
                        After = Text.conditionsAt(File, Skipped.End);
  bool FollowsTaken = Words[1].Text.starts_with("el") && !Before.empty();
  unsigned TestAt = FollowsTaken ? Before.back() : Skipped.Begin;
  std::string Test = directiveAt(File, TestAt, Text);
  bool IsOneBranch =
      llvm::none_of(Words, [](auto &W) { return W.Text.starts_with("elif"); });
  if (IsOneBranch && (Test == (FollowsTaken ? "#if1" : "#if0") ||
                      Test == (FollowsTaken ? "#iftrue" : "#iffalse")))
    return Dead.push_back(Skipped);
  if (IsOneBranch && Test.starts_with("#ifndefREGFIX_"))
    return;
  if (Text.isInHelper({.File = File, .Offset = Skipped.Begin}))
    return Dead.push_back(Skipped);
  bool IsOtherSide =
      IsOneBranch &&
      llvm::is_contained({"#ifdef__CUDA_ARCH__", "#ifndef__CUDA_ARCH__",
                          "#ifdefined__CUDA_ARCH__", "#if!defined__CUDA_ARCH__",
                          "#if__CUDA_ARCH__", "#if!__CUDA_ARCH__"},
                         Test);
  Regions.push_back(
      {Skipped, IsOtherSide, IsOneBranch && testsCompiler(File, TestAt, Text)});
  if (IsOtherSide)
    return;
  if (FollowsTaken)
    Alternated.insert({File, Before.back()});
  else if (!After.empty() && After.back() >= Skipped.Begin)
    Alternated.insert({File, After.back()});
}

/// Any quoted name on a directive's line may be a header: a #define can supply
/// that of a computed #include.
void SkippedCode::addHeadersOf(Span Includer, const PreprocessorLog &Log,
                               llvm::DenseSet<const FileEntry *> &Read) {
  SourceManager &SM = Log.PP.getSourceManager();
  Strings Folders = {llvm::sys::path::parent_path(Includer.File).str()};
  for (const DirectoryLookup &Folder :
       Log.PP.getHeaderSearchInfo().search_dir_range())
    if (!Folder.isSystemHeaderDirectory())
      Folders.push_back(Folder.getName().str());
  for (const std::string &Name : quotedInDirectives(Text.text(Includer))) {
    for (const std::string &Folder : Folders) {
      auto Header =
          SM.getFileManager().getOptionalFileRef(absolutePath(Folder, Name));
      if (!Header)
        continue;
      // The search is linear, but it also knows an editor's preamble.
      if (Read.insert(*Header).second &&
          SM.translateFile(*Header).isInvalid()) {
        SourceLocation Start = SM.getLocForStartOfFile(
            SM.createFileID(*Header, SourceLocation(), SrcMgr::C_User));
        std::string Path = Text.locate(Start).File;
        if (Text.isProjectCode(Start))
          Regions.push_back(
              {{Path, 0, static_cast<unsigned>(Text.text(Path).size())}});
      }
      break;
    }
  }
}

static bool isPlainWord(StringRef Word) {
  static const llvm::Regex Plain(
      "^(true|false|bool|(un)?signed|(u?(char|short|int|long|longlong)|float|"
      "double)[234]?|[a-z0-9]+_t|cu[A-Za-z]*Complex|inline|__(host|device|"
      "global|forceinline|noinline|restrict)(__)?|\\.?[0-9].*|[-+*/"
      "%()|~^]|<<|>>)$");
  return Plain.match(Word);
}

/// Whether \p Within is only numbers, built-in types or a function's
/// attributes, in each definition of its macros.
bool SkippedCode::isPlain(const Span &Within) const {
  return llvm::all_of(
      Text.wordsThroughMacros(Within).keys(),
      [&](StringRef Word) { return Text.isMacro(Word) || isPlainWord(Word); });
}

/// What the macro or alias \p Name stands for, in all builds.
static std::vector<Span> meaningsOf(StringRef Name, Source &Text) {
  std::vector<Span> All = Text.definitionsOf(Name);
  for (const Location &Use : Text.spellingsOf(Name)) {
    Source::Word First = Text.wordAt(Use.File,
                                     Text.lineStart(Use.File, Use.Offset)),
                 Next = Text.wordAt(Use.File, Use.Offset + Name.size());
    if (First.Text == "typedef" && Next.Kind == tok::semi)
      All.push_back({Use.File, First.end(), Use.Offset});
    else if (First.Text == "using" && Next.Kind == tok::equal)
      All.push_back(
          {Use.File, Next.end(),
           static_cast<unsigned>(Text.text(Use.File).find(';', Next.end()))});
  }
  return All;
}

bool SkippedCode::isAlwaysBuiltin(StringRef Name) const {
  return llvm::all_of(meaningsOf(Name, Text),
                      [&](const Span &Body) { return isPlain(Body); });
}

bool SkippedCode::mayBeReference(const Span &Type) const {
  return llvm::any_of(Text.words(Type), [&](const Source::Word &W) {
    if (W.Kind != tok::raw_identifier)
      return W.Kind == tok::amp;
    if (References.try_emplace(W.Text).second) {
      bool Is = llvm::any_of(meaningsOf(W.Text, Text), [&](const Span &Body) {
        return mayBeReference(Body);
      });
      References[W.Text] = Is;
    }
    return References.lookup(W.Text);
  });
}

/// Plain macros are left to BuildVariation.
void SkippedCode::addUsesOfVaryingMacros(llvm::StringSet<> Varying) {
  for (const std::string &File : Text.projectFiles()) {
    ArrayRef<Source::Word> Words = Text.words({File, 0, ~0U});
    for (auto [Before, Name] :
         llvm::zip(Words, Words.drop_front(!Words.empty()))) {
      if (Before.Text != "define")
        continue;
      // `#ifndef MIN / #define MIN(a, b)` only makes sure that there is one.
      bool TakesArguments = Text.text(File).substr(Name.end()).starts_with("(");
      Location Place{.File = File, .Offset = Name.Offset};
      if (!buildConditionsAt(Place).empty() && !isDead(Place) &&
          (!TakesArguments || redefines(Name.Text)) &&
          !isPlain({File, Name.Offset, Name.end()}))
        Varying.insert(Name.Text);
    }
  }
  llvm::StringMap<bool> IsVarying;
  auto Varies = [&](const Span &Use) {
    auto [Known, IsNew] = IsVarying.try_emplace(Text.text(Use));
    if (IsNew)
      Known->second =
          llvm::any_of(Text.wordsThroughMacros(Use).keys(),
                       [&](StringRef W) { return Varying.contains(W); });
    return Known->second;
  };
  for (const std::string &File :
       Varying.empty() ? Strings() : Text.projectFiles()) {
    ArrayRef<Source::Word> Words = Text.words({File, 0, ~0U});
    for (unsigned DirectiveEnd = 0; !Words.empty();) {
      const Source::Word &Name = Words.consume_front();
      if (Name.Kind == tok::hash && Name.Offset >= DirectiveEnd)
        DirectiveEnd = Text.endOfDirective(File, Name.Offset);
      Span Use{File, Name.Offset, Name.end()};
      if (Name.Offset < DirectiveEnd || Name.Kind != tok::raw_identifier ||
          !(Text.isMacro(Name.Text) ? Varies(Use)
                                    : Varying.contains(Name.Text)))
        continue;
      for (int Depth = 0;
           !Words.empty() && (Depth != 0 || Words[0].Kind == tok::l_paren);) {
        Depth +=
            (Words[0].Kind == tok::l_paren) - (Words[0].Kind == tok::r_paren);
        Use.End = Words.consume_front().end();
      }
      if (!Words.empty() && Words[0].Kind == tok::semi)
        Use.End = Words[0].end();
      if (!isDead({.File = File, .Offset = Use.Begin}))
        Regions.push_back({Use});
    }
  }
}

SkippedCode::SkippedCode(Source &Text, const PreprocessorLog &Log)
    : Text(Text) {
  // The macros by which a build chooses a variable, a function or a class.
  llvm::StringSet<> Choosing;
  for (const auto &[Flag, IsUndefined] : Log.PP.getPreprocessorOpts().Macros) {
    if (IsUndefined || Flag.starts_with("_"))
      continue;
    auto [Name, Value] = StringRef(Flag).split('=');
    Given.insert(Name);
    if (!Value.empty() && llvm::all_of(Value, isIdentifierChar) &&
        !isPlainWord(Value))
      Choosing.insert(Name);
  }
  std::set<Location> Taken;
  for (const PreprocessorLog::Condition &C : Log.Conditions)
    if (C.Holds)
      Taken.insert(Text.locate(C.Directive));
  std::set<Span> Branches;
  for (SourceRange Range : Log.Skipped)
    if (Text.isProjectCode(Range.getBegin())) {
      Location Begin = Text.locate(Range.getBegin());
      Branches.insert(
          {Begin.File, Begin.Offset, Text.locate(Range.getEnd()).Offset});
    }
  for (const Span &Branch : Branches)
    addBranch(Branch, Taken);
  llvm::DenseSet<const FileEntry *> Read;
  for (FileEntryRef File : llvm::make_first_range(
           llvm::make_range(Log.PP.getSourceManager().fileinfo_begin(),
                            Log.PP.getSourceManager().fileinfo_end())))
    if (Log.PP.alreadyIncluded(File))
      Read.insert(File);
  // The list grows on the way.
  for (size_t I = 0; I < Regions.size(); ++I)
    addHeadersOf(Regions[I].Text, Log, Read);
  auto Sort = [&] {
    llvm::stable_sort(Regions,
                      [](auto &A, auto &B) { return A.Text < B.Text; });
  };
  Sort();
  addUsesOfVaryingMacros(std::move(Choosing));
  Sort();
  for (Region &R : Regions)
    R.Words = Text.wordsThroughMacros(R.Text);
  indexWords();
}

void SkippedCode::indexWords() {
  ByWord.clear();
  Pasting.clear();
  for (const Region &R : Regions)
    for (StringRef Word : R.Words.keys())
      ByWord[Word].push_back(&R);
}

ArrayRef<const SkippedCode::Region *>
SkippedCode::regionsWith(StringRef Word) const {
  auto Found = ByWord.find(Word);
  if (Found == ByWord.end())
    return {};
  return Found->second;
}

ArrayRef<SkippedCode::Region> SkippedCode::regionsIn(const Span &Within) const {
  auto CountBefore = [&](unsigned Offset) {
    return llvm::partition_point(Regions,
                                 [&](const Region &R) {
                                   return std::tie(R.Text.File, R.Text.Begin) <
                                          std::tie(Within.File, Offset);
                                 }) -
           Regions.begin();
  };
  return ArrayRef(Regions)
      .take_front(CountBefore(Within.End))
      .drop_front(CountBefore(std::min(Within.Begin, Within.End)));
}

void SkippedCode::dropHostSideOf(ArrayRef<Span> DeviceOnly,
                                 bool HasDevicePass) {
  llvm::erase_if(Regions, [&](const Region &R) {
    // Directives reach beyond the function.
    bool IsDead =
        (R.IsOtherSide || HasDevicePass) && !R.Words.contains("define") &&
        !R.Words.contains("undef") && !R.Words.contains("include") &&
        llvm::any_of(DeviceOnly, [&](const Span &F) {
          return F.contains(R.Text.File, R.Text.Begin) && R.Text.End <= F.End;
        });
    if (IsDead)
      Dead.push_back(R.Text);
    return IsDead;
  });
  indexWords();
}

bool SkippedCode::isDead(const Location &Place) const {
  return llvm::any_of(Dead, [&](const Span &S) {
    return S.contains(Place.File, Place.Offset);
  });
}

Location SkippedCode::startOf(const Region &R) const {
  return Text.locate(Text.sourceLocation(R.Text.File, R.Text.Begin));
}

Location SkippedCode::firstIn(const Span &Within) const {
  for (const Region &R : regionsIn(Within))
    if (!R.IsOtherSide)
      return startOf(R);
  return {};
}

bool SkippedCode::variesIn(const Span &Within) const {
  return firstIn(Within) ||
         llvm::any_of(
             llvm::make_first_range(Text.conditionalDirectives(Within.File)),
             [&](unsigned At) { return Within.contains(Within.File, At); });
}

Location SkippedCode::divertingIn(const Span &Within) const {
  for (const Region &R : regionsIn(Within)) {
    if (R.IsOtherSide)
      continue;
    if (!Text.isWholeStatements(R.Text) || R.Words.contains("goto") ||
        R.Words.contains("case") || R.Words.contains("default"))
      return startOf(R);
  }
  return {};
}

Location SkippedCode::naming(StringRef Name, const Span *Within,
                             PlaceTest Harmless) const {
  auto Counts = [&](const Location &Place) {
    return !Harmless || !Harmless(Place);
  };
  auto Spells = [&](const Region &R) {
    return R.Words.contains(Name) &&
           llvm::any_of(Text.spellingsOf(Name, R.Text), Counts);
  };
  auto Pastes = [&](const Region &R) {
    return R.Words.contains("##") &&
           canBePasted(Name, [&](StringRef W) { return R.Words.contains(W); });
  };
  if (Within) {
    // A header in the middle of a function can name any of its variables.
    for (const Region &R : regionsIn(*Within))
      if (Spells(R) || R.Words.contains("include") || Pastes(R))
        return startOf(R);
    return {};
  }
  for (const Region *R : regionsWith(Name))
    if (Spells(*R))
      return startOf(*R);
  auto [First, IsNew] = Pasting.try_emplace(Name);
  for (const Region *R : IsNew ? regionsWith("##") : ArrayRef<const Region *>())
    if (!First->second && Pastes(*R))
      First->second = R;
  return First->second ? startOf(*First->second) : Location();
}

bool SkippedCode::hasAlternative(const Location &Place) const {
  return !Alternated.empty() &&
         llvm::any_of(Text.conditionsAt(Place.File, Place.Offset),
                      [&](unsigned Directive) {
                        return Alternated.contains({Place.File, Directive});
                      });
}

Location SkippedCode::declaring(StringRef Name, const Span *Within) const {
  for (const Region &R : llvm::make_pointee_range(regionsWith(Name))) {
    const std::string &File = R.Text.File;
    if (R.IsForOtherCompiler ||
        (Within && !Within->contains(File, R.Text.Begin)))
      continue;
    // A name behind another, such as that of a type, is being declared.
    ArrayRef<Source::Word> Words = Text.words(R.Text);
    for (auto [Before, W] : llvm::zip(Words, Words.drop_front()))
      if (W.Text == Name && Before.Kind == tok::raw_identifier &&
          !llvm::is_contained({"return", "else", "case", "do"}, Before.Text) &&
          Text.wordAt(File, Text.lineStart(File, Before.Offset)).Kind !=
              tok::hash)
        return startOf(R);
  }
  return {};
}

bool SkippedCode::contains(StringRef File, unsigned Offset) const {
  return llvm::any_of(
      regionsIn({File.str(), 0, Offset + 1}),
      [&](const Region &R) { return R.Text.contains(File, Offset); });
}

/// The tests in force at \p Place that a build can change.
Strings SkippedCode::buildConditionsAt(const Location &Place) const {
  const std::string &File = Place.File;
  Strings Tests;
  for (unsigned At : Text.conditionsAt(File, Place.Offset)) {
    std::string Test = directiveAt(File, At, Text);
    StringRef Tested = Test;
    unsigned Next = Text.wordAt(File, Text.endOfDirective(File, At)).Offset;
    // A guard defines its macro to nothing or 1, and ends with the file.
    bool IsIncludeGuard =
        (Tested.consume_front("#ifndef") ||
         Tested.consume_front("#if!defined")) &&
        At == Text.conditionalDirectives(File).front().first &&
        StringRef(directiveAt(File, Next, Text)).rtrim('1') ==
            ("#define" + Tested.rtrim('1')).str() &&
        Text.conditionsAt(File,
                          Text.conditionalDirectives(File).back().first) ==
            std::vector{At} &&
        Text.wordAt(File,
                    Text.endOfDirective(
                        File, Text.conditionalDirectives(File).back().first))
            .Text.empty();
    // An #else or #elif follows the test of the branch before it.
    if (StringRef(Test).starts_with("#el")) {
      if (!testsCompiler(File, At, Text) ||
          buildConditionsAt({.File = File, .Offset = At}).size() > Tests.size())
        Tests.push_back(format("{0}:{1}", File, At));
    } else if (!IsIncludeGuard && !testsCompiler(File, At, Text)) {
      Tests.push_back(Test);
    }
  }
  return Tests;
}

bool SkippedCode::isCompiledWith(const Location &Needed,
                                 const Location &User) const {
  Strings Granted = buildConditionsAt(User);
  return llvm::all_of(buildConditionsAt(Needed), [&](const std::string &Test) {
    return llvm::is_contained(Granted, Test);
  });
}

bool SkippedCode::isSetting(StringRef Name) const {
  return Given.contains(Name) ||
         llvm::any_of(Text.definitionsOf(Name), [&](const Span &Body) {
           Location Place{.File = Body.File, .Offset = Body.Begin};
           std::vector<unsigned> Around =
               Text.conditionsAt(Body.File, Body.Begin);
           return !buildConditionsAt(Place).empty() ||
                  (!Around.empty() &&
                   directiveAt(Body.File, Around.back(), Text) ==
                       "#ifndef" + Name.str());
         });
}

bool SkippedCode::redefines(StringRef Name) const {
  std::set<std::string> Bodies;
  bool IsSkipped = false;
  for (const Span &Body : Text.definitionsOf(Name)) {
    std::string Words;
    for (const Source::Word &W : Text.words(Body))
      Words += W.Text;
    Bodies.insert(Words);
    IsSkipped |= contains(Body.File, Body.Begin);
  }
  return IsSkipped && Bodies.size() > 1;
}

} // namespace regfix
