//===- Formats.h - The formats that hold kernels --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A wheel is a zip file of libraries, a library holds fatbins, and a fatbin
// holds a cubin for each architecture. An error here says what is damaged.

#ifndef REGFIX_LIB_BINARY_FORMATS_H
#define REGFIX_LIB_BINARY_FORMATS_H

#include "regfix/Binary/BuiltFile.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Alignment.h"

namespace regfix {

using ElfFile = llvm::object::ELF64LEFile;

/// The little-endian number at \p Offset; 0 if \p Bytes end before it does.
template <typename T> T numberAt(StringRef Bytes, uint64_t Offset) {
  return Offset <= Bytes.size() && Bytes.size() - Offset >= sizeof(T)
             ? llvm::support::endian::read<T, llvm::endianness::little>(
                   Bytes.data() + Offset)
             : 0;
}

/// A cubin within a fatbin.
struct FatbinImage {
  StringRef Bytes;
  /// "sm_90a".
  std::string Arch;
  enum : uint8_t { Plain, Lz4, Zstd } Packing = Plain;
  uint64_t UnpackedSize = 0;

  /// The result may point into \p Buffer.
  Expected<StringRef> unpack(std::string &Buffer) const;
};

constexpr StringRef FatbinMagic("\x50\xED\x55\xBA\x01\x00\x10\x00", 8);

/// Takes the fatbin off the front of \p Bytes, and returns its cubins.
Expected<std::vector<FatbinImage>> takeFatbin(StringRef &Bytes);

/// An empty \p Arch is read from the cubin.
Expected<std::vector<BuiltKernel>> kernelsOfCubin(StringRef Bytes,
                                                  std::string Arch);

/// The source lines of a cubin's code.
class LineTable {
public:
  /// A table that cannot be read gives no lines.
  LineTable(const ElfFile &File, const ElfFile::Elf_Shdr &Lines,
            ArrayRef<ElfFile::Elf_Sym> Symbols);
  Location at(unsigned Section, uint64_t Offset) const;

private:
  /// By the section, in the upper half, and the offset at which it starts.
  std::map<uint64_t, Location> Rows;
};

struct ZipMember {
  StringRef Name, Bytes;
  uint64_t UnpackedSize = 0;
  uint32_t Checksum = 0;
  bool IsDeflated = false;

  /// Its first \p Limit bytes. Only the whole is checked.
  Expected<std::string> unpack(uint64_t Limit = UINT64_MAX) const;
};

Expected<std::vector<ZipMember>> zipMembers(StringRef Bytes);

} // namespace regfix

#endif // REGFIX_LIB_BINARY_FORMATS_H
