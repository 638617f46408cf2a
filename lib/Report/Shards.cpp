//===- Shards.cpp - The reports of a project's parts ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/Shards.h"
#include "JsonFile.h"
#include "llvm/Support/Base64.h"

using namespace llvm;

namespace regfix {

static bool fromJSON(const json::Value &From, Shard &To, json::Path P) {
  const json::Value *Part = From.getAsObject()->get("shard");
  if (!Part) {
    P.report("its run had no --shard");
    return false;
  }
  json::ObjectMapper O(*Part, P.field("shard"));
  std::string Encoded;
  std::vector<char> Bytes;
  if (!(O && O.map("index", To.Index) && O.map("count", To.Count) &&
        O.map("results", Encoded)))
    return false;
  if (errorToBool(decodeBase64(Encoded, Bytes))) {
    P.report("its results are damaged");
    return false;
  }
  To.Results.assign(Bytes.begin(), Bytes.end());
  return true;
}

Expected<std::vector<Shard>> readShards(ArrayRef<std::string> Paths) {
  std::vector<Shard> All;
  std::set<unsigned> Indices;
  for (const std::string &Path : Paths) {
    if (Error E = readJsonFile<Shard>(Path, "report of a shard")
                      .moveInto(All.emplace_back()))
      return E;
    if (All.back().Count != All.front().Count)
      return fail("'{0}' is one of {1} shards, and '{2}' one of {3}", Path,
                  All.back().Count, Paths.front(), All.front().Count);
    if (!Indices.insert(All.back().Index).second)
      return fail("shard {0}/{1} is given twice", All.back().Index,
                  All.back().Count);
  }
  for (unsigned Index = 1; !All.empty() && Index <= All.front().Count; ++Index)
    if (!Indices.contains(Index))
      return fail("the report of shard {0}/{1} is missing", Index,
                  All.front().Count);
  return All;
}

} // namespace regfix
