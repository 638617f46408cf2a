//===- DevicePrintf.cpp - regfix-device-printf ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// printf(...);  ->  #ifdef DEVICE_DEBUG / printf(...); / #endif

#include "CheckContext.h"
#include "llvm/Support/Regex.h"

using namespace clang::ast_matchers;

namespace regfix {

/// Why \p Print is there for the user, not for debugging; empty if it is not.
static std::string purposeOf(const CallExpr *Print, const FunctionDecl *F,
                             const Program &P) {
  static const llvm::Regex Debugging("(^|[^a-z])(dbg|debug|trace)",
                                     llvm::Regex::IgnoreCase),
      Alarming("(^|[^a-z])(err|fatal|fail|invalid|illegal|warn|overflow|"
               "mismatch|wrong|incorrect|unsupported|unknown|unexpected|cannot|"
               "assert|abort|panic|bad|exceed|nan[^a-z]|too |out of|not )",
               llvm::Regex::IgnoreCase),
      Reporting("print|dump|show|display|report|check|verify",
                llvm::Regex::IgnoreCase);
  const auto *Format =
      dyn_cast<StringLiteral>(Print->getArg(0)->IgnoreParenImpCasts());
  StringRef Message = Format ? Format->getBytes() : "";

  const Body &B = P.body(F);
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(B.user(Print));
      Block && isa_and_nonnull<IfStmt, SwitchStmt>(B.parent(Block))) {
    bool After = false;
    for (const Stmt *S : Block->body()) {
      if (After && (mayStopThread(S, P) ||
                    (isa<ReturnStmt>(S) && !Debugging.match(Message))))
        return "it is an error report: the thread stops or returns after it";
      After |= B.within(Print, S);
    }
  }
  if (Debugging.match(Message))
    return "";
  if (Alarming.match(Message))
    return "it is an error report, to judge by its text";
  if (Reporting.match(nameOf(F)))
    return format("printing is what '{0}' is for", nameOf(F));
  return "";
}

/// Whether \p Print stands beside a correction of the values that it shows.
static bool reportsBadData(const CallExpr *Print, const Body &B) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(B.user(Print));
  return Block && isa_and_nonnull<IfStmt>(B.parent(Block)) &&
         llvm::any_of(Block->body(), [&](const Stmt *S) {
           const VarDecl *Corrected = namedVariable(modifiedBy(S));
           return Corrected && refersTo(Print, Corrected);
         });
}

/// The largest statement that does nothing but print.
static const Stmt *printingStatement(const Stmt *S, const Body &B,
                                     const Program &P) {
  const Stmt *Outer = B.user(S);
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Outer);
      Block && Block->size() == 1)
    Outer = B.parent(Block);
  const auto *If = dyn_cast_or_null<IfStmt>(Outer);
  if (If && !If->getElse() && !If->getInit() && !If->getConditionVariable() &&
      isPure(If->getCond(), P) && isa<CompoundStmt>(B.parent(If)))
    return If;
  return S;
}

static void guard(const Stmt *S, bool InBlock, StringRef Macro, Rewrite &R) {
  Source &Text = R.C.Text;
  Span Whole = R.statement(S);
  if (R.refused())
    return;
  const std::string &File = Whole.File;
  if (Text.conditionsAt(File, Whole.Begin) !=
      Text.conditionsAt(File, Whole.End))
    return R.refuse("a preprocessor condition ends inside the statement");
  auto Last = Text.wordBefore(File, Whole.Begin);
  if (!Last)
    return R.refuse("the statement starts an included file");
  unsigned Previous = Last->end();
  std::string Outer = Text.indentation(File, Previous).str();
  std::string Open = format("#ifdef {0}\n", Macro);

  // Without braces, the next statement would become the body.
  if (!InBlock)
    R.insertAfter({File, 0, Previous}, " {");
  if (Text.startsLine(File, Whole.Begin))
    R.insertAfter({File, 0, Text.lineStart(File, Whole.Begin)}, Open, 5);
  else
    R.replace({File,
               static_cast<unsigned>(
                   Text.text(File).take_front(Whole.Begin).rtrim().size()),
               Whole.Begin},
              "\n" + Open + Outer + Text.indentStep(File).str(), 5);
  if (Text.endsLine(File, Whole.End))
    R.insertAfter({File, 0, Text.lineEnd(File, Whole.End)},
                  InBlock ? "#endif\n" : "#endif\n" + Outer + "}\n", -5);
  else
    R.insertAfter(Whole, "\n#endif\n" + Outer + (InBlock ? "" : "}"), -5);
  // No other fix may put a declaration inside the guard.
  R.replace({File, Whole.Begin, Whole.Begin + 1},
            Text.text(Whole).take_front(1));
}

static void checkDevicePrintf(CheckContext &C) {
  auto Printf = callExpr(callee(functionDecl(hasName("::printf"), isExternC())),
                         hasArgument(0, expr()));
  StringRef Macro = C.option("DebugMacro");
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    const Body &B = C.P.body(F);
    for (const auto *Print : C.find<CallExpr>(F, Printf)) {
      if (!C.Text.isProjectCode(
              C.AST.getSourceManager().getSpellingLoc(Print->getBeginLoc())))
        continue;
      Finding &Found =
          C.report(Print->getBeginLoc(), F, Symptom::Printf,
                   "printf in device code packs its arguments on the stack");
      std::string Purpose = purposeOf(Print, F, C.P);
      Found.Speculative = !Purpose.empty();
      // nvcc may give the call the line of the statement around it.
      if (const Stmt *Outer = B.user(Print); Outer && !isa<CompoundStmt>(Outer))
        Found.Subjects.push_back(C.Text.locate(Outer->getBeginLoc()));
      if (reportsBadData(Print, B))
        Found.Notes = {{Found.Where, "it seems to report bad data, which "
                                     "would then go unreported"}};

      Rewrite R(C, format("print only when {0} is defined", Macro), RankTrade,
                AllowOutput);
      R.step(Print->getBeginLoc(), F);
      R.refuse(Purpose);
      if (!B.isStatement(Print))
        R.refuse("its result is used");
      for (const Expr *Argument : Print->arguments())
        R.refuseFor(sideEffectOf(Argument, C.P),
                    "an argument has side effects");
      if (runsOnHost(F))
        R.refuse(format("'{0}' prints on the host too", nameOf(F)));
      if (Print->getBeginLoc().isMacroID())
        R.refuse("it is spelled in a macro");
      if (Macro.empty() || !llvm::all_of(Macro, isIdentifierChar))
        R.refuse("the option DebugMacro is not a name");
      else if (C.AST.Idents.get(Macro).hasMacroDefinition())
        R.refuse(format("{0} is defined in this build", Macro));
      if (!R.refused()) {
        const Stmt *S = printingStatement(Print, B, C.P);
        guard(S, isa<CompoundStmt>(B.user(S)), Macro, R);
      }
      C.offer(Found, std::move(R));
    }
  }
}

const CheckInfo DevicePrintfInfo = {
    .Name = "regfix-device-printf",
    .Summary = "printf left in device code",
    .Help = "printf packs its arguments on the stack and costs registers even "
            "where it never runs. Put it under a debug macro.",
    .Run = checkDevicePrintf,
    .Options = {{"DebugMacro", "DEVICE_DEBUG", false}},
    .FixTraits = CutsMemoryAccesses | StaysInWinningSet};

} // namespace regfix
