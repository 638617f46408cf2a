//===- Revision.cpp - What Git knows of the sources -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Revision.h"
#include "regfix/Measure/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace regfix {

Expected<std::string> runGit(Strings Arguments, StringRef Directory,
                             Strings Environment) {
  auto Program = sys::findProgramByName("git");
  if (!Program)
    return fail("git is needed, but it is not on PATH");
  auto Scratch = ScratchDirectory::create();
  if (!Scratch)
    return Scratch.takeError();
  Arguments.insert(Arguments.begin(), *Program);
  // A hook has these set for its own repository, which need not be this one.
  Environment.insert(
      Environment.begin(),
      {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OPTIONAL_LOCKS=0"});
  std::string Output = Scratch->path() + "/output";
  auto Run = runProcess({.Arguments = Arguments,
                         .Directory = Directory.str(),
                         .Environment = Environment,
                         .OutputFile = Output});
  if (!Run)
    return Run.takeError();
  if (!Run->Succeeded)
    return fail("{0}", StringRef(Run->Output).trim());
  return readFile(Output);
}

static Expected<std::string> gitLine(const Strings &Arguments,
                                     StringRef Directory) {
  auto Text = runGit(Arguments, Directory);
  if (Text && Text->ends_with('\n'))
    Text->pop_back();
  return Text;
}

/// The fields that git prints with -z.
static Expected<Strings> gitFields(const Strings &Arguments,
                                   StringRef Directory) {
  auto Text = runGit(Arguments, Directory);
  if (!Text)
    return Text.takeError();
  Strings Fields;
  for (StringRef Field : split(*Text, '\0'))
    if (!Field.empty())
      Fields.push_back(Field.str());
  return Fields;
}

bool isBisecting() {
  return !errorToBool(
      runGit({"rev-parse", "--verify", "refs/bisect/bad"}, "").takeError());
}

bool isDocumentation(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return is_contained({".md", ".rst", ".adoc", ".tex", ".pdf", ".png", ".jpg",
                       ".gif", ".svg", ".html", ".ipynb", ".cff"},
                      sys::path::extension(Name)) ||
         is_contained(
             {"README", "LICENSE", "COPYING", "NOTICE", "CHANGELOG", "AUTHORS"},
             sys::path::stem(Name)) ||
         Name.starts_with(".git") || Name.starts_with(".clang") ||
         Name.starts_with(".pre-commit") || Path.contains("/.github/");
}

/// The nearest folder at or above \p Folder that is the top of a working tree.
static std::string workingTreeOf(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder + "/.git"))
    Folder = sys::path::parent_path(Folder);
  return Folder.str();
}

Expected<Repository> Repository::of(const Database &Commands) {
  std::map<std::string, size_t> Files, Outermost;
  for (const Entry &E : Commands.Entries)
    if (E.IsCuda)
      ++Files[workingTreeOf(E.File)];
  Files.erase("");
  std::string Current = workingTreeOf(realPath("."));
  for (const auto &[Top, Count] : Files) {
    std::string Root = Top;
    while (Root != Current) {
      auto Above =
          gitLine({"rev-parse", "--show-superproject-working-tree"}, Root);
      if (!Above)
        return Above.takeError();
      if (Above->empty())
        break;
      Root = realPath(*Above);
    }
    if (Root == Current)
      return Repository{Root};
    Outermost[Root] += Count;
  }
  if (Outermost.empty())
    return fail("no CUDA file of the project lies in a Git repository");
  return Repository{max_element(Outermost, less_second())->first};
}

Expected<std::string> Repository::commit(StringRef Name) const {
  if (auto Found = expectedToOptional(
          gitLine({"rev-parse", "--verify", "--end-of-options",
                   Name.str() + "^{commit}"},
                  Root)))
    return *Found;
  // It may be the repository that git refuses.
  if (Error E = runGit({"rev-parse", "--git-dir"}, Root).takeError())
    return E;
  return fail("git knows no commit '{0}' in '{1}'", Name, Root);
}

Expected<std::string> Repository::mergeBase(StringRef Name,
                                            StringRef Other) const {
  auto One = commit(Name);
  auto Two = One ? commit(Other) : One.takeError();
  if (!Two)
    return Two;
  if (auto Base = expectedToOptional(gitLine({"merge-base", *One, *Two}, Root)))
    return *Base;
  return fail("'{0}' and '{1}' have no commit in common; a shallow clone needs "
              "more of its history, as `git fetch --unshallow` brings",
              Name, Other);
}

constexpr StringRef LinkMode = "120000", SubmoduleMode = "160000";

Expected<std::vector<FileChange>>
Repository::changesSince(StringRef Commit) const {
  auto Fields =
      gitFields({"diff", "--raw", "-z", "--find-renames", "--no-relative",
                 "--ignore-submodules=none", Commit.str(), "--"},
                Root);
  if (!Fields)
    return Fields.takeError();
  std::vector<FileChange> Changes;
  // Each is ":mode mode object object status", and one path or for a rename
  // two.
  for (ArrayRef<std::string> Rest = *Fields; Rest.size() >= 2;) {
    StringRef Header = Rest.consume_front(), Status = Header.rsplit(' ').second;
    std::array Modes = {Header.substr(1, 6), Header.substr(8, 6)};
    std::string Old = absolutePath(Root, Rest.consume_front());
    std::string New = Status.starts_with("R") && !Rest.empty()
                          ? absolutePath(Root, Rest.consume_front())
                          : Old;
    Changes.push_back({Status == "A" ? "" : Old, Status == "D" ? "" : New,
                       is_contained(Modes, LinkMode),
                       is_contained(Modes, SubmoduleMode)});
  }
  return Changes;
}

/// The repository in \p GitFolder has its working tree, if any, at \p Top.
static Error checkOutTree(const std::string &GitFolder, const std::string &Top,
                          const std::string &Commit, StringRef Prefix) {
  std::string Into = Prefix.str() + Top;
  auto Scratch = ScratchDirectory::create();
  if (!Scratch)
    return Scratch.takeError();
  if (auto Failure = sys::fs::create_directories(Into))
    return createFileError(Into, Failure);
  auto Git = [&](const Strings &Command) {
    Strings Arguments = {"--git-dir=" + GitFolder, "--work-tree=" + Into};
    for (const char *Setting :
         {"core.sparseCheckout=false", "core.splitIndex=false",
          "core.fsmonitor=false", "core.hooksPath=/dev/null",
          "submodule.recurse=false"})
      append_values(Arguments, "-c", Setting);
    append_range(Arguments, Command);
    return runGit(Arguments, Into,
                  {"GIT_INDEX_FILE=" + Scratch->path() + "/index",
                   "GIT_LFS_SKIP_SMUDGE=1"});
  };
  if (Error E = Git({"read-tree", Commit}).takeError())
    return fail("cannot check out commit {0} of '{1}', which may need a `git "
                "fetch`: {2}",
                Commit, Top, toString(std::move(E)));
  auto Written = Git({"checkout-index", "--all"});
  auto Listed =
      Written ? Git({"ls-files", "--stage", "-z"}) : Written.takeError();
  if (!Listed)
    return Listed.takeError();
  // Each is "submodule.NAME.path", a line break and the path.
  std::string Declared =
      expectedToOptional(Git({"config", "-z", "--file=.gitmodules",
                              "--get-regexp", R"(\.path$)"}))
          .value_or("");
  for (StringRef Line : split(*Listed, '\0')) {
    if (!Line.consume_front(SubmoduleMode))
      continue;
    StringRef Path = Line.split('\t').second;
    std::string Inner = Top + "/" + Path.str(), Store = Inner + "/.git";
    // Git keeps the history of one that was moved or removed.
    for (StringRef Setting : split(Declared, '\0'))
      if (auto [Name, Value] = Setting.split('\n');
          Value == Path && !sys::fs::exists(Store) &&
          Name.consume_front("submodule.") && Name.consume_back(".path"))
        Store = absolutePath(
            Into, StringRef(expectedToOptional(Git({"rev-parse", "--git-path",
                                                    "modules/" + Name.str()}))
                                .value_or(""))
                      .rtrim('\n'));
    // One that was never initialised is empty in the working tree too.
    if (sys::fs::is_regular_file(Store) || sys::fs::exists(Store + "/HEAD"))
      if (Error E = checkOutTree(Store, Inner,
                                 Line.trim().split(' ').first.str(), Prefix))
        return E;
  }
  return Error::success();
}

Error Repository::checkOut(StringRef Commit, StringRef Prefix) const {
  return checkOutTree(Root + "/.git", Root, Commit.str(), Prefix);
}

Expected<Strings> Repository::unversioned() const {
  Strings Ignored, Untracked, Tracked, All;
  if (Error E =
          joinErrors(gitFields({"ls-files", "-z", "--others", "--ignored",
                                "--exclude-standard", "--directory"},
                               Root)
                         .moveInto(Ignored),
                     joinErrors(gitFields({"ls-files", "-z", "--others",
                                           "--exclude-standard"},
                                          Root)
                                    .moveInto(Untracked),
                                gitFields({"ls-files", "-z", "--stage"}, Root)
                                    .moveInto(Tracked))))
    return E;
  copy_if(Untracked, std::back_inserter(Ignored),
          [](StringRef Name) { return Name.ends_with("/"); });
  for (StringRef Name : Ignored)
    All.push_back(absolutePath(Root, Name.rtrim('/')));
  for (StringRef Line : Tracked) {
    if (!Line.starts_with(SubmoduleMode))
      continue;
    Repository Inner{absolutePath(Root, Line.split('\t').second)};
    auto More =
        sys::fs::exists(Inner.Root + "/.git") ? Inner.unversioned() : Strings();
    if (!More)
      return More;
    append_range(All, *More);
  }
  return All;
}

} // namespace regfix
