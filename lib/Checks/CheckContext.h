//===- CheckContext.h - What a check works with ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_CHECKS_CHECKCONTEXT_H
#define REGFIX_LIB_CHECKS_CHECKCONTEXT_H

#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Variables.h"
#include "regfix/Checks/Checks.h"
#include "clang/AST/Attr.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include <deque>

namespace regfix {

class Rewrite;

/// The order in which fixes for the same bytes are tried: first those that
/// cost nothing, last those that trade something away.
enum Rank : uint8_t {
  RankFree = 0,
  RankUnroll = 10,
  RankShortSelect = 20,
  RankShared = 30,
  RankLongSelect = 40,
  RankTrade = 50,
};

/// Checks look at each instantiation of a template on its own. This class
/// merges what they report, and keeps a fix only if every instantiation that
/// contains a step has proved that step.
class CheckContext {
public:
  CheckContext(StringRef Name, const Program &P, const CheckSettings &Settings,
               const BuildTraits &Traits)
      : P(P), AST(P.context()), Text(P.source()), Traits(Traits), Name(Name),
        Settings(Settings) {}

  const Program &P;
  ASTContext &AST;
  Source &Text;
  const BuildTraits &Traits;

  StringRef option(StringRef Option) const {
    return Settings.text(Name, Option);
  }
  unsigned numberOption(StringRef Option) const {
    return Settings.number(Name, Option);
  }

  /// Whether a file, the command line or a system header defines \p Word as a
  /// macro, so that new code cannot use it as a name.
  bool isDefined(StringRef Word) const {
    return Text.isMacro(Word) || AST.Idents.get(Word).hadMacroDefinition();
  }

  /// The finding at \p Loc, in code of \p In.
  Finding &report(SourceLocation Loc, const FunctionDecl *In, Symptom Shows,
                  std::string Message);
  /// Adds \p Change to the alternatives of \p F, or its refusal to \p F.
  void offer(Finding &F, Rewrite Change);
  void refuse(Finding &F, std::string Reason);
  /// Records the steps of \p Change as proved, though they make no fix here.
  void prove(const Rewrite &Change);

  /// The nodes of \p F's own body that \p Matcher matches.
  template <typename Node, typename Matcher>
  std::vector<const Node *> find(const FunctionDecl *F, const Matcher &M) {
    std::vector<const Node *> Found;
    const Body &B = P.body(F);
    for (const auto &Match : ast_matchers::match(
             ast_matchers::findAll(M.bind("node")), *F->getBody(), AST))
      if (const auto *N = Match.template getNodeAs<Node>("node");
          B.Parents.contains(N) && !llvm::is_contained(Found, N))
        Found.push_back(N);
    return Found;
  }

  template <typename Matcher> bool matches(const Decl *D, const Matcher &M) {
    return !ast_matchers::match(M, *D, AST).empty();
  }

  void finish(View &To);

private:
  bool isProvedEverywhere(const Step &S);

  StringRef Name;
  const CheckSettings &Settings;
  std::deque<Finding> Findings;
  std::map<Location, Finding *> ByPlace;
  /// For each step, the functions in which it was proved.
  std::map<std::string, FunctionSet> Witnesses;
};

void checkConstantPointer(CheckContext &C);
void checkDevicePrintf(CheckContext &C);
void checkDynamicIndex(CheckContext &C);
void checkLocalTable(CheckContext &C);
void checkLongParameterList(CheckContext &C);
void checkMissingForceinline(CheckContext &C);
void checkParameterCopy(CheckContext &C);
void checkRegisterSpill(CheckContext &C);
void checkSharedLocal(CheckContext &C);
void checkTrigSlowPath(CheckContext &C);
void checkVariableScope(CheckContext &C);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_CHECKCONTEXT_H
