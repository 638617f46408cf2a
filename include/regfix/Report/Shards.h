//===- Shards.h - The reports of a project's parts ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This reads the JSON reports of the --shard runs that --merge is given.

#ifndef REGFIX_REPORT_SHARDS_H
#define REGFIX_REPORT_SHARDS_H

#include "regfix/Report/Report.h"

namespace regfix {

/// Reads what printJson() wrote in runs with --shard. Fails unless \p Paths are
/// all parts of one project, each once.
Expected<std::vector<Shard>> readShards(ArrayRef<std::string> Paths);

} // namespace regfix

#endif // REGFIX_REPORT_SHARDS_H
