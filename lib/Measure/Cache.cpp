//===- Cache.cpp - Results kept between runs ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Measure/Cache.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/MemoryBuffer.h"

#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {
namespace {
struct Record {
  std::set<std::string> Inputs;
  HeaderSearch Search;
  std::string Stamp, Value;
};
} // namespace

constexpr size_t ChecksumSize = 32;

std::string programStamp(const Twine &Path) {
  static std::mutex Lock;
  static StringMap<std::string> Known;
  std::scoped_lock Guard(Lock);
  auto [Stamp, IsNew] = Known.try_emplace(Path.str());
  if (IsNew)
    if (auto Program = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                             /*RequiresNullTerminator=*/false))
      Stamp->second = digest((*Program)->getBuffer());
  return Stamp->second;
}

std::string Cache::defaultDirectory() {
  SmallString<128> Path;
  return sys::path::cache_directory(Path) ? (Path + "/cuda-regfix").str() : "";
}

Cache::Cache(std::string Where, uint64_t MaxBytes)
    : Directory(std::move(Where)), MaxBytes(MaxBytes) {
  static int Anchor;
  ProgramStamp = programStamp(sys::fs::getMainExecutable("", &Anchor));
  if (!Directory.empty() && sys::fs::create_directories(Directory))
    Directory.clear();
}

Cache::~Cache() {
  if (BytesWritten != 0)
    prune();
}

void Cache::prune() {
  BytesWritten = 0;
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.MaxSizeBytes = MaxBytes;
  pruneCache(Directory, Policy);
}

std::string Cache::nameFor(StringRef Key) const {
  // pruneCache() touches only files with this prefix.
  return "llvmcache-" + digest(ProgramStamp + Key.str());
}

void Cache::write(StringRef Name, StringRef Bytes) {
  std::string Path = Directory + "/" + Name.str();
  if (errorToBool(writeFile(Path, Bytes)))
    return;
  // Who may read the folder may read the entry, whatever the writer's umask.
  if (auto Mode = sys::fs::getPermissions(Directory))
    (void)sys::fs::setPermissions(Path, (*Mode & sys::fs::all_read) |
                                            sys::fs::owner_write);
  if ((BytesWritten += Bytes.size()) > MaxBytes / 16)
    prune();
}

void Cache::noteUse(StringRef Name, StringRef Bytes) {
  if (!IsRecording)
    return;
  SmallVector<uint8_t> Compressed;
  compression::zlib::compress(arrayRefFromStringRef(Bytes), Compressed);
  std::scoped_lock Guard(Lock);
  Used[Name.str()] = {Name.str(), toStringRef(Compressed).str(), Bytes.size()};
}

std::string Cache::exportUsed() {
  std::scoped_lock Guard(Lock);
  return serialize(to_vector_of<Packed>(make_second_range(Used)));
}

Error Cache::import(StringRef Exported) {
  auto All = deserialize<std::vector<Packed>>(Exported);
  if (!All)
    return fail("its results are damaged");
  for (const Packed &Entry : *All)
    Imported[Entry.Name] = Entry;
  return Error::success();
}

std::optional<std::string> Cache::loadBytes(StringRef Key,
                                            const Patch &Sources) {
  std::string Name = nameFor(Key), Bytes;
  if (Directory.empty()) {
    std::scoped_lock Guard(Lock);
    Bytes = InMemory.lookup(Name);
  } else {
    Bytes = expectedToOptional(readFile(Directory + "/" + Name)).value_or("");
  }
  // zlib packs no tighter than this, so a larger size is damage.
  constexpr uint64_t MostCompression = 1032;
  if (auto Given = Imported.find(Name);
      Bytes.empty() && Given != Imported.end() &&
      Given->second.Size <= MostCompression * Given->second.Bytes.size()) {
    SmallVector<uint8_t> Unpacked;
    consumeError(compression::zlib::decompress(
        arrayRefFromStringRef(Given->second.Bytes), Unpacked,
        Given->second.Size));
    Bytes = toStringRef(Unpacked);
  }
  StringRef Body = StringRef(Bytes).substr(ChecksumSize);
  if (!StringRef(Bytes).starts_with(digest(Body)))
    return std::nullopt;
  auto Found = deserialize<Record>(Body);
  if (!Found || Found->Stamp != contentStamp(Found->Inputs, Sources) +
                                    Headers.stamp(Found->Search))
    return std::nullopt;
  noteUse(Name, Bytes);
  return std::move(Found->Value);
}

void Cache::storeBytes(StringRef Key, std::string Value,
                       ArrayRef<std::string> Inputs, const Patch &Sources,
                       ArrayRef<std::string> Folders) {
  Record Entry{.Search = searchBehind(Inputs, Folders, Sources),
               .Value = std::move(Value)};
  for (const std::string &Input : Inputs)
    Entry.Inputs.insert(realPath(Input));
  Entry.Stamp =
      contentStamp(Entry.Inputs, Sources) + Headers.stamp(Entry.Search);
  std::string Body = serialize(Entry);
  std::string Name = nameFor(Key), Bytes = digest(Body) + Body;
  // Compilers read the disk. Their result for a file that was saved meanwhile
  // must not be filed under the old content.
  bool IsCurrent = none_of(Entry.Inputs, [&](StringRef Path) {
    return Sources.base().hasChanged(Path);
  });
  if (IsCurrent)
    noteUse(Name, Bytes);
  if (Directory.empty()) {
    std::scoped_lock Guard(Lock);
    InMemory[Name] = Bytes;
  } else if (IsCurrent) {
    write(Name, Bytes);
  }
}

} // namespace regfix
