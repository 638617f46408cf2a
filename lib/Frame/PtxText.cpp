//===- PtxText.cpp - PTX as functions and variables -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/PtxText.h"
#include "PtxAccesses.h"
#include "regfix/Protocol/StableName.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace regfix {

namespace {

/// A declaration or a definition at the top of a module.
struct Item {
  /// Empty for a directive such as .target.
  StringRef Name;
  /// The first line, and all without comments and line numbers.
  StringRef Head;
  std::string Text;

  bool isFunction() const { return Head.contains(".func") || isKernel(); }
  bool isKernel() const { return Head.contains(".entry"); }
  bool isDefinition() const {
    return isFunction()
               ? StringRef(Text).ends_with("}\n")
               : !Head.starts_with(".extern") || Head.contains(".shared");
  }
};

using Items = std::vector<Item>;
using ItemsByName = StringMap<const Item *>;

} // namespace

constexpr StringRef FromDriver[] = {"vprintf", "malloc", "free",
                                    "__assertfail"};

static bool isNameChar(char C) { return isIdentifierChar(C) || C == '$'; }

static StringRef declaredName(StringRef Head) {
  if (Head.contains(".func") || Head.contains(".entry")) {
    Head = Head.rtrim("(); ");
    return Head.substr(Head.find_last_of(" )\t") + 1);
  }
  Head = Head.take_until([](char C) { return StringRef("[=;").contains(C); })
             .rtrim();
  return Head.substr(Head.find_last_of(" \t") + 1);
}

static Items itemsOf(StringRef Ptx) {
  Items All;
  bool IsOpen = false;
  long Depth = 0;
  for (StringRef Line : split(Ptx, '\n')) {
    Line = Line.split("//").first.trim();
    if (Line.empty() || Line.starts_with(".loc\t") ||
        Line.starts_with(".loc ") || Line.starts_with(".file"))
      continue;
    bool IsDirective = Line.starts_with(".version") ||
                       Line.starts_with(".target") ||
                       Line.starts_with(".address_size");
    if (!IsOpen)
      All.push_back({IsDirective ? "" : declaredName(Line), Line, ""});
    All.back().Text += Line.str() + '\n';
    Depth += Line.count('{') - Line.count('}');
    IsOpen = !IsDirective &&
             (Depth != 0 || !(Line.ends_with(";") || Line.ends_with("}")));
  }
  erase_if(All, [](const Item &I) { return I.Head.starts_with(".section"); });
  return All;
}

static void addByName(const Items &All, ItemsByName &To) {
  for (const Item &I : All)
    if (const Item *&Known = To[I.Name];
        !Known || (!Known->isDefinition() && I.isDefinition()))
      Known = &I;
}

/// \p Text with each name replaced by what \p Rename makes of it.
static std::string renamed(StringRef Text,
                           function_ref<std::string(StringRef)> Rename) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Between = Text.take_until(isNameChar);
    StringRef Word = Text.substr(Between.size()).take_while(isNameChar);
    Result += Between;
    // An opcode's part or a register may be spelled as a variable is.
    Result += Between.ends_with(".") || Between.ends_with("%") || Word.empty()
                  ? Word.str()
                  : Rename(Word);
    Text = Text.substr(Between.size() + Word.size());
  }
  return Result;
}

/// Whether the compiler has made up \p Name, numbering through the file.
static bool isGenerated(StringRef Name) {
  return Name.starts_with("$") ||
         (Name.starts_with("__") && !Name.starts_with("__nv_static_"));
}

/// An edit above an assert() changes the line that it would print.
static std::string withoutAssertedLines(std::string Text) {
  for (size_t Call = 0;
       (Call = Text.find("__assertfail,", Call + 1)) != std::string::npos;) {
    size_t At = StringRef(Text).take_front(Call).rfind("[param2");
    if (At == StringRef::npos)
      continue;
    At = Text.find("], ", At) + 3;
    std::string Value = Text.substr(At, Text.find(';', At) - At);
    if (Value[0] == '%' &&
        (At = Text.rfind("\t" + Value + ", ", At)) != std::string::npos)
      At += Value.size() + 3;
    size_t Digits = StringRef(Text).substr(At).take_while(isDigit).size();
    if (Digits != 0)
      Text.erase(At, Digits);
    Call -= Digits;
  }
  return Text;
}

static StringRef obstacleIn(StringRef Text) {
  auto Calls = [&](StringRef Name) {
    return Text.contains(("\n" + Name).str());
  };
  if (Calls("malloc,") || Calls("free,"))
    return "it uses the device's heap, which cannot be restored";
  if (Calls("__cudaCDP") || Calls("cudaLaunchDevice") || Calls("cudaGraph"))
    return "it starts work from the device";
  if (Text.contains("sust.") || Text.contains("sured."))
    return "it writes to a surface, which cannot be restored";
  if (Text.contains(".callprototype") || Text.contains(".calltargets"))
    return "it calls through pointers, which lead to the program's own code";
  return "";
}

static KernelCode describe(const Item &Kernel, const ItemsByName &Known) {
  KernelCode Code{Kernel.Name.str()};
  MapVector<const Item *, size_t> Reached;
  Reached[&Kernel] = 0;
  std::string All;
  SmallVector<StringRef> Functions;
  StringMap<bool> Variables;
  bool CallsUnseen = false;
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Item &Next = *Reached.begin()[I].first;
    StringMap<size_t> Labels;
    std::string Text = renamed(Next.Text, [&](StringRef Word) {
      if (const Item *Named = Known.lookup(Word)) {
        size_t Index = Reached.try_emplace(Named, Reached.size()).first->second;
        if (isGenerated(Word) && !Named->isFunction())
          return regfix::format("${0}", Index);
      } else if (isGenerated(Word) || Word.starts_with("prototype_")) {
        return regfix::format(
            "$L{0}", Labels.try_emplace(Word, Labels.size()).first->second);
      }
      return stableName(Word.str());
    });
    if (Next.isFunction()) {
      Functions.push_back(Next.Text);
      CallsUnseen |=
          !Next.isDefinition() && !is_contained(FromDriver, Next.Name);
    } else if ((Variables[Next.Name] = !isGenerated(Next.Name) &&
                                       !Next.Head.contains(".shared") &&
                                       Next.Name != "regfix_report")) {
      Code.Variables.push_back(
          {Next.Name.str(), digest(StringRef(Text).split('=').second)});
    }
    All += withoutAssertedLines(Text);
  }
  auto Has = [&](StringRef Part) { return StringRef(All).contains(Part); };
  Code.Digest = digest(All);
  Code.Obstacle = obstacleIn(All);
  Code.Prints = Has("\nvprintf,");
  Code.HasFloats = Has(".f32");
  Code.HasDoubles = Has(".f64");
  Code.DependsOnOrder = Has("atom.") || Has("\nred.") || Has(" red.") ||
                        Has("volatile.global") || Has("%clock") ||
                        Has("%globaltimer") || Has("%smid");
  Code.MaySignal = Has(".sys") || Has("st.volatile.global");
  Code.Accesses = findAccesses(Kernel.Name, Functions, Variables);
  if (CallsUnseen)
    Code.Accesses.push_back(
        {MemoryAccess::AnyRoot, {MemoryAccess::AnyDepth}, /*Writes=*/true});
  return Code;
}

static ItemsByName link(ArrayRef<StringRef> Linked, std::vector<Items> &Keep) {
  for (StringRef Ptx : Linked)
    Keep.push_back(itemsOf(Ptx));
  ItemsByName Known;
  for (const Items &Module : Keep)
    addByName(Module, Known);
  return Known;
}

std::vector<KernelCode> describeKernels(ArrayRef<StringRef> Linked) {
  std::vector<Items> Modules;
  ItemsByName Known = link(Linked, Modules);
  std::vector<KernelCode> All;
  for (const Item &I : Modules.front())
    if (I.isKernel() && I.isDefinition())
      All.push_back(describe(I, Known));
  return All;
}

std::set<std::string> undefinedSymbols(ArrayRef<StringRef> Linked) {
  std::vector<Items> Modules;
  std::set<std::string> Undefined;
  for (const auto &[Name, I] : link(Linked, Modules))
    if (!I->isDefinition())
      Undefined.insert(Name.str());
  for (StringRef Name : FromDriver)
    Undefined.erase(Name.str());
  return Undefined;
}

static std::string prototypeOf(const Item &Function) {
  StringRef Text = Function.Text;
  return Function.isDefinition() ? Text.split("\n{").first.str() + ";\n"
                                 : Text.str();
}

std::string spliceFunctions(StringRef Into, StringRef From,
                            function_ref<bool(StringRef)> Wanted) {
  Items Base = itemsOf(Into), Other = itemsOf(From);
  ItemsByName OfBase, OfOther;
  addByName(Base, OfBase);
  addByName(Other, OfOther);
  StringMap<std::string> BaseNames;
  for (const Item &I : Base)
    if (!isGenerated(I.Name) || !I.isDefinition())
      BaseNames[stableName(I.Name.str())] = I.Name;

  SetVector<const Item *> Taken;
  for (const Item &I : Other)
    if (I.isFunction() && I.isDefinition() && Wanted(I.Name))
      Taken.insert(&I);
  auto NameInResult = [&](StringRef Name) {
    auto Same = BaseNames.find(stableName(Name.str()));
    return Same != BaseNames.end() ? Same->second
           : OfBase.contains(Name) ? Name.str() + "$other"
                                   : Name.str();
  };
  Items Added;
  for (size_t I = 0; I < Taken.size(); ++I) {
    Item Copy = *Taken[I];
    Copy.Text = renamed(Copy.Text, [&](StringRef Word) {
      const Item *Named = OfOther.lookup(Word);
      if (Named && !BaseNames.contains(stableName(Word.str())))
        Taken.insert(Named);
      return Named ? NameInResult(Word) : Word.str();
    });
    erase_if(Base,
             [&](auto &Old) { return Old.Name == NameInResult(Copy.Name); });
    Added.push_back(std::move(Copy));
  }

  // Anything may now come before what it needs, so all is declared first.
  std::string Directives, Prototypes, Variables, Bodies;
  std::set<StringRef> Declared;
  for (const Item &I : concat<const Item>(Base, Added)) {
    if (!I.isFunction()) {
      (I.Name.empty() ? Directives : Variables) += I.Text;
      continue;
    }
    if (!I.isKernel() && Declared.insert(I.Name).second)
      Prototypes += prototypeOf(I);
    if (I.isDefinition())
      Bodies += I.Text;
  }
  return Directives + Prototypes + Variables + Bodies;
}

} // namespace regfix
