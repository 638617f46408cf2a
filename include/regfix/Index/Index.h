//===- Index.h - What other stages keep of a parse ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These functions extract from the AST, as plain data, what the proofs across
// files and the check of the edited text need after the parse has ended.

#ifndef REGFIX_INDEX_INDEX_H
#define REGFIX_INDEX_INDEX_H

#include "regfix/Analysis/Program.h"
#include "regfix/View/NameTable.h"
#include "regfix/View/View.h"

namespace regfix {

FileIndex indexUses(const Program &P);
std::set<LaunchSite> indexLaunches(const Program &P);
HostCode describeHostCode(const Program &P);
/// Whether a `#pragma pack` may lay a struct out otherwise than in another
/// file.
bool mayPackStructs(const Program &P);
/// None without -rdc.
std::set<ExportedFunction> indexExportedFunctions(const Program &P);

/// Records which code this configuration has a say in.
void describeActiveCode(const Program &P, View &To);

NameTable tabulateNames(const Program &P);

/// That each #if goes as in \p Log, and that the objects which \p Findings
/// would rewrite have their sizes.
std::vector<Assertion> assertSameProgram(const Program &P,
                                         const PreprocessorLog &Log,
                                         ArrayRef<Finding> Findings);

/// Whether the project's own code asks which architecture it is compiled for.
bool dependsOnArchitecture(const Program &P, const PreprocessorLog &Log);

/// Why nvcc may take other branches than \p Log shows, for a parse that has
/// only guessed its macros; empty if there is no such reason.
std::string whyMacrosMayDiffer(const Program &P, const PreprocessorLog &Log,
                               const BuildTraits &Traits);

} // namespace regfix

#endif // REGFIX_INDEX_INDEX_H
