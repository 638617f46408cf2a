//===- Program.cpp - Functions, calls and launches ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Program.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/ADT/StringSwitch.h"

namespace regfix {

ArrayRef<const Expr *> Call::arguments() const {
  if (const auto *New = dyn_cast<CXXConstructExpr>(E))
    return {New->getArgs(), New->getNumArgs()};
  const auto *C = cast<CallExpr>(E);
  bool HasObject = isa<CXXOperatorCallExpr>(C) && isa<CXXMethodDecl>(Callee);
  return ArrayRef(C->getArgs(), C->getNumArgs()).drop_front(HasObject);
}

const Stmt *Body::user(const Stmt *S) const {
  do
    S = parent(S);
  while (isa_and_nonnull<ParenExpr, FullExpr>(S));
  return S;
}

bool Body::within(const Stmt *Inner, const Stmt *Outer) const {
  while (Inner && Inner != Outer)
    Inner = parent(Inner);
  return Inner != nullptr;
}

bool Body::isStatement(const Expr *E) const {
  const Stmt *User = user(E);
  if (!User || isa_and_nonnull<StmtExpr>(parent(User)))
    return false;
  if (const auto *If = dyn_cast<IfStmt>(User))
    return within(E, If->getThen()) || within(E, If->getElse());
  if (const auto *Case = dyn_cast<SwitchCase>(User))
    return within(E, Case->getSubStmt());
  return isa<CompoundStmt, LabelStmt>(User) || within(E, loopBody(User));
}

bool Body::hasLabelIn(const Stmt *Scope) const {
  return HasLabel && anyNode(Scope, llvm::IsaPred<LabelStmt>);
}

unsigned Body::loopDepth(const Stmt *S) const {
  return S ? (loopBody(S) != nullptr) + loopDepth(parent(S)) : 0;
}

const std::string &Program::symbolOf(const FunctionDecl *F) const {
  auto [Known, IsNew] = Symbols.try_emplace(F);
  if (!IsNew)
    return Known->second;
  std::unique_ptr<MangleContext> Mangler(Context.createMangleContext());
  llvm::raw_string_ostream Out(Known->second);
  if (F->isInvalidDecl() || !Mangler->shouldMangleDeclName(F))
    Out << nameOf(F);
  else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
    Mangler->mangleName(GlobalDecl(Constructor, Ctor_Complete), Out);
  else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(F))
    Mangler->mangleName(GlobalDecl(Destructor, Dtor_Complete), Out);
  else
    Mangler->mangleName(isKernel(F) ? GlobalDecl(F, KernelReferenceKind::Kernel)
                                    : GlobalDecl(F),
                        Out);
  return Known->second;
}

const Body &Program::body(const FunctionDecl *F) const {
  static const Body Unknown = [] {
    Body Empty;
    Empty.HasErrors = true;
    return Empty;
  }();
  auto Found = Bodies.find(F);
  return Found == Bodies.end() ? Unknown : *Found->second;
}

template <typename Map, typename Key>
static ArrayRef<typename Map::mapped_type::value_type> listIn(const Map &M,
                                                              Key K) {
  auto Found = M.find(K);
  if (Found == M.end())
    return {};
  return Found->second;
}

ArrayRef<Call> Program::callsTo(const FunctionDecl *F) const {
  return listIn(Callers, representative(F));
}

ArrayRef<Reference> Program::referencesTo(const ValueDecl *D) const {
  return listIn(References, D->getCanonicalDecl());
}

ArrayRef<const FunctionDecl *>
Program::instantiations(const FunctionDecl *F) const {
  return listIn(Siblings, writtenAs(F)->getLocation());
}

const FunctionSet &Program::reachableFrom(const FunctionDecl *F) const {
  FunctionSet &Found = Reachable[F];
  if (Found.insert(F))
    for (size_t I = 0; I < Found.size(); ++I) {
      const Body &B = body(Found[I]);
      for (const Call &C : B.Calls)
        if (!C.launch())
          Found.insert(C.Callee);
      Found.insert_range(B.ImplicitCallees);
    }
  return Found;
}

FunctionSet Program::reaching(const FunctionDecl *F) const {
  FunctionSet Found;
  Found.insert(F);
  for (size_t I = 0; I < Found.size(); ++I) {
    for (const Call &C : callsTo(Found[I]))
      if (!C.launch() && C.Caller && runsOnDevice(C.Caller))
        Found.insert(C.Caller);
    for (const FunctionDecl *Caller : listIn(ImplicitCallers, Found[I]))
      if (Caller && runsOnDevice(Caller))
        Found.insert(Caller);
  }
  return Found;
}

bool Program::isRecursive(const FunctionDecl *F) const {
  auto IsReached = [&](const FunctionDecl *Caller) {
    return reachableFrom(F).contains(Caller);
  };
  return llvm::any_of(listIn(ImplicitCallers, F), IsReached) ||
         llvm::any_of(callsTo(F), [&](const Call &C) {
           return !C.launch() && IsReached(C.Caller);
         });
}

namespace {
/// What the runtime can be told of a kernel without a launch.
enum class KernelSetting : uint8_t { None, CachePreference, SharedLimit };
} // namespace

static KernelSetting settingMadeWith(const Reference &Ref, const Program &P) {
  const Body &B = P.body(Ref.In);
  const Stmt *User = B.user(Ref.E);
  while (isa_and_nonnull<CastExpr, UnaryOperator>(User))
    User = B.user(User);
  const auto *Site = dyn_cast_or_null<CallExpr>(User);
  const FunctionDecl *Callee = Site ? Site->getDirectCallee() : nullptr;
  if (!Callee || P.isOwn(Callee))
    return KernelSetting::None;
  std::string Name = nameOf(Callee);
  if (Name == "cudaFuncSetAttribute")
    if (const auto *Which =
            dyn_cast<DeclRefExpr>(Site->getArg(1)->IgnoreParenImpCasts()))
      Name = nameOf(Which->getDecl());
  return llvm::StringSwitch<KernelSetting>(Name)
      .Cases({"cudaFuncSetCacheConfig", "cudaFuncSetSharedMemConfig",
              "cudaFuncAttributePreferredSharedMemoryCarveout"},
             KernelSetting::CachePreference)
      .Case("cudaFuncAttributeMaxDynamicSharedMemorySize",
            KernelSetting::SharedLimit)
      .Default(KernelSetting::None);
}

bool Program::hasSharedLimit(const FunctionDecl *Kernel) const {
  return llvm::any_of(referencesTo(Kernel), [&](const Reference &Ref) {
    return settingMadeWith(Ref, *this) == KernelSetting::SharedLimit;
  });
}

static bool isUsedConversion(const Decl *Member) {
  const auto *Template = dyn_cast<FunctionTemplateDecl>(Member);
  return isa_and_nonnull<CXXConversionDecl>(Member->getAsFunction()) &&
         (Template ? !Template->specializations().empty()
                   : Member->isReferenced());
}

bool Program::hasHiddenCallers(const FunctionDecl *F) const {
  if (ImplicitCallers.contains(F))
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    if (Method->isVirtual() || isa<CXXDestructorDecl>(Method) ||
        (isLambdaCallOperator(Method) &&
         llvm::any_of(Method->getParent()->decls(), isUsedConversion)))
      return true;
  return llvm::any_of(referencesTo(F), [&](const Reference &Ref) {
    const Body &B = body(Ref.In);
    const auto *C = dyn_cast_or_null<CallExpr>(B.user(B.user(Ref.E)));
    return (!C || C->getCallee()->IgnoreParenImpCasts() != Ref.E) &&
           settingMadeWith(Ref, *this) == KernelSetting::None;
  });
}

/// Whether \p Place is the name in `template void name<4>(int);`, which neither
/// calls it nor takes its address.
static bool isExplicitInstantiation(const Location &Place, Source &Text) {
  StringRef Later;
  int Angles = 0;
  for (const Source::Word &W :
       llvm::reverse(Text.words({Place.File, 0, Place.Offset}))) {
    if (W.Text == "template")
      return Angles == 0 && !Later.empty() && Later != "<";
    if (!llvm::is_contained({tok::raw_identifier, tok::coloncolon, tok::star,
                             tok::amp, tok::less, tok::greater},
                            W.Kind))
      break;
    Angles += (W.Kind == tok::less) - (W.Kind == tok::greater);
    Later = W.Text;
  }
  return false;
}

std::optional<Location> Program::unseenUse(StringRef Name,
                                           const FunctionDecl *Within,
                                           PlaceTest Harmless) const {
  Span Scope = Within ? extentOf(Within) : Span();
  for (const Location &Place :
       Within ? Text.spellingsOf(Name, Scope) : Text.spellingsOf(Name))
    if (auto InFile = Seen.find(Place.File);
        (InFile == Seen.end() || !InFile->second.contains(Place.Offset)) &&
        !Skipped.isDead(Place) && !(Harmless && Harmless(Place)) &&
        (Within || !isExplicitInstantiation(Place, Text)))
      return Place;
  // A macro that the AST shows in one use can have another in skipped code.
  if (Location Place =
          Skipped.naming(Name, Within ? &Scope : nullptr, Harmless))
    return Place;
  return std::nullopt;
}

/// Whether an object of \p Class can be had from a \p T.
static bool leadsTo(QualType T, const CXXRecordDecl *Class) {
  const Type *Core = T.getNonReferenceType().getTypePtr();
  while (Core->getPointeeOrArrayElementType() != Core)
    Core = Core->getPointeeOrArrayElementType();
  const auto *Own = Core->getAsCXXRecordDecl();
  return Own && (declaresSameEntity(Own, Class) ||
                 (Own->hasDefinition() && Own->isDerivedFrom(Class)));
}

std::optional<Location> Program::unseenCall(const FunctionDecl *F) const {
  if (F->getIdentifier())
    return unseenUse(nameOf(F));
  const CXXRecordDecl *Class = selectingClass(F);
  if (!Class)
    return std::nullopt;
  auto [Known, IsNew] = UnseenObjects.try_emplace(Class);
  if (IsNew)
    Known->second = unseenObjectOf(Class);
  return Known->second;
}

std::optional<Location>
Program::unseenObjectOf(const CXXRecordDecl *Class) const {
  std::vector<Span> Unparsed = unparsed();
  for (const FunctionDecl *F : Own)
    for (SourceRange Branch : body(F).Discarded)
      Unparsed.push_back(Text.extent(Branch));
  if (Skipped.regions().empty() && Unparsed.empty())
    return std::nullopt;
  auto Naming = [&](StringRef Name, const Span *Within = nullptr) {
    for (const Span &Broken : Unparsed)
      if (!Within || Within->contains(Broken.File, Broken.Begin))
        for (const Location &Place : Text.spellingsOf(Name, Broken))
          return Place;
    return Skipped.naming(Name, Within);
  };
  if (Location Place = Naming(nameOf(Class)))
    return Place;
  for (const NamedDecl *D : Declared) {
    const auto *Alias = dyn_cast<TypedefNameDecl>(D);
    if (!D->getIdentifier() || !leadsTo(Alias ? Alias->getUnderlyingType()
                                              : cast<ValueDecl>(D)->getType(),
                                        Class))
      continue;
    const auto *Owner =
        dyn_cast_or_null<FunctionDecl>(D->getParentFunctionOrMethod());
    Span Scope = Owner ? extentOf(Owner) : Span();
    if (Location Place = Naming(D->getName(), Owner ? &Scope : nullptr))
      return Place;
  }
  for (const FunctionDecl *Other : Own) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Other);
    Location Place;
    if (Method && Method->isImplicitObjectMemberFunction() &&
        leadsTo(Method->getThisType(), Class))
      Place = body(Other).HasErrors ? Text.locate(Other->getLocation())
                                    : firstSkippedIn(Other);
    if (!Place && Other->getIdentifier() &&
        leadsTo(Other->getReturnType(), Class))
      Place = Naming(Other->getName());
    if (Place)
      return Place;
  }
  return std::nullopt;
}

Location Program::unseenInstantiation(const FunctionDecl *F) const {
  FunctionSet Templates;
  Templates.insert(F);
  for (size_t I = 0; I < Templates.size(); ++I) {
    const FunctionDecl *Next = Templates[I];
    if (!isOwn(Next) || !Next->isTemplateInstantiation())
      continue;
    if (Location Place = Next->getIdentifier() ? Skipped.naming(Next->getName())
                                               : Location())
      return Place;
    for (const Call &Site : callsTo(Next))
      Templates.insert(Site.Caller);
  }
  return {};
}

/// The function in \p Scope, as it is written, whose body has \p Loc.
static const FunctionDecl *functionAt(SourceLocation Loc,
                                      const DeclContext *Scope,
                                      const SourceManager &SM) {
  auto Has = [&](SourceRange Range) {
    CharSourceRange Text = SM.getExpansionRange(Range);
    return Range.isValid() && SM.isWrittenInSameFile(Text.getBegin(), Loc) &&
           SM.isWrittenInSameFile(Text.getEnd(), Loc) &&
           Text.getBegin() <= Loc && Loc <= Text.getEnd();
  };
  for (const Decl *D : Scope->decls()) {
    if (const auto *Template = dyn_cast<TemplateDecl>(D))
      D = Template->getTemplatedDecl();
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(D)) {
      if (F->doesThisDeclarationHaveABody() && F->getBody() &&
          Has(F->getBody()->getSourceRange()))
        return F;
    } else if (isa_and_nonnull<DeclContext>(D) && Has(D->getSourceRange())) {
      if (const FunctionDecl *Inner = functionAt(Loc, cast<DeclContext>(D), SM))
        return Inner;
    }
  }
  return nullptr;
}

/// Whether \p F is inline, and at most other such functions call it.
static bool isUnusedInline(const FunctionDecl *F, const Program &P) {
  FunctionSet Users;
  Users.insert(F);
  for (size_t I = 0; I < Users.size(); ++I) {
    const FunctionDecl *User = Users[I];
    if (!User || !User->isInlined() || isKernel(User) ||
        P.hasHiddenCallers(User) ||
        (User->isReferenced() && P.callsTo(User).empty()))
      return false;
    for (const Call &Site : P.callsTo(User))
      Users.insert(Site.Caller);
  }
  return true;
}

const FunctionDecl *Program::unusedFunctionAt(const Location &Place) const {
  SourceLocation Loc = Text.sourceLocation(Place.File, Place.Offset);
  const FunctionDecl *F =
      Loc.isValid() ? functionAt(Loc, Context.getTranslationUnitDecl(),
                                 Context.getSourceManager())
                    : nullptr;
  if (!F || F->isInvalidDecl())
    return nullptr;
  if (!F->isDependentContext())
    return isUnusedInline(F, *this) ? F : nullptr;
  // An instantiation that fails has no body, but still its callers.
  auto IsInstance = [&](const FunctionDecl *Other) {
    return Other && writtenAs(Other) == F;
  };
  return llvm::any_of(Scanned, IsInstance) ||
                 llvm::any_of(Callers.keys(), IsInstance)
             ? nullptr
             : F;
}

std::vector<Span> Program::unparsed() const {
  std::vector<Span> All;
  for (const Location &Error : Errors) {
    if (!Text.isProjectCode(Text.sourceLocation(Error.File, Error.Offset)))
      continue;
    // Clang may drop a whole declaration for one error.
    auto Around = llvm::find_if(Own, [&](const FunctionDecl *F) {
      return extentOf(F).contains(Error.File, Error.Offset);
    });
    const FunctionDecl *In =
        Around == Own.end() ? unusedFunctionAt(Error) : *Around;
    Span Broken = In ? extentOf(In) : Span{Error.File, 0, ~0U};
    if (!llvm::is_contained(All, Broken))
      All.push_back(Broken);
  }
  return All;
}

Span Program::extentOf(const FunctionDecl *F) const {
  return Text.extent(writtenAs(F)->getSourceRange());
}

Location Program::firstSkippedIn(const FunctionDecl *F,
                                 const Span &Within) const {
  for (SourceRange Branch : body(F).Discarded)
    if (Location Place = Text.locate(Branch.getBegin());
        Within.contains(Place.File, Place.Offset))
      return Place;
  for (const Call &C : body(F).Calls)
    if (const auto *Site = dyn_cast<CallExpr>(C.E);
        Site && Variation.ofCallee(Site))
      if (Location Place = Text.locate(Site->getBeginLoc());
          Within.contains(Place.File, Place.Offset))
        return Place;
  return Skipped.firstIn(Within);
}

Location Program::firstSkippedIn(const FunctionDecl *F) const {
  Location Place = firstSkippedIn(F, extentOf(F));
  return Place ? Place : Variation.otherDeclarationOf(F);
}

bool Program::discards(const FunctionDecl *F, const Location &Place) const {
  return llvm::any_of(body(F).Discarded, [&](SourceRange Branch) {
    return Text.extent(Branch).contains(Place.File, Place.Offset);
  });
}

const FunctionDecl *representative(const FunctionDecl *F) {
  const FunctionDecl *Definition = F->getDefinition();
  return Definition ? Definition : F->getCanonicalDecl();
}

const FunctionDecl *writtenAs(const FunctionDecl *F) {
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
  return Pattern ? Pattern : F;
}

const FunctionDecl *ownerOf(const VarDecl *V) {
  return dyn_cast_or_null<FunctionDecl>(V->getParentFunctionOrMethod());
}

std::string nameOf(const NamedDecl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (F && isa<CXXConstructorDecl>(F))
    return cast<CXXMethodDecl>(F)->getParent()->getNameAsString();
  return D->getNameAsString();
}

const CXXRecordDecl *selectingClass(const FunctionDecl *F) {
  if (F->getIdentifier())
    return nullptr;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    return Method->getParent();
  for (const ParmVarDecl *V : F->parameters())
    if (const auto *Class =
            V->getType().getNonReferenceType()->getAsCXXRecordDecl())
      return Class;
  return nullptr;
}

StringRef libraryName(const FunctionDecl *F, const Program &P) {
  if (!F || !F->getIdentifier() || isa<CXXMethodDecl>(F))
    return "";
  // A built-in is declared where it is first used.
  if (const FunctionDecl *Origin = representative(F);
      !Origin->isImplicit() && P.isOwn(Origin))
    return "";
  const auto *Space =
      dyn_cast<NamespaceDecl>(F->getEnclosingNamespaceContext());
  while (Space && Space->isInline())
    Space = dyn_cast<NamespaceDecl>(
        Space->getParent()->getEnclosingNamespaceContext());
  return !Space || Space->getName() == "std" ? F->getName() : "";
}

StringRef libraryCallee(const Stmt *S, const Program &P) {
  const auto *C = dyn_cast_or_null<CallExpr>(S);
  return C ? libraryName(C->getDirectCallee(), P) : "";
}

bool isIndirectCall(const Stmt *S) {
  const auto *C = dyn_cast<CallExpr>(S);
  const auto *Method =
      C ? dyn_cast_or_null<CXXMethodDecl>(C->getDirectCallee()) : nullptr;
  return C && (!C->getDirectCallee() || (Method && Method->isVirtual()));
}

static const NamedDecl *asWritten(const NamedDecl *D) {
  while (const auto *F = dyn_cast<FunctionDecl>(D)) {
    const FunctionDecl *From = F->getInstantiatedFromMemberFunction();
    if (const FunctionTemplateDecl *Template = F->getPrimaryTemplate())
      From = Template->getTemplatedDecl();
    else if (const FunctionTemplateDecl *Own =
                 F->getDescribedFunctionTemplate();
             Own && Own->getInstantiatedFromMemberTemplate())
      From = Own->getInstantiatedFromMemberTemplate()->getTemplatedDecl();
    if (!From)
      break;
    D = From;
  }
  return cast<NamedDecl>(D->getCanonicalDecl());
}

std::string usrOf(const NamedDecl *D, const Program &P) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (StringRef Name = libraryName(F, P); !Name.empty() && F->isExternC()) {
    // CUDA's headers rename functions by version and by default stream.
    Name.consume_back("_ptsz");
    Name.consume_back("_v2");
    return Name.str();
  }
  llvm::SmallString<128> Usr;
  index::generateUSRForDecl(asWritten(D), Usr);
  return Usr.str().str();
}

Location placeOfDeclaration(const NamedDecl *D, Source &Text) {
  // Kernels repeat `extern __shared__`, and an edit may change which is first.
  const auto *V = dyn_cast<VarDecl>(D);
  return Text.locate(
      (V && V->isLocalExternDecl() ? V : asWritten(D))->getLocation());
}

std::set<std::string> kernelsRunning(const FunctionDecl *F, const Program &P) {
  std::set<std::string> Names;
  for (const FunctionDecl *Caller : P.reaching(F))
    if (isKernel(Caller))
      Names.insert(P.symbolOf(Caller));
  return Names;
}

std::vector<const VarDecl *> automaticVariables(const FunctionDecl *F,
                                                const Program &P) {
  std::vector<const VarDecl *> All(F->param_begin(), F->param_end());
  llvm::append_range(All, P.body(F).Locals);
  llvm::erase_if(All, [&](const VarDecl *V) {
    return !isAutomatic(V) || V->isInvalidDecl() || V->isImplicit() ||
           !V->getIdentifier() || V->getType()->isReferenceType() ||
           bytesOf(V->getType(), P.context()) == 0;
  });
  return All;
}

std::vector<const VarDecl *> sharedVariables(const Program &P) {
  std::vector<const VarDecl *> All(P.globals().begin(), P.globals().end());
  for (const FunctionDecl *F : P.deviceFunctions())
    llvm::append_range(All, P.body(F).Locals);
  llvm::erase_if(All, [](const VarDecl *V) {
    return !V->hasAttr<CUDASharedAttr>() || V->isInvalidDecl();
  });
  return All;
}

unsigned alignmentOf(const VarDecl *V) {
  return V->getASTContext().getDeclAlign(V, /*ForAlignof=*/true).getQuantity();
}

const DeclStmt *declarationOf(const VarDecl *V, const Program &P) {
  return P.body(ownerOf(V)).Declarations.lookup(V);
}

bool isOnlyCallInMain(const Call &C, const Program &P) {
  if (!C.Caller || !C.Caller->isMain() || P.referencesTo(C.Callee).size() != 1)
    return false;
  const Body &B = P.body(C.Caller);
  for (const Stmt *S = C.E; S; S = B.parent(S)) {
    const auto *Do = dyn_cast<DoStmt>(S);
    bool Repeats = true;
    if (loopBody(S) &&
        (!Do ||
         !Do->getCond()->EvaluateAsBooleanCondition(Repeats, P.context()) ||
         Repeats))
      return false;
  }
  // Clang is not told of OpenMP, which runs a block once for each thread.
  llvm::StringSet<> Words = P.source().wordsThroughMacros(P.extentOf(C.Caller));
  return llvm::none_of(B.Nodes, llvm::IsaPred<LabelStmt>) &&
         !Words.contains("omp") && !Words.contains("_Pragma");
}

const VarDecl *namedVariable(const Expr *E) {
  const auto *Ref =
      E ? dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts()) : nullptr;
  return Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
}

bool isLoad(const Stmt *S) {
  const auto *Cast = dyn_cast_or_null<CastExpr>(S);
  return Cast && Cast->getCastKind() == CK_LValueToRValue;
}

const BinaryOperator *asAssignment(const Stmt *S) {
  const auto *Op = dyn_cast_or_null<BinaryOperator>(S);
  return Op && Op->getOpcode() == BO_Assign ? Op : nullptr;
}

const Expr *operandOf(UnaryOperatorKind Op, const Stmt *S) {
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(S);
  return Unary && Unary->getOpcode() == Op ? Unary->getSubExpr() : nullptr;
}

bool anyNode(const Stmt *S, llvm::function_ref<bool(const Stmt *)> Predicate) {
  if (!S)
    return false;
  // These run here too, though Clang does not list them as children.
  const Stmt *Unlisted = nullptr;
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
    Unlisted = Default->getExpr();
  else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
    Unlisted = Default->getExpr();
  else if (const auto *List = dyn_cast<InitListExpr>(S))
    Unlisted = List->getArrayFiller();
  return (Predicate(S) || anyNode(Unlisted, Predicate) ||
          llvm::any_of(S->children(),
                       [&](const Stmt *C) { return anyNode(C, Predicate); }));
}

bool anyVariable(const Stmt *S,
                 llvm::function_ref<bool(const VarDecl *)> Predicate) {
  return anyNode(S, [&](const Stmt *Node) {
    const VarDecl *V = namedVariable(dyn_cast<DeclRefExpr>(Node));
    return V && Predicate(V);
  });
}

bool refersTo(const Stmt *S, const VarDecl *V) {
  return anyVariable(S, [&](const VarDecl *Named) { return Named == V; });
}

bool haveSameText(const Expr *A, const Expr *B, const Program &P) {
  Source &Text = P.source();
  return A && B &&
         Text.text(Text.extent(A->getSourceRange())) ==
             Text.text(Text.extent(B->getSourceRange()));
}

bool haveSameTree(const Expr *A, const Expr *B, const Program &P) {
  llvm::FoldingSetNodeID OfA, OfB;
  A->IgnoreParens()->Profile(OfA, P.context(), /*Canonical=*/true);
  B->IgnoreParens()->Profile(OfB, P.context(), /*Canonical=*/true);
  return OfA == OfB;
}

const Stmt *loopBody(const Stmt *S) {
  if (const auto *For = dyn_cast_or_null<ForStmt>(S))
    return For->getBody();
  if (const auto *While = dyn_cast_or_null<WhileStmt>(S))
    return While->getBody();
  if (const auto *Do = dyn_cast_or_null<DoStmt>(S))
    return Do->getBody();
  const auto *Range = dyn_cast_or_null<CXXForRangeStmt>(S);
  return Range ? Range->getBody() : nullptr;
}

std::string ruleTypeOf(QualType T, const ASTContext &Context) {
  if (T.isNull() || !T->isArithmeticType())
    return "";
  unsigned Bytes = bytesOf(T, Context);
  if (T->isIntegralOrEnumerationType() && Bytes <= 8)
    return format("{0}{1}", T->isSignedIntegerOrEnumerationType() ? 'i' : 'u',
                  Bytes);
  return T->isRealFloatingType() && (Bytes == 4 || Bytes == 8)
             ? format("f{0}", Bytes)
             : "";
}

unsigned bytesOf(QualType T, const ASTContext &Context) {
  const auto *Class = T->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (T->isDependentType() || T->isIncompleteType() || T->isUndeducedType() ||
      T->containsErrors() || !T->isConstantSizeType() ||
      (Class && Class->isInvalidDecl()))
    return 0;
  return Context.getTypeSizeInChars(T).getQuantity();
}

} // namespace regfix
