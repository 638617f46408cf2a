//===- Cache.h - Results kept between runs --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The cache keeps parses and builds on disk, under the content of their inputs.

#ifndef REGFIX_MEASURE_CACHE_H
#define REGFIX_MEASURE_CACHE_H

#include "regfix/Measure/HeaderSearch.h"
#include <atomic>

namespace regfix {

/// Stores results under a key, with the content of the files that they were
/// made from. A damaged or outdated entry is a miss, and a cache that cannot
/// be written is no error. Safe across threads, processes, users and machines.
class Cache {
public:
  /// With an empty \p Directory, entries last for this run only.
  explicit Cache(std::string Directory, uint64_t MaxBytes = DefaultMaxBytes);
  ~Cache();

  static constexpr uint64_t DefaultMaxBytes = 1ULL << 30;

  /// From now on, notes each entry that is loaded or stored for exportUsed().
  void recordUse() { IsRecording = true; }
  std::string exportUsed();
  /// Adds what exportUsed() gave in another run. Entries of another release or
  /// of other sources are misses.
  Error import(StringRef Exported);

  /// Under $XDG_CACHE_HOME.
  static std::string defaultDirectory();
  const std::string &directory() const { return Directory; }

  template <typename T>
  std::optional<T> load(StringRef Key, const Patch &Sources) {
    auto Bytes = loadBytes(Key, Sources);
    return Bytes ? deserialize<T>(*Bytes) : std::nullopt;
  }

  /// \p Inputs are spelled as the compiler found them, and \p Folders are those
  /// that it searched: a file that it would now find first makes a miss too.
  template <typename T>
  void store(StringRef Key, const T &Value, ArrayRef<std::string> Inputs,
             const Patch &Sources, ArrayRef<std::string> Folders = {}) {
    storeBytes(Key, serialize(Value), Inputs, Sources, Folders);
  }

private:
  std::optional<std::string> loadBytes(StringRef Key, const Patch &Sources);
  void storeBytes(StringRef Key, std::string Value,
                  ArrayRef<std::string> Inputs, const Patch &Sources,
                  ArrayRef<std::string> Folders);
  std::string nameFor(StringRef Key) const;
  void write(StringRef Name, StringRef Bytes);
  void prune();
  void noteUse(StringRef Name, StringRef Bytes);

  std::string Directory;
  std::string ProgramStamp;
  HeaderFinder Headers;
  std::mutex Lock;
  llvm::StringMap<std::string> InMemory;
  uint64_t MaxBytes;
  /// Since the folder was last pruned.
  std::atomic<uint64_t> BytesWritten = 0;
  bool IsRecording = false;
  /// These two are compressed.
  struct Packed {
    std::string Name, Bytes;
    uint64_t Size = 0;
  };
  std::map<std::string, Packed, std::less<>> Used, Imported;
};

/// Changes with the content of any of \p Files.
template <typename Range>
std::string contentStamp(const Range &Files, const Patch &Sources) {
  std::string All;
  for (const std::string &Path : Files) {
    auto Edited = Sources.files().find(Path);
    const Snapshot::File *Original = Sources.base().get(Path);
    All += Path;
    if (Edited != Sources.files().end())
      All += digest(Edited->second.Text);
    else if (Original)
      All += Original->Digest;
  }
  return digest(All);
}

/// Changes with the content of the program at \p Path, so that its copies on
/// several machines share entries.
std::string programStamp(const Twine &Path);

} // namespace regfix

#endif // REGFIX_MEASURE_CACHE_H
