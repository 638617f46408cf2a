//===- Folder.cpp - A folder of files that we may replace -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Folder.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace regfix {

/// The file that lists the others, a line each.
constexpr StringRef ListName = "/written-by-cuda-regfix";

Error checkFolder(StringRef Folder) {
  if (!sys::fs::exists(Folder) || sys::fs::exists(Folder + ListName))
    return Error::success();
  std::error_code Failure;
  if (sys::fs::directory_iterator(Folder, Failure) !=
      sys::fs::directory_iterator())
    return fail("will not export to '{0}', which holds other files; name a new "
                "folder, or empty this one",
                Folder);
  return Failure ? createFileError(Folder, Failure) : Error::success();
}

Error replaceFolder(StringRef Folder, ArrayRef<InputFile> Files) {
  if (Error E = checkFolder(Folder))
    return E;
  std::string OldList =
                  expectedToOptional(readFile(Folder + ListName)).value_or(""),
              NewList;
  auto Old = split(OldList, '\n');
  for (const InputFile &File : Files) {
    if (!is_contained(Old, File.Name) &&
        sys::fs::exists(Folder + "/" + File.Name))
      return fail("will not replace '{0}/{1}', which cuda-regfix did not write",
                  Folder, File.Name);
    NewList += File.Name + '\n';
  }
  for (StringRef Name : Old)
    if (!Name.empty() && !Name.contains('/'))
      (void)sys::fs::remove(Folder + "/" + Name);
  if (auto Failure = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failure);
  if (Error E = writeFile(Folder + ListName, NewList))
    return E;
  for (const InputFile &File : Files)
    if (Error E = writeFile(Folder + "/" + File.Name, File.Bytes))
      return E;
  return Error::success();
}

} // namespace regfix
