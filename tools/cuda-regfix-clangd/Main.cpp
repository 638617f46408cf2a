//===- Main.cpp - clangd with our checks linked in ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Command/ClangCommand.h"
#include "regfix/Tidy/Module.h"

// clangd's libraries are installed without their headers.
namespace clang::clangd {

int clangdMain(int Count, char *Arguments[]);

class SymbolIndex {
public:
  virtual ~SymbolIndex() = default;
};

namespace remote {

/// The real one would bring in gRPC.
std::unique_ptr<SymbolIndex> getClient(llvm::StringRef, llvm::StringRef) {
  llvm::errs() << "cuda-regfix-clangd cannot use a remote index\n";
  return nullptr;
}

} // namespace remote
} // namespace clang::clangd

int main(int Count, char *Arguments[]) {
  regfix::registerTidyModule();
  regfix::registerNvccDialect();
  // Host files need Clang's own headers too. A later flag overrides this one.
  std::string Resources =
      "--resource-dir=" + regfix::resourceDirectory() + "/clang";
  std::vector<char *> All(Arguments, Arguments + Count + 1);
  All.insert(All.begin() + 1, Resources.data());
  return clang::clangd::clangdMain(Count + 1, All.data());
}
