//===- Configuration.cpp - .clang-tidy and NOLINT -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Configuration.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "regfix/Core/Patch.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang;
using namespace clang::tidy;

namespace regfix {

static Expected<ClangTidyOptions> parse(StringRef Text, StringRef Name) {
  std::string Problem;
  auto Options = parseConfigurationWithDiags(
      {Text, Name}, [&](const llvm::SMDiagnostic &D) {
        if (Problem.empty())
          Problem = format("line {0}: {1}", D.getLineNo(), D.getMessage());
      });
  if (!Options)
    return fail("invalid configuration in '{0}', {1}", Name, Problem);
  return *Options;
}

/// Unlike clang-tidy's own provider, this does not pass over a broken file.
static Expected<ClangTidyOptions> optionsIn(StringRef Directory) {
  if (Directory.empty())
    return ClangTidyOptions();
  std::string Path = absolutePath(Directory, ".clang-tidy");
  StringRef Parent = llvm::sys::path::parent_path(Directory);
  if (!llvm::sys::fs::is_regular_file(Path))
    return optionsIn(Parent);
  auto Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  auto Own = parse(*Text, Path);
  if (!Own || !Own->InheritParentConfig.value_or(false))
    return Own;
  auto Inherited = optionsIn(Parent);
  if (!Inherited)
    return Inherited;
  return Inherited->merge(*Own, 0);
}

bool FileSettings::admitsHeader(StringRef Path) const {
  auto Matches = [&](StringRef Pattern) {
    return !Pattern.empty() && llvm::Regex(Pattern).match(Path);
  };
  return (HeaderFilter == ".*" || Matches(HeaderFilter)) &&
         !Matches(ExcludeHeaderFilter);
}

static bool namesUs(const ClangTidyOptions &Options) {
  return StringRef(Options.Checks.value_or("") +
                   Options.WarningsAsErrors.value_or(""))
             .contains("regfix") ||
         llvm::any_of(Options.CheckOptions.keys(),
                      [](StringRef Key) { return Key.starts_with("regfix"); });
}

Expected<FileSettings> Configuration::settingsFor(StringRef File) {
  std::string Directory = llvm::sys::path::parent_path(File).str();
  std::scoped_lock Guard(Lock);
  if (auto Known = ByDirectory.find(Directory); Known != ByDirectory.end())
    return Known->second;
  auto Options =
      Given.Text ? parse(*Given.Text, "--config") : optionsIn(Directory);
  if (!Options)
    return Options.takeError();

  // A list that never names us was written for clang-tidy's own checks.
  std::string Configured = Options->Checks.value_or("");
  if (!StringRef(Configured).contains("regfix"))
    Configured.clear();
  GlobList Enabled("*," + Configured + "," + Given.Checks);
  bool IsForUs = Given.Text || namesUs(*Options);
  std::string ErrorGlobs =
      (IsForUs ? Options->WarningsAsErrors.value_or("") : "") + "," +
      Given.WarningsAsErrors;
  // Most large kernels are short of registers, so '*' would fail sound code.
  if (!StringRef(ErrorGlobs).contains(RegisterPressureCheck))
    ErrorGlobs += ",-" + RegisterPressureCheck.str();
  GlobList AsErrors(ErrorGlobs);
  FileSettings Settings;
  Settings.HeaderFilter =
      Given.HeaderFilter.value_or(Options->HeaderFilterRegex.value_or(".*"));
  Settings.ExcludeHeaderFilter = Given.ExcludeHeaderFilter.value_or(
      Options->ExcludeHeaderFilterRegex.value_or(""));
  for (StringRef Pattern : {StringRef(Settings.HeaderFilter),
                            StringRef(Settings.ExcludeHeaderFilter)})
    if (std::string Problem;
        !Pattern.empty() && !llvm::Regex(Pattern).isValid(Problem))
      return fail("the header filter '{0}' is no regular expression: {1}",
                  Pattern, Problem);
  for (const CheckInfo &Check : allChecks()) {
    if (Enabled.contains(Check.Name))
      Settings.Checks.Enabled.insert(Check.Name.str());
    if (AsErrors.contains(Check.Name))
      Settings.AsErrors.insert(Check.Name.str());
  }
  for (const auto &[Key, Value] : Options->CheckOptions)
    if (Key.starts_with("regfix-"))
      Settings.Checks.Options[Key.str()] = Value.Value;
  if (Error E = Settings.Checks.validate())
    return E;
  return ByDirectory[Directory] = Settings;
}

bool isSuppressed(StringRef Check, const Location &Where, StringRef Text) {
  if (!Where || !Text.contains("NOLINT"))
    return false;
  SourceManagerForFile Holder("file.cu", Text);
  SourceManager &SM = Holder.get();
  SourceLocation Loc =
      SM.getComposedLoc(SM.getMainFileID(), lineOffset(Text, Where.Line));
  DiagnosticStorage NoArguments;
  Diagnostic Probe(&SM.getDiagnostics(), Loc, 0, NoArguments, "");
  llvm::SmallVector<tooling::Diagnostic, 0> Unmatched;
  return NoLintDirectiveHandler().shouldSuppress(
      DiagnosticsEngine::Warning, Probe, Check, Unmatched, /*AllowIO=*/true,
      /*EnableNoLintBlocks=*/true);
}

} // namespace regfix
