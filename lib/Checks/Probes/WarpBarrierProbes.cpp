//===- WarpBarrierProbes.cpp - Order the accesses of a warp ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// a[i] += a[j];  ->  a[i] += regfix_then_sync((regfix_sync(), a[j]));

#include "ProbeList.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Hazards/LaneExchanges.h"
#include "llvm/ADT/MapVector.h"

namespace regfix {

/// The R of `L = R` or `L += R`, for which \p Target is L.
static const Expr *assignedValue(const Expr *Target, const Body &B) {
  const Stmt *User = B.user(Target);
  if (const auto *Op = dyn_cast_or_null<BinaryOperator>(User))
    return Op->isAssignmentOp() &&
                   Op->getLHS()->IgnoreParens() == Target->IgnoreParens()
               ? Op->getRHS()
               : nullptr;
  const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(User);
  return Operator && Operator->isAssignmentOp() &&
                 Operator->getArg(0)->IgnoreParens() == Target->IgnoreParens()
             ? Operator->getArg(1)
             : nullptr;
}

/// Whether the second access of \p Found stores a value that is computed from
/// the first.
static bool writesWhatItRead(const LaneExchange &Found, const Body &B) {
  const Expr *Value = assignedValue(Found.Second.E, B);
  return Value && B.within(Found.First.E, Value) &&
         !isa<InitListExpr>(Value->IgnoreImplicit());
}

/// Puts a barrier right in front of the second access.
static Edits barrierFor(const LaneExchange &Found, const RewriteContext &C) {
  const Body &B = C.P.body(Found.In);
  bool AfterValue = writesWhatItRead(Found, B);
  const Expr *Wrapped =
      AfterValue ? assignedValue(Found.Second.E, B) : Found.Second.E;
  auto Spelled = C.Text.span(Wrapped->getSourceRange());
  // Nothing spells the accesses of a range-based for.
  if (!Spelled ||
      anyVariable(Wrapped, [](const VarDecl *V) { return V->isImplicit(); }))
    return {};
  return AfterValue
             ? wrap(*Spelled, "regfix_then_sync(", ")", Layer::WarpValue)
             : wrap(*Spelled, "(regfix_sync(), ", ")", Layer::WarpAccess);
}

/// \p Exchanges end in \p Statement. \p Temporaries counts those that the
/// repairs of the function declare.
static Rewrite synchronise(const Stmt *Statement,
                           ArrayRef<LaneExchange> Exchanges,
                           unsigned &Temporaries, RewriteContext &C) {
  const FunctionDecl *F = Exchanges.front().In;
  const Body &B = C.P.body(F);
  Rewrite R(C, format("synchronise the warp's use of '{0}'",
                      nameOf(Exchanges.front().Shared)));
  const auto *E = dyn_cast<Expr>(Statement);
  bool InBlock = isa_and_nonnull<CompoundStmt>(B.parent(Statement));
  if (E ? !B.isStatement(E) : !InBlock)
    return R;

  const Expr *Value = nullptr;
  bool FollowsOther = false, FollowsItself = false;
  for (const LaneExchange &Found : Exchanges) {
    if (writesWhatItRead(Found, B) && E &&
        E->IgnoreImplicit() == B.user(Found.Second.E))
      Value = assignedValue(Found.Second.E, B);
    else if (statementOf(Found.First.E, B) == Statement)
      FollowsItself = true;
    else
      FollowsOther = true;
  }

  R.stepForAll(Statement->getBeginLoc(), F);
  Span Whole = R.statement(Statement);
  std::string Barrier = isReachedByWholeWarp(Statement, F, C.P)
                            ? "__syncwarp();"
                            : "__syncwarp(__activemask());";
  Strings Lines;
  if (FollowsOther)
    Lines.push_back(Barrier);
  if (Value) {
    Span Computed = R.span(Value);
    unsigned Number = ++Temporaries;
    std::string Name =
        R.freshName(Number == 1 ? "staged" : format("staged{0}", Number), F);
    llvm::append_values(
        Lines, format("auto {0} = {1};", Name, C.Text.text(Computed)), Barrier,
        format("{0}{1};",
               C.Text.text({Whole.File, Whole.Begin, Computed.Begin}), Name));
  } else {
    Lines.push_back(C.Text.text(Whole).str());
  }
  if (FollowsItself)
    Lines.push_back(Barrier);
  if (R.refused())
    return R;

  std::string Indent = C.Text.indentation(Whole.File, Whole.Begin).str();
  bool NeedsBraces =
      !InBlock || (Value && isa_and_nonnull<SwitchStmt>(B.parent(B.parent(E))));
  std::string Break =
      "\n" + Indent + (NeedsBraces ? C.Text.indentStep(Whole.File).str() : "");
  std::string Text = llvm::join(Lines, Break);
  R.replace(Whole,
            NeedsBraces ? "{" + Break + Text + "\n" + Indent + "}" : Text);
  return R;
}

void addWarpBarrierProbes(ProbeList &To) {
  const Program &P = To.P;
  llvm::MapVector<const Stmt *, std::vector<LaneExchange>> ByStatement;
  for (const LaneExchange &Found : laneExchanges(P))
    if (!mayBeConstantEvaluated(Found.In, P))
      ByStatement[statementOf(Found.Second.E, P.body(Found.In))].push_back(
          Found);

  llvm::DenseMap<const FunctionDecl *, unsigned> Temporaries;
  for (const auto &[Statement, Exchanges] : ByStatement) {
    const LaneExchange *Likeliest = &*llvm::max_element(
        Exchanges, [](const LaneExchange &A, const LaneExchange &B) {
          return std::pair(A.IsEvident, A.First.Writes) <
                 std::pair(B.IsEvident, B.First.Writes);
        });
    Probe New{.Kind = ProbeKind::WarpBarrier,
              .Name = nameOf(Likeliest->Shared)};
    for (const LaneExchange &Found : Exchanges)
      for (Edit &Change : barrierFor(Found, To))
        if (!llvm::is_contained(New.Changes, Change))
          New.Changes.push_back(std::move(Change));
    if (New.Changes.empty())
      continue;
    New.Notes = {
        noteAt(Likeliest->First.E->getBeginLoc(),
               format("another lane {0} '{1}' here",
                      Likeliest->First.Writes ? "writes" : "reads", New.Name),
               P)};
    setRepair(
        New, synchronise(Statement, Exchanges, Temporaries[Likeliest->In], To));
    To.add(Statement->getBeginLoc(), Likeliest->In, std::move(New));
  }
}

} // namespace regfix
