//===- LaunchSites.cpp - Lists the launches of a file ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// k<<<g, b>>>(x)  ->  (k_is_fast(b) ? k_regfix_fast : k)<<<g, b>>>(x)

#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Index/Index.h"

using namespace clang;

namespace regfix {

/// Whether \p E may be evaluated once more. The project's own functions may get
/// a side effect later, far from the launch.
static bool canRepeat(const Expr *E, const Program &P) {
  return isPure(E, P) && !anyNode(E, [&](const Stmt *S) {
           const auto *Site = dyn_cast<CallExpr>(S);
           return Site && P.isOwn(Site->getDirectCallee()) &&
                  !Site->getDirectCallee()->isConstexpr();
         });
}

/// \p E as an operand that can be evaluated once more; else empty.
static std::string repeatable(const Expr *E, const Program &P) {
  auto Spelled = P.source().span(E->getSourceRange());
  if (!Spelled || !canRepeat(E, P))
    return "";
  return format(
      isa<BinaryOperator, AbstractConditionalOperator, CXXOperatorCallExpr,
              UnaryOperator>(E->IgnoreImplicit()) ||
              E->getBeginLoc().isMacroID() || E->getEndLoc().isMacroID()
          ? "({0})"
          : "{0}",
      P.source().text(*Spelled));
}

static LaunchSite describe(const Call &Launch, const Program &P) {
  Source &Text = P.source();
  const CallExpr *Config = Launch.launch()->getConfig();
  // A macro's argument will do, as under PyTorch's AT_DISPATCH.
  const SourceManager &SM = P.context().getSourceManager();
  auto IsInMacroBody = [&](SourceLocation Loc) {
    return SM.getFileLoc(Loc) != SM.getSpellingLoc(Loc);
  };
  auto Spelled = Text.spanEvenIfQuoted(Launch.E->getSourceRange());
  Span Whole = Spelled.value_or(Text.extent(Launch.E->getSourceRange()));
  LaunchSite Site{usrOf(Launch.Callee, P),
                  placeOfDeclaration(Launch.Callee, Text), Whole};
  const auto *Name =
      dyn_cast<DeclRefExpr>(Launch.launch()->getCallee()->IgnoreImplicit());
  if (!Name ||
      Launch.Callee->getTemplateSpecializationKind() ==
          TSK_ExplicitSpecialization ||
      !Launch.Caller || runsOnDevice(Launch.Caller) || !Spelled ||
      llvm::any_of(std::array{Name->getBeginLoc(), Name->getLocation(),
                              Config->getRParenLoc(), Launch.E->getEndLoc()},
                   IsInMacroBody) ||
      !Text.isProjectCode(Name->getLocation()) ||
      P.variation().otherDeclarationOf(Launch.Callee) ||
      anyNode(Config, [](const Stmt *S) { return modifiedBy(S) != nullptr; }))
    return Site;
  auto Slice = [&](unsigned From, unsigned To) {
    return Text.text({Whole.File, From, To});
  };
  Span Word = Text.extent(SM.getSpellingLoc(Name->getLocation()));
  StringRef Kernel = Slice(Whole.Begin, Word.End);
  // A pointer to a kernel has no default arguments, and deduces nothing.
  bool RepeatsArguments =
      Launch.Callee->getPrimaryTemplate() ||
      Name->getDecl()->getAsFunction()->getMinRequiredArguments() !=
          Launch.Callee->getNumParams();
  if (!RepeatsArguments)
    Site.Replaced.End = Text.spelling(Config->getRParenLoc()).Offset;
  StringRef Rest = Slice(Word.End, Site.Replaced.End);
  if (P.skipped().firstIn({Whole.File, Word.Begin,
                           Text.spelling(Config->getRParenLoc()).Offset}))
    return Site;
  if (!isa<CXXDefaultArgExpr>(Config->getArg(SharedBytesArgument)) &&
      dynamicSharedBytes(Launch, P) != 0U &&
      (Site.SharedBytes = repeatable(Config->getArg(SharedBytesArgument), P))
          .empty())
    return Site;
  // Another file compiles such a kernel, maybe with other flags, and this one
  // would compile its fast kernel.
  if (Launch.Callee->getTemplateSpecializationKind() ==
      TSK_ExplicitInstantiationDeclaration)
    return Site;
  if (Rest.contains('#') ||
      (RepeatsArguments && anyNode(Launch.E, llvm::IsaPred<LambdaExpr>)))
    return Site;
  Site.Scope = Slice(Whole.Begin, Word.Begin);
  if (auto Block = Text.span(Config->getArg(BlockArgument)->getSourceRange());
      Block && canRepeat(Config->getArg(BlockArgument), P))
    Site.Block = Text.text(*Block);
  std::string Break =
      (Text.text(Whole.File).split('\n').first.ends_with("\r") ? "\r\n"
                                                               : "\n") +
      (Text.indentation(Whole.File, Whole.Begin) + Text.indentStep(Whole.File))
          .str();
  Site.Choice = format(RepeatsArguments ? "{3}? {0}{1}{2}{3}: {0}{2})"
                                        : "{3}? {0}{1} : {0}){2}",
                       Kernel, FastKernelSuffix, Rest, Break);
  // A test comes first, so nothing else in the launch may have an effect,
  // in any build. A call may get one later.
  auto IsPure = [&](const Expr *E) { return isPure(E, P); };
  if (!P.firstSkippedIn(Launch.Caller, Whole) &&
      llvm::all_of(Launch.arguments(), IsPure) &&
      llvm::all_of(Config->arguments(), IsPure))
    for (const Expr *Argument : Launch.arguments())
      Site.Arguments.push_back(
          !anyNode(Argument, llvm::IsaPred<CXXDefaultArgExpr, CallExpr>) &&
                  Argument->IgnoreImplicit()->getType()->isIntegerType()
              ? repeatable(Argument, P)
              : "");
  Site.End = Whole.End;
  Site.LikelyThreads = likelyThreads(Launch, P);
  return Site;
}

std::set<LaunchSite> indexLaunches(const Program &P) {
  std::set<LaunchSite> All;
  for (const FunctionDecl *F : P.functions())
    for (const Call &C : P.body(F).Calls)
      if (C.launch() && P.isOwn(C.Callee))
        All.insert(describe(C, P));
  return All;
}

} // namespace regfix
