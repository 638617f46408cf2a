//===- NvccOptions.cpp - nvcc's option syntax -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NvccOptions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace regfix {
namespace {

enum class Takes : uint8_t { Nothing, Value, List };

struct Spelling {
  StringRef Short, Long;
  Takes Argument;
};

// Every option that has a value, and the switches whose two names differ.
constexpr Spelling Spellings[] = {
    {"-I", "--include-path", Takes::List},
    {"-isystem", "--system-include", Takes::List},
    {"-iquote", "-iquote", Takes::Value},
    {"-idirafter", "-idirafter", Takes::Value},
    {"-include", "--pre-include", Takes::List},
    {"-D", "--define-macro", Takes::List},
    {"-U", "--undefine-macro", Takes::List},
    {"-Xcompiler", "--compiler-options", Takes::List},
    {"-Xptxas", "--ptxas-options", Takes::List},
    {"-optf", "--options-file", Takes::List},
    {"-code", "--gpu-code", Takes::Value},
    {"-arch", "--gpu-architecture", Takes::Value},
    {"-gencode", "--generate-code", Takes::Value},
    {"-ccbin", "--compiler-bindir", Takes::Value},
    {"-std", "--std", Takes::Value},
    {"-rdc", "--relocatable-device-code", Takes::Value},
    {"-maxrregcount", "--maxrregcount", Takes::Value},
    {"-O", "--optimize", Takes::Value},
    {"-Ofc", "--Ofast-compile", Takes::Value},
    {"-o", "--output-file", Takes::Value},
    {"-odir", "--output-directory", Takes::Value},
    {"-x", "--x", Takes::Value},
    {"-l", "--library", Takes::Value},
    {"-L", "--library-path", Takes::Value},
    {"-m", "--machine", Takes::Value},
    {"-t", "--threads", Takes::Value},
    {"-e", "--entries", Takes::Value},
    {"-MF", "--dependency-output", Takes::Value},
    {"-MT", "--dependency-target-name", Takes::Value},
    {"-Xlinker", "--linker-options", Takes::Value},
    {"-Xarchive", "--archive-options", Takes::Value},
    {"-Xnvlink", "--nvlink-options", Takes::Value},
    {"-Xfatbin", "--fatbin-options", Takes::Value},
    {"-Xcudafe", "--cudafe-options", Takes::Value},
    {"-Xcicc", "--cicc-options", Takes::Value},
    {"-keep-dir", "--keep-dir", Takes::Value},
    {"-time", "--time", Takes::Value},
    {"-fdevice-time-trace", "--fdevice-time-trace", Takes::Value},
    {"-run-args", "--run-args", Takes::Value},
    {"-arbin", "--archiver-binary", Takes::Value},
    {"-cudart", "--cudart", Takes::Value},
    {"-cudadevrt", "--cudadevrt", Takes::Value},
    {"-ldir", "--libdevice-directory", Takes::Value},
    {"-target-dir", "--target-directory", Takes::Value},
    {"-opt-info", "--optimization-info", Takes::Value},
    {"-dopt", "--dopt", Takes::Value},
    {"-ftemplate-depth", "--ftemplate-depth", Takes::Value},
    {"-ftemplate-backtrace-limit", "--ftemplate-backtrace-limit", Takes::Value},
    {"-static-global-template-stub", "--static-global-template-stub",
     Takes::Value},
    {"-device-entity-has-hidden-visibility",
     "--device-entity-has-hidden-visibility", Takes::Value},
    {"-split-compile", "--split-compile", Takes::Value},
    {"-split-compile-extended", "--split-compile-extended", Takes::Value},
    {"-ftz", "--ftz", Takes::Value},
    {"-prec-div", "--prec-div", Takes::Value},
    {"-prec-sqrt", "--prec-sqrt", Takes::Value},
    {"-fmad", "--fmad", Takes::Value},
    {"-default-stream", "--default-stream", Takes::Value},
    {"-Werror", "--Werror", Takes::Value},
    {"-diag-error", "--diag-error", Takes::Value},
    {"-diag-suppress", "--diag-suppress", Takes::Value},
    {"-diag-warn", "--diag-warn", Takes::Value},
    {"-hls", "--host-linker-script", Takes::Value},
    {"-brief-diag", "--brief-diagnostics", Takes::Value},
    {"-jtd", "--jump-table-density", Takes::Value},
    {"-device-stack-protector", "--device-stack-protector", Takes::Value},
    {"-compress-mode", "--compress-mode", Takes::Value},
    {"-frandom-seed", "--frandom-seed", Takes::Value},
    {"-sanitize", "--sanitize", Takes::Value},
    {"-c", "--compile", Takes::Nothing},
    {"-dc", "--device-c", Takes::Nothing},
    {"-dw", "--device-w", Takes::Nothing},
    {"-dlto", "--dlink-time-opt", Takes::Nothing},
    {"-lto", "--lto", Takes::Nothing},
    {"-G", "--device-debug", Takes::Nothing},
    {"-g", "--debug", Takes::Nothing},
    {"-v", "--verbose", Takes::Nothing},
    {"-E", "--preprocess", Takes::Nothing},
    {"-M", "--generate-dependencies", Takes::Nothing},
    {"-MM", "--generate-nonsystem-dependencies", Takes::Nothing},
    {"-MD", "--generate-dependencies-with-compile", Takes::Nothing},
    {"-MMD", "--generate-nonsystem-dependencies-with-compile", Takes::Nothing},
    {"-MP", "--generate-dependency-targets", Takes::Nothing},
    {"-dlink", "--device-link", Takes::Nothing},
    {"-clean", "--clean-targets", Takes::Nothing},
    {"-objtemp", "--objdir-as-tempdir", Takes::Nothing},
    {"-lineinfo", "--generate-line-info", Takes::Nothing},
    {"-src-in-ptx", "--source-in-ptx", Takes::Nothing},
    {"-ewp", "--extensible-whole-program", Takes::Nothing},
    {"-extended-lambda", "--expt-extended-lambda", Takes::Nothing},
    {"-extended-lambda", "-expt-extended-lambda", Takes::Nothing},
    {"-res-usage", "--resource-usage", Takes::Nothing},
    {"-w", "--disable-warnings", Takes::Nothing},
    {"-pg", "--profile", Takes::Nothing},
    {"-noeh", "--no-exceptions", Takes::Nothing},
    {"-noprof", "--dont-use-profile", Takes::Nothing},
    {"-nohdinitlist", "--no-host-device-initializer-list", Takes::Nothing},
    {"-nohdmoveforward", "--no-host-device-move-forward", Takes::Nothing},
    {"--no-align-double", "--no-align-double", Takes::Nothing},
    {"-nodlink", "--no-device-link", Takes::Nothing},
    {"-astoolspatch", "--compile-as-tools-patch", Takes::Nothing},
    {"-err-no", "--display-error-number", Takes::Nothing},
    {"-no-err-no", "--no-display-error-number", Takes::Nothing},
    {"-aug-hls", "--augment-host-linker-script", Takes::Nothing},
    {"-r", "--relocatable-link", Takes::Nothing},
    {"-reloc-ptx", "--relocatable-ptx", Takes::Nothing},
};

constexpr size_t MaxOptions = 100000;

class Splitter {
public:
  explicit Splitter(StringRef Directory) : Directory(Directory) {}
  Error split(ArrayRef<std::string> Arguments);

  std::vector<NvccOption> Options;

private:
  Error add(const Spelling &Option, StringRef Value);
  Error expand(StringRef File, Strings (*SplitText)(StringRef));

  StringRef Directory;
  Strings OpenFiles;
  size_t Expansions = 0;
};

} // namespace

Strings splitWords(StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// nvcc knows no single quotes here. It drops double quotes, also after one
/// backslash; it takes three to get one through.
static Strings splitOptionsFile(StringRef Text) {
  Strings Words(1);
  bool Quoted = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    bool Escaped = Text[I] == '\\' && I + 1 < Text.size();
    char C = Text[I += Escaped];
    Quoted ^= C == '"' && !Escaped;
    if (llvm::isSpace(C) && !Quoted && !Escaped)
      Words.emplace_back();
    else if (C != '"' || Words.back().ends_with('\\'))
      Words.back() += C;
  }
  llvm::erase(Words, "");
  return Words;
}

/// A comma separates items unless it is in double quotes. A backslash takes the
/// meaning from any character, and is dropped.
static Strings splitList(StringRef List) {
  Strings Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    bool Escaped = List[I] == '\\' && I + 1 < List.size();
    char C = List[I += Escaped];
    Quoted ^= C == '"' && !Escaped;
    if (C == ',' && !Quoted && !Escaped)
      Items.emplace_back();
    else
      Items.back() += C;
  }
  llvm::erase(Items, "");
  return Items;
}

Error Splitter::expand(StringRef File, Strings (*SplitText)(StringRef)) {
  std::string Path = realPath(absolutePath(Directory, File));
  if (llvm::is_contained(OpenFiles, Path))
    return fail("options file '{0}' includes itself", Path);
  ++Expansions;
  auto Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  StringRef Words = *Text;
  Words.consume_front("\xEF\xBB\xBF");
  OpenFiles.push_back(Path);
  Error Result = split(SplitText(Words));
  OpenFiles.pop_back();
  return Result;
}

Error Splitter::add(const Spelling &Option, StringRef Value) {
  if (Option.Argument != Takes::List) {
    Options.push_back({Option.Short.str(), Value.str()});
    return Error::success();
  }
  for (std::string &Item : splitList(Value)) {
    if (Option.Short != "-optf")
      Options.push_back({Option.Short.str(), std::move(Item)});
    else if (Error E = expand(Item, splitOptionsFile))
      return E;
  }
  return Error::success();
}

/// The value written into the same argument, as in -Idir or -O3.
static std::optional<StringRef> attachedValue(const Spelling &Option,
                                              StringRef Argument) {
  if (Option.Argument == Takes::Nothing ||
      !(Argument.consume_front(Option.Long) ||
        Argument.consume_front(Option.Short)))
    return std::nullopt;
  if (Argument.consume_front("="))
    return Argument;
  if (Option.Short.size() == 2 && StringRef("IDULl").contains(Option.Short[1]))
    return Argument;
  if (Option.Short.size() == 2 && llvm::all_of(Argument, llvm::isDigit))
    return Argument;
  if (llvm::is_contained({"-isystem", "-iquote", "-idirafter"}, Option.Short))
    return Argument;
  return std::nullopt;
}

Error Splitter::split(ArrayRef<std::string> Arguments) {
  for (;;) {
    if (Options.size() + Expansions > MaxOptions)
      return fail("the command has more than {0} options", MaxOptions);
    if (Arguments.empty())
      return Error::success();
    StringRef Argument = Arguments.consume_front();
    if (Argument.consume_front("@")) {
      if (Error E = expand(Argument, splitWords))
        return E;
      continue;
    }
    std::optional<StringRef> Value;
    const Spelling *Option = llvm::find_if(Spellings, [&](const Spelling &S) {
      return Argument == S.Short || Argument == S.Long;
    });
    if (Option == std::end(Spellings))
      Option = llvm::find_if(Spellings, [&](const Spelling &S) {
        Value = attachedValue(S, Argument);
        return Value.has_value();
      });
    if (Option == std::end(Spellings)) {
      // The other switches have the same name with one dash or two.
      Options.push_back(
          {Argument
               .substr(Argument.starts_with("--") && !Argument.contains('='))
               .str(),
           ""});
      continue;
    }
    if (!Value && Option->Argument != Takes::Nothing) {
      if (Arguments.empty())
        return fail("nvcc option '{0}' needs a value", Argument);
      Value = Arguments.consume_front();
    }
    if (Error E = add(*Option, Value.value_or("")))
      return E;
  }
}

Expected<std::vector<NvccOption>>
splitNvccOptions(ArrayRef<std::string> Arguments, StringRef Directory) {
  Splitter S(Directory);
  if (Error E = S.split(Arguments))
    return E;
  return std::move(S.Options);
}

} // namespace regfix
