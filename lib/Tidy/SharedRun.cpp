//===- SharedRun.cpp - One analysis for all checks of a parse -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SharedRun.h"
#include "FixPicker.h"
#include "Interceptor.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Dialect/Dialect.h"
#include "clang/Basic/TargetInfo.h"

namespace regfix {

/// 0 where the macro is not a plain number.
static unsigned valueOf(Preprocessor &PP, StringRef Macro) {
  const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  unsigned Value = 0;
  if (Info && Info->getNumTokens() == 1)
    llvm::to_integer(PP.getSpelling(Info->getReplacementToken(0)), Value);
  return Value;
}

/// From the macros of a translated command or, for a plain Clang command, from
/// those of Clang and the toolkit's headers. Call it after the parse.
static BuildTraits traitsOf(Preprocessor &PP) {
  BuildTraits Traits{.OldestArch = valueOf(PP, "__REGFIX_OLDEST_ARCH__"),
                     .ToolkitVersion =
                         1000 * valueOf(PP, "__CUDACC_VER_MAJOR__") +
                         10 * valueOf(PP, "__CUDACC_VER_MINOR__"),
                     .Relocatable = PP.isMacroDefined("__CUDACC_RDC__") ||
                                    PP.getLangOpts().GPURelocatableDeviceCode,
                     .DeviceDebug = PP.isMacroDefined("__CUDACC_DEBUG__"),
                     .FastMath = PP.isMacroDefined("__REGFIX_FAST_MATH__") ||
                                 PP.getLangOpts().FastMath};
  if (Traits.ToolkitVersion == 0)
    Traits.ToolkitVersion = valueOf(PP, "CUDART_VERSION");
  if (Traits.OldestArch == 0 && PP.getLangOpts().CUDAIsDevice)
    Traits.OldestArch =
        architectureNumber(PP.getTargetInfo().getTargetOpts().CPU);
  // A host pass names no GPU, so assume the oldest that the toolkit builds for.
  if (Traits.OldestArch == 0)
    Traits.OldestArch = Traits.ToolkitVersion >= 13000 ? 75 : 50;
  return Traits;
}

std::shared_ptr<SharedRun> SharedRun::of(Preprocessor &PP,
                                         tidy::ClangTidyContext &Tidy) {
  // The checks of one parse are set up one after another, on one thread.
  thread_local std::weak_ptr<SharedRun> Latest;
  std::shared_ptr<SharedRun> Run = Latest.lock();
  if (Run && &Run->PP == &PP && !Run->Finished)
    return Run;
  Latest = Run = std::make_shared<SharedRun>(PP, Tidy);
  Interceptor::install(PP.getDiagnostics(), [Weak = Latest](const auto &D) {
    if (auto Live = Weak.lock(); Live && !isAcceptedByNvcc(D))
      Live->Errors.push_back(D.getLocation());
    return true;
  });
  return Run;
}

/// Under clangd, the headers at the top of a file come from a preamble. Source
/// lists only the files of this parse, so it would miss their macros, and the
/// names in the bodies that clangd skipped.
static void adoptPreambleFiles(SourceManager &SM, Source &Text) {
  // The preamble has a copy of the main file, which must not be found first.
  std::set<std::string> Known = {
      Text.locate(SM.getLocForStartOfFile(SM.getMainFileID())).File};
  for (unsigned I = 0, End = SM.loaded_sloc_entry_size(); I != End; ++I) {
    const SrcMgr::SLocEntry &Entry = SM.getLoadedSLocEntry(I);
    auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    if (Entry.isFile() && Text.isProjectCode(Start) &&
        Known.insert(Text.locate(Start).File).second)
      SM.createFileID(*Entry.getFile().getContentCache().OrigEntry,
                      SourceLocation(), SrcMgr::C_User);
  }
}

/// Asked early, so that no other fix counts on the helpers of a silenced one.
bool SharedRun::isSilenced(StringRef Check, SourceLocation Loc) {
  DiagnosticStorage NoArguments;
  Diagnostic Probe(&PP.getDiagnostics(), Loc, 0, NoArguments, "");
  llvm::SmallVector<tooling::Diagnostic, 0> Unmatched;
  return NoLint.shouldSuppress(DiagnosticsEngine::Warning, Probe, Check,
                               Unmatched, /*AllowIO=*/true,
                               /*EnableNoLintBlocks=*/true);
}

void SharedRun::finish(ASTContext &Context) {
  if (std::exchange(Finished, true))
    return;
  Source Text(Context);
  adoptPreambleFiles(Context.getSourceManager(), Text);
  std::vector<Note> Broken;
  for (SourceLocation Loc : Errors)
    Broken.push_back({Text.locate(Loc), ""});
  View Result;
  if (Error E = analyse(Context, Text, *Log, Settings, traitsOf(PP), Broken)
                    .moveInto(Result))
    Tidy.diag(*Settings.Enabled.begin(), "%0") << toString(std::move(E));

  auto At = [&](const auto &Place) {
    return Text.sourceLocation(Place.File, Place.Offset);
  };
  FixPicker Picker(Context, Text, Allowed, !Tidy.areDiagsSelfContained());
  for (const Finding &Found : Result.Findings) {
    if (Found.Speculative)
      continue;
    Offer Chosen =
        isSilenced(Found.Check, At(Found.Where)) ? Offer() : Picker.pick(Found);
    std::vector<FixItHint> Hints;
    for (const Edit &E : Chosen.Changes)
      Hints.push_back(FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(At(E),
                                        At(E).getLocWithOffset(E.Length)),
          E.Text));
    Tidy.diag(Found.Check, At(Found.Where), "%0") << Found.Message << Hints;
    std::vector<Note> Notes = Found.Notes;
    if (!Chosen.Note.empty())
      Notes.push_back({Found.Where, Chosen.Note});
    for (const Note &N : Notes)
      Tidy.diag(Found.Check, At(N.Where), "%0", DiagnosticIDs::Note)
          << N.Message;
  }
}

} // namespace regfix
