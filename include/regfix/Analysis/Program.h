//===- Program.h - Functions, calls and launches --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Program holds the functions, calls and references of one translation unit.
// Every analysis starts from it, and caches its results there.

#ifndef REGFIX_ANALYSIS_PROGRAM_H
#define REGFIX_ANALYSIS_PROGRAM_H

#include "regfix/Analysis/BuildVariation.h"
#include "regfix/Dialect/Cuda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"
#include <memory>

namespace regfix {

class FlowGraph;
struct Uses;

/// A call, a construction or a kernel launch.
struct Call {
  const Expr *E = nullptr;
  /// Null in the initialiser of a global.
  const FunctionDecl *Caller = nullptr;
  const FunctionDecl *Callee = nullptr;

  /// One for each parameter, then any variadic ones; without the object.
  ArrayRef<const Expr *> arguments() const;
  const CUDAKernelCallExpr *launch() const {
    return dyn_cast<CUDAKernelCallExpr>(E);
  }
};

struct Reference {
  const DeclRefExpr *E = nullptr;
  const FunctionDecl *In = nullptr;
};

/// One function, or one instantiation. Its lambdas have bodies of their own.
struct Body {
  /// In source order, parents first.
  std::vector<const Stmt *> Nodes;
  llvm::DenseMap<const Stmt *, const Stmt *> Parents;
  std::vector<const VarDecl *> Locals;
  /// The statement of each local declaration.
  llvm::DenseMap<const Decl *, const DeclStmt *> Declarations;
  /// Its locals by their names; what is no variable stands under "".
  llvm::StringMap<std::vector<const Decl *>> ByName;
  std::vector<Call> Calls;
  /// What it may run with no call that names it: destructors, inherited
  /// constructors, allocation functions, overriders, and the functions of the
  /// right type for a call through a pointer.
  llvm::SetVector<const FunctionDecl *> ImplicitCallees;
  /// Branches of `if constexpr` that this instantiation drops.
  std::vector<SourceRange> Discarded;
  bool HasIndirectCall = false, HasLabel = false;
  /// It has a node for which unknownControlFlow() speaks.
  bool HasUnknownControlFlow = false;
  /// Clang could not parse all of it, so statements may be missing.
  bool HasErrors = false;

  const Stmt *parent(const Stmt *S) const { return Parents.lookup(S); }
  /// The parent, looking through parentheses and full-expression wrappers.
  const Stmt *user(const Stmt *S) const;
  /// Whether \p Inner is \p Outer or lies in it.
  bool within(const Stmt *Inner, const Stmt *Outer) const;
  /// Whether \p E is a statement of its own, so that its value is dropped.
  bool isStatement(const Expr *E) const;
  /// Whether a label stands in \p Scope.
  bool hasLabelIn(const Stmt *Scope) const;
  /// How many loops stand around \p S, or are \p S.
  unsigned loopDepth(const Stmt *S) const;
};

using FunctionSet = llvm::SetVector<const FunctionDecl *>;

/// Of statements and expressions. The analyses recurse over them.
constexpr unsigned MaxNesting = 8192;

/// The call graph of a translation unit, host and device. Templates appear as
/// their instantiations, and a function as its definition where it has one.
class Program {
public:
  /// \p Errors are the places that Clang could not parse. \p HasDevicePass says
  /// that this is the host's parse, and that the device's has a say too.
  Program(ASTContext &Context, Source &Text, const PreprocessorLog &Log,
          ArrayRef<Location> Errors, bool HasDevicePass = false);

  ASTContext &context() const { return Context; }
  Source &source() const { return Text; }
  /// Whether the project, and no library, declares \p D, which may be null.
  bool isOwn(const Decl *D) const {
    return D && Text.isProjectCode(D->getLocation());
  }
  /// Where the code passes MaxNesting, if it does. Nothing else then holds.
  const Location &tooDeep() const { return TooDeep; }
  const SkippedCode &skipped() const { return Skipped; }
  BuildVariation &variation() const { return Variation; }

  /// The project's functions that can run on the device.
  ArrayRef<const FunctionDecl *> deviceFunctions() const { return Device; }
  /// All of the project's functions.
  ArrayRef<const FunctionDecl *> functions() const { return Own; }
  /// Its function templates as they are written, instantiated or not.
  ArrayRef<const FunctionDecl *> templates() const { return Templates; }
  /// Those too of libraries that they reach.
  ArrayRef<const FunctionDecl *> scannedFunctions() const { return Scanned; }
  /// The project's variables at namespace scope.
  ArrayRef<const VarDecl *> globals() const { return Globals; }

  /// The mangled name of \p F in device code.
  const std::string &symbolOf(const FunctionDecl *F) const;

  const Body &body(const FunctionDecl *F) const;
  ArrayRef<Call> callsTo(const FunctionDecl *F) const;
  ArrayRef<Reference> referencesTo(const ValueDecl *D) const;
  /// The functions written in the same place as \p F, itself included.
  ArrayRef<const FunctionDecl *> instantiations(const FunctionDecl *F) const;

  /// \p F and all that it calls; launches are not calls here.
  const FunctionSet &reachableFrom(const FunctionDecl *F) const;
  /// \p F and all that call it, up to the kernels.
  FunctionSet reaching(const FunctionDecl *F) const;
  bool isRecursive(const FunctionDecl *F) const;
  /// Whether \p F can run other than through the calls in callsTo().
  bool hasHiddenCallers(const FunctionDecl *F) const;
  /// Whether the host sets how much dynamic shared memory \p Kernel may get.
  bool hasSharedLimit(const FunctionDecl *Kernel) const;

  /// A place where \p Name is spelled but that the AST does not show: skipped
  /// code, an unused macro argument or template, a type, a parse error.
  std::optional<Location> unseenUse(StringRef Name,
                                    const FunctionDecl *Within = nullptr,
                                    PlaceTest Harmless = {}) const;
  /// The same for a call of \p F, which need not spell a name: an operator or a
  /// constructor may be used wherever an object of its class is named.
  std::optional<Location> unseenCall(const FunctionDecl *F) const;
  /// Skipped code that may instantiate the template \p F with other arguments.
  Location unseenInstantiation(const FunctionDecl *F) const;
  /// The text of \p F, or of its template.
  Span extentOf(const FunctionDecl *F) const;
  /// The first branch of an #if or an `if constexpr` in \p F that another build
  /// takes, or the place where that build has another function of this name.
  Location firstSkippedIn(const FunctionDecl *F) const;
  /// The same branches, in the part \p Within of \p F.
  Location firstSkippedIn(const FunctionDecl *F, const Span &Within) const;
  /// Whether every build that compiles \p User compiles \p Needed too.
  bool isCompiledWith(SourceLocation Needed, SourceLocation User) const {
    return Skipped.isCompiledWith(Text.locate(Needed), Text.locate(User));
  }
  /// The template or inline function whose body has \p Place, if nothing uses
  /// it. It may be a library's.
  const FunctionDecl *unusedFunctionAt(const Location &Place) const;
  /// The text around each parse error, in which the AST may lack anything.
  std::vector<Span> unparsed() const;
  /// Whether \p Place is in a branch of `if constexpr` that \p F discards.
  bool discards(const FunctionDecl *F, const Location &Place) const;

private:
  friend class ProgramBuilder;
  friend class FlowGraph;
  friend const Uses &usesOf(const VarDecl *V, const Program &P);
  friend bool unrollingMayRound(const ForStmt *, const FunctionDecl *,
                                const Program &, bool);

  std::optional<Location> unseenObjectOf(const CXXRecordDecl *Class) const;

  ASTContext &Context;
  Source &Text;
  std::vector<Location> Errors;
  Location TooDeep;
  SkippedCode Skipped;
  mutable BuildVariation Variation;
  std::vector<const FunctionDecl *> Scanned, Own, Device, Templates;
  /// Every variable, member and alias that the project declares.
  std::vector<const NamedDecl *> Declared;
  std::vector<const VarDecl *> Globals;
  llvm::DenseMap<const FunctionDecl *, std::unique_ptr<Body>> Bodies;
  llvm::DenseMap<const FunctionDecl *, std::vector<Call>> Callers;
  llvm::DenseMap<const FunctionDecl *, std::vector<const FunctionDecl *>>
      ImplicitCallers;
  llvm::DenseMap<const Decl *, std::vector<Reference>> References;
  llvm::DenseMap<SourceLocation, std::vector<const FunctionDecl *>> Siblings;
  /// The names that the AST accounts for, by file and offset.
  llvm::StringMap<llvm::DenseSet<unsigned>> Seen;
  mutable std::map<const FunctionDecl *, FunctionSet> Reachable;
  mutable std::map<const FunctionDecl *, std::string> Symbols;
  mutable std::map<const CXXRecordDecl *, std::optional<Location>>
      UnseenObjects;
  mutable std::map<const VarDecl *, std::shared_ptr<Uses>> KnownUses;
  mutable std::map<const ForStmt *, bool> RoundsWhenUnrolled;
  /// The pruned and the unpruned one.
  mutable std::map<const FunctionDecl *, std::shared_ptr<FlowGraph>> Graphs[2];
};

/// The declaration that stands for \p F in a Program.
const FunctionDecl *representative(const FunctionDecl *F);
/// The function as it is written: for an instantiation, its template.
const FunctionDecl *writtenAs(const FunctionDecl *F);
/// The function that declares \p V; null for a global.
const FunctionDecl *ownerOf(const VarDecl *V);
std::string nameOf(const NamedDecl *D);

/// The class whose objects select \p F, if it is an operator or a special
/// member.
const CXXRecordDecl *selectingClass(const FunctionDecl *F);
/// The name of \p F if it is a library's free function in the global or a `std`
/// namespace, and so does what that name is known for; else empty.
StringRef libraryName(const FunctionDecl *F, const Program &P);
/// The same for the callee, if \p S is a call. It may be null.
StringRef libraryCallee(const Stmt *S, const Program &P);
/// Whether \p S is a virtual call, or one through a pointer.
bool isIndirectCall(const Stmt *S);

/// The same in every file that declares \p D. An instantiation has that of its
/// template.
std::string usrOf(const NamedDecl *D, const Program &P);

/// Where the index and the name table take \p D to be declared.
Location placeOfDeclaration(const NamedDecl *D, Source &Text);

/// The symbols of the kernels that can run \p F.
std::set<std::string> kernelsRunning(const FunctionDecl *F, const Program &P);

/// The parameters and the variables with automatic storage of \p F.
std::vector<const VarDecl *> automaticVariables(const FunctionDecl *F,
                                                const Program &P);

/// The __shared__ variables of the project.
std::vector<const VarDecl *> sharedVariables(const Program &P);

/// What the declaration of \p V promises.
unsigned alignmentOf(const VarDecl *V);

/// The statement that declares \p V; null for a parameter.
const DeclStmt *declarationOf(const VarDecl *V, const Program &P);
/// Whether \p C is the only use of its callee, and main() makes it at most
/// once.
bool isOnlyCallInMain(const Call &C, const Program &P);

/// The variable that \p E names, through parentheses and implicit casts.
const VarDecl *namedVariable(const Expr *E);
/// Whether \p S reads the value of an lvalue. This and the next two take null.
bool isLoad(const Stmt *S);
/// \p S, if it is `a = b` with the built-in operator.
const BinaryOperator *asAssignment(const Stmt *S);
/// The operand of \p S, if that applies the built-in operator \p Op; else null.
const Expr *operandOf(UnaryOperatorKind Op, const Stmt *S);

/// Whether \p Predicate holds for \p S or for anything in it.
bool anyNode(const Stmt *S, llvm::function_ref<bool(const Stmt *)> Predicate);
/// Whether \p Predicate holds for a variable that \p S names.
bool anyVariable(const Stmt *S,
                 llvm::function_ref<bool(const VarDecl *)> Predicate);
bool refersTo(const Stmt *S, const VarDecl *V);
/// Whether both exist and are spelled alike.
bool haveSameText(const Expr *A, const Expr *B, const Program &P);
/// Whether both apply the same operations and casts to the same operands.
/// Unlike their texts, this tells the parts of a macro's expansion apart.
bool haveSameTree(const Expr *A, const Expr *B, const Program &P);
/// The body of a loop; null for other statements.
const Stmt *loopBody(const Stmt *S);
/// How Protocol/LaunchRule.h names \p T; empty unless that is a number.
std::string ruleTypeOf(QualType T, const ASTContext &Context);

/// The size of \p T; 0 when it has none.
unsigned bytesOf(QualType T, const ASTContext &Context);

} // namespace regfix

#endif // REGFIX_ANALYSIS_PROGRAM_H
