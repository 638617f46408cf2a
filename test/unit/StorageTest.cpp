//===- StorageTest.cpp - Serialization, the cache and diffs ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"
#include "regfix/Measure/Builder.h"
#include "regfix/Report/Formats.h"
#include <csignal>
#include <random>
#include <sys/resource.h>

namespace regfix {
namespace {

TEST(Serialize, ReadsBackOnlyTheWhole) {
  Kernels Written = {{.Name = std::string("a\0b", 3),
                      .Slots = {{.Bytes = 8, .Why = Cause::Trig, .Hot = true}},
                      .Callees = {"f", "g"}}};
  std::string Bytes = serialize(Written);
  Kernels Read = deserialize<Kernels>(Bytes).value();
  EXPECT_EQ(Read.at(0).Name, Written[0].Name);
  EXPECT_EQ(Read[0].Slots.at(0).Why, Cause::Trig);
  EXPECT_EQ(serialize(Read), Bytes);
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(deserialize<Kernels>(StringRef(Bytes).take_front(Size)));
  EXPECT_FALSE(deserialize<Kernels>(Bytes + "x"));
}

class Caching : public InFolder {
protected:
  void store() {
    Cache(path("cache")).store("key", 42, {path("a.h")}, Patch(Sources));
  }
  std::optional<int> loadInNextRun() {
    Snapshot Now;
    return Cache(path("cache")).load<int>("key", Patch(Now));
  }
};

TEST_F(Caching, FollowsTheContentOfInputs) {
  put("a.h", "one");
  store();
  EXPECT_EQ(loadInNextRun(), 42);
  put("a.h", "two");
  EXPECT_FALSE(loadInNextRun());
  put("a.h", "one");
  EXPECT_EQ(loadInNextRun(), 42);
}

TEST_F(Caching, AFileSavedDuringTheBuildLeavesNoEntry) {
  Sources.get(put("a.h", "one"));
  put("a.h", "two");
  store();
  put("a.h", "one");
  EXPECT_FALSE(loadInNextRun());
}

TEST_F(Caching, AnyDamagedByteIsAMiss) {
  put("a.h", "one");
  store();
  std::string Entry = StringRef(shell("ls cache/llvmcache-*")).trim().str();
  std::string Good = text(Entry);
  for (size_t I = 0; I < Good.size(); ++I) {
    std::string Bad = Good;
    Bad[I] ^= 1;
    put(Entry, Bad);
    EXPECT_FALSE(loadInNextRun()) << I;
  }
}

TEST_F(Caching, AFullDiskIsNoError) {
  put("a.h", "one");
  rlimit Limit{};
  getrlimit(RLIMIT_FSIZE, &Limit);
  rlimit Small{1, Limit.rlim_max};
  auto Handler = signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &Small);
  store();
  setrlimit(RLIMIT_FSIZE, &Limit);
  signal(SIGXFSZ, Handler);
  EXPECT_FALSE(loadInNextRun());
}

using Diff = InFolder;

TEST_F(Diff, GitTurnsTheOriginalIntoThePatchedText) {
  std::mt19937 Random(1);
  auto Words = [&](size_t Count) {
    std::string Text;
    while (Count-- != 0)
      Text += std::array{"a", "b\n", "\n", "c\r\n", "\t\xE9"}[Random() % 5];
    return Text;
  };
  Edits Changes;
  for (int Case = 0; Case < 100; ++Case) {
    std::string Old = Words(1 + Random() % 60);
    std::string File = put(format("a {0}.cu", Case), Old);
    for (unsigned At = Random() % 9; At <= Old.size();
         At += 1 + Random() % 40) {
      unsigned Length = std::min<size_t>(Random() % 4, Old.size() - At);
      Changes.push_back({File, At, Length, 0, Words(Random() % 3) + "z"});
      At += Length;
    }
  }
  Patch Edited = cantFail(Patch(Sources).with(Changes));
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  printDiff(Edited, Folder.path(), Out);
  put("all.diff", Text);
  EXPECT_EQ(shell("git apply --whitespace=nowarn all.diff"), "");
  for (const auto &[Path, File] : Edited.files())
    EXPECT_EQ(cantFail(readFile(Path)), File.Text) << Path;
}

TEST_F(InFolder, AVariantIsBuiltAndCachedWithItsFlags) {
  put("a.cu", "__global__ void k(float *p) { *p = sinf(*p) + sinf(p[1]); }");
  NvccCommand Command = cantFail(
      parseNvccCommand({"nvcc", "-arch=sm_90"}, Folder.path(), "a.cu"));
  Executor Runner(1, 0);
  Cache Results("");
  IncludeScanner Includes(Sources);
  Builder Nvcc({}, Runner, Results, Includes);
  Toolchain Tools = cantFail(Nvcc.toolchainFor(Command));
  auto Instructions = [&](const Strings &Flags) {
    return cantFail(Nvcc.measure(
        {Command, Tools, Command.Architectures[0], {Patch(Sources), Flags}}))[0]
        .Cost.Instructions;
  };
  EXPECT_LT(Instructions({"-use_fast_math"}), Instructions({}));
  EXPECT_GT(Instructions({}), 0U);
  EXPECT_EQ(Runner.compilations(), 2U);
}

} // namespace
} // namespace regfix
