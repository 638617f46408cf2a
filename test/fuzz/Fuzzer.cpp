//===- Fuzzer.cpp - libFuzzer targets for the parsers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// REGFIX_FUZZ names the target; its seeds are in Inputs/ under the same name:
//
//   REGFIX_FUZZ=ptx build/bin/regfix-fuzzer corpus test/fuzz/Inputs/ptx

#include "regfix/Command/Toolchain.h"
#include "regfix/Core/Demangle.h"
#include "regfix/Frame/Ledger.h"
#include "regfix/Frame/PtxParser.h"
#include "regfix/Timing/Timers.h"
#include <cstdlib>

using namespace regfix;

static void require(bool Holds) {
  if (!Holds)
    std::abort();
}

static std::vector<PtxFunction> functionsIn(StringRef Ptx) {
  return parsePtx(Ptx, [](StringRef Path) { return Path.str(); });
}

/// One argument a line. Options files are looked up in the current folder.
static void fuzzCommand(StringRef Data) {
  if (Data.contains('/'))
    return;
  Strings Arguments;
  for (StringRef Line : llvm::split(Data, '\n'))
    Arguments.push_back(Line.str());
  isNvccCommand(Arguments, "a.cpp");
  if (auto Command = expectedToOptional(
          parseNvccCommand(Arguments, realPath("."), "a.cu"))) {
    preprocessorFlags(*Command, "/mirror");
    architectureList(*Command);
    require(deserialize<NvccCommand>(serialize(*Command)) == Command);
  }
}

static void fuzzDryRun(StringRef Data) {
  if (auto Tools = expectedToOptional(parseDryRun("nvcc", Data)))
    require(Tools->Major != 0);
}

static void fuzzLogs(StringRef Data) {
  consumeError(parsePtxasLog(Data).takeError());
  parseNvlinkLog(Data);
}

static void fuzzPtx(StringRef Data) {
  for (const PtxFunction &F : functionsIn(Data))
    for (const PtxSlot &Slot : F.Slots)
      require(uint64_t(Slot.Offset) + Slot.Bytes <= F.DepotBytes);
}

static void fuzzSass(StringRef Data) {
  parseSass(Data);
  parseLiveRanges(Data, Data);
}

static void fuzzCubin(StringRef Data) {
  consumeError(readCubin(Data).takeError());
}

/// The parsers skip each other's lines, so one text holds all the tools'
/// output.
static void fuzzLedger(StringRef Data) {
  auto Usage = expectedToOptional(parsePtxasLog(Data));
  if (!Usage)
    return;
  Module Facts{.Functions = functionsIn(Data), .Usage = *Usage};
  if (auto Sass = parseSass(Data); !Sass.empty()) {
    for (StringRef Section : Sass.keys())
      Facts.Code[Section].Spills = {0x10};
    Facts.Sass = std::move(Sass);
  }
  auto Linked = parseNvlinkLog(Data);
  auto Result = expectedToOptional(accountFor(
      {&Facts}, Linked.empty() ? nullptr : &Linked, "a.cu", "sm_90"));
  for (const Kernel &K : Result.value_or(Kernels())) {
    unsigned Bytes = 0;
    for (const Slot &S : K.Slots)
      Bytes += S.Bytes;
    require(Bytes == K.Cost.Frame);
  }
}

static void fuzzTimes(StringRef Data) {
  for (const auto &[Name, Seconds] : parseKernelTimes(Data))
    require(Seconds >= 0);
}

static void fuzzSerialized(StringRef Data) {
  if (auto Command = deserialize<NvccCommand>(Data))
    require(serialize(*Command) == Data);
  deserialize<Kernels>(Data);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const auto Target = [] {
    const std::map<StringRef, void (*)(StringRef)> Targets = {
        {"command", fuzzCommand},
        {"dry-run", fuzzDryRun},
        {"logs", fuzzLogs},
        {"ptx", fuzzPtx},
        {"sass", fuzzSass},
        {"cubin", fuzzCubin},
        {"ledger", fuzzLedger},
        {"times", fuzzTimes},
        {"serialized", fuzzSerialized}};
    auto Found = Targets.find(std::getenv("REGFIX_FUZZ"));
    if (Found != Targets.end())
      return Found->second;
    llvm::errs() << "set REGFIX_FUZZ to one of: "
                 << llvm::join(llvm::make_first_range(Targets), " ") << '\n';
    std::_Exit(2);
  }();
  Target(StringRef(reinterpret_cast<const char *>(Data), Size));
  return 0;
}
