//===- LineTable.cpp - The source lines of a cubin's code -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"

using namespace llvm;

namespace regfix {

/// LLVM knows no relocations for cubins. Each one here fills in an address, and
/// this gives every section the addresses that start with its number.
static std::string relocatedLines(const ElfFile &File,
                                  const ElfFile::Elf_Shdr &Lines,
                                  ArrayRef<ElfFile::Elf_Sym> Symbols) {
  StringRef Whole(reinterpret_cast<const char *>(File.base()),
                  File.getBufSize());
  std::string Bytes = Whole.substr(Lines.sh_offset, Lines.sh_size).str();
  auto Sections = cantFail(File.sections());
  for (const ElfFile::Elf_Shdr &Section : Sections) {
    bool HasAddends = Section.sh_type == ELF::SHT_RELA;
    if ((!HasAddends && Section.sh_type != ELF::SHT_REL) ||
        Section.sh_info != &Lines - Sections.begin())
      continue;
    for (StringRef Rest = Whole.substr(Section.sh_offset, Section.sh_size);
         !Rest.empty(); Rest = Rest.substr(HasAddends ? 24 : 16)) {
      auto Offset = numberAt<uint64_t>(Rest, 0);
      auto Index = numberAt<uint32_t>(Rest, 12);
      if (Index >= Symbols.size() || StringRef(Bytes).substr(Offset).size() < 8)
        continue;
      uint64_t Addend = HasAddends ? numberAt<uint64_t>(Rest, 16)
                                   : numberAt<uint64_t>(Bytes, Offset);
      support::endian::write64le(&Bytes[Offset],
                                 (uint64_t{Symbols[Index].st_shndx} << 32) +
                                     Symbols[Index].st_value + Addend);
    }
  }
  return Bytes;
}

LineTable::LineTable(const ElfFile &File, const ElfFile::Elf_Shdr &Lines,
                     ArrayRef<ElfFile::Elf_Sym> Symbols) {
  std::string Bytes = relocatedLines(File, Lines, Symbols);
  DWARFDataExtractor Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  auto Context =
      DWARFContext::create(StringMap<std::unique_ptr<MemoryBuffer>>(), 8);
  for (DWARFDebugLine::SectionParser Parser(Data, *Context,
                                            Context->normal_units());
       !Parser.done();) {
    DWARFDebugLine::LineTable Table =
        Parser.parseNext(consumeError, consumeError);
    std::map<unsigned, std::string> Names;
    for (const DWARFDebugLine::Row &Row : Table.Rows) {
      auto [Name, IsNew] = Names.try_emplace(Row.File);
      if (IsNew)
        Table.getFileNameByIndex(
            Row.File, "",
            DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
            Name->second);
      // Of inlined code, the first row for an address is the outermost call.
      if (!Row.EndSequence && Row.Line != 0 && !Name->second.empty())
        Rows.try_emplace(Row.Address.Address, Location{Name->second, Row.Line});
    }
  }
}

Location LineTable::at(unsigned Section, uint64_t Offset) const {
  auto Next = Rows.upper_bound((uint64_t{Section} << 32) + Offset);
  return Next != Rows.begin() && std::prev(Next)->first >> 32 == Section
             ? std::prev(Next)->second
             : Location();
}

} // namespace regfix
