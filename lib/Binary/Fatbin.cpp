//===- Fatbin.cpp - nvcc's container for device code ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace regfix {

Expected<std::vector<FatbinImage>> takeFatbin(StringRef &Bytes) {
  constexpr uint64_t HeaderSize = 16, EntryHeaderSize = 48, CubinKind = 2;
  constexpr uint64_t Lz4Flag = 0x2000, ZstdFlag = 0x8000,
                     SpecificFlag = 0x100000, FamilyFlag = 0x200000;
  if (!Bytes.starts_with(FatbinMagic))
    return fail("a fatbin has an unknown header");
  auto Size = numberAt<uint64_t>(Bytes, 8);
  if (Bytes.size() < HeaderSize || Size > Bytes.size() - HeaderSize)
    return fail("a fatbin is cut short");
  std::vector<FatbinImage> Images;
  for (StringRef Rest = Bytes.substr(HeaderSize, Size); !Rest.empty();) {
    auto Start = numberAt<uint32_t>(Rest, 4);
    auto Length = numberAt<uint64_t>(Rest, 8);
    if (Start < EntryHeaderSize || Start > Rest.size() ||
        Length > Rest.size() - Start)
      return fail("an entry of a fatbin reaches past its end");
    StringRef Header = Rest.take_front(Start);
    auto Flags = numberAt<uint64_t>(Header, 40);
    FatbinImage Image{Rest.substr(Start, Length),
                      "sm_" + utostr(numberAt<uint32_t>(Header, 28)) +
                          (Flags & SpecificFlag ? "a"
                           : Flags & FamilyFlag ? "f"
                                                : "")};
    if (Flags & (Lz4Flag | ZstdFlag)) {
      Image.Bytes = Image.Bytes.take_front(numberAt<uint32_t>(Header, 16));
      Image.Packing = Flags & Lz4Flag ? FatbinImage::Lz4 : FatbinImage::Zstd;
      Image.UnpackedSize = numberAt<uint64_t>(Header, 56);
    }
    if (numberAt<uint16_t>(Header, 0) == CubinKind)
      Images.push_back(std::move(Image));
    Rest = Rest.drop_front(Start + Length);
  }
  Bytes = Bytes.drop_front(HeaderSize + Size);
  return Images;
}

/// Whether the LZ4 block \p In fills \p Out exactly. LLVM has no LZ4.
static bool unpackLz4(StringRef In, MutableArrayRef<char> Out) {
  auto Length = [&](size_t Short) {
    for (bool HasMore = Short == 15; HasMore && !In.empty();
         In = In.drop_front()) {
      Short += uint8_t(In[0]);
      HasMore = uint8_t(In[0]) == 255;
    }
    return Short;
  };
  size_t Done = 0;
  while (!In.empty()) {
    uint8_t Token = In[0];
    In = In.drop_front();
    size_t Literals = Length(Token >> 4);
    if (Literals > In.size() || Literals > Out.size() - Done)
      return false;
    std::memcpy(Out.data() + Done, In.data(), Literals);
    Done += Literals;
    In = In.drop_front(Literals);
    if (Done == Out.size())
      return true;
    size_t Distance = numberAt<uint16_t>(In, 0);
    In = In.substr(2);
    size_t Repeated = Length(Token & 15) + 4;
    if (Distance == 0 || Distance > Done || Repeated > Out.size() - Done)
      return false;
    // What is repeated may overlap itself, and then doubles with each copy.
    for (size_t From = Done - Distance, End = Done + Repeated; Done < End;) {
      size_t Step = std::min(Done - From, End - Done);
      std::memcpy(Out.data() + Done, Out.data() + From, Step);
      Done += Step;
    }
  }
  return Done == Out.size();
}

Expected<StringRef> FatbinImage::unpack(std::string &Buffer) const {
  constexpr uint64_t MaxCubinBytes = 1 << 30;
  if (Packing == Plain)
    return Bytes;
  if (UnpackedSize > MaxCubinBytes)
    return fail("a cubin claims {0} bytes, and the limit is 1 GiB",
                UnpackedSize);
  if (Buffer.size() < UnpackedSize)
    Buffer.resize(UnpackedSize);
  size_t Size = UnpackedSize;
  if (Packing == Lz4 ? !unpackLz4(Bytes, {Buffer.data(), Size})
                     : errorToBool(compression::zstd::decompress(
                           arrayRefFromStringRef(Bytes),
                           reinterpret_cast<uint8_t *>(Buffer.data()), Size)))
    return fail("a compressed cubin cannot be unpacked");
  return StringRef(Buffer).take_front(Size);
}

} // namespace regfix
