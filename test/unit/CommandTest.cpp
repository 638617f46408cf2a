//===- CommandTest.cpp - nvcc commands, databases and dry runs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"
#include "regfix/Command/Database.h"
#include "regfix/Command/Includes.h"
#include "regfix/Command/Toolchain.h"

namespace regfix {
namespace {

class Command : public InFolder {
protected:
  Expected<NvccCommand> tryParse(Strings Flags) {
    Flags.insert(Flags.begin(), "nvcc");
    return parseNvccCommand(Flags, Folder.path(), "a.cu");
  }
  NvccCommand parse(const Strings &Flags) { return cantFail(tryParse(Flags)); }
  std::string targets(const Strings &Flags) {
    Strings All;
    for (const Architecture &Arch : parse(Flags).Architectures)
      All.push_back(Arch.Virtual + ">" + Arch.Real);
    return llvm::join(All, " ");
  }
};

TEST_F(Command, EverySpellingOfOneArchitecture) {
  for (const Strings &Flags : std::vector<Strings>{
           {"-arch=sm_90"},
           {"-arch", "sm_90"},
           {"--gpu-architecture=compute_90"},
           {"-arch=sm_80", "-arch=sm_90"},
           {"--gpu-architecture", "compute_90", "--gpu-code", "sm_90"},
           {"-gencode", "arch=compute_90,code=sm_90"},
           {"-gencode=arch=compute_90,code=compute_90"},
           {"-gencode", "code=sm_90,arch=compute_90"},
           {"-gencode", R"(arch=compute_90,"code=sm_90")"},
           {"-gencode", R"(arch=compute_90,code=\"sm_90,compute_90\")"},
           {"--generate-code=arch=compute_90,code=[compute_90,sm_90]"}})
    EXPECT_EQ(targets(Flags), "compute_90>sm_90") << Flags.back();
}

TEST_F(Command, SeveralArchitectures) {
  EXPECT_EQ(targets({"-arch=compute_80", "-code=sm_80,sm_86"}),
            "compute_80>sm_80 compute_80>sm_86");
  Strings Mixed = {"-gencode", "arch=compute_90a,code=sm_90a", "-arch=sm_75"};
  EXPECT_EQ(targets(Mixed), "compute_90a>sm_90a compute_75>sm_75");
  EXPECT_EQ(architectureList(parse(Mixed)), "750,900");
  EXPECT_EQ(parse({"-arch=all-major"}).ArchitectureSet, "all-major");
}

TEST_F(Command, Linking) {
  EXPECT_TRUE(parse({"-dc"}).Relocatable);
  EXPECT_TRUE(parse({"--relocatable-device-code", "true"}).Relocatable);
  EXPECT_FALSE(parse({"-rdc=true", "-rdc=false"}).Relocatable);
  EXPECT_TRUE(parse({"-dlto"}).LinkTimeOptimized);
  EXPECT_TRUE(
      parse({"-gencode=arch=compute_90,code=lto_90"}).LinkTimeOptimized);
}

// The expected values in the next two tests are what `nvcc --dryrun` shows.
TEST_F(Command, MacrosAsTheHostCompilerGetsThem) {
  EXPECT_EQ(parse({"-DA=1,B", "-U", "A", R"(-DS="a,b")", R"(-DT=\"x\")",
                   R"(--define-macro=V=f(1\,2))", "-Xcompiler", "-DH,-D I"})
                .Macros,
            (Strings{"-DH", "-DI", "-DA=1", "-DB", "-UA", R"(-DS="a,b")",
                     R"(-DT="x")", "-DV=f(1,2)"}));
}

TEST_F(Command, OptionsFiles) {
  put("inner.rsp", R"(-DA="a b" -DB=\"s\" -DC=\\\"s\\\" -DE='c' -DG=a\\,b)");
  put("outer.rsp", "\xEF\xBB\xBF-I\"x y\"\r\n-optf inner.rsp\r\n");
  NvccCommand Read = parse({"--options-file", "outer.rsp"});
  EXPECT_EQ(Read.Macros,
            (Strings{"-DA=a b", "-DB=s", R"(-DC="s")", "-DE='c'", "-DG=a,b"}));
  EXPECT_EQ(Read.IncludeDirs, Strings{path("x y")});
}

TEST_F(Command, Paths) {
  put("p.h", "");
  NvccCommand Read =
      parse({"-Ia,b", "--include-path=/c", "-isystem=s", "-isystem", "t",
             "-iquoteq", "--pre-include", "p.h", "-include=cstdio", "-ccbin",
             "bin/g++", "--sysroot=root"});
  EXPECT_EQ(Read.IncludeDirs, (Strings{path("a"), path("b"), "/c"}));
  EXPECT_EQ(Read.SystemDirs, (Strings{path("s"), path("t")}));
  EXPECT_EQ(Read.QuoteDirs, Strings{path("q")});
  EXPECT_EQ(Read.PreIncludes, (Strings{path("p.h"), "cstdio"}));
  EXPECT_EQ(Read.HostCompiler, path("bin/g++"));
  EXPECT_EQ(Read.HostFlags, Strings{"--sysroot=" + path("root")});
}

TEST_F(Command, DeviceFlags) {
  EXPECT_EQ(parse({"--use_fast_math", "--disable-warnings", "-O3", "-Xptxas",
                   "-O1,-Werror", "-Xcudafe", "--a --b"})
                .DeviceFlags,
            (Strings{"-use_fast_math", "-w", "-O=3", "-Xptxas=-O1",
                     "-Xcudafe=--a", "-Xcudafe=--b"}));
  for (const Strings &Flags :
       std::vector<Strings>{{"-maxrregcount", "40"},
                            {"--maxrregcount=40"},
                            {"--ptxas-options=-maxrregcount=40"},
                            {"-Xptxas", "--maxrregcount,40"}})
    EXPECT_EQ(parse(Flags).MaxRegisters, 40U) << Flags.back();
}

TEST_F(Command, OutputsAreDropped) {
  EXPECT_EQ(parse({"-c", "a.cu", "-o", "a.o", "-MD", "-MT", "a.o", "-MF", "a.d",
                   "--keep", "--keep-dir=k", "-t0", "-Wp,-MD,/a.d",
                   "-Xcompiler", "-MMD,-MF,/b.d", "&&", "touch", "-a"}),
            parse({}));
}

TEST_F(Command, Launchers) {
  for (const Strings &Words : std::vector<Strings>{
           {"ccache", "/x/nvcc", "-G"},
           {"cmake", "-E", "env", "A=1", "sccache", "/x/nvcc", "-G"},
           {"cd", "dir", "&&", "/x/nvcc", "-G"}}) {
    NvccCommand Read = cantFail(parseNvccCommand(Words, "/", "a.cu"));
    EXPECT_EQ(Read.Compiler, "/x/nvcc");
    EXPECT_EQ(Read.DeviceFlags, Strings{"-G"});
  }
}

TEST_F(Command, OtherProgramsAreNotTakenForNvcc) {
  EXPECT_TRUE(isNvccCommand({"nvcc", "-x", "cu", "a.cpp"}, "a.cpp"));
  EXPECT_TRUE(isNvccCommand({"./wrapper", "-arch=sm_90", "a.cu"}, "a.cu"));
  EXPECT_FALSE(isNvccCommand({"nvcc", "-c", "a.cpp"}, "a.cpp"));
  EXPECT_FALSE(isNvccCommand({"clang++", "-c", "a.cu"}, "a.cu"));
  EXPECT_FALSE(isNvccCommand({"gcc", "-E", "-x", "c++", "a.cu"}, "a.cu"));
  EXPECT_FALSE(isNvccCommand({"python3", "embed.py", "a.cu"}, "a.cu"));
  EXPECT_FALSE(isNvccCommand({}, "a.cu"));
}

TEST_F(Command, Faults) {
  put("a.rsp", "-optf b.rsp");
  put("b.rsp", "-optf ./a.rsp");
  EXPECT_CONTAINS(problemOf(tryParse({"-optf=a.rsp"})), "includes itself");
  EXPECT_CONTAINS(problemOf(tryParse({"-optf=none"})), "cannot read");
  EXPECT_CONTAINS(problemOf(tryParse({"-I"})), "'-I' needs a value");
  EXPECT_CONTAINS(problemOf(tryParse({"-arch=gfx90"})), "not a GPU arch");
  EXPECT_CONTAINS(problemOf(tryParse({"-maxrregcount=x"})), "register count");
}

TEST_F(Command, FileListedTwice) {
  put("compile_commands.json", R"([
    {"directory": ".", "file": "a.cu", "command": "nvcc -c a.cu -o 1.o"},
    {"directory": ".", "file": "a.cu", "arguments": ["nvcc", "-c", "a.cu"]},
    {"directory": ".", "file": "a.cu", "command": "nvcc -DX -c a.cu"}])");
  EXPECT_EQ(cantFail(loadDatabase(Folder.path())).Entries.size(), 2U);
}

TEST_F(Command, IncludeClosure) {
  put("a.cu", "#if 0\n  #  include <b.h>\r\n#endif\n#include <vector>\n");
  put("inc/b.h", "#define NEXT \"../c.h\"\n#include NEXT\n");
  put("c.h", "#include \"a.cu\"");
  put("unused.h", "");
  EXPECT_EQ(IncludeScanner(Sources).closure(parse({"-Iinc"})),
            (std::set{path("a.cu"), path("inc/b.h"), path("c.h")}));
}

TEST(DryRun, DescribesTheToolkit) {
  Toolchain Tools = cantFail(parseDryRun("nvcc", sample("dry-run/nvcc13.txt")));
  EXPECT_EQ(Tools.version(), 13000U);
  EXPECT_EQ(Tools.Build, 88U);
  EXPECT_EQ(Tools.IncludeDirs,
            (Strings{"/toolkit/targets/x86_64-linux/include",
                     "/toolkit/targets/x86_64-linux/include/cccl"}));
  ASSERT_EQ(Tools.Implied.size(), 1U);
  EXPECT_EQ(Tools.Implied[0].Real, "sm_75");
  EXPECT_CONTAINS(problemOf(parseDryRun("nvcc", "hello")), "no CUDA version");
}

} // namespace
} // namespace regfix
