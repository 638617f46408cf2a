//===- Graphs.h - Runs a CUDA graph in parts ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// To stop at a kernel in a graph, this launches what comes before it, the
// kernel and the rest as graphs of their own. Every node still runs once.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_GRAPHS_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_GRAPHS_H

#include "Context.h"

namespace regfix {

/// The driver does not say what an executable graph holds, so this keeps a copy
/// of the graph that it was made from.
class Graph {
public:
  /// Throws if \p Source cannot be copied, or may be changed from the device.
  Graph(CUgraph Source, const PlanFile &Wanted);
  Graph(const Graph &) = delete;

  bool hasPlannedKernels() const { return !Kernels.empty(); }

  /// Does to the copy of \p Original what \p Change does.
  void update(CUgraphNode Original,
              const std::function<CUresult(CUgraphNode)> &Change);

  /// Counts the launches of the graph's kernels, and returns those to replay by
  /// their place in the graph.
  std::map<size_t, Turn> due(Context &Gpu);

  /// Launches the graph on \p Stream up to the last of \p Turns, which it
  /// samples on the way. Returns the rest, for the caller to launch and to
  /// destroy. It throws before it has launched anything, or never.
  CUgraphExec runUpTo(const std::map<size_t, Turn> &Turns, Context &Gpu,
                      CUstream Stream);

private:
  struct KernelNode {
    std::string Name;
    CUfunction Function = nullptr;
    std::vector<CUlaunchAttribute> Attributes;
    Launch Launched;
  };
  using OwnedGraph = std::unique_ptr<CUgraph_st, CUresult (*)(CUgraph)>;
  using OwnedPart = std::unique_ptr<CUgraphExec_st, CUresult (*)(CUgraphExec)>;

  static OwnedGraph clone(CUgraph Source);
  void describe(size_t Place);
  OwnedPart part(size_t Begin, size_t End) const;

  const PlanFile &Wanted;
  OwnedGraph Copy;
  /// Of the copy, each behind those that it depends on.
  std::vector<CUgraphNode> Order;
  /// Places in that order, by the program's nodes.
  std::map<CUgraphNode, size_t> Places;
  std::map<size_t, KernelNode> Kernels;
};

/// The executable graphs that hold planned kernels, and whose state is known.
/// Not thread-safe.
class Graphs {
public:
  explicit Graphs(const PlanFile &Wanted) : Wanted(Wanted) {}

  /// Takes note of a call of a function "cuGraph..." that has succeeded.
  void observe(CUpti_CallbackId Call, const CUpti_CallbackData &Data);
  Graph *find(CUgraphExec Executable);
  void forget(CUgraphExec Executable) { Known.erase(Executable); }

private:
  const PlanFile &Wanted;
  std::map<CUgraphExec, Graph> Known;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_GRAPHS_H
