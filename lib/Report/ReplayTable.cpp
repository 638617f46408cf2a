//===- ReplayTable.cpp - The kernels by their time, as a table or SVG -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JsonText.h"
#include "regfix/Report/Formats.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace regfix {

constexpr size_t MostRows = 12;

static std::string duration(double Seconds) {
  return Seconds >= 1      ? format("{0:f2} s", Seconds)
         : Seconds >= 1e-3 ? format("{0:f2} ms", Seconds * 1e3)
                           : format("{0:f1} us", Seconds * 1e6);
}

static const KernelRun *runWithEdit(const KernelTime &K,
                                    const ReplayReport &R) {
  for (const auto &[T, Answer] : R.Trials)
    for (const KernelRun &Result : Answer.Runs)
      if (Result.Kernel == K.Name && T.Fixes.empty())
        return &Result;
  return nullptr;
}

/// The hottest, and any other that a fix or the user's edit changes.
static std::vector<const KernelTime *> rowsOf(const ReplayReport &R) {
  std::vector<const KernelTime *> Rows;
  for (const KernelTime &K : R.Kernels)
    if (Rows.size() < MostRows || K.Fixed || runWithEdit(K, R))
      Rows.push_back(&K);
  return Rows;
}

static std::string verdictOn(const KernelTime &K, const ReplayReport &R) {
  if (K.Fixed)
    return K.Fixed->text();
  if (!K.Unchecked.empty())
    return "not checked";
  if (const KernelRun *Own = runWithEdit(K, R))
    return "with the edit: " + Own->text();
  if (!R.Trials.empty() && R.Trials[0].Asked.Fixes.empty())
    return "unchanged";
  size_t Tried = 0;
  for (const auto &[T, Answer] : R.Trials)
    for (const KernelRun &Result : Answer.Runs)
      Tried += Result.Kernel == K.Name && Result.Launches != 0;
  return Tried == 0 ? "nothing to try"
                    : format("no gain from {0}", counted(Tried, "build"));
}

static std::string totals(const ReplayReport &R) {
  double Before = 0, After = 0;
  for (const KernelTime &K : R.Kernels) {
    Before += K.Seconds;
    After += K.secondsFixed();
  }
  return format("Kernels ran for {0} on the {1}{2}.", duration(Before),
                R.Device,
                After == Before ? ""
                                : format("; with the fixes, an estimated {0}",
                                         duration(After)));
}

void printKernelTimes(const ReplayReport &R, bool AsMarkdown,
                      raw_ostream &Out) {
  Out << (AsMarkdown ? "| share | time | launches | kernel | replay |\n"
                       "|--:|--:|--:|---|---|\n"
                     : "Kernels by GPU time:\n"
                       "  share        time  launches  kernel\n");
  for (const KernelTime *K : rowsOf(R)) {
    std::string Name;
    for (char C : K->Name)
      Name += AsMarkdown && C == '|' ? "\\|" : std::string{C};
    Out << formatv(AsMarkdown ? "| {0:p1} | {1} | {2} | `{3}` | {4} |\n"
                              : "{0,7:p1} {1,11} {2,9}  {3}: {4}\n",
                   K->Share, duration(K->Seconds), K->Launches, Name,
                   verdictOn(*K, R));
  }
  Out << (AsMarkdown ? "\n" : "") << totals(R) << '\n';
}

constexpr OutputKind ChartKind = {
    "an SVG image", [](StringRef Text) {
      return Regex("^<svg [^>]*>\r?\n<rect [^>]*>\r?\n<text [^>]*>Kernels ran "
                   "for .*"
                   "</svg>[[:space:]]*$")
          .match(Text);
    }};

static std::string escaped(StringRef Text) {
  std::string Result;
  raw_string_ostream Out(Result);
  printHTMLEscaped(utf8(Text), Out);
  return Result;
}

Error writeChart(const ReplayReport &R, StringRef Path) {
  constexpr int Width = 760, Margin = 12, BarRoom = 560, RowHeight = 52,
                Top = 40;
  constexpr size_t LongestName = 90;
  std::vector<const KernelTime *> Rows = rowsOf(R);
  std::string Svg =
      format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' "
             "font-family='sans-serif' font-size='12'>\n"
             "<rect width='100%' height='100%' fill='white'/>\n"
             "<text x='{2}' y='20' font-weight='bold'>{3}</text>\n",
             Width, Top + RowHeight * Rows.size(), Margin, escaped(totals(R)));
  int Y = Top;
  auto Bar = [&](int At, double Seconds, StringRef Colour, const Twine &Label) {
    double Length = 1 + BarRoom * Seconds / std::max(Rows[0]->Seconds, 1e-9);
    Svg +=
        format("<rect x='{0}' y='{1}' width='{2:f1}' height='12' fill='{3}'/>"
               "<text x='{4:f1}' y='{5}'>{6}{7}</text>\n",
               Margin, At, Length, Colour, Margin + Length + 6, At + 10,
               duration(Seconds), Label.str());
  };
  for (const KernelTime *K : Rows) {
    Svg += format("<text x='{0}' y='{1}'>{2}</text>\n", Margin, Y + 10,
                  escaped(StringRef(K->Name).take_front(LongestName)));
    Bar(Y + 16, K->Seconds, "#8c959f", K->Fixed ? " before" : "");
    if (K->Fixed && K->Fixed->Speed)
      Bar(Y + 30, K->secondsFixed(), "#1a7f37",
          format(" after, {0:f2}x", K->Fixed->Speed->Median));
    Y += RowHeight;
  }
  return writeOutput(Path, Svg + "</svg>\n", ChartKind);
}

} // namespace regfix
