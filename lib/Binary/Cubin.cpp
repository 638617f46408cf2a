//===- Cubin.cpp - The figures that a cubin records -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// NVIDIA does not document these records. They are what `cuobjdump -elf`
// prints, and test/binary holds them against ptxas and cuobjdump.

#include "Formats.h"
#include "regfix/Core/CubinAttributes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace regfix {
namespace {

/// What a cubin has on one of its symbols.
struct FunctionRecord {
  unsigned Frame = 0, Registers = 0;
  /// With its callees; only a link knows it.
  std::optional<uint32_t> Stack;
  std::vector<uint32_t> Callees;
};

/// One instruction of sm_70 or later.
struct MachineInstruction {
  static constexpr unsigned Size = 16;
  MachineInstruction(StringRef Code, uint64_t Offset)
      : Low(numberAt<uint64_t>(Code, Offset)),
        High(numberAt<uint64_t>(Code, Offset + 8)) {}

  bool isLocalStore() const { return (Low & 0x1FF) == 0x187; }
  bool isLocalLoad() const { return (Low & 0x1FF) == 0x183; }
  unsigned accessBytes() const {
    return std::array{1, 1, 2, 2, 4, 8, 16, 16}[High >> 9 & 7];
  }
  /// An addition of a negative number to R1, the stack pointer.
  bool growsStack() const {
    return is_contained({0x810U, 0x835U, 0x836U}, Low & 0xFFF) &&
           (Low >> 16 & 0xFFFF) == 0x0101 && Low >> 63;
  }

  uint64_t Low, High;
};

class CubinReader {
public:
  CubinReader(StringRef Bytes, const ElfFile &File)
      : Bytes(Bytes), File(File) {}
  Expected<std::vector<BuiltKernel>> run(std::string Arch);

private:
  Error readTables();
  void readRecords();
  std::string recordedArchitecture() const;
  StringRef contentOf(const ElfFile::Elf_Shdr *Section) const {
    return Section ? Bytes.substr(Section->sh_offset, Section->sh_size) : "";
  }
  StringRef nameOf(uint32_t Symbol) const {
    return Names.substr(Symbols[Symbol].st_name).split('\0').first;
  }
  StringRef codeOf(uint32_t Symbol) const {
    unsigned Index = Symbols[Symbol].st_shndx;
    return Index != 0 && Index < Sections.size() ? contentOf(&Sections[Index])
                                                 : "";
  }
  StringRef infoOf(uint32_t Symbol) const {
    return contentOf(Named.lookup((".nv.info." + nameOf(Symbol)).str()));
  }
  unsigned deepestChain(uint32_t Symbol);
  void addFrame(uint32_t Symbol, BuiltKernel &To);
  void addCode(uint32_t Symbol, BuiltKernel &To) const;
  BuiltKernel kernelAt(uint32_t Symbol, const std::string &Arch);

  StringRef Bytes, Names;
  const ElfFile &File;
  ArrayRef<ElfFile::Elf_Shdr> Sections;
  ArrayRef<ElfFile::Elf_Sym> Symbols;
  DenseMap<StringRef, const ElfFile::Elf_Shdr *> Named;
  /// By symbol.
  std::vector<FunctionRecord> Records;
  DenseMap<uint32_t, unsigned> Chains;
  /// By section, where the callees start that were laid out behind its kernel.
  DenseMap<unsigned, uint64_t> CalleesStart;
  std::optional<LineTable> Lines;
};

} // namespace

Error CubinReader::readTables() {
  if (Error E = File.sections().moveInto(Sections))
    return E;
  auto SectionNames = File.getSectionStringTable(Sections);
  if (!SectionNames)
    return SectionNames.takeError();
  for (const ElfFile::Elf_Shdr &Section : Sections) {
    StringRef Name = SectionNames->substr(Section.sh_name).split('\0').first;
    Named[Name] = &Section;
    if ((Name.starts_with(".text.") || Name.starts_with(".nv.info")) &&
        contentOf(&Section).size() != Section.sh_size)
      return fail("section '{0}' of a cubin reaches past its end", Name);
    if (Section.sh_type == ELF::SHT_SYMTAB)
      if (Error E = joinErrors(
              File.symbols(&Section).moveInto(Symbols),
              File.getStringTableForSymtab(Section, Sections).moveInto(Names)))
        return E;
  }
  if (Symbols.empty())
    return fail("a cubin has no symbols");
  return Error::success();
}

void CubinReader::readRecords() {
  Records.resize(Symbols.size());
  forEachAttribute(contentOf(Named.lookup(".nv.info")),
                   [&](CubinAttribute Kind, StringRef Value) {
                     auto Symbol = numberAt<uint32_t>(Value, 0),
                          Number = numberAt<uint32_t>(Value, 4);
                     if (Symbol >= Records.size())
                       return;
                     if (Kind == CubinAttribute::FrameSize)
                       Records[Symbol].Frame = Number;
                     else if (Kind == CubinAttribute::StackSize)
                       Records[Symbol].Stack = Number;
                     else if (Kind == CubinAttribute::Registers)
                       Records[Symbol].Registers = Number;
                   });
  // The direct calls stand between the marks -1 and -2.
  for (StringRef Calls = contentOf(Named.lookup(".nv.callgraph")).substr(8);
       numberAt<uint32_t>(Calls, 0) != 0; Calls = Calls.substr(8))
    if (auto Caller = numberAt<uint32_t>(Calls, 0),
        Callee = numberAt<uint32_t>(Calls, 4);
        std::max(Caller, Callee) < Records.size())
      Records[Caller].Callees.push_back(Callee);
  for (const ElfFile::Elf_Sym &Symbol : Symbols)
    if (Symbol.getType() == ELF::STT_FUNC && Symbol.st_value != 0) {
      uint64_t &Start =
          CalleesStart.try_emplace(Symbol.st_shndx, UINT64_MAX).first->second;
      Start = std::min<uint64_t>(Start, Symbol.st_value);
    }
}

std::string CubinReader::recordedArchitecture() const {
  // Only ptxas's own command line has the suffix of a family.
  StringRef Stated = contentOf(Named.lookup(".note.nv.tkinfo"))
                         .split("-arch sm_")
                         .second.take_while(isAlnum);
  uint32_t Flags = File.getHeader().e_flags;
  bool IsOld = File.getHeader().e_ident[ELF::EI_ABIVERSION] <=
               ELF::ELFABIVERSION_CUDA_V1;
  unsigned Number = (IsOld ? Flags : Flags >> 8) & 0xFF;
  if (architectureNumber(Stated) == Number)
    return "sm_" + Stated.str();
  return format(
      "sm_{0}{1}", Number,
      Flags & (IsOld ? ELF::EF_CUDA_ACCELERATORS_V1 : ELF::EF_CUDA_ACCELERATORS)
          ? "a"
          : "");
}

/// A recursion counts once.
unsigned CubinReader::deepestChain(uint32_t Symbol) {
  if (auto [Known, IsNew] = Chains.try_emplace(Symbol); !IsNew)
    return Known->second;
  unsigned Deepest = 0;
  for (uint32_t Callee : Records[Symbol].Callees)
    Deepest = std::max(Deepest, deepestChain(Callee));
  return Chains[Symbol] = Records[Symbol].Frame + Deepest;
}

void CubinReader::addFrame(uint32_t Symbol, BuiltKernel &To) {
  const FunctionRecord &Record = Records[Symbol];
  constexpr StringRef Unbounded = "a recursion or a call through a pointer "
                                  "takes more stack than the file records";
  bool HasTotal = To.IsLinked && Record.Stack && *Record.Stack != UINT32_MAX;
  To.Cost.Frame = HasTotal ? *Record.Stack : deepestChain(Symbol);
  if (!HasTotal && !Record.Callees.empty())
    To.Unverified = To.IsLinked ? Unbounded
                                : "it makes calls, and only the device link "
                                  "gives its frame and registers";
  // In a whole program, the kernel's frame holds those of its callees unless
  // they make their own.
  StringRef Code = codeOf(Symbol);
  if (architectureNumber(To.Arch) >= 70)
    for (uint64_t At =
             CalleesStart.lookup_or(Symbols[Symbol].st_shndx, Code.size());
         At < Code.size(); At += MachineInstruction::Size)
      if (MachineInstruction(Code, At).growsStack())
        To.Unverified = Unbounded;
}

/// Adds what the code of the kernel or callee \p Symbol has.
void CubinReader::addCode(uint32_t Symbol, BuiltKernel &To) const {
  constexpr uint32_t SpillRefill = 1;
  StringRef Code = codeOf(Symbol);
  bool IsDecoded = architectureNumber(To.Arch) >= 70;
  To.Cost.Instructions +=
      Code.size() / (IsDecoded ? MachineInstruction::Size : 8);
  if (!IsDecoded)
    return;
  std::set<uint32_t> Spills;
  forEachAttribute(infoOf(Symbol), [&](CubinAttribute Kind, StringRef Value) {
    for (; Kind == CubinAttribute::Annotations && !Value.empty();
         Value = Value.substr(8))
      if (numberAt<uint32_t>(Value, 0) == SpillRefill)
        Spills.insert(numberAt<uint32_t>(Value, 4));
  });
  for (uint32_t At : Spills)
    if (MachineInstruction I(Code, At); I.isLocalStore())
      To.Cost.SpillStores += I.accessBytes();
    else if (I.isLocalLoad())
      To.Cost.SpillLoads += I.accessBytes();
  if (!Lines || To.Cost.Frame == 0)
    return;
  std::map<std::pair<Location, bool>, unsigned> Counts;
  for (uint64_t At = 0; At < Code.size(); At += MachineInstruction::Size)
    if (MachineInstruction I(Code, At); I.isLocalStore() || I.isLocalLoad())
      if (Location Where = Lines->at(Symbols[Symbol].st_shndx, At))
        ++Counts[{Where, Spills.contains(At)}];
  for (const auto &[Key, Count] : Counts)
    To.Sites.push_back({Key.first, Count, Key.second});
}

BuiltKernel CubinReader::kernelAt(uint32_t Symbol, const std::string &Arch) {
  BuiltKernel K{.Symbol = nameOf(Symbol).str(),
                .Arch = Arch,
                .IsLinked = File.getHeader().e_type != ELF::ET_REL};
  unsigned Section = Symbols[Symbol].st_shndx;
  K.Cost.Registers = Records[Symbol].Registers != 0
                         ? Records[Symbol].Registers
                         : Sections[Section].sh_info >> 24;
  forEachAttribute(infoOf(Symbol), [&](CubinAttribute Kind, StringRef Value) {
    auto Word = [&](unsigned Index) {
      return numberAt<uint32_t>(Value, 4 * Index);
    };
    if (Kind == CubinAttribute::ToolkitVersion)
      K.Toolkit = Word(0);
    else if (Kind == CubinAttribute::MaxThreads ||
             Kind == CubinAttribute::RequiredThreads)
      K.Cost.BlockSize = Word(0) * Word(1) * Word(2);
  });
  if (const auto *Shared = Named.lookup(".nv.shared." + K.Symbol)) {
    if (K.IsLinked && architectureNumber(Arch) >= 90 &&
        Shared->sh_size >= ReservedShared)
      K.ReservedShared = ReservedShared;
    K.Cost.Shared = Shared->sh_size - K.ReservedShared;
  }
  addFrame(Symbol, K);
  K.KnowsSpills = (K.Toolkit >= 126 && architectureNumber(Arch) >= 70) ||
                  (K.Cost.Frame == 0 && K.Unverified.empty());
  SetVector<uint32_t> Reached;
  Reached.insert(Symbol);
  for (size_t I = 0; I < Reached.size(); ++I) {
    addCode(Reached[I], K);
    Reached.insert_range(Records[Reached[I]].Callees);
  }
  stable_sort(K.Sites,
              [](auto &A, auto &B) { return A.Instructions > B.Instructions; });
  if (Lines)
    K.Where = Lines->at(Section, 0);
  return K;
}

Expected<std::vector<BuiltKernel>> CubinReader::run(std::string Arch) {
  constexpr unsigned EntryFlag = 0x10;
  if (Error E = readTables())
    return E;
  readRecords();
  if (Arch.empty())
    Arch = recordedArchitecture();
  if (const auto *Section = Named.lookup(".debug_line"))
    Lines.emplace(File, *Section, Symbols);
  std::vector<BuiltKernel> All;
  for (auto [Index, Symbol] : enumerate(Symbols))
    if (Symbol.getType() == ELF::STT_FUNC && Symbol.st_other & EntryFlag &&
        Symbol.isDefined()) {
      if (codeOf(Index).empty())
        return fail("a cubin lacks the code of '{0}'", nameOf(Index));
      All.push_back(kernelAt(Index, Arch));
    }
  return All;
}

Expected<std::vector<BuiltKernel>> kernelsOfCubin(StringRef Bytes,
                                                  std::string Arch) {
  // LLVM reads the tables in place.
  std::string Aligned;
  if (!isAddrAligned(Align(8), Bytes.data()))
    Bytes = Aligned = Bytes.str();
  if (!Bytes.starts_with("\177ELF\2\1"))
    return fail("a cubin is no 64-bit ELF file");
  auto File = ElfFile::create(Bytes);
  if (!File)
    return File.takeError();
  return CubinReader(Bytes, *File).run(std::move(Arch));
}

} // namespace regfix
