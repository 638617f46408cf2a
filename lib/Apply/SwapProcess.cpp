//===- SwapProcess.cpp - The process that replaces files ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SwapProcess.h"
#include "llvm/ADT/ScopeExit.h"
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace regfix {

static bool hangsUp(int Parent, int WithinMilliseconds) {
  pollfd Watch{Parent, POLLIN, 0};
  return poll(&Watch, 1, WithinMilliseconds) > 0;
}

/// The locks last until this process ends. Where a file system has none, the
/// comparison of contents is the only guard.
static bool lockAll(const Strings &Directories, int Parent) {
  for (const std::string &Directory : Directories) {
    int Lock = open(Directory.c_str(), O_RDONLY | O_DIRECTORY);
    while (flock(Lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      if (hangsUp(Parent, 20))
        return false;
  }
  return true;
}

static bool holds(const std::string &Path, StringRef Bytes) {
  int File = open(Path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  char Chunk[16384];
  ssize_t Size = 0;
  do
    Size = read(File, Chunk, sizeof Chunk);
  while (Size > 0 && Bytes.consume_front(StringRef(Chunk, Size)));
  close(File);
  return Size == 0 && Bytes.empty();
}

/// Access control lists are among these.
static void copyExtendedAttributes(const char *From, int To) {
  char Names[4096], Value[4096];
  ssize_t End = listxattr(From, Names, sizeof Names);
  for (char *Name = Names; Name - Names < End; Name += std::strlen(Name) + 1)
    if (ssize_t Size = getxattr(From, Name, Value, sizeof Value); Size >= 0)
      fsetxattr(To, Name, Value, Size, 0);
}

/// Creates \p Path with \p Bytes, and with the owner and mode of \p Model.
static bool createLike(const std::string &Model, const std::string &Path,
                       StringRef Bytes) {
  struct stat Status;
  if (stat(Model.c_str(), &Status) != 0)
    return false;
  int File = open(Path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600);
  if (File < 0)
    return false;
  llvm::scope_exit Close([&] { close(File); });
  while (!Bytes.empty()) {
    ssize_t Size = write(File, Bytes.data(), Bytes.size());
    if (Size < 0)
      return false;
    Bytes = Bytes.drop_front(Size);
  }
  // Only root can give a file away, but anyone can keep a group of theirs.
  std::ignore = fchown(File, -1, Status.st_gid);
  std::ignore = fchown(File, Status.st_uid, -1);
  copyExtendedAttributes(Model.c_str(), File);
  return fchmod(File, Status.st_mode & ALLPERMS) == 0 && fsync(File) == 0;
}

/// A hard link needs no space, and brings the very same file back.
static bool stage(const Swap &S) {
  return createLike(S.Path, S.Staged, S.New) &&
         (link(S.Path.c_str(), S.Backup.c_str()) == 0 ||
          createLike(S.Path, S.Backup, S.Old));
}

static SwapResult checkAll(ArrayRef<Swap> Swaps) {
  for (auto [Index, S] : llvm::enumerate(Swaps)) {
    struct stat Status;
    if (stat(S.Path.c_str(), &Status) != 0 || !holds(S.Path, S.Old))
      return {SwapResult::Changed, Index};
    // access() alone would let root write anything.
    if (!(Status.st_mode & S_IWUSR) || access(S.Path.c_str(), W_OK) != 0)
      return {SwapResult::ReadOnly, Index};
  }
  return {};
}

static void removeLeftovers(ArrayRef<Swap> Swaps) {
  for (const Swap &S : Swaps) {
    unlink(S.Staged.c_str());
    unlink(S.Backup.c_str());
  }
}

static bool restore(const Swap &S) {
  if (!holds(S.Backup, S.Old)) {
    // `git clean`, say, took it.
    unlink(S.Backup.c_str());
    if (!createLike(S.Path, S.Backup, S.Old))
      return false;
  }
  if (holds(S.Path, S.Old))
    return unlink(S.Backup.c_str()) == 0;
  return holds(S.Path, S.New) && rename(S.Backup.c_str(), S.Path.c_str()) == 0;
}

static SwapResult restoreAll(ArrayRef<Swap> Swaps) {
  SwapResult Result;
  for (auto [Index, S] : llvm::enumerate(Swaps)) {
    if (restore(S))
      continue;
    // The parent may be gone, and the user has to know.
    std::ignore =
        write(STDERR_FILENO, S.BackupNotice.data(), S.BackupNotice.size());
    Result = {SwapResult::NotRestored, Index};
  }
  return Result;
}

static SwapResult swapAll(const SwapPlan &Plan, int Parent) {
  ArrayRef<Swap> Swaps = Plan.Swaps;
  if (!lockAll(Plan.Directories, Parent))
    return {SwapResult::Abandoned};
  SwapResult Result = checkAll(Swaps);
  for (size_t I = 0; I < Swaps.size() && !Result.What; ++I)
    if (!stage(Swaps[I]))
      Result = {SwapResult::Unwritable, I, errno};
  // Editors take no locks, and staging took time.
  if (!Result.What)
    Result = hangsUp(Parent, 0) ? SwapResult{SwapResult::Abandoned}
                                : checkAll(Swaps);
  for (size_t I = 0; I < Swaps.size() && !Result.What; ++I) {
    if (rename(Swaps[I].Staged.c_str(), Swaps[I].Path.c_str()) == 0)
      continue;
    Result = {SwapResult::Unwritable, I, errno};
    removeLeftovers(Swaps.drop_front(I));
    SwapResult Undone = restoreAll(Swaps.take_front(I));
    return Undone.What ? Undone : Result;
  }
  if (Result.What || !Plan.Temporary)
    removeLeftovers(Swaps);
  return Result;
}

/// make rebuilds only what is strictly older than its source, and a file
/// system's clock ticks every few milliseconds, or every second.
static void makeNewest(ArrayRef<Swap> Swaps) {
  struct stat Status;
  bool WholeSeconds = !Swaps.empty() &&
                      stat(Swaps.front().Path.c_str(), &Status) == 0 &&
                      Status.st_ctim.tv_nsec == 0;
  poll(nullptr, 0, WholeSeconds ? 1020 : 20);
  for (const Swap &S : Swaps)
    utimensat(AT_FDCWD, S.Path.c_str(), nullptr, 0);
}

/// A build that went on would leave objects of the patched sources that look
/// up to date.
static void awaitHangUpAndKillGroup(int Parent) {
  int Group = 0;
  for (int Next = 0; recv(Parent, &Next, sizeof Next, 0) == sizeof Next;)
    Group = Next;
  if (Group > 1)
    kill(-Group, SIGKILL);
}

void runSwapProcess(const SwapPlan &Plan, int Parent) {
  // Out of reach of what ends the parent by its terminal, group or name.
  sigset_t All;
  sigfillset(&All);
  sigprocmask(SIG_SETMASK, &All, nullptr);
  setsid();
  prctl(PR_SET_NAME, "regfix-writer");

  SwapResult Result = swapAll(Plan, Parent);
  if (Plan.Temporary && !Result.What) {
    makeNewest(Plan.Swaps);
    send(Parent, &Result, sizeof Result, 0);
    awaitHangUpAndKillGroup(Parent);
    Result = restoreAll(Plan.Swaps);
    makeNewest(Plan.Swaps);
  }
  send(Parent, &Result, sizeof Result, 0);
  _exit(0);
}

} // namespace regfix
