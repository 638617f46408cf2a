//===- FixPicker.cpp - The fixes that one file can prove ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FixPicker.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/Support/Path.h"

namespace regfix {
namespace {

struct TemplateFinder : DynamicRecursiveASTVisitor {
  explicit TemplateFinder(Source &Text) : Text(Text) {}

  bool VisitFunctionDecl(FunctionDecl *F) override {
    if (F->isTemplated())
      Found.push_back(Text.extent(F->getSourceRange()));
    return true;
  }

  Source &Text;
  std::vector<Span> Found;
};

} // namespace

FixPicker::FixPicker(ASTContext &Context, Source &Text, unsigned Allowed,
                     bool AppliedTogether)
    : Context(Context), Text(Text), Allowed(Allowed),
      AppliedTogether(AppliedTogether) {
  const SourceManager &SM = Context.getSourceManager();
  MainFile = Text.locate(SM.getLocForStartOfFile(SM.getMainFileID())).File;
}

/// An editor parses an open header as a main file.
bool FixPicker::isHeader(StringRef File) const {
  return File != MainFile ||
         !llvm::is_contained({".cu", ".cpp", ".cc", ".cxx"},
                             llvm::sys::path::extension(File));
}

bool FixPicker::editsTemplate(const Edits &Changes) {
  if (!Templates) {
    TemplateFinder Finder(Text);
    for (Decl *D : Context.getTranslationUnitDecl()->decls())
      if (Text.isProjectCode(D->getLocation()))
        Finder.TraverseDecl(D);
    Templates = std::move(Finder.Found);
  }
  return llvm::any_of(Changes, [&](const Edit &E) {
    return llvm::any_of(*Templates, [&](const Span &Template) {
      return Template.contains(E.File, E.Offset);
    });
  });
}

std::string FixPicker::objection(const Finding &Found, const Fix &Candidate) {
  auto OnlyForProject = [](StringRef Why) {
    return format("{0}; cuda-regfix sees the whole project and may fix it",
                  Why);
  };
  if (unsigned Missing = Candidate.Needs & ~Allowed)
    return format("'{0}' needs the check option regfix.Allow: {1}",
                  Candidate.Description, permissionNames(Missing));
  if (!Candidate.FastKernels.empty())
    return OnlyForProject("its launches may be in any file");
  Edits Changes = Candidate.edits();
  if (llvm::any_of(Changes,
                   [&](auto &E) { return E.File != Found.Where.File; }))
    return OnlyForProject("it would edit another file");
  for (const ClosedSymbol &Closed : Candidate.Closed)
    if (Closed.Linkable || isHeader(Closed.File))
      return OnlyForProject(format("other files may use '{0}'", Closed.Name));
  if (isHeader(Found.Where.File) && editsTemplate(Changes))
    return OnlyForProject("other files may instantiate this template");

  auto Clashes = [&](const auto &Earlier) {
    return conflict(Candidate, Found.Check, *Earlier.first, Earlier.second);
  };
  // clang-tidy does not know in which order to insert at one place.
  auto SharesPlace = [&](const Edit &E) {
    auto Other = Made.lower_bound({E.File, E.Offset, 0, INT_MIN});
    return !Made.contains(E) && Other != Made.end() && Other->File == E.File &&
           Other->Offset == E.Offset;
  };
  if (llvm::any_of(Offered, Clashes) || llvm::any_of(Changes, SharesPlace))
    return "another fix edits the same code; apply that one and run again";
  return "";
}

Offer FixPicker::pick(const Finding &Found) {
  std::string Reason;
  for (const Fix &Candidate : Found.Fixes) {
    if (std::string Why = objection(Found, Candidate); !Why.empty()) {
      Reason = Reason.empty() ? Why : Reason;
      continue;
    }
    Edits Changes = Candidate.edits();
    if (AppliedTogether) {
      Offered.emplace_back(&Candidate, Found.Check);
      llvm::erase_if(Changes, [&](auto &E) { return !Made.insert(E).second; });
    }
    return {coalesce(Changes), "fix (unmeasured): " + Candidate.Description};
  }
  Reason = Reason.empty() ? Found.Refusal : Reason;
  return {{}, Reason.empty() ? "" : "no fix here: " + Reason};
}

} // namespace regfix
