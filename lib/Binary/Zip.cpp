//===- Zip.cpp - The members of a wheel -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats.h"
#include "llvm/Support/CRC.h"
#include <zlib.h>

using namespace llvm;

namespace regfix {

/// A figure that does not fit its field is in the Zip64 record in \p Extra.
static void widenFields(StringRef Extra, ArrayRef<uint64_t *> Fields) {
  while (!Extra.empty() && numberAt<uint16_t>(Extra, 0) != 1)
    Extra = Extra.substr(4 + numberAt<uint16_t>(Extra, 2));
  uint64_t Offset = 4;
  for (uint64_t *Field : Fields)
    if (*Field == UINT32_MAX)
      *Field = numberAt<uint64_t>(Extra, std::exchange(Offset, Offset + 8));
}

Expected<std::vector<ZipMember>> zipMembers(StringRef Bytes) {
  constexpr size_t LongestEnd = 22 + 0xFFFF, LocatorSize = 20, EntrySize = 46,
                   LocalHeaderSize = 30, Deflate = 8;
  StringRef Tail = Bytes.take_back(LongestEnd);
  size_t End = Tail.rfind("PK\5\6");
  if (End == StringRef::npos)
    return fail("it has no zip directory at its end, so it may be cut short");
  End += Bytes.size() - Tail.size();
  uint64_t Count = numberAt<uint16_t>(Bytes, End + 10),
           Start = numberAt<uint32_t>(Bytes, End + 16);
  if (StringRef Locator = Bytes.substr(End - LocatorSize);
      Locator.starts_with("PK\6\7")) {
    StringRef Wide = Bytes.substr(numberAt<uint64_t>(Locator, 8));
    Count = numberAt<uint64_t>(Wide, 32);
    Start = numberAt<uint64_t>(Wide, 48);
  }
  std::vector<ZipMember> Members;
  for (StringRef Entry = Bytes.substr(Start); Count != 0; --Count) {
    if (!Entry.starts_with("PK\1\2"))
      return fail("its zip directory is damaged");
    size_t NameSize = numberAt<uint16_t>(Entry, 28),
           ExtraSize = numberAt<uint16_t>(Entry, 30),
           Method = numberAt<uint16_t>(Entry, 10);
    ZipMember Member{.Name = Entry.substr(EntrySize, NameSize),
                     .UnpackedSize = numberAt<uint32_t>(Entry, 24),
                     .Checksum = numberAt<uint32_t>(Entry, 16),
                     .IsDeflated = Method == Deflate};
    uint64_t Size = numberAt<uint32_t>(Entry, 20),
             Offset = numberAt<uint32_t>(Entry, 42);
    widenFields(Entry.substr(EntrySize + NameSize, ExtraSize),
                {&Member.UnpackedSize, &Size, &Offset});
    if ((Method != 0 && Method != Deflate) || numberAt<uint16_t>(Entry, 8) & 1)
      return fail(
          "'{0}' is encrypted, or packed with another method than deflate",
          Member.Name);
    StringRef Local = Bytes.substr(Offset);
    Member.Bytes =
        Local.substr(LocalHeaderSize + numberAt<uint16_t>(Local, 26) +
                         numberAt<uint16_t>(Local, 28),
                     Size);
    if (!Local.starts_with("PK\3\4") || Member.Bytes.size() != Size)
      return fail("'{0}' is not where the zip directory says", Member.Name);
    Members.push_back(Member);
    Entry = Entry.substr(EntrySize + NameSize + ExtraSize +
                         numberAt<uint16_t>(Entry, 32));
  }
  return Members;
}

/// At most \p Limit bytes. LLVM's zlib wrapper takes no stream without a
/// header.
static std::string inflated(StringRef In, uint64_t Limit) {
  constexpr uint64_t Chunk = 1 << 24;
  std::string Out;
  z_stream Stream{};
  for (int Status = inflateInit2(&Stream, -MAX_WBITS);
       Status == Z_OK && Out.size() < Limit;) {
    size_t Done = Out.size();
    Out.resize(Done + std::min(Chunk, Limit - Done));
    StringRef Next = In.substr(Stream.total_in, Chunk);
    Stream.next_in = const_cast<Bytef *>(Next.bytes_begin());
    Stream.avail_in = Next.size();
    Stream.next_out = reinterpret_cast<Bytef *>(Out.data() + Done);
    Stream.avail_out = Out.size() - Done;
    Status = inflate(&Stream, Z_NO_FLUSH);
    Out.resize(Stream.total_out);
  }
  inflateEnd(&Stream);
  return Out;
}

Expected<std::string> ZipMember::unpack(uint64_t Limit) const {
  uint64_t Size = std::min(Limit, UnpackedSize);
  std::string Out =
      IsDeflated ? inflated(Bytes, Size) : Bytes.take_front(Size).str();
  if (Out.size() != Size ||
      (Size == UnpackedSize &&
       llvm::crc32(arrayRefFromStringRef(Out)) != Checksum))
    return fail("it does not unpack to what its checksum says");
  return Out;
}

} // namespace regfix
