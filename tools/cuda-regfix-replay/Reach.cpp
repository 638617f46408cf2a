//===- Reach.cpp - The memory that a launch can use -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reach.h"
#include "StableName.h"

#include <cinttypes>
#include <cstring>
#include <fstream>

namespace regfix {

static bool isManaged(CUdeviceptr Address) {
  unsigned IsManaged = 0;
  cuPointerGetAttribute(&IsManaged, CU_POINTER_ATTRIBUTE_IS_MANAGED, Address);
  return IsManaged;
}

Reach::Reach(std::vector<Region> Allocated, const LoadedBuild &Program,
             const PlannedKernel &Kernel, bool HasHeap, ChunkRunner &Runner)
    : Program(Program), Kernel(Kernel), HasHeap(HasHeap), Runner(Runner) {
  for (auto [Name, Variable] : Program.Variables) {
    Variable.IsManaged = isManaged(Variable.Begin);
    Named.insert(Variable.Begin);
    Regions.push_back(Variable);
  }
  for (Region &R : Allocated)
    if (!isNamed(R))
      Regions.push_back(std::move(R));
  std::sort(Regions.begin(), Regions.end(),
            [](auto &A, auto &B) { return A.Begin < B.Begin; });
  readMappings();
}

/// The driver reserves the addresses of device memory in the process too.
void Reach::readMappings() {
  bool UsesPageable =
      deviceAttribute(CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
  std::ifstream In("/proc/self/maps");
  for (std::string Line; std::getline(In, Line);) {
    AddressRange Range = {};
    char Reads = 0;
    // The kernel's own page would make small negative numbers look mapped.
    if (std::sscanf(Line.c_str(), "%" SCNx64 "-%" SCNx64 " %c", &Range.Begin,
                    &Range.End, &Reads) != 3 ||
        Range.Begin >> 63)
      continue;
    Mapped.push_back(Range);
    if (UsesPageable && Reads == 'r')
      Pageable.push_back(Range);
  }
}

static bool isInAny(const std::vector<AddressRange> &Sorted, uint64_t Word) {
  auto Next = std::partition_point(Sorted.begin(), Sorted.end(),
                                   [&](auto &R) { return R.End <= Word; });
  return Next != Sorted.end() && Next->Begin <= Word;
}

/// \p Word may be no pointer at all, unless \p IsPointer.
void Reach::resolve(uint64_t Word, const MemoryAccess &Access, bool IsPointer,
                    Places &To) const {
  // A pointer for indices that start above zero lies before its array.
  constexpr uint64_t Slack = 4096;
  if (Word < Slack)
    return;
  auto After = std::partition_point(Regions.begin(), Regions.end(),
                                    [&](auto &R) { return R.end() < Word; });
  std::vector<size_t> Near;
  bool IsInside = false;
  for (auto R = After; R != Regions.end() && R->Begin <= Word + Slack; ++R) {
    if (R->contains(Word)) {
      IsInside = true;
      To.emplace(R - Regions.begin(), Word);
    } else if (R->Name.empty()) {
      Near.push_back(R - Regions.begin());
    }
  }
  for (size_t I : Near)
    if (!IsInside || (Regions[I].OffLimits && Regions[I].Begin > Word))
      To.emplace(I, 0);
  if (IsInside)
    return;

  unsigned Type = 0;
  cuPointerGetAttribute(&Type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, Word);
  if (Type == CU_MEMORYTYPE_HOST ||
      (Type == 0 && Near.empty() && isInAny(Pageable, Word)))
    throw Unchecked{"host"};
  if (Access.Writes && (Type != 0 || (HasHeap && isInAny(Mapped, Word)) ||
                        (IsPointer && Near.empty())))
    throw Unchecked{"unknown"};
}

/// Every aligned word that could be a pointer, as a conservative garbage
/// collector finds them. The first byte of a known allocation stands for all.
const std::vector<uint64_t> &Reach::wordsIn(const std::set<size_t> &Some) {
  auto [Known, IsNew] = Searched.try_emplace(Some);
  if (!IsNew || Some.empty())
    return Known->second;
  std::vector<Chunk> Chunks;
  for (size_t I : Some)
    addChunks(Regions[I].Begin, Regions[I].Bytes, {}, Chunks);
  std::vector<AddressRange> Ranges;
  for (const Region &R : Regions)
    Ranges.push_back({R.Begin, R.end()});

  DeviceBuffer OfKnown, OfMapped, Reached, Strangers;
  CUstream Stream = Runner.Stream;
  size_t Room = 1 + PointerSearch::MostStrangers;
  Runner.run(
      "regfix_follow", Chunks,
      PointerSearch{
          OfKnown.upload(Ranges, Stream), OfMapped.upload(Mapped, Stream),
          unsigned(Ranges.size()), unsigned(Mapped.size()),
          Reached.upload(std::vector<uint8_t>(Ranges.size()), Stream),
          Strangers.upload(std::vector<unsigned long long>(Room), Stream)});
  std::vector<uint64_t> Words = Strangers.download<uint64_t>(Room, Stream);
  if (Words[0] >= Room)
    throw Unchecked{"unknown"};
  Known->second.assign(Words.begin() + 1, Words.begin() + 1 + Words[0]);
  std::vector<uint8_t> Flags = Reached.download<uint8_t>(Ranges.size(), Stream);
  for (size_t I = 0; I < Flags.size(); ++I)
    if (Flags[I])
      Known->second.push_back(Ranges[I].Begin);
  return Known->second;
}

Reach::Places Reach::inArgument(const std::vector<char> &Value, long Offset,
                                const MemoryAccess &Access,
                                bool IsPointer) const {
  Places Found;
  for (size_t At = 0; At + 8 <= Value.size(); At += 8) {
    uint64_t Word = 0;
    std::memcpy(&Word, &Value[At], 8);
    if (Offset < 0 || At == size_t(Offset))
      resolve(Word, Access, IsPointer && Offset >= 0, Found);
  }
  return Found;
}

Reach::Places Reach::load(const Places &From, long Offset,
                          const MemoryAccess &Access, bool IsPointer) {
  Places Found, Anywhere;
  std::set<size_t> Tables;
  for (auto [Index, Pointer] : From) {
    const Region &R = Regions[Index];
    if (R.OffLimits)
      throw Unchecked{R.OffLimits};
    if (Offset < 0 || Pointer == 0) {
      Tables.insert(Index);
    } else if (uint64_t Word = 0; R.contains(Pointer + Offset + 7)) {
      check(cuMemcpyDtoH(&Word, Pointer + Offset, sizeof Word));
      resolve(Word, Access, IsPointer, Found);
    }
  }
  for (uint64_t Word : wordsIn(Tables))
    resolve(Word, Access, /*IsPointer=*/false, Anywhere);
  for (const Place &Some : Anywhere)
    Found.emplace(Some.first, 0);
  return Found;
}

void Reach::follow(const MemoryAccess &Access, const LoadedBuild &Build,
                   const Arguments &Values) {
  const std::vector<long> &Loads = Access.Loads;
  bool IsParameter = std::isdigit(Access.Root[0]);
  size_t Step = 0, Parameter = IsParameter ? std::stoul(Access.Root) : 0;
  Places Here, Start;
  auto IsLast = [&] { return Access.IsPointer && Step + 1 == Loads.size(); };
  if (IsParameter && Parameter < Values.size() && !Loads.empty()) {
    Here = inArgument(Values[Parameter], Loads[0], Access, IsLast());
    Step = Loads[0] != MemoryAccess::AnyDepth;
  } else if (auto Own = Program.Variables.find(stableName(Access.Root));
             Own != Program.Variables.end()) {
    auto Found = std::find_if(Regions.begin(), Regions.end(), [&](auto &R) {
      return R.Begin == Own->second.Begin;
    });
    Here = Start = {{Found - Regions.begin(), Found->Begin}};
  } else if (Access.Writes && Build.Id == Kernel.Builds[0].Id &&
             Build.Variables.count(stableName(Access.Root))) {
    throw Unchecked{"variable"};
  }

  for (; Step < Loads.size(); ++Step) {
    Places Next = load(Here, Loads[Step], Access, IsLast());
    if (Loads[Step] != MemoryAccess::AnyDepth) {
      Here = std::move(Next);
      continue;
    }
    while (!Next.empty()) {
      Places New;
      for (const Place &P : Next)
        if (Here.insert(P).second)
          New.insert(P);
      Next = load(New, Loads[Step], Access, /*IsPointer=*/false);
    }
  }

  // The pointers in a struct may be of other types than the one that it names.
  auto Format = Kernel.Formats.find(Parameter);
  bool HasFormat = IsParameter && Build.Pieces.empty() &&
                   Format != Kernel.Formats.end() && Here.size() == 1 &&
                   std::none_of(Build.Accesses.begin(), Build.Accesses.end(),
                                [&](const MemoryAccess &Other) {
                                  return Other.Writes &&
                                         Other.Root == Access.Root &&
                                         Other.Loads != Loads;
                                });
  for (const Place &P : Here) {
    const Region &R = Regions[P.first];
    if (R.OffLimits)
      throw Unchecked{R.OffLimits};
    if (R.IsManaged && Kernel.MaySignal)
      throw Unchecked{"managed"};
    // A build has its own copy of a variable, to which no pointer leads.
    if (Access.Writes && isNamed(R) && !Start.count(P))
      throw Unchecked{"variable"};
    if (Access.Writes)
      Written.insert(R.Begin);
    if (P.second != 0 && !Pointers[P.second] && HasFormat)
      Pointers[P.second] = Format->second;
  }
}

void Reach::add(const LoadedBuild &Build, const Arguments &Values) {
  for (MemoryAccess Access : Build.Accesses) {
    if (Build.Pieces.empty() && !Followed.insert(Access).second)
      continue;
    std::vector<std::string> Roots = {Access.Root};
    if (Access.Root == MemoryAccess::AnyRoot) {
      Roots.clear();
      for (size_t I = 0; I < Values.size(); ++I)
        Roots.push_back(std::to_string(I));
      for (const auto &[Name, Variable] : Build.Variables)
        Roots.push_back(Name);
    }
    for (const std::string &Root : Roots) {
      Access.Root = Root;
      follow(Access, Build, Values);
    }
  }
}

} // namespace regfix
