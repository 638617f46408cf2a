//===- FrameTest.cpp - The tools' output, and the ledger ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Frame/Ledger.h"
#include "regfix/Frame/PtxParser.h"
#include "regfix/Frame/SlotNames.h"
#include "llvm/Object/ELFTypes.h"

namespace regfix {
namespace {

std::vector<PtxFunction> samplePtx() {
  return parsePtx(sample("ptx/sample.ptx"),
                  [](StringRef Path) { return "/mapped" + Path.str(); });
}

Module sampleModule() {
  Module Facts{.Functions = samplePtx(),
               .Usage = cantFail(parsePtxasLog(sample("logs/ptxas.txt"))),
               .Sass = parseSass(sample("sass/sample.txt"))};
  Facts.Code["walk"].Bytes = 160;
  Facts.Code["_Z4picki"].Bytes = 32;
  return Facts;
}

std::string ledgerOf(const Kernel &K) {
  Strings Lines;
  for (const Slot &S : K.Slots)
    Lines.push_back(
        format("{0} {1}{2}", S.Bytes, causeName(S.Why), S.Hot ? " hot" : ""));
  return llvm::join(Lines, ", ");
}

TEST(PtxasLog, ReadsKernelsAndCallees) {
  auto Usage = cantFail(parsePtxasLog(sample("logs/ptxas.txt")));
  ASSERT_EQ(Usage.size(), 2U);
  EXPECT_EQ(Usage[0].Symbol, "_Z4picki");
  EXPECT_EQ(Usage[0].Frame, 24U);
  EXPECT_FALSE(Usage[0].Registers);
  EXPECT_EQ(Usage[1].Entry, "walk");
  EXPECT_EQ(Usage[1].Registers, 25U);
}

TEST(PtxasLog, NegativeSpillsAreSpills) {
  auto Usage = cantFail(parsePtxasLog(
      "ptxas info    : Function properties for k\r\n"
      "    8 bytes stack frame, -8 bytes spill stores, 4 bytes spill loads\r\n"
      "ptxas info    : Used 9 registers, 512 bytes smem, 8 bytes cmem[0]\r\n"));
  ASSERT_EQ(Usage.size(), 1U);
  EXPECT_EQ(Usage[0].SpillStores, 8U);
  EXPECT_EQ(Usage[0].SpillLoads, 4U);
  EXPECT_EQ(Usage[0].Shared, 512U);
}

TEST(PtxasLog, AnUnreadableFigureIsNotZero) {
  EXPECT_CONTAINS(
      problemOf(parsePtxasLog("ptxas info : Function properties for k\n?\n")),
      "cannot read the frame of 'k'");
}

TEST(NvlinkLog, ReadsTheLinkedStack) {
  auto Linked = parseNvlinkLog(sample("logs/nvlink.txt"));
  EXPECT_EQ(Linked.lookup("walk").Stack, 32U);
  EXPECT_EQ(Linked.lookup("walk").Registers, 25U);
  EXPECT_TRUE(
      parseNvlinkLog("Function properties for 'k':\nused 9 registers").empty());
}

TEST(Ptx, SlotsAndTheirAccesses) {
  auto Functions = samplePtx();
  ASSERT_EQ(Functions.size(), 2U);
  const PtxFunction &Pick = Functions[0];
  ASSERT_EQ(Pick.Slots.size(), 1U);
  EXPECT_EQ(Pick.Slots[0].Bytes, 16U);
  const auto &Accesses = Pick.Slots[0].Accesses;
  ASSERT_EQ(Accesses.size(), 2U);
  EXPECT_FALSE(Accesses[0].Dynamic);
  EXPECT_TRUE(Accesses[1].Dynamic);
  EXPECT_EQ(Pick.sourceOf(Accesses[1].Line),
            (InlineStack{{"/mapped/src/sample.cu", 6, 3}}));
}

TEST(Ptx, CallsLoopsAndBounds) {
  PtxFunction Walk = samplePtx().back();
  EXPECT_TRUE(Walk.IsKernel);
  EXPECT_EQ(Walk.MaxThreads, 64U);
  EXPECT_EQ(Walk.MinBlocks, 2U);
  ASSERT_EQ(Walk.Calls.size(), 2U);
  EXPECT_EQ(Walk.Calls[0].Callee, "_Z4picki");
  EXPECT_TRUE(Walk.inLoop(Walk.Calls[0].Line));
  EXPECT_FALSE(Walk.inLoop(Walk.LastLine));
  InlineStack Printf = Walk.sourceOf(Walk.Calls[1].Line);
  ASSERT_EQ(Printf.size(), 2U);
  EXPECT_EQ(Printf[0].Line, 9U);
  EXPECT_EQ(Printf[1].Line, 14U);
  EXPECT_TRUE(Walk.Slots.at(0).HoldsPrintfArguments);
}

TEST(Ptx, FileNames) {
  EXPECT_EQ(unescapeFileName(R"(a\"b\\c\303\251.cu", 0)"),
            "a\"b\\c\xC3\xA9.cu");
}

TEST(Sass, LocalInstructions) {
  auto Pick = parseSass(sample("sass/sample.txt")).lookup("_Z4picki");
  ASSERT_EQ(Pick.size(), 2U);
  EXPECT_EQ(Pick[1].Address, 0xb0U);
  EXPECT_EQ(Pick[1].PtxLine, 47U);
}

TEST(Cubin, CodeSizeAndSpills) {
  using Elf = llvm::object::ELF64LE;
  struct {
    Elf::Ehdr Header;
    Elf::Shdr Sections[4];
    char Names[32] = "\0.text.k\0.nv.info.k";
    unsigned char Info[16] = {3, 9, 0, 0, 4, 0x55, 8, 0, 1, 0, 0, 0, 0x30};
  } Image{};
  Image.Header.e_shoff = sizeof Image.Header;
  Image.Header.e_shentsize = sizeof(Elf::Shdr);
  Image.Header.e_shnum = 4;
  Image.Header.e_shstrndx = 1;
  auto Place = [&](int Index, unsigned Name, size_t Offset, size_t Size) {
    Image.Sections[Index].sh_name = Name;
    Image.Sections[Index].sh_offset = Offset;
    Image.Sections[Index].sh_size = Size;
  };
  size_t Names = sizeof Image.Header + sizeof Image.Sections;
  Image.Sections[1].sh_type = llvm::ELF::SHT_STRTAB;
  Place(1, 0, Names, sizeof Image.Names);
  Place(2, 1, 0, 128);
  Place(3, 9, Names + sizeof Image.Names, sizeof Image.Info);

  StringRef Bytes(reinterpret_cast<const char *>(&Image), sizeof Image);
  CodeSection Code = cantFail(readCubin(Bytes)).lookup("k");
  EXPECT_EQ(Code.Bytes, 128U);
  EXPECT_EQ(Code.Spills, std::set{0x30U});
  EXPECT_NE(problemOf(readCubin(Bytes.take_front(100))), "");
}

TEST(Ledger, AddsTheDeepestCallee) {
  Module Facts = sampleModule();
  auto Linked = parseNvlinkLog(sample("logs/nvlink.txt"));
  Kernel K = cantFail(accountFor({&Facts}, &Linked, "a.cu", "sm_90")).at(0);
  EXPECT_EQ(ledgerOf(K), "8 printf hot, 16 local-object hot, 8 padding");
  EXPECT_EQ(K.Cost.Frame, 32U);
  EXPECT_EQ(K.Cost.Instructions, 12U);
  EXPECT_EQ(K.Callees, std::set<std::string>{"pick"});
  EXPECT_EQ(K.Unverified, "");
  EXPECT_FALSE(K.Estimate);
  EXPECT_EQ(K.Slots.front().Known, Confidence::Exact);
  EXPECT_EQ(K.Slots.back().Known, Confidence::Likely);

  Linked["walk"].Stack = 96;
  EXPECT_CONTAINS(
      ledgerOf(cantFail(accountFor({&Facts}, &Linked, "a.cu", "sm_90"))[0]),
      "64 unexplained");
}

TEST(Ledger, SaysWhatItDoesNotKnow) {
  Module Facts = sampleModule();
  Facts.Sass.reset();
  Facts.Functions.erase(Facts.Functions.begin());
  llvm::StringMap<LinkedUsage> Failed;
  Kernel K = cantFail(accountFor({&Facts}, &Failed, "a.cu", "sm_90")).at(0);
  EXPECT_TRUE(K.Estimate);
  for (const Slot &S : K.Slots)
    EXPECT_NE(S.Known, Confidence::Exact);
  EXPECT_EQ(K.Unverified, "no compiled file defines 'pick'");

  Facts.Usage.clear();
  EXPECT_CONTAINS(problemOf(accountFor({&Facts}, nullptr, "a.cu", "sm_90")),
                  "cannot read the figures of kernel 'walk'");
}

Location line(unsigned Number) { return {"a.cu", Number}; }

/// A 64-byte array that is declared on \p Declared and indexed on \p Used.
Variable array(StringRef Name, unsigned Declared, unsigned Used) {
  return {
      .Name = Name.str(),
      .Where = line(Declared),
      .Bytes = 64,
      .Sites = {line(Used)},
      .OwnSites = {line(Declared), line(Used)},
      .Reasons = {{MemoryReason::RunTimeAddress, line(Used), "it is indexed"}},
      .KernelSymbols = {"k"}};
}

/// A 64-byte object that line 9 touches, named from \p Parsed.
Slot named(View Parsed, Confidence Measured = Confidence::Exact) {
  Parsed.Functions = {{"k", line(1), "k"}};
  Kernels All = {{.Id = {"a.cu", "k", "sm_90"},
                  .BaseName = "k",
                  .Cost = {.Frame = 64},
                  .Slots = {{.Bytes = 64,
                             .Why = Cause::LocalObject,
                             .Touches = {{{line(9)}, /*Forces=*/true}},
                             .Known = Measured}}}};
  nameSlots(All, {Parsed}, KernelMatcher(All, {Parsed}));
  return All[0].Slots.at(0);
}

TEST(SlotNames, ExactNeedsAllTheEvidence) {
  View Parsed{.Variables = {array("other", 2, 8), array("bins", 3, 9)}};
  EXPECT_EQ(named(Parsed).Name, "bins");
  EXPECT_EQ(named(Parsed).Known, Confidence::Exact);
  EXPECT_EQ(named(Parsed, Confidence::Likely).Known, Confidence::Likely);
  Parsed.Errors = {{line(5), "unknown type"}};
  EXPECT_EQ(named(Parsed).Known, Confidence::Likely);
}

TEST(SlotNames, ARivalStaysLinked) {
  Slot S = named({.Variables = {array("bins", 2, 9), array("rival", 3, 9)}});
  EXPECT_EQ(S.Known, Confidence::Likely);
  EXPECT_EQ(S.Where, line(2));
  EXPECT_EQ(S.Sharers, std::vector{line(3)});
}

TEST(SlotNames, SizeAloneGivesNoName) {
  Slot S = named({.Variables = {array("other", 2, 8)}});
  EXPECT_EQ(S.reportedCause(), Cause::Unexplained);
  EXPECT_EQ(S.Known, Confidence::Unknown);
  EXPECT_TRUE(S.isObject());
  EXPECT_EQ(S.Sharers, std::vector{line(2)});
}

} // namespace
} // namespace regfix
