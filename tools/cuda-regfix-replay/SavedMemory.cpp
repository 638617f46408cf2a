//===- SavedMemory.cpp - Device memory as a launch found it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SavedMemory.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace regfix {

static size_t padded(size_t Bytes) { return (Bytes + 7) / 8 * 8; }

void SavedMemory::addChunks(const Region &R) {
  for (size_t Offset = 0; Offset < R.Bytes; Offset += Chunk::MaxBytes)
    Chunks.push_back(
        {{R.Begin + Offset},
         uint32_t(std::min<size_t>(Chunk::MaxBytes, R.Bytes - Offset)),
         uint32_t(Regions.size())});
  Regions.push_back(R);
}

SavedMemory::SavedMemory(const std::vector<Region> &Allocated,
                         const LoadedBuild &Program, const Arguments &Values,
                         Modules &Code, CUstream Stream)
    : Code(Code), Stream(Stream) {
  for (const Region &R : Allocated)
    if (!R.OffLimits)
      addChunks(R);
  FirstVariable = Regions.size();
  for (const auto &[Name, Variable] : Program.Variables)
    addChunks(Variable);
  Table.allocate(Chunks.size() * sizeof(Chunk));
  Results.allocate(Chunks.size() * sizeof(ChunkDifference));
  requireWithinLimits(Allocated, Values);

  size_t Bytes = 0;
  for (const Chunk &C : Chunks)
    Bytes += padded(C.Bytes);
  Saved.allocate(Bytes);
  CUdeviceptr Next = Saved.Address;
  for (Chunk &C : Chunks) {
    C.Address[Before] = C.Address[Expected] = Next;
    Next += padded(C.Bytes);
  }
  copy(Chunks, Live, Before);
}

/// Some GPUs can use what malloc() returns.
static bool isPlainHostMemory(uint64_t Address) {
  unsigned Type = 0;
  uint64_t Page = Address / getpagesize() * getpagesize();
  CUdevice Device = 0;
  int CanAccess = 0;
  cuCtxGetDevice(&Device);
  cuDeviceGetAttribute(&CanAccess, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS,
                       Device);
  return CanAccess &&
         cuPointerGetAttribute(&Type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                               Address) != CUDA_SUCCESS &&
         msync(reinterpret_cast<void *>(Page), 1, MS_ASYNC) == 0;
}

/// Follows every aligned word that could be a pointer, as a conservative
/// garbage collector does.
void SavedMemory::requireWithinLimits(const std::vector<Region> &Allocated,
                                      const Arguments &Values) {
  std::vector<AddressRange> Ranges;
  for (const Region &R : Allocated)
    Ranges.push_back({R.Begin, R.Begin + R.Bytes});
  std::vector<uint8_t> Reached(Ranges.size());
  for (const std::vector<char> &Value : Values) {
    for (size_t Offset = 0; Offset + 8 <= Value.size(); Offset += 8) {
      uint64_t Word = 0;
      std::memcpy(&Word, &Value[Offset], 8);
      auto Found = std::find_if(Allocated.begin(), Allocated.end(),
                                [&](auto &R) { return R.contains(Word); });
      if (Found != Allocated.end())
        Reached[Found - Allocated.begin()] = 1;
      else if (Value.size() == 8 && Word >> 32 != 0 && isPlainHostMemory(Word))
        throw Unchecked{"host"};
    }
  }
  if (FirstVariable == Allocated.size())
    return;

  DeviceBuffer OfRanges, OfReached;
  OfRanges.allocate(Ranges.size() * sizeof(AddressRange));
  OfRanges.upload(Ranges, Stream);
  OfReached.allocate(Reached.size());
  std::vector<bool> Searched(Regions.size());
  for (unsigned Count = Ranges.size();;) {
    std::set<CUdeviceptr> Starts;
    for (size_t I = 0; I < Allocated.size(); ++I)
      if (Reached[I] && Allocated[I].OffLimits)
        throw Unchecked{Allocated[I].OffLimits};
      else if (Reached[I])
        Starts.insert(Allocated[I].Begin);
    std::vector<Chunk> Next;
    for (const Chunk &C : Chunks)
      if (!Searched[C.Region] &&
          (C.Region >= FirstVariable || Starts.count(Regions[C.Region].Begin)))
        Next.push_back(C);
    if (Next.empty())
      return;
    for (const Chunk &C : Next)
      Searched[C.Region] = true;
    OfReached.upload(Reached, Stream);
    launch("regfix_follow", Next,
           {&OfRanges.Address, &Count, &OfReached.Address});
    OfReached.download(Reached, Stream);
  }
}

std::vector<Chunk> SavedMemory::chunksOf(const LoadedBuild &Build) const {
  std::vector<Chunk> All = Chunks;
  for (auto C = All.rbegin(); C != All.rend() && C->Region >= FirstVariable;
       ++C) {
    const Region &OfProgram = Regions[C->Region];
    auto Own = Build.Variables.find(OfProgram.Name);
    if (Own != Build.Variables.end() && Own->second.Bytes == OfProgram.Bytes)
      C->Address[Live] += Own->second.Begin - OfProgram.Begin;
  }
  return All;
}

void SavedMemory::launch(const char *Kernel, const std::vector<Chunk> &Some,
                         std::vector<void *> Parameters) {
  if (Some.empty())
    return;
  Table.upload(Some, Stream);
  Parameters.insert(Parameters.begin(), &Table.Address);
  check(cuLaunchKernel(Code.helper(Kernel), Some.size(), 1, 1, Chunk::Threads,
                       1, 1, 0, Stream, Parameters.data(), nullptr));
}

void SavedMemory::copy(const std::vector<Chunk> &Some, int From, int To) {
  launch("regfix_copy", Some, {&From, &To});
}

std::vector<ChunkDifference>
SavedMemory::differences(const std::vector<Chunk> &All) {
  std::vector<ChunkDifference> Found(All.size());
  launch("regfix_compare", All, {&Results.Address});
  Results.download(Found, Stream);
  for (size_t I = 0; I < Found.size(); ++I)
    if (Found[I].Words != 0 || All[I].Region >= FirstVariable)
      Written.insert(I);
  return Found;
}

void SavedMemory::expect(const LoadedBuild &Reference) {
  differences(chunksOf(Reference));
  size_t Bytes = 0;
  for (size_t I : Written)
    Bytes += padded(Chunks[I].Bytes);
  Result.allocate(Bytes);
  CUdeviceptr Next = Result.Address;
  for (size_t I : Written) {
    Chunks[I].Address[Expected] = Next;
    Next += padded(Chunks[I].Bytes);
  }
  std::vector<Chunk> All = chunksOf(Reference), Changed;
  for (size_t I : Written)
    Changed.push_back(All[I]);
  copy(Changed, Live, Expected);
}

static uint32_t wordAt(const Chunk &C, Copy Which, unsigned Offset) {
  uint32_t Word = 0;
  check(cuMemcpyDtoH(&Word, C.Address[Which] + Offset,
                     std::min(4U, C.Bytes - Offset)));
  return Word;
}

std::vector<Record> SavedMemory::compare(const LoadedBuild &Build) {
  std::vector<Chunk> All = chunksOf(Build);
  std::vector<ChunkDifference> Found = differences(All);
  std::vector<Record> Records;
  for (size_t First = 0, End = 0; First < All.size(); First = End) {
    const Region &R = Regions[All[First].Region];
    uint64_t Words = 0, Checksum = 0;
    float FloatError = 0, DoubleError = 0;
    for (; End < All.size() && &Regions[All[End].Region] == &R; ++End) {
      First = Words == 0 ? End : First;
      Words += Found[End].Words;
      Checksum += Found[End].Checksum;
      FloatError = std::max(FloatError, Found[End].FloatError);
      DoubleError = std::max(DoubleError, Found[End].DoubleError);
    }
    // The program's copy of a variable is compared through the build's own.
    if (Words == 0 || (All[First].Region < FirstVariable &&
                       std::any_of(
                           Regions.begin() + FirstVariable, Regions.end(),
                           [&](auto &V) { return R.contains(V.Begin); })))
      continue;
    unsigned Offset = Found[First].First;
    Records.emplace_back()
        .add("region", All[First].Region)
        .add("name", R.Name)
        .add("bytes", R.Bytes)
        .add("words", Words)
        .add("offset", Chunks[First].Address[Live] - R.Begin + Offset)
        .add("expected", wordAt(All[First], Expected, Offset))
        .add("found", wordAt(All[First], Live, Offset))
        .add("permuted", Checksum == 0)
        .add("floatError", FloatError)
        .add("doubleError", DoubleError);
  }
  return Records;
}

void SavedMemory::restore(const LoadedBuild &Build) {
  copy(chunksOf(Build), Before, Live);
}

void SavedMemory::restoreWritten(const LoadedBuild &Build) {
  std::vector<Chunk> All = chunksOf(Build), Some;
  for (size_t I : Written)
    Some.push_back(All[I]);
  copy(Some, Before, Live);
}

} // namespace regfix
