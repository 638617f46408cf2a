//===- HostCode.cpp - How the host computes its launches ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// No proof rests on this. A replay holds the old launch that it describes
// against the one that the program makes, before it trusts the new one.

#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Uses.h"
#include "regfix/Index/Index.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace regfix {
namespace {

class HostReader {
public:
  explicit HostReader(const Program &P) : P(P), AST(P.context()) {}

  HostValue valueOf(const Expr *E);
  /// That of x, y or z of the dim3 \p E.
  HostValue axisOf(const Expr *E, unsigned Axis);
  /// Changes if \p S does, or a value that it uses. Launches are left out.
  std::string digestOf(const Stmt *S);

private:
  HostValue opaque(const Stmt *S) { return {"#" + digestOf(S)}; }
  std::string digestOf(const VarDecl *V);
  std::optional<HostValue> constantOf(const Expr *E) const;
  HostValue variable(const VarDecl *V);
  std::optional<HostValue> member(const MemberExpr *E);
  std::optional<HostValue> binary(const BinaryOperator *E);
  std::optional<HostValue> call(const CallExpr *E);
  std::optional<HostValue> computed(const Expr *E);
  HostValue convertedTo(QualType T, HostValue Exact) const;

  const Program &P;
  ASTContext &AST;
  /// The parameters of the functions whose results are being read.
  std::map<const VarDecl *, HostValue> Bound;
  std::map<const VarDecl *, std::string> Digests;
  /// A variable that is used twice is written out twice, so a chain of them
  /// needs a limit.
  unsigned Depth = 0, Nodes = 0;
};

} // namespace

std::string HostReader::digestOf(const VarDecl *V) {
  auto [Known, IsNew] = Digests.try_emplace(V, nameOf(V));
  if (!IsNew)
    return Known->second;
  std::string All = nameOf(V);
  for (const Definition &First : initialValuesOf(V, P))
    All += digestOf(First.E);
  if (isAutomatic(V) && !V->getType()->isPointerType() &&
      !V->getType()->isArrayType())
    for (const Uses::Access &A : usesOf(V, P).Accesses)
      if (A.Writes && A.Direct)
        All += digestOf(P.body(A.In).user(A.E));
  return Digests[V] = digest(All);
}

std::string HostReader::digestOf(const Stmt *S) {
  if (!S || isa<CUDAKernelCallExpr>(S))
    return "";
  const auto *E = dyn_cast<Expr>(S);
  if (isa<ParenExpr, ImplicitCastExpr, FullExpr>(S))
    return digestOf(*S->child_begin());
  std::string All = S->getStmtClassName();
  if (const VarDecl *V = namedVariable(E))
    All += digestOf(V);
  else if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
    All += constantOf(Ref).value_or(HostValue{nameOf(Ref->getDecl())}).Word;
  else if (const auto *Member = dyn_cast<MemberExpr>(S))
    All += nameOf(Member->getMemberDecl());
  else if (const auto *Binary = dyn_cast<BinaryOperator>(S))
    All += Binary->getOpcodeStr();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(S))
    All += UnaryOperator::getOpcodeStr(Unary->getOpcode());
  // A line's number changes with any edit above it.
  else if (E && E->children().empty() &&
           !AST.getSourceManager().isWrittenInScratchSpace(
               AST.getSourceManager().getSpellingLoc(E->getBeginLoc())))
    All += constantOf(E).value_or(HostValue()).Word;
  // A lambda is a function of its own.
  if (!isa<LambdaExpr>(S))
    for (const Stmt *Child : S->children())
      All += digestOf(Child);
  return digest(All);
}

std::optional<HostValue> HostReader::constantOf(const Expr *E) const {
  Expr::EvalResult Result;
  if (E->isValueDependent() || ruleTypeOf(E->getType(), AST).empty() ||
      !E->EvaluateAsRValue(Result, AST) || Result.HasSideEffects)
    return std::nullopt;
  llvm::SmallString<32> Text;
  if (Result.Val.isInt())
    Result.Val.getInt().toString(Text);
  else if (Result.Val.isFloat())
    Result.Val.getFloat().toString(Text, /*FormatPrecision=*/30);
  else
    return std::nullopt;
  return HostValue{Text.str().str()};
}

HostValue HostReader::convertedTo(QualType T, HostValue Exact) const {
  return {T->isRealFloatingType() ? ruleTypeOf(T, AST) : "trunc",
          {std::move(Exact)}};
}

HostValue HostReader::variable(const VarDecl *V) {
  if (auto Argument = Bound.find(V); Argument != Bound.end())
    return Argument->second;
  const Expr *Only = onlyValueOf(V, P);
  if (auto Passed = visibleDefinitionsOf(V, P).ifNeverAssigned();
      Passed.size() == 1)
    Only = Passed[0].E;
  // Two variables may get different values from calls that read alike.
  if (Only && !ruleTypeOf(V->getType(), AST).empty())
    if (HostValue Value = valueOf(Only); !Value.Word.starts_with('#'))
      return Value;
  return {"#" + digestOf(V)};
}

HostValue HostReader::axisOf(const Expr *E, unsigned Axis) {
  if (auto Shape = readDim3(E, P)) {
    ArrayRef<const Expr *> Values = Shape->Axes[Axis];
    if (Values.size() == 1 ||
        (Values.size() == 2 && isa<CXXDefaultArgExpr>(Values[0])))
      return valueOf(Values.back());
  }
  return {format(".{0}:u4", 4 * Axis), {valueOf(E)}};
}

std::optional<HostValue> HostReader::member(const MemberExpr *E) {
  const auto *Field = dyn_cast<FieldDecl>(E->getMemberDecl());
  if (!Field || E->isArrow() || Field->isBitField() ||
      Field->getParent()->isInvalidDecl() ||
      !AST.hasSameUnqualifiedType(E->getBase()->IgnoreImpCasts()->getType(),
                                  E->getBase()->getType()))
    return std::nullopt;
  if (nameOf(Field->getParent()) == "dim3" && !P.isOwn(Field))
    return axisOf(E->getBase(), Field->getFieldIndex());
  return HostValue{format(".{0}:{1}", AST.getFieldOffset(Field) / 8,
                          ruleTypeOf(Field->getType(), AST)),
                   {valueOf(E->getBase())}};
}

std::optional<HostValue> HostReader::binary(const BinaryOperator *E) {
  if (ruleTypeOf(E->getLHS()->getType(), AST).empty() ||
      ruleTypeOf(E->getRHS()->getType(), AST).empty())
    return std::nullopt;
  HostValue A = valueOf(E->getLHS()), B = valueOf(E->getRHS());
  std::string Word = E->getOpcodeStr().str();
  switch (E->getOpcode()) {
  case BO_Add:
  case BO_Sub:
  case BO_Mul:
  case BO_Div:
    return convertedTo(E->getType(), {Word, {A, B}});
  case BO_LT:
  case BO_LE:
  case BO_EQ:
  case BO_LAnd:
  case BO_LOr:
    return HostValue{Word, {A, B}};
  case BO_GT:
    return HostValue{"<", {B, A}};
  case BO_GE:
    return HostValue{"<=", {B, A}};
  case BO_NE:
    return HostValue{"!", {{"==", {A, B}}}};
  case BO_Rem:
    return HostValue{"fmod", {A, B}};
  case BO_Shl:
    return HostValue{"*", {A, {"pow", {{"2"}, B}}}};
  case BO_Shr:
    return HostValue{"floor", {{"/", {A, {"pow", {{"2"}, B}}}}}};
  default:
    return std::nullopt;
  }
}

std::optional<HostValue> HostReader::call(const CallExpr *E) {
  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee || isa<CXXMethodDecl>(Callee) ||
      Callee->getNumParams() != E->getNumArgs())
    return std::nullopt;
  std::vector<HostValue> Arguments;
  for (const Expr *Argument : E->arguments())
    Arguments.push_back(valueOf(Argument));
  StringRef Known = llvm::StringSwitch<StringRef>(libraryName(Callee, P))
                        .Cases({"ceil", "ceilf"}, "ceil")
                        .Cases({"floor", "floorf"}, "floor")
                        .Cases({"min", "fmin", "fminf"}, "min")
                        .Cases({"max", "fmax", "fmaxf"}, "max")
                        .Default("");
  if (Arguments.size() == (Known.starts_with('m') ? 2 : 1) && !Known.empty())
    return HostValue{Known.str(), Arguments};

  // A function such as ceil_div().
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Callee->getBody(Callee));
  const auto *Return = Block && Block->size() == 1
                           ? dyn_cast<ReturnStmt>(Block->body_front())
                           : nullptr;
  if (!Return || !Return->getRetValue())
    return std::nullopt;
  std::map<const VarDecl *, HostValue> Outer = Bound;
  for (auto [Parameter, Value] : llvm::zip(Callee->parameters(), Arguments))
    Bound[Parameter] = Value;
  HostValue Result = valueOf(Return->getRetValue());
  Bound = std::move(Outer);
  return Result;
}

std::optional<HostValue> HostReader::computed(const Expr *E) {
  if (auto Constant = constantOf(E))
    return Constant;
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return valueOf(Default->getExpr());
  if (isa<ParenExpr, FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr>(
          E))
    return valueOf(cast<Expr>(*E->child_begin()));
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->getConstructor()->isCopyOrMoveConstructor() &&
      Copy->getConstructor()->isTrivial())
    return valueOf(Copy->getArg(0));
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    if (llvm::is_contained({CK_LValueToRValue, CK_NoOp, CK_IntegralCast,
                            CK_BitCast, CK_ArrayToPointerDecay,
                            CK_ConstructorConversion},
                           Cast->getCastKind()))
      return valueOf(Cast->getSubExpr());
    if (llvm::is_contained(
            {CK_IntegralToFloating, CK_FloatingToIntegral, CK_FloatingCast},
            Cast->getCastKind()))
      return convertedTo(E->getType(), valueOf(Cast->getSubExpr()));
    if (Cast->getCastKind() == CK_IntegralToBoolean)
      return HostValue{"!", {{"!", {valueOf(Cast->getSubExpr())}}}};
    return std::nullopt;
  }
  if (const VarDecl *V = namedVariable(E))
    return variable(V);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return member(Member);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return binary(Binary);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(Call);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return HostValue{"?:",
                     {valueOf(Choice->getCond()),
                      valueOf(Choice->getTrueExpr()),
                      valueOf(Choice->getFalseExpr())}};
  if (const Expr *Operand = operandOf(UO_LNot, E))
    return HostValue{"!", {valueOf(Operand)}};
  return std::nullopt;
}

HostValue HostReader::valueOf(const Expr *E) {
  constexpr unsigned MostDepth = 200, MostNodes = 4000;
  Nodes = Depth == 0 ? 0 : Nodes + 1;
  ++Depth;
  auto Value =
      Depth > MostDepth || Nodes > MostNodes ? std::nullopt : computed(E);
  --Depth;
  return Value ? std::move(*Value) : opaque(E);
}

static HostLaunch describeLaunch(const Call &Made, HostReader &Reader,
                                 const Program &P) {
  const CallExpr *Config = Made.launch()->getConfig();
  HostLaunch Launch{.KernelSymbol = P.symbolOf(Made.Callee)};
  for (ConfigArgument Part : {GridArgument, BlockArgument})
    for (unsigned Axis : {0, 1, 2})
      Launch.Shape.push_back(Reader.axisOf(Config->getArg(Part), Axis));
  Launch.Shape.push_back(Reader.valueOf(Config->getArg(SharedBytesArgument)));
  for (const Expr *Argument : Made.arguments()) {
    Launch.Arguments.push_back(Reader.valueOf(Argument));
    Launch.Types.push_back(ruleTypeOf(Argument->getType(), P.context()));
  }
  return Launch;
}

HostCode describeHostCode(const Program &P) {
  HostCode All;
  HostReader Reader(P);
  for (const FunctionDecl *F : P.functions()) {
    if (!F->hasBody() || !runsOnHost(F) || F->isImplicit() ||
        (runsOnDevice(F) && !kernelsRunning(F, P).empty()))
      continue;
    std::string Name = writtenAs(F)->getQualifiedNameAsString();
    if (const FunctionDecl *Outer = functionAround(F))
      Name = writtenAs(Outer)->getQualifiedNameAsString() + "::lambda";
    size_t Count = llvm::count_if(P.body(F).Calls, std::mem_fn(&Call::launch)),
           Number = 0;
    for (const Call &Made : P.body(F).Calls)
      if (Made.launch()) {
        All.Launches.push_back(describeLaunch(Made, Reader, P));
        All.Launches.back().Place =
            format("{0} {1}/{2}", Name, ++Number, Count);
      }
    All.Functions.push_back({Name, P.source().locate(F->getLocation()),
                             Reader.digestOf(F->getBody())});
  }
  return All;
}

} // namespace regfix
