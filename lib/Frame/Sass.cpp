//===- Sass.cpp - What survived into machine code -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Frame/Sass.h"
#include "regfix/Core/CubinAttributes.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;

namespace regfix {

/// Reads the records that cuobjdump shows as "SpillRefill".
static std::set<unsigned> spillAddresses(StringRef Info) {
  constexpr uint32_t SpillRefill = 1;
  std::set<unsigned> Addresses;
  forEachAttribute(Info, [&](CubinAttribute Kind, StringRef Payload) {
    if (Kind != CubinAttribute::Annotations)
      return;
    for (; Payload.size() >= 8; Payload = Payload.substr(8))
      if (support::endian::read32le(Payload.data()) == SpillRefill)
        Addresses.insert(support::endian::read32le(Payload.data() + 4));
  });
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

/// Calls \p Visit with the section, the address, the line of the PTX and the
/// text of each instruction in a listing. Labels come with no address.
static void forEachInstruction(
    StringRef Listing,
    function_ref<void(StringRef, std::optional<unsigned>, unsigned, StringRef)>
        Visit) {
  StringRef Section;
  unsigned PtxLine = 0;
  for (StringRef Line : split(Listing, '\n')) {
    Line = Line.ltrim();
    StringRef Label = getToken(Line).first;
    unsigned Address = 0;
    if (Line.starts_with("//## File")) {
      to_integer(Line.split(", line ").second.take_while(isDigit), PtxLine);
    } else if (Label.consume_back(":")) {
      if (Label.consume_front(".text."))
        Section = Label;
      if (!Section.empty())
        Visit(Section, std::nullopt, PtxLine, Label);
    } else if (auto [Hex, Rest] = Line.split("*/");
               !Section.empty() && Hex.consume_front("/*") &&
               to_integer(Hex, Address, 16)) {
      Visit(Section, Address, PtxLine, Rest);
    }
  }
}

StringMap<std::vector<LocalInstruction>> parseSass(StringRef Text) {
  StringMap<std::vector<LocalInstruction>> Sections;
  forEachInstruction(Text, [&](StringRef Section,
                               std::optional<unsigned> Address,
                               unsigned PtxLine, StringRef Rest) {
    std::vector<LocalInstruction> &Found = Sections[Section];
    if (Address && (mentions(Rest, "LDL") || mentions(Rest, "STL")))
      Found.push_back({*Address, PtxLine});
  });
  return Sections;
}

Expected<LivenessInput> livenessInput(StringRef Cubin,
                                      const std::set<std::string> &Symbols) {
  auto File = object::ELF64LEFile::create(Cubin);
  auto Sections = File ? File->sections() : File.takeError();
  if (!Sections)
    return Sections.takeError();
  LivenessInput Input{Cubin.str()};
  // Two of the 255 are reserved, so the code fits into 254 too.
  auto Lower = [&](const void *Count) {
    char &Byte = Input.Cubin[static_cast<const char *>(Count) - Cubin.data()];
    Byte = Byte == '\xff' ? '\xfe' : Byte;
  };
  Strings Indices;
  for (const auto &Section : *Sections) {
    auto Name = File->getSectionName(Section);
    if (!Name)
      return Name.takeError();
    if (*Name == ".nv.info")
      forEachAttribute(Cubin.substr(Section.sh_offset, Section.sh_size),
                       [&](CubinAttribute Kind, StringRef Payload) {
                         if (Kind == CubinAttribute::Registers &&
                             Payload.size() == 8)
                           Lower(&Payload.data()[4]);
                       });
    if (!Name->consume_front(".text."))
      continue;
    // The index of its symbol, and for older GPUs the count in the top byte.
    Lower(reinterpret_cast<const char *>(&Section.sh_info) + 3);
    if (Symbols.contains(Name->str()))
      Indices.push_back(std::to_string(Section.sh_info & 0xffffff));
  }
  Input.Functions = join(Indices, ",");
  return Input;
}

namespace {

/// An instruction with its row of the table of live registers.
struct LiveRow {
  StringRef Text;
  /// For each register: `^` if it is set, `v` if it is read, `x` for both, `:`
  /// if it is kept, and else a blank.
  StringRef Marks;
  unsigned PtxLine = 0, Live = 0;

  char mark(size_t Register) const {
    return Register < Marks.size() ? Marks[Register] : ' ';
  }
  bool sets(size_t Register) const {
    return mark(Register) == '^' || mark(Register) == 'x';
  }
  StringRef opcode() const {
    auto [First, Rest] = getToken(Text);
    return First.starts_with("@") ? getToken(Rest).first : First;
  }
  bool isCall() const { return opcode().starts_with("CALL"); }
  /// It copies a register or makes a constant, on whichever line is at hand.
  bool isMove() const {
    return mentions(opcode(), "MOV") || opcode() == "CS2R" ||
           Text.contains("-RZ, RZ,");
  }
};

/// The kernel, or a function that is laid out behind it.
struct Routine {
  StringRef Name;
  std::vector<LiveRow> Rows;
};

} // namespace

/// The line that computes what \p Register holds at the row \p At.
static unsigned machineOrigin(size_t Register, size_t At,
                              ArrayRef<LiveRow> Rows) {
  constexpr unsigned MostCopies = 8;
  unsigned Copies = 0;
  size_t Held = Register;
  for (size_t I = At + 1; I-- != 0;) {
    // A call is taken to set more registers than it does.
    if (!Rows[I].sets(Held) || Rows[I].isCall())
      continue;
    if (!Rows[I].isMove())
      return Rows[I].PtxLine;
    Held = Rows[I].Marks.find('v');
    if (Held == StringRef::npos || ++Copies == MostCopies)
      break;
  }
  // It starts as a constant, and a loop then adds to it.
  for (const LiveRow &Later : Rows.drop_front(At + 1))
    if (StringRef("vx").contains(Later.mark(Register)) && !Later.isCall() &&
        !Later.isMove())
      return Later.PtxLine;
  return 0;
}

static MachinePressure peakOf(std::vector<Routine> &Routines) {
  // A callee's counts include what its caller keeps.
  StringMap<unsigned> Most;
  for (Routine &Each : reverse(Routines))
    for (LiveRow &Row : Each.Rows) {
      if (Row.isCall())
        Row.Live =
            std::max(Row.Live,
                     Most.lookup(Row.Text.split("`(").second.split(')').first));
      Most[Each.Name] = std::max(Most[Each.Name], Row.Live);
    }
  ArrayRef<LiveRow> Rows = Routines.front().Rows;
  MachinePressure Found;
  if (Rows.empty())
    return Found;
  for (auto [I, Row] : enumerate(Rows)) {
    Found.Instructions.push_back({Row.PtxLine, Row.Live});
    Found.Peak = Row.Live > Rows[Found.Peak].Live ? I : Found.Peak;
  }
  const LiveRow &Peak = Rows[Found.Peak];
  for (size_t Register = 0; Register < Peak.Marks.size(); ++Register)
    if (Peak.mark(Register) != ' ')
      Found.Origins.push_back(machineOrigin(Register, Found.Peak, Rows));
  return Found;
}

StringMap<MachinePressure> parseLiveRanges(StringRef Lines, StringRef Ranges) {
  StringMap<std::map<unsigned, unsigned>> PtxLines;
  forEachInstruction(Lines,
                     [&](StringRef Section, std::optional<unsigned> Address,
                         unsigned PtxLine, StringRef) {
                       if (Address)
                         PtxLines[Section][*Address] = PtxLine;
                     });
  StringMap<std::vector<Routine>> Sections;
  forEachInstruction(Ranges, [&](StringRef Section,
                                 std::optional<unsigned> Address, unsigned,
                                 StringRef Rest) {
    std::vector<Routine> &Routines = Sections[Section];
    if (Routines.empty() || (!Address && Rest.starts_with("$")))
      Routines.push_back({Rest});
    // "FADD R2, R0, R1 ;  // |  3 vv^  | ..."
    auto [Text, Table] = Rest.split("// |");
    LiveRow Row{Text.trim(), Table.split('|').first.ltrim()};
    if (!Address || Row.Marks.consumeInteger(10, Row.Live))
      return;
    Row.Marks = Row.Marks.substr(1);
    Row.PtxLine = PtxLines[Section][*Address];
    Routines.back().Rows.push_back(Row);
  });
  StringMap<MachinePressure> All;
  for (auto &[Symbol, Routines] : Sections)
    All[Symbol] = peakOf(Routines);
  return All;
}

} // namespace regfix
