//===- Hazards.cpp - Code whose behaviour is undefined --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Hazards/Hazards.h"
#include "clang/AST/Attr.h"

namespace regfix {

/// Clang takes every constexpr function for a device function.
static bool isOnlyConstexpr(const FunctionDecl *F, const Program &P) {
  return F->hasAttr<CUDADeviceAttr>() && !isMarkedForDevice(F) &&
         F->isConstexpr() && kernelsRunning(F, P).empty();
}

/// Whether this is the host's side, as editors parse it, and the device may see
/// other statements or sizes.
static bool differsOnDevice(const Hazard &H, const Program &P) {
  if (P.context().getLangOpts().CUDAIsDevice)
    return false;
  Span Function = P.extentOf(H.In);
  return (H.Variable && P.variation().ofType(H.Variable)) ||
         llvm::any_of(P.skipped().regionsIn(Function),
                      std::mem_fn(&SkippedCode::Region::IsOtherSide));
}

Hazards findHazards(const Program &P) {
  Hazards Found;
  for (auto *Find : {findUnsetLocals, findOverruns, findMisalignedCasts,
                     findDanglingAddresses, findMissingWarpBarriers,
                     findUnorderedCarries, findDroppedCalls})
    Find(P, Found);
  llvm::erase_if(Found, [&](const Hazard &H) {
    return isOnlyConstexpr(H.In, P) || differsOnDevice(H, P);
  });
  return Found;
}

void noteCalls(ArrayRef<Call> Calls, Hazard &To, const Program &P) {
  for (const Call &C : Calls)
    To.Notes.push_back(noteAt(C.E->getExprLoc(),
                              format("when '{0}' is {1} here", nameOf(C.Callee),
                                     C.launch() ? "launched" : "called"),
                              P));
}

/// Whether \p Found is about the variable of \p Cause, or has a fix that edits
/// a line that names it.
static bool touches(const Finding &Found, const Hazard &Cause,
                    const Program &P) {
  Source &Text = P.source();
  std::vector<Location> Places = {Text.locate(Cause.Where)};
  if (Cause.Variable) {
    Places.push_back(Text.locate(Cause.Variable->getLocation()));
    if (llvm::is_contained(Found.Subjects, Places.back()))
      return true;
    for (const Reference &Ref : P.referencesTo(Cause.Variable))
      Places.push_back(Text.locate(Ref.E->getLocation()));
  }
  return llvm::any_of(Found.Fixes, [&](const Fix &Change) {
    return llvm::any_of(Change.edits(), [&](const Edit &E) {
      return llvm::any_of(Places, [&](const Location &Place) {
        return Place.File == E.File &&
               Text.lineStart(E.File, E.Offset) <= Place.Offset &&
               Place.Offset < Text.lineEnd(E.File, E.Offset + E.Length);
      });
    });
  });
}

std::string refusalFor(const Hazard &Cause, const Finding &Found,
                       const Program &P) {
  bool SharesKernel =
      Cause.DependsOnLayout &&
      llvm::any_of(kernelsRunning(Cause.In, P), [&](const std::string &Kernel) {
        return Found.KernelSymbols.contains(Kernel);
      });
  if (Cause.IsAlwaysWrong || (!SharesKernel && !touches(Found, Cause, P)))
    return "";
  return format("{0} ({1}), so an edit may change the kernel's results",
                Cause.Message, P.source().locate(Cause.Where).brief());
}

} // namespace regfix
