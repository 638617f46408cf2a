//===- Baseline.cpp - A ratchet on the figures of kernels -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/Baseline.h"
#include "JsonFile.h"
#include "JsonText.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {
namespace {
struct BaselineEntry : KernelTable::Row {};
} // namespace

static bool fromJSON(const json::Value &From, BaselineEntry &To, json::Path P) {
  json::ObjectMapper O(From, P);
  if (!(O && O.map("file", To.Unit) && O.map("kernel", To.Name) &&
        O.map("arch", To.Arch) && O.mapOptional("slots", To.Slots)))
    return false;
  To.Launcher = To.Name = stableName(To.Name);
  for (Figure F : AllFigures) {
    const json::Value *Given = From.getAsObject()->get(figureName(F));
    // Read as unsigned, a negative figure would wrap and allow anything.
    if (auto Value = Given ? Given->getAsUINT64() : std::nullopt) {
      To.Values[F] = *Value;
    } else if (F == FrameFigure ||
               (Given ? !Given->getAsNull() : F == SpillsFigure)) {
      P.field(figureName(F)).report("expected a number, 0 or more");
      return false;
    }
  }
  return true;
}

static bool fromJSON(const json::Value &From, Baseline &To, json::Path P) {
  json::ObjectMapper O(From, P);
  std::vector<BaselineEntry> Entries;
  Strings Held;
  if (!(O && O.map("toolkit", To.Accepted.Toolkit) &&
        O.map("kernels", Entries) &&
        O.mapOptional("functors", To.CoversFunctors) &&
        O.mapOptional("gate", Held)))
    return false;
  To.Accepted.Rows.assign(Entries.begin(), Entries.end());
  for (StringRef Name : Held) {
    auto F = expectedToOptional(figureNamed(Name));
    if (!F) {
      P.field("gate").report("expected the names of figures");
      return false;
    }
    To.Accepted.Recorded.set(*F);
  }
  To.Accepted.ListsOnlyFrames = To.Accepted.Recorded == StackFigures;
  return true;
}

static std::string folderOf(const Baseline &Record) {
  return utf8(realPath(
      sys::path::parent_path(absolutePath(realPath("."), Record.Path))));
}

Expected<Baseline> readBaseline(StringRef Path) {
  if (!sys::fs::exists(Path))
    return fail("there is no baseline '{0}'; create it with --update-baseline",
                Path);
  auto Result = readJsonFile<Baseline>(Path, "baseline");
  if (!Result)
    return Result;
  Result->Path = Path;
  std::string Folder = folderOf(*Result);
  for (KernelTable::Row &Row : Result->Accepted.Rows) {
    SmallString<256> File(absolutePath(Folder, Row.Unit));
    sys::path::remove_dots(File, /*remove_dot_dot=*/true);
    Row.Unit = File.str();
  }
  return Result;
}

/// An update would drop any further field, such as those of a report.
constexpr OutputKind BaselineKind = {
    "a baseline", [](StringRef Text) {
      Text.consume_front("\xEF\xBB\xBF");
      auto Value = expectedToOptional(json::parse(Text));
      const json::Object *Top = Value ? Value->getAsObject() : nullptr;
      return Top && Top->get("kernels") && Top->get("toolkit") &&
             Top->get("version") &&
             Top->size() == 3U + (Top->get("functors") != nullptr) +
                                (Top->get("gate") != nullptr);
    }};

Expected<Baseline> baselineToUpdate(StringRef Path) {
  // Reading a FIFO would wait for ever.
  uint64_t Size = 0;
  if (!sys::fs::is_regular_file(Path) || sys::fs::file_size(Path, Size) ||
      Size == 0)
    return Baseline{Path.str()};
  auto Old = readBaseline(Path);
  if (Old)
    if (Error E = checkOutput(Path, BaselineKind))
      return E;
  return Old;
}

static std::string jsonString(StringRef Text) {
  return format("{0}", json::Value(Text));
}

static std::string entryLine(const KernelTable::Row &Row, FigureSet Recorded) {
  Strings Fields = {"\"file\": " + jsonString(Row.Unit),
                    "\"kernel\": " + jsonString(Row.Name),
                    "\"arch\": " + jsonString(Row.Arch)},
          Slots;
  for (Figure F : AllFigures)
    if (Recorded[F])
      Fields.push_back(
          format("\"{0}\": {1}", figureName(F), json::Value(Row.Values[F])));
  for (const auto &[Name, Bytes] : Row.Slots)
    Slots.push_back(format("{0}: {1}", jsonString(Name), Bytes));
  return "\n    {" + join(Fields, ", ") + ", \"slots\": {" + join(Slots, ", ") +
         "}}";
}

/// One line for each kernel, so that diffs and merges go by kernel.
Error writeBaseline(const Baseline &Record) {
  std::vector<KernelTable::Row> Rows = Record.Accepted.Rows;
  std::string Folder = folderOf(Record);
  for (KernelTable::Row &Row : Rows)
    Row.Unit = relativePath(Row.Unit, Folder);
  sort(Rows, [](const KernelTable::Row &A, const KernelTable::Row &B) {
    return std::tie(A.Unit, A.Name, A.Arch, B.Values, B.Slots) <
           std::tie(B.Unit, B.Name, B.Arch, A.Values, A.Slots);
  });
  FigureSet Recorded = Record.Accepted.Recorded;
  Strings Lines, Held;
  for (const KernelTable::Row &Row : Rows)
    Lines.push_back(entryLine(Row, Recorded));
  for (Figure F : AllFigures)
    if (Recorded[F] && !StackFigures[F])
      Held.push_back(jsonString(figureName(F)));
  return writeOutput(
      Record.Path,
      format("{{\n  \"version\": 1,\n  \"toolkit\": {0},\n{1}{2}"
             "  \"kernels\": [{3}\n  ]\n}\n",
             jsonString(Record.Accepted.Toolkit),
             Record.CoversFunctors ? "  \"functors\": true,\n" : "",
             Held.empty() ? "" : "  \"gate\": [" + join(Held, ", ") + "],\n",
             join(Lines, ",")),
      BaselineKind);
}

/// A run speaks for the files and architectures that it has built, and for the
/// files that are gone.
static void markCovered(KernelTable &Accepted, const KernelTable &Now) {
  StringMap<std::set<StringRef>> Architectures;
  for (const std::string &File : Now.Units)
    Architectures[File];
  for (const KernelTable::Row &Row : Now.Rows)
    Architectures[Row.Unit].insert(Row.Arch);
  for (KernelTable::Row &Row : Accepted.Rows) {
    auto Built = Architectures.find(Row.Unit);
    Row.IsCovered =
        Built == Architectures.end()
            ? !sys::fs::exists(Row.Unit)
            : Built->second.empty() || Built->second.contains(Row.Arch);
  }
}

Error updateBaseline(Baseline &Record, const KernelTable &Now, FigureSet Held) {
  KernelTable &Accepted = Record.Accepted;
  markCovered(Accepted, Now);
  erase_if(Accepted.Rows,
           [](const KernelTable::Row &Row) { return Row.IsCovered; });
  if (!Accepted.Rows.empty()) {
    const KernelTable::Row &Left = Accepted.Rows.front();
    std::string File = relativePath(Left.Unit, folderOf(Record));
    if (!Now.Toolkit.empty() && Accepted.Toolkit != Now.Toolkit)
      return fail(
          "'{0}' was made with CUDA {1}, and this run with CUDA {2} left "
          "out '{3}' on {4}; update all files at once, or delete the "
          "baseline",
          Record.Path, Accepted.Toolkit, Now.Toolkit, File, Left.Arch);
    if ((Held & ~Accepted.Recorded).any())
      return fail(
          "--gate adds figures to '{0}', but this run left out '{1}' on "
          "{2}; update all files at once",
          Record.Path, File, Left.Arch);
  }
  if (!Now.Toolkit.empty())
    Accepted.Toolkit = Now.Toolkit;
  Accepted.Recorded |= Held;
  Accepted.ListsOnlyFrames = Accepted.Recorded == StackFigures;
  Record.CoversFunctors |= Accepted.Rows.empty();
  for (KernelTable::Row Row : Now.Rows) {
    for (Figure F : AllFigures)
      if (!Accepted.Recorded[F])
        Row.Values[F].reset();
    if (!Row.IsLibrary && (Row.usesStack() || !Accepted.ListsOnlyFrames))
      Accepted.Rows.push_back(std::move(Row));
  }
  return Error::success();
}

KernelComparison checkBaseline(Baseline Record, KernelTable Now, Gate Limits,
                               bool IsBuilt, Report &To) {
  markCovered(Record.Accepted, Now);
  if (IsBuilt && none_of(Record.Accepted.Rows, [&](auto &Row) {
        return Now.Units.contains(Row.Unit);
      }))
    for (KernelTable::Row &Row : Record.Accepted.Rows)
      Row.IsCovered = true;
  for (KernelTable::Row &Row : Now.Rows)
    Row.IsLibrary |= Row.IsFunctor && !Record.CoversFunctors;
  Limits.Held |= Record.Accepted.Recorded;
  KernelComparison Result = compareKernels(Record.Accepted, Now, Limits);
  Result.Against = Record.Path;
  append_range(To.Outcomes, gateFindings(Result, "exceeds its baseline"));

  Location File{realPath(Record.Path)};
  if (!Now.Toolkit.empty() && Record.Accepted.Toolkit != Now.Toolkit)
    To.Remarks.push_back(
        {File, format("made with CUDA {0}, but this run used CUDA {1}, which "
                      "may move the figures by itself",
                      Record.Accepted.Toolkit, Now.Toolkit)});
  size_t Shrunk = count_if(Result.changes(), [](const KernelPair &P) {
    return any_of(AllFigures, [&](Figure F) { return P.loss(F) < 0; });
  });
  if (Result.Failed != 0)
    To.Remarks.push_back(
        {File, format("{0} grew; --update-baseline accepts that",
                      counted(Result.Failed, "kernel build"))});
  else if (Shrunk != 0)
    To.Remarks.push_back(
        {File, format("{0} shrank; --update-baseline keeps the gain",
                      counted(Shrunk, "kernel build"))});
  return Result;
}

} // namespace regfix
