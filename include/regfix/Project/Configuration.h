//===- Configuration.h - .clang-tidy and NOLINT ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads which checks apply where, from .clang-tidy, flags and NOLINT.

#ifndef REGFIX_PROJECT_CONFIGURATION_H
#define REGFIX_PROJECT_CONFIGURATION_H

#include "regfix/Checks/Checks.h"
#include <mutex>

namespace regfix {

struct FileSettings {
  /// A regular expression, as in clang-tidy. An empty one matches nothing.
  struct Filter {
    std::string Pattern;
    /// The flag, or the key and its file, that has set it.
    std::string Origin;
  };

  CheckSettings Checks;
  /// The checks whose warnings count as errors.
  std::set<std::string> AsErrors;
  Filter Headers = {".*"}, ExcludedHeaders;
  /// What has turned a check off, by its name, and what has set an option, by
  /// "check.Option".
  std::map<std::string, std::string> Origins;

  /// Which setting keeps us from reporting on, and from editing, the header at
  /// the real path \p Path; empty if none does.
  std::string whyExcluded(StringRef Path) const;
};

/// The .clang-tidy files above each source, under the command line's flags.
/// Thread-safe.
class Configuration {
public:
  struct Flags {
    std::string Checks, WarningsAsErrors;
    /// Stands in for all .clang-tidy files.
    std::optional<std::string> Text;
    std::optional<std::string> HeaderFilter, ExcludeHeaderFilter;
  };
  explicit Configuration(Flags Given) : Given(std::move(Given)) {}

  Expected<FileSettings> settingsFor(StringRef File);

private:
  Flags Given;
  std::mutex Lock;
  std::map<std::string, FileSettings> ByDirectory;
};

/// Whether a NOLINT comment in \p Text silences \p Check at \p Where.
bool isSuppressed(StringRef Check, const Location &Where, StringRef Text);

} // namespace regfix

#endif // REGFIX_PROJECT_CONFIGURATION_H
