//===- Driver.h - Errors and buffers of CUDA's driver API -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These wrap the errors and the buffers of CUDA's driver API.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_DRIVER_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_DRIVER_H

#include <chrono>
#include <cstdint>
#include <cuda.h>
#include <string>
#include <thread>
#include <vector>

namespace regfix {

/// Thrown where a launch cannot be replayed. The program goes on.
struct Unchecked {
  /// One of the words that whyNotReplayed() explains, or a driver's error.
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

/// Memory of the library's own that its kernels can use.
class DeviceBuffer {
public:
  /// Pinning takes about a second for each gigabyte.
  static constexpr size_t MostOnHost = 2UL << 30;

  DeviceBuffer() = default;
  DeviceBuffer(const DeviceBuffer &) = delete;
  ~DeviceBuffer() { release(); }

  /// Makes room for \p Bytes; what it held may be lost. It lies in the host's
  /// memory if it has to, or if it is larger than \p MostOnDevice.
  void reserve(size_t Bytes, size_t MostOnDevice = SIZE_MAX) {
    if (Bytes < Size)
      return;
    release();
    if (Bytes > MostOnDevice ||
        cuMemAlloc(&Address, Bytes + 1) != CUDA_SUCCESS) {
      check(Bytes > MostOnHost ? CUDA_ERROR_OUT_OF_MEMORY
                               : cuMemAllocHost(&OnHost, Bytes + 1));
      Address = reinterpret_cast<CUdeviceptr>(OnHost);
    }
    Size = Bytes + 1;
  }

  template <typename T>
  T *upload(const std::vector<T> &Items, CUstream Stream) {
    reserve(Items.size() * sizeof(T));
    // A copy within the host's memory does not wait for its turn.
    if (OnHost)
      check(cuStreamSynchronize(Stream));
    check(cuMemcpyAsync(Address, reinterpret_cast<CUdeviceptr>(Items.data()),
                        Items.size() * sizeof(T), Stream));
    return reinterpret_cast<T *>(Address);
  }
  template <typename T> std::vector<T> download(size_t Count, CUstream Stream) {
    std::vector<T> Items(Count);
    check(cuStreamSynchronize(Stream));
    check(cuMemcpyAsync(reinterpret_cast<CUdeviceptr>(Items.data()), Address,
                        Count * sizeof(T), Stream));
    check(cuStreamSynchronize(Stream));
    return Items;
  }

  CUdeviceptr Address = 0;

private:
  void release() {
    if (Size == 0)
      return;
    cuCtxSynchronize();
    // The program may get this memory next, and many count on finding zeros.
    cuMemsetD8(Address, 0, Size);
    cuCtxSynchronize();
    OnHost ? cuMemFreeHost(OnHost) : cuMemFree(Address);
    Address = Size = 0;
    OnHost = nullptr;
  }

  size_t Size = 0;
  void *OnHost = nullptr;
};

/// Polls \p Stream for at most \p Seconds.
inline CUresult waitFor(CUstream Stream, double Seconds) {
  CUresult Result = CUDA_SUCCESS;
  for (double End = now() + Seconds;
       (Result = cuStreamQuery(Stream)) == CUDA_ERROR_NOT_READY && now() < End;)
    std::this_thread::yield();
  return Result;
}

inline int deviceAttribute(CUdevice_attribute Which) {
  CUdevice Device = 0;
  int Value = 0;
  cuCtxGetDevice(&Device);
  cuDeviceGetAttribute(&Value, Which, Device);
  return Value;
}

/// Set while this thread runs the library's code, whose calls are not watched.
inline thread_local bool IsOwnCall;

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_DRIVER_H
