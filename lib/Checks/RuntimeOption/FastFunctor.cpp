//===- FastFunctor.cpp - Members made constants ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// for_each<<<g, b>>>(n, push);
//   ->  if (push.has_field == false)
//         for_each<<<g, b>>>(n, Push_regfix_fast(push));
//       else
//         for_each<<<g, b>>>(n, push);
//
// The derived functor traps on any other value and then calls its base, from
// which the compiler learns the value.

#include "Options.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Rounding.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/CopyableBody.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/DeclTemplate.h"

namespace regfix {

/// The operator() of \p Functor, if calling it is all that \p Kernel does with
/// that parameter and with its type.
static const CXXMethodDecl *onlyCallOf(const ParmVarDecl *Functor,
                                       const FunctionDecl *Kernel,
                                       const Program &P) {
  const auto *Deduced =
      dyn_cast<SubstTemplateTypeParmType>(Functor->getType().getTypePtr());
  const auto *Template = writtenAs(Kernel)->getDescribedFunctionTemplate();
  Source &Text = P.source();
  if (!Deduced || !Template || Deduced->getPackIndex() ||
      Text.spellingsOf(nameOf(Deduced->getReplacedParameter()),
                       Text.extent(Template->getSourceRange()))
              .size() != 2 ||
      Text.spellingsOf(nameOf(Functor), P.extentOf(Kernel)).size() !=
          1 + P.referencesTo(Functor).size())
    return nullptr;
  const Body &B = P.body(Kernel);
  std::set<const FunctionDecl *> Callees;
  for (const Reference &Ref : P.referencesTo(Functor)) {
    const Stmt *User = B.user(Ref.E);
    const auto *Site = dyn_cast_or_null<CXXOperatorCallExpr>(
        isa_and_nonnull<ImplicitCastExpr>(User) ? B.user(User) : User);
    if (!Site || Site->getOperator() != OO_Call ||
        Site->getArg(0)->IgnoreParenImpCasts() != Ref.E)
      return nullptr;
    Callees.insert(representative(Site->getDirectCallee()));
  }
  return Callees.size() == 1 ? dyn_cast<CXXMethodDecl>(*Callees.begin())
                             : nullptr;
}

/// Refuses unless a class that derives from the functor's can take its place.
static void requireDerivable(const CXXMethodDecl *Operator,
                             const FunctionDecl *Kernel, Rewrite &R) {
  const Program &P = R.C.P;
  const CXXRecordDecl *Class = Operator->getParent();
  if (!Class->getIdentifier() || !Class->getDeclContext()->isFileContext() ||
      isa<ClassTemplateSpecializationDecl>(Class) ||
      !R.C.AST.getSourceManager().isWrittenInMainFile(Class->getLocation()) ||
      Class->isUnion() || Class->isEffectivelyFinal() ||
      !Class->isTriviallyCopyable() || Class->hasMutableFields() ||
      !Operator->isConst() || !Operator->getReturnType()->isVoidType() ||
      isOverloaded(Operator))
    R.refuse(format("'{0}' is no plain functor of this file", nameOf(Class)));
  // The name of an instantiation holds that of the functor.
  for (const FunctionDecl *F : P.reachableFrom(Kernel))
    if (P.isOwn(F) && F->isTemplateInstantiation() && usesOwnName(F, P))
      R.refuse(format("'{0}' uses its own name", nameOf(F)));
  if (llvm::any_of(Operator->parameters(), [&](const ParmVarDecl *V) {
        return V->getType()->isRecordType() &&
               !V->getType().isTriviallyCopyableType(R.C.AST);
      }))
    R.refuse("passing its arguments on would run constructors");
  R.assume(format(
      "'{0}' gets no other operator(), and no trait that the kernel looks up",
      nameOf(Class)));
  R.assume(format("'{0}' is not later specialized or overloaded for '{1}'",
                  nameOf(Kernel), nameOf(Class)));
  R.requireSameClass(R.C.AST.getCanonicalTagType(Class));
  R.requireIntact(Operator);
  R.requireIntact(Kernel);
  R.requireCudaOnly(Operator);
  requireNoSpecializations(Kernel, R);
  requireNoOtherRoute(Kernel, R);
  if (mayWaitForLaterWork(P))
    R.refuse(
        format("the program may load '{0}' ahead of a kernel that waits for it",
               nameOf(Kernel)));
  // What is set or kept for one instantiation, another would lack.
  if (isOverloaded(Kernel) || P.variation().otherDeclarationOf(Kernel) ||
      P.referencesTo(Kernel).size() != P.callsTo(Kernel).size() ||
      P.firstSkippedIn(Kernel) || reachesStaticOfTemplate(Kernel, P))
    R.refuse(format("another instantiation of '{0}' may behave otherwise",
                    nameOf(Kernel)));
}

static void defineFastFunctor(const FieldDecl *Option, StringRef Value,
                              const CXXMethodDecl *Operator, Rewrite &R) {
  Source &Text = R.C.Text;
  const CXXRecordDecl *Class = Operator->getParent();
  std::string Name = nameOf(Class), Fast = Name + FastKernelSuffix.str();
  R.step(Class->getLocation(), Operator);
  Span Brace = R.span(Class->getBraceRange().getEnd());
  Source::Word End = Text.wordAt(Brace.File, Brace.End);
  if (!R.C.P.isCompiledWith(Option->getLocation(), Class->getLocation()))
    R.refuse(format("another build has no member '{0}'", nameOf(Option)));
  if (R.freshName(Fast) != Fast)
    R.refuse(format("'{0}' has a fast functor already", Name));
  if (R.refused() || End.Kind != tok::semi ||
      !Text.endsLine(Brace.File, End.end()) ||
      llvm::any_of(ArrayRef<StringRef>{"all", "args", "Args"},
                   [&](StringRef Word) {
                     return R.C.isDefined(Word) || Word == nameOf(Option);
                   }))
    return R.refuse(format("no class can be put behind '{0}'", Name));
  std::string Lines;
  for (StringRef Line :
       llvm::split("// {0}, for the launches in which {2} is {3}.\n"
                   "struct {1} : {0} {{\n"
                   "{4}explicit {1}(const {0} &all) : {0}(all) {{}\n"
                   "{4}template <class... Args> __device__ void "
                   "operator()(Args &&...args) const {{\n"
                   "{4}{4}if ({2} != {3}) __trap();\n"
                   "{4}{4}{0}::operator()(static_cast<Args &&>(args)...);\n"
                   "{4}}\n"
                   "};",
                   '\n'))
    Lines += (Text.indentation(Brace.File, Brace.Begin) + Line + "\n").str();
  R.insertAfter({Brace.File, 0, Text.lineEnd(Brace.File, End.end())},
                format(("\n" + Lines).c_str(), Name, Fast, nameOf(Option),
                       Value, Text.indentStep(Brace.File)));
  R.intend(Class);
  R.intend(Option);
  R.intend(Operator);
  R.reserveName(Fast);
}

/// Lets \p Launch choose by its argument \p Functor, if it is a statement that
/// can be repeated.
static bool routeLaunch(const Call &Launch, const Expr *Functor,
                        const FieldDecl *Option, StringRef Value, Rewrite &To) {
  const Program &P = To.C.P;
  Source &Text = To.C.Text;
  const RecordDecl *Class = Option->getParent();
  const auto *Name = Launch.launch()
                         ? dyn_cast<DeclRefExpr>(
                               Launch.launch()->getCallee()->IgnoreImplicit())
                         : nullptr;
  if (!Name || Name->hasExplicitTemplateArgs() || !Launch.Caller ||
      Launch.Caller->isTemplateInstantiation() || runsOnDevice(Launch.Caller) ||
      !Class->getDeclContext()->Encloses(Launch.Caller) ||
      !isa_and_nonnull<CompoundStmt>(P.body(Launch.Caller).user(Launch.E)) ||
      anyNode(Launch.E, llvm::IsaPred<LambdaExpr>) ||
      P.variation().ofType(Functor))
    return false;
  // The functor is now made first.
  for (const Expr *Operand : llvm::concat<const Expr *const>(
           Launch.arguments(),
           ArrayRef(Launch.launch()->getConfig()->getArgs(), 4)))
    if (!isPure(Operand, P))
      return false;
  Rewrite R(To.C, "");
  R.step(Launch.E->getBeginLoc(), Launch.Caller);
  R.requireIntact(Launch.Caller);
  Span Whole = R.statement(Launch.E), Given = R.span(Functor);
  if (R.refused() || Text.text(Whole).contains('#') ||
      !Text.startsLine(Whole.File, Whole.Begin) ||
      P.firstSkippedIn(Launch.Caller, Whole))
    return false;

  bool IsNamed = llvm::all_of(Text.text(Given), isIdentifierChar) &&
                 Functor->getBeginLoc().isFileID();
  std::string Object =
      IsNamed ? Text.text(Given).str() : R.freshName("functor", Launch.Caller);
  StringRef Step = Text.indentStep(Whole.File),
            Outer = Text.indentation(Whole.File, Whole.Begin);
  std::string Break = ("\n" + Outer + (IsNamed ? "" : Step)).str();
  auto With = [&](const std::string &Argument) {
    return format("{0}{1}{2}{3}{4}", Break, Step,
                  Text.text({Whole.File, Whole.Begin, Given.Begin}), Argument,
                  Text.text({Whole.File, Given.End, Whole.End}));
  };
  std::string Choice = format(
      "if ({0}.{1} == {2}){3}{4}else{5}", Object, nameOf(Option), Value,
      With(format("{0}{1}({2})", nameOf(Class), FastKernelSuffix, Object)),
      Break, With(Object));
  R.replace(Whole, IsNamed
                       ? Choice
                       : format("{{{0}const auto {1} = {2};{0}{3}\n{4}}", Break,
                                Object, Text.text(Given), Choice, Outer));
  To.append(R);
  return true;
}

void offerFastFunctors(const FunctionDecl *Kernel, CheckContext &C) {
  for (auto [Index, Functor] : llvm::enumerate(Kernel->parameters())) {
    const CXXMethodDecl *Operator = onlyCallOf(Functor, Kernel, C.P);
    if (!Operator || !C.P.isOwn(Operator) ||
        Operator->getParent() != Functor->getType()->getAsCXXRecordDecl())
      continue;
    for (const FieldDecl *Option : Operator->getParent()->fields()) {
      if (!canBeOption(Option, C.P) || Option->getAccess() != AS_public)
        continue;
      for (const auto &[Arm, Value] : optionalArms(Option, Operator, C.P)) {
        Rewrite R(C,
                  format("add a launch for {0} == {1}", nameOf(Option), Value),
                  RankTrade);
        requireDerivable(Operator, Kernel, R);
        defineFastFunctor(Option, Value, Operator, R);
        bool IsRouted = false;
        for (const Call &Launch : C.P.callsTo(Kernel))
          IsRouted |=
              routeLaunch(Launch, Launch.arguments()[Index], Option, Value, R);
        if (!IsRouted)
          R.refuse(
              format("no launch of '{0}' can be repeated", nameOf(Kernel)));
        R.guard(
            format("a launch with {0} == {1} takes a fast kernel; any other "
                   "runs the original '{2}'",
                   nameOf(Option), Value, nameOf(Kernel)));
        R.claim(Operator);
        R.claim(Kernel);
        R.need(multipliesFloats(Kernel, C.P) ? AllowNumerics : AllowNothing);
        C.offer(reportArm(Arm->getBeginLoc(), Option, Arm, Kernel, C),
                std::move(R));
      }
    }
  }
}

} // namespace regfix
