//===- Configuration.cpp - .clang-tidy and NOLINT -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Project/Configuration.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "regfix/Sources/Patch.h"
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

namespace {
/// The options of one .clang-tidy file, or of --config.
struct Layer {
  ClangTidyOptions Options;
  /// For a message.
  std::string Name;
};
} // namespace

/// The files that apply in \p Directory, the outermost first. Unlike
/// clang-tidy's own provider, this does not pass over a broken file.
static Expected<std::vector<Layer>> layersIn(StringRef Directory) {
  std::vector<Layer> Layers;
  for (; !Directory.empty();
       Directory = llvm::sys::path::parent_path(Directory)) {
    std::string Path = absolutePath(Directory, ".clang-tidy");
    if (!llvm::sys::fs::is_regular_file(Path))
      continue;
    auto Text = readFile(Path);
    auto Own = Text ? parse(*Text, Path) : Text.takeError();
    if (!Own)
      return Own.takeError();
    Layers.insert(Layers.begin(),
                  {*Own, format("'{0}'", relativePath(Path, realPath(".")))});
    if (!Own->InheritParentConfig.value_or(false))
      break;
  }
  return Layers;
}

static Expected<std::vector<Layer>> layersOfFlag(StringRef Text) {
  auto Options = parse(Text, "--config");
  if (!Options)
    return Options.takeError();
  return std::vector<Layer>{{*Options, "--config or --config-file"}};
}

std::string FileSettings::whyExcluded(StringRef Path) const {
  auto Matches = [&](const Filter &F) {
    return !F.Pattern.empty() && llvm::Regex(F.Pattern).match(Path);
  };
  const Filter *Cause = !Matches(Headers)          ? &Headers
                        : Matches(ExcludedHeaders) ? &ExcludedHeaders
                                                   : nullptr;
  return Cause ? format("{0} leaves out '{1}'", Cause->Origin,
                        llvm::sys::path::filename(Path))
               : "";
}

/// Merges \p Layers, and gives \p To the settings whose origin it has to name.
static ClangTidyOptions merge(ArrayRef<Layer> Layers, FileSettings &To) {
  ClangTidyOptions Merged;
  for (const auto &[Own, Name] : Layers) {
    Merged.mergeWith(Own, 0);
    if (Own.HeaderFilterRegex)
      To.Headers = {*Own.HeaderFilterRegex, "HeaderFilterRegex in " + Name};
    if (Own.ExcludeHeaderFilterRegex)
      To.ExcludedHeaders = {*Own.ExcludeHeaderFilterRegex,
                            "ExcludeHeaderFilterRegex in " + Name};
    for (const auto &[Key, Value] : Own.CheckOptions)
      if (Key.starts_with("regfix-")) {
        To.Checks.Options[Key.str()] = Value.Value;
        To.Origins[Key.str()] = format("{0} in {1}", Key, Name);
      }
    GlobList Enabled("*," + Own.Checks.value_or(""));
    for (const CheckInfo &Check : allChecks())
      if (!Enabled.contains(Check.Name))
        To.Origins[Check.Name.str()] = "Checks in " + Name;
  }
  return Merged;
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
  auto Layers = Given.Text ? layersOfFlag(*Given.Text) : layersIn(Directory);
  if (!Layers)
    return Layers.takeError();
  FileSettings Settings;
  ClangTidyOptions Options = merge(*Layers, Settings);

  // A list that never names us was written for clang-tidy's own checks.
  std::string Configured = Options.Checks.value_or("");
  if (!StringRef(Configured).contains("regfix"))
    Configured.clear();
  GlobList Enabled("*," + Configured + "," + Given.Checks);
  GlobList EnabledByFlag("*," + Given.Checks);
  bool IsForUs = Given.Text || namesUs(Options);
  std::string ErrorGlobs =
      (IsForUs ? Options.WarningsAsErrors.value_or("") : "") + "," +
      Given.WarningsAsErrors;
  // Most large kernels are short of registers, so '*' would fail sound code.
  if (!StringRef(ErrorGlobs).contains(RegisterPressureCheck))
    ErrorGlobs += ",-" + RegisterPressureCheck.str();
  GlobList AsErrors(ErrorGlobs);
  if (Given.HeaderFilter)
    Settings.Headers = {*Given.HeaderFilter, "--header-filter"};
  if (Given.ExcludeHeaderFilter)
    Settings.ExcludedHeaders = {*Given.ExcludeHeaderFilter,
                                "--exclude-header-filter"};
  for (StringRef Pattern : {StringRef(Settings.Headers.Pattern),
                            StringRef(Settings.ExcludedHeaders.Pattern)})
    if (std::string Problem;
        !Pattern.empty() && !llvm::Regex(Pattern).isValid(Problem))
      return fail("the header filter '{0}' is no regular expression: {1}",
                  Pattern, Problem);
  for (const CheckInfo &Check : allChecks()) {
    if (Enabled.contains(Check.Name))
      Settings.Checks.Enabled.insert(Check.Name.str());
    if (!EnabledByFlag.contains(Check.Name))
      Settings.Origins[Check.Name.str()] = "--checks";
    if (AsErrors.contains(Check.Name))
      Settings.AsErrors.insert(Check.Name.str());
  }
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
