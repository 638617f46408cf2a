//===- KernelTable.cpp - The figures of a run, for comparing --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/KernelTable.h"
#include "JsonFile.h"
#include "JsonText.h"

using namespace llvm;

namespace regfix {

StringRef figureName(Figure F) {
  return std::array{"frame", "spills", "registers", "occupancy", "shared"}[F];
}

Expected<Figure> figureNamed(StringRef Name) {
  for (Figure F : AllFigures)
    if (figureName(F) == Name)
      return F;
  return fail("a gate can check {0}, but not '{1}'",
              join(map_range(AllFigures, figureName), ", "), Name);
}

std::string stableName(StringRef Name) {
  std::string Stable;
  while (!Name.empty()) {
    if (Name.consume_front("'lambda")) {
      Stable += "'lambda";
      Name = Name.drop_while(isDigit);
    } else if (Name.consume_front("_INTERNAL_")) {
      Name = Name.drop_while(isIdentifierChar);
      Name.consume_front("::");
    } else {
      size_t Next = Name.find_first_of("'_", 1);
      Stable += Name.take_front(Next);
      Name = Name.substr(Next);
    }
  }
  return utf8(Stable);
}

std::string slotLabel(const Slot &S) {
  return S.isObject() && !S.Name.empty() ? utf8(S.Name)
                                         : causeName(S.reportedCause()).str();
}

static void setValues(KernelTable::Row &To, const Figures &Cost) {
  To.Values = {Cost.Frame, Cost.spills(), Cost.Registers,
               occupancy(Cost, To.Arch), Cost.Shared};
}

void KernelTable::addUnit(StringRef File) { Units.insert(utf8(File)); }

void KernelTable::add(const Kernel &K, bool IsLibrary) {
  Row &Added =
      Rows.emplace_back(Row{.Unit = utf8(K.Id.File),
                            .Name = stableName(K.title()),
                            .Launcher = stableName(K.Name),
                            .Symbol = utf8(K.Id.Symbol),
                            .Arch = K.Id.Arch,
                            .Where = K.Where ? K.Where : Location{K.Id.File},
                            .Ledger = K.Slots,
                            .IsLibrary = IsLibrary,
                            .IsFunctor = !K.Title.empty() && isFromThrust(K)});
  setValues(Added, K.Cost);
  for (const Slot &S : K.Slots)
    if (S.Why != Cause::Padding)
      Added.Slots[slotLabel(S)] += S.Bytes;
}

KernelTable kernelTableOf(const Report &R) {
  KernelTable Result{R.Toolkit};
  for (const std::string &File : R.Files)
    Result.addUnit(File);
  for (const KernelOutcome &K : R.Kernels) {
    Result.add(K.Measured, K.IsLibrary);
    if (R.Written && K.After)
      setValues(Result.Rows.back(), *K.After);
  }
  return Result;
}

static bool readValues(const json::Value &From, KernelTable::Row &To,
                       json::Path P) {
  json::ObjectMapper O(From, P);
  std::optional<unsigned> Stores, Loads;
  unsigned Frame = 0, Registers = 0;
  if (!(O && O.map("frame", Frame) && O.map("registers", Registers) &&
        O.map("spillStores", Stores) && O.map("spillLoads", Loads) &&
        O.map("occupancy", To.Values[OccupancyFigure]) &&
        O.map("shared", To.Values[SharedFigure])))
    return false;
  To.Values[FrameFigure] = Frame;
  To.Values[RegistersFigure] = Registers;
  if (Stores && Loads)
    To.Values[SpillsFigure] = *Stores + *Loads;
  return true;
}

static bool fromJSON(const json::Value &From, KernelTable::Row &To,
                     json::Path P) {
  json::ObjectMapper O(From, P);
  if (!(O && O.map("name", To.Launcher) && O.mapOptional("title", To.Name) &&
        O.map("symbol", To.Symbol) && O.map("arch", To.Arch) &&
        O.map("unit", To.Unit) && O.map("library", To.IsLibrary) &&
        readValues(From, To, P)))
    return false;
  To.Launcher = stableName(To.Launcher);
  To.Name = To.Name.empty() ? To.Launcher : stableName(To.Name);
  if (const json::Array *Slots = From.getAsObject()->getArray("slots"))
    for (const json::Value &Item : *Slots) {
      json::ObjectMapper S(Item, P.field("slots"));
      std::string Why, Name;
      unsigned Bytes = 0;
      if (!(S && S.map("cause", Why) && S.map("name", Name) &&
            S.map("bytes", Bytes)))
        return false;
      bool IsObject = Why == causeName(Cause::LocalObject) ||
                      Why == causeName(Cause::ParameterCopy);
      if (Why != causeName(Cause::Padding))
        To.Slots[IsObject ? Name : Why] += Bytes;
    }
  return true;
}

static bool fromJSON(const json::Value &From, KernelTable &To, json::Path P) {
  json::ObjectMapper O(From, P);
  bool Measured = false, Written = false;
  if (!(O && O.map("measured", Measured) && O.map("written", Written) &&
        O.map("toolkit", To.Toolkit) && O.map("kernels", To.Rows)))
    return false;
  if (!Measured)
    P.report("an unmeasured run has no figures");
  for (auto [Value, Row] :
       zip(*From.getAsObject()->getArray("kernels"), To.Rows)) {
    To.Units.insert(Row.Unit);
    if (const json::Value *After = Value.getAsObject()->get("after");
        Written && After && !readValues(*After, Row, P))
      return false;
  }
  return Measured;
}

Expected<KernelTable> readKernelTable(StringRef Path) {
  return readJsonFile<KernelTable>(Path, "report");
}

} // namespace regfix
