//===- CrossFileEdits.h - The parts of a fix that lie in other files ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A check sees one file. These functions add the edits that depend on the
// others.

#ifndef REGFIX_LIB_PROJECT_CROSSFILEEDITS_H
#define REGFIX_LIB_PROJECT_CROSSFILEEDITS_H

#include "regfix/Project/AnalyseFile.h"

namespace regfix {

/// Completes each fix of \p Analysed that needs it, or drops it with the
/// reason.
void completeAcrossFiles(FileAnalysis &Analysed, Unit &U, Project &Files,
                         const Patch &Sources);

/// Lets the launches in all files choose the fast kernels of a fix.
class Router {
public:
  Router(Unit &Origin, Project &Files, const Patch &Sources)
      : Origin(Origin), Files(Files), Sources(Sources) {}
  Error complete(Fix &Change);

private:
  /// What all configurations of a unit have together.
  struct Summary {
    std::set<LaunchSite> Launches;
    /// By USR, the file that holds each definition.
    llvm::StringMap<std::string> DefinedIn;
    /// The USRs that are used other than in a launch.
    std::set<std::string> Referenced;
    bool HasWaitingKernel = false;
  };

  const Summary &summaryOf(Unit &U);
  bool getsFastKernel(const LaunchSite &Site, Unit &Caller,
                      const FastKernel &Fast);
  std::vector<LaunchSite> launchesOf(const FastKernel &Fast);
  Error route(const FastKernel &Fast, Edits &To, Fix &Change);

  Unit &Origin;
  Project &Files;
  const Patch &Sources;
  std::map<const Unit *, Summary> Known;
};

/// Adds the definitions of the bundled entries of \p Change.
Error defineBundledEntries(Fix &Change, Project &Files, const Patch &Sources);

} // namespace regfix

#endif // REGFIX_LIB_PROJECT_CROSSFILEEDITS_H
