//===- Dialect.cpp - Makes Clang read code as nvcc does -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Dialect.h"
#include "regfix/Analysis/Source.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"

namespace regfix {
namespace {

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

private:
  void listMacros() {
    auto Add = [&](StringRef Name, StringRef Value) {
      Macros.emplace_back(PP.getIdentifierInfo(Name),
                          PP.getMacroInfo(PP.getIdentifierInfo(Value)));
    };
    Add("__NVCC__", "__CUDA__");
    Add("__CUDA__", "__NVCC__");
    if (PP.isMacroDefined("__REGFIX_HOST_IS_CLANG__"))
      return;
    Add("__clang__", "__NVCC__");
    if (PP.isMacroDefined("__REGFIX_GNUC__")) {
      Add("__GNUC__", "__REGFIX_GNUC__");
      Add("__GNUC_MINOR__", "__REGFIX_GNUC_MINOR__");
    }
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
