//===- BundledEntries.cpp - A second entry for a function of another file -===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// int f(int a, int b, int i) { ... }
//   ->  static __forceinline__ int f_body(int a, int b, int i) { ... }
//       int f(int a, int b, int i) { return f_body(a, b, i); }
//       int f_bundled(const FArgs &args, int i) { return f_body(args.a, args.b,
//       i); }

#include "CrossFileEdits.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace regfix {

static void addEntry(const BundledEntry &Entry, const ExportedFunction &F,
                     StringRef Body, const Patch &Sources, Edits &To) {
  std::string Bundle = "args";
  while (is_contained(F.Names, Bundle))
    Bundle += '_';
  Strings Parameters, Arguments = F.Names;
  for (auto [Index, Name] : zip(Entry.Members, Entry.MemberNames))
    Arguments[Index] = Bundle + "." + Name;
  for (auto [Index, Spelled] : enumerate(F.Parameters))
    if (Index == *min_element(Entry.Members))
      Parameters.push_back(
          regfix::format("const {0} &{1}", Entry.Struct, Bundle));
    else if (!is_contained(Entry.Members, Index))
      Parameters.push_back(Spelled);

  const auto &[File, Begin, End] = F.Head;
  StringRef Head = Sources.text(File).slice(Begin, End),
            Line = StringRef(F.Break).rtrim(" \t");
  auto Forwarding = [&](StringRef Start, const Strings &Passed) {
    return regfix::format("{0}{0}{1} {2}{3}return {4}({5});{0}}", Line, Start,
                          "{", F.Break, Body, join(Passed, ", "));
  };
  To.push_back(
      {File, Begin, End - Begin, 0,
       regfix::format(
           "static __device__ __forceinline__ {0}{1}{2}", F.Result, Body,
           Head.drop_front(F.Specifiers.size() + Entry.Name.size()))});
  To.push_back(
      {File, F.Close.End, 0, 0,
       Forwarding(Head, F.Names) +
           Forwarding(regfix::format("{0}{1}({2})", F.Specifiers, Entry.NewName,
                                     join(Parameters, ", ")),
                      Arguments)});
}

static Error define(const BundledEntry &Entry, Fix &Change, Project &Files,
                    const Patch &Sources) {
  Step Definitions;
  std::string Body = Entry.NewName + "_body";
  Regex MemberMacro("#[ \t]*define[ \t]+(" + join(Entry.MemberNames, "|") +
                    ")[^A-Za-z0-9_]");
  auto DefinesMember = [&](const std::string &File) {
    return MemberMacro.match(Sources.text(File));
  };
  for (Unit &U : Files.Units) {
    if (!U.Listed->IsCuda || !Files.maySpell(U, Entry.Name))
      continue;
    StringRef File = sys::path::filename(U.file());
    auto Parsed = Files.allViews(U, Sources);
    if (!Parsed)
      return fail("'{0}' may define '{1}' and cannot be analysed: {2}", File,
                  Entry.Name, toString(Parsed.takeError()));
    for (const View &V : *Parsed) {
      for (const ExportedFunction &F : V.Index.Exported) {
        if (F.Usr != Entry.Usr)
          continue;
        if (F.Head.File.empty() || !V.Files.contains(Entry.Header) ||
            any_of(V.Files, DefinesMember))
          return fail(
              "the definition of '{0}' in '{1}' cannot get a second entry",
              Entry.Name, File);
        addEntry(Entry, F, Body, Sources, Definitions.Support);
      }
    }
  }
  if (Definitions.Support.empty())
    return fail("no file in sight defines '{0}'", Entry.Name);
  Change.NewNames.insert(Body);
  Change.Guards.insert(regfix::format(
      "another definition of '{0}' fails to link until it has '{1}' too",
      Entry.Name, Entry.NewName));
  Change.Steps.push_back(std::move(Definitions));
  return Error::success();
}

Error defineBundledEntries(Fix &Change, Project &Files, const Patch &Sources) {
  for (const BundledEntry &Entry : Change.BundledEntries)
    if (Error E = define(Entry, Change, Files, Sources))
      return E;
  return Error::success();
}

} // namespace regfix
