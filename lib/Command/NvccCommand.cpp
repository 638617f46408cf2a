//===- NvccCommand.cpp - An nvcc command, taken apart ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/NvccCommand.h"
#include "NvccOptions.h"
#include "regfix/Core/Kernel.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace regfix {

/// Options that choose a phase or an output, or that only the link reads.
constexpr StringRef Ignored[] = {"-c",
                                 "-dw",
                                 "-o",
                                 "-odir",
                                 "-x",
                                 "-l",
                                 "-L",
                                 "-t",
                                 "-g",
                                 "-v",
                                 "-E",
                                 "-M",
                                 "-MM",
                                 "-MD",
                                 "-MMD",
                                 "-MP",
                                 "-MF",
                                 "-MT",
                                 "-cuda",
                                 "-cubin",
                                 "-fatbin",

                                 "-dlink",
                                 "-link",
                                 "-lib",
                                 "-run",
                                 "-run-args",
                                 "-shared",
                                 "-keep",
                                 "-keep-dir",
                                 "-save-temps",
                                 "-clean",
                                 "-objtemp",
                                 "-dryrun",
                                 "-time",
                                 "-fdevice-time-trace",
                                 "-Xlinker",
                                 "-Xarchive",
                                 "-Xnvlink",
                                 "-Xfatbin",
                                 "-arbin",
                                 "-cudart",
                                 "-cudadevrt",
                                 "-hls",
                                 "-compress-mode",
                                 "-lineinfo",
                                 "-src-in-ptx",
                                 "-res-usage",
                                 "-frandom-seed",
                                 "-gen-opt-lto"};

/// Takes the words that change the folder off the front of \p Arguments.
static void consumeChdirs(ArrayRef<std::string> &Arguments,
                          std::string &Directory) {
  for (;;) {
    auto StartsWith = [&](ArrayRef<StringRef> Words) {
      return Arguments.size() > Words.size() + 1 &&
             sys::path::filename(Arguments[0]) == Words[0] &&
             std::equal(Words.begin() + 1, Words.end(), Arguments.begin() + 1);
    };
    size_t Skipped =
        StartsWith({"cd"}) || StartsWith({"pushd"})                   ? 1
        : StartsWith({"env", "-C"}) || StartsWith({"env", "--chdir"}) ? 2
        : StartsWith({"cmake", "-E", "chdir"})                        ? 3
                                                                      : 0;
    if (Skipped != 0) {
      Directory =
          absolutePath(Directory, StringRef(Arguments[Skipped]).rtrim(";&"));
      Arguments = Arguments.drop_front(Skipped + 1);
    } else if (!Arguments.empty() &&
               is_contained({"&&", ";", ":"}, Arguments[0])) {
      Arguments.consume_front();
    } else {
      return;
    }
  }
}

static std::string workingDirectory(ArrayRef<std::string> Arguments,
                                    StringRef Directory) {
  std::string Result = Directory.str();
  consumeChdirs(Arguments, Result);
  return Result;
}

std::string sourcePath(ArrayRef<std::string> Arguments, StringRef Directory,
                       StringRef File) {
  std::string Listed = absolutePath(Directory, File),
              Moved =
                  absolutePath(workingDirectory(Arguments, Directory), File);
  // Where the command spells the same path, it is the command's.
  return sys::fs::exists(Moved) &&
                 (!sys::fs::exists(Listed) || is_contained(Arguments, File))
             ? Moved
             : Listed;
}

static ArrayRef<std::string> dropLaunchers(ArrayRef<std::string> Arguments) {
  std::string Unneeded;
  consumeChdirs(Arguments, Unneeded);
  // Launchers and their settings come before the first option.
  for (auto [Index, Argument] : enumerate(Arguments)) {
    if (sys::path::filename(Argument).starts_with("nvcc"))
      return Arguments.drop_front(Index).take_until(
          [](StringRef Word) { return Word == "&&" || Word == "||"; });
    if (StringRef(Argument).starts_with("-") && Argument != "-E" &&
        Argument != "--")
      break;
  }
  return Arguments;
}

bool isNvccCommand(ArrayRef<std::string> Arguments, StringRef File) {
  Arguments = dropLaunchers(Arguments);
  if (Arguments.empty())
    return false;
  StringRef Compiler = sys::path::filename(Arguments.front());
  // A database also lists the host compiler and generators that read the file,
  // so a wrapper under another name has to show one of nvcc's options.
  if (File.ends_with(".cu"))
    return Compiler.contains("nvcc") || any_of(Arguments, [](StringRef Flag) {
             return is_contained({"-gencode", "--generate-code", "-arch",
                                  "--gpu-architecture", "-Xcompiler", "-ccbin",
                                  "-forward-unknown-to-host-compiler"},
                                 Flag.split('=').first);
           });
  StringRef Previous;
  return Compiler.contains("nvcc") && any_of(Arguments, [&](StringRef Next) {
           StringRef Flag = std::exchange(Previous, Next);
           return Next == "-x=cu" || Next == "--x=cu" ||
                  (Next == "cu" && Flag.ltrim('-') == "x");
         });
}

namespace {
class Parser {
public:
  explicit Parser(StringRef Directory) : Directory(Directory) {}
  Expected<NvccCommand> parse(ArrayRef<NvccOption> Options);
  NvccCommand parseHostFlags(ArrayRef<std::string> Flags);

private:
  Error addOption(StringRef Name, StringRef Value);
  bool addPreprocessorOption(StringRef Name, StringRef Value);
  void addHostFlags(ArrayRef<std::string> Flags);
  Error addArchitectures(StringRef Arch, StringRef Codes);

  StringRef Directory;
  NvccCommand Command;
  std::string Arch, Codes;
};
} // namespace

bool Parser::addPreprocessorOption(StringRef Name, StringRef Value) {
  std::string Path = absolutePath(Directory, Value.trim('"'));
  if (Name == "-D" || Name == "-U")
    Command.Macros.push_back((Name + Value).str());
  else if (Name == "-I")
    Command.IncludeDirs.push_back(Path);
  else if (Name == "-isystem" || Name == "-idirafter")
    Command.SystemDirs.push_back(Path);
  else if (Name == "-iquote")
    Command.QuoteDirs.push_back(Path);
  else if (Name == "-include")
    Command.PreIncludes.push_back(sys::fs::exists(Path) ? Path : Value.str());
  else
    return false;
  return true;
}

void Parser::addHostFlags(ArrayRef<std::string> Flags) {
  static constexpr StringRef WithValue[] = {
      "-D",         "-U",       "-I",  "-isystem", "-iquote",
      "-idirafter", "-include", "-MF", "-MT",      "-MQ"};
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    const StringRef *Name =
        find_if(WithValue, [&](StringRef N) { return Flag.starts_with(N); });
    if (Name != std::end(WithValue)) {
      StringRef Value = Flag.drop_front(Name->size());
      if (Value.empty() && !Flags.empty())
        Value = Flags.consume_front();
      addPreprocessorOption(*Name, Value);
    } else if (Flag.consume_front("-Wp,")) {
      // Only macros: -Wp,-MD,file would write into the build folder.
      for (StringRef Part : split(Flag, ','))
        if (Part.starts_with("-D") || Part.starts_with("-U"))
          Command.Macros.push_back(Part.str());
    } else if (Flag.consume_front("--sysroot=")) {
      Command.HostFlags.push_back("--sysroot=" + absolutePath(Directory, Flag));
    } else if (Flag.starts_with("-W") && !Flag.contains(',')) {
      Command.HostWarnings.push_back(Flag.str());
    } else if (!Flag.starts_with("-M") && !Flag.starts_with("-W") &&
               !Flag.starts_with("-save-temps")) {
      Command.HostFlags.push_back(Flag.str());
    }
  }
}

/// "90a" for "sm_90a", "compute_90a" or "lto_90a".
static Expected<std::string> capability(StringRef Name) {
  auto [Kind, Number] = Name.split('_');
  if (!is_contained({"sm", "compute", "lto"}, Kind) ||
      architectureNumber(Number) == 0 || !all_of(Number, isAlnum))
    return fail("'{0}' is not a GPU architecture", Name);
  return Number.str();
}

Error Parser::addArchitectures(StringRef Arch, StringRef Codes) {
  auto Virtual = capability(Arch.trim("\\\"'"));
  if (!Virtual)
    return Virtual.takeError();
  for (StringRef Code : split(Codes.empty() ? Arch : Codes, ',')) {
    Code = Code.trim("[]\\\"' ");
    // PTX is measured on the architecture that it names.
    auto Real = capability(Code);
    if (!Real)
      return Real.takeError();
    Command.LinkTimeOptimized |= Code.starts_with("lto_");
    Architecture Target{"compute_" + *Virtual, "sm_" + *Real};
    if (none_of(Command.Architectures, [&](const Architecture &Known) {
          return Known.Real == Target.Real;
        }))
      Command.Architectures.push_back(Target);
  }
  return Error::success();
}

/// Options that nvcc only forwards to the host compiler, and that name a path
/// or a macro.
static bool isForwarded(StringRef Name) {
  return Name.starts_with("-Wp,") || Name.starts_with("-Wl,") ||
         Name.starts_with("--sysroot=") ||
         (Name.starts_with("-f") && Name.contains('/'));
}

Error Parser::addOption(StringRef Name, StringRef Value) {
  if (is_contained(Ignored, Name) || !Name.starts_with("-") ||
      isForwarded(Name) || Name == "-Xcompiler" ||
      addPreprocessorOption(Name, Value))
    return Error::success();
  if (Name == "-gencode") {
    auto ValueOf = [&](StringRef Key, StringRef Other) {
      return Value.split(Key).second.split(Other).first.trim(",\"");
    };
    return addArchitectures(ValueOf("arch=", "code="),
                            ValueOf("code=", "arch="));
  }
  if (Name == "-ptx" || Name == "-optix-ir") {
    Command.Output = Name == "-ptx" ? DeviceOutput::Ptx : DeviceOutput::OptixIr;
  } else if (Name == "-Werror") {
    Command.NvccWarnings.push_back("-Werror=" + Value.str());
  } else if (Name == "-arch") {
    Arch = Value;
  } else if (Name == "-code") {
    Codes += (Codes.empty() ? "" : ",") + Value.str();
  } else if (Name == "-std") {
    Command.Standard = Value;
  } else if (Name == "-ccbin") {
    Command.HostCompiler =
        Value.contains('/') ? absolutePath(Directory, Value) : Value.str();
  } else if (Name == "-rdc" || Name == "-dc") {
    Command.Relocatable = Value != "false";
  } else if (Name == "-dlto" || Name == "-lto") {
    Command.LinkTimeOptimized = true;
  } else if (Name == "-Xptxas") {
    for (StringRef Flag : splitWords(Value.trim('"'))) {
      if (Flag.ltrim('-') == "Werror" || Flag == "--warning-as-error") {
        Command.NvccWarnings.emplace_back("-Xptxas=-Werror");
        continue;
      }
      if (Flag.contains("maxrregcount="))
        to_integer(Flag.split('=').second, Command.MaxRegisters);
      else if (!Command.DeviceFlags.empty() &&
               Command.DeviceFlags.back().ends_with("-maxrregcount"))
        to_integer(Flag, Command.MaxRegisters);
      Command.DeviceFlags.push_back(("-Xptxas=" + Flag).str());
    }
  } else if (Name == "-Xcudafe" || Name == "-Xcicc") {
    for (StringRef Flag : splitWords(Value.trim('"')))
      Command.DeviceFlags.push_back((Name + "=" + Flag).str());
  } else {
    if (Name == "-maxrregcount" && !to_integer(Value, Command.MaxRegisters))
      return fail("'{0}' is not a register count", Value);
    Command.DeviceFlags.push_back(
        (Value.empty() ? Name : Name + "=" + Value).str());
  }
  return Error::success();
}

Expected<NvccCommand> Parser::parse(ArrayRef<NvccOption> Options) {
  // nvcc puts these ahead of its own -I and -D.
  Strings HostFlags;
  for (const NvccOption &Option : Options) {
    if (isForwarded(Option.Name))
      HostFlags.push_back(Option.Name);
    if (Option.Name != "-Xcompiler")
      continue;
    StringRef Value = Option.Value;
    if (Value.starts_with("\"") && Value.count('"') == 2)
      Value = Value.trim('"');
    for (StringRef Word : splitWords(Value))
      HostFlags.push_back(Word.str());
  }
  addHostFlags(HostFlags);

  for (const NvccOption &Option : Options)
    if (Error E = addOption(Option.Name, Option.Value))
      return E;
  if (is_contained({"native", "all", "all-major"}, Arch))
    Command.ArchitectureSet = Arch;
  else if (!Arch.empty())
    if (Error E = addArchitectures(Arch, Codes))
      return E;
  return std::move(Command);
}

NvccCommand Parser::parseHostFlags(ArrayRef<std::string> Flags) {
  addHostFlags(Flags);
  // Only flags that can change what compiles, and that write no file.
  Strings Kept;
  for (auto [I, Word] : enumerate(Flags)) {
    StringRef Flag = Word;
    if (Flag.consume_front("-std="))
      Command.Standard = Flag;
    else if (Flag == "-x" && I + 1 < Flags.size())
      Kept.push_back("-x" + Flags[I + 1]);
    else if (Flag == "-pthread" || Flag.starts_with("-pedantic") ||
             (Flag.size() > 2 && Flag[0] == '-' &&
              StringRef("fmOWwx").contains(Flag[1]) &&
              Flag.find_first_of("/,") == StringRef::npos &&
              !Flag.starts_with("-fdump") && !Flag.starts_with("-fmodule") &&
              !Flag.starts_with("-fdeps")) ||
             Flag == "-w")
      Kept.push_back(Word);
  }
  copy_if(Command.HostFlags, std::back_inserter(Kept),
          [](StringRef Flag) { return Flag.starts_with("--sysroot="); });
  Command.HostFlags = Kept;
  return std::move(Command);
}

static std::string compilerPath(StringRef Compiler, StringRef Directory) {
  return Compiler.contains('/') ? absolutePath(Directory, Compiler)
                                : Compiler.str();
}

bool NvccCommand::treatsWarningsAsErrors() const {
  return !NvccWarnings.empty() ||
         any_of(concat<const std::string>(HostWarnings, HostFlags, DeviceFlags),
                [](StringRef Flag) { return Flag.contains("error"); });
}

/// A compiler searches these folders after those of its flags. As flags they
/// reach the parse, the mirror and the cache's keys.
static void addSearchPaths(ArrayRef<std::string> Arguments, StringRef Directory,
                           NvccCommand &To) {
  auto Add = [&](StringRef Variable, Strings &Folders) {
    std::string List = sys::Process::GetEnv(Variable).value_or("");
    for (StringRef Word : Arguments)
      if (Word.consume_front(Variable) && Word.consume_front("="))
        List = Word;
    for (StringRef Folder : split(List, ':'))
      if (std::string Path = absolutePath(Directory, Folder);
          !List.empty() && !sys::fs::exists(Path + "/cuda_runtime_api.h"))
        Folders.push_back(Path);
  };
  Add("CPATH", To.IncludeDirs);
  Add(To.File.ends_with(".c") ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH",
      To.SystemDirs);
}

bool runsNvcc(const NvccCommand &Command) {
  return sys::path::filename(Command.Compiler).contains("nvcc");
}

Expected<NvccCommand> parseHostCommand(ArrayRef<std::string> Arguments,
                                       StringRef Start, StringRef File) {
  if (ArrayRef<std::string> Own = dropLaunchers(Arguments);
      Own.empty() || sys::path::filename(Own[0]).contains("nvcc"))
    return parseNvccCommand(Arguments, Start, File);
  std::string Directory = workingDirectory(Arguments, Start),
              Path = sourcePath(Arguments, Start, File);
  ArrayRef<std::string> Whole =
      std::exchange(Arguments, dropLaunchers(Arguments));
  // The compiler is the last word ahead of the options, behind any launcher.
  while (Arguments.size() > 2 && Arguments[1] != File &&
         !Arguments[1].starts_with("-") && !Arguments[1].starts_with("@"))
    Arguments.consume_front();
  Strings Flags;
  for (StringRef Argument : Arguments.drop_front()) {
    if (!Argument.consume_front("@")) {
      Flags.push_back(Argument.str());
      continue;
    }
    auto Text = readFile(absolutePath(Directory, Argument));
    if (!Text)
      return Text.takeError();
    append_range(Flags, splitWords(*Text));
  }
  NvccCommand Command = Parser(Directory).parseHostFlags(Flags);
  Command.Compiler = compilerPath(Arguments[0], Directory);
  Command.File = Path;
  addSearchPaths(Whole, Directory, Command);
  return Command;
}

Expected<NvccCommand> parseNvccCommand(ArrayRef<std::string> Arguments,
                                       StringRef Start, StringRef File) {
  std::string Directory = workingDirectory(Arguments, Start),
              Path = sourcePath(Arguments, Start, File);
  ArrayRef<std::string> Whole =
      std::exchange(Arguments, dropLaunchers(Arguments));
  if (Arguments.empty())
    return fail("the command is empty");
  auto FromEnvironment = [](StringRef Name) {
    return splitWords(sys::Process::GetEnv(Name).value_or(""));
  };
  Strings Flags = FromEnvironment("NVCC_PREPEND_FLAGS");
  copy_if(Arguments.drop_front(), std::back_inserter(Flags),
          [&](StringRef Argument) { return Argument != File; });
  append_range(Flags, FromEnvironment("NVCC_APPEND_FLAGS"));

  auto Options = splitNvccOptions(Flags, Directory);
  if (!Options)
    return Options.takeError();
  auto Command = Parser(Directory).parse(*Options);
  if (!Command)
    return Command;
  Command->Compiler = compilerPath(Arguments.front(), Directory);
  Command->File = Path;
  addSearchPaths(Whole, Directory, *Command);
  return Command;
}

Strings preprocessorFlags(const NvccCommand &Command, StringRef Root) {
  Strings Flags = Command.Macros;
  auto Add = [&](const char *Option, const Strings &Paths) {
    for (const std::string &Path : Paths)
      append_values(Flags, Option,
                    sys::path::is_absolute(Path) ? Root.str() + Path : Path);
  };
  Add("-iquote", Command.QuoteDirs);
  Add("-I", Command.IncludeDirs);
  Add("-isystem", Command.SystemDirs);
  Add("-include", Command.PreIncludes);
  return Flags;
}

std::string architectureList(const NvccCommand &Command) {
  std::set<unsigned> Numbers;
  for (const Architecture &Arch : Command.Architectures)
    Numbers.insert(architectureNumber(Arch.Virtual) * 10);
  return format("{0:$[,]}", make_range(Numbers.begin(), Numbers.end()));
}

} // namespace regfix
