//===- Checkout.cpp - Another state of the sources, on disk ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Checkout.h"
#include "Reconfigure.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <filesystem>

using namespace llvm;

namespace regfix {

static std::string textOrNothing(const Twine &Path) {
  return sys::fs::is_regular_file(Path)
             ? expectedToOptional(readFile(Path)).value_or("")
             : "";
}

static std::set<std::string> filesReadBy(const Project &Files) {
  std::set<std::string> Read;
  for (const Unit &U : Files.Units)
    Read.insert(U.Closure.begin(), U.Closure.end());
  return Read;
}

Expected<Checkout> Checkout::create(const std::string &Root, StringRef Role,
                                    const Project &Working) {
  const ProjectOptions &Options = Working.Options;
  auto Scratch = ScratchDirectory::create(
      Options.Launcher.empty() ? "" : Options.CacheDirectory,
      digest(Root + Role.str()).substr(0, 12));
  if (!Scratch)
    return Scratch.takeError();
  Checkout Result(LinkTree(std::move(*Scratch)), Root);
  Result.Tree.redirect(Root);
  if (!Result.Tree.clear(Root))
    return fail("cannot make a copy of '{0}' in '{1}'", Root,
                Result.Tree.prefix());
  return Result;
}

Expected<Checkout> Checkout::ofCommit(const Repository &Git, StringRef Commit,
                                      StringRef Role, Project &Working,
                                      const CheckoutOptions &Options) {
  auto Unversioned = Git.unversioned();
  auto Result =
      Unversioned ? create(Git.Root, Role, Working) : Unversioned.takeError();
  if (!Result)
    return Result;
  if (Error E = joinErrors(Git.changesSince(Commit).moveInto(Result->Changes),
                           Git.checkOut(Commit, Result->Tree.prefix())))
    return E;
  // An absolute link would lead back into the working tree.
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           It(Result->Tree.prefix() + Git.Root, Failure, false),
       End;
       It != End && !Failure; It.increment(Failure))
    if (It->type() == sys::fs::file_type::symlink_file)
      if (std::string Target =
              std::filesystem::read_symlink(It->path(), Failure);
          Target.starts_with('/') && !sys::fs::remove(It->path()))
        Failure =
            sys::fs::create_link(Result->Tree.relocated(Target), It->path());
  if (Error E = Failure ? errorCodeToError(Failure)
                        : Result->complete(Working, Options, *Unversioned))
    return E;
  return Result;
}

/// Copies the folder \p From to the same path under \p Prefix. What is named in
/// \p Skipped is left out, as is the history.
static Error copySources(const std::string &From, const LinkTree &Tree,
                         const std::set<std::string> &Skipped,
                         uint64_t &Bytes) {
  constexpr uint64_t MaxBytes = 2ULL << 30;
  std::error_code Failure = sys::fs::create_directory(Tree.prefix() + From);
  for (sys::fs::directory_iterator It(From, Failure, false), End;
       It != End && !Failure;) {
    const std::string &Path = It->path();
    bool IsCopied = !Skipped.contains(Path) && !Path.ends_with("/.git") &&
                    Path != Tree.prefix();
    if (IsCopied && It->type() == sys::fs::file_type::directory_file) {
      if (Error E = copySources(Path, Tree, Skipped, Bytes))
        return E;
    } else if (IsCopied && It->type() == sys::fs::file_type::symlink_file) {
      Failure = sys::fs::create_link(
          Tree.relocated(std::filesystem::read_symlink(Path, Failure).string()),
          Tree.prefix() + Path);
    } else if (IsCopied && It->type() == sys::fs::file_type::regular_file) {
      if ((Bytes += std::filesystem::file_size(Path, Failure)) > MaxBytes &&
          !Failure)
        return fail("the sources would have to be copied, but they take more "
                    "than 2 GiB; have Git ignore what is no source");
      std::filesystem::copy_file(Path, Tree.prefix() + Path, Failure);
    }
    if (!Failure)
      It.increment(Failure);
  }
  return Failure ? createFileError(From, Failure) : Error::success();
}

Expected<Checkout> Checkout::withPatch(const std::string &File,
                                       const std::string &Root, bool Reverse,
                                       Project &Working,
                                       const CheckoutOptions &Options) {
  auto Unversioned = sys::fs::exists(Root + "/.git")
                         ? Repository{Root}.unversioned()
                         : Strings();
  auto Result =
      Unversioned ? create(Root, "patch", Working) : Unversioned.takeError();
  if (!Result)
    return Result;
  const std::string &Prefix = Result->Tree.prefix(),
                    &Build = Working.Commands.Directory;
  if (Build != Root && sys::fs::exists(Build + "/CMakeCache.txt"))
    Unversioned->push_back(Build);
  uint64_t Bytes = 0;
  if (Error E = copySources(Root, Result->Tree,
                            {Unversioned->begin(), Unversioned->end()}, Bytes))
    return E;
  // `diff -u` puts no a/ and b/ in front of the names.
  std::string Text = textOrNothing(File);
  StringRef First = StringRef(Text).split("+++ ").second.take_until(isSpace);
  bool HasPlainNames = !First.empty() && (!First.contains('/') ||
                                          sys::fs::exists(Root + "/" + First));
  auto Apply = [&](Strings Arguments, bool Backwards) {
    Arguments.insert(Arguments.begin(), "apply");
    if (Backwards)
      Arguments.emplace_back("--reverse");
    append_values(Arguments, HasPlainNames ? "-p0" : "-p1", File);
    // A repository above the copy would make git skip files without a word.
    return runGit(Arguments, Prefix + Root,
                  {"GIT_DIR=" + Prefix + Root + "/.git"});
  };
  // It lists the new name of a renamed file, and in reverse the old one.
  std::set<std::string> Touched;
  for (bool Backwards : {false, true}) {
    auto Listed = Apply({"--numstat", "-z"}, Backwards);
    if (!Listed)
      return Listed.takeError();
    for (StringRef Line : split(*Listed, '\0'))
      if (!Line.empty())
        Touched.insert(
            absolutePath(Root, Line.split('\t').second.split('\t').second));
  }
  if (Error E = Apply({"--whitespace=nowarn"}, Reverse).takeError())
    return E;
  for (const std::string &Path : Touched)
    Result->Changes.push_back({sys::fs::exists(Prefix + Path) ? Path : "",
                               sys::fs::exists(Path) ? Path : "",
                               sys::fs::is_symlink_file(Path) ||
                                   sys::fs::is_symlink_file(Prefix + Path)});
  erase_if(Result->Changes,
           [](const FileChange &C) { return C.path().empty(); });
  if (Error E = Result->complete(Working, Options, *Unversioned))
    return E;
  return Result;
}

/// By its name, or by flags in \p Text.
static bool maySetFlags(StringRef File, StringRef Text) {
  static const Regex Flag(
      R"(nvcc|(^|[ "'=])-(D[A-Za-z_]|gencode|arch=|-?maxrregcount))",
      Regex::Newline);
  StringRef Name = sys::path::filename(File);
  return is_contained({"CMakeLists", "CMakePresets", "Makefile", "makefile",
                       "GNUmakefile", "meson", "meson_options", "setup",
                       "configure", "BUILD", "SConstruct", "SConscript"},
                      sys::path::stem(Name)) ||
         is_contained({".cmake", ".mk", ".mak", ".bzl", ".bazelrc"},
                      sys::path::extension(Name)) ||
         Flag.match(Text.take_front(1 << 20));
}

static bool isOptionsFile(StringRef Name, StringRef DatabaseText) {
  for (StringRef Option : {"-options-file", "-optf", "@"})
    for (StringRef After : drop_begin(split(DatabaseText, Option))) {
      StringRef Path = After.ltrim("=\", \t\r\n\\");
      if (sys::path::filename(Path.take_front(Path.find_first_of("\" \\"))) ==
          Name)
        return true;
    }
  return false;
}

void Checkout::findBuildInputs(const std::set<std::string> &Read,
                               StringRef DatabaseText) {
  for (const FileChange &Change : Changes) {
    const std::string &Path = Change.path();
    StringRef Name = sys::path::filename(Path);
    // Code that no command reads may be a template, unless it has just come or
    // gone.
    if (Change.IsLink || Read.contains(Path) || isDocumentation(Path) ||
        (isCodeName(Path) && Change.There != Change.Here))
      continue;
    std::string Text = textOrNothing(Change.Here) + "\n" +
                       textOrNothing(Tree.prefix() + Change.There);
    // A baseline is ours, and an options file is read from the checkout.
    if (StringRef(Text).contains("\"toolkit\":") ||
        Name == "compile_commands.json" || isOptionsFile(Name, DatabaseText))
      continue;
    BuildInputs.push_back(Path);
    if (FlagSource.empty() && !isCodeName(Path) && maySetFlags(Path, Text))
      FlagSource = Path;
  }
}

/// Returns whether the checkout now has a database that it has made itself.
Expected<bool> Checkout::configure(Project &Working,
                                   const CheckoutOptions &Options) {
  std::string Build = sys::path::parent_path(Options.DatabaseFile).str();
  Strings Command = {"/bin/sh", "-c", Options.Configure};
  if (Options.Configure.empty()) {
    // A source that CMake has written names the working tree's files.
    bool IsNeeded =
        !BuildInputs.empty() || any_of(Working.cudaUnits(), [&](const Unit *U) {
          return Build != Root && isUnder(U->file(), Build);
        });
    Command = IsNeeded && !Build.empty() ? cmakeCommandFor(Tree, Build, Changes)
                                         : Strings();
    if (Command.empty())
      return false;
  }
  // It must not reach the user's own build folder through a link.
  if (sys::fs::is_symlink_file(Tree.prefix() + Build) || !isUnder(Build, Root))
    if (!Build.empty() && (isUnder(Root, Build) || !Tree.clear(Build)))
      return fail(
          "cannot configure a checkout, as '{0}' cannot be made anew for it",
          Build);
  auto Run =
      runProcess({Command,
                  Tree.prefix() + Root,
                  {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
                   "GIT_CEILING_DIRECTORIES=" +
                       sys::path::parent_path(Tree.prefix() + Root).str()},
                  Working.Options.TimeoutSeconds});
  if (!Run)
    return Run.takeError();
  std::string Problem =
      !Run->Succeeded
          ? regfix::format(
                "failed ({0}): {1}", Run->Ending,
                Tree.original(StringRef(Run->Output).trim().take_back(600)))
      : !Build.empty() && !sys::fs::exists(Tree.prefix() + Options.DatabaseFile)
          ? regfix::format("wrote no '{0}'",
                           relativePath(Options.DatabaseFile, Root))
          : "";
  if (!Problem.empty() && !Options.Configure.empty())
    return fail("the --configure command {0}", Problem);
  ConfigureProblem = Problem;
  return Problem.empty();
}

/// Reads the database \p File as if it lay in the checkout's \p Folder.
Expected<Database> Checkout::relocatedDatabase(const std::string &File,
                                               StringRef Folder) {
  std::string Text = textOrNothing(File);
  StringRef Content = Text;
  Content.consume_front("\xEF\xBB\xBF");
  // Paths need not be UTF-8, so a JSON parser would not give them back as they
  // are.
  std::string Result;
  for (StringRef Rest = Content; !Rest.empty();) {
    auto [Before, After] = Rest.split("\"directory\"");
    Result += Tree.relocatedText(Before);
    StringRef Value = After.ltrim(" \t\r\n:");
    if (!Value.consume_front("\"")) {
      Result += Rest.slice(Before.size(), Rest.size() - After.size());
      Rest = After;
      continue;
    }
    size_t End = 0;
    while (End < Value.size() && Value[End] != '"')
      End += Value[End] == '\\' ? 2 : 1;
    std::string Directory = Value.take_front(End).str();
    if (auto Parsed = expectedToOptional(json::parse("\"" + Directory + "\"")))
      Directory = Parsed->getAsString()->str();
    Directory = Tree.relocated(absolutePath(Folder, Directory));
    // Relative paths start there, and `..` must not follow a link.
    if (isUnder(Directory, Tree.prefix()))
      Tree.expand(realPath(Tree.original(Directory)));
    Result += "\"directory\": \"";
    for (char C : Directory)
      Result += C == '"' || C == '\\' ? std::string{'\\', C} : std::string{C};
    Rest = Value.substr(End);
  }
  auto Scratch = ScratchDirectory::create();
  if (Error E = Scratch ? writeFile(Scratch->path() + "/compile_commands.json",
                                    Result)
                        : Scratch.takeError())
    return E;
  return loadDatabase(Scratch->path());
}

/// The commands are those of the working tree, which has other names for some
/// files and folders, and none for those that only the checkout has.
void Checkout::restoreMovedFiles() {
  const std::string &Prefix = Tree.prefix();
  std::vector<Entry> Added;
  for (const FileChange &Change : Changes) {
    if (Change.There.empty() || Change.There == Change.Here)
      continue;
    auto Likeness = [&](const Entry &E) {
      return std::tuple(E.IsCuda, E.File == Prefix + Change.Here,
                        sys::path::filename(E.File) ==
                            sys::path::filename(Change.There),
                        sys::path::parent_path(E.File) ==
                            sys::path::parent_path(Prefix + Change.There));
    };
    auto Best = Likeness(*max_element(Commands.Entries, [&](auto &A, auto &B) {
      return Likeness(A) < Likeness(B);
    }));
    bool IsRenamedUnit = std::get<1>(Best);
    if (!IsRenamedUnit &&
        !(Change.Here.empty() && Change.There.ends_with(".cu")))
      continue;
    for (Entry E : Commands.Entries)
      if (Likeness(E) == Best) {
        E.Command.File = Prefix + Change.There;
        E.File = realPath(E.Command.File);
        Added.push_back(E);
        if (!IsRenamedUnit)
          break;
      }
  }
  erase_if(Added, [&](const Entry &New) {
    return any_of(Commands.Entries,
                  [&](const Entry &E) { return E.File == New.File; });
  });
  append_range(Commands.Entries, Added);
  for (Entry &E : Commands.Entries)
    for (std::string &Path :
         concat<std::string>(E.Command.IncludeDirs, E.Command.SystemDirs,
                             E.Command.QuoteDirs, E.Command.PreIncludes))
      for (const FileChange &Change : Changes) {
        if (Change.There.empty() || Change.There == Change.Here)
          continue;
        std::string Here = Prefix + Change.Here;
        if (StringRef Old = Change.There;
            isUnder(Here, Path) && !sys::fs::exists(Path) &&
            Old.consume_back(Here.substr(Path.size())))
          Path = Prefix + Old.str();
      }
}

Error Checkout::findCommands(const Database &Working,
                             const CheckoutOptions &Options,
                             bool HasOwnDatabase) {
  const std::string &Prefix = Tree.prefix(), &File = Options.DatabaseFile;
  std::string Build = File.empty() ? Root : sys::path::parent_path(File).str();
  if (File.empty()) {
    Commands = Working;
    Strings Arguments = Options.NvccFlags;
    if (Arguments.empty() ||
        !sys::path::filename(Arguments[0]).starts_with("nvcc"))
      Arguments.insert(Arguments.begin(), "nvcc");
    for (std::string &Word : Arguments)
      Word = Tree.relocatedText(Word);
    for (Entry &E : Commands.Entries)
      E.Problem =
          toString(parseNvccCommand(Arguments, Tree.relocated(realPath(".")),
                                    E.Command.File)
                       .moveInto(E.Command));
  } else if (Error E =
                 relocatedDatabase(HasOwnDatabase ? Prefix + File : File, Build)
                     .moveInto(Commands)) {
    return E;
  }
  Commands.Directory = Prefix + Build;
  for (Entry &E : Commands.Entries) {
    // An options file that is in no commit is the user's own.
    if (!E.Problem.empty() && !HasOwnDatabase)
      for (const Entry &Same : Working.Entries)
        if (Same.File == Tree.original(E.File))
          E = Same;
    E.Command = Tree.relocated(std::move(E.Command));
    E.File =
        realPath(E.Problem.empty() ? E.Command.File : Tree.relocated(E.File));
  }
  if (HasOwnDatabase && none_of(Commands.Entries, [&](const Entry &E) {
        return isUnder(E.File, Prefix);
      }))
    return fail("its own compile database names no file in '{0}'", Root);
  if (!HasOwnDatabase)
    restoreMovedFiles();
  erase_if(Commands.Entries,
           [](const Entry &E) { return !sys::fs::exists(E.File); });
  return Error::success();
}

Error Checkout::complete(Project &Working, const CheckoutOptions &Options,
                         ArrayRef<std::string> Unversioned) {
  const std::string &Prefix = Tree.prefix(), &File = Options.DatabaseFile;
  std::string Build = sys::path::parent_path(File).str(),
              Text = textOrNothing(File);
  bool IsVersioned =
      isUnder(File, Root) && sys::fs::is_regular_file(Prefix + File);
  bool HasOwnBuildFolder =
      !File.empty() && !isUnder(Root, Build) &&
      (!isUnder(Build, Root) || !sys::fs::exists(Prefix + Build));
  if (HasOwnBuildFolder && !isUnder(Build, Root))
    Tree.redirect(Build);
  std::set<std::string> Read = filesReadBy(Working);
  findBuildInputs(Read, Text);
  auto IsConfigured = configure(Working, Options);
  if (!IsConfigured)
    return IsConfigured.takeError();

  // What a failed CMake has left would hide the working tree's files.
  if (std::error_code Ignored; !ConfigureProblem.empty() && HasOwnBuildFolder &&
                               realPath(Prefix + Build) == Prefix + Build)
    std::filesystem::remove_all(Prefix + Build, Ignored);

  // Only now, when nothing writes into the checkout any more.
  for (const std::string &Path : Unversioned)
    Tree.borrow(Path);
  if (HasOwnBuildFolder)
    Tree.borrow(Build);
  for (const std::string &Path : Read)
    if ((HasOwnBuildFolder && isUnder(Path, Build)) ||
        (*IsConfigured && any_of(Unversioned, [&](StringRef Top) {
          return isUnder(Path, Top);
        })))
      Tree.borrow(Path);

  for (const Entry &E : Working.Commands.Entries)
    for (const std::string &Program :
         {E.Command.Compiler, E.Command.HostCompiler})
      if (Tree.isRedirected(Program))
        Tree.borrow(Program);

  bool HasOwnDatabase =
      *IsConfigured || (IsVersioned && textOrNothing(Prefix + File) != Text);
  if (Error E = findCommands(Working.Commands, Options, HasOwnDatabase))
    return E;
  if (!Options.Configure.empty())
    BuildInputs.clear();
  if (*IsConfigured || IsVersioned || File.empty())
    FlagSource.clear();
  // Presets have gone into the cache that the checkout was configured from.
  for (const std::string &Input : BuildInputs)
    if (Input.ends_with("/CMakePresets.json") && !File.empty() && !IsVersioned)
      FlagSource = Input;
  return Error::success();
}

std::string Checkout::workingName(StringRef Path) const {
  std::string Name = Tree.original(Path);
  auto Change =
      find_if(Changes, [&](const FileChange &C) { return C.There == Name; });
  return Change == Changes.end() ? Name : Change->path();
}

std::string Checkout::whyUncertain(const Unit &U) const {
  auto Short = [&](StringRef Path) { return relativePath(Path, Root); };
  std::string Remedy =
      (ConfigureProblem.empty() ? "" : "; CMake " + ConfigureProblem) +
      "; --configure names a command that makes them there";
  if (!FlagSource.empty())
    return regfix::format("'{0}' differs there and may set other flags{1}",
                          Short(FlagSource), Remedy);
  for (const std::string &File : U.Closure) {
    if (!Tree.isRedirected(File))
      continue;
    if (realPath(Tree.prefix() + File) != File) {
      if (!sys::fs::exists(Tree.prefix() + File) ||
          textOrNothing(File) != textOrNothing(Tree.prefix() + File))
        return regfix::format(
            "it reaches '{0}' of the working tree, as an absolute path does",
            Short(File));
    } else if (!BuildInputs.empty() &&
               !StringRef(File).contains("/site-packages/")) {
      return regfix::format(
          "it reads files that are in no commit, such as '{0}', and '{1}' may "
          "go into those{2}",
          Short(File), Short(BuildInputs.front()), Remedy);
    }
  }
  return "";
}

} // namespace regfix
