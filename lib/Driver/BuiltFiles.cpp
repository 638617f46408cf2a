//===- BuiltFiles.cpp - A report on what was built ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BuiltFiles.h"
#include "regfix/Binary/BuiltFile.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Parallel.h"
#include "regfix/Frame/FrameFindings.h"
#include "regfix/Report/Formats.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {
namespace {
struct NamedSymbol {
  Demangled Names;
  bool IsWanted = true;
};
} // namespace

/// The function whose parameters end \p Text, without its template's arguments.
static StringRef functionEnding(StringRef Text) {
  Text.consume_back(" const");
  int Depth = 0;
  while (!Text.empty() &&
         (Depth > 0 || Text.back() == ')' || Text.back() == '>')) {
    Depth += StringRef(")>").contains(Text.back()) -
             StringRef("(<").contains(Text.back());
    Text = Text.drop_back();
  }
  size_t Start = Text.size();
  while (Start != 0 &&
         (isIdentifierChar(Text[Start - 1]) || Text[Start - 1] == ':'))
    --Start;
  return Text.substr(Start);
}

static bool isWantedKernel(StringRef Symbol, StringRef Name,
                           const KernelFilter &Filter) {
  if (Filter.wantsSymbol(Symbol))
    return true;
  for (size_t At = Name.find("::'lambda"); At != StringRef::npos;
       At = Name.find("::'lambda", At + 1))
    if (Filter.wants({.Owner = functionEnding(Name.take_front(At)).str(),
                      .IsLambda = true}))
      return true;
  return false;
}

/// Each symbol is there once for every architecture, and demangling is slow.
static StringMap<NamedSymbol> nameSymbols(ArrayRef<BuiltFile> Files,
                                          const ProjectOptions &Options) {
  StringMap<NamedSymbol> Named;
  for (const BuiltFile &File : Files)
    for (const BuiltKernel &K : File.Kernels)
      Named[K.Symbol];
  auto All = to_vector(make_pointer_range(Named));
  forEachIndex(All.size(), Options.Jobs, [&](size_t I) {
    NamedSymbol &Own = All[I]->second;
    Own.Names = demangleSymbol(All[I]->first());
    Own.IsWanted =
        isWantedKernel(All[I]->first(), Own.Names.Name, Options.Wanted);
  });
  return Named;
}

/// A library or a build folder keeps the -rdc code that went into its link too.
static void dropUnlinkedCopies(MutableArrayRef<BuiltFile> Files) {
  std::map<std::pair<std::string, unsigned>, bool> HasLinked;
  for (bool IsLinked : {false, true})
    for (const BuiltFile &File : Files)
      for (const BuiltKernel &K : File.Kernels)
        if (K.IsLinked == IsLinked && !(IsLinked && HasLinked.empty()))
          HasLinked[{K.Symbol, architectureNumber(K.Arch)}] = IsLinked;
  for (BuiltFile &File : Files)
    erase_if(File.Kernels, [&](const BuiltKernel &K) {
      return !K.IsLinked && HasLinked[{K.Symbol, architectureNumber(K.Arch)}];
    });
}

static Outcome builtFrameOutcome(const Kernel &K, const BuiltKernel &From,
                                 bool IsError) {
  constexpr size_t MostSites = 4;
  Finding Found = frameFinding(K);
  // Its lines are all that there is to say, so the short report has them too.
  Found.Summary.clear();
  if (!K.Where)
    Found.Where = {K.Id.File};
  for (const BuiltKernel::Site &S : ArrayRef(From.Sites).take_front(MostSites))
    Found.Notes.push_back(
        {S.Where,
         regfix::format("this line has {0}{1}",
                        counted(S.Instructions, S.IsSpill ? "spill instruction"
                                                          : "instruction"),
                        S.IsSpill ? "" : " on the stack")});
  return {.Found = std::move(Found),
          .Result = Verdict::NotFixed,
          .IsError = IsError};
}

static std::string shellQuoted(StringRef Word) {
  return all_of(Word,
                [](char C) {
                  return isIdentifierChar(C) || StringRef("./-+").contains(C);
                })
             ? Word.str()
             : "'" + join(split(Word, '\''), R"('\'')") + "'";
}

static std::string adviceOnSources(const Report &R) {
  auto Largest = max_element(R.Kernels, [](auto &A, auto &B) {
    return A.Measured.Cost.Frame < B.Measured.Cost.Frame;
  });
  if (Largest == R.Kernels.end() || Largest->Measured.Cost.Frame == 0)
    return "";
  const Kernel &K = Largest->Measured;
  if (K.Where.File.ends_with(".py"))
    return "That kernel is compiled from Python, which cuda-regfix does not "
           "rewrite.";
  return regfix::format("To name the variables behind it and try fixes, run "
                        "this on the sources; --fix applies them:\n"
                        "  cuda-regfix -p BUILD_FOLDER --kernel={0}{1}",
                        shellQuoted(K.BaseName),
                        K.Where.File.ends_with(".cu")
                            ? " " + shellQuoted(displayLocation({K.Where.File}))
                            : "");
}

static void addBuiltFile(const std::string &Path, BuiltFile &File,
                         const FileSettings &Settings,
                         const StringMap<NamedSymbol> &Named, Results &To) {
  Report &R = To.Main;
  size_t Unverified = 0, WithoutSpills = 0;
  for (BuiltKernel &From : File.Kernels) {
    const NamedSymbol &Symbol = Named.at(From.Symbol);
    if (!Symbol.IsWanted)
      continue;
    Kernel &K = R.Kernels.emplace_back().Measured;
    K = {.Id = {Path, std::move(From.Symbol), From.Arch},
         .Name = Symbol.Names.Name,
         .BaseName = Symbol.Names.BaseName,
         .Where = From.Where,
         .Cost = From.Cost,
         .Unverified = From.Unverified};
    To.Built->push_back({From.Member, From.ReservedShared, From.KnowsSpills});
    Unverified += !K.Unverified.empty();
    WithoutSpills += !From.KnowsSpills;
    if (K.Cost.Frame != 0 &&
        Settings.Checks.Enabled.contains(StackFrameCheck.str()))
      R.Outcomes.push_back(builtFrameOutcome(
          K, From, Settings.AsErrors.contains(StackFrameCheck.str())));
  }
  auto Remark = [&](size_t Count, const char *Pattern, StringRef Noun) {
    if (Count != 0)
      R.Remarks.push_back(
          {{Path}, regfix::format(Pattern, counted(Count, Noun))});
  };
  Remark(Unverified,
         "of {0}, the frame is only a lower bound: a recursion or the device "
         "link adds to it",
         "kernel build");
  Remark(WithoutSpills,
         "of {0}, the spills are not known: only code from CUDA 12.6 on, for "
         "sm_70 or later, marks them",
         "kernel build");
  Remark(File.WithoutMachineCode,
         "skipped {0} with only PTX or link-time IR, whose figures a later "
         "compilation decides",
         "fatbin");
}

Expected<KernelTable> reportBuiltFiles(const Job &Wanted, Configuration &Config,
                                       Results &To) {
  Report &R = To.Main;
  std::set<std::string> Paths;
  for (const std::string &Given : Wanted.Files) {
    auto Found = builtFilesAt(Given);
    if (!Found)
      return Found.takeError();
    if (Found->empty())
      return fail("'{0}' holds no built file; for sources, name the folder of "
                  "their compile database with -p",
                  Given);
    Paths.insert(Found->begin(), Found->end());
    R.Files.insert(realPath(Given));
  }
  auto Settings = Config.settingsFor(realPath("any.cu"));
  if (!Settings)
    return Settings.takeError();
  std::vector<BuiltFile> Files;
  std::set<unsigned> Toolkits;
  KernelTable Table{.IsFiltered = !Wanted.Building.Wanted.empty()};
  for (const std::string &Path : Paths) {
    if (Error E = readBuiltFile(Path, {Wanted.Building.Jobs, Wanted.ScansData})
                      .moveInto(Files.emplace_back()))
      R.Failures.push_back({{Path}, toString(std::move(E))});
    else
      Table.addUnit(Path);
    for (const BuiltKernel &K : Files.back().Kernels)
      Toolkits.insert(K.Toolkit);
  }
  dropUnlinkedCopies(Files);
  StringMap<NamedSymbol> Named = nameSymbols(Files, Wanted.Building);
  To.Built.emplace();
  for (auto [Path, File] : zip(Paths, Files))
    addBuiltFile(Path, File, *Settings, Named, To);
  if (R.Kernels.empty() && !Named.empty())
    return fail("no kernel matches --kernel");

  bool Compares = !Wanted.BaselineFile.empty() || !Wanted.CompareWith.empty();
  if (R.Kernels.empty() && R.Failures.empty())
    (Compares ? R.Failures : R.Remarks)
        .push_back(
            {{},
             std::string("found no kernel with machine code") +
                 (Wanted.ScansData ? ""
                                   : "; --scan-data also looks for fatbins "
                                     "that are kept as plain data")});
  To.Unchecked = R.Remarks;
  R.Mode = RunMode::Explain;
  Toolkits.erase(0);
  Table.Toolkit = R.Toolkit = join(
      map_range(Toolkits,
                [](unsigned Version) {
                  return regfix::format("{0}.{1}", Version / 10, Version % 10);
                }),
      ",");
  To.Advice = adviceOnSources(R);
  if (Compares)
    for (auto [K, Details] : zip(R.Kernels, *To.Built)) {
      Table.add(K.Measured, /*IsLibrary=*/false);
      if (!Details.KnowsSpills)
        Table.Rows.back().Values[SpillsFigure].reset();
    }
  return Table;
}

} // namespace regfix
