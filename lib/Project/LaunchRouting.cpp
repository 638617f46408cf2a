//===- LaunchRouting.cpp - Lets launches choose a fast kernel -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CrossFileEdits.h"

using namespace llvm;

namespace regfix {

/// It takes a fix past the select chains, in the order of ranks.
constexpr int SpeculationPenalty = 15;

const Router::Summary &Router::summaryOf(Unit &U) {
  auto [Own, IsNew] = Known.try_emplace(&U);
  Summary &All = Own->second;
  if (!IsNew)
    return All;
  // The launches of a file that cannot be parsed stay with the original.
  auto Parses = expectedToOptional(Files.allViews(U, Sources));
  All.HasWaitingKernel = !Parses;
  for (View &V : std::move(Parses).value_or(Views())) {
    All.Launches.merge(V.Index.Launches);
    for (const DefinedSymbol &D : V.Index.Defined)
      All.DefinedIn[D.Usr] = D.File;
    for (const SymbolUse &Use : V.Index.Uses)
      if (!Use.IsLaunch)
        All.Referenced.insert(Use.Usr);
    All.HasWaitingKernel |= any_of(
        V.Functions, [](const FunctionInfo &F) { return F.NeedsResidentGrid; });
  }
  return All;
}

/// Whether each definition that \p Site in \p Caller may be linked to gets a
/// fast kernel. A library may compile the kernel's text once for each
/// precision, and a test may put a stub in its place.
bool Router::getsFastKernel(const LaunchSite &Site, Unit &Caller,
                            const FastKernel &Fast) {
  if (Site.Declared != Fast.Declared)
    return false;
  auto FileIn = [&](Unit &U) {
    return summaryOf(U).DefinedIn.lookup(Site.Usr);
  };
  // Only a file that sees a template can instantiate its fast kernel.
  if (Fast.IsTemplate || !FileIn(Caller).empty())
    return FileIn(Caller) == Fast.Definition;
  // The launch may be in another library, and a list that is out of sight may
  // say which kernels are exported.
  if (Fast.IsExported || Origin.Command.hasDeviceFlag(
                             "-device-entity-has-hidden-visibility=false"))
    return false;
  std::set<std::string> Definitions;
  for (Unit &U : Files.Units)
    if (Files.maySpell(U, Fast.Name) && !FileIn(U).empty())
      Definitions.insert(FileIn(U));
  return Definitions == std::set{Fast.Definition};
}

/// Those that can choose, in every file and instantiation that has their text.
std::vector<LaunchSite> Router::launchesOf(const FastKernel &Fast) {
  // A graph's node keeps the kernel that was chosen when its block changes.
  if (Files.anyMaySpell(GraphNodeSetters))
    return {};
  std::map<std::pair<std::string, unsigned>, std::vector<LaunchSite>> ByPlace;
  for (Unit &U : Files.Units) {
    auto MayLaunch = [&](const std::string &File) {
      StringRef Text = Sources.text(File);
      return mentions(Text, Fast.Name) &&
             (File != Fast.Declared.File || Text.contains("<<"));
    };
    if (U.file() == Origin.file() ||
        (U.hasKernels() && U.Closure.contains(Fast.Declared.File) &&
         any_of(U.Closure, MayLaunch)))
      for (LaunchSite Site : summaryOf(U).Launches) {
        if (!getsFastKernel(Site, U, Fast))
          Site.Choice.clear();
        ByPlace[{Site.Replaced.File, Site.Replaced.Begin}].push_back(Site);
      }
  }
  std::vector<LaunchSite> All;
  for (const std::vector<LaunchSite> &Same : make_second_range(ByPlace)) {
    LaunchSite Site = Same.front();
    auto Tested = [&](const LaunchSite &Of) {
      return Fast.Value.empty()                    ? Of.Block
             : Fast.Argument < Of.Arguments.size() ? Of.Arguments[Fast.Argument]
                                                   : "";
    };
    if (Site.Choice.empty() || Tested(Site).empty() ||
        any_of(Same, [&](const LaunchSite &Other) {
          return Tested(Other) != Tested(Site) ||
                 std::tie(Other.Block, Other.SharedBytes, Other.Choice) !=
                     std::tie(Site.Block, Site.SharedBytes, Site.Choice);
        }))
      continue;
    for (const LaunchSite &Other : Same)
      Site.LikelyThreads = std::max(Site.LikelyThreads, Other.LikelyThreads);
    All.push_back(std::move(Site));
  }
  return All;
}

static Edit withNumber(Edit Template, unsigned Number) {
  Template.Text.replace(Template.Text.find('@'), 1, std::to_string(Number));
  return Template;
}

Error Router::route(const FastKernel &Fast, Edits &To, Fix &Change) {
  std::vector<LaunchSite> Launches = launchesOf(Fast);
  if (Launches.empty() && !Fast.Value.empty())
    return fail("no launch of '{0}' in sight can choose a second kernel",
                Fast.Name);
  if (Launches.empty())
    return fail(
        "other code may launch '{0}' with any block, and no launch in "
        "sight can choose a second kernel; add __launch_bounds__ or set "
        "the option BlockSize",
        Fast.Name);
  // What the host sets for the original would not hold for the second kernel.
  // A helper in any file may set it, given the kernel's address.
  Strings Settings = {"cudaFuncAttributeRequiredClusterWidth",
                      "cudaFuncAttributeRequiredClusterHeight",
                      "cudaFuncAttributeRequiredClusterDepth",
                      "cudaFuncAttributeNonPortableClusterSizeAllowed",
                      "CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH",
                      "CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED"};
  if (Fast.SharedBytes != 0 && !Change.has(UsesSharedMemory))
    Settings.push_back("cudaFuncAttributeMaxDynamicSharedMemorySize");
  auto HasAddressTaken = [&] {
    return Fast.HasAddressTaken || any_of(Files.Units, [&](Unit &U) {
             return Files.maySpell(U, Fast.Name) &&
                    summaryOf(U).Referenced.contains(Fast.Usr);
           });
  };
  for (const Unit &U : Files.Units)
    for (const std::string &Setting : Settings)
      if (Files.maySpell(U, Setting) &&
          (Files.maySpell(U, Fast.Name) || HasAddressTaken()))
        return fail("the program may set {0} for '{1}', which a second kernel "
                    "would lack",
                    Setting, Fast.Name);
  // A program that loads the original ahead of time may have another file's
  // kernel poll while it launches this one.
  if (Files.anyMaySpell({"cudaFuncGetAttributes"}) && HasAddressTaken() &&
      any_of(Files.Units, [&](Unit &U) {
        return U.file() != Origin.file() && U.hasKernels() &&
               summaryOf(U).HasWaitingKernel;
      }))
    return fail(
        "the program may load '{0}' ahead of a kernel that waits for it",
        Fast.Name);
  // For a block size that only comes at run time, the commonest are served.
  unsigned Common = Fast.MostThreads >= 256 ? 256 : 128, Threads = Fast.Threads;
  for (const LaunchSite &Site : Launches)
    if (Fast.Threads == 0)
      Threads =
          std::max(Threads, Site.LikelyThreads ? Site.LikelyThreads : Common);
  if (Threads > Fast.MostThreads)
    return fail("it does not fit into the {2} of '{0}' with {1} threads",
                Fast.Name, Threads,
                Change.has(SpendsFastKernelRegisters) ? "registers"
                                                      : "shared memory");
  if (Fast.Value.empty())
    To.push_back(withNumber(Fast.LimitDefinition, Threads));
  if (!Fast.OriginalBounds.Text.empty()) {
    // A lower bound could rule out a launch of another build.
    if (Threads == MaxBlockSize)
      return fail("'{0}' needs its largest block", Fast.Name);
    To.push_back(withNumber(Fast.OriginalBounds, MaxBlockSize));
  }
  std::string Condition =
      Fast.Value.empty()
          ? format("at most {0} in a block", counted(Threads, "thread"))
          : format("{0} as argument {1}", Fast.Value, Fast.Argument + 1);
  for (const LaunchSite &Site : Launches) {
    std::string Test =
        Fast.Value.empty()
            ? format("({0}{1}({2})", Site.Scope, Fast.Test, Site.Block)
            : format("({0} == {1}", Site.Arguments[Fast.Argument], Fast.Value);
    if (!Site.SharedBytes.empty())
      Test += format(" && {0} {1} {2}", Site.SharedBytes,
                     Fast.SharedBytes == 0 ? "==" : "<=", Fast.SharedBytes);
    const auto &[File, Begin, End] = Site.Replaced;
    // The test may repeat only names of the text that it replaces.
    StringRef Arguments =
        Fast.Value.empty() ? "" : Sources.text(File).slice(End, Site.End);
    To.push_back({File, Begin, End - Begin + unsigned(Arguments.size()), 0,
                  Test + Site.Choice + Arguments.str()});
  }
  if (any_of(Launches, [](auto &Site) { return !Site.SharedBytes.empty(); }))
    Condition +=
        format(" and {0} B of dynamic shared memory", Fast.SharedBytes);
  // A fix that serves every launch goes ahead of one that may serve none.
  if (none_of(Launches, [](auto &Site) { return Site.LikelyThreads != 0; }) &&
      Fast.Threads == 0 && Fast.Value.empty()) {
    Change.Rank += SpeculationPenalty;
    Change.Assumptions.insert(regfix::format(
        "'{0}' is launched with such blocks, whose size is not known here",
        Fast.Name));
  }
  Change.Guards.insert(
      format("a launch with {0} takes a fast kernel; any other "
             "runs the original '{1}'",
             Condition, Fast.Name));
  return Error::success();
}

Error Router::complete(Fix &Change) {
  // An instantiation whose arrays do not fit keeps its locals.
  std::map<std::string, FastKernel> ByKernel;
  for (const FastKernel &Fast : Change.FastKernels)
    if (FastKernel &Best = ByKernel[Fast.Usr];
        Fast.MostThreads >= Best.MostThreads)
      Best = Fast;
  Step Routing;
  for (const FastKernel &Fast : make_second_range(ByKernel))
    if (Error E = route(Fast, Routing.Support, Change))
      return E;
  Change.Steps.push_back(std::move(Routing));
  return Error::success();
}

} // namespace regfix
