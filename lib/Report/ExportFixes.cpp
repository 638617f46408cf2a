//===- ExportFixes.cpp - YAML for clang-apply-replacements ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JsonText.h"
#include "regfix/Report/Formats.h"
#include "clang/Tooling/DiagnosticsYaml.h"

using namespace clang::tooling;

namespace regfix {

static DiagnosticMessage messageAt(const Location &Where, StringRef Text,
                                   Snapshot &Files) {
  DiagnosticMessage Message(utf8(Text));
  Message.FilePath = Where.File;
  Message.FileOffset = Where.Offset;
  if (Where && Where.Offset == 0)
    Message.FileOffset = lineOffset(Files.text(Where.File), Where.Line);
  return Message;
}

/// clang-tidy writes the same format for its own checks.
const OutputKind ExportedFixesKind = {
    "a file of exported fixes", [](StringRef Text) {
      TranslationUnitDiagnostics All;
      llvm::yaml::Input Yaml(Text, nullptr, [](const auto &, void *) {});
      Yaml >> All;
      return Text.starts_with("---") && !Yaml.error() && !Yaml.nextDocument() &&
             llvm::all_of(All.Diagnostics, [](const Diagnostic &D) {
               return D.DiagnosticName.starts_with("regfix-");
             });
    }};

Error exportFixes(const Report &R, StringRef Path) {
  TranslationUnitDiagnostics All;
  All.MainSourceFile = R.Files.size() == 1 ? *R.Files.begin() : "";
  std::vector<size_t> Fixed;
  for (const Outcome &O : R.Outcomes) {
    if (O.Result == Verdict::NoEffect)
      continue;
    if (O.Result == Verdict::Fixed)
      Fixed.push_back(All.Diagnostics.size());
    Diagnostic &D = All.Diagnostics.emplace_back(
        O.Found.Check, O.IsError ? Diagnostic::Error : Diagnostic::Warning,
        realPath("."));
    D.Message = messageAt(O.Found.Where, O.Found.Message, R.Changes.base());
    for (const Note &N : O.Found.Notes)
      D.Notes.push_back(messageAt(N.Where, N.Message, R.Changes.base()));
  }

  // Only the merged and formatted edits were rebuilt, so they stay together:
  // those of a file go with its first fixed finding.
  for (const auto &[File, Edited] : R.Changes.files()) {
    if (llvm::any_of(Edited.Changes, [](const Replacement &Change) {
          return !llvm::json::isUTF8(Change.getReplacementText());
        }))
      return fail("cannot export the fixes of '{0}': they move text that is "
                  "not UTF-8, which YAML cannot hold; use --diff or --fix",
                  File);
    auto Own = llvm::find_if(Fixed, [&](size_t I) {
      return All.Diagnostics[I].Message.FilePath == File;
    });
    if (Fixed.empty())
      return fail("internal error: no finding owns the edits of '{0}'", File);
    All.Diagnostics[Own == Fixed.end() ? Fixed.front() : *Own]
        .Message.Fix[File] = Edited.Changes;
  }
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::yaml::Output Yaml(Out);
  Yaml << All;
  return writeOutput(Path, Text, ExportedFixesKind);
}

} // namespace regfix
