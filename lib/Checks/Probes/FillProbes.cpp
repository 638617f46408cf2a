//===- FillProbes.cpp - Give unset locals a known value -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// float a[4];  ->  float a[4]; regfix_fill(a, 0);
// for (int i; ...)  ->  for (int i = regfix_pattern(0); ...)
// Sums s(1);  ->  Sums s(1); regfix_fill_part(s, 8, 4, "\x0\x0\x0\x0");

#include "ProbeList.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Hazards/UnsetReads.h"
#include "clang/AST/RecordLayout.h"

namespace regfix {

/// The rest of a larger class is filled with zeros every time.
constexpr size_t MaxPatternBytes = 1024;

namespace {
/// As Probes.cuh numbers them.
enum class Pattern : uint8_t { Zeros, Small, Large };
} // namespace

static void setFills(Probe &To, llvm::function_ref<Edits(Pattern)> FillWith) {
  To.Changes = FillWith(Pattern::Zeros);
  To.SmallFill = FillWith(Pattern::Small);
  To.LargeFill = FillWith(Pattern::Large);
}

/// Writes at \p Offset of \p Bytes what Probes.cuh gives each scalar in a \p T.
static void writePattern(Pattern Choice, QualType T, size_t Offset,
                         std::string &Bytes, const ASTContext &AST) {
  bool IsLarge = Choice == Pattern::Large;
  auto Write = [&](uint64_t Bits) {
    size_t End = std::min<size_t>(Offset + bytesOf(T, AST), Bytes.size());
    for (size_t I = Offset; I < End; ++I, Bits >>= 8)
      Bytes[I] = static_cast<char>(Bits);
  };
  const auto *Class = T->getAsCXXRecordDecl();
  if (const auto *Array = AST.getAsConstantArrayType(T)) {
    size_t Stride = bytesOf(Array->getElementType(), AST);
    for (size_t I = 0; I < Array->getZExtSize() && Stride != 0 &&
                       Offset + (I * Stride) < Bytes.size();
         ++I)
      writePattern(Choice, Array->getElementType(), Offset + (I * Stride),
                   Bytes, AST);
  } else if (T->isRealFloatingType()) {
    double Value = IsLarge ? 1e9 : 1e3;
    Write(bytesOf(T, AST) == sizeof(float)
              ? llvm::bit_cast<uint32_t>(static_cast<float>(Value))
              : llvm::bit_cast<uint64_t>(Value));
  } else if (T->isIntegralOrEnumerationType()) {
    Write(IsLarge && !T->isBooleanType() && !T->isEnumeralType() ? 0x40404041
                                                                 : 1);
  } else if (!Class || Class->isInvalidDecl()) {
    return;
  } else if (Class->getName() == "__half" ||
             Class->getName() == "__nv_bfloat16") {
    // 256 or 4 as the one, 2^57 or 512 as the other.
    Write(IsLarge ? 0x5C00 : 0x4400);
  } else {
    const ASTRecordLayout &Layout = AST.getASTRecordLayout(Class);
    for (const CXXBaseSpecifier &Base : Class->bases())
      writePattern(
          Choice, Base.getType(),
          Offset +
              Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
                  .getQuantity(),
          Bytes, AST);
    for (const FieldDecl *Field : Class->fields()) {
      writePattern(Choice, Field->getType(),
                   Offset + (AST.getFieldOffset(Field) / 8), Bytes, AST);
      if (Class->isUnion())
        break;
    }
  }
}

/// The first bytes of a filled \p T, as a string literal.
static std::string literalOf(Pattern Choice, QualType T,
                             const ASTContext &AST) {
  std::string Bytes(std::min<size_t>(bytesOf(T, AST), MaxPatternBytes), '\0');
  if (Choice != Pattern::Zeros)
    writePattern(Choice, T, 0, Bytes, AST);
  std::string Escaped;
  for (uint8_t Byte : Bytes)
    Escaped += "\\x" + llvm::utohexstr(Byte);
  return '"' + Escaped + '"';
}

/// The header cannot look into a class, so it gets the bytes. It picks by size
/// among those of a template's instantiations.
static std::string fillMembers(Pattern Choice, const VarDecl *V,
                               const Program &P) {
  if (Choice == Pattern::Zeros)
    return "";
  std::map<unsigned, std::string> Patterns;
  for (const FunctionDecl *F : P.instantiations(ownerOf(V))) {
    for (const VarDecl *Same : P.body(F).Locals) {
      if (Same->getLocation() != V->getLocation() || !startsUnset(Same, P))
        continue;
      QualType Element = P.context().getBaseElementType(Same->getType());
      if (!Element->isRecordType())
        continue;
      Patterns.try_emplace(bytesOf(Element, P.context()),
                           literalOf(Choice, Element, P.context()));
    }
  }
  std::string Calls;
  for (const auto &[Size, Literal] : Patterns)
    Calls += format(" regfix_fill_members({0}, {1}, {2});", nameOf(V), Size,
                    Literal);
  return Calls;
}

/// Where an initialiser of \p V would go.
static std::optional<Span> declaratorOf(const VarDecl *V, Source &Text) {
  auto Declarator = Text.span({V->getLocation(), V->getEndLoc()});
  if (!Declarator || V->getLocation().isMacroID() ||
      !llvm::is_contained({tok::comma, tok::semi},
                          Text.wordAt(Declarator->File, Declarator->End).Kind))
    return std::nullopt;
  return Declarator;
}

/// The block, or other statement, that holds \p S and its labels.
static const Stmt *holderOf(const Stmt *S, const Body &B) {
  do
    S = B.parent(S);
  while (isa_and_nonnull<SwitchCase, LabelStmt>(S));
  return S;
}

static StringRef initialiserOf(QualType T, Identity Value) {
  if (T->getAs<SubstTemplateTypeParmType>())
    return Value == Identity::One ? " = 1" : " = {}";
  if (T->isBooleanType())
    return Value == Identity::One ? " = true" : " = false";
  if (Value == Identity::One)
    return " = 1";
  return T->isArithmeticType() && !T->isEnumeralType() ? " = 0" : " = {}";
}

static Rewrite initialise(const VarDecl *V, const DeclStmt *Declaration,
                          Identity Value, RewriteContext &C) {
  const Body &B = C.P.body(ownerOf(V));
  Rewrite R(C, format("initialise '{0}'", nameOf(V)));
  auto Declarator = declaratorOf(V, C.Text);
  const Stmt *Block = holderOf(Declaration, B);
  // No jump may pass an initialiser.
  if (!Declarator || llvm::any_of(B.Nodes, [&](const Stmt *S) {
        return B.within(S, Block) && precedes(Declaration, S, C.P) &&
               (isa<LabelStmt>(S) ||
                (isa<SwitchCase>(S) && holderOf(S, B) == Block));
      }))
    return R;
  R.stepForAll(V->getLocation(), ownerOf(V));
  R.insertAfter(*Declarator, initialiserOf(V->getType(), Value).str());
  return R;
}

static void setFirstValue(Probe &To, const VarDecl *V,
                          const DeclStmt *Declaration, RewriteContext &C) {
  auto Value = identityOf(V, C.P);
  if (Value == Identity::One && !V->getType()->isArithmeticType())
    return;
  Rewrite R = initialise(V, Declaration, Value.value_or(Identity::Zero), C);
  if (Value)
    R.assume(format(Value == Identity::One ? "the product '{0}' starts at one"
                                           : "the sum '{0}' starts at zero",
                    nameOf(V)));
  setRepair(To, R);
  // Rewrite::refuseUnproved() would refuse it, though a run may yet confirm it.
  if (!Value && !To.Repairs.empty())
    To.Repairs[0].ProofGaps.insert("its uses do not show its first value");
}

static Edits after(const Span &S, std::string Text) {
  return {{S.File, S.End, 0, 0, std::move(Text)}};
}

/// A later initialiser in \p Declaration may set the variable, or read it.
static bool canFillAfter(const DeclStmt *Declaration, const VarDecl *V,
                         const Program &P) {
  return isa<CompoundStmt>(holderOf(Declaration, P.body(ownerOf(V)))) &&
         !refersTo(Declaration, V);
}

static Probe fill(const VarDecl *V, const DeclStmt *Declaration,
                  RewriteContext &C) {
  Probe New{.Kind = ProbeKind::Fill, .Name = nameOf(V)};
  if (canFillAfter(Declaration, V, C.P)) {
    Rewrite Reader(C, "");
    Span Whole = Reader.statement(Declaration);
    if (Reader.refused())
      return New;
    setFills(New, [&](Pattern Choice) {
      return after(Whole, format(" regfix_fill({0}, {1});{2}", New.Name,
                                 static_cast<int>(Choice),
                                 fillMembers(Choice, V, C.P)));
    });
  } else if (auto Declarator = declaratorOf(V, C.Text);
             Declarator && V->getType()->isArithmeticType()) {
    setFills(New, [&](Pattern Choice) {
      return after(*Declarator,
                   format(" = regfix_pattern({0})", static_cast<int>(Choice)));
    });
  }
  return New;
}

/// By offset, since a member may be private. They have no repair: other files
/// may need the constructor to stay empty.
static void addMemberProbes(const VarDecl *V, const DeclStmt *Declaration,
                            ProbeList &To) {
  std::vector<UnsetMember> Members = unsetMembersOf(V, To.P);
  if (Members.empty() || To.P.referencesTo(V).empty() ||
      !canFillAfter(Declaration, V, To.P))
    return;
  Rewrite Reader(To, "");
  Span Whole = Reader.statement(Declaration);
  if (Reader.refused())
    return;
  for (const UnsetMember &Member : Members) {
    QualType T = Member.Field->getType();
    Probe New{.Kind = ProbeKind::Fill, .Name = nameOf(V) + Member.Path};
    setFills(New, [&](Pattern Choice) {
      return after(
          Whole,
          format(" regfix_fill_part({0}, {1}, {2}, {3});", nameOf(V),
                 bytesOf(To.AST.getBaseElementType(V->getType()), To.AST),
                 Member.Offset, literalOf(Choice, T, To.AST)));
    });
    if (New.SmallFill == New.Changes)
      continue;
    New.Notes = {noteAt(
        Member.Field->getLocation(),
        format("the constructor does not set '{0}'", nameOf(Member.Field)),
        To.P)};
    To.propose(V->getLocation(), ownerOf(V), std::move(New));
  }
}

void addFillProbes(ProbeList &To) {
  const Program &P = To.P;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    if (mayBeConstantEvaluated(F, P))
      continue;
    for (const Stmt *S : P.body(F).Nodes) {
      const auto *Declaration = dyn_cast<DeclStmt>(S);
      if (!Declaration)
        continue;
      for (const Decl *D : Declaration->decls()) {
        const auto *V = dyn_cast<VarDecl>(D);
        if (V)
          addMemberProbes(V, Declaration, To);
        if (!V || !lacksInitializer(V) || V->isCXXForRangeDecl() ||
            V->getType()->isVariablyModifiedType())
          continue;
        Probe New = fill(V, Declaration, To);
        bool IsWanted =
            startsUnset(V, P) && !P.referencesTo(V).empty() &&
            !To.AST.getBaseElementType(V->getType())->isPointerType();
        if (auto Read = unsetReadOf(V, P))
          New.Notes = {noteAt(Read->At->getBeginLoc(),
                              format("'{0}' is read here", New.Name), P)};
        if (IsWanted)
          setFirstValue(New, V, Declaration, To);
        To.propose(V->getLocation(), F, std::move(New),
                   IsWanted ? ProbeList::Wanted : ProbeList::Harmless);
      }
    }
  }
}

} // namespace regfix
