//===- Answer.h - What the library reports --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This writes what the library finds, as one JSON object on each line.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_ANSWER_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_ANSWER_H

#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace regfix {

/// A JSON object.
class Record {
public:
  Record &add(const char *Key, const std::string &Text);
  Record &add(const char *Key, const char *Text) {
    return add(Key, std::string(Text));
  }
  template <typename T> Record &add(const char *Key, const T &Value) {
    member(Key) << Value;
    return *this;
  }
  template <typename T>
  Record &add(const char *Key, const std::vector<T> &Items) {
    member(Key) << '[';
    for (const T &Item : Items)
      Members << (&Item == Items.data() ? "" : ",") << Item;
    Members << ']';
    return *this;
  }

  friend std::ostream &operator<<(std::ostream &Out, const Record &R) {
    return Out << '{' << R.Members.str() << '}';
  }

private:
  std::ostream &member(const char *Key);

  std::ostringstream Members;
};

/// This process's part of the answer, in the run's folder. Each line is on disk
/// at once, because the next launch may end the process.
class Answer {
public:
  explicit Answer(const std::string &Folder);

  void write(const Record &Line) const;

  /// The command runs again after a build has ended it. These say what earlier
  /// runs have left out for good, or have finished.
  bool isSettled(const std::string &What) const { return Settled.count(What); }
  void settle(const std::string &What) const;

  /// Reports that \p Build has ruined the context, and ends the process.
  [[noreturn]] void abandon(const std::string &Kernel, const std::string &Build,
                            const std::string &How) const;
  /// The same where replays of \p Kernel may have left memory otherwise than
  /// they found it. The next run leaves that kernel alone.
  [[noreturn]] void withdraw(const std::string &Kernel,
                             const std::string &Why) const;

private:
  [[noreturn]] void restartWithout(const std::string &What) const;

  std::string Folder;
  int File = -1;
  std::set<std::string> Settled;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_ANSWER_H
