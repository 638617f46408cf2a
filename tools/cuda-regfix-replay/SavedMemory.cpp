//===- SavedMemory.cpp - Device memory as a launch found it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SavedMemory.h"

namespace regfix {

static size_t padded(size_t Bytes) { return (Bytes + 7) / 8 * 8; }

/// An allocator's pool holds arrays of many types. Each reaches from its
/// pointer to the next.
std::vector<Chunk> SavedMemory::split(const Reach &Found) {
  std::vector<Chunk> All;
  for (const Region &R : Found.Regions) {
    if (R.OffLimits)
      continue;
    bool IsNamed = Found.isNamed(R);
    Part Next{R, nullptr, IsNamed || Found.Written.count(R.Begin), IsNamed};
    CUdeviceptr Begin = R.Begin;
    auto EndAt = [&](CUdeviceptr End) {
      // Any host thread may write to managed memory.
      Chunk Model{{}, 0, uint32_t(Parts.size()),
                  0,  0, Next.IsWritten && !R.IsManaged};
      if (Next.Format) {
        Model.ExponentBits = Next.Format->ExponentBits;
        Model.MantissaBits = Next.Format->MantissaBits;
      }
      addChunks(Begin, End - Begin, Model, All);
      Parts.push_back(Next);
      Begin = End;
    };
    for (auto It = Found.Pointers.lower_bound(R.Begin);
         It != Found.Pointers.end() && It->first < R.end(); ++It) {
      if (It->second != Next.Format)
        EndAt(std::max(Begin, It->first / 8 * 8));
      Next.Format = It->second;
    }
    EndAt(R.end());
  }
  return All;
}

/// The distance from \p Address to the nearest of \p Sorted.
static uint64_t distanceTo(const std::set<CUdeviceptr> &Sorted,
                           CUdeviceptr Address) {
  auto Next = Sorted.lower_bound(Address);
  return std::min<uint64_t>(
      Next == Sorted.end() ? UINT64_MAX : *Next - Address,
      Next == Sorted.begin() ? UINT64_MAX : Address - *std::prev(Next));
}

void SavedMemory::choose(const std::vector<Chunk> &All, const Reach &Found,
                         size_t Room) {
  // A wrong index seldom leads far. To read managed memory would move it.
  constexpr size_t MostAround = 64 << 20, NearManaged = 1 << 20;
  enum Need : uint8_t { First, Written, Around };
  std::set<CUdeviceptr> Pointers, Edges;
  for (auto [Address, Format] : Found.Pointers)
    Pointers.insert(Address);
  for (const Part &P : Parts)
    if (P.IsWritten)
      Edges.insert({P.Whole.Begin, P.Whole.end()});
  std::vector<std::tuple<Need, uint64_t, size_t>> Ranked;
  for (size_t I = 0; I < All.size(); ++I) {
    const Part &P = Parts[All[I].Part];
    CUdeviceptr At = All[I].Address[Live];
    if (P.IsWritten)
      Ranked.emplace_back(P.IsNamed || Likely.count(At) ? First : Written,
                          P.IsNamed ? 0 : distanceTo(Pointers, At), I);
    else if (uint64_t Gap = distanceTo(Edges, At);
             !P.Whole.IsManaged || Gap <= NearManaged)
      Ranked.emplace_back(Around, Gap, I);
  }
  std::sort(Ranked.begin(), Ranked.end());
  std::set<size_t> Taken;
  for (auto [Kind, Distance, I] : Ranked) {
    Room = Kind == Around ? std::min(Room, MostAround) : Room;
    if (size_t Bytes = padded(All[I].Bytes); Bytes <= Room) {
      Room -= Bytes;
      Taken.insert(I);
    } else if (Parts[All[I].Part].IsNamed) {
      throw Unchecked{"memory"};
    } else {
      Hashed.push_back(All[I]);
    }
  }
  for (size_t I : Taken) {
    if (Parts[All[I].Part].IsNamed)
      Changed.insert(Copied.size());
    Copied.push_back(All[I]);
  }
}

SavedMemory::SavedMemory(const Reach &Found, std::set<CUdeviceptr> &Likely,
                         size_t Reserved, ChunkRunner &Runner)
    : Likely(Likely), Runner(Runner) {
  constexpr double HostThreadPause = 0.01;
  size_t Free = 0, Total = 0;
  check(cuMemGetInfo(&Free, &Total));
  // The result may need as much again.
  size_t Room = (Free - std::min(Free, Reserved)) / 2, Needed = 0;
  std::vector<Chunk> All = split(Found);
  for (const Chunk &C : All)
    Needed += Parts[C.Part].IsWritten ? padded(C.Bytes) : 0;
  choose(All, Found,
         std::max(Room, std::min(Needed, DeviceBuffer::MostOnHost)));

  size_t Bytes = 0;
  for (const Chunk &C : Copied)
    Bytes += padded(C.Bytes);
  Saved.reserve(Bytes, Room);
  CUdeviceptr Next = Saved.Address;
  for (Chunk &C : Copied) {
    C.Address[Before] = C.Address[Expected] = Next;
    Next += padded(C.Bytes);
  }
  if (std::any_of(Copied.begin(), Copied.end(),
                  [&](auto &C) { return Parts[C.Part].Whole.IsManaged; }) &&
      !isQuiet(HostThreadPause))
    throw Unchecked{"managed"};
  Runner.run("regfix_save", Copied, int{Before});
  Hashes = hashes(Hashed);
  check(cuStreamSynchronize(Runner.Stream));
}

std::vector<uint64_t> SavedMemory::hashes(const std::vector<Chunk> &Some) {
  return Runner.collect<uint64_t>("regfix_hash", Some);
}

bool SavedMemory::isQuiet(double Seconds) {
  std::vector<uint64_t> Old = hashes(Copied);
  std::this_thread::sleep_for(std::chrono::duration<double>(Seconds));
  return hashes(Copied) == Old;
}

std::vector<Chunk> SavedMemory::chunksOf(const LoadedBuild &Build,
                                         bool OnlyChanged) const {
  std::vector<Chunk> All;
  auto Add = [&](Chunk C) {
    const Part &P = Parts[C.Part];
    auto Own = Build.Variables.find(P.Whole.Name);
    if (P.IsNamed && Own != Build.Variables.end() &&
        Own->second.Bytes == P.Whole.Bytes &&
        Own->second.Begin != P.Whole.Begin) {
      C.Address[Live] += Own->second.Begin - P.Whole.Begin;
      C.IsOwned = true;
    }
    All.push_back(C);
  };
  if (OnlyChanged)
    for (size_t I : Changed)
      Add(Copied[I]);
  else
    std::for_each(Copied.begin(), Copied.end(), Add);
  return All;
}

void SavedMemory::expect(const LoadedBuild &Reference) {
  std::vector<ChunkDifference> Found = Runner.collect<ChunkDifference>(
      "regfix_compare", chunksOf(Reference, false), /*WithErrors=*/0);
  std::vector<uint64_t> Now = hashes(Hashed);
  bool IsElsewhere = false;
  for (size_t I = 0; I < Found.size(); ++I) {
    IsElsewhere |= Found[I].Words != 0 && !Parts[Copied[I].Part].IsWritten;
    if (Found[I].Words != 0)
      Changed.insert(I);
  }
  if (Now != Hashes) {
    // The next launch may well write the same.
    Likely.clear();
    for (size_t I : Changed)
      Likely.insert(Copied[I].Address[Live]);
    for (size_t I = 0; I < Now.size(); ++I) {
      IsElsewhere |= Now[I] != Hashes[I] && !Parts[Hashed[I].Part].IsWritten;
      if (Now[I] != Hashes[I])
        Likely.insert(Hashed[I].Address[Live]);
    }
  }
  if (IsElsewhere || Now != Hashes)
    throw Unchecked{IsElsewhere ? "elsewhere" : "memory"};

  size_t Bytes = 0;
  for (size_t I : Changed)
    Bytes += padded(Copied[I].Bytes);
  Result.reserve(Bytes);
  CUdeviceptr Next = Result.Address;
  for (size_t I : Changed) {
    Copied[I].Address[Expected] = Next;
    Next += padded(Copied[I].Bytes);
  }
  Runner.run("regfix_save", chunksOf(Reference, true), int{Expected});
}

static uint32_t wordAt(const Chunk &C, Copy Which, unsigned Offset) {
  uint32_t Word = 0;
  check(cuMemcpy(reinterpret_cast<CUdeviceptr>(&Word),
                 C.Address[Which] + Offset, std::min(4U, C.Bytes - Offset)));
  return Word;
}

/// The chunks from \p First, which differs, up to \p End are of one part.
Record SavedMemory::describe(size_t First, size_t End,
                             const std::vector<Chunk> &All,
                             const std::vector<ChunkDifference> &Found) const {
  uint64_t Words = 0, Checksum = 0;
  float FloatError = 0, DoubleError = 0, Units = 0;
  for (size_t I = First; I < End; ++I) {
    Words += Found[I].Words;
    Checksum += Found[I].Checksum;
    FloatError = std::max(FloatError, Found[I].FloatError);
    DoubleError = std::max(DoubleError, Found[I].DoubleError);
    Units = std::max(Units, Found[I].Units);
  }
  const Part &P = Parts[All[First].Part];
  unsigned Offset = Found[First].First;
  Record Line;
  Line.add("region", All[First].Part)
      .add("name", P.Whole.Name)
      .add("bytes", P.Whole.Bytes)
      .add("words", Words)
      .add("offset", Copied[First].Address[Live] - P.Whole.Begin + Offset)
      .add("expected", wordAt(All[First], Expected, Offset))
      .add("found", wordAt(All[First], Live, Offset))
      .add("permuted", Checksum == 0)
      .add("floatError", FloatError)
      .add("doubleError", DoubleError);
  if (P.Format)
    Line.add("format", P.Format->Name).add("units", Units);
  return Line;
}

SavedMemory::Comparison SavedMemory::compare(const LoadedBuild &Build) {
  std::vector<Chunk> All = chunksOf(Build, false);
  std::vector<ChunkDifference> Found =
      Runner.collect<ChunkDifference>("regfix_compare", All, /*WithErrors=*/1);
  Comparison Seen;
  for (size_t I = 0, End = 0; I < All.size(); ++I) {
    if (Found[I].Words == 0)
      continue;
    Changed.insert(I);
    if (Found[I].Strays != 0)
      Seen.Strayed.insert(All[I].Part);
    if (Found[I].Strays != 0 && !All[I].IsOwned) {
      Seen.InDoubt.insert(All[I].Part);
      Copied[I].IsOwned = true;
    }
    if (I < End)
      continue;
    for (End = I; End < All.size() && All[End].Part == All[I].Part;)
      ++End;
    Seen.Differences.push_back(describe(I, End, All, Found));
  }
  return Seen;
}

void SavedMemory::rewind(const LoadedBuild &Build) {
  Runner.run("regfix_restore", chunksOf(Build, true), int{Before});
}

bool SavedMemory::finish(Copy Which) {
  Runner.run("regfix_restore", Copied, int{Which});
  std::vector<Chunk> Shared;
  for (Chunk C : Copied) {
    C.Address[Expected] = C.Address[Which];
    if (!C.IsOwned)
      Shared.push_back(C);
  }
  std::vector<ChunkDifference> Found = Runner.collect<ChunkDifference>(
      "regfix_compare", Shared, /*WithErrors=*/0);
  check(cuStreamSynchronize(Runner.Stream));
  return std::all_of(Found.begin(), Found.end(),
                     [](auto &D) { return D.Words == 0; }) &&
         hashes(Hashed) == Hashes;
}

} // namespace regfix
