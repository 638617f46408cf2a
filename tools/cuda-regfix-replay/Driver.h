//===- Driver.h - Errors and buffers of CUDA's driver API -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These wrap the errors and the buffers of CUDA's driver API.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_DRIVER_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_DRIVER_H

#include <chrono>
#include <cuda.h>
#include <string>
#include <vector>

namespace regfix {

/// Thrown where a launch cannot be replayed. The program goes on.
struct Unchecked {
  /// One of the words that docs/replay.md lists, or a driver's error.
  std::string Why;
};

inline std::string errorName(CUresult Result) {
  const char *Name = "an unknown error";
  cuGetErrorName(Result, &Name);
  return Name;
}

inline void check(CUresult Result) {
  if (Result != CUDA_SUCCESS)
    throw Unchecked{Result == CUDA_ERROR_OUT_OF_MEMORY ? "memory"
                                                       : errorName(Result)};
}

inline double now() {
  using namespace std::chrono;
  return duration<double>(steady_clock::now().time_since_epoch()).count();
}

class DeviceBuffer {
public:
  DeviceBuffer() = default;
  DeviceBuffer(const DeviceBuffer &) = delete;
  /// The program may get this memory next, and many count on finding zeros.
  ~DeviceBuffer() {
    if (Address == 0)
      return;
    cuCtxSynchronize();
    cuMemsetD8(Address, 0, Size);
    cuMemFree(Address);
  }

  void allocate(size_t Bytes) { check(cuMemAlloc(&Address, Size = Bytes + 1)); }

  template <typename T>
  void upload(const std::vector<T> &Items, CUstream Stream) {
    check(cuMemcpyHtoDAsync(Address, Items.data(), Items.size() * sizeof(T),
                            Stream));
  }
  template <typename T> void download(std::vector<T> &Items, CUstream Stream) {
    check(cuMemcpyDtoHAsync(Items.data(), Address, Items.size() * sizeof(T),
                            Stream));
    check(cuStreamSynchronize(Stream));
  }

  CUdeviceptr Address = 0;
  size_t Size = 0;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_DRIVER_H
