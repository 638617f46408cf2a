//===- Bundle.cpp - Edits that bundle parameters into a struct ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bundle.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Rewrite/Signature.h"
#include <cmath>

namespace regfix {
namespace {

class Bundler {
public:
  Bundler(const Chain &Functions, Passing How, Rewrite &R)
      : Functions(Functions), How(How), R(R), C(R.C),
        Root(Functions.front().first),
        Scope(Root->getEnclosingNamespaceContext()) {}
  void run();

private:
  void declareStruct();
  void editDeclaration(const FunctionDecl *Declared,
                       ArrayRef<unsigned> Members);
  void addSecondEntry(const FunctionDecl *F, ArrayRef<unsigned> Members);
  bool passesBundleOn(const Call &Site, ArrayRef<unsigned> Members) const;
  void editCall(const Call &Site, ArrayRef<unsigned> Members);
  void editBody(const FunctionDecl *Instance, ArrayRef<unsigned> Members);
  bool needsCast(const Expr *Argument, size_t Member);
  void collapse(ArrayRef<Span> Items, ArrayRef<unsigned> Members,
                StringRef Text);

  const Chain &Functions;
  Passing How;
  Rewrite &R;
  RewriteContext &C;
  const FunctionDecl *Root;
  const DeclContext *Scope;
  /// \c Header is the file that declares the struct.
  std::string Struct, Header, Parameter = "args";
  Strings Names, Types;
  /// Arguments that were replaced along with the parameters in them.
  std::vector<std::pair<const Expr *, const FunctionDecl *>> Replaced;
};

} // namespace

static std::string camelCase(StringRef Name) {
  std::string Result;
  for (StringRef Word : llvm::split(Name, '_'))
    if (!Word.empty())
      Result += Word.take_front().upper() + Word.drop_front().str();
  return Result;
}

/// Whether the names in \p T are known at namespace scope, ahead of \p Place.
static bool isVisibleAt(QualType T, SourceLocation Place, const Source &Text) {
  const NamedDecl *Named = nullptr;
  if (const auto *Alias = T->getAs<TypedefType>())
    Named = Alias->getDecl();
  else if (!T->getPointeeType().isNull())
    return isVisibleAt(T->getPointeeType(), Place, Text);
  else if (const TagDecl *Tag = T->getAsTagDecl())
    Named = Tag->getDefinition() ? Tag->getDefinition() : Tag;
  return !Named ||
         (Named->getDeclContext()->getRedeclContext()->isFileContext() &&
          Text.isBefore(Named->getLocation(), Place));
}

/// The struct goes ahead of the first declaration, and spells its members as
/// that one spells its parameters.
void Bundler::declareStruct() {
  const FunctionDecl *First = nullptr;
  ArrayRef<unsigned> Members;
  for (const auto &[F, Own] : Functions)
    if (const FunctionDecl *Declared = writtenAs(F)->getFirstDecl();
        !First ||
        C.Text.isBefore(Declared->getLocation(), First->getLocation())) {
      First = Declared;
      Members = Own;
    }
  Span Place = R.declaration(Scope, First);
  if (Place.File != C.Text.locate(First->getLocation()).File ||
      !C.Text.startsLine(Place.File, Place.Begin) ||
      First->getFriendObjectKind())
    return R.refuse("there is no good place to declare the struct");

  for (const FunctionDecl *F : llvm::make_first_range(Functions))
    for (const FunctionDecl *Declared : writtenAs(F)->redecls())
      if (!C.P.skipped().isCompiledWith(
              {.File = Place.File, .Offset = Place.Begin},
              C.Text.locate(Declared->getLocation())))
        return R.refuse(format("another build has '{0}', but not '{1}'",
                               nameOf(F), nameOf(First)));

  requireIncludeGuard(Place, R);
  Header = Place.File;
  std::string Lines = "struct " + Struct + " {\n";
  for (auto [Name, Index] : llvm::zip(Names, Members)) {
    const ParmVarDecl *V = First->getParamDecl(Index);
    Span Whole = parameterSpan(V, R);
    StringRef Type = C.Text.text(Whole);
    if (V->getIdentifier() && !Type.consume_back(V->getName()))
      R.refuse(format("the type of '{0}' is not spelled in front of it", Name));
    if (Type.contains("register") || Type.contains('\n') ||
        V->getOriginalType()->isArrayType() ||
        !isVisibleAt(V->getType(),
                     C.Text.sourceLocation(Place.File, Place.Begin), C.Text))
      R.refuse(format("the type of '{0}' cannot be named ahead of the function",
                      Name));
    // Other files may read the header with no more than a declaration of the
    // class.
    if (const auto *Class = V->getType()->getAsRecordDecl();
        C.P.isOwn(Class) &&
        C.Text.locate(Class->getLocation()).File != Place.File &&
        llvm::any_of(Class->redecls(), [&](const Decl *D) {
          return C.Text.locate(D->getLocation()).File == Place.File;
        }))
      R.refuse(format("the header only declares the type of '{0}'", Name));
    Types.push_back(Type.trim().str());
    Lines += format("{0}{1}{2}{3};", C.Text.indentStep(Place.File), Type,
                    V->getIdentifier() ? "" : " ", Name);
    // A comment after the parameter describes it.
    StringRef Rest = C.Text.text(Whole.File).substr(Whole.End).ltrim(" \t,");
    if (Rest.starts_with("//"))
      Lines += " " + Rest.split('\n').first.rtrim().str();
    else if (Rest.starts_with("/*") && !Rest.split("*/").first.contains('\n'))
      Lines += " " + Rest.split("*/").first.str() + "*/";
    Lines += "\n";
  }
  Lines += "};\n";
  // A host compiler rejects a member such as `const grid *grid;`.
  for (const std::string &Name : Names)
    if (mentions(llvm::join(Types, " "), Name))
      R.refuse(format("'{0}' would name both a member and a type", Name));
  // Another file may have a function of the same name, and so such a struct.
  if (C.AST.getSourceManager().isInMainFile(First->getLocation()))
    Lines = "namespace {\n" + Lines + "} // namespace\n";
  else
    R.reserveName(Struct);
  R.insertLinesBefore(Place, Lines, -8);
}

/// Puts \p Text in place of the first of the \p Members of a list, and takes
/// the others out.
void Bundler::collapse(ArrayRef<Span> Items, ArrayRef<unsigned> Members,
                       StringRef Text) {
  unsigned First = *llvm::min_element(Members);
  for (unsigned I : Members) {
    Span Cut{Items[I].File, I == First ? Items[I].Begin : Items[I - 1].End,
             Items[I].End};
    if (Cut.Begin > Cut.End || C.Text.text(Cut).contains('#') ||
        (I != First && Items[I - 1].File != Cut.File))
      return R.refuse("a macro or a preprocessor directive stands in a list");
    R.replace(Cut, I == First ? Text : "");
  }
}

void Bundler::editDeclaration(const FunctionDecl *Declared,
                              ArrayRef<unsigned> Members) {
  // Two bundles must not meet in one function, where both would be `args`.
  // Rewriting its name, each in an order of its own, makes them conflict.
  Span Name = R.span(Declared->getLocation());
  R.replace(Name, C.Text.text(Name),
            static_cast<int>(C.Text.locate(Root->getLocation()).Offset));
  std::vector<Span> Items;
  for (const ParmVarDecl *V : Declared->parameters())
    Items.push_back(llvm::is_contained(Members, V->getFunctionScopeIndex())
                        ? parameterSpan(V, R)
                        : R.span(V->DeclaratorDecl::getSourceRange()));
  for (const ParmVarDecl *V : Declared->parameters())
    if (!V->getIdentifier() &&
        !llvm::is_contained(Members, V->getFunctionScopeIndex()))
      Items[V->getFunctionScopeIndex()] = parameterSpan(V, R);
  if (!R.refused())
    collapse(Items, Members,
             format(isKernel(Declared) ? "const __grid_constant__ {0} {1}"
                    : How == Passing::ByReference ? "const {0} &{1}"
                                                  : "const {0} {1}",
                    Struct, Parameter));
}

/// Braces do not narrow.
bool Bundler::needsCast(const Expr *Argument, size_t Member) {
  const Expr *Written = Argument->IgnoreUnlessSpelledInSource();
  QualType To = Argument->getType(),
           From = Argument->IgnoreImplicit()->getType();
  if (isa<InitListExpr>(Argument->IgnoreImplicit()) ||
      isConvertedObject(Argument) ||
      (To->isRecordType() &&
       !C.AST.hasSameUnqualifiedType(To, Written->getType())))
    R.refuse("an argument is a list, or is converted to or from a struct");
  auto Value = constantValue(Argument->IgnoreImplicit(), C.AST);
  return !(
      !To->isArithmeticType() ||
      (C.AST.hasSameUnqualifiedType(To, From) &&
       !anyNode(Argument,
                [&](const Stmt *S) {
                  return isa<IntegerLiteral, FloatingLiteral>(S) &&
                         C.P.variation().ofValue(cast<Expr>(S));
                }) &&
       !anyNode(Argument,
                [&](const Stmt *S) {
                  return isa<Expr>(S) && C.P.variation().ofType(cast<Expr>(S));
                }) &&
       !C.P.variation().ofType(
           Root->getParamDecl(Functions.lookup(Root)[Member]))) ||
      (isa<IntegerLiteral>(Written) && Written->getBeginLoc().isFileID() &&
       Value &&
       llvm::isIntN(To->isIntegerType() ? C.AST.getIntWidth(To) : 16, *Value)));
}

bool Bundler::passesBundleOn(const Call &Site,
                             ArrayRef<unsigned> Members) const {
  const std::vector<unsigned> *Held = membersIn(Functions, Site.Caller);
  return Held && llvm::all_of(llvm::zip(Members, *Held), [&](auto Pair) {
           return forwards(Site.arguments()[std::get<0>(Pair)], Site.Caller,
                           std::get<1>(Pair));
         });
}

/// Only the calls that have the struct at hand go to the new entry.
void Bundler::addSecondEntry(const FunctionDecl *F,
                             ArrayRef<unsigned> Members) {
  std::string NewName = R.freshName(nameOf(F) + "_bundled");
  R.reserveName(NewName);
  Span Whole = R.declaration(Scope, F), Name = R.span(F->getLocation());
  Source::Word End = C.Text.wordAt(Whole.File, Whole.End);
  if (Whole.File != Header || F->getLocation().isMacroID() ||
      End.Kind != tok::semi || C.Text.text(Whole).contains('#') ||
      C.Text.words(Whole).back().Kind != tok::r_paren ||
      C.Text.text({Whole.File, Whole.Begin, Name.Begin}).contains(','))
    return R.refuse(
        format("the declaration of '{0}' cannot be repeated beside the struct",
               nameOf(F)));
  Strings Parameters;
  for (const ParmVarDecl *V : F->parameters())
    if (unsigned Index = V->getFunctionScopeIndex();
        Index == *llvm::min_element(Members))
      Parameters.push_back(format("const {0} &{1}", Struct, Parameter));
    else if (!llvm::is_contained(Members, Index))
      Parameters.push_back(C.Text.text(parameterSpan(V, R)).str());
  R.replace(Whole, format("{0};\n{1}{2}{3}({4})", C.Text.text(Whole),
                          C.Text.indentation(Whole.File, Whole.Begin),
                          C.Text.text({Whole.File, Whole.Begin, Name.Begin}),
                          NewName, llvm::join(Parameters, ", ")));
  R.addBundledEntry(
      {usrOf(F, C.P), nameOf(F), NewName, Struct, Header, Names, Members});
  for (const Call &Site : C.P.callsTo(F)) {
    if (R.refused() || !passesBundleOn(Site, Members))
      continue;
    R.replace(R.span(cast<CallExpr>(Site.E)
                         ->getCallee()
                         ->IgnoreParenImpCasts()
                         ->getEndLoc()),
              NewName);
    editCall(Site, Members);
  }
}

void Bundler::editCall(const Call &Site, ArrayRef<unsigned> Members) {
  ArrayRef<const Expr *> Arguments = Site.arguments();
  R.claim(Site.Caller);
  R.span(cast<CallExpr>(Site.E)->getRParenLoc());
  if (!canReorder(Arguments, C.P))
    R.refuse(
        format("on line {0}, one argument writes what another reads or writes",
               C.Text.locate(Site.E->getExprLoc()).Line));
  std::vector<Span> Items;
  for (const Expr *Argument : Arguments)
    if (!isa<CXXDefaultArgExpr>(Argument))
      Items.push_back(R.span(Argument));
  if (R.refused())
    return;

  const std::vector<unsigned> *Held = membersIn(Functions, Site.Caller);
  auto MarkReplaced = [&] {
    for (unsigned I : Members)
      Replaced.emplace_back(Arguments[I], Site.Caller);
  };
  if (passesBundleOn(Site, Members)) {
    MarkReplaced();
    return collapse(Items, Members, Parameter);
  }

  // Built in the call, each argument still runs once, and only if it is
  // reached.
  std::string Name = Struct;
  for (const DeclContext *Outer = Scope;
       isa<NamespaceDecl>(Outer) &&
       !(Site.Caller && Outer->Encloses(Site.Caller));
       Outer = Outer->getParent()->getRedeclContext())
    if (const auto *Space = cast<NamespaceDecl>(Outer);
        !Space->isAnonymousNamespace())
      Name.insert(0, nameOf(Space) + "::");
  bool InOrder =
      llvm::all_of(llvm::enumerate(Members), [&](const auto &Member) {
        return Member.value() == Members.front() + Member.index();
      });
  Strings Values;
  for (auto [Member, I] : llvm::enumerate(Members)) {
    // The cast follows a later change to the member's type.
    std::string Cast = needsCast(Arguments[I], Member)
                           ? format("static_cast<decltype({0}::{1})>(", Name,
                                    Names[Member])
                           : "",
                Close = Cast.empty() ? "" : ")";
    Values.push_back(Cast + C.Text.text(Items[I]).str() + Close);
    if (InOrder && (Member == 0 || !Cast.empty()))
      R.insertBefore(Items[I], (Member == 0 ? Name + "{" : "") + Cast, -7);
    if (InOrder && (Member + 1 == Members.size() || !Cast.empty()))
      R.insertAfter(Items[I], Close + (Member + 1 == Members.size() ? "}" : ""),
                    7);
  }
  if (InOrder)
    return;
  // Text that moves takes along the edits to the caller's own parameters.
  for (auto [Value, I] : llvm::zip(Values, Members)) {
    for (auto [MemberName, Index] :
         llvm::zip(Names, Held ? *Held : std::vector<unsigned>())) {
      if (forwards(Arguments[I], Site.Caller, Index) &&
          Value == nameOf(Site.Caller->getParamDecl(Index))) {
        Value = Parameter + "." + MemberName;
        Replaced.emplace_back(Arguments[I], Site.Caller);
      }
    }
  }
  collapse(Items, Members, Name + "{" + llvm::join(Values, ", ") + "}");
}

/// The struct stands where its first member stood, and is laid out as in C.
static std::vector<ArgumentPiece> bundledArguments(const FunctionDecl *Kernel,
                                                   ArrayRef<unsigned> Members) {
  const ASTContext &AST = Kernel->getASTContext();
  auto TypeOf = [&](unsigned I) { return Kernel->getParamDecl(I)->getType(); };
  std::vector<ArgumentPiece> Pieces;
  for (unsigned I = 0, Parameter = 0; I < Kernel->getNumParams(); ++I) {
    if (!llvm::is_contained(Members, I)) {
      Pieces.push_back({Parameter++, 0, bytesOf(TypeOf(I), AST), "", I});
    } else if (I == *llvm::min_element(Members)) {
      unsigned Offset = 0;
      for (unsigned Member : Members) {
        Offset = llvm::alignTo(
            Offset, AST.getTypeAlignInChars(TypeOf(Member)).getAsAlign());
        Pieces.push_back(
            {Parameter, Offset, bytesOf(TypeOf(Member), AST), "", Member});
        Offset += Pieces.back().Bytes;
      }
      ++Parameter;
    }
  }
  return Pieces;
}

void Bundler::editBody(const FunctionDecl *Instance,
                       ArrayRef<unsigned> Members) {
  R.claim(Instance);
  if (isKernel(Instance))
    R.mapArguments(Instance, bundledArguments(Instance, Members));
  for (auto [Name, Index] : llvm::zip(Names, Members))
    for (const Reference &Ref : C.P.referencesTo(Instance->getParamDecl(Index)))
      if (llvm::none_of(Replaced, [&](auto Argument) {
            return Argument.second == Ref.In &&
                   C.P.body(Ref.In).within(Ref.E, Argument.first);
          }))
        R.replace(R.span(Ref.E->getLocation()), Parameter + "." + Name);
}

void Bundler::run() {
  // Overloads that are bundled differ in their number of parameters.
  R.guard("a call with the old arguments fails to build");
  Struct = R.freshName(
      camelCase(nameOf(Root)) +
      (isOverloaded(Root) ? std::to_string(Root->getNumParams()) : "") +
      "Args");
  for (unsigned Index : Functions.front().second)
    Names.push_back(nameOf(Root->getParamDecl(Index)));
  for (unsigned Number = 2;
       llvm::any_of(Functions,
                    [&](const auto &Entry) {
                      return R.freshName(Parameter, Entry.first) != Parameter;
                    });
       ++Number)
    Parameter = format("args{0}", Number);

  declareStruct();
  for (const auto &[F, Members] : Functions) {
    if (!F->hasBody()) {
      addSecondEntry(F, Members);
      continue;
    }
    std::vector<Call> Calls = allCallsTo(F, C.P);
    if (isKernel(F) && Calls.empty())
      R.refuse(format("no launch of '{0}' is in sight", nameOf(F)));
    for (const FunctionDecl *Declared : writtenAs(F)->redecls())
      editDeclaration(Declared, Members);
    for (const Call &Site : Calls)
      if (!R.refused())
        editCall(Site, Members);
  }
  for (const auto &[F, Members] : Functions)
    for (const FunctionDecl *Instance : C.P.instantiations(F))
      editBody(Instance, Members);
}

void bundle(const Chain &Functions, Passing How, Rewrite &R) {
  Bundler(Functions, How, R).run();
}

} // namespace regfix
