//===- Cache.cpp - Results kept between runs ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Measure/Cache.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {
namespace {
struct Record {
  Strings Inputs;
  std::string Stamp, Value;
  REGFIX_FIELDS(Inputs, Stamp, Value)
};
} // namespace

constexpr size_t ChecksumSize = 32;

std::string programStamp(const Twine &Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return "";
  return format("{0} {1} {2}", Path, Status.getSize(),
                Status.getLastModificationTime().time_since_epoch().count());
}

std::string Cache::defaultDirectory() {
  SmallString<128> Path;
  return sys::path::cache_directory(Path) ? (Path + "/cuda-regfix").str() : "";
}

Cache::Cache(std::string Where) : Directory(std::move(Where)) {
  static int Anchor;
  ProgramStamp = programStamp(sys::fs::getMainExecutable("", &Anchor));
  if (Directory.empty() || sys::fs::create_directories(Directory)) {
    Directory.clear();
    return;
  }
  CachePruningPolicy Policy;
  Policy.MaxSizeBytes = 1ULL << 30;
  pruneCache(Directory, Policy);
}

std::string Cache::pathFor(StringRef Key) const {
  // pruneCache() touches only files with this prefix.
  return Directory + "/llvmcache-" + digest(ProgramStamp + Key.str());
}

std::optional<std::string> Cache::loadBytes(StringRef Key,
                                            const Patch &Sources) {
  std::string Bytes;
  if (Directory.empty()) {
    std::scoped_lock Guard(Lock);
    Bytes = InMemory.lookup(pathFor(Key));
  } else {
    Bytes = expectedToOptional(readFile(pathFor(Key))).value_or("");
  }
  StringRef Body = StringRef(Bytes).substr(ChecksumSize);
  if (!StringRef(Bytes).starts_with(digest(Body)))
    return std::nullopt;
  auto Found = deserialize<Record>(Body);
  if (!Found || Found->Stamp != contentStamp(Found->Inputs, Sources))
    return std::nullopt;
  return std::move(Found->Value);
}

void Cache::storeBytes(StringRef Key, std::string Value,
                       ArrayRef<std::string> Inputs, const Patch &Sources) {
  std::string Body = serialize(
      Record{Inputs, contentStamp(Inputs, Sources), std::move(Value)});
  if (!Directory.empty()) {
    // Compilers read the disk. Their result for a file that was saved meanwhile
    // must not be filed under the old content.
    if (none_of(Inputs, [&](StringRef Path) {
          return Sources.base().hasChanged(Path);
        }))
      consumeError(writeFile(pathFor(Key), digest(Body) + Body));
    return;
  }
  std::scoped_lock Guard(Lock);
  InMemory[pathFor(Key)] = digest(Body) + Body;
}

} // namespace regfix
