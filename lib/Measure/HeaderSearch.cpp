//===- HeaderSearch.cpp - Which files an #include could find --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Measure/HeaderSearch.h"
#include "regfix/Command/Includes.h"
#include "regfix/Sources/Directives.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {

/// Whether \p Word is followed somewhere by a name, with some of \p Between and
/// nothing else in between. \p Counts gets the line up to the word.
static bool
precedesName(StringRef Text, StringRef Word, StringRef Between,
             function_ref<bool(StringRef Before, StringRef Name)> Counts) {
  for (size_t At = Text.find(Word); At != StringRef::npos;
       At = Text.find(Word, At + 1)) {
    StringRef After = Text.substr(At + Word.size());
    After.consume_front("_next");
    StringRef Name = After.ltrim(Between).take_while(isIdentifierChar);
    if (Name.begin() != After.begin() && !Name.empty() &&
        Counts(Text.slice(Text.rfind('\n', At) + 1, At).trim(), Name))
      return true;
  }
  return false;
}

bool hasComputedHasInclude(StringRef Text) {
  // Libraries define the operator for old compilers, or wrap it in a macro.
  return precedesName(
      Text, "__has_include", " \t(", [](StringRef Before, StringRef Name) {
        return !Before.ends_with("define") &&
               !Before.contains(regfix::format("({0})", Name)) &&
               !Before.starts_with("//");
      });
}

bool hasComputedInclude(StringRef Text) {
  return hasComputedHasInclude(Text) ||
         precedesName(Text, "include", " \t", [](StringRef Before, StringRef) {
           return Before.ends_with("#");
         });
}

HeaderSearch searchBehind(ArrayRef<std::string> Inputs,
                          ArrayRef<std::string> Folders, const Patch &Sources) {
  HeaderSearch Search;
  for (const std::string &Folder : Folders)
    Search.Folders.insert(
        {StringRef(Folder).rtrim('/').str(), realPath(Folder)});
  for (StringRef Input : Inputs)
    Search.Folders.insert(sys::path::parent_path(Input).str());
  for (StringRef Input : Inputs) {
    for (size_t Slash = Input.find('/', 1); Slash != StringRef::npos;
         Slash = Input.find('/', Slash + 1))
      if (Search.Folders.contains(Input.take_front(Slash).str()))
        Search.Names.insert(Input.substr(Slash).ltrim('/').str());
    // These may name files that were not found, and so are no inputs.
    StringRef Text = Sources.text(realPath(Input));
    if (Text.contains("has_include") || Text.contains("HAS_INCLUDE")) {
      for (std::string &Name : quotedInDirectives(Text))
        Search.Names.insert(std::move(Name));
      Search.IsOpenEnded |= hasComputedHasInclude(Text);
    }
  }
  return Search;
}

const Strings &HeaderFinder::entriesOf(const std::string &Folder) {
  auto [Known, IsNew] = Entries.try_emplace(Folder, Strings{".", ".."});
  if (IsNew) {
    std::error_code Failure;
    for (sys::fs::directory_iterator It(Folder, Failure, false), End;
         It != End && !Failure; It.increment(Failure))
      Known->second.push_back(sys::path::filename(It->path()).str());
    sort(Known->second);
  }
  return Known->second;
}

const std::string &HeaderFinder::targetOf(const std::string &Path) {
  auto [Known, IsNew] = Targets.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    Known->second = realPath(Path);
  return Known->second;
}

std::string HeaderFinder::stamp(const HeaderSearch &Search) {
  // Few names are in any one folder, and its listing rules out the others.
  StringMap<std::vector<StringRef>> ByFirstPart;
  for (StringRef Name : Search.Names)
    ByFirstPart[Name.split('/').first].push_back(Name);
  std::string Found;
  std::scoped_lock Guard(Lock);
  auto Add = [&](const std::string &Path) {
    if (const std::string &Target = targetOf(Path); !Target.empty())
      Found += serialize(Path, Target);
  };
  for (const std::string &Folder : Search.Folders)
    for (const std::string &Entry : entriesOf(Folder)) {
      if (auto Names = ByFirstPart.find(Entry); Names != ByFirstPart.end())
        for (StringRef Name : Names->second)
          Add(Folder + "/" + Name.str());
      if (Search.IsOpenEnded && isHeaderName(Entry))
        Found += serialize(Folder, Entry);
    }
  return digest(Found);
}

} // namespace regfix
