//===- Rewrite.h - Builds one fix, or the reason for none -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A check describes a fix by calling a Rewrite, which collects the edits and
// their preconditions, or the first reason why the fix is not safe.

#ifndef REGFIX_REWRITE_REWRITE_H
#define REGFIX_REWRITE_REWRITE_H

#include "regfix/Analysis/Fact.h"
#include "regfix/Analysis/Uses.h"
#include "regfix/Rewrite/RewriteContext.h"
#include <source_location>

namespace regfix {

/// The order in which fixes for the same bytes are tried: first those that
/// cost nothing, last those that trade something away.
enum Rank : uint8_t {
  RankFree = 0,
  RankUnroll = 10,
  RankShortSelect = 20,
  RankShared = 30,
  RankLongSelect = 40,
  RankTrade = 50,
};

/// A function of lib/Rewrite/Helpers, which a fix adds to the user's file.
struct Helper {
  StringRef Name;
  /// Ends the guard of one overload.
  StringRef Overload;

  /// Without the guard.
  std::string code() const;
};

/// The first refusal sticks and later edits do no harm, so a check can write
/// its edits in a row and look at the outcome once.
class Rewrite {
public:
  Rewrite(RewriteContext &C, std::string Description, int Rank = RankFree,
          unsigned Needs = AllowNothing);

  /// Starts the edits that were proved for the code at \p Anchor in \p In.
  void step(SourceLocation Anchor, const FunctionDecl *In);
  /// Starts edits that were proved for all instantiations at once.
  void stepForAll(SourceLocation Anchor, const FunctionDecl *In);
  /// Marks the current step as serving the access \p E.
  void serves(const Site &Access, bool MayBeMerged = false);
  /// Takes over the steps of \p Other, or its refusal.
  void append(const Rewrite &Other);

  /// Adds \p Traits, a set of FixTrait, to the fix.
  void declare(unsigned Traits) { Result.Traits |= Traits; }

  /// Offers the fix only with \p Permissions.
  void need(unsigned Permissions) { Result.Needs |= Permissions; }

  /// Tells the user of a premise that the new code tests itself.
  void guard(std::string What) { Result.Guards.insert(std::move(What)); }
  void addFastKernel(FastKernel New) {
    Result.FastKernels.insert(std::move(New));
  }
  void addBundledEntry(BundledEntry New) {
    Result.BundledEntries.insert(std::move(New));
  }
  void capRegisters(unsigned Most) { Result.RegisterCap = Most; }
  /// Says how the launches of \p Kernel change, if that is all that the fix
  /// does.
  void changeLaunches(const FunctionDecl *Kernel, std::string Rule) {
    Result.Launches.insert({C.P.symbolOf(Kernel), std::move(Rule)});
  }
  /// Says where the new parameters of \p Kernel get their bytes from.
  void mapArguments(const FunctionDecl *Kernel,
                    std::vector<ArgumentPiece> Pieces) {
    Result.Arguments.push_back({C.P.symbolOf(Kernel), std::move(Pieces)});
  }

  /// An empty \p Reason is none. \p Site lets test/mutants switch it off.
  void refuse(std::string Reason,
              std::source_location Site = std::source_location::current());
  /// Refuses if there is a \p Cause, which it adds to \p Reason.
  void refuseFor(const Location &Cause, StringRef Reason,
                 std::source_location Site = std::source_location::current());
  /// The same two for what is merely not known. Under --allow=unproved they
  /// mark the fix and let it go on.
  void
  refuseUnproved(std::string Reason,
                 std::source_location Site = std::source_location::current());
  void refuseUnprovedFor(
      const Location &Cause, StringRef Reason,
      std::source_location Site = std::source_location::current());
  /// Whether the refusal is of that kind.
  bool isRefusedForProofGap() const { return IsRefusalAGap; }
  /// Says in the source, above the first step, that a proof is missing.
  void markIfUnproved();
  bool refused() const { return !Refusal.empty(); }
  bool empty() const { return Result.Steps.empty(); }
  std::string identity() const { return Result.identity(); }

  /// These refuse what cannot be edited.
  Span span(SourceRange Range);
  Span span(const Stmt *S);
  /// With the closing semicolon, and not in a macro's argument.
  Span statement(const Stmt *S);
  /// As extentIn(), for a declaration that gets something in front of it.
  Span declaration(const DeclContext *Scope, const Decl *D);
  std::string text(const Stmt *S) { return C.Text.text(span(S)).str(); }
  /// In parentheses, unless no operator could split it.
  std::string operand(const Expr *E);
  /// The constant \p E as it is spelled, if that means the same at \p At in
  /// \p In, so that the edit follows later changes to it; else \p Value,
  /// unless that \p Varies with the build.
  std::string constant(const Expr *E, uint64_t Value, bool Varies,
                       const FunctionDecl *In, const Stmt *At);

  void replace(const Span &S, StringRef Text, int Order = 0);
  void insertBefore(const Span &S, StringRef Text, int Order = 0);
  void insertAfter(const Span &S, StringRef Text, int Order = 0);
  /// Takes the line along where nothing else is on it.
  void remove(Span S);
  /// Puts whole lines in front of the statement \p S and its pragmas.
  void insertLinesBefore(const Span &S, StringRef Lines, int Order = 0);
  /// Puts whole lines in front of \p S, but below the comments above it.
  void insertLinesInPlace(const Span &S, StringRef Lines, int Order = 0);
  /// Puts a statement at the start of \p Body, adding braces if it has none.
  void prependTo(const Stmt *Body, StringRef Statement);
  /// Puts `#pragma unroll` above the loop at \p For, in \p In. \p Factor starts
  /// with a space.
  void unroll(const Span &For, const FunctionDecl *In, StringRef Factor = "");
  /// \p Text in place of \p S, with the line ends of its file.
  Edit makeEdit(const Span &S, StringRef Text, int Order) const;
  /// Defines \p Wanted once in the file, ahead of \p User. A guard lets several
  /// headers have it.
  void needHelper(const Helper &Wanted, const FunctionDecl *User);

  /// The value of \p Known, whose assumptions become those of the fix.
  template <typename T> T rely(const Fact<T> &Known) {
    Assumptions Assumed;
    T Value = Known.assuming(Assumed);
    require(Assumed);
    return Value;
  }
  void require(const Assumptions &Assumed);
  /// Tells the user of what the fix takes on trust.
  void assume(std::string What) { Result.Assumptions.insert(std::move(What)); }
  /// Says that the new text names \p D, which the check of the result verifies.
  void intend(const NamedDecl *D);
  /// Says that the uses of \p D go to a declaration that the fix adds.
  void supersede(const NamedDecl *D);

  /// Refuses if \p D is named in code that the AST does not show. A variable
  /// may be named where that is \p Harmless.
  void requireAllUsesSeen(const NamedDecl *D, PlaceTest Harmless = {});
  /// The same for a local, whose elements skipped code may use as \p Allowed.
  void requireUsesSeenBeyond(ElementUse Allowed, const VarDecl *V);
  /// Refuses if the address of \p V goes out of sight.
  void requireNoEscape(const VarDecl *V);
  /// Refuses if code may ask which kind of memory the local \p V is in.
  void requireAnyAddressSpace(const VarDecl *V);
  /// Refuses if Clang could not parse all of \p F.
  void requireIntact(const FunctionDecl *F);
  /// Refuses if another build may give a class in \p T other members.
  void requireSameClass(QualType T);
  /// Whether no compiler without CUDA compiles \p F.
  bool isCudaOnly(const FunctionDecl *F) const;
  void requireCudaOnly(const FunctionDecl *F);
  /// Refuses unless the calls in the AST are all calls that \p F has, in this
  /// file and, by the index, in the others.
  void requireAllCallers(const FunctionDecl *F);
  /// Has the index refuse if another file uses \p D, but for \p Harmless.
  void close(const NamedDecl *D, HarmlessUses Harmless = {});
  /// The same for the function \p Name of a C library.
  void closeLibraryFunction(StringRef Name, HarmlessUses Harmless = {});
  /// Keeps the fixes of other checks out of \p F for this round.
  void claim(const FunctionDecl *F);

  /// \p Wanted, or with a number, so that it is new in \p Scope; with no
  /// scope, in the project.
  std::string freshName(StringRef Wanted, const FunctionDecl *Scope = nullptr);

  /// An attribute for a new declaration in \p File that another build may not
  /// use; empty where all builds compile the same code.
  StringRef maybeUnused(const std::string &File) const;

  /// Has the project refuse if another file has, or gets, \p Name too.
  void reserveName(std::string Name) {
    Result.NewNames.insert(std::move(Name));
  }

  const Fix &fix() const { return Result; }
  const std::string &refusal() const { return Refusal; }
  /// For each step, the functions for which it was proved.
  ArrayRef<FunctionSet> provedIn() const { return ProvedIn; }

  RewriteContext &C;

private:
  Fix Result;
  std::vector<FunctionSet> ProvedIn;
  std::string Refusal;
  bool IsRefusalAGap = false;
};

/// The declaration in \p Scope that holds \p D, with its template header and
/// all specifiers.
Span extentIn(const DeclContext *Scope, const Decl *D, Source &Text);

/// Whether \p E is spelled as an object, and converts to a scalar only because
/// of where it stands. In a helper or a cast, it may convert in another way.
inline bool isConvertedObject(const Expr *E) {
  return !E->getType()->isRecordType() &&
         E->IgnoreUnlessSpelledInSource()->getType()->isRecordType();
}

} // namespace regfix

#endif // REGFIX_REWRITE_REWRITE_H
