//===- Baseline.cpp - A ratchet on frames and spills ----------------------===//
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

Expected<Tolerance> Tolerance::parse(StringRef Text) {
  StringRef Number = Text;
  Tolerance Result{.IsPercent = Number.consume_back("%")};
  if (!to_integer(Number, Result.Amount, 10))
    return fail("a tolerance is bytes or a percentage, such as 16 or 10%, not "
                "'{0}'",
                Text);
  return Result;
}

bool Tolerance::allows(unsigned Was, unsigned Is) const {
  return Is <= Was ||
         Is - Was <= (IsPercent ? uint64_t{Was} * Amount / 100 : Amount);
}

static bool fromJSON(const json::Value &From, Baseline::Entry &To,
                     json::Path P) {
  json::ObjectMapper O(From, P);
  // Read as unsigned, a negative figure would wrap and allow anything.
  uint64_t Frame = 0, Spills = 0;
  bool Valid = O && O.map("file", To.File) && O.map("kernel", To.Kernel) &&
               O.map("arch", To.Arch) && O.map("frame", Frame) &&
               O.map("spills", Spills) && O.mapOptional("slots", To.Slots);
  To.Frame = Frame;
  To.Spills = Spills;
  return Valid;
}

static bool fromJSON(const json::Value &From, Baseline &To, json::Path P) {
  json::ObjectMapper O(From, P);
  return O && O.map("toolkit", To.Toolkit) && O.map("kernels", To.Entries) &&
         O.mapOptional("functors", To.CoversFunctors);
}

static auto keyOf(const Baseline::Entry &E) {
  return std::tie(E.File, E.Kernel, E.Arch);
}

/// Overloads share a key. Largest first, they pair up between two runs
/// whatever became of their parameters.
static bool comesBefore(const Baseline::Entry &A, const Baseline::Entry &B) {
  return keyOf(A) != keyOf(B) ? keyOf(A) < keyOf(B)
                              : std::tie(A.Frame, A.Spills, A.Slots) >
                                    std::tie(B.Frame, B.Spills, B.Slots);
}

/// \p Name without the numbers of its lambdas, which a new lambda would shift.
static std::string withoutLambdaNumbers(StringRef Name) {
  auto [Before, Rest] = Name.split("'lambda");
  return Before.size() == Name.size()
             ? Name.str()
             : (Before + "'lambda").str() +
                   withoutLambdaNumbers(Rest.drop_while(isDigit));
}

Expected<Baseline> readBaseline(StringRef Path) {
  if (!sys::fs::exists(Path))
    return fail("there is no baseline '{0}'; create it with --update-baseline",
                Path);
  auto Result = readJsonFile<Baseline>(Path, "baseline");
  if (Result) {
    Result->Path = Path;
    for (Baseline::Entry &E : Result->Entries)
      E.Kernel = withoutLambdaNumbers(E.Kernel);
    sort(Result->Entries, comesBefore);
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
             Top->size() == 3U + (Top->get("functors") != nullptr);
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

/// One line for each kernel, so that diffs and merges go by kernel.
Error writeBaseline(const Baseline &Accepted) {
  auto Quoted = [](StringRef Text) { return format("{0}", json::Value(Text)); };
  Strings Lines;
  for (const Baseline::Entry &E : Accepted.Entries) {
    Strings Slots;
    for (const auto &[Name, Bytes] : E.Slots)
      Slots.push_back(format("{0}: {1}", Quoted(Name), Bytes));
    Lines.push_back(format("\n    {{\"file\": {0}, \"kernel\": {1}, \"arch\": "
                           "{2}, \"frame\": {3}, \"spills\": {4}, \"slots\": "
                           "{{{5}}}",
                           Quoted(E.File), Quoted(E.Kernel), Quoted(E.Arch),
                           E.Frame, E.Spills, join(Slots, ", ")));
  }
  return writeOutput(
      Accepted.Path,
      format("{{\n  \"version\": 1,\n  \"toolkit\": {0},\n{2}"
             "  \"kernels\": [{1}\n  ]\n}\n",
             Quoted(Accepted.Toolkit), join(Lines, ","),
             Accepted.CoversFunctors ? "  \"functors\": true,\n" : ""),
      BaselineKind);
}

static std::string folderOf(const Baseline &Accepted) {
  return realPath(
      sys::path::parent_path(absolutePath(realPath("."), Accepted.Path)));
}

static std::string labelOf(const Slot &S) {
  return S.isObject() && !S.Name.empty() ? utf8(S.Name)
                                         : causeName(S.reportedCause()).str();
}

namespace {
struct Measurement : Baseline::Entry {
  const regfix::Kernel *Source = nullptr;
};
} // namespace

/// The project's own kernels, in the order of a baseline. One that \p Known
/// has under the name of its launcher, as earlier releases wrote it, keeps
/// that.
static std::vector<Measurement>
measurements(const Report &R, StringRef Root,
             ArrayRef<Baseline::Entry> Known = {}) {
  std::set<std::tuple<std::string, std::string, std::string>> Listed;
  for (const Baseline::Entry &E : Known)
    Listed.insert(keyOf(E));
  std::vector<Measurement> All;
  for (const KernelOutcome &Outcome : R.Kernels) {
    if (Outcome.IsLibrary)
      continue;
    const Kernel &K = Outcome.Measured;
    All.push_back({{utf8(relativePath(Outcome.Measured.Id.File, Root)),
                    withoutLambdaNumbers(utf8(K.Name)), K.Id.Arch, K.Cost.Frame,
                    K.Cost.spills()},
                   &K});
    if (!K.Title.empty() && !Listed.contains(keyOf(All.back())))
      All.back().Kernel = utf8(K.Title);
    for (const Slot &S : K.Slots)
      if (S.Why != Cause::Padding)
        All.back().Slots[labelOf(S)] += S.Bytes;
  }
  stable_sort(All, comesBefore);
  return All;
}

Error updateBaseline(Baseline &Accepted, const Report &Measured) {
  std::string Root = folderOf(Accepted);
  std::vector<Measurement> Now = measurements(Measured, Root);
  std::map<std::string, std::set<std::string>> Architectures;
  for (const std::string &File : Measured.Files)
    Architectures[utf8(relativePath(File, Root))];
  for (const Measurement &M : Now)
    Architectures[M.File].insert(M.Arch);

  erase_if(Accepted.Entries, [&](const Baseline::Entry &E) {
    auto Built = Architectures.find(E.File);
    return Built == Architectures.end()
               ? !sys::fs::exists(absolutePath(Root, E.File))
               : Built->second.empty() || Built->second.contains(E.Arch);
  });
  if (Accepted.Toolkit != Measured.Toolkit && !Accepted.Entries.empty())
    return fail("'{0}' was made with CUDA {1}, and this run with CUDA {2} left "
                "out '{3}' on {4}; update all files at once, or delete the "
                "baseline",
                Accepted.Path, Accepted.Toolkit, Measured.Toolkit,
                Accepted.Entries.front().File, Accepted.Entries.front().Arch);
  Accepted.Toolkit = Measured.Toolkit;
  Accepted.CoversFunctors |= Accepted.Entries.empty();
  for (const Baseline::Entry &E : Now)
    if (E.Frame != 0 || E.Spills != 0)
      Accepted.Entries.push_back(E);
  sort(Accepted.Entries, comesBefore);
  return Error::success();
}

static Outcome growth(const Baseline::Entry &Was, const Measurement &Is,
                      StringRef Revision) {
  const Kernel &K = *Is.Source;
  Finding Found{.Check = BaselineCheck.str(),
                .Traits = {.AboutKernelBuild = true},
                .Where = K.Where,
                .Message = format("kernel '{0}' {6} on {1}: frame {2} "
                                  "-> {3} B, spills {4} -> {5} B",
                                  K.title(), K.Id.Arch, Was.Frame, Is.Frame,
                                  Was.Spills, Is.Spills,
                                  Revision.empty()
                                      ? "exceeds its baseline"
                                      : "has grown since " + Revision.str())};
  for (const Slot &S : K.Slots) {
    if (S.Why == Cause::Padding)
      continue;
    std::string Label = labelOf(S);
    unsigned Old = Was.Slots.contains(Label) ? Was.Slots.at(Label) : 0;
    unsigned New = Is.Slots.at(Label);
    const Location &Where = S.Where ? S.Where : K.Where;
    if (New > Old) {
      bool IsGuess = S.isObject() && S.Known == Confidence::Likely;
      Found.Notes.push_back(
          {Where, format("'{0}' {1}grew from {2} to {3} B", Label,
                         IsGuess ? "probably " : "", Old, New)});
      if (S.ForcedAt)
        Found.Notes.push_back({S.ForcedAt, "because " + S.Reason});
    }
    if (S.Why == Cause::Spill && Is.Spills > Was.Spills && !S.Sites.empty())
      Found.Notes.push_back({S.Sites.front(), "this line spills most"});
  }
  return {.Found = Found, .Result = Verdict::NotFixed, .IsError = true};
}

BaselineVerdict checkBaseline(const Baseline &Accepted, const Report &Measured,
                              Tolerance Slack) {
  BaselineVerdict Result;
  const Baseline::Entry Unlisted;
  auto Next = Accepted.Entries.begin(), End = Accepted.Entries.end();
  size_t Shrunk = 0;
  for (const Measurement &Is :
       measurements(Measured, folderOf(Accepted), Accepted.Entries)) {
    if (!Accepted.CoversFunctors && !Is.Source->Title.empty() &&
        isFromThrust(*Is.Source))
      continue;
    while (Next != End && keyOf(*Next) < keyOf(Is))
      ++Next;
    const Baseline::Entry &Was =
        Next != End && keyOf(*Next) == keyOf(Is) ? *Next++ : Unlisted;
    if (!Slack.allows(Was.Frame, Is.Frame) ||
        !Slack.allows(Was.Spills, Is.Spills))
      Result.Growth.push_back(growth(Was, Is, Accepted.Revision));
    else
      Shrunk += Is.Frame < Was.Frame || Is.Spills < Was.Spills;
  }

  if (!Accepted.Revision.empty())
    return Result;
  Location File{realPath(Accepted.Path)};
  if (!Measured.Files.empty() && Accepted.Toolkit != Measured.Toolkit)
    Result.Remarks.push_back(
        {File, format("made with CUDA {0}, but this run used CUDA {1}, which "
                      "may move the figures by itself",
                      Accepted.Toolkit, Measured.Toolkit)});
  if (!Result.Growth.empty())
    Result.Remarks.push_back(
        {File, format("{0} grew; --update-baseline accepts that",
                      counted(Result.Growth.size(), "kernel build"))});
  else if (Shrunk != 0)
    Result.Remarks.push_back(
        {File, format("{0} shrank; --update-baseline keeps the gain",
                      counted(Shrunk, "kernel build"))});
  return Result;
}

} // namespace regfix
