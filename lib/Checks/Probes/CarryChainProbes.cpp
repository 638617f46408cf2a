//===- CarryChainProbes.cpp - Keep a carry flag's users in order ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// asm("add.cc.u32 ...");  ->  asm volatile("add.cc.u32 ...");

#include "ProbeList.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/PointerOrigin.h"
#include "regfix/Hazards/CarryChains.h"

namespace regfix {

/// The keyword of \p Asm, be it in a macro's body.
static std::optional<Span> keywordOf(const GCCAsmStmt *Asm, Source &Text) {
  Location Where = Text.spelling(Asm->getAsmLoc());
  Source::Word Keyword = Text.wordAt(Where.File, Where.Offset);
  if (!llvm::is_contained(Text.projectFiles(), Where.File))
    return std::nullopt;
  return Span{Where.File, Keyword.Offset, Keyword.end()};
}

/// Whether \p Later may read or write the local that \p Output names.
static bool mayUse(const Expr *Later, const Expr *Output, const Program &P) {
  const VarDecl *V = enclosingVariable(Output);
  if (!V || V->getType()->isReferenceType() || !V->hasLocalStorage() ||
      !usesOf(V, P).isPrivate())
    return true;
  if (!refersTo(Later, V))
    return false;
  auto A = placeOf(Later->IgnoreParenImpCasts(), P), B = placeOf(Output, P);
  return !A || !B || A->Root != V || A->Path.starts_with(B->Path) ||
         B->Path.starts_with(A->Path);
}

/// Whether the statements are adjacent, and pass on nothing but the flag.
static bool canJoin(const CarryChain &Chain, const Body &B, const Program &P) {
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(B.parent(Chain.Statements[0]));
  if (Chain.IsOpen || !Block ||
      std::search(Block->body_begin(), Block->body_end(),
                  Chain.Statements.begin(),
                  Chain.Statements.end()) == Block->body_end())
    return false;
  std::vector<const Expr *> Outputs;
  for (const GCCAsmStmt *Asm : Chain.Statements) {
    if (Asm->getNumClobbers() != 0 || Asm->getAsmLoc().isMacroID() ||
        Asm->isSimple() ||
        StringRef(Asm->getAsmString()).find_first_of("[{\"\\/") !=
            StringRef::npos)
      return false;
    for (const Stmt *Child : Asm->children()) {
      const auto *Operand = cast<Expr>(Child);
      if (!isPure(Operand, P) || llvm::any_of(Outputs, [&](const Expr *Output) {
            return mayUse(Operand, Output, P);
          }))
        return false;
    }
    llvm::append_range(Outputs, Asm->outputs());
  }
  return true;
}

/// The instructions of \p Asm, for a statement in which its first output and
/// its first input have the given numbers.
static std::string renumbered(const GCCAsmStmt *Asm, unsigned FirstOutput,
                              unsigned FirstInput) {
  std::string Original = Asm->getAsmString(), Text;
  for (StringRef Rest = StringRef(Original).trim(); !Rest.empty();) {
    char Next = Rest.front();
    Rest = Rest.drop_front();
    Text += llvm::isSpace(Next) ? ' ' : Next;
    if (Next != '%')
      continue;
    if (Rest.consume_front("%"))
      Text += '%';
    else if (unsigned Number = 0; !Rest.consumeInteger(10, Number))
      Text += std::to_string(Number < Asm->getNumOutputs()
                                 ? FirstOutput + Number
                                 : FirstInput + Number - Asm->getNumOutputs());
  }
  return Text;
}

static Rewrite join(const CarryChain &Chain, const FunctionDecl *F,
                    RewriteContext &C) {
  Rewrite R(C, "join the asm statements that pass the carry");
  R.stepForAll(Chain.Statements.front()->getAsmLoc(), F);
  unsigned AllOutputs = 0;
  for (const GCCAsmStmt *Asm : Chain.Statements)
    AllOutputs += Asm->getNumOutputs();
  Strings Instructions, Outputs, Inputs;
  for (const GCCAsmStmt *Asm : Chain.Statements) {
    Instructions.push_back(
        renumbered(Asm, Outputs.size(), AllOutputs + Inputs.size()));
    for (unsigned I = 0; I < Asm->getNumOutputs(); ++I) {
      // It is written before the later instructions have read their inputs.
      std::string Constraint(Asm->getOutputConstraint(I));
      if (Asm != Chain.Statements.back() &&
          !StringRef(Constraint).contains('&'))
        Constraint.insert(1, "&");
      Outputs.push_back(
          format("\"{0}\"({1})", Constraint, R.text(Asm->getOutputExpr(I))));
    }
    for (unsigned I = 0; I < Asm->getNumInputs(); ++I)
      Inputs.push_back(format("\"{0}\"({1})", Asm->getInputConstraint(I),
                              R.text(Asm->getInputExpr(I))));
  }
  Span Whole = R.statement(Chain.Statements.front());
  Whole.End = R.statement(Chain.Statements.back()).End;
  if (R.refused())
    return R;
  std::string Break =
      format("\n{0}    ", C.Text.indentation(Whole.File, Whole.Begin));
  R.replace(
      Whole,
      format("asm{0}(\"{1}\"{2}: {3}{2}: {4});",
             llvm::any_of(Chain.Statements, staysInOrder) ? " volatile" : "",
             llvm::join(Instructions, "\\n\\t\"" + Break + "\""), Break,
             llvm::join(Outputs, ", "), llvm::join(Inputs, ", ")));
  return R;
}

static Rewrite makeVolatile(const CarryChain &Chain, const FunctionDecl *F,
                            RewriteContext &C) {
  Rewrite R(C, "make the asm statements that pass the carry volatile");
  R.stepForAll(Chain.Statements.front()->getAsmLoc(), F);
  for (const GCCAsmStmt *Asm : Chain.Statements)
    if (!staysInOrder(Asm))
      R.insertAfter(R.span(Asm->getAsmLoc()), " volatile");
  return R;
}

/// Joining must not lose a comment or a directive, nor change what a digit in a
/// constraint refers to.
static bool isSpelledPlainly(const CarryChain &Chain, Source &Text) {
  StringRef Spelled =
      Text.text(Text.extent({Chain.Statements.front()->getBeginLoc(),
                             Chain.Statements.back()->getEndLoc()}));
  return !Spelled.contains("//") && !Spelled.contains("/*") &&
         !Spelled.contains('#') &&
         llvm::all_of(Chain.Statements, [](const GCCAsmStmt *Asm) {
           return llvm::none_of(
               llvm::seq(Asm->getNumInputs()), [&](unsigned I) {
                 return llvm::any_of(Asm->getInputConstraint(I), llvm::isDigit);
               });
         });
}

void addCarryChainProbes(ProbeList &To) {
  const Program &P = To.P;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    for (const CarryChain &Chain : carryChainsOf(F, P)) {
      if (!Chain.unorderedStatement())
        continue;
      Probe New{.Kind = ProbeKind::CarryChain};
      for (const GCCAsmStmt *Asm : Chain.Statements)
        if (auto Keyword = keywordOf(Asm, To.Text);
            Keyword && !staysInOrder(Asm))
          New.Changes.push_back(
              {Keyword->File, Keyword->End, 0, 0, " volatile"});
      if (New.Changes.empty())
        continue;
      if (Chain.Statements.front() != Chain.unorderedStatement())
        New.Notes = {noteAt(Chain.Statements.front()->getAsmLoc(),
                            "the carry starts here", P)};
      setRepair(New, makeVolatile(Chain, F, To));
      if (canJoin(Chain, P.body(F), P) && isSpelledPlainly(Chain, To.Text))
        setRepair(New, join(Chain, F, To));
      To.add(Chain.unorderedStatement()->getAsmLoc(), F, std::move(New));
    }
  }
}

} // namespace regfix
