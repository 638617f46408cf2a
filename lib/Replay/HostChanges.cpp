//===- HostChanges.cpp - What an edit does to the launches ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Replay/HostChanges.h"
#include "regfix/Core/Demangle.h"

using namespace llvm;

namespace regfix {

constexpr const char *Unknown = "unknown";

/// Where \p Value lies in the arguments of \p Old, as in `a2:8`; else empty.
static std::string placeInArguments(const HostValue &Value,
                                    const HostLaunch &Old, size_t Offset = 0) {
  if (auto Same = find(Old.Arguments, Value); Same != Old.Arguments.end())
    return format("a{0}:{1}", Same - Old.Arguments.begin(), Offset);
  StringRef Member = Value.Word;
  size_t Own = 0;
  return Member.consume_front(".") && !Member.consumeInteger(10, Own)
             ? placeInArguments(Value.Operands[0], Old, Offset + Own)
             : "";
}

/// \p Value in terms of the arguments of \p Old and, with \p UsesShape, of its
/// shape. Empty if it needs anything else.
static std::string formulaFor(const HostValue &Value, const HostLaunch &Old,
                              bool UsesShape) {
  bool IsMember = Value.Word.starts_with('.'),
       IsOpaque = IsMember || Value.Word.starts_with('#');
  if (!IsOpaque && Value.Operands.empty())
    return Value.Word;
  for (auto [I, Argument, Type] : enumerate(Old.Arguments, Old.Types))
    if (Argument == Value && !Type.empty())
      return format("a{0}:0:{1}", I, Type);
  if (auto Same = find(Old.Shape, Value); UsesShape && Same != Old.Shape.end())
    return format("s{0}", Same - Old.Shape.begin());
  if (std::string Place = IsMember ? placeInArguments(Value, Old) : "";
      !Place.empty())
    return format("{0}:{1}", Place, StringRef(Value.Word).split(':').second);
  if (IsOpaque)
    return "";
  std::string Formula;
  for (const HostValue &Operand : Value.Operands) {
    std::string Part = formulaFor(Operand, Old, UsesShape);
    if (Part.empty())
      return "";
    Formula += Part + ",";
  }
  return Formula + Value.Word;
}

/// What tells the launches of \p Old from those of other places. It also shows
/// whether the program is built from this source.
static std::string conditionFor(const HostLaunch &Old) {
  std::string Condition = "1";
  for (auto [I, Part] : enumerate(Old.Shape))
    if (std::string Formula = formulaFor(Part, Old, /*UsesShape=*/false);
        !Formula.empty())
      Condition += format(",{0},s{1},==,&&", Formula, I);
  for (auto [I, Argument, Type] : enumerate(Old.Arguments, Old.Types))
    if (!Type.empty() && Argument.Operands.empty() &&
        !Argument.Word.starts_with('#'))
      Condition += format(",{0}{1},a{2}:0:{3},==,&&", Argument.Word,
                          Type.starts_with('f') ? "," + Type : "", I, Type);
  return Condition;
}

/// \p New is null if the launch has no counterpart.
static std::string ruleFor(const HostLaunch &Old, const HostLaunch *New) {
  Strings Formulas = {conditionFor(Old)};
  auto FormulaOf = [&](const HostValue &Value) {
    std::string Formula = formulaFor(Value, Old, /*UsesShape=*/true);
    return Formula.empty() ? Unknown : Formula;
  };
  for (auto [I, Part] : enumerate(Old.Shape))
    Formulas.push_back(!New                    ? Unknown
                       : New->Shape[I] == Part ? format("s{0}", I)
                                               : FormulaOf(New->Shape[I]));
  if (!New || (New->Arguments == Old.Arguments && New->Types == Old.Types))
    return join(Formulas, " ");
  for (auto [Argument, Type] : zip(New->Arguments, New->Types)) {
    size_t From = find(Old.Arguments, Argument) - Old.Arguments.begin();
    Formulas.push_back(From != Old.Arguments.size() && Old.Types[From] == Type
                           ? format("={0}", From)
                           : format("{0}={1}", Type, FormulaOf(Argument)));
  }
  return join(Formulas, " ");
}

static std::string kernelOf(const HostLaunch &Launch) {
  return demangleSymbol(Launch.KernelSymbol).Name;
}

/// The launches of one place are those of a template's instantiations.
static const HostLaunch *counterpartOf(const HostLaunch &Old,
                                       const HostCode &Before,
                                       const HostCode &After) {
  auto KernelsIn = [&](const HostCode &Code) {
    std::map<std::string, const HostLaunch *> All;
    for (const HostLaunch &Launch : Code.Launches)
      if (Launch.Place == Old.Place)
        All.try_emplace(kernelOf(Launch), &Launch);
    return All;
  };
  auto Were = KernelsIn(Before), Are = KernelsIn(After);
  if (Are.contains(kernelOf(Old))) {
    auto Same = find_if(After.Launches, [&](const HostLaunch &New) {
      return New.Place == Old.Place && kernelOf(New) == kernelOf(Old) &&
             New.Shape == Old.Shape && New.Arguments == Old.Arguments;
    });
    return Same != After.Launches.end() ? &*Same : Are.at(kernelOf(Old));
  }
  std::erase_if(Are, [&](const auto &New) { return Were.erase(New.first); });
  return Were.size() == 1 && Are.size() == 1 ? Are.begin()->second : nullptr;
}

HostChanges compareHostCode(const HostCode &Before, const HostCode &After) {
  HostChanges Found;
  std::map<std::string,
           std::vector<std::pair<const HostLaunch *, const HostLaunch *>>>
      ByKernel;
  std::set<std::pair<std::string, std::string>> Paired;
  for (const HostLaunch &Old : Before.Launches) {
    const HostLaunch *New = counterpartOf(Old, Before, After);
    ByKernel[kernelOf(Old)].emplace_back(&Old, New);
    if (New)
      Paired.emplace(New->Place, kernelOf(*New));
  }
  for (const HostLaunch &New : After.Launches)
    if (!Paired.contains({New.Place, kernelOf(New)}))
      Found.Added.insert(kernelOf(New));

  for (const auto &[Name, Pairs] : ByKernel) {
    Relaunch Now{
        (Pairs[0].second ? Pairs[0].second : Pairs[0].first)->KernelSymbol};
    bool Differs = false;
    for (auto [Old, New] : Pairs) {
      // One build has to stand for all launches of the kernel.
      if (New && kernelOf(*New) != demangleSymbol(Now.KernelSymbol).Name)
        New = nullptr;
      Differs |= !New || kernelOf(*New) != Name || New->Shape != Old->Shape ||
                 New->Arguments != Old->Arguments || New->Types != Old->Types;
      if (std::string Rule = ruleFor(*Old, New); !is_contained(Now.Rules, Rule))
        Now.Rules.push_back(Rule);
    }
    if (Differs)
      Found.Launches[Name] = std::move(Now);
  }

  std::set<std::pair<std::string, std::string>> Kept;
  for (const HostFunction &F : After.Functions)
    Kept.emplace(F.Name, F.Digest);
  std::set<std::string> Named;
  for (const HostFunction &F : Before.Functions)
    if (!Kept.contains({F.Name, F.Digest}) && Named.insert(F.Name).second)
      Found.Functions.push_back(F);
  return Found;
}

} // namespace regfix
