//===- Support.cpp - Errors, files and small text helpers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Core/Support.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>

using namespace llvm;

namespace regfix {

Expected<std::string> readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false,
                                      /*IsVolatile=*/true);
  if (!Buffer)
    return fail("cannot read '{0}': {1}", Path, Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Error writeFile(const Twine &Path, StringRef Bytes) {
  Error Failure = writeToOutput(Path.str(), [&](raw_ostream &Out) -> Error {
    // A stream that dies with its error unread ends the program.
    auto &File = static_cast<raw_fd_ostream &>(Out);
    (File << Bytes).flush();
    std::error_code Code = File.error();
    File.clear_error();
    return errorCodeToError(Code);
  });
  if (Failure)
    return fail("cannot write '{0}': {1}", Path,
                errorToErrorCode(std::move(Failure)).message());
  return Error::success();
}

std::string absolutePath(StringRef Directory, StringRef Path) {
  SmallString<256> Result(Path);
  sys::path::make_absolute(Directory, Result);
  sys::path::remove_dots(Result);
  return Result.str().str();
}

std::string realPath(StringRef Path) {
  SmallString<256> Result;
  if (sys::fs::real_path(Path, Result)) {
    Result = Path;
    (void)sys::fs::make_absolute(Result);
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  }
  return Result.str().str();
}

bool isUnder(StringRef Path, StringRef Directory) {
  return !Directory.empty() && Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string relativePath(StringRef Path, StringRef Directory) {
  return std::filesystem::path(Path.str()).lexically_proximate(Directory.str());
}

std::string digest(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, /*LowerCase=*/true, 16) +
         utohexstr(Hash.low64, /*LowerCase=*/true, 16);
}

bool mentions(StringRef Text, StringRef Name) {
  for (size_t At = Text.find(Name); At != StringRef::npos && !Name.empty();
       At = Text.find(Name, At + 1)) {
    size_t End = At + Name.size();
    if ((At == 0 || !isIdentifierChar(Text[At - 1])) &&
        (End == Text.size() || !isIdentifierChar(Text[End])))
      return true;
  }
  return false;
}

bool canBePasted(StringRef Name, function_ref<bool(StringRef)> IsWord) {
  // Whether the first so many characters can be made.
  std::vector<bool> Made(Name.size() + 1);
  Made[0] = true;
  for (size_t End = 1; End <= Name.size(); ++End)
    for (size_t Begin = End == Name.size(); Begin < End && !Made[End]; ++Begin)
      if (StringRef Piece = Name.slice(Begin, End); Made[Begin])
        // __LINE__ and its kin can be any number.
        Made[End] = IsWord(Piece) || all_of(Piece, isDigit);
  return !Name.empty() && Made.back();
}

std::string sized(unsigned Bytes) {
  unsigned FirstGroup = Bytes;
  while (FirstGroup >= 1000)
    FirstGroup /= 1000;
  bool StartsWithVowel = FirstGroup == 11 || FirstGroup == 18 ||
                         std::to_string(FirstGroup)[0] == '8';
  return format("{0} {1}-byte", StartsWithVowel ? "an" : "a", Bytes);
}

std::string counted(size_t Count, StringRef Noun) {
  StringRef Plural = Noun.ends_with("x") ? "es" : "s";
  return format("{0} {1}{2}", Count, Noun, Count == 1 ? "" : Plural);
}

} // namespace regfix
