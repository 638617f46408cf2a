//===- Sarif.cpp - A report for code scanning services --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JsonText.h"
#include "regfix/Report/Formats.h"

using namespace llvm;

// Clang's SarifDocumentWriter has neither fixes nor fingerprints.
namespace regfix {

static std::string encodeUri(StringRef Path) {
  std::string Uri;
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Uri;
}

/// SARIF keeps single braces for placeholders.
static json::Object message(StringRef Text) {
  std::string Escaped;
  for (char C : utf8(Text))
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  return json::Object{{"text", Escaped}};
}

/// Without the sizes, which change while the finding stays the same.
static std::string withoutFigures(StringRef Message) {
  std::string Rest;
  for (StringRef Word : split(Message, ' '))
    Rest +=
        Word == "an" && Word.end() + 1 < Message.end() && isDigit(Word.end()[1])
            ? "a"
            : Word.drop_while(isDigit);
  return Rest;
}

/// A link to the related location \p Id.
static std::string link(StringRef Text, size_t Id) {
  std::string Escaped;
  for (char C : Text)
    Escaped +=
        StringRef("[]\\").contains(C) ? std::string{'\\', C} : std::string{C};
  return format("[{0}]({1})", Escaped, Id);
}

namespace {

class SarifWriter {
public:
  SarifWriter(const Report &R, StringRef Root) : R(R), Root(Root) {}

  json::Array results() {
    // In file order, so that equal lines are numbered alike in every run.
    std::vector<const Outcome *> Shown;
    for (const Outcome &O : R.Outcomes)
      if (O.Result != Verdict::NoEffect)
        Shown.push_back(&O);
    stable_sort(Shown, [](auto *A, auto *B) {
      return A->Found.Where < B->Found.Where;
    });
    json::Array All;
    for (const Outcome *O : Shown)
      All.push_back(result(*O));
    return All;
  }

  json::Object invocation() const {
    json::Array Notifications;
    auto Add = [&](ArrayRef<Note> Notes, StringRef Level) {
      for (const Note &N : Notes) {
        json::Object One{{"level", Level}, {"message", message(N.Message)}};
        if (!N.Where.File.empty())
          One["locations"] = json::Array{location(N.Where)};
        Notifications.push_back(std::move(One));
      }
    };
    Add(R.Failures, "error");
    Add(R.Remarks, "note");
    return json::Object{
        {"executionSuccessful", R.Failures.empty()},
        {"toolExecutionNotifications", std::move(Notifications)}};
  }

private:
  StringRef lineOf(const Location &Where) const {
    StringRef Text = R.Changes.base().text(Where.File);
    Text.consume_front("\xEF\xBB\xBF");
    return Text.substr(lineOffset(Text, Where.Line)).split('\n').first;
  }

  /// Ours count bytes.
  int64_t column(const Location &Where) const {
    std::string Before =
        utf8(lineOf(Where).take_front(std::max(Where.Column, 1U) - 1));
    return 1 + count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
  }

  json::Object artifact(StringRef File) const {
    if (!isUnder(File, Root))
      return json::Object{{"uri", "file://" + encodeUri(File)}};
    return json::Object{{"uri", encodeUri(relativePath(File, Root))},
                        {"uriBaseId", "%SRCROOT%"}};
  }

  json::Object region(const Location &Start) const {
    return json::Object{{"startLine", Start.Line},
                        {"startColumn", column(Start)}};
  }

  json::Object location(const Location &Where) const {
    json::Object Physical{{"artifactLocation", artifact(Where.File)}};
    if (Where)
      Physical["region"] = region(Where);
    return json::Object{{"physicalLocation", std::move(Physical)}};
  }

  json::Object fix(const Outcome &O) const {
    std::map<std::string, json::Array> ByFile;
    for (const Edit &E : coalesce(O.Changes)) {
      StringRef Text = R.Changes.base().text(E.File);
      Location End = locate(E.File, Text, E.Offset + E.Length);
      json::Object Deleted = region(locate(E.File, Text, E.Offset));
      Deleted["endLine"] = End.Line;
      Deleted["endColumn"] = column(End);
      ByFile[E.File].push_back(json::Object{
          {"deletedRegion", std::move(Deleted)},
          {"insertedContent", json::Object{{"text", utf8(E.Text)}}}});
    }
    json::Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(
          json::Object{{"artifactLocation", artifact(File)},
                       {"replacements", std::move(Replacements)}});
    return json::Object{
        {"description",
         message(O.Remedy + (isMeasured(R.Mode) ? "" : " (unmeasured)"))},
        {"artifactChanges", std::move(Changes)}};
  }

  /// Survives moved lines, new indentation and another checkout.
  std::string fingerprint(const Finding &Found) {
    std::string Line = lineOf(Found.Where).str();
    erase_if(Line, isSpace);
    std::string Hash = digest(join_items('\n', Found.Check,
                                         relativePath(Found.Where.File, Root),
                                         Line, withoutFigures(Found.Message)));
    return format("{0}:{1}", Hash, ++Occurrences[Hash]);
  }

  json::Object result(const Outcome &O) {
    const Finding &Found = O.Found;
    json::Array Related;
    // GitHub shows a related location only where the message links to it.
    std::string Message = Found.Message + ".";
    auto Relate = [&](const Location &Where, StringRef Text) {
      json::Object One = location(Where.File.empty() ? Found.Where : Where);
      One["id"] = Related.size() + 1;
      Message += "\n" + link(Text, Related.size() + 1);
      One["message"] = message(Text);
      Related.push_back(std::move(One));
    };
    for (const Note &N : Found.Notes)
      Relate(N.Where, N.Message);
    for (const std::string &Rejection : O.Rejections)
      Relate(Found.Where, Rejection);
    for (const std::string &Assumption : O.Assumptions)
      Relate(Found.Where, "the fix assumes that " + Assumption);
    for (const Comparison &C : O.Rebuilt)
      Relate(Found.Where, format("rebuilt '{0}' for {1}: {2}", C.Kernel, C.Arch,
                                 describeChange(C)));
    for (const KernelRun &Run : O.Launched)
      Relate(Found.Where,
             format("replayed '{0}', {1:p1} of the GPU's time: {2}", Run.Kernel,
                    Run.Share, Run.text()));
    json::Object Result{{"ruleId", Found.Check},
                        {"level", O.IsError ? "error" : "warning"},
                        {"message", message(Message)},
                        {"locations", json::Array{location(Found.Where)}},
                        {"relatedLocations", std::move(Related)},
                        {"partialFingerprints",
                         json::Object{{"cudaRegfix/v1", fingerprint(Found)}}}};
    if (O.Result == Verdict::Fixed && !O.Changes.empty())
      Result["fixes"] = json::Array{fix(O)};
    return Result;
  }

  const Report &R;
  StringRef Root;
  StringMap<unsigned> Occurrences;
};

} // namespace

void printSarif(const Report &R,
                const std::map<StringRef, RuleDescription> &Rules,
                StringRef Root, raw_ostream &Out) {
  json::Array Described;
  for (auto [Name, Rule] : Rules)
    Described.push_back(
        json::Object{{"id", Name},
                     {"shortDescription", message(Rule.Summary)},
                     {"fullDescription",
                      message(regfix::format("Reports {0}.", Rule.Summary))},
                     {"help", message(Rule.Help)}});
  json::Object Driver{{"name", "cuda-regfix"},
                      {"version", REGFIX_VERSION},
                      {"rules", std::move(Described)}};
  json::Object Base{{"uri", "file://" + encodeUri(Root.rtrim('/')) + "/"}};
  SarifWriter Writer(R, Root);
  json::Object Run{
      {"tool", json::Object{{"driver", std::move(Driver)}}},
      {"originalUriBaseIds", json::Object{{"%SRCROOT%", std::move(Base)}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations", json::Array{Writer.invocation()}},
      {"results", Writer.results()}};
  Out << formatv(
      "{0:2}\n",
      json::Value(json::Object{
          {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/"
                      "os/schemas/sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::Array{std::move(Run)}}}));
}

} // namespace regfix
