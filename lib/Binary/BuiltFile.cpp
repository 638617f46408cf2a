//===- BuiltFile.cpp - Finds the cubins in a file -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats.h"
#include "regfix/Core/Parallel.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace regfix {
namespace {

enum class Container : uint8_t { None, Elf, CupyCubin, Fatbin, Archive, Zip };

class BuiltFileReader {
public:
  explicit BuiltFileReader(const BinaryOptions &Options) : Options(Options) {}
  Error read(StringRef Bytes, const std::string &Member, unsigned Depth);

  BuiltFile Result;

private:
  Error readElf(StringRef Bytes, const std::string &Member);
  Error readArchive(StringRef Bytes, const std::string &Name, unsigned Depth);
  Error readZip(StringRef Bytes, const std::string &Name, unsigned Depth);
  Error readMember(Expected<StringRef> Bytes, const std::string &Parent,
                   StringRef Name, unsigned Depth);
  Error addFatbins(StringRef Bytes, std::vector<FatbinImage> &To);
  Error readImages(ArrayRef<FatbinImage> Images, const std::string &Member);
  Error spend(uint64_t Bytes);

  const BinaryOptions &Options;
  uint64_t Unpacked = 0;
};

} // namespace

/// CuPy puts the SHA-1 of a cubin in front of it, in hexadecimal.
constexpr size_t CupyPrefix = 40;
/// As many bytes as containerOf() needs.
constexpr size_t MagicBytes = 64;

static Container containerOf(StringRef Start) {
  if (Start.starts_with("\177ELF"))
    return Container::Elf;
  if (Start.substr(CupyPrefix).starts_with("\177ELF") &&
      all_of(Start.take_front(CupyPrefix), isHexDigit))
    return Container::CupyCubin;
  if (Start.starts_with(FatbinMagic))
    return Container::Fatbin;
  if (Start.starts_with("!<arch>\n") || Start.starts_with("!<thin>\n"))
    return Container::Archive;
  return Start.starts_with("PK\3\4") ? Container::Zip : Container::None;
}

static Container containerAt(StringRef Path) {
  uint64_t Size = 0;
  if (!sys::fs::is_regular_file(Path) || sys::fs::file_size(Path, Size))
    return Container::None;
  auto Start =
      MemoryBuffer::getFileSlice(Path, std::min<uint64_t>(Size, MagicBytes), 0);
  return Start ? containerOf((*Start)->getBuffer()) : Container::None;
}

/// A file of such a name that we cannot read is damaged. One named .so or .a
/// may be a linker's script.
static bool hasBuiltName(StringRef Path) {
  return is_contained({".o", ".cubin", ".fatbin", ".whl"},
                      sys::path::extension(Path));
}

bool isBuiltInput(StringRef Path) {
  return sys::fs::is_directory(Path) || hasBuiltName(Path) ||
         Path.ends_with(".so") || Path.ends_with(".a") ||
         containerAt(Path) != Container::None;
}

Expected<Strings> builtFilesAt(StringRef Path) {
  if (sys::fs::is_regular_file(Path))
    return Strings{realPath(Path)};
  if (!sys::fs::is_directory(Path))
    return fail("'{0}': no such file", Path);
  std::set<std::string> Found;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           It(Path, Failure, /*follow_symlinks=*/false),
       End;
       It != End && !Failure; It.increment(Failure)) {
    // Other zip files are documents or data.
    Container Kind = containerAt(It->path());
    if ((Kind != Container::None && Kind != Container::Zip) ||
        (hasBuiltName(It->path()) && sys::fs::is_regular_file(It->path())))
      Found.insert(realPath(It->path()));
  }
  if (Failure)
    return fail("cannot read all of '{0}': {1}", Path, Failure.message());
  return Strings(Found.begin(), Found.end());
}

Error BuiltFileReader::spend(uint64_t Bytes) {
  Unpacked = SaturatingAdd(Unpacked, Bytes);
  return Unpacked <= MaxArchiveBytes
             ? Error::success()
             : fail("it holds more than {0} GiB, the limit for an archive; "
                    "unpack it and give the folder",
                    MaxArchiveBytes >> 30);
}

Error BuiltFileReader::readImages(ArrayRef<FatbinImage> Images,
                                  const std::string &Member) {
  auto PerImage = mapAll<std::vector<BuiltKernel>>(
      Images, Options.Jobs, [](const FatbinImage &Image) {
        // Fresh pages would cost as much time as the unpacking.
        thread_local std::string Buffer;
        auto Bytes = Image.unpack(Buffer);
        return Bytes ? kernelsOfCubin(*Bytes, Image.Arch) : Bytes.takeError();
      });
  if (!PerImage)
    return PerImage.takeError();
  for (std::vector<BuiltKernel> &Some : *PerImage)
    for (BuiltKernel &K : Some)
      Result.Kernels.emplace_back(std::move(K)).Member = Member;
  return Error::success();
}

Error BuiltFileReader::addFatbins(StringRef Bytes,
                                  std::vector<FatbinImage> &To) {
  // The linker pads between them.
  while (!(Bytes = Bytes.ltrim('\0')).empty()) {
    auto Images = takeFatbin(Bytes);
    if (!Images)
      return Images.takeError();
    Result.WithoutMachineCode += Images->empty();
    append_range(To, *Images);
  }
  return Error::success();
}

/// Data may hold the magic number by chance, or to compare with.
static void scanForFatbins(StringRef Bytes, std::vector<FatbinImage> &To) {
  while (!(Bytes = Bytes.substr(Bytes.find(FatbinMagic))).empty())
    if (auto Images = expectedToOptional(takeFatbin(Bytes)))
      append_range(To, *Images);
    else
      Bytes = Bytes.drop_front();
}

Error BuiltFileReader::readElf(StringRef Bytes, const std::string &Member) {
  if (numberAt<uint16_t>(Bytes, offsetof(ELF::Elf64_Ehdr, e_machine)) ==
      ELF::EM_CUDA)
    return readImages(FatbinImage{Bytes}, Member);
  // CUDA runs on no 32-bit or big-endian host.
  if (Bytes.size() >= MagicBytes && !Bytes.substr(4).starts_with("\2\1"))
    return Error::success();
  std::string Aligned;
  if (!isAddrAligned(Align(8), Bytes.data()))
    Bytes = Aligned = Bytes.str();
  auto File = ElfFile::create(Bytes);
  auto Sections = File ? File->sections() : File.takeError();
  if (!Sections)
    return Sections.takeError();
  std::vector<FatbinImage> Images;
  if (Sections->empty())
    scanForFatbins(Bytes, Images);
  for (const ElfFile::Elf_Shdr &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_PROGBITS ||
        Section.sh_flags & ELF::SHF_EXECINSTR)
      continue;
    StringRef Name;
    ArrayRef<uint8_t> Content;
    if (Error E =
            joinErrors(File->getSectionName(Section).moveInto(Name),
                       File->getSectionContents(Section).moveInto(Content)))
      return E;
    if (Name == ".nv_fatbin" || Name == "__nv_relfatbin") {
      if (Error E = addFatbins(toStringRef(Content), Images))
        return E;
    } else if (Options.ScansData) {
      scanForFatbins(toStringRef(Content), Images);
    }
  }
  return readImages(Images, Member);
}

Error BuiltFileReader::readMember(Expected<StringRef> Bytes,
                                  const std::string &Parent, StringRef Name,
                                  unsigned Depth) {
  Error E =
      Bytes ? read(*Bytes, Parent + (Parent.empty() ? "" : "/") + Name.str(),
                   Depth + 1)
            : Bytes.takeError();
  return E ? fail("in '{0}', {1}", Name, toString(std::move(E)))
           : Error::success();
}

Error BuiltFileReader::readArchive(StringRef Bytes, const std::string &Name,
                                   unsigned Depth) {
  // The members of a thin archive lie beside it, so it has to know its path.
  auto Opened = object::Archive::create({Bytes, Name});
  if (!Opened)
    return Opened.takeError();
  if ((*Opened)->isThin() && Depth != 0)
    return fail("a thin archive has no files of its own");
  std::vector<object::Archive::Child> Children;
  Error Damage = Error::success();
  for (const object::Archive::Child &Child : (*Opened)->children(Damage))
    Children.push_back(Child);
  if (Damage)
    return Damage;
  for (const object::Archive::Child &Child : Children) {
    auto Own = Child.getName();
    if (Error E = Own ? readMember(Child.getBuffer(), Depth == 0 ? "" : Name,
                                   *Own, Depth)
                      : Own.takeError())
      return E;
  }
  return Error::success();
}

Error BuiltFileReader::readZip(StringRef Bytes, const std::string &Name,
                               unsigned Depth) {
  auto Members = zipMembers(Bytes);
  if (!Members)
    return Members.takeError();
  for (const ZipMember &Member : *Members)
    if (Error E = spend(Member.UnpackedSize))
      return E;
  for (const ZipMember &Member : *Members) {
    auto Content = Member.unpack(MagicBytes);
    if (Content) {
      Container Kind = containerOf(*Content);
      if (Kind == Container::None ||
          (Kind == Container::Zip && !Member.Name.ends_with(".whl")))
        continue;
      Content = Member.unpack();
    }
    if (Error E = readMember(Content ? Expected<StringRef>(*Content)
                                     : Content.takeError(),
                             Name, Member.Name, Depth))
      return E;
  }
  return Error::success();
}

/// At depth 0, \p Member is the path of the file.
Error BuiltFileReader::read(StringRef Bytes, const std::string &Member,
                            unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  if (Depth > MaxDepth)
    return fail("archives are nested more than {0} deep", MaxDepth);
  std::string Inner = Depth == 0 ? "" : Member;
  std::vector<FatbinImage> Images;
  switch (containerOf(Bytes)) {
  case Container::None:
    return Depth != 0 ? Error::success()
           : Bytes.empty()
               ? fail("it is empty")
               : fail("it is no ELF file, archive, fatbin or wheel");
  case Container::Elf:
    return readElf(Bytes, Inner);
  case Container::CupyCubin:
    return readElf(Bytes.drop_front(CupyPrefix), Inner);
  case Container::Fatbin:
    if (Error E = addFatbins(Bytes, Images))
      return E;
    return readImages(Images, Inner);
  case Container::Archive:
    if (Error E = spend(Depth == 0 ? Bytes.size() : 0))
      return E;
    return readArchive(Bytes, Member, Depth);
  case Container::Zip:
    return readZip(Bytes, Inner, Depth);
  }
  llvm_unreachable("unknown container");
}

/// Triton passes all shared memory at the launch, and notes how much beside the
/// cubin.
static unsigned sharedInTritonCache(StringRef Path) {
  if (!Path.consume_back(".cubin") || !sys::fs::is_regular_file(Path + ".json"))
    return 0;
  auto Value = expectedToOptional(
      json::parse(expectedToOptional(readFile(Path + ".json")).value_or("")));
  const json::Object *Fields = Value ? Value->getAsObject() : nullptr;
  return Fields && Fields->get("num_warps")
             ? Fields->getInteger("shared").value_or(0)
             : 0;
}

Expected<BuiltFile> readBuiltFile(StringRef Path,
                                  const BinaryOptions &Options) {
  auto Mapped = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Mapped)
    return fail("cannot read it: {0}", Mapped.getError().message());
  BuiltFileReader Reader(Options);
  if (Error E = Reader.read((*Mapped)->getBuffer(), Path.str(), 0))
    return fail("cannot read its kernels: {0}", toString(std::move(E)));
  unsigned Dynamic = sharedInTritonCache(Path);
  for (BuiltKernel &K : Reader.Result.Kernels)
    K.Cost.Shared += Dynamic;
  return std::move(Reader.Result);
}

} // namespace regfix
