//===- Answer.cpp - What the library reports ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Answer.h"

#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <unistd.h>

namespace regfix {

std::ostream &Record::member(const char *Key) {
  // The program may have set a locale with a decimal comma.
  Members.imbue(std::locale::classic());
  return Members << std::boolalpha << (Members.tellp() > 0 ? ",\"" : "\"")
                 << Key << "\":";
}

Record &Record::add(const char *Key, const std::string &Text) {
  member(Key) << '"';
  for (char C : Text)
    Members << (C < ' ' || C > '~' || C == '"' || C == '\\' ? '?' : C);
  Members << '"';
  return *this;
}

Answer::Answer(const std::string &Folder) : Folder(Folder) {
  std::string Name = Folder + "/process-XXXXXX";
  File = mkostemp(Name.data(), O_APPEND | O_CLOEXEC);
  std::ifstream In(Folder + "/settled");
  for (std::string Line; std::getline(In, Line);)
    Settled.insert(Line);
}

void Answer::write(const Record &Line) const {
  std::ostringstream Text;
  Text << Line << '\n';
  dprintf(File, "%s", Text.str().c_str());
}

void Answer::settle(const std::string &What) const {
  std::ofstream(Folder + "/settling", std::ios::app) << What + '\n';
}

void Answer::abandon(const std::string &Kernel, const std::string &Build,
                     const std::string &How) const {
  write(Record().add("type", "failure").add("build", Build).add("how", How));
  restartWithout(Kernel + ' ' + Build);
}

void Answer::withdraw(const std::string &Kernel, const std::string &Why) const {
  write(
      Record().add("type", "withdrawn").add("kernel", Kernel).add("why", Why));
  restartWithout(Kernel + " program");
}

void Answer::restartWithout(const std::string &What) const {
  settle(What);
  std::ofstream(Folder + "/abandoned") << '\n';
  _exit(EXIT_FAILURE);
}

} // namespace regfix
