//===- Answer.cpp - What came back from the GPU ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Replay/Answer.h"

#include "regfix/Core/Demangle.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace regfix {

double Answer::shareOf(const std::string &Name) const {
  double All = 0;
  for (const auto &[Other, Sum] : Totals)
    All += Sum.Nanoseconds;
  auto Own = Totals.find(Name);
  return Own == Totals.end() || All == 0 ? 0 : Own->second.Nanoseconds / All;
}

std::string answerHeader(const Plan &Asked) {
  json::Object Header{{"version", 1}, {"type", "plan"}, {"id", Asked.id()}};
  if (Asked.Kept.Launched)
    Header["fixed"] = json::Array(*Asked.Kept.Launched);
  if (Asked.Kept.Hot)
    Header["tuned"] = json::Array(*Asked.Kept.Hot);
  return format("{0}\n", json::Value(std::move(Header)));
}

// NOLINTNEXTLINE(misc-use-internal-linkage): found by argument-dependent lookup
bool fromJSON(const json::Value &V, RegionDifference &D, json::Path P) {
  json::ObjectMapper O(V, P);
  std::string Format;
  if (!O || !O.mapOptional("format", Format))
    return false;
  D.Format = narrowFormat(Format);
  return (!D.Format || O.map("units", D.Units)) && O.map("region", D.Region) &&
         O.map("name", D.Name) && O.map("bytes", D.Bytes) &&
         O.map("words", D.Words) && O.map("offset", D.Offset) &&
         O.map("expected", D.Expected) && O.map("found", D.Found) &&
         O.map("permuted", D.Permuted) && O.map("floatError", D.FloatError) &&
         O.map("doubleError", D.DoubleError);
}

static bool readNames(json::ObjectMapper &O, StringLiteral Key,
                      std::optional<std::set<std::string>> &To) {
  std::optional<Strings> Names;
  if (!O.map(Key, Names))
    return false;
  if (Names)
    To.emplace(Names->begin(), Names->end());
  return true;
}

static bool readOfBuild(StringRef Type, json::ObjectMapper &O,
                        SampledLaunch &Sample) {
  std::string Id;
  if (!O.map("build", Id))
    return false;
  SampledBuild &Build = Sample.Builds[Id];
  if (Type == "times")
    return O.map("nanoseconds", Build.Nanoseconds);
  if (Type == "failure")
    return O.map("how", Build.Failure);
  if (Type == "slow")
    return Build.IsFarSlower = true;
  if (Type == "grid")
    return Build.HasOtherGrid = true;
  ReplayRun &Run = Build.Runs.emplace_back();
  return O.map("differences", Run.Differences) &&
         O.map("printsAlike", Run.PrintsAlike);
}

static bool readRecord(StringRef Type, json::ObjectMapper &O, Answer &To) {
  std::string Kernel, Why, Shape;
  if (is_contained({"run", "times", "failure", "slow", "grid"}, Type))
    return !To.Samples.empty() && readOfBuild(Type, O, To.Samples.back());
  if (Type == "stop") {
    SampledLaunch &Sample = To.Samples.emplace_back();
    return O.map("kernel", Sample.Kernel) && O.map("control", Sample.Control) &&
           O.map("launch", Sample.Launch) && O.map("launch", Sample.OfShape) &&
           O.mapOptional("shape", Sample.Shape) &&
           O.mapOptional("ofShape", Sample.OfShape);
  }
  if (Type == "probes") {
    ProbeReport &Report = To.Reports.emplace_back();
    return O.map("kernel", Report.Kernel) && O.map("launch", Report.Launch) &&
           O.map("words", Report.Words);
  }
  if (std::string Id; Type == "figures")
    return O.map("build", Id) && O.map("frame", To.Figures[Id].Frame) &&
           O.map("registers", To.Figures[Id].Registers);
  if (Answer::Total More; Type == "launches") {
    if (!O.map("kernel", Kernel) || !O.map("count", More.Launches) ||
        !O.map("inGraphs", More.InGraphs) ||
        !O.map("nanoseconds", More.Nanoseconds) ||
        !O.mapOptional("shape", Shape))
      return false;
    Answer::Total &Sum = To.Totals[originalSymbol(Kernel)];
    Sum.Launches += More.Launches;
    Sum.InGraphs += More.InGraphs;
    Sum.Nanoseconds += More.Nanoseconds;
    Sum.Shapes[Shape].Launches += More.Launches;
    Sum.Shapes[Shape].Nanoseconds += More.Nanoseconds;
  } else if (Type == "skipped" || Type == "withdrawn") {
    if (!O.map("kernel", Kernel) || !O.map("why", Why))
      return false;
    if (Type == "withdrawn" && To.Withdrawn.insert(Kernel).second)
      To.Skipped.erase(originalSymbol(Kernel));
    To.Skipped.try_emplace(originalSymbol(Kernel), Why);
  } else if (Type == "command") {
    ++To.Runs;
    To.Totals.clear();
  }
  if (Type == "end") {
    // A process that skips its exit handlers has not told of its last launches.
    for (const SampledLaunch &Sample : To.Samples)
      To.Totals.try_emplace(originalSymbol(Sample.Kernel),
                            Answer::Total{.Launches = Sample.Launch});
    erase_if(To.Samples, [&](const SampledLaunch &Sample) {
      return To.Withdrawn.contains(Sample.Kernel);
    });
  }
  To.Processes += Type == "process";
  return (Type != "device" || O.map("name", To.Device)) &&
         (Type != "error" || O.map("message", To.Error)) &&
         (Type != "end" ||
          (O.map("status", To.Status) && O.map("seconds", To.Seconds) &&
           O.map("statusAlone", To.StatusAlone)));
}

Expected<std::vector<Answer>> parseAnswers(StringRef Text, StringRef Path) {
  std::vector<Answer> All;
  bool IsOpen = false;
  Text.consume_front("\xEF\xBB\xBF");
  size_t Number = 0;
  for (StringRef Line : split(Text, '\n')) {
    ++Number;
    auto Invalid = [&](const Twine &Why) {
      return fail("'{0}' is not a valid answer of a replay: line {1}: {2}",
                  Path, Number, Why.str());
    };
    if (Line.trim().empty())
      continue;
    auto Value = json::parse(Line);
    if (!Value)
      return Invalid(toString(Value.takeError()));
    json::Path::Root Root("record");
    json::ObjectMapper O(*Value, Root);
    std::string Type;
    if (!O || !O.map("type", Type) || IsOpen == (Type == "plan"))
      return Invalid("it is not what the folder's script writes");
    if (Type == "plan" && Value->getAsObject()->getInteger("version") != 1)
      return Invalid("this release reads \"version\": 1");
    Answer &To = IsOpen ? All.back() : All.emplace_back();
    if (IsOpen ? !readRecord(Type, O, To)
               : !O.map("id", To.PlanId) ||
                     !readNames(O, "fixed", To.Kept.Launched) ||
                     !readNames(O, "tuned", To.Kept.Hot))
      return Invalid(toString(Root.getError()));
    IsOpen = Type != "end";
  }
  if (IsOpen || All.empty())
    return fail("'{0}' is not a valid answer of a replay: it is {1}", Path,
                IsOpen ? "cut short" : "empty");
  return All;
}

} // namespace regfix
