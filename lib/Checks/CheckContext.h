//===- CheckContext.h - What a check works with ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A check reads its options and reports its findings through a CheckContext.

#ifndef REGFIX_LIB_CHECKS_CHECKCONTEXT_H
#define REGFIX_LIB_CHECKS_CHECKCONTEXT_H

#include "regfix/Advice/Advice.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Checks/Checks.h"
#include "regfix/Rewrite/Rewrite.h"
#include "clang/AST/Attr.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include <deque>

namespace regfix {

/// Checks look at each instantiation of a template on its own. This class
/// merges what they report, and keeps a fix only if every instantiation that
/// contains a step has proved that step.
class CheckContext : public RewriteContext {
public:
  CheckContext(const CheckInfo &Check, const Program &P,
               const CheckSettings &Settings, const BuildTraits &Traits)
      : RewriteContext(P, Traits), Check(Check), Settings(Settings) {}

  StringRef option(StringRef Option) const {
    return Settings.text(Check.Name, Option);
  }
  unsigned numberOption(StringRef Option) const {
    return Settings.number(Check.Name, Option);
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
    llvm::SetVector<const Node *, std::vector<const Node *>> Found;
    const Body &B = P.body(F);
    for (const auto &Match : ast_matchers::match(
             ast_matchers::findAll(M.bind("node")), *F->getBody(), AST))
      if (const auto *N = Match.template getNodeAs<Node>("node");
          B.Parents.contains(N))
        Found.insert(N);
    return Found.takeVector();
  }

  template <typename Matcher> bool matches(const Decl *D, const Matcher &M) {
    return !ast_matchers::match(M, *D, AST).empty();
  }

  void finish(View &To);

private:
  bool isProvedEverywhere(const Step &S, const Fix &Of);
  /// The kernels that run any instantiation of \p F.
  const std::set<std::string> &kernelsRunningText(const FunctionDecl *F);

  const CheckInfo &Check;
  const CheckSettings &Settings;
  std::deque<Finding> Findings;
  std::map<Location, Finding *> ByPlace;
  /// For each step, the functions in which it was proved.
  std::map<std::string, FunctionSet> ProvedIn;
  std::set<Premise> Premises;
  std::map<const FunctionDecl *, std::set<std::string>> KernelsByText;
};

#define REGFIX_CHECK(Name) extern const CheckInfo Name##Info;
#include "Checks.def"

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_CHECKCONTEXT_H
