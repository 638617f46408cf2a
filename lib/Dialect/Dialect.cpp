//===- Dialect.cpp - Makes Clang read code as nvcc does -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Dialect/Dialect.h"
#include "Respelling.h"
#include "regfix/SourceText/Source.h"
#include "regfix/View/View.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace regfix {
namespace {

// Clang includes these headers by itself, and nvcc does not. Projects test
// their macros.
struct ImplicitMacro {
  StringRef Name, Header;
};
constexpr ImplicitMacro ImplicitMacros[] = {{"CUDA_VERSION", "cuda.h"},
                                            {"__cuda_cuda_h__", "cuda.h"},
                                            {"CURAND_H_", "curand.h"},
                                            {"CURAND_VERSION", "curand.h"}};

/// Leaves the definition in force that \p Other holds, and the reverse. Null
/// stands for none.
void exchangeMacro(IdentifierInfo *Name, MacroInfo *&Other, SourceLocation Loc,
                   Preprocessor &PP) {
  if (MacroInfo *Wanted = std::exchange(Other, PP.getMacroInfo(Name)))
    PP.appendDefMacroDirective(Name, Wanted, Loc);
  else if (Other)
    PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                      UndefMacroDirective(Loc));
}

/// Clang reads cuda.h and cuRAND ahead of every file, and nvcc does not. A
/// macro such as -DX=1 would replace the names of their parameters.
class UserMacroHider : public PPCallbacks {
public:
  explicit UserMacroHider(Preprocessor &PP) : PP(PP) {
    for (const auto &[Flag, IsUndefined] : PP.getPreprocessorOpts().Macros)
      if (StringRef Name = StringRef(Flag).take_while(isIdentifierChar);
          !Name.starts_with("_") && !Name.starts_with("CU") &&
          !Name.starts_with("NV") && Name != "NDEBUG")
        Macros.try_emplace(PP.getIdentifierInfo(Name), nullptr);
  }

  void LexedFileChanged(FileID Id, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Previous,
                        SourceLocation) override {
    const SourceManager &SM = PP.getSourceManager();
    auto File = SM.getFileEntryRefForID(
        Reason == LexedFileChangeReason::EnterFile ? Id : Previous);
    if (File && File->getName().ends_with("/nvcc_dialect.h"))
      for (auto &[Name, Other] : Macros)
        exchangeMacro(Name, Other, SM.getLocForStartOfFile(Id), PP);
  }

private:
  Preprocessor &PP;
  std::map<IdentifierInfo *, MacroInfo *> Macros;
};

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
    for (auto &[Name, Other] : Macros)
      exchangeMacro(Name, Other, Loc, PP);
  }

  /// Clang has read such a header already, so its guard skips it here.
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Spelled,
                          bool, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    for (const ImplicitMacro &Macro : ImplicitMacros) {
      auto Hidden = llvm::find_if(Macros, [&](const auto &Known) {
        return Known.first->getName() == Macro.Name;
      });
      if (Spelled != Macro.Header || Hidden == Macros.end())
        continue;
      if (InProject && Hidden->second)
        PP.appendDefMacroDirective(Hidden->first, Hidden->second, Hash);
      Macros.erase(Hidden);
    }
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
    for (const ImplicitMacro &Macro : ImplicitMacros)
      if (Options.PrecompiledPreambleBytes.first == 0 &&
          llvm::none_of(Options.Macros, [&](const auto &Flag) {
            return StringRef(Flag.first).split('=').first == Macro.Name;
          }))
        Wanted[Macro.Name] = nullptr;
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
  PP.addPPCallbacks(std::make_unique<UserMacroHider>(PP));
  respellForClang(PP);
}

} // namespace regfix
