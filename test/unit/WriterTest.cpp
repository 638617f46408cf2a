//===- WriterTest.cpp - All files change, or none -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Apply/Writer.h"
#include "TestSupport.h"
#include <csignal>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace regfix {
namespace {

class Writer : public InFolder {
protected:
  Writer() {
    put("a", "A");
    put("sub/b", "B");
  }
  /// Leftovers would show too.
  std::string tree() const {
    return shell("grep -r '' . | LC_ALL=C sort | tr '\\n' ' '");
  }
  /// Runs \p Work in a process of its own, and \p Meanwhile with its id.
  /// Returns when that process and its swap process are gone.
  static void inChild(llvm::function_ref<void()> Work,
                      llvm::function_ref<void(pid_t)> Meanwhile = nullptr) {
    int Alive[2];
    ASSERT_EQ(pipe(Alive), 0);
    pid_t Child = fork();
    if (Child == 0) {
      Work();
      _exit(0);
    }
    close(Alive[1]);
    if (Meanwhile)
      Meanwhile(Child);
    char None = 0;
    EXPECT_EQ(read(Alive[0], &None, 1), 0);
    close(Alive[0]);
    waitpid(Child, nullptr, 0);
  }

  const std::string Before = "./a:A ./sub/b:B ";
  const std::string After = "./a:new A ./sub/b:new B ";
};

TEST_F(Writer, KeepsModesAndOwners) {
  const char *Status = "stat -c '%a %u %g' a sub/b";
  shell("chmod 640 a; chmod 755 sub/b; chown 1234:5678 a");
  std::string Modes = shell(Status);
  EXPECT_EQ(problemOf(writePatch(patchOf({"a", "sub/b"}))), "");
  EXPECT_EQ(tree(), After);
  EXPECT_EQ(shell(Status), Modes);
}

TEST_F(Writer, TakesTheLongestFileName) {
  std::string Name(255, 'n');
  shell("echo N > " + Name);
  EXPECT_EQ(problemOf(writePatch(patchOf({Name}))), "");
  EXPECT_EQ(text(Name), "new N\n");
}

TEST_F(Writer, RefusesAReadOnlyFile) {
  shell("chmod 444 sub/b");
  EXPECT_CONTAINS(problemOf(writePatch(patchOf({"a", "sub/b"}))),
                  "b' is read-only");
  EXPECT_EQ(tree(), Before);
}

TEST_F(Writer, RefusesAChangedFile) {
  Patch Changes = patchOf({"a", "sub/b"});
  for (const char *Change :
       {"printf C > sub/b", "printf BB > sub/b", ": > sub/b", "rm sub/b"}) {
    shell(Change);
    std::string Edited = tree();
    EXPECT_CONTAINS(problemOf(writePatch(Changes)), "b' changed since");
    EXPECT_EQ(tree(), Edited);
  }
}

TEST_F(Writer, NoRoomForTheSecondFile) {
  put("sub/b", std::string(2000, 'B'));
  std::string Original = tree();
  Patch Changes = patchOf({"a", "sub/b"});
  rlimit Limit{};
  getrlimit(RLIMIT_FSIZE, &Limit);
  rlimit Small{1000, Limit.rlim_max};
  setrlimit(RLIMIT_FSIZE, &Small);
  std::string Problem = problemOf(writePatch(Changes));
  setrlimit(RLIMIT_FSIZE, &Limit);
  EXPECT_CONTAINS(Problem, "b': File too large; nothing was written");
  EXPECT_EQ(tree(), Original);
}

TEST_F(Writer, KilledAfterTheFirstRename) {
  Strings Names;
  for (int I = 100; I < 200; ++I)
    put(Names.emplace_back(std::to_string(I)), "old\n");
  Patch Changes = patchOf(Names);
  inChild([&] { cantFail(writePatch(Changes)); },
          [&](pid_t Child) {
            while (text("100") == "old\n" &&
                   waitpid(Child, nullptr, WNOHANG) == 0)
              std::this_thread::yield();
            kill(Child, SIGKILL);
          });
  EXPECT_EQ(shell("cat 1* | uniq; ls -A | grep regfix"), "new old\n");
}

TEST_F(Writer, KilledWhileWaitingForTheLock) {
  int Lock = open(path("sub").c_str(), O_RDONLY);
  ASSERT_EQ(flock(Lock, LOCK_EX), 0);
  Patch Changes = patchOf({"a", "sub/b"});
  inChild([&] {
    ualarm(100000, 0);
    cantFail(writePatch(Changes));
  });
  close(Lock);
  EXPECT_EQ(tree(), Before);
}

TEST_F(Writer, OfTwoAtOnceOneWins) {
  Patch Changes = patchOf({"a", "sub/b"});
  auto Write = [&] {
    if (problemOf(writePatch(Changes)).empty())
      shell("echo won >> log");
  };
  inChild(Write, [&](pid_t) { Write(); });
  EXPECT_EQ(tree(), "./a:new A ./log:won ./sub/b:new B ");
}

TEST_F(Writer, ATrialRestoresTheSameFilesAndMakesThemNewest) {
  const char *Status = "stat -c '%i %a' a sub/b";
  std::string Files = shell(Status + std::string("; touch object"));
  const char *IsNewer = "find a -newer object";
  cantFail(withPatchOnDisk(patchOf({"a", "sub/b"}), [&](auto &) {
    EXPECT_EQ(text("sub/b"), "new B");
    EXPECT_EQ(shell(IsNewer), "a\n");
    shell("chmod 600 a; touch object");
  }));
  EXPECT_EQ(tree(), Before);
  EXPECT_EQ(shell(Status), Files);
  EXPECT_EQ(shell(IsNewer), "a\n");
}

TEST_F(Writer, ATrialSurvivesTheLossOfItsBackups) {
  cantFail(withPatchOnDisk(patchOf({"a", "sub/b"}),
                           [&](auto &) { shell("rm .a.* sub/.b.*"); }));
  EXPECT_EQ(tree(), Before);
}

TEST_F(Writer, ATrialLeavesTheUsersEdit) {
  EXPECT_CONTAINS(problemOf(withPatchOnDisk(patchOf({"a", "sub/b"}),
                                            [&](auto &) { put("a", "mine"); })),
                  "a': it was edited");
  EXPECT_EQ(shell("cat a sub/b .a.*.orig"), "mineBA");
}

TEST_F(Writer, AKilledTrialIsUndoneAndItsCommandEnded) {
  Patch Changes = patchOf({"a", "sub/b"});
  inChild([&] {
    cantFail(withPatchOnDisk(Changes, [&](const GroupWatcher &Watcher) {
      auto TellAndDie = [&](int Group) {
        Watcher(Group);
        raise(SIGKILL);
      };
      cantFail(
          runProcess({.Arguments = {"/bin/sh", "-c", "sleep 60; echo late > a"},
                      .Directory = Folder.path(),
                      .OnGroup = TellAndDie}));
    }));
  });
  EXPECT_EQ(tree(), Before);
}

} // namespace
} // namespace regfix
