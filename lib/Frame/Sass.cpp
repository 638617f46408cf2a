//===- Sass.cpp - What survived into machine code -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/Sass.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace regfix {

/// Reads the records that cuobjdump shows as "SpillRefill".
static std::set<unsigned> spillAddresses(StringRef Info) {
  constexpr char Sized = 0x04, Annotations = 0x55;
  constexpr uint32_t SpillRefill = 1;
  std::set<unsigned> Addresses;
  while (Info.size() >= 4) {
    size_t Size =
        Info[0] == Sized ? support::endian::read16le(Info.data() + 2) : 0;
    StringRef Payload = Info[1] == Annotations ? Info.substr(4, Size) : "";
    for (; Payload.size() >= 8; Payload = Payload.substr(8))
      if (support::endian::read32le(Payload.data()) == SpillRefill)
        Addresses.insert(support::endian::read32le(Payload.data() + 4));
    Info = Info.substr(4 + Size);
  }
  return Addresses;
}

Expected<StringMap<CodeSection>> readCubin(StringRef Bytes) {
  auto File = object::ELF64LEFile::create(Bytes);
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  StringMap<CodeSection> Code;
  for (const auto &Section : *Sections) {
    auto Name = File->getSectionName(Section);
    if (!Name)
      return Name.takeError();
    StringRef Content = Bytes.substr(Section.sh_offset, Section.sh_size);
    if (Name->consume_front(".text.")) {
      Code[*Name].Bytes = Section.sh_size;
      Code[*Name].Digest = digest(Content);
    } else if (Name->consume_front(".nv.info.")) {
      Code[*Name].Spills = spillAddresses(Content);
    }
  }
  return Code;
}

StringMap<std::vector<LocalInstruction>> parseSass(StringRef Text) {
  StringMap<std::vector<LocalInstruction>> Sections;
  std::vector<LocalInstruction> *Current = nullptr;
  unsigned PtxLine = 0;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.trim();
    if (Line.consume_front(".text.")) {
      Current = &Sections[Line.rtrim(':')];
    } else if (Line.starts_with("//## File")) {
      to_integer(Line.split(", line ").second.take_while(isDigit), PtxLine);
    } else if (Current && Line.consume_front("/*")) {
      auto [Hex, Rest] = Line.split("*/");
      unsigned Address = 0;
      if ((mentions(Rest, "LDL") || mentions(Rest, "STL")) &&
          to_integer(Hex, Address, 16))
        Current->push_back({Address, PtxLine});
    }
  }
  return Sections;
}

} // namespace regfix
