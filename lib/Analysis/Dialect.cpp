//===- Dialect.cpp - Makes Clang read code as nvcc does -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Dialect.h"
#include "regfix/Analysis/Source.h"
#include "regfix/Core/View.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace regfix {
namespace {

// It is cuda.h's, which Clang includes by itself and nvcc does not.
constexpr StringRef DriverVersion = "CUDA_VERSION";

class MacroSwitch : public PPCallbacks {
public:
  explicit MacroSwitch(Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(FileID Id, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    auto File = PP.getSourceManager().getFileEntryRefForID(Id);
    // The main file is entered before the predefined macros are read.
    bool IsProject = File && PP.isMacroDefined("__cplusplus") &&
                     Kind == SrcMgr::C_User &&
                     !isVendoredLibrary(File->getName());
    if (std::exchange(InProject, IsProject) == IsProject)
      return;
    if (Macros.empty())
      listMacros();
    SourceLocation Loc = PP.getSourceManager().getLocForStartOfFile(Id);
    for (auto &[Name, Other] : Macros) {
      MacroInfo *Wanted = std::exchange(Other, PP.getMacroInfo(Name));
      if (Wanted)
        PP.appendDefMacroDirective(Name, Wanted, Loc);
      else if (Other)
        PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                          UndefMacroDirective(Loc));
    }
  }

  /// Clang has read cuda.h already, so its guard skips it here.
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Spelled,
                          bool, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    auto Hidden = llvm::find_if(Macros, [](const auto &Macro) {
      return Macro.first->getName() == DriverVersion;
    });
    if (Spelled != "cuda.h" || Hidden == Macros.end())
      return;
    if (InProject && Hidden->second)
      PP.appendDefMacroDirective(Hidden->first, Hidden->second, Hash);
    Macros.erase(Hidden);
  }

private:
  void listMacros() {
    llvm::StringMap<MacroInfo *> Wanted;
    for (StringRef Name :
         {"__CUDA__", "__clang__", "__clang_major__", "__clang_minor__",
          "__clang_patchlevel__", "__llvm__", "__NVPTX__", "__PTX__"})
      Wanted[Name] = nullptr;
    // After an editor's preamble it is already as that left it.
    const PreprocessorOptions &Options = PP.getPreprocessorOpts();
    if (Options.PrecompiledPreambleBytes.first == 0 &&
        llvm::none_of(Options.Macros, [](const auto &Flag) {
          return StringRef(Flag.first).split('=').first == DriverVersion;
        }))
      Wanted[DriverVersion] = nullptr;
    auto DefinitionOf = [&](StringRef Name) {
      return PP.getMacroInfo(PP.getIdentifierInfo(Name));
    };
    Wanted["__NVCC__"] = DefinitionOf("__CUDA__");
    for (const auto &[Flag, IsUndefined] : Options.Macros)
      if (StringRef Name = StringRef(Flag).split('=').first;
          Name.starts_with(NvccMacroPrefix))
        Wanted[Name.drop_front(NvccMacroPrefix.size())] = DefinitionOf(Name);
    for (const auto &[Name, Definition] : Wanted)
      Macros.emplace_back(PP.getIdentifierInfo(Name), Definition);
  }

  Preprocessor &PP;
  bool InProject = false;
  /// Each with the definition that is not in force; null for none.
  std::vector<std::pair<IdentifierInfo *, MacroInfo *>> Macros;
};

} // namespace

void imitateNvcc(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<MacroSwitch>(PP));
}

bool isAcceptedByNvcc(unsigned Id) {
  return llvm::is_contained<unsigned>(
      {diag::err_ref_bad_target, diag::err_missing_dependent_template_keyword,
       diag::err_template_kw_missing, diag::err_asm_invalid_escape,
       diag::err_dynamic_var_init},
      Id);
}

} // namespace regfix
