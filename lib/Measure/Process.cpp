//===- Process.cpp - Child processes and scratch folders ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Measure/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <map>
#include <mutex>
#include <poll.h>
#include <set>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono;

namespace regfix {
namespace {

/// What an interrupt has to undo. Its handler never gives the lock back, so
/// no other thread can start anything new, or report a child's death.
struct Leftovers {
  std::mutex Lock;
  /// With Invocation::EndsGently.
  std::map<pid_t, bool> Groups;
  std::set<std::string> Directories;
  std::function<void()> Action;
};

} // namespace

static Leftovers &leftovers() {
  static auto *All = new Leftovers;
  return *All;
}

static void removeTree(const std::string &Path) {
  // A killed compiler may still be adding a file.
  std::error_code Failure;
  for (int Attempt = 0; Attempt < 20; ++Attempt) {
    std::filesystem::remove_all(Path, Failure);
    if (!Failure)
      return;
    std::this_thread::sleep_for(milliseconds(10));
  }
}

/// Gives each of \p Groups two seconds to end by itself. Their leaders are left
/// for others to reap.
static void endGently(ArrayRef<pid_t> Groups) {
  for (pid_t Group : Groups)
    kill(-Group, SIGTERM);
  auto IsRunning = [](pid_t Leader) {
    siginfo_t Info{};
    return waitid(P_PID, Leader, &Info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           Info.si_pid == 0;
  };
  for (int Waited = 0; Waited < 200 && any_of(Groups, IsRunning); ++Waited)
    std::this_thread::sleep_for(milliseconds(10));
}

static void cleanUp() {
  Leftovers &All = leftovers();
  std::vector<pid_t> Gentle;
  for (auto [Group, EndsGently] : All.Groups)
    if (EndsGently)
      Gentle.push_back(Group);
  endGently(Gentle);
  for (pid_t Group : make_first_range(All.Groups))
    kill(-Group, SIGKILL);
  if (All.Action)
    All.Action();
  for (const std::string &Directory : All.Directories)
    removeTree(Directory);
}

void handleFatalErrors(int Status) {
  static int ExitStatus = Status;
  static auto *End = +[](void *, const char *Cause, bool) {
    for (const char *Text : {"cuda-regfix: error: ", Cause, "\n"})
      std::ignore = write(STDERR_FILENO, Text, std::strlen(Text));
    // This thread may hold the lock, and cleaning up may fail in turn.
    static std::atomic_flag Entered;
    if (!Entered.test_and_set() && leftovers().Lock.try_lock())
      cleanUp();
    _exit(ExitStatus);
  };
  install_fatal_error_handler(End);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { End(nullptr, "out of memory", false); });
  std::set_new_handler([] { End(nullptr, "out of memory", false); });
  std::set_terminate([] {
    End(nullptr, "out of memory or threads, or an internal error", false);
  });
}

static void awaitInterrupt(sigset_t Signals) {
  int Signal = 0;
  sigwait(&Signals, &Signal);
  leftovers().Lock.lock();
  cleanUp();
  signal(Signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &Signals, nullptr);
  raise(Signal);
}

void handleInterrupts() {
  sigset_t Signals, Awaited;
  sigemptyset(&Signals);
  sigemptyset(&Awaited);
  for (int Signal : {SIGINT, SIGTERM, SIGHUP}) {
    sigaddset(&Signals, Signal);
    // What nohup has us ignore stays blocked for good.
    struct sigaction Current;
    sigaction(Signal, nullptr, &Current);
    if (Current.sa_handler != SIG_IGN)
      sigaddset(&Awaited, Signal);
  }
  pthread_sigmask(SIG_BLOCK, &Signals, nullptr);
  std::thread(awaitInterrupt, Awaited).detach();
}

void onInterrupt(std::function<void()> Action) {
  std::scoped_lock Guard(leftovers().Lock);
  leftovers().Action = std::move(Action);
}

Expected<ScratchDirectory> ScratchDirectory::create(StringRef Parent,
                                                    StringRef Suffix) {
  std::scoped_lock Guard(leftovers().Lock);
  SmallString<128> Path;
  bool IsInParent =
      !Parent.empty() && !sys::fs::access(Parent, sys::fs::AccessMode::Write);
  if (IsInParent)
    Path = realPath(Parent);
  else
    sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Path);
  std::string Prefix = realPath(Path) + "/cuda-regfix";
  Path = Prefix + "-" + Suffix.str();
  if (Suffix.empty() ||
      sys::fs::create_directory(Path, /*IgnoreExisting=*/false))
    if (auto Failure = sys::fs::createUniqueDirectory(Prefix, Path))
      return fail("cannot create a temporary folder: {0}", Failure.message());
  return ScratchDirectory(
      *leftovers().Directories.insert(realPath(Path)).first);
}

ScratchDirectory::~ScratchDirectory() {
  if (Path.empty())
    return;
  removeTree(Path);
  std::scoped_lock Guard(leftovers().Lock);
  leftovers().Directories.erase(Path);
}

Strings environmentFor(const Invocation &What) {
  Strings All;
  for (char **Setting = environ; *Setting; ++Setting)
    All.emplace_back(*Setting);
  for (StringRef Change : What.Environment) {
    erase_if(All, [&](StringRef Setting) {
      return Setting.split('=').first == Change.split('=').first;
    });
    if (Change.contains('='))
      All.push_back(Change.str());
  }
  return All;
}

static std::vector<char *> pointersTo(Strings &Words) {
  std::vector<char *> Pointers;
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

/// LLVM's process API has neither a working folder nor process groups, and
/// without a group the compilers that nvcc starts would outlive it.
static Expected<pid_t> spawn(const Invocation &What, int Output) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_addopen(&Actions, 0, "/dev/null", O_RDONLY, 0);
  if (What.OutputFile.empty())
    posix_spawn_file_actions_adddup2(&Actions, Output, 1);
  else
    posix_spawn_file_actions_addopen(&Actions, 1, What.OutputFile.c_str(),
                                     O_WRONLY | O_CREAT | O_EXCL, 0600);
  posix_spawn_file_actions_adddup2(&Actions, Output, 2);
  if (!What.Directory.empty())
    posix_spawn_file_actions_addchdir_np(&Actions, What.Directory.c_str());
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  Strings Arguments = What.Arguments, Environment = environmentFor(What);
  std::scoped_lock Guard(leftovers().Lock);
  pid_t Child = 0;
  int Failure =
      posix_spawn(&Child, Arguments[0].c_str(), &Actions, &Attributes,
                  pointersTo(Arguments).data(), pointersTo(Environment).data());
  posix_spawn_file_actions_destroy(&Actions);
  posix_spawnattr_destroy(&Attributes);
  if (Failure != 0)
    return fail("cannot run '{0}': {1}", Arguments[0], std::strerror(Failure));
  leftovers().Groups[Child] = What.EndsGently;
  return Child;
}

static std::atomic<steady_clock::time_point> Deadline =
    steady_clock::time_point::max();

void setDeadline(steady_clock::time_point When) { Deadline = When; }

steady_clock::time_point deadline() { return Deadline; }

steady_clock::duration timeToDeadline() {
  return Deadline.load() - steady_clock::now();
}

Expected<ProcessResult> runProcess(const Invocation &What) {
  auto IsCancelled = [&] {
    return (What.Cancelled && *What.Cancelled) || isPastDeadline();
  };
  if (IsCancelled())
    return fail("cancelled");
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return errorCodeToError(errnoAsErrorCode());
  auto Start = steady_clock::now();
  auto Child = spawn(What, Pipe[1]);
  close(Pipe[1]);
  if (!Child) {
    close(Pipe[0]);
    return Child.takeError();
  }

  if (What.OnGroup)
    What.OnGroup(*Child);

  ProcessResult Result;
  int Status = 0;
  bool Exited = false, TimedOut = false;

  pollfd Source{Pipe[0], POLLIN, 0};
  for (bool HasData = true;
       (HasData || !Exited) && !TimedOut && !IsCancelled();) {
    Exited = Exited || waitpid(*Child, &Status, WNOHANG) == *Child;
    char Chunk[65536];
    ssize_t Size = 0;
    if (poll(&Source, 1, Exited ? 0 : Source.fd < 0 ? 1 : 50) > 0) {
      Size = read(Pipe[0], Chunk, sizeof Chunk);
      Source.fd = Size > 0 ? Pipe[0] : -1;
    }
    HasData = Size > 0;
    if (HasData)
      Result.Output.append(Chunk, Size);
    Result.Seconds = duration<double>(steady_clock::now() - Start).count();
    TimedOut = What.TimeoutSeconds != 0 && Result.Seconds > What.TimeoutSeconds;
  }
  if (!Exited && What.EndsGently)
    endGently(*Child);
  close(Pipe[0]);
  kill(-*Child, SIGKILL);
  if (!Exited)
    waitpid(*Child, &Status, 0);
  if (What.OnGroup)
    What.OnGroup(0);
  std::scoped_lock Guard(leftovers().Lock);
  leftovers().Groups.erase(*Child);
  if (IsCancelled())
    return fail("cancelled");
  if (TimedOut)
    return make_error<OutOfTime>(regfix::format(
        "'{0}' timed out after {1} s; --timeout sets the limit",
        sys::path::filename(What.Arguments[0]), What.TimeoutSeconds));
  Result.Succeeded = WIFEXITED(Status) && WEXITSTATUS(Status) == 0;
  Result.Ending = WIFEXITED(Status)
                      ? format("exit status {0}", WEXITSTATUS(Status))
                      : strsignal(WTERMSIG(Status));
  return Result;
}

} // namespace regfix
