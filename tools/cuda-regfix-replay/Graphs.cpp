//===- Graphs.cpp - Runs a CUDA graph in parts ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Graphs.h"

#include <cstring>

namespace regfix {

Graph::OwnedGraph Graph::clone(CUgraph Source) {
  CUgraph Made = nullptr;
  check(cuGraphClone(&Made, Source));
  return {Made, cuGraphDestroy};
}

/// As near to the order of their creation as the edges allow, which is the one
/// in which a captured program would have launched them.
static std::vector<CUgraphNode> sortedNodes(CUgraph Source) {
  size_t Count = 0, Edges = 0;
  check(cuGraphGetNodes(Source, nullptr, &Count));
  check(cuGraphGetEdges_v2(Source, nullptr, nullptr, nullptr, &Edges));
  std::vector<CUgraphNode> Nodes(Count), From(Edges), To(Edges), Sorted;
  std::vector<CUgraphEdgeData> Kinds(Edges);
  check(cuGraphGetNodes(Source, Nodes.data(), &Count));
  check(
      cuGraphGetEdges_v2(Source, From.data(), To.data(), Kinds.data(), &Edges));

  std::map<CUgraphNode, size_t> Index;
  for (CUgraphNode Node : Nodes)
    Index.emplace(Node, Index.size());
  std::vector<std::vector<size_t>> Followers(Count);
  std::vector<size_t> Awaited(Count);
  for (size_t I = 0; I < Edges; ++I) {
    Followers[Index[From[I]]].push_back(Index[To[I]]);
    ++Awaited[Index[To[I]]];
  }
  std::set<size_t> Ready;
  for (size_t I = 0; I < Count; ++I)
    if (Awaited[I] == 0)
      Ready.insert(I);
  while (!Ready.empty()) {
    size_t Next = Ready.extract(Ready.begin()).value();
    Sorted.push_back(Nodes[Next]);
    for (size_t Follower : Followers[Next])
      if (--Awaited[Follower] == 0)
        Ready.insert(Follower);
  }
  return Sorted;
}

Graph::Graph(CUgraph Source, const PlanFile &Wanted)
    : Wanted(Wanted), Copy(clone(Source)) {
  for (CUgraphNode Original : sortedNodes(Source)) {
    Places[Original] = Order.size();
    check(cuGraphNodeFindInClone(&Order.emplace_back(), Original, Copy.get()));
    describe(Order.size() - 1);
  }
}

void Graph::describe(size_t Place) {
  Kernels.erase(Place);
  CUgraphNode Node = Order[Place];
  CUgraphNodeType Type = CU_GRAPH_NODE_TYPE_EMPTY;
  check(cuGraphNodeGetType(Node, &Type));
  if (Type != CU_GRAPH_NODE_TYPE_KERNEL)
    return;
  auto Attribute = [&](CUlaunchAttributeID Id) {
    CUlaunchAttribute Found = {};
    Found.id = Id;
    cuGraphKernelNodeGetAttribute(Node, Id, &Found.value);
    return Found;
  };
  if (Attribute(CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE)
          .value.deviceUpdatableKernelNode.deviceUpdatable)
    throw Unchecked{"graph"};
  CUDA_KERNEL_NODE_PARAMS P = {};
  CUcontext Current = nullptr;
  check(cuGraphKernelNodeGetParams(Node, &P));
  check(cuCtxGetCurrent(&Current));
  CUfunction Function = P.func ? P.func : reinterpret_cast<CUfunction>(P.kern);
  std::string Name = nameOf(Function);
  if (!Wanted.Kernels.count(Name) || (P.ctx && P.ctx != Current))
    return;

  KernelNode &K = Kernels[Place] = {Name, Function, {}, {}};
  if (auto Cluster = Attribute(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION);
      Cluster.value.clusterDim.x != 0)
    K.Attributes = {
        Cluster,
        Attribute(CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE)};
  K.Launched = {&K.Function,
                {P.gridDimX, P.gridDimY, P.gridDimZ, P.blockDimX, P.blockDimY,
                 P.blockDimZ, P.sharedMemBytes, nullptr, K.Attributes.data(),
                 unsigned(K.Attributes.size())},
                Attribute(CU_LAUNCH_ATTRIBUTE_COOPERATIVE).value.cooperative !=
                    0,
                P.kernelParams,
                P.extra};
}

void Graph::update(CUgraphNode Original,
                   const std::function<CUresult(CUgraphNode)> &Change) {
  auto Place = Places.find(Original);
  check(Place == Places.end() ? CUDA_ERROR_NOT_FOUND
                              : Change(Order[Place->second]));
  describe(Place->second);
}

std::map<size_t, Turn> Graph::due(Context &Gpu) {
  // Each cut costs a copy of the graph.
  constexpr size_t MostCuts = 32;
  std::map<size_t, Turn> Turns;
  std::set<std::pair<ReplayedKernel *, Shape>> Taken;
  for (auto &[Place, K] : Kernels)
    if (auto When = Gpu.due(K.Launched, K.Name.c_str());
        When && Turns.size() < MostCuts &&
        Taken.emplace(When->Kernel, When->OfLaunch).second)
      Turns[Place] = *When;
  return Turns;
}

/// Every path between two nodes of a run of Order lies within that run.
Graph::OwnedPart Graph::part(size_t Begin, size_t End) const {
  OwnedGraph Own = clone(Copy.get());
  for (size_t I = 0; I < Order.size(); ++I) {
    if (Begin <= I && I < End)
      continue;
    CUgraphNode Node = nullptr;
    check(cuGraphNodeFindInClone(&Node, Order[I], Own.get()));
    check(cuGraphDestroyNode(Node));
  }
  CUgraphExec Made = nullptr;
  check(cuGraphInstantiate(&Made, Own.get(), 0));
  return {Made, cuGraphExecDestroy};
}

CUgraphExec Graph::runUpTo(const std::map<size_t, Turn> &Turns, Context &Gpu,
                           CUstream Stream) {
  std::vector<OwnedPart> Parts;
  size_t Begin = 0;
  for (const auto &[Place, When] : Turns) {
    Parts.push_back(part(Begin, Place));
    Begin = Place + 1;
    Parts.push_back(part(Place, Begin));
  }
  OwnedPart Rest = part(Begin, Order.size());

  auto Next = Parts.begin();
  for (const auto &[Place, When] : Turns) {
    // Half a graph cannot be taken back.
    auto LaunchNext = [&, &When = When] {
      if (CUresult Result = cuGraphLaunch((Next++)->get(), Stream))
        Gpu.withdraw(*When.Kernel, errorName(Result));
    };
    Launch Launched = Kernels.at(Place).Launched;
    Launched.Config.hStream = Stream;
    LaunchNext();
    AfterLaunch After = Gpu.sample(When, Launched);
    LaunchNext();
    if (After)
      After(true);
  }
  return Rest.release();
}

Graph *Graphs::find(CUgraphExec Executable) {
  auto Found = Known.find(Executable);
  return Found == Known.end() ? nullptr : &Found->second;
}

void Graphs::observe(CUpti_CallbackId Call, const CUpti_CallbackData &Data) {
  // All the functions that make or change an executable graph begin so.
  struct Instantiation {
    CUgraphExec *Made;
    CUgraph Source;
  };
  bool Makes = std::strstr(Data.functionName, "cuGraphInstantiate");
  if (!Makes && !std::strstr(Data.functionName, "cuGraphExec") &&
      Call != CUPTI_DRIVER_TRACE_CBID_cuGraphNodeSetEnabled)
    return;
  const void *Parameters = Data.functionParams;
  const auto *New = static_cast<const Instantiation *>(Parameters);
  CUgraphExec Executable =
      Makes ? *New->Made : *static_cast<const CUgraphExec *>(Parameters);
  auto CopyFrom = [&](CUgraph Source) {
    Known.erase(Executable);
    cuuint64_t Flags = 0;
    check(cuGraphExecGetFlags(Executable, &Flags));
    if (Flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH ||
        !Known.try_emplace(Executable, Source, Wanted)
             .first->second.hasPlannedKernels())
      throw Unchecked{"graph"};
  };
  Graph *Old = find(Executable);
  try {
    if (Makes) {
      CopyFrom(New->Source);
    } else if (!Old || std::strstr(Data.functionName, "cuGraphExecGet")) {
      return;
    } else if (Call == CUPTI_DRIVER_TRACE_CBID_cuGraphExecUpdate_v2) {
      CopyFrom(
          static_cast<const cuGraphExecUpdate_v2_params *>(Parameters)->hGraph);
    } else if (Call ==
               CUPTI_DRIVER_TRACE_CBID_cuGraphExecKernelNodeSetParams_v2) {
      const auto &P =
          *static_cast<const cuGraphExecKernelNodeSetParams_v2_params *>(
              Parameters);
      Old->update(P.hNode, [&](CUgraphNode Own) {
        return cuGraphKernelNodeSetParams(Own, P.nodeParams);
      });
    } else if (Call == CUPTI_DRIVER_TRACE_CBID_cuGraphExecNodeSetParams) {
      const auto &P =
          *static_cast<const cuGraphExecNodeSetParams_params *>(Parameters);
      Old->update(P.hNode, [&](CUgraphNode Own) {
        return cuGraphNodeSetParams(Own, P.nodeParams);
      });
    } else {
      Known.erase(Executable);
    }
  } catch (const Unchecked &) {
    Known.erase(Executable);
  }
}

} // namespace regfix
