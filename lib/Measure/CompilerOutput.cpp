//===- CompilerOutput.cpp - What a compiler printed and wrote -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CompilerOutput.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Core/Rejection.h"
#include "regfix/Frame/PtxParser.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace regfix {

bool findsFault(const ProcessResult &Run, const ScratchDirectory &Scratch) {
  static const Regex Diagnostic(
      R"(([0-9]\)|:[0-9]+): (fatal )?error|(ptxas|nvlink) .*(error|fatal)|: Error: |^error: )",
      Regex::Newline),
      Exhaustion(
          "No space left|quota exceeded|File too large|(out of|allocate) "
          "memory|memory (allocation|exhausted)|died due to|Killed",
          Regex::IgnoreCase);
  // A full disk cuts a step's output short, and the next step complains of
  // that.
  constexpr uint64_t LeastFreeBytes = 1 << 20;
  auto Disk = sys::fs::disk_space(Scratch.path());
  return StringRef(Run.Ending).starts_with("exit status") &&
         Diagnostic.match(Run.Output) && !Exhaustion.match(Run.Output) &&
         (!Disk || Disk->available >= LeastFreeBytes);
}

std::string complaints(const ProcessResult &Run, StringRef Mirror) {
  Strings Errors, All;
  for (StringRef Line : split(Run.Output, '\n')) {
    if (!Mirror.empty())
      Line.consume_front(Mirror);
    if (Line.trim().empty() || Line.starts_with("#$") ||
        Line.contains("in the compilation of"))
      continue;
    All.push_back(Line.rtrim().str());
    if (Line.contains("error") || Line.contains("fatal"))
      Errors.push_back(All.back());
  }
  if (All.empty())
    return format("it printed nothing ({0})", Run.Ending);
  return join(ArrayRef(Errors.empty() ? All : Errors).take_front(4), "\n  ");
}

Strings filesRead(StringRef Preprocessed) {
  StringSet<> Spelled;
  for (StringRef Line : split(Preprocessed, '\n'))
    if (Line.starts_with("# ") && Line.contains("\"/"))
      Spelled.insert(Line.split('"').second.rsplit('"').first);
  std::set<std::string> Files;
  for (StringRef Name : Spelled.keys())
    if (std::string Path = unescapeFileName(Name);
        sys::fs::is_regular_file(Path))
      Files.insert(Path);
  return {Files.begin(), Files.end()};
}

/// PTX has a question mark for what is not UTF-8 in a file's name.
static StringRef restoredName(StringRef Path, const Strings &Read) {
  auto Legible = [](StringRef Name) {
    std::string Rest = Name.str();
    erase_if(Rest, [](char C) { return C == '?' || !isASCII(C); });
    return Rest;
  };
  auto Found = find_if(
      Read, [&](StringRef Name) { return Legible(Name) == Legible(Path); });
  return Found == Read.end() || is_contained(Read, Path) ? Path : *Found;
}

static Expected<std::string> readOutput(StringRef Directory, StringRef Suffix) {
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Directory, Failure), End;
       It != End && !Failure; It.increment(Failure))
    if (StringRef(It->path()).ends_with(Suffix))
      return readFile(It->path());
  return fail("nvcc reported success but wrote no {0} file", Suffix);
}

Error readOutputs(const CompileJob &Job, StringRef Directory, StringRef Mirror,
                  Compiled &Result) {
  std::string Preprocessed;
  if (Error E = readOutput(Directory, ".ptx").moveInto(Result.Ptx))
    return E;
  if (Error E = readOutput(Directory, ".cpp1.ii").moveInto(Preprocessed))
    return E;
  if (Error E = readOutput(Directory, "/unit.cubin").moveInto(Result.Cubin))
    return E;
  if (Error E = readCubin(Result.Cubin).moveInto(Result.Facts.Code))
    return fail("cannot read nvcc's cubin: {0}", toString(std::move(E)));

  Result.Searched = searchedFolders(Job.Command, Job.Tools);
  Strings Read = filesRead(Preprocessed);
  auto Unmirror = [&](StringRef Path) {
    std::string Real =
        realPath(Path.contains('?') ? restoredName(Path, Read) : Path);
    return isUnder(Real, Mirror) ? Real.substr(Mirror.size()) : Real;
  };
  Result.Facts.Functions = parsePtx(Result.Ptx, Unmirror);
  StringSet<> Defined;
  for (const PtxFunction &F : Result.Facts.Functions)
    Defined.insert(F.Symbol);
  for (const FunctionUsage &U : Result.Facts.Usage)
    if (!U.Entry.empty() && !Defined.contains(U.Entry))
      return fail("cannot find kernel '{0}' in nvcc's PTX",
                  demangleSymbol(U.Entry).Name);
  for (const std::string &Spelled : Read) {
    std::string File = realPath(Spelled);
    if (!Mirror.empty() && Job.Built.Sources.files().contains(File))
      return reject("'{0}' is included by its absolute path, so an edited copy "
                    "cannot stand in for it",
                    File);
    Result.Inputs.push_back(
        Spelled.substr(isUnder(Spelled, Mirror) ? Mirror.size() : 0));
  }
  return Error::success();
}

} // namespace regfix
